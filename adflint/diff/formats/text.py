"""The differences for a terminal."""

from adflint.diff.differences import FactoriesDiff
from adflint.diff.formats import wording
from adflint.reports.view import View, paragraphs

_COLOURS = {"+": "green", "-": "red", "!": "yellow"}


def render(diff: FactoriesDiff, view: View) -> str:
    blocks = []
    for factory in wording.worth_showing(diff):
        if len(diff.factories) > 1 or factory.verb:
            blocks.append([view.line(f"== {wording.factory_heading(factory)}", bold=True)])
        for resource in factory.resources:
            lines = [view.line(wording.heading(resource), bold=True)]
            for depth, (mark, text) in wording.body(resource):
                lines.append(view.line(f"  {'    ' * depth}{mark} {text}".replace("\t", "  "), _COLOURS.get(mark)))
            blocks.append(lines)
        if groups := [view.line(f"  {title}: {names}") for title, names in wording.impact(factory.affected)]:
            blocks.append([view.line("Affected", bold=True), *groups])
    return paragraphs([*blocks, map(view.line, wording.closing(diff))])
