from adflint.analysis.notebooks.sources import notebook_call
from adflint.api import Example, Expression, Findings, Read, ReadKind, Rule, Severity
from adflint.api.examples import evaluating, pipeline
from adflint.expressions.accessors import accessors_after

from ._examples import notebook, run_notebook, run_synapse_notebook, synapse_notebook

_READER = pipeline(run_notebook(), evaluating("@activity('Score').output.runOutput", after="Score"))


class NotebookNeverExits(Rule):
    """The exit value is read of a notebook that never calls `exit`.

    What a notebook prints or displays is not returned. Without the call, a Databricks activity's output has no
    `runOutput`, so reading it fails, and a Synapse notebook's `exitValue` is empty.
    """

    name = "notebook-never-exits"
    severity = Severity.WARNING
    reads = (ReadKind.ACTIVITY,)
    bad = lambda: (
        Example(_READER, notebook("print(42)"), at="runOutput"),
        Example(
            pipeline(run_synapse_notebook(), evaluating("@activity('Score').output.status.Output.result.exitValue")),
            *synapse_notebook("print(42)"),
            at="exitValue",
        ),
    )
    good = lambda: (
        Example(_READER, notebook("dbutils.notebook.exit(42)")),
        Example(_READER),
        Example(pipeline(run_notebook(), evaluating("@activity('Score').output?.runOutput")), notebook("print(42)")),
    )

    def check_read(self, expression: Expression, read: Read) -> Findings:
        producer = expression.pipeline.activities.get(read.name) if expression.pipeline else None
        if not producer or not producer.spec.exit_value:
            return
        member = producer.spec.exit_value.rpartition(".")[2].lower()
        call = notebook_call(producer) if member in expression.text.lower() else None
        if not call or call.interface.may_exit:
            return
        for access in accessors_after(read.term, expression.term):
            if (access.member or "").lower() == member and not access.optional:
                message = f"Notebook '{call.name}' never calls exit, so it returns no {access.member}."
                help = f"End the notebook with {producer.spec.exit_call}(value)."
                yield self.finding(expression.at(access.key.span), message, help=help, subject=producer.name)
