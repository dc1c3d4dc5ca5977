"""A JSON value that knows where it stands, and forgives whatever is absent, null or of another type."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from adflint.expressions.strings import is_expression, plain_text
from adflint.findings import Location, Pointer, Span
from adflint.model.conventions import Rewritten
from adflint.source.document import Json, value_at
from adflint.spelling import member_key

if TYPE_CHECKING:
    from adflint.model.expression import Expression
    from adflint.model.resource import Resource


def member(data: Json, key: str) -> Json:
    """Return the value of a key in any case, or None if `data` is no object or lacks it."""
    if not isinstance(data, dict):
        return None
    return data[key] if key in data else data.get(member_key(data, key))


def wrapped_key(members: dict[str, Json]) -> str | None:
    """Return the key of the content if the object is a `{"type": "Expression", "value": …}` wrapper."""
    kind = members.get("type") or members.get("Type")
    if kind == "Expression" and "value" in members:
        return "value"
    if isinstance(kind, str) and kind.lower() == "expression":
        return member_key(members, "value") or member_key(members, "content")
    return None


def unwrapped(value: Json) -> Json:
    """Return what an expression wrapper holds, and any other value as it is."""
    return value[key] if isinstance(value, dict) and (key := wrapped_key(value)) else value


class Node:
    """`node["source"]["type"]` never fails: a member that is absent is a false node, located at its parent.

    Keys match in any case. `text`, `boolean` and `integer` give a constant whether it is wrapped or bare, and
    None for an expression, a deployment placeholder or a value of another type.
    """

    __slots__ = ("exists", "pointer", "resource", "value")

    def __init__(self, resource: "Resource", pointer: Pointer, value: Json, exists: bool = True) -> None:
        self.resource = resource
        self.pointer = pointer
        self.value = value
        self.exists = exists

    def __bool__(self) -> bool:
        """Tell whether the member is there and not null."""
        return self.value is not None

    def __getitem__(self, step: str | int) -> "Node":
        value = self.value
        if isinstance(value, dict):
            if step in value or (isinstance(step, str) and (step := member_key(value, step) or step) in value):
                return Node(self.resource, (*self.pointer, step), value[step])
        elif not self.exists:
            return self
        elif isinstance(value, list) and isinstance(step, int) and 0 <= step < len(value):
            return Node(self.resource, (*self.pointer, step), value[step])
        return Node(self.resource, self.pointer, None, False)

    def __iter__(self) -> Iterator["Node"]:
        """Yield the items of an array."""
        if isinstance(self.value, list):
            for index, item in enumerate(self.value):
                yield Node(self.resource, (*self.pointer, index), item)

    def contains(self, other: "Node") -> bool:
        """Tell whether another node of the same file is this one, or stands below it."""
        return self.exists and other.pointer[: len(self.pointer)] == self.pointer

    def string_at(self, key: str) -> str:
        """Return `self[key].string` without making the node."""
        value = member(self.value, key)
        return value if isinstance(value, str) else ""

    def members(self) -> Iterator[tuple[str, "Node"]]:
        """Yield the keys and values of an object."""
        if isinstance(self.value, dict):
            for key, value in self.value.items():
                yield key, Node(self.resource, (*self.pointer, key), value)

    def walk(self) -> Iterator["Node"]:
        """Yield this node and all below it, parents first and in the file's order."""
        pending = [self]
        while pending:
            node = pending.pop()
            yield node
            pending += reversed((*node, *(value for _, value in node.members())))

    def select(self, path: str) -> list["Node"]:
        """Return the nodes that are set at a dotted path, where `*` is every item or member: `scripts.*.text`."""
        nodes = [self]
        for step in path.split("."):
            if step == "*":
                nodes = [child for node in nodes for child in (*node, *(value for _, value in node.members()))]
            elif not (nodes := [child for node in nodes if (child := node[step]).value is not None]):
                break
        return nodes

    @property
    def key(self) -> str:
        """The last key on the way here, as the file spells it."""
        return next((step for step in reversed(self.pointer) if isinstance(step, str)), "")

    @property
    def parent(self) -> "Node":
        """The object or array that holds this value."""
        top = self.resource.node
        return Node(self.resource, self.pointer[:-1], value_at(top.value, self.pointer[len(top.pointer) : -1]))

    @property
    def content(self) -> "Node":
        """What an expression wrapper holds; for any other node, itself."""
        if isinstance(self.value, dict) and (key := wrapped_key(self.value)):
            return Node(self.resource, (*self.pointer, key), self.value[key])
        return self

    @property
    def expression(self) -> "Expression | None":
        """The expression that stands here, wrapped or bare, if the service evaluates one in this place."""
        value, pointer = self.value, self.pointer
        if isinstance(value, dict) and (key := wrapped_key(value)):
            value, pointer = value[key], (*pointer, key)
        return self.resource.expression_at(pointer) if isinstance(value, str) and "@" in value else None

    @property
    def is_unknown(self) -> bool:
        """Whether deployment fills in the value, or a part of it."""
        return self.resource.conventions.is_unknown(unwrapped(self.value))

    @property
    def hides_members(self) -> bool:
        """Whether something other than an object stands here, so that no name can be said to be missing from it."""
        return self.value is not None and not isinstance(self.value, dict)

    @property
    def is_written_out(self) -> bool:
        """Whether this is absent or an object whose members stand in the file: no expression or placeholder."""
        return self.value is None or (isinstance(self.value, dict) and not wrapped_key(self.value))

    @property
    def string(self) -> str:
        """The string exactly as written, or "": for names and types, which are never expressions."""
        return self.value if isinstance(self.value, str) else ""

    @property
    def text(self) -> str | None:
        value = unwrapped(self.value)
        if not isinstance(value, str) or self.resource.conventions.is_unknown(value):
            return None
        if "@" not in value:
            return value
        return None if is_expression(value) and self.expression else plain_text(value)

    @property
    def boolean(self) -> bool | None:
        value = unwrapped(self.value)
        if isinstance(value, str):
            return {"true": True, "false": False}.get(value.lower())
        return value if isinstance(value, bool) else None

    @property
    def integer(self) -> int | None:
        value = unwrapped(self.value)
        if isinstance(value, str) and value.isascii() and value.removeprefix("-").isdigit() and len(value) <= 20:
            return int(value)
        return value if type(value) is int else None

    @property
    def location(self) -> Location:
        return Location(self.resource.path, self.pointer)

    @property
    def key_location(self) -> Location:
        return Location(self.resource.path, self.pointer, on_key=True)

    def at(self, span: Span | None) -> Location:
        """Return the location of a range of this string."""
        if span and isinstance(self.value, Rewritten):
            shift = self.value.shift
            span = None if shift is None else (span[0] + shift, span[1] + shift)
        return Location(self.resource.path, self.pointer, span)
