"""Each row of the tables of `diff`."""

import pytest

from adflint.api.examples import File, activity, fabric, linked_service, pipeline, reference, resource, wait


@pytest.mark.parametrize("key", ["type", "id", "etag", "apiVersion", "dependsOn", "$schema", "other"])
def test_what_stands_around_the_properties_is_no_change(review, key):
    before, after = ([File("pipeline/Load.json", pipeline(wait("A")).content | {key: it})] for it in "ab")
    assert [it[3] for it in review.change(before, after).changes()] == (["other"] if key == "other" else [])


@pytest.mark.parametrize("key", ["parameters", "variables", "libraryVariables", "globalParameters"])
def test_a_declaration_in_another_case_is_renamed(review, key):
    folder = "factory" if key == "globalParameters" else "pipeline"
    before, after = ([pipeline(name="Other"), resource(folder, "A", **{key: {it: {"type": "int"}}})] for it in "xX")
    assert review.change(before, after).changes() == [("A", None, "renamed", f"{key}.X", "x", "X")]
    assert f"~ {key}.X: renamed from 'x'" in review.show()


@pytest.mark.parametrize(
    "item", [{"name": "Load"}, {"key": "Load"}, {"pipelineReference": reference("Pipeline", "Load")}]
)
def test_an_item_goes_by_its_name(review, item):
    before, after = ([pipeline(), resource("trigger", "T", pipelines=[item | {"a": it}])] for it in (1, 2))
    assert [it[3] for it in review.change(before, after).changes()] == ["pipelines[Load].a"]


@pytest.mark.parametrize(
    "session",
    [
        lambda it: {"metadata": {"synapse_widget": it}},
        lambda it: {"sessionProperties": {"conf": {"spark.autotune.trackingId": it}}},
    ],
)
def test_a_notebooks_last_session_is_no_change(review, session):
    before, after = ([pipeline(), resource("notebook", "N", cells=[], **session(it))] for it in "ab")
    assert review.change(before, after).changes() == []


def test_a_workflow_is_also_listed_as_not_compared(review):
    def state(url):
        task = f"steps:\n- inputs:\n    overrideParameters: -S_properties_typeProperties_url {url}\n"
        return [pipeline(), linked_service("S", "Any", url="u"), File("release.yml", task)]

    report = review.change(state("a"), state("b")).report()
    assert ([it["after"] for it in report["changes"]], report["otherFiles"]) == (["b"], ["adf/release.yml"])


def test_the_parameter_file_of_fabric_cicd_is_too(review):
    entry = "find_replace: [{find_value: Pause, replace_value: {PROD: %s}}]"
    report = review.change(
        *([*fabric(pipeline(wait("Pause"))), File("parameter.yml", entry % it)] for it in "ab")
    ).report()
    assert ([it["after"] for it in report["changes"]], report["otherFiles"]) == (["b"], ["adf/parameter.yml"])


def test_each_kind_of_change_has_its_mark_and_its_style(review):
    def lookup(name):
        return activity(name, "Lookup", source={"query": "select a, b, c from orders"})

    before = pipeline(lookup("Old"), activity("Gone", "Fail", after="Old"), wait("Kept"))
    after = pipeline(lookup("New"), wait("Kept", after="New"), activity("Come", "Delete"))
    review.change([before], [after, File("pipeline/Broken.json", "{")])
    text, markdown = review.show("text", "--color", "always"), review.show("markdown")
    for line in ("\x1b[32m  + Delete", "\x1b[31m  - Fail", "\x1b[33m  ! Not", "\n  ~ Lookup", "\n  ~ Wait"):
        assert line in text
    for part in (
        "n0 ==> n1",
        "n0 -.-> n3",
        "n0 stroke:#bf8700",
        "n1 stroke:#bf8700",
        "n2 stroke:#1a7f37",
        "n3 stroke:#cf",
    ):
        assert part in markdown
