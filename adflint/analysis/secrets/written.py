"""The secrets that are written into a document."""

import re
from bisect import bisect_right
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, pairwise

from adflint.analysis.secrets.code import secrets_in_string
from adflint.analysis.secrets.members import VALUE_KEYS, may_name_secret, possibly_whole, secrets_in_member
from adflint.analysis.secrets.raw import searched_part, secrets_in_strings
from adflint.analysis.secrets.scripts import secrets_in_lists, secrets_in_pairs
from adflint.analysis.secrets.vocabulary import Evidence, Match, secret_kind_of
from adflint.findings import Pointer
from adflint.model import Factory, Node, Reference, Resource, once
from adflint.model.node import member
from adflint.source.document import Document, Json, once_per_document
from adflint.source.text_document import TextDocument, TextValue
from adflint.spelling import member_key

_ABOUT_A_SECRET = ("type", "name", "description", "metadata", "version", "note")
"""How the keys end that stand beside a secret and describe it."""
_TEMPLATE_VALUE = r"\[(parameters|variables)\('([^']+)'\)\]"
_SCRIPT_VARIABLE = r"(?i)\$[({\[]|\$env:|^\$\w+$"
_NEVER_SECRET = {
    **dict.fromkeys(("dependsOn", "policy"), "typeProperties"),
    **dict.fromkeys(("schema", "structure"), "linkedServiceName"),
    "mappings": "typeConversion",
}
"""The bulky members of activities and datasets, each with a sibling that shows it to be the service's own."""
_LISTS_READ_TOGETHER = ("source", "parameters", "arguments", "args")
_SHORTEST_TEXT = 8
_LEAST_NUMBER = 1000


class Secret:
    """A range of `text`, the string at `pointer`. `name` is the property, parameter or header that it is under.

    In a file that is not JSON, the pointer is empty and the range is one of the file's text.
    """

    __slots__ = ("evidence", "kind", "name", "pointer", "span", "text", "value")

    def __init__(self, pointer: Pointer, name: str, text: str, match: Match) -> None:
        self.pointer = pointer
        self.name = name
        self.text = text
        self.span, self.kind, self.evidence = match
        self.value = text[self.span[0] : self.span[1]]


@once_per_document
def secrets_in(document: Document) -> Sequence[Secret]:
    if isinstance(document, TextDocument):
        text = document.text
        return tuple(secret for value in document.values for secret in _in_text_value(value, text))
    return secrets_in_data(document.data)


def secrets_in_data(data: Json) -> Sequence[Secret]:
    return tuple(_Search(data).found.values()) if isinstance(data, (dict, list)) else ()


@once_per_document
def secrets_in_broken(document: Document) -> Sequence[Secret]:
    """Return the secrets that can be made out in a file that is not JSON."""
    if document.problem is None:
        return ()
    offset, text = searched_part(document)
    found = []
    for name, value, ((start, end), kind, evidence) in secrets_in_strings(text):
        found.append(Secret((), name, value, ((0, len(value)), kind, evidence)))
        found[-1].span = (offset + start, offset + end)
    return found


def _in_text_value(value: TextValue, file_text: str) -> Iterator[Secret]:
    """Judge a CSV cell or a YAML value as the same member of a JSON file, which it may hold more of."""
    name, text, (start, end) = value
    is_nested = text.startswith(("{", "["))
    data = Document("", text.encode(errors="replace")).data if is_nested else None
    for secret in secrets_in_data({name: data or text}):
        at = file_text.find(secret.value, start + (0 if data else secret.span[0]), end)
        secret.pointer, secret.name = (), name or secret.name or "a value"
        secret.span = (at, at + len(secret.value)) if at >= 0 else (start, end)
        if re.search(_SCRIPT_VARIABLE, secret.value) or (is_nested and not data and secret.value == text):
            secret.evidence = Evidence.POSSIBLE
        yield secret


def holds_secret(node: Node) -> bool:
    """Tell whether a value, or any below it, is or may be a secret."""
    return node.value is not None and node.pointer in _places_with_secrets(node.resource.document)


@once_per_document
def _places_with_secrets(document: Document) -> Collection[Pointer]:
    return {it.pointer[:depth] for it in secrets_in(document) for depth in range(len(it.pointer) + 1)} or ()


def secrets_at(node: Node) -> Sequence[Secret]:
    """Return the secrets in one string, which may be an argument for a SecureString."""
    return _secrets_by_pointer(node.resource).get(node.pointer, ())


@once
def _secrets_by_pointer(resource: Resource) -> dict[Pointer, list[Secret]]:
    arguments = (secret for reference, secret in secret_arguments(resource.factory) if reference.resource is resource)
    return by_pointer((*secrets_in(resource.document), *arguments))


@once
def secret_arguments(factory: Factory) -> list[tuple[Reference, Secret]]:
    """Return the literal arguments that only the other file shows to be secrets, by declaring a SecureString."""
    return [
        (reference, secret)
        for resource in factory.resources
        for declared in resource.parameters
        if declared.type == "securestring"
        for reference in factory.references_to(resource)
        for secret in _in_argument(reference.arguments_node[declared.name], declared.name)
    ]


