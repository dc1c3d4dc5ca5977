"""Syntax and functions that belong to another database, or to a client program."""

import re
from collections.abc import Iterator

from adflint.findings import Span
from adflint.sql.clauses import EXPRESSIONS, Clause, ClauseList
from adflint.sql.dialects import SqlDialect
from adflint.sql.faults import SqlFault, SqlFaultKind
from adflint.sql.keywords import BEFORE_TABLE
from adflint.sql.lexer import HOLE, TokenKind
from adflint.sql.nesting import EDGE, GROUP, NAME, NUMBER, UNKNOWN_PART, Unit
from adflint.sql.text import SqlText

_SERVER, _ORACLE, _POSTGRES, _DB2, _TERADATA, _HANA, _MYSQL, _SNOWFLAKE, _BIGQUERY, _SPARK, _UNKNOWN = SqlDialect


class _Form:
    """A form, with what to write instead in each dialect that is known to lack it."""

    def __init__(self, label: str, *cures: tuple[str, *tuple[SqlDialect, ...]]) -> None:
        self.label = label
        self.instead = {dialect: cure[0] for cure in cures for dialect in cure[1:]}


_FETCH = "FETCH FIRST n ROWS ONLY at the end"
_LIMIT = _Form("LIMIT", ("SELECT TOP n", _SERVER, _TERADATA), (_FETCH, _ORACLE))
_TOP = _Form("TOP", ("LIMIT n at the end", _POSTGRES, _MYSQL, _BIGQUERY, _SPARK), (_FETCH, _ORACLE, _DB2))
_BRACKETS = _Form(
    "names in brackets",
    ("the name bare or in double quotes", _ORACLE, _POSTGRES, _DB2, _TERADATA, _HANA, _SNOWFLAKE),
    ("the name bare or in backticks", _MYSQL, _SPARK, _BIGQUERY),
)
_BACKTICKS = _Form(
    "names in backticks", ("the name in brackets", _SERVER), ("the name bare or in double quotes", _ORACLE, _POSTGRES)
)
_NOLOCK = _Form("NOLOCK", ("the table without the hint", _ORACLE, _POSTGRES, _MYSQL, _SNOWFLAKE, _BIGQUERY))
_TABLE_AS = _Form("AS before a table's alias", ("the alias without AS", _ORACLE))
_IF_EXISTS = _Form("TRUNCATE TABLE IF EXISTS", ("IF OBJECT_ID('name') IS NOT NULL TRUNCATE TABLE name", _SERVER))
_OR_REPLACE = _Form("CREATE OR REPLACE", ("CREATE OR ALTER, or for a table DROP TABLE IF EXISTS first", _SERVER))
_IF_NOT_EXISTS = _Form("CREATE TABLE IF NOT EXISTS", ("IF OBJECT_ID('name') IS NULL CREATE TABLE name", _SERVER))
_POSITION = _Form("GROUP BY a column's position", ("the column itself", _SERVER))
_FETCH_ALONE = _Form("FETCH without OFFSET", ("SELECT TOP n", _SERVER))
_STRING_ALIAS = _Form(
    "aliases in single quotes", ("the alias bare or in double quotes", _ORACLE, _POSTGRES, _SNOWFLAKE)
)
WORDS = {
    "==": _Form("'=='", ("=", _SERVER, _ORACLE, _POSTGRES, _MYSQL, _BIGQUERY, _DB2)),
    "=<": _Form("'=<'", ("<=", *SqlDialect)),
    "=>": _Form("'=>'", (">=", _SERVER, _MYSQL)),
    "&&": _Form("'&&'", ("AND", _SERVER)),
    "ilike": _Form("ILIKE", ("LIKE", _SERVER, _MYSQL), ("LOWER(text) LIKE", _ORACLE, _BIGQUERY)),
}
FUNCTIONS = {
    "getdate": _Form("GETDATE()", ("CURRENT_TIMESTAMP", _ORACLE, _POSTGRES, _MYSQL, _BIGQUERY, _DB2)),
    "getutcdate": _Form("GETUTCDATE()", ("CURRENT_TIMESTAMP, in UTC", _ORACLE, _POSTGRES, _MYSQL, _SNOWFLAKE)),
    "isnull": _Form("ISNULL()", ("COALESCE()", _ORACLE, _POSTGRES, _SNOWFLAKE, _BIGQUERY)),
    "dateadd": _Form("DATEADD()", ("date + INTERVAL", _ORACLE, _POSTGRES, _MYSQL)),
    "len": _Form("LEN()", ("LENGTH()", _ORACLE, _POSTGRES, _MYSQL, _BIGQUERY)),
    "now": _Form("NOW()", ("CURRENT_TIMESTAMP", _SERVER, _ORACLE, _BIGQUERY)),
    "utcnow": _Form("utcNow()", ("GETUTCDATE()", _SERVER)),
    "nvl": _Form("NVL()", ("COALESCE()", _SERVER, _BIGQUERY)),
    "ifnull": _Form("IFNULL()", ("COALESCE()", _SERVER, _ORACLE, _POSTGRES)),
    "length": _Form("LENGTH()", ("LEN()", _SERVER)),
    "substr": _Form("SUBSTR()", ("SUBSTRING()", _SERVER)),
    **{it: _Form(f"{it.upper()}()", ("CONVERT()", _SERVER)) for it in ("to_date", "to_char", "to_timestamp")},
}
"""SQL Server calls a user's function only with its schema. Elsewhere, one of these names is possible but rare."""
_BEFORE_FETCH = ("from", "where", "on", "group", "order")
_HAVE_ARRAY_LITERALS = (_SNOWFLAKE, _BIGQUERY)
_GO = r"(?im)^[ \t]*(go)(?:[ \t]+\d+)?[ \t;]*(?:--.*)?\r?$"


