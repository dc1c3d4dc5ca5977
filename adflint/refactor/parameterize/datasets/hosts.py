"""Hosts: existing datasets whose location or table is all parameters, so that they can replace others unchanged."""

from collections.abc import Hashable, Iterable, Sequence

from adflint.analysis.clones.datasets import dataset_key, movable_settings
from adflint.model import Dataset, Node, ReadKind, once_per_key
from adflint.refactor.parameterize.names import absent_from, parameters_in_use


def find_host(
    hosts: Iterable[Dataset], key: Hashable, members: Sequence[Dataset], with_schema: bool
) -> tuple[Dataset, list[str]] | None:
    """Return a host that is just what merging the members would give, and its parameter for each place."""
    start = len(members[0].properties.pointer)
    places = tuple(".".join(map(str, it.pointer[start:])) for it in movable_settings(members[0]))
    for host in hosts:
        its_key, parameters = _opened(host, places, with_schema)
        if its_key == key and all(map(absent_from(parameters_in_use(members)), parameters)):
            # A host keeps its schema, so it must have the members' own, or none if theirs may be dropped.
            schema = host.properties["schema"].value
            if not schema or all(member.properties["schema"].value == schema for member in members):
                return host, parameters
    return None


@once_per_key
def _opened(host: Dataset, places: tuple[str, ...], with_schema: bool) -> tuple[Hashable, list[str]]:
    """Return the key of the datasets with these places that a host can replace, if any, and its parameters for them."""
    settings = [node for place in places for node in host.properties.select(place)]
    parameters = [name for node in settings if (name := _sole_parameter(host, node))]
    is_open = len(parameters) == len(places)
    return is_open and dataset_key(host, settings, with_schema=with_schema, without=parameters), parameters


def _sole_parameter(dataset: Dataset, setting: Node) -> str | None:
    """Return the string parameter that is this setting's whole value, and is read nowhere else."""
    expression = setting.expression
    read = expression.reads[0] if expression and expression.reads else None
    if expression is None or read is None or read.term is not expression.term:
        return None
    declared = dataset.parameters.get(read.name) if read.kind is ReadKind.DATASET_PARAMETER else None
    if declared is None or declared.type != "string":
        return None
    reads = (it for each in dataset.expressions for it in each.reads)
    uses = sum(it.name is None or it.name.lower() == declared.name.lower() for it in reads)
    return declared.name if uses == 1 else None
