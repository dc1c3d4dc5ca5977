"""Faults between neighbours: a comma or an operand that is missing or stray, and two operands in a row."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from adflint.sql.clauses import BEFORE_OPERAND, COMPARISONS, CONDITIONS, EXPRESSIONS, SET_OPERATORS, Clause, ClauseList
from adflint.sql.dialects import SqlDialect
from adflint.sql.faults import SqlFault, syntax_fault
from adflint.sql.keywords import misspelt, words
from adflint.sql.nesting import CASE, EDGE, GROUP, KEYWORD, NAME, NUMBER, OTHER, STRING, UNKNOWN_PART, Unit

_TABLES = words("from join")
_CHECKED = EXPRESSIONS | _TABLES | words("exec execute")
_ENDS_CLAUSE = SET_OPERATORS | words("from where group order having join ; select assignments") | {""}
_NEEDS_LEFT_SIDE = COMPARISONS | words("and or like between is / ||")
_NEEDS_RIGHT_SIDE = BEFORE_OPERAND | words("when then else as is not")
_STARTS_NO_OPERAND = _NEEDS_LEFT_SIDE | words(", then else when as")
_MAY_COME_FIRST = {"case": "when", "select": "as", "execute": "as", "values": "as"}
_OPERANDS = (NAME, STRING, NUMBER, CASE)
_OPERAND_ENDS = (*_OPERANDS, GROUP)
_ALLOW_LAST_COMMA = (SqlDialect.BIGQUERY, SqlDialect.SNOWFLAKE, SqlDialect.UNKNOWN)
_MEANT = words("""
    select distinct from where group order having union join inner outer left right cross between like and when then
    else case end desc asc values limit over partition exists set not
