"""A whole factory or workspace, whichever layout it was read from."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import wraps
from typing import Any, Protocol, TypeVar, TypeVarTuple, cast

from adflint.findings import Location, Pointer
from adflint.model.conventions import Conventions
from adflint.model.deployment_file import DeploymentFile
from adflint.model.kinds import Dialect, Kind
from adflint.model.names import Names
from adflint.model.pipeline import Pipeline
from adflint.model.reference import Reference
from adflint.model.resource import Declaration, Resource
from adflint.model.resources import (
    Credential,
    DataFlow,
    Dataset,
    FactorySettings,
    IntegrationRuntime,
    LinkedService,
    Notebook,
    SparkJob,
    Trigger,
)
from adflint.source.document import Document, once_per_document
from adflint.source.files import Files

RESOURCE_CLASSES: dict[Kind, type[Resource]] = {
    cls.kind: cls
    for cls in (
        *(Pipeline, Dataset, LinkedService, Trigger, DataFlow),
        *(IntegrationRuntime, Credential, Notebook, SparkJob, FactorySettings),
    )
}


class InFactory(Protocol):
    @property
    def factory(self) -> "Factory": ...


Subject = TypeVar("Subject", bound=InFactory)
Answer = TypeVar("Answer")
Keys = TypeVarTuple("Keys")
SomeResource = TypeVar("SomeResource", bound=Resource)


def once(question: Callable[[Subject], Answer]) -> Callable[[Subject], Answer]:
    """Remember a function's answer for each factory, resource, activity or expression, until the factory changes."""

    @wraps(question)
    def remembering(subject: Subject) -> Answer:
        answers: dict[object, Answer] = subject.factory.answers[question]
        if subject not in answers:
            answers[subject] = question(subject)
        return answers[subject]

    return remembering


def once_per_key(question: Callable[[Subject, *Keys], Answer]) -> Callable[[Subject, *Keys], Answer]:
    """As `once`, for a function that takes further arguments, such as the name of a parameter."""

    @wraps(question)
    def remembering(subject: Subject, *keys: *Keys) -> Answer:
        answers: dict[object, Answer] = subject.factory.answers[question]
        if (key := (subject, *keys)) not in answers:
            answers[key] = question(subject, *keys)
        return answers[key]

    return remembering


class Unloaded:
    """A file that should hold a resource and does not. `cause` says what is wrong with its shape, if anything.

    The `name` of a broken template or of a folder that was not seen is `*`, since it may hold any resource.
    """

    __slots__ = ("cause", "document", "kind", "location", "name")

    def __init__(self, kind: Kind, name: str, document: Document, cause: str = "", pointer: Pointer = ()) -> None:
        self.kind = kind
        self.name = name
        self.document = document
        self.cause = cause
        self.location = Location(document.path, pointer)

    def may_name(self, resource: Resource) -> bool:
        """Tell whether the file may refer to a resource: it holds the name, or part of its text is missing."""
        text = _whole_text(self.document)
        names = filter(None, (resource.name, resource.alias))
        return text is None or any(name.lower() in text or not name.isascii() for name in names)


@once_per_document
def _whole_text(document: Document) -> str | None:
    text = document.text.lower()
    return None if document.problem and not 0 < text.count("{") <= text.count("}") else text


