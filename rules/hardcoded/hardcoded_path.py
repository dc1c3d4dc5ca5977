from adflint.analysis.clones.datasets import clones_of
from adflint.analysis.hardcoded.faults import Fault, Hardcoded
from adflint.analysis.hardcoded.fixed_text import Owner
from adflint.api import Dataset, Example, Findings, Resource, Severity
from adflint.api.examples import activity, dataset, pipeline, reference, wrapped
from adflint.spelling import in_words

from ._base import HardcodedRule
from ._cures import parameter_for, pass_as_parameter


def _copy(folder: object) -> Example:
    source = {"storeSettings": {"wildcardFolderPath": folder, "wildcardFileName": "*.csv"}}
    return Example(pipeline(activity("Load", "Copy", source=source)))


class HardcodedPath(HardcodedRule):
    """A container, folder, file, table or address is fixed in a dataset or an activity.

    Each new file or table then needs another dataset or activity, and a move means finding them all. Make the place
    a parameter; `adflint parameterize` does that for datasets. A constant passed to a parameterized dataset, or to
    a pipeline whose other callers pass other values, is the cure and is not reported. Nor are Microsoft's own
    addresses, such as `management.azure.com`. The first of a group of clones is left to `cloned-datasets`, which gives
    the same cure for the whole group.
    """

    name = "hardcoded-path"
    severity = Severity.ADVICE
    fault = Fault.PLACE
    bad = lambda: (
        Example(
            dataset("Invoices", "Parquet", location={"container": "finance", "fileName": "invoices.parquet"}),
            at="finance",
            says="@dataset().container",
        ),
        Example(dataset("Invoices", "AzureSqlTable", table="Invoices"), at="Invoices", says="its table"),
        Example(
            dataset("Invoices", "AzureSqlTable", parameters={"tableName": "string"}, table="Invoices"),
            at="Invoices",
            says="@dataset().tableName2",
        ),
        Example(*(dataset(name, "AzureSqlTable", table=f"t{name}") for name in "AB"), at="tB", says="with 'A'"),
        Example(*_copy("abfss://@{item()}@lake.dfs.core.windows.net/").files, at="@lake.dfs.core.windows.net/"),
        Example(*_copy("finance/in").files, at="finance/in", says="@pipeline().parameters.wildcardFolderPath"),
        Example(*_copy(wrapped("@concat('finance/', pipeline().RunId)")).files, at="finance/"),
        Example(
            pipeline(activity("Call", "WebActivity", url="https://erp.example.org/a")), at="https://erp.example.org/a"
        ),
        Example(
            pipeline(activity("Run", "DatabricksNotebook", baseParameters={"from": r"\\files\finance"})),
            at=r"\\files\finance",
            says="network path",
        ),
    )
    good = lambda: (
        Example(
            dataset(
                "Files",
                "Parquet",
                parameters={"container": "string", "fileName": "string"},
                location={"container": wrapped("@dataset().container"), "fileName": wrapped("@dataset().fileName")},
            )
        ),
        Example(pipeline(activity("Look", "Lookup", dataset=reference("Dataset", "Files", folder="finance/in")))),
        Example(dataset("Any", "AzureSqlTable", schema="dbo", table=wrapped("@dataset().table"))),
        _copy("*"),
        _copy(wrapped("@formatDateTime(utcNow(), 'yyyy/MM/dd')")),
        Example(pipeline(activity("Call", "WebActivity", url="https://management.azure.com/providers"))),
        Example(dataset("Invoices", "AzureSqlTable", table="#{table}#")),
        Example(pipeline(activity("Post", "Teams", inputs={"path": "/beta/teams/conversation/message"}))),
    )

    def check_resource(self, resource: Resource) -> Findings:
        clones = clones_of(resource) if isinstance(resource, Dataset) else None
        return () if clones and clones.members[0] is resource else super().check_resource(resource)

    def describe(self, owner: Owner, found: list[Hardcoded]) -> tuple[str, str]:
        places = in_words(dict.fromkeys(it.what for it in found), "and")
        message = f"{owner.label} has its {places} hardcoded."
        if not isinstance(owner, Dataset) or not all(it.constant.is_whole for it in found):
            return message, pass_as_parameter(found[0].constant)
        if clones := clones_of(owner):
            return message, f"Merge it with '{clones.members[0].name}' into one dataset, as cloned-datasets says."
        names: list[str] = []
        for it in found:
            names.append(parameter_for(it.constant, also_taken=names))
        reads = ", ".join(f"@dataset().{name}" for name in names)
        return message, f"Add parameters and write {reads}; 'adflint parameterize --dataset NAME' does it for you."
