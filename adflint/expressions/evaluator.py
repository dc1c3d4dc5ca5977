"""Compute an expression's value offline."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Protocol

from .accessors import check_accessor
from .errors import EvaluationError, UnknownValue
from .functions import FUNCTIONS
from .gaps import value_type
from .signatures import Function, Overload
from .timestamps import Moment
from .tree import Access, Call, Literal, Term, Text
from .types import NOTHING, Type
from .unknown_functions import unknown_function
from .values import Budget, Value, as_text, read

MAX_WORK = 5_000_000
"""The characters, items and steps that one expression may take."""


class Environment(Protocol):
    """The run that an expression is evaluated in."""

    @property
    def now(self) -> Moment | None:
        """The time, if it is known."""

    def look_up(self, function: str, arguments: list[Value], accesses: list[Access]) -> tuple[Value, int]:
        """Answer a call such as `pipeline()`: return a value, and how many of the accessors after it led there.

        Seeing the accessors lets an environment say exactly which value it was not given.
        """


def evaluate(term: Term, environment: Environment) -> Value:
    """Return the term's value, or raise an `EvaluationError` whose span is the part that fails."""
    return Evaluator(environment).value_of(term)


def trigger_path(function: str) -> Sequence[str]:
    """Return the members of `trigger()` that lead to what one of the trigger's functions gives."""
    whole = FUNCTIONS["trigger"].traits["event_path"]
    return whole[: len(whole) - len(FUNCTIONS[function].traits["event_path"])]


@dataclass
class Evaluator:
    """Evaluates one expression. `partial.py` extends its steps to values with gaps."""

    environment: Environment
    budget: Budget = field(default_factory=lambda: Budget(MAX_WORK), init=False)

    def value_of(self, term: Term) -> Value:
        try:
            if isinstance(term, (Literal, Text)):
                return self._constant(term)
            if isinstance(term, (Call, Access)):
                return self._chain(term)
            return self._join([self.value_of(part) for part in term.children])
        except EvaluationError as error:
            error.span = error.span or term.span
            raise

    def _constant(self, term: Literal | Text) -> Value:
        return term.value if isinstance(term, Text) else self.budget.admit(term.value)

    def _join(self, values: list[Value]) -> Value:
        return "".join(map(as_text, values))

    def _chain(self, term: Call | Access) -> Value:
        accesses: list[Access] = []
        call: Term = term
        while isinstance(call, Access):
            accesses.insert(0, call)
            call = call.target
        assert isinstance(call, Call)
        current: Term = call
        try:
            value, answered = self._call(call, accesses)
            for access in accesses[answered:]:
                current = access
                value = self._read(value, self.value_of(access.key), optional=access.optional)
        except EvaluationError as error:
            error.span = error.span or error.span_in(current)
            raise
        return value

    def _read(self, target: Value, key: Value, *, optional: bool) -> Value:
        check_accessor(value_type(target), value_type(key), optional=optional)
        return read(target, key, optional=optional)

    def _call(self, call: Call, accesses: list[Access]) -> tuple[Value, int]:
        """Return the call's value, and how many of the accessors after it are already applied."""
        function = FUNCTIONS.get(call.function)
        if function is None:
            raise unknown_function(call.name)
        function.check_count(len(call.arguments))
        values: list[Value] = []
        given: list[Type] = []
        for argument in call.arguments:
            skipped = self._skips(function, values)
            values.append(None if skipped else self._argument(function, argument, values))
            given.append(NOTHING if skipped else value_type(values[-1]))
        overload, result = function.match(given)
        if function.reads != "scope":
            return self._apply(function, overload, result, values), 0
        try:
            return self._look_up(call, values, accesses)
        except EvaluationError as error:
            error.span = (accesses[-1] if accesses else call).span
            raise

    def _skips(self, function: Function, earlier: list[Value]) -> bool:
        return function.skips is not None and function.skips(earlier)

    def _argument(self, function: Function, argument: Term, earlier: list[Value]) -> Value:
        return self.value_of(argument)

    def _look_up(self, call: Call, values: list[Value], accesses: list[Access]) -> tuple[Value, int]:
        value, answered = self.environment.look_up(call.function, values, accesses)
        return self.budget.admit(value), answered

    def _apply(self, function: Function, overload: Overload, result: Type, values: list[Value]) -> Value:
        if function.run is None:
            raise UnknownValue(f"{function.name}() is not documented for pipelines, so adflint does not evaluate it.")
        for index, value in enumerate(values):
            function.check_limits(overload, index, value)
        if function.reads != "clock":
            return function.apply(values, self.budget)
        if (now := self.environment.now) is None:
            raise UnknownValue("The time is not known.")
        return function.apply([now, *values], self.budget)
