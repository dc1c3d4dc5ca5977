"""Tells old findings from new ones, for a baseline and `--since` alike."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice, product
from typing import NamedTuple

from adflint.api import Factory, Kind, Resource
from adflint.engine.identity import Instance, Key, name_of
from adflint.engine.renames import Renames
from adflint.engine.renames.outlines import ACTIVITY, NAME_ONLY, PARAMETER, Outlines, bare, outlines_of
from adflint.model import once

_SEPARATOR = re.compile(r"([. #,])")
_LONGEST_NAME = 40
"""In words and separators."""
_MOST_READINGS = 64

Secrets = Callable[[Sequence[tuple[str, str]]], Callable[[str], str]]
"""Returns what gives a secret's stand-in. It takes pairs of secrets and the stand-ins that they likely have."""


class Accepted(NamedTuple):
    """An old finding. `secret` stands for the secret that it was about; without one, it accepts any."""

    key: Key
    secret: str = ""
    is_lowered: bool = False
    """Whether it was lowered to advice. Then it does not accept a finding that fails a run."""

    @classmethod
    def of(cls, instance: Instance, stand_in: Callable[[str], str] = str) -> "Accepted":
        return cls(instance.key, instance.secret and stand_in(instance.secret), instance.is_lowered)


class Verdict(NamedTuple):
    """`unmet` are the accepted findings that are not there any more."""

    new: list[Instance]
    old: list[Instance]
    unmet: Counter[Accepted]


def judge(
    instances: list[Instance], accepted: Counter[Accepted], renames: Renames, secrets: Secrets = lambda claims: str
) -> Verdict:
    """Match each accepted finding with at most one of today's: by its key, or else by its key before renames."""
    unmet = Counter(accepted)
    by_key: dict[Key, list[Accepted]] = {}
    # The narrowest entry is spent first, which leaves the wider ones for instances that need them.
    for entry in sorted(accepted, key=lambda it: (not it.secret, not it.is_lowered)):
        by_key.setdefault(_folded(entry.key), []).append(entry)

    def spend(keys_of: Callable[[Instance], Iterable[Key]], waiting: list[Instance]) -> list[Instance]:
        offers = [(it, [entry for key in keys_of(it) for entry in by_key.get(key, ())]) for it in waiting]
        claims = [(it.secret, found[0].secret) for it, found in offers if len(found) == 1 and found[0].secret]
        stand_in, left = secrets(claims), []
        for instance, entries in offers:
            for entry in entries:
                # Some rules judge by names, so a rename alone may lift a finding out of advice.
                is_as_grave = instance.is_lowered or not entry.is_lowered or _folded(entry.key) != _folded(instance.key)
                if unmet[entry] and is_as_grave and (not entry.secret or entry.secret == stand_in(instance.secret)):
                    unmet[entry] -= 1
                    break
            else:
                left.append(instance)
        return left

    new = spend(lambda it: [_folded(it.key)], sorted(instances, key=lambda it: it.is_lowered))
    if rules := {entry.key.rule for entry in +unmet}:
        new = spend(lambda it: _former_keys(it, renames) if it.key.rule in rules else (), new)
    is_new = set(map(id, new))
    old = [it for it in instances if id(it) not in is_new]
    return Verdict([it for it in instances if id(it) in is_new], old, +unmet)


def acceptable(factory: Factory, instances: list[Instance]) -> list[Instance]:
    """Leave out the findings on files that were not read: to accept one would pass whatever is written there."""
    unread = {path for path, it in factory.documents.items() if it.problem and it.problem.is_unread}
    return [it for it in instances if it.finding.location.path not in unread]


def outlines_for(factory: Factory, instances: Iterable[Instance]) -> Outlines:
    """Return what `judge` will need to follow renames: sketches of what the keys name, and the names of the rest."""
    outlines = outlines_of(factory)
    named: dict[str, set[str]] = {}
    for instance in instances:
        key = _folded(instance.key)
        phrases = {*_phrases(key.property), *_phrases(key.subject)}
        named.setdefault(key.resource, set()).update(phrases, [key.activity])
        for other in map(str.lower, map(name_of, _neighbours(instance.resource) if instance.resource else ())):
            parameters = (part for part in outlines[other].parts if part.startswith(PARAMETER))
            if found := phrases.intersection(map(bare, (other, *parameters))):
                named.setdefault(other, set()).update(found)
        if instance.resource is None:
            for other in (it for it in outlines if key.subject.startswith(f"{bare(it)}_")):
                named.setdefault(other, set())
    return {name: it.narrowed(named[name]) if name in named else NAME_ONLY for name, it in outlines.items()}


def _folded(key: Key) -> Key:
    """The service ignores the case of names."""
    return Key(*map(str.lower, key))


def _former_keys(instance: Instance, renames: Renames) -> Iterator[Key]:
    """Yield the keys that an instance may have had. A word that is a new name may also mean something else."""
    key = _folded(instance.key)
    # The key of a deployment file starts with the name of its resource, as in `Shop_connectionString`.
    for name, former in renames.resources.items() if instance.resource is None else ():
        if key.subject.startswith(new := f"{bare(name)}_"):
            old = f"{bare(former)}_"
            yield key._replace(property=key.property.replace(new, old), subject=key.subject.replace(new, old, 1))
    own = renames.parts(key.resource)
    pairs = list(own.items())
    neighbours = _neighbours(instance.resource) if instance.resource else ()
    for name in {key.resource, *(name_of(it).lower() for it in neighbours)}:
        pairs += [(name, renames.resources[name])] if name in renames.resources else []
        pairs += [pair for pair in renames.parts(name).items() if pair[0].startswith(PARAMETER)]
    formerly: dict[str, set[str]] = {}
    for name, former in pairs:
        formerly.setdefault(bare(name), set()).add(bare(former))
    resource = renames.resources.get(key.resource, key.resource)
    activity = bare(own.get(f"{ACTIVITY}/{key.activity}", "")) or key.activity
    for property, subject in product(_readings(key.property, formerly), _readings(key.subject, formerly)):
        yield Key(resource, activity, key.rule, property, subject)


def _readings(text: str, formerly: dict[str, set[str]]) -> list[str]:
    """Return a text with each choice of its names put back, itself included."""
    if formerly.keys().isdisjoint(_phrases(text)):
        return [text]
    names = "|".join(map(re.escape, sorted(formerly, key=len, reverse=True)))
    pieces = re.split(rf"(?<![^. #,])({names})(?![^. #,])", text)
    choices = ([*sorted(formerly[piece]), piece] if number % 2 else [piece] for number, piece in enumerate(pieces))
    return list(map("".join, islice(product(*choices), _MOST_READINGS)))


def _phrases(text: str) -> Iterator[str]:
    """Yield each run of words that could be a name: names may hold the separators too."""
    pieces = _SEPARATOR.split(text)
    for start in range(0, len(pieces), 2):
        for end in range(start, min(len(pieces), start + _LONGEST_NAME), 2):
            yield "".join(pieces[start : end + 1])


@once
def _neighbours(resource: Resource) -> set[Resource]:
    """Return the other resources whose names, or whose parameters' names, a finding in this one may mention."""
    used = {target for reference in resource.references if (target := reference.target)}
    further = {target for it in used if not it.as_pipeline for ref in it.references if (target := ref.target)}
    return {*used, *further, *resource.factory.of_kind(Kind.FACTORY)}
