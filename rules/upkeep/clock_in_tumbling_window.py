from adflint.analysis.calls.graph import reached_from
from adflint.analysis.calls.invocation import argument_at
from adflint.api import (
    Activity,
    Call,
    Example,
    Expression,
    Factory,
    Findings,
    Pipeline,
    ReadKind,
    Related,
    Resource,
    Rule,
    Severity,
    Trigger,
    once,
)
from adflint.api.examples import JsonObject, activity, pipeline, trigger

from .._examples import calling

_TUMBLING = "TumblingWindowTrigger"
_HOURLY = trigger("Hourly", _TUMBLING)
_SINCE = "SELECT * FROM Orders WHERE Changed >= '@{%s}'"
_SOURCES = ("source", "dataset", "datasetSettings", "storeSettings", "dataflow")


def _copy(since: str) -> JsonObject:
    return activity("Load", "Copy", source={"sqlReaderQuery": _SINCE % since})


class ClockInTumblingWindow(Rule):
    """The current time chooses the data of a tumbling window run.

    A window stands for a fixed period, so that it can be retried or backfilled. With `utcNow()` a late or repeated run
    loads another period's data. Pass `trigger().outputs.windowStartTime` and `windowEndTime` as parameters instead.
    """

    name = "clock-in-tumbling-window"
    severity = Severity.ADVICE
    functions = ("utcNow", "getPastTime", "getFutureTime")
    once_per_subject = True
    bad = lambda: (
        Example(pipeline(_copy("addHours(utcNow(), -1)")), _HOURLY, at="utcNow()"),
        Example(pipeline(calling("Child")), pipeline(_copy("utcNow()"), name="Child"), _HOURLY, at="utcNow()"),
        Example(
            pipeline(activity("Set", "SetVariable", variableName="now", value="@utcNow()"), _copy("variables('now')")),
            _HOURLY,
            at="utcNow()",
        ),
        Example(
            pipeline(_copy("pipeline().parameters.start")),
            trigger("Hourly", _TUMBLING, arguments={"start": "@utcNow()"}),
            at="utcNow()",
        ),
    )
    good = lambda: (
        Example(
            pipeline(_copy("pipeline().parameters.start"), parameters={"start": "string"}),
            trigger("Hourly", _TUMBLING, arguments={"start": "@trigger().outputs.windowStartTime"}),
        ),
        Example(pipeline(_copy("utcNow()")), trigger("Daily", "ScheduleTrigger")),
        Example(pipeline(activity("Load", "Copy", source={"additionalColumns": [{"value": "@utcNow()"}]})), _HOURLY),
        Example(pipeline(activity("Log", "SetVariable", variableName="started", value="@utcNow()")), _HOURLY),
        Example(
            pipeline(_copy("pipeline().parameters.run.start")),
            trigger("Hourly", _TUMBLING, arguments={"run": {"start": "2024-01-01", "logged": "@utcNow()"}}),
        ),
    )

    def check_call(self, expression: Expression, call: Call) -> Findings:
        resource = expression.resource
        window = resource if resource.type == _TUMBLING else _windows(expression.factory).get(resource)
        if window and _chooses_data(expression):
            yield self.finding(
                expression.at(call.span),
                f"{call.name}() chooses the data of window '{window.name}', so a rerun loads something else.",
                help="Pass trigger().outputs.windowStartTime from the trigger as a parameter, and use that.",
                subject=call.function,
                related=[Related("The tumbling window.", window.location)] if window is not resource else (),
            )


@once
def _windows(factory: Factory) -> dict[Resource, Trigger]:
    """Return the pipelines that run within a tumbling window, each with its trigger."""
    windows = (trigger for trigger in factory.triggers if trigger.type == _TUMBLING)
    return {it: window for window in windows for it in reached_from(window) if it.as_pipeline}


def _chooses_data(expression: Expression) -> bool:
    activity = expression.activity
    if activity and activity.variable_written:
        return (ReadKind.VARIABLE, activity.variable_written) in _names_in_sources(activity.pipeline)
    if activity and _is_in_source(expression, activity):
        return True
    call, name = argument_at(activity or expression.resource, expression.node) or (None, "")
    # Of an object that holds the clock, the child's source may read only another member.
    if call and isinstance(child := call.target, Pipeline) and call.arguments_node[name].expression is expression:
        return (ReadKind.PARAMETER, name.lower()) in _names_in_sources(child)
    return False


def _is_in_source(expression: Expression, activity: Activity) -> bool:
    places = (activity.node["inputs"], *(activity.settings[key] for key in _SOURCES))
    is_within = any(place.contains(expression.node) for place in places)
    # An added column stamps the rows with the time of the load, which is what the clock is for.
    return is_within and "additionalColumns" not in expression.node.pointer


@once
def _names_in_sources(pipeline: Pipeline) -> set[tuple[ReadKind, str]]:
    expressions = (it for activity in pipeline.activities for it in activity.expressions if _is_in_source(it, activity))
    return {(read.kind, read.name.lower()) for expression in expressions for read in expression.reads if read.name}
