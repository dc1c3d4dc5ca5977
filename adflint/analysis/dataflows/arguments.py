"""The arguments of an Execute Data Flow activity. The pipeline evaluates each, and the result is data flow source."""

from adflint.analysis.dataflows.calls import flow_call
from adflint.analysis.dataflows.script import parsed, script_of
from adflint.analysis.values.queries import written_template
from adflint.dataflows.tree import FunctionCall, ParameterDeclaration
from adflint.model import Activity, Argument, DataFlow, once
from adflint.sql.lexer import HOLE

HOLE_NAME = "_hole_"
"""Stands for each value of the pipeline in the parsed text of an argument."""


class FlowArgument:
    """An argument for a declared parameter. `tree` is None unless it is text that parses."""

    def __init__(self, argument: Argument, flow: DataFlow, declaration: ParameterDeclaration) -> None:
        self.name, self.node, self.flow, self.declaration = argument.name, argument.node.content, flow, declaration
        self.declared_at = script_of(flow).at(declaration.span)
        self.template = written_template(argument.node)
        code = self.template.text.replace(HOLE, HOLE_NAME)
        self.tree, self.error = parsed(code, "expression") if self.template.literal.strip() else (None, None)
        self.calls = list(self.tree.all(FunctionCall)) if self.tree else []


@once
def flow_arguments(activity: Activity) -> list[FlowArgument]:
    call = flow_call(activity)
    if call is None:
        return []
    reference, flow = call
    declared = script_of(flow).parameters
    return [FlowArgument(given, flow, found) for given in reference.arguments if (found := declared.get(given.name))]
