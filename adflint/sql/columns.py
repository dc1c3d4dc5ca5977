"""The names of the columns that a plain SELECT gives. Whatever is not plain gives no answer."""

from collections.abc import Iterable, Sequence

from adflint.sql.clauses import SET_OPERATORS, blocks_of
from adflint.sql.dialects import SqlDialect
from adflint.sql.keywords import words
from adflint.sql.lexer import HOLE, TokenKind, tokenize
from adflint.sql.nesting import CASE, GROUP, NotNested, Unit, nested
from adflint.sql.text import SqlText

_RESHAPING = words("for into exec execute insert update delete merge ;")
_NO_NAMES = words("end null true false")


def common_columns(queries: Iterable[SqlText]) -> list[str] | None:
    """Return the columns that each of some queries selects, if they all select the same."""
    each = map(selected_columns, queries)
    first = next(each, None)
    return first if first and all(columns == first for columns in each) else None


def selected_columns(query: SqlText) -> list[str] | None:
    """Return the names in the select list of one SELECT, with "" for a call that has no alias; else None."""
    try:
        start, *clauses = next(blocks_of(nested(query, SqlDialect.UNKNOWN), SqlDialect.UNKNOWN)).clauses
    except NotNested:
        return None
    while clauses and clauses[-1].name == ";" and not clauses[-1].body:
        clauses.pop()
    names = [it.name for it in clauses]
    if start.body or names[:1] not in (["select"], ["with"]) or "select" not in names or _RESHAPING & set(names):
        return None
    first, *others = (at for at, name in enumerate(names) if name == "select")
    is_ended = names[first + 1 : first + 2] in ([], ["from"], ["where"], ["union"])
    if not is_ended or any(names[at - 1] not in SET_OPERATORS for at in others):
        return None
    columns = [name for item in clauses[first].items if (name := _name_of(item, query)) is not None]
    return columns if len(columns) == len(clauses[first].items) else None


def _name_of(item: Sequence[Unit], query: SqlText) -> str | None:
    if not item or any(HOLE in it.word and it.word[0] not in "'[\"`" for it in item):
        return None
    if len(item) == 2 and item[1].shape is GROUP:
        return ""
    has_as = len(item) > 1 and item[-2].word == "as"
    if len(item) > 2 and item[1].word == "=":
        # `name = value` names a column in T-SQL, but compares elsewhere.
        return None if has_as else _identifier(item[0], query)
    stands_alone = len(item) == 1 or (len(item) == 2 and item[0].shape is not CASE) or item[-2].shape is GROUP
    is_named = has_as or (stands_alone and item[-1].word[0] != "'" and item[-1].word not in _NO_NAMES)
    return _identifier(item[-1], query) if is_named else None


def _identifier(unit: Unit, query: SqlText) -> str | None:
    """Return the last part of a name, as it is spelt but without its quotes."""
    token = tokenize(query.text[unit.start : unit.end], query.syntax)[-1]
    if HOLE in token.text or unit.children:
        return None
    if token.kind in (TokenKind.STRING, TokenKind.NAME):
        return token.text[1:-1].replace(token.closer * 2, token.closer)
    return token.text if token.text[0].isalpha() or token.text[0] == "_" else None
