from adflint.api import Call, Example, Expression, Findings, Related, Rule, Severity
from adflint.api.examples import activity, pipeline, wrapped
from adflint.expressions.accessors import accessors_after
from adflint.expressions.tree import Term

_COMPARISONS = ("equals", "contains", "startsWith", "endsWith", "greater", "greaterOrEquals", "less", "lessOrEquals")


def _filtering(condition: str, *, is_bad: bool = False) -> Example:
    keep = activity("Keep", "Filter", items=wrapped("@variables('stores')"), condition=wrapped(condition))
    loop = activity("Each", "ForEach", items=wrapped("@variables('regions')"), isSequential=True, activities=[keep])
    variables = {"regions": "Array", "stores": "Array", "region": "String"}
    return Example(pipeline(loop, variables=variables), at=condition[1:] if is_bad else ())


class FilterHidesLoopItem(Rule):
    """A Filter inside a ForEach uses `item()` both for its own element and for the loop's.

    In the condition `item()` is always the Filter's element, so this compares the element with itself and keeps
    everything or nothing. Copy the loop's item to a variable first, in a sequential loop, or pass it to a child
    pipeline.
    """

    name = "filter-hides-loop-item"
    severity = Severity.WARNING
    functions = _COMPARISONS
    bad = lambda: (
        _filtering("@equals(item().region, item())", is_bad=True),
        _filtering("@startsWith(toLower(item().name), toLower(item().name))", is_bad=True),
    )
    good = lambda: (
        _filtering("@equals(item().region, variables('region'))"),
        _filtering("@greater(item().sold, item().stock)"),
        _filtering("@and(contains(item(), 'region'), equals(item().region, 'north'))"),
        _filtering("@equals(item(), toLower(item()))"),
    )

    def check_call(self, expression: Expression, call: Call) -> Findings:
        source = expression.activity
        if source is None or source.type != "Filter" or not source.loop or expression.item_source is not source:
            return
        sides = [_item_forms(argument) for argument in call.arguments]
        if len(sides) != 2 or not all(sides):
            return
        left, right = ("".join(expression.text[slice(*it.span)].lower().split()) for it in call.arguments)
        # An element cannot be both a plain value and an object with members.
        if left == right or (sides[0] | sides[1] == {True, False} and sides[0] != sides[1]):
            yield self.finding(
                expression.at(call.span),
                f"Both item() calls here are the element of Filter '{source.name}', not the item of the loop.",
                help="Copy the loop's item to a variable before the Filter, and compare with that.",
                related=[Related("This is the loop whose item is hidden.", source.loop.location)],
            )


def _item_forms(root: Term) -> set[bool]:
    """Return, for the `item()` calls in a term, whether each has a member read from it."""
    items = (term for term in root.walk() if isinstance(term, Call) and term.function == "item")
    return {bool(accessors_after(item, root)) for item in items}
