"""The function table. Each module declares one category, with every signature beside its implementation."""

from ..signatures import FUNCTIONS
from . import arithmetic, collections, conversions, dates, encodings, logic, logic_apps, references, text  # noqa: F401

__all__ = ["FUNCTIONS"]
