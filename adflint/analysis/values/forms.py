"""An abstract value, and the forms that it can take: a constant, a text with holes, an array or an object."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import NamedTuple, TypeGuard

from adflint.analysis.values.taint import SECRET_SOURCES, UNESCAPED, Escapes, Hop, Source, Taint, Trail, Trust, extended
from adflint.expressions.tree import Term
from adflint.expressions.values import as_text
from adflint.findings import Location, Span
from adflint.model import Expression, Node
from adflint.source.document import Json
from adflint.sql.lexer import HOLE

Site = tuple[Expression, Term]
Wrapper = tuple[frozenset[str], Site]
"""A term whose value is a text with holes, after the quotes that the text has, or has escaped, itself."""


class Hole(NamedTuple):
    """A value, or a part of a text, that only a run knows."""

    origin: Taint
    escapes: Escapes = UNESCAPED
    is_intact: bool = True
    """Whether this is still the very value that the origin gave."""
    context_unknown: bool = False
    """Whether the text around it is unknown, so that it may stand within quotes or outside them."""
    may_be_empty: bool = True
    trail: Trail = ()
    site: Site | None = None
    """The term that put it into a longer text, which is where an escape belongs."""
    wrappers: tuple[Wrapper, ...] = ()
    """The terms that put that text into still longer ones, innermost first: the last for each set of quotes."""

    @property
    def trust(self) -> Trust:
        return self.origin.source.trust

    @property
    def is_secret(self) -> bool:
        return self.origin.source in SECRET_SOURCES

    def through(self, step: Hop) -> "Hole":
        return tuple.__new__(Hole, (*self[:5], extended(self.trail, step), self.site, self.wrappers))

    def placed(self, site: Site) -> "Hole":
        return tuple.__new__(Hole, (*self[:6], site, ()))

    def wrapped(self, wrapper: Wrapper) -> "Hole":
        inner = [it for it in self.wrappers if it[0] != wrapper[0]]
        return tuple.__new__(Hole, (*self[:7], (*inner, wrapper)))


class Fragment(str):
    """Literal text that knows where it is written.

    It starts at `start` in `source`, which is a string in a file, or the texts that it was joined or cut from. So
    building one costs nothing per character, and a place is only worked out for a finding.

    It keeps its factory alive, so a cache that outlives the factory must be given `str(fragment)`.
    """

    __slots__ = ("source", "start")
    source: Node | Sequence[str]
    start: int


def fragment(text: str, source: Node | Sequence[str], start: int = 0) -> Fragment:
    placed = Fragment(text)
    placed.source, placed.start = source, start
    return placed


def _written_at(texts: Sequence[str], offset: int) -> tuple[Node, Span] | None:
    """Return the string and the range in it that give one character of some joined texts."""
    while True:
        for text in texts:
            if offset < len(text):
                break
            offset -= len(text)
        else:
            return None
        if not isinstance(text, Fragment):
            return None
        if isinstance(text.source, Node):
            break
        texts, offset = text.source, offset + text.start
    written, start = text.source.string, text.start
    if written[:start].endswith("'"):  # In a string literal, each quote is written twice.
        start += offset + text.count("'", 0, offset)
        return text.source, (start, start + (2 if text[offset] == "'" else 1))
    if written.startswith(text[: offset + 1], start):
        return text.source, (start + offset, start + offset + 1)
    for character in text[: offset + 1]:  # Elsewhere, the second @ of an escape is passed over.
        start = written.index(character, start) + 1
    return text.source, (start - 1, start)


def _origins(parts: Sequence[object]) -> Iterator[tuple[Node, Span]]:
    """Yield the string and the range of each literal that went into some texts, even if it was cut away later."""
    pending, seen = list(parts), set()
    while pending:
        text = pending.pop()
        if isinstance(text, Fragment) and id(text) not in seen:
            seen.add(id(text))
            if isinstance(text.source, Node):
                is_quoted = text.source.string[text.start - 1 : text.start] == "'"
                yield text.source, (text.start, text.start + len(text) + is_quoted * text.count("'"))
            else:
                pending += text.source


TextPart = str | Hole
HoleChange = Callable[[Hole], Hole]
UNTAINTED_HOLE = Hole(Taint(Source.FIXED, "", Location("")))


class Form:
    """One thing that a value can be. `key` tells forms apart, and `holes` are the tainted ones at any depth."""

    __slots__ = ()
    key: Hashable
    holes: Sequence[Hole] = ()
    parts: Sequence[TextPart] = (UNTAINTED_HOLE,)
    """Its text. That of a structure is not known until `as_texts` renders it."""
    depth = 0
    size = 1

    def changed(self, change: HoleChange) -> "Form":
        """Return it with each tainted hole changed."""
        return self


class Constant(Form):
    """`trail` is kept for the empty string alone, the one constant that rules trace."""

    __slots__ = ("key", "trail", "value")

    def __init__(self, value: Json, trail: Trail = ()) -> None:
        self.value, self.trail = value, trail
        self.key = value if isinstance(value, str) else (repr(value),)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Constant) and self.key == other.key

    def __hash__(self) -> int:
        return hash(self.key)

    @property
    def parts(self) -> Sequence[str]:  # type: ignore[override]
        return (self.value if isinstance(self.value, str) else as_text(self.value),)


class Template(Form):
    """Text with holes. As a form it has at least one, and a lone hole may be of any type."""

    __slots__ = ("holes", "parts")

    def __init__(self, parts: Sequence[TextPart]) -> None:
        self.parts = parts
        self.holes = [part for part in parts if type(part) is Hole and part is not UNTAINTED_HOLE]

    @property
    def key(self) -> Hashable:  # type: ignore[override]
        """The trails and sites of holes do not tell texts apart."""
        return tuple([it if isinstance(it, str) else None if it is UNTAINTED_HOLE else it[:5] for it in self.parts])

    def changed(self, change: HoleChange) -> "Template":
        if not self.holes:
            return self
        return Template([it if isinstance(it, str) or it is UNTAINTED_HOLE else change(it) for it in self.parts])

    @property
    def lone_hole(self) -> Hole | None:
        return self.parts[0] if len(self.parts) == 1 and isinstance(self.parts[0], Hole) else None

    @property
    def text(self) -> str:
        """The text, with `HOLE` for each hole."""
        return "".join([part if isinstance(part, str) else HOLE for part in self.parts])

    @property
    def literal(self) -> str:
        """The text without its holes."""
        return self.text.replace(HOLE, "")

    @property
    def terms(self) -> list[Term]:
        """The terms that fill the holes, in order."""
        return [part.site[1] for part in self.parts if isinstance(part, Hole) and part.site]

    def placed_holes(self) -> Iterator[tuple[Hole, int]]:
        """Yield each hole with its offset in `text`."""
        offset = 0
        for part in self.parts:
            if isinstance(part, Hole):
                yield part, offset
            offset += len(part) if isinstance(part, str) else 1

    def strings(self) -> Iterator[Node]:
        """Yield the strings of the factory's files that its text is made from."""
        return (node for node, _ in _origins(self.parts))

    def string_at(self, location: Location) -> Node | None:
        """Return the string in which a range starts, if that part of it is one that this text is made from."""
        start = location.span[0] if location.span else 0
        places = (node for node, span in _origins(self.parts) if span[0] <= start < span[1])
        return next((node for node in places if node.at(location.span) == location), None)

    def location_of(self, span: Span) -> Location | None:
        """Return where a range of `text` is written, or None if it starts in a hole or in computed text.

        A range that goes on in another string, or at an earlier place, is located by its first character.
        """
        texts = [part if isinstance(part, str) else HOLE for part in self.parts]
        first, last = _written_at(texts, span[0]), _written_at(texts, span[1] - 1)
        if first is None:
            return None
        node, (start, end) = first
        return node.at((start, max(end, last[1][1]) if last and last[0].location == node.location else end))


