from adflint.api import Call, Expression, Findings, Rule, Severity
from adflint.expressions.date_formats import parse_date_format

from ._dates import TAKING_TIMESTAMPS, constant_text, inner_date_call, read_back
from ._faults import showing


class DayFirstTimestamp(Rule):
    """A date is written with its day first, and then read by another date function.

    Date functions read the month first. So `03/04/2025` silently becomes the 4th of March, and from the 13th of each
    month the run fails. Give a format to the outermost call alone.
    """

    name = "day-first-timestamp"
    severity = Severity.WARNING
    functions = TAKING_TIMESTAMPS
    bad = lambda: (showing("@addDays(utcNow('dd/MM/yyyy'), -1)", at="'dd/MM/yyyy'"),)
    good = lambda: (showing("@addDays(utcNow(), -1, 'dd/MM/yyyy')"), showing("@addDays(utcNow('dd MMM yyyy'), -1)"))

    def check_call(self, expression: Expression, call: Call) -> Findings:
        inner = inner_date_call(call)
        format = inner and constant_text(expression, inner, "format")
        if not inner or not format:
            return
        moments = read_back(expression, inner)
        if any(moments) and not all(moments):
            fields = "".join(piece.text[0] for piece in parse_date_format(format[1]) if piece.role == "field")
            if "dMy" in fields:
                message = f"{call.name}() reads this day as the month, and fails after the 12th."
                help = "Give the format to the outermost date function only."
                yield self.finding(expression.at(format[0].span), message, help=help, subject=call.function)
