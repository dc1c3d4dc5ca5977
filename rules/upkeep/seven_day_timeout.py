from adflint.analysis.schema.timespans import seconds_in
from adflint.api import Activity, Edit, Example, Findings, Fix, Location, Pipeline, Rule, Severity
from adflint.api.examples import activity, pipeline

from .._timing import unusually_timed

_SEVEN_DAYS = "7.00:00:00"
# What Studio gives a new activity today.
_TWELVE_HOURS = "0.12:00:00"
_SECONDS = 12 * 60 * 60


class SevenDayTimeout(Rule):
    """An activity keeps the old default timeout of seven days.

    If it hangs, it holds up the pipeline for a week before anything fails or alerts. Allow a few times its usual run.
    The fix writes 12 hours, which Studio gives a new activity.
    """

    name = "seven-day-timeout"
    severity = Severity.ADVICE
    once_per_subject = True
    bad = lambda: (
        Example(pipeline(activity("Load", "Copy", extra={"policy": {"timeout": _SEVEN_DAYS}})), at=_SEVEN_DAYS),
        Example(pipeline(activity("Poll", "Until", timeout=_SEVEN_DAYS)), at=_SEVEN_DAYS),
        Example(pipeline(activity("Poll", "Until")), at="Poll"),
    )
    good = lambda: (
        Example(pipeline(activity("Load", "Copy", extra={"policy": {"timeout": "0.02:00:00"}}))),
        Example(pipeline(activity("Poll", "Until", timeout="0.01:00:00"))),
    )

    def check_pipeline(self, pipeline: Pipeline) -> Findings:
        for each in unusually_timed(pipeline):
            if location := _seven_days_in(each):
                yield self.finding(
                    location,
                    f"{each.label} may hang for seven days before it times out.",
                    help="Set a timeout that fits the work, such as 0.02:00:00 for two hours.",
                    subject="timeout",
                    fix=_shortening(each, location),
                )


def _seven_days_in(activity: Activity) -> Location | None:
    has_own = activity.spec.timeout_in == "typeProperties"
    holder = activity.settings if has_own else activity.policy
    timeout = holder["timeout"]
    if timeout.content.value == _SEVEN_DAYS:
        return timeout.location
    return activity.location if has_own and not timeout and not holder.hides_members else None


def _shortening(activity: Activity, found: Location) -> Fix | None:
    if found != activity.location:
        edit = Edit(found, f'"{_TWELVE_HOURS}"')
    elif activity.settings and not activity.settings["timeout"].exists:
        edit = Edit.insert(activity.settings.location, {"timeout": _TWELVE_HOURS})
    else:
        return None
    is_meant_to_be_long = activity.spec.is_loop and any(map(_may_take_as_long, activity.descendants()))
    return Fix("Set the timeout to 12 hours", (edit,), certain=not is_meant_to_be_long)


def _may_take_as_long(activity: Activity) -> bool:
    """Tell whether a step of a loop waits for the whole of the new timeout, or was given more by choice."""
    timeout = activity.policy["timeout"].content.string
    is_allowed_more = timeout != _SEVEN_DAYS and (seconds_in(timeout) or 0) > _SECONDS
    return is_allowed_more or (activity.settings["waitTimeInSeconds"].integer or 0) >= _SECONDS
