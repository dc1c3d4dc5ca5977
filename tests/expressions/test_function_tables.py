"""Each row of the tables behind the functions."""

import pytest

from adflint.expressions.errors import EvaluationError
from adflint.expressions.evaluator import evaluate
from adflint.expressions.functions import FUNCTIONS
from adflint.expressions.parser import parse
from adflint.expressions.types import BY_KIND


def result(code):
    return evaluate(parse(f"@{code}"), None)


@pytest.mark.parametrize(
    ("unit", "later"),
    [
        ("Second", "2025-01-01 00:00:01"),
        ("Minute", "2025-01-01 00:01:00"),
        ("Hour", "2025-01-01 01:00:00"),
        ("Day", "2025-01-02 00:00:00"),
        ("Week", "2025-01-08 00:00:00"),
        ("Month", "2025-02-01 00:00:00"),
        ("Year", "2026-01-01 00:00:00"),
    ],
)
def test_each_unit_of_time(unit, later):
    assert result(f"addToTime('2025-01-01', 1, '{unit}', 'yyyy-MM-dd HH:mm:ss')") == later


@pytest.mark.parametrize(
    ("name", "index", "value"),
    [
        ("addtotime", 0, "soon"),
        ("addtotime", 2, "Days"),
        ("addtotime", 3, "'open"),
        ("convertfromutc", 1, "Nowhere"),
        ("converttimezone", 1, "Nowhere"),
        ("converttimezone", 2, "Nowhere"),
    ],
)
def test_each_argument_of_a_date_function_that_is_checked_by_itself(name, index, value):
    with pytest.raises(EvaluationError):
        FUNCTIONS[name].check_limits(FUNCTIONS[name].overloads[0], index, value)


@pytest.mark.parametrize(("letter", "following"), ["øp", "łm", "đe", "æb", "œp", "ßt"])
def test_a_letter_without_a_decomposition_sorts_with_its_base(letter, following):
    assert result(f"less('{letter}', '{following}')")


@pytest.mark.parametrize(("word", "value"), [("true", True), ("false", False), ("null", None), ("undefined", None)])
def test_the_keywords_of_json(word, value):
    assert result(f"json('[{word}]')") == [value]


@pytest.mark.parametrize(
    ("name", "given", "converter"),
    [
        ("range", ["string", "int"], "int"),
        ("add", ["float", "string"], "int"),
        ("not", ["int"], "bool"),
        ("trim", ["int"], "string"),
        ("xpath", ["string", "string"], "xml"),
    ],
)
def test_the_conversion_that_help_offers(name, given, converter):
    with pytest.raises(EvaluationError) as raised:
        FUNCTIONS[name].match([BY_KIND[kind] for kind in given])
    assert f"wrap it in {converter}()" in raised.value.help


def test_each_signature_can_be_read():
    assert all(function.overloads for function in FUNCTIONS.values())


@pytest.mark.parametrize("kind", ["object", "binary", "xml"])
def test_what_counts_as_an_object(kind):
    assert FUNCTIONS["empty"].match([BY_KIND[kind]])
