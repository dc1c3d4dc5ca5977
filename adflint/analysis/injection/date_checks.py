"""Whether a value must have passed a date function before it goes on, so that only a date gets through."""

from adflint.analysis.calls.graph import leaves_child_running
from adflint.analysis.calls.invocation import argument_at
from adflint.analysis.order.ancestry import followers
from adflint.analysis.order.reachability import follows_failure, possible_statuses
from adflint.analysis.order.statuses import SUCCEEDED, accepted
from adflint.analysis.types.parameter_uses import Use, uses_of
from adflint.analysis.values.forms import Hole
from adflint.expressions.functions import FUNCTIONS
from adflint.expressions.tree import Call
from adflint.model import Activity, Expression, Pipeline, ReadKind


def has_passed_date_function(hole: Hole) -> bool:
    """Look at each place where the value is passed on as a plain parameter, and at the term that splices it."""
    places = [
        (hop.call, _parameter_of(hop.call.pipeline.expression_at(hop.location.pointer)))
        for hop in hole.trail
        if hop.call
    ]
    expression, term = hole.site or (None, None)
    if expression and (splicer := expression.activity):
        reads = (it for it in expression.reads if it.kind is ReadKind.PARAMETER and it.term is term)
        places += ((splicer, read.name) for read in reads)
    return any(name and _is_checked_before(activity, name) for activity, name in places)


def _parameter_of(expression: Expression | None) -> str | None:
    whole = (read for read in expression.reads if read.term is expression.term) if expression else ()
    return next((read.name for read in whole if read.kind is ReadKind.PARAMETER), None)


def _is_checked_before(later: Activity, parameter: str) -> bool:
    for use in uses_of(later.pipeline, parameter):
        earlier = use.expression.activity
        has_succeeded = earlier and earlier is not later and possible_statuses(earlier, later) == {SUCCEEDED}
        if has_succeeded and (_takes_date(use) or _is_checked_by_child(use.expression)):
            return True
    return False


def _is_checked_by_child(argument: Expression) -> bool:
    caller = argument.activity
    is_passed_whole = caller and not leaves_child_running(caller) and _parameter_of(argument)
    passed = argument_at(caller, argument.node) if caller and is_passed_whole else None
    uses = uses_of(child, passed[1]) if passed and isinstance(child := passed[0].target, Pipeline) else ()
    return any(_takes_date(use) and _decides_run(use.expression.activity) for use in uses)


def _decides_run(activity: Activity | None) -> bool:
    """Tell whether an ordinary run reaches the activity, and nothing handles its failure."""
    if activity is None or activity.parent or follows_failure(activity):
        return False
    return all(accepted(edge) == {SUCCEEDED} for _, edge in followers(activity))


def _takes_date(use: Use) -> bool:
    """An `if` may spare a blank value, but must not depend on anything else."""
    call, expression = use.parent, use.expression
    if not isinstance(call, Call) or not (function := FUNCTIONS.get(call.function)):
        return False
    if any(it.function == "if" for it in expression.calls) and any(it.name != use.read.name for it in expression.reads):
        return False
    index = call.arguments.index(use.read.term)
    return all(each.parameters and each.parameter(index).name == "timestamp" for each in function.overloads)
