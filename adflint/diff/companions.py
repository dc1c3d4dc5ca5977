"""The files, and parts of files, that belong to a factory and hold none of the model's resources.

These are Synapse's SQL scripts, private endpoints, the files beside a Fabric item, and a template's parameters.
"""

import json
import os
from collections.abc import Iterator, Sequence, Set
from typing import NamedTuple

from adflint.diff.matching import ResourcePair
from adflint.findings import Pointer
from adflint.layouts.git import is_unmodelled_file
from adflint.model import Dialect, Factory, Resource
from adflint.model.canonical import path_in
from adflint.source.paths import is_within, relative

_IDENTITY = ".platform"
_DISPLAY_NAME = ("metadata", "displayname")


class Companion(NamedTuple):
    """Each state is wrapped as a resource without a kind. `owner` is the Fabric item that the file belongs to."""

    old: Resource | None
    new: Resource | None
    without: dict[Resource, list[Pointer]]
    owner: ResourcePair | None = None


def companions(old: Factory, new: Factory, pairs: Sequence[ResourcePair], changed: Set[str]) -> Iterator[Companion]:
    if old.is_generated or new.is_generated:
        yield from _of_templates(old, new, changed)
    elif Dialect.FABRIC in (old.dialect, new.dialect):
        for pair in pairs:
            yield from _of_item(pair, changed)
    else:
        for name in _names([old.root, new.root], changed):
            if is_unmodelled_file(os.path.join(new.root, name), new.root):
                was, now = (_file(it, os.path.join(it.root, name), name) for it in (old, new))
                yield Companion(was, now, {})


def _of_templates(old: Factory, new: Factory, changed: Set[str]) -> Iterator[Companion]:
    def by_name(factory: Factory) -> dict[str, str]:
        return {"" if path == factory.root else os.path.basename(path): path for path in factory.documents}

    before, after = by_name(old), by_name(new)
    for name in sorted(before.keys() | after.keys()):
        paths = (before.get(name), after.get(name))
        if changed.isdisjoint(paths):
            continue
        shown = os.path.basename(after.get(name) or before[name])
        was, now = (_file(it, path, shown) if path else None for it, path in zip((old, new), paths, strict=True))
        without = {
            file: [path_in(file.node, it.node) for it in file.factory.resources if it.path == file.path]
            for file in filter(None, (was, now))
        }
        yield Companion(was, now, without)


def _of_item(pair: ResourcePair, changed: Set[str]) -> Iterator[Companion]:
    items = [it for it in pair if it]
    for name in _names([os.path.dirname(it.path) for it in items], changed):
        if name not in (_IDENTITY, ".schedules", "settings.json", "item.metadata.json", "item.config.json"):
            continue
        shown = f"{os.path.basename(os.path.dirname(items[-1].path))}/{name}"
        was, now = (it and _file(it.factory, os.path.join(os.path.dirname(it.path), name), shown) for it in pair)
        yield Companion(was, now, {it: [_DISPLAY_NAME] for it in (was, now) if it}, pair)


def users_in_template(companion: Companion) -> Iterator[Resource]:
    """Yield the resources that read a template's changed parameters and variables."""
    old, new = companion.old, companion.new
    if not (old and new and new.factory.is_generated):
        return
    reads = [
        f"{section}('{name.lower()}')"
        for section in ("parameters", "variables")
        for name, node in new.node[section].members()
        if node.value != old.node[section][name].value
    ]
    for resource in new.factory.resources if reads else ():
        text = json.dumps(resource.node.value, ensure_ascii=False).lower()
        if any(read in text for read in reads):
            yield resource


def is_implied(companion: Companion) -> bool:
    """Tell whether a file only came or went with its item, and says nothing but who that is."""
    file = companion.new or companion.old
    return bool(file and companion.owner and None in companion.owner and os.path.basename(file.path) == _IDENTITY)


def _names(folders: Sequence[str], changed: Set[str]) -> list[str]:
    return sorted({relative(path, folder) for folder in set(folders) for path in changed if is_within(path, folder)})


def _file(factory: Factory, path: str, name: str) -> Resource | None:
    path = os.path.normpath(path)
    if not factory.files.is_file(path):
        return None
    document = factory.files.document(path)
    return Resource(factory, document, name, document.data)
