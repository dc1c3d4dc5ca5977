"""Findings as reports show them: with lines, columns, the names around them and a fingerprint, and without secrets."""

from typing import NamedTuple

from adflint.api import Edit, Factory, Fix, Resource, Rule, Severity
from adflint.engine.identity import Key
from adflint.engine.sources import Place, Snippet, SourceFile, Sources
from adflint.engine.walk import Crash
from adflint.model.lazy import lazy
from adflint.source.edits import check_fit, replacements


class Note(NamedTuple):
    message: str
    place: Place


class Replacement(NamedTuple):
    """`text` is as it goes into the file, JSON escapes included."""

    place: Place
    text: str


class Remedy:
    """A result's fix. Raises LookupError if an edit does not fit its file."""

    def __init__(self, fix: Fix, sources: Sources, *, is_complete: bool) -> None:
        self.title, self.grade, self.safe, self.edits = fix.title, fix.grade, fix.safe, fix.edits
        self.is_complete = is_complete
        """Whether it mends every place of the finding."""
        self._by_file: dict[SourceFile, list[Edit]] = {}
        for edit in sorted(fix.edits, key=lambda it: it.location.path):
            self._by_file.setdefault(sources.file(edit.location.path), []).append(edit)
        for file, edits in self._by_file.items():
            check_fit(file.document, edits)

    @lazy
    def replacements(self) -> list[Replacement]:
        """The edits as text, for when no other fix is applied with this one."""
        return [
            Replacement(Place(file, location, span), text)
            for file, edits in self._by_file.items()
            for location, span, text in replacements(file.positions(), edits)
        ]


class Result(NamedTuple):
    rule: str
    severity: Severity
    message: str
    help: str | None
    factory: Factory
    resource: Resource | None
    activity: str | None
    place: Place
    related: tuple[Note, ...]
    flow: tuple[Note, ...]
    """Those of `related` that are the steps of a value's path, from its origin on."""
    repeats: tuple[Note, ...]
    """Those of `related` that are other places with the same cause. They come last."""
    fix: Remedy | None
    fingerprint: str


class Stale(NamedTuple):
    """An entry of the baseline at `path` that has fewer findings than it had."""

    path: str
    factory: str
    key: Key


class Report:
    """`results` are sorted by path, position and rule, and `rules` are those that were selected."""

    def __init__(self) -> None:
        self.results: list[Result] = []
        self.fingerprints: set[str] = set()
        self.crashes: dict[str, Crash] = {}
        self.stale: list[Stale] = []
        self.rules: dict[str, type[Rule]] = {}
        self.sources: dict[Factory, Sources] = {}
        self.files = 0
        self.expressions = 0
        self.suppressed = 0
        self.in_baseline = 0
        self.inherited = 0
        """How many findings the merge base has too."""

    @property
    def factories(self) -> list[Factory]:
        return list(self.sources)

    def count(self, severity: Severity) -> int:
        return sum(result.severity is severity for result in self.results)

    def fails(self, threshold: Severity = Severity.WARNING) -> bool:
        """Tell whether a finding is at least as grave as `threshold`."""
        return any(result.severity.reaches(threshold) for result in self.results)

    def snippet(self, result: Result, place: Place | None = None) -> Snippet:
        """Return the masked source line of a result, or of one of its related places."""
        return self.sources[result.factory].snippet(place or result.place)
