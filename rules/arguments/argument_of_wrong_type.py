from adflint.analysis.inert import why_inert
from adflint.analysis.types.conversion_help import remedy
from adflint.analysis.types.declared import declared_type
from adflint.analysis.types.origins import Origin, Part
from adflint.analysis.types.parameter_uses import is_read, is_used_as_text, uses_of
from adflint.analysis.types.scope import type_of_argument
from adflint.analysis.types.text_conversion import constant_text, is_stored_json_text, may_convert
from adflint.api import Example, Findings, Kind, Node, Reference, Related, Resource, Rule, Severity
from adflint.api.examples import evaluating, trigger
from adflint.expressions.calls import function_of
from adflint.expressions.types import ARRAY, NULL, OBJECT, STRING, Type
from adflint.model import Declaration

from ..expressions._text import is_code_left_as_text
from ._examples import caller, child, reading_file

_CONTAINERS = ARRAY.kinds | OBJECT.kinds


def _passing(type: str, value: object, *, is_bad: bool = False, use: str = "@pipeline().parameters.x") -> Example:
    return Example(caller(x=value), child({"x": type}, evaluating(use)), at=str(value) if is_bad else ())


class ArgumentOfWrongType(Rule):
    """An argument cannot be of the type that its parameter declares.

    The service does not convert an argument to an array or an object: text typed into an Execute Pipeline activity, or
    made with `@{…}`, arrives as text, and the child fails when it loops over it. Text, numbers and booleans may stand
    for one another, unless the text is fixed and spells no such value. Nothing is reported where the parameter is
    never read, or is only used as text.
    """

    name = "argument-of-wrong-type"
    severity = Severity.WARNING
    cross_file = True
    bad = lambda: (
        _passing("array", '["north", "south"]', is_bad=True),
        _passing("array", "@{createArray(1)}", is_bad=True),
        _passing("int", "many", is_bad=True),
        _passing("string", "@createArray(1)", is_bad=True, use="@toLower(pipeline().parameters.x)"),
        reading_file({"file": "string"}, file="@split('a,b', ',')", at="@split('a,b', ',')"),
    )
    good = lambda: (
        _passing("array", "@createArray('north', 'south')"),
        _passing("array", ["north"]),
        _passing("array", "@trim('')"),
        _passing("array", "dummy", use="@pipeline().RunId"),
        _passing("array", '["north"]', use="@string(pipeline().parameters.x)"),
        reading_file({"file": "Object"}, file="@concat(guid(), '.json')"),
        _passing("int", "5"),
        _passing("int", "@{pipeline().RunId}"),
        _passing("string", "@add(1, 2)"),
        _passing("string", "@createArray(1)", use="@contains(pipeline().parameters.x, 1)"),
        _passing("string", {"type": "SecureString", "value": "**********"}),
        Example(trigger("Nightly", "ScheduleTrigger", starts="Child", arguments={"x": "[1]"}), child({"x": "array"})),
    )

    def check_reference(self, reference: Reference) -> Findings:
        arguments = reference.arguments_node
        callee = reference.target if arguments.value and reference.has_known_arguments else None
        if callee is None:
            return
        parameters = callee.parameters
        for name, value in arguments.value.items():
            parameter = parameters.get(name)
            wanted = declared_type(parameter)
            if parameter is None or (wanted is STRING and isinstance(value, str) and "@" not in value):
                continue
            given = type_of_argument(arguments, name)
            if given is wanted or given.may_be(wanted) or given.kinds == NULL.kinds:
                continue
            node = arguments[name]
            if given.kinds <= _CONTAINERS:
                fits, what = _container_fits(node, given, parameter, callee), given.phrase
            else:
                fits = _scalar_fits(node, given, wanted, reference) or (
                    wanted.kinds <= _CONTAINERS and is_used_as_text(callee, name)
                )
                what = given.phrase if wanted.kinds <= _CONTAINERS else "text that does not spell one"
            if not fits and is_read(callee, name):
                help, fix = remedy(node, wanted)
                yield self.finding(
                    node.content.location,
                    f"Parameter '{parameter.name}' of '{callee.name}' takes {wanted.phrase}, but gets {what}.",
                    help=help,
                    subject=name,
                    related=[Related("It is declared here.", parameter.location)],
                    fix=fix,
                    cause=f"{callee.label}/{parameter.name}/{what}",
                    advice_because=why_inert(node),
                )


def _scalar_fits(node: Node, given: Type, wanted: Type, reference: Reference) -> bool:
    text = constant_text(node)
    if text is not None and not text.strip():
        return True  # Studio writes this for a field that is left empty, and people write @trim('') for "none".
    if is_code_left_as_text(node):
        return True
    if not wanted.kinds <= _CONTAINERS:
        return given is not STRING or may_convert(node, wanted)
    # Only Execute Pipeline is known to leave JSON text unparsed.
    is_child_run = reference.activity is not None and reference.activity.type == "ExecutePipeline"
    return not is_child_run and node.text is not None and may_convert(node, wanted)


def _container_fits(node: Node, given: Type, parameter: Declaration, callee: Resource) -> bool:
    wanted = declared_type(parameter)
    if wanted is not STRING:
        return wanted is OBJECT  # Studio lets an Object parameter hold an array.
    if not node.expression:
        return bool(node["type"]) or is_stored_json_text(node)  # An object with a type is a secret.
    origin = given.origin if isinstance(given.origin, Origin) else None
    is_data = origin is not None and (origin.part in (Part.ENTRY, Part.ROW) or given.lists("firstRow"))
    if callee.kind is Kind.PIPELINE and given.may_be(OBJECT) and not is_data:
        return True  # An output or an error is often handed to a pipeline that logs it.
    takers = (function_of(use.parent) for use in uses_of(callee, parameter.name))
    return all(taker and "takes_collection" in taker.traits for taker in takers)
