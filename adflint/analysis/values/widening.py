"""Joins values, and widens those that have too many forms to a sample, which is marked incomplete.

A trait is a fact that a finding can depend on, such as a taint within quotes. A sample shows every trait, and each of
its forms can really occur, so widening neither drops a finding nor invents one.
"""

import re
import string
from collections.abc import Collection, Hashable, Iterable, Iterator, Sequence
from contextvars import ContextVar
from functools import lru_cache
from itertools import cycle, islice, product
from math import prod

from adflint.analysis.values.forms import (
    UNTAINTED,
    UNTAINTED_HOLE,
    Constant,
    Form,
    Hole,
    Structure,
    ValueSet,
    is_empty_text,
)
from adflint.analysis.values.taint import Source, Trust

MAX_FORMS = 32
form_limit = ContextVar("form_limit", default=MAX_FORMS)
"""How many forms a value may list before it is widened. A solver may raise it while it works."""
MAX_EXAMPLES = 8
_PUNCTUATION = frozenset(string.punctuation)
_DELIMITERS = re.compile(r"""://|--|/\*|\*/|['"`\[\]?#/\n]""")
_CLOSERS = {"'": "'", '"': '"', "`": "`", "[": "]", "--": "\n", "/*": "*/"}

Context = tuple[str, str]
"""What would close the quote or comment that is open at some point of a text, and how far a URL has got there."""
_START: Context = ("", "")


def join(values: Iterable[ValueSet], *, is_complete: bool = True) -> ValueSet:
    """Return a value that is any of several. Unless `is_complete`, it may also be something else."""
    given = list(values)
    if len(given) == 1:
        return given[0] if is_complete else incomplete(given[0])
    forms: dict[Hashable, Form] = {}
    for value in dict.fromkeys(given):
        is_complete = is_complete and value.is_complete
        for form in value.forms:
            # Of two ways to the same form the shorter is shown, so a trail never goes twice round a cycle.
            known = forms.setdefault(form.key, form)
            if known is not form and _distance(form) < _distance(known):
                forms[form.key] = form
    return _widened(forms.values(), is_complete=is_complete)


def incomplete(value: ValueSet) -> ValueSet:
    return value if value.is_sample else _widened(value.forms, is_complete=False)


def _distance(form: Form) -> int:
    """Return the number of hops on a form's trails."""
    return len(form.trail) if isinstance(form, Constant) else sum([len(hole.trail) for hole in form.holes])


def _widened(forms: Collection[Form], *, is_complete: bool) -> ValueSet:
    """Return the forms, or a sample if they are too many. An incomplete value, being no list of all, keeps fewer."""
    if len(forms) > (form_limit.get() if is_complete else MAX_EXAMPLES):
        return ValueSet(_sample(forms), False, is_sample=True)
    return ValueSet(forms, is_complete)


def combinations(values: Sequence[ValueSet]) -> tuple[Iterable[tuple[Form, ...]], bool]:
    """Return choices of one form from each value, and whether they are all.

    If not, each form is in at least one, and meets each quote or comment that another value can leave open.
    """
    choices = [value.forms or UNTAINTED.forms for value in values]
    if prod(map(len, choices)) <= form_limit.get():
        return product(*choices), all(value.is_complete for value in values)
    abreast = list(islice(zip(*map(cycle, choices), strict=False), max(map(len, choices))))
    found = [*abreast, tuple(next(filter(is_empty_text, forms), forms[0]) for forms in choices)]
    for at, forms in enumerate(choices):
        # Contexts that the fixed text after a value makes equal need no choices of their own.
        fixed = [following[0] for following in choices[at + 1 : at + 2] if len(following) == 1]
        by_context = {_context_after(form, *fixed): form for form in forms} if len(forms) > 1 else {}
        for form in by_context.values() if len(by_context) > 1 else ():
            found += [(*choice[:at], form, *choice[at + 1 :]) for choice in abreast]
    return dict.fromkeys(found), False


