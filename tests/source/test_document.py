import codecs

import pytest

from adflint.source.document import MAX_JSON_DEPTH, Document

TEXT = '{"name": "Größe 😀"}'
SAVED = {
    "utf-8": TEXT.encode(),
    "utf-8 with a BOM": TEXT.encode("utf-8-sig"),
    "utf-16 little-endian": codecs.BOM_UTF16_LE + TEXT.encode("utf-16-le"),
    "utf-16 big-endian": codecs.BOM_UTF16_BE + TEXT.encode("utf-16-be"),
    "utf-16 without a BOM": TEXT.encode("utf-16-le"),
}


@pytest.mark.parametrize("raw", SAVED.values(), ids=SAVED)
def test_each_encoding_reads_alike_and_is_written_back_unchanged(raw):
    document = Document("x.json", raw)
    assert (document.data, document.text) == ({"name": "Größe 😀"}, TEXT)
    assert document.encode(document.text) == raw


@pytest.mark.parametrize(
    ("raw", "cause", "marked"),
    [
        (b"", "empty", None),
        (codecs.BOM_UTF8 + b" \r\n", "empty", None),
        ('{"a": "Größe"}'.encode("cp1252"), "legacy code page", "\ufffd"),
        (b'{\r\n<<<<<<< HEAD\r\n"a": 1\r\n=======\r\n"a": 2\r\n>>>>>>> main\r\n}', "merge conflict", "<<<<<<<"),
        (b'{"a": 1 // one\n}', "comment", "/"),
        (b'/* a */ {"a": 1}', "comment", "/"),
        (b'{"a": 1,\n}', "trailing comma", ","),
        (b'{"a": [1, ]}', "trailing comma", ","),
        (b"{'a': 1}", "single quotes", "'"),
        ("{“a”: 1}".encode(), "curly quotes", "“"),
        (b'{"a": True}', "Python constant", "T"),
        (b'{"a": "C:\\data"}', "backslash", "\\"),
        (b'{"a": "one\ntwo"}', "line break", "\n"),
        (b'{"a": 1 "b": 2}', "comma or a closing bracket", '"'),
        (b'{"a" 1}', "colon", "1"),
        (b"{a: 1}", "key in double quotes", "a"),
        ('{"a":\u00a01}'.encode(), "invisible", "\u00a0"),
        (b'{"a": [1', "ends before", "1"),
        (b'{"a": "one', "never closed", '"'),
        (b'{"a": 1}}', "goes on", "}"),
        (b'{"a": NaN}', "NaN", None),
        (b"version https://git-lfs.github.com/spec/v1\n", "LFS", None),
    ],
)
def test_a_broken_file_names_its_cause_and_place(raw, cause, marked):
    document = Document("x.json", raw)
    assert cause in document.problem.message
    assert (document.problem.span and document.text[slice(*document.problem.span)]) == marked


@pytest.mark.parametrize("depth", [MAX_JSON_DEPTH + 1, 100_000])
def test_nesting_past_the_limit_names_the_limit(depth):
    problem = Document("x.json", b"[" * depth + b"]" * depth).problem
    assert problem.is_unread
    assert str(MAX_JSON_DEPTH) in problem.message


def test_nesting_at_the_limit_is_read():
    assert Document("x.json", b"[" * MAX_JSON_DEPTH + b"]" * MAX_JSON_DEPTH).problem is None
