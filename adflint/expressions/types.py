"""What is known of a value before a run. A type is a set of kinds, so that a union needs no class of its own."""

from collections.abc import Iterable, Mapping
from functools import cache
from sys import intern

from .values import Value, kind_of

_ORDER = ("string", "int", "float", "bool", "array", "object", "binary", "xml", "null")
_ALL_KINDS = frozenset(_ORDER)
OBJECT_KINDS = frozenset(("object", "binary", "xml"))
_CONTAINER_KINDS = OBJECT_KINDS | {"array"}


class Type:
    """Never changed once made. Build one with the constants and functions below."""

    __slots__ = ("_item", "_members", "kinds", "label", "names", "origin", "rest")

    def __init__(
        self,
        kinds: Iterable[str],
        *,
        item: "Type | None" = None,
        members: Mapping[str, "Type"] | None = None,
        rest: "Type | None" = None,
        label: str | None = None,
        origin: object = None,
    ) -> None:
        self.kinds = frozenset(kinds)
        self._item = item
        self._members = None if members is None else {intern(name.lower()): type for name, type in members.items()}
        self.names = tuple(members or ())
        """The known members, as they are spelt."""
        self.rest = rest
        """The type of every member that is not known by name."""
        self.label, self.origin = label, origin

    @property
    def item(self) -> "Type":
        """The type of an array's items."""
        return self._item or ANY

    @property
    def is_any(self) -> bool:
        return self.kinds == _ALL_KINDS

    @property
    def is_closed(self) -> bool:
        """Whether an object has no members but those in `names`."""
        return self._members is not None and self.rest is None

    def member(self, name: str) -> "Type | None":
        """Return a member's type, ignoring case, or `None` if a closed object lacks it."""
        return ANY if self._members is None else self._members.get(name.lower(), self.rest)

    def lists(self, name: str) -> bool:
        """Tell whether a member is one of `names`, ignoring case."""
        return self._members is not None and name.lower() in self._members

    def may_be(self, other: "Type") -> bool:
        """Tell whether one value can have both types. Only where it cannot is there a fault to report."""
        return not self.kinds.isdisjoint(other.kinds)

    def with_kinds(self, kinds: Iterable[str]) -> "Type":
        type = Type(kinds, item=self._item, rest=self.rest, label=self.label, origin=self.origin)
        type._members, type.names = self._members, self.names
        return type

    @property
    def name(self) -> str:
        """For hover: `string`, `array of int`, `int or null`."""
        if self.is_any:
            return "any"
        array = "array" if self.item.is_any else f"array of {self.item.name}"
        return " or ".join(array if kind == "array" else kind for kind in self._shown_kinds) or "nothing"

    @property
    def _shown_kinds(self) -> list[str]:
        shown = self.kinds - {"binary", "xml"} if "object" in self.kinds else self.kinds
        return [kind for kind in _ORDER if kind in shown]

    @property
    def phrase(self) -> str:
        """For messages: `a string`, `a number`, `an array or an object`. Null is named only when alone."""
        if self.is_any:
            return "any value"
        words = [_PHRASES[kind] for kind in self._shown_kinds if kind != "null"] or ["null"]
        if {"int", "float"} <= self.kinds:
            words = ["a number" if word == "an integer" else word for word in words if word != "a float"]
        return " or ".join(filter(None, (", ".join(words[:-1]), words[-1])))

    def __repr__(self) -> str:
        return f"<{self.name}>"


_PHRASES = {
    "string": "a string",
    "int": "an integer",
    "float": "a float",
    "bool": "a bool",
    "array": "an array",
    "object": "an object",
    "binary": "binary content",
    "xml": "XML",
}

BY_KIND = {kind: Type((kind,)) for kind in _ORDER}
STRING, INT, FLOAT, BOOL, ARRAY, OBJECT, BINARY, XML, NULL = BY_KIND.values()
NUMBER = Type(("int", "float"))
ANY = Type(_ALL_KINDS)
NOTHING = Type(())
"""The type of an argument that is never evaluated."""


def array_of(item: Type) -> Type:
    return Type(ARRAY.kinds, item=item)


def closed_object(members: Mapping[str, Type], *, label: str | None = None, origin: object = None) -> Type:
    """An object with these members only. `label` names it in messages, and `origin` is for its maker's use."""
    return Type(OBJECT.kinds, members=members, label=label, origin=origin)


def open_object(members: Mapping[str, Type], *, label: str | None = None, origin: object = None) -> Type:
    """An object with these members, and any others."""
    return Type(OBJECT.kinds, members=members, rest=ANY, label=label, origin=origin)


def map_of(value: Type) -> Type:
    """An object whose members have any names and one type."""
    return Type(OBJECT.kinds, members={}, rest=value)


@cache
def _plain(kinds: frozenset[str]) -> Type:
    """The one type that is known by nothing but these kinds."""
    return Type(kinds)


def or_null(type: Type) -> Type:
    """Return what `merge(type, NULL)` does, but at once for a type that holds null already."""
    return type if "null" in type.kinds else merge(type, NULL)


# Not cached: a type's origin may hold an activity, and so a version of a file that the language server has let go.
def merge(*types: Type) -> Type:
    """Return a type that holds the values of all. Objects that differ lose their members."""
    distinct = [type for type in dict.fromkeys(types) if type.kinds]
    if len(distinct) <= 1:
        return distinct[0] if distinct else NOTHING
    if ANY in distinct:
        return ANY
    kinds = frozenset().union(*[type.kinds for type in distinct])
    if kinds == _ALL_KINDS:
        return ANY
    plain = _plain(kinds)
    containers = [type for type in distinct if not type.kinds.isdisjoint(_CONTAINER_KINDS)]
    if len(containers) == 1:
        return containers[0].with_kinds(plain.kinds)
    items = [type.item for type in containers if "array" in type.kinds]
    return Type(plain.kinds, item=merge(*items)) if items else plain


def type_of_value(value: Value) -> Type:
    """Return the exact type of a JSON value. Its objects are closed."""
    if isinstance(value, list):
        return array_of(merge(*map(type_of_value, value))) if value else ARRAY
    if isinstance(value, dict):
        members = {name: type_of_value(member) for name, member in value.items()}
        differ_in_case_only = len({name.lower() for name in members}) < len(members)
        return Type(BY_KIND[kind_of(value)].kinds, members=None if differ_in_case_only else members)
    return BY_KIND[kind_of(value)]
