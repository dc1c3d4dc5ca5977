from adflint.analysis.schema.timespans import seconds_in
from adflint.api import Dialect, Edit, Example, Findings, Fix, Pipeline, Rule, Severity

from .._examples import call_with
from .._timing import SHORTEST_RETRY_INTERVAL, SHORTEST_TIMEOUT, unusually_timed


class TimingBelowMinimum(Rule):
    """An activity's policy has a timeout under 10 minutes, or retries after less than 30 seconds.

    Those are the documented minimums. Working factories hold shorter times, but do not count on the service to
    keep to them.
    """

    name = "timing-below-minimum"
    severity = Severity.ADVICE
    bad = lambda: (
        Example(call_with(timeout="0.00:01:00"), at="0.00:01:00"),
        Example(call_with(retry=2, retryIntervalInSeconds=5), at="5"),
    )
    good = lambda: (Example(call_with(timeout="0.00:10:00", retry=2, retryIntervalInSeconds=30)),)

    def check_pipeline(self, pipeline: Pipeline) -> Findings:
        for activity in (it for it in unusually_timed(pipeline) if it.spec.timeout_in):
            policy = activity.policy
            timeout, interval = policy["timeout"], policy["retryIntervalInSeconds"]
            seconds = seconds_in(timeout.content.string)
            if seconds is not None and seconds < SHORTEST_TIMEOUT and pipeline.factory.dialect is not Dialect.FABRIC:
                message = f"{activity.label} has a timeout below the documented minimum of 10 minutes."
                fix = Fix("Raise it to 10 minutes", (Edit.replace(timeout.location, "0.00:10:00"),), certain=True)
                yield self.finding(timeout.location, message, help="Write 0.00:10:00 or more.", fix=fix)
            if (pause := interval.integer) is not None and 0 <= pause < SHORTEST_RETRY_INTERVAL:
                message = f"{activity.label} has a retry interval below the documented minimum of 30 seconds."
                fix = Fix("Raise it to 30 seconds", (Edit.replace(interval.location, 30),), certain=True)
                yield self.finding(interval.location, message, help="Write 30 or more.", fix=fix)
