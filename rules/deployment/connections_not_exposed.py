from adflint.api import Example, Factory, Findings, Location, Related, Rule, Severity
from adflint.deployment.definition import default_parameters_of, section_of
from adflint.deployment.environments import is_replaced

from ._examples import definition, dev_factory

_MOST_SHOWN = 5


class ConnectionsNotExposed(Rule):
    """The parameter definition has no section for linked services, so all environments get the same addresses.

    A team's definition replaces Microsoft's default and does not add to it. One that was written to expose a trigger's
    setting thereby takes away the parameters for every server, account and vault.
    """

    name = "connections-not-exposed"
    severity = Severity.ADVICE
    bad = lambda: (Example(*dev_factory(), definition("triggers", {"runtimeState": "="}), at="{"),)
    good = lambda: (Example(*dev_factory(), definition("linkedServices", {"typeProperties": {"url": "="}})),)

    def check_factory(self, factory: Factory) -> Findings:
        document = factory.parameter_definition
        if document is None or section_of(factory, "linkedservices"):
            return
        nodes = (it.node for service in factory.linked_services for it in default_parameters_of(service))
        if lost := [node for node in nodes if not is_replaced(node) and not node.is_unknown]:
            yield self.finding(
                Location(document.path),
                "The parameter definition leaves out linked services, whose settings the default would expose.",
                help="Copy the section for linkedServices from Microsoft's default definition.",
                related=[Related("No environment can replace this.", it.location) for it in lost[:_MOST_SHOWN]],
            )
