from collections.abc import Iterator

from adflint.analysis.dataflows.columns import KEYWORDS
from adflint.analysis.dataflows.script import CONDITIONAL, script_of
from adflint.api import DataFlow, Example, Findings, Rule, Severity
from adflint.dataflows import tree
from adflint.dataflows.functions import Rows

from ._examples import SOURCE, deriving, flow

_BY_ROW = {*CONDITIONAL, "derive", "alterRow"}
_REFUSED_IN = {Rows.GROUP: _BY_ROW, Rows.WINDOW: {*_BY_ROW, "aggregate"}}
_PLACES = {Rows.GROUP: "an Aggregate, Pivot or Window", Rows.WINDOW: "a Window"}


class MisplacedAggregate(Rule):
    """A data flow aggregates where it sees one row, or reads one row where it aggregates.

    `sum()` and its like work only in a transformation that groups rows, and `rowNumber()` and its like only in a
    Window. In an Aggregate, a column that is not grouped by must stand inside an aggregate function.
    """

    name = "misplaced-aggregate"
    severity = Severity.WARNING
    bad = lambda: (
        Example(deriving("amount / sum(amount)"), at="sum", says="Aggregate"),
        Example(flow(SOURCE, "orders aggregate(place = rowNumber()) ~> ranked"), at="rowNumber", says="Window"),
        Example(flow(SOURCE, "orders aggregate(groupBy(id), total = round(amount)) ~> sums"), at="amount"),
    )
    good = lambda: (
        Example(flow(SOURCE, "orders window(over(id), asc(id, true), part = amount / sum(amount)) ~> parts")),
        Example(flow(SOURCE, "orders aggregate(groupBy(id), total = round(sum(amount)) + id) ~> sums")),
        Example(flow(SOURCE, "orders aggregate(each(match(name != 'id'), $$ = first($$))) ~> firsts")),
        Example(flow(SOURCE, "orders aggregate(all = @(total = sum(amount), is = true)) ~> sums")),
    )

    def check_data_flow(self, flow: DataFlow) -> Findings:
        script = script_of(flow)
        for call in script.calls:
            signature = call.signature
            statement = script.statement_of(call) if signature and signature.rows is not Rows.ONE else None
            if signature and statement and statement.operation in _REFUSED_IN[signature.rows]:
                message = f"{signature.name}() reads several rows, which '{statement.name}' cannot give it."
                help = f"Compute it in {_PLACES[signature.rows]} transformation."
                yield self.finding(script.at(call.name_span), message, help=help, subject=signature.name)
        for statement in script.statements("aggregate"):
            for column in _ungrouped(statement):
                yield self.finding(
                    script.at(column.span),
                    f"'{statement.name}' neither groups by '{column.name}' nor aggregates it.",
                    help="Group by it, or put it in an aggregate function such as first() or sum().",
                    subject=column.name,
                    cause=f"{flow.name} {statement.name}",
                )


def _ungrouped(aggregate: tree.Statement) -> Iterator[tree.Column]:
    groups = aggregate.clause("groupBy")
    grouped = {it.key for it in groups.all(tree.Column)} if groups else set()
    pending: list[tree.Element] = [it for it in reversed(aggregate.children) if isinstance(it, tree.Assignment)]
    while pending:
        element = pending.pop()
        if isinstance(element, tree.Column):
            if element.key not in grouped and element.key not in KEYWORDS:
                yield element
        elif isinstance(element, tree.Assignment):
            # A local may be aggregated where it is used.
            pending += () if isinstance(element.children[0], tree.Placeholder) else element.children[1:]
        elif not (isinstance(element, tree.FunctionCall) and _may_aggregate(element)):
            pending += reversed(element.children)


def _may_aggregate(call: tree.FunctionCall) -> bool:
    return call.signature is None or call.signature.rows is not Rows.ONE or call.key == "isdistinct"
