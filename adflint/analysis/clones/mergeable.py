"""Splits a group of clones into the groups that `parameterize` merges, and the members that stay apart."""

from collections.abc import Callable, Hashable, Sequence
from functools import cache
from typing import Generic, NamedTuple, TypeVar

from adflint.analysis.clones.activities import FEWEST_COPIES, aligned_activities, positions_in
from adflint.analysis.clones.datasets import COSMETIC, schema_form
from adflint.analysis.clones.obstacles import Obstacles, obstacle_to_wrapping
from adflint.analysis.clones.variation import ExactForm, Variation, is_movable, variation_of
from adflint.analysis.order.ancestry import followers, order_of
from adflint.findings import Pointer
from adflint.model import Activity, Dataset, Kind, Pipeline, Resource
from adflint.model.canonical import path_in, settings_of, value_form

Clone = TypeVar("Clone", bound=Activity | Resource)

_STAYS_ON_WRAPPER = COSMETIC | {("concurrency",), ("policy",)}
_NEIGHBOURS = ("neighbours",)
_NO_ARGUMENT = "which cannot be passed as a value"
_OWN_SCHEMAS = "its datasets have imported schemas of their own, which only --drop-schemas drops"


class Partition(NamedTuple, Generic[Clone]):
    """`members` maps each clone to the reason why it cannot be merged at all, or to None.

    Those without such a reason make a group wherever at least `fewest` have the same form.
    """

    obstacles: Obstacles
    members: dict[Clone, str | None]
    form_of: Callable[[Clone], ExactForm]
    explain: Callable[[Clone, Clone, Pointer], str]
    """Words how a member differs from another at a path."""
    fewest: int = 2

    def groups(self) -> list[list[Clone]]:
        return [it for it in _by_form(self._forms()) if len(it) >= self.fewest]

    def apart(self) -> dict[Clone, str]:
        """Return a reason for each member that is in no group, worded to follow "because"."""
        reasons, forms = {it: why for it, why in self.members.items() if why}, self._forms()
        alike = _by_form(forms)
        for group in (it for it in alike if len(it) < self.fewest):
            reasons |= dict.fromkeys(group, "too few like it are left")
            if twin := next((it[0] for it in alike if it is not group), None):
                reasons |= {it: self.explain(it, twin, _first_difference(forms[it], forms[twin])) for it in group}
        return reasons

    def _forms(self) -> dict[Clone, ExactForm]:
        """Return the forms in which the datasets that can become one are equal."""
        identity = cache(self.obstacles.identity)
        return {
            member: {path: identity(it) if isinstance(it, Dataset) else it for path, it in self.form_of(member).items()}
            for member, obstacle in self.members.items()
            if not obstacle
        }


def _by_form(forms: dict[Clone, ExactForm]) -> list[list[Clone]]:
    alike: dict[Hashable, list[Clone]] = {}
    for member, form in forms.items():
        alike.setdefault(frozenset(form.items()), []).append(member)
    return sorted(alike.values(), key=len, reverse=True)


def _first_difference(one: ExactForm, other: ExactForm) -> Pointer:
    return next(path for path in one | other if path not in one or path not in other or one[path] != other[path])


def mergeable_datasets(members: Sequence[Dataset], obstacles: Obstacles) -> Partition[Dataset]:
    def form_of(dataset: Dataset) -> ExactForm:
        return {(): obstacles.drop_schemas or schema_form(dataset)}

    reasons = {it: obstacles.to_dataset(it) for it in members}
    return Partition(obstacles, reasons, form_of, lambda *_: "the imported schemas differ")


def mergeable_copies(members: Sequence[Activity], obstacles: Obstacles) -> Partition[Activity]:
    """Copies can share a loop if they start together, and all that waits for one waits in the same way for all."""

    def form_of(copy: Activity) -> ExactForm:
        before = frozenset((edge.target, edge.conditions) for edge in copy.dependencies)
        after = frozenset((follower, edge.conditions) for follower, edge in followers(copy))
        # With several conditions, each copy may meet another one, and the loop has only one status.
        is_alone = any(len(conditions) != 1 for _, conditions in after)
        return {_NEIGHBOURS: (before, after, is_alone and copy)} | copy_variation(copy).form

    def explain(copy: Activity, twin: Activity, path: Pointer) -> str:
        if path != _NEIGHBOURS:
            return _difference(copy, twin, path, obstacles)
        if any(edge.target in members for edge in copy.dependencies) or any(it in members for it, _ in followers(copy)):
            return "it is part of a chain, which stops at a failure where a ForEach goes on"
        ancestors = order_of(copy.block).ancestors
        is_later = ancestors[copy] != ancestors[twin]
        return "it waits for other activities than the rest" if is_later else "not the same activities wait for it"

    in_file_order = {it: obstacles.to_copy(it) for it in sorted(members, key=lambda it: it.node.pointer)}
    return Partition(obstacles, in_file_order, cache(form_of), explain, FEWEST_COPIES)


