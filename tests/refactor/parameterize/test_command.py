import errno
import json
import os

import pytest

import adflint
from adflint.api.examples import File, activity, dataset, linked_service, pipeline, reference, resource, wrapped
from adflint.cli import parameterize
from adflint.refactor.parameterize.workbench import Workbench
from adflint.testing import content_of

STORE = linked_service("Store", "AzureSqlDatabase", server="sql.example.org", database="finance")
MERGED = "dataset/Store_Table.json"


def table(name, value=None, **properties):
    file = dataset(name, "AzureSqlTable", schema="finance", table=name.lower() if value is None else value)
    file.content["properties"].update(properties)
    return file


def lookup(name, extra=None, **arguments):
    used = reference("Dataset", name, **arguments)
    return activity(f"Read {name}", "Lookup", extra=extra, source={"type": "AzureSqlSource"}, dataset=used)


def using(*names):
    return [pipeline(lookup(name), name=f"Load{name}") for name in names]


def properties(repository, path):
    return json.loads(repository.contents()[path])["properties"]


def reference_in(repository, name):
    return properties(repository, f"pipeline/Load{name}.json")["activities"][0]["typeProperties"]["dataset"]


def datasets(repository):
    return sorted(
        path[len("dataset/") : -len(".json")] for path in repository.contents() if path.startswith("dataset/")
    )


def rewrite(repository, *options):
    """Run with --write, and make sure that a second run changes nothing."""
    result = repository.run("parameterize", "--write", *options)
    assert result.exit_code == 0, result.output
    after = repository.contents()
    repository.run("parameterize", "--write", *options)
    assert repository.contents() == after
    return result.stdout


@pytest.fixture
def clones(repository):
    repository.add(STORE, table("A"), table("B"), *using("A", "B"))
    return repository


def test_without_write_it_shows_plan_and_diff(clones):
    before = clones.contents()
    shown = clones.run("parameterize").stdout
    assert "2 datasets become 1" in shown
    assert "LoadA, LoadB" in shown
    assert f"+++ b/{MERGED}" in shown
    assert clones.contents() == before


def test_clones_become_one_and_each_reference_passes_its_values(clones):
    rewrite(clones)
    assert datasets(clones) == ["Store_Table"]
    assert properties(clones, MERGED)["typeProperties"]["table"] == wrapped("@dataset().tableName")
    assert reference_in(clones, "B") == reference("Dataset", "Store_Table", schemaName="finance", tableName="b")


def test_folders_descriptions_and_annotations_are_kept(clones):
    clones.add(
        table("A", folder={"name": "Finance/In"}, description="Open ones", annotations=["x"]),
        table("B", folder={"name": "Finance/Inbox"}, description="Paid ones", annotations=["y", "x"]),
    )
    rewrite(clones)
    merged = properties(clones, MERGED)
    assert merged["folder"] == {"name": "Finance"}
    assert merged["description"] == "A: Open ones\nB: Paid ones"
    assert merged["annotations"] == ["x", "y"]


def test_without_a_common_folder_there_is_none(clones):
    clones.add(table("A", folder={"name": "Finance"}))
    rewrite(clones)
    assert "folder" not in properties(clones, MERGED)


@pytest.mark.parametrize("value", ["", "@@odd", "a@@{b}", 7, "#{table}#", wrapped("@item()"), "@concat(item(), 'x')"])
def test_a_value_that_would_change_as_an_argument_stays(clones, value):
    clones.add(table("C", value), *using("C"))
    rewrite(clones)
    assert datasets(clones) == ["C", "Store_Table"]


@pytest.mark.parametrize("value", ['it\'s "é" \\ a@b', wrapped("@concat('t', formatDateTime(utcNow(), 'yyyy'))")])
def test_other_values_are_passed_as_they_are(clones, value):
    clones.add(table("B", value))
    rewrite(clones)
    assert reference_in(clones, "B")["parameters"]["tableName"] == value


def test_an_absent_setting_is_not_an_empty_one(clones):
    clones.add(dataset("C", "AzureSqlTable", table="c"), *using("C"))
    rewrite(clones)
    assert datasets(clones) == ["C", "Store_Table"]


def test_inactive_activities_and_other_letter_cases_are_followed(clones):
    clones.add(pipeline(lookup("a", {"state": "Inactive"}), name="LoadOld"))
    rewrite(clones)
    assert reference_in(clones, "Old")["parameters"]["tableName"] == "a"


