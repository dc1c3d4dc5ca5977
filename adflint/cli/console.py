"""Writes to the terminal or log: reports to stdout, and all else to stderr."""

import errno
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

import click

from adflint import UsageError
from adflint.reports.safety import inert, inert_lines

_PATIENCE_SECONDS = 1.0


def show(report: str | bytes) -> None:
    """Write a report that is already safe to show. A reader that has left, as `head` does, is no fault."""
    try:
        click.echo(report, nl=False, color=True)
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Or the flush at exit would fail too.
        if error.errno not in (errno.EPIPE, errno.EINVAL):  # Windows says the latter.
            raise UsageError(f"The report cannot be written: {error.strerror}.") from error


def show_lines(lines: Iterable[str]) -> None:
    show("".join(inert(line.expandtabs(4), stdout_encoding()) + "\n" for line in lines))


def complain(line: str) -> None:
    click.echo(inert(line), err=True)


def complain_of_fault(line: str, error: BaseException, mask: Callable[[str], str] = str) -> None:
    from traceback import format_exception

    complain(line)
    click.echo(inert_lines(mask("".join(format_exception(error)))), err=True, nl=False)


def stdout_encoding() -> str:
    return getattr(sys.stdout, "encoding", None) or "utf-8"


def wants_colour(choice: str) -> bool:
    if choice != "auto":
        return choice == "always"
    if os.environ.get("NO_COLOR"):
        return False
    is_terminal = sys.stdout is not None and sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
    return bool(os.environ.get("FORCE_COLOR")) or is_terminal


@contextmanager
def progress(doing: Callable[[], str]) -> Iterator[None]:
    """On a terminal, keep one line saying what is going on once the work has taken a second."""
    if sys.stderr is None or not sys.stderr.isatty():
        yield
        return
    from threading import Event, Thread
    from time import monotonic

    finished, started = Event(), monotonic()

    def tick() -> None:
        line = ""
        while not finished.wait(_PATIENCE_SECONDS / 4 if line else _PATIENCE_SECONDS):
            line = f"{inert(doing(), 'ascii')[:60]} ({monotonic() - started:.0f} s)".ljust(len(line))
            click.echo(f"\r{line}", err=True, nl=False)
        if line:
            click.echo(f"\r{' ' * len(line)}\r", err=True, nl=False)

    ticker = Thread(target=tick, daemon=True)
    ticker.start()
    try:
        yield
    finally:
        finished.set()
        ticker.join()
