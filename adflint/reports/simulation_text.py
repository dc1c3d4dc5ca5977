"""A simulated run for people: a tree of steps, and the outcome last."""

import re
from collections.abc import Iterator
from textwrap import dedent

import click

from adflint.analysis.order.statuses import FAILED, SKIPPED, SUCCEEDED, forced_status
from adflint.expressions.gaps import CLOSE, OPEN
from adflint.reports.safety import inert
from adflint.reports.simulation_details import Detail, details_of, is_gap, literal
from adflint.reports.view import counted, paragraphs
from adflint.simulation.runs import UNDECIDED, PipelineRun, RunStep, StepGroup

_MARKS = {SUCCEEDED: ("✓", "green"), FAILED: ("✗", "red"), SKIPPED: ("-", None), UNDECIDED: ("?", "yellow")}
_IN_ASCII = str.maketrans({"✓": "+", "✗": "x", OPEN: "<", CLOSE: ">", "…": "...", "│": "|"})
_FIRST_SHOWN = 3
_MOST_SHOWN = 8
"""Of a loop's iterations: the first few, the last, and those that go another way than any before."""
_LONGEST_VALUE = 300
_LONGEST_GAP = 100
_MOST_LINES = 60
_MOST_STEPS = 2_000
_WIDEST_LABEL = 12
_GAP = f"{OPEN}[^{OPEN}{CLOSE}]*{CLOSE}"


def render(run: PipelineRun, *, in_full: bool = False, colour: bool = False, encoding: str = "utf-8") -> str:
    tree = _Tree(in_full, colour, encoding)
    blocks = [[tree.line("", run.pipeline, bold=True), *tree.steps(run.top_steps, "")]]
    own = (it for it in run.steps if it.status != SKIPPED and it.pipeline == run.pipeline)
    written = {it.definition.variable_written for it in own}
    variables = {name: it for name, it in run.variables.items() if name.lower() in written and not is_gap(it)}
    for title, values in (("Variables", run.variables if in_full else variables), ("Return value", run.return_value)):
        if values:
            pairs = values.items() if isinstance(values, dict) else [("value", values)]
            details = [(f"{name} =", literal(value)) for name, value in pairs]
            blocks.append([tree.line("", title, bold=True), *tree.details(details, "  ")])
    if run.needs:
        width = min(max(len(need.name) for need in run.needs), 60)
        rows = (tree.line("  ", f"{need.name:{width}}  {need.option}") for need in run.needs)
        blocks.append([tree.line("", "To learn what is unknown, give", bold=True), *rows])
    blocks.append([tree.line("", _outcome(run), fg=_MARKS[run.status][1], bold=True)])
    return paragraphs(blocks)


def _outcome(run: PipelineRun) -> str:
    if run.status == FAILED:
        return f"Failed: {' '.join((run.error or '').split())}"
    failing = list(dict.fromkeys(f"'{it.activity}'" for it in run.steps if it.error is not None and not it.groups))
    names = ", ".join(failing[:_FIRST_SHOWN]) + (" and others" if len(failing) > _FIRST_SHOWN else "")
    if run.status == UNDECIDED:
        return f"Unknown: unknown values decide whether the run fails{f', at {names}' if names else ''}."
    ran = counted(sum(it.has_run for it in run.steps), "step")
    return f"Succeeded, in {ran}{f', despite the failure of {names}' if names else ''}."


