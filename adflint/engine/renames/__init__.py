"""Tells what was renamed between two states of a factory: `Renames(outlines_of(old), outlines_of(new))`.

A rename is a name that is gone, paired with a new name of the same kind whose content is alike. The earlier state may
be a factory from git or the outlines that a baseline stored. Git's own detection will not do: it overlooks untracked
files, loses a file that was also reformatted, and does not look inside one.
"""

from functools import cache, cached_property

from adflint.engine.renames.outlines import Outlines
from adflint.engine.renames.sketches import paired


class Renames:
    """All names are as in `Outlines`."""

    def __init__(self, old: Outlines, new: Outlines) -> None:
        self._old, self._new = old, new
        self.parts = cache(self._parts)

    @cached_property
    def resources(self) -> dict[str, str]:
        """The former name of each renamed resource, by its new one."""
        return renamed(self._old, self._new)

    def _parts(self, resource: str) -> dict[str, str]:
        """Return the former names of the renamed activities, parameters and variables in one of today's resources."""
        old, new = self._old.get(self.resources.get(resource, resource)), self._new.get(resource)
        return renamed(old.parts, new.parts) if old and new else {}


def renamed(old: Outlines, new: Outlines) -> dict[str, str]:
    """Return the former name of each thing that was renamed, by its new one."""
    gone, added = _by_kind(old.keys() - new.keys()), _by_kind(new.keys() - old.keys())
    found: dict[str, str] = {}
    for kind in gone.keys() & added.keys():
        if before := {name: sketch for name in gone[kind] if (sketch := old[name].sketch)}:
            found |= paired(before, {name: sketch for name in added[kind] if (sketch := new[name].sketch)})
    return found


def _by_kind(names: set[str]) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for name in names:
        found.setdefault(name.partition("/")[0], []).append(name)
    return found
