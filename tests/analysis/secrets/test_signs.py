"""The quick test for signs of a secret rules out no string in which the full search finds one."""

import random
import re

import pytest

from adflint.analysis.secrets import code, scripts, text
from adflint.analysis.secrets.code import secrets_in_string
from tests.analysis.secrets.test_hidden_and_reported import COMMANDS, TYPOS, URLS
from tests.analysis.secrets.test_tables import COMMANDS as TOOLS
from tests.analysis.secrets.test_tables import KEY, SHAPES

S = "Wv3made8Up4x"
SIGNS = code._SIGNS.pattern.split("|")
# In the order of the signs: a secret that no other sign gives away.
ONLY_SIGN = [
    f"pwd={S}",
    f"pwd:{S}",
    f"sqlldr etl/{S}",
    f"mysql -p{S}",
    f"abc8Q~{KEY[:32]}",
    f'"password" "{S}"',
    f"Bearer {S}",
    f"Basic {S}",
    f"IDENTIFIED BY {S}",
    f"password as string('{S}')",
    f"df.option('password', '{S}')",
    f"conf.set('password', '{S}')",
    f"spark.config('password', '{S}')",
    "@concat(sqlplus, Wv3made8Up4Wv3made8Up4",
    f"use dapi{'0a' * 16}",
    f"eyJ{S}.eyJ{S}.{S}",
    f"ghp_{KEY[:36]}",
    f"github_pat_{KEY}",
    KEY,
    f"a '{KEY}'",
    f"a {{{KEY}}}",
]
TEXTS = [*ONLY_SIGN, *URLS, *COMMANDS, *TYPOS, *(it.format(KEY) for it in TOOLS), *(a.format(b) for a, b in SHAPES)]
PIECES = [
    *(hint for hint, *_ in (*text._SHAPES, *scripts._PAIRS)),
    *text._HINTS,
    *("@concat(", "[concat(", "@{item()}", "', '", ")", "]", S, KEY, "\u212a", "\u017f", "\u0130"),
    *" \t\n'\"{}()[],;+&?@\\_.<>",
]


def test_every_sign_has_an_example():
    assert len(ONLY_SIGN) == len(SIGNS)


@pytest.mark.parametrize(("sign", "string"), list(zip(SIGNS, ONLY_SIGN, strict=False)))
def test_each_sign_alone_leads_to_the_search(sign, string):
    assert [it for it in SIGNS if re.search(it, f'"{string.casefold()}')] == [sign]
    assert secrets_in_string(string) == code._searched(string) != ()


def test_the_full_search_finds_nothing_where_there_is_no_sign():
    chance = random.Random(1)
    ruled_out = 0
    for _ in range(10_000):
        # Damage a secret until it has no sign left, and it must no longer be one.
        string = chance.choice(TEXTS)
        for _ in range(chance.randrange(4)):
            at = chance.randrange(len(string) + 1)
            string = string[:at] + chance.choice(PIECES) + string[at:]
        for _ in range(10):
            if sign := code._SIGNS.search(f'"{string.casefold()}'):
                at = max(chance.randrange(*sign.span()) - 1, 0)
                string = string[:at] + chance.choice(["", *PIECES]) + string[at + 1 :]
        assert secrets_in_string(string) == code._searched(string), string
        ruled_out += sign is None
    assert ruled_out > 8000
