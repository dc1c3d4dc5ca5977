import gc
import weakref

import pytest

from adflint.analysis.types.scope import output_type
from adflint.analysis.values.queries import as_passed, plain_text_from, value_of, written_template
from adflint.api.examples import activity, dataset, pipeline, reference, wrapped
from adflint.expressions.parser import parse
from adflint.sql.lexer import HOLE
from adflint.testing import factory_of


def only_activity(*files, **settings):
    return (
        factory_of(pipeline(activity("Read", "Lookup", **settings)), *files)
        .pipelines.get("Load")
        .activities.get("Read")
    )


@pytest.mark.parametrize(
    ("value", "text"),
    [
        ("plain", "plain"),
        (wrapped("a@{item()}b"), "a_b"),
        ("@concat('a', concat(item(), 'b'), 1)", "a_b_"),
        ("@concat(", "_"),
        ("#{root}#/a", "_"),
        (5, ""),
    ],
)
def test_a_setting_as_written(value, text):
    assert written_template(only_activity(query=value).settings["query"]).text.replace(HOLE, "_") == text


@pytest.mark.parametrize(
    ("setting", "arguments", "value"),
    [
        ("@dataset().file", {"file": "given"}, "given"),
        ("@{dataset().file}", {}, "default"),
        ("@{dataset().file}.csv", {"file": "given"}, "@{dataset().file}.csv"),
    ],
)
def test_as_passed(setting, arguments, value):
    file = dataset("File", "Json", parameters={"file": {"type": "string", "defaultValue": "default"}}, fileName=setting)
    reader = only_activity(file, dataset=reference("Dataset", "File", **arguments))
    assert as_passed(reader.source_dataset.settings["fileName"], reader.source_reference).value == value


QUERY = "SELECT Name, Wrong FROM t WHERE a = ''x'' AND b = "


def read_after(value, query):
    """A Lookup with a query, after a variable is set, in a pipeline whose caller passes a query."""
    steps = (
        activity("Set", "SetVariable", variableName="v", value=value),
        activity("Read", "Lookup", after="Set", source={"type": "AzureSqlSource", "sqlReaderQuery": query}),
    )
    call = activity("Run", "ExecutePipeline", pipeline=reference("Pipeline", "Load"), parameters={"p": "SELECT Wrong"})
    files = pipeline(*steps, variables={"v": "String"}, parameters={"p": "string"}), pipeline(call, name="Parent")
    return factory_of(*files).pipelines.get("Load").activities.get("Read")


def written_at(factory, location):
    node = next(it for it in factory.resources if it.path == location.path).node
    for step in location.pointer:
        node = node[step]
    return node.value[slice(*location.span)]


@pytest.mark.parametrize(
    ("value", "query", "token", "written"),
    [
        ("", "SELECT Wrong", "Wrong", "Wrong"),
        ("", "@@a Wrong", "Wrong", "Wrong"),
        ("", "a @@{b} Wrong @{item()} c", "Wrong", "Wrong"),
        ("", "a @{item()} @@{b} Wrong", "Wrong", "Wrong"),
        ("", f"@concat('{QUERY}', item())", "AND", "AND"),
        ("", f"@concat('{QUERY}', item())", "'x'", "''x''"),
        ("", "@concat('SELECT Wr', 'ong')", "Wrong", "Wr', 'ong"),
        ("  SELECT Wrong ", "@trim(variables('v'))", "Wrong", "Wrong"),
        (f"@concat('  {QUERY}', item())", "@toUpper(trim(variables('v')))", "WRONG", "Wrong"),
        ("SELECT {c}, Wrong", "@replace(variables('v'), '{c}', 'Name')", "Wrong", "Wrong"),
        ("SELECT {c}, Wrong", "@replace(variables('v'), '{c}', 'Name')", "Name", "Name"),
        ("@pipeline().parameters.p", "@{variables('v')} FROM t", "Wrong", "Wrong"),
        ("SELECT Wr", "@{variables('v')}ong", "Wrong", "W"),
    ],
)
def test_a_token_knows_where_it_is_written(value, query, token, written):
    lookup = read_after(value, query)
    (template,) = value_of(lookup.query).templates
    start = template.text.index(token)
    assert written_at(lookup.factory, template.location_of((start, start + len(token)))) == written


@pytest.mark.parametrize("query", ["@{item()} a", "@concat(base64('a'), ' b')"])
def test_a_hole_and_computed_text_have_no_place(query):
    (template,) = value_of(read_after("", query).query).templates
    assert template.location_of((0, 1)) is None


def test_equal_texts_keep_their_own_places():
    for query in ("@trim(' SELECT a')", "@trim(  ' SELECT a')", "@first(createArray( 'SELECT a'))"):
        lookup = read_after("", query)
        location = value_of(lookup.query).templates[0].location_of((0, 6))
        assert location is None or location.span[0] == query.index("SELECT")


@pytest.mark.parametrize(
    ("value", "query"),
    [
        ("SELECT Name FROM t", "@variables('v')"),
        ("SELECT Name FROM t", "@trim(variables('v'))"),
        ("SELECT Name FROM @{pipeline().globalParameters.table}", "@variables('v')"),
        ("", "@trim(concat(' SELECT Name FROM ', item()))"),
    ],
)
def test_the_columns_of_a_query_are_known_through_variables_and_trim(value, query):
    assert list(output_type(read_after(value, query)).member("firstRow").names) == ["Name"]


@pytest.mark.parametrize(
    "query",
    [
        "@trim(concat(' SELECT ', 'kept'))",
        "@formatDateTime('2025-03-01', 'yyyy dd dd')",
        "@replace(triggerBody().fileName, 'old text', 'new text')",
        "@" + "".join(f"if(equals(guid(), ''), 'one of many {n}', " for n in range(40)) + "''" + ")" * 40,
    ],
    ids=["result", "format", "escapes", "widening"],
)
def test_no_cache_of_values_keeps_a_factory_alive(query):
    lookup = read_after("", query)
    assert value_of(lookup.query).forms
    factory = weakref.ref(lookup.factory)
    del lookup
    gc.collect()
    assert factory() is None


@pytest.mark.parametrize(
    ("format", "kind"),
    [
        ("yyyy-MM-dd", "a date"),
        ("yyyy-01-01", "a date"),
        ("yyyy-MM-dd''T''HH:mm:ss''Z''", "a date"),
        ('yyyy-MM-dd"T"HH:mm', "a date"),
        ("yyyyMMdd", None),
        ("yyyy-1", None),
        ("yyyy/100", None),
        (r"\''yyyy-MM-dd\''", None),
        (r"\"yyyy-MM-dd\"", None),
    ],
)
def test_which_formats_give_a_date_that_needs_quotes(format, kind):
    assert plain_text_from(parse(f"@utcNow('{format}')")) == kind


def test_equal_arrays_keep_the_places_of_their_own_items():
    for query in ("@createArray('SELECT a')[0]", "@createArray(  'SELECT a')[0]"):
        (template,) = value_of(read_after("", query).query).templates
        assert template.location_of((0, 6)).span[0] == query.index("SELECT")