def _in_argument(argument: Node, name: str) -> Iterator[Secret]:
    node = argument.content
    known = (secret for secret in secrets_in(node.resource.document) if secret.pointer == node.pointer)
    if argument.text and not any(secret.evidence is Evidence.CERTAIN for secret in known):
        matches = secrets_in_member(node.pointer, name, node.string, is_secure=True)
        yield from (Secret(node.pointer, name, node.string, match) for match in matches)


class _Search:
    """One walk over a document. It visits every string of a factory, so it makes a pointer only for the suspects."""

    def __init__(self, root: Json) -> None:
        self.found: dict[tuple[Pointer, int], Secret] = {}
        self._root = root
        self._path: list[str | int] = []
        """The way to the container that is being visited."""
        self._visit(root, "", False)

    def _visit(self, container: Json, name: str, is_secret: bool) -> None:
        """`name` is what the container stands under. `is_secret` says that all strings in it may be secrets."""
        is_object = type(container) is dict
        members: Iterable[tuple[Json, Json]] = container.items() if is_object else enumerate(container)
        for step, value in members:
            if not value or (step == "type" and type(value) is str):
                continue
            kind, inner, declared = type(value), step if is_object else name, ""
            if step in VALUE_KEYS:
                label = container.get("name") or container.get("key") or container.get("variableName")
                inner = label if isinstance(label, str) else name
                declared = str(container.get("type") or container.get("Type")).lower()
            elif step in _NEVER_SECRET and _NEVER_SECRET[step] in container:
                continue
            if kind is str:
                is_secure = declared == "securestring"
                if is_secure or is_secret or may_name_secret(inner) or secrets_in_string(value):
                    self._string((*self._path, step), inner, value, is_secure=is_secure, is_secret=is_secret)
            elif kind is dict or kind is list:
                self._path.append(step)
                if kind is list and step in _LISTS_READ_TOGETHER:
                    (self._cell if step == "source" else self._arguments)(value)
                self._visit(value, inner, declared == "secureobject" or _holds_secrets(inner))
                self._path.pop()
            elif kind is int and value >= _LEAST_NUMBER and (declared == "securestring" or _holds_secrets(inner)):
                self._note((*self._path, step), inner, str(value), possibly_whole(str(value)))

    def _arguments(self, items: list[Json]) -> None:
        """Judge what follows an option such as `--password` in a program's arguments."""
        for index, (option, value) in enumerate(pairwise(items), start=1):
            is_value = type(value) is str and not value.startswith("--")
            if is_value and type(option) is str and option.startswith("-") and secret_kind_of(option):
                self._member((*self._path, index), option, value, is_secure=False)

    def _cell(self, lines: list[Json]) -> None:
        """Search a notebook's cell as a whole, since each of its lines is a string of its own."""
        texts = [line if type(line) is str else "" for line in lines]
        starts = list(accumulate(map(len, texts), initial=0))
        code = "".join(texts)
        for (start, end), kind, evidence in (*secrets_in_lists(code), *secrets_in_pairs(code)):
            row = bisect_right(starts, start) - 1
            span = (start - starts[row], min(end, starts[row + 1]) - starts[row])
            self._note((*self._path, row), "source", texts[row], [(span, kind, evidence)])

    def _string(self, pointer: Pointer, name: str, value: str, *, is_secure: bool, is_secret: bool) -> None:
        if is_secure or may_name_secret(name):
            self._member(pointer, name, value, is_secure=is_secure)
        elif is_secret and not name.lower().endswith(_ABOUT_A_SECRET):
            self._note(pointer, name, value, possibly_whole(value))
        elif len(value) >= _SHORTEST_TEXT:
            self._note(pointer, name, value, secrets_in_string(value))

    def _member(self, pointer: Pointer, name: str, value: str, *, is_secure: bool) -> None:
        self._note(pointer, name, value, secrets_in_member(pointer, name, value, is_secure=is_secure))
        # What an ARM template puts into a secret's place is a secret, whatever the template calls it.
        if value.startswith("[") and (use := re.fullmatch(_TEMPLATE_VALUE, value)):
            source, written = _in_template(self._root, use[1], use[2])
            if isinstance(written, str):
                self._note(source, use[2], written, secrets_in_member(pointer, name, written, is_secure=is_secure))

    def _note(self, pointer: Pointer, name: str, text: str, matches: Iterable[Match]) -> None:
        for match in matches:
            place = (pointer, match[0][0])
            if place not in self.found or self.found[place].evidence is Evidence.POSSIBLE:
                self.found[place] = Secret(pointer, name, text, match)


@lru_cache(maxsize=2048)
def _holds_secrets(name: str) -> bool:
    expected = secret_kind_of(name)
    return expected.is_strong if expected else name == "authHeaders"


def _in_template(root: Json, section: str, name: str) -> tuple[Pointer, Json]:
    """Return a template's variable, or its parameter's default, with its place."""
    pointer: Pointer = ()
    for key in (section, name, "defaultValue") if section == "parameters" else (section, name):
        pointer = (*pointer, (member_key(root, key) if isinstance(root, dict) else None) or key)
        root = member(root, key)
    return pointer, root


def by_pointer(secrets: Iterable[Secret]) -> dict[Pointer, list[Secret]]:
    found: dict[Pointer, list[Secret]] = {}
    for secret in secrets:
        found.setdefault(secret.pointer, []).append(secret)
    return found