def test_names_collide_in_no_case(clones):
    clones.add(dataset("STORE_table", "Json"), pipeline(lookup("B", TABLENAME="stray"), name="LoadB"))
    rewrite(clones)
    assert datasets(clones) == ["STORE_table", "Store_Table_Like_A"]
    assert reference_in(clones, "B")["parameters"] == {"TABLENAME": "stray", "schemaName": "finance", "tableName2": "b"}


def test_a_dataset_that_already_does_the_job_takes_over(clones):
    reads = {"schema": wrapped("@dataset().s"), "table": wrapped("@dataset().t")}
    general = dataset("Any", "AzureSqlTable", parameters={"s": "string", "t": "string"}, **reads)
    clones.add(general, pipeline(lookup("Any", s="x", t="y"), name="LoadAny"))
    rewrite(clones)
    assert clones.contents()["dataset/Any.json"] == content_of(general)
    assert datasets(clones) == ["Any"]
    assert reference_in(clones, "A") == reference("Dataset", "Any", s="finance", t="a")


_C = reference("Dataset", "C")
_TABLES = {"Microsoft.DataFactory/factories/datasets": {"properties": {"typeProperties": {"table": "="}}}}


@pytest.mark.parametrize(
    ("files", "reason"),
    [
        ([], "nothing uses it"),
        (
            [resource("dataflow", "F", type="MappingDataFlow", typeProperties={"sources": [{"dataset": _C}]})],
            "data flow",
        ),
        ([pipeline(activity("Call", "WebActivity", datasets=[_C]))], "hands its name and definition on"),
        ([*using("C"), File("deployment/config-prod.csv", "dataset,C,typeProperties.table,c2")], "environment 'prod'"),
        ([*using("C"), File("deployment/config-prod.csv", "Dataset, [c-d]*,typeProperties.table,x")], "'prod'"),
        ([*using("C"), File("deployment/config-prod.json", {"C*": [{"name": "table", "value": "x"}]})], "names it"),
        ([*using("C"), File("deployment/filter.txt", "+*.*\n-dataset.C*\n")], "filter.txt names it"),
        ([*using("C"), File("ci/a.csv", "Prod\nName\tType\tPath\tValue\nC*\tdataset\ttable\tx")], "a.csv names it"),
        ([*using("C"), File("ci/prod.csv", "type,name,path,value\r\ndataset,c*,table,x")], "ci/prod.csv names it"),
        (
            [*using("C"), File("deployment/c.csv", "pipeline,*C,activities[0].typeProperties.dataset.referenceName,X")],
            "changes how LoadC uses datasets",
        ),
        ([*using("C"), File("pipeline/pipeline/Inner.json", using("C")[0].content)], "Inner.json names it"),
        ([*using("C"), pipeline(lookup("C#{suffix}#"))], "filled in later"),
    ],
)
def test_says_why_a_dataset_is_left_alone(clones, files, reason):
    clones.add(table("C"), *files)
    assert reason in rewrite(clones)
    assert datasets(clones) == ["C", "Store_Table"]


def test_what_the_parameter_definition_parameterizes_is_left_alone(clones):
    clones.add(File("arm-template-parameters-definition.json", _TABLES))
    assert "ARM parameter definition parameterizes it: A, B" in rewrite(clones)
    assert datasets(clones) == ["A", "B"]


@pytest.mark.skipif(os.name == "nt", reason="needs links")
def test_a_linked_file_is_left_alone(clones):
    (clones.root / "pipeline/LoadB.json").rename(clones.root / "shared.txt")
    (clones.root / "pipeline/LoadB.json").symlink_to("../shared.txt")
    assert "through a link" in rewrite(clones)
    assert datasets(clones) == ["A", "B"]


def test_schemas_that_differ_merge_only_when_dropped(clones):
    clones.add(table("A", schema=[{"name": "id", "type": "int"}]))
    assert "--drop-schemas would merge away 1 more dataset" in rewrite(clones)
    assert datasets(clones) == ["A", "B"]
    rewrite(clones, "--drop-schemas")
    assert properties(clones, MERGED)["schema"] == []


def test_one_dataset_keeps_its_name_and_its_values_as_defaults(clones):
    rewrite(clones, "--dataset", "a")
    assert datasets(clones) == ["A", "B"]
    assert properties(clones, "dataset/A.json")["parameters"]["tableName"] == {"type": "string", "defaultValue": "a"}
    assert reference_in(clones, "A") == reference("Dataset", "A", schemaName="finance", tableName="a")


def test_an_unknown_dataset_is_an_error(clones):
    result = clones.run("parameterize", "--dataset", "Missing")
    assert (result.exit_code, "no dataset 'Missing'" in result.stderr) == (2, True)


