"""Ties the name of an ARM template's parameter to the property that it stands for."""

import os
import re
from collections.abc import Iterator

from adflint.deployment.definition import TemplateParameter, directives_in, name_parameter, parameters_of, section_of
from adflint.deployment.overrides import Miss, MissKind, Override, Target, is_in_line
from adflint.findings import Location
from adflint.model import Dialect, Factory, Kind, LinkedService, Node, Resource, once
from adflint.model.conventions import Unknown
from adflint.source.document import Json
from adflint.source.paths import stem
from adflint.spelling import nearest

NAME_KEYS = ("factoryname", "workspacename")
_GLOBAL_KEY = r"(?i)(?:default_properties|dataFactory_properties_globalParameters)_(.+)_value"
_GENERATED_KEY = (
    r"(?i)._(?:properties_.|(?:connectionString|sasUri|accountKey|accessToken|servicePrincipalKey|functionKey)$)"
)
# These have parameters too, and are no part of the model.
_OTHER_FOLDERS = ("managedvirtualnetwork", "sqlscript", "kqlscript", "sparkconfiguration", "bigdatapool")
_TEMPLATE_KINDS = [kind for kind in Kind if kind not in (Kind.FACTORY, Kind.VARIABLE_LIBRARY)]
# Some releases of Studio expose these by default, and others do not.
_SOMETIMES_EXPOSED = ("serviceuri",)


def looks_generated(key: str) -> bool:
    """Tell whether a key has a form that only a factory's template gives its parameters."""
    return re.search(_GENERATED_KEY, key) is not None


def names_meant(key: str) -> list[str]:
    """Return what the resource or global parameter may be called that a key of any deployment file is for."""
    if declared := re.fullmatch(_GLOBAL_KEY, key):
        return [declared[1]]
    # Other templates have keys such as `storage_sku`, and the factory may have a linked service `storage`.
    return _prefixes_of(key) if looks_generated(key) else [key]


def _prefixes_of(key: str) -> list[str]:
    """Return the names that a key's resource may have, longest first."""
    return [key[: match.start()] for match in re.finditer("_", key[:400])][::-1]


def override_by_key(factory: Factory, key: str, location: Location, value: Json, value_location: Location) -> Override:
    value = Unknown(value) if factory.conventions.is_unknown(value) else value
    override = Override(key, location, value, value_location)
    if parameters := _by_name(factory).get(key.lower()):
        return override._replace(targets=[Target(it.node) for it in parameters])
    if declared := re.fullmatch(_GLOBAL_KEY, key):
        return _global_override(factory, override, declared[1])
    if _cannot_be_judged(factory, key):
        return override
    owners = [it for name in _prefixes_of(key) for kind in _TEMPLATE_KINDS if (it := factory.of_kind(kind).get(name))]
    rests = [(owner, key[len(owner.name) + 1 :]) for owner in owners]
    for owner, rest in rests:
        if (targets := _loosely_named(owner, rest)) is not None:
            return override._replace(targets=targets)
    return override._replace(miss=_miss(factory, key, rests))


@once
def _by_name(factory: Factory) -> dict[str, list[TemplateParameter]]:
    found: dict[str, list[TemplateParameter]] = {}
    for resource in factory.resources:
        for parameter in parameters_of(resource):
            found.setdefault(parameter.name.lower(), []).append(parameter)
    return found


def _global_override(factory: Factory, override: Override, name: str) -> Override:
    declared, definition = factory.global_parameters.get(name), factory.parameter_definition
    is_elsewhere = factory.conventions.is_deployed_elsewhere("global parameter", name)
    if declared is None and factory.global_parameters and not (is_elsewhere or factory.may_have(Kind.FACTORY, name)):
        guess = nearest(name, factory.global_parameters.names)
        message = f"'{override.key}' names no global parameter of the factory."
        return override._replace(miss=Miss(MissKind.NO_RESOURCE, message, guess and override.key.replace(name, guess)))
    if declared is None:
        return override._replace(global_parameter=name)
    is_exposed = any(it.node.pointer == declared.default.pointer for it in parameters_of(declared.node.resource))
    if is_exposed or (definition and definition.problem):
        return override._replace(targets=[Target(declared.default)])
    return override._replace(miss=_not_exposed(override.key, declared.default))


