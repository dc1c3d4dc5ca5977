from adflint.analysis.calls.graph import child_of, leaves_child_running
from adflint.analysis.order.ancestry import followers
from adflint.api import Activity, Example, Findings, Related, Rule, Severity, once
from adflint.api.examples import activity, pipeline, wait
from adflint.catalog.activities import ActivityRole, types_with

from .._examples import calling

_UNAWAITED = calling("Table", wait=False)
_QUICK = (ActivityRole.BRANCH, ActivityRole.VARIABLE, ActivityRole.FILTER, ActivityRole.LOOKUP, ActivityRole.METADATA)


class IneffectiveBatchCount(Rule):
    """A ForEach limits how many iterations run at once, but does not wait for the pipelines that they start.

    Each iteration ends as soon as its child has started, so all children run together, whatever `batchCount` or
    `isSequential` says. Wait for the child, or set the child's own `concurrency`.
    """

    name = "ineffective-batch-count"
    severity = Severity.WARNING
    activity_types = types_with(ActivityRole.PIPELINE_CALL)
    bad = lambda: (
        Example(pipeline(activity("Tables", "ForEach", batchCount=4, activities=[_UNAWAITED])), at="false"),
        Example(pipeline(activity("Tables", "ForEach", isSequential=True, activities=[_UNAWAITED])), at="false"),
    )
    good = lambda: (
        Example(pipeline(activity("Tables", "ForEach", batchCount=4, activities=[calling("Table", wait=True)]))),
        Example(pipeline(activity("Tables", "ForEach", activities=[_UNAWAITED]))),
        Example(pipeline(activity("Tables", "ForEach", batchCount=50, activities=[_UNAWAITED]))),
        Example(
            pipeline(activity("Tables", "ForEach", batchCount=4, activities=[_UNAWAITED, activity("Load", "Copy")]))
        ),
        Example(
            pipeline(activity("Tables", "ForEach", batchCount=4, activities=[_UNAWAITED, wait("Pace", "Run Table")]))
        ),
        Example(
            pipeline(activity("Tables", "ForEach", batchCount=4, activities=[_UNAWAITED])),
            pipeline(name="Table", concurrency=4),
        ),
    )

    def check_activity(self, activity: Activity) -> Findings:
        loop = activity.loop
        if not loop or not leaves_child_running(activity) or followers(activity):
            return
        sequential, batch = loop.settings["isSequential"], loop.settings["batchCount"]
        # 50 is the most that the service allows, so it is not meant as a limit.
        limit = sequential if sequential.boolean else batch if batch and batch.integer != 50 else None
        child = child_of(activity)
        if limit and not (child and child.properties["concurrency"]) and not _does_other_work(loop):
            yield self.finding(
                activity.settings["waitOnCompletion"].location,
                f"'{activity.name}' does not wait for its child, so {limit.key} of '{loop.name}' limits nothing.",
                help="Turn on 'Wait on completion', or set the child pipeline's concurrency.",
                related=[Related("The limit is set here.", limit.location)],
            )


@once
def _does_other_work(loop: Activity) -> bool:
    """Tell whether the limit serves something else, beside which the child is only a notice or a log entry."""
    return any(each.spec.role not in _QUICK and not leaves_child_running(each) for each in loop.descendants())
