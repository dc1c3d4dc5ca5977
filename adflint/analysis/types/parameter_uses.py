"""What a pipeline does with its parameters, which decides whether a missing or mistyped argument matters."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from adflint.analysis.malformed import has_hidden_parts
from adflint.analysis.order.ancestry import is_order_known
from adflint.analysis.order.failures import runs_when_all_is_well
from adflint.analysis.schema.index import expected_type
from adflint.analysis.values.queries import written_template
from adflint.expressions.accessors import parents_in
from adflint.expressions.calls import effect_of, may_skip
from adflint.expressions.functions import FUNCTIONS
from adflint.expressions.signatures import KEEPING_TEXT, Effect
from adflint.expressions.tree import Access, Call, Interpolation, Term
from adflint.expressions.types import NULL, STRING
from adflint.model import OWNER_OF_PARAMETER, Activity, Dataset, Expression, Read, ReadKind, Reference, Resource, once
from adflint.spelling import nearest

_TAKING_TEXT = (*KEEPING_TEXT, Effect.CONCATENATE, Effect.PARSE_JSON, Effect.REPLACE, Effect.SPLIT)


class Use(NamedTuple):
    """One reading of a parameter."""

    expression: Expression
    read: Read

    @property
    def parent(self) -> Term | None:
        """The term that takes the value, or None if the reading is the whole expression."""
        return parents_in(self.expression.term).get(self.read.term)


@once
def _uses(resource: Resource) -> dict[str | None, list[Use]]:
    uses: dict[str | None, list[Use]] = {}
    for expression in resource.active_expressions:
        for read in expression.reads:
            if read.kind in OWNER_OF_PARAMETER:
                uses.setdefault(read.name and read.name.lower(), []).append(Use(expression, read))
    return uses


def uses_of(resource: Resource, parameter: str) -> Sequence[Use]:
    """Return the readings of a parameter of a pipeline, dataset or linked service, outside inactive activities."""
    return _uses(resource).get(parameter.lower(), ())


def names_read(resources: Iterable[Resource], *kinds: ReadKind) -> set[str | None]:
    """Return the names, in lower case, that are read, be it in inactive activities. None is a computed one."""
    names = {read.name for each in resources for it in each.expressions for read in it.reads if read.kind in kinds}
    return {name and name.lower() for name in names}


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


def fills_path(reference: Reference, parameter: str) -> bool:
    """Tell whether a dataset puts a parameter, as it is, into its container, folder or file name."""
    target = reference.target
    return isinstance(target, Dataset) and any(
        target.settings["location"].contains(use.expression.node)
        and use.read.term in written_template(use.expression.node).terms
        for use in uses_of(target, parameter)
    )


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


def use_needing_value(resource: Resource, parameter: str) -> Use | None:
    """Return a reading of a parameter that every run reaches, and that fails unless the parameter has a value."""
    for use in uses_of(resource, parameter):
        activity = use.expression.activity
        if activity and not activity.parent and _needs_a_value(use, activity) and _is_always_reached(use, activity):
            return use
    return None


def _needs_a_value(use: Use, activity: Activity) -> bool:
    """It is not known whether an omitted argument arrives as null or as empty text, so both must fail."""
    parent = use.parent
    if isinstance(parent, Access):
        return parent.target is use.read.term and not parent.optional
    if isinstance(parent, Call):
        return _refuses_null_and_empty_text(parent, parent.arguments.index(use.read.term))
    return not parent and activity.spec.iterates and activity.settings["items"].expression is use.expression


def _refuses_null_and_empty_text(call: Call, index: int) -> bool:
    function = FUNCTIONS.get(call.function)
    if function is None:
        return False
    parameters = [each.parameter(index) for each in function.overloads if each.parameters]
    return bool(parameters) and (
        ("parses" in function.traits and index == 0)
        or all(it.name == "timestamp" or not (it.type.may_be(STRING) or it.type.may_be(NULL)) for it in parameters)
    )


def _is_always_reached(use: Use, activity: Activity) -> bool:
    if activity.type == "Filter" and activity.settings["items"].expression is not use.expression:
        return False
    is_started = is_order_known(activity) and runs_when_all_is_well(activity)
    return is_started and not may_skip(use.read.term, use.expression.calls)
