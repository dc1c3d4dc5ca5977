"""Names for merged datasets and their parameters."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from adflint.analysis.clones.datasets import COSMETIC, movable_settings, parameter_name
from adflint.analysis.secrets.vocabulary import may_be_secret
from adflint.analysis.setting_names import key_of_setting
from adflint.catalog.places import DATASET_PLACES
from adflint.findings import Pointer
from adflint.model import Dataset, Node
from adflint.model.canonical import settings_of
from adflint.refactor.parameterize.names import (
    Namer,
    absent_from,
    capitalized,
    is_telling,
    own_part,
    parameters_in_use,
    shared_part,
)

_FORMAT_BY_DELIMITER = {",": "Csv", "\t": "Tsv", ";": "SemicolonCsv", "|": "PipeCsv"}
_LONGEST_SERVICE_NAME, _LONGEST_SUBJECT, _MOST_TRAITS = 80, 40, 3
_STUDIO_WORDS = "ds dataset source sink destination input output copy"
_SHORT_WORDS = {
    "firstRowAsHeader": "Header",
    "quoteChar": "Quote",
    "escapeChar": "Escape",
    "encodingName": "Encoding",
    "compressionCodec": "Compression",
    "rowDelimiter": "Rows",
    "columnDelimiter": "Columns",
    "folderPath": "Folder",
    "fileName": "File",
    "sheetName": "Sheet",
}
_NAMED_BY_VALUE = ("compressionCodec", "encodingName", "type")
_CHARACTERS = {
    '"': "Quote",
    "'": "Apostrophe",
    "\\": "Backslash",
    "\n": "Lf",
    "\r\n": "CrLf",
    "~": "Tilde",
    "^": "Caret",
}


def general_name(members: Sequence[Dataset]) -> str:
    """Return a name such as `ds_Lake_Parquet`: the members' own prefix, the store and the kind of data."""
    first = members[0]
    prefixes = Counter(match[0] if (match := re.match(r"(?i)ds[a-z]?_", it.name)) else "" for it in members)
    reference = first.linked_service_reference
    store = re.sub(r"(?i)^ls_|_?(?:linked_?service\d*|ls)$", "", reference.name if reference else "")
    words = re.findall(r"[^\W_]+", f"{store[:_LONGEST_SERVICE_NAME]} {_kind_of_data(first, movable_settings(first))}")
    return prefixes.most_common(1)[0][0] + "_".join(words)


def dataset_names(members: Sequence[Dataset], twin: Dataset | None, *, has_schema: bool) -> Iterator[str]:
    """Yield names, best first. `twin` is one like them that has the general name, from which these tell them apart."""
    name = general_name(members)
    if not has_schema:
        yield name
        traits = list(differences(members[0], twin).values()) if twin else []
        yield from (_with(name, *traits[:number]) for number in range(1, min(len(traits), _MOST_TRAITS) + 1))
    # What the members hold says what the schema is of.
    subjects = [[_subject(it) for it in members], [it.name for it in members]]
    for part in (own_part(shared_part(names), f"{name} {_STUDIO_WORDS}") for names in subjects):
        if is_telling(part):
            yield _with(name, part)
    yield _with(name, "Like", own_part(subjects[0][0], name) or members[0].name)


def _with(name: str, *parts: str) -> str:
    return "_".join([name, *(capitalized(word) for part in parts for word in re.findall(r"[^\W_]+", part))])


def _subject(dataset: Dataset) -> str:
    """Return the table or file, without its extension."""
    text = next((text for it in reversed(movable_settings(dataset)) if (text := it.text)), "")
    return (
        dataset.name if not text or may_be_secret("", text) else re.sub(r"\.[a-z]{2,7}$", "", text)[-_LONGEST_SUBJECT:]
    )


def differences(dataset: Dataset, twin: Dataset) -> dict[str, str]:
    """Return the settings, other than places, in which a dataset departs from its twin, each with a word for it."""
    own, other = (_fixed_settings(it) for it in (dataset, twin))
    found: dict[str, str] = {}
    for path in own | other:
        mine, theirs = own.get(path), other.get(path)
        if mine is None or theirs is None or mine[1] != theirs[1]:
            key = (mine or other[path])[0]
            found.setdefault(key, _trait(key, mine[1] if mine else None))
    return dict(sorted(found.items(), key=lambda it: it[0] not in _SHORT_WORDS))


def _fixed_settings(dataset: Dataset) -> dict[Pointer, tuple[str, object]]:
    """Return each setting's key and value. A place counts only by being there."""
    places = {it.content.pointer for it in movable_settings(dataset)}
    found: dict[Pointer, tuple[str, object]] = {}
    for path, node in settings_of(dataset, COSMETIC | {("schema",), ("structure",), ("parameters",)}):
        is_place = node.pointer in places or (node.expression and path[-1] in DATASET_PLACES)
        key = key_of_setting(node)
        found[path] = "linkedServiceName" if key == "referenceName" else key, is_place or node.value
    if structure := dataset.properties["structure"].value:
        found["structure",] = "structure", structure
    if declared := [it for it in dataset.parameters.names if it not in {name for name, _ in DATASET_PLACES.values()}]:
        found["parameters",] = "parameters", sorted(declared)
    return found


def _trait(key: str, value: object) -> str:
    word = _SHORT_WORDS.get(key, capitalized(key))
    if not value:
        return f"No{word}"
    if key in _NAMED_BY_VALUE and isinstance(value, str) and re.fullmatch(r"[\w-]{2,20}", value):
        return value.replace("-", "")
    return f"{_CHARACTERS.get(value, '')}{word}" if isinstance(value, str) else word


def _kind_of_data(dataset: Dataset, settings: Sequence[Node]) -> str:
    parameters = {parameter_name(setting) for setting in settings}
    if "tableName" in parameters:
        return "Table"
    kind = dataset.type or "Data"
    if kind == "DelimitedText":
        kind = _FORMAT_BY_DELIMITER.get(dataset.settings["columnDelimiter"].text or ",", kind)
    location = dataset.settings["location"]
    if location and not location["fileName"] and not location["relativeUrl"]:
        return f"{kind} {'Folder' if location['folderPath'] else 'Container'}"
    return kind


def parameter_names(settings: Sequence[Node], members: Sequence[Dataset]) -> list[str]:
    """Return a name for each setting's parameter that none of the members uses."""
    taken = parameters_in_use(members)
    for setting in settings:
        taken.append(Namer().pick([parameter_name(setting)], absent_from(taken), is_identifier=True))
    return taken[-len(settings) :]
