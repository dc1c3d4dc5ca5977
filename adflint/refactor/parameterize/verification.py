"""Finds the rewrites that must be refused: their work differs in simulation, or they bring a new error or warning."""

from collections.abc import Iterator, Sequence

from adflint.analysis.calls.graph import reaching
from adflint.findings import Severity
from adflint.refactor.parameterize.drafts import Draft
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
    for severity, rule, path in after.faults - before.faults:
        # A finding may move with what it is about: from a member to the shared file, or from there to an argument.
        touching = [it for it in rewrites if path in it.paths]
        paths = {path}.union(*(it.paths for it in touching))
        paths = paths.union(*(it.paths for it in rewrites if it.paths & paths))
        if sum(after.faults[severity, rule, it] - before.faults[severity, rule, it] for it in paths) > 0:
            leading = {it.path for each in after.factory.resources if each.path == path for it in reaching(each)}
            suspects = touching or [it for it in rewrites if it.paths & leading] or rewrites
            article = "an" if severity is Severity.ERROR else "a"
            yield from ((it, f"the result would get {article} {severity} of {rule}") for it in suspects)
