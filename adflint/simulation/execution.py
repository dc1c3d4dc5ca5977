"""Runs activities in order, by the same rules that `check` reasons about."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from adflint.analysis.order.ancestry import order_of
from adflint.analysis.order.statuses import FAILED, SUCCEEDED, forced_status
from adflint.catalog.activities import ActivityRole
from adflint.expressions.gaps import UnknownGap, has_unknowns, joined, revealed, value_type
from adflint.expressions.strings import quote
from adflint.expressions.types import ANY, ARRAY, OBJECT
from adflint.expressions.values import UNKNOWN, Value
from adflint.model import Activity, Block
from adflint.model.node import member
from adflint.model.resource import UNSET_VALUES
from adflint.simulation.connections import datasets_of, linked_service_of
from adflint.simulation.contexts import ActivityContext, Frame, RunInputs, needed
from adflint.simulation.runs import UNDECIDED, RunStep, StepGroup
from adflint.simulation.scenario import Replies, as_declared
from adflint.simulation.settings import Resolver
from adflint.simulation.states import NOT_RUN, Courses, Endings, State, code_of
from adflint.simulation.transcript import LimitError, Transcript
from adflint.spelling import choices_for, member_key

_ERROR_MEMBERS = ("errorCode", "message", "failureType", "details")


class ActivityError(Exception):
    """The activity that is running fails, with this message."""


class Ended(NamedTuple):
    """How an activity can end, what it gives if that is known, and what its error says if it fails."""

    endings: Endings
    output: Value = UNKNOWN
    error: dict[str, Value] | None = None


Work = Callable[["Task"], Ended]
"""Carries out an activity whose settings are resolved."""


@dataclass
class Execution:
    inputs: RunInputs
    resolver: Resolver
    replies: Replies
    transcript: Transcript
    work: Mapping[ActivityRole, Work]
    seconds_waited: int = 0

    def run_pipeline(self, frame: Frame, steps: list[RunStep]) -> Endings:
        state: State = {}
        context = ActivityContext(self.inputs, frame, state)
        for it in frame.pipeline.variables:
            value = self.resolver.default(it, context)
            state[it] = UNSET_VALUES.get(it.type) if value is None else value
        return self.run_block(frame.pipeline.block, frame, state, steps)

    def run_block(self, block: Block, frame: Frame, state: State, steps: list[RunStep]) -> Endings:
        """Run a list of activities and add them to `steps`. The state is the block's to change."""
        courses, order = Courses(state), order_of(block)
        for activity in order.sequence:
            refusal = _refusal_of(activity) if order.doubtful else None
            start, is_certain = courses.start(activity, regardless=refusal is not None)
            steps.append(step := RunStep(activity, str(frame.pipeline.name), str(activity.name), activity.type))
            self.transcript.steps.append(step)
            if start is None:
                continue
            step.is_certain = is_certain and not frame.doubts
            try:
                endings = Task(self, step, frame if is_certain else frame.in_doubt(), start).run(refusal)
            except (LimitError, RecursionError) as limit:
                message = str(limit) if isinstance(limit, LimitError) else "The run nests too deeply to follow."
                step.status, step.error = FAILED, message
                raise LimitError(message) from None
            step.status = status_of(endings) if is_certain else UNDECIDED
            courses.end(activity, endings)
        return courses.endings(block)


