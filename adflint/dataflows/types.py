"""The type of a data flow expression, where it is certain."""

from collections.abc import Callable, Iterator, Sequence

from adflint.dataflows import tree
from adflint.dataflows.functions import DECLARED_TYPES, DataType

NameTypes = Callable[[tree.Column | tree.ParameterUse], DataType | None]
"""Gives the type of a column or parameter."""
Operands = Sequence[tree.Element]

LOGICAL = frozenset({"&&", "||"})
COMPARISONS = frozenset({"==", "===", "!=", "!==", "<>", "<=>", "<", "<=", ">", ">="})
_ARITHMETIC = frozenset("+-*/%")
_ALTERNATIVES = {"coalesce", "iifnull", "greatest", "least"}
_LIKE_FIRST_ARGUMENT = {"min", "max", "first", "last", "lag", "lead"}
_DEEPEST = 50


def type_of(element: tree.Element, names: NameTypes, depth: int = 0) -> DataType | None:
    """Return None for a type that is not certain, or that only a very deep expression would tell."""
    if isinstance(element, tree.Column | tree.ParameterUse):
        is_truth = isinstance(element, tree.Column) and element.key in ("true", "false")
        return DataType.BOOLEAN if is_truth else names(element)
    if isinstance(element, tree.String | tree.Number):
        return DataType.STRING if isinstance(element, tree.String) else DataType.NUMBER
    if isinstance(element, tree.Typed):
        return DECLARED_TYPES.get(element.name)
    if depth > _DEEPEST:
        return None
    if isinstance(element, tree.FunctionCall):
        if results := element.children[:1] if element.key in _LIKE_FIRST_ARGUMENT else alternatives(element):
            return _shared_type(results, names, depth)
        return element.signature.result if element.signature else None
    if isinstance(element, tree.Bracketed) and element.name == "[":
        is_map = any(isinstance(it, tree.Operation) and it.operators == ("->",) for it in element.children)
        return None if is_map else DataType.ARRAY
    if isinstance(element, tree.Bracketed) and element.name == "(" and len(element.children) == 1:
        return type_of(element.children[0], names, depth + 1)
    if isinstance(element, tree.Operation):
        return _of_operation(element.operators, element.children, names, depth)
    return None


def alternatives(call: tree.FunctionCall) -> Operands:
    """Return the arguments of which a call gives one. They must have one type."""
    arguments = call.children
    if call.key in ("iif", "case"):
        return (*arguments[1::2], *arguments[-1:]) if len(arguments) % 2 else arguments[1::2]
    return arguments if call.key in _ALTERNATIVES else ()


def comparisons(operation: tree.Operation) -> Iterator[tuple[tree.Element, str, tree.Element]]:
    """Yield each comparison of two single operands in a chain, which only `&&` or `||` stand beside."""
    operators = ("&&", *operation.operators, "&&")
    for index in range(len(operation.operators)):
        before, operator, after = operators[index : index + 3]
        if operator in COMPARISONS and before in LOGICAL and after in LOGICAL:
            yield operation.children[index], operator, operation.children[index + 1]


def _of_operation(operators: tuple[str, ...], operands: Operands, names: NameTypes, depth: int) -> DataType | None:
    if operators == ("!",) or not (LOGICAL | COMPARISONS).isdisjoint(operators):
        return DataType.BOOLEAN
    shared = _shared_type(operands, names, depth) if _ARITHMETIC.issuperset(operators) else None
    is_closed = shared is DataType.NUMBER or (shared is DataType.STRING and set(operators) == {"+"})
    return shared if is_closed else None


def _shared_type(elements: Operands, names: NameTypes, depth: int) -> DataType | None:
    types = {type_of(element, names, depth + 1) for element in elements}
    return types.pop() if len(types) == 1 else None
