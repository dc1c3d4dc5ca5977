"""What other analyses and rules ask of the value analysis."""

import re
from collections.abc import Sequence

from adflint.analysis.calls.invocation import BoundTo, invocation_of
from adflint.analysis.values import sources
from adflint.analysis.values.evaluation import Via, evaluate, literal_value, pieces_of, term_value
from adflint.analysis.values.fixpoint import Solver
from adflint.analysis.values.forms import UNTAINTED_HOLE, Hole, Template, TextPart, ValueSet, fragment
from adflint.analysis.values.operations import trimmed
from adflint.analysis.values.taint import Hop
from adflint.expressions.calls import argument_named, effect_of, function_of, writes_date
from adflint.expressions.signatures import Effect
from adflint.expressions.tree import Access, Call, Literal, Term, Text
from adflint.findings import Related
from adflint.model import Activity, Expression, Factory, Node, ReadKind, Reference, once, read_at
from adflint.source.document import Json

_SYSTEM_VARIABLES = {
    "triggertime": "a date",
    **dict.fromkeys(("runid", "groupid", "triggerid", "triggeredbypipelinerunid"), "an id"),
    **dict.fromkeys(("pipeline", "pipelinename", "datafactory", "triggername", "triggertype"), "text"),
}
_WRITES_NO_QUOTE = r"""(?:[^'"]|'\w'|"\w")*"""
"""A part of a date's format. The quotes around a fixed letter, as in `'T'`, are not written."""
_SEPARATED = rf"[oOsu]|{_WRITES_NO_QUOTE}\w[-/: ](?:[A-Za-z]|\d\d(?!\d)){_WRITES_NO_QUOTE}"
"""The formats of a date that have separators and bring no quotes of their own. `yyyy-1` may be meant as a sum."""


@once
def _solver(factory: Factory) -> Solver:
    return Solver(evaluate)


@once
def _choice_solver(factory: Factory) -> Solver:
    return Solver(evaluate, lists_choices=True)


def value_of(node: Node, via: Via = ()) -> ValueSet:
    """Return what a setting can be.

    For a setting of a dataset or linked service, `via` holds the references that lead there from one activity.
    Without it, the arguments of all references count.
    """
    return _solver(node.resource.factory).solve(evaluate, node, via)


def value_of_term(expression: Expression, term: Term) -> ValueSet:
    return _solver(expression.factory).solve(Solver.ask, term_value, expression, term, ())


def output_of(activity: Activity) -> ValueSet:
    return _solver(activity.factory).solve(sources.member_of, activity, "output")


def constants_of(node: Node, via: Via = ()) -> list[Json] | None:
    """Return every value that a setting has in the runs that the factory itself starts, or None if that is not known.

    A global parameter is no constant, since deployment overrides it. A secret is never returned.
    """
    return value_of(node, via).constants


def choices_of(node: Node) -> list[Json] | None:
    """Return every value that a setting can have, however the run is started, and perhaps some that it cannot."""
    return _choice_solver(node.resource.factory).solve(evaluate, node, ()).constants


def written_template(node: Node) -> Template:
    """Return a setting's text as it is written in its own place, with a hole for each term that is computed.

    This is for rules about how a setting is written. One that is absent or is no string has no text.
    """
    if node.is_unknown:
        return Template((UNTAINTED_HOLE,))
    if expression := node.expression:
        return written_template_of_term(expression, expression.term) if expression.term else Template((UNTAINTED_HOLE,))
    return Template((fragment(text, node.content),) if (text := node.text) else ())


def written_template_of_term(expression: Expression, term: Term) -> Template:
    return Template(_written_parts(expression, term))


def _written_parts(expression: Expression, term: Term) -> Sequence[TextPart]:
    if isinstance(term, (Literal, Text)) and isinstance(term.value, str):
        return [literal_value(expression, term)] if term.value else []
    if not isinstance(term, Access) and (pieces := pieces_of(term)):
        return [part for piece in pieces for part in _written_parts(expression, piece)]
    if effect_of(term) is Effect.TRIM and len(term.children) == 1:
        return trimmed(_written_parts(expression, term.children[0]))
    return [UNTAINTED_HOLE.placed((expression, term))]


def plain_text_from(term: Term) -> str | None:
    """Return "a date", "an id" or "text" for a term that always gives one, and so never a number or code."""
    if (read := read_at(term)) and read.kind is ReadKind.SYSTEM_VARIABLE:
        return _SYSTEM_VARIABLES.get((read.name or "").lower())
    if (function := function_of(term)) and "gives_id" in function.traits:
        return "an id"
    if not (isinstance(term, Call) and writes_date(term)):
        return None
    format = argument_named(term, "format")
    has_separators = not format or (isinstance(format, Literal) and re.fullmatch(_SEPARATED, str(format.value)))
    return "a date" if has_separators else None


def dataset_parameter_in(setting: Node) -> str | None:
    """Return the name of the dataset parameter that is all of a setting, as in `@dataset().file`."""
    hole = written_template(setting).lone_hole
    read = read_at(hole.site[1]) if hole and hole.site else None
    return read.name if read and read.kind is ReadKind.DATASET_PARAMETER else None


def as_passed(setting: Node, reference: Reference | None) -> Node:
    """Return the argument or default that a dataset's setting hands on for one reference, or else the setting."""
    name = dataset_parameter_in(setting)
    invocation = invocation_of(reference) if name and reference else None
    binding = invocation.binding(name) if name and invocation else None
    return binding.node if binding and binding.node is not None and binding.to is not BoundTo.UNKNOWN else setting


def path_of(hole: Hole, *last: Hop) -> list[Related]:
    """Return the way that a hole has come, from its origin on."""
    start = Related(f"The value is {hole.origin.phrase}.", hole.origin.location)
    return [start, *(Related(step.message, step.location) for step in (*hole.trail, *last))]
