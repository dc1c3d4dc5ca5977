"""Paths into a resource, as azure.datafactory.tools and JSONPath write them."""

import re
from typing import NamedTuple

from adflint.model import Node

_QUOTED = r"""'[^']*'|"[^"]*\""""
_STEP = (
    rf"(?P<deep>\.(?=\.))?\.?(?:(?P<key>{_QUOTED}|[^.\[\]'\"$()]+)|\[\s*(?:(?P<item>\d{{1,9}}|\*|{_QUOTED})"
    rf"|\?\(\s*@\.(?P<field>[\w.]+)\s*==?\s*(?P<wanted>{_QUOTED})\s*\))\s*\])"
)
_MOST_STEPS = 100


class PathStep(NamedTuple):
    """`name` is a key, an item's name or index, or `*`. With a `field`, it is what an item must have there."""

    name: str
    field: str = ""
    at_any_depth: bool = False


def parse_path(path: str) -> list[PathStep] | None:
    """Return None for a path in a syntax that is not known here, or with a token."""
    steps: list[PathStep] = []
    at = 0
    while at < len(path):
        if (step := re.compile(_STEP).match(path, at)) is None or len(steps) > _MOST_STEPS:
            return None
        name = step["key"] or step["item"] or step["wanted"]
        name = name[1:-1] if name[0] in "'\"" else name.strip()
        steps.append(PathStep(name, step["field"] or "", bool(step["deep"])))
        at = step.end()
    return steps or None


def follow(start: Node, steps: list[PathStep]) -> tuple[list[Node], int]:
    """Return the nodes at the last step that leads anywhere, and the number of steps taken."""
    nodes = [start]
    for taken, step in enumerate(steps):
        holders = {it.pointer: it for node in nodes for it in (node.walk() if step.at_any_depth else [node])}
        if not (found := [child for node in holders.values() for child in _step(node, step)]):
            return nodes, taken
        nodes = found
    return nodes, len(steps)


def _step(node: Node, step: PathStep) -> list[Node]:
    if step.field:
        return [it for it in node.select("*") if any(found.value == step.name for found in it.select(step.field))]
    if step.name == "*":
        return node.select("*")
    if isinstance(node.value, list):
        if step.name.isdecimal() and len(step.name) < 10:
            return [it for it in [node[int(step.name)]] if it.exists]
        named = [item for item in node if item.string_at("name").lower() == step.name.lower()]
        # PowerShell reads a key of an array from each of its items.
        return named or [it for item in node if (it := item[step.name]).exists]
    return [it for it in [node[step.name]] if it.exists]
