"""Finds the rewrites that must be refused: their work differs in simulation, or they bring a new error or warning."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from adflint.analysis.calls.graph import reached_from
from adflint.findings import Severity
from adflint.model import Factory
from adflint.refactor.parameterize.drafts import Draft, GraveFinding
from adflint.refactor.parameterize.proof import Readers, difference
from adflint.refactor.parameterize.rewrite import Rewrite


def refusals(before: Draft, after: Draft, rewrites: Sequence[Rewrite], readers: Readers) -> dict[Rewrite, str]:
    """Return the rewrites to leave out, each with a reason that follows "because".

    Where several may be at fault, only the nearest are blamed. The rest are judged again without them.
    """
    return dict(_with_new_faults(before, after, rewrites)) or _with_other_work(before, after, rewrites, readers)


def _with_other_work(before: Draft, after: Draft, rewrites: Sequence[Rewrite], readers: Readers) -> dict[Rewrite, str]:
    found: dict[Rewrite, str] = {}
    verdicts: dict[str, str | None] = {}
    for rewrite in rewrites:
        for trial in rewrite.trials:
            if (key := repr(trial)) not in verdicts:
                verdicts[key] = difference(before.factory, after.factory, trial, readers)
            if reason := verdicts[key]:
                found[rewrite] = reason
                break
    # A caller also differs when what it calls does.
    own = {it: why for it, why in found.items() if verdicts[repr(it.trials[0])]}
    return own or found


def _with_new_faults(before: Draft, after: Draft, rewrites: Sequence[Rewrite]) -> Iterator[tuple[Rewrite, str]]:
    for fault in after.faults - before.faults:
        # A finding may move with what it is about: from a member to the shared file, or from there to an argument.
        touching = [it for it in rewrites if fault.path in it.paths]
        paths = {fault.path}.union(*(it.paths for it in touching))
        paths = paths.union(*(it.paths for it in rewrites if it.paths & paths))
        if _count(after.faults, fault, paths) > _count(before.faults, fault, paths):
            suspects = touching or _related(after.factory, fault.path, rewrites) or rewrites
            article = "an" if fault.severity is Severity.ERROR else "a"
            yield from ((it, f"the result would get {article} {fault.severity} of {fault.rule}") for it in suspects)


def _count(faults: Counter[GraveFinding], like: GraveFinding, paths: Iterable[str]) -> int:
    return sum(faults[like._replace(path=path)] for path in paths)


def _related(factory: Factory, path: str, rewrites: Sequence[Rewrite]) -> list[Rewrite]:
    """Return the rewrites of resources that lead to a file."""
    changed = {path for it in rewrites for path in it.paths}
    resources = (it for it in factory.resources if it.path in changed)
    leading = {it.path for it in resources if any(other.path == path for other in reached_from(it))}
    return [it for it in rewrites if it.paths & leading]
