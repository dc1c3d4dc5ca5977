"""The datasets and linked services of an activity, with the arguments that it gives them filled in."""

from collections.abc import Iterator

from adflint.analysis.calls.invocation import Invocation
from adflint.analysis.dataflows.calls import flow_call, flow_invocations
from adflint.analysis.dataflows.script import steps_of
from adflint.expressions.gaps import UnknownGap
from adflint.expressions.strings import quote
from adflint.expressions.values import Value
from adflint.model import Activity, Kind, Node, Reference, Resource
from adflint.simulation.contexts import RunContext
from adflint.simulation.runs import Need, ResolvedDataset, ResolvedService
from adflint.simulation.settings import Resolver

_ROLE_OF_FLOW_STEP = {"sources": "source", "sinks": "sink"}


def datasets_of(activity: Activity, resolver: Resolver, context: RunContext) -> Iterator[ResolvedDataset]:
    def resolved(role: str, reference: Reference, call: Invocation[Resource] | None) -> ResolvedDataset:
        name, settings, inner = _called(reference, call, resolver, context)
        service = linked_service_of(inner.resource.properties, resolver, inner) if inner else None
        return ResolvedDataset(name, role, settings, service)

    node, settings = activity.node, activity.settings
    for role, places in (("dataset", [settings["dataset"]]), ("source", node["inputs"]), ("sink", node["outputs"])):
        for reference in map(activity.pipeline.reference_at, places):
            if reference and reference.kind is Kind.DATASET:
                yield resolved(role, reference, resolver.invocation(reference))
    for role, holder in (("dataset", settings), ("source", settings["source"]), ("sink", activity.sink)):
        if inline := holder["datasetSettings"]:
            own = resolver.value(inline["typeProperties"], context) or {}
            yield ResolvedDataset("", role, own, linked_service_of(inline, resolver, context))
    flow, calls = flow_call(activity), {it.step: it for it in flow_invocations(activity)}
    for step in steps_of(flow[1]) if flow else ():
        role, reference = _ROLE_OF_FLOW_STEP.get(step.role, ""), step.reference
        if role and reference and reference.kind is Kind.DATASET:
            yield resolved(role, reference, calls.get(step.name))
        elif role and reference:
            name, own, _ = _called(reference, calls.get(step.name), resolver, context)
            yield ResolvedDataset(step.name, role, {}, ResolvedService(name, own))


def linked_service_of(holder: Node, resolver: Resolver, context: RunContext) -> ResolvedService | None:
    """Return the linked service of an activity or a dataset. Fabric writes it in, or names a connection."""
    if reference := holder.resource.reference_at(holder["linkedServiceName"]):
        name, settings, _ = _called(reference, resolver.invocation(reference), resolver, context)
        return ResolvedService(name, settings)
    if inline := holder["linkedService"] or holder["connectionSettings"]:
        settings = resolver.value(inline["properties"]["typeProperties"], context)
        return ResolvedService(inline.string_at("name"), settings or {})
    if connection := holder["externalReferences"]["connection"]:
        return ResolvedService("", {"connection": resolver.value(connection, context)})
    return None


def _called(
    reference: Reference, call: Invocation[Resource] | None, resolver: Resolver, context: RunContext
) -> tuple[str, Value, RunContext | None]:
    """Return the name and the settings of a dataset or linked service, and its own context if it exists."""
    if (target := reference.target) is None:
        return reference.name, unresolved(reference, context), None
    given = resolver.value(call.arguments_node, context) if call else None
    parameters = resolver.bind(call, dict(given) if isinstance(given, dict) else given, context)
    inner = RunContext(context.inputs, target, context.failures, parameters, context.user or context)
    return target.name, resolver.value(target.settings, inner) or {}, inner


def unresolved(reference: Reference, context: RunContext) -> UnknownGap:
    """Return the unknown that stands for a resource which the factory lacks."""
    code = f"{reference.kind} {quote(reference.name)}"
    cause = "cannot be read" if is_unreadable(reference) else "was not found"
    context.inputs.needs[Need(code, f"its file, which {cause}")] = None
    return UnknownGap(code)


def is_unreadable(reference: Reference) -> bool:
    unloaded = reference.resource.factory.unloaded
    return any(it.kind is reference.kind and it.name.lower() in (reference.name.lower(), "*") for it in unloaded)
