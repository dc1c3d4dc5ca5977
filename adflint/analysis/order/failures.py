"""What becomes of a list of siblings when one of them fails.

This plays `statuses.starts` and `statuses.outcome` at once for all the runs in which just one activity fails:
bit `i` of a mask stands for the run in which sibling `i` fails.
"""

from collections.abc import Iterator
from functools import cached_property

from adflint.analysis.calls.graph import child_of
from adflint.analysis.order.ancestry import is_on_main_line, order_of
from adflint.analysis.order.statuses import FAILED, SKIPPED, SUCCEEDED, accepted, forced_status, predecessors
from adflint.model import Activity, Block, Dependency, Pipeline, once


class _SingleFailures:
    def __init__(self, block: Block) -> None:
        self.order = order = order_of(block)
        self.ended: dict[Activity, dict[str, int]] = {}
        """For each activity and status, the runs in which it ends so."""
        self.fatal = 0
        """The runs that end as failed."""
        every_run = (1 << len(order.sequence)) - 1
        for activity in order.sequence:
            self.ended[activity] = self._play(activity, every_run)
        counted = {activity: 0 if order.followed & order.bit(activity) else every_run for activity in order.sequence}
        for activity in reversed(order.sequence):
            self.fatal |= counted[activity] & self.ended[activity][FAILED]
            for earlier in predecessors(activity):
                counted[earlier] |= counted[activity] & self.ended[activity][SKIPPED]

    def _play(self, activity: Activity, every_run: int) -> dict[str, int]:
        starts = every_run
        for dependency in activity.dependencies:
            if dependency.target in self.ended:
                starts &= sum(self.ended[dependency.target][status] for status in accepted(dependency))
        ended = {SUCCEEDED: 0, FAILED: 0, SKIPPED: every_run ^ starts}
        if forced := forced_status(activity):
            ended[forced] |= starts
        else:
            ended[FAILED] = starts & self.order.bit(activity)
            ended[SUCCEEDED] = starts ^ ended[FAILED]
        return ended

    @cached_property
    def checked_later(self) -> int:
        """The runs in which the failure is followed by something that may raise it again."""
        runs = 0
        for activity in self.order.sequence:
            if _may_raise(activity):
                runs |= self.order.ancestors[activity] & ~self.ended[activity][SKIPPED]
        return runs


_single_failures = once(_SingleFailures)


def _may_raise(activity: Activity) -> bool:
    if activity.is_inactive:
        return False
    if activity.type == "Fail" or ((child := child_of(activity)) and _raises_unprompted(child)):
        return True
    return any(_may_raise(inner) for block in activity.blocks for inner in block.activities)


@once
def _raises_unprompted(pipeline: Pipeline) -> bool:
    """Tell whether a Fail activity stands on the pipeline's main line, and not just in its own failure handlers."""
    fails = [activity for activity in pipeline.activities if activity.type == "Fail"]
    return any(all(map(runs_when_all_is_well, (fail, *fail.containers()))) for fail in fails)


def runs_when_all_is_well(activity: Activity) -> bool:
    """Tell whether the activity starts in a run of its list of siblings in which no work fails."""
    if is_on_main_line(activity):
        return True
    runs = _single_failures(activity.block)
    # The run in which the activity itself fails is trouble-free up to its start.
    return not runs.ended[activity][SKIPPED] & runs.order.bit(activity)


def fails_its_block(activity: Activity) -> bool:
    """Tell whether a failure of the activity makes its pipeline, branch or iteration fail."""
    runs = _single_failures(activity.block)
    return bool(runs.fatal & runs.ended[activity][FAILED] & runs.order.bit(activity))


def hidden_failures(pipeline: Pipeline) -> Iterator[tuple[Activity, Dependency, list[Activity]]]:
    """Yield each activity and dependency through which failures end as a success, with the activities that fail."""
    for block in pipeline.blocks:
        order = order_of(block)
        if not order.is_all_main_line and not order.doubtful:
            found = list(_hidden_in(block))
            if found and not _is_excused(block):
                yield from found


def _is_excused(block: Block) -> bool:
    """An Until tries again, and a loop may collect its failures for an activity after it to raise."""
    for container in (block.parent, *block.parent.containers()) if block.parent else ():
        around = _single_failures(container.block)
        if container.is_inactive or container.type == "Until" or around.checked_later & around.order.bit(container):
            return True
    return False


def _hidden_in(block: Block) -> Iterator[tuple[Activity, Dependency, list[Activity]]]:
    runs, order, siblings = _single_failures(block), order_of(block), list(block.activities)
    working = (each for each in siblings if not each.spec.is_bookkeeping and not each.is_inactive)
    hidden = sum(runs.ended[each][FAILED] for each in working) & ~runs.fatal
    if not hidden or not (hidden := hidden & ~runs.checked_later):
        return

    def earliest(activity: Activity) -> tuple[int, str]:
        """Order by run and then by name, so that moving activities in the file moves no finding."""
        return order.ancestors[activity].bit_count(), activity.name

    for activity in sorted(siblings, key=earliest):
        for dependency in sorted(activity.dependencies, key=lambda each: each.name) if hidden else ():
            if earlier := dependency.target:
                troubled = ~runs.ended[earlier][SUCCEEDED] & (order.ancestors[earlier] | order.bit(earlier))
                if caught := hidden & troubled & ~runs.ended[activity][SKIPPED]:
                    hidden ^= caught
                    yield activity, dependency, sorted((siblings[index] for index in _set_bits(caught)), key=earliest)


def _set_bits(mask: int) -> Iterator[int]:
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest
