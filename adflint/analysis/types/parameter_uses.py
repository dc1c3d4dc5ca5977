"""What a pipeline does with its parameters, which decides whether a missing or mistyped argument matters."""

from collections.abc import Sequence
from typing import NamedTuple

from adflint.analysis.malformed import has_hidden_parts
from adflint.analysis.order.ancestry import successors
from adflint.analysis.schema.index import expected_type
from adflint.analysis.values.queries import written_template
from adflint.expressions.calls import effect_of, may_skip
from adflint.expressions.functions import FUNCTIONS
from adflint.expressions.signatures import KEEPING_TEXT, Effect
from adflint.expressions.tree import Access, Call, Interpolation, Term
from adflint.expressions.types import NULL, STRING
from adflint.model import OWNER_OF_PARAMETER, Activity, Dataset, Expression, Pipeline, Read, Reference, Resource, once
from adflint.spelling import nearest

_AFTER_SUCCESS = ("Succeeded", "Completed")
_TAKING_TEXT = (*KEEPING_TEXT, Effect.CONCATENATE, Effect.PARSE_JSON, Effect.REPLACE, Effect.SPLIT)


class Use(NamedTuple):
    """One reading of a parameter."""

    expression: Expression
    read: Read

    @property
    def parent(self) -> Term | None:
        """The term that takes the value, or None if the reading is the whole expression."""
        root = self.expression.term
        terms = root.walk() if root and root is not self.read.term else ()
        return next((term for term in terms if self.read.term in term.children), None)


@once
def _uses(resource: Resource) -> dict[str | None, list[Use]]:
    uses: dict[str | None, list[Use]] = {}
    for expression in resource.expressions:
        for read in expression.reads if not (expression.activity and expression.activity.is_inactive) else ():
            if read.kind in OWNER_OF_PARAMETER:
                uses.setdefault(read.name and read.name.lower(), []).append(Use(expression, read))
    return uses


def uses_of(resource: Resource, parameter: str) -> Sequence[Use]:
    """Return the readings of a parameter of a pipeline, dataset or linked service, outside inactive activities."""
    return _uses(resource).get(parameter.lower(), ())


def is_read(resource: Resource, parameter: str) -> bool:
    """Tell whether anything may read a parameter, be it by a computed name or in an expression that does not parse."""
    name = parameter.lower()
    if name in wanted_parameters(resource) or None in _uses(resource) or has_hidden_parts(resource):
        return True
    return any(name in text for text in _unparsed_texts(resource))


@once
def _unparsed_texts(resource: Resource) -> list[str]:
    """Return, in lower case, the strings that may hold code which was not parsed: faulty, or with a placeholder."""
    nodes = (it for key, top in resource.properties.members() if key.lower() != "parameters" for it in top.walk())
    return [it.string.lower() for it in nodes if "(" in it.string and not (it.expression and it.expression.term)]


@once
def wanted_parameters(resource: Resource) -> set[str]:
    """Return the parameters, in lower case, that are read, or that a misspelt reading is meant for."""
    declared = resource.parameters
    meant = (name if name in declared else nearest(name, declared.names) for name in _uses(resource) if name)
    return {name.lower() for name in meant if name}


def argument_name(reference: Reference, expression: Expression) -> str:
    """Return the name of the argument that holds an expression, or "" if it gives all arguments at once."""
    steps = expression.node.pointer[len(reference.arguments_node.pointer) :]
    return str(steps[0]) if steps and reference.has_known_arguments else ""


def fills_path(reference: Reference, parameter: str) -> bool:
    """Tell whether a dataset puts a parameter, as it is, into its container, folder or file name."""
    target = reference.target
    return isinstance(target, Dataset) and any(
        _is_spliced(use) and target.settings["location"].contains(use.expression.node)
        for use in uses_of(target, parameter)
    )


def _is_spliced(use: Use) -> bool:
    return use.read.term in written_template(use.expression.node).terms


def is_used_as_text(resource: Resource, parameter: str) -> bool:
    """Tell whether every reading of a parameter does the same with text as with the array or object that it spells."""
    return all(map(_takes_text, uses_of(resource, parameter)))


def _takes_text(use: Use) -> bool:
    if parent := use.parent:
        is_emptiness_test = isinstance(parent, Call) and parent.function == "empty"
        return isinstance(parent, Interpolation) or is_emptiness_test or effect_of(parent) in _TAKING_TEXT
    resource = use.expression.resource
    pointer = use.expression.node.pointer[len(resource.node.pointer) :]
    return expected_type(resource.kind, resource.node.value, pointer) == "string"


def use_needing_value(pipeline: Pipeline, parameter: str) -> Use | None:
    """Return a reading of a parameter that every run reaches, and that fails unless the parameter has a value."""
    known, name = _needs(pipeline), parameter.lower()
    if name not in known:
        uses = uses_of(pipeline, name)
        known[name] = next(
            (use for use in uses if _is_at_top_level(use) and _needs_a_value(use) and _is_always_reached(use)), None
        )
    return known[name]


@once
def _needs(pipeline: Pipeline) -> dict[str, Use | None]:
    """The answers so far. Only a parameter that some caller omits is ever asked about."""
    return {}


def _is_at_top_level(use: Use) -> bool:
    activity = use.expression.activity
    return activity is not None and activity.parent is None


def _needs_a_value(use: Use) -> bool:
    """It is not known whether an omitted argument arrives as null or as empty text, so both must fail."""
    parent, activity = use.parent, use.expression.activity
    if isinstance(parent, Access):
        return parent.target is use.read.term and not parent.optional
    if isinstance(parent, Call):
        return _refuses_null_and_empty_text(parent, parent.arguments.index(use.read.term))
    if parent or activity is None:
        return False
    return activity.spec.iterates and activity.settings["items"].expression is use.expression


def _refuses_null_and_empty_text(call: Call, index: int) -> bool:
    function = FUNCTIONS.get(call.function)
    if function is None:
        return False
    parameters = [each.parameter(index) for each in function.overloads if each.parameters]
    return bool(parameters) and (
        ("parses" in function.traits and index == 0)
        or all(it.name == "timestamp" or not (it.type.may_be(STRING) or it.type.may_be(NULL)) for it in parameters)
    )


def _is_always_reached(use: Use) -> bool:
    activity = use.expression.activity
    if activity is None or may_skip(use.read.term, use.expression.calls):
        return False
    if activity.type == "Filter" and activity.settings["items"].expression is not use.expression:
        return False
    return activity in _main_line(activity.pipeline)


@once
def _main_line(pipeline: Pipeline) -> set[Activity]:
    """Return the top-level activities that run when nothing fails."""
    activities = pipeline.block.activities
    main_line = set(activities)
    off_line = [it for it in activities for edge in it.dependencies if edge.conditions.isdisjoint(_AFTER_SUCCESS)]
    while off_line:
        if (activity := off_line.pop()) in main_line:
            main_line.remove(activity)
            off_line += successors(activity)
    return main_line
