from adflint.analysis.order.results import doubtful_reads
from adflint.api import Example, Findings, Pipeline, Rule, Severity
from adflint.api.examples import activity, evaluating, pipeline, wait

_COUNT = activity("Count", "Lookup")
_READ = "@activity('Count').output.firstRow"
_GUARDED = f"@if(equals(activity('Count').status, 'Succeeded'), {_READ[1:]}, 0)"


class MissingOutput(Rule):
    """An activity reads the output of one that has failed or was skipped whenever the reader runs.

    A skipped activity has no output, and a failed Lookup has no rows. The reader then fails too, and where it is a
    failure handler, the alert or log entry that it should have written is lost.
    """

    name = "missing-output"
    severity = Severity.WARNING
    only_if = doubtful_reads
    once_per_subject = True
    bad = lambda: (
        Example(pipeline(_COUNT, evaluating(_READ, after={"Count": "Failed"})), at="Count", says="has failed"),
        Example(pipeline(_COUNT, wait("Log", {"Count": "Failed"}), evaluating(_READ, after="Log")), at="Count"),
        Example(
            pipeline(wait("A"), activity("Count", "Lookup", after="A"), evaluating(_READ, after={"Count": "Skipped"})),
            at="Count",
            says="was skipped",
        ),
    )
    good = lambda: (
        Example(pipeline(_COUNT, evaluating("@activity('Count').error.message", after={"Count": "Failed"}))),
        Example(pipeline(_COUNT, evaluating("@activity('Count').output?.firstRow", after={"Count": "Failed"}))),
        Example(pipeline(_COUNT, evaluating(_GUARDED, after={"Count": "Failed"}))),
        Example(pipeline(_COUNT, wait("Load", "Count"), evaluating(_READ, after={"Load": "Failed"}))),
        Example(
            pipeline(activity("Load", "Copy"), evaluating("@activity('Load').output.errors", after={"Load": "Failed"}))
        ),
    )

    def check_pipeline(self, pipeline: Pipeline) -> Findings:
        for result in doubtful_reads(pipeline):
            if result.is_surely_missing and not result.is_guarded:
                name, member = result.source.name, result.accesses[1].member or "output"
                wordings = {"Failed": "has failed", "Skipped": "was skipped"}
                ended = " or ".join(words for status, words in wordings.items() if status in result.statuses)
                yield self.finding(
                    result.expression.at(result.read.span),
                    f"Whenever '{result.reader.name}' runs, '{name}' {ended} and has no {member}.",
                    help="Read it on a Succeeded path, or write .output?. and give a fallback with coalesce().",
                    subject=name,
                )
