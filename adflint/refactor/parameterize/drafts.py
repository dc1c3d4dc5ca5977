"""A factory as it would be after some changes, which exist only in memory."""

from collections import Counter
from collections.abc import Mapping
from functools import cached_property

from adflint.analysis.graphs import components
from adflint.engine.check import Checker
from adflint.findings import Severity
from adflint.model import Factory
from adflint.refactor.changes import Change, RefactorError, faults_in
from adflint.refactor.writing import expect_unchanged
from adflint.source.document import Document
from adflint.source.files import Files


class Draft:
    def __init__(self, checker: Checker, factory: Factory, original: "Draft | None" = None) -> None:
        self.factory = factory
        self._checker = checker
        self._original = original or self

    def after(self, contents: Mapping[str, bytes | None]) -> "Draft":
        """Return the draft in which some files have other contents. None stands for no file."""
        if not contents:
            return self
        files = Files(self.factory.files.named, {**self.factory.files.overlay, **contents})
        for path, document in self.factory.documents.items():
            if path not in contents and type(document) is Document:
                files.adopt(document)  # It need not be parsed and searched again.
        return Draft(self._checker, self._loaded(files), self._original)

    @cached_property
    def faults(self) -> Counter[tuple[Severity, str, str]]:
        """Count the errors and warnings by what stays the same when a file is edited: severity, rule and path."""
        report = self._checker.check_factory(self.factory, lambda _: True, at_each_place=True)
        return Counter((it.severity, it.rule, it.place.path) for it in faults_in(report))

    def changes(self) -> list[Change]:
        """Return the changes to the files on disk, in an order in which every reference resolves after each.

        New files come first, each after those that it uses. Deletions come last, each before those that it used.
        """
        old, contents = self._original.factory, self.factory.files.overlay
        written = _used_first(self.factory, [path for path, new in contents.items() if new is not None])
        deleted = _used_first(old, [path for path, new in contents.items() if new is None])
        ordered = sorted(written, key=lambda path: path in old.documents) + deleted[::-1]
        changes = (Change(path, _content(old, path), contents[path]) for path in ordered)
        return [it for it in changes if it.old != it.new]

    def expect_files_unchanged(self) -> None:
        """Refuse to go on if any file changed or appeared since it was read: it may use something that is to go."""
        factory = self._original.factory
        now = self._loaded(Files(factory.files.named))
        paths = {it.path for each in (factory, now) for it in each.resources}
        paths |= now.documents.keys() - factory.documents.keys()
        expect_unchanged((path, _content(factory, path)) for path in paths)

    def _loaded(self, files: Files) -> Factory:
        factory = self.factory
        for found in self._checker.factories_at(factory.root, files):
            if found.root == factory.root and found.dialect is factory.dialect:
                return found
        raise RefactorError(f"'{factory.name}' changed while adflint was at work. No file was changed.")


def _content(factory: Factory, path: str) -> bytes | None:
    return factory.documents[path].raw if path in factory.documents else None


def _used_first(factory: Factory, paths: list[str]) -> list[str]:
    used: dict[str, list[str]] = {path: [] for path in paths}
    for resource in (it for it in factory.resources if it.path in used):
        used[resource.path] += (
            target.path for it in resource.references if (target := it.target) and target.path in used
        )
    return [path for component in components(paths, used.__getitem__) for path in component]
