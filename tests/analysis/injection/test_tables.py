"""Each word in the tables by which a value is judged, from lists that are kept apart from them."""

import pytest

from adflint.api.examples import activity, pipeline, trigger


@pytest.fixture
def finding(check):
    """Return the finding on a text in which `§` is a parameter of some name."""

    def on(name, *, sql=None, url=None, body=None):
        def filled(text):
            return text and text.replace("§", f"@{{pipeline().parameters.{name}}}")

        script = activity("Sink", "Script", scripts=[{"text": filled(sql)}])
        request = activity("Sink", "WebActivity", url=filled(url) or "https://example.com/", body=filled(body))
        (found,) = check(pipeline(script if sql else request, parameters={name: "string"}))
        return found

    return on


def having(words, test):
    """Return those of some words, and of one that is in no table, that pass a test."""
    return " ".join(word for word in f"{words} customer".split() if test(word))


def test_names_of_numbers(finding):
    words = (
        "id key no nr num number count year month day days hours minutes offset top limit size rows batch page version"
    )
    assert having(words, lambda it: "int(" in finding(it, sql="SELECT 1 WHERE a = §").help) == words


def test_names_of_paths(finding):
    words = "path folder directory dir prefix scope resource route location"
    assert having(words, lambda it: "%2F" in finding(it, url="https://example.com/a/§").help) == words


def test_names_of_addresses(finding):
    words = "url uri link endpoint query params sas filter"
    assert having(words, lambda it: "encodeUri" not in finding(it, url="https://example.com/a/§").help) == words


def test_names_of_free_text(finding):
    words = "message msg subject body text description desc comment note remark error exception reason title content"
    words += " detail summary html"
    assert having(words, lambda it: finding(it, body='{"a": "§"}').severity == "warning") == words


def test_names_of_what_sql_names(finding):
    words = "table tbl schema database db view column col procedure proc sp object entity catalog"
    words += " tableName tableNames tableList tablePrefix tableSuffix"
    assert having(words, lambda it: finding(it, sql="SELECT OBJECT_ID('§')").severity == "advice") == words


def test_members_that_a_service_issues(check):
    def is_advice(member):
        script = activity("Sink", "Script", scripts=[{"text": f"SELECT '@{{activity('Call').output.{member}}}'"}])
        (found,) = check(pipeline(activity("Call", "WebActivity", url="https://example.com/"), script))
        return "that a service issues" in found.help

    words = "id guid uuid key date time timestamp count total number status state code version at"
    assert having(words, is_advice) == words


@pytest.mark.parametrize(
    ("sql", "place"),
    [("SELECT '§'", "in a quoted string"), ("SELECT [§]", "in a quoted name"), ("SELECT 1 -- §", "in a comment")],
)
def test_the_place_of_each_kind_of_token(finding, sql, place):
    assert place in finding("x", sql=sql).message


def test_a_fix_in_json_escapes_each_control_character(check):
    body = '{"a": "@{pipeline().parameters.x}"}'
    files = pipeline(activity("Sink", "WebActivity", url="https://example.com/", body=body), parameters={"x": "string"})
    (found,) = check(files, trigger("OnUpload", "BlobEventsTrigger", arguments={"x": "@triggerBody().fileName"}))
    for code, letter in ("0A", "n"), ("0D", "r"), ("09", "t"):
        assert f"decodeUriComponent('%{code}'), '\\{letter}')" in found.fix.edits[0].text
