import json

import pytest

from adflint.api.examples import File, activity, dataset, linked_service, pipeline, wait, wrapped
from adflint.refactor.parameterize import columns
from tests.refactor.parameterize.scenes import (
    ANY_TABLE,
    STORE,
    copy,
    depending,
    mapping,
    names,
    properties,
    refused,
    rewrite,
    table,
    work,
)

TABLES = ("Orders", "Items", "Stores")


@pytest.fixture
def factory(repository):
    repository.add(STORE, ANY_TABLE)
    return repository


def looped(repository, *activities, options=()):
    """Rewrite a pipeline of these activities, make sure that it does the same, and return its properties."""
    repository.add(pipeline(*activities))
    before = work(repository, "Load")
    rewrite(repository, "--copies", *options)
    assert work(repository, "Load") == before
    return properties(repository, "Load")


def loop_in(result):
    (loop,) = (it for it in result["activities"] if it["type"] == "ForEach")
    return loop["typeProperties"]


def rows_in(result):
    (declared,) = result["parameters"].values()
    return declared["defaultValue"]


def test_copies_become_one_in_a_parallel_loop(factory):
    result = looped(factory, *map(copy, TABLES))
    assert [it["name"] for it in result["activities"]] == ["For each table"]
    assert result["parameters"]["tables"]["defaultValue"] == [{"name": f"Copy {it}", "tableName": it} for it in TABLES]
    assert loop_in(result)["isSequential"] is False
    (body,) = loop_in(result)["activities"]
    assert body["outputs"][0]["parameters"]["table"] == wrapped("stg_@{item().tableName}")
    assert body["userProperties"] == [{"name": "Item", "value": "@{item().name}"}]


@pytest.mark.parametrize("condition", ["Succeeded", "Completed"])
def test_the_loop_takes_the_copies_place_in_the_order(factory, condition):
    last = wait("Last") | {"dependsOn": depending({f"Copy {it}": condition for it in TABLES})}
    _, loop, last = looped(factory, wait("First"), *(copy(it, ["First"]) for it in TABLES), last)["activities"]
    assert loop["dependsOn"] == depending(["First"])
    assert last["dependsOn"] == depending({loop["name"]: condition})


def test_two_stages_become_two_loops(factory):
    later = (copy(f"{it}Late", [f"Copy {each}" for each in TABLES], parallelCopies=2) for it in TABLES)
    first, second = looped(factory, *map(copy, TABLES), *later)["activities"]
    assert second["dependsOn"] == depending([first["name"]])


def test_a_query_stays_in_the_copy_and_only_its_names_move(factory):
    copies = (copy(it, query=f"select * from dbo.{it} where region = 'area {n}'") for n, it in enumerate(TABLES))
    query = loop_in(looped(factory, *copies))["activities"][0]["typeProperties"]["source"]["sqlReaderQuery"]
    assert query == wrapped("select * from dbo.@{item().tableName} where region = 'area @{item().query}'")


@pytest.mark.parametrize(
    "queries",
    [
        ["select 'o''d'", 'select "é" \\ 1', "select a@b\nfrom c"],
        [wrapped(f"@concat('select ''{it}'' as ', string(1))") for it in ("a", "b", "it''s")],
        [f"select {it} @{{string(1)}} x" for it in ("a", "b, c", "'d'")],
    ],
)
def test_quotes_and_expressions_give_what_they_gave(factory, queries):
    assert (
        len(rows_in(looped(factory, *(copy(it, query=query) for it, query in zip(TABLES, queries, strict=True))))) == 3
    )


def test_numbers_and_mappings_move_as_they_are(factory):
    copies = (copy(it, parallelCopies=n + 1, translator=mapping(it, "id")) for n, it in enumerate(TABLES))
    assert rows_in(looped(factory, *copies))[1] == {
        "name": "Copy Items",
        "tableName": "Items",
        "parallelCopies": 2,
        "mapping": mapping("Items", "id"),
    }


def test_only_the_datasets_that_it_needs_are_merged(factory):
    factory.add(*map(table, (*TABLES, "A", "B")), pipeline(copy("A", source="A"), copy("B", source="B"), name="Other"))
    looped(factory, *(copy(it, source=it) for it in TABLES))
    assert names(factory, "dataset") == ["A", "AnyTable", "B", "Store_Table"]


def test_a_schema_goes_unasked_only_where_a_mapping_names_the_columns(factory):
    factory.add(*(table(it, schema=[{"name": it, "type": "int"}]) for it in TABLES))
    factory.add(pipeline(*(copy(it, source=it) for it in TABLES)))
    assert "--drop-schemas" in refused(factory, "--copies")
    assert "'adflint parameterize --copies --drop-schemas'" in factory.run("check", "--advice").stdout
    looped(factory, *(copy(it, source=it, translator=mapping(it)) for it in TABLES))
    assert properties(factory, "Store_Table", "dataset")["schema"] == []


