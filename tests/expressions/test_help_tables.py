"""Each row of the tables that explain a faulty expression, against lists that are kept apart from them."""

import pytest

from adflint.expressions.errors import ExpressionSyntaxError
from adflint.expressions.parser import parse
from adflint.expressions.types import BY_KIND
from adflint.expressions.unknown_functions import unknown_function


def mistake(string):
    with pytest.raises(ExpressionSyntaxError) as raised:
        parse(string)
    return raised.value


def pairs(text):
    return [tuple(pair.split()) for pair in text.split(",")]


OPERATORS = (
    "+ add, - sub, * mul, / div, % mod, & concat, < less, <= lessOrEquals, > greater, >= greaterOrEquals, ! not, "
    "?? coalesce, = equals, == equals, === equals, != not(equals, !== not(equals, <> not(equals, && and, and and, "
    "|| or, | or, or or"
)


@pytest.mark.parametrize(("operator", "function"), pairs(OPERATORS))
def test_an_operator_is_given_its_function(operator, function):
    assert mistake(f"@item() {operator} item()").help.startswith(f"Write {function}(")


@pytest.mark.parametrize(
    ("written", "replacement"),
    [
        *((word, "null") for word in ("None", "nil", "undefined")),
        *((name, f"{name}()") for name in ("pipeline", "item", "dataset", "linkedService", "trigger", "triggerBody")),
        *((name, f"{name}()") for name in ("utcNow", "guid")),
        *((f"{mark}a{mark}", "'a'") for mark in '"`\u00b4\u2018\u2019\u201c\u201d'),
    ],
)
def test_a_value_is_rewritten(written, replacement):
    assert mistake(f"@string({written})").replacement == replacement


@pytest.mark.parametrize("word", ["true", "false", "null"])
def test_a_keyword_is_no_function(word):
    assert mistake(f"@{word}()").help == "Drop the parentheses."


@pytest.mark.parametrize(("string", "closer"), [("@trim('a'", ")"), ("@item()[0", "]"), ("@{item()", "}")])
def test_each_bracket_has_its_closer(string, closer):
    assert mistake(string).help.startswith(f"Add '{closer}'")


def test_each_kind_has_its_phrase():
    assert ", ".join(it.phrase for it in BY_KIND.values()) == (
        "a string, an integer, a float, a bool, an array, an object, binary content, XML, null"
    )


RENAMED = (
    "toBoolean bool, nvl coalesce, fromUTC convertFromUtc, toUTC convertToUtc, day dayOfMonth, divide div, "
    "isBlank empty, eq equals, double float, toDate formatDateTime, gt greater, ge greaterOrEquals, newId guid, "
    "iif if, toLong int, parseJson json, size length, lt less, le lessOrEquals, greatest max, least min, "
    "multiply mul, str string, minus sub, substr substring, left take, lower toLower, upper toUpper, now utcNow, "
    "variable variables"
)
REWRITTEN = (
    "sum add(, startOfWeek dayOfWeek(, endOfMonth startOfMonth(, dateAdd addToTime(, subDays subtractFromTime(, "
    "dateDiff ticks(, startOfYear yyyy-01-01, year int(formatDateTime(, today utcNow(, format concat(, in contains(, "
    "equalsIgnoreCase toLower(, isNull equals(value, isNotNull not(equals(value, ne not(equals(a, nullIf if(equals(, "
    "case if(condition, locate indexOf(, concatWS join(, createObject json(, abs max(, "
    "globalParameters .globalParameters., parameter .parameters., random rand(, right substring(, ltrim both, "
    "lpad Pad, distinct union(, append Append, cast Convert, filter Filter, map ForEach, regexMatch regular, "
    "round notebook"
)


@pytest.mark.parametrize(("name", "own"), pairs(RENAMED))
def test_a_function_of_another_language_is_renamed(name, own, monkeypatch):
    monkeypatch.setattr("adflint.expressions.unknown_functions.nearest", lambda *_: None)  # No lucky guesses.
    assert unknown_function(name).replacement == own


@pytest.mark.parametrize(("name", "advice"), pairs(REWRITTEN))
def test_a_function_of_another_language_has_advice(name, advice):
    error = unknown_function(name)
    assert advice in error.help
    assert error.replacement is None
