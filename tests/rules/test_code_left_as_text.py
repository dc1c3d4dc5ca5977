"""Code that the pipeline does not evaluate is one mistake, whatever the setting makes of its text."""

import pytest
from adflint_rules._examples import calling
from adflint_rules.dataflows._examples import run, taking

from adflint.api.examples import activity, evaluating, pipeline, wait, wrapped


def rules_at(project, key, *files):
    project.write(*files)
    return [it["rule"] for it in project.report()["findings"] if f"/{key}" in it["pointer"]]


@pytest.mark.parametrize(
    ("argument", "rule"),
    [
        ("utcNow()", "unknown-data-flow-function"),
        ("addDays(utcNow(), -1)", "unknown-data-flow-function"),
        ("item()", "missing-at-sign"),
        ("pipeline().TriggerTime", "missing-at-sign"),
        ("concat('a', pipeline().RunId)", "missing-at-sign"),
        ("toTimestamp(pipeline().TriggerTime)", "missing-at-sign"),
        (" @utcNow()", "space-before-at-sign"),
    ],
)
def test_in_the_argument_of_a_data_flow(project, argument, rule):
    assert rules_at(project, "since", taking("since as timestamp"), pipeline(run(since=argument))) == [rule]


def test_the_clock_is_still_reported_where_the_data_flow_is_not_there(project):
    assert rules_at(project, "since", pipeline(run(since="utcNow()"))) == ["missing-at-sign"]


CHILD = pipeline(evaluating("@pipeline().parameters.rows"), name="Child", parameters={"rows": "array"})
PLACES = {
    "rows": lambda code: calling("Child", rows=code),
    "value": lambda code: activity("Keep", "SetVariable", variableName="kept", value=code),
    "items": lambda code: activity("Each", "ForEach", items=wrapped(code), activities=[wait("Work")]),
    "expression": lambda code: activity("If", "IfCondition", expression=wrapped(code), ifTrueActivities=[wait("Work")]),
    "notebookPath": lambda code: activity("Score", "DatabricksNotebook", notebookPath=code),
}


@pytest.mark.parametrize("key", PLACES)
@pytest.mark.parametrize(
    ("code", "rule"),
    [
        ("pipeline().parameters.x", "missing-at-sign"),
        ("{pipeline().parameters.x}", "missing-at-sign"),
        (" @pipeline().parameters.x", "space-before-at-sign"),
    ],
)
def test_in_a_setting_that_takes_no_such_text(project, key, code, rule):
    main = pipeline(PLACES[key](code), parameters={"x": "array"}, variables={"kept": "Array"})
    assert rules_at(project, key, main, CHILD) == [rule]


@pytest.mark.parametrize("text", ["createArray(1, 2)", "count(*)", "getdate()", "@@rows", " @rows", "{sum(1)}"])
def test_an_argument_that_only_looks_like_code_has_the_wrong_type(project, text):
    assert rules_at(project, "rows", pipeline(calling("Child", rows=text)), CHILD) == ["argument-of-wrong-type"]


@pytest.mark.parametrize(("key", "rule"), [("items", "items-not-array"), ("notebookPath", "relative-databricks-path")])
def test_braces_around_other_code_are_just_text(project, key, rule):
    assert rules_at(project, key, pipeline(PLACES[key]("{sum(1)}"))) == [rule]


def test_a_space_before_the_parenthesis_leaves_the_whole_text_as_the_expression(project):
    project.write(pipeline(evaluating("concat ('run ', pipeline().RunId)")))
    (found,) = project.findings(rule="missing-at-sign")
    assert found["help"] == "Start it with '@'."
