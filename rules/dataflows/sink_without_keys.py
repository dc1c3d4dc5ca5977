import re

from adflint.analysis.dataflows.script import script_of
from adflint.api import DataFlow, Dataset, Example, Findings, Rule, Severity
from adflint.api.examples import dataset
from adflint.dataflows import tree

from ._examples import SOURCE, flow

_KEYED_METHODS = {"upsertable": "upserts", "updateable": "updates", "deletable": "deletes"}
# Cosmos DB, Dataverse, Salesforce and REST sinks find their rows by other means.
_KEYED_STORES = r"(?i)(azure)?(sql|mysql|postgres|snowflake|oracle|synapse|warehouse|delta)"


class SinkWithoutKeys(Rule):
    """A database sink allows updates, upserts or deletes, and names no key columns.

    The sink finds the row to change by its key columns, and the data flow fails without them.
    """

    name = "sink-without-keys"
    severity = Severity.ERROR
    bad = lambda: (
        Example(flow(SOURCE, "orders sink(upsertable: true, format: 'table') ~> target"), at="target"),
        Example(
            flow(SOURCE, "orders sink(deletable: true, keys: []) ~> target", datasets={"target": "Totals"}),
            dataset("Totals", "AzureSqlTable"),
            at="target",
        ),
    )
    good = lambda: (
        Example(flow(SOURCE, "orders sink(upsertable: true, keys: ['id'], format: 'table') ~> target")),
        Example(flow(SOURCE, "orders sink(upsertable: true, keys: ($keys), format: 'delta') ~> target")),
        Example(flow(SOURCE, "orders sink(upsertable: true, format: 'document') ~> target")),
    )

    def check_data_flow(self, flow: DataFlow) -> Findings:
        script = script_of(flow)
        for sink in script.statements("sink"):
            method = next((word for option, word in _KEYED_METHODS.items() if sink.flag(option)), None)
            keys = sink.option("keys")
            has_none = keys is None or (isinstance(keys, tree.Bracketed) and not keys.children)
            if method and has_none and _needs_keys(sink, script.dataset_of(sink)):
                message = f"Sink '{sink.name}' allows {method}, but has no key columns."
                help = "Choose the key columns in the sink's settings: keys: ['id']."
                yield self.finding(script.at(sink.span), message, help=help, subject=sink.name)


def _needs_keys(sink: tree.Statement, target: Dataset | None) -> bool:
    store = target.type if target else sink.setting("store")
    if sink.setting("format") == "delta":
        return True
    return bool(re.match(_KEYED_STORES, store)) if store else sink.setting("format") == "table"
