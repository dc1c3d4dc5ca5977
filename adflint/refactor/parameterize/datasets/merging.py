"""Decides which datasets of a factory become which."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from functools import partial

from adflint.analysis.clones.datasets import dataset_key, movable_settings
from adflint.analysis.clones.obstacles import Obstacles
from adflint.model import Dataset, Factory, Kind, Node
from adflint.refactor.parameterize.datasets.hosts import find_host
from adflint.refactor.parameterize.datasets.naming import dataset_names, differences, general_name, parameter_names
from adflint.refactor.parameterize.datasets.rewriting import as_new_dataset, with_notes, with_parameters
from adflint.refactor.parameterize.mentions import file_naming
from adflint.refactor.parameterize.names import Namer
from adflint.refactor.parameterize.proof import Trial
from adflint.refactor.parameterize.rewrite import Rewrite, Sort
from adflint.refactor.parameterize.workbench import Workbench, expression


class DatasetPlan:
    """The rewriting of one factory's datasets, which `bench` comes to hold. Call `merge` or `open` once."""

    def __init__(self, factory: Factory, obstacles: Obstacles, namer: Namer) -> None:
        self.bench = Workbench(factory)
        self.rewrites: dict[str, Rewrite] = {}
        """By the path of the dataset that takes over."""
        self.left_alone: dict[Dataset, str] = {}
        """The datasets that could otherwise be rewritten, each with the reason."""
        self._factory, self._obstacles, self._namer = factory, obstacles, namer
        hosts = (it for it in factory.datasets if it.parameters and not movable_settings(it))
        self._hosts = {it.path: it for it in hosts if not obstacles.to_dataset(it)}
        self._twins = {it.name.lower(): it for it in self._hosts.values()}
        """The datasets with parameters, by their general names in lower case."""

    @property
    def saving(self) -> int:
        """How many datasets fewer the factory will have."""
        return sum(len(it.members) - it.is_new for it in self.rewrites.values())

    def open(self, dataset: Dataset) -> None:
        """Give one dataset parameters. Its old values stay as defaults, for references that are not yet rewritten."""
        # A default is never evaluated.
        if not (settings := [it for it in movable_settings(dataset) if not it.expression]):
            self.left_alone[dataset] = "it has no fixed location or table that can be an argument"
        elif obstacle := self._obstacles.to_dataset(dataset):
            self.left_alone[dataset] = obstacle
        else:
            opened = dict(zip(parameter_names(settings, [dataset]), settings, strict=True))
            self._take_over(with_parameters(dataset, opened, keep_as_defaults=True), dataset, opened)

    def merge(self, datasets: Iterable[Dataset], keeps_schema: Callable[[Dataset], bool]) -> None:
        """Plan one dataset for each group of clones.

        Every fixed place becomes a parameter, also one that the members share. So the result serves the next file or
        table as it is, and is never itself a clone for a second run to merge.
        """
        groups: dict[tuple[Hashable, bool], list[Dataset]] = {}
        for dataset in filter(movable_settings, datasets):
            with_schema = keeps_schema(dataset)
            key = dataset_key(dataset, movable_settings(dataset), with_schema=with_schema)
            groups.setdefault((key, with_schema), []).append(dataset)
        reasons = {it: why for group in groups.values() for it in group if (why := self._obstacles.to_dataset(it))}
        # The largest group gets the plainest name. A dataset on its own can still give way to what another has made.
        for (key, with_schema), group in sorted(groups.items(), key=lambda it: -len(set(it[1]).difference(reasons))):
            if members := [it for it in group if it not in reasons]:
                self._merge(key, members, with_schema)
            if len(group) > 1 or find_host(self._hosts.values(), key, group, with_schema):
                self.left_alone |= {it: reasons[it] for it in group if it in reasons}

    def _merge(self, key: Hashable, members: list[Dataset], with_schema: bool) -> None:
        general = general_name(members).lower()
        twin = self._twins.get(general)
        remarks = []
        if found := find_host(self._hosts.values(), key, members, with_schema):
            host, parameters = found
            target = with_notes(host, members, is_new=False)
        elif len(members) > 1:
            parameters = parameter_names(movable_settings(members[0]), members)
            target = self._new_dataset(members, parameters, twin, with_schema)
            if file := file_naming(self._factory, Kind.DATASET, target.name):
                self.left_alone |= dict.fromkeys(members, f"{file} would apply to the merged dataset")
                return
            if twin:
                remarks.append(f"apart from {twin.name} for its {_what_differs(members[0], twin)}")
            elif target.properties["schema"].value:
                remarks.append("keeps the imported schema that they share, so it is only for such data")
            else:
                self._twins[general] = target
        else:
            if twin and differences(members[0], twin):
                self.left_alone[members[0]] = f"it differs from {twin.name} in {_what_differs(members[0], twin)}"
            return
        if not target.properties["schema"].value and any(it.properties["schema"].value for it in members):
            remarks.append("drops the imported schemas")
        self._hosts[target.path] = target
        for member in members:
            self._take_over(target, member, dict(zip(parameters, movable_settings(member), strict=True)), remarks)

    def _take_over(
        self, target: Dataset, member: Dataset, settings: Mapping[str, Node], remarks: Iterable[str] = ()
    ) -> None:
        """Have `target` do the work of a member, whose `settings` become its arguments."""
        title = f"{target.name}({', '.join(target.parameters.names)})"
        is_new = target.path not in self._factory.documents
        first = Rewrite(Sort.DATASETS, title, [], {target.path}, remarks=list(remarks), is_new=is_new)
        rewrite = self.rewrites.setdefault(target.path, first)
        self.bench.put(target)
        if member.path != target.path:
            self.bench.remove(member)
            rewrite.members.append(member.name)
            rewrite.lists = [("replaces" if is_new else "exists, and takes over from", rewrite.members)]
        arguments = {name: expression(it.content.value) if it.expression else it.text for name, it in settings.items()}
        for reference in self._factory.references_to(member):
            self.bench.redirect(reference, target.name, arguments)
            rewrite.paths |= {member.path, reference.resource.path}
            rewrite.trials.append(Trial(reference.resource.name, reference.resource.name))

    def _new_dataset(
        self, members: list[Dataset], parameters: list[str], twin: Dataset | None, with_schema: bool
    ) -> Dataset:
        first = members[0]
        settings = dict(zip(parameters, movable_settings(first), strict=True))
        noted = with_notes(with_parameters(first, settings, keep_as_defaults=False), members, is_new=True)
        named = partial(as_new_dataset, noted, members=members, with_schema=with_schema)

        def is_free(name: str) -> bool:
            present = self._factory.datasets.get(name)
            is_unused = present is not None and not self._factory.references_to(present)
            return self.bench.is_free(name, first) or (is_unused and self._is_leftover(named(name)))

        has_schema = with_schema and bool(first.properties["schema"].value)
        return named(self._namer.pick(dataset_names(members, twin, has_schema=has_schema), is_free))

    def _is_leftover(self, target: Dataset) -> bool:
        """Tell whether the very same file is there already, as a run that was cut short leaves it."""
        present = self._factory.documents.get(target.path)
        return present is not None and present.raw == target.document.raw and target.path not in self._hosts


def _what_differs(dataset: Dataset, twin: Dataset) -> str:
    return ", ".join(differences(dataset, twin)) or "imported schema"
