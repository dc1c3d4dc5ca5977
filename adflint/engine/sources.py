"""The text of one factory's files, as far as a report may show it, and places in it."""

from collections.abc import Callable
from functools import cache, lru_cache, partial
from operator import attrgetter
from typing import NamedTuple

from adflint.api import Factory, Location
from adflint.engine.masking import masker_for
from adflint.findings import Span
from adflint.source.document import Document
from adflint.source.positions import Position, Positions, text_order

_WIDTH = 100
_LONGEST_MARK = 70
_CUT = "..."
_FILES_KEPT = 4


class Snippet(NamedTuple):
    """One line without its indentation, cut to a window around what is marked."""

    before: str
    marked: str
    after: str


class Place:
    """`path` is absolute, and `end` is exclusive. `order` sorts the places of one file.

    Most advice is counted and not printed, so lines and columns are worked out when they are first asked for.
    """

    __slots__ = ("_file", "_range", "_span", "location", "order", "path")
    _range: tuple[Span, Position, Position]

    def __init__(self, file: "SourceFile", location: Location, span: Span | None) -> None:
        self.path = location.path
        self.location = location
        self.order = ([], span[0]) if span else text_order(file.document, location)
        self._file, self._span = file, span
        file.unplaced.append(self)

    @property
    def span(self) -> Span:
        """A range of the file's text."""
        return self._placed()[0]

    @property
    def start(self) -> Position:
        return self._placed()[1]

    @property
    def end(self) -> Position:
        return self._placed()[2]

    @property
    def pointer(self) -> str:
        """As in RFC 6901."""
        return "".join(map(_pointer_step, self.location.pointer))

    def _placed(self) -> tuple[Span, Position, Position]:
        if unplaced := self._file.unplaced:
            # All of the file's places at once, while its text is at hand.
            positions = self._file.positions()
            for place in sorted(unplaced, key=attrgetter("order")):
                span = place._span or positions.marked(place.location)
                place._range = span, positions.position(span[0]), positions.position(span[1])
            unplaced.clear()
        return self._range


@lru_cache(maxsize=1024)
def _pointer_step(step: str | int) -> str:
    return "/" + str(step).replace("~", "~0").replace("/", "~1")


class SourceFile:
    """A file as it was checked, and those of its places that have no line yet."""

    def __init__(self, document: Document, index: Callable[[Document], Positions]) -> None:
        self.document = document
        self.positions = partial(index, document)
        self.unplaced: list[Place] = []


class Sources:
    def __init__(self, factory: Factory) -> None:
        # Findings come file by file, and the texts of all files would take as much memory as the model.
        index = lru_cache(_FILES_KEPT)(Positions)
        self.file = cache(lambda path: SourceFile(factory.files.document(path), index))
        self._masked = lru_cache(_FILES_KEPT)(
            lambda path: masker_for(factory, [path]).text(factory.files.document(path))
        )

    def place(self, location: Location) -> Place:
        """Return the place of a location's mark. Raises LookupError if there is none."""
        file = self.file(location.path)
        has_order = not (file.document.problem or file.document.has_repeated_keys)
        return Place(file, location, None if has_order else file.positions().marked(location))

    def snippet(self, place: Place) -> Snippet:
        text, (first, end) = self._masked(place.path), place.span
        # A whole factory may stand on one line, so nothing here looks further than a few windows.
        before = text[first - min(place.start.column - 1, 4 * _WIDTH) : first].lstrip()
        rest = text[first : first + 2 * _WIDTH].replace("\r", "\n").partition("\n")[0]
        marked = rest[: min(end - first, _LONGEST_MARK)]
        after = rest[len(marked) :].rstrip()
        room = _WIDTH - len(marked)
        room_before = max(room * 2 // 3, room - len(after))
        if len(before) > room_before:
            before = _CUT + before[len(_CUT) - room_before :]
        if len(after) > room - len(before):
            after = after[: room - len(before) - len(_CUT)] + _CUT
        return Snippet(before, marked, after)
