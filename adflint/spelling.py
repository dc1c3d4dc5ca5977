"""Names: their words, their spelling in another case, the nearest to a misspelt one, and lists of them."""

import re
from bisect import bisect
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache

_FEW = 150
"""So many candidates are all compared. Of more, only the neighbours in the alphabet are, so that cost stays linear."""
_NEIGHBOURS = 4
_LONGEST_NAME = 300
_MOST_CHOICES = 20


class _Vocabulary:
    def __init__(self, words: tuple[str, ...]) -> None:
        self.spellings = {word.lower(): word for word in words if len(word) <= _LONGEST_NAME}
        self._forwards = sorted(self.spellings)
        self._backwards = sorted(word[::-1] for word in self.spellings)

    def around(self, name: str) -> Iterable[str]:
        """Return the words worth comparing: a slip leaves the start or the end of a name as it was."""
        if len(self.spellings) <= _FEW:
            return self.spellings
        by_end = (word[::-1] for word in _neighbours(self._backwards, name[::-1]))
        return {*_neighbours(self._forwards, name), *by_end}


_vocabulary = lru_cache(maxsize=16)(_Vocabulary)


def member_key(members: Collection[str], key: str) -> str | None:
    """Return `key` as the object spells it, if the object has it in any case."""
    if key in members:
        return key
    length = len(key)
    for spelt in members:
        if len(spelt) == length and spelt.lower() == key.lower():
            return spelt
    return None


def nearest(name: str, candidates: Iterable[str], *, cutoff: float = 0.7, never: str = "") -> str | None:
    """Return the candidate most like `name`, ignoring case, if one is at least `cutoff` alike and is not `never`."""
    from difflib import get_close_matches

    vocabulary = _vocabulary(tuple(candidates))
    words = [word for word in vocabulary.around(name.lower()) if word != never.lower()]
    matches = get_close_matches(name.lower(), words, n=1, cutoff=cutoff)
    return vocabulary.spellings[matches[0]] if matches else None


def choices_for(name: str, names: Sequence[str]) -> str:
    """Return a sentence that offers what may be meant by a name that does not exist."""
    if guess := nearest(name, names, cutoff=0.5):
        return f"Did you mean '{guess}'?"
    more = ", …" if len(names) > _MOST_CHOICES else "."
    return f"The choices are: {', '.join(names[:_MOST_CHOICES])}{more}" if names else "There are none."


def _neighbours(words: list[str], word: str) -> list[str]:
    at = bisect(words, word)
    return words[max(at - _NEIGHBOURS, 0) : at + _NEIGHBOURS]


def words_of(name: str) -> list[str]:
    """Split a name in any style into words in lower case."""
    return [word.lower() for word in re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+", name)]


def in_words(items: Iterable[str], conjunction: str) -> str:
    """Return `a, b and c`, for one item or more."""
    *others, last = items
    return f"{', '.join(others)} {conjunction} {last}" if others else last
