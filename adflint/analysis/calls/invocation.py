"""One call, with its arguments bound to the parameters of what it calls."""

from collections.abc import Mapping
from enum import Enum, auto
from typing import Generic, NamedTuple, TypeVar

from adflint.findings import Location
from adflint.model import Activity, Argument, Declaration, Kind, Names, Node, Reference, Resource, arguments_in, once
from adflint.spelling import nearest

Callee = TypeVar("Callee")
_DECLARE_IN_JSON = (Kind.PIPELINE, Kind.DATASET, Kind.LINKED_SERVICE)


class FormalParameter(NamedTuple):
    """`default` and `declaration` are None where the callee declares it in code, as data flows and notebooks do."""

    name: str
    location: Location
    is_required: bool
    default: Node | None = None
    declaration: Declaration | None = None


class BoundTo(Enum):
    ARGUMENT = auto()
    DEFAULT = auto()
    NOTHING = auto()
    UNKNOWN = auto()
    """An expression or deployment supplies all arguments at once."""


class Binding(NamedTuple):
    """Where a parameter gets its value. `node` is the argument, the default, or what supplies all arguments."""

    parameter: FormalParameter
    to: BoundTo
    node: Node | None


class Invocation(Generic[Callee]):
    """`location` is where the call names its callee. `parameters` are keyed by `fold(name)`.

    `step` names the source or sink of a data flow, if this is the call of its dataset or linked service.
    """

    fold: "staticmethod[[str], str]" = staticmethod(str.lower)
    """Gives the form in which names are compared."""

    def __init__(
        self,
        callee: Callee,
        parameters: Mapping[str, FormalParameter],
        arguments: Node,
        location: Location,
        step: str = "",
    ) -> None:
        self.callee = callee
        self.parameters = parameters
        self.arguments_node = arguments
        self.location = location
        self.step = step
        self.has_known_arguments = arguments.is_written_out
        self._given = set(map(self.fold, arguments.value or ())) if self.has_known_arguments else set()

    @property
    def arguments(self) -> Names[Argument]:
        return arguments_in(self.arguments_node)

    def binding(self, name: str) -> Binding | None:
        """Return where a parameter gets its value in this call, or None if there is no such parameter."""
        parameter = self.parameters.get(self.fold(name))
        if parameter is None:
            return None
        if not self.has_known_arguments:
            return Binding(parameter, BoundTo.UNKNOWN, self.arguments_node)
        if self.fold(name) in self._given:
            return Binding(parameter, BoundTo.ARGUMENT, self.arguments_node[parameter.name])
        return Binding(parameter, BoundTo.NOTHING if parameter.is_required else BoundTo.DEFAULT, parameter.default)

    @property
    def bindings(self) -> list[Binding]:
        return list(filter(None, map(self.binding, self.parameters)))

    @property
    def omitted(self) -> list[str]:
        """The names of the parameters that get no argument, whether or not they have a default."""
        return [it.name for key, it in self.parameters.items() if self.has_known_arguments and key not in self._given]

    @property
    def undeclared(self) -> list[Argument]:
        """The arguments that fit no parameter. A name that deployment fills in may fit any."""
        if self._given <= self.parameters.keys():
            return []
        is_unknown = self.arguments_node.resource.conventions.is_unknown
        if any(is_unknown(it.name) for it in self.parameters.values()):
            return []
        return [it for it in self.arguments if self.fold(it.name) not in self.parameters and not is_unknown(it.name)]

    def meant_by(self, argument: Argument) -> str | None:
        """Return the omitted parameter that an undeclared argument is a misspelling of."""
        return nearest(argument.name, self.omitted)

    @property
    def missing(self) -> list[FormalParameter]:
        """The required parameters that get no value, less those whose argument is only misspelt."""
        required = [it for key, it in self.parameters.items() if it.is_required and key not in self._given]
        if not required or not self.has_known_arguments:
            return []
        if any(map(self.arguments_node.resource.conventions.is_unknown, self.arguments_node.value or ())):
            return []
        misspelt = set(map(self.meant_by, self.undeclared))
        return [it for it in required if it.name not in misspelt]


@once
def parameters_of(resource: Resource) -> dict[str, FormalParameter]:
    """Return the parameters of a pipeline, dataset or linked service, by their names in lower case."""
    found: dict[str, FormalParameter] = {}
    for it in resource.parameters:
        is_required = not it.default and not it.node.is_unknown
        found.setdefault(it.name.lower(), FormalParameter(it.name, it.location, is_required, it.default or None, it))
    return found


def invocation_of(reference: Reference) -> Invocation[Resource] | None:
    """Return the call of a pipeline, dataset or linked service, if that exists and its parameters are known.

    For the callees whose parameters stand in code, see `dataflows.calls` and `notebooks.sources`.
    """
    callee = reference.target if reference.kind in _DECLARE_IN_JSON else None
    if callee is None or (not callee.parameters and callee.properties["parameters"].hides_members):
        return None
    return Invocation(callee, parameters_of(callee), reference.arguments_node, reference.location)


def is_always_passed(resource: Resource, parameter: str) -> bool:
    """Tell whether the resource has callers and each gives the parameter a value, so that its default is unused."""
    calls = [invocation_of(reference) for reference in resource.factory.references_to(resource)]
    return bool(calls) and all(call and parameter not in call.omitted for call in calls)


def argument_at(caller: Activity | Resource, node: Node) -> tuple[Reference, str] | None:
    """Return the reference, and the name of its argument, that holds a node."""
    for reference in caller.references:
        depth = len(reference.arguments_node.pointer)
        if reference.has_known_arguments and reference.arguments_node.contains(node) and len(node.pointer) > depth:
            return reference, str(node.pointer[depth])
    return None
