import pytest

from adflint.api import Kind, ReadKind
from adflint.api.examples import (
    File,
    activity,
    evaluating,
    linked_service,
    pipeline,
    reference,
    resource,
    trigger,
    wrapped,
)
from adflint.testing import factory_of


def texts(*files):
    return [found.text for each in factory_of(*files).resources for found in each.expressions]


def test_prose_and_column_names_hold_no_expressions():
    copy = activity(
        "@name()",
        "Copy",
        extra={"description": "@prose()"},
        source={"query": "@one()", "additionalColumns": [{"name": "@odata.id", "value": "@two()"}]},
        translator={"mappings": [{"source": {"name": "@odata.etag"}}]},
        sink={"description": "@three()"},
    )
    defaults = {"p": {"type": "string", "defaultValue": "@text()"}}
    assert texts(pipeline(copy, parameters=defaults, annotations=["@tag()"])) == ["@one()", "@two()", "@three()"]


def test_a_whole_mapping_or_schema_may_be_an_expression():
    data = resource("dataset", "D", schema=wrapped("@one()"), structure=[{"name": "@id"}])
    assert texts(data, pipeline(activity("A", "Copy", translator=wrapped("@two()")))) == ["@one()", "@two()"]


def test_a_password_that_starts_with_an_at_sign_is_no_expression():
    service = linked_service(
        "S", "Sftp", password={"type": "SecureString", "value": "@pass"}, host="@linkedService().h"
    )
    assert texts(service) == ["@linkedService().h"]


def test_a_placeholder_excuses_only_the_syntax_error_that_it_causes():
    strings = ["@GF{x}", "@add(#{n}#, 1)", "@pipeline().parameters.${name}", "@concat('#{x}#'", "@concat('#{x}#')"]
    assert texts(pipeline(activity("A", "Any", values=strings))) == strings[3:]


def test_expressions_belong_to_the_innermost_activity():
    switch = activity("Pick", "Switch", on="@a()", cases=[{"value": "@b", "activities": [evaluating("@c()")]}])
    (loaded,) = factory_of(pipeline(switch)).pipelines
    assert [(found.activity.name, found.text) for found in loaded.expressions] == [("Pick", "@a()"), ("Use", "@c()")]
    assert loaded.activity_at(loaded.expressions[1].node.pointer).name == "Use"


def test_reads_give_the_bare_name_and_its_span():
    text = "@f(pipeline().parameters.a, pipeline()['globalParameters']['b c'], variables('d'), pipeline().parameters)"
    (found,) = factory_of(pipeline(evaluating(text))).pipelines.get("Load").expressions
    assert [(read.kind, read.name, text[slice(*read.span)]) for read in found.reads] == [
        (ReadKind.PARAMETER, "a", "a"),
        (ReadKind.GLOBAL_PARAMETER, "b c", "b c"),
        (ReadKind.VARIABLE, "d", "d"),
        (ReadKind.PARAMETER, None, "pipeline().parameters"),
    ]


def test_references_find_their_targets_and_arguments():
    call = activity("Run", "ExecutePipeline", pipeline=reference("Pipeline", "CHILD"), parameters={"a": 1})
    untyped = activity("Read", "Lookup", dataset={"referenceName": "D", "parameters": {"b": 2}})
    starter = trigger("T", "TumblingWindowTrigger", starts="Child", arguments={"c": 3})
    factory = factory_of(pipeline(call, untyped), pipeline(name="Child"), starter)
    child = factory.pipelines.get("child")
    assert [found.arguments.names for found in factory.references_to(child)] == [["a"], ["c"]]
    read = factory.pipelines.get("Load").activities.get("Read").source_reference
    assert (read.kind, read.target, read.arguments.names) == (Kind.DATASET, None, ["b"])


