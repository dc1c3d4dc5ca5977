"""Settings whose value makes no difference to a run, so that a wrong one does no harm today."""

from adflint.analysis.calls.invocation import argument_at
from adflint.analysis.order.intent import SWITCHED_OFF, is_switched_off
from adflint.analysis.types.parameter_uses import is_read, uses_of
from adflint.catalog.places import OVERRIDDEN_BY_QUERY
from adflint.model import Activity, Node


def why_inert(node: Node) -> str | None:
    """Return a sentence that says why the value of a setting, or of a part of one, makes no difference."""
    activity = node.resource.activity_at(node.pointer)
    if activity is None:
        return None
    if is_switched_off(activity):
        return SWITCHED_OFF
    if activity.node["userProperties"].contains(node):
        return "A user property is only a label in the monitor."
    if activity.settings["body"].contains(node) and (activity.settings["method"].text or "").upper() == "GET":
        return "A GET request sends no body."
    reference, name = argument_at(activity, node) or (None, "")
    if reference and (callee := reference.target) and name in callee.parameters and not is_read(callee, name):
        return f"'{callee.name}' never reads this parameter."
    keys, source = source_settings_filled_by(activity, node), activity.settings["source"]
    if keys and keys <= OVERRIDDEN_BY_QUERY and (activity.query or source["sqlReaderStoredProcedureName"]):
        return "It only names the dataset's table, which the query or procedure overrides."
    if keys == {"filename"} and source["storeSettings"]["wildcardFileName"]:
        return "It only names the dataset's file, which the wildcard overrides."
    return None


def source_settings_filled_by(activity: Activity, argument: Node) -> set[str]:
    """Return the keys, in lower case, of the settings of an activity's source dataset that an argument goes into."""
    reference, name = argument_at(activity, argument) or (None, "")
    dataset = reference.target if reference and reference is activity.source_reference else None
    nodes = [use.expression.node for use in uses_of(dataset, name)] if dataset else []
    if not dataset or not all(dataset.settings.contains(node) for node in nodes):
        return set()  # Outside the settings, it is handed on to the linked service.
    # A wrapper puts its expression under "value", beneath the key of the setting.
    return {str(node.pointer[-2] if node.key == "value" else node.key).lower() for node in nodes}
