"""Conditions and comparisons. Nothing counts as true but `true`."""

import operator
from collections.abc import Callable, Sequence
from typing import Any

from ..signatures import Effect, declare, function
from ..types import NULL, Type, merge
from ..values import UNKNOWN, Value, identity

declare("not(condition: bool) -> bool", summary="The opposite of a condition.", run=operator.not_)
declare(
    "if(condition: bool, whenTrue: any, whenFalse: any) -> any",
    summary="One of two values. The other is not evaluated.",
    effect=Effect.CHOOSE,
    carries=[1, 2],
    run=lambda condition, when_true, when_false: when_true if condition else when_false,
    skips=lambda earlier: len(earlier) in (1, 2) and earlier[0] is (len(earlier) == 2),
    infer=lambda given: merge(*given[1:]),
)


def _declare_junction(name: str, summary: str, *, decided_by: bool) -> None:
    declare(
        f"{name}(left: bool, right: bool) -> bool",
        undocumented=[f"{name}(only: bool) -> bool"],
        refused=[f"{name}(first: bool, second: bool, more...: bool) -> bool"],
        summary=summary,
        run=lambda *conditions: any(conditions) if decided_by else all(conditions),
        skips=lambda earlier: any(condition is decided_by for condition in earlier),
    )


_declare_junction("and", "Whether both conditions hold. It stops at the first that does not.", decided_by=False)
_declare_junction("or", "Whether either condition holds. It stops at the first that does.", decided_by=True)


def _first_present(given: Sequence[Type]) -> Type:
    merged = merge(*given)
    ends_present = any(type.kinds and not type.may_be(NULL) for type in given)
    return merged.with_kinds(merged.kinds - NULL.kinds) if ends_present and not merged.is_any else merged


declare(
    "coalesce(values...: any) -> any",
    summary="The first value that is not null. An empty string is not null.",
    takes_collection=True,
    effect=Effect.CHOOSE,
    run=lambda *values: next((value for value in values if value is not None), None),
    skips=lambda earlier: any(value is not None and value is not UNKNOWN for value in earlier),
    infer=_first_present,
)


@function(
    "equals(left: any, right: any) -> bool",
    undocumented=["equals(first: any, second: any, more...: any) -> bool"],
    summary="Whether two values are the same, in type and letter case too.",
)
def _equals(first: Value, *others: Value) -> bool:
    return all(
        float(first) == float(other)
        if {type(first), type(other)} in ({int, float}, {float})
        else identity(first) == identity(other)
        for other in others
    )


# The order of the Unicode collation algorithm, in which all of these come before digits and letters.
_SYMBOLS = "\t\n\r _-,;:!?.'\"()[]{}@*/\\&#%`^+<=>|~$"
_BASE_LETTERS = {"ø": "o\u0338", "ł": "l\u0335", "đ": "d\u0335", "æ": "ae\u0335", "œ": "oe\u0335", "ß": "ss\u0335"}


def _alphabetical(text: str) -> tuple[list[int], list[int], list[bool]]:
    """Return a sort key in which letters count first, then accents, then letter case."""
    from unicodedata import combining, normalize

    letters, accents, capitals = [], [], []
    for written in normalize("NFD", text):
        for character in _BASE_LETTERS.get(written.lower(), written.lower()):
            accents.append(ord(character) if combining(character) else 0)
            if not combining(character):
                letters.append(_SYMBOLS.index(character) - len(_SYMBOLS) if character in _SYMBOLS else ord(character))
                capitals.append(written.isupper())
    return letters, accents, capitals


def _declare_comparison(name: str, relation: str, holds: Callable[[Any, Any], bool]) -> None:
    def run(left: Value, right: Value) -> bool:
        return holds(_alphabetical(left), _alphabetical(right)) if isinstance(left, str) else holds(left, right)

    declare(
        f"{name}(left: number, right: number) -> bool",
        f"{name}(left: string, right: string) -> bool",
        summary=f"Whether the first value is {relation} the second. Strings compare alphabetically.",
        run=run,
    )


_declare_comparison("greater", "above", operator.gt)
_declare_comparison("greaterOrEquals", "at least", operator.ge)
_declare_comparison("less", "below", operator.lt)
_declare_comparison("lessOrEquals", "at most", operator.le)
