"""Builds the tree as the parser reduces. Each method is named for a rule of the grammar."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from adflint.dataflows import tree

Parts = list[Any]

_ESCAPES = {"n": "\n", "r": "\r", "t": "\t"}
_BRACKETED_TYPES = {"(": "structure", "[": "map"}


def _named(token: Any) -> tree.Identifier:
    return tree.Identifier(_unbraced(token), token.start_pos, token.end_pos)


def _unbraced(name: str) -> str:
    return name[1:-1] if name[0] == "{" else str(name)


def _unescaped(text: str) -> str:
    return re.sub(r"(?s)\\(.)", lambda escape: _ESCAPES.get(escape[1], escape[1]), text) if "\\" in text else text


class Builder:
    """`parse_hole` parses the text between the braces of an interpolation, given its offset."""

    def __init__(self, parse_hole: Callable[[str, int], tree.Element]) -> None:
        self._parse_hole = parse_hole

    def script(self, parts: Parts) -> tree.Script:
        return tree.Script(parts[0] or (), tuple(parts[1:]))

    def arguments(self, parts: Parts) -> tuple[Any, ...]:
        return tuple(parts)

    parameters = inputs = arguments

    def parameter(self, parts: Parts) -> tree.ParameterDeclaration:
        name, type, opening, default, closing = parts
        if opening and default is None:
            default = tree.Bracketed("(", opening.start_pos, closing.end_pos)
        return tree.ParameterDeclaration(_named(name), type.name, default)

    def statement(self, parts: Parts) -> tree.Statement:
        return tree.Statement(parts[0] or (), self.call(parts[1:5]), _named(parts[5]), parts[6] or ())

    def input(self, parts: Parts) -> tree.Stream:
        name, _, branch = parts
        return tree.Stream(str(name), branch and str(branch), name.start_pos, (branch or name).end_pos)

    def outputs(self, parts: Parts) -> tuple[tree.Identifier, ...]:
        return tuple(map(_named, parts[1:-1]))

    def option(self, parts: Parts) -> tree.Option:
        name, _, value = parts
        return tree.Option(str(name), name.start_pos, value.end, (value,))

    def assignment(self, parts: Parts) -> tree.Assignment:
        target, sign, value = parts
        if sign == ":=":
            target = tree.Placeholder(*target.span)
        return tree.Assignment(target.start, value.end, (target, value))

    def pair(self, parts: Parts) -> tree.Operation:
        return tree.Operation(("->",), parts[0].start, parts[1].end, tuple(parts))

    def typed(self, parts: Parts) -> tree.Typed:
        subject, type = parts
        return tree.Typed(type.name, subject.start, type.end, (subject,))

    def operation(self, parts: Parts) -> tree.Operation:
        return tree.Operation(tuple(map(str, parts[1::2])), parts[0].start, parts[-1].end, tuple(parts[::2]))

    def prefixed(self, parts: Parts) -> tree.Operation:
        sign, operand = parts
        if sign not in ("!", "-", "+"):
            raise tree.ScriptError(f"'{sign}' has no value before it.", (sign.start_pos, sign.end_pos))
        return tree.Operation((str(sign),), sign.start_pos, operand.end, (operand,))

    def member(self, parts: Parts) -> tree.Operation:
        return tree.Operation((".",), parts[0].start, parts[1].end_pos, (parts[0],))

    def index(self, parts: Parts) -> tree.Operation:
        target, _, keys, close = parts
        return tree.Operation(("[",), target.start, close.end_pos, (target, *keys))

    def number(self, parts: Parts) -> tree.Number:
        return tree.Number(parts[0].start_pos, parts[0].end_pos)

    def text(self, parts: Parts) -> tree.String:
        token = parts[0]
        pieces = self._pieces(token[1:-1], token[0], token.start_pos + 1)
        return tree.String(token.start_pos, token.end_pos, tuple(pieces))

    def _pieces(self, body: str, quote: str, offset: int) -> Iterator[tree.Element]:
        done = 0
        for braces in re.finditer(r"\\.|\{((?:[^{}]|\{[^{}]*\})+)\}", body) if quote == '"' else ():
            if braces[1] is None:
                continue
            try:
                hole = self._parse_hole(braces[1], offset + braces.start(1))
            except tree.ScriptError:
                continue  # Braces around something else, such as JSON.
            yield tree.Characters(_unescaped(body[done : braces.start()]), offset + done, offset + braces.start())
            yield hole
            done = braces.end()
        rest = body[done:]
        yield tree.Characters(rest if quote == "`" else _unescaped(rest), offset + done, offset + len(body))

    def parameter_use(self, parts: Parts) -> tree.ParameterUse:
        return tree.ParameterUse(_unbraced(parts[0][1:]), parts[0].start_pos, parts[0].end_pos)

    def placeholder(self, parts: Parts) -> tree.Placeholder:
        return tree.Placeholder(parts[0].start_pos, parts[-1].end_pos)

    def column(self, parts: Parts) -> tree.Column:
        stream = str(parts[0]) if len(parts) > 1 else None
        return tree.Column(_unbraced(parts[-1]), parts[0].start_pos, parts[-1].end_pos, stream)

    def call(self, parts: Parts) -> tree.FunctionCall:
        name, _, arguments, close = parts
        return tree.FunctionCall(str(name), name.start_pos, close.end_pos, arguments)

    def cache_call(self, parts: Parts) -> tree.CacheRead:
        return tree.CacheRead(str(parts[0]), parts[0].start_pos, parts[-1].end_pos, parts[3])

    def foreign(self, parts: Parts) -> tree.Foreign:
        return tree.Foreign(parts[0].start_pos, parts[-1].end_pos)

    def group(self, parts: Parts) -> tree.Bracketed:
        bracket, members, close = parts
        return tree.Bracketed("@(" if bracket[0] == "@" else str(bracket), bracket.start_pos, close.end_pos, members)

    def type(self, parts: Parts) -> tree.Identifier:
        first, last = parts[0], parts[-1]
        if isinstance(first, tree.Identifier):
            return tree.Identifier("array" if last == "]" and not parts[2] else first.name, first.start, last.end_pos)
        name = _BRACKETED_TYPES.get(first) or first.partition("(")[0].strip().lower()
        return tree.Identifier(name, first.start_pos, last.end_pos)
