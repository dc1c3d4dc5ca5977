"""Faults within one clause. `CHECKS` has a check for each kind of clause whose form is known."""

from collections.abc import Iterator
from itertools import pairwise

from adflint.sql.clauses import COMPARISONS, CONDITIONS, SET_OPERATORS, Clause
from adflint.sql.dialects import SqlDialect
from adflint.sql.faults import SqlFault, syntax_fault
from adflint.sql.keywords import misspelt, words
from adflint.sql.nesting import EDGE, GROUP, KEYWORD, NAME, NUMBER, STRING, UNKNOWN_PART, split
from adflint.sql.punctuation import glued, keyword_fault

RANKS = {"select": 0, "from": 1, "join": 2, "on": 2, "where": 3, "group": 4, "having": 5, "order": 6}
WITHOUT_BOOLEANS = (SqlDialect.SQL_SERVER, SqlDialect.ORACLE)
NEED_JOIN_CONDITION = (*WITHOUT_BOOLEANS, SqlDialect.POSTGRESQL, SqlDialect.DB2)
_OBJECTS = words("table view procedure function index schema")
_OF_CONDITIONS = COMPARISONS | words("and or")


def _tables(clause: Clause, following: Clause, dialect: SqlDialect) -> Iterator[SqlFault]:
    body = clause.body
    if not body:
        return
    for at, unit in enumerate(body):
        if unit.shape is UNKNOWN_PART or unit.word in ("of", "between"):  # Time travel brings expressions.
            break
        if at and unit.word in _OF_CONDITIONS and not clause.is_open:
            needed = "ON" if clause.name == "join" else "WHERE"
            fault = syntax_fault(unit.span, f"This condition has no {needed}.", f"Start it with {needed}.")
            yield keyword_fault(body[1:at]) or fault
        elif at == 1 and unit.word == "-" and body[0].end == unit.start and dialect in NEED_JOIN_CONDITION:
            yield syntax_fault(unit.span, "A bare name cannot hold a dash.", "Put the name in double quotes.")
    first = body[0]
    if first.word[0] == "'" and dialect in (*NEED_JOIN_CONDITION, SqlDialect.MYSQL, SqlDialect.BIGQUERY):
        message = "Single quotes make a string, not the name of a table."
        yield syntax_fault((first.start, first.start + 1), message, "Remove them.")
    is_subquery = first.shape is GROUP and first.children and first.children[0].word == "select"
    if is_subquery and len(body) == 1 and dialect is SqlDialect.SQL_SERVER and following.name in ("", ";", *RANKS):
        message = "SQL Server needs a name for a subquery in FROM."
        yield syntax_fault((first.end - 1, first.end), message, "Add an alias after it.")


def _fetch(clause: Clause, following: Clause, dialect: SqlDialect) -> Iterator[SqlFault]:
    body = clause.body
    is_row_limit = any(it.word in ("row", "rows") for it in body) and dialect is not SqlDialect.SNOWFLAKE
    if is_row_limit and (body[0].word in ("top", "only") or body[0].shape is NUMBER):
        yield syntax_fault(body[0].span, "FETCH needs FIRST or NEXT.", "Write FETCH FIRST n ROWS ONLY.")


def _condition(clause: Clause, following: Clause, dialect: SqlDialect) -> Iterator[SqlFault]:
    if clause.is_open:
        return
    body = clause.body
    if clause.name != "on" and (comma := next((it for it in body if it.word == ","), None)):
        yield syntax_fault(comma.span, "A comma does not join conditions.", "Write AND or OR.")
    if following.name not in ("", ";", *RANKS, *SET_OPERATORS):
        return
    parts = split(body, "and", "or")
    for previous, part in pairwise([[], *parts]):
        may_be_bound = any(it.word == "between" or it.shape is UNKNOWN_PART for it in previous)
        is_value = len(part) == 1 and part[0].shape in (NAME, NUMBER, STRING) and part[0].word not in ("true", "false")
        if is_value and not may_be_bound and dialect in WITHOUT_BOOLEANS:
            message = f"{dialect.label} needs a comparison here, but this is only a value."
            yield keyword_fault(part) or syntax_fault(part[0].span, message, "Compare it with something.")
    between = next((at for at, it in enumerate(parts[-1]) if it.word == "between"), None)
    if between is not None and all(it.shape is not UNKNOWN_PART for it in parts[-1][between:]):
        yield syntax_fault(parts[-1][between].span, "This BETWEEN has only one bound.", "Add AND and the other.")


