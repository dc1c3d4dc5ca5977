"""Cuts any text into SQL tokens, in linear time. A string, name or comment that is left open runs to the end."""

import re
from collections.abc import Iterator
from enum import Enum
from functools import cache
from typing import NamedTuple

from adflint.sql.dialects import Syntax

HOLE = "\0"
"""Stands for a part of a text that only a run knows."""


class TokenKind(Enum):
    WORD = "word"
    """A keyword, a name, a number or a variable."""
    STRING = "string"
    NAME = "name"
    """A name in quotes or brackets."""
    COMMENT = "comment"
    HOLE = "hole"
    """A hole outside quotes and comments. Any other is a part of the token around it."""
    SYMBOL = "symbol"
    """Any other single character."""


class SqlToken(NamedTuple):
    kind: TokenKind
    text: str
    start: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def closer(self) -> str:
        """What would end this string, name or comment."""
        if self.kind is TokenKind.COMMENT:
            return "*/" if self.text.startswith("/*") else "\n"
        return "]" if self.text[0] == "[" else self.text[0]

    def is_closed(self, syntax: Syntax) -> bool:
        """Tell whether this string or name ends before the text does."""
        return tokenize(f"{self.text} ", syntax)[0].text == self.text


_KINDS = {kind.value: kind for kind in TokenKind}
_CODE = rf"[\w@#$]+(?P<word>)|{HOLE}(?P<hole>)|\S(?P<symbol>)"


def tokenize(text: str, syntax: Syntax) -> list[SqlToken]:
    """Return all of a text but the white space between its tokens."""
    return list(map(_token, _pattern(syntax, _CODE).finditer(text)))


def code_tokens(text: str, syntax: Syntax, start: int = 0) -> Iterator[SqlToken]:
    """Yield the tokens from an offset on, one by one and without the comments."""
    return (_token(it) for it in _pattern(syntax, _CODE).finditer(text, start) if it.lastgroup != "comment")


def offsets_in_code(word: str, text: str, syntax: Syntax) -> Iterator[int]:
    """Yield where a pattern matches outside strings, quoted names and comments. No tokens are made, so this is fast."""
    matches = _pattern(syntax, f"(?P<word>{word})").finditer(text)
    return (match.start() for match in matches if match.lastgroup == "word")


def quoted_holes(text: str, syntax: Syntax) -> Iterator[tuple[int, SqlToken]]:
    """Yield the offset of each hole that stands in a string, a quoted name or a comment, with that token."""
    for match in _pattern(syntax).finditer(text):
        if HOLE in match[0]:
            token = _token(match)
            yield from ((token.start + hole.start(), token) for hole in re.finditer(HOLE, token.text))


def _token(match: re.Match[str]) -> SqlToken:
    return SqlToken(_KINDS[match.lastgroup or ""], match[0], match.start())


@cache
def _pattern(syntax: Syntax, *others: str) -> re.Pattern[str]:
    kinds = {
        "comment": [rf"{syntax.comment}[^\n]*", r"/\*.*?(?:\*/|\Z)"] if syntax.comment else [],
        "string": [_quoted(quote, syntax) for quote in syntax.string_quotes],
        "name": [_quoted(quote, syntax) for quote in syntax.name_quotes],
    }
    # An empty group at its end names a branch, so that `re` can skip the branch by its first character.
    groups = [f"(?:{'|'.join(patterns)})(?P<{kind}>)" for kind, patterns in kinds.items() if patterns]
    return re.compile("|".join([*groups, *others]) or "(?!)", re.DOTALL)


def _quoted(quote: str, syntax: Syntax) -> str:
    if quote == "[":
        # A bracket before a quote opens an array or picks a member.
        return r"""\[(?!['"])(?:[^\]]|\]\])*+\]?"""
    escapes = (rf"\\[^{HOLE}]|" if syntax.backslashes else "") + (f"{quote * 2}|" if syntax.doubles else "")
    return f"{quote}(?:{escapes}[^{quote}])*+{quote}?"
