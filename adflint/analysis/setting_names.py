"""Names for a setting: its own key, and one to serve as the cause of the findings in it."""

from adflint.findings import Location
from adflint.model import Factory, Node


def key_of_setting(node: Node) -> str:
    """Return the name of the setting or parameter that holds a value, passing over `value` and `defaultValue`."""
    for step in reversed(node.pointer):
        if isinstance(step, str) and step.lower() not in ("value", "defaultvalue"):
            return step
    return ""


def name_of_setting(location: Location, factory: Factory) -> str:
    """Name a setting in a way that moving files and reordering activities do not change."""
    resource = factory.resource_at(location)
    activity = resource.activity_at(location.pointer) if resource else None
    steps = location.pointer[len(activity.node.pointer) :] if activity else location.pointer
    keys = (step for step in steps if isinstance(step, str) and step != "value")
    return "/".join([resource.name if resource else "", activity.name if activity else "", *keys])
