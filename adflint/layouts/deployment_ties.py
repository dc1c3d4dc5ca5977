"""Decides which of the deployment files near a factory are its own, and for which environment each is."""

import os
import re
from collections.abc import Collection, Iterator, Mapping
from functools import cache, cached_property

from adflint.deployment.names import canonical
from adflint.deployment.readers.csv_document import RESOURCE_TYPES, ConfigCsv
from adflint.deployment.readers.stage_config import ConfigRow, rows_in
from adflint.deployment.template_keys import NAME_KEYS, looks_generated, names_meant
from adflint.layouts import arm
from adflint.layouts.deployment_files import environment_of, is_named_for_factory, is_stage_config
from adflint.layouts.neighbourhood import factory_roots_near, names_at
from adflint.model import Dialect, Factory
from adflint.model.deployment_file import DeploymentFile, DeploymentFormat
from adflint.model.node import member
from adflint.source.document import Document
from adflint.source.paths import is_within, relative, stem
from adflint.spelling import member_key

_FABRIC_FORMATS = (DeploymentFormat.VALUE_SET, DeploymentFormat.FABRIC_CICD)
_MOST_STRANGE_KEYS = 2
"""A file with more keys, none of which names a resource here, is taken to be for a factory that lives elsewhere."""
_NAME_OF_A_SPARE_COPY = r"(?i)old|backup|bak|copy|sample|example|orig|tmp|\d{4}"
_STRING_OR_TOKEN = r'"(?:[^"\\]++|\\.)*+"|(?<=[:\[,\s])(?:%s)'


def tied_files(factory: Factory, candidates: Mapping[str, DeploymentFormat]) -> list[DeploymentFile]:
    ties = _Ties(factory)
    found = {path: file for path, format in sorted(candidates.items()) if (file := ties.tie(path, format))}
    for file in list(found.values()):
        for path in _twins(file, factory):
            if path not in found and path not in factory.documents and (twin := ties.tie_twin(path, file)):
                found[path] = twin
    files = sorted(found.values(), key=lambda it: it.document.path)
    return [file._replace(environment=_environment(file, files, factory)) for file in files]


