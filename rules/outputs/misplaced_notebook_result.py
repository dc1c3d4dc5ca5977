from adflint.analysis.types.stray_members import StrayMember
from adflint.api import Activity, Finding, Severity
from adflint.api.examples import activity
from adflint.spelling import nearest

from ._examples import reading
from ._strays import StrayRule

_DATABRICKS = activity("Score", "DatabricksNotebook", notebookPath="/Jobs/score")


class MisplacedNotebookResult(StrayRule):
    """A notebook's result is read from the top of the activity's output.

    What a notebook passes to `exit` lies deeper: at `output.runOutput` for Databricks, at
    `output.status.Output.result.exitValue` in Synapse, and at `output.result.exitValue` in Fabric.
    """

    name = "misplaced-notebook-result"
    severity = Severity.WARNING
    bad = lambda: (
        reading(_DATABRICKS, "@activity('Score').output.rows", at="rows", says="output.runOutput"),
        reading(_DATABRICKS, "@activity('Score').output.runOuput", at="runOuput", says="Did you mean"),
        reading(activity("Score", "SynapseNotebook"), "@activity('Score').output.runOutput", at="runOutput"),
        reading(activity("Score", "TridentNotebook"), "@activity('Score').output.exitValue", at="exitValue"),
    )
    good = lambda: (
        reading(_DATABRICKS, "@activity('Score').output.runOutput.rows"),
        reading(_DATABRICKS, "@activity('Score').output.runPageUrl"),
        reading(activity("Score", "TridentNotebook"), "@activity('Score').output.result.exitValue"),
    )

    def report(self, stray: StrayMember, source: Activity) -> Finding:
        help = f"What the notebook passes to exit is at output.{source.spec.exit_value}."
        message = f"The output of notebook activity '{source.name}' has no '{stray.name}'."
        close = filter(None, [nearest(stray.name, stray.owner.names, cutoff=0.85)])
        return self.misspelling(stray.location, message, stray.name, close, otherwise=help)