@pytest.mark.parametrize(("number", "batch"), [(20, None), (21, 21), (60, 50)])
def test_all_run_at_once_as_far_as_a_loop_can(factory, number, batch):
    assert loop_in(looped(factory, *(copy(f"T{n}") for n in range(number)))).get("batchCount") == batch


def test_descriptions_and_user_properties_are_kept(factory):
    def notes(name):
        return {"description": f"All {name}", "userProperties": [{"name": "Source", "value": f"dbo.{name}"}]}

    (body,) = loop_in(looped(factory, *(copy(it, extra=notes(it)) for it in TABLES)))["activities"]
    assert body["description"] == "Copy Orders: All Orders\nCopy Items: All Items\nCopy Stores: All Stores"
    assert body["userProperties"][0] == {"name": "Source", "value": wrapped("dbo.@{item().tableName}")}


@pytest.mark.parametrize(
    "odd",
    [
        {"extra": {"policy": {"retry": 3}}},
        {"extra": {"state": "Inactive"}},
        {"extra": {"description": "adflint: ignore[cloned-copies]"}},
        {"enableStaging": False},
        {"validateDataConsistency": False},
    ],
)
def test_a_copy_that_is_set_otherwise_stays(factory, odd):
    result = looped(factory, *map(copy, TABLES), copy("Odd", **odd))
    assert [it["name"] for it in result["activities"]] == ["For each table", "Copy Odd"]


def _each(**options):
    return [copy(it, **{key: make(it) for key, make in options.items()}) for it in TABLES]


_COUNT = activity("Count", "Wait", after="Copy Orders", waitTimeInSeconds="@activity('Copy Orders').output.rowsCopied")


@pytest.mark.parametrize(
    ("activities", "reason"),
    [
        ([copy("Orders"), copy("Items", ["Copy Orders"]), copy("Stores", ["Copy Items"])], "part of a chain"),
        ([*_each(), _COUNT], "'Count' reads its result"),
        ([*_each(), activity("Count", "Wait", waitTimeInSeconds="@activity('Copy Orders'")], "does not parse"),
        ([*_each(), wait("Mail") | {"dependsOn": depending({"Copy Items": "Failed"})}], "'Mail' handles its failure"),
        ([*_each(), wait("Next") | {"dependsOn": depending(["Copy Items"])}], "not the same activities wait"),
        (
            [activity("If", "IfCondition", expression=wrapped("@true"), ifTrueActivities=_each())],
            "no ForEach can stand",
        ),
        (_each(extra=lambda _: {"policy": {"secureInput": True}}), "out of the logs"),
        (_each(query=lambda it: f"@@{it}"), "cannot be passed"),
        (_each(query=lambda it: f"select #{{{it}}}#"), "cannot be passed"),
        (_each(query=lambda it: f"exec load 'https://a.example.org/x?sig=Zq7xKp29VwTn4Lm8{it}'"), "cannot be passed"),
        (_each(translator=lambda it: mapping(f"@odata.{it}")), "cannot be passed"),
    ],
)
def test_says_why_copies_stay_and_gives_no_command_for_them(factory, activities, reason):
    factory.add(pipeline(*activities))
    plan = refused(factory, "--copies")
    assert reason in plan
    assert "Zq7x" not in plan
    assert "parameterize" not in factory.run("check", "--select", "cloned-copies", "--advice").stdout


def test_a_pipeline_that_deployment_changes_stays(factory):
    change = "type,name,path,value\npipeline,Load,activities[2].typeProperties.source.type,SqlSource"
    factory.add(pipeline(*_each()), File("deployment/config-prod.csv", change))
    assert "environment 'prod'" in refused(factory, "--copies")


def test_a_limit_of_the_service_refuses_the_loop(factory):
    factory.add(pipeline(*_each(), parameters={f"p{n}": "string" for n in range(50)}))
    assert "an error of too-many-parameters" in refused(factory, "--copies")


def test_a_loop_that_does_other_work_is_refused(factory, monkeypatch):
    monkeypatch.setattr(columns.Generalization, "edits", lambda *_: iter(()))
    factory.add(pipeline(*_each()))
    assert "in simulation, Load would do other work" in refused(factory, "--copies")


def test_names_can_be_changed(factory):
    options = ("--name", "For each table=Stage", "--name", "tablename=entity", "--name", "Stages=x")
    factory.add(pipeline(*_each()))
    assert "nothing called 'Stages'" not in factory.run("parameterize", "--copies", *options).stderr
    result = looped(factory, *_each(), options=options)
    assert (result["activities"][0]["name"], list(result["parameters"])) == ("Stage", ["x"])
    assert rows_in(result)[0] == {"name": "Copy Orders", "entity": "Orders"}


