"""Findings as diagnostics, and their fixes as code actions."""

from lsprotocol import types as lsp

from adflint.engine.results import Remedy, Result
from adflint.findings import Severity
from adflint.reports.safety import inert
from adflint.server.coordinates import Coordinates

SOURCE = "adflint"
_SEVERITIES = {
    Severity.ERROR: lsp.DiagnosticSeverity.Error,
    Severity.WARNING: lsp.DiagnosticSeverity.Warning,
    Severity.ADVICE: lsp.DiagnosticSeverity.Information,
}


def diagnostic(result: Result, coordinates: Coordinates) -> lsp.Diagnostic:
    related = [
        lsp.DiagnosticRelatedInformation(coordinates.place(note.place), inert(note.message)) for note in result.related
    ]
    return lsp.Diagnostic(
        range=coordinates.place(result.place).range,
        message=inert(f"{result.message} {result.help or ''}".rstrip()),
        severity=_SEVERITIES[result.severity],
        code=result.rule,
        source=SOURCE,
        related_information=related or None,
    )


def not_checked(cause: str) -> lsp.Diagnostic:
    """Return what stands in for a file's findings, so that it does not look clean."""
    top = lsp.Position(0, 0)
    message = f"This file is not being checked. {cause}"
    return lsp.Diagnostic(lsp.Range(top, top), message, lsp.DiagnosticSeverity.Error, source=SOURCE)


def quick_fixes(results: list[Result], asked: lsp.CodeActionParams, coordinates: Coordinates) -> list[lsp.CodeAction]:
    """Return the fixes of the findings that the editor names, or that touch the range themselves or by an edit."""
    if asked.context.only and lsp.CodeActionKind.QuickFix not in asked.context.only:
        return []
    named = [(it.code, it.range) for it in asked.context.diagnostics]
    actions: dict[str, lsp.CodeAction] = {}
    for result in results:
        if (fix := result.fix) and result.fingerprint not in actions:  # The places of one cause share their fix.
            shown = diagnostic(result, coordinates)
            edited = (it.place for it in fix.replacements if it.place.path == result.place.path)
            ranges = (shown.range, *(coordinates.place(place).range for place in edited))
            is_touched = any(it.start <= asked.range.end and asked.range.start <= it.end for it in ranges)
            if is_touched or (shown.code, shown.range) in named:
                actions[result.fingerprint] = _action(fix, shown, coordinates)
    return list(actions.values())


def _action(fix: Remedy, mended: lsp.Diagnostic, coordinates: Coordinates) -> lsp.CodeAction:
    changes: dict[str, list[lsp.TextEdit]] = {}
    for replacement in fix.replacements:
        location = coordinates.place(replacement.place)
        changes.setdefault(location.uri, []).append(lsp.TextEdit(location.range, replacement.text))
    return lsp.CodeAction(
        title=inert(fix.title),
        kind=lsp.CodeActionKind.QuickFix,
        diagnostics=[mended],
        is_preferred=fix.safe,
        edit=lsp.WorkspaceEdit(changes=changes),
    )
