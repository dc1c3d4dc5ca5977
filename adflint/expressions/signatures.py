"""How a function is declared, and how a call is matched to it. The checker and the evaluator both match this way.

A signature reads `name(first: type, optional?: type, repeated...: type) -> type`. A type is one or more of the
words in `_WORDS`, joined by `|`.
"""

from collections.abc import Callable, Sequence
from enum import Enum, auto
from functools import cached_property
from typing import Any, Literal, TypedDict, TypeVar, Unpack

from . import types
from .errors import EvaluationError, ProblemKind
from .types import Type
from .values import Budget, Value

Reads = Literal["scope", "clock", "chance"]
Support = Literal["documented", "undocumented", "refused"]
"""`undocumented` runs in Microsoft's offline evaluator. So does `refused`, which the designer reportedly refuses."""

_WORDS = types.BY_KIND | {
    "any": types.ANY,
    "number": types.NUMBER,
    "object": Type(types.OBJECT_KINDS),
    "string[]": types.array_of(types.STRING),
    "int[]": types.array_of(types.INT),
}
_CONVERSIONS = ("int", "bool", "string", "xml")
"""The kinds that a function of the same name converts to. Whatever takes a float takes an int too."""


class Parameter:
    __slots__ = ("name", "optional", "repeated", "type")

    def __init__(self, declaration: str) -> None:
        name, _, words = declaration.partition(": ")
        self.name, self.optional, self.repeated = name.rstrip("?."), name.endswith("?"), name.endswith("...")
        self.type = _type(words)


class Overload:
    __slots__ = ("fewest", "most", "parameters", "result", "support", "text")

    def __init__(self, text: str, support: Support) -> None:
        head, _, result = text.partition(") -> ")
        self.text, self.support, self.result = text, support, _type(result)
        self.parameters = [Parameter(part) for part in head.partition("(")[2].split(", ") if part]
        self.fewest = sum(not parameter.optional for parameter in self.parameters)
        self.most = float("inf") if self.parameters and self.parameters[-1].repeated else len(self.parameters)

    def parameter(self, index: int) -> Parameter:
        return self.parameters[min(index, len(self.parameters) - 1)]


def _type(words: str) -> Type:
    return types.merge(*(_WORDS[word] for word in words.split("|")))


class Effect(Enum):
    """What a function does to the text or the items that it carries into its result."""

    CONCATENATE = auto()
    CHOOSE = auto()
    TO_TEXT = auto()
    TRIM = auto()
    RECASE = auto()
    REPLACE = auto()
    CUT = auto()
    """Takes a part of a text or an array, or reorders it."""
    PICK = auto()
    """Takes one character or item."""
    SPLIT = auto()
    JOIN = auto()
    CREATE_ARRAY = auto()
    TO_ARRAY = auto()
    UNION = auto()
    INTERSECTION = auto()
    SET_MEMBER = auto()
    PARSE_JSON = auto()
    ENCODE_BASE64 = auto()
    DECODE_BASE64 = auto()
    ENCODE_URI = auto()
    DECODE_URI = auto()


KEEPING_TEXT = (Effect.TO_TEXT, Effect.TRIM, Effect.RECASE)
"""After these, a text still reads as it did."""
_Argument = TypeVar("_Argument")


