"""Where activities stand and what they wait for, in both states of a pipeline."""

from collections.abc import Hashable, Mapping

from adflint.diff.differences import OwnerDiff, Verb, Wiring, WiringEdge, WiringNode
from adflint.diff.matching import Matching
from adflint.diff.secrecy import Hide
from adflint.model import Activity, Pipeline
from adflint.model.pipeline import Block
from adflint.reports.view import branch_name

_MOST_DRAWN_WHOLE = 25
"""Of a pipeline with more activities, only the surroundings of a change are drawn."""

_Pair = tuple[Activity | None, Activity | None]
_Edge = tuple[Activity, Activity, frozenset[str]]


def branch_of(block: Block) -> str:
    """Return "true" or "case 'x'", and "" for a list that is its owner's only one."""
    return f"case '{block.case.content.value}'" if block.case else branch_name(block)


class ActivityPairs:
    """`both_and_either` lists today's activities in order, each with its former self, and then the removed ones."""

    def __init__(self, old: Pipeline | None, new: Pipeline | None, matching: Matching) -> None:
        self._successors = successors = matching.activities(old, new) if old and new else {}
        former = {after: before for before, after in successors.items()}
        self.both_and_either: list[_Pair] = [(former.get(it), it) for it in (new.activities if new else ())]
        self.both_and_either += [(it, None) for it in (old.activities if old else ()) if it not in successors]

    def latest(self, activity: Activity) -> Activity:
        return self._successors.get(activity, activity)

    def place_of(self, activity: Activity) -> tuple[Activity, str] | None:
        return (self.latest(activity.parent), branch_of(activity.block)) if activity.parent else None

    def has_same_dependencies(self, old: Activity | None, new: Activity) -> bool:
        """A name that stays as it was is no change, even where it no longer names anything."""

        def written(activity: Activity | None) -> set[Hashable]:
            return {(it.name.lower(), it.conditions) for it in activity.dependencies} if activity else set()

        def meant(activity: Activity | None) -> set[Hashable]:
            edges = activity.dependencies if activity else ()
            return {((self.latest(it.target) if it.target else it).name.lower(), it.conditions) for it in edges}

        return written(old) == written(new) or meant(old) == meant(new)

    def edges(self, side: int) -> list[_Edge]:
        """Return the dependencies of the old state (0) or the new one (1), between today's activities."""
        found = ((it, edge) for pair in self.both_and_either if (it := pair[side]) for edge in it.dependencies)
        return [(self.latest(edge.target), self.latest(it), edge.conditions) for it, edge in found if edge.target]


def wiring_of(pairs: ActivityPairs, diffs: Mapping[_Pair, OwnerDiff], hide: Hide) -> Wiring | None:
    """Return the graph of a pipeline in which an edge was added or removed, or an activity moved."""
    edges: dict[_Edge, Verb | None] = dict.fromkeys(pairs.edges(0), Verb.REMOVED)
    edges |= {edge: None if edge in edges else Verb.ADDED for edge in pairs.edges(1)}
    if not any(edges.values()) and not any(it.verb is Verb.CHANGED and _is_rewired(it) for it in diffs.values()):
        return None

    by_activity = {it: diffs.get((old, new)) for old, new in pairs.both_and_either if (it := new or old)}
    drawn = set(by_activity)
    if len(drawn) > _MOST_DRAWN_WHOLE:
        touched = {it for it, diff in by_activity.items() if diff and _is_rewired(diff)}
        drawn = touched | {end for edge in edges if not touched.isdisjoint(edge[:2]) for end in edge[:2]}
    nodes: dict[Hashable, WiringNode] = {}

    def node_of(activity: Activity) -> WiringNode:
        parent = None
        if place := pairs.place_of(activity):
            parent = node_of(place[0])
            if place[1]:
                parent = nodes.setdefault(place, WiringNode(len(nodes), hide(place[1]), None, parent))
        diff = by_activity[activity]
        verb = diff and (Verb.RENAMED if diff.former_name and not diff.differences else diff.verb)
        return nodes.setdefault(activity, WiringNode(len(nodes), hide(activity.name), verb, parent))

    for activity in filter(drawn.__contains__, by_activity):
        node_of(activity)
    lines = [
        WiringEdge(nodes[source], nodes[target], hide(" or ".join(sorted(conditions))), verb)
        for (source, target, conditions), verb in edges.items()
        if source in nodes and target in nodes
    ]
    return Wiring(list(nodes.values()), lines, sum(it not in nodes for it in by_activity))


def _is_rewired(diff: OwnerDiff) -> bool:
    return diff.verb is not Verb.CHANGED or any(it.is_place for it in diff.differences)