def _case(clause: Clause, following: Clause, dialect: SqlDialect) -> Iterator[SqlFault]:
    keywords = [it for it in clause.body if it.word in ("when", "then", "else")]
    for before, unit in pairwise([EDGE, *keywords, EDGE]) if keywords and not clause.is_open else ():
        if before.word == "when" and unit.word != "then":
            yield syntax_fault(before.span, "This WHEN has no THEN.", "Add THEN and a value.")
        elif unit.word == "then" and before.word != "when":
            yield syntax_fault(unit.span, "This THEN has no WHEN.", "Start its condition with WHEN.")
        elif before.word == "else" and unit is not EDGE:
            yield syntax_fault(unit.span, f"{unit.label} cannot come after ELSE.", "Make ELSE the last branch.")


def _truncate(clause: Clause, following: Clause, dialect: SqlDialect) -> Iterator[SqlFault]:
    body, span = clause.body, clause.keyword.span
    if body and body[0].shape is NAME:
        is_required = dialect in (*WITHOUT_BOOLEANS, SqlDialect.BIGQUERY, SqlDialect.SPARK)
        may_be_slip = is_required or (len(body) == 2 and body[1].shape is NAME)
        fault = keyword_fault(body[:1], words("table")) if may_be_slip else None
        if fault or is_required:
            yield fault or syntax_fault(span, f"{dialect.label} needs TABLE after TRUNCATE.", "Write TRUNCATE TABLE.")
    elif len(body) == 1 and body[0].word == "table" and following.name in ("", ";"):
        yield syntax_fault(body[0].span, "TRUNCATE TABLE names no table.", "Add its name.")
    elif len(body) == 2 and following.name == "where":
        yield syntax_fault(following.keyword.span, "TRUNCATE takes no WHERE.", "Use DELETE FROM to remove some rows.")
    elif not body and following.name == "source":
        yield syntax_fault(following.keyword.span, "TRUNCATE takes no FROM.", "Write TRUNCATE TABLE.")


def _delete(clause: Clause, following: Clause, dialect: SqlDialect) -> Iterator[SqlFault]:
    body = clause.body
    if body and body[0].word in ("*", "table") and len(body) < 3 and dialect is not SqlDialect.UNKNOWN:
        yield syntax_fault(body[0].span, f"DELETE takes no {body[0].label}.", "Write DELETE FROM and the table.")
    elif len(body) > 1 and (fault := keyword_fault(body[:1], words("from"))):
        yield fault


def _update(clause: Clause, following: Clause, dialect: SqlDialect) -> Iterator[SqlFault]:
    body = clause.body
    names_table = len(body) > 2 and body[0].shape is NAME and body[0].word != "statistics" and body[1].word not in "=,"
    if names_table and not clause.is_open and any(it.word == "=" for it in body):
        fault = syntax_fault(clause.keyword.span, "This UPDATE has no SET.", "Put SET before the assignments.")
        yield keyword_fault(body[1:3]) or fault
    elif len(body) == 2 and body[0].word == "table" and following.name == "assignments":
        yield syntax_fault(body[0].span, "UPDATE takes no TABLE.", "Remove it.")


def _assignments(clause: Clause, following: Clause, dialect: SqlDialect) -> Iterator[SqlFault]:
    joiner = next((it for it in clause.body if it.word == "and"), None)
    if joiner and dialect in WITHOUT_BOOLEANS and not clause.is_open:
        yield syntax_fault(joiner.span, "AND does not join assignments.", "Write a comma, or WHERE before a condition.")


