"""Faults in how a statement is put together: its first words, its keywords and the order of its clauses."""

import re
from collections.abc import Iterator
from itertools import pairwise

from adflint.sql.clause_forms import CHECKS, NEED_JOIN_CONDITION, RANKS, WITHOUT_BOOLEANS
from adflint.sql.clauses import CONDITIONS, SET_OPERATORS, Clause, ClauseList
from adflint.sql.dialects import SqlDialect
from adflint.sql.faults import SqlFault, syntax_fault
from adflint.sql.keywords import BEFORE_TABLE, SQL_SERVER_RESERVED, SQL_SERVER_TYPES, misspelt, words
from adflint.sql.lexer import HOLE
from adflint.sql.nesting import CASE, EDGE, KEYWORD, NAME, NUMBER, OPERATOR, STRING, UNKNOWN_PART, Unit
from adflint.sql.punctuation import glued, keyword_fault

VERBS = words("select insert update delete merge truncate exec execute declare create alter drop with begin")
_BEFORE_NAME = BEFORE_TABLE | words("exec execute")
_GLUED_AFTER_HOLE = f"{HOLE}(from|where|set|join|and|order|group|values)$"


def statement_faults(block: ClauseList, dialect: SqlDialect) -> Iterator[SqlFault]:
    for clause, following in block.with_following():
        name = clause.name
        if name == ";" or (name == "" and block.parent is EDGE):
            yield from _start(clause, following)
        elif check := CHECKS.get(name):
            yield from check(clause, following, dialect)
        yield from _words(clause, dialect)
    if len(block.clauses) > 1:
        yield from _order(block, dialect)
        yield from _joins(block, dialect)
    elif dialect is SqlDialect.SQL_SERVER:
        yield from _type(block)


def _start(clause: Clause, following: Clause) -> Iterator[SqlFault]:
    """Check what stands where a statement starts with no keyword. SQL Server takes a procedure's name there."""
    body = clause.body
    if not body:
        if following.name in ("where", "having", "group", "order", "join") and clause.name:
            message = f"This ';' ends the statement before its {following.keyword.label}."
            yield syntax_fault(clause.keyword.span, message, "Remove it.")
    elif re.match(rf"""['"]\s*({"|".join(VERBS)})\s""", body[0].word):
        yield syntax_fault((body[0].start, body[0].start + 1), "The whole statement is in quotes.", "Remove them.")
    elif clause.name and body[0].word in ("and", "or"):
        yield syntax_fault(
            clause.keyword.span, f"This ';' ends the statement before its {body[0].label}.", "Remove it."
        )
    elif body[0].is_word and (following.name not in ("", ";") or len(body) > 1):
        is_call = len(body) > 1 and (body[1].word[0] in "@':(" or body[1].shape in (NUMBER, UNKNOWN_PART))
        fault = keyword_fault(body[:1], VERBS)
        is_likely = not is_call and (following.name or misspelt(body[0].word, VERBS))
        if fault and (following.name == "source" or is_likely):
            yield fault


def _words(clause: Clause, dialect: SqlDialect) -> Iterator[SqlFault]:
    """Check the keywords that need a certain word after them, and those that touch a hole."""
    for before, unit, after in clause.neighbours():
        if unit.shape is UNKNOWN_PART:
            yield from _glued_to_hole(before, unit, clause)
        elif dialect is SqlDialect.SQL_SERVER and (reserved := _reserved_name(before, unit, clause)):
            message = f"{reserved.upper()} is a reserved word of SQL Server."
            yield syntax_fault((unit.end - len(reserved), unit.end), message, "Put the name in brackets.")
        elif before.word == "as" and clause.name == "select" and unit.word[0].isdigit() and dialect in WITHOUT_BOOLEANS:
            yield syntax_fault(unit.span, "A bare name cannot start with a digit.", "Put it in double quotes.")
        elif unit.shape is KEYWORD and clause.name in RANKS and before.word not in ("as", ",", "within"):
            if unit.word in ("group", "order") and after.shape in (NAME, NUMBER) and before is not clause.keyword:
                yield syntax_fault(unit.span, f"{unit.label} needs BY.", f"Write {unit.label} BY.")
            elif unit.word in ("inner", "outer") and after.shape is NAME and clause.name in ("from", "join", "on"):
                yield keyword_fault([after]) or syntax_fault(unit.span, f"{unit.label} needs JOIN.", "Add it.")
            elif unit.word == "in" and dialect is SqlDialect.SQL_SERVER and after.shape in (STRING, NUMBER):
                yield syntax_fault(unit.span, "IN needs its values in parentheses.", "Write IN (...).")