def batch_separator(sql: SqlText, dialect: SqlDialect) -> SqlFault | None:
    """Find a GO, which client programs act on and never send."""
    lines = {match.start(1) for match in re.finditer(_GO, sql.text)} if "go" in sql.words else set()
    for before, token in zip(("", *sql.words), sql.tokens, strict=False) if lines else ():
        if token.start in lines and token.kind is TokenKind.WORD and before not in (",", "select", "as", "by"):
            message = f"GO is a command of client programs, which {dialect.label} does not know."
            help = "End each statement with ';'. What must start a batch needs a script block of its own."
            return SqlFault(SqlFaultKind.DIALECT, (token.start, token.end), message, help)
    return None


def foreign_faults(block: ClauseList, dialect: SqlDialect) -> Iterator[SqlFault]:
    for clause, following in block.with_following():
        for span, form in (*_clause_form(clause, following), *_unit_forms(clause, dialect)) if clause.body else ():
            if instead := form.instead.get(dialect):
                message = f"{dialect.label[0].upper()}{dialect.label[1:]} has no {form.label}."
                yield SqlFault(SqlFaultKind.DIALECT, span, message, f"Write {instead}.")


def _clause_form(clause: Clause, following: Clause) -> Iterator[tuple[Span, _Form]]:
    name, body = clause.name, clause.body
    first, second = body[0], body[1] if len(body) > 1 else EDGE
    if name == "limit" and first.shape in (NUMBER, UNKNOWN_PART):
        yield clause.keyword.span, _LIMIT
    elif name == "select" and first.word == "top" and len(body) > 2 and second.shape in (NUMBER, GROUP, UNKNOWN_PART):
        yield first.span, _TOP
    elif name == "group" and first.shape is NUMBER and second.word in ("", ","):
        yield first.span, _POSITION
    elif (name, first.word, second.word) == ("create", "or", "replace"):
        yield second.span, _OR_REPLACE
    elif name in ("truncate", "create") and (first.word, second.word, following.name) == ("table", "", "if"):
        yield following.keyword.span, _IF_EXISTS if name == "truncate" else _IF_NOT_EXISTS
    elif following.name == "fetch" and name in _BEFORE_FETCH and any(it.word == "only" for it in following.body):
        yield following.keyword.span, _FETCH_ALONE


def _unit_forms(clause: Clause, dialect: SqlDialect) -> Iterator[tuple[Span, _Form]]:
    is_table, is_expression = clause.name in ("from", "join"), clause.name in EXPRESSIONS
    for before, unit, after in clause.neighbours():
        word = unit.word
        if is_expression and word in WORDS:
            yield unit.span, WORDS[word]
        elif is_expression and word in FUNCTIONS and after.shape is GROUP:
            yield unit.span, FUNCTIONS[word]
        elif word[0] == "`":
            yield (unit.start, unit.start + 1), _BACKTICKS
        elif word == "[" and _is_bracketed_name(before, unit, dialect):
            yield unit.span, _BRACKETS
        elif is_table and unit.shape is GROUP and unit.children and unit.children[0].word == "nolock":
            yield unit.children[0].span, _NOLOCK
        elif word == "as" and clause.name == "select" and after.word.startswith("'"):
            yield after.span, _STRING_ALIAS
        elif word == "as" and is_table and after.shape is NAME and not clause.is_open:
            yield unit.span, _TABLE_AS


def _is_bracketed_name(before: Unit, unit: Unit, dialect: SqlDialect) -> bool:
    """Elsewhere, brackets may be an array or a subscript."""
    is_name = bool(unit.children) and all(it.is_word or it.word == HOLE for it in unit.children)
    is_table = before.word in (*BEFORE_TABLE, "as") or before.word.endswith(".")
    is_column = before.word in ("select", "distinct", ",", "where", "and", "by") and dialect not in _HAVE_ARRAY_LITERALS
    return is_name and (is_table or is_column)