class Task(ActivityContext):
    """One run of an activity: the environment of its expressions, and the step that records it."""

    def __init__(self, execution: Execution, step: RunStep, frame: Frame, state: State) -> None:
        super().__init__(execution.inputs, frame, state)
        self.execution, self.resolver = execution, execution.resolver
        self.step, self.activity = step, step.definition

    def run(self, refusal: str | None) -> Endings:
        activity, step = self.activity, self.step
        if activity.is_marked_inactive and not refusal:
            status = forced_status(activity) or SUCCEEDED
            step.is_inactive = True
            step.error = "It is inactive, and is marked as failed." if status == FAILED else None
            self.state[activity] = {"status": status, "output": None, "error": None}
            return {status: self.state}
        try:
            if refusal:
                raise ActivityError(refusal)
            endings, output, error = self._perform()
        except ActivityError as failure:
            endings, output, error = {FAILED: self.state}, UNKNOWN, {"message": failure.args[0]}
            step.place = self.execution.transcript.place_of(self.failures[0].location) if self.failures else None
        if output is UNKNOWN:
            name = f"activity({quote(self.execution.replies.name_for(activity))}).output"
            is_object = activity.spec.output is not None and activity.spec.role is not ActivityRole.WEB
            output_type = OBJECT if is_object and FAILED not in endings else ANY
            output = needed(f"{code_of(activity)}.output", "--scenario FILE", name, output_type)
        if FAILED in endings:
            error = _whole_error(activity, error or {})
            step.error = joined([member(error, "message")]) if len(endings) == 1 else None
        for status, state in endings.items():
            state[activity] = {"status": status, "output": output, "error": error if status == FAILED else None}
        return endings

    def _perform(self) -> Ended:
        activity, execution, spec = self.activity, self.execution, self.activity.spec
        settings, datasets, service = self.resolver.own_settings(activity, self), [], None
        if not (spec.is_bookkeeping or spec.is_container):
            datasets = list(datasets_of(activity, self.resolver, self))
            service = linked_service_of(activity.node, self.resolver, self)
        execution.transcript.admit([settings, *(it.settings for it in datasets)])
        self.step.settings, self.step.datasets, self.step.linked_service = settings, datasets, service
        self.raise_first_failure()
        reply, work = execution.replies.next_for(activity), execution.work.get(spec.role)
        if reply and (reply.status == FAILED or work is None or spec.calls_pipeline):
            return Ended({reply.status: self.state}, reply.output, reply.error)
        ended = work(self) if work else self.succeeded()
        return ended._replace(output=reply.output) if reply and reply.output is not UNKNOWN else ended

    def succeeded(self, output: Value = UNKNOWN) -> Ended:
        return Ended({SUCCEEDED: self.state}, output)

    def raise_first_failure(self) -> None:
        if self.failures:
            raise ActivityError(self.failures[0].message)

    def run_body(self, body: Block | None, frame: Frame, state: State, group: StepGroup) -> Endings:
        """Run one branch or one pass. Nothing in it has run yet, whatever it did on an earlier pass."""
        self.step.groups.append(group)
        state.update(dict.fromkeys(self.activity.descendants(), NOT_RUN))
        return self.execution.run_block(body, frame, state, group.steps) if body else {SUCCEEDED: state}

    def setting(self, key: str) -> Value:
        return UnknownGap(key) if isinstance(self.step.settings, UnknownGap) else member(self.step.settings, key)

    def put_setting(self, key: str, value: Value) -> None:
        if isinstance(self.step.settings, dict):
            self.step.settings[member_key(self.step.settings, key) or key] = value

    def condition(self) -> Value:
        """Evaluate the condition of an Until or a Filter."""
        node = self.activity.settings[self.activity.spec.condition]
        return self.resolver.value(node, self) if isinstance(self.step.settings, dict) else UnknownGap(node.key)

    def truth_of(self, condition: Value) -> bool | None:
        """Return whether a condition holds, or None if that is not known. The service reads the text `true`."""
        value = as_declared(it.strip() if type(it := revealed(condition)) is str else it, "bool")
        if isinstance(value, bool):
            return value
        kinds = value_type(value).kinds
        is_open = has_unknowns(value) or self.resource.conventions.is_unknown(value)
        # What the service makes of a number is not known.
        if kinds & {"bool", "int", "float"} or ("string" in kinds and is_open):
            return None
        what = "text that is neither" if "string" in kinds else value_type(value).phrase
        raise ActivityError(f"The condition must be true or false, but it is {what}.")

    def items(self) -> list[Value] | None:
        """Return the items of a ForEach or a Filter, or None if they are not known."""
        items = self.setting("items")
        if isinstance(items, list):
            return items
        if value_type(items).may_be(ARRAY) or self.resource.conventions.is_unknown(items):
            return None
        raise ActivityError(f"The items must be an array, but they are {value_type(items).phrase}.")


def status_of(endings: Endings) -> str:
    return next(iter(endings)) if len(endings) == 1 else UNDECIDED


def reason_for_failure(steps: Iterable[RunStep]) -> str:
    """Return why some steps fail together. The last failure is the likeliest to be one that nothing handled."""
    errors = [step for step in steps if step.error is not None]
    step = next((it for it in reversed(errors) if it.status == FAILED), errors[-1] if errors else None)
    return joined([f"'{step.activity}' failed: ", step.error]) if step else UnknownGap("the reason")


def _whole_error(activity: Activity, known: dict[str, Value]) -> dict[str, Value]:
    usual = {it: UnknownGap(f"{code_of(activity)}.error.{it}") for it in _ERROR_MEMBERS} | {"target": activity.name}
    return {key: value for key, value in usual.items() if member_key(known, key) is None} | known


def _refusal_of(activity: Activity) -> str | None:
    """Return why the service would not accept an activity's dependencies."""
    order = order_of(activity.block)
    if order.ancestors[activity] & order.bit(activity):
        return "It depends on itself, directly or through other activities."
    if missing := next((it.name for it in activity.dependencies if it.target is None), None):
        hint = choices_for(missing, activity.block.activities.names)
        return f"It depends on '{missing}', which does not stand beside it. {hint}"
    return None
