"""Turns adflint's paths and positions into the protocol's, and back."""

import os
import re
from bisect import bisect_right
from functools import cache

from lsprotocol import types as lsp
from pygls import uris

from adflint.engine.sources import Place
from adflint.findings import Span
from adflint.model import Factory

_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
"""By position encoding, a codec and the bytes in one of its units."""
_BYTE_ORDER_MARK = "\ufeff"


def path_of(uri: str) -> str | None:
    """Return the absolute path of a `file:` URI."""
    path = uris.to_fs_path(uri)
    return os.path.normpath(path) if path and "\0" not in path else None


class Lines:
    """A text as the editor counts it. pygls also ends lines at U+2028, which may stand in a JSON string.

    Offsets on adflint's side count code points, and start after a byte order mark.
    """

    def __init__(self, text: str, encoding: str) -> None:
        self._codec, self._unit = _CODECS[encoding]
        self._mark = self._units(_BYTE_ORDER_MARK) if text.startswith(_BYTE_ORDER_MARK) else 0
        self.text = text.removeprefix(_BYTE_ORDER_MARK)
        self._starts = [0, *(match.end() for match in re.finditer(r"\r\n?|\n", self.text))]

    def offset(self, position: lsp.Position) -> int:
        if position.line >= len(self._starts):
            return len(self.text)
        start = self._starts[position.line]
        units = max(position.character - (self._mark if position.line == 0 else 0), 0)
        line = re.split(r"[\r\n]", self.text[start : start + units], maxsplit=1)[0]
        return start + len(line.encode(self._codec)[: units * self._unit].decode(self._codec, errors="ignore"))

    def range(self, span: Span) -> lsp.Range:
        return lsp.Range(self._position(span[0]), self._position(span[1]))

    def _position(self, offset: int) -> lsp.Position:
        line = bisect_right(self._starts, offset) - 1
        return lsp.Position(line, self._units(self.text[self._starts[line] : offset]) + (0 if line else self._mark))

    def _units(self, text: str) -> int:
        return len(text.encode(self._codec)) // self._unit


class OpenFile:
    """`uri` is spelt as the editor spells it: clients differ in what they escape, and in the case of a drive."""

    def __init__(self, uri: str, version: int, text: str, encoding: str) -> None:
        self.uri = uri
        self.version = version
        self.content = text.encode(errors="replace")  # A client may send half of a surrogate pair.
        self.lines = Lines(self.content.decode(), encoding)


class Coordinates:
    """Places in the files of one factory, open or not."""

    def __init__(self, factory: Factory, open_files: dict[str, OpenFile], encoding: str) -> None:
        self._open = open_files
        self._closed = cache(lambda path: Lines(factory.files.document(path).text, encoding))

    def uri(self, path: str) -> str:
        return self._open[path].uri if path in self._open else uris.from_fs_path(path) or path

    def location(self, path: str, span: Span) -> lsp.Location:
        lines = self._open[path].lines if path in self._open else self._closed(path)
        return lsp.Location(self.uri(path), lines.range(span))

    def place(self, place: Place) -> lsp.Location:
        return self.location(place.path, place.span)