class _Ties:
    def __init__(self, factory: Factory) -> None:
        self._factory = factory
        self._files = factory.files
        self._names_at = cache(self._resource_names)

    def tie(self, path: str, format: DeploymentFormat) -> DeploymentFile | None:
        factory = self._factory
        if (format in _FABRIC_FORMATS) != (factory.dialect is Dialect.FABRIC):
            return None
        file = DeploymentFile(self._document(path, format), format)
        if format in _FABRIC_FORMATS:
            return file
        if format is DeploymentFormat.STAGE_CONFIG and is_stage_config(path, factory) and _rows_in(file) is not None:
            return file
        if format is DeploymentFormat.MISPLACED_DEFINITION:
            is_for_synapse = not os.path.basename(path).lower().startswith("arm-")
            is_meant = is_for_synapse == (factory.dialect is Dialect.SYNAPSE) and not file.document.problem
            return file if is_meant and self._wins(path, ()) else None
        if format is DeploymentFormat.WORKFLOW:
            return self._tie_workflow(file)
        keys = _keys_in(file)
        return file if self._is_ours(path, keys, seems_so=self._is_meant_without_names(file, keys)) else None

    def tie_twin(self, path: str, tied: DeploymentFile) -> DeploymentFile | None:
        """Take in a file that is named like a tied one, unless it shows that it is for something else."""
        twin = tied._replace(document=self._document(path, tied.format))
        keys, is_broken = _keys_in(twin), twin.document.problem is not None
        is_alike = not {key.lower() for key in keys}.isdisjoint(key.lower() for key in _keys_in(tied))
        if not environment_of(path, self._factory):  # It may be `acc`, but also `backup` or another factory's name.
            is_alike = (
                is_alike
                and self._score(keys, self._factory.root) > 0
                and not re.search(_NAME_OF_A_SPARE_COPY, stem(path))
            )
            return twin if is_alike and self._wins(path, keys) else None
        return twin if is_broken or not keys or (is_alike and self._wins(path, keys)) else None

    def _tie_workflow(self, file: DeploymentFile) -> DeploymentFile | None:
        from adflint.deployment.readers.workflow import Workflow

        document = file.document
        assert isinstance(document, Workflow)
        if document.problem:
            keys = list(filter(looks_generated, re.findall(r"\w[\w-]*", document.text)))
            return file if self._is_ours(document.path, keys) else None
        steps = set()
        for number, step in enumerate(document.steps):
            keys = [value.name for _, value in step.pairs]
            has_few_keys = sum(key.lower() not in NAME_KEYS for key in keys) <= _MOST_STRANGE_KEYS
            if self._is_ours(document.path, keys, seems_so=has_few_keys and step.dialect is self._factory.dialect):
                steps.add(number)
        return file._replace(steps=steps) if steps else None

    def _is_ours(self, path: str, keys: Collection[str], *, seems_so: bool = False) -> bool:
        """Tell whether keys are for this factory. `seems_so` is a sign of that other than a resource's name."""
        is_configured = path in self._factory.conventions.deployment_files
        return (seems_so or is_configured or self._score(keys, self._factory.root) > 0) and self._wins(path, keys)

    def _is_meant_without_names(self, file: DeploymentFile, keys: Collection[str]) -> bool:
        path, folded = file.document.path, {key.lower() for key in keys}
        if file.format is DeploymentFormat.GLOBAL_PARAMETERS:
            is_named = re.search(r"(?i)global[\W_]?param", "/".join(path.split(os.sep)[-2:])) is not None
            data = file.document.data
            is_in_form = isinstance(data, dict) and all(member(it, "type") for it in data.values())
            is_silent = (not keys and not data) or (is_in_form and not self._factory.global_parameters)
            return is_named and is_silent and self._factory.dialect is Dialect.ADF
        if file.format is not DeploymentFormat.ARM_PARAMETERS:
            return False
        if ("factoryname" if self._factory.dialect is Dialect.SYNAPSE else "workspacename") in folded:
            return False
        generated = sum(map(looks_generated, keys))
        if problem := file.document.problem:
            return is_named_for_factory(path) or generated > 0 or not (keys or problem.is_unread)
        if not generated:  # The template that creates the factory has a `factoryName` too, among other keys.
            return folded <= {*NAME_KEYS} and is_named_for_factory(path)
        return generated <= _MOST_STRANGE_KEYS or is_named_for_factory(path) or is_within(path, self._factory.root)

    def _wins(self, path: str, keys: Collection[str]) -> bool:
        """Tell whether no other factory of the repository fits a file better: by its keys, or else by its path."""

        def fit(root: str) -> tuple[int, bool, int]:
            is_named = os.path.basename(root).lower() in re.split(r"[/.]", relative(path, root).lower())
            return self._score(keys, root), is_named, len(os.path.commonpath([root, path]))

        return max(self._roots, key=fit) == self._factory.root

    def _score(self, keys: Collection[str], root: str) -> int:
        return sum(not self._names_at(root).isdisjoint(names_meant(key.lower())) for key in keys)

    def _resource_names(self, root: str) -> set[str]:
        """Other factories are not loaded, so only their files' names are known."""
        loaded = self._factory.resources if root == self._factory.root else ()
        return names_at(root, self._files) | {it.name.lower() for it in loaded}

    @cached_property
    def _roots(self) -> list[str]:
        return sorted({self._factory.root, *factory_roots_near(self._factory.root, self._files)})

    def _document(self, path: str, format: DeploymentFormat) -> Document:
        if format is DeploymentFormat.WORKFLOW:
            from adflint.deployment.readers.workflow import Workflow

            return Workflow(path, self._files.read(path))
        if format is DeploymentFormat.FABRIC_CICD:
            from adflint.deployment.readers.fabric_cicd import ParameterYaml

            return ParameterYaml(path, self._files.read(path))
        if path.lower().endswith(".csv"):
            return ConfigCsv(path, self._files.read(path))
        # PowerShell, like ARM, allows comments.
        document = self._files.document(path) if format in _FABRIC_FORMATS else arm.lenient_document(path, self._files)
        return self._with_tokens_quoted(document) if document.problem and document.raw else document

    def _with_tokens_quoted(self, document: Document) -> Document:
        """Read `"value": #{count}#` as the JSON that it will be. Each token keeps its length, and so every position."""

        def quoted(match: re.Match[str]) -> str:
            return match[0] if match[0].startswith('"') else f'"${{{"x" * (len(match[0]) - 5)}}}"'

        pattern = _STRING_OR_TOKEN % self._factory.conventions.placeholder.pattern
        text = re.sub(pattern, quoted, document.text)
        mended = Document(document.path, document.encode(text), raw_line_breaks=True)
        return document if mended.problem or text == document.text else mended


