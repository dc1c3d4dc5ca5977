import re
from collections.abc import Iterator

from adflint.analysis.dataflows.script import FlowScript, script_of
from adflint.api import DataFlow, Edit, Example, Findings, Fix, Rule, Severity
from adflint.dataflows import tree
from adflint.expressions.date_formats import Piece

from ..expressions.misleading_date_format import Slip, wrong_fields
from ._examples import deriving, flow

_READERS = {"todate", "totimestamp"}
_TAKE_A_FORMAT = {*_READERS, "isdate", "istimestamp", "tostring"}
_SETTINGS = {"dateFormat", "dateFormats", "timestampFormat", "timestampFormats"}
# Fields of other languages' formats: Java's own, and what it makes of them.
_FOREIGN = {
    "YYYY": ("yyyy", "'YYYY' is the year that the week belongs to"),
    "DD": ("dd", "'DD' is the day of the year"),
    "SS": ("ss", "'SS' is a fraction of a second"),
    "fff": ("SSS", "Java has no field 'fff'"),
    "tt": ("a", "Java has no field 'tt'"),
    "T": ("'T'", "a letter that is no field needs quotes"),
}
# What shows that such a field is meant as Java has it.
_MEANT_IF = {"YYYY": "w", "DD": "^[^M]*$", "SS": "s"}


class DataFlowDateFormat(Rule):
    """A data flow reads or writes dates in a format that does not mean what it seems to.

    Data flows use Java's formats, in which `mm` is the minute, `DD` the day of the year and `hh` a 12-hour clock.
    Without a format, only text that begins with the year is read. What does not fit gives null or a wrong date, and
    mostly nothing fails.
    """

    name = "data-flow-date-format"
    severity = Severity.WARNING
    bad = lambda: (
        Example(deriving("toDate($day, 'dd/mm/yyyy')"), at="'dd/mm/yyyy'", says="Write 'dd/MM/yyyy'"),
        Example(deriving("toString(currentDate(), 'YYYY-MM-DD')"), at="'YYYY-MM-DD'", says="Write 'yyyy-MM-dd'"),
        Example(deriving("toTimestamp($at, 'MM-ddTHH:mm:SS')"), at="'MM-ddTHH:mm:SS'", says=r"'MM-dd\'T\'HH:mm:ss'"),
        Example(flow("source(timestampFormats: ['d/M/yy hh:MM a']) ~> a"), at="'d/M/yy hh:MM a'", says="hh:mm a"),
        Example(deriving("toDate('31/01/2025')"), at="'31/01/2025'", says="null"),
    )
    good = lambda: (
        Example(deriving("toDate('31/01/2025', 'dd/MM/yyyy')")),
        Example(deriving("toDate('2025-1-31')")),
        Example(deriving(r"toTimestamp($at, 'yyyy-MM-dd\'T\'hh:mm:ss.SS a')")),
        Example(deriving("toString(currentDate(), 'YYYY-ww') + toString(currentDate(), 'yyyyDD')")),
        Example(deriving("toString(amount, '#,##0.00 hours')")),
    )

    def check_data_flow(self, flow: DataFlow) -> Findings:
        script = script_of(flow)
        for string in _formats(script):
            format = string.value or ""
            slips = _slips(format) if script.source(string)[0] == "'" else []
            if slips:
                for start, end, text, _ in reversed(slips):
                    format = format[:start] + text + format[end:]
                location, mended = script.at(string.span), "'{}'".format(re.sub(r"[\\']", r"\\\g<0>", format))
                fix = Fix(f"Change to {mended}", (Edit(location, mended),), certain=True)
                message = f"This format does not mean what it seems to: {slips[0][3]}."
                yield self.finding(location, message, help=f"Write {mended}.", subject=format, fix=fix)
        for call in script.calls:
            given = call.children[0] if call.key in _READERS and len(call.children) == 1 else None
            if isinstance(given, tree.String) and re.match(r"\d\d?[/.-]\d\d?[/.-]\d{4}", given.value or ""):
                message = f"Without a format, {call.name}() needs the year first, so this gives null."
                help = "Write it as 'yyyy-MM-dd', or add its format as the second argument."
                yield self.finding(script.at(given.span), message, help=help, subject=call.name)


def _formats(script: FlowScript) -> Iterator[tree.String]:
    found = [it for call in script.calls if call.key in _TAKE_A_FORMAT for it in call.children[1:2]]
    found += [it for option in script.all(tree.Option) if option.name in _SETTINGS for it in option.items]
    return (it for it in found if isinstance(it, tree.String))


def _slips(format: str) -> list[Slip]:
    bare = re.sub("'[^']*'", lambda quoted: " " * len(quoted[0]), format)
    if re.search("[#0]", bare):
        return []  # It is for numbers.
    fields = [Piece("field", it[0], it.start()) for it in re.finditer(r"([A-Za-z])\1*", bare)]
    slips = [
        (start, start + len(field), *_FOREIGN[field])
        for _, field, start in fields
        if field in _FOREIGN and not (field in _MEANT_IF and re.search(_MEANT_IF[field], bare))
    ]
    # Minutes, months and hours are as in .NET, where 't' is what 'a' is in Java.
    as_dotnet = [it._replace(text="t") if it.text[0] == "a" else it for it in fields]
    return sorted([*slips, *wrong_fields(bare, as_dotnet)])
