from itertools import pairwise

from adflint.analysis.calls.invocation import is_always_passed
from adflint.analysis.types.scope import checked
from adflint.api import Call, Example, Expression, Finding, Findings, ReadKind, Related, Rule, Severity
from adflint.api.examples import evaluating, pipeline, trigger
from adflint.expressions.calls import function_of
from adflint.expressions.tree import Term
from adflint.expressions.types import STRING
from adflint.model import OWNER_OF_PARAMETER, read_at

from ._faults import replacing, showing

_EMPTY_BY_DEFAULT = {"zone": {"type": "string", "defaultValue": ""}}


class CoalesceOfEmptyString(Rule):
    """`coalesce` is to replace an empty string, which it never does.

    It skips only null. A parameter or variable whose default is `""` comes through unchanged, and so does the `""`
    that `string` makes of null. Test with `empty`, which is true for both.
    """

    name = "coalesce-of-empty-string"
    severity = Severity.WARNING
    functions = ("coalesce",)
    bad = lambda: (
        Example(
            pipeline(evaluating("@coalesce(pipeline().parameters.zone, 'raw')"), parameters=_EMPTY_BY_DEFAULT),
            at="pipeline().parameters.zone",
        ),
        showing("@coalesce(string(pipeline()?.GroupId), 'none')", at="string(pipeline()?.GroupId)"),
        Example(
            pipeline(evaluating("@coalesce(null, variables('zone'), 'raw')"), variables=_EMPTY_BY_DEFAULT),
            at="variables('zone')",
        ),
    )
    good = lambda: (
        Example(
            pipeline(
                evaluating("@if(empty(pipeline().parameters.zone), 'raw', pipeline().parameters.zone)"),
                parameters=_EMPTY_BY_DEFAULT,
            )
        ),
        Example(pipeline(evaluating("@coalesce(pipeline().parameters.zone, '')"), parameters=_EMPTY_BY_DEFAULT)),
        Example(
            pipeline(evaluating("@coalesce(pipeline().parameters.zone, 'raw')"), parameters=_EMPTY_BY_DEFAULT),
            trigger("Arrival", "CustomEventsTrigger", arguments={"zone": "@triggerBody().event.data?.zone"}),
        ),
    )

    def check_call(self, expression: Expression, call: Call) -> Findings:
        result = checked(expression)
        for first, fallback in pairwise(call.arguments):
            related = _empty_default(expression, first)
            if related or (first in result.calls and _gives_text(first)):
                if result.value_of(fallback) not in ("", None):
                    yield self._report(expression, call, first, related)
                return

    def _report(self, expression: Expression, call: Call, first: Term, related: list[Related]) -> Finding:
        cause = "and that is the default here" if related else "and this is never null"
        value, otherwise = (expression.text[term.start : term.end] for term in (first, call.arguments[-1]))
        mended = f"if(empty({value}), {otherwise}, {value})" if len(call.arguments) == 2 else None
        return self.finding(
            expression.at(first.span),
            f"coalesce() does not skip an empty string, {cause}.",
            help="Write if(empty(value), fallback, value).",
            related=related,
            fix=replacing(expression.at(call.span), mended, "Test with empty()", certain=True),
        )


def _gives_text(term: Term) -> bool:
    """Tell whether a function makes the string. One that only hands a value on, as `if` does, may hand on null."""
    function = function_of(term)
    return function is not None and function.overloads[0].result is STRING


def _empty_default(expression: Expression, term: Term) -> list[Related]:
    read, resource, declared = read_at(term), expression.resource, None
    if read and read.kind in OWNER_OF_PARAMETER:
        declared = resource.parameters.get(read.name)
        if declared and is_always_passed(resource, declared.name):
            return []  # A caller that replaces the default may well pass null.
    elif read and read.kind is ReadKind.VARIABLE and expression.pipeline:
        declared = expression.pipeline.variables.get(read.name)
    is_empty = declared and declared.default.value == ""
    return [Related("The default is empty.", declared.default.location)] if declared and is_empty else []
