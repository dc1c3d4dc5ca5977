"""What every reader gives: sets of replaced values, each tied to the members of the factory that it replaces."""

from collections.abc import Sequence
from enum import Enum
from typing import NamedTuple

from adflint.findings import Location, Pointer
from adflint.model import Node
from adflint.model.deployment_file import DeploymentFile
from adflint.source.document import Json

REMOVED = object()
"""The value of an override that takes a property away."""


class Target(NamedTuple):
    """A member that is replaced; or, with `finds`, a string in which these texts are."""

    node: Node
    finds: tuple[str, ...] = ()


class MissKind(Enum):
    NO_RESOURCE = 1
    NO_PROPERTY = 2
    NOT_EXPOSED = 3


class Miss(NamedTuple):
    """Why an override replaces nothing."""

    kind: MissKind
    message: str
    guess: str | None = None
    """What may be meant by the text at the override's location."""
    node: Node | None = None
    """The property that is not exposed."""
    doubt: str | None = None
    """A sentence that says why this may do no harm."""


class Override(NamedTuple):
    """One key, row or entry. A value with a token is an `Unknown`."""

    key: str
    location: Location
    value: Json
    value_location: Location
    targets: Sequence[Target] = ()
    miss: Miss | None = None
    global_parameter: str = ""
    """The global parameter that it sets, if git may lack that."""


class OverrideSet(NamedTuple):
    """What one file or workflow step gives one environment, or every environment if it names none."""

    file: DeploymentFile
    environment: str
    location: Location
    overrides: Sequence[Override] = ()
    is_open: bool = False
    """Whether it may replace more than can be seen, as when the file is broken or a variable holds the overrides."""


class Malformed(NamedTuple):
    """A part of a deployment file that its tool refuses. `subject` tells it from others in the file."""

    location: Location
    message: str
    help: str
    subject: str = ""


Reading = OverrideSet | Malformed


def is_in_line(one: Pointer, other: Pointer) -> bool:
    """Tell whether two members are the same, or one holds the other."""
    return one[: len(other)] == other[: len(one)]
