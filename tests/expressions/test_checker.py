import pytest

from adflint.expressions.checker import check, constant
from adflint.expressions.errors import ProblemKind
from adflint.expressions.parser import parse
from adflint.expressions.tree import Call
from adflint.expressions.types import INT, STRING, array_of, closed_object, map_of, open_object
from adflint.expressions.values import UNKNOWN

ROW = closed_object({"Name": STRING, "Count": INT}, label="The row")


ITEM = open_object({"row": ROW, "rows": array_of(ROW), "tags": map_of(STRING)})


def checked(string):
    term = parse(string)
    return check(term, {it: ITEM for it in term.walk() if isinstance(it, Call) and it.function == "item"})


@pytest.mark.parametrize(
    ("string", "name"),
    [
        ("@{item().row.count}", "string"),
        ("@item().ROW['count']", "int"),
        ("@item().rows[item().n].name", "string"),
        ("@item().tags.anything", "string"),
        ("@item().other.anything[0]", "any"),
        ("@item().row?.absent", "any"),
        ("@item()?.row?.count", "int or null"),
        ("@coalesce(item()?.row?.count, 0)", "int"),
        ("@add(item().row.count, 1)", "int"),
        ("@add(item().n, 1)", "int or float"),
        ("@add(item().n, 0.5)", "float"),
        ("@first(split(item().n, ','))", "string or null"),
        ("@take(item().rows, 1)", "array of object"),
        ("@if(item().n, 'a', 1)", "string or int"),
        ("@if(true, item().row.count, 'a')", "int"),
        ("@union(split(item().n, ','), createArray('a'))", "array of string"),
        ("@json('[[1]]')", "array of array of int"),
        ("@json(item().n)", "any"),
    ],
)
def test_type(string, name):
    result = checked(string)
    assert (result.type.name, result.problems) == (name, ())


@pytest.mark.parametrize(
    ("string", "kind", "at", "replacement"),
    [
        ("@length(toUper(item().n))", ProblemKind.UNKNOWN_FUNCTION, "toUper", "toUpper"),
        ("@add(toString(1), 1)", ProblemKind.DATA_FLOW_FUNCTION, "toString", "string"),
        ("@add(trim(), 1)", ProblemKind.ARGUMENT_COUNT, "trim", None),
        ("@not(add(item().row.name, 1))", ProblemKind.ARGUMENT_TYPE, "item().row.name", None),
        ("@greater(utcNow(), 1)", ProblemKind.ARGUMENT_TYPE, "1", None),
        ("@item().rows.name", ProblemKind.ACCESSOR_TYPE, "name", None),
        ("@not(item().row.cuont.x)", ProblemKind.MISSING_MEMBER, "cuont", "Count"),
        ("@item().row['cuont']", ProblemKind.MISSING_MEMBER, "'cuont'", "'Count'"),
        ("@json('{}').k", ProblemKind.VALUE, "k", None),
        ("@mod(item().n, 0)", ProblemKind.VALUE, "0", None),
        ("@rand(2, 1)", ProblemKind.VALUE, "rand(2, 1)", None),
        ("@getPastTime(item().n, 'Hours')", ProblemKind.TIME_UNIT, "'Hours'", "'Hour'"),
        ("@utcNow('H')", ProblemKind.DATE_FORMAT, "'H'", "'%H'"),
        ("@convertFromUtc(utcNow(), 'Indian Standard Time')", ProblemKind.TIME_ZONE, None, "'India Standard Time'"),
        ("@or(item().a, item().b, item().c)", ProblemKind.UNDOCUMENTED, "or", None),
    ],
)
def test_one_cause_gives_one_problem(string, kind, at, replacement):
    (problem,) = checked(string).problems
    assert (problem.kind, problem.replacement) == (kind, replacement)
    assert at in (None, string[slice(*problem.span)])


def test_a_missing_member_carries_its_object():
    (problem,) = checked("@item().rows[0].id").problems
    assert (problem.target, problem.message) == (ROW, "The row has no member 'id'.")


@pytest.mark.parametrize("string", ["@if(equals(1, 1), 0, nosuch())", "@and(false, trim())", "@coalesce(1, div(1, 0))"])
def test_a_skipped_argument_cannot_fail(string):
    result = checked(string)
    assert (len(result.problems), len(result.dormant)) == (0, 1)


def test_constants():
    assert constant(parse("a@{add(1, 2)}")) == "a3"
    assert constant(parse("@if(true, 'taken', item())")) == "taken"


@pytest.mark.parametrize(
    "string",
    [
        "@utcNow('yyyy')",
        "@guid()",
        "@rand(1, 2)",
        "@pipeline().parameters.p",
        "@dayOfWeek('10:30')",
        "@" + "replace(" * 12 + "'a'" + ", 'a', 'aaaaaaaaaa')" * 12,
    ],
)
def test_no_constant_comes_from_the_clock_chance_the_scope_or_too_much_work(string):
    result = checked(string)
    assert constant(parse(string)) is UNKNOWN
    assert result.problems == ()
