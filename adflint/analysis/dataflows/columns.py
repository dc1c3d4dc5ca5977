"""The columns that each stream has by name, and their types.

An expression can name only the columns of the projection; drifted ones are reached through `byName` and patterns.
A stream's columns are unknown after a source without a projection, a pattern or an unfamiliar transformation.
"""

from bisect import bisect_right
from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from typing import NamedTuple

from adflint.analysis.dataflows.streams import Streams
from adflint.dataflows.functions import DECLARED_TYPES, DataType
from adflint.dataflows.tree import (
    Assignment,
    Column,
    Element,
    FunctionCall,
    Option,
    ParameterDeclaration,
    ParameterUse,
    Placeholder,
    Statement,
    Typed,
)
from adflint.dataflows.types import type_of


class StreamColumn(NamedTuple):
    definition: Column
    """Where it gets its name."""
    type: DataType | None
    is_ambiguous: bool = False
    """Whether a join or lookup brought two columns of this name together."""


StreamColumns = Mapping[str, StreamColumn]
"""The columns of a stream, by their names in lower case."""

KEYWORDS = {"true", "false", "null"}
# In a column pattern, these describe the matched column.
_PATTERN_WORDS = {"name", "type", "stream", "position", "origin"}
_COSMOS_SYSTEM_COLUMNS = ("id", "_rid", "_ts", "_self", "_etag", "_attachments")
_PATTERNS = {"each", "every"}
# Two clauses that declare columns, and one that may read those that its own transformation makes.
_UNCHECKED_CLAUSES = {"input", "output", "partitionBy"}


def _members(statement: Statement, clause: str) -> tuple[Element, ...]:
    found = statement.clause(clause)
    return found.children if found else ()


def _assignments(statement: Statement) -> list[Element]:
    return [child for child in statement.children if isinstance(child, Assignment) or _is_clause(child, _PATTERNS)]


def _is_clause(element: Element, names: Container[str]) -> bool:
    return isinstance(element, FunctionCall) and element.name in names


def declarations(statement: Statement) -> list[Element]:
    """The `column as type` of the `output(…)` clause."""
    members = _members(statement, "output")
    return [member for member in members if isinstance(member, Typed) and isinstance(member.children[0], Column)]


def _projection(statement: Statement) -> list[Element] | None:
    columns = declarations(statement)
    # The folders below a partition root become columns.
    if not columns or statement.option("partitionRootPath"):
        return None
    system = _COSMOS_SYSTEM_COLUMNS if statement.flag("systemColumns") is not False else ()
    return [*columns, *_named_by(statement, "rowUrlColumn"), *(Column(name, 0, 0) for name in system)]


def _named_by(statement: Statement, option: str) -> list[Element]:
    """The column whose name is the value of an option, or the expression that computes that name."""
    value, name = statement.option(option), statement.setting(option)
    return [] if value is None else [value] if name is None else [Column(name, *value.span)]


_FIRST, _ALL, _NONE = slice(1), slice(None), slice(0)

# For each transformation: the inputs whose columns it keeps, and what defines the columns that it adds.
_EFFECTS: dict[str, tuple[slice, Callable[[Statement], Iterable[Element] | None]]] = {
    **dict.fromkeys(("source", "input"), (_NONE, _projection)),
    **dict.fromkeys(("filter", "sort", "split", "alterRow", "exists", "assert"), (_FIRST, lambda _: ())),
    **dict.fromkeys(("lookup", "union"), (_ALL, lambda _: ())),
    "join": (_ALL, lambda statement: _named_by(statement, "scoreColumn")),
    **dict.fromkeys(("derive", "window", "parse", "stringify"), (_ALL, _assignments)),
    **dict.fromkeys(("keyGenerate", "rank", "cast"), (_FIRST, declarations)),
    **dict.fromkeys(("select", "foldDown"), (_NONE, lambda statement: _members(statement, "mapColumn") or None)),
    "aggregate": (_NONE, lambda statement: (*_members(statement, "groupBy"), *_assignments(statement))),
}
# Names in a flatten are relative to the unrolled array, so they are not checked.
_CHECKED = {*_EFFECTS, "sink", "output", "pivot", "unpivot"} - {"source", "input", "foldDown"}


