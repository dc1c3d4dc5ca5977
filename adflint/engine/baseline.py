"""The baseline file: the accepted findings of each factory, and the sketches by which renames are followed."""

import json
import os
from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterable
from functools import partial
from typing import Any

from adflint import UsageError
from adflint.api import Dialect, Factory
from adflint.engine.atomic_write import write_file
from adflint.engine.baseline_format_1 import widened
from adflint.engine.gate import Accepted, Verdict, judge, outlines_for
from adflint.engine.identity import Instance, Key, name_of
from adflint.engine.own_files import BASELINE, kept_inside
from adflint.engine.renames import Renames
from adflint.engine.renames.outlines import Outline, Outlines, outlines_of
from adflint.engine.secret_digests import SecretDigests
from adflint.source.paths import ancestors, git_root, is_within, relative

FORMAT_VERSION = 2
_FABRIC = "fabric:"


class DamagedBaselineError(UsageError):
    """The file was meant as a baseline, so it may be recorded anew."""


class FactoryRecord:
    """What a baseline holds of one factory."""

    def __init__(self) -> None:
        self.accepted: Counter[Accepted] = Counter()
        self.outlines: Outlines = {}
        self.seals: list[str] = []


class Baseline:
    def __init__(self, path: str) -> None:
        self.path = kept_inside(path)
        self.records: defaultdict[str, FactoryRecord] = defaultdict(FactoryRecord)
        self._version = FORMAT_VERSION
        self._digests = SecretDigests()
        self._anchors: set[str] = set()

    @classmethod
    def read(cls, path: str) -> "Baseline":
        baseline, shown = cls(path), relative(path)
        if not os.path.isfile(path):
            raise UsageError(f"The baseline '{shown}' does not exist. Record it with 'adflint baseline'.")
        try:
            with open(path, "rb") as file:
                content = file.read()
            document = json.loads(content)
            if document["version"] > FORMAT_VERSION:
                raise UsageError(f"The baseline '{shown}' was written by a later release of adflint. Upgrade adflint.")
            baseline._take(document)
        except OSError as error:
            raise UsageError(f"The baseline '{shown}' cannot be read: {error.strerror}.") from error
        except (ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError) as error:
            is_ours = os.path.basename(os.path.realpath(path)) == BASELINE
            if content.strip() and b'"accepted"' not in content and not is_ours:
                raise UsageError(f"'{shown}' is not a baseline. Name another file.") from error
            cause = f"is not valid JSON (line {error.lineno})" if hasattr(error, "lineno") else "is not a baseline"
            raise DamagedBaselineError(f"'{shown}' {cause}. Record it again with 'adflint baseline'.") from error
        return baseline

    def _take(self, document: dict[str, Any]) -> None:
        self._version = document["version"]
        self._digests = SecretDigests(str(document.get("salt", "")))
        for entry in document["accepted"]:
            key = Key(*(str(entry.get(field, "")) for field in Key._fields))
            accepted = Accepted(key, str(entry.get("digest", "")), bool(entry.get("advice")))
            self.records[str(entry["factory"])].accepted[accepted] += int(entry.get("count", 1))
        for entry in document.get("outlines", ()):
            self.records[str(entry["factory"])].outlines[str(entry["resource"])] = Outline.from_json(entry)
        for entry in document.get("seals", ()):
            self.records[str(entry["factory"])].seals.append(str(entry["seal"]))

    def judge(self, name: str, factory: Factory, instances: list[Instance], tracing: Container[str]) -> Verdict:
        """Tell which instances the record under `name` accepts. `tracing` names the rules that trace values."""
        if (record := self.records.get(name)) is None:
            return Verdict(instances, [], Counter())
        renames = Renames(record.outlines, outlines_of(factory))
        verdict = judge(instances, record.accepted, renames, partial(self._digests.checked_by, record.seals))
        return widened(verdict, tracing) if self._version == 1 else verdict

    def record(self, name: str, factory: Factory, instances: list[Instance], unmet: Counter[Accepted]) -> None:
        """Replace the record under `name` by these instances and some of its entries, which stay as they are."""
        former = self.records.pop(name, FactoryRecord())
        if instances or unmet:
            record = self.records[name]
            record.accepted = unmet + Counter(Accepted.of(it, self._digests.of) for it in instances)
            record.seals = self._digests.seals(filter(None, (it.secret for it in instances)))
            today, absent = outlines_for(factory, instances), {entry.key.resource.lower() for entry in unmet}
            record.outlines = {name: it for name, it in former.outlines.items() if name in absent} | today

    def name_for(self, factory: Factory, top: str) -> str:
        """Return the name under which a factory is listed: its path from an anchor. `top` is as in `PathScope`."""
        anchors = self._anchors_for(factory, top)
        self._anchors.update(anchors)
        prefix = _FABRIC if factory.dialect is Dialect.FABRIC else ""
        names = [prefix + relative(factory.root, anchor) for anchor in anchors]
        if listed := next(filter(self.records.__contains__, names), None):
            return listed
        if former := self._former_name(factory):
            self.records[names[0]] = self.records.pop(former)
        return names[0]

    def vanished(self, is_wanted: Callable[[str], bool]) -> list[str]:
        """Return the listed factories that are gone from the checked paths."""
        roots = {
            name: [os.path.normpath(os.path.join(anchor, name.removeprefix(_FABRIC))) for anchor in self._anchors]
            for name in self.records
        }
        return [name for name, at in roots.items() if any(map(is_wanted, at)) and not any(map(os.path.exists, at))]

    def _anchors_for(self, factory: Factory, top: str) -> list[str]:
        """Return the folders from which a factory's name may start, with the one for a new entry first."""
        folder, name = os.path.split(self.path)
        # A file that is found by looking upwards serves whichever path is checked, wherever it moves with its folder.
        if name == BASELINE and is_within(factory.root, folder):
            return [folder]
        # Any other may have been recorded by a check of more than this one, or of this repository alone.
        above = [anchor for anchor in ancestors(factory.root) if is_within(top, anchor)] or [factory.root]
        repository = None if git_root(top) else git_root(factory.root)
        return [*above, repository] if repository else above

    def _former_name(self, factory: Factory) -> str | None:
        """Return the vanished factory that this one was before it moved: it has most of the listed resources."""
        held, shares = _paths_by_name(factory).keys(), {}
        for name in self.vanished(lambda _: True):
            listed = {entry.key.resource for entry in self.records[name].accepted}
            shares[name] = len(held & listed) / max(len(listed), 1)
        best = max(shares, key=shares.__getitem__, default=None)
        return best if best and shares[best] > 0.5 else None

    def write(self) -> None:
        """Write one sorted line per entry, so that a pull request shows just what was accepted or mended."""
        sections: dict[str, list[dict[str, Any]]] = {"accepted": [], "outlines": [], "seals": []}
        for name, record in sorted(self.records.items()):
            of = {"factory": name}
            sections["accepted"] += [of | _entry(it, count) for it, count in sorted(record.accepted.items())]
            outlines = record.outlines
            sections["outlines"] += [of | {"resource": it} | outlines[it].as_json() for it in sorted(outlines)]
            sections["seals"] += [of | {"seal": seal} for seal in record.seals]
        members = [f'"version": {FORMAT_VERSION}']
        if any("digest" in entry for entry in sections["accepted"]):
            members.append(f'"salt": {json.dumps(self._digests.salt)}')
        for title, entries in sections.items():
            if entries or title == "accepted":
                lines = ",".join("\n    " + json.dumps(entry, ensure_ascii=False) for entry in entries)
                members.append(f'"{title}": [{lines}\n  ]')
        write_file(self.path, ("{\n  " + ",\n  ".join(members) + "\n}\n").encode(errors="backslashreplace"))


def within_check(entries: Iterable[Accepted], factory: Factory, is_wanted: Callable[[str], bool]) -> list[Accepted]:
    """Return the entries that a check of the wanted files would have met, if their findings were still there."""
    paths = _paths_by_name(factory)
    unreadable = {f"{entry.kind.key}/{entry.name}" for entry in factory.unloaded} - paths.keys()
    readable = (entry for entry in entries if entry.key.resource not in unreadable)
    return [entry for entry in readable if is_wanted(paths.get(entry.key.resource, factory.root))]


def _paths_by_name(factory: Factory) -> dict[str, str]:
    """Map what keys call a factory's files and resources to their paths."""
    paths = {relative(path, factory.root): path for path in factory.documents}
    return paths | {name_of(resource): resource.path for resource in factory.resources}


def _entry(accepted: Accepted, count: int) -> dict[str, Any]:
    fields = {**accepted.key._asdict(), "digest": accepted.secret, "advice": accepted.is_lowered}
    return {**{field: value for field, value in fields.items() if value}, "count": count}
