"""Arrays and objects, and the functions that treat a string as a row of characters."""

from collections.abc import Sequence

from adflint.spelling import member_key

from ..signatures import Effect, declare, function
from ..types import ARRAY, NOTHING, NULL, OBJECT_KINDS, STRING, Type, array_of, merge
from ..values import Value, as_text, identity
from .text import from_units, not_negative, units


def _part(collection: Value, part: slice) -> Value:
    return from_units(units(collection)[part]) if isinstance(collection, str) else collection[part]


def _end(collection: Value, part: slice) -> Value:
    found = _part(collection, part)
    return found if isinstance(found, str) else next(iter(found), None)


def _type_of_part(given: Sequence[Type]) -> Type:
    return given[0].with_kinds(given[0].kinds & {"string", "array"})


def _type_of_end(given: Sequence[Type]) -> Type:
    character = STRING if given[0].may_be(STRING) else NOTHING
    return merge(character, given[0].item, NULL) if given[0].may_be(ARRAY) else character


def _type_of_combination(given: Sequence[Type]) -> Type:
    arrays = array_of(merge(*(type.item for type in given))) if all(type.may_be(ARRAY) for type in given) else NOTHING
    return merge(arrays, Type(OBJECT_KINDS) if all(type.kinds & OBJECT_KINDS for type in given) else NOTHING)


declare(
    "createArray(items...: any) -> array",
    summary="An array of the arguments.",
    effect=Effect.CREATE_ARRAY,
    run=lambda *items: list(items),
    infer=lambda given: array_of(merge(*given)),
)
declare(
    "length(collection: string|array) -> int",
    summary="The number of characters or items.",
    takes_collection=True,
    measures=True,
    run=lambda collection: len(units(collection) if isinstance(collection, str) else collection),
)
declare(
    "empty(collection: string|array|object|null) -> bool",
    summary="Whether the value is null or holds nothing.",
    takes_collection=True,
    measures=True,
    run=lambda collection: not collection,
)
declare(
    "first(collection: string|array) -> any",
    summary="The first character or item. An empty array gives null.",
    takes_collection=True,
    effect=Effect.PICK,
    run=lambda collection: _end(collection, slice(1)),
    infer=_type_of_end,
)
declare(
    "last(collection: string|array) -> any",
    summary="The last character or item. An empty array gives null.",
    takes_collection=True,
    effect=Effect.PICK,
    run=lambda collection: _end(collection, slice(-1, None)),
    infer=_type_of_end,
)
declare(
    "take(collection: string|array, count: int) -> string|array",
    summary="At most so many characters or items from the front.",
    effect=Effect.CUT,
    carries=[0],
    run=lambda collection, count: _part(collection, slice(count)),
    infer=_type_of_part,
    limits={"count": not_negative},
)
declare(
    "skip(collection: array, count: int) -> array",
    undocumented=["skip(collection: string, count: int) -> string"],
    summary="The items after the first so many.",
    effect=Effect.CUT,
    carries=[0],
    run=lambda collection, count: _part(collection, slice(count, None)),
    infer=_type_of_part,
    limits={"count": not_negative},
)
declare(
    "join(items: array, separator: string) -> string",
    summary="The items as text, with the separator between them.",
    effect=Effect.JOIN,
    run=lambda items, separator: separator.join(map(as_text, items)),
    cost=lambda items, separator: len(items) * len(separator),
)


@function(
    "contains(text: string, search: string) -> bool",
    "contains(items: array, item: any) -> bool",
    "contains(members: object, name: string) -> bool",
    summary="Whether a string holds a text, an array an item, or an object a member.",
    takes_collection=True,
    searches=True,
)
def _contains(collection: Value, wanted: Value) -> bool:
    if isinstance(collection, list):
        return identity(wanted) in map(identity, collection)
    return wanted in collection if isinstance(collection, str) else member_key(collection, wanted) is not None


@function(
    "union(first: array, others...: array) -> array",
    "union(first: object, others...: object) -> object",
    summary="The items of all arrays, each once, or the members of all objects, the last winning.",
    effect=Effect.UNION,
    infer=_type_of_combination,
)
def _union(*collections: Value) -> Value:
    if isinstance(collections[0], dict):
        return {name: value for members in collections for name, value in members.items()}
    return list({identity(item): item for items in collections for item in items}.values())


@function(
    "intersection(first: array, others...: array) -> array",
    "intersection(first: object, others...: object) -> object",
    summary="The items or members that all the arguments share.",
    effect=Effect.INTERSECTION,
    infer=_type_of_combination,
)
def _intersection(first: Value, *others: Value) -> Value:
    is_object = isinstance(first, dict)
    shared = {identity(entry): entry for entry in (first.items() if is_object else first)}
    for other in others:
        present = set(map(identity, other.items() if is_object else other))
        shared = {key: entry for key, entry in shared.items() if key in present}
    return dict(shared.values()) if is_object else list(shared.values())