def _reserved_name(before: Unit, unit: Unit, clause: Clause) -> str | None:
    qualifier, _, name = unit.word.rpartition(".")
    if name not in SQL_SERVER_RESERVED or clause.name not in (*RANKS, "truncate", "insert", "update"):
        return None
    is_alias = before.word == "as" and clause.name == "select"
    return name if qualifier or is_alias or (before.word in ("from", "join") and name in ("user", "order")) else None


def _glued_to_hole(before: Unit, unit: Unit, clause: Clause) -> Iterator[SqlFault]:
    # Where a name may stand, `from§` may be one.
    if (before.shape is OPERATOR and before.word != "*") or before.word in (",", "as"):
        return
    start = unit.word.partition(HOLE)[0]
    if start in _BEFORE_NAME:
        if before.word not in (*_BEFORE_NAME, "select", "where"):
            yield glued(start, unit.start, "after")
    elif before.word in ("from", "join", "update", "into") and (match := re.search(_GLUED_AFTER_HOLE, unit.word)):
        yield glued(match[1], unit.end - len(match[1]), "before")


def _order(block: ClauseList, dialect: SqlDialect) -> Iterator[SqlFault]:
    last: Clause | None = None
    for before, clause in pairwise(block.clauses):
        name = clause.name
        is_ranked = name in RANKS and name != "select" and not before.is_open
        if last and is_ranked and _is_misplaced(name, last.name, dialect):
            yield _misplaced(clause, last)
        is_early = before.name == "order" and name in SET_OPERATORS and not before.is_open
        if is_early and dialect in NEED_JOIN_CONDITION and block.parent is EDGE:
            message = f"ORDER BY cannot stand before {clause.keyword.label}."
            yield syntax_fault(before.keyword.span, message, "Move it to the end of the whole query.")
        # A DELETE may have a second FROM.
        last = clause if name in RANKS and (before.name, name) != ("delete", "from") else None


def _joins(block: ClauseList, dialect: SqlDialect) -> Iterator[SqlFault]:
    """Pair each JOIN with its ON. Joins may nest, so that several conditions come in a row."""
    waiting: list[Clause] = []
    for before, clause in block.with_following():
        name = clause.name
        if before.is_open or name not in (*RANKS, *SET_OPERATORS, "", ";"):
            waiting.clear()
        if name == "join":
            waiting += [] if any(it.word in ("cross", "natural") for it in before.body[-3:]) else [clause]
        elif name == "on" and waiting:
            waiting.pop()
        elif name == "on" and before.name == "from" and not before.is_open and not _has_other_join(before):
            yield keyword_fault(before.body[1:]) or syntax_fault(clause.keyword.span, "This ON has no JOIN.", "Add it.")
        elif waiting:
            if dialect in NEED_JOIN_CONDITION and waiting[-1].body:
                yield syntax_fault(waiting[-1].keyword.span, "This JOIN has no condition.", "Add ON and the condition.")
            waiting.clear()


def _has_other_join(clause: Clause) -> bool:
    return any(it.word in ("straight_join", "match_condition", "apply") for it in clause.body)


def _is_misplaced(name: str, last: str, dialect: SqlDialect) -> bool:
    if dialect in (SqlDialect.TERADATA, SqlDialect.UNKNOWN) and name != last:
        return False  # Teradata takes clauses in nearly any order.
    if (name, last, dialect) == ("group", "having", SqlDialect.ORACLE):
        return False
    return RANKS[name] <= RANKS[last] and not (RANKS[name] == RANKS[last] == RANKS["join"])


def _misplaced(clause: Clause, last: Clause) -> SqlFault:
    first, second = (it.keyword.label + " BY" * (it.name in ("group", "order")) for it in (last, clause))
    if first != second:
        return syntax_fault(clause.keyword.span, f"{second} cannot come after {first}.", f"Move it before {first}.")
    help = "Join the conditions with AND." if clause.name in CONDITIONS else "Remove one."
    return syntax_fault(clause.keyword.span, f"This statement has a second {second}.", help)


def _type(block: ClauseList) -> Iterator[SqlFault]:
    """SQL Server converts only to its own types."""
    units, function = block.parent.children, block.before.word
    if function in ("cast", "try_cast"):
        named = [it for before, it in pairwise(units) if before.word == "as"]
        if not named and not any(it.shape is UNKNOWN_PART for it in units):
            yield syntax_fault(block.before.span, "CAST needs AS and a type.", "Write CAST(value AS type).")
    else:
        named = list(units[:1]) if function in ("convert", "try_convert") else []
    for unit in named:
        if unit.is_word and unit.word not in SQL_SERVER_TYPES and block.parent.shape is not CASE:
            meant = misspelt(unit.word, SQL_SERVER_TYPES)
            help = f"Did you mean {meant}?" if meant else "Name one of its built-in types."
            yield syntax_fault(unit.span, f"SQL Server has no type {unit.word}.", help)
