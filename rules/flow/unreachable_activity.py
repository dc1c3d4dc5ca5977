from collections.abc import Sequence

from adflint.analysis.order.ancestry import order_of
from adflint.analysis.order.intent import waits_for_skip
from adflint.analysis.order.reachability import follows_failure, impossible_dependencies
from adflint.analysis.order.statuses import FAILED, SKIPPED, SUCCEEDED, accepted
from adflint.api import Activity, Example, Findings, Pipeline, Related, Rule, Severity
from adflint.api.examples import activity, pipeline, wait
from adflint.model import Dependency

_CHAIN = (wait("Stage"), wait("Merge", after="Stage"))
_DEACTIVATE = "If it is switched off on purpose, deactivate it instead."
_VERBS = {SUCCEEDED: "succeed", FAILED: "fail", SKIPPED: "be skipped"}


class UnreachableActivity(Rule):
    """An activity's dependencies can never all be met, so it never runs.

    An activity waits for all of its dependencies, not for any one. A handler with a Failed arrow from each step of a
    chain therefore never runs: once one step fails, the next is skipped and cannot fail. To handle a failure anywhere
    in a chain, depend on its last step alone, on both Failed and Skipped.

    A lone Skipped arrow, or a Fail activity on the main line, is an old way to switch activities off, and is advice.
    """

    name = "unreachable-activity"
    severity = Severity.WARNING
    bad = lambda: (
        Example(pipeline(*_CHAIN, wait("Alert", {"Stage": "Failed", "Merge": "Failed"})), at="Alert", says="Skipped"),
        Example(
            pipeline(wait("Stage"), wait("Old", {"Stage": "Skipped"})), at="Old", says="deactivate", as_advice=True
        ),
        Example(pipeline(activity("Stop", "Fail"), wait("Old", "Stop"), wait("End", "Old")), at="Old", as_advice=True),
        Example(
            pipeline(wait("Stage"), activity("Stop", "Fail", after={"Stage": "Failed"}), wait("Log", "Stop")),
            at="Log",
            says="always fails",
        ),
        Example(
            pipeline(
                *_CHAIN, wait("Undo", {"Stage": "Failed"}), wait("End", {"Merge": "Completed", "Undo": "Completed"})
            ),
            at="End",
        ),
    )
    good = lambda: (
        Example(pipeline(*_CHAIN, wait("Alert", {"Merge": ["Failed", "Skipped"]}))),
        Example(pipeline(wait("A"), wait("B"), wait("Alert", {"A": "Failed", "B": "Failed"}))),
        Example(pipeline(*_CHAIN, wait("Alert", {"Stage": "Failed", "Merge": "Skipped"}))),
        Example(pipeline(activity("Off", "Wait", extra={"state": "Inactive"}), wait("Alert", {"Off": "Failed"}))),
    )

    def check_pipeline(self, pipeline: Pipeline) -> Findings:
        for each in (
            it for block in pipeline.blocks if not order_of(block).is_all_main_line for it in block.activities
        ):
            if not each.is_inactive and (edges := impossible_dependencies(each)):
                cause, help = _explain_one(edges[0]) if len(edges) == 1 else _explain_several(edges)
                related = [Related(f"It needs {_need(edge)}.", edge.location) for edge in edges[:20]]
                message = f"Activity '{each.name}' can never run: {cause}."
                advice = _DEACTIVATE if _looks_deliberate(each, edges) else None
                yield self.finding(each.location, message, help=help, related=related, advice_because=advice)


def _looks_deliberate(activity: Activity, edges: Sequence[Dependency]) -> bool:
    if any(map(waits_for_skip, edges)):
        return not any(FAILED in accepted(edge) and SUCCEEDED not in accepted(edge) for edge in edges)
    stop = edges[0].target if len(edges) == 1 else None
    return stop is not None and activity.parent is None and not follows_failure(stop)


def _need(edge: Dependency) -> str:
    return f"'{edge.name}' to " + " or ".join(verb for status, verb in _VERBS.items() if status in accepted(edge))


def _explain_one(edge: Dependency) -> tuple[str, str]:
    if SUCCEEDED in accepted(edge):
        return f"'{edge.name}' always fails", f"Put it before '{edge.name}', or depend on Failed."
    return f"'{edge.name}' is never skipped", "To have it run, depend on another outcome."


def _explain_several(edges: Sequence[Dependency]) -> tuple[str, str]:
    needs = f"it needs {_need(edges[0])} and {_need(edges[1])}" if len(edges) == 2 else "its dependencies clash"
    if all(SUCCEEDED not in accepted(edge) for edge in edges):
        return needs, "All dependencies must hold at once. Depend on the last step alone, on Failed and Skipped."
    return needs, "All dependencies must hold at once. To join alternative paths, let each accept Skipped too."
