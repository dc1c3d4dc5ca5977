"""Turns cloned pipelines into one with parameters. Callers pass their own values, or a wrapper does."""

from collections.abc import Iterator, Sequence

from adflint.analysis.clones.activities import aligned_activities
from adflint.analysis.clones.mergeable import pipeline_variation
from adflint.analysis.clones.obstacles import names_read, own_limit
from adflint.analysis.order.ancestry import followers
from adflint.analysis.order.statuses import ONLY_SUCCESS
from adflint.analysis.types.declared import SYSTEM_VARIABLES
from adflint.expressions.printer import accessor_of
from adflint.findings import Edit
from adflint.model import Dataset, Declaration, Kind, Pipeline, ReadKind, Resource
from adflint.model.patching import patch
from adflint.refactor.parameterize.columns import Generalization, ValueColumn
from adflint.refactor.parameterize.mentions import file_naming
from adflint.refactor.parameterize.names import (
    LONGEST_ACTIVITY,
    Namer,
    absent_from,
    camel_case,
    extended,
    is_telling,
    joined_notes,
    own_part,
    parameters_in_use,
    shared_part,
)
from adflint.refactor.parameterize.proof import FAILS, Trial, open_parameters
from adflint.refactor.parameterize.rewrite import Rewrite, Sort, UnmergeableError
from adflint.refactor.parameterize.workbench import (
    Workbench,
    annotations_of,
    as_new,
    expression,
    new_activity,
    with_edits,
)
from adflint.simulation.scenario import Scenario
from adflint.source.document import Json

_MOST_PARAMETERS = 50
_SHORTEST_STEM = 3
_TYPES = {int: "int", float: "float"}
_OF_THE_RUN = [name for name in SYSTEM_VARIABLES if name not in ("DataFactory", "Pipeline")]