def test_an_unreadable_file_may_hide_references(clones):
    clones.add(File("pipeline/Broken.json", '{"properties": {"activities": ['))
    before = clones.contents()
    result = clones.run("parameterize", "--write")
    assert (result.exit_code, clones.contents()) == (2, before)
    assert "pipeline/Broken.json cannot be read" in result.stderr


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_encoding_and_line_ends_stay(clones, encoding):
    def written(data):
        return json.dumps(data, indent="\t").replace("\n", "\r\n").encode(encoding)

    clones.add(*(File(file.path, written(file.content)) for file in (table("A"), *using("A"))))
    rewrite(clones)
    for path in (MERGED, "pipeline/LoadA.json"):
        assert clones.contents()[path] == written(json.loads(clones.contents()[path]))


def test_a_merge_that_brings_a_new_error_is_refused(clones, monkeypatch):
    monkeypatch.setattr(Workbench, "redirect", lambda *_: None)
    before = clones.contents()
    result = clones.run("parameterize", "--write")
    assert clones.contents() == before
    assert "would get an error of missing-resource: A, B" in result.stdout


def test_a_pipeline_that_appears_meanwhile_stops_the_run(clones, monkeypatch):
    monkeypatch.setattr(parameterize, "show_lines", lambda _: clones.add(pipeline(lookup("A"), name="Late")))
    assert "Late.json' changed" in clones.run("parameterize", "--write").stderr
    assert datasets(clones) == ["A", "B"]


@pytest.mark.parametrize("fault", [OSError(errno.ENOSPC, "No space left on device"), KeyboardInterrupt()])
@pytest.mark.parametrize("step", range(8))  # Three files are staged, then put in place; two are deleted.
def test_whichever_write_fails_every_reference_resolves_and_a_rerun_finishes(clones, monkeypatch, step, fault):
    calls = iter(range(100))

    def failing(real):
        def call(*arguments):
            if next(calls) == step:
                raise fault
            return real(*arguments)

        return call

    with monkeypatch.context() as patch:
        for name in ("fsync", "replace", "remove"):
            patch.setattr(os, name, failing(getattr(os, name)))
        assert clones.run("parameterize", "--write").exit_code in (2, 130)
    assert all(path.endswith(".json") for path in clones.contents())
    assert not adflint.check().fails(adflint.api.Severity.ERROR)
    rewrite(clones)
    assert {reference_in(clones, name)["referenceName"] for name in "AB"} == {"Store_Table"}


def test_near_twins_are_named_for_what_tells_them_apart(repository):
    def text(name, **settings):
        location = {"type": "AzureBlobFSLocation", "fileSystem": "raw", "fileName": f"{name}.csv"}
        return dataset(name, "DelimitedText", location=location, **{"firstRowAsHeader": True} | settings)

    files = [*map(text, "ABC"), *(text(it, firstRowAsHeader=False) for it in "DE"), text("F", escapeChar="^")]
    repository.add(STORE, *files, *using(*"ABCDEF"))
    shown = rewrite(repository)
    assert datasets(repository) == ["F", "Store_Csv", "Store_Csv_NoHeader"]
    assert "apart from Store_Csv for its firstRowAsHeader" in shown
    assert "it differs from Store_Csv in escapeChar: F" in shown


def test_a_dataset_that_keeps_a_schema_is_named_for_its_data_and_gets_no_advice(clones):
    years = ("Sales2023", "Sales2024")
    clones.add(*(table(it, it, schema=[{"name": "id", "type": "int"}]) for it in years), *using(*years))
    rewrite(clones)
    assert datasets(clones) == ["Store_Table", "Store_Table_Sales"]
    assert not {it.rule for it in adflint.check().results} & {"schema-on-parameterized-dataset", "unused-suppression"}


def test_a_name_can_be_changed(clones):
    rewrite(clones, "--name", "Store_Table=Finance")
    assert datasets(clones) == ["Finance"]


def test_advice_gives_the_command_only_where_it_would_merge(repository):
    def advice():
        return next(it.help for it in adflint.check().results if it.rule == "cloned-datasets")

    repository.add(STORE, table("A"), table("B"), pipeline())
    assert "parameterize" not in advice()
    repository.add(*using("A", "B"), table("C"))
    assert advice().startswith("Run 'adflint parameterize' to merge 2 of them")
    repository.add(table("A", schema=[{"name": "id", "type": "int"}]))
    assert advice().startswith("Run 'adflint parameterize --drop-schemas'")
