"""Each row of the simulator's tables."""

import pytest

from adflint import UsageError
from adflint.api.examples import activity, evaluating, fabric, pipeline, reference, resource, trigger, wait


def value_in(run, name="Use"):
    return run.step(name).settings["baseParameters"]["x"]


@pytest.mark.parametrize(("type", "value"), [("String", ""), ("Array", []), ("Boolean", False), ("Integer", 0)])
def test_a_variable_without_a_default_is_empty(simulate, type, value):
    assert repr(simulate(pipeline(variables={"v": type})).variables["v"]) == repr(value)


@pytest.mark.parametrize("member", ["errorCode", "message", "failureType", "details"])
def test_every_error_has(simulate, member):
    reading = evaluating(f"@activity('Call').error.{member}", after={"Call": "Failed"})
    run = simulate(pipeline(activity("Call", "WebActivity"), reading), activities={"Call": {"status": "Failed"}})
    assert (run.step("Use").status, value_in(run)) == ("Succeeded", f"‹activity('Call').error.{member}›")


def test_an_activity_that_did_not_run_has_the_status_skipped(simulate):
    reading = evaluating("@activity('Never').status", after={"Never": "Skipped"})
    assert value_in(simulate(pipeline(wait("Pause"), wait("Never", after={"Pause": "Failed"}), reading))) == "Skipped"


@pytest.mark.parametrize(
    ("type", "content", "value"),
    [
        *(("String", "1", "1"), ("Int", "1", 1), ("Float", "1.5", 1.5), ("Boolean", "true", True)),
        *(("Array", [], []), ("Object", [], {}), ("Null", None, None)),
    ],
)
def test_the_types_of_a_return_value(simulate, type, content, value):
    entries = [{"key": "a", "value": {"type": type, "content": content}}]
    returning = activity("Set", "SetVariable", variableName="pipelineReturnValue", value=entries)
    assert simulate(pipeline(returning)).return_value == {"a": value}


@pytest.mark.parametrize(
    ("name", "is_passed_on"), [("DataFactory", True), ("GroupId", True), ("TriggerTime", True), ("RunId", False)]
)
def test_the_system_variables_that_a_child_shares(simulate, name, is_passed_on):
    parent = pipeline(activity("Run", "ExecutePipeline", pipeline=reference("Pipeline", "Child")))
    run = simulate(parent, pipeline(evaluating(f"@pipeline().{name}"), name="Child"), system={name: "given"})
    assert (value_in(run) == "given") is is_passed_on


@pytest.mark.parametrize("group", ["globalParameters", "libraryVariables"])
def test_a_shared_value_can_be_given_because_it_is_read(simulate, group):
    files = fabric(pipeline(evaluating(f"@pipeline().{group}.a")))
    assert value_in(simulate(*files, globalParameters={"a": 1})) == 1


@pytest.mark.parametrize(
    ("frequency", "start"),
    [("Minute", "2025-03-01T10:18:00Z"), ("Hour", "2025-03-01T08:00:00Z"), ("Month", "2025-01-01T00:00:00Z")],
)
def test_the_last_window_that_has_ended(simulate, frequency, start):
    window = trigger(
        "Go",
        "TumblingWindowTrigger",
        arguments={"a": "@trigger().outputs.windowStartTime"},
        frequency=frequency,
        interval=2,
        startTime="2024-01-01T00:00:00Z",
    )
    load = pipeline(evaluating("@pipeline().parameters.a"), parameters={"a": "string"})
    assert value_in(simulate(load, window, trigger="Go", now="2025-03-01T10:21:00Z")) == start


def test_the_ends_of_a_data_flow(simulate):
    steps = {
        "sources": [{"name": "in", "dataset": reference("Dataset", "In")}],
        "sinks": [{"name": "out", "linkedService": reference("LinkedService", "Out")}],
    }
    flow = resource("dataflow", "Shape", type="MappingDataFlow", typeProperties=steps)
    step = simulate(pipeline(activity("Run", "ExecuteDataFlow", dataflow=reference("DataFlow", "Shape"))), flow).steps[
        0
    ]
    assert (step.source.name, step.sink.name, step.sink.linked_service.name) == ("In", "out", "Out")


@pytest.mark.parametrize(
    ("call", "value"),
    [
        *(("first(X)", "a"), ("take(X, 1)", ["a"]), ("length(X)", 2), ("empty(X)", False)),
        ("length(array(X))", 2),
    ],
)
def test_a_function_that_does_not_look_into_the_items(simulate, call, value):
    load = pipeline(evaluating("@" + call.replace("X", "createArray('a', guid())")))
    assert value_in(simulate(load)) == value


@pytest.mark.parametrize(("key", "phrase"), [("now", "text"), ("trigger", "a name or an object"), ("system", "an obj")])
def test_a_member_of_a_scenario_of_the_wrong_type(simulate, key, phrase):
    with pytest.raises(UsageError, match=f"'{key}' must be {phrase}"):
        simulate(pipeline(), **{key: 1})
