"""Turn a JSON string into a syntax tree."""

import re
from collections.abc import Iterator
from functools import cache
from math import isfinite
from sys import intern
from typing import Any

from adflint.findings import Span
from adflint.lalr import END, Parser, UnexpectedTokenError, scanner_for

from .errors import ExpressionSyntaxError, ExpressionTooDeep, ExpressionTooLong
from .tree import Access, Call, Interpolation, Literal, Term, Text

__all__ = ["MAX_DEPTH", "MAX_LENGTH", "ExpressionSyntaxError", "ExpressionTooDeep", "parse"]

MAX_LENGTH = 8192
"""The service's limit on one expression. Text around holes does not count."""

MAX_DEPTH = 100
"""Our own limit on nested calls and accessors, which makes it safe to recurse over any tree."""

_KEYWORDS = {"true": True, "false": False, "null": None}
_IN_TEXT = ("TEXT", "OPEN_HOLE")


def parse(string: str) -> Term:
    """Parse a string for which `is_expression` holds. Text with holes gives an `Interpolation`."""
    whole = string.startswith("@") and not string.startswith("@{")
    try:
        parsed: Any = _parser().parse(_tokens(string, whole), "whole" if whole else "template")
    except UnexpectedTokenError as error:
        stuck_at = error.token.start() if error.token else len(string)
    else:
        if whole:
            _limit_length((0, 1), len(string) - 1)
        term: Term = parsed if whole else Interpolation(parsed, 0, len(string))
        if sum(map(string.count, "(.[")) >= MAX_DEPTH:
            _limit_depth(term)
        return term

    from .diagnosis import diagnose

    raise diagnose(string, stuck_at)


@cache
def _parser() -> Parser:
    return Parser("adflint.expressions", _TreeBuilder())


@cache
def _scanners() -> tuple[re.Pattern[str], re.Pattern[str]]:
    """Return the patterns for a token of text and of code. No rule takes a `STRAY`, so the parser stops there."""
    in_code = {**_parser().terminals, "STRAY": r"\S"}
    return scanner_for({name: in_code.pop(name) for name in _IN_TEXT}), scanner_for(in_code)


def _tokens(string: str, is_whole: bool) -> Iterator[tuple[str, re.Match[str] | None]]:
    in_text, in_code = _scanners()
    scanner, at = in_code if is_whole else in_text, 0
    while token := scanner.search(string, at):
        terminal, at = token.lastgroup or "", token.end()
        yield terminal, token
        if terminal == "OPEN_HOLE":
            scanner = in_code
        elif terminal == "CLOSE_HOLE" and not is_whole:
            scanner = in_text
    yield END, None


def _limit_length(opening: Span, length: int) -> None:
    if length > MAX_LENGTH:
        message = f"This expression has {length:,} characters, and the limit is {MAX_LENGTH:,}."
        help = "Move long text out of concat() and write it around @{...} holes, where it is not counted."
        raise ExpressionTooLong(message, help, opening)


def _limit_depth(root: Term) -> None:
    level = [root]
    for _ in range(MAX_DEPTH):
        level = [child for term in level for child in term.children]
    if level:
        message = f"This expression nests more than {MAX_DEPTH} levels deep, so adflint does not read it."
        raise ExpressionTooDeep(message, "Compute its inner parts in variables.", level[0].span)


class _TreeBuilder:
    """The parser calls the method named after each rule as soon as it has read that rule."""

    def whole(self, children: list[Any]) -> Any:
        return children[1]

    def template(self, children: list[Term]) -> tuple[Term, ...]:
        return tuple(children)

    def text(self, children: list[Any]) -> Term:
        (token,) = children
        return Text(token[0].replace("@@{", "@{"), token.start(), token.end())

    def hole(self, children: list[Any]) -> Any:
        opening, term, closing = children
        _limit_length(opening.span(), closing.start() - opening.end())
        return term

    def string(self, children: list[Any]) -> Term:
        (token,) = children
        return _string(token[0], token.end())

    def number(self, children: list[Any]) -> Term:
        (token,) = children
        digits, value = token[0].lstrip("+-"), float(token[0])
        if digits.isdigit() and isfinite(value):
            # Python refuses to convert thousands of digits, even if they are leading zeros.
            value = int(digits.lstrip("0") or "0") * (-1 if value < 0 else 1)
        if not isfinite(value) or (isinstance(value, int) and not -(2**63) <= value < 2**63):
            raise ExpressionSyntaxError(
                "This number does not fit in 64 bits.", "Put it in single quotes.", token.span()
            )
        return Literal(value, token.start(), token.end())

    def keyword(self, children: list[Any]) -> Term:
        (token,) = children
        return Literal(_KEYWORDS[token[0].casefold()], token.start(), token.end())

    def call(self, children: list[Any]) -> Term:
        name = children[0]
        return Call(name[0].removesuffix("("), tuple(children[1:-1]), name.start(), children[-1].end())

    def short_call(self, children: list[Any]) -> Term:
        (token,) = children
        name, _, quoted = token[0][:-1].partition("(")
        arguments = (_string(quoted, token.end() - 1),) if quoted else ()
        return Call(name, arguments, token.start(), token.end())

    def members(self, children: list[Any]) -> Term:
        term: Term = children[0]
        names, optional = children[-1][0].removeprefix("."), len(children) == 3
        start = children[-1].end() - len(names)
        for name in names.split("."):
            key = Literal(intern(name), start, start + len(name))
            term, start, optional = Access(term, key, key.end, dotted=True, optional=optional), key.end + 1, False
        return term

    def index(self, children: list[Any]) -> Term:
        return Access(children[0], children[-2], children[-1].end(), dotted=False, optional=len(children) == 4)


def _string(quoted: str, end: int) -> Literal:
    return Literal(quoted[1:-1].replace("''", "'"), end - len(quoted), end)
