from adflint.analysis.schema.timespans import DAY, MINUTE, seconds_in
from adflint.api import Activity, Example, Findings, Node, Pipeline, Rule, Severity
from adflint.api.examples import activity, fabric, pipeline

from .._examples import call_with
from .._timing import LONGEST_TIMEOUT, unusually_timed

# Limits in seconds and in words: of any activity's policy, and of one setting of some types.
_POLICY = (LONGEST_TIMEOUT, "7 days")
_SETTINGS = {
    "Until": ("timeout", (90 * DAY, "90 days")),
    "WebActivity": ("httpRequestTimeout", (10 * MINUTE, "10 minutes")),
}


class TimeoutTooLong(Rule):
    """A timeout is longer than the service allows.

    An activity may run for 7 days, an Until for 90 days, and one HTTP request of a Web
    activity for 10 minutes. A longer timeout does not buy more time. A policy's timeout is advice, as longer ones
    are published.
    """

    name = "timeout-too-long"
    severity = Severity.WARNING
    bad = lambda: (
        Example(call_with(timeout="30.00:00:00"), at="30.00:00:00", says="7 days", as_advice=True),
        Example(pipeline(activity("Poll", "Until", timeout="91.00:00:00")), at="91.00:00:00", says="90 days"),
        Example(pipeline(activity("Call", "WebActivity", httpRequestTimeout="00:30:00")), at="00:30:00"),
    )
    good = lambda: (Example(call_with(timeout="0.12:00:00")), Example(*fabric(call_with(timeout="7.00:00:00"))))
    activity_types = tuple(_SETTINGS)

    def check_pipeline(self, pipeline: Pipeline) -> Findings:
        for timed in (it for it in unusually_timed(pipeline) if it.spec.timeout_in):
            yield from self._excess(timed, timed.policy["timeout"], _POLICY)

    def check_activity(self, activity: Activity) -> Findings:
        key, limit = _SETTINGS[activity.type]
        return self._excess(activity, activity.settings[key], limit)

    def _excess(self, activity: Activity, timeout: Node, limit: tuple[int, str]) -> Findings:
        most, in_words = limit
        if (seconds_in(timeout.content.string) or 0) > most:
            message = f"{activity.label} has a '{timeout.key}' above the limit of {in_words}."
            doubt = "The service takes the longer one." if limit is _POLICY else None
            yield self.finding(timeout.location, message, help=f"Write at most {in_words}.", advice_because=doubt)
