"""Transfer functions: what each `Effect` of a function does to values that are not constants."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial

from adflint.analysis.values import operations
from adflint.analysis.values.forms import (
    UNTAINTED,
    UNTAINTED_HOLE,
    Constant,
    Form,
    Hole,
    Structure,
    Template,
    TextPart,
    ValueSet,
    constant,
    fragment,
    is_array,
)
from adflint.analysis.values.operations import array_of, as_texts, concatenated, derived_from, member_of_form, text_from
from adflint.analysis.values.taint import BASE64, QUOTES, UNESCAPED, URI, Escapes
from adflint.analysis.values.widening import combinations, incomplete, join
from adflint.expressions import checker
from adflint.expressions.functions import FUNCTIONS
from adflint.expressions.signatures import KEEPING_TEXT, Effect, Function
from adflint.expressions.tree import Call, Literal
from adflint.expressions.values import UNKNOWN
from adflint.source.document import Json

Forms = Sequence[Form]


def result_of(name: str, *arguments: ValueSet) -> ValueSet:
    """`name` is in lower case, and is neither `if` nor a function that reads a scope."""
    function = FUNCTIONS.get(name)
    if function is None or not arguments:
        return UNTAINTED
    if function.effect is Effect.CONCATENATE:
        return concatenated(arguments)
    if name == "coalesce":
        return _coalesce(arguments)
    choices, are_all = combinations(arguments)
    result = join([_applied(function, forms) for forms in choices], is_complete=are_all)
    if function.effect is Effect.REPLACE and not are_all and not result.holes():
        # The placeholder may be in a text that the sample left out.
        return join([result, *(derived_from(new.forms) for new in arguments[2:] if new.holes())])
    return result


def _applied(function: Function, forms: Forms) -> ValueSet:
    transfer = partial(_recase, function) if function.effect is Effect.RECASE else TRANSFERS.get(function.effect)
    values = [form.value for form in forms if isinstance(form, Constant)]
    if len(values) < len(forms):
        return transfer(forms) if transfer else _with_escapes(function.carried(forms), lambda _: UNESCAPED)
    if transfer in (_create_array, _array) or any(isinstance(it, (list, dict)) for it in values):
        result = _computed(function.name, *values)  # The texts within a structure keep their places, so none is cached.
    else:
        result = _cached(function.name, *(str(it) if isinstance(it, str) else it for it in values))
    # The evaluator loses the places of a text, so the transfer's result is taken where it is the same.
    if transfer and result.constants and function.effect in (*KEEPING_TEXT, Effect.REPLACE):
        placed = transfer(forms)
        return placed if placed.key == result.key else result
    return result


def _computed(function: str, *arguments: Json) -> ValueSet:
    value = checker.constant(Call(function, tuple(Literal(it, 0, 0) for it in arguments), 0, 0))
    return UNTAINTED if value is UNKNOWN else constant(str(value) if isinstance(value, str) else value)


_cached = lru_cache(maxsize=512, typed=True)(_computed)


def _coalesce(arguments: Sequence[ValueSet]) -> ValueSet:
    reached = []
    for value in arguments:
        present = [form for form in value.forms if not (isinstance(form, Constant) and form.value is None)]
        reached.append(ValueSet(present, value.is_complete))
        if value.constants and len(present) == len(value.forms):
            return join(reached)
    return join([*reached, *arguments[-1:]])


def _with_escapes(forms: Forms, change: Callable[[Escapes], Escapes]) -> ValueSet:
    loose = derived_from(forms, context_unknown=False)
    return loose.changed(lambda hole: hole._replace(escapes=change(hole.escapes), may_be_empty=True, site=None))


def _encode(encoding: str, forms: Forms) -> ValueSet:
    encoded = _with_escapes(as_texts(ValueSet(forms)).forms, lambda escapes: escapes.encoded(encoding))
    return encoded.changed(lambda hole: hole._replace(context_unknown=False))


def _decode(encoding: str, forms: Forms) -> ValueSet:
    return _with_escapes(forms, lambda escapes: escapes.decoded(encoding))


def _recase(function: Function, forms: Forms) -> ValueSet:
    change = function.run or str
    return text_from(fragment(change(it), [it]) if isinstance(it, str) else it for it in forms[0].parts)


def _trim(forms: Forms) -> ValueSet:
    return ValueSet(forms[:1]) if isinstance(forms[0], Structure) else text_from(operations.trimmed(forms[0].parts))


def _cut(forms: Forms) -> ValueSet:
    """Take a part of a text or of an array."""
    whole = forms[0]
    if is_array(whole) or (isinstance(whole, Constant) and isinstance(whole.value, list)):
        return array_of(member_of_form(whole))
    if isinstance(whole, Template) and whole.lone_hole:
        return _with_escapes([whole], Escapes.cut)
    # What is cut from a built text is nearly always its own last comma, so the escapes are taken to hold.
    return derived_from([whole])


def _end(forms: Forms) -> ValueSet:
    return forms[0].rest if is_array(forms[0]) else _cut(forms)


def _split(forms: Forms) -> ValueSet:
    pieces, separator = _cut(forms[:1]), _text_of(forms[-1])
    if separator:
        pieces = pieces.changed(lambda hole: hole._replace(escapes=hole.escapes.replaced(separator, "")))
    return array_of(pieces)


def _join(forms: Forms) -> ValueSet:
    item = member_of_form(forms[0])
    return incomplete(concatenated([item, ValueSet(forms[-1:]), item]))


def _replace(forms: Forms) -> ValueSet:
    if len(forms) != 3:
        return UNTAINTED
    old, new = _text_of(forms[1]), _text_of(forms[2])
    if not old:
        if new is not None and QUOTES.isdisjoint(new):
            return _cut(forms)
        escaped = _with_escapes(forms[:1], lambda escapes: escapes._replace(is_in_doubt=True))
        return derived_from([*escaped.forms, forms[2]])
    subject, filling = forms[0].parts, forms[2].parts
    growth = sum(len(it) if isinstance(it, str) else 1 for it in filling)
    if growth * sum(part.count(old) for part in subject if isinstance(part, str)) > operations.MAX_CHARACTERS:
        return operations.without_places(Template((*subject, *filling)))
    parts: list[TextPart] = []
    for part in subject:
        if isinstance(part, str):
            start = 0
            for piece in part.split(old):
                parts += [*(filling if start else ()), fragment(piece, [part], start)]
                start += len(piece) + len(old)
        else:
            parts += _replaced_in(part, old, new, forms[2])
    return text_from(parts)


def _replaced_in(hole: Hole, old: str, new: str | None, filling: Form) -> list[TextPart]:
    if hole is not UNTAINTED_HOLE:
        hole = hole._replace(escapes=hole.escapes.replaced(old, new or ""), is_intact=False)
    # A template that is read from a table takes the new text at a place that cannot be seen.
    return [hole, *(it._replace(context_unknown=True) for it in filling.holes)]


def _text_of(form: Form) -> str | None:
    return str(form.value) if isinstance(form, Constant) and isinstance(form.value, str) else None


def _create_array(forms: Forms) -> ValueSet:
    return array_of(join(ValueSet([form]) for form in forms))


def _merge(forms: Forms) -> ValueSet:
    if any(isinstance(it.value, dict) if isinstance(it, Constant) else it.depth and not is_array(it) for it in forms):
        return join([ValueSet([form]) for form in forms], is_complete=False)
    return array_of(join(map(member_of_form, forms)))


def _intersection(forms: Forms) -> ValueSet:
    """All items are in each argument, so a constant one is a list of what is allowed."""
    return _merge([form for form in forms if isinstance(form, Constant)][:1] or forms)


def _set_property(forms: Forms) -> ValueSet:
    name = _text_of(forms[1]) if len(forms) == 3 else None
    if name is None:
        return derived_from(forms)
    whole = forms[0]
    members, rest = (whole.members, whole.rest) if isinstance(whole, Structure) else ({}, member_of_form(whole))
    return incomplete(operations.object_of({**members, name: ValueSet(forms[2:])}, rest))


def _json(forms: Forms) -> ValueSet:
    return operations.parsed(forms[0]) if isinstance(forms[0], Template) else ValueSet(forms[:1])


def _array(forms: Forms) -> ValueSet:
    return ValueSet(forms[:1]) if is_array(forms[0]) else _create_array(forms)


TRANSFERS: dict[Effect | None, Callable[[Forms], ValueSet]] = {
    Effect.TO_TEXT: lambda forms: as_texts(ValueSet(forms[:1])),
    Effect.TRIM: _trim,
    Effect.REPLACE: _replace,
    Effect.CUT: _cut,
    Effect.PICK: _end,
    Effect.SPLIT: _split,
    Effect.JOIN: _join,
    Effect.CREATE_ARRAY: _create_array,
    Effect.TO_ARRAY: _array,
    Effect.UNION: _merge,
    Effect.INTERSECTION: _intersection,
    Effect.SET_MEMBER: _set_property,
    Effect.PARSE_JSON: _json,
    Effect.ENCODE_BASE64: partial(_encode, BASE64),
    Effect.DECODE_BASE64: partial(_decode, BASE64),
    Effect.ENCODE_URI: partial(_encode, URI),
    Effect.DECODE_URI: partial(_decode, URI),
}
