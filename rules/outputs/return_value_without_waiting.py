from adflint.analysis.calls.graph import leaves_child_running
from adflint.api import Expression, Findings, Read, ReadKind, Related, Rule, Severity
from adflint.api.examples import activity
from adflint.expressions.accessors import accessors_after

from ._examples import calling, reading


class ReturnValueWithoutWaiting(Rule):
    """A return value is read from a child pipeline that is not waited for.

    Without "Wait on completion" the activity ends as soon as the child has started, and its output holds no return
    value. The expression fails, or with `?.` always gives null. Fabric's Invoke Pipeline waits only if told to.
    """

    name = "return-value-without-waiting"
    severity = Severity.WARNING
    reads = (ReadKind.ACTIVITY,)
    once_per_subject = True
    bad = lambda: (
        reading(calling(waits=False), "@activity('Run').output.pipelineReturnValue.rows", at="pipelineReturnValue"),
        reading(
            activity("Run", "InvokePipeline"),
            "@activity('Run').output.pipelineReturnValue",
            at="pipelineReturnValue",
        ),
    )
    good = lambda: (
        reading(calling(), "@activity('Run').output.pipelineReturnValue.rows"),
        reading(calling(waits=False), "@activity('Run').output.pipelineRunId"),
    )

    def check_read(self, expression: Expression, read: Read) -> Findings:
        source = expression.pipeline.activities.get(read.name) if expression.pipeline else None
        if source is None or not leaves_child_running(source) or source.is_inactive:
            return
        for access in accessors_after(read.term, expression.term):
            if (access.member or "").lower() == "pipelinereturnvalue":
                yield self.finding(
                    expression.at(access.key.span),
                    f"'{source.name}' does not wait for its pipeline, so it has no return value.",
                    help="Set its waitOnCompletion to true.",
                    subject=source.name,
                    related=[
                        Related("This call does not wait.", (source.settings["waitOnCompletion"] or source).location)
                    ],
                )
