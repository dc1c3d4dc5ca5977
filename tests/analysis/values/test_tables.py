"""Each row of the value analysis' tables, from lists that are kept apart from them."""

import pytest

from adflint.analysis.values.forms import constant
from adflint.analysis.values.queries import constants_of, plain_text_from, value_of
from adflint.analysis.values.taint import Source
from adflint.analysis.values.widening import traits_of
from adflint.api.examples import activity, evaluating, pipeline, trigger
from adflint.expressions.parser import parse
from adflint.testing import factory_of

X = "pipeline().parameters.x"
VAULT = "https://example.vault.azure.net/secrets/password"
ADDED_BY_SERVICE = ["effectiveIntegrationRuntime", "billingReference", "durationInQueue", "executionDuration"]


def setting(code, *steps, given="@triggerBody().fileName", type="string", **more):
    files = (
        pipeline(*steps, evaluating(f"@{code}"), parameters={"x": type}, **more),
        trigger("Upload", "BlobEventsTrigger", arguments={"x": given}),
    )
    return factory_of(*files).pipelines.get("Load").activities.get("Use").settings["baseParameters"]["x"]


def sources(code, *steps, **more):
    return {hole.origin.source for hole in value_of(setting(code, *steps, **more)).holes()}


def in_reply(member, url="https://api.example.com/"):
    return sources(f"activity('A').output['{member}']", activity("A", "WebActivity", url=url))


@pytest.mark.parametrize(("type", "fitting"), [("int", [1]), ("float", [1, 1.5]), ("bool", [True])])
def test_a_number_or_a_bool_lets_only_its_own_constants_through(type, fitting):
    assert not sources(X, type=type)
    assert [it for it in (1, 1.5, True, "a") if constants_of(setting(X, given=it, type=type))] == fitting


@pytest.mark.parametrize(("type", "value"), [("String", ""), ("Array", []), ("Boolean", False), ("Integer", 0)])
def test_a_variable_without_a_default(type, value):
    assert constants_of(setting("variables('v')", variables={"v": type})) == [value]


@pytest.mark.parametrize("key", ["wildcardFolderPath", "wildcardFileName", "prefix", "fileListPath"])
def test_whoever_names_a_file_chooses_its_rows(key):
    lookup = activity("A", "Lookup", source={"storeSettings": {key: f"@{X}"}})
    assert sources("activity('A').output.firstRow.a", lookup) == {Source.OUTSIDE_ROWS}


@pytest.mark.parametrize("member", ["runId", *ADDED_BY_SERVICE])
def test_what_the_service_adds_to_a_reply_is_untainted(member):
    assert not in_reply(member)


@pytest.mark.parametrize(
    "member",
    [
        *("id", "attributes", "contentType", "tags", "ADFWebActivityResponseHeaders", "token_type", "tokenType"),
        *("scope", "expires_in", "ext_expires_in", "expires_on", "not_before", "resource", "instance_url"),
        *("issued_at", *ADDED_BY_SERVICE),
    ],
)
def test_what_describes_a_secret_is_none(member):
    assert in_reply("value", VAULT) == {Source.VAULT_SECRET}
    assert not in_reply(member, VAULT)


@pytest.mark.parametrize(
    "member",
    [
        *("nextLink", "@odata.nextLink", "@odata.deltaLink", "next", "next_page", "nextPage", "paging", "links"),
        *("_links", "statusQueryGetUri", "terminatePostUri", "ADFWebActivityResponseHeaders"),
    ],
)
def test_the_links_in_a_reply(member):
    assert in_reply(member) == {Source.REPLY_LINK}


@pytest.mark.parametrize("member", ["eventType", "eventTime", "topic", "metadataVersion", "source", "type", "time"])
def test_what_the_sender_of_an_event_does_not_choose(member):
    assert not sources(X, given=f"@triggerBody().event.{member}")
    assert sources(X, given=f"@triggerBody().event.data.{member}") == {Source.EVENT_DATA}


@pytest.mark.parametrize("event", ["triggerBody()", "triggerOutputs().body", "trigger().outputs.body"])
def test_each_way_to_the_event(event):
    assert sources(X, given=f"@{event}.folderPath") == {Source.EVENT_FOLDER}


@pytest.mark.parametrize(
    ("code", "steps", "type"),
    [
        (X, [], "securestring"),
        ("activity('A').output.value", [activity("A", "WebActivity", url=VAULT)], "string"),
        ("activity('A').output.access_token", [activity("A", "WebActivity", url="https://example.com/")], "string"),
    ],
)
def test_the_sources_of_secrets(code, steps, type):
    assert [hole.is_secret for hole in value_of(setting(code, *steps, given="a", type=type)).holes()] == [True]


@pytest.mark.parametrize(("function", "more"), [("base64", ""), ("uriComponent", "/?#")])
def test_what_an_encoding_removes(function, more):
    (hole,) = value_of(setting(f"{function}({X})")).holes()
    assert hole.escapes.absent == set("'\"`[]\\<>&|;$ \n\r\t" + more)


@pytest.mark.parametrize(("opener", "closer"), ["''", '""', "``", "[]", ("--", "\n"), ("/*", "*/")])
def test_a_sample_tells_an_open_quote_or_comment_from_a_closed_one(opener, closer):
    def context(text):
        return next(it[1] for it in traits_of(constant(text).forms[0]) if it[0] == "text")

    assert context(f"a {opener} b") != context("a") == context(f"a {opener} b {closer}")


@pytest.mark.parametrize(
    ("kind", "terms"),
    [
        ("a date", ["pipeline().TriggerTime", "utcNow()", "utcNow('u')", "addDays(item(), 1, 'yyyy-MM-01')"]),
        ("an id", ["guid()", "guid('N')"]),
        ("an id", [f"pipeline().{it}" for it in ("RunId", "GroupId", "TriggerId", "TriggeredByPipelineRunId")]),
        ("text", [f"pipeline().{it}" for it in ("Pipeline", "PipelineName", "DataFactory")]),
        ("text", ["pipeline().TriggerName", "pipeline().TriggerType"]),
        (None, [X, "utcNow('yyyyMMdd')", "utcNow(item())", "utcNow('\"yyyy-MM\"')", "ticks(utcNow())"]),
    ],
)
def test_what_is_never_a_number_or_code(kind, terms):
    assert {plain_text_from(parse(f"@{it}")) for it in terms} == {kind}


@pytest.mark.parametrize("function", ["string", "trim", "toLower", "toUpper"])
def test_a_check_of_a_text_that_reads_the_same_confines_the_text(function):
    assert not sources(f"if(equals({function}({X}), 'a'), {X}, 'b')")
