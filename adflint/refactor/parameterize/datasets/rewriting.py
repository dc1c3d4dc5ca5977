"""The edits of a merge to the dataset that stays or is made."""

from collections.abc import Mapping, Sequence

from adflint.analysis.clones.datasets import open_object_beside_schema
from adflint.analysis.suppressions import suppressions_in
from adflint.findings import Edit
from adflint.model import Dataset, Node
from adflint.model.patching import patch
from adflint.refactor.parameterize.names import joined_notes
from adflint.refactor.parameterize.workbench import annotations_of, as_new, expression, with_edits
from adflint.source.document import Json

_FIRST_PROPERTY = "linkedServiceName"
"""Studio writes parameters, notes and folders after this."""
_SHARED_SCHEMA = "adflint: ignore[schema-on-parameterized-dataset] It is only for data with these columns."


def with_parameters(dataset: Dataset, settings: Mapping[str, Node], *, keep_as_defaults: bool) -> Dataset:
    """Return the dataset with each of some settings read from a new parameter."""
    edits = []
    declared: dict[str, Json] = {}
    for name, setting in settings.items():
        edits.append(Edit.replace(setting.location, expression(f"@dataset().{name}")))
        declared[name] = {"type": "string", **({"defaultValue": setting.text} if keep_as_defaults else {})}
    return with_edits(dataset, edits + patch(dataset.properties, {"parameters": declared}, after=_FIRST_PROPERTY))


def as_new_dataset(dataset: Dataset, name: str, members: Sequence[Dataset], *, with_schema: bool) -> Dataset:
    dataset = as_new(dataset, name, members)
    if not with_schema and any(member.properties["schema"].value for member in members):
        dataset = _patched(dataset, schema=[])
    if open_object_beside_schema(dataset) and not any(it.name in _SHARED_SCHEMA for it in suppressions_in(dataset)):
        dataset = _patched(dataset, description=f"{dataset.description}\n{_SHARED_SCHEMA}".lstrip())
    return dataset


def with_notes(dataset: Dataset, members: Sequence[Dataset], *, is_new: bool) -> Dataset:
    """Return the dataset with the descriptions and annotations of all members."""
    if is_new:
        description = joined_notes([(member.name, member.description) for member in members])
    else:
        notes = (f"{member.name}: {member.description}" for member in members if member.description)
        description = "\n".join(
            filter(None, [dataset.description, *(it for it in notes if it not in dataset.description)])
        )
    annotations = annotations_of([dataset, *members])
    properties: dict[str, Json] = {"annotations": annotations} if annotations != annotations_of([dataset]) else {}
    if description != dataset.description:
        properties["description"] = description
    return _patched(dataset, **properties)


def _patched(dataset: Dataset, **properties: Json) -> Dataset:
    return with_edits(dataset, patch(dataset.properties, properties, after=_FIRST_PROPERTY))
