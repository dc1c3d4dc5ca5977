"""One line per finding, for grep and for editors."""

from adflint.engine.results import Report
from adflint.reports.view import View, and_more, elsewhere


def render(report: Report, view: View) -> str:
    lines = []
    for it, more in view.shown(report):
        message = " ".join(filter(None, (it.message, elsewhere(it), and_more(more))))
        lines.append(view.line(f"{view.place(it.place)}: {it.severity}: {message} [{it.rule}]") + "\n")
    return "".join(lines)
