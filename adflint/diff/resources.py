"""Compares two states of one resource, either of which may be missing."""

from collections.abc import Iterator, Mapping, Sequence

from adflint.diff.code import code_differences, code_in
from adflint.diff.differences import CONTAINER, DEPENDS_ON, Difference, OwnerDiff, OwnerKind, Verb
from adflint.diff.matching import Matching, ResourcePair
from adflint.diff.secrecy import Hide
from adflint.diff.settings import SettingsComparer
from adflint.diff.tree import Subtree, tree_of
from adflint.diff.wiring import ActivityPairs, branch_of, wiring_of
from adflint.engine.masking import Masker
from adflint.findings import Pointer
from adflint.model import Activity, Node, Resource
from adflint.model.canonical import path_in
from adflint.model.resources import GlobalParameterSet
from adflint.source.document import Json
from adflint.source.paths import relative

# What the service or an export writes around the properties.
_ENVELOPE = ("properties", "type", "id", "etag", "apiversion", "dependson", "$schema")

_Owner = Resource | Activity | None


def resource_diff(
    kind: OwnerKind, pair: ResourcePair, matching: Matching, wider: Masker, without: Mapping[Resource, list[Pointer]]
) -> OwnerDiff | None:
    """Return None if nothing but form changed. `without` has paths to leave out of either state."""
    old, new = pair
    hide = wider.with_files({it.document for it in pair if it}).message
    if new is None:
        return _owner_diff(kind, old, new, [], hide)
    settings = SettingsComparer(matching, hide)
    code = [None if kind == "file" else code_in(it) for it in pair]
    before, after = (
        _own_tree(it, [*without.get(it, ()), *(text.paths if text else ())], is_new=old is None) if it else None
        for it, text in zip(pair, code, strict=True)
    )
    differences = [
        *settings.differences(before, after),
        *settings.differences(_envelope(old), _envelope(new)),
        *code_differences(code[0], code[1], hide),
    ]
    if old and kind != "file" and old.name == new.name and file_of(old) != file_of(new):
        differences.append(Difference(Verb.CHANGED, "file", hide(file_of(old)), hide(file_of(new))))
    pairs = ActivityPairs(old.as_pipeline if old else None, new.as_pipeline, matching)
    activities = {it: diff for it in pairs.both_and_either if (diff := _activity_diff(*it, pairs, settings))}
    diff = _owner_diff(kind, old, new, differences, hide, list(activities.values()))
    return diff._replace(wiring=wiring_of(pairs, activities, hide)) if diff and old else diff


def _owner_diff(
    kind: OwnerKind, old: _Owner, new: _Owner, found: list[Difference], hide: Hide, inner: Sequence[OwnerDiff] = ()
) -> OwnerDiff | None:
    verb, either = Verb.between(old, new), new or old
    former_name = hide(old.name) if old and new and old.name != new.name else None
    if either is None or (verb is Verb.CHANGED and not (found or inner or former_name)):
        return None
    if verb is Verb.ADDED:  # What is new had no default before.
        found = [it._replace(verb=verb, before=None) for it in found]
    return OwnerDiff(kind, hide(either.name), verb, hide(either.type), former_name, found, inner)


def _own_tree(resource: Resource, without: list[Pointer], *, is_new: bool) -> Subtree | None:
    if isinstance(resource, GlobalParameterSet):  # Its keys are the user's names, and one of them may be "name".
        return tree_of(resource.node, [(key.lower(),) for key, _ in resource.node.members() if key != "properties"])
    without.append(("$schema",))
    if is_new and resource.type:
        without.append(("type",))
    if resource.as_pipeline and _holds_only_objects(resource.properties["activities"]):
        without.append(("activities",))
    return tree_of(resource.properties, without)


def _activity_diff(
    old: Activity | None, new: Activity | None, pairs: ActivityPairs, settings: SettingsComparer
) -> OwnerDiff | None:
    differences: list[Difference] = []
    if new:
        differences += _place_differences(old, new, pairs, settings.hide)
        differences += settings.differences(_activity_tree(old) if old else None, _activity_tree(new, is_new=not old))
    return _owner_diff("activity", old, new, differences, settings.hide)


def _place_differences(old: Activity | None, new: Activity, pairs: ActivityPairs, hide: Hide) -> Iterator[Difference]:
    def container(activity: Activity) -> str | None:
        parent, branch = activity.parent, branch_of(activity.block)
        return hide(f"'{parent.name}'" + (f" ({branch})" if branch else "")) if parent else None

    def dependencies(activity: Activity) -> Json:
        edges = activity.dependencies
        return [{"activity": hide(it.name), "dependencyConditions": sorted(map(hide, it.conditions))} for it in edges]

    verb = Verb.between(old, new)
    if (old and pairs.place_of(old)) != pairs.place_of(new):
        yield Difference(verb, CONTAINER, old and container(old), container(new), is_place=True)
    if not pairs.has_same_dependencies(old, new):
        yield Difference(verb, DEPENDS_ON, old and dependencies(old), dependencies(new), is_place=True)
    if _cases(old) != _cases(new):
        yield Difference(verb, "typeProperties.cases", list(map(hide, _cases(old))), list(map(hide, _cases(new))))


def file_of(resource: Resource) -> str:
    """Return a resource's path in its factory. Which part of an export holds it means nothing."""
    return "" if resource.factory.is_generated else relative(resource.path, resource.factory.root)


def _envelope(resource: Resource | None) -> Subtree | None:
    if resource is None or resource.properties is resource.node:
        return None
    return tree_of(resource.node, [(key,) for key in _ENVELOPE])


def _activity_tree(activity: Activity, *, is_new: bool = False) -> Subtree | None:
    """Leave out what is compared by name. What is too malformed for that stays, as a setting like any other."""
    lists = [block.node for block in activity.blocks if block.case is None]
    lists += [activity.node["dependsOn"]] * all(it["activity"].string for it in activity.node["dependsOn"])
    cases = [block for block in activity.blocks if block.case is not None]
    if all(block.case and (not block.node or _holds_only_objects(block.node)) for block in cases):
        lists.append(activity.settings["cases"])
    without = [path_in(activity.node, it) for it in lists if _holds_only_objects(it)]
    return tree_of(activity.node, [*without, ("type",)] if is_new else without)


def _holds_only_objects(node: Node) -> bool:
    return isinstance(node.value, list) and all(isinstance(item, dict) for item in node.value)


def _cases(activity: Activity | None) -> list[str]:
    return sorted(str(block.case.content.value) for block in activity.blocks if block.case) if activity else []
