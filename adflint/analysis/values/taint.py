"""Taint: its sources, how far each is trusted, the trail of hops that it takes, and the escapes that it has had."""

from enum import Enum, IntEnum
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from adflint.findings import Location

if TYPE_CHECKING:
    from adflint.model import Activity


class Trust(IntEnum):
    """Who chooses a value. A higher one is less trusted."""

    FIXED = 0
    """The factory itself, or nobody that adflint knows of."""
    TEAM = 1
    CALLER = 2
    OUTSIDE = 3


class Source(Enum):
    """A kind of taint: a phrase in which `{}` is a name, the trust, and whether it is always text."""

    FIXED = ("a fixed value", Trust.FIXED, False)
    EVENT_FILE = ("an uploaded file's name", Trust.OUTSIDE, True)
    EVENT_FOLDER = ("an uploaded file's folder", Trust.OUTSIDE, True)
    EVENT_DATA = ("an event's payload", Trust.OUTSIDE, False)
    LISTED_NAME = ("a file name listed by '{}'", Trust.OUTSIDE, True)
    ERROR_MESSAGE = ("the error message of '{}'", Trust.OUTSIDE, True)
    OUTSIDE_ROWS = ("text read by '{}' from an outside file", Trust.OUTSIDE, True)
    PARAMETER = ("parameter '{}'", Trust.CALLER, True)
    REPLY = ("the reply to '{}'", Trust.CALLER, False)
    REPLY_LINK = ("a link or header in the reply to '{}'", Trust.CALLER, False)
    ROWS = ("a value read by '{}'", Trust.TEAM, False)
    VAULT_SECRET = ("the Key Vault secret from '{}'", Trust.TEAM, True)
    TOKEN = ("the credential from '{}'", Trust.TEAM, True)
    SECURE_PARAMETER = ("SecureString parameter '{}'", Trust.FIXED, True)

    def __init__(self, phrase: str, trust: Trust, is_text: bool) -> None:
        self.phrase, self.trust, self.is_text = phrase, trust, is_text

    # Every comparison of forms hashes their taints, and Enum's own hash is written in Python.
    __hash__ = object.__hash__


SECRET_SOURCES = (Source.VAULT_SECRET, Source.TOKEN, Source.SECURE_PARAMETER)


class Taint(NamedTuple):
    """One source in its place. `name` is that of the activity or parameter."""

    source: Source
    name: str
    location: Location

    @property
    def phrase(self) -> str:
        return self.source.phrase.format(self.name)


class Hop(NamedTuple):
    """One assignment or argument on a value's trail. `call` is the activity that passes it to a child pipeline."""

    message: str
    location: Location
    call: "Activity | None" = None
    may_return: bool = False
    """Whether that child returns values, so that this one may come back to its caller."""


Trail = tuple[Hop, ...]
_KEPT_AT_EACH_END = 8
_GAP = "Further steps are left out from here."


def extended(trail: Trail, step: Hop) -> Trail:
    """Add a step. A long trail keeps its two ends, so that a chain of any length costs the same for each link."""
    if len(trail) <= 2 * _KEPT_AT_EACH_END:
        return (*trail, step)
    gap = Hop(_GAP, trail[_KEPT_AT_EACH_END].location)
    return (*trail[:_KEPT_AT_EACH_END], gap, *trail[-_KEPT_AT_EACH_END + 1 :], step)


BASE64, URI = "base64", "uri"
QUOTES = frozenset("'\"`]")
_NONE: frozenset[str] = frozenset()
_REMOVED_BY = {
    BASE64: frozenset("'\"`[]\\<>&|;$ \n\r\t"),
    URI: frozenset("'\"`[]\\<>&|;$ \n\r\t/?#"),
}


class Escapes(NamedTuple):
    """Characters that cannot occur, that occur only in pairs, and that occur only after a backslash."""

    absent: frozenset[str] = _NONE
    doubled: frozenset[str] = _NONE
    backslashed: frozenset[str] = _NONE
    encoding: str = ""
    beneath: "Escapes | None" = None
    """What decoding gives back."""
    is_in_doubt: bool = False
    """Whether something was replaced that cannot be seen, and that may well have been an escape."""

    @property
    def is_attempted(self) -> bool:
        """Whether anything was done about any kind of quote."""
        return self.is_in_doubt or not QUOTES.isdisjoint(self.absent | self.doubled | self.backslashed)

    def encoded(self, encoding: str) -> "Escapes":
        return Escapes(_REMOVED_BY[encoding], encoding=encoding, beneath=self._replace(beneath=None))

    def decoded(self, encoding: str) -> "Escapes":
        return self.beneath if self.encoding == encoding and self.beneath else UNESCAPED

    def cut(self) -> "Escapes":
        """A cut may fall between an escape's two characters."""
        return Escapes(self.absent, encoding=self.encoding)

    def in_json(self) -> "Escapes":
        """As a JSON serialiser leaves a string."""
        return Escapes(self.absent - {"\\"}, self.doubled - {'"'} | {"\\"}, frozenset('"'))

    @lru_cache(maxsize=256)  # noqa: B019  Most holes have the same escapes, and so share the result.
    def replaced(self, old: str, new: str) -> "Escapes":
        if old == new or not self.absent.isdisjoint(old):
            return self
        if len(old) == 1 and new == old * 2:
            # Doubling the backslash after a quote was given one frees that quote again.
            return Escapes(self.absent, self.doubled | {old}, _NONE if old == "\\" else self.backslashed)
        absent, doubled, backslashed = set(self.absent), set(self.doubled), set(self.backslashed)
        guards_backslash = "\\" in absent | doubled
        is_backslash_escape = len(new) == 2 and new[0] == "\\" and "\\" not in old and guards_backslash
        if "\\" in old or ("\\" in new and not is_backslash_escape):
            backslashed.clear()
        doubled -= set(old)
        backslashed -= set(old)
        for character in set(new[1] if is_backslash_escape else new):
            was_safe = character in absent | doubled
            absent.discard(character)
            doubled.discard(character)
            backslashed.discard(character)
            if was_safe and character not in new.replace(character * 2, ""):
                doubled.add(character)
            if is_backslash_escape and character == old:
                backslashed.add(character)
        if len(old) == 1 and old not in new:
            absent.add(old)
        encoding = self.encoding if self.absent <= absent else ""
        return Escapes(frozenset(absent), frozenset(doubled), frozenset(backslashed), encoding)


UNESCAPED = Escapes()
