"""Why a clone cannot be merged without a risk to its behaviour. Each reason is worded to follow "because"."""

import re
from collections.abc import Callable, Hashable, Iterator
from typing import ParamSpec

from adflint.analysis.calls.graph import call_into_cycle, child_of
from adflint.analysis.clones.datasets import can_move, clones_of, movable_settings, needs_schema, schema_form
from adflint.analysis.order.ancestry import followers
from adflint.analysis.order.statuses import FAILED
from adflint.analysis.suppressions import suppressions_in
from adflint.catalog.activities import ActivityRole
from adflint.deployment.definition import parameters_of
from adflint.deployment.environments import environments_of
from adflint.expressions.calls import function_of
from adflint.model import (
    Activity,
    Dataset,
    Dialect,
    Factory,
    Kind,
    Node,
    Pipeline,
    ReadKind,
    Reference,
    Resource,
    once,
    once_per_key,
)
from adflint.model.canonical import term_form
from adflint.model.resources import Trigger
from adflint.source.paths import relative

# Other activities, such as Web and Custom, hand a dataset's name and definition on to code that is not in sight.
_PLAIN_USERS = (ActivityRole.COPY, ActivityRole.LOOKUP, ActivityRole.METADATA, ActivityRole.DELETE)
_ABOUT_THE_CALLER = frozenset({"triggeredbypipelinename", "triggeredbypipelinerunid"})
_STARTED_BY_ADDRESS = r"pipelines/([^/\"]+)"
_Arguments = ParamSpec("_Arguments")


def _first_reason(reasons: Callable[_Arguments, Iterator[str | None]]) -> Callable[_Arguments, str | None]:
    """Have a function return the first reason that it yields."""
    return lambda *arguments, **options: next(filter(None, reasons(*arguments, **options)), None)


