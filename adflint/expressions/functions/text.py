"""Strings. .NET counts UTF-16 units, so an emoji has length 2."""

from collections.abc import Callable

from ..errors import EvaluationError
from ..signatures import Effect, declare, function
from ..values import as_text


def units(text: str) -> str:
    """Return the text with one character for each UTF-16 unit."""
    if text.isascii():
        return text
    return "".join(map(chr, memoryview(text.encode("utf-16", "surrogatepass")).cast("H")[1:]))


def from_units(text: str) -> str:
    return text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")


def not_negative(number: int) -> None:
    if number < 0:
        raise EvaluationError(f"This argument is {number}, but may not be negative.", "Positions count from 0.")


def _recased(text: str, change: Callable[[str], str]) -> str:
    """.NET changes one character into one, so a sharp s stays as it is."""
    if text.isascii():
        return change(text)
    return "".join(changed if len(changed := change(character)) == 1 else character for character in text)


def _folded(text: str) -> str:
    return units(_recased(text, str.upper))


def _declare_search(name: str, result: str, summary: str, find: Callable[[str, str], object]) -> None:
    signature = f"{name}(text: string, search: string) -> {result}"
    declare(signature, summary=summary, searches=True, run=lambda text, search: find(_folded(text), _folded(search)))


_declare_search("startsWith", "bool", "Whether the text starts so, ignoring case.", str.startswith)
_declare_search("endsWith", "bool", "Whether the text ends so, ignoring case.", str.endswith)
_declare_search("indexOf", "int", "Where the first match starts, ignoring case, or -1.", str.find)
_declare_search("lastIndexOf", "int", "Where the last match starts, ignoring case, or -1.", str.rfind)

declare(
    "concat(values...: any) -> string",
    summary="The values as text, one after another.",
    effect=Effect.CONCATENATE,
    run=lambda *values: "".join(map(as_text, values)),
)
declare(
    "toLower(text: string) -> string",
    summary="The text in lower case.",
    effect=Effect.RECASE,
    run=lambda s: _recased(s, str.lower),
)
declare(
    "toUpper(text: string) -> string",
    summary="The text in upper case.",
    effect=Effect.RECASE,
    run=lambda s: _recased(s, str.upper),
)
declare(
    "trim(text: string) -> string",
    summary="The text without white space at either end.",
    effect=Effect.TRIM,
    run=str.strip,
)
declare(
    "split(text: string, separator: string) -> string[]",
    summary="The pieces between separators, empty ones too.",
    effect=Effect.SPLIT,
    carries=[0],
    searches=True,
    run=lambda text, separator: text.split(separator) if separator else [text],
)


def _not_empty(old: str) -> None:
    if not old:
        raise EvaluationError("replace() cannot search for an empty string.", "Write if(empty(text), new, text).")


declare(
    "replace(text: string, old: string, new: string) -> string",
    summary="The text with every match replaced. Letter case must match.",
    effect=Effect.REPLACE,
    carries=[0, 2],
    searches=True,
    run=str.replace,
    limits={"old": _not_empty},
    cost=lambda text, old, new: text.count(old) * len(new),
)


@function(
    "substring(text: string, start: int, length: int) -> string",
    refused=["substring(text: string, start: int) -> string"],
    summary="So many characters from a position, counted from 0. All must lie within the text.",
    effect=Effect.CUT,
    carries=[0],
    limits={"start": not_negative, "length": not_negative},
)
def _substring(text: str, start: int, length: int | None = None) -> str:
    text = units(text)
    end = len(text) if length is None else start + length
    if start >= len(text) or end > len(text):
        message = f"substring() reads up to character {max(end, start + 1)} of a text that has {len(text)}."
        raise EvaluationError(message, "The third argument is a length, not an end. take() stops at the end instead.")
    return from_units(text[start:end])


def _guid_format(format: str) -> None:
    if format not in ("N", "D", "B", "P", "X"):
        meant = format.upper() if format in ("n", "d", "b", "p", "x") else None
        raise EvaluationError("guid() has no such format.", "Write 'N', 'D', 'B', 'P' or 'X'.", replacement=meant)


@function(
    "guid(format?: string) -> string",
    summary="A new random GUID.",
    carries=[],
    reads="chance",
    gives_id=True,
    limits={"format": _guid_format},
)
def _guid(format: str = "D") -> str:
    from uuid import uuid4

    guid = uuid4()
    head = ",".join(f"0x{part}" for part in str(guid).split("-")[:3])
    tail = ",".join(f"0x{byte:02x}" for byte in guid.bytes[8:])
    return {"N": guid.hex, "D": str(guid), "B": f"{{{guid}}}", "P": f"({guid})", "X": f"{{{head},{{{tail}}}}}"}[format]
