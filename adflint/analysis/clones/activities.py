"""Sibling Copy activities, and whole pipelines, that differ only in constants."""

from collections.abc import Hashable, Iterator
from itertools import chain, groupby
from operator import attrgetter

from adflint.analysis.clones.clone_key import clone_key, rough_key
from adflint.analysis.clones.groups import Clones, Values, group, with_peers
from adflint.analysis.order.ancestry import order_of
from adflint.catalog.activities import ActivityRole
from adflint.model import Activity, Block, Factory, Pipeline, once

# Two copies are often clearer than a loop, and a pipeline of one activity other than a Copy has nothing to share.
FEWEST_COPIES = 3
_FEWEST_ACTIVITIES = 2


def copy_clones(block: Block) -> list[Clones[Activity]]:
    """Return the groups of sibling Copy activities that differ only in constants and mappings."""
    copies = [it for it in block.activities if it.spec.role is ActivityRole.COPY and not it.is_inactive]
    if len(copies) < FEWEST_COPIES:
        return []
    # In the order of their names, since the first gives a finding its fingerprint.
    groups = group(sorted(copies, key=attrgetter("name")), _copy_key)
    return [clones for clones in groups if len(clones.members) >= FEWEST_COPIES and clones.differences]


def _copy_key(activity: Activity) -> tuple[Hashable, Values]:
    key, values = clone_key(activity, positions_in(activity.pipeline), with_mapping=False)
    # A copy that runs on another's failure is no step of the same loop.
    conditions = frozenset(it for edge in activity.dependencies for it in edge.conditions) - {"Succeeded"}
    return (key, conditions), values


@once
def positions_in(pipeline: Pipeline) -> dict[str, int]:
    return {activity.name.lower(): index for index, activity in enumerate(pipeline.activities)}


@once
def pipeline_clones(factory: Factory) -> dict[Pipeline, Clones[Pipeline]]:
    """Return each group under its first member."""
    alike = with_peers(with_peers(filter(_is_worth_sharing, factory.pipelines), _names_and_types), _rough_keys)
    return {clones.members[0]: clones for clones in group(alike, _pipeline_key)}


def _names_and_types(pipeline: Pipeline) -> Hashable:
    return tuple(
        tuple(sorted(it))
        for it in (pipeline.parameters.names, pipeline.variables.names, [it.type for it in pipeline.activities])
    )


def _rough_keys(pipeline: Pipeline) -> Hashable:
    return frozenset(map(rough_key, pipeline.activities))


def _is_worth_sharing(pipeline: Pipeline) -> bool:
    """A pipeline that only calls others with its own arguments is the cure already."""
    types = [activity.type for activity in pipeline.activities]
    is_caller = all(activity.spec.calls_pipeline for activity in pipeline.activities)
    return not is_caller and (len(types) >= _FEWEST_ACTIVITIES or types == ["Copy"])


def _pipeline_key(pipeline: Pipeline) -> tuple[Hashable, Values]:
    own_key, own_values = clone_key(pipeline, {})
    activities, keys, constants = zip(*_steps(pipeline.block, {}), strict=True)
    _alignments(pipeline.factory)[pipeline] = list(filter(None, activities))
    return (own_key, *keys), list(chain(*constants, own_values))


def aligned_activities(pipeline: Pipeline) -> list[Activity]:
    """Return all activities in an order in which those of cloned pipelines correspond."""
    alignments = _alignments(pipeline.factory)
    if pipeline not in alignments:
        _pipeline_key(pipeline)
    return alignments[pipeline]


@once
def _alignments(factory: Factory) -> dict[Pipeline, list[Activity]]:
    """Making a pipeline's key aligns its activities too. The key is too large to keep."""
    return {}


def _steps(block: Block, positions: dict[str, int]) -> Iterator[tuple[Activity | None, Hashable, Values]]:
    """Yield each activity with its key and constants, sorted by run order and then by key, not by the file's order."""
    ancestors = order_of(block).ancestors

    def depth(activity: Activity) -> int:
        return ancestors[activity].bit_count()

    for _, peers in groupby(sorted(block.activities, key=depth), key=depth):
        keyed = [(*_step(activity, positions), activity) for activity in peers]
        if len(keyed) > 1:
            keyed.sort(key=lambda it: (repr(it[0]), it[2].name))
        for step, values, activity in keyed:
            positions[activity.name.lower()] = len(positions)
            yield activity, step, values
            for inner in sorted(activity.blocks, key=lambda it: it.node.key.lower()):
                if inner.activities:
                    yield None, (inner.node.key.lower(), len(inner.activities)), ()
                    yield from _steps(inner, positions)


def _step(activity: Activity, positions: dict[str, int]) -> tuple[Hashable, Values]:
    key, values = clone_key(activity, positions)
    after = sorted((positions.get(edge.name.lower(), -1), *sorted(edge.conditions)) for edge in activity.dependencies)
    within = sorted(inner.type for inner in activity.descendants())
    return (tuple(after), tuple(within), key), values
