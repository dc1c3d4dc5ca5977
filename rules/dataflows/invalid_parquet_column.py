import re

from adflint.analysis.dataflows.script import script_of, steps_of
from adflint.api import DataFlow, Example, Findings, Related, Rule, Severity
from adflint.api.examples import dataset

from ._examples import SOURCE, flow

_FORBIDDEN = r"[ ,;{}()\n\t=]"
_PRICED = "orders derive({gross amount} = amount * 1.2) ~> priced"


class InvalidParquetColumn(Rule):
    """A data flow writes a column to Parquet under a name that the format does not take.

    Names in Parquet files, and so in Delta tables, cannot hold a space, tab or line break, or any of `,;{}()=`.
    """

    name = "invalid-parquet-column"
    severity = Severity.WARNING
    bad = lambda: (
        Example(flow(SOURCE, _PRICED, "priced sink(format: 'parquet') ~> target"), at="{gross amount}", says="a space"),
        Example(
            flow("source() ~> a", "a sink(mapColumn({net(EUR)} = net)) ~> target", datasets={"target": "Totals"}),
            dataset("Totals", "Parquet", location={"folderPath": "totals"}),
            at="{net(EUR)}",
            says="'('",
        ),
    )
    good = lambda: (
        Example(flow(SOURCE, _PRICED, "priced sink(format: 'parquet', mapColumn(gross = {gross amount})) ~> target")),
        Example(flow(SOURCE, _PRICED, "priced sink(format: 'delimited') ~> target")),
        Example(flow(SOURCE, _PRICED, "priced sink(format: 'parquet', rowUrlColumn: 'gross amount') ~> target")),
    )

    def check_data_flow(self, flow: DataFlow) -> Findings:
        script = script_of(flow)
        for sink in script.statements("sink"):
            format = store.type if (store := script.dataset_of(sink)) else sink.setting("format")
            if sink.name not in steps_of(flow) or not format or format.lower() not in ("parquet", "delta"):
                continue
            # The columns that name files and folders are not written.
            unwritten = (sink.setting("rowUrlColumn"), sink.setting("rowFolderUrlColumn"))
            for column in script.columns.written(sink):
                if (found := re.search(_FORBIDDEN, column.name)) and column.name not in unwritten:
                    character = "a space" if found[0].isspace() else f"'{found[0]}'"
                    yield self.finding(
                        script.at(column.span),
                        f"Sink '{sink.name}' writes column '{column.name}', but Parquet names cannot hold {character}.",
                        help="Rename the column in a Select or in the sink's mapping.",
                        subject=f"{sink.name} {column.name}",
                        related=[Related("The sink.", script.at(sink.span))],
                        cause=f"{flow.name} {sink.name}",
                    )
