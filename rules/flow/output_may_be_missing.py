from adflint.analysis.order.results import ResultRead, doubtful_reads
from adflint.analysis.order.statuses import FAILED, SKIPPED
from adflint.api import Example, Findings, Pipeline, Rule, Severity
from adflint.api.examples import activity, evaluating, pipeline, wait

_LOAD = activity("Load", "Copy")
_READ = "@activity('Load').output.rowsCopied"


class OutputMayBeMissing(Rule):
    """An activity reads an output that is there in some runs only.

    After Failed or Completed an output can be partial or absent, and an activity that was skipped, or stands in a
    branch that was not taken, has none. The reader then fails, often in the very runs that it was meant to log.
    """

    name = "output-may-be-missing"
    severity = Severity.ADVICE
    only_if = doubtful_reads
    once_per_subject = True
    bad = lambda: (
        Example(pipeline(_LOAD, evaluating(_READ, after={"Load": "Completed"})), at="Load", says="failed"),
        Example(pipeline(_LOAD, evaluating(_READ, after={"Load": "Failed"})), at="Load"),
        Example(
            pipeline(activity("If", "IfCondition", ifTrueActivities=[_LOAD]), evaluating(_READ, after="If")),
            at="Load",
            says="one branch of 'If'",
        ),
        Example(
            pipeline(
                wait("A"),
                activity("Load", "Copy", after="A"),
                activity("Log", "SetVariable", after={"Load": ["Succeeded", "Skipped"]}, value=_READ),
            ),
            at="Load",
            says="skipped",
        ),
    )
    good = lambda: (
        Example(
            pipeline(
                _LOAD, evaluating("@coalesce(activity('Load').output?.rowsCopied, 0)", after={"Load": "Completed"})
            )
        ),
        Example(pipeline(_LOAD, evaluating(_READ, after="Load"))),
        Example(
            pipeline(
                _LOAD,
                evaluating(
                    "@if(equals(activity('Load').Status, 'Succeeded'), activity('Load').output.rowsCopied, 0)",
                    after={"Load": "Completed"},
                ),
            )
        ),
        Example(pipeline(activity("Retry", "Until", activities=[_LOAD]), evaluating(_READ, after="Retry"))),
    )

    def check_pipeline(self, pipeline: Pipeline) -> Findings:
        for result in doubtful_reads(pipeline):
            risk = _risk(result) if result.needs_output and result.statuses else None
            if risk and not result.is_surely_missing and not result.is_conditional:
                yield self.finding(
                    result.expression.at(result.read.span),
                    f"Activity '{result.source.name}' {risk}, so its output may be missing here.",
                    help="Write .output?. and give a fallback with coalesce(), or read it only where it succeeded.",
                    subject=result.source.name,
                )


def _risk(result: ResultRead) -> str | None:
    source, around_reader = result.source, (result.reader, *result.reader.containers())
    if source.parent and source.parent not in around_reader[1:]:
        branches = (it for it in source.containers() if it.spec.is_branch)
        return next((f"runs in only one branch of '{it.name}'" for it in branches if it not in around_reader), None)
    if SKIPPED in result.statuses:
        return "can have been skipped"
    at_risk = map(str.lower, source.spec.only_on_success + source.spec.sometimes_on_failure)
    return "can have failed" if FAILED in result.statuses and result.member(1) in at_risk else None
