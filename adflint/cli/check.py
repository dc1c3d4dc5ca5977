"""`adflint check`."""

import os
import sys
from collections.abc import Callable
from contextlib import redirect_stdout

import click

from adflint import UsageError
from adflint.api import Rule, Severity
from adflint.cli.common import complain_of_crashes, config_option, paths_argument, plugin_option
from adflint.cli.console import complain, progress, show, stdout_encoding, wants_colour
from adflint.cli.output import write_report
from adflint.engine.check import Checker
from adflint.engine.discovery import Overlay
from adflint.engine.results import Report
from adflint.reports import FORMATS, json, render
from adflint.reports.view import View, counted, left_out, stale_entry
from adflint.source.document import MAX_FILE_BYTES

_FOR_THE_CONSOLE = ("text", "concise")
_WITHOUT_TOTALS = ("concise", "json", "sarif", "gitlab", "junit")
_MOST_STALE = 20
_MOST_UNREAD = 5


def _names(_context: click.Context, _option: click.Parameter, values: tuple[str, ...]) -> list[str]:
    return [name for value in values for name in value.replace(",", " ").split()]


@click.command("check")
@paths_argument
@click.option("--format", "format_name", type=click.Choice(FORMATS), default="text", help="The form of the report.")
@click.option("--output", metavar="FILE", help="Write the report here, and the text report to stdout.")
@click.option("--select", metavar="RULES", multiple=True, callback=_names, help="Run only these rules or families.")
@click.option("--ignore", metavar="RULES", multiple=True, callback=_names, help="Do not run these rules or families.")
@click.option(
    "--fail-on",
    type=click.Choice([*map(str, Severity), "never"]),
    default="warning",
    show_default=True,
    help="The least severity that makes the exit code 1.",
)
@click.option("--advice", is_flag=True, help="List all advice, however much there is.")
@config_option
@click.option("--baseline", metavar="FILE", help="Leave out the findings that this file records.")
@click.option("--no-baseline", is_flag=True, help="Report the findings that the baseline records too.")
@click.option("--since", metavar="GIT_REF", help="Report only what the merge base with this ref does not have.")
@click.option("--fix", is_flag=True, help="Apply the safe fixes, and report what is left.")
@click.option("--unsafe", is_flag=True, help="With --fix or --diff, also the fixes that may change what runs do.")
@click.option("--diff", is_flag=True, help="Show what --fix would change, and change nothing.")
@click.option("--stdin-filename", metavar="PATH", help="Take this file's content from stdin, and report only on it.")
@plugin_option
@click.option("--color", type=click.Choice(["auto", "always", "never"]), default="auto", help="Colour the text report.")
def command(
    paths: tuple[str, ...],
    format_name: str,
    output: str | None,
    select: list[str],
    ignore: list[str],
    fail_on: str,
    advice: bool,
    config: str | None,
    baseline: str | None,
    no_baseline: bool,
    since: str | None,
    fix: bool,
    unsafe: bool,
    diff: bool,
    stdin_filename: str | None,
    extra_rules: list[type[Rule]],
    color: str,
) -> None:
    """Check factories, and report what is wrong.

    PATH is a repository, a factory, a folder in one or a file; by default the working directory. RULES are names
    separated by commas. The exit code is 0 if nothing fails the run, 1 if findings do, and 2 if the check itself fails.
    """
    if stdin_filename and fix:
        raise UsageError("--fix writes files, so it cannot go with --stdin-filename. Use --diff.")
    if unsafe and not (fix or diff):
        raise UsageError("--unsafe goes with --fix, or with --diff to see the changes first.")
    checked, buffer = _inputs(paths, stdin_filename)

    def checker(*, use_baseline: bool, is_narrowed: bool = True) -> Checker:
        return Checker(
            select=select if is_narrowed else (),
            ignore=ignore if is_narrowed else (),
            config=config,
            baseline=baseline,
            use_baseline=use_baseline,
            since=since if is_narrowed else None,
            extra_rules=extra_rules,
        )

    if fix or diff:
        from adflint.cli.fix import run_fixes

        def checking(*, is_narrowed: bool) -> Callable[[Overlay], Report]:
            # What a baseline accepts is still worth mending.
            fixer = checker(use_baseline=False, is_narrowed=is_narrowed)
            return lambda overlay: fixer.check(checked, {**buffer, **overlay})

        full_check = checking(is_narrowed=False) if select or ignore else None
        fixing = run_fixes(checking(is_narrowed=True), full_check, unsafe=unsafe, write=not diff)
        if diff:
            complain_of_crashes(fixing.report.crashes.values())
            sys.exit(2 if fixing.report.crashes else int(bool(fixing.changes)))

    reporter = checker(use_baseline=not no_baseline)
    # A `print` in a plugin's rule must not land in the report.
    with progress(lambda: reporter.doing), redirect_stdout(sys.stderr):
        report = reporter.check(checked, buffer)
    threshold = None if fail_on == "never" else Severity(fail_on)
    in_file = View(all_advice=advice, fail_on=threshold)
    on_console = View(all_advice=advice, fail_on=threshold, colour=wants_colour(color), encoding=stdout_encoding())
    if output:
        write_report(output, _encoded(report, format_name, in_file), report, reporter)
        format_name = "text"
    _print(report, format_name, on_console, in_file)
    _add_remarks(report, format_name, in_file)
    sys.exit(2 if report.crashes else int(threshold is not None and report.fails(threshold)))


