"""The canonical form of a term, an activity and a resource: what it says, apart from how it was saved.

Formatting, the case and order of keys, expression wrappers, empty members, stated defaults and publish times make no
difference. Baselines store digests of `settings_of`, so a change to it weakens their renames.
"""

from collections.abc import Callable, Collection, Hashable, Sequence
from functools import lru_cache
from typing import Any

from adflint.expressions.tree import Access, Call, Literal, Term, Text
from adflint.findings import Pointer
from adflint.model.node import Node, wrapped_key
from adflint.model.pipeline import BODIES, Activity
from adflint.model.resource import Resource
from adflint.source.document import Json

_NOT_CONTENT: frozenset[Pointer] = frozenset({("name",), ("lastpublishtime",), ("policy", "elapsedtimemetric")})
_DEFAULTS: dict[Pointer, object] = {
    ("description",): "",
    ("state",): "Active",
    ("oninactivemarkas",): "Succeeded",
    ("policy", "timeout"): "0.12:00:00",
    ("policy", "retry"): 0,
    ("policy", "retryintervalinseconds"): 30,
    ("policy", "secureinput"): False,
    ("policy", "secureoutput"): False,
    ("typeproperties", "enablestaging"): False,
    ("typeproperties", "issequential"): False,
    ("typeproperties", "batchcount"): 20,
    ("typeproperties", "firstrowonly"): True,
    ("typeproperties", "firstrowasheader"): False,
    ("typeproperties", "enableskipincompatiblerow"): False,
    ("typeproperties", "validatedataconsistency"): False,
    ("typeproperties", "source", "partitionoption"): "None",
    ("typeproperties", "source", "querytimeout"): "02:00:00",
    ("typeproperties", "source", "storesettings", "enablepartitiondiscovery"): False,
    ("typeproperties", "source", "storesettings", "deletefilesaftercompletion"): False,
    ("typeproperties", "source", "storesettings", "disablechunking"): False,
    ("typeproperties", "sink", "disablemetricscollection"): False,
    ("typeproperties", "sink", "sqlwriterusetablelock"): False,
    ("typeproperties", "sink", "writebehavior"): "insert",
}
# Under these keys stands the user's own data, in which an empty array or a null is a value like any other.
_DATA_KEYS = frozenset({"body", "defaultvalue", "value"})
_UNORDERED = frozenset(
    {
        *("annotations", "userproperties", "fieldlist", "libraries", "variables", "resources"),
        *("sources", "sinks", "transformations"),
        *("pipelines", "dependson", "events", "minutes", "hours", "weekdays", "monthdays", "monthlyoccurrences"),
    }
)
_REQUEST_BODY = ("typeproperties", "body")


def term_form(
    term: Term,
    text: Callable[[str], Hashable] = str,
    activity: Callable[[str], Hashable] = str.lower,
    optional: str = "?.",
) -> Hashable:
    """Return a term without its spaces, the case of its names and the style of its accessors.

    `text` and `activity` give what stands for each piece of literal text and each activity's name, from left to right.
    `optional` stands for an optional accessor, where `.` stands for any other.
    """
    if isinstance(term, Access):
        target, member = term_form(term.target, text, activity, optional), term.member
        key = term_form(term.key, text, activity, optional) if member is None else member.lower()
        return optional if term.optional else ".", target, key
    if isinstance(term, (Literal, Text)):
        return ("'", text(term.value)) if isinstance(term.value, str) else ("#", repr(term.value))
    head = term.function if isinstance(term, Call) else "@{}"
    match head, term.children:
        case "activity", (Literal(value=str(name)),):
            return head, activity(name)
        case "variables", (Literal(value=str(name)),):
            return head, name.lower()
    return head, *[term_form(child, text, activity, optional) for child in term.children]


def value_form(node: Node) -> Hashable:
    """Return the form of a value that `settings_of` returns."""
    if not isinstance(node.value, str):
        return "#", repr(node.value)
    expression = node.expression if "@" in node.value else None
    return term_form(expression.term) if expression and expression.term else node.value


def settings_of(
    owner: Resource | Activity, without: Collection[Pointer] = (), *, with_empty: bool = False
) -> list[tuple[Pointer, Node]]:
    """Return each value that has no members, with its path in lower case, in the order of the paths.

    Left out are the owner's name, the activities within the owner, and all at or below the paths in `without`.
    `with_empty` keeps empty members, and the defaults that `typeProperties` states: a rewrite relies on neither.
    """
    if isinstance(owner, Activity):
        top, inner = owner.node, [path_in(owner.node, block.node) for block in owner.blocks if block.node]
    else:
        top, inner = owner.properties, [(key,) for key in BODIES]
    return settings_below(top, (*without, *inner), with_empty=with_empty)


def settings_below(top: Node, without: Collection[Pointer], *, with_empty: bool = False) -> list[tuple[Pointer, Node]]:
    """As `settings_of`, for any node, and with whatever activities `without` does not name."""
    left_out, leaves = _NOT_CONTENT.union(without), []
    pending: list[tuple[Pointer, Pointer, Json]] = [((), top.pointer, top.value)]
    while pending:
        path, pointer, value = pending.pop()
        if not value or not isinstance(value, (dict, list)):
            is_default = path in _DEFAULTS and _DEFAULTS[path] == value
            is_stated = not is_default or (with_empty and path[0] == "typeproperties")
            if is_stated and (value or with_empty or not is_empty(value) or is_data(path)):
                leaves.append((path, Node(top.resource, pointer, value)))
        elif isinstance(value, dict) and (key := wrapped_key(value)):
            pending.append((path, (*pointer, key), value[key]))
        else:
            steps = tuple(value) if isinstance(value, dict) else range(len(value))
            for step, inner in _paths_below(path, steps, left_out):
                pending.append((inner, (*pointer, step), value[step]))
    return leaves[::-1]


@lru_cache(maxsize=512)
def _paths_below(path: Pointer, steps: Sequence[Any], left_out: frozenset[Pointer]) -> list[tuple[Any, Pointer]]:
    """Return the keys or indexes of a container, each with its path, in the order of the paths."""
    # Whoever receives a body or a default may mind case.
    keeps_case = isinstance(steps, range) or path[:2] == _REQUEST_BODY or "defaultvalue" in path
    paths = [(step, (*path, step if keeps_case else step.lower())) for step in steps]
    return sorted((it for it in paths if it[1] not in left_out), key=lambda it: it[1])


def default_at(path: Pointer) -> Json:
    """Return what the service takes where a setting is left out, or None if that is not known."""
    return _DEFAULTS.get(path)


def is_unordered(path: Pointer) -> bool:
    """Tell whether the order of a list's items means nothing."""
    return bool(path) and path[-1] in _UNORDERED and not is_data(path)


def path_in(top: Node, node: Node) -> Pointer:
    """Return the path of a node below an activity's node or a resource's properties."""
    return tuple(step.lower() if isinstance(step, str) else step for step in node.pointer[len(top.pointer) :])


def is_empty(value: object) -> bool:
    return not value and not isinstance(value, (str, int, float))


def is_data(path: Pointer) -> bool:
    """Tell whether a path leads to the user's own data, in which no key has a meaning to the service."""
    return not _DATA_KEYS.isdisjoint(path) or path[-2:-1] == ("parameters",)