class Factory:
    """`root` is the folder of a factory in git, or the file of a template or a lone resource."""

    def __init__(self, root: str, files: Files, conventions: Conventions, dialect: Dialect = Dialect.ADF) -> None:
        self.factory = self
        """So that `once` can ask any subject for its factory."""
        self.root = root
        self.files = files
        self.conventions = conventions
        self.dialect = dialect
        self.is_lone_file = False
        """Whether this is one file without its factory, so that nothing can be said of other resources."""
        self.is_generated = False
        """Whether the files are an export, which the next export would overwrite."""
        self.is_snapshot = False
        """Whether this is Studio's record of how a factory once was, which nothing deploys."""
        self.is_fragment = False
        """Whether the files may be only some of the factory's, so that what they lack need not be missing."""
        self.is_defined_nearby: Callable[[Kind, str], bool] = lambda kind, name: False
        """Tells whether another template of the repository deploys a resource."""
        self.parameter_definition: Document | None = None
        """The file that says which properties deployment replaces, where the team has its own."""
        self.deployment_files: list[DeploymentFile] = []
        """The files that set values per environment. They are among the `documents`, and may lie outside `root`."""
        self.sign_of_promotion: Callable[[], str | None] = lambda: None
        """Finds some other file which shows that the factory is deployed to more than one environment."""
        self.documents: dict[str, Document] = {}
        self.resources: list[Resource] = []
        self.unloaded: list[Unloaded] = []
        self.answers: defaultdict[object, dict[object, Any]] = defaultdict(dict)
        self._by_kind: dict[Kind, Names[Resource]] = {}
        self._targets: dict[Reference, Resource | None] = {}

    def replace(self, path: str, document: Document | None, entries: Iterable[Resource | Unloaded] = ()) -> None:
        """Put what a file holds now in place of what it held; without a document, drop the file."""
        if self.documents.pop(path, None):
            self.resources = [resource for resource in self.resources if resource.path != path]
            self.unloaded = [entry for entry in self.unloaded if entry.document.path != path]
        if document:
            self.documents[path] = document
        for entry in entries:
            if isinstance(entry, Resource):
                self.resources.append(entry)
            else:
                self.unloaded.append(entry)
        self.answers.clear()
        self._by_kind.clear()
        self._targets.clear()

    @property
    def name(self) -> str:
        return next(
            (it.name for it in self.all(FactorySettings) if type(it) is FactorySettings), os.path.basename(self.root)
        )

    def all(self, cls: type[SomeResource]) -> Names[SomeResource]:
        return cast("Names[SomeResource]", self.of_kind(cls.kind))

    def of_kind(self, kind: Kind) -> Names[Resource]:
        if kind not in self._by_kind:
            # Of two with one name, that in a subfolder is the spare copy.
            found = (resource for resource in self.resources if resource.kind is kind)
            self._by_kind[kind] = Names(sorted(found, key=lambda it: (it.path.count(os.sep), it.path)))
        return self._by_kind[kind]

    @property
    def pipelines(self) -> Names[Pipeline]:
        return self.all(Pipeline)

    @property
    def datasets(self) -> Names[Dataset]:
        return self.all(Dataset)

    @property
    def linked_services(self) -> Names[LinkedService]:
        return self.all(LinkedService)

    @property
    def triggers(self) -> Names[Trigger]:
        return self.all(Trigger)

    @property
    def data_flows(self) -> Names[DataFlow]:
        return self.all(DataFlow)

    @property
    def global_parameters(self) -> Names[Declaration]:
        return _global_parameters(self)

    @property
    def deployment_documents(self) -> list[Document]:
        """The parameter definition, if there is one, and the deployment files."""
        return list(filter(None, (self.parameter_definition, *(file.document for file in self.deployment_files))))

    @property
    def is_whole(self) -> bool:
        """Whether every file was read, so that "nothing uses this" and "nothing calls this" can be true."""
        return not self.is_lone_file and not self.unloaded

    def knows_users_of(self, resource: Resource) -> bool:
        """Tell whether `references_to` is complete: no file that failed to load may refer to the resource."""
        callers = (Kind.PIPELINE, Kind.TRIGGER) if resource.kind is Kind.PIPELINE else Kind
        return not self.is_lone_file and not any(it.kind in callers and it.may_name(resource) for it in self.unloaded)

    def resolve(self, reference: Reference) -> Resource | None:
        if reference not in self._targets:
            self._targets[reference] = self._target_of(reference)
        return self._targets[reference]

    def _target_of(self, reference: Reference) -> Resource | None:
        name = reference.name
        if found := self.of_kind(reference.kind).get(name):
            return found
        # Copied folders in Fabric share an id; the copy nearest to the caller is the one that is meant.
        namesakes = _by_alias(self).get((reference.kind, name.lower()), ())
        here = reference.resource.path
        return max(namesakes, key=lambda it: len(os.path.commonpath([it.path, here])), default=None)

    def may_have(self, kind: Kind, name: str) -> bool:
        """Tell whether a resource that cannot be resolved may yet exist once the factory is deployed."""
        conventions = self.conventions
        return (
            self.is_lone_file
            or self.dialect is Dialect.FABRIC  # Most of its ids name items that are not in git.
            or ((self.is_generated or self.is_fragment) and not self.of_kind(kind))
            or conventions.is_unknown(name)
            or conventions.is_deployed_elsewhere(kind, name)
            or any(entry.kind is kind and entry.name.lower() in (name.lower(), "*") for entry in self.unloaded)
            or kind in _kinds_named_by_scripts(self)
            or any(it.kind is kind and conventions.could_become(it.name, name) for it in _named_at_deployment(self))
            or self.is_defined_nearby(kind, name)
        )

    def references_to(self, resource: Resource) -> list[Reference]:
        """Return every reference to a resource, those in inactive activities included."""
        return _references_by_target(self).get(resource, [])

    def resource_at(self, location: Location) -> Resource | None:
        by_place = _by_place(self)
        if whole_file := by_place.get((location.path, ())):
            return whole_file
        prefixes = (location.pointer[:length] for length in range(len(location.pointer), -1, -1))
        return next(filter(None, (by_place.get((location.path, prefix)) for prefix in prefixes)), None)


@once
def _by_alias(factory: Factory) -> dict[tuple[Kind, str], list[Resource]]:
    found: dict[tuple[Kind, str], list[Resource]] = {}
    for resource in factory.resources:
        if resource.alias:
            found.setdefault((resource.kind, resource.alias.lower()), []).append(resource)
    return found


@once
def _by_place(factory: Factory) -> dict[tuple[str, Pointer], Resource]:
    return {(resource.path, resource.node.pointer): resource for resource in factory.resources}


@once
def _named_at_deployment(factory: Factory) -> list[Resource]:
    return [resource for resource in factory.resources if factory.conventions.is_unknown(resource.name)]


@once
def _kinds_named_by_scripts(factory: Factory) -> set[Kind]:
    """A file that holds nothing but properties gets its name from the command that deploys it."""
    return {resource.kind for resource in factory.resources if resource.properties is resource.node}


@once
def _global_parameters(factory: Factory) -> Names[Declaration]:
    return Names(declared for settings in factory.all(FactorySettings) for declared in settings.global_parameters)


@once
def _references_by_target(factory: Factory) -> dict[Resource, list[Reference]]:
    found: dict[Resource, list[Reference]] = {}
    for kind in Kind:
        for resource in factory.of_kind(kind):
            for reference in resource.references:
                if target := factory.resolve(reference):
                    found.setdefault(target, []).append(reference)
    return found
