import pytest

from adflint.analysis.schema.problems import Mismatch
from adflint.analysis.schema.resources import problems_in
from adflint.api.examples import File, activity, fabric, pipeline, reference, resource, wait, wrapped
from adflint.model import Conventions
from adflint.testing import factory_of

COPY = activity("Load", "Copy", source={"type": "ParquetSource"}, sink={"type": "ParquetSink"})


def problems(*files, conventions=None):
    factory = factory_of(*files, conventions=conventions)
    found = (problem for resource in factory.resources for problem in problems_in(resource))
    return [(problem.kind, problem.pointer, problem.nearest or problem.expected) for problem in found]


def test_only_fabric_does_without_dataset_references():
    assert problems(pipeline(COPY)) == [(Mismatch.MISSING, ("properties", "activities", 0), ("inputs", "outputs"))]
    assert problems(*fabric(pipeline(COPY))) == []


def test_fabric_still_needs_what_is_no_reference():
    [(kind, _, keys)] = problems(*fabric(pipeline(activity("Call", "WebActivity", relativeUrl="/ping"))))
    assert (kind, keys) == (Mismatch.MISSING, ("method",))


def test_an_inline_dataset_is_checked_as_a_dataset():
    inline = {"type": "DelimitedText", "typeProperties": {"firstRowAsHaeder": True}}
    [(kind, pointer, meant)] = problems(*fabric(pipeline(activity("Clear", "Delete", datasetSettings=inline))))
    assert (kind, meant) == (Mismatch.MISSPELT_KEY, "firstRowAsHeader")
    assert pointer[-3:] == ("datasetSettings", "typeProperties", "firstRowAsHaeder")


def test_what_is_inside_an_inactive_activity_may_be_incomplete():
    loop = activity("Each", "ForEach", extra={"State": "inactive"}, activities=[activity("Stop", "Fail")])
    assert problems(pipeline(loop)) == []


def test_a_team_s_own_placeholder_is_an_unknown_value():
    file = pipeline(activity("Each", "ForEach", items=wrapped("@range(1, 9)"), activities=[], batchCount="%BATCH%"))
    assert [kind for kind, _, _ in problems(file)] == [Mismatch.WRONG_TYPE]
    assert problems(file, conventions=Conventions(placeholders=["%[A-Z]+%"])) == []


@pytest.mark.parametrize(("settings", "count"), [("[parameters('settings')]", 0), ({}, 1)])
def test_an_arm_expression_may_stand_for_a_whole_object(settings, count):
    properties = {"activities": [wait("Rest") | {"typeProperties": settings}]}
    definition = {"name": "orchard/Load", "type": "Microsoft.DataFactory/factories/pipelines", "properties": properties}
    found = problems(File("template.json", {"contentVersion": "1.0.0.0", "resources": [definition]}))
    assert [pointer for _, pointer, _ in found] == [
        ("resources", 0, "properties", "activities", 0, "typeProperties")
    ] * count


def test_a_file_may_hold_nothing_but_the_properties():
    vault = File("linkedService/Vault.json", {"type": "AzureKeyVault", "typeProperties": {}})
    assert problems(pipeline(), vault) == [(Mismatch.MISSING, ("typeProperties",), ("baseUrl",))]


def test_a_table_of_a_sql_pool_needs_no_linked_service():
    pool = {"referenceName": "Sales", "type": "SqlPoolReference"}
    assert problems(pipeline(), resource("dataset", "Orders", type="SqlPoolTable", sqlPool=pool)) == []


@pytest.mark.parametrize(("switch", "count"), [(None, 0), (False, 0), (True, 1), (wrapped("@item()"), 1)])
def test_settings_that_are_switched_off_may_be_incomplete(switch, count):
    ends = {"inputs": [reference("Dataset", "Orders")], "outputs": [reference("Dataset", "Archive")]}
    settings = COPY["typeProperties"] | {"enableStaging": switch, "stagingSettings": {"path": "stage"}}
    assert len(problems(pipeline(COPY | ends | {"typeProperties": settings}))) == count


def test_only_fabric_has_the_short_name_of_the_function_activity():
    file = pipeline(activity("Call", "AzureFunction"))
    assert [meant for _, _, meant in problems(file)] == ["AzureFunctionActivity"]
    assert problems(*fabric(file)) == []


@pytest.mark.parametrize(
    "lacking",
    [
        activity("Count", "Lookup", source={"type": "AzureSqlSource"}),
        activity("Run", "SqlServerStoredProcedure", storedProcedureName="load"),
        activity("Run", "ExecuteSSISPackage", packageLocation={"packagePath": "load.dtsx"}),
        activity("Call", "WebActivity", method="GET"),
        activity("Call", "AzureFunctionActivity", functionName="ping"),
    ],
)
def test_fabric_has_connections_in_place_of_what_data_factory_requires(lacking):
    assert problems(pipeline(lacking))
    assert problems(*fabric(pipeline(lacking))) == []


@pytest.mark.parametrize(("key", "type"), [("storeSettings", "SftpReadSetings"), ("formatSettings", "XmlReadSetings")])
def test_a_misspelt_type_of_read_settings_is_not_certain_to_fail(key, type):
    settings = {"dataset": reference("Dataset", "Inbox"), "fieldList": ["exists"], key: {"type": type}}
    listing = activity("List", "GetMetadata", **settings)
    assert [kind for kind, _, _ in problems(pipeline(listing))] == [Mismatch.UNKNOWN_VALUE]


@pytest.mark.parametrize("is_on", [False, True])
@pytest.mark.parametrize(
    "settings",
    [
        lambda is_on: {"enableSkipIncompatibleRow": is_on, "redirectIncompatibleRowSettings": {"path": "bad"}},
        lambda is_on: {"logSettings": {"enableCopyActivityLog": is_on}},
    ],
)
def test_so_may_those_for_skipped_rows_and_for_the_log(settings, is_on):
    ends = {"inputs": [reference("Dataset", "Orders")], "outputs": [reference("Dataset", "Archive")]}
    copy = COPY | ends | {"typeProperties": COPY["typeProperties"] | settings(is_on)}
    assert len(problems(pipeline(copy))) == is_on


@pytest.mark.parametrize(("text", "count"), [(" @true", 0), ("item()", 0), ("variables('n')", 0), ("five", 1)])
def test_text_that_looks_like_an_expression_is_left_to_their_rules(text, count):
    assert len(problems(pipeline(activity("Rest", "Wait", waitTimeInSeconds=text)))) == count
