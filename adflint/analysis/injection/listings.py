"""Whether the names in a listed folder are ones that the factory itself gives."""

from adflint.analysis.values.forms import Hole, Template, TextPart, constant
from adflint.analysis.values.operations import concatenated
from adflint.analysis.values.queries import value_of
from adflint.analysis.values.taint import Trust
from adflint.model import Activity, Dataset, Reference, once

_FEW_SUBFOLDERS = 2
"""A copy that writes to no more names than this sorts an inbox, as into `done` and `failed`, and does not fill it."""
_Segment = list[TextPart]


@once
def lists_own_names(lister: Activity) -> bool:
    """Tell whether copies fill the folder under names from a list or table, and none under a name from outside."""
    dataset, reference = lister.source_dataset, lister.source_reference
    folders = _paths(dataset, reference) if dataset and reference else []
    if dataset is None or len(folders) != 1 or not folders[0]:
        return False
    folder, is_filled = _outline(folders[0]), False
    for copy in (it for pipeline in lister.factory.pipelines for it in pipeline.activities if it.type == "Copy"):
        target, given = copy.sink_dataset, copy.sink_reference
        if not (target and given and target.linked_service is dataset.linked_service):
            continue
        rests = [path[len(folder) :] for path in _paths(target, given) if _outline(path[: len(folder)]) == folder]
        if not all(rests):
            return False  # The files keep the names that they came with.
        names = [rest[0] for rest in rests]
        holes = (part for name in names for part in name if isinstance(part, Hole))
        trusts = {hole.trust for hole in holes if hole.origin.location != lister.location}
        if Trust.OUTSIDE in trusts:
            return False
        is_filled = is_filled or Trust.TEAM in trusts or len(set(_outline(names))) > _FEW_SUBFOLDERS
    return is_filled


def _paths(dataset: Dataset, reference: Reference) -> list[list[_Segment]]:
    pieces = [it for node in dataset.path_settings for it in (value_of(node, (reference,)), constant("/"))]
    paths = []
    for form in concatenated(pieces).forms:
        segments: list[_Segment] = [[]]
        for part in form.parts:
            first, *others = part.split("/") if isinstance(part, str) else [part]
            segments[-1].append(first)
            segments += [[other] for other in others]
        paths.append([segment for segment in segments if any(segment)])
    return paths


def _outline(path: list[_Segment]) -> list[str]:
    return [Template(segment).text for segment in path]
