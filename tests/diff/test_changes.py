"""What counts as a change, what follows a rename, and what is affected."""

import pytest

from adflint.api.examples import (
    activity,
    dataset,
    evaluating,
    global_parameters,
    linked_service,
    pipeline,
    reference,
    resource,
    trigger,
    wait,
    wrapped,
)

STORE = linked_service("Store", "AzureSqlDatabase", server="a")


def read(name="Read", of="Orders", query="select 1", after=None, extra=None, **arguments):
    source = {"type": "AzureSqlSource", "sqlReaderQuery": query}
    used = reference("Dataset", of, **arguments)
    return activity(name, "Lookup", after=after, extra=extra, source=source, dataset=used)


def call(child, **arguments):
    return activity("Run", "ExecutePipeline", pipeline=reference("Pipeline", child), parameters=arguments)


def flow(*lines, **settings):
    return resource("dataflow", "Flow", type="MappingDataFlow", typeProperties=settings or {"scriptLines": list(lines)})


def columns(*names, type="int"):
    return [
        resource(
            "dataset",
            "Wide",
            type="Parquet",
            linkedServiceName=reference("LinkedService", "Store"),
            schema=[{"name": it, "type": type} for it in names],
        )
    ]


def test_form_is_no_change(review):
    stated = {"policy": {"retry": 0}, "userProperties": [], "description": ""}
    review.change(
        [
            pipeline(wait("A"), read(query="@trim(item().a)"), parameters={"p": "String"}, annotations=["a", "b"]),
            flow(script="source(a: 1,\n\tb: 2) ~> s"),
        ],
        [
            pipeline(
                read(query=wrapped("@trim( item()['A'] )"), extra=stated),
                wait("A"),
                parameters={"p": "string"},
                annotations=["b", "a"],
                lastPublishTime="2025",
            ),
            flow("source(a: 1,", "     b: 2) ~> s"),
        ],
    )
    review.project.reformat()
    assert review.changes() == review.affected() == review.report()["otherFiles"] == []
    assert review.show() == "No resource has changed since the merge base with HEAD.\n"


def test_the_json_of_a_setting_that_leaves_its_default(review):
    review.change([pipeline(read())], [pipeline(read(extra={"policy": {"retry": 3}}))])
    where = {"kind": "pipeline", "name": "Load"}
    what = {"activity": "Read", "change": "changed", "property": "policy.retry", "before": 0, "after": 3}
    assert (review.report()["changes"], review.report()["affected"]) == ([where | what], [where])


@pytest.mark.parametrize(
    ("before", "after"), [(1, True), (1, "1"), ([1, 2], [2, 1]), ([], None), ({"a": 1}, [1]), ("a\n", "a\r\n")]
)
def test_values_that_look_alike_differ(review, before, after):
    review.change(*([pipeline(parameters={"p": {"type": "object", "defaultValue": it}})] for it in (before, after)))
    assert review.changes() == [("Load", None, "changed", "parameters.p.defaultValue", before, after)]


def test_what_is_added_is_one_change_with_its_contents(review):
    review.change(
        [pipeline(wait("A"), wait("Old"))], [pipeline(wait("A"), read(after="A", extra={"policy": {"retry": 2}}))]
    )
    added, removed = review.report()["changes"]
    assert [(it["activity"], it["change"], it["type"]) for it in (added, removed)] == [
        ("Read", "added", "Lookup"),
        ("Old", "removed", "Wait"),
    ]
    contents = {it["property"]: (it["change"], it["after"]) for it in added["contents"]}
    assert contents["policy.retry"] == ("added", 2)
    assert contents["typeProperties.source.sqlReaderQuery"] == ("added", "select 1")


def test_references_follow_renames(review):
    def factory(table, argument, child, parameter, variable, lookup, setting):
        use = f"@concat(activity('{lookup}').output.a, variables('{variable}'), pipeline().parameters['{parameter}'])"
        keep = activity("Keep", "SetVariable", after=lookup, variableName=variable, value=use)
        inner = (read(lookup, table, **{argument: wrapped(f"@pipeline().globalParameters.{setting}")}), keep)
        return [
            STORE,
            global_parameters(**{setting: "north"}),
            dataset(table, "AzureSqlTable", parameters={argument: "string"}, table=f"@dataset().{argument}"),
            pipeline(*inner, name=child, parameters={parameter: "string"}, variables={variable: "String"}),
            pipeline(call(child, **{parameter: "x"}), name="Main"),
            trigger("Nightly", "ScheduleTrigger", starts=child, arguments={parameter: "y"}),
        ]

    names = ["Orders", "table", "Load", "day", "kept", "Read", "region"]
    for index, new in enumerate(["Sales", "tableName", "Fetch", "the day", "result", "Read all", "area"]):
        review.change(factory(*names), factory(*names[:index], new, *names[index + 1 :]))
        assert [(it[2], *it[4:]) for it in review.changes()] == [("renamed", names[index], new)]


