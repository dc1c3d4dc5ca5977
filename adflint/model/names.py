"""Lookup by name as the service does it, ignoring case."""

from collections.abc import Iterable
from sys import intern
from typing import Protocol, TypeVar


class Named(Protocol):
    @property
    def name(self) -> str: ...


Item = TypeVar("Item", bound=Named)


class Names(list[Item]):
    """Named things, never changed. Iteration gives all of them; of two with one name, lookup gives the first."""

    __slots__ = ("_by_name", "_names")

    def __init__(self, items: Iterable[Item] = ()) -> None:
        super().__init__(items)
        self._by_name = {intern(item.name.lower()): item for item in reversed(self)}
        self._names: list[str] | None = None

    def get(self, name: str | None) -> Item | None:
        return None if name is None else self._by_name.get(name.lower())

    @property
    def names(self) -> list[str]:
        if self._names is None:
            self._names = [item.name for item in self]
        return self._names

    def __contains__(self, name: object) -> bool:
        return str(name).lower() in self._by_name
