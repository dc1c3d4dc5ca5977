"""Lays out a pipeline from left to right, as Studio does, but with every container open.

Each activity stands one column after its last dependency. A line that passes a column gets a slot of its own there,
so it never runs behind an activity. All measures are CSS pixels from the corner of the enclosing list of activities.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from adflint.analysis.order.ancestry import order_of
from adflint.analysis.order.statuses import predecessors
from adflint.model import Activity, Block, Pipeline
from adflint.reports.view import branch_name

Data = dict[str, Any]

CONDITIONS = ("Succeeded", "Completed", "Failed", "Skipped")
WIDTH, HEIGHT = 184, 60
_COLUMN_GAP, _ROW_GAP, _LINE_GAP = 56, 20, 12
_PORT_GAP = 16
_PADDING, _CAPTION = 16, 24
_EMPTY_LANE = 8
# Past this many slots a diagram is too tangled to read anyway, and further lines go straight to their ends.
_MOST_SLOTS = 20_000


@dataclass(eq=False)
class _Slot:
    """Room in a column, for an activity or a passing line. Lines meet it at `middle`, `reach` below its top."""

    column: int
    width: int = 0
    height: int = 0
    reach: int = 0
    middle: int = 0
    feeders: list["_Slot"] = field(default_factory=list)
    rank: int = len(CONDITIONS)
    """Of slots that want one place, the success path gets it."""

    @property
    def top(self) -> int:
        return self.middle - self.reach

    def feed(self, feeder: "_Slot", condition: str) -> None:
        self.feeders.append(feeder)
        self.rank = min(self.rank, CONDITIONS.index(condition))


def diagram_of(pipeline: Pipeline, shown: Callable[[str], str]) -> Data:
    """Return the boxes and lines of a pipeline. `shown` makes a Switch's case fit to print."""
    numbers = {activity: number for number, activity in enumerate(pipeline.activities)}

    def block_of(block: Block) -> Data:
        boxes = {it: {"activity": numbers[it], **_container(list(map(lane_of, it.blocks)))} for it in block.activities}
        return _Layout(order_of(block).sequence, boxes).drawn()

    def lane_of(block: Block) -> Data:
        caption = branch_name(block).title() if block.case is None else f"Case {shown(block.case.content.string)}"
        return {"caption": caption, **block_of(block)}

    return block_of(pipeline.block)


def _container(lanes: list[Data]) -> Data:
    """Stack the lanes of a container under its heading, and return its size."""
    if not lanes:
        return {"width": WIDTH, "height": HEIGHT}
    bottom = HEIGHT
    for lane in lanes:
        lane["top"] = bottom
        lane["x"], lane["y"] = _PADDING, bottom + (_CAPTION if lane["caption"] else _PADDING)
        bottom = lane["y"] + (lane["height"] + _PADDING if lane["boxes"] else _EMPTY_LANE)
    return {"width": max(WIDTH, *(lane["width"] + 2 * _PADDING for lane in lanes)), "height": bottom, "lanes": lanes}


class _Layout:
    """One list of siblings. `sequence` has each after those that it depends on."""

    def __init__(self, sequence: list[Activity], boxes: dict[Activity, Data]) -> None:
        self._boxes = boxes
        self._slots: dict[Activity, _Slot] = {}
        self._passing: dict[tuple[Activity, str, int], _Slot] = {}
        for activity in sequence:
            column = max((self._slots[it].column + 1 for it in predecessors(activity) if it in self._slots), default=0)
            self._slots[activity] = _Slot(column, boxes[activity]["width"], boxes[activity]["height"], HEIGHT // 2)
        self._links = [
            (dependency.target, activity, condition)
            for activity in sequence
            for dependency in activity.dependencies
            for condition in [it for it in CONDITIONS if it in dependency.conditions] or CONDITIONS[:1]
            if dependency.target
        ]
        self._routes = [self._route(*link) for link in self._links]
        columns: dict[int, list[_Slot]] = {}
        for slot in (*self._slots.values(), *self._passing.values()):
            columns.setdefault(slot.column, []).append(slot)
        self._lefts = [0]
        for number in range(len(columns)):
            _stack(columns[number])
            self._lefts.append(self._lefts[-1] + max(slot.width for slot in columns[number]) + _COLUMN_GAP)

    def _route(self, source: Activity, target: Activity, condition: str) -> list[_Slot]:
        """Return the slots of a line up to its target, or to where it joins a like line to that target."""
        route, end = [self._slots[source]], self._slots[target]
        for column in range(route[0].column + 1, end.column) if len(self._passing) < _MOST_SLOTS else ():
            joined = self._passing.get((target, condition, column))
            slot = self._passing[target, condition, column] = joined or _Slot(column)
            slot.feed(route[-1], condition)
            route.append(slot)
            if joined:
                return route
        if end.column > route[0].column:
            end.feed(route[-1], condition)
        return [*route, end]

    def drawn(self) -> Data:
        used: dict[Activity, set[str]] = {activity: set() for activity in self._slots}
        for source, _, condition in self._links:
            used[source].add(condition)
        ports = {activity: _ports(conditions) for activity, conditions in used.items()}
        lines = []
        for (source, target, condition), route in zip(self._links, self._routes, strict=True):
            ends = (self._boxes[it]["activity"] for it in (source, target))
            lines.append([condition, *ends, *self._line(route, ports[source][condition])])
        boxes = [
            {**self._boxes[activity], "x": self._lefts[slot.column], "y": slot.top, "ports": ports[activity]}
            for activity, slot in self._slots.items()
        ]
        bottom = max((slot.top + slot.height for slot in (*self._slots.values(), *self._passing.values())), default=0)
        return {"width": max(self._lefts[-1] - _COLUMN_GAP, 0), "height": bottom, "boxes": boxes, "lines": lines}

    def _line(self, route: list[_Slot], port: int) -> tuple[str, bool]:
        """Return an SVG path, and whether it ends at an activity."""
        start, end = route[0], route[-1]
        x, y = self._lefts[start.column] + start.width, start.top + port
        path = f"M{x} {y}"
        if end.column <= start.column:  # Part of a cycle: it goes back underneath.
            below = max(start.top + start.height, end.top + end.height) + _ROW_GAP // 2
            left = self._lefts[end.column]
            return f"{path}h14V{below}H{left - 14}V{end.middle}H{left}", True
        for slot in route[1:]:
            left = self._lefts[slot.column]
            bend = left - _COLUMN_GAP // 2
            path += f"H{left - _COLUMN_GAP + 6}C{bend} {y} {bend - 6} {slot.middle} {left - 10} {slot.middle}H{left}"
            y = slot.middle
        return path, end.height > 0


def _ports(conditions: set[str]) -> dict[str, int]:
    """Return how far below an activity's top the line of each condition starts."""
    first = HEIGHT // 2 - _PORT_GAP * (len(conditions) - 1) // 2
    return {it: first + _PORT_GAP * index for index, it in enumerate(sorted(conditions, key=CONDITIONS.index))}


def _stack(column: list[_Slot]) -> None:
    """Put each slot level with its highest feeder, or as little below that as the slots above it allow."""
    wishes = {slot: min((feeder.middle for feeder in slot.feeders), default=HEIGHT // 2) for slot in column}
    above: _Slot | None = None
    for slot in sorted(column, key=lambda slot: (wishes[slot], not slot.height, slot.rank)):
        free = above.top + above.height + (_ROW_GAP if above.height and slot.height else _LINE_GAP) if above else 0
        slot.middle = max(wishes[slot], free + slot.reach)
        above = slot
