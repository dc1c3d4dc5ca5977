"""Each row of the tables on clones, against lists that are kept apart from those tables."""

import pytest

from adflint.analysis.clones.activities import copy_clones
from adflint.analysis.clones.datasets import clones_of, movable_settings, open_object_beside_schema
from adflint.analysis.clones.mergeable import copy_variation, pipeline_variation
from adflint.analysis.clones.obstacles import Obstacles, obstacle_to_wrapping
from adflint.analysis.clones.services import service_clones
from adflint.api.examples import activity, dataset, evaluating, linked_service, pipeline, reference, wait, wrapped
from adflint.testing import factory_of

COSMETIC = {"description": "Text", "annotations": ["a"], "folder": {"name": "a"}}


def having(file, **properties):
    file.content["properties"].update(properties)
    return file


def load(*files):
    return factory_of(*files).pipelines.get("Load")


def variation(*files, extra=None, **settings):
    (copy,) = load(pipeline(activity("It", "Copy", extra=extra, **settings)), *files).activities
    return copy_variation(copy)


@pytest.mark.parametrize("key", COSMETIC)
def test_what_keeps_no_datasets_apart(key):
    one, other = (dataset(it, "AzureSqlTable", table=it) for it in "AB")
    assert clones_of(factory_of(pipeline(), having(one, **{key: COSMETIC[key]}), other).datasets.get("A"))


@pytest.mark.parametrize(
    "extra",
    [
        {"userProperties": [{"name": "a", "value": "b"}]},
        {"dependsOn": [{"activity": "First", "dependencyConditions": ["Succeeded"]}]},
        {"typeProperties": {"source": {"query": "c"}, "translator": {"type": "TabularTranslator"}}},
    ],
    ids=str,
)
def test_what_keeps_no_copies_apart(extra):
    first, second, third = (activity(it, "Copy", source={"query": it}) for it in "abc")
    assert copy_clones(load(pipeline(wait("First"), first, second, third | extra)).block)


@pytest.mark.parametrize("extra", [{"description": "Text"}, {"dependsOn": [{"activity": "Other"}]}], ids=str)
def test_what_is_no_part_of_an_exact_form(extra):
    assert variation(extra=extra).form == variation().form


@pytest.mark.parametrize("own", [{"concurrency": 1}, {"policy": {"other": 1}}], ids=str)
def test_what_stays_on_a_wrapper(own):
    plain, limited = (load(having(pipeline(wait("A")), **it)) for it in ({}, own))
    assert pipeline_variation(plain).form == pipeline_variation(limited).form


@pytest.mark.parametrize("kind", ["Copy", "Lookup", "GetMetadata", "Delete", "Validation", "Custom"])
def test_the_activities_that_hand_no_dataset_on(kind):
    using = pipeline(activity("It", kind, dataset=reference("Dataset", "A")))
    (used,) = factory_of(using, dataset("A", "AzureSqlTable", table="a")).datasets
    assert (Obstacles().to_dataset(used) is None) is (kind != "Custom")


@pytest.mark.parametrize(
    "code",
    [
        "pipeline().TriggeredByPipelineName",
        "pipeline().TriggeredByPipelineRunId",
        *("trigger()", "triggerBody()", "triggerOutputs()"),
    ],
)
def test_what_a_pipeline_could_not_read_behind_a_wrapper(code):
    assert obstacle_to_wrapping(load(pipeline(evaluating(f"@{code}")))) == "it reads what started it"


@pytest.mark.parametrize("key", ["database", "databaseName"])
def test_the_settings_that_name_a_database(key):
    assert service_clones(factory_of(pipeline(), *(linked_service(it, "SqlServer", **{key: it}) for it in "AB")))


@pytest.mark.parametrize("key", ["parameters", "additionalColumns", "formatSettings", "headers", "other"])
def test_the_lists_whose_members_take_expressions(key):
    assert bool(variation(madeUp={key: {"a": "text"}}).constants) is (key != "other")


@pytest.mark.parametrize("kind", ["string", "int", "float", "array", "object", "securestring"])
def test_the_types_of_arguments_that_can_move(kind):
    inputs = {"inputs": [reference("Dataset", "A", a="1")]}
    found = variation(dataset("A", "AzureSqlTable", parameters={"a": kind}), extra=inputs)
    assert bool(found.constants) is (kind in ("string", "int", "float"))


@pytest.mark.parametrize(
    ("text", "can_move"),
    [
        ("@concat('in/', formatDateTime(utcNow(), 'yyyy'))", True),
        ("@concat('in/', split(utcNow(), 'T')[0])", True),
        ("in/@{dayOfMonth(utcNow())}", True),
        ("@trim(' in ')", True),
        ("@concat('in/', dataset().day)", False),
        ("@concat('in/', guid())", False),
        ("@concat('in/', madeUp())", False),
        ("@dayOfMonth(utcNow())", False),
        ("@json('{}').a", False),
        ("@concat('in/'", False),
    ],
)
def test_a_computed_place_can_move_if_it_is_text_and_reads_at_most_the_clock(text, can_move):
    (only,) = factory_of(pipeline(), dataset("A", "Json", location={"folderPath": wrapped(text)})).datasets
    assert bool(movable_settings(only)) is can_move


@pytest.mark.parametrize(
    "key",
    ["table", "tableName", "collectionName", "objectApiName", "entityName", "sheetName", "fileName", "folderPath"],
)
def test_the_settings_that_name_what_a_schema_describes(key):
    file = dataset("A", "Json", parameters={"a": "string"}, **{key: "@dataset().a"})
    (only,) = factory_of(pipeline(), having(file, schema=[{"name": "id"}])).datasets
    assert bool(open_object_beside_schema(only)) is (key != "folderPath")
