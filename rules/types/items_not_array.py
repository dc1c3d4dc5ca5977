from adflint.analysis.types.conversion_help import remedy
from adflint.analysis.types.scope import type_of
from adflint.api import Activity, Example, Findings, Rule, Severity
from adflint.api.examples import activity, pipeline, wrapped
from adflint.catalog.activities import ACTIVITIES
from adflint.expressions.types import ARRAY

from ._settings import doubt_about, is_judged_elsewhere


def _over(items: str, *, says: str | None = None, type: str = "ForEach") -> Example:
    lookup = activity("Stores", "Lookup", firstRowOnly=False)
    loop = activity("Each", type, after="Stores", items=wrapped(items))
    file = pipeline(lookup, loop, parameters={"list": "string", "tables": "Object"})
    return Example(file) if says is None else Example(file, at=items, says=says)


class ItemsNotArray(Rule):
    """The items of a ForEach or Filter activity are not an array.

    The activity fails. The usual causes are a whole output in place of the array in it, and `@{…}`, which turns an
    array into text.
    """

    name = "items-not-array"
    severity = Severity.ERROR
    activity_types = tuple(name for name, spec in ACTIVITIES.items() if spec.iterates)
    bad = lambda: (
        _over("@activity('Stores').output", says=".value"),
        _over("@{activity('Stores').output.value}", says="without the braces"),
        _over("@pipeline().parameters.list", says="split", type="Filter"),
        _over("@activity('Stores').output.count", says="an integer"),
        Example(
            pipeline(
                activity("Each", "ForEach", items=wrapped("@pipeline().parameters.list")),
                parameters={"list": {"type": "string", "defaultValue": ["north"]}},
            ),
            at="@pipeline().parameters.list",
            as_advice=True,
        ),
    )
    good = lambda: (
        _over("@activity('Stores').output.value"),
        _over("@json(pipeline().parameters.list)"),
        _over("@pipeline().parameters.tables"),
        _over("@pipeline().parameters.undeclared"),
    )

    def check_activity(self, activity: Activity) -> Findings:
        node = activity.settings["items"]
        given = type_of(node)
        if node.content is node and not node.expression:
            return  # A literal outside a wrapper departs from the schema.
        if not given.may_be(ARRAY) and not is_judged_elsewhere(node):
            help, fix = remedy(node, ARRAY)
            # The loop cannot run as it is, so the one repair that gives an array breaks nothing.
            fix = fix and fix._replace(safe=True)
            message = f"The items of '{activity.name}' must be an array, but they are {given.phrase}."
            yield self.finding(node.content.location, message, help=help, fix=fix, advice_because=doubt_about(node))
