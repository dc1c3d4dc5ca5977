"""Compares two states of one factory. One that was added or removed is compared with an empty one."""

import os
from collections.abc import Callable, Iterator, Set

from adflint.deployment.environments import malformed_parts
from adflint.diff.companions import companions, is_implied, users_in_template
from adflint.diff.deployment import changed_values
from adflint.diff.differences import FactoryDiff, OwnerDiff, Unreadable, Verb
from adflint.diff.impact import affected_by
from adflint.diff.matching import Matching, ResourcePair
from adflint.diff.resources import file_of, resource_diff
from adflint.engine.masking import Masker
from adflint.model import Factory, Kind, Node, Resource
from adflint.model.deployment_file import DeploymentFormat
from adflint.model.factory import Unloaded
from adflint.source.document import Document
from adflint.source.files import Files
from adflint.source.paths import is_within, relative

# These hold more than values, so they are listed among the files that were not compared, too.
_READ_IN_PART = (DeploymentFormat.WORKFLOW, DeploymentFormat.FABRIC_CICD)


class _NoFiles(Files):
    def is_file(self, path: str) -> bool:
        return False


class FactoryComparer:
    """`is_wanted` tells which paths to report on. `compared` gathers the files that the result accounts for."""

    def __init__(
        self, old: Factory | None, new: Factory | None, is_wanted: Callable[[str], bool], masker: Masker
    ) -> None:
        either = new or old
        assert either
        nothing = Factory(either.root, _NoFiles([]), either.conventions, either.dialect)
        self._old, self._new = old or nothing, new or nothing
        self._verb = None if old and new else Verb.between(old, new)
        self._is_wanted = is_wanted
        self._masker = masker
        self._lost = {*_unreadable_in(self._old, self._new), *_unreadable_in(self._new, self._old)}
        self._matching = Matching(self._old, self._new, self._lost)
        self._changed: list[ResourcePair] = []
        self._unreadable: dict[Unreadable, None] = {}
        self._replaced: list[Node] = []
        held = [it.path for side in (self._old, self._new) for it in side.resources]
        held += [it.document.path for side in (self._old, self._new) for it in side.unloaded]
        self.compared = set(filter(is_wanted, held))

    def diff(self, changed_files: Set[str]) -> FactoryDiff:
        diffs = [*self._of_resources(), *self._of_unloaded(), *self._of_companions(changed_files)]
        diffs += self._of_deployment_files(changed_files)
        diffs.sort(key=lambda it: ([*Kind, "file"].index(it.kind), it.name.lower()))
        affected = affected_by(self._changed, self._replaced, self._lost, self._matching, self._masker.message)
        path, former_path = self._shown(self._new.root), self._shown(self._old.root)
        if path != former_path:
            return FactoryDiff(path, Verb.RENAMED, former_path, diffs, affected, [*self._unreadable])
        return FactoryDiff(path, self._verb, None, diffs, affected, [*self._unreadable])

    def _of_resources(self) -> Iterator[OwnerDiff]:
        for old, new in self._matching.pairs:
            sides = [it for it in (old, new) if it]
            if any(self._is_wanted(it.path) for it in sides) and not (old and new and _is_untouched(old, new)):
                self.compared.update(it.path for it in sides)
                if diff := resource_diff(sides[0].kind, (old, new), self._matching, self._masker, {}):
                    self._changed.append((old, new))
                    yield diff

    def _of_unloaded(self) -> Iterator[OwnerDiff]:
        """Yield the files that changed, and that hold no resource now or held none before."""
        before, after = (_unloaded_by_place(it) for it in (self._old, self._new))
        for place in sorted(before.keys() | after.keys()):
            was, now = before.get(place), after.get(place)
            entry = now or before[place]
            if not self._is_wanted(entry.document.path):
                continue
            old, new = (it.documents.get(_path_in(it, place[0])) for it in (self._old, self._new))
            if old and new and old.raw == new.raw and not entry.cause and not entry.document.problem:
                continue  # A resource that a template only refers to.
            notes = [self._note(it.document, it is was, it.cause) for it in (was, now) if it]
            if was and now and was.document.raw == now.document.raw:
                continue
            lost = [it for it in self._lost if is_within(it.path, _path_in(it.factory, place[0]))]
            self._changed += [(it, None) if it.factory is self._old else (None, it) for it in lost]
            is_whole_file = entry.name == "*"
            name = self._shown(entry.document.path) if is_whole_file else self._masker.message(entry.name)
            verb = Verb.CHANGED if lost else Verb.between(old, new)
            yield OwnerDiff("file" if is_whole_file else entry.kind, name, verb, note=notes[-1])

    def _of_companions(self, changed_files: Set[str]) -> Iterator[OwnerDiff]:
        for companion in companions(self._old, self._new, self._matching.pairs, changed_files):
            old, new, without, owner = companion
            sides = [it for it in (old, new) if it]
            if not any(self._is_wanted(it.path) for it in sides):
                continue
            self.compared.update(it.path for it in sides)
            if broken := [it for it in sides if it.document.problem]:
                notes = [self._note(it.document, it is old) for it in broken]
                is_said = any(entry.document is it.document for it in broken for entry in it.factory.unloaded)
                diff = None if is_said else OwnerDiff("file", sides[-1].name, Verb.between(old, new), note=notes[-1])
            elif is_implied(companion):
                continue
            else:
                diff = resource_diff("file", (old, new), self._matching, self._masker, without)
            if diff:
                self._changed += [owner] if owner else []
                self._replaced += [it.node for it in users_in_template(companion)]
                yield diff

    def _of_deployment_files(self, changed_files: Set[str]) -> Iterator[OwnerDiff]:
        sides = (self._old, self._new)
        formats = {file.document.path: file.format for side in sides for file in side.deployment_files}
        for path in sorted(filter(self._is_wanted, formats.keys() & changed_files)):
            if changes := list(changed_values(self._old, self._new, path, self._masker)):
                self._replaced += [node for _, targets in changes for node in targets]
                is_malformed = any(it.location.path == path for side in sides for it in malformed_parts(side))
                if not is_malformed and formats[path] not in _READ_IN_PART:
                    self.compared.add(path)
                verb = Verb.between(*(side.files.is_file(path) or None for side in sides))
                yield OwnerDiff("file", self._shown(path), verb, differences=[it for it, _ in changes])

    def _note(self, document: Document, is_old: bool, cause: str = "") -> str:
        """Record that a file is unreadable, and return why."""
        shape = f"It is no resource: {cause or 'it has no properties'}."
        reason = self._masker.with_files([document]).message(document.problem.message if document.problem else shape)
        self._unreadable[Unreadable(self._shown(document.path), is_old, reason)] = None
        return f"Not compared, since it {'could not be read before' if is_old else 'cannot be read'}. {reason}"

    def _shown(self, path: str) -> str:
        return self._masker.message(relative(path))


def _is_untouched(old: Resource, new: Resource) -> bool:
    if old.name != new.name or file_of(old) != file_of(new):
        return False
    # In Python, 1 equals True.
    return old.node.value == new.node.value and repr(old.node.value) == repr(new.node.value)


def _unreadable_in(factory: Factory, other: Factory) -> Iterator[Resource]:
    """Yield a factory's resources whose file cannot be read in its other state."""
    for entry in other.unloaded:
        place = _path_in(factory, relative(entry.document.path, other.root))
        for resource in factory.of_kind(entry.kind):
            is_whole_file = entry.name == "*" or not other.is_generated
            if is_within(resource.path, place) and (is_whole_file or entry.name == resource.name):
                yield resource


def _unloaded_by_place(factory: Factory) -> dict[tuple[str, str], Unloaded]:
    return {(relative(it.document.path, factory.root), it.name * factory.is_generated): it for it in factory.unloaded}


def _path_in(factory: Factory, inner: str) -> str:
    return os.path.normpath(os.path.join(factory.root, inner))
