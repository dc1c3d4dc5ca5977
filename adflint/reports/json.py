"""The JSON report, which scripts and editors read."""

from collections.abc import Iterator

from adflint.engine.results import Report, Result
from adflint.engine.sources import Place
from adflint.findings import Severity
from adflint.reports.safety import inert_json
from adflint.reports.view import View

_BATCH = 50


def render(report: Report, view: View) -> str:
    return "".join(pieces(report, view))


def pieces(report: Report, view: View) -> Iterator[str]:
    """Yield the report a few findings at a time, since all of it would set the peak of a check's memory."""
    summary = {
        "factories": len(report.factories),
        "files": report.files,
        "expressions": report.expressions,
        **{severity.value: report.count(severity) for severity in Severity},
        "suppressed": report.suppressed + report.in_baseline + report.inherited,
    }
    yield '{"version": 1, "findings": ['
    for start in range(0, len(report.results), _BATCH):
        batch = inert_json([_finding(result, view) for result in report.results[start : start + _BATCH]])
        yield (", " if start else "") + batch.strip()[1:-1]
    yield f'], "summary": {inert_json(summary).strip()}}}\n'


def _finding(result: Result, view: View) -> dict[str, object]:
    fix = result.fix and {
        "title": result.fix.title,
        "safe": result.fix.safe,
        "grade": result.fix.grade,
        "edits": [
            {"path": view.path(it.place.path), **_span(it.place), "text": it.text} for it in result.fix.replacements
        ],
    }
    return {
        "rule": result.rule,
        "severity": result.severity,
        "message": result.message,
        "help": result.help,
        "resource": result.resource and {"kind": result.resource.kind.key, "name": result.resource.name},
        "activity": result.activity,
        **_located(result.place, view),
        "related": [{"message": note.message, **_located(note.place, view)} for note in result.related],
        "fix": fix,
        "fingerprint": result.fingerprint,
    }


def _located(place: Place, view: View) -> dict[str, object]:
    return {"path": view.path(place.path), "pointer": place.pointer, **_span(place)}


def _span(place: Place) -> dict[str, object]:
    start, end = place.start, place.end
    return {"start": {"line": start.line, "column": start.column}, "end": {"line": end.line, "column": end.column}}
