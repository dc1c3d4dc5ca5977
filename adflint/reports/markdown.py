"""Markdown for a build summary or a pull request comment."""

import html
import re
from collections.abc import Iterable

from adflint.engine.results import Report, Result
from adflint.findings import Severity
from adflint.reports.safety import inert
from adflint.reports.view import View, and_more, counted, elsewhere, stale_entry, totals, whereabouts

# GitHub drops a step's summary that passes 1 MiB.
MOST_BYTES = 900_000
_HEADINGS = {Severity.ERROR: "Errors", Severity.WARNING: "Warnings", Severity.ADVICE: "Advice"}
# Services make mentions and links of these even when they are escaped, but not inside code.
_SELF_LINKING = re.compile(r"((?:@[\w.(){}-]+|\b(?:https?|ftp)://[\w./?=%-]*|\bwww\.[\w./-]*|[#!]\d+)+)", re.I)
_MARKUP = re.compile(r"[\\`*\[\]|~$]|(?<![^\W_])_|_(?![^\W_])")


def render(report: Report, view: View) -> str:
    lines = ["## adflint", "", totals(report)]
    lines += [f"\n**Rule {escaped(rule)} crashed**, so findings may be missing." for rule in report.crashes]
    if report.stale:
        lines += ["", f"{counted(len(report.stale), 'baseline entry is', 'baseline entries are')} stale:", ""]
        lines += [f"- {escaped(stale_entry(stale))}" for stale in report.stale[:50]]
    shown = view.gravest_first(report)
    severity, size = None, 0
    for number, (result, more) in enumerate(shown):
        row = _row(result, more, view)
        if (size := size + len(row.encode())) > MOST_BYTES:
            lines += ["", f"{counted(len(shown) - number, 'more finding')} did not fit here."]
            break
        if result.severity is not severity:
            severity = result.severity
            lines += ["", f"### {_HEADINGS[severity]}", "", "| Where | Finding | Rule | File |", "|---|---|---|---|"]
        lines.append(row)
    return "\n".join(lines) + "\n"


def _row(result: Result, more: int, view: View) -> str:
    finding = " ".join(filter(None, (result.message, result.help, elsewhere(result), and_more(more))))
    file = f"{view.repository_path(result.place.path)}:{result.place.start.line}"
    return f"| {' | '.join(map(escaped, (whereabouts(result), finding, result.rule, file)))} |"


def escaped(text: str) -> str:
    """Return one line of Markdown that shows as the text itself."""
    parts = _SELF_LINKING.split(inert(text))
    return "".join(
        f"`{part}`" if index % 2 else _MARKUP.sub(r"\\\g<0>", html.escape(part, quote=False))
        for index, part in enumerate(parts)
    )


def fenced(language: str, lines: Iterable[str]) -> str:
    code = "\n".join(map(inert, lines))
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", code))])
    return f"{fence}{language}\n{code}\n{fence}"
