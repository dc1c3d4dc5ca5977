"""The differences for a build summary or a pull request comment."""

from collections.abc import Iterator

from adflint.diff.differences import FactoriesDiff, OwnerDiff
from adflint.diff.formats import mermaid, wording
from adflint.reports.markdown import MOST_BYTES, escaped, fenced
from adflint.reports.view import counted

_CUT = "The details do not fit here."


def render(diff: FactoriesDiff, *, with_diagrams: bool) -> str:
    """Where room is short, details give way to headings, so that a large change does not hide the next one."""
    opening = ["## What changed", *map(escaped, wording.closing(diff))]
    sections = list(_sections(diff, with_diagrams))
    room = MOST_BYTES - sum(_size(it) for it in opening)
    spare = room - sum(_size(heading) + _size(_CUT) for heading, _ in sections)
    blocks = opening
    for number, (heading, details) in enumerate(sections):
        if details and _size(details) > spare:
            details = _CUT
        else:
            spare -= _size(details)
        if (room := room - _size(heading) - _size(details)) < 0:
            blocks.append(f"{counted(len(sections) - number, 'more section')} did not fit here.")
            break
        blocks += filter(None, (heading, details))
    return "\n\n".join(blocks) + "\n"


def _sections(diff: FactoriesDiff, with_diagrams: bool) -> Iterator[tuple[str, str]]:
    for factory in wording.worth_showing(diff):
        level = "###"
        if len(diff.factories) > 1 or factory.verb:
            yield f"### {escaped(wording.factory_heading(factory))}", ""
            level = "####"
        if groups := wording.impact(factory.affected):
            yield f"{level} Affected", "\n".join(f"- **{title}:** {escaped(names)}" for title, names in groups)
        for resource in factory.resources:
            yield f"{level} {escaped(wording.heading(resource))}", "\n\n".join(_details(resource, with_diagrams))


def _details(resource: OwnerDiff, with_diagrams: bool) -> Iterator[str]:
    if with_diagrams and resource.wiring and (diagram := mermaid.flowchart(resource.wiring)):
        yield fenced("mermaid", diagram)
        if resource.wiring.left_out:
            yield f"Not drawn: {counted(resource.wiring.left_out, 'other activity', 'other activities')}."
    # Hosts colour a line of a diff by its first character.
    if lines := [f"{mark} {'    ' * depth}{text}" for depth, (mark, text) in wording.body(resource)]:
        yield fenced("diff", (line.replace("\t", "  ") for line in lines))


def _size(block: str) -> int:
    return len(block.encode()) + 2
