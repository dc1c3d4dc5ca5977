"""Keeps the steps of a run within limits."""

from adflint.engine.sources import Sources
from adflint.expressions.values import Value
from adflint.findings import Location
from adflint.model import Factory
from adflint.simulation.runs import RunStep
from adflint.source.paths import relative

MOST_STEPS = 200_000
MOST_CHARACTERS = 300_000_000
"""In the settings of all steps."""
_CHARACTERS_PER_VALUE = 20
_DEEPEST_VALUE = 100


class LimitError(Exception):
    """The run has reached a limit. The activity fails with all that it runs in, and the run ends there."""


class Transcript:
    def __init__(self, factory: Factory) -> None:
        self.steps: list[RunStep] = []
        self._size = 0
        self._sources = Sources(factory)

    def admit(self, values: Value, depth: int = 0) -> None:
        """Count the values of a step against the limits."""
        if len(self.steps) > MOST_STEPS:
            raise LimitError(f"The run has more than {MOST_STEPS:,} steps, where adflint stops.")
        if depth > _DEEPEST_VALUE:
            raise LimitError(f"A value nests more than {_DEEPEST_VALUE} levels deep, where adflint stops.")
        self._size += _CHARACTERS_PER_VALUE * len(values)
        for value in values:
            if isinstance(value, str):
                self._size += len(value)
            elif isinstance(value, (dict, list)):
                self.admit(value.values() if isinstance(value, dict) else value, depth + 1)
        if self._size > MOST_CHARACTERS:
            raise LimitError(f"The run's values take more than {MOST_CHARACTERS:,} characters, where adflint stops.")

    def place_of(self, location: Location) -> str | None:
        try:
            start = self._sources.place(location).start
        except LookupError:  # An environment has added the setting.
            return None
        return f"{relative(location.path)}:{start.line}:{start.column}"