def _cannot_be_judged(factory: Factory, key: str) -> bool:
    folded, definition = key.lower(), factory.parameter_definition
    names, of_pools = _prefixes_of(folded), directives_in(section_of(factory, "bigdatapools"))
    return (
        folded in NAME_KEYS
        or folded.startswith("datafactory_")
        or factory.conventions.is_unknown(key)
        or bool(definition and definition.problem)
        or factory.is_fragment
        # Synapse's deployment renames these two for the workspace that it deploys to.
        or any(ending in folded for ending in LinkedService.BUILT_IN_ENDINGS)
        or not _other_names(factory).isdisjoint(names)
        # Spark pools are not in git, so only the ends of their parameters' names are known.
        or any(folded.endswith(f"_{it.name.lstrip('-') or it.pointer[-1]}".lower()) for it in of_pools)
        or any(
            factory.may_have(kind, it) for kind in _TEMPLATE_KINDS for it in names if it not in factory.of_kind(kind)
        )
    )


@once
def _other_names(factory: Factory) -> set[str]:
    files = factory.files
    tops = (it for it in files.listing(factory.root).folders if os.path.basename(it).lower() in _OTHER_FOLDERS)
    return {stem(path).lower() for top in tops for _, listing in files.walk(top) for path in listing.files}


def _loosely_named(owner: Resource, rest: str) -> list[Target] | None:
    """Return the targets of a key whose exact name no published template confirms, or None if it fits nothing."""
    parameters = parameters_of(owner)
    has_credential = any(not it.directive for it in parameters) or owner.settings["encryptedCredential"]
    if isinstance(owner, LinkedService) and has_credential and rest.isalnum():
        return []
    last = rest.rpartition("_")[2].lower()
    alike = [it for it in parameters if not it.is_name_certain and it.name.lower().endswith(f"_{last}")]
    return [Target(it.node) for it in alike] if alike and rest.lower().startswith("properties_") else None


def _miss(factory: Factory, key: str, rests: list[tuple[Resource, str]]) -> Miss | None:
    for owner, rest in rests:
        if owner.kind is Kind.CREDENTIAL and factory.parameter_definition is None:
            return None  # The default that Studio's editor shows has a section for them, which publishing ignores.
        if (node := _property_named(owner.node, rest.lower())) is None:
            continue
        if renamed := next((it for it in parameters_of(owner) if is_in_line(it.node.pointer, node.pointer)), None):
            return Miss(MissKind.NO_PROPERTY, f"The template has no parameter named '{key}'.", renamed.name)
        if factory.parameter_definition is None and node.key.lower() in _SOMETIMES_EXPOSED:
            return None
        return _not_exposed(key, node)
    names = [name_parameter(factory), *(it[0].name for it in _by_name(factory).values())]
    # A resource called `ls` is not the owner of `ls_gone_properties_…`.
    owners = [owner for owner, rest in rests if rest.lower().startswith("properties_") or rest.isalnum()]
    if owners:
        own = [it.name for it in parameters_of(owners[0])]
        message = f"'{key}' names no property of {owners[0].kind} '{owners[0].name}'."
        return Miss(MissKind.NO_PROPERTY, message, nearest(key, own, cutoff=0.93))
    name, tail = re.split(r"(?i)(?=_properties_|_[^_]*$)|$", key, maxsplit=1)
    by_owner = {it[: len(it) - len(tail)]: it for it in names if it.lower().endswith(tail.lower())}
    guess = nearest(name, by_owner, cutoff=0.85)
    return Miss(MissKind.NO_RESOURCE, f"'{key}' names no resource of the factory.", guess and by_owner[guess])


def _not_exposed(key: str, node: Node) -> Miss:
    factory = node.resource.factory
    definition = "the parameter definition" if factory.parameter_definition else "Microsoft's default definition"
    is_unsure = factory.parameter_definition is None and factory.dialect is Dialect.SYNAPSE
    doubt = "Synapse's default definition is not documented, so it may expose this after all." if is_unsure else None
    return Miss(MissKind.NOT_EXPOSED, f"'{key}' is not exposed by {definition}.", node=node, doubt=doubt)


def _property_named(node: Node, rest: str) -> Node | None:
    """Follow keys that are joined with `_`, and may hold `_` themselves."""
    for word, child in _children(node):
        if rest == word.lower():
            return child
        if rest.startswith(f"{word.lower()}_") and (found := _property_named(child, rest[len(word) + 1 :])) is not None:
            return found
    return None


def _children(node: Node) -> Iterator[tuple[str, Node]]:
    """An item's name or index takes the place of its array's key."""
    for key, child in node.members():
        yield key, child
        for index, item in enumerate(child):
            yield str(index), item
            if name := item.string_at("name") or item["pipelineReference"].string_at("referenceName"):
                yield name, item
