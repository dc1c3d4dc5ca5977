"""The base of the rules that compare the names of a call's arguments with those of the callee's parameters."""

from collections.abc import Hashable

from adflint.analysis.blank_uses import use_left_blank
from adflint.analysis.calls.graph import calls_from
from adflint.analysis.calls.invocation import Invocation, invocation_of
from adflint.api import Factory, Findings, Resource, Rule, once


@once
def _mismatched_calls(resource: Resource) -> list[Invocation[Resource]]:
    fitting, found = _fitting_calls(resource.factory), []
    for reference in calls_from(resource):
        callee, names = reference.target, reference.arguments_node.value or ()
        if not (reference.has_known_arguments and callee and (names or callee.parameters)):
            continue
        key = callee, *names
        if key not in fitting and (call := invocation_of(reference)) and _is_mismatched(call):
            found.append(call)
        else:
            fitting.add(key)
    return found


def _is_mismatched(call: Invocation[Resource]) -> bool:
    """Many a pipeline runs well without an argument."""
    callee = call.callee
    return bool(call.undeclared) or any(
        not callee.as_pipeline or use_left_blank(callee, it.name) for it in call.missing
    )


@once
def _fitting_calls(factory: Factory) -> set[Hashable]:
    """The callees and argument names found to fit so far. Most calls of one resource pass the same names."""
    return set()


class CallRule(Rule):
    cross_file = True
    only_if = _mismatched_calls

    def check_resource(self, resource: Resource) -> Findings:
        for call in _mismatched_calls(resource):
            yield from self.check_names(call)

    def check_names(self, call: Invocation[Resource]) -> Findings:
        """Check a call that leaves out a required argument, or passes one that is not declared."""
        raise NotImplementedError
