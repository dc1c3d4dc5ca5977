"""The report for people. Errors come last, next to the prompt, where no amount of advice can bury them."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple
from unicodedata import combining, east_asian_width

from adflint.engine.results import Note, Report, Result
from adflint.findings import FixGrade, Severity
from adflint.reports.view import View, counted, notes_in_brief, paragraphs, totals, whereabouts

_COLOURS = {Severity.ERROR: "red", Severity.WARNING: "yellow", Severity.ADVICE: "cyan"}
_FRAME = "blue"
_FEW_FINDINGS = 20


def render(report: Report, view: View) -> str:
    page = _Page(report, view)
    shown = sorted(view.shown(report), key=lambda pair: -list(Severity).index(pair[0].severity))
    is_digest = any(more for _, more in shown)
    digest = [pair for pair in shown if is_digest and pair[0].severity is Severity.ADVICE]
    blocks = [page.digest(digest)] if digest else []
    blocks += [page.finding(result) for result, _ in shown[len(digest) :]]
    if len(report.results) > _FEW_FINDINGS:
        blocks.append(page.counts())
    blocks.append(page.closing())
    return paragraphs(blocks)


class _Page(NamedTuple):
    """Each method yields the lines of one block."""

    report: Report
    view: View

    def finding(self, result: Result) -> Iterator[str]:
        colour = _COLOURS[result.severity]
        number = str(result.place.start.line)
        margin = " " * len(number)
        where = whereabouts(result)
        before, marked, after = (part.replace("\t", " ") for part in self.report.snippet(result))
        yield self._line(f"{result.severity}[{result.rule}]:", colour, result.message, bold=True)
        yield self._line(f"{margin}-->", _FRAME, self.view.place(result.place) + (where and f" in {where}"))
        if before or marked or after:
            indent = self._width(before)
            carets = "^" * max(self._width(before + marked) - indent, 1)
            yield self._paint(f"{margin} |", _FRAME)
            yield self._line(f"{number} |", _FRAME, before + marked + after)
            yield f"{self._paint(f'{margin} |', _FRAME)} {' ' * indent}{self._paint(carets, colour)}"
        for text in self._notes(result):
            yield self._line(f"{margin} = note:", _FRAME, text)
        if result.help:
            yield self._line(f"{margin} = help:", "green", result.help)

    def digest(self, examples: list[tuple[Result, int]]) -> Iterator[str]:
        yield self._line("advice:", "cyan", "one example of each rule; --advice lists it all", bold=True)
        for result, more in sorted(examples, key=lambda pair: (-pair[1], pair[0].rule)):
            yield self._line(f"{more + 1:6,} {result.rule}:", "cyan", result.message)
            yield self._line("       -->", _FRAME, self.view.place(result.place))

    def counts(self) -> Iterator[str]:
        counts = Counter((result.severity, result.rule) for result in self.report.results)
        yield self._paint("Findings by rule:", None)
        for severity in Severity:
            for number, rule in sorted((-number, rule) for (of, rule), number in counts.items() if of is severity):
                yield self._line(f"{-number:6,} {severity:7}", _COLOURS[severity], rule)

    def closing(self) -> Iterator[str]:
        results = self.report.results
        gravest = next((severity for severity in Severity if self.report.count(severity)), None)
        yield self._paint(totals(self.report), _COLOURS[gravest] if gravest else "green")
        fixes = (it.fix for it in results if it.fix and not it.factory.is_generated)
        grades = Counter(fix.grade for fix in fixes if fix.is_complete)
        safe, unsafe = grades[FixGrade.SAFE], grades[FixGrade.UNSAFE]
        if safe:
            yield f"--fix mends {counted(safe, 'finding')}; --diff shows how."
        if unsafe:
            number = f"{unsafe:,} more" if safe else counted(unsafe, "finding")
            yield f"--fix --unsafe mends {number}, and may change what runs do; --diff --unsafe shows how."
        if gravest:
            example = next(result.rule for result in reversed(results) if result.severity is gravest)
            yield f"For more about a rule: adflint explain {example}"

    def _notes(self, result: Result) -> list[str]:
        def worded(note: Note) -> str:
            is_near = note.place.path == result.place.path
            return f"{note.message} ({f'line {note.place.start.line}' if is_near else self.view.place(note.place)})"

        # The end of a value's path says nothing new where it is the line that is shown.
        last = result.flow[-1] if result.flow else None
        is_shown = last and (last.place.path, last.place.start.line) == (result.place.path, result.place.start.line)
        return notes_in_brief(result, worded, omit=last if is_shown else None)

    def _line(self, label: str, colour: str, text: str, *, bold: bool = False) -> str:
        return f"{self._paint(label, colour)} {self.view.line(text, bold=bold)}"

    def _paint(self, text: str, colour: str | None) -> str:
        return self.view.line(text, colour, bold=True)

    def _width(self, text: str) -> int:
        """Return the columns that text takes once it is written."""
        return sum(0 if combining(it) else 2 if east_asian_width(it) in "WF" else 1 for it in self.view.line(text))
