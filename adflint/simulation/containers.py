"""The activities that run others: If, Switch, ForEach, Until, and the call of a child pipeline."""

from collections.abc import Iterator

from adflint.analysis.calls.graph import child_of, leaves_child_running
from adflint.analysis.order.statuses import FAILED, SUCCEEDED
from adflint.expressions.calls import calls_reading
from adflint.expressions.gaps import UnknownGap, has_unknowns, revealed
from adflint.expressions.strings import quote
from adflint.expressions.timestamps import LAST_TICK, SECOND
from adflint.expressions.values import UNKNOWN, Value, as_text
from adflint.model import Activity, Block, Declaration, Pipeline
from adflint.simulation.connections import is_unreadable, unresolved
from adflint.simulation.contexts import Frame
from adflint.simulation.execution import ActivityError, Ended, Task, reason_for_failure
from adflint.simulation.runs import StepGroup
from adflint.simulation.states import RETURN_VALUE, Endings, State, any_state, code_of, is_same, join_endings
from adflint.simulation.transcript import LimitError

MOST_PASSES = 25_000
"""Of one Until."""
MOST_NESTED_RUNS = 40


def branch(task: Task) -> Ended:
    if task.activity.spec.condition:
        holds = task.truth_of(task.setting(task.activity.spec.condition))
        sides = (("then", "ifTrueActivities", True), ("else", "ifFalseActivities", False))
        ways = [(label, _body(task, key)) for label, key, when in sides if holds in (when, None)]
    else:
        ways = list(_cases(task))
    frame = task.frame.in_doubt() if len(ways) > 1 else task.frame
    endings = [task.run_body(block, frame, dict(task.state), StepGroup(label, [])) for label, block in ways]
    return _ended(join_endings(endings), task.step.groups)


def _cases(task: Task) -> Iterator[tuple[str, Block | None]]:
    """Yield the cases of a Switch that may be chosen."""
    on, is_placeholder = revealed(task.setting("on")), task.resource.conventions.is_unknown
    for block in task.activity.blocks:
        if block.case is not None:
            case = task.resolver.value(block.case, task)
            is_equal = as_text(revealed(case)) == as_text(on)
            is_open = any(has_unknowns(it) or (is_placeholder(it) and not is_equal) for it in (on, case))
            if is_open or is_equal:
                yield f"case {quote(as_text(case))}", block
                if not is_open:
                    return
    yield "default", _body(task, "defaultActivities")


def loop(task: Task) -> Ended:
    return (_for_each if task.activity.spec.iterates else _until)(task, _body(task, "activities"))


def _for_each(task: Task, body: Block | None) -> Ended:
    items, state, groups = task.items(), task.state, task.step.groups
    if items is None:
        frame = task.frame.in_doubt()._replace(item=UnknownGap("item()"))
        endings = task.run_body(body, frame, _after_any_passes(task.activity, state), StepGroup("each item", []))
        state = _after_any_passes(task.activity, any_state(endings))
        return _ended({status: dict(state) for status in (SUCCEEDED, *endings)}, groups)
    may_succeed, may_fail = True, False
    for number, item in enumerate(items, 1):
        endings = task.run_body(body, task.frame._replace(item=item), state, StepGroup(f"item {number}", [], item))
        state = any_state(endings)
        # An iteration that fails does not stop the others.
        may_succeed, may_fail = may_succeed and SUCCEEDED in endings, may_fail or FAILED in endings
    return _ended({it: dict(state) for it, may in ((SUCCEEDED, may_succeed), (FAILED, may_fail)) if may}, groups)


