"""Building structures and reading their members, joining values into text, and reading JSON back from text."""

import json
import re
from collections.abc import Iterable, Sequence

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
    is_empty_text,
    opaque,
)
from adflint.analysis.values.taint import UNESCAPED
from adflint.analysis.values.widening import combinations, incomplete, join
from adflint.source.document import Json
from adflint.spelling import member_key

MAX_NESTING = 8
MAX_SIZE = 5_000
MAX_REPEATS = 2_000
"""How many holes of a text may be copies of others. Only by copying can a text outgrow the files that it comes from."""
MAX_CHARACTERS = 2_000_000
_FEW_PARTS = 16
_OTHER_MEMBERS = "*"
_MARK = "\ue000"
"""A private-use character, which brackets a hole's number while a JSON parser reads the text."""
_MARKED_NUMBER = f"{_MARK}([0-9]+){_MARK}"


def array_of(item: ValueSet) -> ValueSet:
    return _bounded(Structure({}, item, is_array=True))


def object_of(members: dict[str, ValueSet], rest: ValueSet = UNTAINTED, *, rare: bool = False) -> ValueSet:
    return _bounded(Structure({name.lower(): value for name, value in members.items()}, rest, False, rare))


def _bounded(form: Structure) -> ValueSet:
    return ValueSet([form]) if form.depth <= MAX_NESTING and form.size <= MAX_SIZE else _flattened(form)


def _flattened(form: Form) -> ValueSet:
    """Return what stands for a structure that is too large to keep, and for each of its members."""
    if isinstance(form, Structure):
        return join([UNTAINTED, *(_flattened(it) for inner in form.values for it in inner.forms)])
    if isinstance(form, Template):
        return ValueSet([form]) if form.lone_hole else without_places(form)
    return UNTAINTED


def without_places(form: Template) -> ValueSet:
    """Return the holes of a text that is too large to keep. No escape is known to fit any more, so none counts."""
    first = form.parts[0]
    # How it begins tells whether it is JSON.
    opening = [first.lstrip()[0]] if isinstance(first, str) and first.lstrip().startswith(("{", "[")) else []
    holes = (it._replace(escapes=UNESCAPED, is_intact=False, context_unknown=True) for it in form.holes)
    return join([UNTAINTED, *(ValueSet([Template((*opening, hole))]) for hole in holes)])


def derived_from(forms: Iterable[Form], *, context_unknown: bool = True) -> ValueSet:
    """Return a value that is made from some forms in a way that is not followed: any of their holes may be in it."""
    holes = [
        hole._replace(is_intact=False, context_unknown=context_unknown or hole.context_unknown)
        for form in forms
        for hole in form.holes
    ]
    return join(map(opaque, holes)) if holes else UNTAINTED


def member(value: ValueSet, key: Json) -> ValueSet:
    """Return a member or an item. With None for the key, any of them."""
    return join([member_of_form(form, key) for form in value.forms], is_complete=value.is_complete)


def member_of_form(form: Form, key: Json = None) -> ValueSet:
    if isinstance(form, Structure):
        return form.members.get(key.lower(), form.rest) if isinstance(key, str) else join(form.values)
    if not isinstance(form, Constant):
        return derived_from([form], context_unknown=len(form.parts) > 1)
    whole = form.value
    if isinstance(whole, dict) and isinstance(key, str):
        spelt = member_key(whole, key)
        return UNTAINTED if spelt is None else constant(whole[spelt])
    if isinstance(whole, list) and type(key) is int:
        return constant(whole[key]) if 0 <= key < len(whole) else UNTAINTED
    if isinstance(whole, (dict, list)):
        return join(map(constant, whole.values() if isinstance(whole, dict) else whole))
    return UNTAINTED


def as_texts(value: ValueSet) -> ValueSet:
    """Render structures as JSON, as `string()` does."""
    if not any(form.depth for form in value.forms):
        return value
    return join([_as_json(it) if it.depth else ValueSet([it]) for it in value.forms], is_complete=value.is_complete)


def concatenated(values: Sequence[ValueSet]) -> ValueSet:
    choices, are_all = combinations([as_texts(value) for value in values])
    return join(map(_joined, choices), is_complete=are_all)


def _joined(forms: Sequence[Form]) -> ValueSet:
    if forms and all(map(is_empty_text, forms)):
        return ValueSet(forms[:1])  # It keeps its trail.
    return text_from([part for form in forms for part in form.parts])


