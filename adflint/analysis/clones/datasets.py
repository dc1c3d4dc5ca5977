"""Datasets that differ only in their location or table."""

import json
from collections.abc import Collection, Hashable, Sequence

from adflint.analysis.clones.groups import Clones, Values, group
from adflint.analysis.hardcoded.places import place_settings
from adflint.analysis.secrets.vocabulary import may_be_secret
from adflint.analysis.secrets.written import holds_secret
from adflint.catalog.places import DATASET_PLACES, Role, dataset_places
from adflint.expressions.calls import function_of
from adflint.expressions.tree import Interpolation, Term
from adflint.model import Dataset, Factory, Node, ReadKind, once
from adflint.model.canonical import path_in, settings_of, value_form
from adflint.source.document import Json

COSMETIC = frozenset({("description",), ("annotations",), ("folder",)})
_PLACE_ORDER = {key: index for index, key in enumerate(DATASET_PLACES)}
# Where a dataset names the thing whose columns it describes. A folder is left out: it often varies only by date.
_OBJECT_NAMES = dataset_places(Role.TABLE, Role.FILE)


@once
def movable_settings(dataset: Dataset) -> list[Node]:
    """Return the places that mean just the same when they are passed as arguments, in a fixed order."""
    return sorted(filter(_is_movable, place_settings(dataset)), key=lambda node: _PLACE_ORDER[node.key.lower()])


def _is_movable(setting: Node) -> bool:
    written = setting.content.string
    if expression := setting.expression:
        # A path built from the date is the same whether the dataset or the activity works it out.
        is_text = isinstance(expression.term, Interpolation) or _gives_text(expression.term)
        functions = map(function_of, expression.calls)
        means_the_same = is_text and all(it and it.reads in (None, "clock") for it in functions)
    else:
        means_the_same = can_move(written)
    # Arguments are logged, and deployment may fill in the placeholders of datasets alone.
    return means_the_same and not (
        setting.is_unknown or holds_secret(setting) or ("?" in written and may_be_secret("", written))
    )


def _gives_text(term: Term | None) -> bool:
    function = function_of(term)
    return function is not None and all(it.result.kinds == {"string"} for it in function.overloads)


def can_move(value: Json) -> bool:
    """Tell whether a constant can be an argument. An empty one may count as none, and an `@` may be evaluated."""
    if isinstance(value, str):
        return bool(value.strip()) and value[0] != "@" and "@{" not in value
    return type(value) in (int, float)


def parameter_name(setting: Node) -> str:
    return DATASET_PLACES[setting.key.lower()][0]


def places_of(dataset: Dataset) -> Values:
    return [(parameter_name(it), it.content.value) for it in movable_settings(dataset)]


def dataset_key(
    dataset: Dataset, open_settings: Sequence[Node], *, with_schema: bool = True, without: Collection[str] = ()
) -> Hashable:
    """Return all that decides a dataset's behaviour, but for the values of some settings and parameters."""
    opened = frozenset(path_in(dataset.properties, it) for it in open_settings)
    left_out = COSMETIC | opened | {("schema",)} | {("parameters", name.lower()) for name in without}
    # A merge deletes files on the strength of this key, so it is stricter than the canonical form: a null may not be
    # the same as no setting, arguments keep their spelling, and the keys of a schema may be the names of columns.
    settings = settings_of(dataset, left_out, with_empty=True)
    form = tuple((path, value_form(node)) for path, node in settings if path != ("parameters",))
    declared = frozenset(dataset.parameters.names).difference(without)
    return opened, form, declared, with_schema and schema_form(dataset)


def schema_form(dataset: Dataset) -> Hashable:
    schema = dataset.properties["schema"]
    return schema.exists and json.dumps(schema.value, sort_keys=True)


def needs_schema(dataset: Dataset) -> bool:
    """Tell whether anything may rely on the imported schema. A Copy with a mapping names the columns itself."""
    schema = dataset.properties["schema"]
    users = (reference.activity for reference in dataset.factory.references_to(dataset))
    return bool(schema[0] or schema["properties"].value or schema.expression) and not all(
        user and user.settings["translator"]["mappings"][0] for user in users
    )


def open_object_beside_schema(dataset: Dataset) -> tuple[Node, Node] | None:
    """Return the imported schema and the setting, if the dataset has one and yet lets its caller choose the table."""
    schemas = (dataset.properties["schema"], dataset.properties["structure"])
    schema = next((each for each in schemas if each[0] or each["properties"].value), None)
    for node in place_settings(dataset) if schema else ():
        # With fixed text around the parameter, the names are most likely parts of one series.
        if schema and node.key.lower() in _OBJECT_NAMES and (expression := node.expression):
            reads = (it.term for it in expression.reads if it.kind is ReadKind.DATASET_PARAMETER)
            if any(expression.text.strip("@{} \n") == expression.text[it.start : it.end] for it in reads):
                return schema, node
    return None


def clones_of(dataset: Dataset) -> Clones[Dataset] | None:
    """Return the group that a dataset is in. Imported schemas do not count: they describe the data."""
    return _groups(dataset.factory).get(dataset)


@once
def _groups(factory: Factory) -> dict[Dataset, Clones[Dataset]]:
    return {member: clones for clones in group(factory.datasets, _key_and_places) for member in clones.members}


def _key_and_places(dataset: Dataset) -> tuple[Hashable, Values] | None:
    settings = movable_settings(dataset)
    return (dataset_key(dataset, settings, with_schema=False), places_of(dataset)) if settings else None
