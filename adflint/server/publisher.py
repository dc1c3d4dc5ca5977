"""Keeps the editor's diagnostics up to date with its buffers and with the disk."""

import asyncio
from collections.abc import Callable
from time import perf_counter
from traceback import format_tb

from lsprotocol import types as lsp
from pygls.lsp.server import LanguageServer

from adflint import UsageError, __version__
from adflint.engine.check import Checker
from adflint.engine.results import Report, Result
from adflint.reports.safety import inert
from adflint.server.coordinates import Coordinates, OpenFile
from adflint.server.diagnostics import diagnostic, not_checked
from adflint.server.project import Project
from adflint.server.workspace import Workspace

_SETTLING_SECONDS = 0.01
"""Long enough to read the edits that arrived during the last check, so that they share the next."""
_SWEEP_SECONDS = 1.0
_REST_PER_SWEEP = 50
"""On a slow disk, sweeps become rarer rather than take more than a fiftieth of the time."""


class Publisher(LanguageServer):
    """`new_checker` is called whenever settings change, and `config` is the file that it names, if it names one."""

    def __init__(self, new_checker: Callable[[], Checker], config: str | None) -> None:
        # Whole texts, because pygls misplaces an incremental change after a U+2028.
        super().__init__("adflint", __version__, lsp.TextDocumentSyncKind.Full)
        self.factories = Workspace(new_checker, config)
        self.files: dict[str, OpenFile] = {}
        self._timer: asyncio.TimerHandle | None = None
        self._sent: dict[str, tuple[OpenFile, Report | None, list[lsp.Diagnostic]]] = {}
        self._complaints: set[str] = set()
        self.results: dict[str, list[Result]] = {}
        """Each open file's findings as of the last `publish`."""

    @property
    def encoding(self) -> str:
        return self.workspace.position_encoding or lsp.PositionEncodingKind.Utf16

    def publish_soon(self, seconds: float = _SETTLING_SECONDS) -> None:
        self.stop()
        self._timer = asyncio.get_running_loop().call_later(seconds, self.publish)

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()

    def publish(self) -> None:
        """Check what has changed, tell the editor, and look at the disk again later."""
        started, known = perf_counter(), self._complaints
        self._complaints, self.results = set(), {}
        try:
            sent = [self._publish(project, paths) for project, paths in self.factories.open_files().items()]
        except Exception as error:
            # The error's own text might quote a secret.
            where = format_tb(error.__traceback__)[-1].split("\n")[0].strip()
            self._complaints.add(f"An internal fault stopped the check: {type(error).__name__}, {where}.")
            sent = []
        for complaint in sorted(self._complaints - known):
            self.window_show_message(lsp.ShowMessageParams(lsp.MessageType.Error, f"adflint: {complaint}"))
        rest = 0 if any(sent) else _REST_PER_SWEEP * (perf_counter() - started)
        self.publish_soon(min(max(_SWEEP_SECONDS, rest), 10 * _SWEEP_SECONDS))

    def close(self, path: str) -> None:
        del self.factories.buffers[path]
        self._sent.pop(path, None)
        self.text_document_publish_diagnostics(lsp.PublishDiagnosticsParams(self.files.pop(path).uri, []))

    def _publish(self, project: Project, paths: list[str]) -> bool:
        """Send the diagnostics of a project's open files. Return whether there was anything new to look at."""
        try:
            report = project.report(paths)
        except UsageError as error:
            self._complaints.add(cause := inert(str(error)))
            for path in paths:
                self._send(path, None, [not_checked(cause)])
            return False
        self._complaints.update(
            f"Rule '{rule}' crashed, so findings may be missing. 'adflint check' shows why." for rule in report.crashes
        )
        for result in report.results:
            self.results.setdefault(result.place.path, []).append(result)
        stale = [path for path in paths if self._sent.get(path, ())[:2] != (self.files[path], report)]
        coordinates = project.factory and Coordinates(project.factory, self.files, self.encoding)
        for path in stale:
            found = self.results.get(path, ())
            self._send(path, report, [diagnostic(it, coordinates) for it in found] if coordinates else [])
        return bool(stale)

    def _send(self, path: str, report: Report | None, diagnostics: list[lsp.Diagnostic]) -> None:
        file, before = self.files[path], self._sent.get(path)
        self._sent[path] = file, report, diagnostics
        if before is None or before[0] is not file or before[2] != diagnostics:
            self.text_document_publish_diagnostics(lsp.PublishDiagnosticsParams(file.uri, diagnostics, file.version))
