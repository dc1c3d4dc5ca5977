import os
import random
from functools import partial

import pytest

from adflint.dataflows import tree
from adflint.dataflows.parser import MAX_DEPTH, parse
from adflint.dataflows.tree import ScriptError

parse_script, parse_expression = partial(parse, start="script"), partial(parse, start="expression")
SCRIPT = r"""parameters{
    region as string ('north'),
    rate as decimal(10,2) (1.5),
    top as integer (5),
    tags as string[] (['a']),
    names as [string,string]
}
source(output(
        id as integer '000',
        {Cost Center} as string,
        seen as timestamp 'yyyy-MM-dd\'T\'HH:mm' 'en-GB',
        lines as (sku as string, price as decimal(19,4))[]
    ),
    wildcardPaths:['in/*.csv'], /* not 'closed */
    query: ("select * from t where r = '{$region}'")) ~> orders
orders split(id > $top, disjoint: false)~> sized@(big, small)
sized@big, sized@small union(byName: true) ~> both
both derive(each(match(type == 'string'), $$ + '_x' = trim($$)), n = :m * -2L, m := rates#lookup(id).rate) ~> wide
wide sink(store: 'cache', keys:['id']) ~> rates"""


def test_reads_parameters_and_statements():
    script = parse_script(SCRIPT)
    assert [(p.name, p.type, bool(p.children)) for p in script.parameters] == [
        ("region", "string", True),
        ("rate", "decimal", True),
        ("top", "integer", True),
        ("tags", "array", True),
        ("names", "map", False),
    ]
    source, split, union, _, sink = script.statements
    assert [(c.children[0].name, c.name) for c in source.clause("output").children] == [
        ("id", "integer"),
        ("Cost Center", "string"),
        ("seen", "timestamp"),
        ("lines", "array"),
    ]
    assert [branch.name for branch in split.branches] == ["big", "small"]
    assert [(stream.name, stream.branch) for stream in union.inputs] == [("sized", "big"), ("sized", "small")]
    assert (union.flag("byName"), split.flag("disjoint"), sink.setting("store")) == (True, False, "cache")


def test_offsets_reach_into_interpolated_strings():
    uses = [e for e in parse_script(SCRIPT).walk() if isinstance(e, tree.ParameterUse)]
    assert [SCRIPT[use.start : use.end] for use in uses] == ["$region", "$top"]


@pytest.mark.parametrize(
    ("source", "value"),
    [(r"'it\'s'", "it's"), ("'{$a}'", "{$a}"), (r"`(\d+)`", r"(\d+)"), ('"{a: 1}"', "{a: 1}"), ('"{$a}"', None)],
)
def test_string_values(source, value):
    assert parse_expression(source).value == value


@pytest.mark.parametrize(
    "statement",
    [
        "a pivot(groupBy(team), pivotBy(place, ['x']), {} = count(), columnNaming: '$V$N', lateral: true)",
        "a window(over(k), asc(d, true), startRowOffset: -7L, mean = round(avg(p), 2))",
        "a parse(doc = body ? (id as integer, tags as string[]), format: 'json')",
        "a stringify(doc = body ? string, format: 'json')",
        "a derive(s = @(x = 1.5e3, y = @(z = b.{c d}[1].e)), m = ['k' -> 1], t = reduce(l, 0, #acc + #item, #result))",
        "a select(mapColumn(each(patternMatch(`(.*)_x`), $1 = $$), k = s@big@k, as, parameters))",
        "a, b join(a@{k 1} <=> b@k && x === y || !(p ^ q), joinType:'left')",
        "a cast(output(ok as boolean ['y', 'n'], größe as double '#,##0' 'de'), errors: true)",
        "input(output(k as string), order: 0)",
        "a output()",
        "a alterRow(upsertIf(true()),)",
        "a filter(1st_name == 'x' // why\n)",
    ],
)
def test_accepts(statement):
    assert [s.name for s in parse_script(statement + " ~> out").statements] == ["out"]


@pytest.mark.parametrize(
    ("text", "message", "at", "definite"),
    [
        ("a filter((x) ~> b\nb sink()) ~> c", "never closed", "(", True),
        ("a filter(x)) ~> b", "closes nothing", ")", True),
        ("a filter(in([1, x)) ~> b", "never closed", "[", True),
        ("a filter(x == 'y) ~> b", "string is never closed", "'", True),
        ("a filter(x /* y) ~> b", "comment is never closed", "/", True),
        ("a filter(x >) ~> b", "no value after", ">", True),
        ("a filter(&& x) ~> b", "no value before", "&&", True),
        ("a filter(x)\nb sink() ~> c", "has no name", ")", True),
        ("a filter(x) ~>", "has no name", "~>", True),
        ("a sink(x: true y: false) ~> b", "comma is missing", "y", True),
        ("source(output(x as string y as date)) ~> b", "comma is missing", "y", True),
        ("a derive(x = 1 {y z} = 2) ~> b", "comma is missing", "{y z}", True),
        ("a filter(x between y) ~> b", "not understood", "between", False),
        ("a filter(x ; y) ~> b", "not understood", ";", False),
    ],
)
def test_errors(text, message, at, definite):
    with pytest.raises(ScriptError, match=message) as raised:
        parse_script(text)
    assert (text[slice(*raised.value.span)], raised.value.definite) == (at, definite)


def test_depth_limit():
    assert parse_expression("(" * MAX_DEPTH + "1" + ")" * MAX_DEPTH).span == (0, 2 * MAX_DEPTH + 1)
    with pytest.raises(ScriptError, match="nest more than") as raised:
        parse_expression("(" * 5000 + "1" + ")" * 5000)
    assert not raised.value.definite


def test_damaged_scripts_parse_or_fail_cleanly():
    """ADFLINT_FUZZ_COUNT sets the number of scripts."""
    chance = random.Random(7)
    pieces = [*"()[]{}'\"`\\@$#:=,.?!-\n\0é", "~>", "/*", "*/", " as ", "@(", "parameters{", "->", ":="]
    for _ in range(int(os.environ.get("ADFLINT_FUZZ_COUNT", "300"))):
        text = SCRIPT
        for _ in range(chance.randint(1, 3)):
            at = chance.randrange(len(text) + 1)
            text = text[:at] + chance.choice([*pieces, ""]) + text[at + chance.choice([0, 0, 1, 5, 400]) :]
        try:
            spans = [element.span for element in parse_script(text).walk()]
        except ScriptError as error:
            spans = [error.span]
        assert all(0 <= start <= end <= len(text) for start, end in spans), text


def test_empty_brackets_count_as_a_default():
    script = parse_script("parameters{ since as string (), top as integer } source() ~> orders")
    assert [(it.name, bool(it.children)) for it in script.parameters] == [("since", True), ("top", False)]
