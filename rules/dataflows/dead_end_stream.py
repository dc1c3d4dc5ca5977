from adflint.analysis.dataflows.script import FlowScript, script_of
from adflint.analysis.dataflows.streams import ENDS
from adflint.api import DataFlow, Example, Findings, Rule, Severity
from adflint.dataflows import tree

from ._examples import SINK, SOURCE, flow

_PAID = "orders filter(amount > 0) ~> paid"
# The next step works as well without one of these, so nothing shows that it was connected to the wrong stream.
_BYPASSABLE = {"filter", "derive", "alterRow", "cast", "assert"}


class DeadEndStream(Rule):
    """A source or transformation of a data flow leads to no sink.

    Its work is lost. That is a warning where the data flow has no sink at all, or where the rows that are written
    bypass a filter, a derived column or the like because the next step reads the stream before it. Other leftovers,
    such as a spare source or lookup, are advice: Studio publishes them, and they do not run. A branch of a split
    that is left unused is not reported, nor an assert that is there to fail the run.
    """

    name = "dead-end-stream"
    severity = Severity.WARNING
    bad = lambda: (
        Example(flow(SOURCE, _PAID, SINK), at="paid"),
        Example(flow(SOURCE, "orders assert(expectTrue(id > 0)) ~> tagged", SINK), at="tagged"),
        Example(flow(SOURCE, _PAID, "orders sort() ~> sorted"), at=("paid", "sorted"), says="has none"),
        Example(flow(SOURCE, SINK, "source() ~> spare"), at="spare", as_advice=True),
        Example(flow(SOURCE, SINK, "source() ~> spare", "spare filter(true()) ~> some"), at="some", as_advice=True),
        Example(flow(SOURCE, SINK, "orders, orders lookup(true()) ~> matched"), at="matched", as_advice=True),
    )
    good = lambda: (
        Example(flow(SOURCE, _PAID, "paid sink() ~> target")),
        Example(flow(SOURCE, "orders split(id > 0) ~> sorted@(good, rest)", "sorted@good sink() ~> target")),
        Example(flow(SOURCE, "orders assert(expectTrue(id > 0), abort: true) ~> guard", SINK)),
        Example(flow(SOURCE, _PAID, "payd sink() ~> target")),
        Example(flow("input(output(id as integer)) ~> orders", "orders output() ~> result")),
    )

    def check_data_flow(self, flow: DataFlow) -> Findings:
        script = script_of(flow)
        statements = script.tree.statements if script.streams.sound else ()
        read = {stream.key for statement in statements for stream in statement.inputs}
        written = {_name_of(stream) for reader, ends in script.streams.ends.items() if ends for stream in reader.inputs}
        has_end = bool(script.statements(*ENDS))
        help = "Make it the input of the next step, or remove it." if has_end else "Add a sink: the flow has none."
        for statement in statements:
            is_guard = statement.operation == "assert" and statement.flag("abort") is not False
            if statement.key in read or statement.operation in ENDS or is_guard:
                continue
            is_leftover = has_end and not _is_bypassed(statement, script, written)
            yield self.finding(
                script.at(statement.span),
                f"Nothing reads stream '{statement.name}', so its rows reach no sink.",
                help=help,
                subject=statement.name,
                cause="" if has_end else flow.name,
                advice_because="It may be a leftover that changes nothing." if is_leftover else None,
            )


def _name_of(stream: tree.Stream) -> str:
    return f"{stream.name}@{stream.branch or ''}".lower()


def _is_bypassed(statement: tree.Statement, script: FlowScript, written: set[str]) -> bool:
    """Tell whether a dead end only refines a stream that is written without it."""
    while statement.operation in _BYPASSABLE and statement.inputs:
        stream = statement.inputs[0]
        if _name_of(stream) in written:
            return True
        statement = script.streams.by_name[stream.key]
    return False
