"""A group of clones, and the values that tell its members apart."""

import json
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Generic, TypeVar

from adflint.analysis.secrets.vocabulary import may_be_secret
from adflint.model.lazy import lazy

Member = TypeVar("Member")
Values = Sequence[tuple[str, object]]
"""The constants of one member, each with a name, in an order that all members of its group share."""

_SHOWN_MEMBERS, _SHOWN_VALUES, _SHOWN_LENGTH = 3, 4, 60


class Clones(Generic[Member]):
    """Two or more things with the same key, and the constants of each."""

    def __init__(self, members: list[Member], values: list[Values]) -> None:
        self.members = members
        self.values = values

    @lazy
    def differences(self) -> dict[str, int]:
        """The position of each value in which members differ, under a name of its own. Repeats count once."""
        found: dict[str, int] = {}
        uses: Counter[str] = Counter()
        seen: set[tuple[object, ...]] = set()
        for index, (name, _) in enumerate(self.values[0]):
            column = tuple(values[index][1] for values in self.values)
            if len(set(column)) > 1 and column not in seen:
                seen.add(column)
                uses[name] += 1
                found[f"{name}{uses[name]}" if uses[name] > 1 else name] = index
        return found

    def listing(self) -> str:
        """Return the start of the list that a ForEach would take, with all that may be a secret left out."""
        shown = list(self.differences.items())[:_SHOWN_VALUES]
        rows = ({name: _shown(name, it[index][1]) for name, index in shown} for it in self.values[:_SHOWN_MEMBERS])
        items = [json.dumps(row, ensure_ascii=False) for row in rows]
        return f"[{', '.join(items)}{', ...' if len(self.values) > _SHOWN_MEMBERS else ''}]"


def group(members: Iterable[Member], key: Callable[[Member], tuple[Hashable, Values] | None]) -> list[Clones[Member]]:
    """Return the groups of members with equal keys. A member without a key is in none."""
    groups: dict[Hashable, Clones[Member]] = {}
    for member in members:
        if found := key(member):
            clones = groups.setdefault(found[0], Clones([], []))
            clones.members.append(member)
            clones.values.append(found[1])
    return [clones for clones in groups.values() if len(clones.members) > 1]


def with_peers(members: Iterable[Member], rough_key: Callable[[Member], Hashable]) -> list[Member]:
    """Return the members worth a closer look: they share with another a cheap key in which clones agree."""
    keys = {member: rough_key(member) for member in members}
    counts = Counter(keys.values())
    return [member for member, it in keys.items() if counts[it] > 1]


def _shown(name: str, value: object) -> object:
    # Queries, bodies and addresses can hold anything, so only what looks like a name or a path is shown.
    if not isinstance(value, str):
        return "..." if may_be_secret(name, "") else value
    is_name = len(value) <= _SHOWN_LENGTH and all(it.isalnum() or it in " _-./*[]" for it in value)
    return value if is_name and not may_be_secret(name, value) else "..."
