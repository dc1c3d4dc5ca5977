from adflint.analysis.dataflows.arguments import HOLE_NAME, flow_arguments
from adflint.analysis.dataflows.script import library_functions, script_of
from adflint.api import Activity, DataFlow, Example, Findings, Rule, Severity
from adflint.api.examples import pipeline
from adflint.dataflows import tree
from adflint.dataflows.functions import signatures
from adflint.spelling import nearest

from ..expressions._text import reads_run_as_text
from ._examples import SOURCE, deriving, flow, library, run, taking
from .pipeline_syntax_in_data_flow import FROM_PIPELINES, is_pipeline_call
from .unfinished_data_flow_expression import MARKER

# What people expect from SQL, Spark and SSIS.
_INSTEAD = {
    "Use currentTimestamp() or currentUTC().": "getDate getUtcDate now sysDate current_timestamp",
    "Use currentDate().": "today current_date",
    "Use length().": "len",
    "Use substring().": "substr mid",
    "Use iifNull().": "ifNull nvl replaceNull",
    "Use ceil().": "ceiling",
    "Use dayOfMonth().": "day",
    "Use uuid().": "newId",
    "Use locate(search, text).": "charIndex",
    "Use addDays() or addMonths().": "dateAdd addToTime",
    "Subtract one date from the other, or use monthsBetween().": "dateDiff",
    "Use toString(), toInteger(), toDate() or the like.": "cast convert",
    "Use toString(value, format).": "format to_char date_format",
    "Write !isNull(value).": "isNotNull",
    "Write iif(a == b, null(), a).": "nullIf",
    "Write iifNull(value, '') == ''.": "empty isEmpty isBlank",
}


class UnknownDataFlowFunction(Rule):
    """A data flow expression calls a function that does not exist.

    The data flow does not validate. Its functions are those of Microsoft's reference, in any case, and those that
    the factory's data flow libraries define. Nothing is reported for a flow whose library is not in the repository.
    """

    name = "unknown-data-flow-function"
    severity = Severity.WARNING
    activity_types = ("ExecuteDataFlow",)
    bad = lambda: (
        Example(deriving("toStrng(id)"), at="toStrng", says="'toString'"),
        Example(flow(SOURCE, "orders filter(len(toString(id)) > 3) ~> long"), at="len", says="length()"),
        Example(deriving("twise(id)"), library("twice(integer) as integer = i1 * 2"), at="twise", says="'twice'"),
        Example(taking("day as date"), pipeline(run(day="today()")), at="today()", says="currentDate()"),
        Example(taking("day as timestamp"), pipeline(run(day="utcNow()")), at="utcNow()", says="currentUTC()"),
    )
    good = lambda: (
        Example(deriving("toString(id)")),
        Example(deriving("TOSTRING(pmod(id, 0xff))")),
        Example(deriving("twice(id)"), library("half(double) as double = i1 / 2,", "twice(integer) as long = i1 * 2")),
        Example(flow(SOURCE, "orders derive(x = twice(id)) ~> wide", libraries=["Elsewhere"])),
        Example(flow(SOURCE, "orders select(mapColumn(each(patternMatch(`^a`)))) ~> some")),
        Example(deriving("utcNow()")),
        Example(taking("day as date"), pipeline(run(day="@{item().convert}('2025-01-31')"))),
    )

    def check_data_flow(self, flow: DataFlow) -> Findings:
        for call in script_of(flow).calls:
            if _is_unknown(call, flow) and call.name != MARKER and not is_pipeline_call(call):
                location = script_of(flow).at(call.name_span)
                message, help = f"Data flows have no function {call.name}().", _counterpart(call)
                candidates = () if help else _names(flow)
                otherwise = help or "Use a built-in function, or define this one in a data flow library."
                cause = f"{flow.name} {call.key}"
                yield self.misspelling(location, message, call.name, candidates, otherwise=otherwise, cause=cause)

    def check_activity(self, activity: Activity) -> Findings:
        for argument in flow_arguments(activity):
            for call in argument.calls:
                if _is_unknown(call, argument.flow) and not reads_run_as_text(argument.node):
                    guess = nearest(call.name, _names(argument.flow))
                    otherwise = f"Did you mean '{guess}'?" if guess else "If this is text, put single quotes around it."
                    yield self.finding(
                        argument.node.location,
                        f"The argument '{argument.name}' calls {call.name}(), which data flows do not have.",
                        help=_counterpart(call) or otherwise,
                        subject=call.name,
                    )


def _is_unknown(call: tree.FunctionCall, flow: DataFlow) -> bool:
    if call.signature or HOLE_NAME in call.name or flow.conventions.is_unknown(call.name):
        return False
    defined = library_functions(flow)
    return defined is not None and call.key not in defined


def _names(flow: DataFlow) -> list[str]:
    return [*(it.name for it in signatures().values()), *(library_functions(flow) or {}).values()]


def _counterpart(call: tree.FunctionCall) -> str | None:
    if call.key in FROM_PIPELINES:
        return f"Use {FROM_PIPELINES[call.key]}()."
    return next((help for help, names in _INSTEAD.items() if call.key in names.lower().split()), None)
