"""The environments of a factory, each a set of replaced values."""

import os
import re
from importlib import import_module
from typing import NamedTuple

from adflint import UsageError
from adflint.deployment.definition import parameters_of
from adflint.deployment.names import canonical
from adflint.deployment.overrides import REMOVED, Malformed, Override, OverrideSet, Reading, Target, is_in_line
from adflint.findings import Location, Pointer
from adflint.model import Factory, Node, Resource, once
from adflint.model.conventions import Unknown
from adflint.model.deployment_file import DeploymentFormat
from adflint.source.document import Json
from adflint.spelling import choices_for, member_key

_WITH_OWN_READER = (DeploymentFormat.WORKFLOW, DeploymentFormat.STAGE_CONFIG, DeploymentFormat.FABRIC_CICD)


class DeployedEnvironment(NamedTuple):
    """`sets` are those that name it and those for every environment. A later one wins."""

    factory: Factory
    name: str
    sets: list[OverrideSet]

    def overrides_of(self, node: Node) -> list[tuple[Override, Target]]:
        """Return what replaces a member, a member around it or one within it."""
        found = _by_file(self.factory).get(node.resource.path, ()) if node.exists else ()
        own = ((override, target) for environment, override, target in found if environment in (self.name, ""))
        return [(override, target) for override, target in own if is_in_line(target.node.pointer, node.pointer)]

    def value_of(self, node: Node) -> Json:
        """Return a member's value as deployed here: an `Unknown` where a token stands, and None if it is removed."""
        value, depth = node.value, len(node.pointer)
        for override, target in self.overrides_of(node):
            pointer = target.node.pointer
            if len(pointer) < depth:
                value = _within(override.value, node.pointer[len(pointer) :])
            else:
                value = _with_member(value, pointer[depth:], override.value, target.finds)
        return None if value is REMOVED else value


def override_sets(factory: Factory) -> list[OverrideSet]:
    return [it for it in _readings(factory) if isinstance(it, OverrideSet)]


def malformed_parts(factory: Factory) -> list[Malformed]:
    return [it for it in _readings(factory) if isinstance(it, Malformed)]


@once
def environments_of(factory: Factory) -> dict[str, DeployedEnvironment]:
    """Return the environments that the deployment files name, by their canonical names."""
    sets = override_sets(factory)
    names = sorted({it.environment for it in sets} - {""})
    return {it: DeployedEnvironment(factory, it, [own for own in sets if own.environment in (it, "")]) for it in names}


def environment_named(factory: Factory, name: str) -> DeployedEnvironment:
    """Return the environment that a user asks for, or raise UsageError."""
    environments = environments_of(factory)
    if (found := environments.get(canonical(name))) is None:
        hint = choices_for(name, [*environments]) if environments else "Name its files in the setting deployment-files."
        raise UsageError(f"No deployment file of '{factory.name}' is for environment '{name}'. {hint}")
    if broken := next((it.file.document for it in found.sets if it.file.document.problem), None):
        file = os.path.basename(broken.path)
        raise UsageError(f"The values of environment '{name}' are not known, as {file} is broken. Run adflint check.")
    return found


def is_replaced(node: Node) -> bool:
    """Tell whether deployment can give this value another, or may do so for all that an unreadable file tells."""
    definition = node.resource.factory.parameter_definition
    if definition and definition.problem:
        return True
    replaced = _replaced_pointers(node.resource)
    return bool(replaced) and any(node.pointer[:length] in replaced for length in range(len(node.pointer) + 1))


def replaces_in_line(resource: Resource, pointer: Pointer) -> bool:
    """Tell whether deployment can replace a member, a member around it or one within it."""
    return any(is_in_line(replaced, pointer) for replaced in _replaced_pointers(resource))


@once
def _replaced_pointers(resource: Resource) -> frozenset[Pointer]:
    overridden = (target for _, _, target in _by_file(resource.factory).get(resource.path, ()))
    return frozenset([it.node.pointer for it in parameters_of(resource)] + [it.node.pointer for it in overridden])


@once
def _by_file(factory: Factory) -> dict[str, list[tuple[str, Override, Target]]]:
    """Return what replaces a member of each file, with the environment that it is for."""
    found: dict[str, list[tuple[str, Override, Target]]] = {}
    for given in override_sets(factory):
        for override in given.overrides:
            for target in override.targets:
                found.setdefault(target.node.resource.path, []).append((given.environment, override, target))
    return found


@once
def _readings(factory: Factory) -> list[Reading]:
    """Read the files in the order of `DeploymentFormat`, which is that in which deployments apply them."""
    found: list[Reading] = []
    for file in sorted(factory.deployment_files, key=lambda it: list(DeploymentFormat).index(it.format)):
        if file.format is DeploymentFormat.MISPLACED_DEFINITION:
            continue  # The service does not read it either.
        if file.document.problem:
            found.append(OverrideSet(file, file.environment, Location(file.document.path), is_open=True))
        else:
            # A reader is imported only for a file of its format, since YAML's takes long to load.
            reader = file.format.name.lower() if file.format in _WITH_OWN_READER else "plain_json"
            found += import_module(f"adflint.deployment.readers.{reader}").read(file, factory)
    return found


def _within(value: Json, pointer: Pointer) -> Json:
    for step in pointer:
        if isinstance(value, dict):
            value = value.get(member_key(value, str(step)))
        elif isinstance(value, list):
            value = value[step] if isinstance(step, int) and step < len(value) else None
        elif step != "value" and type(value) is not Unknown:  # Text may take the place of a whole SecureString.
            return None
    return value


def _with_member(value: Json, pointer: Pointer, new: Json, finds: tuple[str, ...]) -> Json:
    """Return a copy of a value in which one member is replaced. Parsed data is shared, and never changed."""
    if not pointer and finds and isinstance(value, str):
        text = re.sub("|".join(map(re.escape, finds)), lambda _: str(new), value)
        return Unknown(text) if Unknown in (type(value), type(new)) else text
    if not pointer:
        return value if finds else new
    step, rest = pointer[0], pointer[1:]
    if isinstance(value, list) and isinstance(step, int) and step < len(value):
        items = [*value[:step], _with_member(value[step], rest, new, finds), *value[step + 1 :]]
        return [item for item in items if item is not REMOVED]
    members = dict(value) if isinstance(value, dict) else {}
    members[step] = _with_member(members.get(step), rest, new, finds)
    return {key: it for key, it in members.items() if it is not REMOVED}
