"""Seeded random expressions. Set ADFLINT_FUZZ_COUNT to try more of them."""

import os
import random

from adflint.expressions.checker import check
from adflint.expressions.errors import EvaluationError, ExpressionSyntaxError, ProblemKind, UnknownValue
from adflint.expressions.functions import FUNCTIONS
from adflint.expressions.parser import parse
from adflint.expressions.strings import is_expression, quote
from adflint.expressions.types import ANY, type_of_value
from adflint.expressions.values import UNKNOWN, identity, kind_of

COUNT = int(os.environ.get("ADFLINT_FUZZ_COUNT", "2000"))
CALLABLE = [function for function in FUNCTIONS.values() if function.run]
BY_NAME = {
    "timestamp": ["2021-02-28T23:59:59.9999999Z", "0001-01-01", "9999-12-31 23:59Z", "3/4/21 5 pm", "2021-6-1 1:00-09"],
    "format": ["yyyy-MM-dd", "o", "", "D", "%h", "ss.FF", "N", "'open"],
    "unit": ["Year", "month", "Second", "Days"],
    "timeZone": ["UTC", "Tokyo Standard Time", "Alaskan Standard Time", "Europe/Oslo", "Mars"],
    "path": ["/r/a", "count(//a)", "//@k", "//comment()", "/", "namespace::*", "0 div 0", "$v", "x:y"],
    "uri": ["data:,a%20b", "data:text/xml;base64,PHIvPg==", "data:;base64,!"],
}
STRINGS = [
    "",
    "a",
    "k",
    "12",
    "-1.5",
    "true",
    "ß😀",
    "\ud800",
    "\0",
    "it's",
    "a,b",
    "YQ==",
    "%ff",
    "<r k='1'><a/><!--c--></r>",
]
OBJECTS = ["{}", '{"k":1,"K":"a"}', '{"r":{"a":[1,null]}}', '{"a b":[]}', '{"$content":"?","$content-type":"xml"}']
LEAVES = {
    "string": list(map(quote, STRINGS + OBJECTS)),
    "int": ["0", "1", "-1", "3", "40", "2147483648", "9223372036854775807", "-9223372036854775808"],
    "float": ["0.0", "-2.5", "1e308", "4e-320"],
    "bool": ["true", "false"],
    "null": ["null"],
    "array": ["json('[]')", "createArray(2, 1.5)", "createArray('a', null)", 'json(\'[{"k":[1]},{"k":2}]\')'],
    "object": [f"json({quote(text)})" for text in OBJECTS],
    "binary": ["binary('<r/>')"],
    "xml": ["xml('<r k=\"1\"><a>1</a><!--c--><a/></r>')"],
}
GIVEN = [None, 7, 0.5, True, "a", [], [1, "a"], {"k": [1], "r": None}]


def generate(rng, kinds, depth):
    """Write an expression that mostly has one of these kinds, so that many run and some do not."""
    kinds = sorted(ANY.kinds if rng.random() < 0.05 else kinds)
    if rng.random() < 0.1:
        return "item()" + rng.choice(["", "", ".k", "?.k", "[0]", "?[1]", "?.k?[0]"])
    if depth == 0 or rng.random() < 0.3:
        return rng.choice(LEAVES[rng.choice(kinds)])
    while True:
        function = rng.choice(CALLABLE)
        overload = rng.choice(function.overloads)
        if overload.result.kinds.intersection(kinds):
            break
    arguments = []
    for index in range(rng.randint(overload.fewest, min(overload.most, 4))):
        parameter = overload.parameter(index)
        special = BY_NAME.get("timeZone" if "Zone" in parameter.name else parameter.name)
        is_special = special and rng.random() < 0.8
        arguments.append(quote(rng.choice(special)) if is_special else generate(rng, parameter.type.kinds, depth - 1))
    accessor = rng.choice([".k", "?.k", "[0]", "?[2]", "[item()]"]) if rng.random() < 0.08 else ""
    return f"{function.name}({', '.join(arguments)}){accessor}"


def expressions(seed):
    rng = random.Random(seed)
    for _ in range(COUNT):
        code = generate(rng, ANY.kinds, 3)
        yield rng, rng.choice([f"@{code}", f"@{code}", f"a @{{{code}}}@@{{"])


def has_type(value, type):
    if kind_of(value) not in type.kinds:
        return False
    if isinstance(value, dict) and not type.is_any:
        return all(type.member(name) and has_type(member, type.member(name)) for name, member in value.items())
    return not isinstance(value, list) or all(has_type(item, type.item) for item in value)


def test_the_evaluator_never_contradicts_the_checker(run):
    ran = failed = 0
    for rng, string in expressions(seed=1):
        given, term = rng.choice(GIVEN), parse(string)
        result = check(term, dict.fromkeys(term.walk(), rng.choice([ANY, type_of_value(given)])))
        faults = [problem for problem in result.problems if problem.kind is not ProblemKind.UNDOCUMENTED]
        try:
            value = run(string, given)
        except UnknownValue:
            continue
        except EvaluationError:
            failed += 1
            assert result.value_of(term) is UNKNOWN, string
            continue
        ran += 1
        assert has_type(value, result.type), string
        assert result.value_of(term) is UNKNOWN or identity(result.value_of(term)) == identity(value), string
        # A run can steer round a fault by a condition that the checker does not know, or by a null before a `?`.
        assert not faults or any(escape in string for escape in ("if(", "and(", "or(", "coalesce(", "?")), string
    assert min(ran, failed) > COUNT / 10


def test_no_damaged_expression_crashes(run):
    refused = 0
    for rng, string in expressions(seed=2):
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(string) + 1)
            noise = rng.choice(["", "@{", "''", "\u200b", "\n", *"@{}()[]'\".,?:;-+=!\\/ 1ae"])
            string = string[:at] + noise + string[at + rng.choice([0, 1, 1, 5]) :]
        try:
            if is_expression(string):
                check(parse(string))
                run(string)
        except (ExpressionSyntaxError, EvaluationError) as error:
            refused += 1
            assert 0 <= error.span[0] < error.span[1] <= len(string), string
    assert refused > COUNT / 2
