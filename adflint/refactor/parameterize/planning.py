"""Plans the rewriting of one factory in rounds, since one merge can make other things alike.

A round tries all groups at once, checks the result, and starts again without the groups that are refused.
"""

import os
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from adflint.analysis.calls.graph import child_of
from adflint.analysis.clones.activities import aligned_activities, copy_clones, pipeline_clones
from adflint.analysis.clones.mergeable import datasets_of, mergeable_copies, mergeable_pipelines, wrapper_reason
from adflint.engine.check import Checker
from adflint.model import Activity, Dataset, Factory, Kind, Pipeline
from adflint.refactor.changes import Change
from adflint.refactor.parameterize.datasets.merging import merge_clones
from adflint.refactor.parameterize.datasets.plan import DatasetPlan, Merge, parameterize_one
from adflint.refactor.parameterize.drafts import Draft
from adflint.refactor.parameterize.lookups import ListStore
from adflint.refactor.parameterize.loops import merge_copies
from adflint.refactor.parameterize.names import Namer, absent_from
from adflint.refactor.parameterize.obstacles import AllObstacles
from adflint.refactor.parameterize.pipelines import merge_pipelines
from adflint.refactor.parameterize.proof import ListReaders, unchanged
from adflint.refactor.parameterize.rewrite import Rewrite, Sort, UnmergeableError
from adflint.refactor.parameterize.verification import refusals
from adflint.refactor.parameterize.workbench import Workbench, file_names_in
from adflint.simulation.scenario import qualified_name


