"""One factory that stays loaded between keystrokes, with the configuration that governs it."""

from collections.abc import Callable, Collection

from adflint import UsageError
from adflint.engine.check import Checker
from adflint.engine.own_files import FILE_NAMES, candidates
from adflint.engine.results import Report
from adflint.layouts import factories_at, reload
from adflint.layouts.deployment_files import CHECKED_ENDINGS
from adflint.layouts.entries import kind_by_content
from adflint.model import Conventions, Factory
from adflint.model.node import member
from adflint.server.json_recovery import RecoveredJson
from adflint.server.watching import Buffers, WatchedFiles, stamp
from adflint.source.document import Document

_SHAPING_A_FACTORY = (*CHECKED_ENDINGS, ".platform", ".gitignore")
_NO_FINDINGS = Report()


class Project:
    """What the file at `path` belongs to. For ordinary JSON, `factory` is None."""

    def __init__(self, path: str, buffers: Buffers, new_checker: Callable[[], Checker], config: str | None) -> None:
        self._path = path
        self._files = WatchedFiles(path, buffers)
        self._settings = {file: stamp(file) for file in (*candidates(path, *FILE_NAMES), config) if file}
        self._checker: Checker | UsageError
        self._report: tuple[frozenset[str], Report] | None = None
        try:
            self._checker = new_checker()
            factory = next(self._checker.factories_at(path, self._files), None)
            if factory and (accepted := self._checker.baseline_path(factory)):
                self._settings[accepted] = stamp(accepted)
        except UsageError as error:
            # Hover and completion do without a configuration.
            self._checker = error
            factory = next(factories_at(path, self._files, Conventions()), None)
        self.factory = factory if factory and _is_part_of(path, factory) else None

    def holds(self, path: str) -> bool:
        return path in self.factory.documents if self.factory else path == self._path

    def follow_changes(self) -> bool:
        """Take in what has changed, in buffers and on disk. Return False if the project must be loaded anew."""
        if any(stamp(file) != version for file, version in self._settings.items()):
            return False
        return all(map(self._follow, sorted(self._files.changes())))

    def report(self, paths: Collection[str]) -> Report:
        """Return the findings in some files: the very same report until something changes. May raise UsageError."""
        if self.factory is None:
            return _NO_FINDINGS
        if isinstance(self._checker, UsageError):
            raise self._checker.with_traceback(None)
        wanted = frozenset(paths)
        if self._report is None or self._report[0] != wanted:
            try:
                report = self._checker.check_factory(self.factory, wanted.__contains__, at_each_place=True)
                self._report = wanted, report
            except UsageError as error:  # Such as a damaged baseline. It stands until the settings change.
                self._checker = error
                raise
        return self._report[1]

    def _follow(self, path: str) -> bool:
        self._report = None
        if self.factory and reload(self.factory, path):
            return True
        if path.lower().endswith(_SHAPING_A_FACTORY) or self._files.has_seen(path) or self._files.is_folder(path):
            return False
        # Most likely an editor's swap file, but it may be a notebook that an analysis has been looking for.
        if self.factory:
            self.factory.replace(path, None)
        return True


def _is_part_of(path: str, factory: Factory) -> bool:
    return path in factory.documents and (not factory.is_lone_file or _is_surely_a_resource(factory.documents[path]))


def _is_surely_a_resource(document: Document) -> bool:
    """An editor sends any open JSON file, so outside a factory the test is stricter than that of `check`."""
    data = Document(document.path, RecoveredJson(document.text).content).data if document.problem else document.data
    properties = member(data, "properties") or data
    if isinstance(activities := member(properties, "activities"), list):
        return properties is not data or any(member(it, "typeProperties") for it in activities)
    return activities is None and kind_by_content(data) is not None and isinstance(member(properties, "type"), str)
