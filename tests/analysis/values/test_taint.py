"""Each source of taint, and what each function does to it."""

import pytest

from adflint.analysis.values.queries import value_of
from adflint.analysis.values.taint import Source
from adflint.analysis.values.transfers import TRANSFERS
from adflint.api.examples import activity, dataset, evaluating, pipeline, reference, trigger
from adflint.catalog.activities import ACTIVITIES
from adflint.expressions.functions import FUNCTIONS
from adflint.expressions.signatures import Effect
from adflint.sql.lexer import HOLE
from adflint.testing import factory_of

X = "pipeline().parameters.x"


def value(expression, *steps):
    """`x` is the name of an uploaded file."""
    files = (
        pipeline(*steps, evaluating(f"@{expression}"), parameters={"x": "string"}),
        trigger("Upload", "BlobEventsTrigger", arguments={"x": "@triggerBody().fileName"}),
        dataset("File", "Json", parameters={"name": "string"}, location={"fileName": "@dataset().name"}),
        dataset("Page", "RestResource"),
        pipeline(
            activity(
                "Return",
                "SetVariable",
                variableName="pipelineReturnValue",
                setSystemVariable=True,
                value=[{"key": "k", "value": {"type": "Expression", "content": f"@{X}"}}],
            ),
            name="Child",
            parameters={"x": "string"},
        ),
    )
    return value_of(factory_of(*files).pipelines.get("Load").activities.get("Use").settings["baseParameters"]["x"])


UPLOADED = reference("Dataset", "File", name=f"@{X}")
FIXED = reference("Dataset", "File", name="a.json")
CHILD = {"pipeline": reference("Pipeline", "Child"), "parameters": {"x": f"@{X}"}}


@pytest.mark.parametrize(
    ("type", "settings", "member", "source"),
    [
        ("Script", {}, "output.resultSets[0].rows[0].a", Source.ROWS),
        ("Script", {}, "output.outputParameters.a", Source.ROWS),
        ("Script", {}, "output.outputLogs", Source.ROWS),
        ("Script", {}, "output.resultSets[0].rowCount", None),
        ("AzureDataExplorerCommand", {}, "output.value[0].a", Source.ROWS),
        ("AzureDataExplorerCommand", {}, "output.count", None),
        ("Lookup", {"dataset": FIXED}, "output.firstRow.a", Source.ROWS),
        ("Lookup", {"dataset": UPLOADED}, "output.value[0].a", Source.OUTSIDE_ROWS),
        ("Lookup", {"dataset": reference("Dataset", "Page")}, "output.firstRow.a", Source.REPLY),
        ("GetMetadata", {"dataset": UPLOADED, "fieldList": ["itemName"]}, "output.itemName", Source.EVENT_FILE),
        ("GetMetadata", {"dataset": FIXED, "fieldList": ["itemName"]}, "output.itemName", None),
        ("GetMetadata", {"dataset": FIXED, "fieldList": ["structure"]}, "output.structure[0].name", Source.ROWS),
        ("GetMetadata", {"fieldList": ["childItems"]}, "output.childItems[0].name", Source.LISTED_NAME),
        ("Validation", {}, "output.childItems[0].name", Source.LISTED_NAME),
        ("WebActivity", {}, "output.a", Source.REPLY),
        ("WebActivity", {}, "output.nextLink", Source.REPLY_LINK),
        ("WebActivity", {"url": "https://a.vault.azure.net/secrets/b"}, "output.value", Source.VAULT_SECRET),
        ("WebActivity", {}, "output.access_token", Source.TOKEN),
        ("Filter", {"items": f"@createArray({X})"}, "output.value[0]", Source.EVENT_FILE),
        ("SetVariable", {"value": f"@{X}"}, "output.value", Source.EVENT_FILE),
        ("Fail", {"message": f"@{X}"}, "output.message", Source.EVENT_FILE),
        ("ExecutePipeline", CHILD, "output.pipelineReturnValue.k", Source.EVENT_FILE),
        ("Copy", {}, "output.errors[0].message", Source.ERROR_MESSAGE),
        ("Copy", {}, "output.rowsCopied", None),
        ("DatabricksNotebook", {}, "output.runError", Source.ERROR_MESSAGE),
        ("Wait", {}, "error.message", Source.ERROR_MESSAGE),
    ],
)
def test_sources(type, settings, member, source):
    holes = value(f"activity('A').{member}", activity("A", type, **settings)).holes()
    assert {hole.origin.source for hole in holes} == ({source} if source else set())