def _inputs(paths: tuple[str, ...], stdin_filename: str | None) -> tuple[list[str], Overlay]:
    if stdin_filename is None:
        if "-" in paths:
            raise UsageError("To check standard input, say which file it stands for with --stdin-filename.")
        return list(paths or ["."]), {}
    path = os.path.abspath(stdin_filename)
    if any(other != "-" and os.path.abspath(other) != path for other in paths) or os.path.isdir(path):
        raise UsageError("--stdin-filename names the one file to report on, so give no other PATH and no folder.")
    if sys.stdin is None:
        raise UsageError("--stdin-filename reads standard input, which is closed.")
    return [stdin_filename], {path: sys.stdin.buffer.read(MAX_FILE_BYTES + 1)}


def _print(report: Report, format_name: str, on_console: View, in_file: View) -> None:
    if format_name in _FOR_THE_CONSOLE:
        show(render(report, format_name, on_console))
    elif format_name == "json":
        for piece in json.pieces(report, in_file):
            show(piece.encode())
    else:
        show(_encoded(report, format_name, in_file))


def _encoded(report: Report, format_name: str, view: View) -> bytes:
    return render(report, format_name, view).encode(errors="backslashreplace")


def _add_remarks(report: Report, format_name: str, view: View) -> None:
    if format_name in _WITHOUT_TOTALS and (report.in_baseline or report.inherited):
        complain(left_out(report))
    if report.stale:
        files = ", ".join(dict.fromkeys(view.path(stale.path) for stale in report.stale))
        number = counted(len(report.stale), "stale entry", "stale entries")
        complain(f"{files} has {number}, whose findings are gone; 'adflint baseline' drops them:")
        shown = report.stale if view.all_advice else report.stale[:_MOST_STALE]
        for stale in shown:
            complain(f"  {stale_entry(stale)}")
        if len(shown) < len(report.stale):
            complain(f"  ... and {len(report.stale) - len(shown):,} more; --advice lists them")
    _tell_what_was_not_seen(report, view)
    complain_of_crashes(report.crashes.values())


def _some_of(paths: list[str], view: View) -> str:
    more = f" and {len(paths) - _MOST_UNREAD:,} more" if len(paths) > _MOST_UNREAD else ""
    return ", ".join(map(view.path, paths[:_MOST_UNREAD])) + more


def _tell_what_was_not_seen(report: Report, view: View) -> None:
    """Name what limited the check, unless a finding already does."""
    reported = {place.path for it in report.results for place in (it.place, *(note.place for note in it.related))}
    unloaded = (it for factory in report.factories for it in factory.unloaded if it.document.problem or it.cause)
    if paths := sorted({entry.document.path for entry in unloaded} - reported):
        complain(f"Could not load {_some_of(paths, view)}. Findings that depend on what is there are missing.")
    told = {*reported, *paths}
    if paths := sorted({path for factory in report.factories for path in factory.files.unsearched} - told):
        complain(
            f"Did not search {_some_of(paths, view)} for factories and deployment files: "
            "not checked out, or past the limit of a search."
        )
    for failure in sorted({it.failure for factory in report.factories for it in factory.files.work_trees.values()}):
        if failure:
            complain(f"Checked just what is on disk, ignored files included, because {failure}")
