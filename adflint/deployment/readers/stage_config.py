"""The configuration of a stage for azure.datafactory.tools: rows of type, name, path and value, in CSV or JSON."""

import json
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from fnmatch import fnmatchcase
from typing import NamedTuple

from adflint.deployment.overrides import REMOVED, Malformed, Miss, MissKind, Override, OverrideSet, Reading, Target
from adflint.deployment.paths import PathStep, follow, parse_path
from adflint.deployment.readers.csv_document import RESOURCE_TYPES, ConfigCsv
from adflint.findings import Location
from adflint.model import Factory, Kind, Node, Resource
from adflint.model.conventions import Unknown
from adflint.model.deployment_file import DeploymentFile
from adflint.model.node import member
from adflint.source.document import Document, Json
from adflint.spelling import member_key, nearest

_KIND_BY_TYPE = {kind.key.lower(): kind for kind in Kind}
_SIGN_BY_ACTION = {"add": "+", "remove": "-"}
# Values are expanded as PowerShell strings.
_VARIABLE = r"(?<!`)\$[\w({]"
_JSON_FORM = 'Write "resource": [{"name": "<path>", "value": ...}].'


class ConfigRow(NamedTuple):
    """`name` may hold wildcards, and `path` starts with + to add or - to remove. The JSON form has no `type`."""

    type: str
    name: str
    path: str
    value: Json
    locations: dict[str, Location]
    """Where each of the four stands."""


def rows_in(document: Document) -> Iterator[ConfigRow | Malformed]:
    if isinstance(document, ConfigCsv):
        for fault in document.faults:
            yield Malformed(Location(document.path, span=fault.span), fault.message, fault.help, fault.message)
        for row in document.rows:
            locations = {column: document.at(cell.span) for column, cell in row.items()}
            yield ConfigRow(row["type"].text, row["name"].text, row["path"].text, row["value"].text, locations)
    elif isinstance(document.data, dict):
        yield from _json_rows(document.path, document.data)
    else:
        yield Malformed(Location(document.path), "The configuration does not hold an object.", _JSON_FORM)


def read(file: DeploymentFile, factory: Factory) -> Iterator[Reading]:
    overrides: list[Override] = []
    added: set[str] = set()
    is_open = False
    for row in rows_in(file.document):
        if fault := row if isinstance(row, Malformed) else _fault_in(row, is_typed=not file.document.is_json):
            is_open = True
            yield fault
        elif isinstance(row, ConfigRow):
            overrides.append(_override(factory, row, added))
    start = Location(file.document.path, span=None if file.document.is_json else (0, len("type")))
    yield OverrideSet(file, file.environment, start, overrides, is_open)


def _json_rows(path: str, data: dict[str, Json]) -> Iterator[ConfigRow | Malformed]:
    for name, changes in data.items():
        at_name = Location(path, (name,), on_key=True)
        for index, change in enumerate(changes if isinstance(changes, list) else [None] * (name != "$schema")):
            if not isinstance(change, dict) or not isinstance(member(change, "name"), str):
                yield Malformed(at_name, f"A change of '{name}' has no path.", _JSON_FORM, name)
                continue
            at_path = Location(path, (name, index, member_key(change, "name") or ""))
            value_key = member_key(change, "value")
            at_value = Location(path, (name, index, value_key)) if value_key else at_path
            setting = _SIGN_BY_ACTION.get(str(member(change, "action")).lower(), "") + member(change, "name")
            locations = {"name": at_name, "path": at_path, "value": at_value}
            yield ConfigRow("", name, setting, member(change, "value"), locations)


def _fault_in(row: ConfigRow, *, is_typed: bool) -> Malformed | None:
    at = row.locations.get("type", row.locations["name"])
    if "\ufffd" in row.name + row.path:
        message = "The row is not valid UTF-8; the file may be in a legacy code page such as cp1252."
        return Malformed(at, message, "Save it as UTF-8.", "encoding")
    if empty := next((it for it in ("type", "name", "path")[not is_typed :] if not getattr(row, it)), None):
        return Malformed(at, f"The row has no {empty}.", "Fill it in, or delete the row.", empty)
    if is_typed and row.type.lower() not in map(str.lower, RESOURCE_TYPES):
        # A stray line may hold anything, so only a near miss is quoted.
        if (guess := nearest(row.type, RESOURCE_TYPES)) is None:
            help = "Write the name of the resource's folder, such as linkedService."
            return Malformed(at, "The row's first column is not a type of resource.", help, "type")
        return Malformed(at, f"'{row.type}' is not a type of resource.", f"Did you mean '{guess}'?", row.type)
    return None