def text_from(parts: Iterable[TextPart]) -> ValueSet:
    merged: list[TextPart] = []
    texts: list[str] = []
    characters = 0
    for part in (*parts, None):
        if isinstance(part, str):
            if part:
                texts.append(part)
            continue
        if texts:
            text = texts[0] if len(texts) == 1 else fragment("".join(texts), texts)
            merged.append(text)
            characters, texts = characters + len(text), []
        if part:
            merged.append(part)
    form = Template(merged)
    if characters > MAX_CHARACTERS or (len(merged) > _FEW_PARTS and _is_repetitive(form)):
        return without_places(form)
    if len(merged) <= 1 and not form.lone_hole:
        return constant(merged[0] if merged else "")
    return ValueSet([form])


def trimmed(parts: Sequence[TextPart]) -> list[TextPart]:
    """Strip the white space that is written at either end of a text."""
    kept = list(parts)
    if kept and isinstance(first := kept[0], str):
        kept[0] = fragment(first.lstrip(), [first], len(first) - len(first.lstrip()))
    if kept and isinstance(last := kept[-1], str):
        kept[-1] = fragment(last.rstrip(), [last])
    return kept


def _is_repetitive(form: Template) -> bool:
    """Copies of holes that have lost their places already are worth little, so a text that keeps doubling is cheap."""
    holes = form.holes
    copies = list(map(type, form.parts)).count(Hole) - len({it.site for it in holes})
    is_lost = bool(holes) and all(it.context_unknown and it.escapes == UNESCAPED for it in holes)
    return copies > (_FEW_PARTS if is_lost else MAX_REPEATS)


def _as_json(form: Form) -> ValueSet:
    if isinstance(form, Constant):
        return constant(json.dumps(form.value, ensure_ascii=False))
    if not isinstance(form, Structure):
        return text_from(('"', *map(_in_json_string, form.parts), '"'))
    if form.is_array:
        return incomplete(concatenated([constant("["), join(map(_as_json, form.rest.forms)), constant("]")]))
    members = {**({} if form.rare else form.members), _OTHER_MEMBERS: form.rest}
    pieces: list[ValueSet] = []
    for name, value in members.items():
        pieces += [constant(("," if pieces else "{") + json.dumps(name) + ":"), join(map(_as_json, value.forms))]
    return incomplete(concatenated([*pieces, constant("}")]))


def _in_json_string(part: TextPart) -> TextPart:
    if isinstance(part, str):
        return json.dumps(part, ensure_ascii=False)[1:-1]
    return part if part is UNTAINTED_HOLE else part._replace(escapes=part.escapes.in_json(), is_intact=False)


def parsed(form: Template) -> ValueSet:
    """Return what `json()` makes of a text. Where the holes stand within strings, the structure is kept."""
    holes = [part for part in form.parts if isinstance(part, Hole)]
    numbers = iter(range(len(holes)))
    text = "".join(
        it.replace(_MARK, "") if isinstance(it, str) else f"{_MARK}{next(numbers)}{_MARK}" for it in form.parts
    )
    holes = [hole if hole is UNTAINTED_HOLE else _out_of_json_string(hole) for hole in holes]
    try:
        return _structure(json.loads(text, strict=False), holes)
    except (ValueError, IndexError, RecursionError):
        return derived_from([Template(holes)], context_unknown=False)


def _out_of_json_string(hole: Hole) -> Hole:
    # An escape such as \u0027 can bring back any character, unless the backslashes were dealt with.
    escapes = hole.escapes
    if "\\" in escapes.absent:
        return hole
    kept = UNESCAPED._replace(absent=escapes.absent & {"'", "]"}, doubled=escapes.doubled & {"'", "]"})
    return hole._replace(escapes=kept if "\\" in escapes.doubled else UNESCAPED)


def _structure(data: Json, holes: list[Hole]) -> ValueSet:
    if isinstance(data, dict):
        members = {name: _structure(value, holes) for name, value in data.items()}
        rest = members.pop(_OTHER_MEMBERS, UNTAINTED)
        return object_of(members, rest)
    if isinstance(data, list):
        return array_of(join(_structure(item, holes) for item in data))
    if not isinstance(data, str) or _MARK not in data:
        return constant(data)
    pieces = re.split(_MARKED_NUMBER, data)
    return text_from(holes[int(piece)] if at % 2 else piece for at, piece in enumerate(pieces))
