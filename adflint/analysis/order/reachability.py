"""How earlier activities can have ended when a later one runs, and which can never run.

Listing the possible runs would double the cost with each activity. Instead, each activity gets the statuses of its
ancestors that are ruled out whenever it runs: an int with three bits for each sibling. Dependencies that must all hold
unite these sets, and alternatives intersect them. That may rule out too little, but never too much.
"""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from functools import reduce
from operator import and_

from adflint.analysis.order.ancestry import diverging_containers, is_on_main_line, order_of, runs_before
from adflint.analysis.order.failures import fails_its_block
from adflint.analysis.order.statuses import (
    ANY_STATUS,
    COMPLETED,
    FAILED,
    ONLY_SUCCESS,
    SKIPPED,
    SUCCEEDED,
    Statuses,
    accepted,
    forced_status,
)
from adflint.model import Activity, Block, Dependency, once

_BIT = {SUCCEEDED: 1, FAILED: 2, SKIPPED: 4}
_LEFT_BY_BITS = [frozenset(status for status, bit in _BIT.items() if not bits & bit) for bits in range(8)]


class _RuledOut:
    """What is ruled out in one list of siblings. None stands for a case that cannot happen."""

    def __init__(self, block: Block, *, as_if_active: bool = False) -> None:
        self._order = order = order_of(block)
        self._as_if_active = as_if_active
        self._first_bits = ((1 << 3 * len(order.sequence)) - 1) // 7
        self.when_running: dict[Activity, int | None] = {}
        self._when_skipped: dict[Activity, int | None] = {}
        edges = (edge for activity in order.sequence for edge in activity.dependencies)
        follows_skips = any(SKIPPED in accepted(edge) for edge in edges)
        for activity in order.sequence:
            if order.doubtful and order.doubtful & order.bit(activity):
                self.when_running[activity] = self._when_skipped[activity] = 0
                continue
            self.when_running[activity] = self.when_met(activity.dependencies)
            if follows_skips:
                unmet = (self._cases(edge, ANY_STATUS - accepted(edge)) for edge in activity.dependencies)
                self._when_skipped[activity] = _common(case for cases in unmet for case in cases)

    def when_met(self, dependencies: Sequence[Dependency]) -> int | None:
        alternatives = [self._cases(dependency, accepted(dependency)) for dependency in dependencies]
        if len(alternatives) == 1:
            return _common(alternatives[0])
        ruled_out = 0
        # The second pass drops the alternatives that a later dependency contradicts.
        for cases in alternatives * 2:
            common = _common(case for case in cases if not self._clashes(case | ruled_out))
            if common is None:
                return None
            ruled_out |= common
        return ruled_out

    def _clashes(self, ruled_out: int) -> bool:
        """Tell whether some sibling has no status left."""
        return bool(ruled_out & ruled_out >> 1 & ruled_out >> 2 & self._first_bits)

    def lacks_a_success(self, ruled_out: int) -> bool:
        return bool(ruled_out & self._first_bits)

    def left_for(self, activity: Activity, ruled_out: int) -> Statuses:
        return _LEFT_BY_BITS[ruled_out >> 3 * self._order.position[activity] & 7]

    def _cases(self, dependency: Dependency, statuses: Statuses) -> list[int]:
        """Return what is ruled out in each possible case in which the dependency's target ends in one of these ways."""
        activity = dependency.target
        assert activity is not None, "an activity with an unknown dependency is doubtful"
        forced = forced_status(activity, as_if_active=self._as_if_active)
        running, shift = self.when_running[activity], 3 * self._order.position[activity]
        cases = [(status, running) for status in statuses & ({forced} if forced else COMPLETED)]
        if SKIPPED in statuses:
            cases.append((SKIPPED, self._when_skipped[activity]))
        return [before | (7 ^ _BIT[status]) << shift for status, before in cases if before is not None]


def _common(cases: Iterable[int]) -> int | None:
    listed = list(cases)
    return reduce(and_, listed) if listed else None


_ruled_out_in = once(_RuledOut)


@once
def _ruled_out_if_all_active(block: Block) -> _RuledOut:
    has_inactive = any(activity.is_marked_inactive for activity in block.activities)
    return _RuledOut(block, as_if_active=True) if has_inactive else _ruled_out_in(block)


def can_run(activity: Activity) -> bool:
    """Tell whether the dependencies of the activity and of its containers can be met."""
    for each in (activity, *activity.containers()):
        if each.dependencies and not is_on_main_line(each) and _ruled_out_in(each.block).when_running[each] is None:
            return False
    return True


def possible_statuses(earlier: Activity, later: Activity) -> Statuses:
    """Return the ways in which `earlier` can have ended when `later` runs: none if `later` never runs."""
    if not can_run(later):
        return frozenset()
    pair = diverging_containers(earlier, later)
    if pair is None or pair[0].block is not pair[1].block:
        return ANY_STATUS
    outer, reader = pair
    if is_on_main_line(reader) and runs_before(outer, reader):
        left = ONLY_SUCCESS
    else:
        analysis = _ruled_out_in(reader.block)
        left = analysis.left_for(outer, analysis.when_running[reader] or 0)
    if outer is earlier or left == {SKIPPED}:
        return left
    inner = earlier
    while inner is not outer and inner.parent and inner.parent.type != "Until" and fails_its_block(inner):
        inner = inner.parent
    return ANY_STATUS - {FAILED} if inner is outer and FAILED not in left else ANY_STATUS


def follows_failure(activity: Activity) -> bool:
    """Tell whether the activity is a failure handler: it runs only if something before it has not succeeded."""
    for each in (activity, *activity.containers()):
        analysis = _ruled_out_in(each.block)
        if analysis.lacks_a_success(analysis.when_running[each] or 0):
            return True
    return False


def _can_be_met(dependency: Dependency) -> bool:
    """Tell whether the activity that is waited for can end in an accepted way, once it has started."""
    forced = forced_status(dependency.target, as_if_active=True) if dependency.target else None
    return not accepted(dependency).isdisjoint({forced} if forced else COMPLETED)


def impossible_dependencies(activity: Activity) -> Sequence[Dependency]:
    """Return a few dependencies that cannot all be met, unless the cause lies earlier or in an inactive activity."""
    edges = activity.dependencies
    if not edges or (len(edges) == 1 and _can_be_met(edges[0])) or is_on_main_line(activity):
        return []
    analysis = _ruled_out_if_all_active(activity.block)
    running = analysis.when_running
    if running[activity] is not None or any(edge.target and running[edge.target] is None for edge in edges):
        return []
    if alone := next((edge for edge in edges if analysis.when_met([edge]) is None), None):
        return [alone]
    count = bisect_left(range(len(edges)), True, key=lambda count: analysis.when_met(edges[:count]) is None)
    *others, last = edges[:count]
    return next(([other, last] for other in others if analysis.when_met([other, last]) is None), edges[:count])
