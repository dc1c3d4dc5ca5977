"""A data flow's script, joined from the strings that hold it and parsed."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import accumulate
from typing import Literal, cast

from adflint.analysis.dataflows.columns import Columns
from adflint.analysis.dataflows.streams import Streams
from adflint.dataflows.functions import DataType
from adflint.dataflows.tree import Element, FunctionCall, Script, ScriptError, SomeElement, Statement
from adflint.findings import Location, Span
from adflint.model import DataFlow, Dataset, LinkedService, Names, Node, Reference, once
from adflint.model.conventions import Unknown
from adflint.model.resources import linked_service_of

STEP_ROLES = ("sources", "transformations", "sinks")
_SCRIPTED_TYPES = ("mappingdataflow", "flowlet")
CONDITIONAL = frozenset({"filter", "split", "join", "lookup", "exists"})
"""The transformations whose arguments are conditions. In any other, a call among the arguments is a clause."""
_CLAUSES = {"each", "every", "match", "patternMatch", "asc", "desc", "partitionBy", "fuzzyCompare"}
_DEFINITION = r"(?m)(?:^|,)\s*(\w+)\s*\([^=]*?\)\s*as\b"


class FlowStep:
    """An entry of the JSON's `sources`, `transformations` or `sinks`, which is its `role`."""

    def __init__(self, role: str, node: Node) -> None:
        self.role, self.node, self.name = role, node, node["name"].string

    @property
    def reference(self) -> Reference | None:
        """The reference to its dataset or, if it is inline, to its linked service."""
        return self.node.resource.reference_at(self.node["dataset"] or self.node["linkedService"])

    @property
    def dataset(self) -> Dataset | None:
        target = self.reference.target if self.reference else None
        return target if isinstance(target, Dataset) else None

    @property
    def linked_service(self) -> LinkedService | None:
        return self.dataset.linked_service if self.dataset else linked_service_of(self.reference)


@once
def steps_of(flow: DataFlow) -> Names[FlowStep]:
    """The named entries of a mapping data flow or flowlet. Power Query flows have none."""
    roles = STEP_ROLES if flow.type.lower() in _SCRIPTED_TYPES else ()
    return Names(FlowStep(role, node) for role in roles for node in flow.settings[role] if node["name"].string)


class FlowScript:
    """The text of a script and what it means. With an `error`, the tree is empty."""

    def __init__(self, flow: DataFlow) -> None:
        self.flow = flow
        self._lines = lines = _script_lines(flow) if flow.type.lower() in _SCRIPTED_TYPES else []
        self._starts = [0, *accumulate(len(line.string) + 1 for line in lines[:-1])]
        self.text = "\n".join(line.string for line in lines)
        tree, self.error = parsed(self.text, "script") if self.text.strip() else (None, None)
        self.tree = tree if isinstance(tree, Script) else Script((), ())
        self.parameters = Names(self.tree.parameters)

    def at(self, span: Span) -> Location:
        """Return the location of a range of the text, cut off at the end of the JSON string in which it starts."""
        line, start = self.line_at(span[0])
        return line.at((start, min(start + span[1] - span[0], len(line.string))))

    def line_at(self, offset: int) -> tuple[Node, int]:
        """Return the JSON string that holds an offset of the text, and the offset within it."""
        index = bisect_right(self._starts, offset) - 1
        return self._lines[index], offset - self._starts[index]

    def source(self, element: Element) -> str:
        return self.text[element.start : element.end]

    def all(self, cls: type[SomeElement]) -> list[SomeElement]:
        """Return the elements of one class, in the order of the text."""
        return cast("list[SomeElement]", self._by_class.get(cls, []))

    def matches(self, pattern: str, element: Element) -> Iterator[re.Match[str]]:
        """Search the source of an element. The spans of the matches are ranges of the whole text."""
        return re.compile(pattern).finditer(self.text, element.start, element.end)

    def statements(self, *operations: str) -> list[Statement]:
        return [it for it in self.tree.statements if it.operation in operations]

    def dataset_of(self, statement: Statement) -> Dataset | None:
        return step.dataset if (step := steps_of(self.flow).get(statement.name)) else None

    def statement_of(self, element: Element) -> Statement | None:
        """Return the transformation that holds an element, or None for a part of the parameters."""
        statements = self.tree.statements
        if self.tree.parameters and element.start < max(it.end for it in self.tree.parameters[-1].walk()):
            return None
        return statements[bisect_right(statements, element.start, key=lambda statement: statement.start)]

    def type_of(self, element: Element) -> DataType | None:
        return self.columns.type_in(self.statement_of(element), element)

    @cached_property
    def calls(self) -> list[FunctionCall]:
        """The calls of functions, as opposed to clauses."""
        clauses = {child for it in self.tree.statements if it.operation not in CONDITIONAL for child in it.children}
        return [call for call in self.all(FunctionCall) if call not in clauses and call.name not in _CLAUSES]

    @cached_property
    def streams(self) -> Streams:
        return Streams(self.tree)

    @cached_property
    def columns(self) -> Columns:
        return Columns(self.streams, self.tree.parameters)

    @cached_property
    def _by_class(self) -> dict[type[Element], list[Element]]:
        found: dict[type[Element], list[Element]] = {}
        for element in self.tree.walk():
            found.setdefault(type(element), []).append(element)
        return found


@once
def script_of(flow: DataFlow) -> FlowScript:
    """Return the script, which is empty for a Power Query flow or where deployment supplies it."""
    return FlowScript(flow)


@once
def library_functions(flow: DataFlow) -> dict[str, str] | None:
    """Return the user-defined functions by their names in lower case, or None if a library cannot be read.

    A flowlet may be run by a flow that names the library, and Studio adds the reference when it saves a flow, so the
    functions of every library in the factory count.
    """
    for named in flow.settings["udfLibraries"]:
        reference = flow.reference_at(named)
        if not (reference and isinstance(reference.target, DataFlow) and _script_lines(reference.target)):
            return None
    libraries = (it for it in flow.factory.data_flows if it.type.lower() == "udflibrary")
    text = "\n".join(line.string for library in libraries for line in _script_lines(library))
    return {name.lower(): name for name in re.findall(_DEFINITION, text)}


def _script_lines(flow: DataFlow) -> list[Node]:
    """Return the strings that hold the script of a flow or library, unless deployment supplies one of them."""
    settings = flow.settings
    # The oldest flows keep a statement on each entry.
    lines = list(settings["scriptLines"]) or settings.select("script") or [s.node["script"] for s in steps_of(flow)]
    is_readable = all(isinstance(line.value, str) and type(line.value) is not Unknown for line in lines)
    return lines if is_readable else []


@lru_cache(maxsize=256)
def parsed(text: str, start: Literal["script", "expression"]) -> tuple[Element | None, ScriptError | None]:
    from adflint.dataflows.parser import parse

    try:
        return parse(text, start), None
    except ScriptError as error:
        error.__context__ = None  # Its traceback would keep the callers' factory in the cache.
        return None, error.with_traceback(None)
