"""The parameter definition: which properties become parameters of the ARM template, and under which names."""

import os
import re
from collections.abc import Iterator
from typing import NamedTuple

from adflint.findings import Pointer
from adflint.model import Dialect, Factory, Kind, Node, Resource, once
from adflint.model.node import member
from adflint.source.document import Json
from adflint.source.paths import stem
from adflint.spelling import member_key

MOST_PARAMETERS = 256
ACTIONS = ("=", "-", "|")
TYPES = ("string", "securestring", "int", "bool", "object", "secureobject", "array")
_CONNECTION_SETTINGS = (
    *("url", "baseUrl", "serviceEndpoint", "functionAppUrl", "environmentUrl", "dataLakeStoreUri", "batchUri"),
    *("server", "host", "hostKeyFingerprint", "systemNumber", "accountName", "poolName", "database", "databaseName"),
    *("userName", "userId", "clusterUserName", "clusterSshUserName", "accessKeyId", "clientId", "servicePrincipalId"),
    *("tenant", "aadResourceId", "subscriptionId", "hostSubscriptionId", "resourceGroupName", "clusterResourceGroup"),
    # The documented default lacks these, but published templates have parameters for them.
    *("endpoint", "existingClusterId"),
)
_SECURE = {"value": "-::secureString"}
_ARGUMENTS = {"parameters": {"*": "="}}
_RUNTIME_SETTINGS = {
    "linkedInfo": {"resourceId": "=", "key": _SECURE},
    "ssisProperties": {
        "catalogInfo": {"catalogServerEndpoint": "=", "catalogAdminUserName": "=", "catalogAdminPassword": _SECURE},
        "customSetupScriptProperties": {"sasToken": _SECURE},
    },
}
_DEFAULT_PROPERTIES: dict[Kind, Json] = {
    Kind.LINKED_SERVICE: {"typeProperties": {**dict.fromkeys(_CONNECTION_SETTINGS, "="), "sasToken": "|"}},
    Kind.TRIGGER: {
        "pipelines": [_ARGUMENTS, "pipelineReference.referenceName"],
        "pipeline": _ARGUMENTS,
        "typeProperties": {"scope": "="},
    },
    Kind.DATASET: {"typeProperties": {"folderPath": "=", "fileName": "="}},
    Kind.INTEGRATION_RUNTIME: {"typeProperties": _RUNTIME_SETTINGS},
}
_ALWAYS_SECURE = ("connectionstring", "sasuri")
# An encrypted credential stands for the secret that goes with the first of these settings, or else for a password.
_CREDENTIAL_BY_SETTING = {
    "functionAppUrl": "functionKey",
    "servicePrincipalCredentialType": "servicePrincipalCredential",
    "servicePrincipalId": "servicePrincipalKey",
    "domain": "accessToken",
    "accessKeyId": "secretAccessKey",
    "batchUri": "accessKey",
}
_FURTHER_CREDENTIALS = {
    "clusterUserName": "clusterPassword",
    "clusterSshUserName": "clusterSshPassword",
    "environmentUrl": "securityToken",
}


class Directive(NamedTuple):
    """A definition's `<action>:<name>:<type>`, and where the definition has it."""

    action: str
    name: str
    type: str
    pointer: Pointer = ()

    @classmethod
    def parse(cls, text: str, pointer: Pointer) -> "Directive":
        action, name, type = (*text.split(":", 2), "", "")[:3]
        return cls(action, name, type, pointer)


class TemplateParameter(NamedTuple):
    """`node` is what the parameter stands for, and `directive` is None where the service needs none."""

    name: str
    node: Node
    directive: Directive | None = None
    is_name_certain: bool = True


def definition_name(factory: Factory) -> str:
    return f"{'' if factory.dialect is Dialect.SYNAPSE else 'arm-'}template-parameters-definition.json"


def name_parameter(factory: Factory) -> str:
    """Return the template's parameter for the factory's own name."""
    return "workspaceName" if factory.dialect is Dialect.SYNAPSE else "factoryName"


