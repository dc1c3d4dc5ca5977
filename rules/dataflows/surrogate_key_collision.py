from adflint.analysis.dataflows.columns import declarations
from adflint.analysis.dataflows.script import script_of
from adflint.api import DataFlow, Example, Findings, Rule, Severity
from adflint.dataflows import tree

from ._examples import SOURCE, flow


class SurrogateKeyCollision(Rule):
    """A surrogate key is named like a column that the stream already has.

    Microsoft does not document which of the two the name means from there on, and a reader cannot tell.
    """

    name = "surrogate-key-collision"
    severity = Severity.ADVICE
    bad = lambda: (Example(flow(SOURCE, "orders keyGenerate(output(id as long), startAt: 1L) ~> keyed"), at="id"),)
    good = lambda: (Example(flow(SOURCE, "orders keyGenerate(output(orderKey as long), startAt: 1L) ~> keyed")),)

    def check_data_flow(self, flow: DataFlow) -> Findings:
        script = script_of(flow)
        for statement in script.statements("keyGenerate"):
            for key in (it.children[0] for it in declarations(statement)):
                if isinstance(key, tree.Column) and key.key in (script.columns.incoming(statement) or ()):
                    message = f"The stream that '{statement.name}' reads already has a column '{key.name}'."
                    help = "Give the key a new name, or drop the old column first."
                    yield self.finding(script.at(key.span), message, help=help, subject=key.name)
