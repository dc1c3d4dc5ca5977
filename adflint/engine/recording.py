"""Records today's findings in baseline files."""

import os
from collections.abc import Sequence

from adflint import UsageError
from adflint.api import Factory
from adflint.engine.baseline import Baseline, DamagedBaselineError, within_check
from adflint.engine.check import Checker
from adflint.engine.discovery import PathScope, with_deployment_files
from adflint.engine.gate import acceptable
from adflint.engine.own_files import BASELINE
from adflint.engine.walk import Crash
from adflint.source.paths import git_root, is_within, relative


def record(checker: Checker, paths: Sequence[str], output: str | None) -> tuple[list[Baseline], list[Crash], list[str]]:
    """Return the baselines, not yet written, the crashes, and the unreadable paths, whose findings no baseline takes.

    What the baselines say of files outside `paths` stays as it was.
    """
    scope = PathScope(paths)
    baselines: dict[str, Baseline] = {}
    crashes: dict[str, Crash] = {}
    unread: set[str] = set()
    for factory, checked in checker.factories(scope):
        path = os.path.abspath(output) if output else checker.baseline_path(factory) or _new_path(factory, checked)
        if path not in baselines:
            baselines[path] = _opened(path)
        # The whole factory is checked, so that the entries of other files follow renames too.
        run, instances = checker.run(factory, lambda _: True, checker.configuration(factory.root))
        crashes = run.crashes | crashes
        name = baselines[path].name_for(factory, scope.top)
        _, old, unmet = baselines[path].judge(name, factory, instances, run.tracing)
        is_wanted = with_deployment_files(factory, scope.holds)
        for entry in within_check(unmet, factory, is_wanted):
            del unmet[entry]
        wanted = [it for it in instances if is_wanted(it.finding.location.path)]
        recorded = acceptable(factory, wanted)
        unread |= {it.finding.location.path for it in wanted} - {it.finding.location.path for it in recorded}
        recorded += [it for it in old if not is_wanted(it.finding.location.path)]
        baselines[path].record(name, factory, recorded, unmet)
    for baseline in baselines.values():
        for name in baseline.vanished(scope.holds):
            del baseline.records[name]
    return list(baselines.values()), list(crashes.values()), sorted(unread)


def _new_path(factory: Factory, checked: str) -> str:
    """Return a path in the working directory if a check would find it there, or else one where it will."""
    here, top = os.getcwd(), git_root(factory.root)
    is_found_here = is_within(factory.root, here) and git_root(here) == top
    folder = here if is_found_here else top or (checked if os.path.isdir(checked) else os.path.dirname(checked))
    return os.path.join(folder, BASELINE)


def _opened(path: str) -> Baseline:
    if os.path.exists(path) and not os.path.isfile(path):
        raise UsageError(f"'{relative(path)}' is not a file that a baseline can be written to.")
    try:
        return Baseline.read(path) if os.path.isfile(path) else Baseline(path)
    except DamagedBaselineError:  # Recording anew is how a merge conflict in the file is resolved.
        return Baseline(path)
