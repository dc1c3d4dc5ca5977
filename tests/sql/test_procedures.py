import os
import random

import pytest

from adflint.sql.procedures import MAX_HEADER_TOKENS, headers_in, procedure_name, words_near_headers

SCRIPT = """-- CREATE PROCEDURE old.One @gone int AS
SET QUOTED_IDENTIFIER ON
GO
CREATE OR ALTER PROC /* v2 */ [Sales].[Load Day] (
    @day AS date, -- the day's rows, AS given
    @rate decimal(9, 2) = 1.5,
    @note varchar(9) = 'a, b AS',
    @rows int OUTPUT,
    @keys dbo.KeyList READONLY
) WITH EXECUTE AS OWNER AS EXEC ('CREATE PROCEDURE inner_one @x int AS SELECT 1')
GO
alter procedure
    Tidy as select 1
"""


def read(script):
    return {
        ".".join(it.name): {name.text: required for name, required in it.parameters.items()}
        for it in headers_in(script)
    }


def test_headers_are_read_outside_comments_and_strings():
    day = {"@day": True, "@rate": False, "@note": False, "@rows": True, "@keys": False}
    assert read(SCRIPT) == {"sales.load day": day, "dbo.tidy": {}}


@pytest.mark.parametrize(
    "script",
    [
        "CREATE PROCEDURE tidy(IN day date) BEGIN SELECT 1; END",
        "CREATE OR REPLACE PROCEDURE tidy(day date) LANGUAGE sql AS $$ SELECT 1 $$",
        "CREATE PROCEDURE tidy @day date",
        "CREATE PROCEDURE tidy @day date CREATE VIEW v AS SELECT 1",
        "CREATE PROCEDURE tidy " + "@day date, " * MAX_HEADER_TOKENS + "@last int AS SELECT 1",
    ],
    ids=["MySQL", "PostgreSQL", "cut off", "run into another", "too long"],
)
def test_other_headers_are_passed_over(script):
    assert read(script) == {}


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("[Sales].[Load]", ("sales", "load")),
        (" Load ", ("dbo", "load")),
        ('Db."Sales".Load', ("sales", "load")),
        ("EXEC Load", None),
        ("Sales.", None),
        ("", None),
    ],
)
def test_a_callers_name(text, name):
    assert procedure_name(text) == name


def test_the_fast_test_knows_the_words_of_each_name():
    assert {"load", "day", "tidy"} <= words_near_headers(SCRIPT.lower())
    assert "load" in words_near_headers("create procedure [sales].\n[load] as select 1")
    assert not words_near_headers("insert into processes values (1)")


def test_damaged_scripts_are_read_without_failing():
    """ADFLINT_FUZZ_COUNT sets the number of scripts."""
    chance = random.Random(7)
    pieces = [*"()[]'\"@=,.;\n\0é", "--", "/*", "*/", " AS ", "CREATE PROC ", ""]
    for _ in range(int(os.environ.get("ADFLINT_FUZZ_COUNT", "300"))):
        text = SCRIPT
        for _ in range(chance.randint(1, 4)):
            at = chance.randrange(len(text) + 1)
            text = text[:at] + chance.choice(pieces) + text[at + chance.choice([0, 0, 1, 5, 80]) :]
        words_near_headers(text.lower())
        procedure_name(text[chance.randrange(len(text) + 1) :][:20])
        for header in headers_in(text):
            for token in (header.token, *header.parameters):
                assert text[token.start : token.end] == token.text, text
