from adflint.analysis.clones.activities import pipeline_clones
from adflint.analysis.clones.mergeable import mergeable_pipelines
from adflint.api import Example, Findings, Pipeline, Rule, Severity
from adflint.api.examples import File, activity, pipeline, wait

from ._members import as_related, merging_help, others


def _loading(
    name: str, table: str, then: str = "Succeeded", parameters: dict[str, str] | None = None, step: int = 1
) -> File:
    load = activity(f"Load {name}", "DatabricksNotebook", notebookPath="/Jobs/load", baseParameters={"table": table})
    check = activity("Check", "DatabricksNotebook", after={f"Load {name}": then}, notebookPath="/Jobs/check")
    return pipeline(*[load, check, wait("Pause")][::step], name=name, parameters=parameters)


class ClonedPipelines(Rule):
    """Pipelines differ only in constants.

    A fix to one has to be repeated in the others, and sooner or later is not. Keep one, with parameters that its
    triggers or callers set; `adflint parameterize --pipelines` does that. The names of activities, and their order in
    the file, do not count as differences.
    """

    name = "cloned-pipelines"
    severity = Severity.ADVICE
    bad = lambda: (
        Example(
            _loading("Invoices", "Invoice"),
            _loading("Payments", "Payment"),
            at="Invoices",
            says='[{"table": "Invoice"}, {"table": "Payment"}]',
        ),
        Example(_loading("Invoices", "Invoice"), _loading("Payments", "Payment", step=-1), at="Invoices"),
    )
    good = lambda: (
        Example(_loading("Table", "@pipeline().parameters.table", parameters={"table": "string"})),
        Example(_loading("Invoices", "Invoice"), _loading("Payments", "Payment", then="Failed")),
    )

    def check_pipeline(self, pipeline: Pipeline) -> Findings:
        if clones := pipeline_clones(pipeline.factory).get(pipeline):
            if clones.differences:
                message = f"{pipeline.label} and {others(clones.members)} differ only in constants."
                result = f"one, with parameters that take {clones.listing()}"
                by_hand = f"Keep {result}."
            else:
                message = f"{pipeline.label} and {others(clones.members)} do just the same."
                result, by_hand = "one", "Keep one of them."
            help = merging_help(clones.members, mergeable_pipelines, ["--pipelines"], result, by_hand)
            yield self.finding(pipeline.location, message, help=help, related=as_related(clones.members))
