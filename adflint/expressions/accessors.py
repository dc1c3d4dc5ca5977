"""Chains of accessors, and which keys each type of value can be read with."""

from functools import lru_cache

from .errors import EvaluationError, ProblemKind
from .tree import Access, Term
from .types import ARRAY, INT, NULL, OBJECT_KINDS, STRING, Type


@lru_cache(maxsize=256)
def parents_in(root: Term | None) -> dict[Term, Term]:
    """Return the term that takes each term of a tree."""
    return {child: term for term in root.walk() for child in term.children} if root else {}


def accessors_after(term: Term, root: Term | None) -> list[Access]:
    """Return the accesses that follow a term in its tree: `.a` and `[0]` for `item()` in `item().a[0]`."""
    parents, chain = parents_in(root), []
    while isinstance(parent := parents.get(term), Access) and parent.target is term:
        chain.append(term := parent)
    return chain


def check_accessor(target: Type, key: Type, *, optional: bool) -> None:
    """Raise unless an object is read by name, an array by index, or null through a `?`."""
    is_object, is_array = not target.kinds.isdisjoint(OBJECT_KINDS), target.may_be(ARRAY)
    if (is_object and key.may_be(STRING)) or (is_array and key.may_be(INT)):
        return
    if target.kinds == NULL.kinds:
        if optional:
            return
        message, help = "This reads from null.", "Write ?. or ?[...] to get null instead of a failure."
    elif is_array and key.may_be(STRING):
        message = "An array has no named members."
        help = "Pick an item first, as in x[0].name or first(x).name. To count items, write length(x)."
    elif is_array or is_object:
        wanted = "An array's index must be an integer" if is_array else "An object's key must be a string"
        message = f"{wanted}, but this is {key.phrase}."
        help = "Wrap it in int()." if is_array else "Read a member by its name, as in x.name or x['name']."
    else:
        message = f"This reads a member or item of {target.phrase}, which has none."
        help = "If it holds JSON, read it with json() first." if target.may_be(STRING) else "Remove the accessor."
    raise EvaluationError(message, help, kind=ProblemKind.ACCESSOR_TYPE)
