import pytest

from adflint.api.examples import activity, pipeline, wait, wrapped
from adflint.expressions.parser import parse
from adflint.model.canonical import _DEFAULTS, is_unordered, settings_of, term_form, value_form
from adflint.testing import factory_of


def form(*activities, **properties):
    file = pipeline(*activities)
    file.content["properties"].update(properties)
    load = factory_of(file).pipelines.get("Load")
    return {(it.name, path): value_form(node) for it in (load, *load.activities) for path, node in settings_of(it)}


def web(**settings):
    return activity("Call", "WebActivity", **settings)


def switch(*cases):
    return activity("Pick", "Switch", cases=[{"value": value, "activities": inner} for value, inner in cases])


@pytest.mark.parametrize(
    ("one", "other", "is_same"),
    [
        ("@toUpper( item().Name )", "@TOUPPER(item()['name'])", True),
        ("@activity('Get').output[variables('A')]", "@activity('get').OUTPUT[variables('a')]", True),
        ("a @{ item() }", "a @{item()}", True),
        ("@trim('a')", "@trim('A')", False),
        ("@string(1)", "@string('1')", False),
        ("@string(1)", "@string(true)", False),
        ("@string(1)", "@string(1.0)", False),
        ("@item()[0]", "@item()['0']", False),
        ("@item().a", "@item()?.a", False),
        ("@{item()}", "@item()", False),
    ],
)
def test_terms(one, other, is_same):
    assert (term_form(parse(one)) == term_form(parse(other))) is is_same


def test_an_optional_accessor_gives_the_same_value():
    optional = term_form(parse("@item()?.a"), optional=".")
    assert optional == term_form(parse("@item().A"), optional=".")
    assert optional != term_form(parse("@item().b"), optional=".")


def test_how_a_pipeline_was_saved_makes_no_difference():
    plain = form(web(url="@trim(item().a)", method="GET"), switch(("x", [wait("A"), wait("B")]), ("y", [])))
    assert plain == form(
        switch(("x", [wait("B"), wait("A")]), ("y", [])),
        {
            **web(Method="GET", URL=wrapped("@trim( item()['A'] )"), headers={}),
            "policy": {"elapsedTimeMetric": {"a": 1}},
        },
        lastPublishTime="2024-01-01T00:00:00Z",
        annotations=[],
    )


STATED_DEFAULTS = [
    ("state", "Active", "Inactive"),
    ("policy.timeout", "0.12:00:00", "7.00:00:00"),
    ("policy.retry", 0, 1),
    ("policy.retryIntervalInSeconds", 30, 60),
    ("policy.secureInput", False, True),
    ("policy.secureOutput", False, True),
    ("typeProperties.enableStaging", False, True),
    ("typeProperties.isSequential", False, True),
    ("description", "", "x"),
    ("onInactiveMarkAs", "Succeeded", "Failed"),
    ("typeProperties.batchCount", 20, 4),
    ("typeProperties.firstRowOnly", True, False),
    ("typeProperties.firstRowAsHeader", False, True),
    ("typeProperties.enableSkipIncompatibleRow", False, True),
    ("typeProperties.validateDataConsistency", False, True),
    ("typeProperties.source.partitionOption", "None", "DynamicRange"),
    ("typeProperties.source.queryTimeout", "02:00:00", "00:10:00"),
    ("typeProperties.source.storeSettings.enablePartitionDiscovery", False, True),
    ("typeProperties.source.storeSettings.deleteFilesAfterCompletion", False, True),
    ("typeProperties.source.storeSettings.disableChunking", False, True),
    ("typeProperties.sink.disableMetricsCollection", False, True),
    ("typeProperties.sink.sqlWriterUseTableLock", False, True),
    ("typeProperties.sink.writeBehavior", "insert", "upsert"),
]


@pytest.mark.parametrize(("path", "default", "other"), STATED_DEFAULTS)
def test_a_stated_default_makes_no_difference(path, default, other):
    def stating(value):
        for key in reversed(path.split(".")):
            value = {key: value}
        return value

    bare, stated, changed = (form(web() | stating(it)) for it in (None, default, other))
    assert bare == stated != changed
    assert len(STATED_DEFAULTS) == len(_DEFAULTS)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (web(body={"id": 1}), web(body={"ID": 1})),
        (web(body={"ids": []}), web(body={})),
        (web(parameters={"ids": []}), web(parameters={})),
        (web(value=[]), web(value=None)),
        (web(url="1"), web(url=1)),
        (web(url=[1, 2]), web(url=[2, 1])),
        (switch(("x", [wait("A")]), ("y", [])), switch(("y", [wait("A")]), ("x", []))),
        (switch(("x", [])), switch()),
        (wait("A", after={"B": "Failed"}), wait("A", after="B")),
    ],
)
def test_what_changes_a_run_makes_a_difference(one, other):
    assert form(one) != form(other)


def test_an_empty_default_is_not_a_missing_one():
    assert form(parameters={"p": {"type": "array", "defaultValue": []}}) != form(parameters={"p": {"type": "array"}})


def test_the_case_of_a_key_counts_in_a_default():
    lower, upper = (form(parameters={"p": {"type": "object", "defaultValue": {key: 1}}}) for key in ("id", "ID"))
    assert lower != upper


@pytest.mark.parametrize("key", ["body", "defaultValue", "value"])
def test_an_empty_list_is_a_value_in_the_users_data(key):
    assert form(web(other={"ids": []})) == form(web())
    assert form(web(**{key: {"ids": []}})) != form(web())


def test_a_name_is_no_setting():
    assert list(form(wait("A")).values()) == list(form(wait("B")).values())


UNORDERED = """annotations userproperties fieldlist libraries variables resources sources sinks transformations
    pipelines dependson events minutes hours weekdays monthdays monthlyoccurrences"""


@pytest.mark.parametrize("key", UNORDERED.split())
def test_a_list_whose_order_means_nothing_unless_it_is_the_users_data(key):
    assert is_unordered(("typeproperties", key))
    assert not is_unordered(("typeproperties", "body", key))
