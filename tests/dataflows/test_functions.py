"""Every row of the table of functions, through the rules that read it, and facts that are stated apart from it."""

import pytest
from adflint_rules.dataflows._examples import flow
from adflint_rules.dataflows.data_flow_function_arity import DataFlowFunctionArity
from adflint_rules.dataflows.data_flow_type_mismatch import DataFlowTypeMismatch
from adflint_rules.dataflows.misplaced_aggregate import MisplacedAggregate
from adflint_rules.dataflows.pipeline_syntax_in_data_flow import FROM_PIPELINES
from adflint_rules.dataflows.unknown_data_flow_function import UnknownDataFlowFunction

from adflint.api import Example
from adflint.dataflows.functions import TABLES, DataType, Rows, signatures
from adflint.dataflows.parser import parse
from adflint.dataflows.types import type_of
from adflint.expressions.unknown_functions import _DATA_FLOW_FUNCTIONS
from adflint.testing import findings_of

STRING, NUMBER, BOOLEAN, TIME, ARRAY = DataType
VALUES = {STRING: "'a'", NUMBER: "1", BOOLEAN: "true()", TIME: "currentDate()", ARRAY: "[1]", None: "$any"}
RULES = (UnknownDataFlowFunction, DataFlowFunctionArity, DataFlowTypeMismatch, MisplacedAggregate)
UNKNOWN, ARITY, TYPE, MISPLACED = (rule.name for rule in RULES)
ROWS = [
    pytest.param(name, written.split()[:-2], written.split()[-1], rows, id=name)
    for rows, table in TABLES.items()
    for written, names in table.items()
    for name in names.split()
]


def faults(*expressions, operation="window"):
    columns = ", ".join(f"c{number} = {expression}" for number, expression in enumerate(expressions))
    example = Example(flow("source() ~> a", f"a {operation}({columns}) ~> b"))
    return [rule.name for rule in RULES for _ in findings_of(rule, example)]


def named(word):
    return None if word.startswith("any") else DataType[word.rstrip("?*").upper()]


@pytest.mark.parametrize(("name", "parameters", "result", "rows"), ROWS)
def test_row(name, parameters, result, rows):
    def call(arguments):
        return f"{name}({', '.join(arguments)})"

    given = [VALUES[named(it)] for it in parameters]
    required = [value for value, it in zip(given, parameters, strict=True) if it.isalpha()]
    assert faults(call(given), call(required), call(given).replace(name, name.upper(), 1)) == []
    assert type_of(parse(call(given), "expression"), lambda name: None) is named(result)

    repeats = any(it.endswith("*") for it in parameters)
    assert faults(call([*given, "$any"])) == ([] if repeats else [ARITY])
    if required:
        assert faults(call(required[:-1])) == [ARITY]
    for index, type in enumerate(map(named, parameters)):
        if type:
            wrong = VALUES[NUMBER if type is STRING else STRING]
            assert faults(call([*given[:index], wrong, *given[index + 1 :]])) == [TYPE]
    assert faults(call(given), operation="derive") == ([] if rows is Rows.ONE else [MISPLACED])
    assert faults(call(given), operation="aggregate") == ([MISPLACED] if rows is Rows.WINDOW else [])


def test_no_function_has_two_rows():
    assert len(ROWS) == len(signatures())


def test_advice_elsewhere_names_functions_of_the_table():
    named = {name.lower() for name in (*_DATA_FLOW_FUNCTIONS.split(), *FROM_PIPELINES.values())}
    assert named <= signatures().keys()
    assert not FROM_PIPELINES.keys() & signatures().keys()


@pytest.mark.parametrize(
    ("expression", "type"),
    [
        ("addMonths(toTimestamp('2025-01-31 08:00:00'), -1, 'UTC')", TIME),
        ("toDecimal('1,5', 10, 2, '###,##', 'de')", NUMBER),
        ("toString(toDate('1/31/25', 'M/d/yy', 'es-ES'), 'M/d/yy', 'de-DE')", STRING),
        ("locate('o', 'orders', 2) + instr('orders', 'o')", NUMBER),
        ("replace('a b', ' ') + substringIndex('a-b', '-', -1)", STRING),
        ("reduce(split('a,b', ','), '', #acc + #item, #result)", None),
        ("in(['a', 'b'], 'a') && !isNull(at(['a' -> 1], 'a'))", BOOLEAN),
        ("case(1 > 2, 'a', 2 > 1, 'b')", STRING),
        ("iif(true, 1, 2.5) * -1", NUMBER),
        ("iif(true, 1, null())", None),
        ("sha2(256, columns())", STRING),
        ("hex(decode(array(toByte(0x61)), 'UTF-8'))", STRING),
        ("mapLoop(3, #index * 2)", ARRAY),
        ("['a' -> 1]", None),
        ("grid[1, 2, 3]", None),
        ("currentDate() - currentDate()", None),
        ("byName('total') ? double", NUMBER),
        ("lag(max('a'), 2, 'b')", STRING),
    ],
)
def test_sound_expressions(expression, type):
    assert faults(expression) == []
    assert type_of(parse(expression, "expression"), lambda name: None) is type


@pytest.mark.parametrize("expression", ["-" * 5000 + "1", "(" * 190 + "1" + ")" * 190, "a" + ".b" * 5000])
def test_deep_expressions_have_no_type(expression):
    assert faults(f"upper({expression})") == []
