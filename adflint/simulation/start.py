"""How a run starts: its parameters, from the scenario, a trigger and the defaults, and the factory's shared values."""

from collections.abc import Mapping
from itertools import takewhile
from typing import Any

from adflint import UsageError
from adflint.analysis.deployed import library_variable
from adflint.expressions.date_formats import format_moment
from adflint.expressions.errors import EvaluationError
from adflint.expressions.evaluator import trigger_path
from adflint.expressions.gaps import UnknownGap
from adflint.expressions.printer import accessor_of
from adflint.expressions.timestamps import HOUR, MINUTE, Moment, parse_timestamp
from adflint.expressions.tree import Access
from adflint.expressions.values import Value
from adflint.model import Factory, Pipeline, ReadKind, Reference, Trigger
from adflint.model.resources import FactorySettings
from adflint.simulation.contexts import SYSTEM_NAMES, Answer, Arguments, RunContext, RunInputs, needed, parameter_code
from adflint.simulation.runs import require_name
from adflint.simulation.scenario import Scenario, clock_at, pipelines_from
from adflint.simulation.settings import Resolver
from adflint.spelling import member_key

_SHARED_READS = (ReadKind.GLOBAL_PARAMETER, ReadKind.LIBRARY_VARIABLE)
_WINDOW_UNITS = {"minute": MINUTE, "hour": HOUR}


class Start:
    """`context` has the pipeline's parameters, or else the failure of a trigger's argument, so that no run starts."""

    def __init__(self, pipeline: Pipeline, scenario: Scenario, resolver: Resolver) -> None:
        self._resolver = resolver
        now = clock_at(scenario.now)
        self._deployed_globals = resolver.deployed.global_parameters() if resolver.deployed else {}
        names = [*_shared_names(pipeline), *self._deployed_globals]
        self._shared = self._given("Global parameter", scenario.global_parameters, names)
        self._shared_values: dict[tuple[Pipeline, str, str], Value] = {}
        system = self._given("System variable", scenario.system, list(SYSTEM_NAMES.values()))
        if not resolver.deployed and (name := _name_in_git(pipeline.factory)):
            system.setdefault("datafactory", name)
        self.context = context = RunContext(RunInputs(now, now, self._shared_value, system), pipeline)
        given = self._given("Parameter", scenario.parameters, pipeline.parameters.names)
        if scenario.trigger is not None:
            given |= self._trigger_arguments(pipeline, scenario.trigger, given)
        for declared in pipeline.parameters:
            name = declared.name
            if name.lower() in given:
                value = resolver.as_parameter(declared, given[name.lower()])
            elif (value := resolver.default(declared, context)) is None:
                value = needed(parameter_code(pipeline, name), f"-p {name}=VALUE")
            context.parameters[name] = value

    def _given(self, noun: str, values: Mapping[str, Any], names: list[str]) -> Arguments:
        named = {require_name(noun, name, names): value for name, value in values.items()}
        return {name.lower(): self._resolver.concealer.given(name, value) for name, value in named.items()}

    def _shared_value(self, pipeline: Pipeline, group: str, name: str) -> Value:
        key, resolver, inputs = (pipeline, group, name.lower()), self._resolver, self.context.inputs
        if key not in self._shared_values:
            is_global = group == "globalParameters"
            use = (pipeline.factory.global_parameters if is_global else pipeline.library_variables).get(name)
            declared = library_variable(pipeline, use) if use and not is_global else use
            if name.lower() in self._shared:
                value = resolver.as_parameter(declared, self._shared[name.lower()])
            elif is_global and (found := member_key(self._deployed_globals, name)) is not None:
                value = resolver.added(name, self._deployed_globals[found], RunContext(inputs, pipeline))
                value = resolver.as_parameter(declared, value)
            else:
                value = declared and resolver.default(declared, RunContext(inputs, declared.node.resource))
            if value is None:
                value = needed(f"pipeline().{group}{accessor_of(name)}", f"-g {name}=VALUE")
            self._shared_values[key] = value
        return self._shared_values[key]

    def _trigger_arguments(self, pipeline: Pipeline, wanted: str | Mapping[str, Any], given: Arguments) -> Arguments:
        record = {"name": wanted} if isinstance(wanted, str) else dict(wanted)
        call = _call_by_trigger(pipeline, record.get("name"))
        assert isinstance(call.resource, Trigger)
        self.context.inputs.trigger = call.resource
        context = _TriggerContext(self.context, call.resource, self._resolver.concealer.given("trigger", record))
        arguments = (it for it in call.arguments if it.name in pipeline.parameters and it.name.lower() not in given)
        return {it.name.lower(): self._resolver.value(it.node, context) for it in arguments}


