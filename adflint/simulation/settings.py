"""Replaces the expressions in settings by their values, and binds arguments to parameters."""

from collections.abc import Callable
from functools import cache, partial

from adflint.analysis.calls.invocation import BoundTo, Invocation, invocation_of
from adflint.analysis.deployed import DeployedValues
from adflint.analysis.secrets.members import VALUE_KEYS
from adflint.analysis.types.declared import declared_type
from adflint.expressions.errors import (
    EvaluationError,
    ExpressionSyntaxError,
    ExpressionTooDeep,
    ProblemKind,
    UnknownValue,
)
from adflint.expressions.gaps import UnknownGap
from adflint.expressions.partial import PartialEvaluator
from adflint.expressions.printer import accessor_of
from adflint.expressions.strings import is_expression
from adflint.expressions.tree import Access, Literal
from adflint.expressions.types import STRING
from adflint.expressions.values import Value
from adflint.findings import Pointer, Span
from adflint.model import Activity, Declaration, Expression, Factory, Kind, Node, Resource
from adflint.model.conventions import Unknown
from adflint.model.node import member, wrapped_key
from adflint.model.pipeline import BODIES
from adflint.simulation.concealment import Concealer
from adflint.simulation.contexts import Arguments, Failure, RunContext, parameter_code
from adflint.simulation.scenario import as_declared
from adflint.source.document import Json
from adflint.spelling import member_key

_LONGEST_QUOTE = 120

_Form = Callable[[RunContext], Value]
"""A setting made ready to be filled in many times."""


