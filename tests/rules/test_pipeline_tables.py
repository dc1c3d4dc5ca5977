"""Each row of the tables of the rules on pipelines, against lists that are kept apart from those tables."""

from itertools import product

import pytest
from adflint_rules._examples import calling, looking_up
from adflint_rules.copy._examples import copy, lake_file, reading, text_source
from adflint_rules.dataflows._examples import SINK, SOURCE, flow
from adflint_rules.notebooks._examples import run_notebook
from adflint_rules.triggers._examples import scheduled

from adflint.api.examples import (
    SYNAPSE,
    Example,
    activity,
    dataset,
    evaluating,
    fabric,
    global_parameters,
    linked_service,
    pipeline,
    reference,
    resource,
    trigger,
    wait,
    wrapped,
)
from adflint.engine.plugins import installed_rules
from adflint.testing import findings_of

RULES = {rule.name: rule for rule in installed_rules()}
X = "pipeline().parameters.x"


def found(rule, *files):
    return [finding for finding, _ in findings_of(RULES[rule], Example(*files))]


def only(rule, *files):
    [finding] = found(rule, *files)
    return finding


def pairs(text):
    return [tuple(pair.split()) for pair in text.split(",")]


@pytest.mark.parametrize(
    ("name", "meant"),
    pairs("name Pipeline, id RunId, factory DataFactory, workspace DataFactory, startTime TriggerTime"),
)
def test_a_guess_at_a_system_variable_is_given_the_right_name(name, meant):
    finding = only("unknown-system-variable", pipeline(evaluating(f"@pipeline().{name}")))
    assert (finding.help, finding.fix) == (f"Did you mean '{meant}'?", None)


@pytest.mark.parametrize("name", ["globalParameters", "libraryVariables"])
def test_a_misspelt_collection_of_the_pipeline_is_named(name):
    files = fabric(pipeline(evaluating(f"@pipeline().{name[:-1]}.a")))
    assert only("unknown-system-variable", *files).help == f"Did you mean '{name}'?"


@pytest.mark.parametrize("name", ["PipelineName", "RunToken", "TriggerCallbackUri"])
def test_an_undocumented_system_variable_is_tolerated(name):
    assert not found("unknown-system-variable", pipeline(evaluating(f"@pipeline().{name}")))


@pytest.mark.parametrize("step", ["filter", "derive", "alterRow", "cast", "assert", "sort"])
def test_a_dead_end_is_a_warning_if_the_written_rows_bypass_it(step):
    finding = only("dead-end-stream", flow(SOURCE, f"orders {step}() ~> spare", SINK))
    assert finding.severity == ("advice" if step == "sort" else "warning")


@pytest.mark.parametrize("key", ["wildcardFileName", "prefix", "fileListPath", "fileFilter"])
def test_each_way_to_choose_files_does_for_a_folder(key):
    assert not found("folder-without-wildcard", pipeline(copy(text_source(**{key: "a"}))), lake_file(None))


@pytest.mark.parametrize("key", ["wildcardFolderPath", "modifiedDatetimeStart", "modifiedDatetimeEnd"])
def test_a_narrowed_folder_without_a_wildcard_is_advice(key):
    assert (
        only("folder-without-wildcard", pipeline(copy(text_source(**{key: "a"}))), lake_file(None)).severity == "advice"
    )


@pytest.mark.parametrize(
    ("field", "file"),
    [
        *product(["structure", "columnCount"], [lake_file("a.json", "Json")]),
        *product(
            ["itemName", "itemType", "created", "lastModified", "childItems", "size", "contentMD5"],
            [dataset("Input", "AzureSqlTable")],
        ),
    ],
)
def test_metadata_that_a_dataset_lacks(field, file):
    assert (
        only("metadata-field-unavailable", pipeline(reading("GetMetadata", fieldList=[field])), file).subject == field
    )


@pytest.mark.parametrize(
    ("rule", "failing"),
    [
        ("failing-expression", "@div(1, 0)"),
        ("function-argument-type", "@not(guid())"),
        ("invalid-accessor", "@guid().a"),
        ("unreadable-timestamp", "@ticks('never')"),
    ],
)
def test_what_fails_only_in_a_run_may_be_meant_to(rule, failing):
    raising = activity("Raise error", "SetVariable", variableName="x", value=failing)
    assert only(rule, pipeline(raising)).severity == "advice"


@pytest.mark.parametrize(("rule", "use"), [("function-argument-type", f"@not({X})"), ("invalid-accessor", f"@{X}.a")])
def test_a_fault_of_type_is_advice_where_a_caller_may_pass_another(rule, use):
    child = pipeline(evaluating(use), name="Child", parameters={"x": "string"})
    assert only(rule, pipeline(calling("Child", x="@item()")), child).severity == "advice"


