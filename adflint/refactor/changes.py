"""Changes to files, held in memory, and whether they break anything."""

from typing import NamedTuple

from adflint import UsageError
from adflint.engine.results import Report, Result
from adflint.findings import Severity


class RefactorError(UsageError):
    """A rewrite cannot be done safely. The message says why, and what state the files are in."""


class Change(NamedTuple):
    """A file's content before and after. None stands for no file."""

    path: str
    old: bytes | None
    new: bytes | None


def faults_in(report: Report, threshold: Severity = Severity.WARNING) -> list[Result]:
    """Return the findings that reach `threshold`, by which a change is judged."""
    if report.crashes:
        raise RefactorError(
            f"Rule '{min(report.crashes)}' crashed, so the result cannot be checked. No file was changed."
        )
    return [result for result in report.results if result.severity.reaches(threshold)]
