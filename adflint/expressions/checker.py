"""Work out, in one pass, each term's type, its value where that is constant, and what must go wrong.

A constant never depends on a scope, the clock or chance. A term with a problem has type `any`, so that one cause
gives one problem.
"""

from collections.abc import Container, Mapping
from typing import NamedTuple

from adflint.findings import Span
from adflint.spelling import nearest

from .accessors import check_accessor
from .errors import EvaluationError, ProblemKind, UnknownValue
from .functions import FUNCTIONS
from .signatures import Function, Overload
from .strings import quote
from .tree import Access, Call, Literal, Term, Text
from .types import ANY, ARRAY, BY_KIND, NOTHING, OBJECT_KINDS, STRING, Type, or_null, type_of_value
from .values import UNKNOWN, Budget, Value, as_text, kind_of, read

MAX_WORK = 100_000
"""Past so many characters and items in one expression, large values count as unknown."""
_WORK_PER_CALL = 1_000
"""What each call may spend even then, so that one huge value does not hide the faults beside it."""

_WRITTEN = (Literal, Text)
Scope = Mapping[Call, Type]
"""The types of `pipeline()`, `variables('x')`, `item()` and the like, in the place where an expression stands."""


class Problem(NamedTuple):
    kind: ProblemKind
    term: Term
    """The call or access that fails."""
    span: Span
    message: str
    help: str | None = None
    replacement: str | None = None
    """Likely right text for `span`."""
    target: Type | None = None
    """For a missing member, the object that lacks it."""


class Checked:
    """All that is known of one expression in one scope."""

    __slots__ = ("_types", "_unknown", "_values", "calls", "dormant", "problems", "type", "unlisted")

    def __init__(self, unknown: Container[Term]) -> None:
        self._unknown = unknown
        self._types: dict[Term, Type] = {}
        self._values: dict[Term, Value] = {}
        self.type = ANY
        self.problems: tuple[Problem, ...] = ()
        self.dormant: tuple[Problem, ...] = ()
        """Problems in arguments that a constant keeps from being evaluated, as in `if(true, 1, nosuch())`."""
        self.calls: dict[Call, None] = {}
        """The calls that can be reached and whose arguments fit, innermost first, but for those that read the scope."""
        self.unlisted: tuple[Access, ...] = ()
        """The accesses without `?` to a member that an object with an `origin` does not list, be it open or closed."""

    def type_of(self, term: Term) -> Type:
        return BY_KIND[kind_of(term.value)] if isinstance(term, _WRITTEN) else self._types.get(term, ANY)

    def value_of(self, term: Term) -> Value:
        """Return the term's constant value, or `UNKNOWN`."""
        if isinstance(term, _WRITTEN):
            return UNKNOWN if term in self._unknown else term.value
        return self._values.get(term, UNKNOWN)


