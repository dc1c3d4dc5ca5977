"""Each row of the tables of types, against lists that are kept apart from them."""

import pytest

from adflint.analysis.types.conversion_help import remedy
from adflint.analysis.types.parameter_uses import is_used_as_text
from adflint.analysis.types.scope import HOME_OF_FUNCTION, checked
from adflint.analysis.types.triggers import trigger_functions
from adflint.api.examples import activity, evaluating, pipeline, reference
from adflint.catalog.outputs import POSSIBLE_TEXTS
from adflint.expressions.functions import FUNCTIONS
from adflint.expressions.types import BOOL, INT, NUMBER, STRING
from adflint.testing import factory_of


def use_of(expression, *earlier, others=(), **declared):
    factory = factory_of(pipeline(*earlier, evaluating(expression), **declared), *others)
    return factory.pipelines.get("Load").activities.get("Use").expressions[0]


def type_of(expression, *earlier, **more):
    return checked(use_of(expression, *earlier, **more)).type


TYPES = {"string": "string", "int": "int", "float": "int or float", "array": "array", "object": "object"}


@pytest.mark.parametrize(("declared", "name"), [*TYPES.items(), ("bool", "bool"), ("securestring", "any")])
def test_declared_types(declared, name):
    assert type_of("@variables('x')", variables={"x": declared}).name == name


@pytest.mark.parametrize(("declared", "name"), [*TYPES.items(), ("boolean", "bool")])
def test_returned_types(declared, name):
    value = [{"key": "x", "value": {"type": declared, "content": "1"}}]
    setter = activity("Return", "SetVariable", variableName="pipelineReturnValue", value=value, setSystemVariable=True)
    call = activity("Run", "ExecutePipeline", pipeline=reference("Pipeline", "Child"))
    read = "@activity('Run').output.pipelineReturnValue.x"
    assert type_of(read, call, others=[pipeline(setter, name="Child")]).name == name


def test_the_members_of_an_activitys_result():
    result = type_of("@activity('Step')", activity("Step", "Copy"))
    assert " ".join(result.names) == (
        "output error status activityType activityRunId pipelineName pipelineRunId jobId executionStartTime "
        "executionEndTime statusCode duration executionDetails executionStatus recoveryStatus"
    )
    assert " ".join(result.member("error").names) == "message errorCode failureType target details"
    assert " ".join(POSSIBLE_TEXTS[result.member("status")]) == (
        "Succeeded Failed Skipped Cancelled TimedOut Inactive InProgress Queued"
    )


def test_the_members_within_outputs():
    sink = type_of("@activity('Step').output.runStatus.metrics.any", activity("Step", "ExecuteDataFlow"))
    assert sink.names == ("rowsWritten", "sinkProcessingTime", "sources")
    entry = type_of("@activity('Step').output.childItems[0].type", activity("Step", "GetMetadata"))
    assert POSSIBLE_TEXTS[entry] == ("File", "Folder")


def test_the_members_of_a_triggers_record():
    assert " ".join(trigger_functions("ScheduleTrigger")["trigger"].names) == (
        "startTime scheduledTime endTime name inputs trackingId clientTrackingId originHistoryName code status outputs"
    )


def test_each_function_that_reads_a_scope_has_a_home():
    assert set(HOME_OF_FUNCTION) == {name for name, it in FUNCTIONS.items() if it.reads == "scope" and it.documented}


@pytest.mark.parametrize(("wanted", "function"), [(STRING, "string"), (INT, "int"), (NUMBER, "float"), (BOOL, "bool")])
def test_each_single_value_has_its_conversion(wanted, function):
    given = "@pipeline().TriggerName" if wanted is not STRING else "@ticks(utcNow())"
    assert f" {function}(…)" in remedy(use_of(given).node, wanted)[0]


@pytest.mark.parametrize(
    "use",
    ["string({})", "trim({})", "toLower({})", "concat({})", "json({})", "replace({}, 'a', 'b')", "split({}, ',')"],
)
def test_uses_that_take_text(use):
    def takes_text(call):
        return is_used_as_text(use_of("@" + call.format("pipeline().parameters.x")).resource, "x")

    assert takes_text(use)
    assert not takes_text("first({})")
