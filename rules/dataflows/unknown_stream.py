from adflint.analysis.dataflows.script import script_of
from adflint.api import DataFlow, Example, Findings, Rule, Severity
from adflint.dataflows import tree

from ._examples import SINK, SOURCE, flow

_SPLIT = "orders split(amount > 9, disjoint: false) ~> sized@(large, small)"


class UnknownStream(Rule):
    """A transformation reads a stream that its data flow does not have.

    This follows from renaming or removing a transformation in the script by hand, or from a merge. The same holds
    for a branch of a split, and for the cache sink in `name#lookup(…)`.
    """

    name = "unknown-stream"
    severity = Severity.ERROR
    once_per_subject = True
    bad = lambda: (
        Example(flow(SOURCE, "order sink() ~> target"), at="order", says="'orders'"),
        Example(flow(SOURCE, _SPLIT, "sized@larg sink() ~> target"), at="larg", says="'large'"),
        Example(flow(SOURCE, "orders derive(rate = rates#lookup(id).rate) ~> priced"), at="rates"),
    )
    good = lambda: (
        Example(flow(SOURCE, SINK)),
        Example(flow("sized@large sink() ~> target", SOURCE, _SPLIT)),
    )

    def check_data_flow(self, flow: DataFlow) -> Findings:
        script = script_of(flow)
        streams = script.streams
        names = [statement.name for statement in streams.statements]
        cache_reads = (it for it in script.all(tree.CacheRead) if it.key not in streams.by_name)
        for use in (*streams.unknown(), *cache_reads):
            if isinstance(use, tree.Stream) and use.branch and (origin := streams.by_name.get(use.key)):
                yield self.misspelling(
                    script.at((use.end - len(use.branch), use.end)),
                    f"'{origin.name}' has no branch '{use.branch}'.",
                    use.branch,
                    [branch.name for branch in origin.branches],
                    otherwise=f"Read one of the branches that follow '~> {origin.name}', or add this one.",
                )
            else:
                location, message = script.at(use.name_span), f"{flow.label} has no stream '{use.name}'."
                yield self.misspelling(location, message, use.name, names, otherwise="Use a name that follows a '~>'.")
