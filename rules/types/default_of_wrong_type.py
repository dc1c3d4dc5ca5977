from adflint.analysis.calls.invocation import is_always_passed
from adflint.analysis.types.declared import declared_type
from adflint.analysis.types.parameter_uses import is_read, is_used_as_text
from adflint.analysis.types.scope import type_of
from adflint.analysis.types.text_conversion import may_convert
from adflint.api import Example, Findings, Kind, Resource, Rule, Severity
from adflint.api.examples import evaluating, pipeline, resource, wait
from adflint.expressions.strings import is_expression
from adflint.expressions.types import ARRAY, NULL, OBJECT, STRING, Type
from adflint.model import Declaration


def _declaring(type: str, default: object, at: str | tuple[()] = ()) -> Example:
    declared = {"size": {"type": type, "defaultValue": default}}
    return Example(pipeline(evaluating("@pipeline().parameters.size"), parameters=declared), at=at)


class DefaultOfWrongType(Rule):
    """The default of a parameter or variable, or the value of a global parameter, is not of its declared type.

    Whatever reads it gets a value that it does not expect, or the run does not start. Text that spells a value of the
    type, such as `"5"` or `"[1, 2]"`, is accepted. A parameter's default that nothing reads, or that every caller
    replaces, is advice.
    """

    name = "default-of-wrong-type"
    severity = Severity.WARNING
    bad = lambda: (
        _declaring("int", "large", at="large"),
        _declaring("array", "north,south", at="north,south"),
        _declaring("array", 5, at="5"),
        _declaring("object", True, at="true"),
        Example(pipeline(wait("Wait"), parameters={"n": {"type": "int", "defaultValue": "x"}}), at="x", as_advice=True),
        Example(pipeline(variables={"day": {"type": "Array", "defaultValue": "@utcNow()"}}), at="@utcNow()"),
        Example(pipeline(), resource("factory", "F", globalParameters={"on": {"type": "bool", "value": "y"}}), at="y"),
    )
    good = lambda: (
        _declaring("int", 500),
        _declaring("int", "500"),
        _declaring("int", ""),
        _declaring("int", "#{size}#"),
        _declaring("string", 500),
        _declaring("object", '[{"id": 1}]'),
        _declaring("string", {"schema": "sales"}),
        _declaring("array", "@createArray(1)"),
    )

    def check_resource(self, resource: Resource) -> Findings:
        variables = resource.as_pipeline.variables if resource.as_pipeline else ()
        settings = resource.factory.global_parameters if resource.kind is Kind.FACTORY else ()
        shared = [parameter for parameter in settings if parameter.node.resource is resource]
        for declaration in (*resource.parameters, *variables, *shared):
            if declaration.default and (found := _misfit(declaration, wanted := declared_type(declaration))):
                yield self.finding(
                    declaration.default.content.location,
                    f"'{declaration.name}' is declared as {wanted.phrase}, but its value is {found}.",
                    help=f"Write {wanted.phrase}, or change the declared type.",
                    subject=declaration.name,
                    advice_because=_why_harmless(resource, declaration),
                )


def _why_harmless(resource: Resource, declaration: Declaration) -> str | None:
    name = declaration.name
    if resource.parameters.get(name) is not declaration:
        return None  # Each run starts by giving every variable its default.
    if not is_read(resource, name):
        return "Nothing reads this parameter."
    if is_always_passed(resource, name):
        return "Every caller passes a value of its own."
    if resource.kind is not Kind.PIPELINE and is_used_as_text(resource, name):
        return "It is only used as text."
    return None


def _misfit(declaration: Declaration, wanted: Type) -> str | None:
    """Return what the default is, if it cannot pass for the wanted type."""
    node = declaration.default
    if wanted is STRING and isinstance(node.value, str) and ("@" not in node.value or not node.expression):
        return None
    given, written = type_of(node), node.content.string
    if given.may_be(wanted) or given.kinds == NULL.kinds:
        return None
    if given is STRING and not node.expression:
        is_excused = not written.strip() or is_expression(written) or may_convert(node, wanted)
        return None if is_excused else "text that does not spell one"
    if wanted is STRING and isinstance(node.content.value, dict | list):
        return None  # Studio saves text that is JSON in its parsed form, and a secret is an object too.
    # Scalars are converted to one another, and Studio lets an Object parameter hold an array.
    is_container = given.may_be(ARRAY) or given.may_be(OBJECT)
    return given.phrase if wanted is ARRAY or (wanted is OBJECT) != is_container else None
