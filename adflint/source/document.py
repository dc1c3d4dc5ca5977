"""One JSON file: its bytes, and its data or the reason why it has none."""

import codecs
import gc
import json
from collections.abc import Callable
from functools import lru_cache, wraps
from sys import intern
from typing import Any, NamedTuple, TypeVar

from adflint.findings import Pointer, Span

MAX_FILE_BYTES = 64 * 1024 * 1024
MAX_JSON_DEPTH = 100
_LONGEST_SHARED = 80


Json = Any
Answer = TypeVar("Answer")


class FileProblem(NamedTuple):
    """Why a file gives no data. `span` is a range of its text."""

    message: str
    help: str
    span: Span | None = None
    is_unread: bool = False
    """Whether adflint could not or would not read the file, so that nothing is known of its content."""

    @classmethod
    def too_large(cls) -> "FileProblem":
        message = f"The file is larger than adflint's limit of {MAX_FILE_BYTES // 1024 // 1024} MB."
        return cls(message, "Split the file, or move it out of the factory.", is_unread=True)

    @classmethod
    def too_deep(cls) -> "FileProblem":
        message = f"The JSON is nested deeper than adflint's limit of {MAX_JSON_DEPTH} levels."
        return cls(message, "Flatten the file, or move it out of the factory.", is_unread=True)


class Document:
    """A file read as JSON. UTF-8, UTF-16 and UTF-32 are told apart as the `json` module does."""

    __slots__ = ("answers", "data", "has_repeated_keys", "path", "problem", "raw")
    is_json = True

    def __init__(self, path: str, content: bytes | FileProblem, *, raw_line_breaks: bool = False) -> None:
        self.path = path
        self.raw = content if isinstance(content, bytes) else b""
        self.data: Json = None
        self.has_repeated_keys = False
        self.answers: dict[object, Any] = {}
        self.problem = self._parse(strict=not raw_line_breaks) if isinstance(content, bytes) else content

    @property
    def text(self) -> str:
        """The text without a byte order mark, decoded anew on each use. Bytes that are no text become U+FFFD."""
        return self.raw.decode(json.detect_encoding(self.raw), errors="replace")

    def encode(self, text: str) -> bytes:
        """Return `text` in this file's own encoding, with its byte order mark."""
        if self.raw.startswith(codecs.BOM_UTF16_BE):  # The "utf-16" codec writes the machine's byte order.
            return codecs.BOM_UTF16_BE + text.encode("utf-16-be")
        return text.encode(json.detect_encoding(self.raw))

    def _parse(self, *, strict: bool) -> FileProblem | None:
        try:
            text = self.raw.decode(json.detect_encoding(self.raw))
            try:
                data = _DECODERS[strict].decode(text)
            except _RepeatedKeyError:
                self.has_repeated_keys = True
                data = json.loads(text, parse_constant=_refuse_constant, strict=strict)
        except RecursionError:
            return FileProblem.too_deep()
        except ValueError as error:
            from adflint.source.diagnosis import diagnose

            return diagnose(self.text, error)
        if _is_too_deep(data):
            return FileProblem.too_deep()
        self.data = data
        return None


class _RepeatedKeyError(Exception):
    pass


def _object(pairs: list[tuple[str, Json]]) -> dict[str, Json]:
    """Files repeat each other's keys, names and small objects. Data is never changed, so one copy of each serves."""
    size = len(pairs)
    if 0 < size <= 2 and type(pairs[0][1]) is type(pairs[-1][1]) is str:
        members = _shared_object(*pairs)
    else:
        members = {}
        for key, value in pairs:
            members[intern(key)] = intern(value) if type(value) is str and len(value) < _LONGEST_SHARED else value
    if len(members) != size:
        raise _RepeatedKeyError
    return members


@lru_cache(maxsize=512)
def _shared_object(*pairs: tuple[str, str]) -> dict[str, Json]:
    return {intern(key): value for key, value in pairs}


def value_at(data: Json, pointer: Pointer) -> Json:
    """Return what stands at a pointer, whose keys are spelt as in the data. Raises LookupError if nothing does."""
    for step in pointer:
        is_item = isinstance(data, list) and isinstance(step, int) and step >= 0
        if not (is_item or isinstance(data, dict)):
            raise KeyError(step)
        data = data[step]
    return data


def once_per_document(question: Callable[[Document], Answer]) -> Callable[[Document], Answer]:
    """Remember an answer on the document. A cache would keep each version alive that the language server has seen."""

    @wraps(question)
    def remembering(document: Document) -> Answer:
        answers: dict[object, Answer] = document.answers
        if question not in answers:
            answers[question] = question(document)
        return answers[question]

    return remembering


def _refuse_constant(name: str) -> None:
    raise ValueError(f"{name} is no JSON value")


_DECODERS = {
    strict: json.JSONDecoder(object_pairs_hook=_object, parse_constant=_refuse_constant, strict=strict)
    for strict in (True, False)
}


def _is_too_deep(data: Json) -> bool:
    level = [data]
    for _ in range(MAX_JSON_DEPTH):
        # The values within the lists and dicts, gathered in a fifth of the time of a loop.
        if not (level := gc.get_referents(*level)):
            return False
    return any(isinstance(value, (dict, list)) for value in level)