class _Group(NamedTuple):
    """`names` identify the members in the plan. Each of `alike` has corresponding activities, one from each member."""

    names: tuple[str, ...]
    alike: Sequence[Sequence[Activity]]
    merge: Callable[[Workbench, ListStore | None], Rewrite]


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
        self._readers = ListReaders({}, set())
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
        self._apply_datasets(lambda: parameterize_one(dataset, self._obstacles))

    def merge_datasets(self) -> None:
        factory, obstacles = self.factory, self._obstacles
        datasets = [it for it in factory.datasets if self._is_wanted(it.path)]
        keeps = not obstacles.drop_schemas
        saving = self._apply_datasets(lambda: merge_clones(factory, datasets, obstacles, self._namer, lambda _: keeps))
        if keeps:
            self.more_without_schemas = (
                merge_clones(factory, datasets, obstacles, Namer(), lambda _: False).saving - saving
            )

    def merge_clones(self, *, pipelines: bool, copies: bool, lookup: Dataset | None) -> None:
        """Merge pipelines, copies or both, with the datasets that this needs, until nothing is left to merge."""
        self.store = ListStore(lookup) if lookup else None
        if lookup:
            self._obstacles.refused[lookup.path] = "the lists are read from it"
        sorts = [Sort.PIPELINES] * pipelines + [Sort.COPIES] * copies
        # What was refused is tried once more at the end, just as a second run would try it.
        while True:
            refused: dict[Sort, dict[str, str]] = {sort: {} for sort in sorts}
            done = len(self.rewrites)
            while any(self._round(sort, refused[sort]) for sort in sorts):
                pass
            if done == len(self.rewrites) or not any(refused.values()):
                break

    def _apply_datasets(self, planned: Callable[[], DatasetPlan]) -> int:
        while True:
            plan = planned()
            merges = {_as_rewrite(it): it for it in plan.merges}
            after = self.draft.after(plan.contents())
            refused = refusals(self.draft, after, list(merges), self._readers) if merges else {}
            if not refused:
                break
            self._obstacles.refused |= {
                it.path: why for rewrite, why in refused.items() for it in merges[rewrite].members
            }
        self.draft, self.rewrites = after, list(merges)
        self.left_alone[Sort.DATASETS] = {dataset.name: why for dataset, why in plan.left_alone.items()}
        return plan.saving

    def _round(self, sort: Sort, refused: dict[str, str]) -> bool:
        """Merge all groups of one sort that can be, and tell whether there were any. Add the others to `refused`."""
        while True:
            apart: dict[str, str] = {}
            find = self._pipeline_groups if sort is Sort.PIPELINES else self._copy_groups
            groups = find(refused, apart)
            if not groups or not (failed := self._attempt(groups)):
                # One whose twins were merged earlier is no clone any more, but the reader will miss it.
                merged = {name for group in groups for name in group.names}
                reasons = self.left_alone.get(sort, {}) | apart | refused
                self.left_alone[sort] = {name: why for name, why in reasons.items() if name not in merged}
                return bool(groups)
            refused |= {name: why for names, why in failed.items() for name in names}

    def _attempt(self, groups: Sequence[_Group]) -> dict[tuple[str, ...], str]:
        """Take on all groups, or else none and return those at fault with the reasons."""
        needed = {group.names: _datasets_that_differ(group.alike) for group in groups}
        datasets = dict.fromkeys(it for each in needed.values() for it in each)
        plan = merge_clones(self.draft.factory, datasets, self._obstacles, self._namer, self._obstacles.keeps_schema)
        middle = self.draft.after(plan.contents())
        bench, store = Workbench(middle.factory), self.store and self.store.copy()
        made: dict[Rewrite, list[tuple[str, ...]]] = {}
        failed: dict[tuple[str, ...], str] = {}
        for group in groups:
            stuck = (
                f"dataset {it.name} must stay: {plan.left_alone[it]}"
                for it in needed[group.names]
                if it in plan.left_alone
            )
            try:
                made[group.merge(bench, store)] = [group.names]
            except UnmergeableError as error:
                failed[group.names] = next(stuck, str(error))
        if failed:
            return failed
        after = middle.after(bench.contents())
        for merge in plan.merges:
            rewrite = _as_rewrite(merge)
            rewrite.trials = [it for it in rewrite.trials if it.after.pipeline in after.factory.pipelines]
            made[rewrite] = [names for names, its in needed.items() if not set(its).isdisjoint(merge.members)]
        readers = self._readers.joined(it.readers for it in made)
        for rewrite, why in refusals(self.draft, after, list(made), readers).items():
            failed |= dict.fromkeys(made[rewrite], why)
        if not failed:
            self.draft, self.store, self._readers = after, store, readers
            self.rewrites += made
        return failed

    def _pipeline_groups(self, refused: dict[str, str], apart: dict[str, str]) -> list[_Group]:
        found: list[list[Pipeline]] = []
        for clones in pipeline_clones(self.draft.factory).values():
            members = [it for it in clones.members if self._is_wanted(it.path) and it.name not in refused]
            if len(members) > 1:
                partition = mergeable_pipelines(members, self._obstacles)
                found += partition.groups()
                apart |= {it.name: why for it, why in partition.apart().items()}
        # Callers wait for a later round, in which they call the shared pipeline.
        found.sort(key=len, reverse=True)  # The largest group gets the plainest name.
        merged = {it for members in found for it in members}
        return [self._pipeline_group(it) for it in found if merged.isdisjoint(map(child_of, it[0].activities))]

    def _pipeline_group(self, members: list[Pipeline]) -> _Group:
        kept = {it.name: why for it in members if (why := wrapper_reason(it, members, self._obstacles))}
        names = tuple(it.name for it in members)

        def merge(bench: Workbench, _: ListStore | None) -> Rewrite:
            return merge_pipelines(
                list(filter(None, map(bench.factory.pipelines.get, names))), kept, bench, self._namer
            )

        return _Group(names, list(zip(*map(aligned_activities, members), strict=True)), merge)

    def _copy_groups(self, refused: dict[str, str], apart: dict[str, str]) -> list[_Group]:
        found: list[list[Activity]] = []
        blocks = (block for it in self.draft.factory.pipelines if self._is_wanted(it.path) for block in it.blocks)
        for clones in (it for block in blocks for it in copy_clones(block)):
            if members := [it for it in clones.members if qualified_name(it) not in refused]:
                partition = mergeable_copies(members, self._obstacles)
                found += partition.groups()
                apart |= {qualified_name(it): why for it, why in partition.apart().items()}
        return list(map(self._copy_group, found))

    def _copy_group(self, members: list[Activity]) -> _Group:
        def merge(bench: Workbench, store: ListStore | None) -> Rewrite:
            pipeline = bench.current(next(it for it in bench.factory.pipelines if it.path == members[0].pipeline.path))
            copies = list(filter(None, (pipeline.activities.get(it.name) for it in members)))
            return merge_copies(copies, bench, self._namer, store)

        return _Group(tuple(map(qualified_name, members)), [members], merge)


def _datasets_that_differ(alike: Iterable[Sequence[Activity]]) -> list[Dataset]:
    corresponding = (it for activities in alike for it in zip(*map(datasets_of, activities), strict=True))
    return [dataset for it in corresponding if len(set(it)) > 1 for dataset in it]


def _as_rewrite(merge: Merge) -> Rewrite:
    users = dict.fromkeys(it.resource for member in merge.members for it in member.factory.references_to(member))
    paths = {merge.path, *(it.path for it in (*merge.members, *users))}
    replaced = [it.name for it in merge.members if it.name != merge.name]
    lists = [("replaces" if merge.is_new else "exists, and takes over from", replaced)] if replaced else []
    trials = [unchanged(it.name) for it in users if it.kind is Kind.PIPELINE]
    title = f"{merge.name}({', '.join(merge.parameters)})"
    return Rewrite(Sort.DATASETS, title, replaced, paths, lists, list(merge.remarks), merge.is_new, trials)
