"""`adflint check --fix` and `--diff`."""

import os
import sys
from collections.abc import Iterable
from contextlib import redirect_stdout

from adflint.cli.console import complain, show, stdout_encoding
from adflint.engine.fix_limits import unread_files
from adflint.layouts.surroundings import Hidden
from adflint.model import Factory
from adflint.refactor import writing
from adflint.refactor.diffs import diff_lines
from adflint.refactor.fixes import Check, Fixing, plan_fixes
from adflint.reports.safety import inert_lines
from adflint.reports.view import counted
from adflint.source.paths import relative


def run_fixes(check: Check, full_check: Check | None, *, unsafe: bool, write: bool) -> Fixing:
    """Apply the fixes of a check, or show them as a diff."""
    with redirect_stdout(sys.stderr):  # What a plugin prints must not land in the diff or the report.
        fixing = plan_fixes(check, unsafe=unsafe, full_check=full_check)
    if write:
        writing.write(fixing.changes)
    else:
        show_lines(diff_lines(fixing.changes, os.getcwd(), fixing.report.factories))
    for factory in fixing.report.factories:
        if factory.is_generated:
            complain(template_remark(factory.root))
        elif factory in fixing.unseen:
            complain(hidden_remark(factory, fixing.unseen[factory]))
        elif unsafe and (gap := _gap_in(factory)):
            complain(f"Left out the unsafe fixes of '{factory.name}': {gap}.")
    for reason, left in sorted(fixing.left.items()):
        complain(f"Left out some fixes of {', '.join(sorted(left))}: {reason}.")
    if fixing.changes:
        rules = ", ".join(f"{rule} ({number or 'in part'})" for rule, number in sorted(fixing.applied.items()))
        extent = f"{counted(fixing.applied.total(), 'finding')} in {counted(len(fixing.changes), 'file')}"
        complain(f"{'Fixed' if write else 'Would fix'} {extent}: {rules}.")
    elif not fixing.unseen:
        complain(f"There is no {'' if unsafe else 'safe '}fix to apply.")
    if fixing.unasked and not write:
        complain(f"--unsafe adds fixes for {counted(fixing.unasked, 'finding')}.")
    return fixing


def _gap_in(factory: Factory) -> str | None:
    if unread := unread_files(factory):
        return f"{relative(unread[0].path)} could not be loaded"
    return None if factory.is_whole else "the file is in no factory, so what relies on it is not known"


def template_remark(path: str) -> str:
    name = relative(path)
    return f"Left {name} alone: it is an exported ARM template. Change the factory that it was exported from."


def hidden_remark(factory: Factory, hidden: Hidden) -> str:
    name, problem = relative(hidden.path), hidden.problem
    return f"Left '{factory.name}' alone: {name} cannot be read. {problem.message} {problem.help}"


def show_lines(lines: Iterable[str]) -> None:
    """Print lines that hold text from the repository."""
    text = "".join(inert_lines(line.replace("\n", "\\n")) + "\n" for line in lines)
    show(text.encode(stdout_encoding(), "backslashreplace"))
