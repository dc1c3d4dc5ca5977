"""The graph of a script's streams."""

from collections.abc import Collection, Iterator
from functools import cached_property
from graphlib import CycleError, TopologicalSorter

from adflint.analysis.graphs import reachable
from adflint.dataflows.tree import Script, Statement, Stream

ENDS = frozenset({"sink", "output", "compose", "call"})
"""Where rows leave a script. A flowlet may hold sinks, and an external call acts by itself."""


class Streams:
    """Which transformation feeds which. Where a name is repeated, it means its first transformation."""

    def __init__(self, script: Script) -> None:
        self.statements = script.statements
        self.by_name = {statement.key: statement for statement in reversed(script.statements)}
        self.cycle: list[Statement] = []
        """One cycle of transformations in the direction of flow, if there is any."""
        self.ordered: list[Statement] = []
        """The transformations that no cycle feeds, each after its inputs."""
        sorter = TopologicalSorter({statement: self.inputs(statement) for statement in self.statements})
        try:
            sorter.prepare()
        except CycleError as error:
            self.cycle = error.args[1][:-1]
        while ready := sorter.get_ready():
            self.ordered += ready
            sorter.done(*ready)
        self.sound = not self.cycle and len(self.by_name) == len(self.statements) and not any(self.unknown())
        """Whether the graph is as its author meant, so that what follows from its shape is worth reporting."""

    def inputs(self, statement: Statement) -> list[Statement]:
        """The transformations that `statement` reads, leaving out unknown ones."""
        return [self.by_name[stream.key] for stream in statement.inputs if stream.key in self.by_name]

    def upstream(self, statement: Statement, unless: Collection[str] = ()) -> list[Statement]:
        """The transformations whose rows reach `statement` without passing one of the operations `unless`."""
        return reachable(statement, lambda later: (it for it in self.inputs(later) if it.operation not in unless))

    def unknown(self) -> Iterator[Stream]:
        """Yield the inputs that name no transformation, or no branch of one."""
        for statement in self.statements:
            for stream in statement.inputs:
                origin = self.by_name.get(stream.key)
                if not origin or (stream.branch and stream.branch.lower() not in {b.key for b in origin.branches}):
                    yield stream

    @cached_property
    def ends(self) -> dict[Statement, set[Statement]]:
        """For each transformation, the places where its rows leave the script."""
        ends = {it: {it} if it.operation in ENDS else set() for it in self.statements}
        for statement in reversed(self.ordered):
            for earlier in self.inputs(statement):
                ends[earlier] |= ends[statement]
        return ends
