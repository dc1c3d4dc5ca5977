"""The differences as one flat list, for scripts."""

from collections.abc import Iterator

from adflint.diff.differences import Difference, FactoriesDiff, OwnerDiff, Verb
from adflint.model import Kind
from adflint.reports.safety import inert_json
from adflint.source.document import Json

_Entry = dict[str, Json]


def render(diff: FactoriesDiff) -> str:
    changes: list[_Entry] = []
    affected: list[_Entry] = []
    for factory in diff.factories:
        where = {"factory": factory.path} if len(diff.factories) > 1 else {}
        for resource in factory.resources:
            owner = {
                "kind": resource.kind.key if isinstance(resource.kind, Kind) else resource.kind,
                "name": resource.name,
            }
            changes += [owner | entry | where for entry in _entries(resource)]
        affected += [{"kind": it.kind.key, "name": it.name} | where for it in factory.affected]
    report = {
        "version": 1,
        "changes": changes,
        "affected": affected,
        "factories": [{"path": it.path, "change": it.verb, "before": it.former_path} for it in diff.factories],
        "unreadable": [
            {"path": it.path, "side": "before" if it.is_old else "after", "reason": it.reason}
            for factory in diff.factories
            for it in factory.unreadable
        ],
        "otherFiles": diff.other_files,
    }
    return inert_json(report, indent=2)


def _entries(owner: OwnerDiff) -> Iterator[_Entry]:
    activity = owner.name if owner.kind == "activity" else None
    inner = [_entry(activity, it) for it in owner.differences]
    inner += [entry for it in owner.activities for entry in _entries(it)]
    if owner.former_name is not None:
        yield _entry(activity, Difference(Verb.RENAMED, "", owner.former_name, owner.name))
    if owner.verb is Verb.CHANGED and not owner.note:
        yield from inner
    else:
        whole = _entry(activity, Difference(owner.verb, "", note=owner.note))
        yield whole | ({"type": owner.type} if owner.type else {}) | ({"contents": inner} if inner else {})


def _entry(activity: str | None, difference: Difference) -> _Entry:
    verb, label, before, after, note, *_ = difference
    entry = {"activity": activity, "change": verb, "property": label or None, "before": before, "after": after}
    return entry | ({"note": note} if note else {})
