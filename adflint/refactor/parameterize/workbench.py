"""Holds the files that several rewrites of one round change, and writes the JSON that they all need."""

import os
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import TypeVar, cast

from adflint.findings import Edit
from adflint.model import Factory, Kind, Reference, Resource
from adflint.model.patching import patch
from adflint.refactor.parameterize.names import shared_start
from adflint.source.document import Document, Json
from adflint.source.edits import edited

_Resource = TypeVar("_Resource", bound=Resource)


class Workbench:
    def __init__(self, factory: Factory) -> None:
        self.factory = factory
        self._resources: dict[str, Resource | None] = {}
        self._redirections: dict[Resource, list[Edit]] = {}
        self._taken = {name.lower() for it in factory.resources for name in (it.name, it.alias)}
        self._on_disk = cache(file_names_in)

    def current(self, resource: _Resource) -> _Resource:
        """Return what has become of a resource, which may be that of an earlier draft."""
        return cast("_Resource", self._resources.get(resource.path) or self.factory.resource_at(resource.location))

    def put(self, resource: Resource) -> None:
        self._resources[resource.path] = resource
        self._taken.add(resource.name.lower())

    def remove(self, resource: Resource) -> None:
        self._resources[resource.path] = None

    def redirect(self, reference: Reference, name: str, arguments: Mapping[str, Json]) -> None:
        """Point a reference to another resource, with more arguments. Its own file must not be `put` as well."""
        edits = self._redirections.setdefault(reference.resource, [])
        if reference.name != name:
            edits.append(Edit.replace(reference.location, name))
        if arguments:
            holder = reference.node.parent if reference.kind is Kind.PIPELINE else reference.node
            edits += patch(holder, {"parameters": dict(arguments)})

    def made(self) -> list[Resource]:
        return [it for it in self._resources.values() if it and it.path not in self.factory.documents]

    def is_free(self, name: str, beside: Resource) -> bool:
        """Tell whether a new resource can have a name, and a file of that name beside another's."""
        files = self._on_disk(os.path.dirname(beside.path))
        return name.lower() not in self._taken and f"{name.lower()}.json" not in files

    def contents(self) -> dict[str, bytes | None]:
        """Return what each file that is touched comes to hold. None stands for no file."""
        contents = {path: resource.document.raw if resource else None for path, resource in self._resources.items()}
        return contents | {it.path: edited(it.document, edits).raw for it, edits in self._redirections.items()}


def with_edits(resource: _Resource, edits: Iterable[Edit]) -> _Resource:
    document = edited(resource.document, edits)
    return type(resource)(resource.factory, document, resource.name, document.data)


def as_new(resource: _Resource, name: str, members: Sequence[Resource]) -> _Resource:
    """Return a resource as a new file beside its own, in the Studio folder that all `members` share."""
    # `id`, `etag` and `lastPublishTime` say how the old one was published.
    own = {"id": None, "etag": None} | ({"name": name} if resource.node["name"] else {})
    content = edited(resource.document, patch(resource.node, own)).raw
    document = Document(os.path.join(os.path.dirname(resource.path), f"{name}.json"), content)
    new = type(resource)(resource.factory, document, name, document.data)
    folder = "/".join(shared_start([it.folder.split("/") for it in members]))
    return with_edits(
        new, patch(new.properties, {"lastPublishTime": None, "folder": {"name": folder} if folder else None})
    )


def annotations_of(resources: Iterable[Resource]) -> list[Json]:
    annotations = [node.value for it in resources for node in it.annotations]
    return [it for at, it in enumerate(annotations) if it not in annotations[:at]]


def expression(text: str) -> Json:
    return {"value": text, "type": "Expression"}


def new_activity(name: str, kind: str, after: Json, **settings: Json) -> Json:
    """`after` is its `dependsOn`, or the name of the one activity that has to succeed."""
    edges = [{"activity": after, "dependencyConditions": ["Succeeded"]}] if isinstance(after, str) else after
    return {"name": name, "type": kind, "dependsOn": edges, "userProperties": [], "typeProperties": settings}


def file_names_in(folder: str) -> set[str]:
    return {name.lower() for name in os.listdir(folder)} if os.path.isdir(folder) else set()
