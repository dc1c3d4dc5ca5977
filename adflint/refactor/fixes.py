"""Applies the fixes of a check in memory, round by round."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Sequence

from adflint.engine.discovery import Overlay
from adflint.engine.results import Report, Result
from adflint.findings import Edit, EditKind, FixGrade, Severity
from adflint.layouts.surroundings import hidden_from, is_shared, outsiders_of
from adflint.model import Factory
from adflint.refactor.changes import Change, RefactorError, faults_in
from adflint.refactor.fix_round import FixRound

Check = Callable[[Overlay], Report]
"""Checks the files on disk with some contents laid over them."""

# A fix may overlap another, or uncover one, so it takes rounds. Real ones settle in a few.
_MOST_ROUNDS = 40


def plan_fixes(check: Check, *, unsafe: bool = False, full_check: Check | None = None) -> "Fixing":
    """Apply fixes in memory until none is left, so that a second run changes nothing.

    If `check` runs only some rules, `full_check` runs all: an unsafe fix must bring no finding of those either.
    """
    fixing = Fixing(check, full_check, (FixGrade.SAFE, FixGrade.UNSAFE) if unsafe else (FixGrade.SAFE,))
    rounds = 0
    while step := fixing.next_round():
        rounds += fixing.attempt(step)
        if rounds > _MOST_ROUNDS:
            rules = ", ".join(sorted({result.rule for result in step.taken}))
            raise RefactorError(
                f"The fixes of {rules} never settle. No file was changed; leave them out with --ignore."
            )
    return fixing


class Fixing:
    """`report` is that of the files with the `changes` made."""

    def __init__(self, check: Check, full_check: Check | None, grades: Sequence[FixGrade]) -> None:
        self._check, self._full_check, self._grades = check, full_check, grades
        self.report = check({})
        self.applied: Counter[str] = Counter()
        """The findings that are mended, by rule."""
        self.left: dict[str, set[str]] = {}
        """Why some fixes were left out, with their rules."""
        fixable = dict.fromkeys(it.factory for it in _fixable(self.report, grades))
        self.unseen = {factory: hidden[0] for factory in fixable if (hidden := hidden_from(factory))}
        """The factories that have fixes and were not seen whole, which are left alone."""
        # No fix changes what surrounds a factory, so that is asked of the first check's, which remember it.
        self._originals = {factory.root: factory for factory in self.report.factories}
        self._changes: dict[str, Change] = {}
        self._full_report: Report | None = None
        self._withheld: set[str] = set()
        self._deferred: set[str] = set()

    @property
    def changes(self) -> list[Change]:
        return sorted(change for change in self._changes.values() if change.old != change.new)

    @property
    def unasked(self) -> int:
        """How many more findings the unsafe fixes would mend."""
        return sum(it.fix.is_complete for it in _fixable(self.report, {FixGrade.UNSAFE} - {*self._grades}) if it.fix)

    def next_round(self) -> FixRound | None:
        """Return fixes of one grade, the safe ones first."""
        for grade in self._grades:
            step = FixRound(self._changes)
            for result in _fixable(self.report, (grade,)):
                if self._may_apply(result):
                    step.offer(result)
            if step.taken:
                return step
        if not self._deferred:
            return None
        self._deferred.clear()
        return self.next_round()

    def attempt(self, step: FixRound) -> bool:
        """Keep a round if it brings no new error, and for unsafe fixes no new warning. Return whether it is kept."""
        is_safe = all(it.fix and it.fix.safe for it in step.taken)
        proposed = self._changes | step.changes()
        after, full_after = self._check(_overlay_of(proposed)), None
        added = _added(self.report, after, Severity.ERROR if is_safe else Severity.WARNING)
        if self._full_check and not is_safe and not added:
            self._full_report = self._full_report or self._full_check(_overlay_of(self._changes))
            full_after = self._full_check(_overlay_of(proposed))
            added = _added(self._full_report, full_after, Severity.WARNING)
        if added:
            self._blame(added, step.taken)
        else:
            self.report, self._full_report, self._changes = after, full_after, proposed
            self.applied.update(step.mended)
        return not added

    def _blame(self, added: list[Result], fixed: list[Result]) -> None:
        """Withhold the fixes that brought findings. If they may be of several rules, try one rule's by themselves."""
        # `added` also holds the old findings of the same rules in the same files.
        known = {it.fingerprint for report in (self.report, self._full_report) if report for it in report.results}
        added = [it for it in added if it.fingerprint not in known] or added
        suspects = _nearest_to(added, fixed)
        if others := [it for it in suspects if it.rule != suspects[0].rule]:
            self._deferred.update(it.fingerprint for it in others)
            return
        kind = "error" if any(it.severity is Severity.ERROR for it in added) else "warning"
        for suspect in suspects:
            self._withhold(suspect, f"the result would have a new {kind}")

    def _may_apply(self, result: Result) -> bool:
        factory = self._originals[result.factory.root]
        if factory in self.unseen or result.fingerprint in self._withheld or result.fingerprint in self._deferred:
            return False
        for edit in result.fix.edits if result.fix else ():
            if edit.kind is EditKind.REMOVE and (reason := _why_to_keep(edit, factory)):
                self._withhold(result, reason)
                return False
        return True

    def _withhold(self, result: Result, reason: str) -> None:
        self._withheld.add(result.fingerprint)
        self.left.setdefault(reason, set()).add(result.rule)


def _overlay_of(changes: dict[str, Change]) -> Overlay:
    return {path: change.new for path, change in changes.items()}


def _added(before: Report, after: Report, threshold: Severity) -> list[Result]:
    """Return the findings that reach `threshold`, of each rule that has more of them than before in some file."""

    def kinds(*results: Result) -> Counter[tuple[str, str]]:
        return Counter((it.rule, at.path) for it in results for at in (it.place, *(note.place for note in it.repeats)))

    faults = faults_in(after, threshold)
    surplus = kinds(*faults) - kinds(*faults_in(before, threshold))
    return [result for result in faults if kinds(result) & surplus]


def _fixable(report: Report, grades: Collection[FixGrade]) -> list[Result]:
    return [it for it in report.results if it.fix and it.fix.grade in grades and not it.factory.is_generated]


def _why_to_keep(removal: Edit, factory: Factory) -> str | None:
    """Say what outside the model may use a member."""
    if is_shared(factory, removal.location.path):
        return "another factory may share the file, through a link or a submodule"
    name = removal.location.pointer[-1]
    if isinstance(name, str):
        word = re.compile(rf"(?<![^\W_]){re.escape(name.lower())}(?![^\W_])")
        if any(it.is_for_deployment and word.search(it.text) for it in outsiders_of(factory)):
            return "a deployment file names what they would remove"
    return None


def _nearest_to(findings: list[Result], fixed: list[Result]) -> list[Result]:
    """Return the fixes in the same members as some findings, or else in the same files, or else all."""
    places = [place.location for it in findings for place in (it.place, *(note.place for note in it.related))]
    for depth in (2, 1):
        near = {place[:depth] for place in places}
        if found := [it for it in fixed if it.fix and any(edit.location[:depth] in near for edit in it.fix.edits)]:
            return found
    return fixed
