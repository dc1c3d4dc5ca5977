"""Sums up what changed in a list of columns, or of mappings between them, in one line."""

from collections.abc import Iterator

from adflint.diff.differences import Difference, Verb
from adflint.diff.secrecy import Hide
from adflint.diff.tree import Subtree
from adflint.model.canonical import is_data
from adflint.model.node import member
from adflint.model.resources import COLUMN_LISTS
from adflint.reports.view import counted, some_of
from adflint.source.document import Json

_MAPPINGS = "mappings"
_FEW_NAMED = 4


def is_column_list(tree: Subtree) -> bool:
    return bool(tree.members and tree.path) and tree.path[-1] in (*COLUMN_LISTS, _MAPPINGS) and not is_data(tree.path)


def column_difference(old: Subtree | None, new: Subtree | None, label: str, hide: Hide) -> Difference:
    values = [tree and tree.shown(hide) for tree in (old, new)]
    before, after = map(_columns, values)
    noun = "mapping" if label.lower().endswith(_MAPPINGS) else "column"
    if not (before and after):
        note = f"{counted(len(before or after), noun)}: {some_of([*before, *after], _FEW_NAMED)}"
    else:
        kept = [name for name in after if name in before]
        alike: dict[str, list[str]] = {}
        for name in (it for it in kept if before[it] != after[it]):
            alike.setdefault(_changes(before[name], after[name]), []).append(name)
        groups = {
            "added": [name for name in after if name not in before],
            "removed": [name for name in before if name not in after],
            "changed": [f"{some_of(names, _FEW_NAMED)} ({change})" for change, names in alike.items()],
        }
        parts = [f"{verb} {some_of(names)}" for verb, names in groups.items() if names]
        parts += ["reordered"] * (kept != [name for name in before if name in after])
        size = counted(len(after), noun) + (f" (was {len(before):,})" if len(before) != len(after) else "")
        note = f"{size}: {'; '.join(parts) or 'changed in what is masked'}"
    return Difference(Verb.between(old, new), label, values[0], values[1], note, is_summary=True)


def _columns(value: Json) -> dict[str, dict[str, Json]]:
    """Return what is said of each column, by its name."""
    columns: dict[str, dict[str, Json]] = {}
    if isinstance(value, dict):  # A JSON Schema, as hierarchical data has.
        for path, leaf in _flat(value):
            steps = [step for step in path[:-1] if step not in ("properties", "items")]
            columns.setdefault(".".join(steps) or "$", {})[".".join(path)] = leaf
        return columns
    for number, item in enumerate(value or (), 1):
        ends = [_name(member(item, end)) for end in ("source", "sink")]
        name = " to ".join(dict.fromkeys(it or "nothing" for it in ends)) if any(ends) else _name(item)
        name = name or f"no. {number}"
        columns[f"{name} (no. {number})" if name in columns else name] = {".".join(at): it for at, it in _flat(item)}
    return columns


def _name(column: Json) -> str:
    return str(member(column, "name") or member(column, "path") or member(column, "ordinal") or "")


def _flat(value: Json, path: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], Json]]:
    if not isinstance(value, dict):
        yield path, value
        return
    for key, inner in value.items():
        yield from _flat(inner, (*path, key))


def _changes(old: dict[str, Json], new: dict[str, Json]) -> str:
    def shown(value: Json) -> str:
        return "none" if value is None else str(value) or '""'

    keys = (key for key in {**old, **new} if old.get(key) != new.get(key))
    return ", ".join(f"{it.rpartition('properties.')[2]} {shown(old.get(it))} -> {shown(new.get(it))}" for it in keys)
