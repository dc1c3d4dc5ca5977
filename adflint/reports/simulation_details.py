"""What is worth showing of a simulated step. The catalogue says which settings those are."""

import json
import re
from collections.abc import Iterator, Mapping

from adflint.catalog import connectors
from adflint.catalog.activities import ActivityRole
from adflint.expressions.gaps import CLOSE, MASK, OPEN
from adflint.expressions.values import Value
from adflint.model.node import member
from adflint.simulation.runs import ResolvedDataset, ResolvedService, RunStep
from adflint.spelling import member_key

Detail = tuple[str, str]
"""A label and a text, which may have several lines."""
_ADDRESS = r"(?i)(?:^|;)\s*(?:server|data source|host|accountname|initial catalog|database|dsn)\s*=\s*([^;]+)"


def details_of(step: RunStep, introduced: dict[str, str]) -> Iterator[Detail]:
    """`introduced` keeps the address last shown for each linked service, which is not repeated."""
    spec, settings = step.definition.spec, step.settings
    if isinstance(settings, str):
        yield "settings", settings
    if step.linked_service:
        yield "on", _service(step.linked_service, introduced)
    moves_data = spec.role in (ActivityRole.COPY, ActivityRole.LOOKUP)
    source = member(settings, "source") if moves_data else settings
    for dataset in (it for it in step.datasets if it.role != "sink"):
        yield "from" if moves_data or dataset.role == "source" else "on", _dataset(dataset, introduced, source)
    yield from _selected(source if moves_data else None, connectors.SHOWN_OF_SOURCE)
    yield from (("to", _dataset(it, introduced, None)) for it in step.datasets if it.role == "sink")
    yield from _selected(member(settings, "sink") if moves_data else None, connectors.SHOWN_OF_SINK)
    if spec.writes_variable:
        yield from _written(step)
    elif spec.is_branch:
        yield from ((label, literal(member(settings, key))) for key, label in spec.shown.items())
    elif spec.calls_pipeline and step.groups:  # Fabric calls by id.
        for label, text in _selected(settings, spec.shown):
            yield label, step.groups[0].label if label == "runs" else text
    elif not (spec.iterates and isinstance(member(settings, "items"), list)):
        yield from _selected(settings, spec.shown)


def _written(step: RunStep) -> Iterator[Detail]:
    value = member(step.settings, "value")
    if step.definition.sets_return_value and isinstance(value, list):
        yield from ((f"returns {member(it, 'key')} =", literal(_untyped(member(it, "value")))) for it in value)
    else:
        sign = "+=" if step.type == "AppendVariable" else "="
        yield f"{member(step.settings, 'variableName')} {sign}", literal(value)


def _selected(settings: Value, paths: Mapping[str, str]) -> Iterator[Detail]:
    """A path without a label holds arguments, each of which gets a line."""
    for path, label in paths.items():
        for value in _at(settings, path):
            if label:
                yield label, value if isinstance(value, str) else literal(value)
            elif isinstance(value, dict):
                yield from ((f"{name} =", literal(_untyped(argument))) for name, argument in value.items())
            elif isinstance(value, list) and all(member(it, "name") for it in value):
                yield from ((f"{member(it, 'name')} =", literal(member(it, "value"))) for it in value)
            else:
                yield "with", literal(value)


def _untyped(argument: Value) -> Value:
    """Procedures, notebooks and return values wrap each value with its type."""
    if isinstance(argument, dict) and len(argument) <= 2 and member_key(argument, "type"):
        return next((argument[key] for key in argument if key.lower() in ("value", "content")), argument)
    return argument


def _at(settings: Value, path: str) -> list[Value]:
    values = [settings]
    for step in path.split("."):
        if step == "*":
            values = [item for value in values if isinstance(value, list) for item in value]
        else:
            values = [member(value, step) for value in values]
    return [value for value in values if value not in (None, "", [], {})]


def _first(settings: Value, paths: tuple[str, ...]) -> list[str]:
    """Return the first of some settings that is set, if any."""
    found = (value for path in paths for value in _at(settings, path))
    return [value if isinstance(value, str) else json.dumps(_untyped(value), ensure_ascii=False) for value in found][:1]


def _dataset(dataset: ResolvedDataset, introduced: dict[str, str], source: Value) -> str:
    """`source` may have a query in place of the dataset's table, or wildcards in place of its folder and file."""
    settings, service = dataset.settings, dataset.linked_service
    overrides = {label for label, _ in _selected(source, connectors.SHOWN_OF_SOURCE)}
    kept = 1 if "folders" in overrides else 2 if "files" in overrides else 3
    parts = (connectors.CONTAINER_PATHS, connectors.FOLDER_PATHS, connectors.FILE_PATHS)[:kept]
    with_table = overrides.isdisjoint(connectors.INSTEAD_OF_TABLE.values())
    path = "/".join(text.strip("/") for paths in parts for text in _first(settings, paths))
    table = ".".join(_first(settings, connectors.SCHEMA_PATHS) + _first(settings, connectors.TABLE_PATHS))
    what = settings if isinstance(settings, str) else path or (table if with_table else "")
    what = what or "".join(_first(settings, tuple(connectors.SINKS_OF_DATASET)))
    where = _service(service, introduced) if service else ""
    return f"{what} on {where}" if what and where else what or where or dataset.name


def _service(service: ResolvedService, introduced: dict[str, str]) -> str:
    settings = service.settings
    found = _first(settings, connectors.SERVER_PATHS) + _first(settings, connectors.DATABASE_PATHS)
    if not found and (connection := _untyped(member(settings, "connectionString"))) and isinstance(connection, str):
        found = re.findall(_ADDRESS, connection) or ([connection] if connection.startswith(OPEN) else [])
    address = ", ".join(it.strip('"') for it in found)
    if not service.name or not address or introduced.get(service.name) == address:
        return service.name or address
    introduced[service.name] = address
    return f"{service.name} ({address})"


def is_gap(value: Value) -> bool:
    """Tell whether the whole of a value is unknown."""
    return isinstance(value, str) and value.startswith(OPEN) and value.find(CLOSE) == len(value) - 1


def literal(value: Value) -> str:
    """Return a value so that its type shows. What is wholly unknown has no type, and so no quotes."""
    if not isinstance(value, str):
        return json.dumps(value, ensure_ascii=False)
    return value if value == MASK or is_gap(value) or "\n" in value else f'"{value}"'
