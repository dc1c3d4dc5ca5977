"""The result of a comparison. Every value in it is masked already; paths are from the working directory."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Literal, NamedTuple

from adflint.model import Kind
from adflint.source.document import Json

DEPENDS_ON, CONTAINER = "dependsOn", "container"
"""The properties that say where an activity stands in its pipeline."""
SCRIPT = "typeProperties.script"
"""A data flow's script, however it is stored."""
OwnerKind = Kind | Literal["activity", "file"]


class Verb(StrEnum):
    ADDED = "added"
    REMOVED = "removed"
    RENAMED = "renamed"
    CHANGED = "changed"

    @classmethod
    def between(cls, old: object, new: object) -> "Verb":
        return cls.ADDED if old is None else cls.REMOVED if new is None else cls.CHANGED


class Difference(NamedTuple):
    """One property that differs. For a rename, `before` and `after` are names.

    `note` says what the values do not show. With `is_summary`, it stands for them, since they are long lists.
    """

    verb: Verb
    property: str
    before: Json = None
    after: Json = None
    note: str = ""
    is_summary: bool = False
    is_place: bool = False
    """Whether it tells where an activity stands. A malformed setting may have the same `property`."""


class WiringNode(NamedTuple):
    """An activity or a branch. `verb` is None for what is as it was."""

    number: int
    label: str
    verb: Verb | None
    parent: "WiringNode | None"


class WiringEdge(NamedTuple):
    source: WiringNode
    target: WiringNode
    conditions: str
    verb: Verb | None


class Wiring(NamedTuple):
    """Both states of a pipeline as one graph. `left_out` counts the activities that are far from any change."""

    nodes: Sequence[WiringNode]
    edges: Sequence[WiringEdge]
    left_out: int


class OwnerDiff(NamedTuple):
    """What became of a resource, an activity or another file. The `differences` of a new one are all that it says."""

    kind: OwnerKind
    name: str
    verb: Verb
    type: str = ""
    former_name: str | None = None
    differences: Sequence[Difference] = ()
    activities: Sequence["OwnerDiff"] = ()
    wiring: Wiring | None = None
    note: str = ""
    """Why nothing was compared."""


class Affected(NamedTuple):
    kind: Kind
    name: str
    is_changed: bool
    is_removed: bool
    is_stopped: bool


class Unreadable(NamedTuple):
    path: str
    is_old: bool
    reason: str


class FactoryDiff(NamedTuple):
    """`verb` says what became of the factory as a whole, and is None if it is where it was."""

    path: str
    verb: Verb | None
    former_path: str | None
    resources: Sequence[OwnerDiff]
    affected: Sequence[Affected]
    unreadable: Sequence[Unreadable]


class FactoriesDiff(NamedTuple):
    """`other_files` changed too, and were not compared."""

    ref: str
    factories: Sequence[FactoryDiff]
    other_files: Sequence[str]