class Structure(Form):
    """An object, or an array of any length. `members` has keys in lower case, and `rest` is any other member or item.

    The members of a `rare` object are usually absent, so they do not count when it is turned into text.
    """

    __slots__ = ("depth", "holes", "is_array", "members", "rare", "rest", "size")

    def __init__(self, members: dict[str, "ValueSet"], rest: "ValueSet", is_array: bool, rare: bool = False) -> None:
        self.members, self.rest, self.is_array, self.rare = members, rest, is_array, rare
        holes: list[Hole] = []
        depth = size = 1
        for value in self.values:
            for form in value.forms:
                holes += form.holes
                size += form.size
                if form.depth >= depth:
                    depth = form.depth + 1
        self.holes, self.depth, self.size = holes, depth, size

    @property
    def values(self) -> Sequence["ValueSet"]:
        return (*self.members.values(), self.rest)

    @property
    def key(self) -> Hashable:  # type: ignore[override]
        return self.is_array, frozenset([(name, value.key) for name, value in self.members.items()]), self.rest.key

    def changed(self, change: HoleChange) -> "Structure":
        if not self.holes:
            return self
        members = {name: member.changed(change) for name, member in self.members.items()}
        return Structure(members, self.rest.changed(change), self.is_array, self.rare)


class ValueSet:
    """An abstract value: the forms that a value can take. `is_complete` says that it can take no others."""

    __slots__ = ("forms", "is_complete", "is_sample")

    def __init__(self, forms: Iterable[Form], is_complete: bool = True, *, is_sample: bool = False) -> None:
        self.forms, self.is_complete, self.is_sample = tuple(forms), is_complete, is_sample

    @property
    def key(self) -> Hashable:
        return frozenset([form.key for form in self.forms]), self.is_complete

    @property
    def constants(self) -> list[Json] | None:
        """All that the value can be, if that is known."""
        found = [form.value for form in self.forms if isinstance(form, Constant)]
        return found if found and self.is_complete and len(found) == len(self.forms) else None

    @property
    def templates(self) -> list[Template]:
        """The text of each form. Unless the value is complete, deployment may override one, or they are a sample."""
        return [form if isinstance(form, Template) else Template(form.parts) for form in self.forms]

    def holes(self) -> list[Hole]:
        return [hole for form in self.forms for hole in form.holes]

    @property
    def leaves_trail(self) -> bool:
        """Whether it may hold taint or an empty text, whose hops are recorded for findings to show."""
        for form in self.forms:  # noqa: SIM110  A generator takes twice as long.
            if form.holes or (type(form) is Constant and form.key == ""):
                return True
        return False

    def changed(self, change: HoleChange) -> "ValueSet":
        if not self.leaves_trail:
            return self
        return ValueSet([form.changed(change) for form in self.forms], self.is_complete)

    def through(self, step: Hop) -> "ValueSet":
        """Return the value with one more hop on its trails."""
        if not self.leaves_trail:
            return self
        forms = [
            Constant("", extended(form.trail, step))
            if is_empty_text(form)
            else form.changed(lambda hole: hole.through(step))
            for form in self.forms
        ]
        return ValueSet(forms, self.is_complete)


NOTHING = ValueSet(())
"""No form at all: the items of an empty array, or a value in a cycle that is not yet worked out."""
UNTAINTED = ValueSet([Template((UNTAINTED_HOLE,))])
"""A value that nobody untrusted chooses, such as a number or a run id, and any value that adflint cannot follow."""


def constant(value: Json) -> ValueSet:
    return ValueSet([Constant(value)])


def opaque(hole: Hole) -> ValueSet:
    return ValueSet([Template((hole,))])


def is_empty_text(form: Form) -> TypeGuard[Constant]:
    return type(form) is Constant and form.key == ""


def is_array(form: Form) -> TypeGuard[Structure]:
    return type(form) is Structure and form.is_array
