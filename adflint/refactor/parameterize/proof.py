"""Simulates pipelines before and after a rewrite, and compares the work that they do."""

import json
import re
from collections import Counter
from typing import NamedTuple

from adflint import UsageError
from adflint.analysis.calls.graph import child_of, reached_from
from adflint.analysis.order.statuses import SKIPPED
from adflint.expressions.gaps import CLOSE, OPEN, UnknownGap
from adflint.model import Factory, Pipeline
from adflint.model.canonical import settings_of, value_form
from adflint.simulation.runner import run_pipeline
from adflint.simulation.runs import ResolvedService, RunStep
from adflint.simulation.scenario import Scenario, qualified_name
from adflint.source.document import Json

Readers = dict[str, Json]
"""The activities added to fetch lists, as `Pipeline/Activity`: a Lookup with its reply, the rest with None."""

FAILS = {"status": "Failed", "error": {"message": "It failed."}}
_NOW = "2025-03-01T04:05:06Z"
_UNKNOWN = re.compile(f"{OPEN}[^{CLOSE}]*{CLOSE}")


class Trial(NamedTuple):
    """A run of a pipeline before a rewrite, and the run that must do the same work after it."""

    old_name: str
    new_name: str
    old: Scenario = Scenario()
    new: Scenario = Scenario()


def open_parameters(pipeline: Pipeline) -> dict[str, Json]:
    """Return unknown values for the parameters with defaults, so that a run takes every branch that they decide."""
    return {it.name: UnknownGap(it.name) for it in pipeline.parameters if it.default}


def difference(before: Factory, after: Factory, trial: Trial, readers: Readers) -> str | None:
    """Return how the runs differ, in words that follow "because"."""
    try:
        old_work, old_end = _outcome(before, trial.old_name, trial.old, readers)
        new_work, new_end = _outcome(after, trial.new_name, trial.new, readers)
    except UsageError:
        return f"{trial.old_name} cannot be simulated"
    if old_work != new_work:
        return f"in simulation, {trial.old_name} would do other work"
    return f"in simulation, {trial.old_name} would end differently" if old_end != new_end else None


def _outcome(factory: Factory, name: str, scenario: Scenario, readers: Readers) -> tuple[Counter[str], str]:
    """Return the work of a run, and how it ends."""
    pipeline = factory.pipelines.get(name)
    if pipeline is None:
        raise UsageError(f"There is no pipeline '{name}'.")
    replies = dict(scenario.activities)
    for each in filter(None, (it.as_pipeline for it in (pipeline, *reached_from(pipeline)))) if readers else ():
        replies |= {it: readers[it] for it in map(qualified_name, each.activities) if readers.get(it)}
    run = run_pipeline(pipeline, scenario._replace(now=_NOW, activities=replies), reveal=True)
    steps = (it for it in run.steps if _is_work(it) and qualified_name(it.definition) not in readers)
    return Counter(map(_work_of, steps)), _plain([run.status, run.return_value])


def _is_work(step: RunStep) -> bool:
    spec = step.definition.spec
    return step.status != SKIPPED and not spec.is_container and not (spec.calls_pipeline and child_of(step.definition))


def _work_of(step: RunStep) -> str:
    settings = step.settings
    if isinstance(settings, dict):  # The reference may change, and what it resolves to is among the datasets.
        settings = {key: it for key, it in settings.items() if key.lower() != "dataset"}
    data = [(it.role, it.settings, _service(it.linked_service)) for it in step.datasets]
    policy = [
        (path, repr(value_form(it)))
        for path, it in settings_of(step.definition, {("typeproperties",)})
        if path[0] == "policy"
    ]
    state = step.status, step.is_certain, step.is_inactive
    return _plain([step.type, state, policy, settings, data, _service(step.linked_service)])


def _service(service: ResolvedService | None) -> Json:
    return service and (service.name.lower(), service.settings)


def _plain(value: Json) -> str:
    """What is unknown is worded from names that a rewrite changes."""
    return _UNKNOWN.sub(OPEN + CLOSE, json.dumps(value, sort_keys=True, ensure_ascii=False))