""")
_GLUED_IN_FRONT = "(select|from|where|between|join|having|table|into|truncate|update|delete|insert)[^_]"
_GLUED_BEHIND = "[^_.](from|where|join)$"
_QUOTES_FROM_EDITORS = "\u2018\u2019\u201c\u201d"


def punctuation_faults(block: ClauseList, dialect: SqlDialect) -> Iterator[SqlFault]:
    for clause, following in block.with_following():
        is_checked = clause.name in _CHECKED and not _is_unread(clause, dialect)
        if is_checked or (clause.name == "" and block.around in ("insert", "into")):
            yield from _missing_operands(clause, dialect)
            if following.name in _ENDS_CLAUSE and (fault := _loose_end(clause, dialect)):
                yield fault
        if is_checked and clause.name not in ("exec", "execute"):
            yield from _missing_separators(clause, dialect)


def _is_unread(clause: Clause, dialect: SqlDialect) -> bool:
    """Tell whether a clause is an EXECUTE AS, or has a type such as `ARRAY<INT>`, whose brackets are no operators."""
    if dialect is SqlDialect.SQL_SERVER:
        return clause.name in ("exec", "execute") and any(it.word == "as" for it in clause.body)
    return any(
        name.word.lstrip(":") in ("array", "struct", "map") and it.word == "<" for name, it in pairwise(clause.body)
    )


def keyword_fault(units: Sequence[Unit], candidates: frozenset[str] = _MEANT) -> SqlFault | None:
    """Blame the first of some units that is nearly a keyword, or a keyword that runs into its neighbour."""
    for unit in (it for it in units if it.shape is NAME):
        if meant := unit.is_word and misspelt(unit.word, candidates):
            return syntax_fault(
                unit.span, f"SQL expects a keyword in place of '{unit.word}'.", f"Did you mean {meant.upper()}?"
            )
    for unit in (it for it in units if it.shape is NAME):
        if (match := re.match(_GLUED_IN_FRONT, unit.word)) and match[1] in candidates:
            return glued(match[1], unit.start, "after")
        if (match := re.search(_GLUED_BEHIND, unit.word)) and match[1] in candidates:
            return glued(match[1], unit.end - len(match[1]), "before")
    return None


def glued(keyword: str, start: int, side: str) -> SqlFault:
    message = f"{keyword.upper()} runs into what comes {side} it."
    return syntax_fault((start, start + len(keyword)), message, f"Put a space {side} {keyword.upper()}.")


def _missing_operands(clause: Clause, dialect: SqlDialect) -> Iterator[SqlFault]:
    before = EDGE
    for unit in clause.operands:
        word = unit.word
        if word in _STARTS_NO_OPERAND and (before is EDGE or before.word == "," or before.word in _NEEDS_RIGHT_SIDE):
            is_function = word == "like" and dialect is not SqlDialect.SQL_SERVER
            if not is_function and (fault := _gap_before(unit, before, clause)):
                yield fault
        elif unit.shape is OTHER and word in _QUOTES_FROM_EDITORS:
            yield syntax_fault(unit.span, "SQL does not take a curly quote for a quote.", "Write a straight one.")
        before = unit


def _loose_end(clause: Clause, dialect: SqlDialect) -> SqlFault | None:
    earlier, last = [EDGE, EDGE, *clause.operands[-2:]][-2:]
    if last.word == ",":
        return None if clause.name in ("select", "from") and dialect in _ALLOW_LAST_COMMA else _stray_comma(last)
    if last is EDGE:
        may_be_empty = clause.name == "values" or (clause.name == "select" and dialect is SqlDialect.POSTGRESQL)
        return None if may_be_empty or clause.keyword is EDGE else _nothing_after(clause.keyword)
    # Oracle marks an outer join with `(+)`, and its scripts end a block with `/`.
    is_mark = last.word == "/" or (last.word == "+" and earlier is EDGE)
    return _nothing_after(last) if last.word in _NEEDS_RIGHT_SIDE and not is_mark and earlier.word != "as" else None


def _gap_before(unit: Unit, before: Unit, clause: Clause) -> SqlFault | None:
    pair = (before.word, unit.word)
    if before.word == "as" or (before.word == "not" and unit.word in ("like", "between")):
        return _nothing_after(before) if unit.word == "," else None
    if before is EDGE and unit.word == _MAY_COME_FIRST.get(clause.name):
        return None
    if "," in pair and (before is EDGE or before.word == ","):
        return _stray_comma(unit if unit.word == "," else before)
    if before is EDGE or (before.word in ("and", "or", "when") and unit.word not in ("and", "or", "then", ",")):
        help = "Remove it." if unit.word in ("and", "or") else "Put the column or value before it."
        return syntax_fault(unit.span, f"{unit.label} has nothing on its left.", help)
    return None if pair in (("<", ">"), ("<", "="), (">", "=")) else _nothing_after(before)


def _stray_comma(comma: Unit) -> SqlFault:
    return syntax_fault(comma.span, "This comma does not stand between two items.", "Remove it, or add the item.")


def _nothing_after(unit: Unit) -> SqlFault:
    return syntax_fault(unit.span, f"{unit.label} is not followed by what it needs.", "Complete it, or remove it.")


def _missing_separators(clause: Clause, dialect: SqlDialect) -> Iterator[SqlFault]:
    body, takes_aliases = clause.operands, clause.name == "select" or clause.name in _TABLES
    padded = [EDGE, EDGE, *body, EDGE]
    for earlier, before, unit, after in zip(padded, padded[1:], body, padded[3:], strict=False):
        if unit.shape is UNKNOWN_PART and clause.is_open and clause.name != "select":
            return
        if unit.shape not in _OPERANDS:
            continue
        is_star = clause.name == "select" and (
            before.word.endswith(".*") or (before.word == "*" and earlier.word in ("", ","))
        )
        if not (is_star or before.shape in _OPERAND_ENDS) or earlier.shape is OTHER:
            continue
        if dialect is not SqlDialect.SQL_SERVER and _may_belong_together(before, unit, clause, dialect):
            continue
        if takes_aliases and not is_star and earlier.word != "as" and _is_alias(unit, after, clause):
            continue
        if earlier.shape is KEYWORD and earlier.word in ("interval", "collate", "using", "format", "of", "current"):
            continue
        yield keyword_fault([unit, before, after, earlier]) or _run_on(unit, clause)


def _may_belong_together(before: Unit, unit: Unit, clause: Clause, dialect: SqlDialect) -> bool:
    """Other databases have more forms than SQL Server, above all within the parentheses of a function."""
    if clause.name in ("(", "values") and (before.is_word or unit.is_word):
        return True
    if unit.shape is STRING and dialect is not SqlDialect.ORACLE:
        return before.shape is STRING or before.is_word  # Two strings are one, and a type may precede a literal.
    is_subscript = unit.word[0] == "[" and unit.start == before.end
    return is_subscript or ("concat" in (before.word, unit.word) and dialect in (SqlDialect.DB2, SqlDialect.UNKNOWN))


def _is_alias(unit: Unit, after: Unit, clause: Clause) -> bool:
    is_plain = unit.shape is STRING or (unit.shape is NAME and (unit.word[0] in '["`' or "." not in unit.word))
    if not is_plain or (unit.shape is NAME and any(it in unit.word for it in ("].", '".', "`."))):
        return False
    if clause.name in _TABLES:
        return after.shape not in _OPERANDS
    return (
        after.word in ("", ",")
        or after.shape in (UNKNOWN_PART, OTHER)
        or (after.shape is KEYWORD and after.word != "as")
    )


def _run_on(unit: Unit, clause: Clause) -> SqlFault:
    if clause.name in CONDITIONS or clause.name == "case":
        missing = "an operator, or a keyword such as AND" if clause.name in CONDITIONS else "an operator or a keyword"
    else:
        missing = "a keyword such as WHERE or JOIN" if clause.name in _TABLES else "a comma, an operator or a keyword"
    message = "This follows what stands before it with nothing to join them."
    return syntax_fault(unit.span, message, f"Add {missing} before it, or remove what is left over.")
