from adflint.analysis.types.scope import checked
from adflint.api import Call, Expression, Findings, Severity
from adflint.expressions.calls import argument_named
from adflint.expressions.errors import ProblemKind

from ._dates import TAKING_TIMESTAMPS, constant_text, inner_date_call, read_back
from ._faults import ProblemRule, showing


class UnreadableTimestamp(ProblemRule):
    """A date function is given text that it cannot read as a timestamp.

    The run fails there. A format only shapes a function's result, so `20250131` can be written but not read again.
    Compute with the default format, and give a format to the outermost call alone. `convertFromUtc` also needs the
    final `Z`, and `convertToUtc` refuses it.
    """

    name = "unreadable-timestamp"
    severity = Severity.ERROR
    problem = ProblemKind.TIMESTAMP
    functions = TAKING_TIMESTAMPS
    bad = lambda: (
        showing("@addDays(utcNow('yyyyMMdd'), -1)", at="utcNow('yyyyMMdd')", says="outermost"),
        showing("@formatDateTime('31/01/2025', 'yyyy-MM-dd')", at="'31/01/2025'"),
        showing("@convertToUtc(utcNow(), 'Tokyo Standard Time')", at="utcNow()", says="convertFromUtc()"),
        showing("@convertFromUtc(utcNow('s'), 'Tokyo Standard Time')", at="utcNow('s')"),
    )
    good = lambda: (
        showing("@addDays(utcNow(), -1, 'yyyyMMdd')"),
        showing("@addDays(utcNow('yyyy-MM-dd'), -1)"),
        showing("@convertFromUtc(addDays(utcNow(), -1), 'Tokyo Standard Time')"),
    )

    def check_call(self, expression: Expression, call: Call) -> Findings:
        inner = inner_date_call(call)
        if inner is None or not (argument_named(inner, "format") or call.function.endswith("utc")):
            return
        moments = read_back(expression, inner) if call in checked(expression).calls else ()
        marks = {moment and moment.mark for moment in moments}
        zone = constant_text(expression, call, "timeZone") if call.function == "converttoutc" else None
        if marks == {None}:
            message = f"{call.name}() cannot read a timestamp in the format that {inner.name}() is given."
            help = "Give the format to the outermost date function only."
        elif marks == {""} and call.function == "convertfromutc":
            message = f"{call.name}() needs a timestamp that ends in 'Z', and this one does not."
            help = "Pass a UTC time in the default format, or use convertTimeZone(time, 'UTC', zone)."
        elif marks == {"Z"} and call.function == "converttoutc" and zone and zone[1].lower() != "utc":
            message = f"{call.name}() needs a local time, but this one is in UTC already."
            help = "For the time in that zone, use convertFromUtc()."
        else:
            return
        yield self.finding(expression.at(inner.span), message, help=help, subject=call.function)
