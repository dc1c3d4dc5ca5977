"""The `parameter.yml` of fabric-cicd, whose entries each hold a value per environment."""

import os
import re
from collections.abc import Iterator
from fnmatch import fnmatchcase

from adflint.deployment.names import canonical
from adflint.deployment.overrides import Malformed, Miss, MissKind, Override, OverrideSet, Reading, Target
from adflint.deployment.paths import follow, parse_path
from adflint.deployment.readers.yaml_document import YamlDocument, YamlNode, items_of, members_of, pairs_of, text_of
from adflint.model import Factory, Kind, Resource
from adflint.model.conventions import Unknown
from adflint.model.deployment_file import DeploymentFile
from adflint.source.paths import is_within, relative
from adflint.source.text_document import TextValue

_KEY_BY_SECTION = {"find_replace": "find_value", "key_value_replace": "find_key"}
_EVERY_ENVIRONMENT = "_all_"
_ITEM_TYPES = {Kind.PIPELINE: "datapipeline", Kind.VARIABLE_LIBRARY: "variablelibrary"}
_TOKEN = r"\$(?:ENV:|workspace|items)"
_MOST_REPEATS = 6
_MOST_ENVIRONMENTS = 50


class ParameterYaml(YamlDocument):
    def _take_values(self) -> None:
        for _, entry in self.entries():
            members = members_of(entry)
            name = text_of(members.get("find_key"))
            values = [members.get("find_value"), *(value for _, value in _replacements(members))]
            self.values += [TextValue(name, text_of(it), self.span_of(it)) for it in values if it and text_of(it)]
        self.values = list(dict.fromkeys(self.values))

    def entries(self) -> list[tuple[str, YamlNode]]:
        """Return each entry once, with the key that says what it finds."""
        sections = members_of(self.roots[0]) if self.roots else {}
        listed = ((key, it) for section, key in _KEY_BY_SECTION.items() for it in items_of(sections.get(section)))
        return [(key, entry) for key, entry in dict.fromkeys(listed) if entry.value]


def read(file: DeploymentFile, factory: Factory) -> Iterator[Reading]:
    document = file.document
    assert isinstance(document, ParameterYaml)
    by_environment: dict[str, list[Override]] = {}
    written = "\n".join(it.text for it in document.values).lower()
    is_open = bool(document.roots) and "extend" in members_of(document.roots[0])
    for key, entry in document.entries():
        members = members_of(entry)
        found, values = text_of(members.get(key)), _replacements(members)
        if not found or not values:
            lacking = "replace_value" if found else key
            help = f"Give it '{key}', and 'replace_value' with a line per environment."
            yield Malformed(document.at(document.span_of(entry)), f"The entry has no '{lacking}'.", help, lacking)
            continue
        location = document.at(document.span_of(members[key]))
        if len(values) > 1 and any(text_of(name).lower() == _EVERY_ENVIRONMENT for name, _ in values):
            help = "Keep only _ALL_, or name each environment."
            yield Malformed(location, "The entry has _ALL_ beside other environments.", help, found)
        targets = _targets(factory, document.path, key, members)
        # One entry may find what another has written.
        is_lost = not targets and key == "find_value" and written.count(found.lower()) < 2
        miss = _miss(factory, document.path, members) if is_lost else None
        for name, node in values:
            text = text_of(node)
            is_unknown = re.search(_TOKEN, text) or factory.conventions.is_unknown(text) or (node.value and not text)
            value = Unknown(text or "${value}") if is_unknown else text
            environment = "" if text_of(name).lower() == _EVERY_ENVIRONMENT else canonical(text_of(name))
            override = Override(found, location, value, document.at(document.span_of(node)), targets, miss)
            by_environment.setdefault(environment, []).append(override)
    for environment, overrides in by_environment.items():
        yield OverrideSet(file, environment, overrides[0].location, overrides, is_open)


def _replacements(members: dict[str, YamlNode]) -> list[tuple[YamlNode, YamlNode]]:
    return pairs_of(members.get("replace_value"))[:_MOST_ENVIRONMENTS]


def _is_on(members: dict[str, YamlNode], option: str) -> bool:
    return text_of(members.get(option)).lower() == "true"


def _workspace(factory: Factory, path: str) -> str:
    folder = os.path.dirname(path)
    return folder if any(is_within(it.path, folder) for it in factory.resources) else factory.root


def _targets(factory: Factory, path: str, key: str, members: dict[str, YamlNode]) -> list[Target]:
    workspace, found = _workspace(factory, path), text_of(members[key])
    resources = [it for it in factory.resources if is_within(it.path, workspace) and _passes(it, members, workspace)]
    if key == "find_key":
        steps = parse_path(found.removeprefix("$")) or []
        reached = (follow(it.node, steps) for it in resources if steps)
        return [Target(node) for nodes, taken in reached if taken == len(steps) for node in nodes]
    targets = []
    if pattern := _pattern(found, members):
        for resource in resources:
            matches = pattern.finditer(resource.document.text)
            if finds := tuple(filter(None, {it[min(pattern.groups, 1)] for it in matches})):
                targets += [
                    Target(it, finds) for it in resource.node.walk() if any(text in it.string for text in finds)
                ]
    return targets


def _pattern(found: str, members: dict[str, YamlNode]) -> re.Pattern[str] | None:
    """Return None for a regular expression that is invalid, or that could take very long to match."""
    if not _is_on(members, "is_regex"):
        found = re.escape(found)
    elif re.search(r"\)[*+{]", found) or len(re.findall(r"[*+]", found)) > _MOST_REPEATS or found.count(".*") > 2:
        return None
    try:
        return re.compile(found, re.IGNORECASE if _is_on(members, "ignore_case") else 0)
    except (re.error, OverflowError, RecursionError):
        return None


def _passes(resource: Resource, members: dict[str, YamlNode], workspace: str) -> bool:
    actual = {
        "item_type": _ITEM_TYPES.get(resource.kind, ""),
        "item_name": resource.name.lower(),
        "file_path": relative(resource.path, workspace).lower(),
    }
    for option, text in actual.items():
        wanted = [text_of(it).lower().replace("\\", "/").replace("**/", "*") for it in items_of(members.get(option))]
        if any(wanted) and not any(fnmatchcase(text, it.lstrip("./")) for it in wanted):
            return False
    return True


def _miss(factory: Factory, path: str, members: dict[str, YamlNode]) -> Miss | None:
    """Notebooks and other items are no part of the model, so their files are searched as text."""
    found, files = text_of(members["find_value"]), factory.files
    if _is_on(members, "is_regex") or re.search(_TOKEN, found) or factory.conventions.is_unknown(found):
        return None
    others = (it for _, listing in files.walk(_workspace(factory, path)) for it in listing.files if it != path)
    if any((text := files.text(it)) is None or found.lower() in text for it in others):
        return None
    return Miss(MissKind.NO_RESOURCE, "No file of the workspace holds this find_value.")
