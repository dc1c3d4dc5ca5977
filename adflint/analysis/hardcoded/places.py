"""Where data lies: the settings that say so, and the dates and ids that fix it."""

import re
from collections.abc import Iterator

from adflint.analysis.hardcoded.fixed_text import FixedText
from adflint.analysis.hardcoded.roles import GUID, role_by_shape
from adflint.catalog.places import ACTIVITY_PLACES, DATASET_PLACES, Role
from adflint.findings import Span
from adflint.model import Dataset, Dialect, Node
from adflint.spelling import words_of

# Addresses here are content, or name code or a token's audience, and say nothing of where the data lies.
_NO_PLACES = frozenset({"resource", "message", "notebookpath", "referer", "origin"})
_FABRIC_ITEM_IDS = frozenset(
    {"artifactid", "notebookid", "pipelineid", "dataflowid", "sparkjobdefinitionid", "datasetid", "itemid", "copyjobid"}
)
_THIS_WORKSPACE = "00000000-0000-0000-0000-000000000000"
_MONTH, _DAY = "(?:0[1-9]|1[0-2])", r"(?:0[1-9]|[12]\d|3[01])"
_DATE = (
    rf"(?i)(?<![0-9])(?:20[0-3]\d([-/_.\\]?){_MONTH}\1{_DAY}|{_DAY}([-_.]){_DAY}\2(?:20[0-3]\d)"
    rf"|20[0-3]\d[-/\\]{_MONTH}|(?<=year=)20[0-3]\d|(?<=/)20[1-3]\d(?=/|$))(?![0-9])"
)


def place_settings(dataset: Dataset) -> Iterator[Node]:
    """Yield the settings that say which data a dataset is, whether they are fixed or not."""
    for holder in (dataset.settings["location"], dataset.settings):
        for key in holder.value if isinstance(holder.value, dict) else ():
            if key.lower() in DATASET_PLACES:
                yield holder[key]


def place_in(constant: FixedText, *, in_dataset: bool) -> Role | None:
    """Return what kind of place a constant fixes, if any."""
    name, text = constant.name.lower(), constant.text
    is_connector_route = constant.node.pointer[-2:] == ("inputs", "path")  # Fabric's Teams and Outlook activities.
    if name in _NO_PLACES or constant.is_dataset_argument or is_connector_route:
        return None
    if role := role_by_shape(text):
        return role
    if "://" in text or (constant.role is Role.OTHER and not constant.is_whole):
        return None
    in_dataset = in_dataset or "datasetSettings" in constant.node.pointer
    role = DATASET_PLACES[name][1] if in_dataset and name in DATASET_PLACES else ACTIVITY_PLACES.get(name)
    if role and constant.is_whole:
        return role if re.search(r"\w", text) else None
    # Of an argument, or a literal that is joined with others, it takes a folder's name to fix a place.
    if (role or constant.role) in (Role.FOLDER, Role.FILE, Role.CONTAINER) and re.search(r"[^\W\d]\w/", text):
        return Role.FOLDER
    return None


def date_in(constant: FixedText) -> Span | None:
    """Return where a path, or an argument to a dataset, holds one fixed day, month or year."""
    text = constant.text
    if "20" not in text:
        return None
    is_web = text.lower().startswith("http") or constant.role is Role.URL
    is_path = constant.role in (Role.FOLDER, Role.FILE) or role_by_shape(text) or constant.is_dataset_argument
    path = text.partition("?")[0]
    # In the address of an API, a date is its version.
    if not is_path or (is_web and ".core.windows.net" not in path and not re.search(r"\.[a-z]{2,7}$", path)):
        return None
    date = re.search(_DATE, re.sub(GUID, "x" * 36, path))
    return date.span() if date and constant.name.lower() not in _NO_PLACES else None


def id_in(constant: FixedText) -> tuple[str, Span | None] | None:
    """Return what a constant identifies in Azure or Fabric, and where."""
    text = constant.text
    if "/" in text:
        if subscription := re.search(rf"(?i)subscriptions/({GUID})", text):
            return "subscription", subscription.span(1)
        if group := re.search(r"(?i)/resourceGroups/([\w.()-]+)(?=/|$)", text):
            is_prefix = not constant.is_whole and group.end() == len(text)
            return None if is_prefix else ("resource group", group.span(1))
        workspace = re.search(rf"(?i)(?:/workspaces/|/groups/|abfss://)({GUID})", text)
        return ("workspace", workspace.span(1)) if workspace and re.search("fabric|powerbi", text) else None
    if not constant.is_whole or constant.is_dataset_argument:
        return None
    if len(text) == len(_THIS_WORKSPACE) and re.fullmatch(GUID, text):
        return (what, None) if text != _THIS_WORKSPACE and (what := _identified_by_guid(constant)) else None
    is_group = constant.role is Role.RESOURCE and "resourcegroup" in "".join(words_of(constant.name))
    return ("resource group", None) if is_group else None


def _identified_by_guid(constant: FixedText) -> str | None:
    name, resource = constant.name.lower(), constant.node.resource
    if "subscription" in name:
        return "subscription"
    if resource.factory.dialect is not Dialect.FABRIC:
        return None
    if "workspace" in name or name == "groupid":
        return "workspace"
    if name not in _FABRIC_ITEM_IDS:
        return None
    # An item of the same workspace is named by its logical id, which Fabric maps anew in each workspace.
    holder = constant.node.parent
    workspace = holder["workspaceId"] or holder["groupId"]
    reference = resource.reference_at(constant.node)
    is_logical = not workspace or workspace.text == _THIS_WORKSPACE or (reference and reference.target)
    return None if is_logical else "item"
