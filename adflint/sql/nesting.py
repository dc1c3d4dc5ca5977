"""Joins tokens into names, operators and literals, and nests them by parentheses and CASE."""

import re
from collections.abc import Iterator, Sequence
from enum import Enum, auto

from adflint.findings import Span
from adflint.sql.dialects import SqlDialect
from adflint.sql.faults import SqlFault, syntax_fault
from adflint.sql.keywords import BEFORE_TABLE, KEYWORDS, words
from adflint.sql.lexer import HOLE, SqlToken, TokenKind
from adflint.sql.text import SqlText

MAX_DEPTH = 60


class UnitShape(Enum):
    KEYWORD = auto()
    """It may yet be a name, since few keywords are reserved."""
    NAME = auto()
    """A name or a variable, with its qualifiers and quotes."""
    STRING = auto()
    NUMBER = auto()
    HOLE = auto()
    """A hole outside quotes, with whatever touches it."""
    OPERATOR = auto()
    SEPARATOR = auto()
    GROUP = auto()
    CASE = auto()
    OTHER = auto()
    """Something that is not read, such as an ODBC escape or a subscript."""

    __hash__ = object.__hash__


KEYWORD, NAME, STRING, NUMBER, UNKNOWN_PART, OPERATOR, SEPARATOR, GROUP, CASE, OTHER = UnitShape


class Unit:
    """One element of a statement. `word` is its text in lower case, or else what opens it."""

    __slots__ = ("children", "end", "shape", "start", "word")

    def __init__(self, shape: UnitShape, word: str, start: int, end: int) -> None:
        self.shape, self.word, self.start, self.end = shape, word, start, end
        self.children: Sequence[Unit] = ()

    @property
    def span(self) -> Span:
        """Its range, or for a group or a CASE that of what opens it."""
        return self.start, self.start + len(self.word) if self.shape in (GROUP, CASE) else self.end

    @property
    def label(self) -> str:
        """How a message names it."""
        return self.word.upper() if self.shape in (KEYWORD, CASE) else f"'{self.word}'"

    @property
    def is_word(self) -> bool:
        """Whether it is one bare word."""
        return self.shape in (KEYWORD, NAME) and self.word.isidentifier()


EDGE = Unit(SEPARATOR, "", 0, 0)
"""Stands before the first unit of a sequence, and after the last."""


class NotNested(Exception):  # noqa: N818
    """The text has no structure to check. Without a fault, it is beyond this reader."""

    def __init__(self, fault: SqlFault | None = None) -> None:
        self.fault = fault


_OPERATOR_CHARACTERS = frozenset("=<>!|&^~%/*+-")
_STRING_PREFIXES = words("n e x b r u br rb _utf8 _utf8mb4 _binary _latin1")
_BEFORE_ONE_PART = BEFORE_TABLE | words("( , . = < > + - select top like between")
_CLOSERS = {"(": ")", "{": "}", "[": "]"}
_NAME_PARTS = (TokenKind.WORD, TokenKind.NAME, TokenKind.HOLE)
_NUMBER = re.compile(r"0x[0-9a-f]*|\d*\.?\d*(?:e\d*|[dfl]|bd)?")


def nested(sql: SqlText, dialect: SqlDialect) -> list[Unit]:
    """Return the outermost units. Raises NotNested where quotes or brackets do not pair up."""
    _check_quotes(sql, dialect)
    current: list[Unit] = []
    around: list[tuple[Unit, list[Unit]]] = []
    for unit in _units(sql):
        word = unit.word
        if word in _CLOSERS or (word == "case" and not (current and current[-1].word in (*BEFORE_TABLE, "end", "as"))):
            if len(around) == MAX_DEPTH:
                raise NotNested
            unit.shape = GROUP if word == "(" else CASE if word == "case" else OTHER
            current.append(unit)
            around.append((unit, current))
            current = unit.children = []
        elif word in (")", "}", "]") or (word == "end" and around and around[-1][0].shape is CASE):
            if not around or _CLOSERS.get(around[-1][0].word, "end") != word:
                raise NotNested(_unpaired(sql, around[-1][0] if around and word == ")" else unit))
            opener, current = around.pop()
            opener.end = unit.end
        else:
            current.append(unit)
    if around:
        raise NotNested(_unpaired(sql, around[-1][0]))
    return current


def walk(units: Sequence[Unit]) -> Iterator[Unit]:
    """Yield some units and all within them."""
    for unit in units:
        yield unit
        if unit.children:
            yield from walk(unit.children)


def split(units: Sequence[Unit], *separators: str) -> list[list[Unit]]:
    parts: list[list[Unit]] = [[]]
    for unit in units:
        if unit.word in separators:
            parts.append([])
        else:
            parts[-1].append(unit)
    return parts


