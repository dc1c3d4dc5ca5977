import subprocess
import sys

import pytest
from lark import Lark, Tree

from adflint import lalr
from scripts.grammars import GRAMMARS, tables_text

SCRIPT = """parameters{ day as string ('x'), rows as integer[] }
source(output(id as integer, at as timestamp 'yyyy'), drift: true) ~> in
in, other@left join(a@id == -b.c[1] && !f(), , x = @(y = [1 -> $day])) ~> split@(one, two)
"""


@pytest.mark.parametrize("grammar", GRAMMARS, ids=lambda path: path.name)
def test_the_tables_are_those_of_the_grammar(grammar):
    written = grammar.with_name("tables.json").read_text(encoding="utf-8")
    assert written == tables_text(grammar), "run python -m scripts.grammars"


class TreeBuilder:
    def __getattr__(self, rule):
        return lambda children: Tree(rule, children)


def test_the_tables_give_the_tree_that_lark_gives():
    grammar = next(path for path in GRAMMARS if path.name == "script.lark")
    lark = Lark(grammar.read_text(encoding="utf-8"), parser="lalr", lexer="basic", start="script")
    tokens = [*((token.type, token) for token in lark.lex(SCRIPT)), (lalr.END, None)]
    assert lalr.Parser("adflint.dataflows", TreeBuilder()).parse(tokens, "script") == lark.parse(SCRIPT)


def test_parsing_needs_no_lark():
    code = """
import sys
sys.modules["lark"] = None
from adflint.dataflows.parser import parse as parse_flow
from adflint.expressions.parser import parse
assert parse("@item()").name == "item"
assert parse_flow("source() ~> rows", "script").statements[0].name == "rows"
"""
    subprocess.run([sys.executable, "-c", code], check=True)
