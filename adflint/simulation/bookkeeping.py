"""The activities that touch nothing outside the run: variables, Filter, Wait and Fail."""

from adflint.analysis.order.statuses import FAILED
from adflint.analysis.types.declared import declared_type
from adflint.expressions.gaps import UnknownGap, joined, value_type
from adflint.expressions.types import ARRAY, NULL, STRING
from adflint.expressions.values import Value, as_text
from adflint.model import Declaration, Node
from adflint.model.node import member
from adflint.simulation.execution import ActivityError, Ended, Task
from adflint.simulation.scenario import as_declared
from adflint.simulation.states import RETURN_VALUE, GrowingArray, code_of
from adflint.spelling import choices_for

_RETURNED_TYPES = ("string", "int", "float", "boolean", "array", "object", "null")


def filter_items(task: Task) -> Ended:
    """The step's `condition` lists the verdict on each item."""
    items, conditions = task.items(), []
    for item in [UnknownGap("item()")] if items is None else items:
        task.frame = task.frame._replace(item=item)
        conditions.append(task.condition())
    task.put_setting("condition", conditions[0] if items is None else conditions)
    if items is None:  # There may be no item for the condition to fail on.
        return task.succeeded()
    task.raise_first_failure()
    verdicts = [task.truth_of(condition) for condition in conditions]
    if None in verdicts:
        return task.succeeded()
    kept = [item for item, verdict in zip(items, verdicts, strict=True) if verdict]
    task.step.note = f"It keeps {len(kept):,} of {len(items):,}."
    return task.succeeded({"ItemsCount": len(items), "FilteredItemsCount": len(kept), "Value": kept})


def wait(task: Task) -> Ended:
    seconds = as_declared(task.setting("waitTimeInSeconds"), "int")
    task.execution.seconds_waited += seconds if type(seconds) is int else 0
    return task.succeeded({})


def fail(task: Task) -> Ended:
    error = {key: task.setting(key) for key in ("message", "errorCode")}
    return Ended({FAILED: task.state}, error, error | {"failureType": "UserError"})


def write(task: Task) -> Ended:
    activity, state, value = task.activity, task.state, task.setting("value")
    if activity.sets_return_value:
        state[RETURN_VALUE] = _returned(value)
        return task.succeeded(state[RETURN_VALUE])
    pipeline, name = activity.pipeline, activity.settings.string_at("variableName")
    if (variable := pipeline.variables.get(name)) is None:
        is_hidden = pipeline.properties["variables"].hides_members or activity.settings.hides_members
        if is_hidden or pipeline.conventions.is_unknown(name):
            return task.succeeded()
        raise ActivityError(f"Variable '{name}' does not exist. {choices_for(name, pipeline.variables.names)}")
    if activity.type == "AppendVariable":
        state[variable] = _appended(variable, state[variable], value)
    else:
        value = state[variable] = _held_by(variable, activity.settings["value"], value, task)
    return task.succeeded({"name": variable.name, "value": value})


def _appended(variable: Declaration, array: Value, item: Value) -> Value:
    if not (declared := declared_type(variable)).may_be(ARRAY):
        raise ActivityError(f"Variable '{variable.name}' holds {declared.phrase}, so nothing can be appended to it.")
    if isinstance(array, GrowingArray):
        return array.plus(item)
    return GrowingArray([*array, item], len(array) + 1) if isinstance(array, list) else UnknownGap(code_of(variable))


def _held_by(variable: Declaration, node: Node, value: Value, task: Task) -> Value:
    """Return a value as a variable holds it. The service converts a literal, but not what an expression gives."""
    wanted = declared_type(variable)
    may_convert = node.expression is None or task.reads_loosely_typed(node.expression)
    if may_convert and wanted is not ARRAY and value is not None:
        is_made_text = wanted is STRING and not isinstance(value, str)
        value = joined([value]) if is_made_text else as_declared(value, variable.type)
    given = value_type(value)
    if not given.may_be(wanted) and not given.may_be(NULL) and not node.resource.conventions.is_unknown(value):
        raise ActivityError(f"Variable '{variable.name}' holds {wanted.phrase}, but is set to {given.phrase}.")
    return value


def _returned(entries: Value) -> Value:
    """Return `[{"key": …, "value": {"type": …, "content": …}}]` as the object that the caller gets."""
    if not isinstance(entries, list):
        return entries if isinstance(entries, UnknownGap) else {}
    return {as_text(member(entry, "key")): _content_of(member(entry, "value")) for entry in entries}


def _content_of(typed: Value) -> Value:
    kind = str(member(typed, "type")).lower()
    if kind not in _RETURNED_TYPES or not {key.lower() for key in typed} <= {"type", "content"}:
        return typed  # It is the value of an expression.
    content = member(typed, "content")
    if kind == "array" and isinstance(content, list):
        return [_content_of(item) for item in content]
    if kind == "object" and isinstance(content, list):
        return _returned(content)
    return as_declared(content, "bool" if kind == "boolean" else kind)
