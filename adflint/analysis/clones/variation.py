"""Which constants of an activity can move into a list or an argument, and in what else clones have to agree exactly."""

import json
from collections.abc import Hashable, Iterator, Mapping
from typing import NamedTuple

from adflint.analysis.clones.clone_key import MAPPING, STRUCTURAL
from adflint.analysis.clones.datasets import can_move
from adflint.analysis.schema.index import shape_at
from adflint.analysis.secrets.vocabulary import may_be_secret
from adflint.analysis.secrets.written import holds_secret
from adflint.analysis.setting_names import key_of_setting
from adflint.analysis.suppressions import suppressions_in
from adflint.expressions.calls import function_of
from adflint.expressions.tree import Access, Literal, Term, Text
from adflint.findings import Pointer
from adflint.model import Activity, Dataset, Kind, Node
from adflint.model.canonical import is_empty, settings_of, term_form, value_form
from adflint.source.document import Json

ExactForm = dict[Pointer, Hashable]
"""The canonical form of each value by its path, but only the type of a constant that can move, and a dataset itself."""

_APART = frozenset({("description",), ("dependson",)})
# The schemas say nothing of the members of these, whose values are evaluated all the same.
_ARGUMENT_LISTS = ("parameters", "additionalcolumns", "formatsettings", "headers")
# Text that is written for an array or an object may be parsed, where computed text is not.
_SIMPLE_TYPES = ("string", "int", "float")


class MovableValue(NamedTuple):
    """A value that can move: a whole setting, or with `term` a piece of text within its expression."""

    path: Pointer
    node: Node
    value: Json
    term: Term | None = None


class Variation(NamedTuple):
    """Activities with equal forms have constants that correspond one to one."""

    form: ExactForm
    constants: list[MovableValue]


def variation_of(activity: Activity, positions: Mapping[str, int], *, open_mapping: bool = False) -> Variation:
    """`positions` stand for the names of activities."""
    # Parameters and a loop's items are shown in monitoring, which the activity's input then is not.
    is_secure = activity.policy["secureInput"].boolean is True
    datasets = {it.name_node.pointer: it.target for it in activity.references if it.kind is Kind.DATASET}
    declared_types = dict(_declared_types(activity))
    form: ExactForm = {}
    constants: list[MovableValue] = []

    mapping = activity.settings["translator"]
    # A mapping is long, so one without expressions is taken as a whole.
    text = json.dumps(mapping.value, sort_keys=True) if mapping.is_written_out and mapping else ""
    is_plain = bool(text) and '"@' not in text and "@{" not in text
    may_move = is_plain and open_mapping and not is_secure
    if may_move and not (holds_secret(mapping) or activity.pipeline.conventions.is_unknown(text)):
        form[MAPPING] = "any", "mapping"
        constants.append(MovableValue(MAPPING, mapping, mapping.value))
    elif is_plain:
        form[MAPPING] = text
    for path, node in settings_of(activity, _APART | {MAPPING} if is_plain else _APART, with_empty=True):
        if is_empty(node.value) and path[0] != "typeproperties" and path[-2:-1] != ("parameters",):
            continue
        declared = declared_types.get(node.pointer, "string")
        is_fixed = is_secure or declared == "securestring" or not STRUCTURAL.isdisjoint(path)
        if isinstance(dataset := datasets.get(node.pointer), Dataset):
            form[path] = dataset.name.lower() if is_secure else dataset
        elif (expression := node.expression) and expression.term:
            is_open = not is_fixed and not _is_sensitive(node)
            pieces = [it for it in _texts_in(expression.term) if is_open and can_move(it.value)]
            moving = {it.value for it in pieces}
            form[path] = term_form(
                expression.term,
                lambda text, moving=moving: None if text in moving else text,  # type: ignore[misc]
                lambda name: positions.get(name.lower(), name.lower()),
            )
            constants += (MovableValue(path, node, it.value, it) for it in pieces)
        elif (
            not is_fixed and declared in _SIMPLE_TYPES and is_movable(node) and _takes_expression(activity, path, node)
        ):
            form[path] = "any", type(node.value).__name__
            constants.append(MovableValue(path, node, node.value))
        else:
            form[path] = value_form(node)
    silenced = suppressions_in(activity.pipeline) if activity.description else ()
    form["suppressions",] = frozenset(it.name for it in silenced if it.owner is activity)
    return Variation(form, constants)


def is_movable(constant: Node) -> bool:
    return can_move(constant.value) and not _is_sensitive(constant)


def _is_sensitive(node: Node) -> bool:
    """Tell whether a value may be a secret, or is for deployment to fill in."""
    text = node.string
    # Code often holds `key =` or `code =`, so only an address is judged by the strictest measure.
    is_address = "://" in text or ("?" in text and " " not in text)
    return node.is_unknown or holds_secret(node) or may_be_secret(key_of_setting(node), text if is_address else "")


def _declared_types(activity: Activity) -> Iterator[tuple[Pointer, str]]:
    """Yield the place of each argument, with the type of its parameter."""
    for reference in (it for it in activity.references if it.arguments_node):
        declared = target.parameters if (target := reference.target) else ()
        yield from ((reference.arguments_node[it.name].content.pointer, it.type) for it in declared)


def _takes_expression(activity: Activity, path: Pointer, node: Node) -> bool:
    if activity.sets_return_value or path[-1] == "name" or path[:2] == ("typeproperties", "cases"):
        return False
    properties = activity.pipeline.properties
    shape = shape_at(
        "pipeline", {"properties": properties.value}, ("properties", *node.pointer[len(properties.pointer) :])
    )
    if shape:
        return shape.takes_expression or shape.takes_anything
    named = path[:-1] if path[-1] == "value" and len(path) > 2 and not _is_argument_list(path[-2]) else path
    return len(named) > 1 and _is_argument_list(named[-2])


def _is_argument_list(step: str | int) -> bool:
    return isinstance(step, str) and step.endswith(_ARGUMENT_LISTS)


def _texts_in(term: Term) -> Iterator[Literal | Text]:
    """Yield the pieces of text that are data, from left to right. The names of members and activities are not."""
    if isinstance(term, (Literal, Text)):
        if isinstance(term.value, str):
            yield term
    elif isinstance(term, Access) and term.member is not None:
        yield from _texts_in(term.target)
    elif not ((function := function_of(term)) and function.reads == "scope"):
        for child in term.children:
            yield from _texts_in(child)