def _override(factory: Factory, row: ConfigRow, added: set[str]) -> Override:
    """`added` collects the keys that rows add, which later rows may then change."""
    sign, path = (row.path[0], row.path[1:]) if row.path[0] in "+-" else ("", row.path)
    value = REMOVED if sign == "-" else _value(factory, row.value)
    override = Override(f"{row.name}: {path}", row.locations["path"], value, row.locations["value"])
    kinds = [it for key, it in _KIND_BY_TYPE.items() if row.type.lower() in (key, "")]
    resources = [it for kind in kinds for it in factory.of_kind(kind) if _is_named(it, row.name)]
    if not resources:
        return override._replace(key=row.name, location=row.locations["name"], miss=_no_resource(factory, row, kinds))
    steps = parse_path(path[2:] if path.startswith("$.") else path)
    if steps is None or factory.conventions.is_unknown(path):
        return override
    reached = [follow(it.node if path.startswith("$.") else it.properties, steps) for it in resources]
    if sign == "+":
        added.add(steps[-1].name.lower())
        new = (_new_member(node, steps[taken:]) for nodes, taken in reached for node in nodes)
        is_global = len(steps) > 1 and steps[-2].name.lower() == "globalparameters"
        return override._replace(targets=list(map(Target, new)), global_parameter=steps[-1].name * is_global)
    if targets := [Target(node) for nodes, taken in reached if taken == len(steps) for node in nodes]:
        return override._replace(targets=targets)
    nodes, taken = max(reached, key=lambda it: it[1])
    if added.isdisjoint(step.name.lower() for step in steps[taken:]):
        return override._replace(miss=_no_property(row, resources, nodes[0], steps[taken].name))
    return override


def _value(factory: Factory, value: Json) -> Json:
    if not isinstance(value, str):
        return value
    if value.lower() in ("$true", "$false"):
        return value.lower() == "$true"
    if re.search(_VARIABLE, value) or "\ufffd" in value or factory.conventions.is_unknown(value):
        return Unknown(value)
    if value.startswith(("{", "[")):
        with suppress(ValueError, RecursionError):
            return json.loads(value)
    return value.replace("`$", "$")


def _is_named(resource: Resource, pattern: str) -> bool:
    names = (resource.name.lower(), resource.alias.lower())
    return pattern.lower() in names or any(fnmatchcase(name, pattern.lower()) for name in names if name)


def _new_member(holder: Node, steps: list[PathStep]) -> Node:
    return Node(holder.resource, (*holder.pointer, *(it.name for it in steps)), None) if steps else holder


def _no_resource(factory: Factory, row: ConfigRow, kinds: list[Kind]) -> Miss | None:
    has_wildcard = re.search(r"[*?[]", row.name)
    if not kinds or "$" in row.name or (has_wildcard and factory.unloaded):
        return None
    if any(factory.may_have(kind, row.name) for kind in kinds):
        return None
    guess = nearest(row.name, [name for kind in kinds for name in factory.of_kind(kind).names])
    message = f"'{row.name}' names no {kinds[0] if row.type else 'resource'} in git."
    # The JSON form does not say what it means, and private endpoints are no part of the model.
    is_unsure = not row.type and factory.files.is_folder(os.path.join(factory.root, "managedVirtualNetwork"))
    return Miss(MissKind.NO_RESOURCE, message, guess, doubt="It may name a private endpoint." if is_unsure else None)


def _no_property(row: ConfigRow, resources: list[Resource], holder: Node, missing: str) -> Miss:
    owner = resources[0].label if len(resources) == 1 else f"Each resource that matches '{row.name}'"
    guess = nearest(missing, [*(key for key, _ in holder.members()), *(item.string_at("name") for item in holder)])
    before, _, after = row.path.rpartition(missing)
    doubt = "There is nothing to remove, which the tool may let pass." if row.path.startswith("-") else None
    message = f"{owner} has nothing at '{row.path.lstrip('-')}'."
    return Miss(MissKind.NO_PROPERTY, message, guess and f"{before}{guess}{after}", doubt=doubt)
