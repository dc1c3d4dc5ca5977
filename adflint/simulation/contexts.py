"""What `pipeline()`, `activity()`, `dataset()` and the like give at one point of a run."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from adflint.analysis.order.ancestry import has_run_for, is_order_known
from adflint.analysis.types.declared import FABRIC_SYSTEM_VARIABLES, SYSTEM_VARIABLES
from adflint.analysis.types.scope import HOME_OF_FUNCTION
from adflint.expressions.date_formats import format_moment
from adflint.expressions.errors import EvaluationError
from adflint.expressions.gaps import UnknownGap, value_type
from adflint.expressions.printer import accessor_of
from adflint.expressions.strings import quote
from adflint.expressions.timestamps import Moment
from adflint.expressions.tree import Access
from adflint.expressions.types import ANY, Type
from adflint.expressions.values import UNKNOWN, Value
from adflint.findings import Location
from adflint.model import OWNER_OF_PARAMETER, Dialect, Expression, Kind, Pipeline, Resource, Trigger
from adflint.simulation.runs import Need
from adflint.simulation.states import NOT_RUN, State, code_of, held
from adflint.spelling import choices_for, member_key

Answer = tuple[Value, int]
"""A value, and how many accessors led to it."""
Arguments = dict[str, Value]
SYSTEM_NAMES = {name.lower(): name for name in (*SYSTEM_VARIABLES, *FABRIC_SYSTEM_VARIABLES)}
_CLOCK = "--now TIMESTAMP"
_SAME_IN_CHILD = ("DataFactory", "GroupId", "TriggerTime")


class NeededGap(UnknownGap):
    """An unknown value that a scenario can give."""

    need: Need


def needed(code: str, option: str, name: str = "", type: Type = ANY) -> NeededGap:
    gap = NeededGap(code, type)
    gap.need = Need(name or code, option)
    return gap


@dataclass
class RunInputs:
    """What all pipelines of a run share, and what they turned out to need."""

    started: Moment | None
    now: Moment | None
    shared_value: Callable[[Pipeline, str, str], Value]
    """Gives a member of `globalParameters` or `libraryVariables`."""
    system: Arguments
    """The system variables that are given, by their names in lower case."""
    trigger: Trigger | None = None
    needs: dict[Need, None] = field(default_factory=dict)

    def noted(self, value: Value) -> Value:
        if isinstance(value, NeededGap):
            self.needs[value.need] = None
        return value

    def time(self, code: str) -> Value:
        """Return the time at which the run started."""
        return format_moment(self.started) if self.started else self.noted(needed(code, _CLOCK))


class Frame(NamedTuple):
    """Where a run is: in which pipeline, and at which item of a ForEach or a Filter."""

    pipeline: Pipeline
    parameters: Arguments
    caller: "Frame | None" = None
    doubts: int = 0
    """How many unknown values decide whether the run gets here."""
    item: Value = UNKNOWN

    def in_doubt(self) -> "Frame":
        return self._replace(doubts=self.doubts + 1)


class Failure(NamedTuple):
    message: str
    location: Location


@dataclass
class RunContext:
    """The environment of some expressions. The first of them that fails is noted in `failures`."""

    inputs: RunInputs
    resource: Resource
    failures: list[Failure] = field(default_factory=list)
    parameters: Arguments = field(default_factory=dict)
    user: "RunContext | None" = None
    """The context of the activity that uses this dataset or linked service, whose pipeline it sees."""
    expression: Expression | None = None
    """The one that is being evaluated."""

    @property
    def now(self) -> Moment | None:
        if self.inputs.now is None:
            self.inputs.needs[Need("utcNow()", _CLOCK)] = None
        return self.inputs.now

    def look_up(self, function: str, arguments: list[Value], accesses: list[Access]) -> Answer:
        home, here = HOME_OF_FUNCTION[function], self.resource.kind
        if home is here:
            return self._own(function, arguments, accesses)
        if home is Kind.PIPELINE and self.user:
            self.user.expression = None
            return self.user.look_up(function, arguments, accesses)
        name = next(call.name for call in self.expression.calls if call.function == function) if self.expression else ""
        code = f"{name}({', '.join(map(quote, arguments))})"
        # These are not documented to work, and neither are they known to fail.
        if home is Kind.TRIGGER or here is Kind.DATA_FLOW:
            return UnknownGap(code), 0
        raise EvaluationError(f"{name}() has no meaning in a {here}.")

    def _own(self, function: str, arguments: list[Value], accesses: list[Access]) -> Answer:
        return self._parameter(accesses)

    def reads_loosely_typed(self, expression: Expression) -> bool:
        """Tell whether it reads a String parameter that was passed a number or a bool. The service may convert it."""
        reads = (it for it in expression.reads if OWNER_OF_PARAMETER.get(it.kind) is self.resource.kind)
        declared = filter(None, (self.resource.parameters.get(it.name) for it in reads))
        held_kinds = (value_type(self.parameters.get(it.name)).kinds for it in declared if it.type == "string")
        return any(kinds <= {"int", "float", "bool"} for kinds in held_kinds)

    def _parameter(self, accesses: list[Access]) -> Answer:
        name = accesses[0].member if accesses else None
        if name is None:
            return {key: self.inputs.noted(value) for key, value in self.parameters.items()}, 0
        if (key := member_key(self.parameters, name)) is not None:
            return self.inputs.noted(self.parameters[key]), 1
        is_unknown = self.resource.conventions.is_unknown
        if self.resource.properties["parameters"].hides_members or any(map(is_unknown, (name, *self.parameters))):
            return UnknownGap(parameter_code(self.resource, name)), 1
        if accesses[0].optional:
            return None, 1
        raise EvaluationError(f"There is no such parameter. {choices_for(name, list(self.parameters))}")


def parameter_code(resource: Resource, name: str) -> str:
    return ("pipeline().parameters" if resource.as_pipeline else f"{resource.kind.key}()") + accessor_of(name)


class ActivityContext(RunContext):
    """The environment of an activity, or of a pipeline's variable defaults."""

    def __init__(self, inputs: RunInputs, frame: Frame, state: State) -> None:
        super().__init__(inputs, frame.pipeline, parameters=frame.parameters)
        self.frame, self.state = frame, state

    def _own(self, function: str, arguments: list[Value], accesses: list[Access]) -> Answer:
        if function == "pipeline":
            return self._pipeline(accesses)
        if function == "variables":
            return self._variable(arguments[0]), 0
        if function == "activity":
            return self._activity(arguments[0], accesses)
        if self.frame.item is UNKNOWN:
            raise EvaluationError("item() has a value only in a ForEach, or in the condition of a Filter.")
        return self.frame.item, 0

    def _pipeline(self, accesses: list[Access]) -> Answer:
        member = accesses[0].member if accesses else None
        if member is None:
            return UnknownGap("pipeline()"), 0
        if member.lower() == "parameters":
            value, steps = self._parameter(accesses[1:])
            return value, steps + 1
        if member.lower() not in ("globalparameters", "libraryvariables"):
            return self._system_variable(member), 1
        pipeline = self.frame.pipeline
        group = "globalParameters" if member.lower() == "globalparameters" else "libraryVariables"
        if len(accesses) > 1 and (name := accesses[1].member) is not None:
            return self.inputs.noted(self.inputs.shared_value(pipeline, group, name)), 2
        declared = pipeline.factory.global_parameters if group == "globalParameters" else pipeline.library_variables
        values = {it: self.inputs.noted(self.inputs.shared_value(pipeline, group, it)) for it in declared.names}
        return values or UnknownGap(f"pipeline().{group}"), 1

    def _system_variable(self, written: str) -> Value:
        name = SYSTEM_NAMES.get(written.lower(), written)
        pipeline, caller, trigger = self.frame.pipeline, self.frame.caller, self.inputs.trigger
        code, is_fabric = f"pipeline(){accessor_of(name)}", pipeline.factory.dialect is Dialect.FABRIC
        can_be_given = name.lower() in SYSTEM_NAMES and (caller is None or name in _SAME_IN_CHILD)
        if can_be_given and name.lower() in self.inputs.system:
            return self.inputs.system[name.lower()]
        if name == "TriggerTime":
            return self.inputs.time(code)
        known: dict[str, Value] = {"PipelineName" if is_fabric else "Pipeline": pipeline.name}
        if caller and not is_fabric:
            known |= {"TriggerType": "PipelineActivity", "TriggeredByPipelineName": caller.pipeline.name}
        if trigger and not caller:
            known |= {"TriggerType": trigger.type, "TriggerName": trigger.name}
            known |= dict.fromkeys(("TriggeredByPipelineName", "TriggeredByPipelineRunId"))
        if name in known:
            return known[name] and str(known[name])
        return self.inputs.noted(needed(code, f"--system {name}=VALUE")) if can_be_given else UnknownGap(code)

    def _variable(self, name: str) -> Value:
        pipeline = self.frame.pipeline
        if (variable := pipeline.variables.get(name)) in self.state:
            return self.inputs.noted(held(self.state[variable]))
        if variable or pipeline.properties["variables"].hides_members:
            return UnknownGap(f"variables({quote(name)})")
        raise EvaluationError(f"There is no such variable. {choices_for(name, pipeline.variables.names)}")

    def _activity(self, name: str, accesses: list[Access]) -> Answer:
        pipeline, expression = self.frame.pipeline, self.expression
        source = pipeline.activities.get(name)
        if source is None:
            if any(block.has_unknown_names for block in pipeline.blocks):
                return UnknownGap(f"activity({quote(name)})"), 0
            raise EvaluationError(f"There is no such activity. {choices_for(name, pipeline.activities.names)}")
        reader = expression.activity if expression else None
        if expression and reader and not has_run_for(source, expression) and is_order_known(reader):
            message = f"'{source.name}' does not run before '{reader.name}', which therefore cannot read it."
            raise EvaluationError(message)
        result: Mapping[str, Value] = self.state.get(source, NOT_RUN)
        member = (accesses[0].member or "") if accesses else ""
        if source.is_inactive and member.lower() in ("output", "error") and not accesses[0].optional:
            raise EvaluationError(f"'{source.name}' is inactive, so it has no {member.lower()}.")
        if member.lower() in result:
            return self.inputs.noted(result[member.lower()]), 1
        self.inputs.noted(None if member else result.get("output"))
        return UnknownGap(code_of(source)), 0
