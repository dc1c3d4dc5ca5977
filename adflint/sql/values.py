"""Values that SQL does not read as their author meant: in the wrong quotes, in none, or compared with NULL."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from adflint.sql.clauses import COMPARISONS, CONDITIONS, ClauseList
from adflint.sql.dialects import SqlDialect
from adflint.sql.faults import SqlFault, SqlFaultKind
from adflint.sql.keywords import words
from adflint.sql.lexer import HOLE
from adflint.sql.nesting import EDGE, NUMBER, Unit
from adflint.sql.text import SqlText

_DOUBLE_QUOTES_MAKE_TEXT = (SqlDialect.MYSQL, SqlDialect.BIGQUERY, SqlDialect.SPARK, SqlDialect.UNKNOWN)
_DATE = re.compile(r"(?:19|20)\d\d([-/])[01]\d\1[0-3]\d(?!\d)")
_BEFORE_VALUE = words("= < > like ( , n between and select")
_UP_TO_TWO_QUOTES = re.compile(rf"(?i)(?!(?:as|and|or|then|else|union|where)\b)[\w%{HOLE}][^'\n,()=]{{0,200}}''(?!')")
_CONVERSIONS = {"cast": 0, "try_cast": 0, "convert": 1, "try_convert": 1, "to_date": 0, "to_timestamp": 0}
"""The position of the value among each function's arguments."""
_TAKE_VALUES = ("in", "concat", *_CONVERSIONS)
_WITH_VALUES = CONDITIONS | words("values assignments")
_NO_NAME = r'(?is)"(?:%.*|.*%|[\d\s:./T-]+)"'


class ValueSlot(NamedTuple):
    """A place where one value belongs. `context` is what it is compared with, or the function that takes it."""

    unit: Unit
    context: Unit
    clause: str


def doubled_quotes(sql: SqlText) -> SqlFault | None:
    """Find `''text''`, which is how quotes are written within a string but not outside one."""
    for before, token in zip(("", *sql.words), sql.tokens, strict=False) if "''" in sql.text else ():
        if token.text == "''" and before in _BEFORE_VALUE and _UP_TO_TWO_QUOTES.match(sql.text, token.end):
            message = "These two quotes are an empty string, so the value after them stands outside quotes."
            help = "Put one quote on each side. Quotes are doubled only within a string of an expression."
            return SqlFault(SqlFaultKind.QUOTING, (token.start, token.end), message, help)
    return None


def value_slots(block: ClauseList) -> Iterator[ValueSlot]:
    """Yield the right side of each comparison and assignment, and each item of a list of values."""
    function = block.before.word
    for clause in block.clauses:
        body, name = clause.body, clause.name
        if name == "(" and (function in _TAKE_VALUES or block.around == "values"):
            at = _CONVERSIONS.get(function)
            for item in clause.items if at is None else clause.items[at : at + 1]:
                if len(item) == 1 or (item and item[1].word == "as"):
                    yield ValueSlot(item[0], block.before, block.around)
        else:
            for at in range(1, len(body) - 1):
                word = body[at].word
                is_bound = word == "between" or (word == "and" and at > 1 and body[at - 2].word == "between")
                if word in COMPARISONS or word == "like" or is_bound:
                    yield ValueSlot(body[at + 1], body[at - 1], name if name != "(" else block.around)
        if name == "select":
            yield from (ValueSlot(it[0], EDGE, name) for it in clause.items if len(it) == 3 and it[1].word == "as")


def value_faults(sql: SqlText, blocks: Sequence[ClauseList], dialect: SqlDialect) -> Iterator[SqlFault]:
    may_misquote = '"' in sql.text and dialect not in _DOUBLE_QUOTES_MAKE_TEXT
    if not (may_misquote or "null" in sql.words or _DATE.search(sql.text)):
        return
    slots = [slot for block in blocks for slot in value_slots(block)]
    compared = (it for it in slots if it.context.word not in ("concat", *_CONVERSIONS))
    quoted = [it for it in compared if it.clause in _WITH_VALUES and re.fullmatch('"[^"]*"', it.unit.word)]
    # Whoever quotes no name elsewhere did not mean one here.
    quotes_names = sum(word[0] == '"' for word in sql.words) > len(quoted)
    for unit, _, clause in quoted if may_misquote else ():
        if re.fullmatch(_NO_NAME, unit.word) or not (quotes_names or clause == "on"):
            message = f"{dialect.label} reads text in double quotes as the name of a column."
            yield SqlFault(SqlFaultKind.QUOTING, unit.span, message, "Put a value in single quotes.")
    for unit, context, clause in slots:
        if unit.shape is NUMBER and dialect is not SqlDialect.UNKNOWN and (date := _DATE.match(sql.text, unit.start)):
            message = "Without quotes, SQL reads this date as arithmetic."
            yield SqlFault(SqlFaultKind.QUOTING, date.span(), message, "Put it in single quotes.")
        elif unit.word == "null" and clause in CONDITIONS and context.word not in (*_TAKE_VALUES, "null"):
            message = "A comparison with NULL is never true."
            yield SqlFault(SqlFaultKind.NULL_COMPARISON, unit.span, message, "Write IS NULL or IS NOT NULL.")
