from adflint.analysis.calls.graph import leaves_child_running
from adflint.analysis.order.ancestry import followers
from adflint.api import Activity, Example, Findings, Related, Rule, Severity
from adflint.api.examples import pipeline, wait
from adflint.catalog.activities import ActivityRole, types_with

from .._examples import calling


class UnawaitedChild(Rule):
    """An activity depends on an Execute Pipeline that does not wait for its child.

    The call succeeds as soon as the child has started. What follows runs beside the child, and never learns that it
    failed. That is fine for a log entry, and wrong for work that the next step needs.
    """

    name = "unawaited-child"
    severity = Severity.ADVICE
    activity_types = types_with(ActivityRole.PIPELINE_CALL)
    bad = lambda: (Example(pipeline(calling("Stage", wait=False), wait("Merge", after="Run Stage")), at="false"),)
    good = lambda: (
        Example(pipeline(calling("Stage", wait=True), wait("Merge", after="Run Stage"))),
        Example(pipeline(calling("Notify", wait=False))),
    )

    def check_activity(self, activity: Activity) -> Findings:
        if leaves_child_running(activity) and (later := [it for it, _ in followers(activity) if not it.is_inactive]):
            yield self.finding(
                activity.settings["waitOnCompletion"].location,
                f"'{activity.name}' does not wait for its child, so '{later[0].name}' does not wait for it either.",
                help="Turn on 'Wait on completion' if the next step needs the child's work.",
                related=[Related("This follows the call.", later[0].location)],
            )
