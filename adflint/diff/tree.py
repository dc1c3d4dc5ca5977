"""The canonical form as a tree, in which an item of a list can be paired with one at another index."""

from collections.abc import Collection, Hashable, Iterator
from functools import cached_property

from adflint.diff.secrecy import Hide, shown_value
from adflint.findings import Pointer
from adflint.model import Node
from adflint.model.canonical import is_data, settings_below, value_form
from adflint.source.document import Json

_NAMES_OF_AN_ITEM = ("name", "key", "pipelineReference.referenceName")


class Subtree:
    """A value at a canonical `path`. `member` is that value in the file, and `node` what its wrapper holds."""

    def __init__(self, path: Pointer, member: Node) -> None:
        self.path = path
        self.key = member.pointer[-1] if member.pointer else ""
        """The last step as the file spells it."""
        self.member = member
        self.node = member.content
        self.is_list = isinstance(self.node.value, list)
        self.members: dict[str | int, Subtree] = {}

    @property
    def is_leaf(self) -> bool:
        return not self.members

    @cached_property
    def form(self) -> Hashable:
        if self.is_list and self.members:
            return "[]", *(it.form for it in self.members.values())
        if self.members:
            return "{}", *((step, it.form) for step, it in self.members.items())
        is_type = self.path[-1:] == ("type",) and not is_data(self.path) and self.node.string
        return self.node.string.lower() if is_type else value_form(self.node)

    @property
    def name(self) -> Node | None:
        """What an item of a list is called."""
        found = (it.content for path in _NAMES_OF_AN_ITEM for it in self.node.select(path))
        return next((it for it in found if it.string), None)

    def leaves(self) -> Iterator["Subtree"]:
        if self.is_leaf:
            yield self
        for member in self.members.values():
            yield from member.leaves()

    def in_file_order(self) -> list[tuple[str | int, "Subtree"]]:
        places = {key: place for place, key in enumerate(self.node.value)} if isinstance(self.node.value, dict) else {}
        return sorted(self.members.items(), key=lambda it: places.get(it[1].key, 0))

    def shown(self, hide: Hide) -> Json:
        """Return the value without wrappers and secrets."""
        if self.is_leaf:
            return shown_value(self.node, hide)
        if self.is_list:
            return [it.shown(hide) for it in self.members.values()]
        return {hide(str(it.key)): it.shown(hide) for _, it in self.in_file_order()}


def tree_of(top: Node, without: Collection[Pointer]) -> Subtree | None:
    """Return what a node says, if anything."""
    root = Subtree((), top)
    leaves = settings_below(top, without)
    for path, leaf in leaves:
        tree = root
        for step in path:
            if step not in tree.members:
                tree.members[step] = Subtree((*tree.path, step), tree.node[step])
            tree = tree.members[step]
        tree.node = leaf
    return root if leaves else None
