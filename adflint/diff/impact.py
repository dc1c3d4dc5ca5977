"""What a set of changes affects: the changed resources, and all that reaches them."""

from collections.abc import Iterator, Sequence

from adflint.analysis.calls.graph import reaching
from adflint.diff.differences import Affected
from adflint.diff.matching import Matching, ResourcePair
from adflint.diff.secrecy import Hide
from adflint.diff.tree import tree_of
from adflint.model import Declaration, Kind, Node, ReadKind, Resource, VariableLibrary
from adflint.model.resources import FactorySettings


def affected_by(
    changed: Sequence[ResourcePair], replaced: Sequence[Node], lost: set[Resource], matching: Matching, hide: Hide
) -> list[Affected]:
    """`replaced` are members that get another value at deployment. `lost` resources are unreadable, not removed."""
    own = {it for old, new in changed if (it := new or old)}
    removed = {old for old, new in changed if old and not new} - lost
    starts = own | {reader for old, new in changed for reader in _readers(new or old, _changed_globals(old, new))}
    for node in replaced:
        names = {it.name.lower() for it in _global_parameters(node.resource) if it.node.contains(node)}
        users = (node.resource, *_readers(node.resource, names))
        starts.update(matching.resources.get(it, it) for it in users)
    reached = starts | {matching.resources.get(it, it) for start in starts for it in reaching(start)}
    found = (Affected(it.kind, hide(it.name), it in own, it in removed, _is_stopped(it)) for it in reached)
    return sorted(found, key=lambda it: (list(Kind).index(it.kind), it.name.lower(), it))


def _is_stopped(resource: Resource) -> bool:
    return resource.kind is Kind.TRIGGER and resource.properties.string_at("runtimeState").lower() == "stopped"


def _readers(resource: Resource | None, names: set[str]) -> Iterator[Resource]:
    """Yield what reads a library, or the global parameters of these names. No reference shows that."""
    if isinstance(resource, VariableLibrary):
        for pipeline in resource.factory.pipelines:
            libraries = {it.node.string_at("libraryName").lower() for it in pipeline.library_variables}
            if resource.name.lower() in libraries:
                yield pipeline
    for reader in resource.factory.resources if resource and names else ():
        reads = (read for it in reader.expressions for read in it.reads if read.kind is ReadKind.GLOBAL_PARAMETER)
        if any(read.name is None or read.name.lower() in names for read in reads):
            yield reader


def _changed_globals(old: Resource | None, new: Resource | None) -> set[str]:
    before, after = (
        {(it.name.lower(), (tree := tree_of(it.node, ())) and tree.form) for it in _global_parameters(side)}
        for side in (old, new)
    )
    return {name for name, _ in before ^ after}


def _global_parameters(resource: Resource | None) -> list[Declaration]:
    return list(resource.global_parameters) if isinstance(resource, FactorySettings) else []
