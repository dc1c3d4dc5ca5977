"""What all resources have in common.

A resource remembers only what its own file says. Answers that depend on other files are kept by the factory,
so a resource stays valid when another file changes.
"""

from sys import intern
from typing import TYPE_CHECKING, ClassVar

from adflint.catalog.type_names import usual_spelling
from adflint.findings import Location, Pointer
from adflint.model.expression import Expression
from adflint.model.kinds import Kind
from adflint.model.lazy import lazy
from adflint.model.names import Names
from adflint.model.node import Node
from adflint.model.reference import Reference
from adflint.model.scan import Evaluates, Exceptions, Scan
from adflint.source.document import Document, Json

if TYPE_CHECKING:
    from adflint.model.factory import Factory
    from adflint.model.pipeline import Activity, Pipeline

_TYPE_SYNONYMS = {"boolean": "bool", "integer": "int"}
UNSET_VALUES: dict[str, Json] = {"string": "", "array": [], "bool": False, "int": 0}
"""What a variable without a default holds, by its type."""
NEVER_EVALUATED: Exceptions = dict.fromkeys(
    ("name", "type", "description", "annotations", "folder", "parameters"), Evaluates.NOTHING
)

_NO_DECLARATIONS: "Names[Declaration]" = Names()


class Declaration:
    """A parameter, variable, global parameter or library variable."""

    __slots__ = ("default", "name", "node", "type")

    def __init__(self, name: str, node: Node, value_key: str = "defaultValue") -> None:
        self.name = name
        self.node = node
        written = node.string_at("type").lower()
        self.type = _TYPE_SYNONYMS.get(written) or intern(written)
        """One of string, int, float, bool, array, object and securestring, if the file is right."""
        self.default = node[value_key]
        """The default, or a global parameter's value."""

    @property
    def location(self) -> Location:
        return self.node.key_location


def declarations_in(node: Node, value_key: str = "defaultValue") -> Names[Declaration]:
    declared = [Declaration(name, member, value_key) for name, member in node.members()]
    return Names(declared) if declared else _NO_DECLARATIONS


class Resource:
    """A named thing in a factory. `node` is its whole JSON, and `settings` its `typeProperties`."""

    kind: ClassVar[Kind]
    as_pipeline: "Pipeline | None" = None
    _evaluates: ClassVar[Evaluates] = Evaluates.WRAPPED
    _exceptions: ClassVar[Exceptions] = NEVER_EVALUATED

    def __init__(
        self, factory: "Factory", document: Document, name: str, value: Json, pointer: Pointer = (), alias: str = ""
    ) -> None:
        self.factory = factory
        self.conventions = factory.conventions
        self.document = document
        self.path = document.path
        self.name = name
        self.alias = alias
        """Another name by which references may find it: the name of its file, or its id in Fabric."""
        self._take(Node(self, pointer, value))

    def _take(self, node: Node) -> None:
        self.node = node
        # The Azure CLI deploys files that hold nothing but the properties.
        self.properties = node["properties"] or node
        self.settings = self.properties["typeProperties"]
        self.type = usual_spelling(self.properties.string_at("type"))

    def __repr__(self) -> str:
        return f"<{self.label}>"

    @property
    def label(self) -> str:
        """For the start of a message: "Linked service 'Lake'"."""
        return f"{self.kind.capitalized} '{self.name}'"

    @property
    def location(self) -> Location:
        return (self.node["name"] or self.properties).location

    @property
    def description(self) -> str:
        return self.properties.string_at("description")

    @property
    def annotations(self) -> list[Node]:
        return list(self.properties["annotations"])

    @property
    def folder(self) -> str:
        """The folder that Studio shows it in."""
        return self.properties["folder"].string_at("name")

    @lazy
    def parameters(self) -> Names[Declaration]:
        return declarations_in(self.properties["parameters"])

    @property
    def own_expressions(self) -> list[Expression]:
        """The expressions outside activities."""
        return self._scan.expressions

    @property
    def own_plain_texts(self) -> list[Node]:
        """The strings with a parenthesis, outside activities, that stand where an expression could."""
        return self._scan.plain_texts

    @property
    def expressions(self) -> list[Expression]:
        return self._scan.expressions

    @property
    def active_expressions(self) -> list[Expression]:
        """The expressions outside inactive activities."""
        return self._scan.expressions

    @property
    def references(self) -> list[Reference]:
        return self._scan.references

    def expression_at(self, pointer: Pointer) -> Expression | None:
        return self._expressions_by_pointer.get(pointer)

    def reference_at(self, node: Node) -> Reference | None:
        """Return the reference that `node` is."""
        return self._references_by_pointer.get(node.pointer) if node.value is not None else None

    def activity_at(self, pointer: Pointer) -> "Activity | None":
        """Return the innermost activity that holds a member."""
        return None

    @lazy
    def _scan(self) -> Scan:
        return Scan(self.properties, None, self._evaluates, self._exceptions)

    @lazy
    def _expressions_by_pointer(self) -> dict[Pointer, Expression]:
        return {expression.node.pointer: expression for expression in self.expressions}

    @lazy
    def _references_by_pointer(self) -> dict[Pointer, Reference]:
        return {reference.node.pointer: reference for reference in self.references}
