"""What the date functions in an expression are given, and what they may write."""

from functools import lru_cache

from adflint.analysis.types.scope import checked
from adflint.api import Call, Expression, Factory
from adflint.expressions.calls import argument_named, writes_date
from adflint.expressions.checker import Checked
from adflint.expressions.date_formats import format_moment
from adflint.expressions.errors import EvaluationError, UnknownValue
from adflint.expressions.functions import FUNCTIONS
from adflint.expressions.timestamps import Moment, parse_timestamp
from adflint.expressions.tree import Term
from adflint.expressions.values import UNKNOWN
from adflint.model import once_per_key

DATE_FUNCTIONS = tuple(name for name, function in FUNCTIONS.items() if "timestamp" in function.limits)
TAKING_TIMESTAMPS = tuple(name for name in DATE_FUNCTIONS if not FUNCTIONS[name].reads)
_WRITES_UTC = ("converttoutc", *(name for name in DATE_FUNCTIONS if FUNCTIONS[name].reads == "clock"))
# Between them, these tell days from months and two-digit years from both. They are fixed, unlike the clock.
_SAMPLES = ("2011-02-03T04:05:06", "2031-11-23T18:45:56")


def constant_text(expression: Expression, call: Call, parameter: str) -> tuple[Term, str] | None:
    """Return an argument of a sound call and its text, if that is a constant."""
    if (term := argument_named(call, parameter)) and call in (result := checked(expression)).calls:
        text = result.value_of(term)
        if isinstance(text, str):
            return term, text
    return None


@lru_cache(maxsize=1024)
def inner_date_call(call: Call) -> Call | None:
    """Return the date function whose result is this call's timestamp."""
    inner = argument_named(call, "timestamp")
    return inner if isinstance(inner, Call) and writes_date(inner) else None


def sample_results(expression: Expression, call: Call) -> tuple[str, ...]:
    """Return some texts that a date call may give.

    There are none where that is not known, or where the result is a constant, which the checker has tried already.
    """
    return _sample_results(expression.factory, checked(expression), call)


@once_per_key
def _sample_results(factory: Factory, result: Checked, call: Call) -> tuple[str, ...]:
    written = argument_named(call, "format")
    format = result.value_of(written) if written else "o"
    has_locale = call.function == "formatdatetime" and len(call.arguments) > 2
    if call not in result.calls or not isinstance(format, str) or has_locale or result.value_of(call) is not UNKNOWN:
        return ()
    marks = ("Z",) if call.function in _WRITES_UTC else ("",) if _writes_local_time(result, call) else ("Z", "")
    return _formatted(format, marks)


def read_back(expression: Expression, call: Call) -> tuple[Moment | None, ...]:
    """Return what is read from the sample results of a date call, with None for each that cannot be read."""
    return _read_all(sample_results(expression, call))


@lru_cache(maxsize=256)
def _read_all(texts: tuple[str, ...]) -> tuple[Moment | None, ...]:
    try:
        return tuple(map(_read, texts))
    except UnknownValue:
        return ()


@lru_cache(maxsize=256)
def _formatted(format: str, marks: tuple[str, ...]) -> tuple[str, ...]:
    try:
        return tuple(format_moment(parse_timestamp(sample + mark), format) for mark in marks for sample in _SAMPLES)
    except EvaluationError:
        return ()


def _writes_local_time(result: Checked, call: Call) -> bool:
    zone = argument_named(call, "timeZone") or argument_named(call, "targetTimeZone")
    name = zone and result.value_of(zone)
    return isinstance(name, str) and name.lower().endswith(" standard time")


def _read(text: str) -> Moment | None:
    try:
        return parse_timestamp(text)
    except UnknownValue:
        raise
    except EvaluationError:
        return None
