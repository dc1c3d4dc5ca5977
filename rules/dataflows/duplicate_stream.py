from adflint.analysis.dataflows.script import script_of
from adflint.api import DataFlow, Example, Findings, Related, Rule, Severity

from ._examples import SINK, SOURCE, flow

_ONLY_BY_CASE = "The names differ in case, which Microsoft's naming rules say does not count."


class DuplicateStream(Rule):
    """Two transformations of one data flow have the same name.

    Later transformations name their inputs, so a name must mean one stream, in whatever case it is written.
    """

    name = "duplicate-stream"
    severity = Severity.ERROR
    bad = lambda: (
        Example(flow(SOURCE, SINK, SINK), at="target"),
        Example(flow(SOURCE, SINK, "orders sink() ~> Target"), at="Target", as_advice=True),
    )
    good = lambda: (Example(flow(SOURCE, SINK, "orders sink() ~> archive")),)

    def check_data_flow(self, flow: DataFlow) -> Findings:
        script = script_of(flow)
        for statement in script.tree.statements:
            if (first := script.streams.by_name[statement.key]) is not statement:
                yield self.finding(
                    script.at(statement.span),
                    f"{flow.label} already has a stream '{statement.name}'.",
                    help="Rename one of the two.",
                    subject=statement.name,
                    related=[Related("The first of that name.", script.at(first.span))],
                    advice_because=None if first.name == statement.name else _ONLY_BY_CASE,
                )