@pytest.mark.parametrize("call", ["lowr('a')", "toString(1)", "toLower()"])
def test_each_kind_of_dormant_fault(call):
    assert found("dormant-fault", pipeline(evaluating(f"@if(true, 'a', {call})")))


@pytest.mark.parametrize(
    ("foreign", "own"),
    pairs("YYYY yyyy, YY yy, DD dd, HH24 HH, hh24 HH, MI mm, SSS fff, SS ss, EEEE dddd, EEE ddd, MON MMM"),
)
def test_a_foreign_date_field_is_translated(foreign, own):
    finding = only("misleading-date-format", pipeline(evaluating(f"@utcNow('{foreign}')")))
    assert finding.message.endswith(f"no field {foreign}.")
    assert finding.help == f"Write '{own}'."


@pytest.mark.parametrize("key", ["parameters", "storedProcedureParameters", "baseParameters", "location", "url"])
def test_a_line_break_is_stray_in_a_value_of_one_line(key):
    assert found("stray-characters", pipeline(activity("Use", "Custom", **{key: {"a": "@{guid()}\n"}})))


@pytest.mark.parametrize(("inner", "advice"), [("IfCondition", "and()"), ("Validation", "Get Metadata")])
def test_forbidden_nesting_has_its_own_way_out(inner, advice):
    nested = activity("Outer", "IfCondition", ifTrueActivities=[activity("Inner", inner)])
    assert advice in only("forbidden-nesting", pipeline(nested)).help


@pytest.mark.parametrize("type", ["IfCondition", "SetVariable", "Filter", "Lookup", "GetMetadata"])
def test_a_quick_step_gives_a_batch_count_no_purpose(type):
    body = [activity("Other", type), calling("Table", wait=False)]
    assert found("ineffective-batch-count", pipeline(activity("Each", "ForEach", batchCount=4, activities=body)))


@pytest.mark.parametrize(
    ("test", "opposite"),
    pairs("less greaterOrEquals, lessOrEquals greater, greater lessOrEquals, greaterOrEquals less"),
)
def test_an_inverted_until_is_given_the_opposite_test(test, opposite):
    count = activity("Count", "SetVariable", variableName="page", value="@add(variables('page'), 1)")
    sides = "variables('page'), 9" if test.startswith("less") else "9, variables('page')"
    until = activity("Pages", "Until", expression=f"@{test}({sides})", activities=[count])
    assert only("inverted-until", pipeline(until, variables={"page": "Integer"})).help.endswith(f" {opposite}.")


def test_each_outcome_has_its_verb():
    steps = wait("A"), wait("B", "A"), wait("C", {"A": "Failed", "B": "Succeeded"}), wait("D", {"A": "Skipped"})
    needs = [it.message for finding in found("unreachable-activity", pipeline(*steps)) for it in finding.related]
    assert needs == ["It needs 'A' to fail.", "It needs 'B' to succeed.", "It needs 'A' to be skipped."]


@pytest.mark.parametrize(
    ("type", "key"), pairs("ForEach activities, Until activities, IfCondition ifTrueActivities, Switch cases")
)
def test_each_container_needs_contents(type, key):
    needed = dict.fromkeys(("items", "expression", "on"), wrapped("@item()"))
    contents = [{"value": "a"}] if type == "Switch" else [wait("Work")]
    empty, filled = (pipeline(activity("Box", type, **needed, **{key: it})) for it in ([], contents))
    assert (len(found("empty-container", empty)), len(found("empty-container", filled))) == (1, 0)


LONGEST_NAMES = {"pipeline": 140, "dataset": 140, "linkedService": 140, "trigger": 140, "dataflow": 260}


@pytest.mark.parametrize(("folder", "most"), LONGEST_NAMES.items())
def test_the_name_of_each_kind_of_resource(folder, most):
    def count(rule, name):
        return len(found(rule, pipeline(), resource(folder, name, type="Any")))

    assert count("invalid-name", "a+b") == 1
    assert [count("invalid-name-length", "a" * length) for length in (most, most + 1)] == [0, 1]


@pytest.mark.parametrize(("folder", "most"), [("pipeline", 200), ("dataset", 100), ("linkedService", 100)])
def test_the_size_of_each_kind_of_resource(folder, most):
    files = (resource(folder, "Large", type="Any", description="x" * 1024 * size) for size in (most - 1, most))
    assert [len(found("resource-too-large", pipeline(), it)) for it in files] == [0, 1]


