from adflint.api import Call, Example, Expression, Severity
from adflint.api.examples import evaluating, pipeline, trigger

from ._foreign import ForeignCallRule, member_read_from

_WINDOW = "@trigger().outputs.windowStartTime"


class TriggerValueOutsideTrigger(ForeignCallRule):
    """`trigger()`, `triggerBody()` or `triggerOutputs()` is read outside a trigger.

    A window's times and an event's file are known only in the trigger's own arguments. Declare a pipeline parameter,
    and let the trigger pass the value to it. The pipeline can then be debugged and rerun by hand as well.
    Every run has a `trigger().startTime`, so reading that is advice.
    """

    name = "trigger-value-outside-trigger"
    severity = Severity.WARNING
    functions = ("trigger", "triggerBody", "triggerOutputs")
    bad = lambda: (
        Example(pipeline(evaluating(_WINDOW)), at="trigger()"),
        Example(pipeline(evaluating("@triggerBody().fileName")), at="triggerBody()"),
        Example(pipeline(evaluating("@trigger().startTime")), at="trigger()", as_advice=True),
        Example(
            pipeline(evaluating(_WINDOW), parameters={"WindowStartTime": "string"}),
            at="trigger()",
            says="Write pipeline().parameters.WindowStartTime,",
        ),
    )
    good = lambda: (
        Example(
            pipeline(evaluating("@pipeline().parameters.start"), parameters={"start": "string"}),
            trigger("Hourly", "TumblingWindowTrigger", arguments={"start": _WINDOW}),
        ),
    )

    def help_for(self, expression: Expression, call: Call) -> str:
        return "Declare a pipeline parameter, and pass this expression to it in the trigger."

    def doubt_about(self, expression: Expression, call: Call) -> str | None:
        is_start = call.function == "trigger" and member_read_from(expression, call).lower() == "starttime"
        return "Every run has a start time." if is_start else None
