"""Checks each text that a setting's SQL can be, and finds where in the factory a fault is written.

The value analysis combines choices that may exclude each other, such as two `if()`s on one condition that open and
close a parenthesis. So a fault counts only if every text that holds its place is faulty.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from adflint.analysis.sinks import Sink
from adflint.analysis.sql_checks.splices import unquoted_splices
from adflint.analysis.values.forms import Template, is_empty_text
from adflint.analysis.values.queries import value_of_term, written_template
from adflint.findings import Location, Related
from adflint.model import Activity, Node
from adflint.sql.checks import sql_faults, starts_statement
from adflint.sql.dialects import SqlDialect
from adflint.sql.faults import SqlFault, SqlFaultKind


class PlacedFault(NamedTuple):
    fault: SqlFault
    location: Location
    related: tuple[Related, ...] = ()
    """Where it is written, if that is in another file."""


def faults_in_sink(activity: Activity | None, sink: Sink, dialect: SqlDialect) -> Iterator[PlacedFault]:
    """Without an activity, the sink is a statement of a data flow."""
    if activity is None:
        yield from (PlacedFault(fault, at or sink.location) for fault, at in _agreed(sink.value.templates, dialect))
        return
    if not sink.node.expression and not sql_faults(sink.node.content.string, dialect):
        return
    templates = sink.value.templates
    # Any other fault may come of a missing pair of quotes.
    if sink.node.expression and (unquoted := list(unquoted_splices(activity, templates, dialect))):
        yield from (PlacedFault(*it) for it in unquoted)
        return
    for fault, written in _agreed(templates, dialect):
        node = next(filter(None, (it.string_at(written) for it in templates)), None) if written else None
        if written and node and _is_in_doubt(fault, written, node, activity, dialect):
            continue
        if written and written.path != sink.location.path:
            yield PlacedFault(fault, sink.location, (Related("It is written here.", written),))
        else:
            yield PlacedFault(fault, written or sink.location)


def _agreed(templates: Sequence[Template], dialect: SqlDialect) -> Iterator[tuple[SqlFault, Location | None]]:
    checked = [(template, sql_faults(template.text, dialect)) for template in templates]
    sound = [template for template, faults in checked if not faults]
    for template, faults in checked:
        for fault in faults:
            written = template.location_of(fault.span)
            if not (any(it.string_at(written) for it in sound) if written else sound):
                yield fault, written


def _is_in_doubt(fault: SqlFault, written: Location, node: Node, activity: Activity, dialect: SqlDialect) -> bool:
    writer = node.resource.activity_at(node.pointer)
    if writer is None and not starts_statement(node.string):
        return True  # A default may be a mere placeholder.
    if writer is not activity and any(len(it.blocks) > 1 for it in activity.containers()):
        # Text from elsewhere may be meant for another branch, with another database.
        return fault.kind is SqlFaultKind.DIALECT or dialect is not SqlDialect.SQL_SERVER
    expression, own = node.expression, written_template(node)
    if not expression or not own.string_at(written) or sql_faults(own.text, dialect):
        return False
    # A value that is still empty, or was never given, is a mistake of its own.
    return any(any(map(is_empty_text, value_of_term(expression, term).forms)) for term in own.terms)
