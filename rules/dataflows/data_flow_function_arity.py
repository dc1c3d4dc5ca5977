from adflint.analysis.dataflows.script import script_of
from adflint.api import DataFlow, Example, Findings, Rule, Severity
from adflint.dataflows.functions import Signature

from ._examples import deriving

_SURPLUS = {
    "isNull": "To replace a null, use iifNull(value, other).",
    "and": "Join more conditions with &&.",
    "or": "Join more conditions with ||.",
    "iif": "For several conditions, use case().",
    "in": "Put the items in an array, and that first: in(['a', 'b'], value).",
    "min": "For the least of several values, use least().",
    "max": "For the greatest of several values, use greatest().",
    "currentTimestamp": "For a time zone, use fromUTC(currentUTC(), zone).",
}


class DataFlowFunctionArity(Rule):
    """A data flow function is called with too few or too many arguments.

    The data flow does not validate. Often a bracket closes in the wrong place, or the function is used like its
    namesake in SQL.
    """

    name = "data-flow-function-arity"
    severity = Severity.WARNING
    bad = lambda: (
        Example(deriving("isNull(amount, 0)"), at="isNull", says="iifNull"),
        Example(deriving("lpad(toString(id), 8)"), at="lpad", says="takes 3 arguments, but gets 2"),
        Example(deriving("round()"), at="round", says="1 to 3"),
    )
    good = lambda: (
        Example(deriving("iifNull(amount, 0)")),
        Example(deriving("lpad(toString(id), 8, '0')")),
        Example(deriving("concat('a', 'b', 'c', 'd')")),
    )

    def check_data_flow(self, flow: DataFlow) -> Findings:
        for call in script_of(flow).calls:
            signature, count = call.signature, len(call.children)
            if signature and not signature.takes(count):
                help = _SURPLUS.get(signature.name) if count > signature.least else None
                yield self.finding(
                    script_of(flow).at(call.name_span),
                    f"{signature.name}() takes {_range(signature)}, but gets {count}.",
                    help=help or f"Check where its bracket closes. It takes {_parameters(signature)}.",
                    subject=signature.name,
                )


def _range(signature: Signature) -> str:
    least, most = signature.least, signature.most
    count = f"at least {least}" if most is None else str(least) if least == most else f"{least} to {most}"
    return f"{count} argument{'' if least == 1 and most in (1, None) else 's'}"


def _parameters(signature: Signature) -> str:
    return ", then ".join(type.value if type else "a value" for type in signature.parameters) or "nothing"
