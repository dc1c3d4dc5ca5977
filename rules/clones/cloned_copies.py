from adflint.analysis.clones.activities import copy_clones
from adflint.analysis.clones.mergeable import mergeable_copies
from adflint.api import Example, Findings, Pipeline, Rule, Severity
from adflint.api.examples import JsonObject, activity, pipeline, reference

from ._members import as_related, merging_help, others


def _copy(name: str, table: str = "", sink: str = "Sink") -> JsonObject:
    datasets = {
        "inputs": [reference("Dataset", "Source", table=table or name)],
        "outputs": [reference("Dataset", sink)],
    }
    return activity(f"Copy {name}", "Copy", extra=datasets)


class ClonedCopies(Rule):
    """Three or more Copy activities side by side differ only in constants and mappings.

    A ForEach over a list does the same with one Copy, and the next table is then one more item.
    `adflint parameterize --copies` writes that loop where it behaves just the same. For a chain, decide for yourself: a
    sequential loop keeps the order, but goes on after a failure. Copies inside a loop or a branch are not reported,
    since no ForEach can stand there.
    """

    name = "cloned-copies"
    severity = Severity.ADVICE
    bad = lambda: (
        Example(
            pipeline(_copy("Invoice"), _copy("Payment"), _copy("Refund")),
            at="Copy Invoice",
            says='[{"table": "Invoice"}, {"table": "Payment"}, {"table": "Refund"}]',
        ),
    )
    good = lambda: (
        Example(
            pipeline(
                activity(
                    "Each", "ForEach", items="@pipeline().parameters.tables", activities=[_copy("one", "@item()")]
                ),
                parameters={"tables": {"type": "array", "defaultValue": ["Invoice", "Payment", "Refund"]}},
            )
        ),
        Example(pipeline(_copy("Invoice"), _copy("Payment"), _copy("Refund", sink="Archive"))),
    )

    def check_pipeline(self, pipeline: Pipeline) -> Findings:
        for clones in copy_clones(pipeline.block):
            first = clones.members[0]
            mappings = [it.settings["translator"].value for it in clones.members]
            what = "constants" if mappings.count(mappings[0]) == len(mappings) else "constants and mappings"
            message = f"{first.label} and {others(clones.members)} differ only in {what}."
            loop = f"one Copy in a ForEach over {clones.listing()}"
            help = merging_help(clones.members, mergeable_copies, ["--copies"], loop, f"Put {loop}.")
            yield self.finding(first.location, message, help=help, related=as_related(clones.members))