def test_a_reference_to_another_resource_is_a_change(review):
    tables = [STORE, dataset("Orders", "AzureSqlTable", table="a"), dataset("Items", "AzureSqlTable", table="b")]
    review.change([*tables, pipeline(read())], [*tables, pipeline(read(of="Items"))])
    assert review.changes() == [("Load", "Read", "changed", "typeProperties.dataset.referenceName", "Orders", "Items")]


def test_an_edit_beside_a_rename_is_shown(review):
    review.change(
        *([pipeline(read(name), evaluating(f"@activity('{name}').output.{member}"))] for name, member in ("Aa", "Bb"))
    )
    assert [it[1:3] for it in review.changes()] == [("B", "renamed"), ("Use", "changed")]


def test_the_case_of_a_name_is_a_rename(review):
    review.change([pipeline(wait("a"), parameters={"p": "int"})], [pipeline(wait("A"), parameters={"P": "int"})])
    assert [(it[2], *it[4:]) for it in review.changes()] == [("renamed", "p", "P"), ("renamed", "a", "A")]


def test_rewiring_and_moving(review):
    def branch(**inner):
        return activity("If", "IfCondition", expression="@true", **inner)

    review.change(
        [pipeline(wait("A"), wait("B"), wait("C", "A"), branch(ifTrueActivities=[wait("D")]))],
        [pipeline(wait("A"), wait("B"), wait("C", {"B": "Failed"}), branch(ifFalseActivities=[wait("D")]))],
    )
    assert [it[1:4] for it in review.changes()] == [("C", "changed", "dependsOn"), ("D", "changed", "container")]
    assert "rewired: now runs after 'B' (Failed); no longer runs after 'A'" in review.show()
    assert "moved from 'If' (true) to 'If' (false)" in review.show()


def test_an_empty_case_and_a_malformed_list_count(review):
    review.change(
        [pipeline(activity("Pick", "Switch", cases=[]), activity("Each", "ForEach", activities=[1]))],
        [pipeline(activity("Pick", "Switch", cases=[{"value": "x"}]), activity("Each", "ForEach", activities=[2]))],
    )
    assert [it[3:] for it in review.changes()] == [
        ("typeProperties.cases", [], ["x"]),
        ("typeProperties.activities", [1], [2]),
    ]


@pytest.mark.parametrize(
    ("key", "value", "shown"),
    [("dependsOn", "A", '"A"'), ("dependsOn", ["A"], '["A"]'), ("dependsOn", 1, "1"), ("container", "A", '"A"')],
)
def test_a_malformed_place_is_shown_as_a_setting(review, key, value, shown):
    review.change(*([pipeline(wait("A"), activity("B", "Wait", extra=it))] for it in ({}, {key: value})))
    assert f"+ {key}: {shown}" in review.show()
    assert f"{key}: {shown}" in review.show("markdown")


def test_an_item_put_into_a_list_leaves_the_others_alone(review):
    tables = [{"table": it, "key": "id"} for it in "abc"]
    review.change(*([pipeline(parameters={"p": {"type": "array", "defaultValue": it}})] for it in (tables[1:], tables)))
    assert review.changes() == [("Load", None, "added", "parameters.p.defaultValue[0]", None, tables[0])]


def test_a_long_column_list_is_one_line(review):
    names = [f"c{number}" for number in range(300)]
    review.change(columns(*names), columns("new", *names[1:], type="long"))
    assert len(review.changes()) == 1
    assert (
        "  ~ schema: 300 columns: added new; removed c0; changed c1, c2, c3, c4 and 295 more (type int -> long)\n"
        in review.show()
    )
    assert "2 columns: reordered" in review.change(columns("a", "b"), columns("b", "a")).show()


def test_a_change_affects_all_that_reaches_it(review):
    idle = read(extra={"state": "Inactive"})
    stopped = trigger("Paused", "ScheduleTrigger", starts="Main")
    stopped.content["properties"]["runtimeState"] = "Stopped"
    others = [
        dataset("Orders", "AzureSqlTable"),
        pipeline(read()),
        pipeline(call("Load"), name="Main"),
        pipeline(idle, name="Idle"),
        trigger("Nightly", "ScheduleTrigger", starts="Main"),
        stopped,
    ]
    review.change([STORE, *others], [linked_service("Store", "AzureSqlDatabase", server="b"), *others])
    assert review.affected() == ["Load", "Main", "Orders", "Store", "Nightly", "Paused"]
    assert "Triggers that are stopped (1): Paused\n  Triggers that will run it (1): Nightly\n" in review.show()
    review.change([STORE, *others], others)
    assert review.affected() == ["Load", "Main", "Orders", "Store", "Nightly", "Paused"]


def test_a_global_parameter_affects_its_readers(review):
    readers = [pipeline(evaluating(f"@pipeline().globalParameters.{it}"), name=it) for it in "ab"]
    review.change([global_parameters(a="1", b="2"), *readers], [global_parameters(a="3", b="2"), *readers])
    assert review.affected() == ["a", "Factory"]
