"""Parses data flow scripts, and tells a definite mistake from syntax that the grammar may merely lack."""

import re
from functools import cache
from typing import Literal, cast

from adflint.dataflows.builder import Builder
from adflint.dataflows.tree import Element, ScriptError
from adflint.findings import Span
from adflint.lalr import END, Parser, UnexpectedTokenError, scanner_for

MAX_DEPTH = 200
"""Brackets nested deeper than this are not read, so code that follows them may recurse."""

_CLOSERS = {"LPAR": ")", "STRUCT": ")", "LSQB": "]", "_PARAMETERS": "}"}
_CLOSING = {"RPAR", "RSQB", "_RBRACE"}
_NEEDS_VALUE = {"OPERATOR", "NOT", "ASSIGN", "COLON"}
_AFTER_A_NAME = {"COLON", "ASSIGN", "_AS"}
_UNCLOSED = {"'": "string", '"': "string", "`": "string", "/": "comment", "{": "column name"}


class Token(str):
    """The text of a terminal, with its name and its range."""

    __slots__ = ("end_pos", "start_pos", "type")
    type: str
    start_pos: int
    end_pos: int


def _token(type: str, text: str, start: int) -> Token:
    token = Token(text)
    token.type, token.start_pos, token.end_pos = type, start, start + len(text)
    return token


@cache
def _parser() -> Parser:
    return Parser("adflint.dataflows", Builder(lambda text, offset: parse(text, "expression", offset)))


@cache
def _scanner() -> re.Pattern[str]:
    return scanner_for({**_parser().terminals, "STRAY": "."})


def parse(text: str, start: Literal["script", "expression"], offset: int = 0) -> Element:
    """Parse a whole script, or one expression that begins at `offset`, or raise `ScriptError`."""
    tokens = []
    for match in _scanner().finditer(text):
        if match.lastgroup == "STRAY":
            raise _stray_character(text, match.start())
        if match.lastgroup != "_SKIPPED":
            tokens.append(_token(match.lastgroup or "", match[0], offset + match.start()))
    _check_brackets(tokens)
    try:
        closed = [*tokens, _token(END, "", offset + len(text))]
        return cast(Element, _parser().parse([(token.type, token) for token in closed], start))
    except UnexpectedTokenError as error:
        index = sum(it.start_pos < error.token.start_pos for it in tokens)
        raise _misplaced(tokens, index, error.expected) from None


def _span(token: Token) -> Span:
    return token.start_pos, token.end_pos


def _unknown_syntax(span: Span) -> ScriptError:
    help = "If Studio opens this data flow, the script is fine and only goes unchecked."
    return ScriptError("The script is not understood from here on.", span, help, definite=False)


def _stray_character(text: str, position: int) -> ScriptError:
    what = _UNCLOSED.get(text[position])
    # A brace straight after a word opens a block of some kind, and no column name.
    if what is None or re.search(r"\w\s*\{$", text[max(position - 8, 0) : position + 1]):
        return _unknown_syntax((position, position + 1))
    help = "A quote is missing here or earlier. Inside a string, write a quote as \\'." if what == "string" else None
    return ScriptError(f"This {what} is never closed.", (position, position + 1), help)


def _check_brackets(tokens: list[Token]) -> None:
    opened: list[Token] = []
    for token in tokens:
        if token.type in _CLOSERS:
            opened.append(token)
            if len(opened) > MAX_DEPTH:
                message = f"Brackets nest more than {MAX_DEPTH} deep here, so the script is not checked."
                raise ScriptError(message, _span(token), definite=False)
        elif token.type in _CLOSING:
            if not opened:
                raise ScriptError(f"This '{token}' closes nothing.", _span(token), "Remove it, or open it earlier.")
            if _CLOSERS[opened[-1].type] != token:
                break
            opened.pop()
        elif opened and token.type == "_INTO":
            break
    if opened:
        bracket = opened[-1]
        raise ScriptError(f"This '{bracket[-1]}' is never closed.", _span(bracket), f"Add '{_CLOSERS[bracket.type]}'.")


def _misplaced(tokens: list[Token], index: int, expected: set[str]) -> ScriptError:
    """Explain why the token at `index`, or the end of the text, cannot stand where it does."""
    if not tokens:
        return ScriptError("The expression is empty.", (0, 0))
    before = tokens[max(index - 1, 0)]
    ahead = [token.type for token in tokens[index : index + 2]]
    if expected == {"_INTO"} or before.type == "_INTO":
        return ScriptError("This transformation has no name.", _span(before), "End it with '~> name'.")
    if before.type in _NEEDS_VALUE and (not ahead or ahead[0] in {*_CLOSING, "_COMMA"}):
        return ScriptError(f"'{before}' has no value after it.", _span(before))
    if "_COMMA" in expected and len(ahead) == 2 and ahead[0] in ("NAME", "BRACED") and ahead[1] in _AFTER_A_NAME:
        return ScriptError(f"A comma is missing before '{tokens[index]}'.", _span(tokens[index]))
    return _unknown_syntax(_span(tokens[index] if ahead else before))