class Columns:
    """The named columns of every stream in one script."""

    def __init__(self, streams: Streams, parameters: Iterable[ParameterDeclaration]) -> None:
        self._streams = streams
        self._parameters = {it.key: DECLARED_TYPES.get(it.type) for it in parameters}
        self._incoming: dict[Statement, StreamColumns | None] = {}
        self._outgoing: dict[str, StreamColumns | None] = {}
        for statement in streams.ordered if streams.sound else ():
            self._incoming[statement] = self._of_inputs(statement, _ALL)
            self._outgoing[statement.key] = self._after(statement)

    def incoming(self, statement: Statement) -> StreamColumns | None:
        """The columns that reach a transformation, or None if they are not all known."""
        return self._incoming.get(statement)

    def written(self, sink: Statement) -> list[Column]:
        """The columns that a sink is known to write, each where it gets its name."""
        if mapping := _members(sink, "mapColumn"):
            return [target for target in map(_target, mapping) if isinstance(target, Column)]
        return [column.definition for column in (self.incoming(sink) or {}).values()]

    def type_in(self, statement: Statement | None, element: Element) -> DataType | None:
        """The type of an expression of a transformation, or of a parameter's default."""

        def type_of_name(name: Column | ParameterUse) -> DataType | None:
            if isinstance(name, ParameterUse):
                return self._parameters.get(name.key)
            if statement is None or statement.operation not in _CHECKED:
                return None
            if name.key in _PATTERN_WORDS and _is_in_pattern(name, statement):
                return None
            column = (self.incoming(statement) or {}).get(name.key)
            return column.type if column else None

        return type_of(element, type_of_name)

    def unresolved(self) -> Iterator[tuple[Statement, Column, StreamColumns]]:
        """Yield each use of a name that means no column of its stream or several, with the columns that it has."""
        for statement in self._streams.statements:
            columns = self.incoming(statement) if statement.operation in _CHECKED and statement.inputs else None
            if columns is not None:
                for column in _reads(statement):
                    found = columns.get(column.key)
                    # Published flows map such a name in a sink without saying which side they mean.
                    is_ambiguous = found and found.is_ambiguous and not column.stream and statement.operation != "sink"
                    if column.key not in KEYWORDS and (found is None or is_ambiguous):
                        yield statement, column, columns

    def _of_inputs(self, statement: Statement, inputs: slice) -> StreamColumns | None:
        streams = [self._outgoing.get(stream.key) for stream in statement.inputs[inputs]]
        if len(streams) == 1:
            return streams[0]
        known = [columns for columns in streams if columns is not None]
        if len(known) < len(streams):
            return None
        merged = _merged(it for columns in known for it in columns.values())
        if statement.operation in ("join", "lookup") and len(known) == 2:
            left, right = known
            for key in left.keys() & right.keys():
                # Names in other cases are other columns, and those that no text declares may not be there.
                if left[key].definition.name == right[key].definition.name and left[key].definition.end:
                    merged[key] = merged[key]._replace(is_ambiguous=True)
        return merged

    def _after(self, statement: Statement) -> StreamColumns | None:
        if statement.operation not in _EFFECTS:
            return None
        inputs, definitions = _EFFECTS[statement.operation]
        if statement.operation == "union" and statement.flag("byName") is False:
            inputs = _FIRST
        kept = self.incoming(statement) if inputs is _ALL else self._of_inputs(statement, inputs)
        added = definitions(statement)
        if kept is None or added is None:
            return None
        columns = []
        for definition in added:
            target = _target(definition)
            if isinstance(target, Column):
                value = definition.children[1] if isinstance(definition, Assignment) else definition
                columns.append(StreamColumn(target, self.type_in(statement, value)))
            elif not isinstance(target, Placeholder):
                return None  # A pattern or a computed name. What is left is a local, which is no column.
        return {**kept, **_merged(columns)} if columns else kept


def _target(definition: Element) -> Element:
    return definition.children[0] if isinstance(definition, Assignment | Typed) else definition


def _merged(columns: Iterable[StreamColumn]) -> dict[str, StreamColumn]:
    """Columns of one name have a type only if they agree on it."""
    merged: dict[str, StreamColumn] = {}
    for column in columns:
        key = column.definition.key
        if merged.setdefault(key, column).type is not column.type:
            merged[key] = column._replace(type=None)
    return merged


def _is_in_pattern(name: Element, statement: Statement) -> bool:
    holder = statement.children[bisect_right(statement.children, name.start, key=lambda it: it.start) - 1]
    return any(_is_clause(it, _PATTERNS) and it.start < name.start < it.end for it in holder.walk())


def _reads(statement: Statement) -> Iterator[Column]:
    pending = [it for it in reversed(statement.children) if not _is_clause(it, _UNCHECKED_CLAUSES)]
    while pending:
        element = pending.pop()
        if isinstance(element, Column):
            yield element
        elif isinstance(element, Assignment):
            pending.append(element.children[1])
        elif not (isinstance(element, Option) or _is_clause(element, _PATTERNS)):
            pending.extend(reversed(element.children))
