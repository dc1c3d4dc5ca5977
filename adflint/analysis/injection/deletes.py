"""Which folder a Delete empties."""

from adflint.analysis.sinks import Sink
from adflint.analysis.values.queries import constants_of, value_of
from adflint.catalog.languages import DELETED_FOLDER
from adflint.model import Activity


def deleted_folders(delete: Activity) -> list[Sink]:
    """Return the folder as a sink, if it is computed. A Delete that is given a file's name deletes only that file."""
    dataset, reference, store = delete.source_dataset, delete.source_reference, delete.settings["storeSettings"]
    via = (reference,) if reference else ()
    if pattern := store["wildcardFileName"]:
        # A computed pattern is most often one file's name.
        names_file = constants_of(pattern) != [""] and "*" not in _written_pattern(delete)
    else:
        names_file = any(constants_of(node, via) != [""] for node in (dataset.file_settings if dataset else ()))
    if store["fileListPath"] or names_file:
        return []
    if wildcard := store["wildcardFolderPath"]:
        return [Sink(wildcard, DELETED_FOLDER)] if wildcard.expression else []
    return [Sink(node, DELETED_FOLDER, via) for node in dataset.folder_settings if node.expression] if dataset else []


def spares_some_files(delete: Activity) -> bool:
    """Tell whether a Delete has a pattern that not every file matches."""
    return bool(_written_pattern(delete).strip("*."))


def _written_pattern(delete: Activity) -> str:
    return "".join(
        template.literal for template in value_of(delete.settings["storeSettings"]["wildcardFileName"]).templates
    )
