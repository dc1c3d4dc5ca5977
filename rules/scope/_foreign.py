"""The base of the rules on functions that are called outside the kind of resource that gives them a value."""

import re

from adflint.analysis.types.scope import HOME_OF_FUNCTION
from adflint.api import Call, Expression, Findings, Kind, Rule
from adflint.expressions.accessors import accessors_after

_WITH_SCOPES = (Kind.PIPELINE, Kind.DATASET, Kind.LINKED_SERVICE, Kind.TRIGGER)

OWN_PARAMETERS = {
    Kind.PIPELINE: "pipeline().parameters",
    Kind.DATASET: "dataset()",
    Kind.LINKED_SERVICE: "linkedService()",
}


def member_read_from(expression: Expression, call: Call) -> str:
    """Return the last name in the chain of members that starts at a call, or the name that the call is given."""
    last = [call, *accessors_after(call, expression.term)][-1]
    names = re.findall(r"\w+", expression.text[call.start : last.end])
    return names[-1] if len(names) > 1 else ""


def declared_namesake(expression: Expression, call: Call) -> str | None:
    """Return how to read the resource's own parameter that is named like the value, if it has one."""
    resource = expression.resource
    declared = resource.parameters.get(member_read_from(expression, call))
    return f"{OWN_PARAMETERS[resource.kind]}.{declared.name}" if declared and resource.kind in OWN_PARAMETERS else None


class ForeignCallRule(Rule):
    def check_call(self, expression: Expression, call: Call) -> Findings:
        kind = expression.resource.kind
        if kind is HOME_OF_FUNCTION[call.function] or kind not in _WITH_SCOPES:
            return
        if help := self.help_for(expression, call):
            message = f"{call.name}() belongs to a {HOME_OF_FUNCTION[call.function]}, and is read in a {kind}."
            cause = f"{kind} {expression.resource.name} {call.function}"
            if own := declared_namesake(expression, call):
                help = f"Write {own}, which is declared already, and have each caller pass the value to it."
            doubt = self.doubt_about(expression, call)
            yield self.finding(
                expression.at(call.span), message, help=help, subject=call.function, cause=cause, advice_because=doubt
            )

    def help_for(self, expression: Expression, call: Call) -> str | None:
        """Return what to write instead, or None if this call is not the rule's to report."""
        raise NotImplementedError

    def doubt_about(self, expression: Expression, call: Call) -> str | None:
        """Return why the call may work all the same, which makes the finding advice."""
        return None
