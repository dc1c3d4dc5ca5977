"""JSON as the service's `json()` reads it.

That reader forgives single quotes, bare names, comments, trailing commas, missing last brackets and trailing text.
Python's lenient JSON libraries each forgive another set.
"""

import re
from collections.abc import Callable

from .errors import EvaluationError, UnknownValue
from .values import Value

_MAX_NESTING = 64
_BLANK = re.compile(r"(?:\s+|/\*.*?\*/|//[^\n]*)*+", re.DOTALL)
_STRING = re.compile(r""""(?:[^"\\]+|\\.)*+"|'(?:[^'\\]+|\\.)*+'""", re.DOTALL)
_BARE_NAME = re.compile(r"[\w$]+")
_WORD = re.compile(r"[^\s,\]})/]+")
_ESCAPES = dict(zip("bfnrt\"'/\\", "\b\f\n\r\t\"'/\\", strict=True))
_KEYWORDS = {"true": True, "false": False, "null": None, "undefined": None}


def read_json(text: str) -> Value:
    return JsonReader(text).value(0)


class JsonReader:
    """After an `EvaluationError`, `position` is where the text stops being JSON."""

    def __init__(self, text: str) -> None:
        self.text, self.position = text, 0

    def peek(self) -> str:
        following = self.text[self.position : self.position + 1]
        if following.isspace() or following == "/":
            self.take(_BLANK)
            return self.text[self.position : self.position + 1]
        return following

    def take(self, pattern: re.Pattern[str]) -> str:
        found = pattern.match(self.text, self.position)
        if found is None:
            raise self.invalid()
        self.position = found.end()
        return found[0]

    def skip(self, character: str) -> bool:
        found = self.peek() == character
        self.position += found
        return found

    def invalid(self, help: str = "Check its quotes, commas and brackets.") -> EvaluationError:
        return EvaluationError(f"This text is not JSON, from character {self.position + 1} on.", help, argument=0)

    def value(self, nesting: int) -> Value:
        if nesting > _MAX_NESTING:
            raise UnknownValue(f"This JSON nests more than {_MAX_NESTING} levels deep, where adflint stops.")
        if self.skip("{"):
            return dict(self.entries("}", self.member, nesting))
        if self.skip("["):
            return self.entries("]", self.value, nesting)
        if self.peek() in ("", ","):
            return None
        return self.string() if self.peek() in "\"'" else self.word()

    def entries(self, closer: str, read: Callable[[int], Value], nesting: int) -> list[Value]:
        """Read the items or members up to a closing bracket, or else to the end of the text."""
        entries = []
        while self.goes_on(closer):
            entries.append(read(nesting + 1))
            self.separator(closer)
        return entries

    def goes_on(self, closer: str) -> bool:
        return bool(self.peek()) and not self.skip(closer)

    def member(self, nesting: int) -> tuple[str, Value]:
        name = self.string() if self.peek() in "\"'" else self.take(_BARE_NAME)
        if not self.skip(":"):
            raise self.invalid("Put a colon between a member's name and its value.")
        return name, self.value(nesting)

    def separator(self, closer: str) -> None:
        if not self.skip(",") and self.peek() not in ("", closer):
            raise self.invalid()

    def string(self) -> str:
        start = self.position

        def unescape(escape: re.Match[str]) -> str:
            if len(escape[1]) == 1 and escape[1] not in _ESCAPES:
                self.position = start + 1 + escape.start()
                raise self.invalid("Write a backslash in a JSON string as two.")
            return _ESCAPES.get(escape[1]) or chr(int(escape[1][1:], 16))

        text = re.sub(r"(?s)\\(u[0-9a-fA-F]{4}|.)", unescape, self.take(_STRING)[1:-1])
        return text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")

    def word(self) -> Value:
        word = self.take(_WORD)
        if word in _KEYWORDS:
            return _KEYWORDS[word]
        if re.fullmatch(r"-?[0-9]{20,}|NaN|-?Infinity|new|0[xX][0-9a-fA-F]+", word):
            raise UnknownValue("adflint does not know what the service makes of this JSON.")
        if re.fullmatch(r"0[0-7]+", word):
            return int(word, 8)
        if re.fullmatch(r"(?!0[0-9])-?[0-9]+", word):
            return int(word)
        if re.fullmatch(r"(?!0[0-9])-?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][+-]?[0-9]+)?", word):
            return float(word)
        self.position -= len(word)
        raise self.invalid("Put text in double quotes, and write true, false and null in lower case.")
