"""One simulation, from a pipeline and a scenario to the run."""

from collections.abc import Callable
from functools import cache

from adflint.analysis.deployed import DeployedValues
from adflint.analysis.order.statuses import FAILED
from adflint.catalog.activities import ActivityRole
from adflint.expressions.gaps import UnknownGap, map_texts, revealed
from adflint.expressions.values import Value
from adflint.model import Pipeline
from adflint.simulation import bookkeeping, containers
from adflint.simulation.concealment import Concealer
from adflint.simulation.contexts import Frame
from adflint.simulation.execution import Execution, Work, reason_for_failure, status_of
from adflint.simulation.runs import Need, PipelineRun, RunStep
from adflint.simulation.scenario import Replies, Scenario
from adflint.simulation.settings import Resolver
from adflint.simulation.start import Start
from adflint.simulation.states import RETURN_VALUE, Endings, any_state, code_of, held
from adflint.simulation.transcript import LimitError, Transcript

_WORK: dict[ActivityRole, Work] = {
    ActivityRole.BRANCH: containers.branch,
    ActivityRole.LOOP: containers.loop,
    ActivityRole.PIPELINE_CALL: containers.call,
    ActivityRole.FILTER: bookkeeping.filter_items,
    ActivityRole.WAIT: bookkeeping.wait,
    ActivityRole.FAIL: bookkeeping.fail,
    ActivityRole.VARIABLE: bookkeeping.write,
}
"""What the service itself does. The work of any other activity is the scenario's to tell."""


def run_pipeline(pipeline: Pipeline, scenario: Scenario, *, reveal: bool = False) -> PipelineRun:
    """Simulate a pipeline, or raise UsageError if the scenario does not fit it.

    With `reveal`, secrets stay in the clear: such a run is for comparing with another, and must never be printed.
    """
    concealer = Concealer(pipeline.factory)
    deployed = None if scenario.environment is None else DeployedValues(pipeline.factory, scenario.environment)
    resolver = Resolver(pipeline.factory, concealer, deployed)
    replies = Replies(pipeline, scenario.activities, concealer)
    start = Start(pipeline, scenario, resolver).context
    transcript = Transcript(pipeline.factory)

    steps: list[RunStep] = []
    endings: Endings = {FAILED: {}}
    error = start.failures[0].message if start.failures else None
    try:
        if error is None:
            execution = Execution(start.inputs, resolver, replies, transcript, _WORK)
            endings = execution.run_pipeline(Frame(pipeline, start.parameters), steps)
    except LimitError as limit:
        error = str(limit)

    masker = concealer.masker()
    text: Callable[[str], str] = str if reveal else cache(lambda it: masker.message(str(it)))

    def plain(value: Value) -> Value:
        """Return a value of its own, in plain JSON that holds nothing of a secret."""
        return map_texts(text, revealed(value) if reveal else value, keys=True)

    state, status = any_state(endings), status_of(endings)
    error = (error or reason_for_failure(steps)) if status == FAILED else None
    for step in transcript.steps:
        _change_values(step, plain)
    return PipelineRun(
        definition=pipeline,
        pipeline=pipeline.name,
        status=status,
        error=plain(error),
        variables=plain({it.name: held(state.get(it, UnknownGap(code_of(it)))) for it in pipeline.variables}),
        return_value=plain(state.get(RETURN_VALUE, {})),
        needs=[Need(*map(text, need)) for need in start.inputs.needs],
        steps=transcript.steps,
        top_steps=steps,
        activity_names=replies.names,
    )


def _change_values(step: RunStep, change: Callable[[Value], Value]) -> None:
    step.settings, step.error, step.note = change(step.settings), change(step.error), change(step.note)
    services = [step.linked_service, *(it.linked_service for it in step.datasets)]
    for resolved in filter(None, (*step.datasets, *services)):
        resolved.settings = change(resolved.settings)
    step.groups = [it._replace(label=change(it.label), item=change(it.item)) for it in step.groups]
