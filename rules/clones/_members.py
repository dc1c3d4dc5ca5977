"""Words for the members of a group of clones."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from adflint.analysis.clones.mergeable import Clone, Partition
from adflint.analysis.clones.obstacles import Obstacles
from adflint.api import Activity, Related, Resource


def others(members: Sequence[Activity | Resource]) -> str:
    """Name the members after the first, or count them."""
    return f"'{members[1].name}'" if len(members) == 2 else f"{len(members) - 1} others"


def as_related(members: Iterable[Activity | Resource]) -> Iterator[Related]:
    return (Related(f"{member.label} is one of them.", member.location) for member in members)


def merging_help(
    members: Sequence[Clone],
    partition: Callable[[Sequence[Clone], Obstacles], Partition[Clone]],
    options: Sequence[str],
    result: str,
    by_hand: str,
) -> str:
    """Give the command that merges the members into `result`, if it would merge any. Otherwise give `by_hand`."""
    if not members[0].factory.is_whole:
        return by_hand
    found = partition(members, Obstacles())
    if not (groups := found.groups()):
        found.obstacles.drop_schemas = True  # The partition is kept, since its forms are costly.
        groups, options = found.groups(), [*options, "--drop-schemas"]
    if not groups:
        return by_hand
    command, merged = " ".join(["adflint parameterize", *options]), sum(map(len, groups))
    extent = "them" if merged == len(members) else f"{merged} of them"
    return f"Run '{command}' to merge {extent} into {result if len(groups) == 1 else len(groups)}."
