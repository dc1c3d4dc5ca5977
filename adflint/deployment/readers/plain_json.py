"""The formats that are plain JSON, with one entry for each value."""

import os
from collections.abc import Iterator

from adflint.deployment.names import canonical
from adflint.deployment.overrides import Malformed, Miss, MissKind, Override, OverrideSet, Reading, Target
from adflint.deployment.template_keys import looks_generated, override_by_key
from adflint.findings import Location
from adflint.model import Factory, Kind, Node, Resource, VariableLibrary
from adflint.model.conventions import Unknown
from adflint.model.deployment_file import DeploymentFile, DeploymentFormat
from adflint.spelling import nearest


def read(file: DeploymentFile, factory: Factory) -> Iterator[Reading]:
    top = Resource(factory, file.document, "", file.document.data).node
    if file.format is DeploymentFormat.VALUE_SET:
        return _value_set(file, top, factory)
    return (_arm_parameters if file.format is DeploymentFormat.ARM_PARAMETERS else _globals)(file, top, factory)


def _arm_parameters(file: DeploymentFile, top: Node, factory: Factory) -> Iterator[Reading]:
    """`{"parameters": {"factoryName": {"value": "adf-sales-prod"}}}`. The Azure CLI also takes the entries bare."""
    entries = top["parameters"] if top["parameters"].exists else top
    is_versioned = top["contentVersion"].exists
    if not isinstance(entries.value, dict) or (entries is top and is_versioned):
        help = 'Write {"parameters": {"name": {"value": ...}}}.'
        yield from _refused(file, entries, "The parameter file has no object of parameters.", help)
        return
    # A team's own script may merge a file of plain values, and take other settings from it too.
    is_plain = not is_versioned and not any(it["value"] for _, it in entries.members())
    overrides = []
    for key, entry in entries.members():
        at_key, value = entry.key_location, entry["value"]
        if is_plain and not entry["reference"].value:
            if looks_generated(key):
                overrides.append(override_by_key(factory, key, at_key, entry.value, entry.location))
        elif value.exists:
            overrides.append(override_by_key(factory, key, at_key, value.value, value.location))
        else:
            overrides.append(override_by_key(factory, key, at_key, Unknown("${reference}"), at_key))
            if not entry["reference"].exists:
                help = 'Write {"value": ...}, or a Key Vault {"reference": ...}.'
                yield Malformed(at_key, f"Parameter '{key}' has neither a value nor a reference.", help, key)
    yield OverrideSet(file, file.environment, top.location if entries is top else entries.key_location, overrides)


def _globals(file: DeploymentFile, top: Node, factory: Factory) -> Iterator[Reading]:
    """`{"region": {"type": "string", "value": "north"}}`."""
    help = 'Write "name": {"type": "string", "value": ...}.'
    if not isinstance(top.value, dict):
        yield from _refused(file, top, "The global parameter file does not hold an object.", help)
        return
    entries = {name: entry for name, entry in top.members() if not name.startswith("$")}
    # A team's own script may take plain values.
    is_plain = not any(it["type"].value and it["value"] for it in entries.values())
    overrides = []
    for name, entry in entries.items():
        if entry["value"].exists or is_plain:
            override = _override(name, entry.key_location, entry["value"] if entry["value"].exists else entry)
        else:
            override = Override(name, entry.key_location, Unknown("${value}"), entry.key_location)
            yield Malformed(entry.key_location, f"Global parameter '{name}' has no value.", help, name)
        # Teams keep a file in `factory/` for each developer's factory.
        declared = (it.properties["globalParameters"][name]["value"] for it in factory.of_kind(Kind.FACTORY))
        overrides.append(override._replace(targets=[Target(it) for it in declared if it.exists], global_parameter=name))
    yield OverrideSet(file, file.environment, top.location, overrides)


def _value_set(file: DeploymentFile, top: Node, factory: Factory) -> Iterator[Reading]:
    """A value set of a Fabric variable library lists what differs from the library's defaults."""
    entries, help = top["variableOverrides"], 'Write "variableOverrides": [{"name": ..., "value": ...}].'
    if not isinstance(top.value, dict) or (entries.exists and not isinstance(entries.value, list)):
        yield from _refused(file, top, "The value set has no list of overrides.", help)
        return
    folder = os.path.dirname(os.path.dirname(file.document.path))
    library = next((it for it in factory.all(VariableLibrary) if os.path.dirname(it.path) == folder), None)
    overrides = []
    for entry in entries:
        if not isinstance(name := entry["name"].value, str) or not entry["value"].exists:
            yield Malformed(entry.location, "An override lacks its name or its value.", help)
            continue
        override = _override(name, entry["name"].location, entry["value"])
        if library and (declared := library.variables.get(name)):
            override = override._replace(targets=[Target(declared.default)])
        elif library:
            message = f"'{name}' names no variable of library '{library.name}'."
            guess = nearest(name, library.variables.names)
            override = override._replace(miss=Miss(MissKind.NO_RESOURCE, message, guess))
        overrides.append(override)
    environment = canonical(top.string_at("name")) or file.environment
    yield OverrideSet(file, environment, entries.key_location if entries.exists else top.location, overrides)


def _override(name: str, location: Location, given: Node) -> Override:
    is_unknown = given.resource.conventions.is_unknown(given.value)
    return Override(name, location, Unknown(given.value) if is_unknown else given.value, given.location)


def _refused(file: DeploymentFile, part: Node, message: str, help: str) -> Iterator[Reading]:
    yield Malformed(part.location, message, help)
    yield OverrideSet(file, file.environment, Location(file.document.path), is_open=True)
