from adflint.analysis.clones.datasets import clones_of
from adflint.analysis.clones.mergeable import mergeable_datasets
from adflint.api import Dataset, Example, Findings, Rule, Severity
from adflint.api.examples import dataset, wrapped

from ._members import as_related, merging_help, others

_INVOICES = dataset("Invoices", "AzureSqlTable", schema="finance", table="Invoice")


class ClonedDatasets(Rule):
    """Datasets differ only in their location or table.

    One dataset with parameters does the work of all, and a change of format is then made once. `adflint parameterize`
    merges them and updates every reference. The finding is on the first of the group.
    """

    name = "cloned-datasets"
    severity = Severity.ADVICE
    bad = lambda: (
        Example(
            _INVOICES,
            dataset("Payments", "AzureSqlTable", schema="finance", table="Payment"),
            at="Invoices",
            says='[{"tableName": "Invoice"}, {"tableName": "Payment"}]',
        ),
    )
    good = lambda: (
        Example(
            dataset(
                "FinanceTable",
                "AzureSqlTable",
                parameters={"tableName": "string"},
                schema="finance",
                table=wrapped("@dataset().tableName"),
            )
        ),
        Example(_INVOICES, dataset("Payments", "AzureSqlTable", service="Bank", schema="finance", table="Payment")),
    )

    def check_dataset(self, dataset: Dataset) -> Findings:
        if (clones := clones_of(dataset)) and clones.members[0] is dataset:
            if differences := clones.differences:
                message = f"{dataset.label} and {others(clones.members)} differ only in {', '.join(differences)}."
                result = f"one dataset that takes {clones.listing()}"
                by_hand = f"Keep {result}."
            else:
                message = f"{dataset.label} and {others(clones.members)} describe the same data."
                result, by_hand = "one", "Keep one of them."
            help = merging_help(clones.members, mergeable_datasets, [], result, by_hand)
            yield self.finding(dataset.location, message, help=help, related=as_related(clones.members))
