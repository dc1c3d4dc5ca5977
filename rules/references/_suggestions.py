"""Which resource a reference to a missing one may have meant."""

import re

from adflint.api import Dataset, Reference, Resource
from adflint.spelling import nearest

from ..copy._connectors import clash

_WORD = r"\d+|[A-Z]+(?![a-z])|[^\W\d_][^\W\d_A-Z]*"
_LEAST_ALIKE = 0.65
_MOST_LETTERS = 2


def meant_by(reference: Reference) -> list[str]:
    """Return the name that the reference misspells, if there is one.

    Teams name resources by a scheme, so the nearest name is mostly that of another store, table or direction, and
    following it would read or overwrite the wrong data. Only a slip within a word counts.
    """
    existing = reference.factory.of_kind(reference.kind)
    guess = existing.get(nearest(reference.name, existing.names))
    return [guess.name] if guess and _is_slip(reference.name, guess.name) and _fits(reference, guess) else []


def _is_slip(written: str, name: str) -> bool:
    ours, theirs = ([word.lower() for word in re.findall(_WORD, it)] for it in (written, name))
    if re.findall(r"\d+", written) != re.findall(r"\d+", name):
        return False
    for end in (0, -1):
        while ours and theirs and ours[end] == theirs[end]:
            del ours[end], theirs[end]
    one, other = "".join(ours), "".join(theirs)
    if abs(len(one) - len(other)) > _MOST_LETTERS:
        return False
    return len(one + other) <= 1 or nearest(other, [one], cutoff=_LEAST_ALIKE) is not None


def _fits(reference: Reference, resource: Resource) -> bool:
    """Tell whether an activity's source or sink is of a dataset's format and store."""
    if not isinstance(resource, Dataset) or reference.activity is None:
        return True
    settings = reference.activity.settings
    side = settings["sink" if "outputs" in reference.node.pointer else "source"]
    store = (side or settings)["storeSettings"]
    return not clash(side.string_at("type"), resource.type) and not clash(store.string_at("type"), resource.store_type)
