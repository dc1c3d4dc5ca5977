"""Which declarations and resources nothing uses. In doubt, a thing counts as used."""

import json
import re
from collections.abc import Iterable, Sequence

from adflint.analysis.calls.graph import unresolved_references
from adflint.analysis.malformed import has_hidden_parts
from adflint.analysis.types.parameter_uses import names_read
from adflint.api import Factory, Kind, ReadKind, Resource, once
from adflint.model import Declaration, Names, once_per_key
from adflint.spelling import nearest

_BEFORE_NAME = {
    ReadKind.PARAMETER: r"parameters\??[.\[]'?",
    ReadKind.GLOBAL_PARAMETER: r"globalparameters\??[.\[]'?",
    ReadKind.DATASET_PARAMETER: r"dataset\(\)\??[.\[]'?",
    ReadKind.LINKED_SERVICE_PARAMETER: r"linkedservice\(\)\??[.\[]'?",
    ReadKind.VARIABLE: r"variables?\(\W*",
}
_ESCAPED_LETTER = re.compile(r"\\u")  # Quicker than `in`, which is slow to find two characters.
# The kinds of resource that can use a dataset, a linked service, and the factory's global parameters.
_USERS = {
    Kind.DATASET: (Kind.PIPELINE, Kind.DATA_FLOW),
    Kind.LINKED_SERVICE: (Kind.PIPELINE, Kind.DATA_FLOW, Kind.DATASET),
    Kind.FACTORY: (Kind.PIPELINE,),
}


def unread(
    declared: Names[Declaration],
    kind: ReadKind,
    readers: Sequence[Resource],
    *,
    among: Iterable[Declaration] | None = None,
) -> list[Declaration]:
    """Return the declarations that no expression of the readers reads."""
    left = list(declared if among is None else among)
    if not left:
        return []
    read = names_read(readers, kind)
    if None in read:
        return []
    # A misspelt read has its own finding, and is the reason why the real name seems unused.
    read |= {(nearest(name, declared.names) or "").lower() for name in read if name and name not in declared}
    left = [declaration for declaration in left if declaration.name.lower() not in read]
    if not left or any(map(has_hidden_parts, readers)):
        return []
    # A broken expression, or one that awaits deployment, still shows what it is meant to read.
    mentioned = {name for it in readers for name in re.findall(rf"{_BEFORE_NAME[kind]}([\w-]+)", _text(it))}
    return [declaration for declaration in left if declaration.name.lower() not in mentioned]


def is_unreferenced(resource: Resource) -> bool:
    factory, name = resource.factory, resource.name
    # A factory without pipelines is a store of parts for others.
    if not factory.is_whole or not factory.pipelines or factory.references_to(resource):
        return False
    if factory.of_kind(resource.kind).get(name) is not resource or factory.conventions.is_unknown(name):
        return False
    return not _may_have_hidden_user(factory, resource.kind) and name not in _perhaps_meant(factory, resource.kind)


@once_per_key
def _may_have_hidden_user(factory: Factory, kind: Kind) -> bool:
    users = (resource for resource in factory.resources if resource.kind in _USERS[kind])
    return may_have_missing_user(kind, factory) or any(map(has_hidden_parts, users))


def may_have_missing_user(kind: Kind, factory: Factory) -> bool:
    """Tell whether a resource is referred to and missing that could have used things of this kind."""
    return any(missing in _USERS[kind] for missing, _ in _unresolved(factory))


@once
def _unresolved(factory: Factory) -> set[tuple[Kind, str]]:
    return {(it.kind, it.name) for resource in factory.resources for it in unresolved_references(resource)}


@once_per_key
def _perhaps_meant(factory: Factory, kind: Kind) -> set[str | None]:
    """Return the names that references without a target may stand for, or that such resources may have used."""
    existing, conventions = factory.of_kind(kind), factory.conventions
    missing = [name for its_kind, name in _unresolved(factory) if its_kind is kind]
    found: set[str | None] = {it.name for it in existing if missing and it.type == "AzureKeyVault"}
    for written in missing:
        if not written or conventions.is_unknown(written):
            found.update(name for name in existing.names if not written or conventions.could_become(written, name))
        else:
            found.add(nearest(written, existing.names))
    return found


def named_in_text(resources: Iterable[Resource], readers: Iterable[Resource]) -> set[Resource]:
    """Return the resources whose name stands anywhere in one of the readers."""
    wanted = {resource: resource.name.lower() for resource in resources}
    found: set[Resource] = set()
    for reader in readers:
        if len(found) == len(wanted):
            break
        text = _text(reader)
        for resource, name in wanted.items():
            if resource not in found and name in text and re.search(rf"{re.escape(name)}(?![\w-])", text):
                found.add(resource)
    return found


def _text(resource: Resource) -> str:
    """Return a resource's JSON in lower case. The file's own text is the quickest, unless escapes hide letters."""
    if not resource.node.pointer and not _ESCAPED_LETTER.search(text := resource.document.text):
        return text.lower()
    return json.dumps(resource.node.value, ensure_ascii=False).lower()
