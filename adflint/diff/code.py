"""The code that a resource keeps in many strings, compared as one text: a data flow's script, a notebook's cells."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from adflint.diff.differences import SCRIPT, Difference, Verb
from adflint.diff.secrecy import Hide, secret_note, shown_value
from adflint.findings import Pointer
from adflint.model import Kind, Node, Resource
from adflint.source.document import Json

_OF_THE_LAST_SESSION: list[Pointer] = [
    ("metadata", "synapse_widget"),
    ("sessionproperties", "conf", "spark.autotune.trackingid"),
]


class SplitCode(NamedTuple):
    """`pieces` are strings of the file and the text that joins them. `paths` are the settings that it stands for."""

    label: str
    paths: list[Pointer]
    pieces: list[Node | str]

    @property
    def nodes(self) -> list[Node]:
        return [it for it in self.pieces if isinstance(it, Node)]

    def text(self, value: Callable[[Node], Json] = lambda node: node.value) -> str:
        pieces = (it if isinstance(it, str) else str(value(it)) for it in self.pieces)
        return "".join(pieces).replace("\r\n", "\n").rstrip()

    @property
    def form(self) -> list[str]:
        """Studio has changed how it indents a script. In a notebook, indentation has a meaning."""
        lines = self.text().split("\n")
        return [line.strip() for line in lines] if self.label == SCRIPT else lines


def code_in(resource: Resource | None) -> SplitCode | None:
    if resource and resource.kind is Kind.DATA_FLOW:
        lines, script = resource.settings["scriptLines"], resource.settings["script"]
        holder = lines if lines.value else script
        pieces = [piece for line in _strings(holder) for piece in (line, "\n")]
        return SplitCode(SCRIPT, [("typeproperties", holder.key.lower())], pieces) if pieces else None
    if resource and resource.kind is Kind.NOTEBOOK and isinstance((cells := resource.properties["cells"]).value, list):
        pieces = [piece for cell in cells for piece in _cell(cell)]
        return SplitCode("cells", [("cells",), *_OF_THE_LAST_SESSION], pieces)
    return None


def code_differences(old: SplitCode | None, new: SplitCode | None, hide: Hide) -> Iterator[Difference]:
    either = new or old
    if either and not (old and new and old.form == new.form):
        before, after = (it and hide(it.text(lambda node: shown_value(node, hide))) for it in (old, new))
        note = secret_note(old.nodes, new.nodes, before, after) if old and new else ""
        yield Difference(Verb.between(old, new), either.label, before, after, note)


def _cell(cell: Node) -> list[Node | str]:
    """What a cell printed, and how Studio shows it, are no part of the code."""
    marks = [cell["cell_type"], cell["metadata"]["microsoft"]["language"], *cell["metadata"]["tags"]]
    return [f"%% {' '.join(it.string for it in marks if it)}\n", *_strings(cell["source"]), "\n"]


def _strings(node: Node) -> list[Node]:
    return list(node) if isinstance(node.value, list) else [node.content] if node else []
