"""Splits the canonical form of an activity or a pipeline into a key, in which clones agree, and its constants."""

from collections.abc import Hashable, Mapping

from adflint.analysis.clones.datasets import COSMETIC, clones_of, places_of
from adflint.analysis.clones.groups import Values
from adflint.analysis.setting_names import key_of_setting
from adflint.model import Activity, Dataset, Node, Pipeline
from adflint.model.canonical import settings_of, term_form, value_form
from adflint.model.node import member

_IGNORED = COSMETIC | {("userproperties",), ("dependson",)}
# The service takes no expression for these, or they are the very logic, so clones must agree in them.
STRUCTURAL = frozenset(
    {
        *("type", "referencename", "variablename", "method", "state", "oninactivemarkas", "policy"),
        *("writebehavior", "tableoption", "copybehavior", "translator", "fieldlist", "partitionoption"),
    }
)
MAPPING = ("typeproperties", "translator")


def clone_key(
    owner: Activity | Pipeline, positions: Mapping[str, int], *, with_mapping: bool = True
) -> tuple[Hashable, Values]:
    """Return the key and the constants, leaving out inner activities and dependencies.

    Expressions know activities by their `positions`, not by their names.
    """
    values: list[tuple[str, object]] = []
    references = owner.references if isinstance(owner, Activity) else ()
    datasets = {it.name_node.pointer: target for it in references if isinstance(target := it.target, Dataset)}

    def blanked(node: Node, is_structural: bool) -> Hashable:
        # A reference to one of a group of datasets is as good as one to the group, with its places as arguments.
        if datasets and (dataset := datasets.get(node.pointer)) and (clones := clones_of(dataset)):
            values.extend(places_of(dataset))
            return clones.members[0].name
        if is_structural or type(node.value) not in (str, int, float):
            return value_form(node)
        if not (isinstance(node.value, str) and "@" in node.value and (expression := node.expression)):
            values.append((key_of_setting(node), node.value))
            return type(node.value).__name__
        if expression.term is None:
            return expression.text
        return term_form(expression.term, lambda it: values.append(("text", it)), lambda it: positions.get(it.lower()))

    settings = settings_of(owner, _IGNORED if with_mapping else _IGNORED | {MAPPING})
    key = [(path, blanked(node, not STRUCTURAL.isdisjoint(path))) for path, node in settings]
    return tuple(key), values


def rough_key(activity: Activity) -> Hashable:
    """Return a cheap part of the key: the type, what is used, and the size of a mapping."""
    used = [(isinstance(target := it.target, Dataset) and clones_of(target)) or it.name for it in activity.references]
    mappings = member(member(activity.settings.value, "translator"), "mappings") if activity.type == "Copy" else None
    return activity.type, frozenset(used), len(mappings) if isinstance(mappings, list) else 0
