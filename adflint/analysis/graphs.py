"""Cycles and order in a directed graph, without recursion, since chains can be thousands long."""

from collections.abc import Callable, Collection, Hashable, Iterable, Iterator
from typing import TypeVar

Vertex = TypeVar("Vertex", bound=Hashable)


def components(vertices: Iterable[Vertex], targets: Callable[[Vertex], Iterable[Vertex]]) -> Iterator[list[Vertex]]:
    """Yield the strongly connected components, each after those that it leads to (Gabow's algorithm)."""
    position: dict[Vertex, int] = {}
    placed: set[Vertex] = set()
    unplaced: list[Vertex] = []
    group_starts: list[int] = []
    path: list[tuple[Vertex | None, Iterator[Vertex]]] = [(None, iter(vertices))]
    while path:
        vertex, remaining = path[-1]
        target = next(remaining, None)
        if target is None:
            path.pop()
            if vertex is not None and group_starts[-1] == position[vertex]:
                group = unplaced[group_starts.pop() :]
                del unplaced[position[vertex] :]
                placed.update(group)
                yield group
        elif target not in position:
            position[target] = len(unplaced)
            group_starts.append(len(unplaced))
            unplaced.append(target)
            path.append((target, iter(targets(target))))
        elif target not in placed:
            while group_starts[-1] > position[target]:
                group_starts.pop()


def _breadth_first(start: Vertex, targets: Callable[[Vertex], Iterable[Vertex]]) -> dict[Vertex, Vertex]:
    """Return the vertices that `start` leads to, nearest first, each with the one before it on a shortest way."""
    came_from: dict[Vertex, Vertex] = {}
    found = [start]
    for vertex in found:
        for target in targets(vertex):
            if target not in came_from:
                came_from[target] = vertex
                found.append(target)
    return came_from


def reachable(start: Vertex, targets: Callable[[Vertex], Iterable[Vertex]]) -> list[Vertex]:
    """Return the other vertices that `start` leads to, nearest first."""
    return [vertex for vertex in _breadth_first(start, targets) if vertex != start]


def shortest_cycle(
    start: Vertex, group: Collection[Vertex], targets: Callable[[Vertex], Iterable[Vertex]]
) -> list[Vertex]:
    """Return the vertices on a shortest way from `start` back to it within its group, or none if there is no way."""
    members = set(group)
    came_from = _breadth_first(start, lambda vertex: (it for it in targets(vertex) if it in members))
    cycle = [came_from[start]] if start in came_from else []
    while cycle and cycle[-1] != start:
        cycle.append(came_from[cycle[-1]])
    return cycle[::-1]
