"""Cuts nested units into clauses. It is no full parser: a clause that it does not know runs on to the next it knows."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from adflint.sql.dialects import SqlDialect
from adflint.sql.keywords import BEFORE_TABLE, STATEMENTS, words
from adflint.sql.nesting import CASE, EDGE, GROUP, KEYWORD, NAME, OPERATOR, UNKNOWN_PART, Unit, split

COMPARISONS = words("= <> != < > <= >= == !< !> ^=")
BEFORE_OPERAND = COMPARISONS | words("+ - / || and or like ilike between in")
SET_OPERATORS = words("union except intersect minus")
CONDITIONS = words("where on having")
EXPRESSIONS = CONDITIONS | words("select group order assignments values ( case")
"""The clauses that hold expressions. "(" is a list in parentheses, and `assignments` the SET of an UPDATE."""

_RESERVED = words("select from where having union intersect join ;")
_OPENERS = (STATEMENTS - words("desc replace table")) | SET_OPERATORS | _RESERVED
_OPENERS |= words("""
    into on using limit offset for option qualify window connect pivot unpivot output returning when then lateral
    sample distribute sort model versions match_recognize elseif elsif loop until partition apply
""")
_BEFORE_NAME = BEFORE_OPERAND | words(", select from join where having by not distinct into update when")
_AFTER_NAME = COMPARISONS | words(", from")
_FROM_FOLLOWS = CONDITIONS | words("select sel delete del update assignments into output from join group order ;")
_TAKE_HINTS = words("from join update insert delete merge")
_NO_CONDITION = words("conflict duplicate commit")
_WITH_OWN_GRAMMAR = words("""
    over keep filter struct array replace except exclude rename xmlelement xmlforest xmlagg xmlquery xmlparse xmlcast
    xmlserialize xmlroot xmlattributes xmlexists xmlpi json_object json_array json_arrayagg json_objectagg json_value
    json_query json_exists against weight_string translate treat identity