def _name_in_git(factory: Factory) -> str | None:
    names = [it.name for it in factory.all(FactorySettings) if type(it) is FactorySettings]
    return str(names[0]) if len(names) == 1 and not factory.conventions.is_unknown(names[0]) else None


def _shared_names(pipeline: Pipeline) -> list[str]:
    """Return what `-g` can give. Deployment may add a global parameter that git lacks, so being read is enough."""
    pipelines = pipelines_from(pipeline)
    reads = (read for each in pipelines for it in each.expressions for read in it.reads if read.kind in _SHARED_READS)
    declared = (name for each in pipelines for name in each.library_variables.names)
    return [*pipeline.factory.global_parameters.names, *declared, *(read.name for read in reads if read.name)]


def _call_by_trigger(pipeline: Pipeline, name: object) -> Reference:
    calls = [it for it in pipeline.factory.references_to(pipeline) if isinstance(it.resource, Trigger)]
    names = list(dict.fromkeys(call.resource.name for call in calls))
    choices = f"It is started by: {', '.join(names)}." if names else "No trigger starts it."
    if name is None and len(names) != 1:
        raise UsageError(f"The trigger of pipeline '{pipeline.name}' needs a name. {choices}")
    name = names[0] if name is None else require_name("Trigger", str(name), pipeline.factory.triggers.names)
    if name not in names:
        raise UsageError(f"Trigger '{name}' does not start pipeline '{pipeline.name}'. {choices}")
    return next(call for call in calls if call.resource.name == name)


class _TriggerContext(RunContext):
    """The trigger fires at the run's time. What the scenario says of it wins, and the rest is unknown."""

    def __init__(self, start: RunContext, trigger: Trigger, given: dict[str, Value]) -> None:
        super().__init__(start.inputs, trigger, start.failures)
        self._given, now = given, start.inputs.started
        self._times: dict[tuple[str, ...], Moment | None] = {("starttime",): now, ("scheduledtime",): now}
        if "windowStartTime" in (trigger.spec.outputs or ()):
            window = _last_window(trigger, now) if now else (None, None)
            self._times |= zip((("outputs", "windowstarttime"), ("outputs", "windowendtime")), window, strict=True)

    def _own(self, function: str, arguments: list[Value], accesses: list[Access]) -> Answer:
        members = list(takewhile(lambda name: name is not None, (it.member for it in accesses)))
        path, value = [*trigger_path(function), *map(str, members)], self._given
        for step in path:
            if not isinstance(value, dict) or (key := member_key(value, step)) is None:
                return self._not_given(path), len(members)
            value = value[key]
        return value, len(members)

    def _not_given(self, path: list[str]) -> Value:
        folded = tuple(map(str.lower, path))
        is_body = folded[:2] == trigger_path("triggerbody")
        code = ("triggerBody()" if is_body else "trigger()") + "".join(map(accessor_of, path[2 * is_body :]))
        if moment := self._times.get(folded):
            return format_moment(moment, "yyyy-MM-ddTHH:mm:ssZ" if len(path) > 1 else "o")
        if folded in self._times and not self.inputs.started:
            return self.inputs.time(code)
        return self.inputs.noted(needed(code, "--scenario FILE")) if path else UnknownGap(code)


def _last_window(trigger: Trigger, now: Moment) -> tuple[Moment | None, Moment | None]:
    """Return the start and the end of the last window of a tumbling window trigger that has ended by now."""
    frequency, interval = (trigger.settings["frequency"].text or "").lower(), trigger.settings["interval"].integer or 0
    try:
        first = Moment(parse_timestamp(trigger.settings["startTime"].text or "").ticks, "Z")
        if frequency in _WINDOW_UNITS and interval > 0:
            length = interval * _WINDOW_UNITS[frequency]
            end = now.plus(-((now.ticks - first.ticks) % length))
            return end.plus(-length), end
        if frequency == "month" and interval > 0:
            months = (now.time.year - first.time.year) * 12 + now.time.month - first.time.month
            months = (months - (first.plus_months(months).ticks > now.ticks)) // interval * interval
            return first.plus_months(months - interval), first.plus_months(months)
    except EvaluationError:
        pass  # The trigger's settings are wrong, or deployment fills them in.
    return None, None
