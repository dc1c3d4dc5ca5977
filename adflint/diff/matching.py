"""Pairs the resources, activities and declarations of two states of a factory, and knows what follows a rename."""

from collections.abc import Callable, Hashable, Iterable
from functools import cache
from typing import TypeVar

from adflint.engine.identity import name_of
from adflint.engine.renames import renamed
from adflint.engine.renames.outlines import ACTIVITY, PARAMETER, VARIABLE, bare, outline_of
from adflint.expressions.parser import parse
from adflint.findings import Pointer, Span
from adflint.model import Activity, Expression, Factory, Kind, Node, Pipeline, ReadKind, Reference, Resource, once
from adflint.model.canonical import term_form
from adflint.model.reads import OWNER_OF_PARAMETER
from adflint.model.resources import FactorySettings
from adflint.source.paths import relative

Thing = TypeVar("Thing")
ResourcePair = tuple[Resource | None, Resource | None]
_PART_BY_READ = dict.fromkeys(OWNER_OF_PARAMETER, PARAMETER)
_PART_BY_READ |= {ReadKind.ACTIVITY: ACTIVITY, ReadKind.VARIABLE: VARIABLE}


def paired_by(old: Iterable[Thing], new: Iterable[Thing], *keys: Callable[[Thing], Hashable]) -> dict[Thing, Thing]:
    """Map old things to new ones by each key in turn. Things with one key pair in order, and a key of None never."""
    pairs: dict[Thing, Thing] = {}
    old, new = list(old), list(new)
    for key in keys:
        waiting: dict[Hashable, list[Thing]] = {}
        for thing in reversed(new):
            waiting.setdefault(key(thing), []).append(thing)
        waiting.pop(None, None)
        pairs |= {thing: others.pop() for thing in old if (others := waiting.get(key(thing)))}
        taken = set(pairs.values())
        old, new = [it for it in old if it not in pairs], [it for it in new if it not in taken]
    return pairs


class Matching:
    """`resources` maps each old resource to what it became. `lost` are resources whose other state is unreadable."""

    def __init__(self, old: Factory, new: Factory, lost: set[Resource]) -> None:
        self._old = old
        before, after = ([it for it in side.resources if it not in lost] for side in (old, new))
        self.resources = paired_by(
            before,
            after,
            lambda it: (name_of(it).lower(), relative(it.path, it.factory.root)),
            lambda it: name_of(it).lower(),
            lambda it: (it.kind, it.alias.lower()) if it.alias else None,
        )
        taken = set(self.resources.values())
        gone = {name_of(it).lower(): it for it in before if it not in self.resources}
        added = {name_of(it).lower(): it for it in after if it not in taken}
        renames = renamed(*({name: outline_of(it) for name, it in side.items()} for side in (gone, added)))
        self.resources |= {gone[former]: added[name] for name, former in renames.items()}
        self.pairs: list[ResourcePair] = [(it, self.resources.get(it)) for it in before]
        taken.update(self.resources.values())
        self.pairs += [(None, it) for it in after if it not in taken]
        self._parts = cache(self._renamed_parts)
        self._keys = cache(self._renamed_keys)

    def activities(self, old: Pipeline, new: Pipeline) -> dict[Activity, Activity]:
        def name(activity: Activity) -> str:
            renamed = self.new_name(old, ACTIVITY, activity.name) if activity.pipeline is old else None
            return renamed or activity.name.lower()

        def place(activity: Activity) -> Hashable:  # Namesakes are a fault, but they get committed.
            block = activity.block
            return name(activity), block.parent and name(block.parent), block.node.key, block.case and block.case.text

        return paired_by(old.activities, new.activities, place, name)

    def new_name(self, old: Resource, part: str, name: str) -> str | None:
        """Return in lower case what an activity, parameter or variable of an old resource was renamed to."""
        return self._parts(old).get(f"{part}/{name.lower()}")

    def new_key(self, old: Node) -> str | None:
        """Return in lower case the key of a declaration or an argument, if what it names was renamed."""
        return self._keys(old.resource).get(old.pointer)

    def follows_rename(self, old: Node, new: Node) -> bool:
        """Tell whether two values differ only in the names of things that were renamed."""
        if reference := _references_by_name(old.resource).get(old.pointer):
            successor = self.resources.get(reference.target) if reference.target else None
            now = _references_by_name(new.resource).get(new.pointer)
            return successor is not None and now is not None and now.target is successor
        if old.key.lower() == "variablename":
            return self.new_name(old.resource, VARIABLE, old.string) == new.string.lower()
        before, after = old.expression, new.expression
        if not (before and after and before.reads and len(before.reads) == len(after.reads)):
            return False
        spans = [
            (one.span, other.span)
            for one, other in zip(before.reads, after.reads, strict=True)
            if one.name and other.name and self._read_as(old.resource, one.kind, one.name) == other.name.lower()
        ]
        return _form_without(before, [it[0] for it in spans]) == _form_without(after, [it[1] for it in spans])

    def _read_as(self, reader: Resource, kind: ReadKind, name: str) -> str | None:
        if kind is ReadKind.GLOBAL_PARAMETER and (declared := self._old.global_parameters.get(name)):
            return self.new_name(declared.node.resource, PARAMETER, name)
        return self.new_name(reader, _PART_BY_READ[kind], name) if kind in _PART_BY_READ else None

    def _renamed_parts(self, old: Resource) -> dict[str, str]:
        new = self.resources.get(old)
        # A data flow declares its parameters in its script, whose lines are shown as they are.
        if new is None or old.kind is Kind.DATA_FLOW:
            return {}
        parts = renamed(outline_of(old).parts, outline_of(new).parts)
        return {former: bare(name) for name, former in parts.items()}

    def _renamed_keys(self, old: Resource) -> dict[Pointer, str | None]:
        parameters = old.global_parameters if isinstance(old, FactorySettings) else old.parameters
        keys = {it.node.pointer: self.new_name(old, PARAMETER, it.name) for it in parameters}
        if pipeline := old.as_pipeline:
            keys |= {it.node.pointer: self.new_name(old, VARIABLE, it.name) for it in pipeline.variables}
        for reference in old.references:
            if target := reference.target:
                keys |= {it.node.pointer: self.new_name(target, PARAMETER, it.name) for it in reference.arguments}
        return keys


@once
def _references_by_name(resource: Resource) -> dict[Pointer, Reference]:
    return {it.name_node.content.pointer: it for it in resource.references if it.target}


def _form_without(expression: Expression, names: list[Span]) -> Hashable:
    text = expression.text
    for start, end in sorted(names, reverse=True):
        text = f"{text[:start]}renamed{text[end:]}"
    return term_form(parse(text))
