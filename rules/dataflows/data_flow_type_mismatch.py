from collections.abc import Iterator

from adflint.analysis.dataflows.script import CONDITIONAL, FlowScript, script_of
from adflint.api import DataFlow, Example, Findings, Rule, Severity
from adflint.dataflows import tree
from adflint.dataflows.functions import DECLARED_TYPES, DataType
from adflint.dataflows.types import alternatives, comparisons

from ._examples import SOURCE, deriving, flow

_Mismatch = tuple[tree.Element, DataType, str]
"""An expression, the type that its place needs, and the start of a sentence that says so."""

_HOW_TO_GET = {
    DataType.STRING: "Convert it with toString().",
    DataType.NUMBER: "Convert it with toInteger(), toDouble() or the like.",
    DataType.TIME: "Convert it with toDate() or toTimestamp().",
    DataType.BOOLEAN: "Compare it with something, or convert it with toBoolean().",
    DataType.ARRAY: "Check the order of the arguments, or write an array: ['a', 'b'].",
}
_ROW_CONDITIONS = {"insertIf", "updateIf", "upsertIf", "deleteIf", "expectTrue", "expectFalse"}


class DataFlowTypeMismatch(Rule):
    """A data flow expression has a type that its place does not take.

    Data flows do not convert between strings, numbers, booleans and times, so the flow does not validate. This covers
    the arguments of functions, conditions, the two sides of a comparison, the results of `iif()` and its like, and
    the defaults of parameters. Columns have the types of the source's projection. Where a type is not certain,
    nothing is reported.
    """

    name = "data-flow-type-mismatch"
    severity = Severity.WARNING
    bad = lambda: (
        Example(deriving("concat('no. ', amount)"), at="amount", says="toString()"),
        Example(deriving("'no. ' + amount"), at="amount"),
        Example(deriving("year('2025-01-31')"), at="'2025-01-31'", says="toDate()"),
        Example(deriving("iif(id > 0, amount, 'none')"), at="'none'", says="a number"),
        Example(deriving("case(id > 0, 'in', 7, 'out', 'none')"), at="7", says="a boolean"),
        Example(flow(SOURCE, "orders filter(amount * 2) ~> paid"), at="amount * 2"),
        Example(flow(SOURCE, "orders alterRow(upsertIf('true')) ~> marked"), at="'true'"),
        Example(flow(SOURCE, "orders filter(amount > 0 && id == '7') ~> paid"), at="'7'"),
        Example(flow(SOURCE, "orders derive(a = id + 1) ~> b", "b derive(c = upper(a)) ~> d"), at="a"),
        Example(flow("parameters{ top as integer ('5') }", SOURCE), at="'5'"),
    )
    good = lambda: (
        Example(deriving("concat('no. ', toString(amount))")),
        Example(deriving("iif(id > 0, amount, null())")),
        Example(deriving("case(id > 0, 'in', id < 0, 'out', 'none')")),
        Example(deriving("upper(byName('code'))")),
        Example(flow(SOURCE, "orders cast(output(id as string)) ~> a", "a filter(id == '7') ~> b")),
        Example(flow("source(output(name as long)) ~> a", "a derive(each(match(name == 'x'), $$ = 1)) ~> b")),
        Example(flow(SOURCE, "orders filter(currentDate() - id > currentDate()) ~> late")),
    )

    def check_data_flow(self, flow: DataFlow) -> Findings:
        script = script_of(flow)
        for element, wanted, claim in (*_in_calls(script), *_in_conditions(script), *_in_defaults(script)):
            given = script.type_of(element)
            if given and given is not wanted:
                statement = script.statement_of(element)
                yield self.finding(
                    script.at(element.span),
                    f"{claim} {wanted.value}, but this is {given.value}.",
                    help=_HOW_TO_GET[wanted],
                    subject=statement.name if statement else "",
                )


def _in_calls(script: FlowScript) -> Iterator[_Mismatch]:
    for call in script.calls:
        signature = call.signature
        if not signature or not signature.takes(len(call.children)):
            continue
        results = alternatives(call)
        for index, argument in enumerate(call.children):
            is_condition = call.key == "case" and index % 2 == 0 and index + 1 < len(call.children)
            if wanted := DataType.BOOLEAN if is_condition else signature.parameter(index):
                yield argument, wanted, f"Here {signature.name}() takes"
        if wanted := next(filter(None, map(script.type_of, results)), None):
            yield from ((result, wanted, f"An earlier result of {signature.name}() is") for result in results)


def _in_conditions(script: FlowScript) -> Iterator[_Mismatch]:
    for statement in script.tree.statements:
        for child in statement.children:
            if statement.operation in CONDITIONAL and not isinstance(child, tree.Option):
                yield child, DataType.BOOLEAN, "A condition is"
            elif isinstance(child, tree.FunctionCall) and child.name in _ROW_CONDITIONS and child.children:
                yield child.children[0], DataType.BOOLEAN, "A condition is"
    for operation in script.all(tree.Operation):
        if set(operation.operators) == {"+"} and script.type_of(operation.children[0]) is DataType.STRING:
            yield from ((it, DataType.STRING, "After a string, '+' takes") for it in operation.children[1:])
        for left, operator, right in comparisons(operation):
            if wanted := script.type_of(left):
                yield right, wanted, f"The other side of '{operator}' is"


def _in_defaults(script: FlowScript) -> Iterator[_Mismatch]:
    for parameter in script.tree.parameters:
        if parameter.children and (wanted := DECLARED_TYPES.get(parameter.type)):
            yield parameter.children[0], wanted, f"Parameter '{parameter.name}' is"