class Traits(TypedDict, total=False):
    """What a signature cannot say."""

    undocumented: Sequence[str]
    refused: Sequence[str]
    reads: Reads
    """What the result depends on besides the arguments. With `clock`, the implementation gets the time first."""
    carries: Sequence[int]
    """The positions of the arguments whose text can get into the result, where `Function.carried` would guess wrong."""
    effect: Effect
    measures: bool
    """The result tells only of the size of the first argument."""
    searches: bool
    """The second argument is a text to look for."""
    takes_collection: bool
    """It does what is meant with an array or an object, also where the value is declared as text."""
    parses: bool
    """The first argument is read as a value of another type, which a blank text is not."""
    gives_id: bool
    """The result is an id in every format, and so never a number."""
    event_path: Sequence[str]
    """For a function that reads the trigger, the members that lead from its result to the event."""
    infer: Callable[[Sequence[Type]], Type]
    """Gives a closer result type from the arguments' types."""
    skips: Callable[[Sequence[Value]], bool]
    """Tells from the earlier arguments, some perhaps `UNKNOWN`, that the next is not evaluated."""
    limits: dict[str, Callable[[Any], object]]
    """By parameter name, a test that raises for a value that fails whatever the other arguments are."""
    requires: Callable[..., object]
    """Raises for arguments that fail together. Only for a function that the checker cannot simply run."""
    cost: Callable[..., int]
    """Estimates the work beforehand, where it can far exceed the size of the arguments."""


class Function:
    """A function's signatures, summary and implementation. Signatures are parsed on first use, to start fast."""

    def __init__(self, signatures: Sequence[str], summary: str, run: Callable[..., Value] | None, traits: Traits):
        self._signatures, self.summary, self.run, self.traits = signatures, summary, run, traits
        self.signature = (signatures or traits["undocumented"])[0]
        self.name, self.documented = self.signature.partition("(")[0], bool(signatures)
        self.reads, self.infer, self.skips = traits.get("reads"), traits.get("infer"), traits.get("skips")
        self.limits, self.effect = traits.get("limits", {}), traits.get("effect")
        self._matches: dict[tuple[frozenset[str], ...], tuple[Overload, Type]] = {}

    @cached_property
    def overloads(self) -> list[Overload]:
        return [
            *(Overload(text, "documented") for text in self._signatures),
            *(Overload(text, "undocumented") for text in self.traits.get("undocumented", ())),
            *(Overload(text, "refused") for text in self.traits.get("refused", ())),
        ]

    def match(self, given: Sequence[Type]) -> tuple[Overload, Type]:
        """Return the first overload that can take the arguments, and the result's type. Raise if none can."""
        key = tuple([type.kinds for type in given])
        if key not in self._matches:
            candidates = self._fitting(given)
            # Later overloads count only while the earlier ones may fail to apply.
            results = []
            for overload in candidates:
                results.append(overload.result)
                if all(type.kinds <= overload.parameter(index).type.kinds for index, type in enumerate(given)):
                    break
            self._matches[key] = candidates[0], types.merge(*results)
        return self._matches[key]

    @cached_property
    def positions(self) -> dict[str, int]:
        """The index of each parameter, by its name in the first signature."""
        return {parameter.name: index for index, parameter in enumerate(self.overloads[0].parameters)}

    @cached_property
    def is_test(self) -> bool:
        return all(overload.result.kinds == {"bool"} for overload in self.overloads)

    @cached_property
    def _carries(self) -> Sequence[int] | None:
        if "carries" in self.traits:
            return self.traits["carries"]
        if self.reads == "scope" or all(it.result.kinds <= {"int", "float", "bool"} for it in self.overloads):
            return ()
        return (self.positions["format"],) if "format" in self.positions else None

    def carried(self, arguments: Sequence[_Argument]) -> Sequence[_Argument]:
        """Return the arguments whose text can get into the result.

        Unless the function says otherwise, that is none for a number, a bool or a name to read, only the format where
        there is one, and else all.
        """
        return arguments if self._carries is None else [arguments[at] for at in self._carries if at < len(arguments)]

    def check_count(self, count: int) -> list[Overload]:
        """Return the overloads that take so many arguments. Raise if none does."""
        if overloads := [overload for overload in self.overloads if overload.fewest <= count <= overload.most]:
            return overloads
        shown = [overload for overload in self.overloads if (overload.support == "documented") == self.documented]
        fewest, most = min(overload.fewest for overload in shown), max(overload.most for overload in shown)
        number = f"at least {fewest}" if most == float("inf") else f"{fewest} or {most}" if fewest < most else most
        noun = "argument" if str(number).endswith("1") and "or" not in str(number) else "arguments"
        message = f"{self.name}() takes {number or 'no'} {noun}, but is given {count or 'none'}."
        raise EvaluationError(message, f"Write {shown[0].text.partition(' -> ')[0]}.", kind=ProblemKind.ARGUMENT_COUNT)

    def _fitting(self, given: Sequence[Type]) -> list[Overload]:
        candidates = self.check_count(len(given))
        for index, type in enumerate(given):
            fitting = [each for each in candidates if not type.kinds or type.may_be(each.parameter(index).type)]
            if not fitting:
                raise self._mismatch(index, type, [overload.parameter(index) for overload in candidates])
            candidates = fitting
        return candidates

    def _mismatch(self, index: int, given: Type, parameters: list[Parameter]) -> EvaluationError:
        wanted = types.merge(*(parameter.type for parameter in parameters))
        message = f"Argument {index + 1} of {self.name}() must be {wanted.phrase}, but is {given.phrase}."
        help = _conversion(given, wanted) or f"Write {self.signature.partition(' -> ')[0]}."
        if index and any(given.may_be(each.parameter(index).type) for each in self.overloads if each.most > index):
            help = "Its type must go with that of argument 1."
            if given.may_be(types.NUMBER) or wanted.may_be(types.NUMBER):
                help += " Read text as a number with int(), or a number as text with string()."
        return EvaluationError(message, help, kind=ProblemKind.ARGUMENT_TYPE, argument=index)

    def check_limits(self, overload: Overload, index: int, value: Value) -> None:
        if limit := self.limits.get(overload.parameter(index).name):
            try:
                limit(value)
            except EvaluationError as error:
                error.argument = index
                raise

    def check_together(self, arguments: Sequence[Value]) -> None:
        if requires := self.traits.get("requires"):
            requires(*arguments)

    def apply(self, arguments: Sequence[Value], budget: Budget) -> Value:
        """Run the implementation on arguments that have passed `match` and `check_limits`."""
        assert self.run
        self.check_together(arguments)
        if cost := self.traits.get("cost"):
            budget.spend(cost(*arguments))
        return budget.admit(self.run(*arguments))


