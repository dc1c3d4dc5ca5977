from adflint.analysis.dataflows.arguments import FlowArgument, flow_arguments
from adflint.analysis.dataflows.calls import flow_invocations, label_of
from adflint.analysis.types.declared import declared_type
from adflint.analysis.types.scope import checked, type_of
from adflint.analysis.types.text_conversion import may_convert
from adflint.api import Activity, Example, Findings, Related, Rule, Severity
from adflint.api.examples import dataset, pipeline, template
from adflint.dataflows.functions import DECLARED_TYPES, DataType
from adflint.dataflows.types import type_of as type_in_flow
from adflint.expressions.types import ARRAY, OBJECT, STRING, type_of_value
from adflint.sql.lexer import HOLE

from ..expressions._text import reads_run_as_text
from ._examples import SINK, SOURCE, flow, run, taking
from .data_flow_timestamp import timestamp_problem
from .unquoted_data_flow_argument import is_plain_text

# A string of the pipeline is source text, and so may give any type.
_BY_PIPELINE_KIND = {
    "int": DataType.NUMBER,
    "float": DataType.NUMBER,
    "bool": DataType.BOOLEAN,
    "array": DataType.ARRAY,
}
_HOW_TO_WRITE = {
    DataType.NUMBER: "Write the number without inner quotes: 5, or @pipeline().parameters.name.",
    DataType.BOOLEAN: "Write true() or false(), or a pipeline bool, without inner quotes.",
    DataType.STRING: "Put single quotes around it: 'text', or '@{…}'.",
    DataType.TIME: "Convert it in the argument: toDate('2025-01-31'), or toTimestamp('2025-01-31 08:00:00').",
    DataType.ARRAY: "Pass a pipeline array, or write ['a', 'b'].",
}


def _to_dataset(type: str, value: str, at: str | tuple[()] = ()) -> Example:
    call = pipeline(run({"datasetParameters": {"orders": {"part": value}}}))
    return Example(
        flow(SOURCE, SINK, datasets={"orders": "Table"}),
        dataset("Table", "Json", parameters={"part": type}),
        call,
        at=at,
    )


class DataFlowArgumentType(Rule):
    """An argument of a data flow does not have the type of its parameter.

    The value is parsed as a data flow expression, which must have the declared type. Inner quotes make it a string,
    whatever stands between them. The arguments for the datasets of its sources and sinks are checked too.
    """

    name = "data-flow-argument-type"
    severity = Severity.WARNING
    activity_types = ("ExecuteDataFlow",)
    bad = lambda: (
        Example(taking("top as integer"), pipeline(run(top="'@{item().top}'")), at="'@{item().top}'"),
        Example(taking("tags as string[]"), pipeline(run(tags=True)), at="true"),
        Example(taking("day as date"), pipeline(run(day="'2025-01-31'")), at="'2025-01-31'", says="toDate"),
        Example(taking("full as boolean"), pipeline(run(full="@length('a')")), at="@length('a')"),
        _to_dataset("int", "first", at="first"),
        _to_dataset("string", "@createArray(1)", at="@createArray(1)"),
    )
    good = lambda: (
        Example(taking("top as integer"), pipeline(run(top="@item().top"))),
        Example(taking("top as long, tags as string[]"), pipeline(run(top="@string(5)", tags=["a"]))),
        Example(taking("day as date, full as boolean"), pipeline(run(day="toDate('2025-01-31')", full="true()"))),
        Example(taking("code as string"), pipeline(run(code="12"))),
        _to_dataset("int", "1"),
        Example(template(taking("top as integer"), pipeline(run(top="[parameters('top')]")))),
        Example(template(taking("tags as string[]"), pipeline(run(tags=["[parameters('tag')]", "[[a]"])))),
    )

    def check_activity(self, activity: Activity) -> Findings:
        for argument in flow_arguments(activity):
            wanted, given = DECLARED_TYPES.get(argument.declaration.type), _given(argument)
            if wanted and given and wanted != given and not is_plain_text(argument) and not timestamp_problem(argument):
                yield self.finding(
                    argument.node.location,
                    f"{argument.flow.label} takes {wanted.value} for '{argument.name}', but gets {given.value}.",
                    help=_HOW_TO_WRITE[wanted],
                    subject=argument.name,
                    related=[Related("Declared here.", argument.declared_at)],
                )
        yield from self._check_step_arguments(activity)

    def _check_step_arguments(self, activity: Activity) -> Findings:
        for call in flow_invocations(activity):
            for argument in call.arguments:
                parameter, given = call.parameters.get(argument.name.lower()), type_of(argument.node)
                if not parameter or given.may_be(wanted := declared_type(parameter.declaration)):
                    continue
                is_stray_array = given.kinds == ARRAY.kinds and not wanted.may_be(OBJECT)
                is_stray_text = given is STRING and argument.node.text != "" and not may_convert(argument.node, wanted)
                if is_stray_array or is_stray_text:
                    yield self.finding(
                        argument.node.content.location,
                        f"{label_of(call)} takes {wanted.phrase} for '{parameter.name}', which this is not.",
                        help="Pass a value of that type, or change the declaration.",
                        subject=f"{call.step} {argument.name}",
                        related=[Related("Declared here.", parameter.location)],
                    )


def _given(argument: FlowArgument) -> DataType | None:
    element, expression = argument.tree, argument.node.expression
    if argument.node.is_unknown or reads_run_as_text(argument.node):
        return None
    if element is None:
        is_one_value = expression and argument.template.text == HOLE and argument.template.terms
        type = checked(expression).type_of(argument.template.terms[0]) if expression and is_one_value else None
        types = {_BY_PIPELINE_KIND.get(kind) for kind in (type or type_of_value(argument.node.value)).kinds}
        return types.pop() if len(types) == 1 else None
    return type_in_flow(element, lambda name: None)