@pytest.mark.parametrize(
    ("option", "complaint"),
    [
        ("tabels=x", "Did you mean 'tables'?"),
        ("tables=a b", "cannot be called"),
        ("Copy table=Rest", "taken"),
        ("x", "OLD=NEW"),
    ],
)
def test_a_name_that_cannot_be_used_is_an_error(factory, option, complaint):
    factory.add(pipeline(*_each(), wait("Rest")))
    before = factory.contents()
    result = factory.run("parameterize", "--copies", "--write", "--name", option)
    assert (result.exit_code, factory.contents()) == (2, before)
    assert complaint in result.stderr


def _lists_file(repository):
    location = {"type": "AzureBlobFSLocation", "fileSystem": "settings", "fileName": "lists.json"}
    lake = linked_service("Lake", "AzureBlobFS", url="https://lake.dfs.core.windows.net")
    repository.add(lake, dataset("Lists", "Json", service="Lake", location=location))


def _given(repository, rows):
    scenario = {"activities": {"Read table list": {"output": {"count": len(rows), "value": rows}}}}
    (repository.root / "scenario.txt").write_text(json.dumps(scenario))
    return "--scenario", "scenario.txt"


def test_a_lookup_reads_the_rows_that_are_written_out(factory):
    _lists_file(factory)
    factory.add(pipeline(*_each(translator=mapping)))
    before = work(factory, "Load")
    assert "Load the 3 rows of Lists-rows.json" in rewrite(factory, "--copies", "--lookup", "Lists")
    rows = json.loads(factory.contents()["Lists-rows.json"])
    assert work(factory, "Load", *_given(factory, [*rows, {"list": "another"}])) == before
    assert "parameters" not in properties(factory, "Load")
    assert factory.run("simulate", "Load", *_given(factory, [])).exit_code == 1


def test_for_a_table_the_rows_are_sql_and_no_file_is_overwritten(factory):
    queries = dict(zip(TABLES, ("select 1", "select 'a'", "exec p"), strict=True))
    factory.add(table("Lists"), pipeline(*_each(query=queries.get, translator=mapping)), File("Lists-rows.sql", "mine"))
    rewrite(factory, "--copies", "--lookup", "lists")
    assert factory.contents()["Lists-rows.sql"] == b"mine"
    statement = factory.contents()["Lists-rows_2.sql"].decode().splitlines()[2]
    assert statement.startswith("INSERT INTO [dbo].[Lists] ([list], [name], [tableName], [query], [mapping]) VALUES")
    assert "N'Load/For each table', N'Copy Items', N'Items', N'select ''a''', N'{" in statement
    result = properties(factory, "Load")
    assert result["activities"][0]["typeProperties"]["source"] == {"type": "AzureSqlSource"}
    assert loop_in(result)["activities"][0]["typeProperties"]["translator"] == wrapped("@json(item().mapping)")


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        (("--lookup", "AnyTable"), "needs --copies"),
        (("--copies", "--lookup", "AnyTable"), "needs a value for 'table'"),
        (("--copies", "--lookup", "AnyTabel"), "Did you mean 'AnyTable'?"),
        (("--copies", "--dataset", "AnyTable"), "cannot be combined"),
    ],
)
def test_bad_usage(factory, options, complaint):
    factory.add(pipeline(*_each()))
    result = factory.run("parameterize", *options)
    assert (result.exit_code, complaint in result.stderr) == (2, True)


def test_without_write_the_rows_are_only_shown(factory):
    factory.add(table("Lists"), pipeline(*_each()))
    before = factory.contents()
    assert "+INSERT INTO [dbo].[Lists]" in factory.run("parameterize", "--copies", "--lookup", "Lists").stdout
    assert factory.contents() == before


def test_fabric_is_left_alone_with_the_reason(repository):
    def inline(name):
        held = {"type": "LakehouseTable", "typeProperties": {"table": name}}
        return activity(f"Copy {name}", "Copy", source={"type": "LakehouseTableSource", "datasetSettings": held})

    content = {"properties": {"activities": list(map(inline, TABLES))}}
    repository.add(File("Load.DataPipeline/pipeline-content.json", content))
    assert "does not rewrite the items of Fabric" in refused(repository, "--copies", "--pipelines")


def test_a_dataset_that_the_configuration_excludes_is_not_merged(factory):
    factory.add(*map(table, TABLES), pipeline(*(copy(it, source=it) for it in TABLES)))
    factory.add(File("adflint.toml", 'exclude = ["dataset/Items.json"]'))
    assert "dataset Items must stay: the configuration excludes it" in refused(factory, "--copies")


def test_a_list_that_is_too_long_leaves_room_for_the_next(factory, monkeypatch):
    monkeypatch.setattr("adflint.refactor.parameterize.lookups._MOST_BYTES", 5000)
    _lists_file(factory)
    long = _each(query=lambda name: f"exec {name * 1000}")
    factory.add(pipeline(*long, name="Long"), pipeline(*_each(), name="Short"))
    assert "a Lookup reads no more than" in " ".join(rewrite(factory, "--copies", "--lookup", "Lists").split())
    assert {row["list"].partition("/")[0] for row in json.loads(factory.contents()["Lists-rows.json"])} == {"Short"}
