"""One merge, as the plan tells of it and as it is checked."""

from dataclasses import dataclass, field
from enum import StrEnum

from adflint.refactor.parameterize.proof import Trial


class Sort(StrEnum):
    """What is merged. The values are for counting them."""

    PIPELINES = "pipeline"
    COPIES = "Copy activity"
    DATASETS = "dataset"


class UnmergeableError(Exception):
    """A group turns out not to merge. The message follows "because"."""


@dataclass(eq=False)
class Rewrite:
    """`members` become the one thing that `title` shows. `paths` are the files that this changes."""

    sort: Sort
    title: str
    members: list[str]
    paths: set[str]
    lists: list[tuple[str, list[str]]] = field(default_factory=list)
    """What becomes of the members: each phrase with the names that follow it."""
    remarks: list[str] = field(default_factory=list)
    is_new: bool = True
    trials: list[Trial] = field(default_factory=list)
