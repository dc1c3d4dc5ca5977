from adflint.api import Dialect, Example, Factory, Findings, ReadKind, Rule, Severity
from adflint.api.examples import evaluating, global_parameters, pipeline

from ._global_parameters import undeclared_name
from ._resources import stable_order

_READER = pipeline(evaluating("@concat(pipeline().globalParameters.lake, pipeline().globalParameters.zone)"))


class NoGlobalParameters(Rule):
    """Pipelines read global parameters, and the repository defines none at all.

    They are probably deployed by other means, so this is said once, and no single name is checked. List the names
    under `deployed-elsewhere.global-parameters`, or `*` for all of them.
    """

    name = "no-global-parameters"
    severity = Severity.ADVICE
    cross_file = True
    bad = lambda: (Example(_READER, at="lake", says="'lake', 'zone'"),)
    good = lambda: (Example(_READER, global_parameters(lake="https://lake", zone="raw")),)

    def check_factory(self, factory: Factory) -> Findings:
        # An export leaves global parameters out unless an option is on.
        if factory.global_parameters or factory.dialect is not Dialect.ADF or factory.is_generated:
            return
        uses = [
            (stable_order(expression.node, activity), name, expression.at(read.span))
            for pipeline in factory.pipelines
            for activity in pipeline.active_activities
            for expression in activity.expressions
            for read in expression.reads
            if read.kind is ReadKind.GLOBAL_PARAMETER and (name := undeclared_name(expression, read))
        ]
        if uses:
            names = sorted({name for _, name, _ in uses})
            listed = ", ".join(f"'{name}'" for name in names[:3]) + (" and more" if len(names) > 3 else "")
            yield self.finding(
                min(uses, key=lambda use: use[:2])[2],
                f"The repository defines no global parameters, yet pipelines read {listed}.",
                help="Commit the factory/ folder, or list them in the setting deployed-elsewhere.global-parameters.",
            )