class Obstacles:
    """Answers from the model alone, which is cheap enough for a check. A rewrite adds what lies around the factory."""

    def __init__(self, *, drop_schemas: bool = False) -> None:
        self.drop_schemas = drop_schemas

    def to_editing(self, resource: Resource) -> str | None:
        factory = resource.factory
        if factory.is_generated or factory.is_lone_file:
            return "its file is an export" if factory.is_generated else "it is in no factory"
        if factory.dialect is Dialect.FABRIC:
            return "adflint does not rewrite the items of Fabric"
        return f"{relative(resource.path, factory.root)} repeats a key" if resource.document.has_repeated_keys else None

    def named_outside(self, resource: Resource) -> str | None:
        """Return the reason if a file that no rewrite can update names the resource."""
        return None

    @_first_reason
    def to_dataset(self, dataset: Dataset) -> Iterator[str | None]:
        yield _namesake(dataset)
        references = dataset.factory.references_to(dataset)
        if not references:
            yield "nothing uses it"
        yield _set_by_deployment(dataset.node)
        yield from map(_obstacle_in, references)
        yield from map(self.to_editing, (dataset, *(reference.resource for reference in references)))
        yield _named_later(dataset)
        yield self.named_outside(dataset)

    def identity(self, dataset: Dataset) -> Hashable:
        """Return a value that is the same for datasets that can become one, each passing its places as arguments."""
        clones = clones_of(dataset)
        if not clones or self.to_dataset(dataset):
            return dataset.name.lower()
        terms = (it.expression.term if it.expression else None for it in movable_settings(dataset))
        computed = tuple(term and term_form(term, lambda text: can_move(text) or text) for term in terms)
        return clones, self.keeps_schema(dataset) and schema_form(dataset), computed

    def keeps_schema(self, dataset: Dataset) -> bool:
        return not self.drop_schemas and needs_schema(dataset)

    @_first_reason
    def to_copy(self, copy: Activity) -> Iterator[str | None]:
        """Return why a Copy cannot move into a loop, whichever others go with it."""
        pipeline = copy.pipeline
        if copy.parent:
            yield f"no ForEach can stand within {copy.parent.label}"
        yield self._to_reshaping(pipeline)
        silenced = (it for it in suppressions_in(pipeline) if it.owner in (pipeline, copy))
        if any(it.name in ("cloned-copies", "clones") for it in silenced):
            yield "a suppression says that it is meant to be so"
        if reader := _output_readers(pipeline).get(copy.name.lower()) or _output_readers(pipeline).get(None):
            yield f"{reader.label} reads its result"
        yield from (f"{it.label} handles its failure" for it, edge in followers(copy) if FAILED in edge.conditions)

    @_first_reason
    def to_pipeline(self, pipeline: Pipeline) -> Iterator[str | None]:
        """Return why a pipeline's work cannot move to a shared one."""
        yield self._to_reshaping(pipeline)
        yield _namesake(pipeline)
        if any(it.owner is pipeline or it.name in ("cloned-pipelines", "clones") for it in suppressions_in(pipeline)):
            yield "it has a suppression, which would cover the others too"
        if call_into_cycle(pipeline):
            yield "it calls itself"
        if None in names_read(pipeline, ReadKind.ACTIVITY) | names_read(pipeline, ReadKind.SYSTEM_VARIABLE):
            yield "it computes the name of what it reads"
        children = filter(None, map(child_of, pipeline.activities))
        yield from (f"{child.name} reads which pipeline called it" for child in children if _reads_caller(child))

    def _to_reshaping(self, pipeline: Pipeline) -> str | None:
        """Deployment finds activities by their position or name, and both change."""
        why = _obstacle_within(pipeline) or self.to_editing(pipeline)
        return why or _set_by_deployment(pipeline.node) or self.set_outside(pipeline)

    def set_outside(self, resource: Resource) -> str | None:
        """Return the reason if a deployment file that is not part of the model names the resource."""
        return None

    @_first_reason
    def to_removing(self, pipeline: Pipeline) -> Iterator[str | None]:
        """Return why a merged pipeline has to stay, as a wrapper around the shared one."""
        factory = pipeline.factory
        references = factory.references_to(pipeline)
        if all(it.activity and it.activity.is_inactive for it in references):
            yield "nothing in the factory calls it"
        yield own_limit(pipeline)
        if not factory.knows_users_of(pipeline):
            yield "a file that cannot be read may start it"
        if pipeline.name.lower() in _started_by_address(factory):
            yield "a request starts it by name"
        for reference in references:
            caller = reference.resource
            yield _obstacle_to_redirecting(reference)
            yield self.to_editing(caller) or self.set_outside(caller)
        yield _named_later(pipeline)
        yield self.named_outside(pipeline)


@once
def _obstacle_within(pipeline: Pipeline) -> str | None:
    names = [activity.name.lower() for activity in pipeline.activities]
    if any(it.has_unknown_names for it in pipeline.blocks) or len(set(names)) < len(names):
        return "not every activity has a name of its own"
    if any(edge.target is None for it in pipeline.activities for edge in it.dependencies):
        return "an activity depends on one that does not exist"
    if any(it.error for it in pipeline.expressions):
        return "an expression does not parse, so what it reads is not known"
    if None in names_read(pipeline, ReadKind.PARAMETER) or not pipeline.properties["parameters"].is_written_out:
        return "the pipeline takes its parameters as a whole, and would get more"
    return None


def own_limit(pipeline: Pipeline) -> str | None:
    """Return what a pipeline sets for its own runs, which the runs of others must not count against."""
    if pipeline.properties["concurrency"]:
        return "it limits its own concurrency"
    has_alert = pipeline.properties["policy"]["elapsedTimeMetric"]["duration"]
    return "it has its own alert on elapsed time" if has_alert else None


def obstacle_to_wrapping(pipeline: Pipeline) -> str | None:
    """Return what a pipeline would lose as a wrapper, in words that follow "and"."""
    if any(activity.sets_return_value for activity in pipeline.activities):
        return "a wrapper would not hand back its return value"
    if any(it.type == "securestring" for it in pipeline.parameters):
        return "a wrapper would have to hand on a secure parameter"
    functions = (function_of(call) for it in pipeline.expressions for call in it.calls)
    reads_trigger = any(it and "event_path" in it.traits for it in functions)
    return "it reads what started it" if reads_trigger or _reads_caller(pipeline) else None


