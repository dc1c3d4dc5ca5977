"""The state of a run, and the several courses that it can take where a value is unknown."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from adflint.analysis.order.reachability import can_run
from adflint.analysis.order.statuses import COMPLETED, SKIPPED, accepted, outcome, starts
from adflint.expressions.gaps import UnknownGap, revealed
from adflint.expressions.printer import accessor_of
from adflint.expressions.strings import quote
from adflint.expressions.values import UNKNOWN, Value, identity
from adflint.model import Activity, Block, Declaration

_MOST_COURSES = 256
RETURN_VALUE = "pipelineReturnValue"
NOT_RUN = {"status": SKIPPED}
"""What else the service gives for an activity that did not run is not known."""

State = dict[Declaration | Activity | str, Value]
"""The value of each variable, what `activity()` gives for each activity that has ended, and the `RETURN_VALUE`."""
Endings = dict[str, State]
"""Each status that something can end with, and the state that it then leaves."""


class GrowingArray(NamedTuple):
    """The first `length` of `items`. States share the list, so that to append costs nothing however long it is."""

    items: list[Value]
    length: int

    def plus(self, item: Value) -> "GrowingArray":
        items = self.items if len(self.items) == self.length else self.items[: self.length]
        items.append(item)
        return GrowingArray(items, self.length + 1)


def held(value: Value) -> Value:
    """Return an entry of a state as a value of the language."""
    return value.items[: value.length] if isinstance(value, GrowingArray) else value


def code_of(key: Declaration | Activity | str) -> str:
    """Return the expression that reads an entry of a state."""
    if isinstance(key, str):
        return key
    return f"{'activity' if isinstance(key, Activity) else 'variables'}({quote(key.name)})"


def is_same(one: Value, other: Value) -> bool:
    if one is other:
        return True
    if isinstance(one, GrowingArray) and isinstance(other, GrowingArray) and one.length != other.length:
        return False
    return bool(held(one) == held(other)) and identity(revealed(held(one))) == identity(revealed(held(other)))


def join_states(states: Iterable[State]) -> State:
    """Return a new state with what several agree on. A value on which they differ is unknown."""
    first, *others = states
    state = dict(first)
    for other in others:
        for key, value in other.items():
            if state.setdefault(key, value) is not value:
                state[key] = _join(held(state[key]), held(value), code_of(key))
    return state


def _join(one: Value, other: Value, code: str) -> Value:
    if isinstance(one, dict) and isinstance(other, dict):
        return one | other | {it: _join(one[it], other[it], code + accessor_of(it)) for it in one if it in other}
    return one if is_same(one, other) else UnknownGap(code)


def join_endings(endings: Sequence[Endings]) -> Endings:
    if len(endings) == 1:
        return endings[0]
    statuses = dict.fromkeys(status for ending in endings for status in ending)
    return {status: join_states(ending[status] for ending in endings if status in ending) for status in statuses}


def any_state(endings: Endings) -> State:
    """Return the state after something, however it ended."""
    return next(iter(endings.values())) if len(endings) == 1 else join_states(endings.values())


class _Course(NamedTuple):
    ended: dict[Activity, str]
    state: State


class Courses:
    """The ways in which the activities of one block can have ended so far. Where all is known, there is one.

    Each activity that can end either way may double them. Past a limit they become one, which remembers only the
    statuses that each activity can have, and the block may then end either way.
    """

    def __init__(self, state: State) -> None:
        self._courses = [_Course({}, state)]
        self._starting: list[_Course] = []
        self._before: State = {}
        self._statuses: dict[Activity, set[str]] | None = None

    def start(self, activity: Activity, *, regardless: bool = False) -> tuple[State | None, bool]:
        """Return the state in which the next activity starts, or None if it is skipped, and whether that is certain."""
        if self._statuses is None:
            self._starting = [it for it in self._courses if regardless or starts(activity, it.ended)]
            is_certain = len(self._starting) in (0, len(self._courses))
        else:
            dependencies = () if regardless else activity.dependencies
            edges = [(self._statuses[it.target], accepted(it)) for it in dependencies if it.target]
            may_start = regardless or (can_run(activity) and all(ends & meets for ends, meets in edges))
            self._starting = self._courses if may_start else []
            is_certain = not may_start or all(ends <= meets for ends, meets in edges)
            self._statuses[activity] = set() if is_certain and may_start else {SKIPPED}
        for course in self._courses:
            course.ended[activity] = SKIPPED
            course.state[activity] = NOT_RUN
        if not self._starting:
            return None, True
        if len(self._courses) == 1 and is_certain:
            return self._courses[0].state, True
        self._before = join_states(course.state for course in self._starting)
        return dict(self._before), is_certain

    def end(self, activity: Activity, endings: Endings) -> None:
        """Take in how the activity ends that has just started."""
        if self._statuses is not None:
            skipped = [self._courses[0].state] if self._statuses[activity] else []
            self._statuses[activity] |= endings.keys()
            self._courses = [_Course({}, join_states([*endings.values(), *skipped]))]
        elif len(self._courses) == 1:
            ended = self._courses[0].ended
            self._courses = [_Course(ended | {activity: status}, state) for status, state in endings.items()]
        else:
            starting = set(map(id, self._starting))
            self._courses = [course for course in self._courses if id(course) not in starting]
            for status, state in endings.items():
                changes = {key: it for key, it in state.items() if self._before.get(key, UNKNOWN) is not it}
                self._courses += [_Course(it.ended | {activity: status}, it.state | changes) for it in self._starting]
        if len(self._courses) > _MOST_COURSES:
            self._statuses = {it: {course.ended[it] for course in self._courses} for it in self._courses[0].ended}
            self._courses = [_Course({}, join_states(course.state for course in self._courses))]

    def endings(self, block: Block) -> Endings:
        if self._statuses is not None:
            return {status: dict(self._courses[0].state) for status in sorted(COMPLETED)}
        return join_endings([{outcome(block, course.ended): course.state} for course in self._courses])
