"""The texts that an activity has the service run or follow, such as SQL, commands and URLs, each with its language.

The catalogue says which settings those are. Injection and the checks of SQL read them from here.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from adflint.analysis.dataflows.calls import flow_call, flow_invocations
from adflint.analysis.dataflows.script import steps_of
from adflint.analysis.dataflows.sql import flow_statements
from adflint.analysis.values.evaluation import Via
from adflint.analysis.values.forms import ValueSet
from adflint.analysis.values.operations import as_texts
from adflint.analysis.values.queries import value_of, value_of_term
from adflint.catalog.activities import ActivityRole, Sinks
from adflint.catalog.connectors import SINKS_OF_COPY_SINK, SINKS_OF_DATASET, SINKS_OF_SOURCE, connector_of
from adflint.catalog.languages import ANY_SQL, URL, Language, Threat
from adflint.expressions.calls import inside
from adflint.findings import Location
from adflint.model import Activity, DataFlow, Dataset, Kind, LinkedService, Node, Reference, Resource, once
from adflint.sql.text import SqlText

_WITH_SOURCE = (ActivityRole.COPY, ActivityRole.LOOKUP)


class Sink(NamedTuple):
    """A setting of an activity, or with `via` that of a dataset or linked service that it uses."""

    node: Node
    language: Language
    via: Via = ()
    statement: tuple[Location, ValueSet] | None = None
    """For the SQL of a data flow, its place in the script and its text. `node` is then the reference to the flow."""

    @property
    def location(self) -> Location:
        return self.statement[0] if self.statement else self.node.content.location

    @property
    def value(self) -> ValueSet:
        if self.statement:
            return self.statement[1]
        if self.language.threat is not Threat.JSON:
            return as_texts(value_of(self.node, self.via))
        # `json(concat(…))` is still built as text. A list or a record, which the service serialises, is not.
        expression = None if self.via else self.node.expression
        term = inside(expression.term, "json", "string") if expression and expression.term else None
        return value_of_term(expression, term) if expression and term else value_of(self.node, self.via)


def sinks_of(activity: Activity) -> Iterator[Sink]:
    """Yield an activity's own sinks, those that it gives arguments to, and the SQL of the data flow that it runs."""
    yield from settings_run_by(activity)
    for reference in activity.references:
        if reference.kind is not Kind.PIPELINE and reference.arguments_node:
            yield from _behind(reference)
    if activity.spec.role is ActivityRole.DATA_FLOW and (call := flow_call(activity)):
        yield from _in_flow(activity, *call)


def settings_run_by(activity: Activity) -> Sequence[Sink]:
    """Return the sinks among an activity's own settings."""
    return _settings_run_by(activity) if activity.spec.sinks or activity.spec.role in _WITH_SOURCE else ()


@once
def _settings_run_by(activity: Activity) -> Sequence[Sink]:
    spec, settings = activity.spec, activity.settings
    service = activity.linked_service if None in spec.sinks.values() else None
    found = [*_at(settings, spec.sinks, service.connector.language if service else ANY_SQL)]
    if spec.role in _WITH_SOURCE:
        for side, paths in ((settings["source"], SINKS_OF_SOURCE), (activity.sink, SINKS_OF_COPY_SINK)):
            found += _at(side, paths, connector_of(side.string_at("type")).language)
            if inline := side["datasetSettings"] or (paths is SINKS_OF_SOURCE and settings["datasetSettings"]):
                found += _at(inline["typeProperties"], SINKS_OF_DATASET)
    return tuple(found)


@once
def queries_of(activity: Activity) -> Sequence[SqlText]:
    """Return the texts that the query of a Lookup or a Copy can be."""
    sink = Sink(activity.query, activity.source_connector.language)
    return [SqlText(template.text, sink.language.syntax) for template in sink.value.templates] if sink.node else []


def _at(settings: Node, paths: Sinks, of_connector: Language = ANY_SQL) -> Iterator[Sink]:
    present = set(map(str.lower, settings.value)) if isinstance(settings.value, dict) else ()
    for path, language in paths.items() if present else ():
        if path.partition(".")[0].lower() in present:
            for node in settings.select(path):
                # `*` also steps into an expression's wrapper, whose content another path has named.
                if not (path.endswith("*") and node.pointer[-1] in ("value", "type")):
                    yield Sink(node, language or of_connector)


def _in_flow(activity: Activity, call: Reference, flow: DataFlow) -> Iterator[Sink]:
    for invocation in flow_invocations(activity):
        step = steps_of(flow).get(invocation.step)
        if step and (own := step.reference) and (arguments := invocation.arguments_node):
            yield from _behind(Reference(own.kind, own.node, own.name_node, arguments, activity))
    for language, location, text in flow_statements(flow, activity):
        yield Sink(call.node, language, statement=(location, text))


def _behind(reference: Reference) -> Iterator[Sink]:
    target = reference.target
    yield from (sink._replace(via=(reference,)) for sink in own_sinks(target))
    onward = target.linked_service_reference if isinstance(target, Dataset) else None
    if onward and onward.arguments_node:
        yield from (sink._replace(via=(reference, onward)) for sink in own_sinks(onward.target))


def own_sinks(resource: Resource | None) -> Iterable[Sink]:
    """Return the sinks among the settings of a dataset or linked service."""
    if isinstance(resource, Dataset):
        return _at(resource.settings, SINKS_OF_DATASET)
    return _at(resource.settings, {resource.connector.url_key: URL}) if isinstance(resource, LinkedService) else ()
