"""Which activities have ended before another starts, whatever the conditions on the way."""

from adflint.analysis.graphs import components, shortest_cycle
from adflint.analysis.order.statuses import ONLY_SUCCESS, STATUSES_BY_CONDITION, SUCCEEDED, forced_status, predecessors
from adflint.model import Activity, Block, Dependency, Expression, once
from adflint.model.node import member

_CONDITIONS = frozenset(STATUSES_BY_CONDITION)


def _has_stray_entry(activity: Activity) -> bool:
    """Tell whether `dependsOn` is no list, or holds something that is no dependency."""
    written = member(activity.node.value, "dependsOn")
    return len(written) != len(activity.dependencies) if isinstance(written, list) else written is not None


class BlockOrder:
    """The order of one list of siblings. A set of siblings is an int, with one bit for each."""

    def __init__(self, block: Block) -> None:
        self.position = {activity: index for index, activity in enumerate(block.activities)}
        self.sequence: list[Activity] = []
        """Each activity after all that it depends on, but for cycles."""
        self.ancestors: dict[Activity, int] = {}
        self.cycles: list[list[Activity]] = []
        """Activities of which each depends on the next, and the last on the first."""
        self.followed = 0
        """Those on which another depends."""
        self.doubtful = 0
        """Those in or after a cycle or a faulty dependency: what the author meant them to follow is not known."""
        self.main_line = 0
        """Those that run just when all before them have succeeded, and so need no closer look."""
        for group in components(self.position, predecessors):
            self._add(group)

    def _add(self, group: list[Activity]) -> None:
        """Add a strongly connected component, which is one activity unless it is a cycle."""
        members = ancestors = 0
        is_sound = is_plain = True
        for activity in group:
            members |= 1 << self.position[activity]
            for dependency in activity.dependencies:
                earlier, conditions = dependency.target, dependency.conditions
                is_sound &= bool(earlier and conditions and conditions <= _CONDITIONS)
                if earlier:
                    ancestors |= self.ancestors.get(earlier, 0) | 1 << self.position[earlier]
                    is_plain &= conditions == ONLY_SUCCESS and forced_status(earlier) in (None, SUCCEEDED)
        if ancestors & members:
            self.cycles.append(shortest_cycle(min(group, key=lambda each: each.name), group, predecessors))
        if ancestors & (members | self.doubtful) or not is_sound or _has_stray_entry(group[0]):
            self.doubtful |= members
        elif is_plain and not ancestors & ~self.main_line:
            self.main_line |= members
        self.followed |= ancestors
        self.sequence += group
        for activity in group:
            self.ancestors[activity] = ancestors

    @property
    def is_all_main_line(self) -> bool:
        return self.main_line.bit_count() == len(self.sequence)

    def bit(self, activity: Activity) -> int:
        return 1 << self.position[activity]


order_of = once(BlockOrder)


def is_on_main_line(activity: Activity) -> bool:
    order = order_of(activity.block)
    return bool(order.main_line >> order.position[activity] & 1)


def diverging_containers(first: Activity, second: Activity) -> tuple[Activity, Activity] | None:
    """Return the outermost containers, or the activities themselves, that hold one of the two but not the other.

    They are siblings, or stand in two branches of one container. None if one activity is, or holds, the other.
    """
    if first.block is second.block:
        return None if first is second else (first, second)
    ways_in = ([activity, *activity.containers()][::-1] for activity in (first, second))
    return next(((one, other) for one, other in zip(*ways_in, strict=False) if one is not other), None)


def runs_before(earlier: Activity, later: Activity) -> bool:
    """Tell whether `earlier` has ended, or been passed over, whenever `later` of the same pipeline starts."""
    if earlier.block is not later.block:
        pair = diverging_containers(earlier, later)
        return pair is not None and pair[0].block is pair[1].block and runs_before(*pair)
    order = order_of(later.block)
    return earlier is not later and bool(order.ancestors[later] >> order.position[earlier] & 1)


def has_run_for(earlier: Activity, expression: Expression) -> bool:
    """Tell whether `earlier` has ended whenever the expression is evaluated."""
    reader = expression.activity
    if reader is None:
        return False
    # The condition of an Until is evaluated after each pass through its body.
    follows_body = reader.type == "Until" and reader.settings["expression"].expression is expression
    return runs_before(earlier, reader) or (follows_body and reader in earlier.containers())


def is_order_known(activity: Activity) -> bool:
    """Tell whether all dependencies that lead to the activity and to its containers are sound."""
    order = order_of(activity.block)
    is_sound = not (order.doubtful and order.doubtful & order.bit(activity))
    return is_sound and (activity.parent is None or is_order_known(activity.parent))


def parallel_loop(activity: Activity) -> Activity | None:
    """Return the ForEach around the activity, if its iterations run at the same time."""
    loop = activity.loop
    if loop is None:
        return None
    sequential, batch = loop.settings["isSequential"], loop.settings["batchCount"]
    is_parallel = (not sequential or sequential.boolean is False) and (not batch or (batch.integer or 0) > 1)
    return loop if is_parallel else None


def may_overlap(first: Activity, second: Activity) -> bool:
    """Tell whether two activities of one pipeline, or two iterations of one, can be running at the same time."""
    loop = parallel_loop(first)
    if loop is not None and loop is second.loop:
        return True
    pair = diverging_containers(first, second)
    if pair is None or pair[0].block is not pair[1].block:
        return False
    return not runs_before(*pair) and not runs_before(*pair[::-1])


@once
def _followers(block: Block) -> dict[Activity | None, list[tuple[Activity, Dependency]]]:
    found: dict[Activity | None, list[tuple[Activity, Dependency]]] = {}
    for activity in block.activities:
        for dependency in activity.dependencies:
            found.setdefault(dependency.target, []).append((activity, dependency))
    return found


def followers(activity: Activity) -> list[tuple[Activity, Dependency]]:
    """Return the activities that depend on this one, each with its dependency."""
    return _followers(activity.block).get(activity, [])
