from adflint.analysis.dataflows.script import FlowScript, library_functions, script_of
from adflint.api import DataFlow, Example, Findings, Rule, Severity
from adflint.dataflows import tree
from adflint.findings import Span

from ._examples import SOURCE, flow

FROM_PIPELINES = {
    "bool": "toBoolean",
    "convertfromutc": "fromUTC",
    "converttoutc": "toUTC",
    "createarray": "array",
    "float": "toFloat",
    "formatdatetime": "toString",
    "guid": "uuid",
    "if": "iif",
    "indexof": "instr",
    "int": "toInteger",
    "string": "toString",
    "tolower": "lower",
    "toupper": "upper",
    "utcnow": "currentUTC",
}
"""The data flow function for each pipeline function, in lower case, that people call by mistake."""
_ACCESSORS = ("pipeline", "variables", "activity", "item", "dataset", "linkedService", "trigger", "triggerBody")
_IN_STRING = rf"@\{{\s*\w+\(.*?\}}|@(?:{'|'.join(_ACCESSORS)})\([^)]*\)[\w.]*"


class PipelineSyntaxInDataFlow(Rule):
    """A data flow script uses the pipeline's expression language.

    Data flows have their own language and cannot see the pipeline. Outside a string the script fails, and inside
    one the text stays as it is written. Declare a data flow parameter, and set it in the Execute Data Flow activity.
    """

    name = "pipeline-syntax-in-data-flow"
    severity = Severity.WARNING
    bad = lambda: (
        Example(flow(SOURCE, "orders derive(run = '@{pipeline().RunId}') ~> stamped"), at="@{pipeline().RunId}"),
        Example(flow(SOURCE, 'orders derive(run = "@{pipeline().RunId}") ~> stamped'), at="@{pipeline().RunId}"),
        Example(flow(SOURCE, "orders filter(id > @variables('last')) ~> new"), at="@variables('last')"),
        Example(flow(SOURCE, "orders derive(run = pipeline().RunId) ~> stamped"), at="pipeline()"),
        Example(flow(SOURCE, "orders derive(seen = utcNow()) ~> stamped"), at="utcNow", says="currentUTC"),
    )
    good = lambda: (
        Example(flow("parameters{ run as string }", SOURCE, "orders derive(run = $run) ~> stamped")),
        Example(flow(SOURCE, 'orders derive(mail = "{id}@{lower($host)}", key = orders@{id}) ~> stamped')),
    )

    def check_data_flow(self, flow: DataFlow) -> Findings:
        script = script_of(flow)
        covered = 0
        for start, end in sorted(_pipeline_reads(script)):
            if start >= covered:
                message = "A data flow script cannot hold a pipeline expression."
                help = "Declare a data flow parameter, set it in the activity, and read it as $name."
                yield self.finding(script.at((start, end)), message, help=help)
                covered = end
        for call in script.all(tree.FunctionCall):
            counterpart = FROM_PIPELINES.get(call.key)
            if counterpart and (defined := library_functions(flow)) is not None and call.key not in defined:
                location = script.at(call.name_span)
                message = f"{call.name}() is a pipeline function, which data flows do not have."
                note = ", which counts from 1" if counterpart == "instr" else ""
                yield self.finding(location, message, help=f"Use {counterpart}(){note}.", subject=call.name)


def is_pipeline_call(call: tree.FunctionCall) -> bool:
    return call.name in _ACCESSORS or call.key in FROM_PIPELINES


def _pipeline_reads(script: FlowScript) -> list[Span]:
    spans = [element.span for element in script.all(tree.Foreign)]
    spans += [call.span for call in script.all(tree.FunctionCall) if call.name in _ACCESSORS]
    for string in script.all(tree.String) if "@" in script.text else ():
        for found in script.matches(_IN_STRING, string):
            # Between double quotes, `@{f(x)}` may be an at sign before a data flow interpolation.
            if script.text[string.start] != '"' or any(f"{name}(" in found[0] for name in _ACCESSORS):
                spans.append(found.span())
    return spans
