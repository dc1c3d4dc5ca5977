"""Where a pipeline's variables are written and read, and which writes differ between a loop's iterations."""

from adflint.analysis.graphs import components
from adflint.analysis.malformed import has_hidden_parts
from adflint.analysis.order.ancestry import runs_before
from adflint.analysis.order.visible_writes import MAX_ACTIVITIES
from adflint.expressions.functions import FUNCTIONS
from adflint.model import Activity, Expression, Pipeline, Read, ReadKind, once

_DIFFERS_EACH_TIME = frozenset({"item", *(name for name, it in FUNCTIONS.items() if it.reads == "chance")})


def may_be_set_for(variable: str, reader: Activity) -> bool:
    """Tell whether a writer of the variable runs before the reader, or in an earlier pass of a loop with it."""
    if len(reader.pipeline.writers_by_variable.get(variable.lower(), ())) > MAX_ACTIVITIES:
        return True
    writers = reader.pipeline.writers(variable)
    loops = (each for each in (reader, *reader.containers()) if each.type == "Until" or each is reader.loop)
    return any(runs_before(it, reader) for it in writers) or any(
        loop in it.containers() for loop in loops for it in writers
    )


@once
def has_unknown_writer(pipeline: Pipeline) -> bool:
    """Tell whether some activity may be meant to write any variable: its own is not declared, or it is malformed."""
    return any(name not in pipeline.variables for name in pipeline.writers_by_variable) or has_hidden_parts(pipeline)


@once
def variables_read_in(scope: Activity | Pipeline) -> dict[str, list[tuple[Expression, Read]]]:
    """Return the active reads of each variable within a container or a pipeline, by its name in lower case."""
    found: dict[str, list[tuple[Expression, Read]]] = {}
    for activity in scope.activities if isinstance(scope, Pipeline) else scope.descendants():
        for expression in () if activity.is_inactive else activity.expressions:
            for read in expression.reads:
                if read.kind is ReadKind.VARIABLE and read.name:
                    found.setdefault(read.name.lower(), []).append((expression, read))
    return found


@once
def varying_in(loop: Activity) -> set[Activity | str]:
    """Return the activities and variables (in lower case) of a ForEach whose results differ between iterations."""
    body = [activity for activity in loop.descendants() if not activity.is_inactive]
    sources: dict[Activity | str, list[Activity | str]] = {activity: _sources(activity, loop) for activity in body}
    for activity in body:
        if name := activity.variable_written:
            sources.setdefault(name, []).append(activity)
    varying: set[Activity | str] = {activity for activity in body if _uses_item(activity)}
    for group in components(sources, lambda each: sources.get(each, ())):
        # A group is a cycle of variables that feed each other, such as a counter.
        if len(group) > 1 or not varying.isdisjoint(sources.get(group[0], ())):
            varying.update(group)
    return varying


def _uses_item(activity: Activity) -> bool:
    return any(call.function in _DIFFERS_EACH_TIME for each in activity.expressions for call in each.calls)


def _depends_on_branch(activity: Activity, loop: Activity) -> bool:
    """The branch makes no difference to a variable that has one writer, and is read only after it in that branch."""
    name = activity.variable_written
    if not name:
        return False
    rivals = (it for it in loop.pipeline.writers(name, with_inactive=True) if it is not activity and it.loop is loop)
    readers = (expression.activity for expression, _ in variables_read_in(loop).get(name, ()))
    return any(rivals) or not all(it and it.block is activity.block and runs_before(activity, it) for it in readers)


def _sources(activity: Activity, loop: Activity) -> list[Activity | str]:
    """Return what the activity reads, and the branching activity around it where that makes a difference."""
    branching = activity.parent if activity.parent is not loop and _depends_on_branch(activity, loop) else None
    found: list[Activity | str] = [branching] if branching else []
    for expression in activity.expressions:
        for read in expression.reads:
            if read.kind is ReadKind.VARIABLE and read.name:
                found.append(read.name.lower())
            elif read.kind is ReadKind.ACTIVITY and (earlier := activity.pipeline.activities.get(read.name)):
                found.append(earlier)
    return found