def copy_variation(copy: Activity) -> Variation:
    return variation_of(copy, positions_in(copy.pipeline), open_mapping=True)


def mergeable_pipelines(members: Sequence[Pipeline], obstacles: Obstacles) -> Partition[Pipeline]:
    def obstacle_to_wrapper(pipeline: Pipeline) -> str | None:
        loss = obstacle_to_wrapping(pipeline)
        return f"{why}, and {loss}" if loss and (why := wrapper_reason(pipeline, members, obstacles)) else None

    def explain(pipeline: Pipeline, twin: Pipeline, path: Pointer) -> str:
        if isinstance(at := path[0], str):
            return f"it differs from {twin.name} in {_dotted(path)}, {_NO_ARGUMENT}"
        return _difference(aligned_activities(pipeline)[at], aligned_activities(twin)[at], path[1:], obstacles)

    reasons = {it: obstacles.to_pipeline(it) or obstacle_to_wrapper(it) for it in members}
    return Partition(obstacles, reasons, cache(lambda it: pipeline_variation(it).form), explain)


def wrapper_reason(pipeline: Pipeline, members: Sequence[Pipeline], obstacles: Obstacles) -> str | None:
    """Return why one of some merged pipelines has to keep its name."""
    for trigger in (it.resource for it in pipeline.factory.references_to(pipeline) if it.resource.kind is Kind.TRIGGER):
        if sum(it.target in members for it in trigger.references) > 1:
            return f"trigger {trigger.name} would start one pipeline twice"
    return obstacles.to_removing(pipeline)


def pipeline_variation(pipeline: Pipeline) -> Variation:
    """The paths of an activity start with its place among the aligned activities."""
    activities = aligned_activities(pipeline)
    positions = {it.name.lower(): index for index, it in enumerate(activities)}
    whole = Variation({}, [])
    for path, node in settings_of(pipeline, _STAYS_ON_WRAPPER):
        # A default that differs is passed by the callers that relied on it.
        is_open = len(path) == 3 and path[::2] == ("parameters", "defaultvalue") and is_movable(node)
        whole.form[path] = ("any", type(node.value).__name__) if is_open else value_form(node)
    for index, activity in enumerate(activities):
        form, constants = variation_of(activity, positions)
        after = frozenset((positions.get(it.name.lower()), it.conditions) for it in activity.dependencies)
        parent = activity.parent
        within = parent and (positions[parent.name.lower()], path_in(parent.node, activity.block.node))
        form["dependson",] = after, within
        whole.form.update(((index, *path), it) for path, it in form.items())
        whole.constants.extend(constants)
    return whole


def _difference(one: Activity, twin: Activity, path: Pointer, obstacles: Obstacles) -> str:
    if one.policy["secureInput"].boolean:
        return f"{one.label} keeps its input out of the logs, and a list or an argument would not"
    if path[-1] == "referencename":
        for pair in zip(datasets_of(one), datasets_of(twin), strict=False):
            if len(set(map(obstacles.identity, pair))) > 1:
                stuck = (f"dataset {it.name} must stay: {why}" for it in pair if (why := obstacles.to_dataset(it)))
                has_schema = any(map(obstacles.keeps_schema, pair))
                return next(stuck, _OWN_SCHEMAS if has_schema else "its datasets compute their paths in another way")
    other = twin.name if one.pipeline is twin.pipeline else twin.pipeline.name
    return f"it differs from {other} in {_dotted(path)}, {_NO_ARGUMENT}"


def datasets_of(activity: Activity) -> list[Dataset]:
    """Return the datasets that an activity refers to, in an order in which those of clones correspond."""
    references = sorted(activity.references, key=lambda it: str(it.node.pointer).lower())
    return [dataset for it in references if isinstance(dataset := it.target, Dataset)]


def _dotted(path: Pointer) -> str:
    return ".".join(str(step) for step in path if step != "typeproperties")