""")
_UNREAD_STATEMENTS = words("grant revoke deny show copy optimize")


class Clause:
    """A keyword and what follows it. The first of a sequence has `EDGE` for its keyword.

    Its name is mostly that keyword. A FROM that brings no checked tables, as in `FETCH NEXT FROM`, is a `source`.
    """

    __slots__ = ("body", "is_open", "keyword", "name")

    def __init__(self, name: str, keyword: Unit) -> None:
        self.name, self.keyword = name, keyword
        self.body: list[Unit] = []
        self.is_open = False
        """Whether it has a hole that may be further clauses."""

    def neighbours(self) -> Iterator[tuple[Unit, Unit, Unit]]:
        """Yield each unit between the one before it, which may be the keyword, and the one after."""
        return zip([self.keyword, *self.body], self.body, [*self.body[1:], EDGE], strict=False)

    @property
    def items(self) -> list[list[Unit]]:
        """The parts between its commas. In a select list, these come after DISTINCT and TOP."""
        return split(self.operands, ",")

    @property
    def operands(self) -> list[Unit]:
        body, at = self.body, 0
        while self.name == "select" and at < len(body) and body[at].word in ("distinct", "all", "top"):
            takes_group = [it.word for it in body[at : at + 2]] == ["distinct", "on"]
            at += 3 if takes_group else 2 if body[at].word == "top" else 1
            while at < len(body) and body[at].word in ("percent", "with", "ties"):
                at += 1
        return body[at:] if at else body


_END = Clause("", EDGE)


class ClauseList(NamedTuple):
    """The clauses of the whole text, or of what `parent` encloses. `around` is the clause in which that stands."""

    clauses: list[Clause]
    parent: Unit = EDGE
    before: Unit = EDGE
    """What stands before `parent`, such as the name of a function."""
    around: str = ""

    def with_following(self) -> Iterator[tuple[Clause, Clause]]:
        """Yield each clause with the next. After the last comes one without a name."""
        return pairwise([*self.clauses, _END])


def blocks_of(units: Sequence[Unit], dialect: SqlDialect, outer: ClauseList | None = None) -> Iterator[ClauseList]:
    """Yield the block of some units, and those of all parentheses and CASE expressions in it."""
    block = outer or ClauseList([])
    parent = block.parent
    if parent.shape is CASE:
        first = "case" if block.around in EXPRESSIONS else ""
    else:
        is_list = block.around in EXPRESSIONS or (block.around in ("exec", "execute") and block.before.word == "concat")
        first = "(" if is_list and block.before.word not in _WITH_OWN_GRAMMAR else ""
    if first == "case" or (first == "(" and not any(it.word in ("select", "with", "sel") for it in units)):
        clause = Clause(first, EDGE)
        clause.body = list(units)
        clause.is_open = any(map(_may_be_clause, (block.parent, *units), units))
        block.clauses.append(clause)
    else:
        block.clauses.extend(_clauses(units, dialect))
    yield block
    for clause in block.clauses:
        before = clause.keyword
        for unit in clause.body:
            if unit.shape in (GROUP, CASE) and unit.children:
                yield from blocks_of(unit.children, dialect, ClauseList([], unit, before, clause.name))
            before = unit


def _clauses(units: Sequence[Unit], dialect: SqlDialect) -> list[Clause]:
    clause = Clause("", EDGE)
    clauses, before = [clause], EDGE
    for at, unit in enumerate(units):
        word = unit.word
        if word == "by" and clause.name in ("group", "order") and not clause.body:
            pass
        elif word == "," and clause.name == "on":
            clause = Clause("source", unit)
            clauses.append(clause)
        elif (word in _OPENERS or word in ("group", "order")) and (name := _opened(units, at, clause.name, dialect)):
            clause = Clause(name, unit)
            clauses.append(clause)
        else:
            clause.body.append(unit)
            clause.is_open = clause.is_open or _may_be_clause(before, unit)
        before = unit
    return clauses


def _opened(units: Sequence[Unit], at: int, current: str, dialect: SqlDialect) -> str | None:
    """Return the name of the clause that a keyword opens, or None if it is a name or a part of something else."""
    word = units[at].word
    before, after = units[at - 1] if at else EDGE, units[at + 1] if at + 1 < len(units) else EDGE
    if word == ";" or current in _UNREAD_STATEMENTS:
        return word if word == ";" else None
    if before.word == "as" and current in ("select", "from", "join") and dialect is not SqlDialect.SQL_SERVER:
        return word if word == "from" and after.shape is NAME else None
    if before.word == "for":
        return "for"
    if word in ("group", "order"):
        return {"by": word, "siblings": "siblings"}.get(after.word)
    if word == "from":
        is_comparison = before.word == "distinct" and at > 1 and units[at - 2].word in ("is", "not")
        if is_comparison or (before.word == "rows" and current in ("from", "join")):
            return None
        return word if current in _FROM_FOLLOWS and after.word not in ("first", "last") else "source"
    if word in _RESERVED:
        return word
    if _continues(before, word, after, current):
        return None
    if word == "on":
        return word if current in ("from", "join", "on", "using") and after.word not in _NO_CONDITION else "options"
    return "assignments" if word == "set" and current in ("update", "merge") else word


def _continues(before: Unit, word: str, after: Unit, current: str) -> bool:
    """Tell whether a keyword that is not reserved everywhere is a column here, or else belongs to its clause."""
    is_column = before.word in _BEFORE_NAME or (after.word in _AFTER_NAME and word != "delete")
    is_alias = current == "select" and before.word == "as"
    is_hint = word == "with" and (after.word == "ties" or (after.shape is GROUP and current in _TAKE_HINTS))
    is_exclusion = word == "except" and before.word.endswith("*")
    return is_column or is_alias or is_hint or is_exclusion or (word == "into" and current in ("insert", "merge"))


def _may_be_clause(before: Unit, unit: Unit) -> bool:
    if unit.shape is not UNKNOWN_PART:
        return False
    is_value = before.shape is OPERATOR and before.word != "*"
    is_table = before.shape is KEYWORD and before.word in BEFORE_TABLE
    return not (is_value or (is_table and "." in unit.word))