class Resolver:
    def __init__(self, factory: Factory, concealer: Concealer, deployed: DeployedValues | None) -> None:
        self._conventions, self.concealer, self.deployed = factory.conventions, concealer, deployed
        self._forms: dict[tuple[Resource, Pointer], _Form] = {}
        self.invocation = cache(invocation_of)

    def value(self, node: Node, context: RunContext, trim: Callable[[Json], Json] = lambda it: it) -> Value:
        """`trim` leaves out what is not to be evaluated."""
        if not node.exists:
            return None
        if (key := (node.resource, node.pointer)) not in self._forms:
            self._forms[key] = self._prepare(node, trim(self._as_deployed(node)), node.key)
        return self._forms[key](context)

    def own_settings(self, activity: Activity, context: RunContext) -> Value:
        """Return an activity's `typeProperties`, less the activities within it."""
        # An Until and a Filter evaluate their condition later, and many times.
        later = BODIES if activity.spec.is_branch else (*BODIES, activity.spec.condition)
        value = self.value(activity.settings, context, partial(_without, later)) if activity.settings else {}
        return dict(value) if isinstance(value, dict) else value

    def _as_deployed(self, node: Node) -> Json:
        if self.deployed is None or not self.deployed.replaces(node):
            return node.value
        value = self.deployed.value_of(node)
        # One secret in an object hides all of it, unless its members are asked for one by one.
        if type(value) is Unknown and isinstance(node.value, dict) and node.content is node:
            return {key: self._as_deployed(part) for key, part in node.members()}
        return list(map(self._as_deployed, node)) if type(value) is Unknown and isinstance(node.value, list) else value

    def added(self, name: str, value: Json, context: RunContext) -> Value:
        """Return a value that an environment has, and that stands in none of the factory's files."""
        nowhere = Node(context.resource, (), None, exists=False)
        return self._prepare(nowhere, value, name)(context)

    def _prepare(self, node: Node, value: Json, label: str, *, is_secure: bool = False) -> _Form:
        """`label` is the name that the value stands under. That, or `is_secure`, may say that it is a secret."""
        if isinstance(value, list):
            items = [self._prepare(node[at], item, label) for at, item in enumerate(value)]
            return lambda context: [item(context) for item in items]
        if isinstance(value, dict):
            if key := wrapped_key(value):
                return self._prepare(node[key], value[key], label, is_secure=is_secure)
            is_secure = str(member(value, "type")).lower() == "securestring"
            members = {
                key: self._prepare(node[key], it, label, is_secure=is_secure)
                if key in VALUE_KEYS
                else self._prepare(node[key], it, key)
                for key, it in value.items()
            }
            return lambda context: {key: form(context) for key, form in members.items()}
        if expression := _expression_in(node, value):
            hide = partial(self.concealer.in_place, node.pointer, label, is_secure=is_secure)
            return lambda context: hide(self._evaluate(expression, context))
        constant = self._constant(node, value, label, is_secure=is_secure)
        return lambda _: constant

    def _constant(self, node: Node, value: Json, label: str, *, is_secure: bool) -> Value:
        if not isinstance(value, str) or value == node.value:
            safe = self.concealer.written(node, value)
        elif type(value) is Unknown:
            safe = str(value)
        else:
            safe = self.concealer.in_place(node.pointer, label, self.concealer.given(label, value), is_secure=is_secure)
        if type(value) is Unknown and safe.startswith(("[", "${")):
            return UnknownGap(safe.removeprefix("$")[1:-1])
        if not self._conventions.is_unknown(value):
            return safe
        is_token = type(value) is Unknown or self._conventions.placeholder.fullmatch(value)
        # An expression with placeholders cannot be evaluated until they are filled in.
        return UnknownGap(str(safe)) if is_token or is_expression(value) else safe

    def _evaluate(self, expression: Expression, context: RunContext) -> Value:
        context.expression = expression
        error: EvaluationError | ExpressionSyntaxError | None = expression.error
        if expression.term:
            constant = partial(self.concealer.in_expression, expression.node)
            try:
                return PartialEvaluator(context, constant, self._conventions.is_unknown).value_of(expression.term)
            except EvaluationError as raised:
                is_doubtful = raised.kind is ProblemKind.ARGUMENT_TYPE and context.reads_loosely_typed(expression)
                error = None if is_doubtful else raised
        if error and not context.failures and not isinstance(error, (UnknownValue, ExpressionTooDeep)):
            context.failures.append(self._failure(expression, error))
        return UnknownGap(self._quote(expression, (0, len(expression.text))).removeprefix("@") or "…")

    def _failure(self, expression: Expression, error: EvaluationError | ExpressionSyntaxError) -> Failure:
        resource, node = expression.resource, expression.node
        start = len(expression.activity.node.pointer if expression.activity else resource.properties.pointer)
        steps = [it for it in node.pointer[start:] if str(it).lower() != "typeproperties"]
        steps = steps[:-1] if len(steps) > 1 and steps[-1] in VALUE_KEYS else steps
        path = "".join(accessor_of(it) if isinstance(it, str) else f"[{it}]" for it in steps).lstrip(".")
        place = f"Setting {path}" if expression.activity else f"Setting {path} of {resource.kind} '{resource.name}'"
        span = error.span or (0, len(expression.text))
        quoted = self._quote(expression, _with_its_chain(expression, span))
        if not quoted:
            return Failure(f"{place} cannot be evaluated. It holds a secret, so it is not quoted.", expression.location)
        what = f"fails at `{quoted}`" if expression.term else "is not a valid expression"
        return Failure(f"{place} {what}: {error.message}", expression.at(span))

    def _quote(self, expression: Expression, span: Span) -> str:
        """Return a part of an expression on one line, or "" if the expression holds a secret."""
        if not self.concealer.is_quotable(expression.node):
            return ""
        text = " ".join(expression.text[span[0] : span[1]].split()) or "its end"
        return text if len(text) <= _LONGEST_QUOTE else f"{text[: _LONGEST_QUOTE - 1]}…"

    def default(self, declared: Declaration, context: RunContext) -> Value:
        """Return a default or a global parameter's value, or None where text stands in for one of another type."""
        value = self.as_parameter(declared, self.value(declared.default, context))
        is_stand_in = type(value) is str and not declared_type(declared).may_be(STRING)
        return None if is_stand_in and declared.node.resource.kind is not Kind.DATASET else value

    def as_parameter(self, declared: Declaration | None, value: Value, *, parses_json: bool = True) -> Value:
        """Return a value as a parameter or variable of the declared type holds it."""
        if declared is None:
            return value
        if declared.type == "securestring":
            return self.concealer.secure(value)
        value = self.concealer.in_place((), declared.name, value)
        return as_declared(value, declared.type) if parses_json or declared.type not in ("array", "object") else value

    def bind(
        self, call: Invocation[Resource] | None, given: Value, context: RunContext, *, parses_json: bool = True
    ) -> Arguments:
        """Return the parameters of what is called, where `given` is the value of the call's arguments."""
        if call is None:
            return {}
        parameters = {}
        for parameter, bound_to, _ in call.bindings:
            name, declared = parameter.name, parameter.declaration
            if isinstance(given, dict) and (key := member_key(given, name)) is not None:
                parameters[name] = self.as_parameter(declared, given[key], parses_json=parses_json)
                if declared and declared.type == "securestring":
                    given[key] = parameters[name]
            elif parameter.default is not None and (bound_to is not BoundTo.UNKNOWN or isinstance(given, dict)):
                default = parameter.default
                home = RunContext(context.inputs, default.resource, context.failures)
                is_own = declared is not None and default.resource is call.callee
                value = self.default(declared, home) if declared and is_own else self.value(default, home)
                is_stand_in = value is None and isinstance(default.value, str) and not default.expression
                parameters[name] = UnknownGap(parameter_code(call.callee, name)) if is_stand_in else value
            else:
                parameters[name] = UnknownGap(parameter_code(call.callee, name))
        return parameters


def _expression_in(node: Node, value: Json) -> Expression | None:
    """`value` is the node's own, or what an environment has in its place."""
    if value == node.value:
        return node.expression
    if isinstance(value, str) and is_expression(value) and "(" in value:
        return Expression(Node(node.resource, node.pointer, value), node.resource.activity_at(node.pointer))
    return None


def _without(keys: tuple[str, ...], settings: Json) -> Json:
    """Leave some keys out of an activity's settings, and out of each of its cases."""
    if not isinstance(settings, dict):
        return settings
    return {
        key: [_without(keys, case) for case in it] if key.lower() == "cases" and isinstance(it, list) else it
        for key, it in settings.items()
        if key.lower() not in keys
    }


def _with_its_chain(expression: Expression, span: Span) -> Span:
    """Widen the span of a key or a literal, which says little alone, to the access or call that it stands in."""
    terms = expression.term.walk() if expression.term else ()
    pairs = ((term, child) for term in terms for child in term.children if child.span == span)
    return next((term.span for term, child in pairs if isinstance(term, Access) or isinstance(child, Literal)), span)