def _conversion(given: Type, wanted: Type) -> str | None:
    if given.kinds == types.NULL.kinds:
        return "Give it a fallback with coalesce()."
    if "string" in given.kinds and wanted.may_be(types.ARRAY) and not wanted.may_be(types.NUMBER):
        return "Read JSON text with json(), or cut a list with split()."
    if given.may_be(types.ARRAY) or given.may_be(types.OBJECT):
        return (
            "Pick one item or member of it, or turn it into text with string()."
            if wanted.may_be(types.STRING)
            else None
        )
    if given.kinds == types.STRING.kinds and wanted.kinds == types.BOOL.kinds:
        return "Compare it with equals(), or wrap it in bool() if it is always 'true' or 'false'."
    converter = next((kind for kind in _CONVERSIONS if kind in wanted.kinds), None)
    return converter and f"Arguments are not converted for you: wrap it in {converter}()."


FUNCTIONS: dict[str, Function] = {}
"""Every function, by its name in lower case. Import it from `functions`, whose modules fill it."""


_Implementation = TypeVar("_Implementation", bound=Callable[..., Value])


def declare(*signatures: str, summary: str, run: Callable[..., Value] | None = None, **traits: Unpack[Traits]) -> None:
    declared = Function(signatures, summary, run, traits)
    FUNCTIONS[declared.name.lower()] = declared


def function(*signatures: str, summary: str, **traits: Unpack[Traits]) -> Callable[[_Implementation], _Implementation]:
    """Declare the decorated function as the implementation of these signatures."""

    def register(run: _Implementation) -> _Implementation:
        declare(*signatures, summary=summary, run=run, **traits)
        return run

    return register
