from adflint.api import Example, Factory, Findings, Location, Related, Rule, Severity
from adflint.api.examples import File, trigger
from adflint.deployment.definition import ACTIONS, TYPES, Directive, directives_in, parameters_of, sections_of
from adflint.spelling import nearest

from ._examples import definition

_TYPE_BY_CLASS = {bool: "bool", int: "int"}
_TYPE_BY_SYNONYM = {"number": "int", "integer": "int", "list": "array"}
_SECTIONS = (
    *("factories", "workspaces", "pipelines", "datasets", "dataflows", "linkedServices", "triggers", "credentials"),
    *("integrationRuntimes", "globalparameters", "managedVirtualNetworks", "managedPrivateEndpoints", "notebooks"),
    *("sqlscripts", "kqlscripts", "sparkJobDefinitions", "sparkConfigurations", "bigDataPools", "sqlPools"),
)


def _exposing(directive: str, section: str = "triggers") -> tuple[File, File]:
    pattern = {"typeProperties": {"recurrence": {"interval": directive}}}
    return trigger("Daily", "ScheduleTrigger", recurrence={"interval": 1}), definition(section, pattern)


class InvalidParameterDefinition(Rule):
    """The parameter definition has an action, a type or a section that the service does not know.

    A directive is `<action>:<name>:<type>`. The action is `=`, `-` or `|`, and the type one of `string`,
    `securestring`, `int`, `bool`, `object`, `secureobject` and `array`. Studio publishes any other type as it is, and
    Resource Manager then refuses the template. A number or a Boolean needs its type once the directive has a name; a
    bare `=` takes the type of the value.
    """

    name = "invalid-parameter-definition"
    severity = Severity.WARNING
    bad = lambda: (
        Example(*_exposing("=:every:number"), at="=:every:number", says="'int'"),
        Example(*_exposing("=:every"), at="=:every", says="'=:every:int'"),
        Example(*_exposing("+::int"), at="+::int", says="action"),
        Example(*_exposing("=", "trigger"), at="Microsoft.DataFactory/factories/trigger", says="'triggers'"),
    )
    good = lambda: (Example(*_exposing("=:every:int")), Example(*_exposing("=")))

    def check_factory(self, factory: Factory) -> Findings:
        if (document := factory.parameter_definition) is None:
            return
        for kind, (key, section) in sections_of(factory).items():
            if kind not in map(str.lower, _SECTIONS) and (guess := nearest(kind, _SECTIONS, cutoff=0.85)):
                message = f"The section '{key}' is for no kind of resource."
                yield self.finding(Location(document.path, (key,), on_key=True), message, help=f"End it in '{guess}'.")
            for directive in directives_in(section, (key,)):
                yield from self._check_syntax(directive, Location(document.path, directive.pointer))
        mistyped = {
            it.directive: (it.node, needed)
            for resource in factory.resources
            for it in parameters_of(resource)
            if it.directive and (needed := _TYPE_BY_CLASS.get(type(it.node.value))) and _is_text(it.directive)
        }
        for directive, (node, needed) in mistyped.items():
            yield self.finding(
                Location(document.path, directive.pointer),
                f"'{node.key}' holds {'a number' if needed == 'int' else 'a Boolean'}, but its parameter is a string.",
                help=f"Write '{directive.action}:{directive.name}:{needed}'.",
                related=[Related("This is one of its values.", node.location)],
                advice_because="Other values that it covers may be text." if directive.pointer[-1] == "*" else None,
            )

    def _check_syntax(self, directive: Directive, location: Location) -> Findings:
        if directive.action not in ACTIONS:
            is_attempt = directive.name or directive.type or not directive.action[:1].isalnum()
            yield self.finding(
                location,
                "This directive does not start with an action.",
                help="Start it with = to keep the value as the default, - to drop it, or | for a Key Vault secret.",
                advice_because=None if is_attempt else "It is plain text, which selects nothing and may be ignored.",
            )
        elif directive.type and directive.type.lower() not in TYPES:
            guess = _TYPE_BY_SYNONYM.get(directive.type.lower()) or nearest(directive.type, TYPES)
            help = f"Did you mean '{guess}'?" if guess else f"The types are: {', '.join(TYPES)}."
            yield self.finding(location, f"'{directive.type}' is not a type of parameter.", help=help)


def _is_text(directive: Directive) -> bool:
    return directive.type.lower() in ("string", "securestring") or bool(directive.name and not directive.type)
