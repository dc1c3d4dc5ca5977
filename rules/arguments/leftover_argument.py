from adflint.analysis.calls.invocation import Invocation
from adflint.analysis.types.parameter_uses import is_read, names_read
from adflint.api import Edit, Example, Findings, Fix, Related, Resource, Severity
from adflint.model import OWNER_OF_PARAMETER

from ._base import CallRule
from ._examples import caller, child, reading_file


class LeftoverArgument(CallRule):
    """A value is still passed for a parameter that no longer exists.

    Every declared parameter has its own argument, so nothing is lost and working factories carry such leftovers. They
    mislead the reader into thinking that the value has an effect.
    """

    name = "leftover-argument"
    severity = Severity.ADVICE
    bad = lambda: (
        Example(caller(table="orders", schema="sales"), child({"table": "string"}), at="schema"),
        reading_file({"file": "string"}, file="a.json", folder="raw", at="folder"),
    )
    good = lambda: (
        Example(caller(table="orders"), child({"table": "string"})),
        Example(caller(tabel="orders"), child({"table": "string"})),
    )

    def check_names(self, call: Invocation[Resource]) -> Findings:
        callee = call.callee
        for argument in () if call.omitted else call.undeclared:
            name = argument.name
            yield self.finding(
                argument.node.key_location,
                f"{callee.label} has no parameter '{name}', so this value is not used.",
                help="Remove the argument, or declare the parameter there.",
                subject=name,
                related=[Related("This is what is called.", callee.location)],
                fix=Fix("Remove the argument", (Edit.remove(argument.node.location),), certain=_is_idle(name, callee)),
                cause=f"{callee.label}/{name.lower()}",
            )


def _is_idle(name: str, callee: Resource) -> bool:
    """Tell whether nothing awaits the value: no read that lacks its declaration, and no namesake of the callee."""
    namesakes = [it for it in callee.factory.of_kind(callee.kind) if it.name.lower() == callee.name.lower()]
    is_awaited = any(name in it.parameters or is_read(it, name) for it in namesakes)
    return not is_awaited and names_read(namesakes, *OWNER_OF_PARAMETER).isdisjoint((None, name.lower()))
