import json

import pytest

from adflint.api import Dialect, Kind
from adflint.api.examples import File, activity, dataset, pipeline, reference
from adflint.layouts.arm_values import name_of
from adflint.source.positions import Positions

FACTORY = "Microsoft.DataFactory/factories"


def deployed(file, parent=FACTORY):
    folder, name = file.path.removesuffix(".json").split("/")
    written = f"[concat(parameters('factoryName'), '/{name}')]"
    return {"name": written, "type": f"{parent}/{folder}s", "properties": file.content["properties"]}


def template(path, *resources):
    return File(path, {"contentVersion": "1.0.0.0", "resources": list(resources)})


READER = pipeline(activity("Read", "Lookup", dataset=reference("Dataset", "Orders")))
ORDERS = dataset("Orders", "AzureSqlTable")
WHOLE = template("ARMTemplateForFactory.json", deployed(READER), deployed(ORDERS))
LINKED = (
    template("linkedTemplates/ArmTemplate_0.json", deployed(ORDERS)),
    template("linkedTemplates/ArmTemplate_1.json", deployed(READER)),
)


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ("factory/Load", "Load"),
        ("[concat(parameters('f'), '/Load (new)')]", "Load (new)"),
        ("[format('{0}/{1}', parameters('f'), 'Load')]", "Load"),
        ("[concat(parameters('f'), '/', variables('name'))]", "Load_it's"),
        ("[concat(parameters('f'), '/Load_', parameters('env'))]", "Load_${env}"),
        ("[variables('ring')]", "${ring}"),
        ("[parameters('all')[0].name]", "${}"),
    ],
)
def test_names(written, name):
    assert name_of(written, {"name": "[concat('Load_', 'it''s')]", "ring": "[variables('ring')]"}) == name


def test_escapes_are_undone_and_positions_still_point_into_the_template(write, load):
    call = activity("Log", "Any", procedure="[[dbo].[@{item()}]", server="[parameters('server')]")
    write("", template("t.json", deployed(pipeline(call))))
    (factory,) = load()
    settings = factory.pipelines.get("Load").activities.get("Log").settings
    found = settings["procedure"].expression
    positions = Positions(factory.documents[found.location.path])
    assert found.text == "[dbo].[@{item()}]"
    assert positions.text[slice(*positions.marked(found.at(found.calls[0].span)))] == "item()"
    assert (settings["server"].is_unknown, settings["server"].text) == (True, None)


def test_nested_resources_and_global_parameters(write, load):
    child = {"name": "Load", "type": "pipelines", "properties": {"activities": []}}
    old = {"name": "f", "type": FACTORY, "properties": {"globalParameters": {"a": {}}}, "resources": [child]}
    new = {"name": "f/default", "type": f"{FACTORY}/globalparameters", "properties": {"b": {}}}
    inner = {"type": "Microsoft.Resources/deployments", "properties": {"template": {"resources": [deployed(ORDERS)]}}}
    write("", template("t.json", old, new, inner))
    (factory,) = load()
    assert (factory.pipelines.names, factory.datasets.names) == (["Load"], ["Orders"])
    assert factory.global_parameters.names == ["a", "b"]


def test_a_workspace_template_is_synapse(write, load):
    write("", template("t.json", deployed(READER, "Microsoft.Synapse/workspaces")))
    (factory,) = load()
    assert (factory.dialect, factory.is_generated) == (Dialect.SYNAPSE, True)


def test_comments_are_fine_in_a_template(write, load):
    text = json.dumps(WHOLE.content, indent=1).replace("{\n", '{ // a "note"\n', 1).replace("Read", "Re\nad //")
    write("", File("t.json", f"/* Exported */\n{text}"))
    assert load()[0].pipelines.get("Load").activities.names == ["Re\nad //"]


def test_a_broken_template_is_still_found(write, load):
    write("", File("t.json", json.dumps(WHOLE.content)[:-5]))
    (factory,) = load()
    assert all(document.problem for document in factory.documents.values())
    assert factory.may_have(Kind.DATASET, "Anything")


def test_other_templates_are_no_factory(write, load):
    write("", template("empty.json", {"name": "f", "type": FACTORY}), File("values.json", {"contentVersion": "1"}))
    assert load() == []


@pytest.mark.parametrize("path", ["", "linkedTemplates/ArmTemplate_1.json"])
def test_exported_parts_make_one_factory(write, load, path):
    write("", *LINKED)
    (factory,) = load(path)
    assert factory.pipelines.get("Load").references[0].target.name == "Orders"


def test_parts_that_a_master_links_make_one_factory(write, load):
    links = [{"properties": {"templateLink": {"relativePath": f"parts/{name}.json"}}} for name in ("a", "b")]
    parts = template("parts/a.json", deployed(READER)), template("parts/b.json", deployed(ORDERS))
    write("", template("main.json", *links), *parts)
    (factory,) = load()
    assert len(factory.resources) == 2


def test_the_split_form_of_an_export_is_not_checked_twice(write, load, tmp_path):
    write("", WHOLE, *LINKED)
    assert [factory.root for factory in load()] == [str(tmp_path / WHOLE.path)]


