"""Cheap tests that spare the analysis from evaluating what cannot be tainted.

`may_carry` tells it for one expression. `worth_following` thins out the arguments of a pipeline that is called from
everywhere, as one that logs or sends alerts is.
"""

from collections.abc import Hashable
from functools import lru_cache

from adflint.analysis.calls.graph import calls_to
from adflint.analysis.values.guards import guards_around
from adflint.analysis.values.widening import MAX_FORMS
from adflint.expressions.calls import function_of
from adflint.expressions.tree import Access, Call, Term
from adflint.model import Expression, Pipeline, ReadKind, Reference, once, read_at
from adflint.model.node import member, unwrapped


def worth_following(pipeline: Pipeline, name: str) -> tuple[list[Reference], bool]:
    """Return one call for each argument that can add something, and whether any computed one was left out."""
    calls = calls_to(pipeline)
    if len(calls) <= MAX_FORMS:
        return calls, False
    kept: dict[Hashable, Reference] = {}
    untainted: set[Hashable] = set()
    for call in calls:
        written = unwrapped(member(call.arguments_node.value, name))
        text = written if type(written) is str else repr(written)
        if not call.has_known_arguments:
            kept[call] = call
        elif "@" not in text:
            kept.setdefault((text, written is text), call)
        elif text not in kept and text not in untainted and (text, call.resource) not in untainted:
            expression = call.arguments_node[name].expression
            if expression is None:
                kept[call] = call
            elif may_carry(expression):
                kept.setdefault(_what_decides(expression), call)
            elif not expression.reads:
                kept[text] = call
            else:
                untainted.add((text, call.resource) if "variables" in text.lower() else text)
    return list(kept.values()), bool(untainted)


def _what_decides(expression: Expression) -> Hashable:
    """Return what is equal for two arguments only if their values are."""
    has_item = any(call.function == "item" for call in expression.calls)
    if expression.activity and not has_item and all(read.kind is ReadKind.PARAMETER for read in expression.reads):
        return expression.text, expression.resource, *guards_around(expression.activity)
    return expression


def may_carry(expression: Expression) -> bool:
    """Tell, without evaluating it, whether tainted text can get into an expression's value."""
    variables = _variables_reaching(expression.term) if expression.term else ()
    if variables is None:
        return True
    pipeline = expression.pipeline
    return bool(variables and pipeline and not _carrying_variables(pipeline).isdisjoint(variables))


@once
def _carrying_variables(pipeline: Pipeline) -> frozenset[str]:
    """Many variables hold nothing but a time or a count."""
    return frozenset(
        name
        for name in pipeline.writers_by_variable
        for write in pipeline.writers(name)
        if any(it.term and _variables_reaching(it.term) != () for it in write.expressions)
    )


@lru_cache(maxsize=1024)
def _variables_reaching(root: Term) -> tuple[str, ...] | None:
    """Return the variables whose text can get into a term's, or None if tainted text can in any case."""
    variables, pending = [], [root]
    while pending:
        term = pending.pop()
        if not isinstance(term, (Access, Call)):
            pending += term.children
        elif read := read_at(term):
            name = (read.name or "").lower()
            if read.kind is ReadKind.VARIABLE:
                variables.append(name)
            elif read.kind in (ReadKind.PARAMETER, ReadKind.ACTIVITY) or name == "triggerevent":
                return None
        elif isinstance(term, Access):
            of_activity = isinstance(term.target, Call) and term.target.function == "activity"
            if not of_activity or (term.member or "output").lower() in ("output", "error"):
                pending.append(term.target)
        elif function := function_of(term):
            if term.function == "item" or "event_path" in function.traits:
                return None
            pending += function.carried(term.arguments)
    return tuple(variables)
