"""Binds the stored procedures that activities call to their definitions in the repository's `.sql` files."""

import json
import re
from collections.abc import Iterator
from typing import NamedTuple
from weakref import WeakKeyDictionary

from adflint.analysis.calls.invocation import FormalParameter, Invocation
from adflint.analysis.sinks import settings_run_by
from adflint.analysis.values.queries import constants_of
from adflint.catalog.languages import PROCEDURE
from adflint.findings import Location
from adflint.model import Activity, Factory, Node, once
from adflint.source.files import Files
from adflint.sql.lexer import SqlToken
from adflint.sql.procedures import ProcedureHeader, ProcedureName, headers_in, procedure_name, words_near_headers


def _bare(name: str) -> str:
    return name.strip().removeprefix("@").lower()


class Procedure(NamedTuple):
    """One definition. `location` is that of its name."""

    name: ProcedureName
    location: Location
    parameters: dict[str, FormalParameter]


class ProcedureCall(Invocation[Procedure]):
    """An activity may name a parameter with its `@` or without. `name` is the procedure's, as the activity has it."""

    __slots__ = ("name",)

    fold = staticmethod(_bare)

    def __init__(self, name: str, procedure: Procedure, named_at: Node, arguments: Node) -> None:
        super().__init__(procedure, procedure.parameters, arguments, named_at.content.location)
        self.name = name


def procedure_calls(activity: Activity) -> Iterator[ProcedureCall]:
    """Yield each call of a procedure that the repository defines, bound to the definition that fits it best."""
    for node in (sink.node for sink in settings_run_by(activity) if sink.language is PROCEDURE):
        for text in (constants_of(node) or ()) if node.expression else [node.text]:
            name = procedure_name(text) if isinstance(text, str) else None
            definitions = _scripts(activity.factory).definitions(name) if name else []
            calls = [ProcedureCall(str(text), it, node, node.parent["storedProcedureParameters"]) for it in definitions]
            if calls:
                yield min(calls, key=lambda call: len(call.undeclared) + len(call.missing))


_words_by_script: WeakKeyDictionary[Files, dict[str, set[str]]] = WeakKeyDictionary()
"""Shared by the factories of a repository, and kept between keystrokes: a changed script brings new `Files`."""


class _Scripts:
    """The `.sql` files around a factory. Only those that may define a called procedure are parsed."""

    def __init__(self, factory: Factory) -> None:
        self._files = files = factory.files
        self._by_word: dict[str, list[str]] = {}
        self._by_name: dict[ProcedureName, list[Procedure]] = {}
        self._parsed: set[str] = set()
        known = _words_by_script.setdefault(files, {})
        for _, listing in files.walk(files.repository_of(factory.root)):
            for path in listing.files:
                if path[-4:].lower() == ".sql":
                    if path not in known:
                        known[path] = words_near_headers(files.text(path) or "")
                    for word in known[path]:
                        self._by_word.setdefault(word, []).append(path)

    def definitions(self, name: ProcedureName) -> list[Procedure]:
        word = max(re.findall(r"\w+", name.name), key=len, default="")
        for path in self._by_word.get(word, ()):
            if path not in self._parsed:
                self._parse(path)
        return sorted(self._by_name.get(name, ()), key=lambda it: it.location)

    def _parse(self, path: str) -> None:
        self._parsed.add(path)
        if isinstance(content := self._files.read(path), bytes):
            for header in headers_in(content.decode(json.detect_encoding(content), "replace")):
                self._by_name.setdefault(header.name, []).append(_procedure(header, path))


_scripts = once(_Scripts)


def _procedure(header: ProcedureHeader, path: str) -> Procedure:
    def at(token: SqlToken) -> Location:
        return Location(path, span=(token.start, token.end))

    parameters = {
        _bare(token.text): FormalParameter(token.text[1:], at(token), is_required)
        for token, is_required in header.parameters.items()
    }
    return Procedure(header.name, at(header.token), parameters)
