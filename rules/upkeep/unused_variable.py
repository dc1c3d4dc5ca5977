from adflint.analysis.order.variables import has_unknown_writer
from adflint.analysis.types.parameter_uses import names_read
from adflint.api import Edit, Example, Factory, Findings, Fix, Pipeline, ReadKind, Rule, Severity, once
from adflint.api.examples import activity, evaluating, linked_service, pipeline, wait

from ._unused import unread

_DAY = {"day": "String"}


class UnusedVariable(Rule):
    """A variable is declared, and is neither set nor read.

    It is a leftover that readers have to rule out. A variable that is only set is not reported, since that is the
    usual way to show a value in the run's history.
    """

    name = "unused-variable"
    severity = Severity.ADVICE
    bad = lambda: (Example(pipeline(wait("Pause"), variables=_DAY), at="day"),)
    good = lambda: (
        Example(pipeline(evaluating("@variables('day')"), variables=_DAY)),
        Example(pipeline(wait("Pause"), variables=_DAY), linked_service("Api", "RestService", url="@variables('day')")),
        Example(pipeline(activity("Show", "SetVariable", variableName="Day", value="@utcNow()"), variables=_DAY)),
    )

    def check_pipeline(self, pipeline: Pipeline) -> Findings:
        unwritten = [it for it in pipeline.variables if it.name.lower() not in pipeline.writers_by_variable]
        for variable in unread(pipeline.variables, ReadKind.VARIABLE, [pipeline], among=unwritten):
            if not has_unknown_writer(pipeline) and variable.name.lower() not in _read_elsewhere(pipeline.factory):
                message = f"{pipeline.label} never uses its variable '{variable.name}'."
                fix = Fix("Remove the variable", (Edit.remove(variable.node.location),), certain=True)
                yield self.finding(variable.location, message, help="Remove it.", subject=variable.name, fix=fix)


@once
def _read_elsewhere(factory: Factory) -> set[str | None]:
    """Return the variables that datasets and linked services read, which may be those of any pipeline."""
    return names_read((*factory.datasets, *factory.linked_services), ReadKind.VARIABLE)