class PipelineMerger:
    """`kept` has, by name, the members that must stay as wrappers, each with the reason."""

    def __init__(self, members: Sequence[Pipeline], kept: dict[str, str], bench: Workbench, namer: Namer) -> None:
        self._members, self._kept, self._bench, self._namer = members, kept, bench, namer
        self._first, self._factory = members[0], bench.factory
        self._table = Generalization(list(map(pipeline_variation, members)), [it.name for it in members])
        self._subject = self._table.subject
        self._system = self._system_columns()
        self._table.choose_names(namer, parameters_in_use(members))
        self._declared = list(filter(self._is_needed, self._first.parameters))
        if len(self._declared) + len(self._table.columns) > _MOST_PARAMETERS:
            raise UnmergeableError(f"the shared pipeline would have more than {_MOST_PARAMETERS} parameters")
        self._original = self._find_original()
        if self._original:
            self._first, self._declared = self._original, list(self._original.parameters)
        self._activity_names = {} if self._original else self._general_activity_names()

    def merge(self) -> Rewrite:
        shared = self._original or self._shared_pipeline(self._name())
        callers: dict[Resource, None] = {}
        rows = {row: it for row, it in enumerate(self._members) if it is not self._original}
        self._kept.pop(shared.name, None)
        for row, member in rows.items():
            if member.name in self._kept:
                self._bench.put(self._wrapper(row, shared))
                continue
            self._bench.remove(member)
            for call in self._factory.references_to(member):
                relied_on = {name: it for name, it in self._own_defaults(row).items() if not call.arguments_node[name]}
                self._bench.redirect(call, shared.name, relied_on | self._values(row))
                callers[call.resource] = None
        self._bench.put(shared)

        names = [it.name for it in rows.values()]
        paths = {it.path for it in (shared, *self._members, *callers)}
        rewrite = Rewrite(Sort.PIPELINES, f"{shared.name}({', '.join(shared.parameters.names)})", names, paths)
        if self._original:
            rewrite.is_new, rewrite.title = False, f"{rewrite.title} exists, and does just what the others do"
        if gone := [name for name in names if name not in self._kept]:
            rewrite.lists += [("replaces", gone), ("is now started by", sorted(it.name for it in callers))]
        for reason in dict.fromkeys(self._kept.values()):
            wrappers = [name for name, it in self._kept.items() if it == reason]
            rewrite.lists.append((f"is called by a wrapper where {reason}:", wrappers))
        rewrite.trials = [trial for row in rows for trial in self._trials(row, shared)]
        rewrite.trials += (Trial(it.name, it.name) for it in callers if it.kind is Kind.PIPELINE)
        return rewrite

    def _find_original(self) -> Pipeline | None:
        """Return the member that can do the work of all as it is: they are its mere copies, as `Load_copy1` is."""
        name = shared_part([it.name for it in self._members])
        original = next((it for it in self._members if it.name == name), None)
        if original is None or self._table.columns or not all(map(self._has_one_default, original.parameters)):
            return None
        return None if own_limit(original) or any(_notes(it) != _notes(original) for it in self._members) else original

    def _system_columns(self) -> dict[str, ValueColumn]:
        """Return a column for each system variable that would be another in the shared pipeline."""
        read = names_read(self._first, ReadKind.SYSTEM_VARIABLE)
        columns = {}
        if "pipeline" in read:
            columns["pipeline"] = self._table.add("pipelineName", [it.name for it in self._members])
        # Behind a wrapper, the work is done in another run, which no trigger started.
        for name in (it for it in _OF_THE_RUN if it.lower() in read and self._kept):
            values = [expression(f"@pipeline().{name}")] * len(self._members)
            columns[name.lower()] = self._table.add(camel_case(name), values)
            for member in self._members:
                self._kept.setdefault(member.name, f"it reads its own {name}")
        return columns

    def _is_needed(self, declared: Declaration) -> bool:
        redirected = (it for it in self._members if it.name not in self._kept)
        calls = (call for it in redirected for call in self._factory.references_to(it))
        is_read = declared.name.lower() in names_read(self._first, ReadKind.PARAMETER)
        return is_read or any(declared.name in call.arguments for call in calls)

    def _has_one_default(self, declared: Declaration) -> bool:
        return all(_default(it, declared.name) == declared.default.value for it in self._members)

    def _name(self) -> str:
        name = self._namer.pick(self._names(), lambda it: self._bench.is_free(it, self._first))
        if file := file_naming(self._factory, Kind.PIPELINE, name):
            raise UnmergeableError(f"{file} would apply to the shared pipeline")
        return name

    def _names(self) -> Iterator[str]:
        """Yield what the members' names share, then with the stores that they use, then with one of them as example."""
        first = self._first
        stem = shared_part([it.name for it in self._members]).lstrip("0123456789_ -")
        if sum(map(str.isalpha, stem)) < _SHORTEST_STEM:
            work = next((it.type for it in reversed(aligned_activities(first)) if not it.spec.is_bookkeeping), "Run")
            stem = "_".join(filter(None, (stem, work.removesuffix("Activity"))))
        ending = ("by", self._subject) if self._subject else ("shared",)
        yield extended(stem, *ending, like=first.name)
        theirs = " ".join(word for it in self._bench.made() if it.name.startswith(stem) for word in _stores_of(it))
        parts = (own_part(it, f"{stem} {theirs} ls") for it in _stores_of(first))
        if theirs and (store := next(filter(is_telling, parts), "")):
            yield extended(stem, store, *ending, like=first.name)
        yield extended(stem, "like", own_part(first.name, stem) or "it", like=first.name)

    def _general_activity_names(self) -> dict[str, str]:
        """Return the new names, by the old ones in lower case, of the activities that were named for their member."""
        alike = list(zip(*map(aligned_activities, self._members), strict=True))
        taken = [it[0].name for it in alike if len({each.name for each in it}) == 1]
        names = {}
        for activities in (it for it in alike if len({each.name for each in it}) > 1):
            stem, kind = shared_part([it.name for it in activities]), activities[0].type.removesuffix("Activity")
            candidates = [stem, extended(stem, kind)] if is_telling(stem) else [kind]
            taken.append(self._namer.pick(candidates, absent_from(taken), LONGEST_ACTIVITY))
            names[activities[0].name.lower()] = taken[-1]
        return names

    def _shared_pipeline(self, name: str) -> Pipeline:
        first = self._first
        edits = [*self._table.edits(_parameter_code), *self._activity_edits()]
        for it in first.expressions:
            for read in it.reads:
                key = (read.name or "").lower()
                if read.kind is ReadKind.SYSTEM_VARIABLE and key in self._system:
                    edits.append(Edit(it.at(read.term.span), _parameter_code(self._system[key])))
                elif read.kind is ReadKind.ACTIVITY and key in self._activity_names:
                    edits.append(Edit(it.at(read.span), self._activity_names[key]))

        parameters: dict[str, Json] = dict.fromkeys(it.name for it in first.parameters if it not in self._declared)
        parameters |= {it.name: {"defaultValue": None} for it in self._declared if not self._has_one_default(it)}
        parameters |= {it.name: {"type": _TYPES.get(type(it.values[0]), "string")} for it in self._table.columns}
        gone = [it for it in self._members if it.name not in self._kept]
        properties: dict[str, Json] = {
            "description": (joined_notes([(it.name, it.description) for it in gone]) if gone else "") or None,
            **({"parameters": parameters} if parameters else {}),
            "annotations": annotations_of(gone),
            **dict.fromkeys(("concurrency", "policy")),
        }
        shared = with_edits(first, edits + patch(first.properties, properties, after="activities"))
        return as_new(shared, name, self._members)

    def _activity_edits(self) -> Iterator[Edit]:
        for activities in zip(*map(aligned_activities, self._members), strict=True):
            activity = activities[0]
            if name := self._activity_names.get(activity.name.lower()):
                yield Edit.replace(activity.location, name)
                yield from (Edit.replace(edge.location, name) for _, edge in followers(activity))
            if notes := joined_notes([(it.pipeline.name, it.description) for it in activities]):
                yield from patch(activity.node, {"description": notes}, after="name")

    def _values(self, row: int) -> dict[str, Json]:
        return {column.name: column.values[row] for column in self._table.columns}

    def _own_defaults(self, row: int) -> dict[str, Json]:
        """Return the defaults of a member that the shared pipeline lacks."""
        differing = (it.name for it in self._declared if not self._has_one_default(it))
        return {name: _default(self._members[row], name) for name in differing}

    def _wrapper(self, row: int, shared: Pipeline) -> Pipeline:
        member = self._members[row]
        forwarded = {it.name: expression(f"@pipeline().parameters{accessor_of(it.name)}") for it in self._declared}
        settings = {"pipeline": {"referenceName": shared.name, "type": "PipelineReference"}, "waitOnCompletion": True}
        if arguments := forwarded | self._values(row):
            settings["parameters"] = arguments
        call = new_activity(f"Run {shared.name}"[:LONGEST_ACTIVITY].rstrip(" _-"), "ExecutePipeline", [], **settings)
        return with_edits(member, patch(member.properties, {"activities": [call], "variables": None}))

    def _trials(self, row: int, shared: Pipeline) -> Iterator[Trial]:
        """Yield the runs to compare: with the defaults, with every branch open, by each trigger, and with failures."""
        member = self._members[row]
        is_kept = member.name in self._kept
        name = member.name if is_kept else shared.name

        def trial(parameters: dict[str, Json], old: dict[str, Json], new: dict[str, Json]) -> Trial:
            passed = {key: it for key, it in parameters.items() if key in shared.parameters}
            passed = parameters if is_kept else self._own_defaults(row) | passed | self._values(row)
            return Trial(member.name, name, Scenario(parameters, activities=old), Scenario(passed, activities=new))

        yield trial({}, {}, {})
        if unknown := open_parameters(member):
            yield trial(unknown, {}, {})
        triggers = (it.resource for it in self._factory.references_to(member) if it.resource.kind is Kind.TRIGGER)
        yield from (Trial(member.name, name, Scenario(trigger=it.name), Scenario(trigger=it.name)) for it in triggers)
        for activity, general in zip(aligned_activities(member), aligned_activities(self._first), strict=True):
            if any(edge.conditions != ONLY_SUCCESS for _, edge in followers(activity)) and not activity.is_inactive:
                new_name = self._activity_names.get(general.name.lower(), general.name)
                yield trial(unknown, {f"{member.name}/{activity.name}": FAILS}, {f"{shared.name}/{new_name}": FAILS})


def _notes(pipeline: Pipeline) -> list[Json]:
    descriptions = (it.description for it in aligned_activities(pipeline))
    return [pipeline.description, *descriptions, *(it.value for it in pipeline.annotations)]


def _stores_of(pipeline: Resource) -> list[str]:
    """Return the formats of the files that a pipeline uses, and the names of its linked services."""
    datasets = [target for it in pipeline.references if isinstance(target := it.target, Dataset)]
    services = (it for each in (*datasets, pipeline) for it in each.references if it.kind is Kind.LINKED_SERVICE)
    return [*(it.type for it in datasets if it.file_format), *(it.name for it in services)]


def _parameter_code(column: ValueColumn) -> str:
    return f"pipeline().parameters.{column.name}"


def _default(pipeline: Pipeline, parameter: str) -> Json:
    return pipeline.properties["parameters"][parameter]["defaultValue"].value
