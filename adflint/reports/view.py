"""What the formats share: how to write paths, which advice to show, and how to name places and totals."""

import os
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cache

import click

from adflint.engine.results import Note, Report, Result, Stale
from adflint.engine.sources import Place
from adflint.findings import Severity
from adflint.model import Block
from adflint.reports.safety import inert
from adflint.source.paths import git_root, relative

LITTLE_ADVICE = 10
_MOST_NOTES = 8
_FEW_REPEATS = 5


class View:
    """How a report is to be shown. `fail_on` is None where nothing fails the run."""

    def __init__(
        self,
        *,
        all_advice: bool = False,
        fail_on: Severity | None = Severity.WARNING,
        colour: bool = False,
        encoding: str = "utf-8",
    ) -> None:
        self.all_advice = all_advice or fail_on is Severity.ADVICE
        self.fail_on = fail_on
        self.colour = colour
        self.encoding = encoding
        here = os.getcwd()
        self.path = cache(lambda path: relative(path, here))
        """From the working directory."""
        self.repository_path = cache(lambda path: _from_repository(path, here))
        """From the top of the repository, as hosting services want it."""

    def place(self, place: Place) -> str:
        return f"{self.path(place.path)}:{place.start.line}:{place.start.column}"

    def fails(self, result: Result) -> bool:
        return self.fail_on is not None and result.severity.reaches(self.fail_on)

    def line(self, text: str, colour: str | None = None, *, bold: bool = False) -> str:
        """Return text as it is safe to show on a terminal."""
        text = inert(text, self.encoding)
        return click.style(text, fg=colour, bold=bold or None) if self.colour and (colour or bold) else text

    def shown(self, report: Report) -> list[tuple[Result, int]]:
        """Return the results for a terminal or a log, each with the number of others that it stands for."""
        advice = Counter(result.rule for result in report.results if result.severity is Severity.ADVICE)
        is_digest = not self.all_advice and advice.total() > LITTLE_ADVICE
        shown = []
        for result in report.results:
            if not is_digest or result.severity is not Severity.ADVICE:
                shown.append((result, 0))
            elif result.rule in advice:
                shown.append((result, advice.pop(result.rule) - 1))
        return shown

    def gravest_first(self, report: Report) -> list[tuple[Result, int]]:
        """As `shown`, for services that keep only the first few."""
        return sorted(self.shown(report), key=lambda pair: list(Severity).index(pair[0].severity))


def _from_repository(path: str, here: str) -> str:
    path = os.path.realpath(path)
    return relative(path, git_root(path) or os.path.realpath(here))


def paragraphs(blocks: Iterable[Iterable[str]]) -> str:
    return "\n\n".join("\n".join(lines) for lines in blocks) + "\n"


def branch_name(block: Block) -> str:
    """Return "true", "false" or "default", and "" for any other list of activities."""
    return block.node.key.lower().removeprefix("if").removesuffix("activities")


def whereabouts(result: Result) -> str:
    """Name the place as Studio shows it: "pipeline 'Load', activity 'Copy orders'"."""
    resource = f"{result.resource.kind} '{result.resource.name}'" if result.resource else ""
    return f"{resource}, activity '{result.activity}'" if result.activity else resource


def in_full(result: Result, more: int = 0) -> str:
    """Return the message with its help and whereabouts, for formats that have only one field for them."""
    where = whereabouts(result)
    parts = (result.message, result.help, where and f"(in {where})", elsewhere(result), and_more(more))
    return " ".join(filter(None, parts))


def elsewhere(result: Result) -> str:
    """For formats that do not list related places."""
    return f"(also in {counted(len(result.repeats), 'other place')})" if result.repeats else ""


def notes_in_brief(result: Result, worded: Callable[[Note], str], *, omit: Note | None = None) -> list[str]:
    """Return as many of a result's related places as a person will read, with a count of the others."""
    own = [worded(it) for it in result.related[: len(result.related) - len(result.repeats)] if it is not omit]
    if len(own) > _MOST_NOTES:  # The two ends say most of a value's path.
        own[_MOST_NOTES - 2 : -1] = [f"... {len(own) - _MOST_NOTES + 1:,} more; --format json has them all"]
    if len(result.repeats) <= _MOST_NOTES:
        return [*own, *map(worded, result.repeats)]
    listed, rest = result.repeats[:_FEW_REPEATS], result.repeats[_FEW_REPEATS:]
    files = counted(len({note.place.path for note in rest}), "file")
    return [*own, *map(worded, listed), f"... {len(rest):,} more places in {files}; --format json has them all"]


def and_more(more: int) -> str:
    return f"({more:,} more like this; --advice lists them)" if more else ""


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def totals(report: Report) -> str:
    """Return the closing words: what was found, and what was left out."""
    nouns = (("error",), ("warning",), ("piece of advice", "pieces of advice"))
    found = [counted(n, *noun) for it, noun in zip(Severity, nouns, strict=True) if (n := report.count(it))]
    listed = " and ".join(filter(None, (", ".join(found[:-1]), *found[-1:])))
    checked = f"{counted(report.files, 'file')} of {counted(len(report.factories), 'factory', 'factories')}"
    nothing = "nothing new" if report.in_baseline or report.inherited else "nothing"
    return f"Found {listed or nothing} in {checked}. {left_out(report)}".strip()


def left_out(report: Report) -> str:
    reasons = {
        "in the baseline": report.in_baseline,
        "already in the merge base": report.inherited,
        "suppressed": report.suppressed,
    }
    parts = [f"{number:,} {reason}" for reason, number in reasons.items() if number]
    return f"Not shown: {', '.join(parts)}." if parts else ""


def stale_entry(stale: Stale) -> str:
    key = stale.key
    resource = key.resource if stale.factory == "." else f"{key.resource} of {stale.factory}"
    details = (key.activity and f", activity '{key.activity}'") + (key.subject and f": {key.subject}")
    return f"{key.rule} in {resource}{details}"


def some_of(names: Sequence[str], most: int | None = 8) -> str:
    """List some names and count the rest, unless that is only one."""
    if most is None or len(names) <= most + 1:
        return ", ".join(names)
    return f"{', '.join(names[:most])} and {len(names) - most:,} more"
