"""What the rules on an activity's timeout and retries share."""

from adflint.analysis.schema.timespans import DAY, MINUTE, seconds_in
from adflint.api import Activity, Pipeline, once
from adflint.model.node import member, unwrapped

SHORTEST_TIMEOUT, LONGEST_TIMEOUT = 10 * MINUTE, 7 * DAY
SHORTEST_RETRY_INTERVAL = 30


@once
def unusually_timed(pipeline: Pipeline) -> list[Activity]:
    """Return the active activities with a timeout among their settings, or a policy that may touch a limit."""
    return [it for it in pipeline.active_activities if it.spec.timeout_in == "typeProperties" or not _is_usual(it)]


def _is_usual(activity: Activity) -> bool:
    policy = member(activity.node.value, "policy")
    if not policy:
        return True
    timeout, interval = unwrapped(member(policy, "timeout")), member(policy, "retryIntervalInSeconds")
    seconds = seconds_in(timeout) if isinstance(timeout, str) else None
    is_within = seconds is None or SHORTEST_TIMEOUT <= seconds < LONGEST_TIMEOUT
    return is_within and interval in (None, SHORTEST_RETRY_INTERVAL)
