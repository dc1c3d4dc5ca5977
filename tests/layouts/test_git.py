import os

import pytest

from adflint.api import Dialect, Kind
from adflint.api.examples import SYNAPSE, File, dataset, global_parameters, linked_service, pipeline, resource
from adflint.layouts import reload
from adflint.source.document import Document

ORDERS = dataset("Orders", "AzureSqlTable")


def test_factories_are_found_at_any_depth_and_in_any_case(write, load, tmp_path):
    write("one", pipeline(), global_parameters(env="dev"))
    write("a/b c/two", File("Pipeline/Load.JSON", pipeline().content), File("DATASET/Orders.json", ORDERS.content))
    two, one = load()
    assert (one.root, one.global_parameters.names) == (str(tmp_path / "one"), ["env"])
    assert (two.pipelines.names, two.datasets.names) == (["Load"], ["Orders"])


def test_unrelated_folders_are_no_factory(write, load):
    write(
        "model",
        File("dataset/train.json", [{"x": 1}]),
        File("dataset/place.json", {"name": "Oslo", "properties": {"type": "city"}}),
        File("dataset/broken.json", "{"),
        File("pipeline/config.json", {"name": "train", "steps": []}),
        File("pipeline/schema.json", {"properties": {"activities": {"type": "array"}}}),
    )
    assert load() == []


@pytest.mark.parametrize("part", ["adf/pipeline", "adf/pipeline/Load.json", "adf/README.md"])
def test_a_part_loads_its_whole_factory(write, load, part):
    write("adf", pipeline(), ORDERS, File("README.md", "Hello"))
    (factory,) = load(part)
    assert (factory.datasets.names, factory.is_whole) == (["Orders"], True)


def test_a_lone_file_is_known_by_its_content(write, load):
    write("", File("Orders.json", ORDERS.content), File("other.json", {"a": 1}))
    (factory,) = load("Orders.json")
    assert (factory.datasets.names, factory.is_lone_file) == (["Orders"], True)
    assert load("other.json") == []


@pytest.mark.parametrize(
    "sign",
    [SYNAPSE, resource("notebook", "N", cells=[]), linked_service("ws-WorkspaceDefaultStorage", "AzureBlobFS")],
)
def test_a_synapse_workspace_is_recognised(write, load, sign):
    write("adf", pipeline())
    write("synapse", pipeline(), sign)
    assert [factory.dialect for factory in load()] == [Dialect.ADF, Dialect.SYNAPSE]


def test_a_broken_file_may_still_be_the_resource_of_its_name(write, load):
    write("", pipeline(), File("dataset/Orders.json", "{"))
    (factory,) = load()
    assert factory.may_have(Kind.DATASET, "orders")
    assert not factory.may_have(Kind.DATASET, "Customers")
    assert not factory.is_whole


def test_reloading_one_file_keeps_the_other_resources(write, load, tmp_path):
    write("", pipeline(), ORDERS)
    (factory,) = load()
    before = factory.pipelines.get("Load")
    write("", dataset("Customers", "AzureSqlTable"))
    (tmp_path / ORDERS.path).unlink()
    assert reload(factory, str(tmp_path / "dataset/Customers.json"))
    assert reload(factory, str(tmp_path / ORDERS.path))
    assert not reload(factory, str(tmp_path / "publish_config.json"))
    assert factory.datasets.names == ["Customers"]
    assert factory.pipelines.get("Load") is before


def test_a_new_empty_pipeline_makes_a_factory(write, load):
    write("", File("pipeline/Load.json", {"name": "Load", "properties": {"annotations": []}}))
    assert [factory.pipelines.names for factory in load()] == [["Load"]]


@pytest.mark.parametrize("path", ["", "pipeline/ingest/daily/Sales.json"])
def test_resources_in_subfolders_belong_to_the_factory(write, load, path):
    write(
        "",
        pipeline(),
        File("pipeline/ingest/daily/Sales.json", pipeline(name="Sales").content),
        File("pipeline/ingest/Broken.json", '{"properties": {"activities": ['),
        File("pipeline/ingest/settings.json", {"retries": 3}),
        File("pipeline/ingest/Orders.json", ORDERS.content),
        File("pipeline/old/Load.json", pipeline().content),
    )
    (factory,) = load(path)
    assert [resource.name for resource in factory.resources] == ["Load", "Sales", "Load"]
    assert factory.pipelines.get("Load").path.endswith(os.path.join("pipeline", "Load.json"))
    assert [entry.name for entry in factory.unloaded] == ["Broken"]


