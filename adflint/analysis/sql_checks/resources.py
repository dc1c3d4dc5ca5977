"""Finds the SQL that a resource sends. The reader of SQL is imported only once there is some."""

import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from adflint.analysis.dataflows.sql import flow_statements
from adflint.analysis.sinks import Sink, settings_run_by
from adflint.catalog.activities import ActivityRole
from adflint.catalog.languages import ANY_SQL
from adflint.model import Activity, DataFlow, Pipeline, Resource, once

if TYPE_CHECKING:
    from adflint.analysis.sql_checks.placement import PlacedFault

_HOLDS_SQL = "(?i)sql|query|stmt|statement|script|command"


@once
def sql_faults_in(resource: Resource) -> Sequence["PlacedFault"]:
    """Return the faults in the SQL that a pipeline or a data flow sends, each once."""
    found: dict[object, PlacedFault] = {}
    for activity, sink in _sinks_in(resource):
        if sink.language.dialect and sink.node:
            from adflint.analysis.sql_checks.placement import faults_in_sink

            for placed in faults_in_sink(activity, sink, sink.language.dialect):
                found.setdefault((placed.fault.kind, placed.location), placed)
    return tuple(found.values())


def _sinks_in(resource: Resource) -> Iterator[tuple[Activity | None, Sink]]:
    """Yield the sinks, and the arguments of a procedure that are named as if it runs them."""
    for language, location, text in flow_statements(resource) if isinstance(resource, DataFlow) else ():
        yield None, Sink(resource.node, language, statement=(location, text))
    for activity in resource.active_activities if isinstance(resource, Pipeline) else ():
        for sink in settings_run_by(activity):
            yield activity, sink
        if activity.spec.role is ActivityRole.STORED_PROCEDURE:
            for name, argument in activity.settings["storedProcedureParameters"].members():
                if re.search(_HOLDS_SQL, name):
                    yield activity, Sink(argument["value"], ANY_SQL)
