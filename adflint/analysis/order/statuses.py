"""The rules of a run: when a dependency is met, which activities start, and how a list of activities ends.

These functions judge one run. `reachability` and `failures` reason about many at once, and are tested against them.
"""

from collections.abc import Mapping
from functools import lru_cache

from adflint.model import Activity, Block, Dependency

SUCCEEDED, FAILED, SKIPPED = "Succeeded", "Failed", "Skipped"
Statuses = frozenset[str]
ANY_STATUS: Statuses = frozenset({SUCCEEDED, FAILED, SKIPPED})
ONLY_SUCCESS: Statuses = frozenset({SUCCEEDED})
COMPLETED: Statuses = frozenset({SUCCEEDED, FAILED})

STATUSES_BY_CONDITION = {"Completed": COMPLETED, **{status: frozenset({status}) for status in ANY_STATUS}}


def accepted(dependency: Dependency) -> Statuses:
    """Return the statuses that meet a dependency: any one of its conditions does. Faulty ones rule nothing out."""
    return _accepted_by(dependency.conditions)


@lru_cache(maxsize=64)
def _accepted_by(conditions: frozenset[str]) -> Statuses:
    return frozenset(it for name in conditions for it in STATUSES_BY_CONDITION.get(name, ANY_STATUS)) or ANY_STATUS


def starts(activity: Activity, ended: Mapping[Activity, str]) -> bool:
    """Tell whether an activity starts once those before it have ended. If not, its status is Skipped."""
    return all(it.target and ended.get(it.target) in accepted(it) for it in activity.dependencies)


def forced_status(activity: Activity, *, as_if_active: bool = False) -> str | None:
    """Return the status of an activity that starts, if no work decides it: it is inactive, or a Fail activity."""
    if activity.is_marked_inactive and not as_if_active:
        mark = activity.node["onInactiveMarkAs"].string.capitalize()
        return mark if mark in ANY_STATUS else SUCCEEDED
    return FAILED if activity.type == "Fail" else None


def outcome(block: Block, ended: Mapping[Activity, str]) -> str:
    """Return the status of a run, a branch or an iteration, from those of its activities.

    It fails if an activity on which no other depends has failed. For a skipped one, those before it count instead.
    """
    followed = {dependency.target for activity in block.activities for dependency in activity.dependencies}
    pending = [activity for activity in block.activities if activity not in followed]
    counted = set(pending)
    while pending:
        activity = pending.pop()
        if ended[activity] == SKIPPED:
            earlier = set(predecessors(activity)) - counted
            counted |= earlier
            pending += earlier
    return FAILED if any(ended[activity] == FAILED for activity in counted) else SUCCEEDED


def predecessors(activity: Activity) -> list[Activity]:
    return [dependency.target for dependency in activity.dependencies if dependency.target]
