"""Where an object type comes from, so that a rule can explain why a member is missing from it."""

from enum import Enum, auto

from adflint.model import Activity


class Part(Enum):
    RESULT = auto()
    """What `activity()` gives."""
    ERROR = auto()
    OUTPUT = auto()
    DETAIL = auto()
    """An object within an output, of which only some members are known."""
    ROW = auto()
    """A row of a Lookup's query."""
    ENTRY = auto()
    """An item of Get Metadata's `childItems`."""
    SINKS = auto()
    """The metrics of a data flow, by the name of the sink."""
    RETURN_VALUE = auto()
    TRIGGER = auto()


class Origin:
    """The `origin` of a type. `activity` is set where that activity's own settings decide the members."""

    def __init__(self, part: Part, activity: Activity | None = None) -> None:
        self.part = part
        self.activity = activity
