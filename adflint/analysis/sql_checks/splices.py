"""Text and dates that are spliced into SQL where a value belongs, but without quotes."""

import re
from collections.abc import Iterator, Sequence
from enum import Enum

from adflint.analysis.values.forms import Constant, Template
from adflint.analysis.values.queries import plain_text_from, value_of_term, written_template
from adflint.analysis.values.taint import Source
from adflint.expressions.calls import effect_of
from adflint.expressions.signatures import KEEPING_TEXT
from adflint.expressions.tree import Access, Call, Term
from adflint.findings import Location
from adflint.model import Activity, Expression, ReadKind, read_at
from adflint.sql.checks import slots_of
from adflint.sql.clauses import CONDITIONS
from adflint.sql.dialects import SqlDialect
from adflint.sql.faults import SqlFault, SqlFaultKind
from adflint.sql.keywords import KEYWORDS, NILADIC
from adflint.sql.values import ValueSlot


class Spliced(Enum):
    DATE = "a date"
    ID = "an id"
    TEXT = "text"
    WORD = "a word"
    """One word, which could also be meant as a column."""
    ROW = "a looked-up value"
    """A column of a row, of which only the column that it is compared with tells the type."""
    NAME = "a name"
    """Only what the parameter is called says so."""


_TEXT_SOURCES = (Source.EVENT_FILE, Source.EVENT_FOLDER, Source.LISTED_NAME, Source.ERROR_MESSAGE)
_BEFORE_VALUE = r"(?i)(?:[=<>(,]|\b(?:like|between|and|select))\s*\Z"
_AFTER_VALUE = re.compile(r"\s*(?:[),;]|\Z)|\s+[A-Za-z\0]|\s+--")
_NAMES_CODE = "(?i)col|field|attr|key|expr|sql|func|clause|filter|watermark|var"
_NAMES_NO_TEXT = "(?i)expr|sql|func|clause|filter|quot|key|int$|id$|num|version|column(name)?$"
_HOLDS_TEXT = r"(?:date|datetime|[a-z]_?timestamp|name|_at|modified)$"
_CONSTANTS = {
    Spliced.DATE: r"\d{4}[-/]\d\d[-/]\d\d(?:[T ][\d:.+Z-]+)?",
    Spliced.ID: r"(?i)[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}",
    Spliced.TEXT: r"[A-Za-z]\w*(?: \w+)+|[\w.-]+@[\w.-]+|https?://\S+",
    Spliced.WORD: r"[A-Za-z]\w*",
}
_MAX_VARIABLES = 4
"""Through how many variables in a row a value is followed."""


def unquoted_splices(
    activity: Activity, templates: Sequence[Template], dialect: SqlDialect
) -> Iterator[tuple[SqlFault, Location]]:
    """Yield each term of the activity's pipeline that puts a value without quotes into one of these texts."""
    strings = {
        it.pointer: it for template in templates for it in template.strings() if it.resource is activity.pipeline
    }
    for node in strings.values():
        written = written_template(node) if node.expression else Template(())
        text = written.text
        for hole, at in written.placed_holes():
            is_value = re.search(_BEFORE_VALUE, text[max(at - 40, 0) : at]) and _AFTER_VALUE.match(text, at + 1)
            if is_value and hole.site and (kind := _spliced(*hole.site)):
                expression, term = hole.site
                place = written.location_of((at - 1, at))
                if any(_needs_quotes(kind, *it) for it in _slots_after(place, templates, dialect)):
                    message = f"This puts {kind.value} into SQL without quotes, so the database reads it as code."
                    help = "Put single quotes around it in the SQL."
                    yield SqlFault(SqlFaultKind.QUOTING, term.span, message, help), expression.at(term.span)


def _slots_after(
    place: Location | None, templates: Sequence[Template], dialect: SqlDialect
) -> Iterator[tuple[ValueSlot, str]]:
    for template in templates:
        text = template.text
        for slot in slots_of(text, dialect):
            if place and template.location_of((slot.unit.start - 1, slot.unit.start)) == place:
                yield slot, text


def _needs_quotes(kind: Spliced, slot: ValueSlot, text: str) -> bool:
    context = slot.context.word.rstrip(']"`')
    if kind is Spliced.ROW:
        return slot.clause in ("where", "assignments") and re.search(_HOLDS_TEXT, context) is not None
    if kind not in (Spliced.WORD, Spliced.NAME):
        return True
    if slot.clause == "values" or (context == "concat" and slot.clause in ("exec", "execute")):
        return True  # No column can stand there.
    if slot.clause not in CONDITIONS - {"on"} or (
        not slot.context.word[-1:].isalnum() and context == slot.context.word
    ):
        return False
    if kind is Spliced.NAME:
        return context.endswith("name")
    return not context.endswith(("id", "date", "time")) and text.lower().count(slot.unit.word) == 1


def _spliced(expression: Expression, term: Term, depth: int = 0) -> Spliced | None:
    """Return what a term gives, if that is never SQL for a value."""
    if effect_of(term) in KEEPING_TEXT and len(term.children) == 1:
        return _spliced(expression, term.children[0], depth)
    if plain := plain_text_from(term):
        return Spliced(plain)
    read = read_at(term)
    if not read:
        return None if isinstance(term, Call) and term.function != "item" else _given(expression, term, "")
    name, pipeline = read.name or "", expression.pipeline
    if read.kind is ReadKind.VARIABLE and pipeline and depth < _MAX_VARIABLES:
        holes = [written_template(it.settings["value"]).lone_hole for it in pipeline.writers(name)]
        kinds = {_spliced(*it.site, depth + 1) if it and it.site else None for it in holes}
        if len(kinds) == 1 and None not in kinds:
            return kinds.pop()
    return None if read.kind is ReadKind.SYSTEM_VARIABLE else _given(expression, term, name)


def _given(expression: Expression, term: Term, name: str) -> Spliced | None:
    """Judge a value by the constants that it can be, by where it comes from, or else by its name."""
    forms = value_of_term(expression, term).forms
    texts = [it.value for it in forms if isinstance(it, Constant) and it.value != ""]
    holes = [it.lone_hole for it in forms if isinstance(it, Template)]
    if not all(holes) or not all(isinstance(it, str) for it in texts):
        return None
    if holes and not texts and all(it and it.is_intact and it.origin.source in _TEXT_SOURCES for it in holes):
        return Spliced.TEXT
    if holes and not texts and all(it and it.is_intact and it.origin.source is Source.ROWS for it in holes):
        column = term.member if isinstance(term, Access) else name
        return Spliced.ROW if column and not re.search(_NAMES_NO_TEXT, column) else None

    may_be_code = not name or re.search(_NAMES_CODE, name)
    if not texts:
        is_parameter = any(it and it.is_intact and it.origin.source is Source.PARAMETER for it in holes)
        return Spliced.NAME if is_parameter and not may_be_code and name.lower().endswith("name") else None
    words = {word for text in texts for word in str(text).lower().split()}
    if words.isdisjoint(NILADIC) and (words.isdisjoint(KEYWORDS) or (len(texts) == len(words) and not may_be_code)):
        for kind, pattern in _CONSTANTS.items():
            if all(re.fullmatch(pattern, str(text)) for text in texts):
                return None if kind is Spliced.WORD and may_be_code else kind
    return None
