"""`adflint parameterize`."""

import os
import shutil
import sys
from collections.abc import Callable, Sequence
from functools import partial

import click

from adflint import UsageError
from adflint.cli.common import config_option, paths_argument
from adflint.cli.console import complain, progress
from adflint.cli.fix import hidden_remark, show_lines, template_remark
from adflint.cli.plan_summary import described
from adflint.engine.check import Checker
from adflint.engine.discovery import PathScope
from adflint.model import Dataset, Factory
from adflint.refactor import writing
from adflint.refactor.changes import Change
from adflint.refactor.diffs import diff_lines
from adflint.refactor.parameterize.lookups import ListStore
from adflint.refactor.parameterize.names import Namer
from adflint.refactor.parameterize.obstacles import unreadable_file
from adflint.refactor.parameterize.planning import Plan
from adflint.reports.view import counted
from adflint.source.paths import relative
from adflint.spelling import nearest

_MOST_LINES, _MOST_LINES_OF_DIFF = 60, 300


def _overrides(_context: click.Context, _option: click.Parameter, pairs: tuple[str, ...]) -> dict[str, str]:
    found = [pair.partition("=") for pair in pairs]
    if not all(old and new for old, _, new in found):
        raise click.BadParameter("Write it as OLD=NEW.")
    return {old: new for old, _, new in found}


@click.command("parameterize")
@paths_argument
@click.option("--copies", is_flag=True, help="Turn sibling Copy activities into one Copy in a ForEach.")
@click.option("--lookup", metavar="DATASET", help="With --copies, have a Lookup read the lists from this dataset.")
@click.option("--pipelines", is_flag=True, help="Turn cloned pipelines into one with parameters.")
@click.option("--dataset", metavar="NAME", help="Give this one dataset parameters, and merge nothing.")
@click.option("--drop-schemas", is_flag=True, help="Also merge datasets whose imported schemas differ, without those.")
@click.option(
    "--name", "names", metavar="OLD=NEW", multiple=True, callback=_overrides, help="Change a name in the plan."
)
@click.option("--diff", is_flag=True, help="Show the whole plan and the diff, also on a terminal.")
@click.option("--write", is_flag=True, help="Change the files. Without it, the changes are only shown.")
@config_option
def command(
    paths: tuple[str, ...],
    copies: bool,
    lookup: str | None,
    pipelines: bool,
    dataset: str | None,
    drop_schemas: bool,
    names: dict[str, str],
    diff: bool,
    write: bool,
    config: str | None,
) -> None:
    """Merge cloned datasets, copies or pipelines into few with parameters.

    Without --copies and --pipelines, datasets that differ only in their location or table become one. Every merge is
    simulated before and after, and refused if the work differs. PATH is as for `check`; a part of a factory limits
    what is merged.
    """
    if lookup is not None and not copies:
        raise UsageError("--lookup needs --copies.")
    if dataset is not None and (copies or pipelines):
        raise UsageError("--dataset cannot be combined with --copies or --pipelines.")
    checker, scope, namer = Checker(config=config, use_baseline=False), PathScope(paths or ["."]), Namer(names)
    factories = _rewritable(checker, scope)

    def is_wanted(factory: Factory, path: str) -> bool:
        return scope.holds(path) and not checker.configuration(factory.root).is_excluded(path)

    only = None
    if factories and (name := lookup if dataset is None else dataset) is not None:
        only = _named(name, factories, is_wanted if lookup is None else lambda *_: True)
        factories = [only.factory]
    plans = [Plan(checker, it, partial(is_wanted, it), namer, drop_schemas=drop_schemas) for it in factories]
    for plan in plans:
        with progress(partial("Planning and simulating {}".format, plan.factory.name)):
            if copies or pipelines:
                plan.merge_clones(pipelines=pipelines, copies=copies, store=ListStore(only) if only else None)
            elif only:
                plan.open_dataset(only)
            else:
                plan.merge_datasets()
    _conclude(plans, namer, diff=diff, write=write)


def _conclude(plans: Sequence[Plan], namer: Namer, *, diff: bool, write: bool) -> None:
    changes = [change for plan in plans for change in plan.changes()]
    if changes:
        namer.expect_all_used()
    is_whole = _show(plans, changes, with_diff=diff or not write, may_shorten=not diff and _is_terminal())
    more = "" if is_whole else " --diff shows all of it."
    if not changes:
        show_lines([f"Nothing to parameterize.{more}"])
    elif write:
        for plan in (it for it in plans if it.rewrites):
            plan.draft.expect_files_unchanged()
        writing.write(changes)
        complain(f"Changed {counted(len(changes), 'file')}.")
    else:
        complain(f"No file was changed. With --write, {counted(len(changes), 'file')} would be.{more}")


def _is_terminal() -> bool:
    return sys.stdout is not None and sys.stdout.isatty()


def _show(plans: Sequence[Plan], changes: Sequence[Change], *, with_diff: bool, may_shorten: bool) -> bool:
    """Print the plans and the diff, and tell whether nothing was left out."""
    lines = [line for plan in plans for line in described(plan, in_brief=False)]
    width = shutil.get_terminal_size().columns
    if may_shorten and sum(len(line) // width + 1 for line in lines) > _MOST_LINES:
        show_lines(line for plan in plans for line in described(plan, in_brief=True))
        return False
    show_lines(lines)
    hunks = list(diff_lines(changes, os.getcwd(), [plan.factory for plan in plans])) if with_diff else []
    if may_shorten and len(hunks) > _MOST_LINES_OF_DIFF:
        return False
    show_lines(hunks)
    return True


def _rewritable(checker: Checker, scope: PathScope) -> list[Factory]:
    """Return the factories that can be rewritten, and say why others cannot."""
    found = []
    refusals = []
    for factory, _ in checker.factories(scope):
        root = relative(factory.root)
        if factory.is_snapshot:
            continue
        if factory.is_generated:
            complain(template_remark(factory.root))
        elif factory.is_lone_file:
            refusals.append(f"Left {root} alone: it is in no factory, so its references are unknown.")
        elif hidden := unreadable_file(factory):
            refusals.append(hidden_remark(factory, hidden))
        else:
            found.append(factory)
    failure = refusals.pop() if refusals and not found else None
    for refusal in refusals:
        complain(refusal)
    if failure:
        raise UsageError(failure)
    return found


def _named(name: str, factories: Sequence[Factory], is_wanted: Callable[[Factory, str], bool]) -> Dataset:
    datasets = [it for factory in factories for it in factory.datasets if is_wanted(factory, it.path)]
    matches = [dataset for dataset in datasets if dataset.name.lower() == name.lower()]
    if not matches:
        guess = nearest(name, (dataset.name for dataset in datasets))
        raise UsageError(f"There is no dataset '{name}'." + (f" Did you mean '{guess}'?" if guess else ""))
    if len({dataset.factory for dataset in matches}) > 1:
        raise UsageError(f"Several factories have a dataset '{name}'. Give the path of one.")
    return matches[0]
