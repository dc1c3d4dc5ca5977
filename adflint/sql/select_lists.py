"""Select lists that do not fit their GROUP BY, or the other branches of their UNION."""

from collections.abc import Iterator, Sequence

from adflint.sql.clauses import SET_OPERATORS, Clause, ClauseList
from adflint.sql.dialects import SqlDialect
from adflint.sql.faults import SqlFault, SqlFaultKind, syntax_fault
from adflint.sql.keywords import AGGREGATES, NILADIC, words
from adflint.sql.lexer import HOLE
from adflint.sql.nesting import EDGE, GROUP, NAME, NUMBER, UNKNOWN_PART, Unit, walk

_QUERY_PARTS = words("into from join on where group having order")
_STRICT = frozenset(SqlDialect) - {SqlDialect.MYSQL, SqlDialect.UNKNOWN}
"""MySQL may be set to pick any row's value."""


def select_list_faults(block: ClauseList, dialect: SqlDialect) -> Iterator[SqlFault]:
    first: Clause | None = None
    clauses = block.clauses
    for at, clause in enumerate(clauses):
        if clause.name != "select":
            continue
        end = next((it for it in range(at + 1, len(clauses)) if clauses[it].name not in _QUERY_PARTS), len(clauses))
        query, following = clauses[at:end], clauses[end].name if end < len(clauses) else ""
        is_known = not any(it.is_open for it in query)
        # A subquery may select the columns of the query around it.
        is_own = block.around in ("", "from", "join", "with", "insert", "create")
        if is_known and is_own and dialect in _STRICT and following in ("", ";", "limit", "option", *SET_OPERATORS):
            yield from _ungrouped(query, dialect)
        joiner = clauses[at - 1]
        if first and joiner.name in SET_OPERATORS and all(it.word in ("all", "distinct") for it in joiner.body):
            yield from _unlike(first, clause, dialect)
        else:
            first = clause
        is_by_name = query[-1].body and query[-1].body[-1].word in ("inner", "outer", "left", "full")
        first = first if is_known and following in SET_OPERATORS and not is_by_name else None


def _ungrouped(query: Sequence[Clause], dialect: SqlDialect) -> Iterator[SqlFault]:
    items = query[0].items
    group = next((it for it in query if it.name == "group"), None)
    if group is None and not any(map(_is_aggregate, items)):
        return
    keys = list(walk(group.body)) if group else []
    if any(it.shape is UNKNOWN_PART or HOLE in it.word or it.word == "all" for it in keys):
        return
    if group and dialect is SqlDialect.POSTGRESQL:
        return  # Grouping by a table's key allows all of its columns.
    if group and any(len(it) == 1 and it[0].shape is NUMBER for it in group.items):
        return
    grouped = {_last_name(it.word) for it in keys}
    aliases = (
        {_last_name(it[-1].word) for it in items if len(it) > 1} if dialect is not SqlDialect.SQL_SERVER else set()
    )
    for item in items:
        if not _is_column(item):
            continue
        name = _last_name(item[0].word)
        is_earlier_alias = name in aliases and (len(item) == 1 or name != _last_name(item[-1].word))
        if not is_earlier_alias and grouped.isdisjoint({name, _last_name(item[-1].word)}):
            message = "This column is neither grouped nor aggregated."
            help = "Add it to GROUP BY, or wrap it in an aggregate such as MAX()."
            yield SqlFault(SqlFaultKind.GROUPING, item[0].span, message, help)


def _is_column(item: Sequence[Unit]) -> bool:
    """Tell whether an item is one column, perhaps with an alias."""
    if not item or item[0].shape is not NAME or (len(item) > 1 and (len(item) > 3 or not _alias(item))):
        return False
    word = item[0].word
    return word[0] not in "@$" and HOLE not in word and word not in NILADIC and not word.endswith("*")


def _is_aggregate(item: Sequence[Unit]) -> bool:
    is_call = len(item) > 1 and item[0].word in AGGREGATES and item[1].shape is GROUP
    return is_call and all(it.word != "over" for it in item)


def _unlike(first: Clause, other: Clause, dialect: SqlDialect) -> Iterator[SqlFault]:
    lists = first.items, other.items
    if not all(item and item[-1].word[-1] != "*" and item[0].word[-1] != "*" for items in lists for item in items):
        return
    if any(it.shape is UNKNOWN_PART for it in (*first.body, *other.body)):
        return
    if len(lists[0]) != len(lists[1]):
        message = f"This SELECT gives {len(lists[1])} column(s), but the first gives {len(lists[0])}."
        yield syntax_fault(other.keyword.span, message, "Give each the same columns.")
        return
    names, others = ([_name(item, dialect) for item in items] for items in lists)
    if sorted(names) == sorted(others) and len(set(names)) == len(names):
        for item, name, expected in zip(lists[1], others, names, strict=True):
            # Swapping two bare columns is how a relation is made symmetric.
            if name != expected and name and (alias := _given_name(item, dialect)):
                message = f"Branches are matched by position, so '{name}' goes into the column '{expected}'."
                yield SqlFault(SqlFaultKind.UNION_ORDER, alias.span, message, "List the columns in the same order.")
                return


def _alias(item: Sequence[Unit]) -> Unit | None:
    if len(item) > 2 and item[-2].word == "as":
        return item[-1]
    return item[1] if len(item) == 2 and item[1].shape is NAME and item[0].word not in ("-", "+") else None


def _given_name(item: Sequence[Unit], dialect: SqlDialect) -> Unit | None:
    """Return the alias, which T-SQL may also write as `name = value`. Elsewhere that is a comparison."""
    is_assigned = dialect is SqlDialect.SQL_SERVER and len(item) > 2 and item[0].shape is NAME and item[1].word == "="
    return item[0] if is_assigned else _alias(item)


def _name(item: Sequence[Unit], dialect: SqlDialect) -> str:
    is_bare = len(item) == 1 and item[0].shape is NAME
    return _last_name((_given_name(item, dialect) or (item[0] if is_bare else EDGE)).word)


def _last_name(name: str) -> str:
    return name.rpartition(".")[2].strip("[]\"`' ")
