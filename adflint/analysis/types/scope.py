"""Checks each expression in its place: gives the checker the types of `pipeline()`, `item()` and the like."""

from contextlib import suppress

from adflint.analysis.types.declared import declared_type, parameters_type, pipeline_type
from adflint.analysis.types.origins import Origin, Part
from adflint.analysis.types.outputs import output_from_settings
from adflint.analysis.types.triggers import trigger_functions
from adflint.catalog.outputs import STATUS
from adflint.expressions.checker import Checked, check
from adflint.expressions.tree import Call, Literal, Term, Text
from adflint.expressions.types import ANY, BY_KIND, STRING, Type, closed_object
from adflint.expressions.values import kind_of
from adflint.model import Activity, Expression, Factory, Kind, Node, Pipeline, Resource, once, once_per_key
from adflint.model.node import unwrapped

HOME_OF_FUNCTION = {
    **dict.fromkeys(("pipeline", "variables", "activity", "item"), Kind.PIPELINE),
    **dict.fromkeys(("trigger", "triggerbody", "triggeroutputs"), Kind.TRIGGER),
    "dataset": Kind.DATASET,
    "linkedservice": Kind.LINKED_SERVICE,
}
"""The functions that read a scope, in lower case, each with the kind of resource in which it has a meaning."""

_ERROR = {"message": STRING, "errorCode": ANY, "failureType": STRING, "target": STRING, "details": ANY}
_BESIDE_OUTPUT = {
    "error": closed_object(_ERROR, origin=Origin(Part.ERROR)),
    "status": STATUS,
    **dict.fromkeys(("activityType", "activityRunId", "pipelineName", "pipelineRunId", "jobId"), STRING),
    **dict.fromkeys(("executionStartTime", "executionEndTime"), STRING),
    **dict.fromkeys(("statusCode", "duration", "executionDetails", "executionStatus", "recoveryStatus"), ANY),
}
"""The other members of `activity()`."""


def checked(expression: Expression) -> Checked:
    """Return the types, constants and problems of an expression. One with a syntax error has type `any`."""
    known = _checked_in(expression.resource)
    return known.get(expression.text) or known.get(expression) or _check(expression, known)


@once
def _checked_in(resource: Resource) -> dict[str | Expression, Checked]:
    """The answers so far: by text, as most expressions repeat another, or by expression where its place matters."""
    return {}


def _check(expression: Expression, known: dict[str | Expression, Checked]) -> Checked:
    resource, scope = expression.resource, []
    key: str | Expression = expression.text
    for call in expression.calls:
        if HOME_OF_FUNCTION.get(call.function) is resource.kind:
            scope.append((call, _type_of_call(expression, call)))
            key = expression if call.function == "item" else key
    result = known[key] = _check_in_scope(resource.factory, expression.term, expression.text, *scope)
    return result


@once_per_key
def _check_in_scope(factory: Factory, term: Term | None, text: str, *scope: tuple[Call, Type]) -> Checked:
    """Equal expressions in equal scopes share one check."""
    if term is None:
        return Checked(())
    is_unknown = factory.conventions.is_unknown
    terms = term.walk() if is_unknown(text) else ()
    return check(
        term, dict(scope), tuple(it for it in terms if isinstance(it, (Literal, Text)) and is_unknown(it.value))
    )


def _type_of_call(expression: Expression, call: Call) -> Type:
    resource, function = expression.resource, call.function
    if not isinstance(resource, Pipeline):
        is_trigger = resource.kind is Kind.TRIGGER
        return trigger_functions(resource.type).get(function, ANY) if is_trigger else parameters_type(resource)
    if function == "pipeline":
        return pipeline_type(resource)
    if function == "item":
        iterated = expression.item_source
        return type_of(iterated.settings["items"]).item if iterated else ANY
    first = call.arguments[0] if call.arguments else None
    name = first.value if isinstance(first, Literal) and isinstance(first.value, str) else None
    if function == "variables":
        return declared_type(resource.variables.get(name))
    activity = resource.activities.get(name)
    return _result_with(activity.factory, output_type(activity)) if activity and not activity.is_inactive else ANY


@once_per_key
def _result_with(factory: Factory, output: Type) -> Type:
    return closed_object({"output": output, **_BESIDE_OUTPUT}, origin=Origin(Part.RESULT))


class _OutputNeeded(Exception):  # noqa: N818
    """Interrupts the typing of one output until that of another is known, so that long chains stay off the stack."""


class _Outputs(dict[Activity, Type]):
    """The types of the outputs in one factory, each worked out when it is first looked up."""

    def __init__(self) -> None:
        self._waiting: dict[Activity, None] = {}
        """The activities whose outputs are being typed, each waiting for the next."""

    def __missing__(self, activity: Activity) -> Type:
        if activity in self._waiting:
            return ANY  # Outputs that depend on each other in a cycle.
        is_first = not self._waiting
        self._waiting[activity] = None
        if not is_first:
            raise _OutputNeeded
        try:
            while self._waiting:
                last = next(reversed(self._waiting))
                with suppress(_OutputNeeded):
                    self[last] = output_from_settings(last, type_of)
                    self._waiting.popitem()
        finally:
            self._waiting.clear()
        return self[activity]


@once
def _outputs(factory: Factory) -> _Outputs:
    return _Outputs()


def output_type(activity: Activity) -> Type:
    """Return the type of `activity(…).output`. Its `names` are the members that are known."""
    return _outputs(activity.factory)[activity]


@once
def checks_in(resource: Resource) -> list[Checked]:
    """Return what `checked` says of each of the resource's `active_expressions`."""
    known = _checked_in(resource)
    return [known.get(it.text) or known.get(it) or _check(it, known) for it in resource.active_expressions]


@once
def doubtful_expressions(resource: Resource) -> tuple[Expression, ...]:
    """Return the active expressions in which the parser or the checker has noted anything. Nearly none are such."""
    pairs = zip(resource.active_expressions, checks_in(resource), strict=True)
    return tuple(it for it, result in pairs if result.problems or result.dormant or result.unlisted or it.error)


def type_of_argument(arguments: Node, name: str) -> Type:
    """Return `type_of(arguments[name])` for a name as the file spells it, sooner where the text has been checked."""
    value = arguments.value[name]
    text = unwrapped(value) if isinstance(value, dict) else None
    result = _checked_in(arguments.resource).get(text) if isinstance(text, str) else None
    return result.type if result else type_of(arguments[name])


def type_of(node: Node) -> Type:
    """Return the type of a setting, be it an expression or a literal. Null and placeholders have type `any`."""
    if expression := node.expression:
        return checked(expression).type
    content = node.content
    if not content or content.is_unknown:
        return ANY
    # A literal list or object may hold expressions, so nothing is claimed of what is in it.
    return STRING if isinstance(content.value, str) else BY_KIND[kind_of(content.value)]