def _insert(clause: Clause, following: Clause, dialect: SqlDialect) -> Iterator[SqlFault]:
    body = clause.body
    if len(body) > 1 and body[1].shape is NAME and (fault := keyword_fault(body[:1], words("into"))):
        yield fault
    has_no_rows = len(body) > 2 and body[-1].shape is GROUP and following.name in ("", ";")
    if has_no_rows and dialect not in (SqlDialect.MYSQL, SqlDialect.UNKNOWN) and misspelt(body[-2].word, ["values"]):
        yield syntax_fault(body[-2].span, f"{body[-2].word.upper()} cannot start the rows.", "Did you mean VALUES?")
    if not body or body[-1].shape is not GROUP or (len(body) > 1 and body[-2].word in ("with", "partition")):
        return
    columns = split(body[-1].children, ",")
    if any(len(it) != 1 or it[0].shape not in (NAME, KEYWORD) for it in columns):
        return
    rows = (
        [split(it.children, ",") for it in following.body if it.shape is GROUP][:1]
        if following.name == "values"
        else []
    )
    for row in [following.items] if following.name == "select" and following.operands else rows:
        is_known = not any(it.shape is UNKNOWN_PART or it.word[-1:] == "*" for item in row for it in item)
        if is_known and all(row) and len(row) != len(columns):
            message = f"The INSERT names {len(columns)} column(s), but this gives {len(row)} value(s)."
            yield syntax_fault(following.keyword.span, message, "Give one value for each column.")


def _definition(clause: Clause, following: Clause, dialect: SqlDialect) -> Iterator[SqlFault]:
    first = clause.body[0] if clause.body else EDGE
    is_slip = len(clause.body) > 1 and first.word not in ("tables", "indexes", "schemas", "functions", "views")
    if is_slip and clause.body[1].shape is NAME and misspelt(first.word, _OBJECTS):
        yield from filter(None, [keyword_fault([first], _OBJECTS)])
    elif first.shape is NAME and first.word.startswith("table") and not first.word.startswith(("tablespace", "tables")):
        yield glued("table", first.start, "after")


def _execute(clause: Clause, following: Clause, dialect: SqlDialect) -> Iterator[SqlFault]:
    body = clause.body[2:] if clause.body[1:2] and clause.body[1].word == "=" else clause.body
    if dialect is not SqlDialect.SQL_SERVER or len(body) < 2 or body[0].shape is not NAME:
        return
    if body[1].shape is GROUP and body[1].children and body[1].children[0].word != "select":
        yield syntax_fault(body[1].span, "EXEC takes its arguments without parentheses.", "Remove them.")
    for earlier, before, unit in zip(body[1:], body[2:], body[3:], strict=False):
        if unit.shape is UNKNOWN_PART or before.shape is UNKNOWN_PART:
            continue
        is_value = earlier.word in ("=", ",") and before.shape in (NAME, STRING, NUMBER, KEYWORD)
        if is_value and (unit.word == "+" or (before.is_word and unit.shape is GROUP)):
            message = "An argument of EXEC must be a literal or a variable, not an expression."
            yield syntax_fault(
                before.span if unit.shape is GROUP else unit.span, message, "Put it in a variable first."
            )
        elif is_value and unit.word[0] == "@":
            yield syntax_fault(unit.span, "This argument follows the last without a comma.", "Add the comma.")


CHECKS = {
    **dict.fromkeys(("from", "join"), _tables),
    **dict.fromkeys(CONDITIONS, _condition),
    **dict.fromkeys(("create", "alter", "drop"), _definition),
    **dict.fromkeys(("exec", "execute"), _execute),
    "case": _case,
    "fetch": _fetch,
    "truncate": _truncate,
    "delete": _delete,
    "update": _update,
    "assignments": _assignments,
    "insert": _insert,
}
