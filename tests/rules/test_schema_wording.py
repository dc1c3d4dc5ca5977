import pytest
from adflint_rules.schema.generic_type import GenericType
from adflint_rules.schema.invalid_choice import InvalidChoice
from adflint_rules.schema.wrong_json_type import WrongJsonType

from adflint.api.examples import Example, activity, pipeline, resource, trigger, wait
from adflint.testing import findings_of


def only_finding(rule, *files):
    [(finding, _)] = findings_of(rule, Example(*files))
    return finding


@pytest.mark.parametrize(
    "file",
    [
        *(pipeline(activity("Step", type)) for type in ("Activity", "Execution", "Container")),
        *(resource("trigger", "Start", type=type) for type in ("Trigger", "MultiplePipelineTrigger")),
        resource("dataset", "Orders", type="Dataset"),
        resource("linkedService", "Store", type="LinkedService"),
        resource("dataflow", "Clean", type="DataFlow"),
    ],
)
def test_each_base_class_of_the_sdk_is_a_generic_type(file):
    assert "generic type" in only_finding(GenericType, pipeline(name="Other"), file).message


@pytest.mark.parametrize(("frequency", "hours"), [("Day", 24), ("Week", 168)])
def test_a_long_window_is_given_in_hours(frequency, hours):
    window = trigger("Start", "TumblingWindowTrigger", frequency=frequency)
    assert f"interval {hours}" in only_finding(InvalidChoice, window).help


@pytest.mark.parametrize(
    ("value", "name"), [("a", "text"), (1, "a number"), (0.5, "a fraction"), (True, "a boolean"), ([1], "a list")]
)
def test_a_value_is_named_by_its_sort(value, name):
    assert f"has {name} for" in only_finding(WrongJsonType, pipeline(wait("Rest") | {"typeProperties": value})).message
