from adflint.analysis.schema.timespans import seconds_in
from adflint.api import Example, Findings, Node, Rule, Severity, Trigger
from adflint.catalog.triggers import OTHER_TRIGGER

from ._examples import after_itself, after_trigger, scheduled, tumbling

_MOST = 5


class InvalidWindowDependency(Rule):
    """A tumbling window trigger has a dependency that the service refuses.

    It may wait for up to five other tumbling window triggers, and for no other kind. To wait for its own earlier
    windows it needs a self-dependency with a negative offset. A size must be positive.
    """

    name = "invalid-window-dependency"
    severity = Severity.ERROR
    bad = lambda: (
        Example(tumbling(dependsOn=[after_itself(offset="01:00:00")]), at="01:00:00", says="negative"),
        Example(tumbling(dependsOn=[after_itself(offset="-01:00:00", size="00:00:00")]), at="00:00:00", says="size"),
        Example(tumbling(dependsOn=[after_trigger("Nightly")]), scheduled(), at="Nightly", says="no tumbling window"),
        Example(tumbling(dependsOn=[after_trigger("Hourly")]), at="Hourly", says="itself"),
        Example(
            tumbling(dependsOn=[after_trigger(f"Feed{n}") for n in range(6)]), at="dependsOn", says="6 dependencies"
        ),
    )
    good = lambda: (
        Example(
            tumbling(dependsOn=[after_itself(offset="-1:00:00:00"), *(after_trigger(f"Feed{n}") for n in range(5))])
        ),
        Example(tumbling(dependsOn=[after_itself(offset="-01:00:00")])),
        Example(tumbling(dependsOn=[after_trigger("Feed", offset="01:00:00", size="02:00:00")]), tumbling("Feed")),
    )

    def check_trigger(self, trigger: Trigger) -> Findings:
        dependencies = trigger.settings["dependsOn"]
        if trigger.type != "TumblingWindowTrigger":
            return
        if (count := sum(not _is_on_itself(it) for it in dependencies)) > _MOST:
            message = f"{trigger.label} has {count} dependencies on other triggers, and the limit is {_MOST}."
            yield self.finding(dependencies.key_location, message, help="Wait for a trigger that waits for the others.")
        for dependency in dependencies:
            yield from self._check_window(trigger, dependency)
            yield from self._check_target(trigger, dependency["referenceTrigger"]["referenceName"])

    def _check_window(self, trigger: Trigger, dependency: Node) -> Findings:
        offset, size = (seconds_in(dependency[key].text) for key in ("offset", "size"))
        if _is_on_itself(dependency) and offset is not None and offset >= 0:
            message = f"{trigger.label} depends on itself with an offset that is not negative."
            help = "Look back by at least one window, such as -01:00:00."
            yield self.finding(dependency["offset"].location, message, help=help)
        if size is not None and size <= 0:
            message = f"{trigger.label} has a dependency whose size is not positive."
            help = "Write a positive size, or leave it out for that of the trigger's own window."
            yield self.finding(dependency["size"].location, message, help=help)

    def _check_target(self, trigger: Trigger, name: Node) -> Findings:
        target = trigger.factory.triggers.get(name.text)
        if target is trigger:
            message = f"{trigger.label} names itself as the trigger to wait for."
            help = "Use a SelfDependencyTumblingWindowTriggerReference with a negative offset."
            yield self.finding(name.location, message, help=help)
        elif target and target.type != trigger.type and target.spec is not OTHER_TRIGGER:
            message = f"{trigger.label} depends on '{target.name}', which is no tumbling window trigger."
            help = f"Make '{target.name}' a tumbling window trigger, or remove the dependency."
            yield self.finding(name.location, message, help=help, subject=target.name)


def _is_on_itself(dependency: Node) -> bool:
    return dependency["type"].string.startswith("SelfDependency")