class _Checker:
    """One pass over an expression, which fills in a result."""

    def __init__(self, scope: Scope, result: Checked) -> None:
        self._scope, self._budget, self._result = scope, Budget(MAX_WORK), result

    def visit(self, term: Term) -> Type:
        try:
            if isinstance(term, Call):
                type = self._call(term)
            elif isinstance(term, Access):
                type = self._access(term)
            elif isinstance(term, _WRITTEN):
                return STRING if isinstance(term.value, str) else BY_KIND[kind_of(term.value)]
            else:
                type = self._interpolation(term)
        except EvaluationError as error:
            self._result.problems += (_problem(term, error),)
            return ANY
        if type is not ANY:
            self._result._types[term] = type
        return type

    def _constant(self, term: Term, value: Value) -> Type:
        self._result._values[term] = value
        return type_of_value(value)

    def _interpolation(self, term: Term) -> Type:
        for part in term.children:
            self.visit(part)
        values = list(map(self._result.value_of, term.children))
        return STRING if UNKNOWN in values else self._constant(term, "".join(map(as_text, values)))

    def _access(self, access: Access) -> Type:
        target, key = self.visit(access.target), STRING if access.dotted else self.visit(access.key)
        if target is ANY:
            return ANY
        if key is not STRING or "object" not in target.kinds:
            check_accessor(target, key, optional=access.optional)
        name = self._result.value_of(access.key)
        if name is not UNKNOWN and access.target in self._result._values:
            value = read(self._result._values[access.target], name, optional=access.optional)
            return self._constant(access, value)
        if isinstance(name, str):
            # A slash in a key walks a path.
            if target.origin and not (access.optional or target.lists(name) or "/" in name):
                self._result.unlisted += (access,)
            type = target.member(name)
            if type is None:
                return self._missing_member(access, target, name)
            return or_null(type) if access.optional else type
        if target.kinds.isdisjoint(OBJECT_KINDS) and target.may_be(ARRAY):
            return or_null(target.item) if access.optional else target.item
        return ANY

    def _missing_member(self, access: Access, target: Type, name: str) -> Type:
        if not access.optional and "/" not in name:
            meant = nearest(name, target.names)
            message = f"{target.label or 'The object'} has no member '{name}'."
            help = meant and f"Did you mean '{meant}'?"
            mended = meant and (meant if meant.isidentifier() else None) if access.dotted else meant and quote(meant)
            kind = ProblemKind.MISSING_MEMBER
            self._result.problems += (Problem(kind, access, access.key.span, message, help, mended, target),)
        return ANY

    def _call(self, call: Call) -> Type:
        function = FUNCTIONS.get(call.function)
        skips = function and function.skips
        given: list[Type] = []
        values: list[Value] = []
        for argument in call.arguments:
            if skips and skips(values):
                self._visit_skipped(argument)
                given.append(NOTHING)
                values.append(None)
            else:
                given.append(self.visit(argument))
                values.append(self._result.value_of(argument))
        if function is None:
            from .unknown_functions import unknown_function

            raise unknown_function(call.name)
        overload, type = function.match(given)
        if overload.support != "documented":
            self._result.problems += (_undocumented(call, function, overload),)
        if function.reads == "scope":
            return self._scope.get(call, ANY)
        self._result.calls[call] = None
        value = self._fold(function, overload, values) if function.limits or UNKNOWN not in values else UNKNOWN
        if value is not UNKNOWN:
            return self._constant(call, value)
        return function.infer(given) if function.infer else type

    def _visit_skipped(self, argument: Term) -> None:
        result = self._result
        problems, calls = result.problems, len(result.calls)
        self.visit(argument)
        result.dormant += result.problems[len(problems) :]
        result.problems = problems
        while len(result.calls) > calls:
            result.calls.popitem()

    def _fold(self, function: Function, overload: Overload, values: list[Value]) -> Value:
        known = function.run is not None and UNKNOWN not in values
        for index, value in enumerate(values if function.limits else ()):
            try:
                if value is not UNKNOWN:
                    function.check_limits(overload, index, value)
            except UnknownValue:
                known = False
        if known and function.reads:
            function.check_together(values)
        if not known or function.reads:
            return UNKNOWN
        self._budget.left = max(self._budget.left, _WORK_PER_CALL)
        try:
            return function.apply(values, self._budget)
        except UnknownValue:
            return UNKNOWN


def check(term: Term, scope: Scope | None = None, unknown: Container[Term] = ()) -> Checked:
    """Check a parsed expression. Without a scope, `pipeline()` and its kin have type `any`.

    `unknown` are the strings whose text is not final, as it holds a placeholder.
    """
    result = Checked(unknown)
    result.type = _Checker(scope or {}, result).visit(term)
    return result


def constant(term: Term) -> Value:
    """Return the value that a term has in every run, or `UNKNOWN`. Every string is taken as it is written."""
    return term.value if isinstance(term, _WRITTEN) else check(term).value_of(term)


def _problem(term: Term, error: EvaluationError) -> Problem:
    replacement = error.replacement
    if isinstance(term, Call) and error.argument is not None:
        is_literal = isinstance(term.arguments[error.argument], Literal)
        replacement = quote(replacement) if replacement and is_literal else None
    return Problem(error.kind, term, error.span_in(term), error.message, error.help, replacement)


def _undocumented(call: Call, function: Function, overload: Overload) -> Problem:
    if not function.documented:
        message = f"{function.name}() belongs to Logic Apps, and is not documented for pipelines."
        help = "The service may refuse it. Prefer documented functions, or confirm it in a debug run."
        return Problem(ProblemKind.UNDOCUMENTED, call, call.name_span, message, help)
    count = len(call.arguments)
    if any(each.support == "documented" for each in function.check_count(count)):
        form = f"{function.name}() of {overload.parameter(0).type.phrase}"
    else:
        form = f"{function.name}() with {count} argument{'s' * (count != 1)}"
    verdict = "is reported to be refused by the designer" if overload.support == "refused" else "is not documented"
    help = f"Write {function.signature.partition(' -> ')[0]}."
    return Problem(ProblemKind.UNDOCUMENTED, call, call.name_span, f"{form} {verdict}.", help)