def _until(task: Task, body: Block | None) -> Ended:
    activity, execution, inputs = task.activity, task.execution, task.inputs
    watched: list[Declaration | Activity] = [*_written_in(activity), *activity.descendants()]
    deciding = (it for it in activity.descendants() if it.spec.is_branch or it.variable_written)
    watches_clock = any(calls_reading("clock", it.calls) for each in (activity, *deciding) for it in each.expressions)
    for number in range(1, MOST_PASSES + 1):
        before = [task.state.get(key) for key in watched]
        handed_out, waited = execution.replies.handed_out, execution.seconds_waited
        endings = task.run_body(body, task.frame, task.state, group := StepGroup(f"pass {number}", []))
        task.state = any_state(endings)
        if watches_clock and inputs.now:  # Time passes only here, so that a loop which waits for a certain hour ends.
            ticks = max(execution.seconds_waited - waited, 1) * SECOND
            inputs.now = inputs.now.plus(min(ticks, LAST_TICK - inputs.now.ticks))
        task.put_setting(activity.spec.condition, condition := task.condition())
        task.raise_first_failure()
        if (ends := task.truth_of(condition)) is None:
            task.step.note = "More passes may follow."
            return _ended({status: _after_any_passes(activity, it) for status, it in endings.items()}, [group])
        if ends:
            return _ended(endings, [group])
        is_stuck = handed_out == execution.replies.handed_out and not watches_clock
        if is_stuck and all(map(is_same, before, map(task.state.get, watched))):
            raise ActivityError(f"This Until never ends: pass {number} changes nothing, and the condition is false.")
    raise ActivityError(f"This Until has not ended after {MOST_PASSES:,} passes, where adflint stops.")


def _written_in(container: Activity) -> list[Declaration]:
    names = (it.variable_written for it in container.descendants() if not it.is_inactive)
    return list(filter(None, map(container.pipeline.variables.get, names)))


def _after_any_passes(container: Activity, state: State) -> State:
    """Return the state after an unknown number of passes through a loop."""
    return state | {variable: UnknownGap(code_of(variable)) for variable in _written_in(container)}


def call(task: Task) -> Ended:
    activity, step = task.activity, task.step
    reference, child = activity.call, child_of(activity)
    if reference is None or child is None:
        if reference:
            unresolved(reference, task)
        cause = "cannot be read" if reference and is_unreadable(reference) else "is not among these files"
        step.note = f"That pipeline {cause}, so it is taken to succeed."
        return task.succeeded()
    given = task.setting("parameters")
    if isinstance(given, dict):  # Binding masks the secure ones, and other steps may share the original.
        task.put_setting("parameters", given := dict(given))
    # Only Execute Pipeline is known to leave JSON text unparsed.
    parses_json = activity.type != "ExecutePipeline"
    parameters = task.resolver.bind(task.resolver.invocation(reference), given, task, parses_json=parses_json)
    if not _can_follow(child, task.frame):
        step.note = f"'{child.name}' is already running, and is not followed again on an unknown condition."
        return task.succeeded()
    step.groups.append(group := StepGroup(child.name, []))
    endings = task.execution.run_pipeline(Frame(child, parameters, task.frame, task.frame.doubts), group.steps)
    run_id = UnknownGap(f"{code_of(activity)}.output.pipelineRunId")
    output: dict[str, Value] = {"pipelineName": child.name, "pipelineRunId": run_id}
    if leaves_child_running(activity):
        step.note = "It does not wait for the child to end."
        return task.succeeded(output)
    if (returned := any_state(endings).get(RETURN_VALUE, UNKNOWN)) is not UNKNOWN:
        for path in activity.spec.returns_at:
            name, _, inner = path.partition(".")
            output[name] = {inner: returned} if inner else returned
    return _ended({status: dict(task.state) for status in endings}, [group])._replace(output=output)


def _can_follow(child: Pipeline, frame: Frame) -> bool:
    """Tell whether a call is no recursion that an unknown value ends. Raise where calls nest without end."""
    running = [frame]
    while caller := running[-1].caller:
        running.append(caller)
    doubts_at_start = [it.caller.doubts if it.caller else 0 for it in running if it.pipeline is child]
    if any(doubts < frame.doubts for doubts in doubts_at_start):
        return False
    if len(running) >= MOST_NESTED_RUNS:
        cycle = f" in a cycle through '{child.name}'," if doubts_at_start else ""
        raise LimitError(f"Pipelines run one another{cycle} more than {MOST_NESTED_RUNS} deep, where adflint stops.")
    return True


def _body(task: Task, key: str) -> Block | None:
    return next((it for it in task.activity.blocks if it.case is None and it.node.key.lower() == key.lower()), None)


def _ended(endings: Endings, groups: list[StepGroup]) -> Ended:
    """Where it fails, the reason lies in the steps of `groups`."""
    steps = (it for group in groups for it in group.steps)
    return Ended(endings, error={"message": reason_for_failure(steps)} if FAILED in endings else None)