@pytest.mark.parametrize(
    "key", ["existingClusterId", "instancePoolId", "newClusterNodeType", "newClusterVersion", "policyId"]
)
def test_each_way_to_name_a_cluster(key):
    service = linked_service("Bricks", "AzureDatabricks", **{key: "a"})
    assert not found("databricks-without-cluster", service, pipeline(run_notebook()))


def help_for(type, member):
    reader = evaluating(f"@activity('Step').output.{member}", after="Step")
    return only("unknown-output-member", pipeline(activity("Step", type, x=1), reader)).help


@pytest.mark.parametrize(
    ("type", "way"),
    pairs(
        "GetMetadata childItems, Filter filteredItemsCount, ExecutePipeline pipelineReturnValue.answer, "
        "Script resultSets, ExecuteDataFlow runStatus, SetVariable variables()"
    ),
)
def test_the_way_into_each_output(type, way):
    assert way in help_for(type, "answer")


@pytest.mark.parametrize(
    ("member", "owner"),
    pairs(
        "firstRow Lookup, value Lookup, count Lookup, childItems Get, resultSets Script, runOutput DatabricksNotebook, "
        "rowsCopied Copy, rowsRead Copy, copyDuration Copy, rowsWritten Data, pipelineReturnValue Execute"
    ),
)
def test_a_member_of_another_output_names_its_owner(member, owner):
    assert f"output of {owner} " in help_for("Delete", member)


@pytest.mark.parametrize("kind", ["LinkedService", "Credential", "Notebook", "SparkJobDefinition"])
def test_a_kind_of_which_the_repository_has_none_is_deployed_elsewhere(kind):
    user = pipeline(activity("Use", "Custom", target=reference(kind, "Gone")))
    other = resource(kind[0].lower() + kind[1:], "Other", type="Any")
    assert [len(found("missing-resource", SYNAPSE, user, *others)) for others in ([], [other])] == [0, 1]


@pytest.mark.parametrize(
    "test", ["equals", "contains", "startsWith", "endsWith", "greater", "greaterOrEquals", "less", "lessOrEquals"]
)
def test_each_comparison_can_hide_the_item_of_a_loop(test):
    keep = activity("Keep", "Filter", condition=wrapped(f"@{test}(item().a, item())"))
    assert found("filter-hides-loop-item", pipeline(activity("Each", "ForEach", activities=[keep])))


@pytest.mark.parametrize("key", ["datasetSettings", "linkedService", "connectionSettings"])
def test_a_resource_within_an_activity_reads_its_own_parameters(key):
    inline = activity("Read", "Lookup", **{key: {"url": "@linkedService().url"}})
    assert not found("parameter-of-another-resource", pipeline(inline))


def test_a_linked_service_is_told_how_to_read_its_own_parameters():
    service = linked_service("Api", "RestService", url="@{dataset().url}")
    assert "linkedService().name" in only("parameter-of-another-resource", pipeline(), service).help


@pytest.mark.parametrize("key", ["translator", "fieldList", "additionalColumns", "libraries"])
def test_text_is_refused_where_a_list_or_a_mapping_is_wanted(key):
    text = wrapped("@guid()")
    step = {
        "translator": activity("Step", "Copy", translator=text),
        "fieldList": activity("Step", "GetMetadata", fieldList=text),
        "additionalColumns": activity("Step", "Copy", source={"type": "AzureSqlSource", key: text}),
        "libraries": activity("Step", "DatabricksNotebook", libraries=text),
    }[key]
    assert only("expression-of-wrong-type", pipeline(step)).message.startswith(f"'{key}' takes an ")


@pytest.mark.parametrize(
    ("type", "key", "wanted"),
    [
        ("DatabricksNotebook", "notebookPath", "a string"),
        ("Wait", "waitTimeInSeconds", "an integer"),
        ("Delete", "recursive", "a bool"),
    ],
)
def test_a_list_is_refused_where_one_value_is_wanted(type, key, wanted):
    step = activity("Step", type, **{key: wrapped("@createArray(1)")})
    assert f"takes {wanted}," in only("expression-of-wrong-type", pipeline(step)).message


@pytest.mark.parametrize("call", ["contains({}, 1)", "empty({})", "length({})", "string({})", "first({})", "last({})"])
def test_a_function_that_takes_a_list_as_well_excuses_one_that_is_passed_as_text(call):
    def count(use):
        child = pipeline(evaluating(f"@{use}"), name="Child", parameters={"x": "string"})
        return len(found("argument-of-wrong-type", pipeline(calling("Child", x="@createArray(1)")), child))

    assert [count(it.format(X)) for it in (call, "coalesce({})", "trim({})")] == [0, 0, 1]


