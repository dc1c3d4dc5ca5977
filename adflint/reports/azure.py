"""Logging commands, which Azure Pipelines lists as a run's errors and warnings."""

from adflint.engine.results import Report, Result
from adflint.findings import Severity
from adflint.reports.safety import inert
from adflint.reports.view import View, in_full, totals

_ESCAPES = str.maketrans({"%": "%AZP25", ";": "%3B", "]": "%5D"})


def render(report: Report, view: View) -> str:
    commands = (_command(result, more, view) for result, more in view.gravest_first(report))
    return "\n".join((*commands, totals(report), ""))


def _command(result: Result, more: int, view: View) -> str:
    properties = {
        "type": "error" if result.severity is Severity.ERROR else "warning",  # The agent refuses any other type.
        "sourcepath": view.repository_path(result.place.path),
        "linenumber": result.place.start.line,
        "columnnumber": result.place.start.column,
        "code": result.rule,
    }
    written = "".join(f"{key}={inert(str(value)).translate(_ESCAPES)};" for key, value in properties.items())
    prefix = "Advice: " if result.severity is Severity.ADVICE else ""
    return f"##vso[task.logissue {written}]{inert(prefix + in_full(result, more)).translate(_ESCAPES)}"
