"""Compares the settings of two states of an activity, a resource or a file."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import zip_longest
from typing import NamedTuple

from adflint.diff.columns import column_difference, is_column_list
from adflint.diff.differences import Difference, Verb
from adflint.diff.matching import Matching, paired_by
from adflint.diff.secrecy import Hide, is_wholly_secret, secret_note, shown_value
from adflint.diff.tree import Subtree
from adflint.expressions.gaps import MASK
from adflint.model.canonical import default_at, is_unordered

_DECLARATIONS = (("parameters",), ("variables",), ("globalparameters",), ("libraryvariables",))
_MOST_IN_ONE_LINE = 8
"""So many values of a new list, item or declaration are shown together. More get a line each."""

_Pair = tuple[Subtree | None, Subtree | None]


class SettingsComparer(NamedTuple):
    matching: Matching
    hide: Hide

    def differences(self, old: Subtree | None, new: Subtree | None, label: str = "") -> Iterator[Difference]:
        either = new or old
        if either is None or (old and new and old.form == new.form and not _is_respelt_above(old, new)):
            return
        sides = [it for it in (old, new) if it]
        if all(it.is_leaf for it in sides):
            yield from self._of_leaves(old, new, either, label)
        elif all(map(is_column_list, sides)):
            yield column_difference(old, new, label, self.hide)
        elif _is_one_value(old, new, either):
            yield from self._of_whole(old, new, either, label)
        elif either.is_list:
            yield from self._of_items(old, new, either, label)
        else:
            yield from self._of_members(old, new, f"{label}." if label else "")

    def _of_leaves(self, old: Subtree | None, new: Subtree | None, either: Subtree, label: str) -> Iterator[Difference]:
        if old and new and self.matching.follows_rename(old.node, new.node):
            return
        default = default_at(either.path)
        before, after = (it.shown(self.hide) if it else default for it in (old, new))
        if not (old and new):
            yield Difference(Verb.between(old, new) if default in (None, "") else Verb.CHANGED, label, before, after)
            return
        if any(is_wholly_secret(it.node) for it in (old, new)):  # What takes a secret's place is likely one too.
            before, after = (MASK if it.node.text else shown for it, shown in ((old, before), (new, after)))
        if old.node.value == new.node.value and bool(old.node.expression) != bool(new.node.expression):
            note = "now an expression" if new.node.expression else "no longer an expression"
        else:
            note = secret_note([old.node], [new.node], before, after)
        yield Difference(Verb.CHANGED, label, before, after, note)

    def _of_whole(self, old: Subtree | None, new: Subtree | None, either: Subtree, label: str) -> Iterator[Difference]:
        was, now = (list(it.leaves()) if it else [] for it in (old, new))
        if not is_unordered(either.path) or {it.form for it in was} != {it.form for it in now}:
            before, after = (it and it.shown(self.hide) for it in (old, new))
            note = secret_note([it.node for it in was], [it.node for it in now], before, after)
            yield Difference(Verb.between(old, new), label, before, after, note)

    def _of_members(self, old: Subtree | None, new: Subtree | None, prefix: str) -> Iterator[Difference]:
        before, after = (dict(it.in_file_order()) if it else {} for it in (old, new))
        if not (old and new) and "referencename" in (before or after):
            (before or after).pop("type", None)  # The place of a reference says what it refers to.
        for step in [it for it in before if it not in after]:
            if (key := self.matching.new_key(before[step].member)) and key in after and key not in before:
                before[key] = before.pop(step)
        for step in {**after, **before}:
            was, now = before.get(step), after.get(step)
            name = self.hide(str((now or before[step]).key))
            if was and now and was.key != now.key and _is_declaration(now):
                yield Difference(Verb.RENAMED, prefix + name, self.hide(str(was.key)), name)
            yield from self.differences(was, now, prefix + name)

    def _of_items(self, old: Subtree | None, new: Subtree | None, either: Subtree, label: str) -> Iterator[Difference]:
        before, after = (list(it.members.values()) if it else [] for it in (old, new))
        goes_by_name = is_unordered(either.path)
        for was, now in self._by_name(before, after) if goes_by_name else _by_place(before, after):
            if item := now or was:
                name = shown_value(item.name, self.hide) if goes_by_name and item.name else item.key
                yield from self.differences(was, now, f"{label}[{name}]")

    def _by_name(self, before: list[Subtree], after: list[Subtree]) -> Iterator[_Pair]:
        pairs = paired_by(before, after, lambda it: it.form, lambda it: it.name and it.name.string.lower())
        taken = set(pairs.values())
        added = [it for it in after if it not in taken]
        for old in before:
            if new := pairs.get(old) or next((it for it in added if self._is_successor(old, it)), None):
                added = [it for it in added if it is not new]
            yield old, new
        yield from ((None, new) for new in added)

    def _is_successor(self, old: Subtree, new: Subtree) -> bool:
        if old.name and new.name:
            return self.matching.follows_rename(old.name, new.name)
        return not old.name and not new.name


def _by_place(before: list[Subtree], after: list[Subtree]) -> Iterator[_Pair]:
    matcher = SequenceMatcher(None, [it.form for it in before], [it.form for it in after])
    for action, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        if action != "equal":
            yield from zip_longest(before[old_start:old_end], after[new_start:new_end])


def _is_one_value(old: Subtree | None, new: Subtree | None, either: Subtree) -> bool:
    """Tell whether values are better shown whole than member by member."""
    if old and new and (old.is_leaf or new.is_leaf or old.is_list != new.is_list):
        return True
    if all(it.is_list and all(item.is_leaf for item in it.members.values()) for it in (old, new) if it):
        return not any(leaf.node.expression for it in (old, new) if it for leaf in it.leaves())
    leaves = list(either.leaves())
    is_short = len(leaves) <= _MOST_IN_ONE_LINE and not any("\n" in it.node.string for it in leaves)
    is_item = len(either.path) > 1 and isinstance(either.path[-1], int) and "referencename" not in either.members
    return not (old and new) and is_short and (is_item or _is_declaration(either))


def _is_declaration(tree: Subtree) -> bool:
    return tree.path[:-1] in _DECLARATIONS


def _is_respelt_above(old: Subtree, new: Subtree) -> bool:
    """Tell whether declarations may stand below two trees: a name's case is no part of the form, yet people see it."""
    return bool(old.members) and (not new.path or new.path in _DECLARATIONS)
