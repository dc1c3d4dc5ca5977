"""Plans the rewriting of one factory in rounds, since one merge can make other things alike.

A round tries all groups at once, checks the result, and starts again without the groups that are refused.
"""

import os
from collections.abc import Callable, Iterator, Sequence
from copy import copy
from itertools import chain
from typing import Any

from adflint.analysis.calls.graph import child_of
from adflint.analysis.clones.activities import aligned_activities, copy_clones, pipeline_clones
from adflint.analysis.clones.mergeable import (
    Partition,
    datasets_of,
    mergeable_copies,
    mergeable_pipelines,
    wrapper_reason,
)
from adflint.engine.check import Checker
from adflint.model import Activity, Dataset, Factory, Pipeline
from adflint.refactor.changes import Change
from adflint.refactor.parameterize.datasets.merging import DatasetPlan
from adflint.refactor.parameterize.drafts import Draft
from adflint.refactor.parameterize.lookups import ListStore
from adflint.refactor.parameterize.loops import merge_copies
from adflint.refactor.parameterize.names import Namer, absent_from
from adflint.refactor.parameterize.obstacles import AllObstacles
from adflint.refactor.parameterize.pipelines import PipelineMerger
from adflint.refactor.parameterize.rewrite import Rewrite, Sort, UnmergeableError
from adflint.refactor.parameterize.verification import refusals
from adflint.refactor.parameterize.workbench import Workbench, file_names_in
from adflint.simulation.scenario import qualified_name

_Group = Sequence[Pipeline] | Sequence[Activity]