def template_parameters(factory: Factory) -> list[TemplateParameter]:
    """Return the parameters that a publish would give the factory's resources, each name once."""
    publishing = factory.files.document(os.path.join(factory.root, "publish_config.json")).data
    has_globals = member(publishing, "includeGlobalParamsTemplate") is True
    found = {
        it.name.lower(): it
        for resource in factory.resources
        for it in parameters_of(resource)
        if resource.kind is not Kind.FACTORY or (has_globals and it.name.startswith("default_"))
    }
    return list(found.values())


def private_endpoint_parameters(factory: Factory) -> list[str]:
    """Return the names of the parameters for private endpoints, whose files are no part of the model."""
    pattern = {"*": "="} if factory.dialect is Dialect.ADF else {}
    if factory.parameter_definition:
        pattern = member(section_of(factory, "managedprivateendpoints"), "properties")
    listings = factory.files.walk(os.path.join(factory.root, "managedVirtualNetwork"))
    paths = (path for folder, it in listings if folder.lower().endswith("endpoint") for path in it.files)
    return [
        f"{stem(path)}_properties_{key}"
        for path in paths
        if isinstance(properties := member(factory.files.document(path).data, "properties"), dict)
        for key in properties
        if member(pattern, key) or member(pattern, "*")
    ]


@once
def parameters_of(resource: Resource) -> list[TemplateParameter]:
    """Return a resource's parameters. Global parameters have two, since Studio has had two ways to publish them."""
    if resource.kind is Kind.FACTORY:
        return list(_global_parameters(resource))
    secure = list(_secure_parameters(resource)) if resource.kind is Kind.LINKED_SERVICE else []
    taken = {it.node.pointer for it in secure}
    found = _exposed(resource) if resource.factory.parameter_definition else default_parameters_of(resource)
    return secure + [it for it in found if it.node.pointer not in taken]


def default_parameters_of(resource: Resource) -> Iterator[TemplateParameter]:
    """Yield the parameters that Microsoft's default definition would give, apart from the secure ones."""
    return _matches(resource.properties, _DEFAULT_PROPERTIES.get(resource.kind), (), (resource.name, "properties"))


def section_of(factory: Factory, kind: str) -> dict[str, Json]:
    return sections_of(factory).get(kind, ("", {}))[1]


@once
def sections_of(factory: Factory) -> dict[str, tuple[str, dict[str, Json]]]:
    """Return each section of the team's definition with its key, by the last part of that key in lower case."""
    data = factory.parameter_definition.data if factory.parameter_definition else None
    return {
        key.rpartition("/")[2].lower(): (key, section)
        for key, section in (data.items() if isinstance(data, dict) else ())
        if isinstance(section, dict)
    }


def directives_in(pattern: Json, pointer: Pointer = ()) -> Iterator[Directive]:
    """Yield all directives of a definition. The second item of an array is none: it names the array's items."""
    if isinstance(pattern, str):
        yield Directive.parse(pattern, pointer)
    elif isinstance(pattern, list) and pattern and not isinstance(pattern[0], str):
        yield from directives_in(pattern[0], (*pointer, 0))
    elif isinstance(pattern, dict):
        for key, inner in pattern.items():
            yield from directives_in(inner, (*pointer, key))


def _exposed(resource: Resource) -> Iterator[TemplateParameter]:
    key, section = sections_of(resource.factory).get(f"{resource.kind.key.lower()}s", ("", {}))
    # A section speaks of all resources of its kind, directly or under `*`, or of those of one type. By the
    # documentation a type's own pattern wins over `*`, but no published template shows that, so both count.
    holders: list[tuple[Pointer, Json]] = [((key,), section)]
    holders += [((key, it), section[it]) for it in section if it.lower() in ("*", resource.type.lower())]
    for pointer, holder in holders:
        if isinstance(holder, dict) and (properties := member_key(holder, "properties")):
            words = (resource.name, "properties")
            yield from _matches(resource.properties, holder[properties], (*pointer, properties), words)