def _reads_caller(pipeline: Pipeline) -> bool:
    return not _ABOUT_THE_CALLER.isdisjoint(names_read(pipeline, ReadKind.SYSTEM_VARIABLE))


def names_read(pipeline: Pipeline, kind: ReadKind) -> set[str | None]:
    """Return in lower case what a pipeline reads of one kind. None stands for a computed name, or for all at once."""
    return {it.name and it.name.lower() for each in pipeline.expressions for it in each.reads if it.kind is kind}


def _obstacle_in(reference: Reference) -> str | None:
    activity = reference.activity
    if activity is None or "dataflow" in activity.type.lower():
        return "a data flow uses it"
    if activity.spec.role not in _PLAIN_USERS:
        return f"{activity.label} hands its name and definition on"
    return None if reference.has_known_arguments else f"{activity.label} computes all its arguments at once"


def _obstacle_to_redirecting(call: Reference) -> str | None:
    caller, activity = call.resource, call.activity
    if not call.has_known_arguments:
        return f"{caller.name} computes all its arguments at once"
    if isinstance(caller, Trigger) and caller.properties["pipelines"].value is None:
        return f"trigger {caller.name} keeps a history of windows for it"
    if _set_by_deployment(call.name_node) or _set_by_deployment(call.arguments_node):
        return f"deployment can set the arguments of {caller.name} under the pipeline's name"
    for expression in caller.expressions if activity else ():
        is_about_call = activity and any((it.name or "").lower() == activity.name.lower() for it in expression.reads)
        if is_about_call and re.search(r"(?i)pipelineName|\boutput\b(?!['\]?]*[.[])", expression.text):
            return f"{caller.name} reads its name from the call's output"
    return None


def _set_by_deployment(node: Node) -> str | None:
    """Return the reason if deployment can replace a value at or below a node."""
    factory = node.resource.factory
    if any(node.contains(it.node) for it in parameters_of(node.resource)):
        source = "the" if factory.parameter_definition else "Microsoft's default"
        return f"{source} ARM parameter definition parameterizes it"
    replacing = (name for name, it in environments_of(factory).items() if it.overrides_of(node))
    return next((f"environment '{name}' replaces a value in it" for name in replacing), None)


def _namesake(resource: Resource) -> str | None:
    is_repeated = resource.name.lower() in _repeated_names(resource.factory, resource.kind)
    return f"another {resource.kind} has the same name" if is_repeated else None


def _named_later(resource: Resource) -> str | None:
    conventions, name = resource.conventions, resource.name.lower()
    computed = _computed_names(resource.factory, resource.kind)
    if conventions.is_unknown(resource.name) or any("@" in it or conventions.could_become(it, name) for it in computed):
        return "a name that is filled in later may refer to it"
    return None


@once
def _output_readers(pipeline: Pipeline) -> dict[str | None, Activity]:
    return {
        read.name and read.name.lower(): it.activity
        for it in pipeline.expressions
        for read in it.reads
        if read.kind is ReadKind.ACTIVITY and it.activity
    }


@once
def _started_by_address(factory: Factory) -> set[str]:
    """Return the names of pipelines in addresses of the REST API, such as `…/pipelines/Load/createRun`."""
    requests = (it for each in factory.pipelines for it in each.activities if it.spec.role is ActivityRole.WEB)
    urls = (it.settings["url"].content.string for it in requests)
    return {name.lower().replace("%20", " ") for url in urls for name in re.findall(_STARTED_BY_ADDRESS, url)}


@once_per_key
def _repeated_names(factory: Factory, kind: Kind) -> set[str]:
    resources = factory.of_kind(kind)
    return {it.name.lower() for it in resources if resources.get(it.name) is not it}


@once_per_key
def _computed_names(factory: Factory, kind: Kind) -> list[str]:
    names = {it.name for resource in factory.resources for it in resource.references if it.kind is kind}
    return [name for name in names if name.startswith("@") or factory.conventions.is_unknown(name)]
