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
from adflint.model import Activity, Factory, Node, once, once_per_key
from adflint.source.files import Files
from adflint.sql.lexer import SqlToken
from adflint.sql.procedures import ProcedureName, headers_in, procedure_name, words_near_headers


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
            definitions = _definitions(activity.factory, name) if name else []
            calls = [ProcedureCall(str(text), it, node, node.parent["storedProcedureParameters"]) for it in definitions]
            if calls:
                yield min(calls, key=lambda call: len(call.undeclared) + len(call.missing))


_words_by_script: WeakKeyDictionary[Files, dict[str, set[str]]] = WeakKeyDictionary()
"""Shared by the factories of a repository, and kept between keystrokes: a changed script brings new `Files`."""


def _definitions(factory: Factory, name: ProcedureName) -> list[Procedure]:
    """Only the scripts that may define the procedure are parsed."""
    word = max(re.findall(r"\w+", name.name), key=len, default="")
    paths = sorted(_scripts_by_word(factory).get(word, ()))
    return [procedure for path in paths for procedure in _procedures_in(factory, path).get(name, ())]


@once
def _scripts_by_word(factory: Factory) -> dict[str, list[str]]:
    files, known = factory.files, _words_by_script.setdefault(factory.files, {})
    found: dict[str, list[str]] = {}
    for _, listing in files.walk(files.repository_of(factory.root)):
        for path in (it for it in listing.files if it[-4:].lower() == ".sql"):
            if path not in known:
                known[path] = words_near_headers(files.text(path) or "")
            for word in known[path]:
                found.setdefault(word, []).append(path)
    return found


@once_per_key
def _procedures_in(factory: Factory, path: str) -> dict[ProcedureName, list[Procedure]]:
    def at(token: SqlToken) -> Location:
        return Location(path, span=(token.start, token.end))

    content = factory.files.read(path)
    script = content.decode(json.detect_encoding(content), "replace") if isinstance(content, bytes) else ""
    found: dict[ProcedureName, list[Procedure]] = {}
    for name, token, declared in headers_in(script):
        parameters = {_bare(it.text): FormalParameter(it.text[1:], at(it), declared[it]) for it in declared}
        found.setdefault(name, []).append(Procedure(name, at(token), parameters))
    return found
