import re
from collections.abc import Iterator

from adflint.analysis.dataflows.arguments import FlowArgument, flow_arguments
from adflint.analysis.dataflows.script import script_of
from adflint.analysis.types.scope import checked
from adflint.api import Activity, Edit, Example, Findings, Fix, Node, ReadKind, Related, Rule, Severity
from adflint.api.examples import activity, pipeline
from adflint.dataflows import tree
from adflint.expressions.tree import Literal, Text
from adflint.sql.lexer import HOLE

from ._examples import run, taking

_CODE = r"""['"(]|^\$"""
_REGION = taking("region as string")


class UnquotedDataFlowArgument(Rule):
    """Text is passed to a data flow's string parameter without quotes around it.

    The data flow parses the value as an expression, so `north` is taken for a column and `2025-01-31` for a
    subtraction. Studio's Expression checkbox leaves out the quotes on purpose, so a value that looks like data
    flow code, or whose content is unknown, is not reported.
    """

    name = "unquoted-data-flow-argument"
    severity = Severity.WARNING
    activity_types = ("ExecuteDataFlow",)
    bad = lambda: (
        Example(
            _REGION,
            pipeline(run(region="@pipeline().parameters.region"), parameters={"region": "string"}),
            at="@pipeline().parameters.region",
        ),
        Example(_REGION, pipeline(run(region="north")), at="north"),
        Example(_REGION, pipeline(run(region="/in/@{item().name}")), at="/in/@{item().name}"),
    )
    good = lambda: (
        Example(_REGION, pipeline(run(region="'@{pipeline().parameters.region}'"), parameters={"region": "string"})),
        Example(_REGION, pipeline(run(region="@concat('''', pipeline().RunId, '''')"))),
        Example(_REGION, pipeline(run(region="toString(id)"))),
        Example(_REGION, pipeline(run(region="amount"))),
        Example(_REGION, pipeline(run(region="@item().rule"))),
        Example(
            _REGION,
            pipeline(
                activity("Quote", "SetVariable", variableName="quoted", value="'north'"),
                run(region="@variables('quoted')"),
                variables={"quoted": "String"},
            ),
        ),
    )

    def check_activity(self, activity: Activity) -> Findings:
        for argument in flow_arguments(activity):
            if is_plain_text(argument):
                yield self.finding(
                    argument.node.location,
                    f"The text for '{argument.name}' has no quotes, so the data flow parses it as an expression.",
                    help="Put single quotes around it: 'text', or '@{…}' for a value of the pipeline.",
                    subject=argument.name,
                    related=[Related("Declared as a string.", argument.declared_at)],
                    fix=_quoting(argument.node),
                )


def is_plain_text(argument: FlowArgument) -> bool:
    """Tell whether the argument of a string parameter is, as far as can be seen, data and no code."""
    template, expression = argument.template, argument.node.expression
    if argument.declaration.type != "string" or not template.text.strip() or re.search(_CODE, template.literal):
        return False
    if expression is None:
        columns = script_of(argument.flow).all(tree.Column)
        return HOLE not in template.text and all(column.name != template.text.strip("{}") for column in columns)
    if not template.terms or any(re.search(_CODE, text) for text in _texts_behind(argument.node)):
        return False
    return bool(template.literal) or not any(checked(expression).type_of(hole).is_any for hole in template.terms)


def _texts_behind(node: Node) -> Iterator[str]:
    """The literal texts of an expression, and of the defaults and assignments of the names that it reads."""
    expression = node.expression
    pipeline = expression.pipeline if expression else None
    nodes = [node]
    for read in expression.reads if expression else ():
        if pipeline and read.kind is ReadKind.PARAMETER and (parameter := pipeline.parameters.get(read.name)):
            nodes.append(parameter.default)
        elif pipeline and read.kind is ReadKind.VARIABLE and (variable := pipeline.variables.get(read.name)):
            nodes += [variable.default, *(it.settings["value"] for it in pipeline.writers(variable.name))]
    for source in nodes:
        term = source.expression.term if source.expression else None
        texts = (it.value for it in term.walk() if isinstance(it, Literal | Text)) if term else [source.text or ""]
        yield from map(str, texts)


def _quoting(node: Node) -> Fix:
    text = node.string
    inner = f"@{{{text[1:]}}}" if re.match(r"@[^@{]", text) else text
    return Fix("Put quotes around it", (Edit(node.at((0, len(text))), f"'{inner}'"),))
