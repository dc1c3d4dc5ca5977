"""Each row of the tables of `parameterize`, against lists that are kept apart from those tables."""

import pytest

from adflint.analysis.clones.mergeable import copy_variation
from adflint.api.examples import File, activity, dataset, pipeline, reference, wait
from adflint.refactor.parameterize.columns import Generalization
from adflint.refactor.parameterize.datasets.naming import differences, general_name
from adflint.refactor.parameterize.lookups import ListStore
from adflint.refactor.parameterize.names import Namer
from adflint.refactor.parameterize.obstacles import unreadable_file
from adflint.refactor.parameterize.pipelines import PipelineMerger
from adflint.refactor.parameterize.proof import FAILS, Trial, difference
from adflint.refactor.parameterize.workbench import Workbench
from adflint.simulation.scenario import Scenario
from adflint.testing import factory_of
from tests.refactor.parameterize.scenes import ANY_TABLE, STORE, copy


def datasets(*files):
    return list(factory_of(pipeline(), *files).datasets)


def text_file(name, **settings):
    return dataset(name, "DelimitedText", location={"fileName": "a"}, **settings)


@pytest.mark.parametrize(("delimiter", "word"), [(",", "Csv"), ("\t", "Tsv"), (";", "SemicolonCsv"), ("|", "PipeCsv")])
def test_a_delimiter_names_the_format(delimiter, word):
    assert general_name(datasets(text_file("A", columnDelimiter=delimiter))) == f"Store_{word}"


@pytest.mark.parametrize(
    ("key", "value", "word"),
    [
        ("firstRowAsHeader", True, "Header"),
        ("quoteChar", "%", "Quote"),
        ("escapeChar", "%", "Escape"),
        ("encodingName", "%", "Encoding"),
        ("compressionCodec", "%", "Compression"),
        ("rowDelimiter", "%", "Rows"),
        ("columnDelimiter", "%", "Columns"),
        ("folderPath", "a", "Folder"),
        ("fileName", "a", "File"),
        ("sheetName", "a", "Sheet"),
        ("compressionCodec", "gzip", "gzip"),
        ("encodingName", "UTF-16", "UTF16"),
        ("type", "ZipDeflate", "ZipDeflate"),
        ("escapeChar", '"', "QuoteEscape"),
        ("escapeChar", "'", "ApostropheEscape"),
        ("escapeChar", "\\", "BackslashEscape"),
        ("escapeChar", "~", "TildeEscape"),
        ("escapeChar", "^", "CaretEscape"),
        ("rowDelimiter", "\n", "LfRows"),
        ("rowDelimiter", "\r\n", "CrLfRows"),
    ],
)
def test_the_word_that_tells_a_dataset_from_its_twin(key, value, word):
    one = text_file("A")
    one.content["properties"]["typeProperties"][key] = value
    assert differences(*datasets(one, text_file("B"))) == {key: word}


@pytest.mark.parametrize(
    ("key", "role"), [("inputs", "source"), ("source", "source"), ("outputs", "sink"), ("sink", "sink")]
)
def test_a_column_can_say_which_end_of_a_copy_it_is_for(key, role):
    def member(name):
        ends = {end: [reference("Dataset", "A", size=name if end == key else "x")] for end in ("inputs", "outputs")}
        settings = {key: {"parameters": {"size": name}}} if key not in ends else {}
        return activity(name, "Copy", extra=ends, **settings)

    (load,) = factory_of(pipeline(member("a"), member("b"))).pipelines
    (column,) = Generalization(list(map(copy_variation, load.activities)), ["a", "b"]).columns
    assert f"{role}Size" in column.candidates


@pytest.mark.parametrize(("values", "kind"), [("ab", "string"), ((1, 2), "int"), ((0.5, 1.5), "float")])
def test_the_type_of_a_new_parameter(values, kind):
    steps = ([activity("Run", "DatabricksNotebook", baseParameters={"size": it})] for it in values)
    factory = factory_of(*(pipeline(*it, name=f"Load{at}") for at, it in enumerate(steps)))
    PipelineMerger(list(factory.pipelines), {}, bench := Workbench(factory), Namer()).merge()
    (shared,) = bench.made()
    assert shared.parameters.get("size").type == kind


@pytest.mark.parametrize(("value", "code"), [({}, "json(x)"), (1, "int(x)"), (0.5, "float(x)"), ("a", "x")])
def test_a_value_is_read_back_from_the_text_of_a_table(value, code):
    assert ListStore(*datasets(dataset("Lists", "AzureSqlTable", table="lists"))).decoding("x", value) == code


@pytest.mark.parametrize("folder", ["pipeline", "dataflow", "dataset", "linkedService"])
def test_the_broken_files_that_may_refer_to_a_dataset(folder):
    factory = factory_of(pipeline(), File(f"{folder}/Broken.json", "{"))
    assert bool(unreadable_file(factory)) is (folder != "linkedService")


def test_the_plan_says_what_changes_in_monitoring(repository):
    repository.add(STORE, ANY_TABLE, pipeline(*map(copy, "ABC")), *(pipeline(copy(it), name=f"Get{it}") for it in "DE"))
    plan = repository.run("parameterize", "--copies", "--pipelines").stdout
    assert "3 Copy activities become 1 loop" in plan
    assert "runs of the shared pipelines" in plan
    assert "A loop's copies all have one name" in plan


def test_a_trial_can_have_an_activity_fail():
    factory = factory_of(pipeline(wait("A")))
    assert difference(factory, factory, Trial("Load", "Load"), {}) is None
    assert "other work" in difference(factory, factory, Trial("Load", "Load", Scenario(activities={"A": FAILS})), {})
