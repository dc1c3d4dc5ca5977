"""The result of a simulation. Its values are plain JSON, with marked text for what is unknown or secret."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from adflint import UsageError
from adflint.analysis.order.statuses import FAILED, SKIPPED, SUCCEEDED
from adflint.model import Activity, Pipeline
from adflint.spelling import choices_for, member_key

UNDECIDED = "Unknown"
"""The status of a run or a step that can end in several ways, as far as is known."""


class Need(NamedTuple):
    """Something that the run read and was not given. `option` gives it on the command line."""

    name: str
    option: str


@dataclass(slots=True)
class ResolvedService:
    """A linked service as one step uses it. `settings` is its `typeProperties`."""

    name: str
    settings: Any


@dataclass(slots=True)
class ResolvedDataset:
    """A dataset as one step uses it. `role` is `source`, `sink` or `dataset`."""

    name: str
    role: str
    settings: Any
    linked_service: ResolvedService | None


class StepGroup(NamedTuple):
    """The steps of one iteration, branch or child run. `item` is that of a ForEach."""

    label: str
    steps: list["RunStep"]
    item: Any = None


@dataclass(slots=True)
class RunStep:
    """One run of an activity, or the fact that it was skipped."""

    definition: Activity = field(repr=False, compare=False)
    pipeline: str
    activity: str
    type: str
    status: str = SKIPPED
    error: str | None = None
    place: str | None = field(default=None, repr=False)
    """Where the expression stands that failed, as `path:line:column`."""
    is_certain: bool = field(default=True, repr=False)
    """False if an unknown value decides whether the run gets here. `status` then says how it ends if it does."""
    is_inactive: bool = field(default=False, repr=False)
    settings: Any = field(default_factory=dict)
    datasets: list[ResolvedDataset] = field(default_factory=list, repr=False)
    linked_service: ResolvedService | None = field(default=None, repr=False)
    """The activity's own, as a Script or a notebook has."""
    note: str = field(default="", repr=False)
    groups: list[StepGroup] = field(default_factory=list, repr=False)

    @property
    def has_run(self) -> bool:
        return self.status != SKIPPED and not self.is_inactive

    @property
    def source(self) -> ResolvedDataset:
        """The dataset that is read: a Copy's source, or the one dataset of a Lookup, say."""
        return self._dataset("source", "dataset")

    @property
    def sink(self) -> ResolvedDataset:
        return self._dataset("sink")

    def _dataset(self, *roles: str) -> ResolvedDataset:
        for dataset in self.datasets:
            if dataset.role in roles:
                return dataset
        raise LookupError(f"'{self.activity}', whose status is {self.status}, has no {roles[0]}.")


@dataclass(slots=True)
class PipelineRun:
    """What a pipeline does. `steps` has those of child pipelines too, in an order in which they could start."""

    definition: Pipeline = field(repr=False, compare=False)
    pipeline: str
    status: str
    error: str | None
    variables: dict[str, Any]
    return_value: Any
    needs: list[Need] = field(repr=False)
    steps: list[RunStep] = field(repr=False)
    top_steps: list[RunStep] = field(repr=False)
    activity_names: list[str] = field(repr=False)
    """All that the run could reach, each as `Activity` and as `Pipeline/Activity`."""

    @property
    def succeeded(self) -> bool:
        return self.status == SUCCEEDED

    @property
    def failed(self) -> bool:
        return self.status == FAILED

    @property
    def unknown(self) -> list[str]:
        """What to give to learn the values that are not known."""
        return [need.name for need in self.needs]

    def steps_of(self, activity: str) -> list[RunStep]:
        """Return each time that an activity runs. Raises UsageError if there is no activity of that name."""
        return [step for step in self._named(activity) if step.has_run]

    def step(self, activity: str) -> RunStep:
        """Return the one step of an activity, skipped or not. Raises LookupError if it has none or several."""
        steps = self._named(activity)
        if len(steps) != 1:
            raise LookupError(f"'{activity}' has {len(steps)} steps in this run, not one. Use steps_of() or ran().")
        return steps[0]

    def ran(self, activity: str) -> bool:
        """Tell whether an activity runs, or may. Its steps' `is_certain` tells which."""
        return bool(self.steps_of(activity))

    def _named(self, activity: str) -> list[RunStep]:
        require_name("Activity", activity, self.activity_names)
        name = activity.lower()
        return [it for it in self.steps if name in (it.activity.lower(), f"{it.pipeline}/{it.activity}".lower())]


def require_name(noun: str, name: str, names: Iterable[str]) -> str:
    """Return the one of `names` that is `name` in any case, or raise a UsageError with the nearest."""
    names = list(dict.fromkeys(names))
    if (found := member_key(names, name)) is None:
        raise UsageError(f"{noun} {name!r} does not exist. {choices_for(name, names)}")
    return found
