"""Reads of another activity's result: what is read, and how that activity can have ended by then."""

import re
from collections.abc import Callable, Iterator, Sequence, Set

from adflint.analysis.order.ancestry import has_run_for, is_on_main_line, is_order_known
from adflint.analysis.order.reachability import possible_statuses
from adflint.analysis.order.statuses import FAILED, ONLY_SUCCESS, SKIPPED, SUCCEEDED, Statuses
from adflint.expressions.accessors import accessors_after
from adflint.expressions.calls import may_skip
from adflint.model import Activity, Expression, Pipeline, Read, ReadKind, once

_RESULT_NEXT = re.compile(r"\W*(?:output(?P<harmless>\?|\s*[,)}]|$)?|(?P<error>error))", re.IGNORECASE)


class ResultRead:
    """`activity('x')` with the accessors after it, where `x` is `source` and runs before `reader`."""

    def __init__(self, expression: Expression, read: Read, reader: Activity, source: Activity) -> None:
        self.expression = expression
        self.read = read
        self.reader = reader
        self.source = source
        self.statuses: Statuses = possible_statuses(source, reader)
        """How the source can have ended: in no way if the reader never runs."""
        self.accesses = accessors_after(read.term, expression.term)

    def member(self, depth: int) -> str:
        """Return a name after `activity('x')` in lower case: at depth 0 "output", say; or "" if there is none."""
        return (self.accesses[depth].member or "").lower() if depth < len(self.accesses) else ""

    @property
    def is_optional(self) -> bool:
        """Whether `?.` takes care of a missing output or error."""
        return len(self.accesses) > 1 and self.accesses[1].optional

    @property
    def needs_output(self) -> bool:
        """Whether it fails when the output of an active source, or its member, is missing."""
        is_needed = self.member(0) == "output" and len(self.accesses) > 1 and not self.is_optional
        return is_needed and not self.source.is_inactive

    @property
    def is_surely_missing(self) -> bool:
        if not self.needs_output or not self.statuses or SUCCEEDED in self.statuses:
            return False
        return self.statuses == {SKIPPED} or self.member(1) in map(str.lower, self.source.spec.only_on_success)

    @property
    def is_conditional(self) -> bool:
        """Whether it is evaluated only in some runs: in a later argument of `if`, say, or in a branch."""
        branches = (each for each in self.reader.containers() if each.spec.is_branch)
        return may_skip(self.read.term, self.expression.calls) or any(
            branch not in self.source.containers() for branch in branches
        )

    @property
    def is_guarded(self) -> bool:
        """Whether it is conditional, and a condition around it can tell how the source ended."""
        around = (it for container in self.reader.containers() for it in result_reads(container))
        beside = (it for it in result_reads(self.reader) if it.expression is self.expression)
        checks = (it for it in (*beside, *around) if it.source is self.source)
        return self.is_conditional and any(it.member(0) in ("status", "error") or it.is_optional for it in checks)


@once
def _repeated_names(pipeline: Pipeline) -> set[str]:
    activities = pipeline.activities
    return {activity.name.lower() for activity in activities if activities.get(activity.name) is not activity}


def activity_read(expression: Expression, read: Read) -> Activity | None:
    """Return the activity that `activity('x')` names, unless the name or the reader's place in the order is faulty."""
    reader = expression.activity
    if reader is None or read.name is None or read.name.lower() in _repeated_names(reader.pipeline):
        return None
    return reader.pipeline.activities.get(read.name) if is_order_known(reader) else None


def result_reads(activity: Activity) -> list[ResultRead]:
    """Return the activity's reads of activities that run before it."""
    return list(_result_reads([activity], lambda *_: True))


@once
def doubtful_reads(pipeline: Pipeline) -> Sequence[ResultRead]:
    """Return the reads of outputs and errors, less most of the usual ones: after a success, and after a failure."""
    return tuple(_result_reads(pipeline.active_activities, _is_doubtful))


def _result_reads(
    readers: list[Activity], is_wanted: Callable[[Expression, Read, Activity], bool]
) -> Iterator[ResultRead]:
    for reader in readers:
        for expression in reader.expressions:
            for read in expression.reads:
                if read.kind is ReadKind.ACTIVITY and is_wanted(expression, read, reader):
                    source = activity_read(expression, read)
                    if source and has_run_for(source, expression):
                        yield ResultRead(expression, read, reader, source)


def _is_doubtful(expression: Expression, read: Read, reader: Activity) -> bool:
    source, wanted = reader.pipeline.activities.get(read.name), _RESULT_NEXT.match(expression.text, read.term.end)
    if source is None or wanted is None:
        return False
    if source.is_inactive:
        return True
    if wanted["error"]:
        return not _needs(reader, source, {FAILED}) and FAILED not in possible_statuses(source, reader)
    if wanted["harmless"]:
        return False  # No member is read, or only through `?`.
    while reader.block is not source.block:
        if reader.parent is None:
            return True
        reader = reader.parent
    return not _needs(reader, source, ONLY_SUCCESS) and not is_on_main_line(reader)


def _needs(later: Activity, earlier: Activity, conditions: Set[str]) -> bool:
    return any(edge.target is earlier and edge.conditions == conditions for edge in later.dependencies)
