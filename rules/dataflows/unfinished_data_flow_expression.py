from collections.abc import Iterator

from adflint.analysis.dataflows.script import script_of
from adflint.api import DataFlow, Example, Findings, Rule, Severity
from adflint.dataflows import tree

from ._examples import SOURCE, flow

MARKER = "ERROR_FUNCTION"
# What a transformation is nothing without.
_CONTENTS = {
    **dict.fromkeys(("derive", "aggregate", "window", "parse", "stringify"), "column"),
    **dict.fromkeys(("filter", "split", "join", "lookup", "exists", "alterRow", "sort", "assert"), "condition"),
}


class UnfinishedDataFlowExpression(Rule):
    """A data flow was saved with an expression that is empty or invalid.

    Studio lets you save unfinished work to git, and writes `ERROR_FUNCTION(…)` where the expression belongs.
    Data flows have no such function. A transformation that has no column or condition yet, such as `derive()`, does
    not validate either, nor does one with a column that has no name.
    """

    name = "unfinished-data-flow-expression"
    severity = Severity.WARNING
    bad = lambda: (
        Example(flow(SOURCE, "orders filter(ERROR_FUNCTION('')) ~> paid"), at=MARKER, says="'paid'"),
        Example(flow(SOURCE, "orders derive() ~> wide"), at="wide", says="any column"),
        Example(flow(SOURCE, "orders, orders join(joinType: 'inner') ~> pairs"), at="pairs", says="any condition"),
        Example(flow(SOURCE, "orders foldDown(unroll(), mapColumn(id)) ~> flat"), at="unroll()", says="array"),
        Example(flow(SOURCE, "orders sink(mapColumn({} = id)) ~> target"), at="{}", says="without a name"),
    )
    good = lambda: (
        Example(flow(SOURCE, "orders filter(amount > 0) ~> paid")),
        Example(flow(SOURCE, "orders pivot(pivotBy(id), {} = sum(amount)) ~> wide")),
        Example(flow(SOURCE, "orders derive(note = 'ERROR_FUNCTION()') ~> noted")),
    )

    def check_data_flow(self, flow: DataFlow) -> Findings:
        script = script_of(flow)
        for statement in script.tree.statements:
            for element, gap in _gaps(statement):
                message, help = f"'{statement.name}' was saved {gap}.", "Complete it in Studio, or remove it."
                yield self.finding(script.at(element.span), message, help=help, subject=statement.name)
            for call in statement.all(tree.FunctionCall) if MARKER in script.text else ():
                if call.name == MARKER:
                    yield self.finding(
                        script.at(call.name_span),
                        f"'{statement.name}' was saved with an empty or invalid expression.",
                        help="Open the transformation in Studio, and complete the expression.",
                        subject=statement.name,
                    )


def _gaps(statement: tree.Statement) -> Iterator[tuple[tree.Element, str]]:
    content = _CONTENTS.get(statement.operation)
    if content and len(statement.options) == len(statement.children):
        yield statement, f"without any {content}"
    unroll, mapping = statement.clause("unroll"), statement.clause("mapColumn")
    if unroll and not unroll.children:
        yield unroll, "without an array to unroll"
    # A pivot names its columns by their values.
    for member in (mapping or statement).children if statement.operation != "pivot" else ():
        target = member.children[0] if isinstance(member, tree.Assignment) else None
        if isinstance(target, tree.Column) and not target.name:
            yield target, "with a column without a name"
            break