def test_the_types_that_give_rows_are_all_tried():
    assert {name for name, spec in ACTIVITIES.items() if spec.rows} == {"Script", "AzureDataExplorerCommand"}


RECORD = f"""json(concat('{{"a": "<', {X}, '>"}}'))"""
LIST = f"createArray(concat('<', {X}, '>'))"
DOUBLED = f"replace({X}, '''', '''''')"
# A function without its effect gives a lone hole that has no escapes.
KEPT_TEXTS = {
    "concat": (f"concat('<', {X}, '>')", "<_>"),
    "if": (f"if(true, concat('<', {X}, '>'), 'a')", "<_>"),
    "coalesce": (f"coalesce(null, concat('<', {X}, '>'))", "<_>"),
    "string": (f"string({LIST})", '["<_>"]'),
    "trim": (f"trim(concat(' <', {X}, '> '))", "<_>"),
    "tolower": (f"toLower(concat('A', {X}))", "a_"),
    "toupper": (f"toUpper(concat('a', {X}))", "A_"),
    "replace": (f"replace('<a>', 'a', {X})", "<_>"),
    "createarray": (f"{LIST}[0]", "<_>"),
    "array": (f"array(concat('<', {X}, '>'))[0]", "<_>"),
    "join": (f"join(array({X}), ',')", "_,_"),
    "json": (f"{RECORD}.a", "<_>"),
    **{name: (f"{name}({LIST})", "<_>") for name in ("first", "last")},
    **{name: (f"{name}({LIST}, 1)[0]", "<_>") for name in ("take", "skip")},
    **{name: (f"{name}({LIST})[0]", "<_>") for name in ("sort", "reverse")},
    **{name: (f"{name}({LIST}, {LIST})[0]", "<_>") for name in ("union", "intersection")},
    **{name: (f"{name}({RECORD}, 'b', 1).a", "<_>") for name in ("setproperty", "addproperty")},
}
SAFE_FROM_QUOTES = {
    **{name: f"{name}(replace({X}, '''', ''), 0, 1)" for name in ("substring", "slice")},
    "split": f"split({X}, '''')[0]",
    **{name: f"{name}({X})" for name in ("base64", "encodebase64", "datauri", "uricomponent", "encodeuricomponent")},
    **{name: f"{name}(base64({DOUBLED}))" for name in ("base64tostring", "decodebase64", "datauritostring")},
    **{name: f"{name}(uriComponent({DOUBLED}))" for name in ("uricomponenttostring", "decodeuricomponent")},
}


def test_each_function_with_an_effect_is_tried_and_each_effect_has_a_transfer():
    assert {name for name, it in FUNCTIONS.items() if it.effect} == {*KEPT_TEXTS, *SAFE_FROM_QUOTES}
    assert set(Effect) - set(TRANSFERS) == {Effect.CONCATENATE, Effect.CHOOSE, Effect.RECASE}


@pytest.mark.parametrize(("expression", "text"), KEPT_TEXTS.values(), ids=KEPT_TEXTS)
def test_a_function_keeps_the_text_around_taint(expression, text):
    (form,) = value(expression).forms
    assert form.text.replace(HOLE, "_") == text


@pytest.mark.parametrize("expression", SAFE_FROM_QUOTES.values(), ids=SAFE_FROM_QUOTES)
def test_a_function_makes_or_keeps_an_escape(expression):
    (hole,) = value(expression).holes()
    assert "'" in hole.escapes.absent | hole.escapes.doubled


@pytest.mark.parametrize(
    ("name", "carried"),
    [
        *(("replace", "ac"), ("if", "bc"), ("concat", "abc"), ("join", "abc"), ("formatdatetime", "b")),
        *((name, "a") for name in ("split", "substring", "take", "skip", "slice", "sort", "xpath")),
        *((name, "") for name in ("equals", "length", "variables", "guid", "range", "body", "parameters")),
    ],
)
def test_which_arguments_reach_the_result(name, carried):
    assert "".join(FUNCTIONS[name].carried("abc")) == carried


@pytest.mark.parametrize(
    ("trait", "names"),
    [
        ("searches", "replace split contains indexof lastindexof startswith endswith"),
        ("parses", "int float bool json xml"),
        ("gives_id", "guid"),
        ("event_path", "trigger triggerbody triggeroutputs"),
    ],
)
def test_which_functions_have_a_trait(trait, names):
    assert {name for name, function in FUNCTIONS.items() if trait in function.traits} == set(names.split())