def _unpaired(sql: SqlText, unit: Unit) -> SqlFault | None:
    if _may_hold_brackets(sql.words) or (unit.shape is CASE and all(it.word != "when" for it in unit.children)):
        return None
    if unit.shape is CASE:
        return syntax_fault(unit.span, "This CASE has no END.", "Add END after its last value.")
    if unit.word in _CLOSERS:
        return syntax_fault(unit.span, f"This {unit.label} is never closed.", f"Add the '{_CLOSERS[unit.word]}'.")
    return syntax_fault(unit.span, f"This {unit.label} closes nothing.", "Remove it, or add the one that opens it.")


def _check_quotes(sql: SqlText, dialect: SqlDialect) -> None:
    last = sql.tokens[-1] if sql.tokens else None
    if last and last.kind in (TokenKind.STRING, TokenKind.NAME) and not last.is_closed(sql.syntax):
        # Every later quote has changed sides, so the first string that runs into a word is the likeliest culprit.
        strings = (it for it in sql.tokens if it.text[0] == last.text[0])
        first = next((it for it in strings if re.match(rf"[\w{HOLE}]", sql.text[it.end : it.end + 1])), last)
        may_be_closed = sql.text.lstrip().startswith(HOLE) or _may_hold_brackets(sql.words[: sql.tokens.index(first)])
        message = f"The {last.text[0]} that starts here is never closed."
        if first is not last:
            message = "The quotes of this SQL do not pair up, probably from here on."
        help = f"Add the missing {last.closer}, or remove the one too many."
        raise NotNested(None if may_be_closed else syntax_fault((first.start, first.start + 1), message, help))
    for token in sql.tokens if "[" in sql.text and dialect is SqlDialect.SQL_SERVER else ():
        if token.kind is TokenKind.NAME and re.match(r"\[[^\]]*[\s.,]\[[^\]]*\]$", token.text):
            raise NotNested(syntax_fault((token.start, token.start + 1), "This '[' is never closed.", "Add the ']'."))


def _may_hold_brackets(texts: Sequence[str]) -> bool:
    """Tell whether a hole among some tokens stands elsewhere than for one name or value."""
    return any(
        word == HOLE and before not in _BEFORE_ONE_PART and not before.endswith("_")
        for before, word in zip(("", *texts), texts, strict=False)
    )


def _units(sql: SqlText) -> Iterator[Unit]:
    tokens, lowered = sql.tokens, sql.words
    at, count = 0, len(tokens)
    while at < count:
        kind, text, start = tokens[at]
        word, end = lowered[at], start + len(text)
        at += 1
        if word in _STRING_PREFIXES and at < count and tokens[at].start == end and lowered[at][0] == "'":
            shape, word, end = STRING, lowered[at], tokens[at].end
            at += 1
        elif kind in _NAME_PARTS or word == ".":
            has_hole = kind is TokenKind.HOLE
            while at < count and _goes_on(word, end, tokens[at]):
                has_hole = has_hole or tokens[at].kind is TokenKind.HOLE
                word, end = word + lowered[at], tokens[at].end
                at += 1
            # After a colon comes a member or a type, which may be named like a keyword.
            word = f":{word}" if sql.text[start - 1 : start] == ":" else word
            shape = UNKNOWN_PART if has_hole else _shape_of(word)
        elif word in _OPERATOR_CHARACTERS:
            shape = OPERATOR
            while at < count and tokens[at].start == end and _extends_operator(word, lowered[at]):
                word, end = word + lowered[at], end + 1
                at += 1
        else:
            shape = STRING if kind is TokenKind.STRING else SEPARATOR if word in ",;" else OTHER
        yield Unit(shape, word, start, end)


def _shape_of(word: str) -> UnitShape:
    if word in KEYWORDS:
        return KEYWORD
    if word[0].isdigit() or word[0] in ".:" or word in "@#":
        return NUMBER if _NUMBER.fullmatch(word) else OTHER
    return NAME


def _goes_on(name: str, end: int, token: SqlToken) -> bool:
    """Tell whether a token is a part of the name before it."""
    if token.text == ".":
        return name not in BEFORE_TABLE and (token.start == end or name not in KEYWORDS)
    if name[-1] == "." and not name[:-1].isdigit():
        return token.kind in _NAME_PARTS or token.text == "*" or token.text[0] == '"'
    touches = token.start == end and token.kind in _NAME_PARTS
    return touches and (token.kind is TokenKind.HOLE or name[-1] in (HOLE, "."))


def _extends_operator(operator: str, character: str) -> bool:
    return character in "=<>|&~" or (character == "*" and operator[-1] in "~=")