def _keys_in(file: DeploymentFile) -> list[str]:
    """Return the names by which a file shows which factory it is for."""
    document = file.document
    if document.problem:
        return re.findall(r'"([^"\n]{1,300})"\s*:\s*[{\[]', document.text)
    if file.format is DeploymentFormat.STAGE_CONFIG:
        return [row.name for row in _rows_in(file) or ()]
    entries = member(document.data, "parameters") if file.format is DeploymentFormat.ARM_PARAMETERS else None
    entries = document.data if entries is None else entries
    return list(entries) if isinstance(entries, dict) else []


def _rows_in(config: DeploymentFile) -> list[ConfigRow] | None:
    """Return None for another tool's file, whose rows have no type of resource and no path into one."""
    rows = [row for row in rows_in(config.document) if isinstance(row, ConfigRow) and row.name]
    return rows if not rows or any(member_key(RESOURCE_TYPES, it.type) or "." in it.path for it in rows) else None


def _words(path: str) -> list[str]:
    return [it.lower() for it in re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+", stem(path))]


def _twins(file: DeploymentFile, factory: Factory) -> Iterator[str]:
    """Yield the files whose paths differ from this one's only in the environment."""
    path, files = file.document.path, factory.files
    if file.format in (DeploymentFormat.WORKFLOW, *_FABRIC_FORMATS) or not (own := environment_of(path, factory)):
        return
    folder, words = os.path.dirname(path), _words(path)
    places = [number for number, word in enumerate(words) if canonical(word) == own]
    for other in files.listing(folder).files if places else ():
        at, theirs = places[0], _words(other)
        if os.path.splitext(other)[1] == os.path.splitext(path)[1] and len(theirs) == len(words):
            yield from [other] if theirs[:at] + theirs[at + 1 :] == words[:at] + words[at + 1 :] else []
    for beside in () if places else files.listing(os.path.dirname(folder)).folders:
        other = os.path.join(beside, os.path.basename(path))
        yield from [other] if environment_of(other, factory) and other in files.listing(beside).files else []


def _environment(file: DeploymentFile, files: list[DeploymentFile], factory: Factory) -> str:
    path = file.document.path
    if configured := factory.conventions.deployment_files.get(path):
        return canonical(configured)
    if file.format is DeploymentFormat.FABRIC_CICD:
        return ""
    if is_stage_config(path, factory) or file.format is DeploymentFormat.VALUE_SET:
        return canonical(re.sub(r"(?i)^config-", "", stem(path)))
    named = environment_of(path, factory)
    beside = [it.document.path for it in files if it.format is file.format]
    beside = [it for it in beside if os.path.dirname(it) == os.path.dirname(path)]
    is_unique = named and [environment_of(it, factory) for it in beside].count(named) == 1
    if is_unique or file.format is DeploymentFormat.WORKFLOW:
        return named
    # As with `prod.eu` and `prod.us`, the words in which the files' names differ tell them apart.
    common = set.intersection(*(set(_words(it)) for it in beside))
    own = [canonical(word) for word in _words(path) if word not in common]
    return "-".join(own if named in own or not named else [named, *own])
