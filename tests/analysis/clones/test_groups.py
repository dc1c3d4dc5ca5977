import pytest

from adflint.analysis.clones.activities import copy_clones
from adflint.analysis.clones.clone_key import STRUCTURAL as _STRUCTURAL
from adflint.analysis.clones.datasets import dataset_key, movable_settings
from adflint.analysis.clones.groups import Clones, with_peers
from adflint.api.examples import activity, dataset, pipeline, reference, wrapped
from adflint.testing import factory_of


def listing(*rows):
    return Clones(list(rows), [list(row.items()) for row in rows]).listing()


def test_lists_each_difference_once():
    rows = ({"same": "x", "from": name, "to": name} for name in "abcd")
    assert listing(*rows) == '[{"from": "a"}, {"from": "b"}, {"from": "c"}, ...]'


def test_never_lists_what_may_be_a_secret():
    rows = ({"password": word, "url": f"https://example.org?sig={word}"} for word in ("first", "second"))
    shown = listing(*rows)
    assert "first" not in shown
    assert "second" not in shown


def test_copies_to_cloned_datasets_are_clones():
    tables = ("Invoice", "Payment", "Refund")
    copies = (activity(f"Copy {it}", "Copy", extra={"outputs": [reference("Dataset", it)]}) for it in tables)
    factory = factory_of(pipeline(*copies), *(dataset(it, "AzureSqlTable", table=it) for it in tables))
    (clones,) = copy_clones(factory.pipelines.get("Load").block)
    assert list(clones.differences) == ["tableName"]


def test_only_members_with_a_peer_get_a_closer_look():
    words = ["a", "bb", "c", "dd", "e", "fff"]
    assert with_peers(words, len) == ["a", "bb", "c", "dd", "e"]


def clones_among(*settings):
    copies = (activity(f"Copy {number}", "Copy", **it) for number, it in enumerate(settings))
    return copy_clones(factory_of(pipeline(*copies)).pipelines.get("Load").block)


def test_how_copies_were_saved_does_not_keep_them_apart():
    (clones,) = clones_among(
        {"source": {"query": "@concat('it''s', item().a)"}},
        {"Source": {"Query": wrapped("@CONCAT( 'b', item()['A'] )")}, "enableStaging": False},
        {"source": {"query": "@concat('c',item().a)", "columns": []}},
    )
    assert clones.values == [[("text", "it's")], [("text", "b")], [("text", "c")]]


def test_the_names_that_expressions_read_are_no_constants():
    assert clones_among(*({"source": {"query": f"x '@{{variables('{it}')}}'"}} for it in "abc")) == []


STRUCTURAL = """type referenceName variableName method state onInactiveMarkAs policy writeBehavior tableOption
    copyBehavior translator fieldList partitionOption""".split()  # noqa: SIM905


@pytest.mark.parametrize("key", STRUCTURAL)
def test_clones_agree_in_what_takes_no_expression(key):
    assert clones_among(*({"sink": {"other": it}} for it in "abc"))
    assert not clones_among(*({"sink": {key: it}} for it in "abc"))
    assert len(STRUCTURAL) == len(_STRUCTURAL)


@pytest.mark.parametrize(
    ("one", "other", "is_same"),
    [
        (
            {"structure": wrapped("a")},
            {"Structure": "a", "lastPublishTime": "2024", "parameters": {}},
            True,
        ),
        ({"structure": None}, {}, False),
        ({"typeProperties": {"table": "A", "firstRowAsHeader": False}}, {}, False),
        ({"schema": {"properties": {"id": {}}}}, {"schema": {"properties": {"ID": {}}}}, False),
        ({"parameters": {"a": {"type": "string"}}}, {"parameters": {"A": {"type": "string"}}}, False),
    ],
)
def test_datasets_merge_only_where_they_are_surely_the_same(one, other, is_same):
    files = [dataset(name, "AzureSqlTable", table=name) for name in "AB"]
    for file, properties in zip(files, (one, other), strict=True):
        file.content["properties"].update(properties)
    first, second = (dataset_key(it, movable_settings(it)) for it in factory_of(pipeline(), *files).datasets)
    assert (first == second) is is_same
