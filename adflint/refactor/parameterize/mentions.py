"""Which files outside the model name a resource, outright or by a wildcard."""

import re
from collections.abc import Iterator
from fnmatch import fnmatchcase

from adflint.deployment.readers.csv_document import ConfigCsv
from adflint.deployment.readers.stage_config import ConfigRow, rows_in
from adflint.layouts.outside_users import outside_users
from adflint.layouts.surroundings import Outsider, outsiders_of
from adflint.model import Factory, Kind, once_per_key
from adflint.source.document import Document
from adflint.source.paths import relative

_WORD_ENDS = re.compile(r"[\"',;\r\n]")
# A deployment's filter, such as `-dataset.Inv*`, and the key of its values in JSON, such as `"Inv*": [`.
_FILTER = re.compile(r"(dataset|pipeline|trigger|\*)\.([^,;\"'@\r\n]+)")
_KEY_OF_LIST = re.compile(r'"([^"]+)"\s*:\s*\[')


def file_naming(factory: Factory, kind: Kind, name: str) -> str | None:
    """Return a file with a name that may mean a resource. All paths here are from the factory's root."""
    path = _files_by_word(factory, kind).get(name.lower())
    return relative(path, factory.root) if path else file_deploying(factory, kind, name, "")


@once_per_key
def file_deploying(factory: Factory, kind: Kind, name: str, setting: str) -> str | None:
    """Return a deployment file with a change or a filter for a resource. `setting` is a pattern for what it sets."""
    for (pattern, changed), path in _deployed(factory, kind).items():
        if (name.lower() == pattern or fnmatchcase(name.lower(), pattern)) and re.search(setting, changed):
            return relative(path, factory.root)
    return None


@once_per_key
def _files_by_word(factory: Factory, kind: Kind) -> dict[str, str]:
    files: dict[str, str] = {}
    for outsider in outsiders_of(factory):
        words = set(_WORD_ENDS.split(outsider.text)).difference(outsider.own_datasets if kind is Kind.DATASET else ())
        for word in words:
            files.setdefault(word.strip(), outsider.path)
    for user in (it for it in outside_users(factory) if kind in it.kinds):
        for word in user.words:
            files.setdefault(word.strip(), user.path)
    return files


@once_per_key
def _deployed(factory: Factory, kind: Kind) -> dict[tuple[str, str], str]:
    """Return the files by each name or wildcard that they have for one kind, and by the setting that they change."""
    files: dict[tuple[str, str], str] = {}
    for outsider in (it for it in outsiders_of(factory) if it.is_for_deployment):
        for written, name, setting in _rows(outsider):
            if fnmatchcase(kind.key, written or "*"):
                files.setdefault((name.strip(), setting), outsider.path)
    return files


def _rows(outsider: Outsider) -> Iterator[tuple[str, str, str]]:
    """Yield the kind, name and setting of each change or filter in a deployment file. The JSON form names no kind."""
    path, text = outsider.path, outsider.text
    if not path.lower().endswith((".csv", ".json")):
        # A filter on all of a kind treats the merged one as it treated its members.
        yield from ((kind, name, "") for kind, name in _FILTER.findall(text) if name.strip() != "*")
        return
    document = (ConfigCsv if path.lower().endswith(".csv") else Document)(path, text.encode(errors="replace"))
    if document.problem or document.has_repeated_keys:
        # Any key of a list may be a name, and anything in the file its setting.
        yield from (("", name, text) for name in _KEY_OF_LIST.findall(text))
    else:
        yield from ((it.type, it.name, it.path) for it in rows_in(document) if isinstance(it, ConfigRow))
