"""Where activities and resources breach the catalogue's constraints. `catalog/constraints/form.py` has the notation."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from adflint.analysis.schema.resources import is_misspelt
from adflint.analysis.values.queries import as_passed, constants_of
from adflint.catalog.constraints import CONSTRAINTS
from adflint.catalog.constraints.form import FLOW_SINK, FLOW_SOURCE, Condition, Constraint, Flaw, Product
from adflint.model import Activity, DataFlow, Dataset, Dialect, Node, Reference, Resource, once
from adflint.source.document import Json

_Written = dict[str, Json]
"""The plain JSON of all settings, by their dotted paths in lower case."""
_BLANK: tuple[Json, ...] = (None, "", [], {})


class Breach(NamedTuple):
    constraint: Constraint
    label: str
    """The name of what breaches it, for the start of a message."""
    node: Node
    """The place to report, in the file that is being checked."""
    origin: Node
    """The setting of the last condition, or what lacks it, in whichever file."""
    value: str


class _Holder(NamedTuple):
    """Something that has settings, and the references by which it was reached."""

    owner: Activity | Resource
    outer: Node
    settings: Node
    via: tuple[Reference, ...] = ()


class _Setting(NamedTuple):
    node: Node
    parent: Node
    keys: list[str]
    via: tuple[Reference, ...]


def types_constrained(flaw: Flaw) -> frozenset[str]:
    return frozenset(type for it in CONSTRAINTS if it.flaw is flaw for type in it.types)


@once
def breaches_in_resource(resource: Resource) -> Sequence[Breach]:
    dialect = resource.factory.dialect
    if not isinstance(resource, DataFlow):
        is_constrained = _constraints_on(resource.type, dialect) and _candidates_in(resource)
        return tuple(_breaches(_holder(resource), _candidates_in(resource))) if is_constrained else ()
    found: list[Breach] = []
    for type, key, word in ((FLOW_SOURCE, "sources", "Source"), (FLOW_SINK, "sinks", "Sink")):
        for end in resource.settings[key]:
            label = f"{word} '{end.string_at('name')}'"
            found += _breaches(_Holder(resource, end, end), _candidates(type, dialect, {}), label)
    return found


@once
def breaches_in_activity(activity: Activity) -> Sequence[Breach]:
    """Return an activity's own breaches, and those of datasets that it holds or that its arguments cause."""
    ends = {hop: _dataset(activity, hop) for hop in ("input", "output")}
    written = {hop: _written_in(dataset) for hop, (dataset, _) in ends.items() if dataset}
    settings = activity.settings.value if isinstance(activity.settings.value, dict) else {}
    written[""] = _flattened({**settings, "sink": activity.sink.value}, {})
    found = list(_breaches(_holder(activity), _candidates(activity.type, activity.factory.dialect, written)))
    for dataset, reference in ends.values():
        if dataset and dataset.is_inline:
            found += _breaches(_holder(dataset), _candidates_in(dataset))
        elif dataset and reference and dataset.parameters and _candidates_in(dataset):
            its_own = [it.constraint for it in breaches_in_resource(dataset)]
            left = [it for it in _candidates_in(dataset) if it not in its_own]
            found += _breaches(_holder(dataset, (reference,)), left)
    return tuple(found)


def _breaches(holder: _Holder, candidates: Sequence[Constraint], label: str = "") -> Iterator[Breach]:
    for constraint in candidates:
        met = []
        for path, condition in constraint.breach.items():
            setting = _find(holder, path)
            if not setting or not _holds(condition, setting):
                break
            met.append(setting)
        else:
            if not any(is_misspelt(it.parent, *it.keys) for it in met if not it.node):
                last = met[-1]
                value = next(iter(_texts(last) or ()), "")
                yield Breach(constraint, label or holder.owner.label, _place(holder, met), last.node, value)


@once
def _candidates_in(resource: Resource) -> Sequence[Constraint]:
    return _candidates(resource.type, resource.factory.dialect, {"": _written_in(resource)})


def _candidates(type: str, dialect: Dialect, written: dict[str, _Written]) -> Sequence[Constraint]:
    """Return the few constraints that the plain JSON does not rule out.

    `written` has the settings of what is checked under "", and those of its datasets under `input` and `output`.
    """
    found = []
    for path, by_condition in _constraints_on(type, dialect).items():
        value = _written_at(path, written)
        for condition, constraints in by_condition.items():
            if _may_hold(condition, value):
                found += [it for it in constraints if _may_be_breached(it, written)]
    return tuple(found)


@lru_cache(1024)
def _constraints_on(type: str, dialect: Dialect) -> dict[str, dict[Condition, list[Constraint]]]:
    """Return the constraints on a type, by the path and the condition that they begin with."""
    found: dict[str, dict[Condition, list[Constraint]]] = {}
    excluded = Product.DATA_FACTORY if dialect is Dialect.FABRIC else Product.FABRIC
    for constraint in CONSTRAINTS:
        if type in constraint.types and constraint.product is not excluded:
            path, condition = next(iter(constraint.breach.items()))
            found.setdefault(path, {}).setdefault(condition, []).append(constraint)
    return found


