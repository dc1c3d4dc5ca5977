"""The syntax tree of a data flow script, or why it has none. Every `start` and `end` is an offset into its text."""

from collections.abc import Iterator
from typing import TypeVar

from adflint.dataflows.functions import Signature, signatures
from adflint.findings import Span

SomeElement = TypeVar("SomeElement", bound="Element")


class Element:
    """Any part of a script."""

    def __init__(self, start: int, end: int, children: tuple["Element", ...] = ()) -> None:
        self.start, self.end, self.children = start, end, children

    @property
    def span(self) -> Span:
        return self.start, self.end

    def walk(self) -> Iterator["Element"]:
        """Yield this element and all below it, parents first and left to right."""
        pending: list[Element] = [self]
        while pending:
            element = pending.pop()
            yield element
            pending.extend(reversed(element.children))

    def all(self, cls: type[SomeElement]) -> Iterator[SomeElement]:
        return (element for element in self.walk() if isinstance(element, cls))


class Identifier(Element):
    """An element that bears a name, without the braces that may quote it."""

    def __init__(self, name: str, start: int, end: int, children: tuple[Element, ...] = ()) -> None:
        self.name, self.start, self.end, self.children = name, start, end, children

    @property
    def key(self) -> str:
        """The name for comparing, which ignores case."""
        return self.name.lower()

    @property
    def name_span(self) -> Span:
        """The range of the name, for an element that starts with it."""
        return self.start, self.start + len(self.name)


class Number(Element):
    """A number, with any suffix such as the `L` of a long."""


class Characters(Element):
    """A literal run of a string, with its escapes decoded."""

    def __init__(self, value: str, start: int, end: int) -> None:
        super().__init__(start, end)
        self.value = value


class String(Element):
    """A quoted string. Its children are `Characters` and, between double quotes, the `{expressions}`."""

    @property
    def value(self) -> str | None:
        """The text, unless something is interpolated."""
        runs = [child.value for child in self.children if isinstance(child, Characters)]
        return "".join(runs) if len(runs) == len(self.children) else None


class ParameterUse(Identifier):
    """`$name`."""


class Placeholder(Element):
    """A value that the context supplies: `$$`, `$1`, `#item` or the local `:name`."""


class Column(Identifier):
    """`name`, `{a name}` or `stream@name`. The bare words `true`, `false` and `null` are read as columns too."""

    def __init__(self, name: str, start: int, end: int, stream: str | None = None) -> None:
        self.name, self.start, self.end, self.children, self.stream = name, start, end, (), stream


class FunctionCall(Identifier):
    """`name(children)`: a function, or a clause such as `mapColumn` or `each`."""

    @property
    def signature(self) -> Signature | None:
        return signatures().get(self.key)


class CacheRead(Identifier):
    """`sink#lookup(children)` or `sink#outputs()`. The name is the sink's."""


class Foreign(Element):
    """`@name(…)` or `@{…}`, which belong to the pipeline language."""


class Bracketed(Identifier):
    """Elements in brackets. The name is the opening one: `(`, `[` for an array or map, `@(` for a structure."""


class Operation(Element):
    """Operands joined by `operators`, from left to right whatever their precedence, or one after a prefix."""

    def __init__(self, operators: tuple[str, ...], start: int, end: int, children: tuple[Element, ...]) -> None:
        super().__init__(start, end, children)
        self.operators = operators


class Option(Identifier):
    """`name: value`."""

    @property
    def items(self) -> tuple[Element, ...]:
        """What the value has in brackets, or else the value alone."""
        return self.children[0].children if isinstance(self.children[0], Bracketed) else self.children


class Assignment(Element):
    """`target = value`, or `target := value` for a local, whose target is then a `Placeholder`."""


class Typed(Identifier):
    """`child as type`. The name is the type's: `string`, `decimal`, `array`, `map` or `structure`, for example."""


class ParameterDeclaration(Identifier):
    """`name as type (default)`. The span is the name's, and the only child is the default, if there is one."""

    def __init__(self, name: Identifier, type: str, default: Element | None) -> None:
        super().__init__(name.name, name.start, name.end, (default,) if default else ())
        self.type = type


class Stream(Identifier):
    """`name` or `name@branch`, where a transformation reads it."""

    def __init__(self, name: str, branch: str | None, start: int, end: int) -> None:
        super().__init__(name, start, end)
        self.branch = branch


class Statement(Identifier):
    """`inputs operation(children) ~> name@(branches)`. The span is the name's."""

    def __init__(
        self, inputs: tuple[Stream, ...], call: FunctionCall, name: Identifier, branches: tuple[Identifier, ...]
    ) -> None:
        super().__init__(name.name, name.start, name.end, call.children)
        self.inputs, self.operation, self.branches = inputs, call.name, branches
        self.options = [child for child in self.children if isinstance(child, Option)]

    def option(self, name: str) -> Element | None:
        """The value of `name: value`."""
        return next((it.children[0] for it in self.options if it.name == name), None)

    def flag(self, name: str) -> bool | None:
        """Whether an option is `true`, which an absent one is not. None if it is computed."""
        value = self.option(name)
        if value is None:
            return False
        return {"true": True, "false": False}.get(value.key) if isinstance(value, Column | FunctionCall) else None

    def setting(self, name: str) -> str | None:
        """The value of an option that is a literal string."""
        value = self.option(name)
        return value.value if isinstance(value, String) else None

    def clause(self, name: str) -> FunctionCall | None:
        """The argument `name(…)`."""
        return next((c for c in self.children if isinstance(c, FunctionCall) and c.name == name), None)


class Script(Element):
    """A whole script."""

    def __init__(self, parameters: tuple[ParameterDeclaration, ...], statements: tuple[Statement, ...]) -> None:
        super().__init__(0, 0, parameters + statements)
        self.parameters, self.statements = parameters, statements


class ScriptError(Exception):
    """A script that does not parse.

    It is `definite` if no grammar could accept it. Otherwise the script may use syntax that ours lacks.
    """

    def __init__(self, message: str, span: Span, help: str | None = None, *, definite: bool = True) -> None:
        super().__init__(message)
        self.message, self.span, self.help, self.definite = message, span, help, definite
