import pytest
from adflint_rules._examples import calling
from adflint_rules.web.malformed_json_text import MalformedJsonText

from adflint.api import Example
from adflint.api.examples import activity, dataset, evaluating, pipeline, trigger
from adflint.testing import findings_of

BROKEN = '{"run": "@{guid()}" "rows": 1}'
ROWS = '\\"rows\\"'


def post(body, **settings):
    return activity("Post", "WebActivity", after="Set", **{"method": "POST", "body": body, **settings})


def set_text(value):
    return activity("Set", "SetVariable", variableName="text", value=value)


def marked(*activities, others=()):
    load = pipeline(*activities, variables={"text": "String"}, parameters={"flag": "bool", "open": "string"})
    return [text for _, text in findings_of(MalformedJsonText, Example(load, *others))]


@pytest.mark.parametrize(
    ("value", "body", "is_reported"),
    [
        ("north", "{\"a\": @{variables('text')}}", True),
        ("north", '{"a": "@{variables(\'text\')}"}', False),
        ("12", "{\"a\": @{variables('text')}}", False),
        ('"north"', "{\"a\": @{variables('text')}}", False),
        ("@pipeline().parameters.open", "{\"a\": @{variables('text')}}", False),
        ("@if(pipeline().parameters.flag, 'null', 'north')", "{\"a\": @{variables('text')}}", False),
        ('"day": "@{utcNow()}"', '{"a": "@{variables(\'text\')}"}', True),
        ('"day": "@{utcNow()}"', "{\"a\": 1, @{variables('text')}}", False),
        ('north","south', '{"a": ["@{variables(\'text\')}"]}', False),
    ],
)
def test_a_hole_is_judged_by_its_known_values(value, body, is_reported):
    assert marked(set_text(value), post(body)) == ["variables('text')"] * is_reported


@pytest.mark.parametrize("term", ["utcNow()", "guid()", "utcNow('yyyy-MM-dd')", "pipeline().parameters.flag"])
def test_what_is_never_a_json_value(term):
    assert marked(post(f'{{"a": @{{{term}}}}}')) == [term]


def test_an_object_within_quotes():
    assert marked(set_text("x"), post('{"a": "@{activity(\'Set\').error}"}')) == ["activity('Set').error"]


def test_a_text_is_followed_to_where_it_is_read_as_json():
    assert marked(set_text(BROKEN), post("@variables('text')")) == [ROWS]
    assert marked(set_text(BROKEN), evaluating("@json(variables('text'))")) == [ROWS]
    assert marked(set_text(BROKEN), post("@replace(variables('text'), ' ', ',')")) == []
    child = pipeline(post("@pipeline().parameters.body"), name="Child", parameters={"body": "string"})
    assert marked(calling("Child", body=BROKEN), others=[child]) == [ROWS]


def test_the_bodies_of_sources_and_datasets():
    assert marked(activity("Pull", "Copy", source={"requestMethod": "POST", "requestBody": BROKEN})) == [ROWS]
    assert marked(others=[dataset("Api", "RestResource", requestBody=BROKEN)]) == [ROWS]


@pytest.mark.parametrize("settings", [{"method": "GET"}, {"headers": {"content-type": "application/graphql"}}])
def test_a_body_that_is_not_sent_as_json(settings):
    assert marked(post(BROKEN, **settings)) == []


def test_text_before_the_first_bracket():
    assert marked(post('\'{"run": "@{guid()}"}\'')) == ["'"]
    assert marked(post('payload={"run": "@{guid()}"}')) == []


@pytest.mark.parametrize("given", ["@triggerBody().fileName", "@triggerBody().folderPath"])
def test_an_uploaded_file_s_name_or_folder_is_text(given):
    upload = trigger("Upload", "BlobEventsTrigger", arguments={"open": given})
    assert marked(post('{"a": @{pipeline().parameters.open}}'), others=[upload]) == ["pipeline().parameters.open"]


def test_a_listed_name_is_text():
    name = "activity('Set').output.childItems[0].name"
    assert marked(activity("Set", "GetMetadata", fieldList=["childItems"]), post(f'{{"a": @{{{name}}}}}')) == [name]
