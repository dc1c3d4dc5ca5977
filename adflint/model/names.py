"""Lookup by name as the service does it, ignoring case."""

from collections.abc import Iterable, Iterator
from sys import intern
from typing import Generic, Protocol, TypeVar


class Named(Protocol):
    @property
    def name(self) -> str: ...


Item = TypeVar("Item", bound=Named)


class Names(Generic[Item]):
    """Named things. Iteration gives all of them in order; of two with one name, lookup gives the first."""

    __slots__ = ("_by_name", "_items", "_names")

    def __init__(self, items: Iterable[Item] = ()) -> None:
        self._items = list(items)
        self._by_name = {intern(item.name.lower()): item for item in reversed(self._items)}
        self._names: list[str] | None = None

    def get(self, name: str | None) -> Item | None:
        return None if name is None else self._by_name.get(name.lower())

    @property
    def names(self) -> list[str]:
        if self._names is None:
            self._names = [item.name for item in self._items]
        return self._names

    def __contains__(self, name: str) -> bool:
        return name.lower() in self._by_name

    def __iter__(self) -> Iterator[Item]:
        return iter(self._items)

    def __len__(self) -> int:
        return len(self._items)