def _may_be_breached(constraint: Constraint, written: dict[str, _Written]) -> bool:
    return all(_may_hold(it, _written_at(path, written)) for path, it in constraint.breach.items())


def _may_hold(condition: Condition, value: Json) -> bool:
    if value is None:
        return condition.holds_if_absent
    if isinstance(value, dict):
        return True
    if condition.accepts is None:
        return (value in _BLANK) is condition.holds_if_absent
    return "@" in str(value) or bool(condition.accepts(str(value)))


def _written_at(path: str, written: dict[str, _Written]) -> Json:
    """Return the plain value at a path. An object stands for any value, as it may wrap an expression."""
    way, alternatives = _parsed(path)
    if way not in written or "/" in path:
        return {}
    found = None
    for alternative in alternatives:
        if (value := written[way].get(alternative)) is not None:
            found = value if found is None else {}
    return found


@cache
def _parsed(path: str) -> tuple[str, list[str]]:
    """Return `input` and `a.b`, `a.c` for `input>a.b|c`."""
    way, _, within = path.lower().rpartition(">")
    parent, dot, keys = within.rpartition(".")
    return way, [parent + dot + key for key in keys.split("|")]


@once
def _written_in(resource: Resource) -> _Written:
    return _flattened(resource.settings.value, {}) | {"type": resource.type}


def _flattened(members: Json, found: _Written, prefix: str = "") -> _Written:
    for key, value in members.items() if isinstance(members, dict) else ():
        found[prefix + key.lower()] = value
        if isinstance(value, dict):
            _flattened(value, found, f"{prefix}{key.lower()}.")
    return found


def _holder(owner: Activity | Resource, via: tuple[Reference, ...] = ()) -> _Holder:
    return _Holder(owner, owner.node if isinstance(owner, Activity) else owner.properties, owner.settings, via)


def _dataset(activity: Activity, name: str) -> tuple[Dataset | None, Reference | None]:
    if name == "input":
        return activity.source_dataset, activity.source_reference
    return activity.sink_dataset, activity.sink_reference


def _find(holder: _Holder, path: str) -> _Setting | None:
    """Return the setting at a path, which may be absent, or None if there is no telling."""
    *hops, last = path.split(">")
    for hop in hops:
        target: Resource | None
        if isinstance(holder.owner, Activity) and hop in ("input", "output"):
            target, reference = _dataset(holder.owner, hop)
        else:
            setting = _within(holder, "/linkedServiceName" if hop == "service" else hop)
            reference = setting.node.resource.reference_at(setting.node) if setting else None
            target = reference.target if reference else None
        if target is None:
            return None
        holder = _holder(target, (*holder.via, reference) if reference else holder.via)
    return _within(holder, last)


def _within(holder: _Holder, path: str) -> _Setting | None:
    parent = holder.outer if path == "type" or path[0] == "/" else holder.settings
    *steps, last = path.removeprefix("/").split(".")
    for step in steps:
        if not parent.is_written_out:
            return None
        parent = holder.owner.sink if step == "sink" and isinstance(holder.owner, Activity) else parent[step]
    if not parent.is_written_out:
        return None
    keys = last.split("|")
    node = max((parent[key] for key in keys), key=lambda it: (it.content.value not in _BLANK, bool(it)))
    return _Setting(node, parent, keys, holder.via)


def _holds(condition: Condition, setting: _Setting) -> bool:
    if not setting.node:
        return condition.holds_if_absent
    if condition.accepts is None:
        return (setting.node.content.value in _BLANK) is condition.holds_if_absent
    texts = _texts(setting)
    return texts is not None and all(map(condition.accepts, texts))


def _texts(setting: _Setting) -> list[str] | None:
    """Return all that a setting can be. What a dataset's parameter holds is judged where the argument is given."""
    node = setting.node
    if (text := node.text) is not None:
        return [text]
    if node.is_unknown:
        return None
    if not node.expression:
        values = [node.content.value]
    elif setting.via or node.resource.as_pipeline:
        values = constants_of(node, setting.via) or [None]
    else:
        return None
    return [str(it) for it in values] if all(isinstance(it, str | int) for it in values) else None


def _place(holder: _Holder, met: list[_Setting]) -> Node:
    """Return the last setting that is there. One in another file is stood for by its argument or reference."""
    last = met[-1]
    if last.via:
        passed = as_passed(last.node, last.via[0])
        return passed if last.via[0].arguments_node.contains(passed) else last.via[0].name_node
    present = (it.node for it in reversed(met) if it.node.exists and not it.via)
    return next(present, last.parent if last.parent.exists else holder.outer["name"] or holder.outer)
