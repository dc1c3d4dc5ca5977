"""Finds the expressions and references of a resource or an activity, in one pass over its JSON."""

from collections.abc import Callable
from enum import Enum
from typing import TYPE_CHECKING

from adflint.expressions.strings import is_expression
from adflint.findings import Pointer
from adflint.model.conventions import Unknown
from adflint.model.expression import Expression, awaits_deployment
from adflint.model.kinds import Kind
from adflint.model.node import Node, wrapped_key
from adflint.model.reference import Reference
from adflint.source.document import Json

if TYPE_CHECKING:
    from adflint.model.pipeline import Activity


class Evaluates(Enum):
    """Which strings in a part of the JSON the service evaluates."""

    ALL = 1
    CALLS = 2
    """Connection settings also hold passwords, which may start with `@`."""
    WRAPPED = 3
    """Column names such as `@odata.etag` stand here, so only an expression wrapper counts."""
    WHOLE = 4
    """A long list of columns, unless one expression stands for all of it."""
    NOTHING = 5


# A table of exceptions mirrors the JSON with keys in lower case; an array's items share the array's entry.
Exceptions = dict[str, "Evaluates | Exceptions"]
_Visitor = Callable[["Scan", Json, Pointer, Evaluates, Exceptions], None]

_KIND_BY_TYPE = {f"{kind.key.lower()}reference": kind for kind in Kind}
_KIND_BY_KEY = {
    **dict.fromkeys(("dataset", "inputs", "outputs"), Kind.DATASET),
    **dict.fromkeys(("linkedservicename", "store"), Kind.LINKED_SERVICE),
    **dict.fromkeys(("pipeline", "pipelinereference"), Kind.PIPELINE),
    "dataflow": Kind.DATA_FLOW,
    "connectvia": Kind.INTEGRATION_RUNTIME,
}
_NAMED_BY_EXPRESSION = frozenset({Kind.NOTEBOOK, Kind.SPARK_JOB})
# Python 3.11 is slow to look up the members of an enum, and the scan would do it for every value.
_ALL, _WHOLE, _NOTHING = Evaluates.ALL, Evaluates.WHOLE, Evaluates.NOTHING
_NO_EXCEPTIONS: Exceptions = {}
_REFERENCE_NAME = "referencename"
_REFERENCE_NAME_LENGTH = len(_REFERENCE_NAME)


class Scan:
    """The expressions and references at and below one node."""

    __slots__ = ("_activity", "_root", "expressions", "plain_texts", "references")

    def __init__(self, root: Node, activity: "Activity | None", evaluates: Evaluates, exceptions: Exceptions) -> None:
        self.expressions: list[Expression] = []
        self.references: list[Reference] = []
        self.plain_texts: list[Node] = []
        """Strings with a parenthesis that could have been expressions here, and are not."""
        self._root = root
        self._activity = activity
        if isinstance(root.value, dict):
            self._object(root.value, root.pointer, evaluates, exceptions)

    def _object(self, members: dict[str, Json], pointer: Pointer, evaluates: Evaluates, exceptions: Exceptions) -> None:
        visit: _Visitor | None
        for key, value in members.items():
            if len(key) == _REFERENCE_NAME_LENGTH and key.lower() == _REFERENCE_NAME:
                kind = self._reference(members, pointer)
                if kind is not None and kind not in _NAMED_BY_EXPRESSION:
                    continue
            if isinstance(value, str):
                if "@" not in value and "(" not in value:
                    continue
                visit = Scan._string
            elif not value or (visit := _VISITORS.get(type(value))) is None:
                continue
            exception = exceptions.get(key.lower(), _NO_EXCEPTIONS) if exceptions else _NO_EXCEPTIONS
            if not isinstance(exception, dict):
                if exception is not _NOTHING:
                    visit(self, value, (*pointer, key), exception, _NO_EXCEPTIONS)
            elif evaluates is not _ALL and isinstance(value, str) and wrapped_key(members) == key:
                visit(self, value, (*pointer, key), _ALL, exception)
            else:
                visit(self, value, (*pointer, key), evaluates, exception)

    def _list(self, items: list[Json], pointer: Pointer, evaluates: Evaluates, exceptions: Exceptions) -> None:
        for index, item in enumerate(items) if evaluates is not _WHOLE else ():
            if visit := Scan._string if isinstance(item, str) else _VISITORS.get(type(item)):
                visit(self, item, (*pointer, index), evaluates, exceptions)

    def _string(self, text: str, pointer: Pointer, evaluates: Evaluates, _: Exceptions) -> None:
        if type(text) is Unknown or not (evaluates is _ALL or (evaluates is Evaluates.CALLS and "(" in text)):
            return
        node = Node(self._root.resource, pointer, text)
        if is_expression(text):
            expression = Expression(node, self._activity)
            if not (expression.error and awaits_deployment(text, node.resource.conventions)):
                self.expressions.append(expression)
        elif "(" in text:
            self.plain_texts.append(node)

    def _reference(self, members: dict[str, Json], pointer: Pointer) -> Kind | None:
        node = Node(self._root.resource, pointer, members)
        written_type = node.string_at("type").lower()
        kind = _KIND_BY_TYPE.get(written_type) if written_type else _KIND_BY_KEY.get(node.key.lower())
        if kind is not None:
            # Calls of a pipeline keep their arguments beside the reference, not in it.
            holder = node.parent if kind is Kind.PIPELINE else node
            self.references.append(Reference(kind, node, node["referenceName"], holder["parameters"], self._activity))
        return kind


_VISITORS: dict[type, _Visitor] = {dict: Scan._object, list: Scan._list}
