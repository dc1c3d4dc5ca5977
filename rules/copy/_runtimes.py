"""Which integration runtime a reference means."""

from adflint.api import Node, Resource


def self_hosted_at(node: Node) -> Resource | None:
    """Return the runtime that a node refers to, if that is self-hosted."""
    reference = node.resource.reference_at(node)
    runtime = reference.target if reference else None
    return runtime if runtime and runtime.type.lower() == "selfhosted" else None