def test_activities_inside_an_inactive_one_are_inactive():
    loop = activity("Each", "ForEach", extra={"state": "Inactive"}, activities=[evaluating("@item()")])
    inner = factory_of(pipeline(loop)).pipelines.get("Load").activities.get("Use")
    assert (inner.is_inactive, inner.is_marked_inactive, inner.loop.name) == (True, False, "Each")


@pytest.mark.parametrize("key", ["name", "type", "description", "annotations", "folder", "parameters"])
def test_what_describes_a_dataset_is_never_evaluated(key):
    described = {key: "@prose()", "typeProperties": {"table": "@one()"}}
    assert texts(pipeline(), File("dataset/D.json", {"name": "D", "properties": described})) == ["@one()"]


@pytest.mark.parametrize(
    "members",
    [
        *({key: "@prose()"} for key in ("name", "type", "description", "dependsOn", "state")),
        {"userProperties": [{"name": "@prose()"}]},
        {"typeProperties": {"variableName": "@prose()"}},
        {"typeProperties": {"scripts": [{"parameters": [{"name": "@day"}]}]}},
        {"typeProperties": {"datasetSettings": {"schema": [{"name": "@id"}]}}},
        *(
            {"typeProperties": {end: {"datasetSettings": {"structure": [{"name": "@id"}]}}}}
            for end in ("source", "sink", "destination")
        ),
    ],
)
def test_nor_is_what_names_something_in_an_activity(members):
    assert texts(pipeline(activity("A", "Any", extra={"policy": {"retry": "@one()"}}) | members)) == ["@one()"]


@pytest.mark.parametrize("key", ["activities", "ifTrueActivities", "ifFalseActivities", "defaultActivities"])
def test_a_body_holds_activities(key):
    (loaded,) = factory_of(pipeline(activity("Outer", "Any", **{key: [evaluating("@one()")]}))).pipelines
    assert [found.activity.parent.name for found in loaded.expressions] == ["Outer"]


@pytest.mark.parametrize(
    ("kind", "keys"),
    [
        (Kind.DATASET, ["dataset", "inputs", "outputs"]),
        (Kind.LINKED_SERVICE, ["linkedServiceName", "store"]),
        (Kind.PIPELINE, ["pipeline", "pipelineReference"]),
        (Kind.DATA_FLOW, ["dataflow"]),
        (Kind.INTEGRATION_RUNTIME, ["connectVia"]),
    ],
)
def test_a_reference_without_a_type_is_known_by_its_key(kind, keys):
    (loaded,) = factory_of(pipeline(activity("A", "Any", **{key: {"referenceName": "X"} for key in keys}))).pipelines
    assert [found.kind for found in loaded.references] == [kind] * len(keys)


@pytest.mark.parametrize(
    ("kind", "expected"), [("Notebook", ["@one()"]), ("SparkJobDefinition", ["@one()"]), ("Dataset", [])]
)
def test_only_notebooks_and_spark_jobs_can_be_named_by_an_expression(kind, expected):
    assert texts(pipeline(activity("A", "Any", target=reference(kind, "@one()")))) == expected


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("@activity('x')", ReadKind.ACTIVITY),
        ("@pipeline().x", ReadKind.SYSTEM_VARIABLE),
        ("@pipeline().libraryVariables.x", ReadKind.LIBRARY_VARIABLE),
        ("@dataset().x", ReadKind.DATASET_PARAMETER),
        ("@linkedService().x", ReadKind.LINKED_SERVICE_PARAMETER),
    ],
)
def test_the_other_kinds_of_read(text, kind):
    (found,) = factory_of(pipeline(evaluating(text))).pipelines.get("Load").expressions
    assert [(read.kind, read.name) for read in found.reads] == [(kind, "x")]


def test_a_declared_type_has_one_name():
    (loaded,) = factory_of(pipeline(variables={"a": "Boolean", "b": "Integer", "c": "String"})).pipelines
    assert [variable.type for variable in loaded.variables] == ["bool", "int", "string"]
