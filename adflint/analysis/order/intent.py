"""Old idioms that look like mistakes: failing a run with a bad expression, and switching activities off by an arrow."""

import re

from adflint.analysis.order.ancestry import followers
from adflint.analysis.order.reachability import can_run, follows_failure, impossible_dependencies
from adflint.analysis.order.statuses import SKIPPED, SUCCEEDED, accepted, predecessors
from adflint.analysis.order.variables import variables_read_in
from adflint.catalog.activities import ActivityRole
from adflint.model import Activity, Dependency, Pipeline, once
from adflint.spelling import words_of

USE_FAIL_ACTIVITY = "Replace the activity with a Fail activity, which can say why the run fails."
SWITCHED_OFF = "The activity is parked on a Skipped arrow, so no run reaches it."
LOOKS_DELIBERATE = "The failure looks deliberate."

_ANNOUNCES_FAILURE = (
    r"\b(raise|raiserror|throw|throws|abort|on purpose|intentional(ly)?|deliberate(ly)?)\b"
    r"|\b(force|trigger|generate|cause|simulate|fake|dummy|make)( an?| the)?( pipeline| run)? (error|fail|exception)"
    r"|^fail$|^fail (the )?(pipeline|run|job)\b"
)


def fails_on_purpose(activity: Activity) -> bool:
    """Tell whether an activity that is known to fail is meant to, as was usual before there was a Fail activity."""
    if activity.spec.role not in (ActivityRole.VARIABLE, ActivityRole.WAIT):
        return False  # It does work outside the run, so failing is not all that it is for.
    variable = activity.settings.string_at("variableName") if activity.variable_written else ""
    wordings = (" ".join(words_of(text)) for text in (activity.name, activity.description, variable))
    if any(re.search(_ANNOUNCES_FAILURE, it) for it in wordings):
        return True
    is_last = not any(accepted(edge) == {SUCCEEDED} for _, edge in followers(activity))
    is_constant = all(not it.reads and "item" not in it.text.lower() for it in activity.expressions)
    is_unread = activity.variable_written not in variables_read_in(activity.pipeline)
    return is_last and is_constant and is_unread and runs_conditionally(activity)


def runs_conditionally(activity: Activity) -> bool:
    """Tell whether the activity stands in a branch or on a failure path, so that some runs pass it by."""
    return follows_failure(activity) or any(it.spec.is_branch for it in activity.containers())


def waits_for_skip(dependency: Dependency) -> bool:
    return accepted(dependency) == {SKIPPED}


def is_parked(activity: Activity) -> bool:
    """Tell whether the activity takes no part in a normal run, as the way to it leads over Skipped arrows alone."""
    return not _parked(activity.pipeline).isdisjoint((activity, *activity.containers()))


def is_switched_off(activity: Activity) -> bool:
    """Tell whether the activity is parked where no run at all reaches it, so that it is no failure handler either."""
    return is_parked(activity) and not can_run(activity)


@once
def _parked(pipeline: Pipeline) -> set[Activity]:
    pending = [activity for activity in pipeline.activities if _is_behind_skips(activity)]
    parked = set(pending)
    while pending:
        for later, _ in followers(pending.pop()):
            if later not in parked and (not can_run(later) or parked.issuperset(predecessors(later))):
                parked.add(later)
                pending.append(later)
    return parked


def _is_behind_skips(activity: Activity) -> bool:
    edges = activity.dependencies
    return any(map(waits_for_skip, edges)) and all(map(waits_for_skip, impossible_dependencies(activity) or edges))
