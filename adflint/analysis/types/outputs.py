"""The type of an activity's `output`, from its own settings."""

from collections.abc import Callable
from functools import cache

from adflint.analysis.calls.graph import child_of, leaves_child_running
from adflint.analysis.calls.returns import return_values
from adflint.analysis.sinks import queries_of
from adflint.analysis.types.origins import Origin, Part
from adflint.catalog.activities import ACTIVITIES, ActivityRole
from adflint.catalog.connectors import DATABASE
from adflint.catalog.outputs import ITEM_TYPE, RUNTIME, Members
from adflint.expressions.types import (
    ANY,
    ARRAY,
    BOOL,
    INT,
    NUMBER,
    OBJECT,
    STRING,
    Type,
    array_of,
    closed_object,
    map_of,
    merge,
    open_object,
)
from adflint.model import Activity, Kind, Node

TypeOf = Callable[[Node], Type]
"""Gives the type of a setting, which may be an expression that reads other outputs."""

_SINK_METRICS: Members = {
    "rowsWritten": INT,
    "sinkProcessingTime": INT,
    "sources": map_of(open_object({"rowsRead": INT})),
}
_RETURNED_TYPES = {"string": STRING, "int": INT, "float": NUMBER, "boolean": BOOL, "array": ARRAY, "object": OBJECT}


def output_from_settings(activity: Activity, type_of: TypeOf) -> Type:
    build = _FROM_SETTINGS.get(activity.spec.role)
    return build(activity, type_of) if build and activity.spec.output is not None else _fixed_output(activity.type)


@cache
def _fixed_output(activity_type: str) -> Type:
    spec = ACTIVITIES.get(activity_type)
    if spec is None or spec.output is None:
        return ANY
    if spec.role is ActivityRole.WEB:
        return open_object(_typed(spec.output))  # A reply may have any member, so none is a stray.
    added = {} if spec.writes_variable else RUNTIME
    return open_object(_typed(spec.output) | added, origin=Origin(Part.OUTPUT))


def _typed(members: Members) -> dict[str, Type]:
    return {name: _type_of(member) for name, member in members.items()}


def _type_of(member: Type | Members | list[Members]) -> Type:
    if isinstance(member, list):
        return array_of(_type_of(member[0]))
    return member if isinstance(member, Type) else open_object(_typed(member), origin=Origin(Part.DETAIL))


def _listed(activity: Activity) -> dict[str, Type]:
    return _typed(activity.spec.output or {})


def _output(activity: Activity, members: dict[str, Type], *, is_closed: bool = False) -> Type:
    make = closed_object if is_closed else open_object
    return make(members, label=f"The output of '{activity.name}'", origin=Origin(Part.OUTPUT, activity))


def gives_first_row_only(lookup: Activity) -> bool | None:
    """Return a Lookup's `firstRowOnly`, which is on unless it is set, or None if only a run knows."""
    setting = lookup.settings["firstRowOnly"]
    return setting.boolean if setting or not isinstance(lookup.settings.value, dict) else True


def _lookup(activity: Activity, _: TypeOf) -> Type:
    row, first_only = _row(activity), gives_first_row_only(activity)
    members = {} if first_only is False else {"firstRow": OBJECT if row.is_any else row}
    if not first_only:
        members |= {"value": array_of(row), "count": INT}
    return _output(activity, members | RUNTIME, is_closed=True)


def _row(lookup: Activity) -> Type:
    source = lookup.settings["source"]
    if not (lookup.source_connector.kind is DATABASE or source["sqlReaderQuery"]):
        dataset = lookup.source_dataset
        is_table = dataset and dataset.file_format and dataset.file_format.has_columns
        return OBJECT if is_table else ANY  # A JSON file may hold an array of anything.
    from adflint.sql.columns import common_columns

    is_plain = not (source["sqlReaderStoredProcedureName"] or source["additionalColumns"])
    columns = common_columns(queries_of(lookup)) if is_plain else None
    # T-SQL leaves a column without an alias nameless; other databases make a name up.
    if columns is None or ("" in columns and not source["sqlReaderQuery"]):
        return OBJECT
    return closed_object({name: ANY for name in columns if name}, origin=Origin(Part.ROW, lookup))


def _metadata(activity: Activity, _: TypeOf) -> Type:
    entry = closed_object({"name": STRING, "type": ITEM_TYPE}, origin=Origin(Part.ENTRY, activity))
    fields = _listed(activity) | {"childItems": array_of(entry)}
    asked = [field.text for field in activity.settings["fieldList"]]
    if not asked or None in asked:
        return _output(activity, fields | RUNTIME)
    folded = {name.lower() for name in asked if name}
    members = {name: type for name, type in fields.items() if name.lower() in folded}
    # A field that does not exist may be a misspelling of the one that is read, which is then not at fault.
    return _output(activity, members | RUNTIME, is_closed=len(members) == len(folded))


def _filter(activity: Activity, type_of: TypeOf) -> Type:
    return _output(activity, _listed(activity) | {"value": array_of(type_of(activity.settings["items"]).item)})


def _data_flow(activity: Activity, _: TypeOf) -> Type:
    flow = next((reference.target for reference in activity.references if reference.kind is Kind.DATA_FLOW), None)
    sinks = [sink["name"].text for sink in flow.settings["sinks"]] if flow else []
    of_sink = _type_of(_SINK_METRICS)
    metrics = map_of(of_sink)
    if sinks and all(sinks):
        metrics = closed_object(dict.fromkeys(filter(None, sinks), of_sink), origin=Origin(Part.SINKS, activity))
    run_status = _type_of({"metrics": metrics, "output": ANY})
    return _output(activity, {"runStatus": run_status} | RUNTIME)


def _pipeline_call(activity: Activity, type_of: TypeOf) -> Type:
    members, returned = _listed(activity), _returned(activity, type_of)
    for path in activity.spec.returns_at:
        name, _, inner = path.partition(".")
        members[name] = open_object({inner: returned}) if inner else returned
    return _output(activity, members)


def _returned(activity: Activity, type_of: TypeOf) -> Type:
    child = child_of(activity)
    entries = return_values(child) if child else None
    # Without waiting nothing is returned, and that one mistake must not also make every key a missing one.
    if entries is None or leaves_child_running(activity):
        return OBJECT
    members = {key: merge(*(_returned_type(value, type_of) for value in values)) for key, values in entries.items()}
    return closed_object(members, origin=Origin(Part.RETURN_VALUE, activity))


def _returned_type(value: Node, type_of: TypeOf) -> Type:
    if value.expression:
        return type_of(value)
    return ANY if value["content"].expression else _RETURNED_TYPES.get(value["type"].string.lower(), ANY)


_FROM_SETTINGS: dict[ActivityRole, Callable[[Activity, TypeOf], Type]] = {
    ActivityRole.LOOKUP: _lookup,
    ActivityRole.METADATA: _metadata,
    ActivityRole.FILTER: _filter,
    ActivityRole.DATA_FLOW: _data_flow,
    ActivityRole.PIPELINE_CALL: _pipeline_call,
}
