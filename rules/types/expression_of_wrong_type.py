from adflint.analysis.inert import why_inert
from adflint.analysis.schema.index import expected_type
from adflint.analysis.types.conversion_help import remedy
from adflint.analysis.types.scope import checks_in
from adflint.api import Example, Expression, Findings, Resource, Rule, Severity
from adflint.api.examples import activity, dataset, pipeline, wrapped
from adflint.expressions.types import ARRAY, BOOL, INT, NUMBER, OBJECT, STRING, Type

from ._settings import doubt_about

_TYPES = {"string": STRING, "integer": INT, "number": NUMBER, "boolean": BOOL, "array": ARRAY, "object": OBJECT}
_CONTAINERS = ARRAY.kinds | OBJECT.kinds
# Asking the schema about every expression is slow, and only these settings take a computed array or object.
_TAKING_CONTAINERS = frozenset(("translator", "fieldList", "additionalColumns", "libraries"))


def _with(type: str, setting: str, expression: str, *, is_bad: bool = False) -> Example:
    step = activity("Step", type) | {"typeProperties": {setting: wrapped(expression)}}
    file = pipeline(step, parameters={"paths": "array", "mapping": "string"})
    return Example(file, at=expression if is_bad else ())


def _to_procedure(expression: str, *, is_bad: bool = False) -> Example:
    arguments = {"Paths": {"value": wrapped(expression), "type": "String"}}
    step = activity("Log", "SqlServerStoredProcedure", storedProcedureParameters=arguments)
    return Example(pipeline(step, parameters={"paths": "array"}), at=expression if is_bad else ())


class ExpressionOfWrongType(Rule):
    """An expression gives an array or an object to a setting that takes a single value, or the reverse.

    The service converts between text, numbers and booleans, but not to or from arrays and objects. The activity fails
    when it reads the setting.
    """

    name = "expression-of-wrong-type"
    severity = Severity.WARNING
    bad = lambda: (
        _with("DatabricksNotebook", "notebookPath", "@pipeline().parameters.paths", is_bad=True),
        _with("Copy", "translator", "@pipeline().parameters.mapping", is_bad=True),
        Example(
            pipeline(
                activity("Map", "Lookup"), activity("Load", "Copy", translator=wrapped("@activity('Map').output"))
            ),
            at="@activity('Map').output",
        ),
        _to_procedure("@pipeline().parameters.paths", is_bad=True),
    )
    good = lambda: (
        _to_procedure("@string(pipeline().parameters.paths)"),
        _with("DatabricksNotebook", "notebookPath", "@first(pipeline().parameters.paths)"),
        _with("Copy", "translator", "@json(pipeline().parameters.mapping)"),
        _with("Wait", "waitTimeInSeconds", "@pipeline().parameters.mapping"),
        _with("WebActivity", "body", "@pipeline().parameters.paths"),
        Example(pipeline(), dataset("Out", "Json", parameters={"f": "Object"}, location={"fileName": "@dataset().f"})),
    )

    def check_resource(self, resource: Resource) -> Findings:
        for expression, result in zip(resource.active_expressions, checks_in(resource), strict=True):
            given, keys = result.type, expression.node.pointer[-2:]
            takes_container = not _TAKING_CONTAINERS.isdisjoint(keys)
            if takes_container and "translator" in keys and given.lists("firstRow"):
                message = "'translator' takes a mapping, but this expression gives a Lookup's whole output."
                help = "Read the column that holds the mapping, as in json(….output.firstRow.Mapping)."
                yield self.finding(expression.location, message, help=help, advice_because=why_inert(expression.node))
            elif given.kinds <= _CONTAINERS or (takes_container and given.kinds.isdisjoint(_CONTAINERS)):
                yield from self._check(expression, given)

    def _check(self, expression: Expression, given: Type) -> Findings:
        pointer, is_container = expression.node.pointer, given.kinds <= _CONTAINERS
        resource = expression.resource
        expected = expected_type(resource.kind, resource.node.value, pointer[len(resource.node.pointer) :])
        setting = next(step for step in reversed(pointer) if step != "value" and isinstance(step, str))
        # The schema leaves a Copy's mapping open, as it takes several forms.
        is_mapping = setting == "translator" and expression.activity and expression.activity.type == "Copy"
        wanted = OBJECT if is_mapping else _TYPES.get(expected or "")
        if pointer[-4:-3] == ("storedProcedureParameters",) and pointer[-2:] == ("value", "value"):
            wanted = STRING  # No type of a procedure's parameter holds an array or an object.
        if wanted and is_container != (wanted.kinds <= _CONTAINERS) and "null" not in given.kinds:
            help, fix = remedy(expression.node, wanted)
            doubt = why_inert(expression.node) or doubt_about(expression.node)
            message = f"'{setting}' takes {wanted.phrase}, but this expression gives {given.phrase}."
            yield self.finding(expression.location, message, help=help, fix=fix, advice_because=doubt)