def _sample(forms: Iterable[Form]) -> list[Form]:
    """Keep the forms that add a trait. Traits are as many as the factory is large, however its choices multiply."""
    kept: list[Form] = []
    seen: set[Hashable] = set()
    traits = {form: traits_of(form) for form in forms}
    # The order of activities and callers must not decide which origin comes first.
    for form in sorted(traits, key=lambda it: (-len(traits[it]), [hole.origin.name for hole in it.holes])):
        if not traits[form] <= seen:
            kept.append(form)
            seen |= traits[form]
    return kept


def traits_of(form: Form) -> frozenset[Hashable]:
    """Return each hole with its escapes and its context, and what the form does to the context of text after it."""
    if isinstance(form, Constant):
        data = form.value
        return _traits_of_text(str(data)) if isinstance(data, str) else frozenset(_traits_of_data(data))
    if isinstance(form, Structure):
        members = {**form.members, "[" if form.is_array else "*": form.rest}
        inner = ((name, trait) for name, value in members.items() for it in value.forms for trait in traits_of(it))
        return frozenset({form.is_array, *inner})
    return frozenset(_traits_of_template(form))


@lru_cache(maxsize=1024)
def _traits_of_text(text: str) -> frozenset[Hashable]:
    """Any punctuation, within quotes or outside them, may be the placeholder that `replace()` fills in later."""
    pieces = text.split("'")
    marks = ((at, mark) for at in (0, 1) for mark in _PUNCTUATION.intersection("".join(pieces[at::2])))
    return frozenset({("text", _after(_START, text), text == ""), *marks})


def _context_after(*forms: Form) -> Context:
    context = _START
    for form in forms:
        if not isinstance(form, Constant) or isinstance(form.value, str):
            context = _after(context, "".join([part for part in form.parts if isinstance(part, str)]))
    return context


def _traits_of_data(data: object) -> Iterator[Hashable]:
    yield type(data).__name__
    members = data.items() if isinstance(data, dict) else (("[", it) for it in data) if isinstance(data, list) else ()
    for name, member in members:
        inner = _traits_of_text(str(member)) if isinstance(member, str) else _traits_of_data(member)
        yield from ((name, trait) for trait in inner)


def _traits_of_template(form: Form) -> Iterator[Hashable]:
    context, before, last = _START, "", form.parts[-1]
    opening = form.parts[0].lstrip()[:1] if isinstance(form.parts[0], str) else None
    for part in form.parts:
        if isinstance(part, str):
            context, before = _after(context, str(part)), part[-1:] if part[-1:] in _PUNCTUATION else " "
        elif part is not UNTAINTED_HOLE:
            yield _kind_of_origin(part), part[1:5], part.site, context, before, part is last, opening in ("{", "[")
    yield "template", context, len(form.parts) == 1 and not form.holes


def _kind_of_origin(hole: Hole) -> Hashable:
    """Return what matters of an origin, given that a finding names one of those that reach a place.

    All of it matters where a child may return the value, as each caller gets its own back, and where it leads to a
    trigger's or a listing's settings. Otherwise the name is enough, and any error message stands for all.
    """
    origin = hole.origin
    if any(hop.may_return for hop in hole.trail):
        return origin
    if origin.source is Source.ERROR_MESSAGE:
        return origin.source
    return origin if hole.trust is Trust.OUTSIDE else (origin.source, origin.name)


@lru_cache(maxsize=1024)
def _after(context: Context, text: str) -> Context:
    """The language is not known yet, so this takes the quotes and comments of SQL, which include those of JSON."""
    closer, url = context
    for token in _DELIMITERS.findall(text):
        closer = _CLOSERS.get(token, "") if not closer else "" if token == closer else closer
        if token == '"':  # It ends a URL that stands in JSON.
            url = ""
        elif token in "?#":
            url = "query"
        elif token == "://" and not url:
            url = "host"
        elif token == "/" and url == "host":
            url = "path"
    return closer, url
