from adflint.analysis.dataflows.script import script_of, steps_of
from adflint.api import DataFlow, Example, Findings, Related, Rule, Severity
from adflint.api.examples import File, resource
from adflint.spelling import nearest

from ._examples import SINK, SOURCE
from ._steps import has_known_steps

_ROLES = {"source": "sources", "sink": "sinks"}
# What a flowlet does decides where it is listed, and so it may be with its own ends.
_ANY_ROLE = {"compose", "input", "output"}
_SORT = "orders sort() ~> sorted"
_DOUBTS = {"transformations": "The script alone says what a transformation does."}


def _listing(*lines: str, **roles: list[str]) -> File:
    steps = {role: [{"name": name} for name in names] for role, names in roles.items()}
    return resource(
        "dataflow", "Shape", type="MappingDataFlow", typeProperties={**steps, "scriptLines": [SOURCE, SINK, *lines]}
    )


class DataFlowStepMismatch(Rule):
    """A data flow's script and its lists of sources, transformations and sinks disagree.

    The script says what each step does, and the list says which dataset it uses. They are joined by name, so a
    source or sink that is in only one of them has no data or no effect. Studio keeps the two in step; edits by
    hand and merges do not. For a transformation the script is all that runs, so there a mismatch is advice, and a
    flow from before Studio listed its transformations is not reported.
    """

    name = "data-flow-step-mismatch"
    severity = Severity.WARNING
    bad = lambda: (
        Example(_listing(sources=["orders"], sinks=["targets"]), at="target", says="'targets'"),
        Example(_listing(sources=["orders"], sinks=["target", "archive"]), at="archive"),
        Example(_listing(sources=["orders", "target"]), at="target", says="'sinks'"),
        Example(_listing(_SORT, sources=["orders"], sinks=["target"], transformations=[]), at="sorted", as_advice=True),
        Example(_listing(sources=["orders"], sinks=["target"], transformations=["old"]), at="old", as_advice=True),
    )
    good = lambda: (
        Example(_listing(_SORT, sources=["orders"], sinks=["target"])),
        Example(_listing(sources=["orders"], sinks=["target"])),
        Example(_listing(sources=["orders"], snks=["target"])),
        Example(_listing(sources=["orders"], sinks=["#{target}#"])),
        Example(_listing(sources=["orders"], sinks=[""])),
    )

    def check_data_flow(self, flow: DataFlow) -> Findings:
        script, steps = script_of(flow), steps_of(flow)
        if not script.tree.statements or not script.streams.sound or not has_known_steps(flow):
            return
        spare = {step.name: step for step in steps if step.name.lower() not in script.streams.by_name}
        for statement in script.tree.statements:
            role, step = _ROLES.get(statement.operation, "transformations"), steps.get(statement.name)
            if step is None and (role != "transformations" or flow.settings[role].exists):
                candidates = [name for name, other in spare.items() if other.role == role]
                renamed = candidates[0] if len(candidates) == 1 else nearest(statement.name, candidates)
                related = [Related("Not in the script.", spare.pop(renamed).node["name"].location)] if renamed else []
                yield self.finding(
                    script.at(statement.span),
                    f"'{statement.name}' is in the script, but not in the data flow's '{role}'.",
                    help=f"Is it the one listed as '{renamed}'? Use one name." if renamed else f"Add it to '{role}'.",
                    subject=statement.name,
                    related=related,
                    advice_because=None if statement.operation == "compose" else _DOUBTS.get(role),
                )
            elif step and step.role != role and statement.operation not in _ANY_ROLE:
                message = f"'{step.name}' is a {statement.operation} in the script, but is listed in '{step.role}'."
                yield self.finding(step.node["name"].location, message, help=f"Move it to '{role}'.", subject=step.name)
        for step in spare.values():
            message = f"'{step.name}' is listed in '{step.role}', but is not in the script."
            help = "Remove the entry, or add its statement to the script."
            doubt = _DOUBTS.get(step.role)
            yield self.finding(step.node["name"].location, message, help=help, subject=step.name, advice_because=doubt)