class Plan:
    """`is_wanted` tells which files' resources may be merged. References are updated in all files."""

    def __init__(
        self, checker: Checker, factory: Factory, is_wanted: Callable[[str], bool], namer: Namer, *, drop_schemas: bool
    ) -> None:
        self.factory = factory
        self.draft = Draft(checker, factory)
        self.rewrites: list[Rewrite] = []
        self.left_alone: dict[Sort, dict[str, str]] = {}
        """What could otherwise be merged, each by its name with a reason that follows "because"."""
        self.more_without_schemas = 0
        self.store: ListStore | None = None
        self._is_wanted: Callable[[str], bool] = lambda path: path not in factory.documents or is_wanted(path)
        self._namer = namer
        self._obstacles = AllObstacles(drop_schemas=drop_schemas)
        excluded = filter(checker.configuration(factory.root).is_excluded, (it.path for it in factory.datasets))
        self._obstacles.refused = dict.fromkeys(excluded, "the configuration excludes it")

    def changes(self) -> list[Change]:
        return [*filter(None, [self.rows_file()]), *self.draft.changes()]

    def rows_file(self) -> Change | None:
        """Return the new file that holds the rows for the user to load, if there are any."""
        if not self.store or not self.store.rows:
            return None
        ending, content = self.store.file()
        is_free = absent_from(file_names_in(self.factory.root))
        name = Namer().pick(
            [f"{self.store.dataset.alias or self.store.dataset.name}-rows"], lambda it: is_free(it + ending)
        )
        return Change(os.path.join(self.factory.root, os.path.basename(name + ending)), None, content)

    def open_dataset(self, dataset: Dataset) -> None:
        self._apply_datasets(lambda plan: plan.open(dataset))

    def merge_datasets(self) -> None:
        datasets = [it for it in self.factory.datasets if self._is_wanted(it.path)]
        keeps = not self._obstacles.drop_schemas
        saving = self._apply_datasets(lambda plan: plan.merge(datasets, lambda _: keeps))
        if keeps:
            without_schemas = DatasetPlan(self.factory, self._obstacles, Namer())
            without_schemas.merge(datasets, lambda _: False)
            self.more_without_schemas = without_schemas.saving - saving

    def merge_clones(self, *, pipelines: bool, copies: bool, store: ListStore | None) -> None:
        """Merge pipelines, copies or both, with the datasets that this needs, until nothing is left to merge."""
        self.store = store
        if store:
            self._obstacles.refused[store.dataset.path] = "the lists are read from it"
        sorts = [Sort.PIPELINES] * pipelines + [Sort.COPIES] * copies
        # What was refused is tried once more at the end, just as a second run would try it.
        while True:
            refused: dict[Sort, dict[str, str]] = {sort: {} for sort in sorts}
            done = len(self.rewrites)
            while any(self._round(sort, refused[sort]) for sort in sorts):
                pass
            if done == len(self.rewrites) or not any(refused.values()):
                break

    def _apply_datasets(self, work: Callable[[DatasetPlan], None]) -> int:
        while True:
            plan = DatasetPlan(self.factory, self._obstacles, self._namer)
            work(plan)
            after, rewrites = self.draft.after(plan.bench.contents()), list(plan.rewrites.values())
            if not rewrites or not (refused := refusals(self.draft, after, rewrites, {})):
                break
            for target, rewrite in (it for it in plan.rewrites.items() if it[1] in refused):
                members = rewrite.paths - {target} if rewrite.members else {target}
                self._obstacles.refused |= dict.fromkeys(members, refused[rewrite])
        self.draft, self.rewrites = after, rewrites
        self.left_alone[Sort.DATASETS] = {dataset.name: why for dataset, why in plan.left_alone.items()}
        return plan.saving

    def _round(self, sort: Sort, refused: dict[str, str]) -> bool:
        """Merge all groups of one sort that can be, and tell whether there were any. Add the others to `refused`."""
        while True:
            partitions = list(self._partitions(sort, refused))
            groups = [group for it in partitions for group in it.groups()]
            groups = _callees_first(groups) if sort is Sort.PIPELINES else groups
            if not groups or not (failed := self._attempt(groups)):
                break
            refused |= failed
        # One whose twins were merged earlier is no clone any more, but the reader will miss it.
        apart = {_name_of(member): why for it in partitions for member, why in it.apart().items()}
        merged = {_name_of(member) for group in groups for member in group}
        reasons = self.left_alone.get(sort, {}) | apart | refused
        self.left_alone[sort] = {name: why for name, why in reasons.items() if name not in merged}
        return bool(groups)

    def _partitions(self, sort: Sort, refused: dict[str, str]) -> Iterator[Partition[Any]]:
        if sort is Sort.PIPELINES:
            for clones in pipeline_clones(self.draft.factory).values():
                members = [it for it in clones.members if self._is_wanted(it.path) and it.name not in refused]
                if len(members) > 1:
                    yield mergeable_pipelines(members, self._obstacles)
        else:
            blocks = (block for it in self.draft.factory.pipelines if self._is_wanted(it.path) for block in it.blocks)
            for copies in (it for block in blocks for it in copy_clones(block)):
                yield mergeable_copies([it for it in copies.members if _name_of(it) not in refused], self._obstacles)

    def _attempt(self, groups: Sequence[_Group]) -> dict[str, str]:
        """Take on all groups, or else none and return the names of the members at fault with the reasons."""
        needed = {tuple(map(_name_of, group)): _datasets_that_differ(group) for group in groups}
        plan = DatasetPlan(self.draft.factory, self._obstacles, self._namer)
        plan.merge(dict.fromkeys(chain(*needed.values())), self._obstacles.keeps_schema)
        middle = self.draft.after(plan.bench.contents())
        bench, store = Workbench(middle.factory), copy(self.store)
        made: dict[Rewrite, Sequence[str]] = {}
        failed: dict[str, str] = {}
        for group, (names, datasets) in zip(groups, needed.items(), strict=True):
            try:
                made[self._merge(group, bench, store)] = names
            except UnmergeableError as error:
                stuck = (f"dataset {it.name} must stay: {why}" for it in datasets if (why := plan.left_alone.get(it)))
                failed |= dict.fromkeys(names, next(stuck, str(error)))
        if failed:
            return failed
        after = middle.after(bench.contents())
        for rewrite in plan.rewrites.values():
            rewrite.trials = [it for it in rewrite.trials if it.new_name in after.factory.pipelines]
            users = (names for names, datasets in needed.items() if any(it.path in rewrite.paths for it in datasets))
            made[rewrite] = list(chain(*users))
        for rewrite, why in refusals(self.draft, after, list(made), store.readers if store else {}).items():
            failed |= dict.fromkeys(made[rewrite], why)
        if not failed:
            self.draft, self.store = after, store
            self.rewrites += made
        return failed

    def _merge(self, group: Sequence[Any], bench: Workbench, store: ListStore | None) -> Rewrite:
        if isinstance(group[0], Pipeline):
            kept = {it.name: why for it in group if (why := wrapper_reason(it, group, self._obstacles))}
            return PipelineMerger(list(map(bench.current, group)), kept, bench, self._namer).merge()
        activities = bench.current(group[0].pipeline).activities
        return merge_copies([activities.get(it.name) for it in group], bench, self._namer, store)


def _name_of(member: Pipeline | Activity) -> str:
    return qualified_name(member) if isinstance(member, Activity) else member.name


def _callees_first(groups: list[list[Pipeline]]) -> list[list[Pipeline]]:
    """Callers wait for a later round, in which they call the shared pipeline."""
    merged = set(chain(*groups))
    ready = (it for it in groups if merged.isdisjoint(map(child_of, it[0].activities)))
    return sorted(ready, key=len, reverse=True)  # The largest group gets the plainest name.


def _datasets_that_differ(group: _Group) -> list[Dataset]:
    activities = (aligned_activities(it) if isinstance(it, Pipeline) else [it] for it in group)
    corresponding = zip(*(chain(*map(datasets_of, it)) for it in activities), strict=True)
    return [dataset for it in corresponding if len(set(it)) > 1 for dataset in it]