class _Tree:
    def __init__(self, in_full: bool, colour: bool, encoding: str) -> None:
        self._in_full, self._colour, self._encoding = in_full, colour, encoding
        self._addresses: dict[str, str] = {}
        self._steps_met = 0
        self._is_unicode = encoding.lower().startswith("utf")

    def line(self, indent: str, text: str, *, fg: str | None = None, bold: bool = False, dim: bool = False) -> str:
        return self._joined(indent, [(text, fg, bold, dim)])

    def _joined(self, indent: str, pieces: list[tuple[str, str | None, bool, bool]]) -> str:
        """Return a line of texts with their colour, boldness and dimness, or plainly if it had to be made safe."""
        plain = (indent + "".join(text for text, *_ in pieces)).rstrip()
        safe = inert(plain if self._is_unicode else plain.translate(_IN_ASCII), self._encoding)
        if not self._colour or safe != plain:
            return safe
        styled = (
            click.style(part, fg="cyan" if part.startswith(OPEN) else fg, bold=bold or None, dim=dim or None)
            for text, fg, bold, dim in pieces
            for part in re.split(f"({_GAP})", text)
            if part
        )
        return click.style(indent, dim=True) + "".join(styled)

    def steps(self, steps: list[RunStep], indent: str) -> Iterator[str]:
        for step in steps:
            self._steps_met += 1
            if self._steps_met > _MOST_STEPS and not self._in_full:
                if self._steps_met == _MOST_STEPS + 1:
                    yield self.line(indent, "… more steps; --all shows them", dim=True)
                return
            yield self._heading(step, indent)
            if step.has_run:
                yield from self._body(step, indent + "    ")

    def _heading(self, step: RunStep, indent: str) -> str:
        mark, colour = _MARKS[SKIPPED if step.is_inactive else step.status]
        remark, spec, is_idle = step.type.removesuffix("Activity"), step.definition.spec, not step.has_run
        if step.is_inactive:
            remark += f", inactive, counts as {str(forced_status(step.definition)).lower()}"
        elif is_idle:
            remark += ", skipped"
        elif spec.is_loop and not any(it.label == "each item" for it in step.groups):
            remark += ", " + counted(len(step.groups), *(("item",) if spec.iterates else ("pass", "passes")))
        pieces = [(f"{mark} ", colour, False, is_idle), (step.activity, None, not is_idle, is_idle)]
        return self._joined(indent, [*pieces, (f"  {remark}", None, False, True)])

    def _body(self, step: RunStep, indent: str) -> Iterator[str]:
        yield from self.details(list(details_of(step, self._addresses)), indent)
        yield from self._groups(step, indent)
        if step.note:
            yield self.line(indent, step.note, dim=True)
        # A container that fails through one of its steps has nothing to add.
        inner = tuple(it.error for group in step.groups for it in group.steps if it.error)
        if step.error is not None and not step.error.endswith(inner):
            lines = self._lines_of(step.error)
            yield from (self.line(indent, text, fg="red") for text in [f"error: {lines[0]}", *lines[1:]])
            if step.place:
                yield self.line(indent, f"at {step.place}", dim=True)

    def _groups(self, step: RunStep, indent: str) -> Iterator[str]:
        spec, groups = step.definition.spec, step.groups
        shown = _worth_showing(groups) if spec.is_loop and not self._in_full else range(len(groups))
        previous = -1
        for index in shown:
            if hidden := index - previous - 1:
                yield self.line(indent, f"… {hidden:,} more; --all shows them", dim=True)
            previous, group = index, groups[index]
            if self._steps_met > _MOST_STEPS and not self._in_full:
                return
            if spec.calls_pipeline or (spec.is_loop and len(groups) == 1 and group.item is None):
                yield from self.steps(group.steps, indent + "│ ")
            elif group.steps or len(groups) == 1:
                item = "" if group.item is None else " " + self._shortened(literal(group.item).replace("\n", " "), 100)
                yield self.line(indent, f"{group.label}:{item}{'' if group.steps else ' nothing to do'}", fg="blue")
                yield from self.steps(group.steps, indent + "│ ")

    def details(self, details: list[Detail], indent: str) -> Iterator[str]:
        width = max((len(it) for it, _ in details if len(it) <= _WIDEST_LABEL and not it.endswith("=")), default=0)
        for label, text in details:
            # A query that is chosen by an unknown condition is one gap, and is still worth reading.
            lines = self._lines_of(text, _LONGEST_GAP * (5 if is_gap(text) and not label.endswith("=") else 1))
            head = f"{label} " if label.endswith("=") else f"{label:{width}}  "
            yield self._joined(indent, [(head, None, False, True), (lines[0] * (len(lines) == 1), None, False, False)])
            if len(lines) > 1:
                yield from (self.line(indent, f"  {line}") for line in lines)

    def _lines_of(self, text: str, longest_gap: int = _LONGEST_GAP) -> list[str]:
        text = re.sub(_GAP, lambda it: self._shortened(" ".join(it[0][:-1].split()), longest_gap) + CLOSE, text)
        lines = dedent("\n".join(it.expandtabs(4).rstrip() for it in text.splitlines())).strip("\n").split("\n")
        if len(lines) > _MOST_LINES and not self._in_full:
            lines[_MOST_LINES:] = [f"… {len(lines) - _MOST_LINES:,} more lines; --all shows them"]
        return [self._shortened(it, _LONGEST_VALUE * (1 if it.startswith(("[", "{")) else 10)) for it in lines]

    def _shortened(self, text: str, length: int) -> str:
        return text if self._in_full or len(text) <= length else f"{text[:length]}…"


def _worth_showing(groups: list[StepGroup]) -> list[int]:
    if len(groups) <= _FIRST_SHOWN + 2:
        return list(range(len(groups)))
    first_of_course: dict[object, int] = {}
    for index, group in enumerate(groups):
        first_of_course.setdefault(_course_of(group.steps), index)
    # Failures come first, where there are more ways than can be shown.
    others = sorted(first_of_course.values(), key=lambda it: all(step.status != FAILED for step in groups[it].steps))
    return sorted({*range(_FIRST_SHOWN), *others[: _MOST_SHOWN - _FIRST_SHOWN - 1], len(groups) - 1})


def _course_of(steps: list[RunStep]) -> object:
    return tuple((it.definition, it.status, frozenset(_course_of(group.steps) for group in it.groups)) for it in steps)
