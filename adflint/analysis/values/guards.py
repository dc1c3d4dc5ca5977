"""Conditions that narrow a value, as `contains(createArray('a', 'b'), x)` and `not(empty(x))` do for `x`."""

from collections.abc import Hashable, Iterable, Iterator
from enum import Enum, auto
from functools import lru_cache

from adflint.analysis.order.ancestry import runs_before
from adflint.analysis.order.visible_writes import MAX_ACTIVITIES, may_be_passed_over
from adflint.expressions.calls import effect_of
from adflint.expressions.signatures import KEEPING_TEXT
from adflint.expressions.tree import Call, Literal, Term
from adflint.model import Activity, Block, Expression, Pipeline, ReadKind, once, once_per_key
from adflint.model.canonical import term_form


class Claim(Enum):
    EQUALS = auto()
    IS_AMONG = auto()
    IS_NOT_EMPTY = auto()


class Guard:
    """A claim about every term that is spelt like `subject`. `other` is the term of `expression` that it refers to."""

    __slots__ = ("claim", "expression", "is_exact", "other", "subject")

    def __init__(self, expression: Expression, subject: Term, claim: Claim, other: Term) -> None:
        self.expression, self.claim, self.other = expression, claim, other
        # `contains` also searches texts and keys, so the items stand for what is allowed and are not all of it.
        self.is_exact = claim is Claim.EQUALS
        while isinstance(subject, Call) and effect_of(subject) in KEEPING_TEXT and subject.arguments:
            subject, self.is_exact = subject.arguments[0], False
        self.subject = _spelling(subject)


@lru_cache(maxsize=1024)
def _spelling(term: Term) -> Hashable:
    """A `?` changes only whether a term fails, and not its value."""
    return term_form(term, optional=".")


def about(term: Term, guards: Iterable[Guard]) -> list[Guard]:
    spelling = _spelling(term)
    return [guard for guard in guards if guard.subject == spelling]


def guards_of(expression: Expression, condition: Term, *, holds: bool) -> Iterator[Guard]:
    """Yield what is known where a condition holds, or where it does not."""
    if not isinstance(condition, Call):
        return
    function, arguments = condition.function, condition.arguments
    if function == "not" or function == ("and" if holds else "or"):
        for argument in arguments:
            yield from guards_of(expression, argument, holds=holds != (function == "not"))
    elif (subject := _tested_for_emptiness(condition)) and holds == (function == "greater"):
        yield Guard(expression, subject, Claim.IS_NOT_EMPTY, subject)
    elif holds and len(arguments) == 2 and function == "contains":
        yield Guard(expression, arguments[1], Claim.IS_AMONG, arguments[0])
    elif holds and len(arguments) == 2 and function == "equals":
        for subject, other in (arguments, arguments[::-1]):
            if isinstance(other, Literal) and not isinstance(subject, Literal):
                yield Guard(expression, subject, Claim.EQUALS, other)
    elif holds and function == "or":
        yield from _alternatives(expression, arguments)


def _alternatives(expression: Expression, conditions: tuple[Term, ...]) -> Iterator[Guard]:
    """Where each of several conditions confines the same subject, any one of the claims stands for them all."""
    each = [next(guards_of(expression, condition, holds=True), None) for condition in conditions]
    first = each[0] if each else None
    if first and all(it and it.subject == first.subject and it.claim is not Claim.IS_NOT_EMPTY for it in each):
        first.is_exact = False
        yield first


def _tested_for_emptiness(call: Call) -> Term | None:
    """Return the `x` of `empty(x)`, `equals(x, '')`, `equals(length(x), 0)` or `greater(length(x), 0)`."""
    if call.function == "empty" and call.arguments:
        return call.arguments[0]
    if call.function not in ("equals", "greater") or len(call.arguments) != 2:
        return None
    for subject, other in (call.arguments, call.arguments[::-1])[: 2 if call.function == "equals" else 1]:
        match subject, other:
            case (_, Literal(value="")):
                return subject
            case (Call(function="length", arguments=(text, *_)), Literal(value=0)):
                return text
    return None


@once
def guards_around(activity: Activity) -> list[Guard]:
    """Return what is known from the branches around an activity, and from earlier checks that end in a Fail."""
    found = list(_within(activity.parent, activity.block)) if activity.parent else []
    for gate, guards in _gates(activity.pipeline):
        if gate.block in (activity.block, *(it.block for it in activity.containers())) and runs_before(gate, activity):
            found += guards
    return found


@once_per_key
def _within(container: Activity, block: Block) -> list[Guard]:
    return _in_branch(block) + (_within(container.parent, container.block) if container.parent else [])


def _in_branch(block: Block, *, is_taken: bool = True) -> list[Guard]:
    container = block.parent
    if container is None or not container.spec.is_branch:
        return []
    driver = (container.settings["expression"] or container.settings["on"]).expression
    if driver is None or driver.term is None or _may_change(driver, container):
        return []
    if container.type == "IfCondition":
        return list(guards_of(driver, driver.term, holds=is_taken == (block.node.key.lower() == "iftrueactivities")))
    case = block.case.text if block.case and is_taken else None
    return [] if case is None else [Guard(driver, driver.term, Claim.EQUALS, Literal(case, 0, 0))]


@once
def _gates(pipeline: Pipeline) -> list[tuple[Activity, list[Guard]]]:
    """Return the If activities that stop the run in one branch, each with what holds after it."""
    fails = (it for it in pipeline.active_activities if it.type == "Fail" and not it.dependencies)
    gates = (
        (fail.parent, _in_branch(fail.block, is_taken=False))
        for fail in fails
        if fail.parent and fail.parent not in may_be_passed_over(pipeline)
    )
    return [gate for gate in gates if gate[1]][:MAX_ACTIVITIES]


def _may_change(driver: Expression, container: Activity) -> bool:
    names = ((read.name or "").lower() for read in driver.reads if read.kind is ReadKind.VARIABLE)
    writes = (write for name in names for write in container.pipeline.writers(name))
    return not all(runs_before(write, container) for write in writes)
