from adflint.analysis.order.ancestry import order_of
from adflint.api import Activity, Example, Findings, Pipeline, Related, Rule, Severity
from adflint.api.examples import activity, pipeline, wait
from adflint.model import Dependency


class DependencyCycle(Rule):
    """Activities depend on each other in a cycle.

    None of them can start, and the service refuses the pipeline. To repeat work, put it in an Until or a ForEach.
    """

    name = "dependency-cycle"
    severity = Severity.ERROR
    bad = lambda: (
        Example(pipeline(wait("Stage", after="Merge"), wait("Merge", after="Stage")), at="Stage"),
        Example(pipeline(wait("Stage", after="Stage")), at="Stage", says="itself"),
        Example(pipeline(wait("A", "C"), wait("B", "A"), wait("C", "B"), wait("D", "C")), at="C", says="3 activities"),
        Example(pipeline(activity("Loop", "Until", activities=[wait("A", "B"), wait("B", "A")])), at="B"),
    )
    good = lambda: (
        Example(pipeline(wait("Stage"), wait("Merge", after="Stage"))),
        Example(pipeline(wait("A"), wait("B", "A"), wait("C", {"A": "Succeeded", "B": "Succeeded"}))),
    )

    def check_pipeline(self, pipeline: Pipeline) -> Findings:
        for cycle in (cycle for block in pipeline.blocks for cycle in order_of(block).cycles):
            if cycle[0].parent and cycle[0].parent.is_inactive:
                continue
            steps = [
                (later, _edge(later, earlier)) for later, earlier in zip(cycle, cycle[1:] + cycle[:1], strict=True)
            ]
            (first, edge), *rest = steps
            if not rest:
                message = f"Activity '{first.name}' depends on itself."
            elif len(rest) == 1:
                message = f"Activities '{first.name}' and '{edge.name}' depend on each other."
            else:
                message = f"Activity '{first.name}' depends on '{edge.name}' in a cycle of {len(cycle)} activities."
            related = [Related(f"'{later.name}' depends on '{it.name}'.", it.location) for later, it in rest[:20]]
            yield self.finding(edge.location, message, help="Remove the dependency that points back.", related=related)


def _edge(later: Activity, earlier: Activity) -> Dependency:
    return next(dependency for dependency in later.dependencies if dependency.target is earlier)
