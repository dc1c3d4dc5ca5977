"""Names for what a rewrite makes: from what its members share, and from what tells it apart."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import count, takewhile

from adflint import UsageError
from adflint.model import OWNER_OF_PARAMETER, Resource
from adflint.spelling import nearest

LONGEST_ACTIVITY, LONGEST_RESOURCE = 55, 140
SHORTEST_TELLING_WORD = 4
_WORD = re.compile(r"([\W_]*)([A-Z]+(?![a-z])|[A-Z]?[^\W\d_A-Z]+|\d+)")
_RESOURCE_NAME = re.compile(r"[^\W\d_](?:[\w -]*\w)?")
_IDENTIFIER = re.compile(r"[A-Za-z]\w*", re.ASCII)


class Namer:
    """Picks the first name that is free, or the one that the user wants in its place."""

    def __init__(self, overrides: Mapping[str, str] | None = None) -> None:
        self._overrides = {old.lower(): (old, new) for old, new in (overrides or {}).items()}
        self._offered: dict[str, str] = {}
        self._replaced: set[str] = set()

    def pick(
        self,
        candidates: Iterable[str],
        is_free: Callable[[str], bool],
        longest: int = LONGEST_RESOURCE,
        *,
        is_identifier: bool = False,
    ) -> str:
        """Once the candidates run out, the last of them is numbered."""
        for name in filter(is_free, _numbered(candidates, longest, "" if is_identifier else "_")):
            self._offered[name.lower()] = name
            if name.lower() not in self._overrides:
                return name
            old, new = self._overrides[name.lower()]
            if len(new) > longest or not (_IDENTIFIER if is_identifier else _RESOURCE_NAME).fullmatch(new):
                allowed = "letters, digits and '_'" if is_identifier else "letters, digits, spaces, '-' and '_'"
                raise UsageError(
                    f"'{old}' cannot be called '{new}': start with a letter, and use up to {longest} {allowed}."
                )
            if is_free(new):
                self._replaced.add(name.lower())
                return new
            if name.lower() not in self._replaced:
                raise UsageError(f"'{old}' cannot be called '{new}': that name is taken.")
        raise AssertionError("the numbered names never run out")

    def expect_all_used(self) -> None:
        for key, (old, _) in self._overrides.items():
            if key not in self._replaced:
                guess = nearest(old, self._offered.values())
                raise UsageError(
                    f"The plan makes nothing called '{old}'." + (f" Did you mean '{guess}'?" if guess else "")
                )


def _numbered(candidates: Iterable[str], longest: int, separator: str) -> Iterator[str]:
    name = ""
    for name in filter(None, candidates):
        yield name[:longest].rstrip("_ -")
    for ending in (f"{separator}{number}" for number in count(2)):
        yield name[: longest - len(ending)] + ending


def absent_from(names: Iterable[str]) -> Callable[[str], bool]:
    taken = {name.lower() for name in names}
    return lambda name: name.lower() not in taken


def parameters_in_use(resources: Iterable[Resource]) -> list[str]:
    """Return what a new parameter must not be called: also stray arguments and reads would start to mean it."""
    names = []
    for resource in resources:
        known = resource.factory.resource_at(resource.location) or resource  # An edited one has no references to it.
        reads = (it for each in resource.expressions for it in each.reads if it.kind in OWNER_OF_PARAMETER)
        names += [*resource.parameters.names, *(it.name for it in reads if it.name)]
        names += (name for it in resource.factory.references_to(known) for name in it.arguments.names)
    return names


def words_in(name: str) -> list[str]:
    return [word for _, word in _WORD.findall(name)]


def shared_part(names: Sequence[str]) -> str:
    """Return the words of the first name that all have: `Load_Daily` for `Load_Orders_Daily` and `Load_Items_Daily`."""
    rows = [[word.lower() for word in words_in(name)] for name in names]
    # A short word in the middle, such as `of`, is shared by chance.
    ends = [*shared_start(rows), *shared_start([row[::-1] for row in rows])]
    shared = {word for word in set(rows[0]).intersection(*rows) if word in ends or len(word) >= SHORTEST_TELLING_WORD}
    return _keeping(names[0], lambda word: word in shared)


def shared_start(rows: Sequence[Sequence[str]]) -> list[str]:
    return [words[0] for words in takewhile(lambda it: len(set(it)) == 1, zip(*rows, strict=False))]


def own_part(name: str, without: str) -> str:
    """Return the words of a name that another text lacks."""
    known = {word.lower() for word in words_in(without)}
    return _keeping(name, lambda word: word not in known)


def _keeping(name: str, is_kept: Callable[[str], bool]) -> str:
    result = gap = ""
    for separator, word in _WORD.findall(name):
        gap = separator or gap
        if is_kept(word.lower()):
            result += (re.sub(r"[^ _-]", "_", gap[:1]) if result else "") + word
            gap = ""
    return result


def is_telling(name: str) -> bool:
    return any(len(word) >= SHORTEST_TELLING_WORD and word.isalpha() for word in words_in(name))


def extended(name: str, *words: str, like: str = "") -> str:
    """Add words to a name in its own style, or else that of `like`: `Load_By_Table`, `Load by table`, `LoadByTable`."""
    separator = next((it for text in (name, like) for it in "_ -" if it in text), "")
    parts = (part for word in words for part in re.split(r"[\W_]+", word) if part)
    return separator.join([name, *(part if separator == " " else capitalized(part) for part in parts)])


def capitalized(word: str) -> str:
    return word[:1].upper() + word[1:]


def camel_case(*texts: str) -> str:
    words = [word for text in texts for word in words_in(text) if word.isascii()]
    name = "".join(word.capitalize() for word in words).lstrip("0123456789")
    return name[:1].lower() + name[1:]


def joined_notes(notes: Sequence[tuple[str, str]]) -> str:
    """Return one description for several things, each given with its name."""
    if len({note for _, note in notes}) == 1:
        return notes[0][1]
    return "\n".join(f"{name}: {note}" for name, note in notes if note)
