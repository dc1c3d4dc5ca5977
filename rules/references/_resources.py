"""What the rules on missing resources share."""

from adflint.analysis.calls.graph import unresolved_calls
from adflint.api import Activity, Dialect, Finding, Findings, Kind, LinkedService, Node, Reference, Resource, Rule

from ._suggestions import meant_by

# The service makes these itself, and many repositories have no file for them.
_BUILT_IN = {
    Kind.INTEGRATION_RUNTIME: ("autoresolveintegrationruntime",),
    Kind.LINKED_SERVICE: LinkedService.BUILT_IN_ENDINGS,
    Kind.CREDENTIAL: ("workspacesystemidentity",),
}
_MAY_ADD = "The template may add to a factory that has it already."


class UnresolvedRule(Rule):
    """Base of the rules on references that name no resource."""

    only_if = unresolved_calls

    def check_resource(self, resource: Resource) -> Findings:
        for reference in unresolved_calls(resource):
            yield from self.check_unresolved(reference)

    def check_unresolved(self, reference: Reference) -> Findings:
        raise NotImplementedError

    def missing(self, reference: Reference) -> Finding:
        kind, name, meant = reference.kind, reference.name, meant_by(reference)
        setting = f"deployed-elsewhere.{kind.lower().replace(' ', '-')}s"
        help = f"Add or restore it; if it is deployed by other means, list it in the setting {setting}."
        return self.misspelling(
            reference.location,
            f"The factory has no {kind} '{name}'.",
            name,
            meant,
            otherwise=help,
            cause=f"{kind}/{name.lower()}",
            advice_because=_MAY_ADD if not meant and _may_add_to_a_factory(reference) else None,
        )


def _may_add_to_a_factory(reference: Reference) -> bool:
    """ARM refuses a template that depends on a resource which it does not deploy; other names it leaves open."""
    if not reference.factory.is_fragment or not reference.factory.is_generated:
        return False
    depends_on = str(reference.resource.node["dependsOn"].value).lower().replace("\\'", "'")
    return f"/{reference.name.lower()}'" not in depends_on


def is_missing(reference: Reference) -> bool:
    """Tell whether the target of an unresolved call is supplied neither by the service nor by deployment."""
    factory, name = reference.factory, reference.name
    return not (
        not name.strip()
        or is_dynamic(reference)
        or name.lower().endswith(_BUILT_IN.get(reference.kind, ()))
        # Data Factory calls the notebooks of a Synapse workspace, which are not in its repository.
        or (reference.kind in (Kind.NOTEBOOK, Kind.SPARK_JOB) and factory.dialect is not Dialect.SYNAPSE)
        or factory.may_have(reference.kind, name)
    )


def is_dynamic(reference: Reference) -> bool:
    return (reference.name.startswith("@") or "@{" in reference.name) and not reference.name_node.is_unknown


def stable_order(node: Node, activity: Activity | None) -> tuple[str, ...]:
    """Return a sort key that reordering a file does not change, so that a finding on "the first use" stays put."""
    start = len(activity.node.pointer) if activity else 0
    keys = (step for step in node.pointer[start:] if isinstance(step, str))
    return node.resource.path, activity.name if activity else "", *keys