@pytest.mark.parametrize("key", ["source", "dataset", "datasetSettings", "storeSettings", "dataflow"])
def test_each_setting_in_which_the_clock_chooses_data(key):
    step = activity("Read", "Custom", **{key: {"since": "@utcNow()"}})
    assert found("clock-in-tumbling-window", pipeline(step), trigger("Hourly", "TumblingWindowTrigger"))


def test_a_fifth_weekday_skips_months():
    assert found("schedule-skips-months", scheduled("Month", schedule={"monthlyOccurrences": [{"occurrence": 5}]}))


@pytest.mark.parametrize("folder", ["trigger", "dataset", "linkedService", "dataflow"])
def test_each_kind_of_resource_may_read_a_global_parameter(folder):
    reader = resource(folder, "Reader", type="Any", typeProperties={"a": wrapped("@pipeline().globalParameters.day")})
    assert not found("unused-global-parameter", pipeline(wait("Work")), global_parameters(day="1"), reader)


@pytest.mark.parametrize("folder", ["notebook", "sparkJobDefinition", "pipeline", "factory"])
def test_a_linked_service_that_code_may_name_is_used(folder):
    def count(text):
        code = resource(folder, "Code", description=text)
        return len(found("unused-linked-service", pipeline(wait("Work")), linked_service("Störe", "Sftp"), code))

    assert [count(it) for it in ("uses STöRE.", "uses Störe_old")] == [0, 1]


def test_a_power_bi_workspace_is_used_without_a_reference():
    assert not found("unused-linked-service", pipeline(wait("Work")), linked_service("Reports", "PowerBIWorkspace"))


@pytest.mark.parametrize(
    ("rule", "missing"),
    [
        *product(["unused-dataset", "unused-linked-service"], ["Pipeline", "DataFlow"]),
        ("unused-linked-service", "Dataset"),
        ("unused-global-parameter", "Pipeline"),
    ],
)
def test_nothing_is_unused_that_a_missing_resource_may_use(rule, missing):
    spare = dataset("Spare", "Json", service="Lake"), global_parameters(day="1")
    services = linked_service("Lake", "Sftp"), linked_service("Spare", "Sftp")
    users = (pipeline(activity("Use", "Custom", target=it)) for it in (None, reference(missing, "Gone")))
    assert [len(found(rule, user, *spare, *services)) for user in users] == [1, 0]


@pytest.mark.parametrize(
    ("settings", "role"),
    [
        *(({"location": {key: "@dataset().x"}}, "the container") for key in ("container", "fileSystem", "bucketName")),
        ({"location": {"folderPath": "@dataset().x"}}, "the folder"),
        *(({key: "@dataset().x"}, "the table's name") for key in ("table", "tableName")),
    ],
)
def test_each_setting_of_a_dataset_that_cannot_be_blank(settings, role):
    child = pipeline(looking_up("Data", x=f"@{X}"), name="Child", parameters={"x": "string"})
    data = dataset("Data", "Json", parameters={"x": "string"}, **settings)
    assert only("missing-pipeline-argument", pipeline(calling("Child")), child, data).message.endswith(f"is {role}.")


@pytest.mark.parametrize("key", ["schema", "table", "tableName"])
def test_a_query_overrides_each_setting_that_names_a_table(key):
    lookup = activity("Read", "Lookup", source={"query": "SELECT 1"}, dataset=reference("Dataset", "T", x="utcNow()"))
    table = dataset("T", "OracleTable", parameters={"x": "string"}, **{key: "@dataset().x"})
    assert "overrides" in only("missing-at-sign", pipeline(lookup), table).help


def test_a_time_that_is_converted_to_utc_cannot_be_converted_again():
    twice = "@convertToUtc(convertToUtc(item(), 'Tokyo Standard Time'), 'Tokyo Standard Time')"
    assert "in UTC already" in only("unreadable-timestamp", pipeline(evaluating(twice))).message


def test_a_list_is_no_number_and_text_is_no_object():
    sink = {"type": "SqlDWSink", "polyBaseSettings": {"rejectValue": wrapped("@createArray(1)")}}
    assert "takes a number," in only("expression-of-wrong-type", pipeline(activity("Step", "Copy", sink=sink))).message
    job = activity("Step", "DatabricksNotebook", libraries=["@guid()"])
    assert "takes an object," in only("expression-of-wrong-type", pipeline(job)).message
