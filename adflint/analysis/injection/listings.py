"""Whether the names in a listed folder are ones that the factory itself gives."""

import re

from adflint.analysis.values.forms import Template, constant
from adflint.analysis.values.operations import concatenated
from adflint.analysis.values.queries import value_of
from adflint.analysis.values.taint import Trust
from adflint.model import Activity, Dataset, Reference, once

_FEW_SUBFOLDERS = 2
"""A copy that writes to no more names than this sorts an inbox, as into `done` and `failed`, and does not fill it."""


@once
def lists_own_names(lister: Activity) -> bool:
    """Tell whether copies fill the folder under names from a list or table, and none under a name from outside."""
    dataset, reference = lister.source_dataset, lister.source_reference
    folders = _paths(dataset, reference) if dataset and reference else []
    if dataset is None or len(folders) != 1 or not _segments(folders[0]):
        return False
    folder, is_filled = _segments(folders[0]), False
    for copy in (it for pipeline in lister.factory.pipelines for it in pipeline.activities if it.type == "Copy"):
        target, given = copy.sink_dataset, copy.sink_reference
        if not (target and given and target.linked_service is dataset.linked_service):
            continue
        paths = [path for path in _paths(target, given) if _segments(path)[: len(folder)] == folder]
        if any(_segments(path) == folder for path in paths):
            return False  # The files keep the names that they came with.
        names = {_segments(path)[len(folder)] for path in paths}
        holes = (hole for path in paths for hole, at in path.placed_holes() if _depth(path, at) == len(folder))
        trusts = {hole.trust for hole in holes if hole.origin.location != lister.location}
        if Trust.OUTSIDE in trusts:
            return False
        is_filled = is_filled or Trust.TEAM in trusts or len(names) > _FEW_SUBFOLDERS
    return is_filled


def _paths(dataset: Dataset, reference: Reference) -> list[Template]:
    pieces = [it for node in dataset.path_settings for it in (value_of(node, (reference,)), constant("/"))]
    return concatenated(pieces).templates


def _segments(path: Template) -> list[str]:
    return re.findall("[^/]+", path.text)


def _depth(path: Template, offset: int) -> int:
    """Return how many whole segments stand before an offset."""
    return len(re.findall("[^/]/", path.text[:offset]))