def test_factories_below_a_resource_folder_stay_apart(write, load):
    write("", pipeline(), File("pipeline/Item.DataPipeline/pipeline-content.json", pipeline(name="Item").content))
    write("pipeline/sample", pipeline(name="Inner"))
    assert [factory.pipelines.names for factory in load()] == [["Load"], ["Inner"], ["Item"]]


def test_a_factory_may_have_all_its_files_in_subfolders(write, load):
    write("", File("pipeline/sales/Load.json", pipeline().content), File("dataset/erp/Orders.json", ORDERS.content))
    assert [len(factory.resources) for factory in load()] == [2]


def test_a_factory_is_found_behind_any_number_of_other_files(write, load):
    write("", *(File(f"pipeline/A{number}.json", {}) for number in range(30)), pipeline())
    assert [factory.pipelines.names for factory in load()] == [["Load"]]


@pytest.mark.parametrize("folder", ["datasets", "DataSets"])
def test_plural_folders_give_only_what_looks_like_a_resource(write, load, folder):
    write("", File("pipelines/Load.json", pipeline().content), File("pipelines/build.json", {"steps": []}))
    write(folder, File("Orders.json", ORDERS.content), File("sample.json", [1]))
    write("linked_services", File("Store.json", linked_service("Store", "AzureSqlDatabase").content))
    (factory,) = load()
    assert (sorted(it.name for it in factory.resources), factory.unloaded) == (["Load", "Orders", "Store"], [])


def test_a_saved_template_named_pipeline_is_no_factory(write, load):
    write("", pipeline())
    write("templates/pipeline", File("manifest.json", {}), File("pipeline.json", pipeline(name="Old").content))
    assert [factory.pipelines.names for factory in load()] == [["Load"]]


def test_data_files_are_not_parsed(write, load, monkeypatch):
    data = {"resources": [{"id": number, "properties": {"size": 1}} for number in range(3000)]}
    template = {"contentVersion": "1", "resources": [{"type": "Microsoft.DataFactory/factories/pipelines"}]}
    write("adf", pipeline(), File("dataset/samples/big.json", data))
    write("", File("dataset/big.json", data), File("arm/big.json", data), File("arm/t.json", template))
    parsed, parse = [], Document._parse
    monkeypatch.setattr(Document, "_parse", lambda it, **how: parsed.append(it.path) or parse(it, **how))
    assert load()
    assert {os.path.basename(path) for path in parsed} == {"Load.json", "t.json"}


@pytest.mark.parametrize(
    ("folder", "key"),
    [
        ("pipeline", "lastPublishTime"),
        ("linkedService", "typeProperties"),
        ("trigger", "runtimeState"),
        ("dataflow", "typeProperties"),
        ("integrationRuntime", "typeProperties"),
        ("factory", "globalParameters"),
        ("dataset", "linkedServiceName"),
    ],
)
def test_one_resource_of_any_kind_makes_a_factory(write, load, folder, key):
    write("real", resource(folder, "Only", **{key: {}}))
    write("other", resource(folder, "Only", colour={}))
    assert [os.path.basename(factory.root) for factory in load()] == ["real"]


@pytest.mark.parametrize("folder", ["sqlscript", "kqlscript", "sparkConfiguration", "managedVirtualNetwork"])
def test_a_folder_that_is_not_modelled_is_still_a_part(write, load, folder):
    write("", pipeline(), resource(folder, "Only"))
    assert [factory.pipelines.names for factory in load(folder)] == [["Load"]]


@pytest.mark.parametrize("name", ["arm-template-parameters-definition.json", "template-parameters-definition.json"])
def test_the_parameter_definition_lies_at_the_root(write, load, name):
    write("", pipeline(), File(name, {}))
    assert load()[0].parameter_definition.path.endswith(name)


@pytest.mark.parametrize("folder", [".git", "node_modules", "__pycache__"])
def test_the_folders_of_tools_are_never_entered(write, load, folder):
    write(folder, pipeline())
    assert load() == []
