"""Tells from the text before the cursor what belongs next in an expression. The rest need not parse."""

import re
from typing import NamedTuple

_TOKEN = re.compile(r"(?P<string>'(?:[^']|'')*+')|(?P<unclosed>'.*)|(?P<word>[\w$]+)|\S", re.DOTALL)
_HOLE = re.compile(r"(?<!@)@\{")
TAKING_A_NAME = {"variables", "activity"}

_Tokens = list[re.Match[str]]


class CompletionContext(NamedTuple):
    """What has been typed of the wanted thing begins at `start`, after `opener`: a dot, a quote, or a bracket.

    `owner` is the expression whose member is wanted, or the function that takes the name. Without one, any
    value is wanted.
    """

    start: int
    opener: str = ""
    owner: str = ""


def context_after(typed: str) -> CompletionContext | None:
    """Return the context after the part of a string before the cursor, or None if the cursor is in plain text."""
    tokens = _tokens_of_open_code(typed)
    if tokens is None:
        return None
    start, is_quoted = len(typed), bool(tokens) and tokens[-1].lastgroup == "unclosed"
    if is_quoted or (tokens and tokens[-1].lastgroup == "word" and tokens[-1].end() == len(typed)):
        start = tokens.pop().start() + is_quoted
    last = tokens[-1][0] if tokens else ","
    if last == "(" and len(tokens) > 1 and (function := tokens[-2][0].lower()) in TAKING_A_NAME:
        if is_quoted or start == len(typed):
            return CompletionContext(start, "'" if is_quoted else "(", function)
    elif last == ("[" if is_quoted else "."):
        chain = _chain_before(tokens, len(tokens) - 1)
        return CompletionContext(start, "'" if is_quoted else ".", chain) if chain else None
    return CompletionContext(start) if last in ("(", "[", ",") and not is_quoted else None


def _tokens_of_open_code(typed: str) -> _Tokens | None:
    if typed.startswith("@@"):
        return None
    if typed.startswith("@") and not typed.startswith("@{"):
        return list(_TOKEN.finditer(typed, 1))
    at = 0
    while hole := _HOLE.search(typed, at):
        tokens: _Tokens = []
        for token in _TOKEN.finditer(typed, hole.end()):
            if token[0] == "}":
                at = token.end()
                break
            tokens.append(token)
        else:
            return tokens
    return None


def _chain_before(tokens: _Tokens, end: int) -> str:
    """Return the call and its accessors that stand before the token at `end`."""
    end -= end > 0 and tokens[end - 1][0] == "?"
    depth = 0
    for index in range(end - 1, 0, -1):
        text = tokens[index][0]
        depth += (text in (")", "]")) - (text in ("(", "["))
        if depth < 0 or (depth == 0 and text == ","):
            break
        if depth == 0 and text == "(":
            return tokens[0].string[tokens[index - 1].start() : tokens[end - 1].end()]
    return ""