@pytest.mark.parametrize("folder", ["adf", "adf/export", "arm"])
def test_an_export_beside_its_source_is_checked_only_when_named(write, load, folder):
    write("adf", READER, ORDERS)
    write(folder, WHOLE)
    assert [factory.is_generated for factory in load()] == [False]
    assert [factory.is_generated for factory in load(f"{folder}/{WHOLE.path}")] == [True]


def test_a_template_of_another_factory_is_checked(write, load):
    write("adf", pipeline(name="Other"), WHOLE)
    assert [factory.is_generated for factory in load()] == [False, True]


def test_a_loop_makes_an_unknown_member(write, load):
    loop = activity("Each", "ForEach", copy=[{"name": "activities", "count": 2, "input": {}}])
    write("", template("t.json", deployed(pipeline(loop, activity("Own", "Any", copy=[{"name": "a"}])))))
    each, own = load()[0].pipelines.get("Load").activities
    assert (each.settings["activities"].is_unknown, each.settings["copy"].exists) == (True, False)
    assert own.settings["copy"].value == [{"name": "a"}]


def test_a_computed_key_may_be_any_member(write, load):
    write("", template("t.json", deployed(pipeline(parameters={"[parameters('name')]": "string"}))))
    assert load()[0].pipelines.get("Load").properties["parameters"].hides_members


def test_a_resource_that_exists_already_can_be_referred_to(write, load):
    existing = {"name": "f/Customers", "type": f"{FACTORY}/datasets", "existing": True}
    write("", template("t.json", deployed(ORDERS), existing), template("only.json", existing))
    (factory,) = load()
    assert (factory.may_have(Kind.DATASET, "Customers"), factory.may_have(Kind.DATASET, "Other")) == (True, False)


FABRIC_EXPORT = template("Load.json", {**READER.content, "type": "pipelines", "apiVersion": "2018-06-01"})


def test_a_template_that_fabric_exported_is_fabric(write, load):
    write("", FABRIC_EXPORT, template("other.json", {"name": "build", "type": "pipelines"}))
    assert [(factory.dialect, factory.pipelines.names) for factory in load()] == [(Dialect.FABRIC, ["Load"])]


def test_only_a_fabric_template_is_the_export_of_a_fabric_item(write, load):
    write("", FABRIC_EXPORT, WHOLE, File("Load.DataPipeline/pipeline-content.json", READER.content))
    assert [(it.dialect, it.is_generated) for it in load()] == [(Dialect.FABRIC, False), (Dialect.ADF, True)]


@pytest.mark.parametrize("kept", [0.9, 0.5, 0.2])
def test_a_truncated_template_is_not_taken_for_an_export(write, load, kept):
    schema = "https://schema.management.azure.com/schemas/2019-04-01/deploymentTemplate.json#"
    text = json.dumps({"$schema": schema, **WHOLE.content})
    write("", pipeline(name="Other"), File("infra/t.json", text[: int(len(text) * kept)]))
    assert [factory.is_whole for factory in load()] == [True, False]


def test_an_emptied_export_is_known_by_its_name(write, load):
    write("", File(WHOLE.path, ""))
    assert [factory.is_whole for factory in load()] == [False]


def test_records_of_the_past_are_snapshots_unless_named(write, load):
    old = deployed(pipeline(name="Old"))
    write("git", pipeline(), template("templates/Old/Old.json", old), File("templates/Old/manifest.json", {}))
    write("published/f", WHOLE, template("PartialArmTemplates/ArmTemplate_1_2_2021.json", old))
    found = [(factory.pipelines.names, factory.is_snapshot) for factory in load("git") + load("published")]
    assert found == [(["Load"], False), (["Old"], True)] * 2
    assert not load("git/templates")[0].is_snapshot
    assert load("git/templates")[0].pipelines.names == ["Old"]
    assert load("published/f/PartialArmTemplates")[0].may_have(Kind.PIPELINE, "Load")


def test_a_template_may_use_what_another_deploys(write, load):
    write("", template("a/t.json", deployed(pipeline())), template("b/t.json", deployed(pipeline(name="Shared"))))
    first, _ = load()
    assert (first.may_have(Kind.PIPELINE, "shared"), first.may_have(Kind.PIPELINE, "Other")) == (True, False)


@pytest.mark.parametrize("head", ['"$schema": "deploymentTemplate.json#"', '"contentVersion": "1"', '"resources": []'])
@pytest.mark.parametrize(
    "sign", ["Microsoft.DataFactory/factories/datasets", "Microsoft.Synapse/workspaces/pipelines", "factoryName"]
)
def test_a_broken_template_is_known_by_what_is_left_of_it(write, load, head, sign):
    write("", File("ours.json", f'{{{head} "{sign}"}}'), File("theirs.json", f'{{{head} "Microsoft.Web/sites"}}'))
    assert [factory.name for factory in load()] == ["ours.json"]


@pytest.mark.parametrize("name", ["ARMTemplateForFactory.json", "TemplateForWorkspace.json"])
def test_or_by_the_name_that_studio_gives_it(write, load, name):
    write("", File(name, "<html>"))
    assert [factory.name for factory in load()] == [name]
