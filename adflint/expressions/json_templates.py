"""Finds the first fault in JSON text with holes, by the lenient reader of `json()`.

A hole in a string is taken for plain text. Where no value belongs, a hole may be members, a bracket or nothing, so no
fault that it could mend is reported. Text that nests more than 64 levels deep is not judged.
"""

import json
import re
from contextlib import suppress
from typing import NamedTuple

from adflint.findings import Span

from .errors import EvaluationError, UnknownValue
from .lenient_json import JsonReader
from .values import Value

_TOKEN = r'(?s)"\w{1,60}"|\w{1,60}|.'
_ENDS_STRING = r'"(?=\s*(?:,\s*"|[}\]]))'
_STARTS_VALUE = r"""["'{\[\w-]"""


class JsonFault(NamedTuple):
    """`problem` ends a sentence about the text. A fault `is_forgiven` if `json()` reads past it."""

    span: Span
    problem: str
    help: str
    is_forgiven: bool = False
    is_often_read: bool = False
    """Whether many other readers do too."""


class _FaultError(Exception):
    def __init__(self, fault: JsonFault) -> None:
        self.fault = fault


def first_fault(text: str, hole: str) -> JsonFault | None:
    """Return the gravest fault: one that stops the reader, or else the first that it forgives."""
    with suppress(ValueError, RecursionError):
        json.loads(text.replace(hole, "0"), strict=False)
        return None  # Most texts are plain JSON, which Python reads much faster.
    reader = _TemplateReader(text, hole)
    try:
        reader.value(0)
    except _FaultError as error:
        return error.fault
    except UnknownValue:
        return None
    except EvaluationError as error:
        return None if reader.has_loose_hole else reader.fault("this cannot stand here", error.help or "")
    if reader.unclosed is not None and not reader.has_loose_hole:
        closer = "}" if text[reader.unclosed] == "{" else "]"
        span = (reader.unclosed, reader.unclosed + 1)
        return JsonFault(span, "this bracket is never closed", f"Add its '{closer}'.", is_forgiven=True)
    if reader.peek() not in ("", hole) and not reader.has_loose_hole:
        fault = reader.fault("text follows its last bracket", "Remove it, or move the bracket that closes too early.")
        return fault._replace(is_forgiven=True, is_often_read=True)
    return reader.irregularity


class _TemplateReader(JsonReader):
    def __init__(self, text: str, hole: str) -> None:
        super().__init__(text)
        self.hole = hole
        self.has_loose_hole = False
        """Whether a hole has stood where no value does."""
        self.unclosed: int | None = None
        self.irregularity: JsonFault | None = None
        self._hole_end = -1
        self._value_end = 0
        self._has_run_out = False

    def fault(self, problem: str, help: str) -> JsonFault:
        start = min(self.position, len(self.text) - 1)
        token = re.compile(_TOKEN).match(self.text, start)
        return JsonFault(token.span() if token else (0, 0), problem, help)

    def peek(self) -> str:
        start, following = self.position, super().peek()
        if (at := self.text.find("\xa0", start, self.position)) >= 0:
            self._note("this is a no-break space", "Indent with plain spaces.", at)
        return following

    def value(self, nesting: int) -> Value:
        opener, start = self.peek(), self.position
        if opener == "'":
            self._note("this string is in single quotes", "Write it in double quotes.")
        value = super().value(nesting)
        self._value_end = self.position
        if opener in ("{", "[") and self.unclosed is None and self._has_run_out:
            self.unclosed = start
        return value

    def goes_on(self, closer: str) -> bool:
        following = self.peek()
        if not following:
            self._has_run_out = True
        elif following in "]}" and following != closer:
            self._stop_at_bracket(closer)
        return super().goes_on(closer)

    def member(self, nesting: int) -> tuple[str, Value]:
        first = self.peek()
        if self._skip_holes():
            if self.skip(":"):
                return "", self.value(nesting)
            self.has_loose_hole = True
            return "", None
        if first == ",":
            raise _FaultError(self.fault("no member stands before this comma", "Remove it."))
        if first in "{[":
            self._stop("a member has no name", 'Write "name": before it, or remove its brackets.')
        if first != '"':
            self._note("this name is not in double quotes", "Write it in double quotes.")
        return super().member(nesting)

    def separator(self, closer: str) -> None:
        following, at = self.peek(), self.position
        if following == self.hole:
            self.has_loose_hole = self._skip_holes()
            following, at = self.peek(), self.position
        if self.skip(","):
            if self.peek() == closer:
                self._note("nothing follows this comma", "Remove it.", at)
        elif following in ("", closer):
            return
        elif following in "]}":
            self._stop_at_bracket(closer)
        elif self._hole_end >= self._value_end:
            self.has_loose_hole = True  # It may end in a comma.
            if following == ":":
                raise UnknownValue("The hole may hold the start of another member.")
        elif at == self._value_end and self.text[at - 1] in "\"'":
            self.position = at - 1
            help = 'Add or remove a quote or a comma nearby, or write a quote within a string as \\".'
            self._stop("this quote ends a string, but the text goes on", help)
        elif re.match(_STARTS_VALUE, following):
            self._stop("a comma is missing before this", "Put a comma between two members or items.")
        else:
            self._stop(f"a comma or '{closer}' must come here", "Check the quotes, commas and brackets before it.")

    def string(self) -> str:
        start = self.position
        try:
            return super().string()
        except EvaluationError:
            if self.position == start:
                self._stop("this string is never closed", "Add its closing quote, or remove a stray one before it.")
            if self.hole in self.text[self.position : self.position + 6]:
                raise UnknownValue("The hole may complete the escape.") from None
            span = (self.position, self.position + 2)
            raise _FaultError(JsonFault(span, "this is no escape", "Write a backslash in a string as two.")) from None

    def word(self) -> Value:
        if self._skip_holes():
            return None
        if self.peek() in "]}":
            self._stop("a value is missing before this bracket", "Write a value after the colon, such as null.")
        try:
            return super().word()
        except UnknownValue:
            raise
        except EvaluationError as error:
            raise _FaultError(self.fault("this is no value", error.help or "")) from None

    def _skip_holes(self) -> bool:
        """Pass a hole, with any digits or letters that touch it."""
        found = re.compile(rf"[\w.+-]*+{self.hole}[\w.+{self.hole}-]*").match(self.text, self.position)
        if found:
            self.position = self._hole_end = found.end()
            if re.compile(_ENDS_STRING).match(self.text, self.position):
                self._stop("this quote closes no string", "Put exactly one quote before the spliced value.")
        return found is not None

    def _stop_at_bracket(self, closer: str) -> None:
        self._stop(f"'{closer}' must come before this bracket", f"Add the '{closer}', or remove this bracket.")

    def _stop(self, problem: str, help: str) -> None:
        if self.has_loose_hole:
            raise UnknownValue("An earlier hole may have opened a string or a bracket.")
        raise _FaultError(self.fault(problem, help))

    def _note(self, problem: str, help: str, at: int | None = None) -> None:
        start = self.position if at is None else at
        self.irregularity = self.irregularity or JsonFault((start, start + 1), problem, help, True, True)
