"""What the callers of a pipeline, dataset or linked service put into its parameters."""

from adflint.analysis.types.declared import declared_type
from adflint.analysis.types.scope import type_of
from adflint.expressions.tree import Access, Term
from adflint.expressions.types import NULL
from adflint.model import OWNER_OF_PARAMETER, Expression, Resource, once, read_at


def doubt_about_type(expression: Expression, *terms: Term | None) -> str | None:
    """Return a sentence if one of the terms is a parameter to which a caller may pass another type than it declares.

    The service is not known to convert an argument, so the declared type is then no certain fact.
    """
    for term in terms:
        read = read_at(term) if isinstance(term, Access) else None
        is_own = read is not None and OWNER_OF_PARAMETER.get(read.kind) is expression.resource.kind
        if read and read.name and is_own and read.name.lower() in _loosely_passed(expression.resource):
            return f"A caller may pass '{read.name}' another type than it declares; if so, correct the declaration."
        declared = expression.resource.parameters.get(read.name) if read and is_own else None
        if declared and declared.type == "string" and isinstance(declared.default.value, list):
            return f"The default of '{declared.name}' is an array, which may arrive as one; declare it as Array."
    return None


@once
def _loosely_passed(resource: Resource) -> set[str]:
    found = set()
    for call in resource.factory.references_to(resource):
        for argument in call.arguments:
            declared = declared_type(resource.parameters.get(argument.name))
            if argument.node.expression and not type_of(argument.node).kinds <= declared.kinds | NULL.kinds:
                found.add(argument.name.lower())
    return found
