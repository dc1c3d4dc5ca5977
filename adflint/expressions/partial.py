"""Evaluates an expression whose inputs have gaps. What is unknown or secret flows on as a gap in the result."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from .accessors import check_accessor
from .errors import EvaluationError, UnknownValue
from .evaluator import Evaluator
from .gaps import (
    MASK,
    Gap,
    GappedText,
    SecretGap,
    UnknownGap,
    around_gaps,
    code_for,
    concealed,
    has_gaps,
    has_unknowns,
    joined,
    map_texts,
    parts_in,
    revealed,
    value_type,
)
from .printer import accessor_of
from .signatures import Effect, Function, Overload
from .tree import Access, Call, Literal, Term, Text
from .types import NULL, STRING, Type
from .values import UNKNOWN, Value

_BY_POSITION = (Effect.PICK, Effect.CUT, Effect.TO_ARRAY)


@dataclass
class PartialEvaluator(Evaluator):
    """It raises only where the expression fails whatever its gaps hold.

    `constant` gives the value of a text that stands in the expression, and `is_placeholder` tells whether deployment
    may yet replace a text, so that a failure on it proves nothing.
    """

    constant: Callable[[Literal | Text], Value]
    is_placeholder: Callable[[Value], bool]

    def _constant(self, term: Literal | Text) -> Value:
        return self.constant(term) if isinstance(term.value, str) else super()._constant(term)

    def _join(self, values: list[Value]) -> Value:
        return self.budget.admit(joined(values))

    def _read(self, target: Value, key: Value, *, optional: bool) -> Value:
        if isinstance(target, SecretGap) and isinstance(target.value, str) and str(key).lower() == "value":
            return target  # A SecureString may arrive as text, or as an object that wraps the text.
        if isinstance(target, UnknownGap) or has_unknowns(key):
            check_accessor(value_type(target), value_type(key), optional=optional)
            return UnknownGap(code_for(target) + (accessor_of(key) if type(key) is str else f"[{code_for(key)}]"))
        read = super()._read
        if isinstance(target, SecretGap):
            return _secretly(lambda: read(target.value, revealed(key), optional=optional))
        if has_gaps(key):
            return _secretly(lambda: read(target, revealed(key), optional=optional))
        return read(target, key, optional=optional)

    def _skips(self, function: Function, earlier: list[Value]) -> bool:
        return function.skips is not None and function.skips([UNKNOWN if _is_open(it) else it for it in earlier])

    def _argument(self, function: Function, argument: Term, earlier: list[Value]) -> Value:
        if function.skips is None or not any(map(_is_open, earlier[:1] if function.name == "if" else earlier)):
            return self.value_of(argument)
        try:
            return self.value_of(argument)
        except EvaluationError:
            return UnknownGap("…")  # It fails only if the unknown value before it lets it be evaluated.

    def _look_up(self, call: Call, values: list[Value], accesses: list[Access]) -> tuple[Value, int]:
        if any(map(has_gaps, values)):
            return UnknownGap(_code_of_call(call.name, values)), 0
        # Reading is free: a loop may pick one row of thousands on each pass.
        return self.environment.look_up(call.function, values, accesses)

    def _apply(self, function: Function, overload: Overload, result: Type, values: list[Value]) -> Value:
        try:
            value = self._result(function, overload, result, values)
        except UnknownValue:
            value = UNKNOWN
        except EvaluationError:
            if not any(map(self.is_placeholder, values)):
                raise
            value = UNKNOWN
        return UnknownGap(_code_of_call(function.name, values), result) if value is UNKNOWN else value

    def _result(self, function: Function, overload: Overload, result: Type, values: list[Value]) -> Value:
        """Return the result of a call, or `UNKNOWN` if no part of it is known."""
        apply = super()._apply
        if function.reads != "chance":
            if _ignores_gaps(function, values) or not any(map(has_gaps, values)):
                return apply(function, overload, result, values)
            if (value := self._around_gaps(function, overload, values)) is not UNKNOWN:
                return self.budget.admit(value)
            if not any(map(has_unknowns, values)):
                return _secretly(lambda: apply(function, overload, result, revealed(values)))
        for index, value in enumerate(values):
            if not has_gaps(value):
                function.check_limits(overload, index, value)
        return UNKNOWN

    def _around_gaps(self, function: Function, overload: Overload, values: list[Value]) -> Value:
        """Return the result of a call that keeps what is known of its arguments, or else `UNKNOWN`."""
        first, *others = values
        effect = function.effect
        if effect in (Effect.CONCATENATE, Effect.TO_TEXT):
            return joined(values)
        if effect is Effect.JOIN and isinstance(first, list):
            self.budget.spend(len(first) * len(others[0]))
            return joined([part for item in first for part in (others[0], item)][1:])
        if effect is Effect.REPLACE and type(first) is str and not has_gaps(others[0]):
            function.check_limits(overload, 1, others[0])
            self.budget.spend(first.count(others[0]) * len(others[1]))
            return joined([part for piece in first.split(others[0]) for part in (others[1], piece)][1:])
        if function.skips and function.is_test and self._skips(function, values):
            return next(value for value in values if isinstance(value, bool) and function.skips([value]))
        if isinstance(first, GappedText) and has_unknowns(first):
            return self._on_gapped_text(function, overload, first, others)
        return UNKNOWN

    def _on_gapped_text(self, function: Function, overload: Overload, text: GappedText, others: list[Value]) -> Value:
        effect, parts = function.effect, text.parts
        if effect in (Effect.RECASE, Effect.REPLACE):
            return joined(self._apply(function, overload, STRING, [part, *others]) for part in parts)
        if effect is Effect.TRIM and all(type(end) is str and end.strip() for end in (parts[0], parts[-1])):
            return joined([parts[0].lstrip(), *parts[1:-1], parts[-1].rstrip()])
        if "measures" in function.traits and function.is_test and not all(isinstance(part, Gap) for part in parts):
            return False
        if effect is Effect.PARSE_JSON:
            return self._parsed(function, parts)
        return UNKNOWN

    def _parsed(self, json: Function, parts: tuple[str, ...]) -> Value:
        """Parse JSON text in which each gap is a part of a string, or else one whole value."""
        quoted: list[str] = []
        whole: set[int] = set()
        quotes = 0
        for part in parts:
            if isinstance(part, UnknownGap) and quotes % 2 == 0:
                quoted += ['"', gap := UnknownGap(_code_of_call(json.name, [part])), '"']
                whole.add(id(gap))
            else:
                quoted.append(part)
                quotes += 0 if isinstance(part, Gap) else re.sub(r"\\.", "", part).count('"')
        try:
            value = around_gaps(lambda marked: json.apply([marked], self.budget), joined(quoted))
        except EvaluationError:
            return UNKNOWN  # A gap may supply quotes, commas or several members.
        return map_texts(lambda text: gap if text and id(gap := parts_in(text)[0]) in whole else text, value)


def _is_open(value: Value) -> bool:
    """Tell whether a value is so unknown that it cannot decide `if`, `and`, `or` or `coalesce`."""
    return isinstance(value, UnknownGap) and (value.type.may_be(NULL) or "bool" in value.type.kinds)


def _ignores_gaps(function: Function, values: list[Value]) -> bool:
    """Tell whether a call only counts or moves values, and looks into none that has a gap."""
    effect = function.effect
    if effect is Effect.CHOOSE:
        return not _is_open(next((value for value in values if value is not None), None))
    if effect is Effect.CREATE_ARRAY or not values:
        return True
    first, *others = values
    if effect is Effect.UNION:
        return all(isinstance(value, dict) for value in values)
    is_shallow = effect in _BY_POSITION or "measures" in function.traits
    looks_at_keys = "searches" in function.traits and isinstance(first, dict)
    return isinstance(first, (list, dict)) and (is_shallow or looks_at_keys) and not any(map(has_gaps, others))


def _secretly(compute: Callable[[], Value]) -> Value:
    """Return a result as a secret. A failure's message loses its numbers, such as a length."""
    try:
        return concealed(compute())
    except EvaluationError as error:
        error.message = re.sub(r"-?\d+", MASK, error.message)
        raise


def _code_of_call(name: str, values: list[Value]) -> str:
    return f"{name}({', '.join(map(code_for, values))})"
