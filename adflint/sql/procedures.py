"""Reads the headers of T-SQL procedures: their names and parameters.

A header of more than `MAX_HEADER_TOKENS` tokens is not read, nor is one in another dialect or inside a string.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from adflint.sql.dialects import T_SQL
from adflint.sql.lexer import SqlToken, TokenKind, code_tokens, offsets_in_code, tokenize

MAX_HEADER_TOKENS = 30_000
"""Enough for the 2,100 parameters that SQL Server allows."""
_DEFINING = r"(?i:\b(?:create|alter)\b)"
_NAMED = r"proc(?:edure)?\b(?=((?:\s|--.*|/\*(?s:.{0,2000}?)\*/){0,50}+(?:\.\s*|[^@(\r\n]){1,400}))"
_DEFAULT_SCHEMA = "dbo"


class ProcedureName(NamedTuple):
    """In lower case and without brackets."""

    schema: str
    name: str


class ProcedureHeader(NamedTuple):
    """`token` is the last part of the name. `parameters` tells of each name, with its `@`, whether it is required."""

    name: ProcedureName
    token: SqlToken
    parameters: dict[SqlToken, bool]


def procedure_name(text: str) -> ProcedureName | None:
    """Read a name as a caller writes it, such as `[sales].[Load]`."""
    parts, rest = _dotted_name(iter(tokenize(text, T_SQL)))
    return _name_from(parts) if parts and rest is None else None


def words_near_headers(lowered: str) -> set[str]:
    """Return words among which are all those of the names that a script in lower case defines. This is a fast test."""
    return set(re.findall(r"\w+", " ".join(re.findall(_NAMED, lowered))))


def headers_in(script: str) -> Iterator[ProcedureHeader]:
    """Yield the header of each CREATE PROCEDURE and ALTER PROCEDURE."""
    for start in offsets_in_code(_DEFINING, script, T_SQL):
        if header := _header(islice(code_tokens(script, T_SQL, start), 1, MAX_HEADER_TOKENS)):
            yield header


def _header(tokens: Iterator[SqlToken]) -> ProcedureHeader | None:
    if _lower(next(tokens, None)) not in ("proc", "procedure"):
        return None
    parts, token = _dotted_name(tokens)
    if _lower(token) == "(":
        token = next(tokens, None)
    parameters = {}
    while token and token.text.startswith("@"):
        words, following = _declaration(tokens)
        # A table-valued parameter, which is READONLY, is an empty table when it is left out.
        parameters[token] = {"=", "readonly"}.isdisjoint(words)
        token = next(tokens, None) if _lower(following) == "," else following
    if _lower(token) == ")":
        token = next(tokens, None)
    is_t_sql = parts and _lower(token) in ("as", "with", "for")
    return ProcedureHeader(_name_from(parts), parts[-1], parameters) if is_t_sql else None


def _declaration(tokens: Iterable[SqlToken]) -> tuple[list[str], SqlToken | None]:
    """Read what follows a parameter's name. Return its words, and the token that ends it."""
    words: list[str] = []
    depth = 0
    for token in tokens:
        word = token.text.lower()
        # The AS of `@day AS date` does not end the header.
        ends = not depth and (word in (",", ")", "with", "for") or (word == "as" and words))
        if ends or word in ("create", "alter"):
            return words, token
        depth += (word == "(") - (word == ")")
        words.append(word)
    return words, None


def _dotted_name(tokens: Iterator[SqlToken]) -> tuple[list[SqlToken], SqlToken | None]:
    """Return the parts of a name, and the token after it."""
    parts = []
    for token in tokens:
        if token.kind not in (TokenKind.WORD, TokenKind.NAME):
            break
        parts.append(token)
        if _lower(following := next(tokens, None)) != ".":
            return parts, following
    return [], None


def _name_from(parts: list[SqlToken]) -> ProcedureName:
    names = [(it.text[1:-1] if it.kind is TokenKind.NAME else it.text).lower() for it in parts]
    return ProcedureName(*[_DEFAULT_SCHEMA, *names][-2:])


def _lower(token: SqlToken | None) -> str:
    return token.text.lower() if token else ""
