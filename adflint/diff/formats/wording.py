"""What the text and the Markdown say: headings, the lines under them, and the closing words."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence

from adflint.diff.differences import (
    CONTAINER,
    SCRIPT,
    Affected,
    Difference,
    FactoriesDiff,
    FactoryDiff,
    OwnerDiff,
    Verb,
)
from adflint.diff.formats.lines import MarkedLine, line_diff
from adflint.model import Kind
from adflint.reports.view import counted, some_of
from adflint.source.document import Json

MARKS = {Verb.ADDED: "+", Verb.REMOVED: "-", Verb.RENAMED: "~", Verb.CHANGED: "~"}
_ONE_LINE = 100
_MOST_OTHER_FILES = 10


def factory_heading(factory: FactoryDiff) -> str:
    what = f"moved from {factory.former_path}" if factory.former_path else factory.verb
    return f"Factory at {factory.path}" + (f": {what}" if what else "")


def heading(owner: OwnerDiff) -> str:
    """Return "Pipeline 'Load': renamed from 'Fetch'"."""
    noun, name = owner.kind[0].upper() + owner.kind[1:], f"'{owner.name}'"
    if owner.type and owner.kind == "activity":
        noun = f"{owner.type.removesuffix('Activity')} activity"
    elif owner.type and owner.verb is not Verb.CHANGED:
        name += f" ({owner.type})"
    what = owner.verb if owner.former_name is None else f"renamed from '{owner.former_name}'"
    return f"{noun} {name}: {what}"


def body(owner: OwnerDiff, depth: int = 0) -> Iterator[tuple[int, MarkedLine]]:
    """Yield the lines under a heading, each with its depth."""
    if owner.note:
        yield depth, ("!", owner.note)
    for difference in owner.differences:
        if difference.is_place:
            yield depth, (MARKS[difference.verb], _place(difference))
        else:
            yield from _lines(difference, depth)
    for activity in owner.activities:
        yield depth, (MARKS[activity.verb], heading(activity))
        yield from body(activity, depth + 1)


def _lines(difference: Difference, depth: int) -> Iterator[tuple[int, MarkedLine]]:
    verb, path, before, after, note, *_ = difference
    mark, label = MARKS[verb], path.removeprefix("typeProperties.").removesuffix(".referenceName") or "content"
    remark = f" ({note})" if note else ""
    values = [after] if verb is Verb.ADDED else [before] if verb is Verb.REMOVED else [before, after]
    inline = " -> ".join(json.dumps(it, ensure_ascii=False) for it in values)
    if len(values) == 1 and isinstance(values[0], dict) and list(values[0]) == ["name"] and label.endswith("]"):
        yield depth, (mark, label)
    elif difference.is_summary:
        yield depth, (mark, f"{label}: {note}")
    elif verb is Verb.RENAMED:
        yield depth, (mark, f"{label}: renamed from '{before}'")
    elif not any(isinstance(it, str) and "\n" in it.strip() for it in values) and (
        len(inline) <= _ONE_LINE or (len(values) == 1 and not isinstance(values[0], list))
    ):
        yield depth, (mark, f"{label}: {inline}{remark}")
    else:
        old, new = None if verb is Verb.ADDED else _as_text(before), None if verb is Verb.REMOVED else _as_text(after)
        if not note and old and new and old.split() == new.split():
            remark = " (only spacing or line ends)"
        yield depth, (mark, f"{label}:{remark}")
        yield from ((depth + 1, line) for line in line_diff(old, new, is_script=path == SCRIPT))


def _as_text(value: Json) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, indent=2)


def _place(difference: Difference) -> str:
    if difference.property == CONTAINER:
        was, now = (it or "the top level" for it in (difference.before, difference.after))
        return f"inside {now}" if difference.verb is Verb.ADDED else f"moved from {was} to {now}"
    before, after = (list(map(_dependency, it or ())) for it in (difference.before, difference.after))
    if difference.verb is Verb.ADDED:
        return f"runs after {', '.join(after)}"
    added, removed = [it for it in after if it not in before], [it for it in before if it not in after]
    parts = [f"now {'also ' * (len(added) < len(after))}runs after {', '.join(added)}"] if added else []
    parts += [f"no longer runs after {', '.join(removed)}"] if removed else []
    return f"rewired: {'; '.join(parts)}"


def _dependency(edge: Json) -> str:
    conditions = " or ".join(edge["dependencyConditions"]) or "no condition"
    return f"'{edge['activity']}'" + ("" if conditions == "Succeeded" else f" ({conditions})")


def impact(affected: Sequence[Affected]) -> list[tuple[str, str]]:
    """Return the groups of what is affected. Other changed resources than pipelines and triggers go without saying."""
    groups: dict[str, list[str]] = {}
    for it in affected:
        if it.is_removed or (it.is_changed and it.kind not in (Kind.PIPELINE, Kind.TRIGGER)):
            continue
        if it.kind is Kind.PIPELINE:
            title = "Pipelines that changed" if it.is_changed else "Pipelines that use or call what changed"
        elif it.kind is Kind.TRIGGER:
            title = "Triggers that are stopped" if it.is_stopped else "Triggers that will run it"
        else:
            title = f"{it.kind.capitalized}s that use what changed"
        groups.setdefault(title, []).append(it.name)
    return [(f"{title} ({len(names):,})", ", ".join(names)) for title, names in sorted(groups.items())]


def worth_showing(diff: FactoriesDiff) -> list[FactoryDiff]:
    return [it for it in diff.factories if it.resources or it.verb]


def closing(diff: FactoriesDiff) -> Iterator[str]:
    """Yield the totals, and all that was not compared."""
    resources = [it for factory in diff.factories for it in factory.resources]
    counts = Counter(it.verb if it.former_name is None else Verb.RENAMED for it in resources)
    parts = ", ".join(f"{counts[verb]:,} {verb}" for verb in Verb if counts[verb])
    since = f"since the merge base with {diff.ref}"
    yield f"Resources {since}: {parts}." if parts else f"No resource has changed {since}."
    if paths := [it.path for factory in diff.factories for it in factory.unreadable if not it.is_old]:
        yield f"Could not read {some_of(paths)}, so more may have changed or be affected."
    if others := diff.other_files:
        yield f"{counted(len(others), 'other file')} changed, not compared here: {some_of(others, _MOST_OTHER_FILES)}."