def _global_parameters(resource: Resource) -> Iterator[TemplateParameter]:
    declared, factory = resource.properties["globalParameters"], resource.factory
    newer = older = {"*": {"value": "="}}
    if factory.parameter_definition:
        newer = member(section_of(factory, "globalparameters"), "properties")
        older = member(member(section_of(factory, "factories"), "properties"), "globalParameters")
    for pattern, words in ((newer, ("default", "properties")), (older, ("dataFactory_properties_globalParameters",))):
        # The service takes their types from their declarations.
        yield from (it._replace(directive=None) for it in _matches(declared, pattern, (), words))


def _secure_parameters(service: Resource) -> Iterator[TemplateParameter]:
    """Yield the parameters that a linked service gets whatever the definition says."""
    name, settings = service.name, service.settings
    holds_credential = False
    for key, setting in settings.members():
        kind = setting.string_at("type").lower()
        if kind == "azurekeyvaultsecret":
            if key.lower() in _ALWAYS_SECURE:
                yield TemplateParameter(f"{name}_properties_typeProperties_{key}_secretName", setting["secretName"])
        elif key.lower() in _ALWAYS_SECURE or kind == "securestring":
            text = setting.string or setting.string_at("value")
            holds_credential |= key.lower() == "sasuri" or bool(re.search(r"(?i)accountname=|user id=|\buid=", text))
            yield TemplateParameter(f"{name}_{key}", setting)
    credential = settings["encryptedCredential"]
    if credential and not holds_credential and (secret := _credential_name(settings)):
        further = (it for setting, it in _FURTHER_CREDENTIALS.items() if settings[setting])
        yield from (TemplateParameter(f"{name}_{it}", credential, is_name_certain=False) for it in (secret, *further))


def _credential_name(settings: Node) -> str | None:
    if named := next((name for setting, name in _CREDENTIAL_BY_SETTING.items() if settings[setting]), None):
        return named
    if settings["userName"] or settings["userId"]:
        return "password"
    if settings.string_at("authenticationType").lower() == "anonymous" or settings["connectionString"]:
        return None
    return "accountKey" if settings["url"] else "password" if settings["server"] or settings["host"] else "sasUri"


def _matches(
    node: Node, pattern: Json, pointer: Pointer, words: tuple[str, ...], is_certain: bool = True
) -> Iterator[TemplateParameter]:
    """`pointer` leads to the pattern, and `words` make the name so far."""
    if isinstance(pattern, str):
        directive = Directive.parse(pattern, pointer)
        if node and directive.action in ACTIONS:
            yield _parameter(node, directive, words, is_certain)
    elif isinstance(pattern, list) and pattern:
        for index, item in enumerate(node):
            labels = item.select(pattern[1]) if len(pattern) > 1 and isinstance(pattern[1], str) else []
            label = labels[0].string if labels else ""
            inner = (*words[:-1], label or str(index))
            yield from _matches(item, pattern[0], (*pointer, 0), inner, is_certain and bool(label))
    elif isinstance(pattern, dict):
        keys = {key.lower(): key for key in pattern}
        for key, value in (*node.members(), *((str(index), item) for index, item in enumerate(node))):
            if (written := keys.get(key.lower(), keys.get("*"))) is not None:
                is_wrapper = key == "value" and node.string_at("type").lower() == "securestring"
                inner = words if is_wrapper else (*words, key)
                yield from _matches(value, pattern[written], (*pointer, written), inner, is_certain)


def _parameter(node: Node, directive: Directive, words: tuple[str, ...], is_certain: bool) -> TemplateParameter:
    if directive.action == "|" and node["secretName"]:
        return TemplateParameter("_".join((*words, "secretName")), node["secretName"], directive, is_certain)
    if directive.name.startswith("-"):
        return TemplateParameter(f"{words[0]}_{directive.name[1:]}", node, directive)
    return TemplateParameter("_".join((*words[:-1], directive.name or words[-1])), node, directive, is_certain)
