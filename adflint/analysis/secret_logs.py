"""The secrets that a run hands to an activity, and so to the activity's log."""

from collections.abc import Iterator
from functools import cache

from adflint.analysis.calls.graph import calls_to
from adflint.analysis.values.forms import Hole
from adflint.analysis.values.queries import output_of, value_of
from adflint.analysis.values.taint import Taint
from adflint.analysis.values.taint_prefilter import may_carry
from adflint.catalog.activities import ActivityRole
from adflint.model import Activity, Expression, Factory, Pipeline, ReadKind, once

Holder = tuple[Pipeline, str, str]
"""A pipeline, with the kind of a name and that name in lower case."""
_ITEM = "item"


def secret_fetched_by(activity: Activity) -> Taint | None:
    """Return what makes the reply of a Web or Function activity a secret."""
    return next((hole.origin for hole in output_of(activity).holes() if hole.is_secret), None)


def secret_given_to(activity: Activity) -> tuple[Expression, Hole] | None:
    """Return an expression whose value can hold a secret: the same one, in whichever order the file has its keys."""
    return _receivers(activity.factory).get(activity)


@once
def _receivers(factory: Factory) -> dict[Activity, tuple[Expression, Hole]]:
    """Follow secrets forward by name from where they arise, and work out only the values that read such a name."""
    found: dict[Activity, tuple[Expression, Hole]] = {}
    pending = [holder for pipeline in factory.pipelines for holder in _sources_in(pipeline)]
    seen = set(pending)
    looked_at: set[Expression] = set()
    readers = cache(_readers_in)
    while pending:
        pipeline, kind, name = pending.pop()
        for expression in (*readers(pipeline).get((kind, name), ()), *readers(pipeline).get((kind, ""), ())):
            activity = expression.activity
            if activity and expression not in looked_at and (hole := _secret_in(expression)):
                if _is_logged(activity, expression):
                    found[activity] = min(found.get(activity, (expression, hole)), (expression, hole), key=_place)
                reached = set(_passed_on_by(activity, expression)) - seen
                seen |= reached
                pending += reached
            looked_at.add(expression)
    return found


def _is_logged(activity: Activity, expression: Expression) -> bool:
    """The logged input lacks the arguments of a Copy's datasets, and of an activity's linked service."""
    if activity.spec.is_container and activity.spec.condition:
        return False  # An If or an Until logs only the outcome of its condition.
    member = str(expression.node.pointer[len(activity.node.pointer)])
    return member.lower() not in ("inputs", "outputs", "linkedservicename")


def _sources_in(pipeline: Pipeline) -> Iterator[Holder]:
    for declared in pipeline.parameters:
        if declared.type == "securestring":
            yield pipeline, ReadKind.PARAMETER, declared.name.lower()
    for activity in pipeline.activities:
        if activity.spec.role is ActivityRole.WEB and secret_fetched_by(activity):
            yield pipeline, ReadKind.ACTIVITY, activity.name.lower()


def _readers_in(pipeline: Pipeline) -> dict[tuple[str, str], list[Expression]]:
    """A name that is computed, and that of `item()`, is ""."""
    found: dict[tuple[str, str], list[Expression]] = {}
    for expression in pipeline.active_expressions:
        for read in expression.reads:
            found.setdefault((read.kind, (read.name or "").lower()), []).append(expression)
        if any(call.function == "item" for call in expression.calls):
            found.setdefault((_ITEM, ""), []).append(expression)
    return found


def _passed_on_by(activity: Activity, expression: Expression) -> Iterator[Holder]:
    """Yield the names that may hold a secret once an activity has got it."""
    pipeline = activity.pipeline
    yield pipeline, ReadKind.ACTIVITY, activity.name.lower()
    if activity.spec.iterates:
        yield pipeline, _ITEM, ""
    elif activity.sets_return_value:
        calls = (call.activity for call in calls_to(pipeline) if call.activity)
        yield from ((call.pipeline, ReadKind.ACTIVITY, call.name.lower()) for call in calls)
    elif activity.variable_written:
        yield pipeline, ReadKind.VARIABLE, activity.variable_written
    elif (call := activity.call) and isinstance(child := call.target, Pipeline):
        below = expression.node.pointer[len(call.arguments_node.pointer) :]
        names = [str(below[0])] if below and call.has_known_arguments else [it.name for it in child.parameters]
        yield from ((child, ReadKind.PARAMETER, name.lower()) for name in names)


def _secret_in(expression: Expression) -> Hole | None:
    holes = value_of(expression.node).holes() if may_carry(expression) else ()
    return min((hole for hole in holes if hole.is_secret), key=lambda hole: hole.origin.name, default=None)


def _place(given: tuple[Expression, Hole]) -> str:
    return str(given[0].node.pointer)
