"""Finds a misspelt type or property in a `[[rules]]` table, which would make the rule pass without checking anything.

The service has more types and settings than its schemas list, so only a name close to a known one is a misspelling.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from fnmatch import fnmatchcase

from adflint.analysis.schema.index import Shape, root_shape
from adflint.analysis.schema.near_miss import near_miss, near_miss_of_type
from adflint.spelling import member_key

_VALUE_TYPES = ("String", "SecureString", "Int", "Float", "Bool", "Array", "Object")
_DECLARATION_KEYS = {"parameter": "defaultValue", "variable": "defaultValue", "global-parameter": "value"}


def is_among(text: str, patterns: Iterable[object]) -> bool:
    """Match as `types`, `allowed` and `forbidden` do: in any case, with `*` for any text."""
    return any(fnmatchcase(text.lower(), str(pattern).lower()) for pattern in patterns)


def misspelt_type(kinds: Sequence[str], written: str) -> str | None:
    """Return the type that was meant, or None if there is nothing to object to."""
    known = [_VALUE_TYPES if kind in _DECLARATION_KEYS else _type_names(_base_shape(kind)) for kind in kinds]
    if "*" in written or not all(known):
        return None
    return near_miss_of_type(written, [name for names in known for name in names])


def misspelt_property(kinds: Sequence[str], types: Sequence[str], path: str) -> str | None:
    """Return the dotted path that was meant for things of these types, or None if there is nothing to object to."""
    steps = path.removeprefix("properties.").split(".")
    shapes = [variant for kind in kinds if (shape := _base_shape(kind)) for variant in _with_variants(shape, types)]
    keys = ["name", *(key for kind in kinds if kind in _DECLARATION_KEYS for key in ("type", _DECLARATION_KEYS[kind]))]
    for number, step in enumerate(steps):
        keys += [key for shape in shapes for key in shape.keys.values()]
        inner = [variant for it in dict.fromkeys(_inside(shapes, step)) for variant in _with_variants(it)]
        if not inner:
            if member_key(keys, step):
                return None
            singular = re.sub("ies$", "y", step.lower())  # `retries` is too far from `retry` to count as a slip.
            meant = near_miss(step, keys) or member_key(keys, singular)
            if number == 0:
                meant = meant or _one_level_down(shapes, step)
            return ".".join([*steps[:number], meant, *steps[number + 1 :]]) if meant else None
        shapes, keys = inner, []
    return None


def _one_level_down(shapes: Sequence[Shape], step: str) -> str | None:
    """Return `policy.retry` for `retry`."""
    members = ((key, shape.member(key)) for shape in shapes for key in shape.keys.values())
    return next((f"{key}.{step}" for key, member in members if member and step.lower() in member.keys), None)


def _base_shape(kind: str) -> Shape | None:
    root = root_shape("pipeline" if kind == "activity" else kind.replace("-", " "))
    properties = root.member("properties") if root else None
    activities = properties.member("activities") if properties and kind == "activity" else None
    return activities.element if activities else properties


def _inside(shapes: Iterable[Shape], step: str) -> Iterator[Shape]:
    for shape in shapes:
        members = [shape.element, *map(shape.member, shape.keys)] if step == "*" else [shape.member(step)]
        yield from filter(None, members)


def _with_variants(shape: Shape, patterns: Sequence[str] = ("*",)) -> list[Shape]:
    names = (name for name in _type_names(shape) if is_among(name, patterns))
    return list(dict.fromkeys([shape, *(shape.variant({"type": name}) for name in names)]))


def _type_names(shape: Shape | None) -> list[str]:
    tag = shape.member("type") if shape and "type" in shape.keys else None
    return tag.examples if tag else []
