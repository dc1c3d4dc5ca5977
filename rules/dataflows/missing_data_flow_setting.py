from adflint.analysis.dataflows.script import FlowScript, script_of, steps_of
from adflint.analysis.schema.resources import is_misspelt
from adflint.api import DataFlow, Example, Findings, Node, Rule, Severity
from adflint.api.examples import File
from adflint.dataflows import tree

from ._examples import SINK, SOURCE, flow

_STORES = ("dataset", "linkedService", "flowlet")
_REQUIRED = {
    "partitionFileNames": "file name",
    "filePattern": "file name pattern",
    "wildcardPaths": "wildcard path",
    "entity": "entity",
    "tableName": "table name",
    "procedureName": "stored procedure",
    "query": "query",
    "keys": "key column",
    "fileSystem": "file system",
    "container": "container",
}
_BOTH = {"orders": "Orders", "target": "Totals"}


def _writing(settings: str) -> File:
    return flow(SOURCE, f"orders sink({settings}) ~> target", datasets=_BOTH)


class MissingDataFlowSetting(Rule):
    """A source or sink of a data flow was saved without something that it needs.

    Studio lets you save unfinished work to git. A source or sink without a dataset or linked service has nowhere to
    read or write, unless it is a cache or a database of the Synapse workspace. A file name, entity, table, query or key
    column that was chosen and then left empty fails validation too, and so does a single output file without a single
    partition.
    """

    name = "missing-data-flow-setting"
    severity = Severity.WARNING
    bad = lambda: (
        Example(flow(SOURCE, SINK, datasets={"orders": "Orders"}), at="target", says="no dataset"),
        Example(
            _writing("partitionFileNames: [''], partitionBy('hash', 1)"), at="partitionFileNames", says="file name"
        ),
        Example(flow("source(entity: (''), format: 'cdm') ~> orders", datasets=_BOTH), at="entity"),
        Example(_writing("partitionFileNames: ['totals.csv']"), at="target", says="partitionBy('hash', 1)"),
    )
    good = lambda: (
        Example(_writing("partitionFileNames: ['totals.csv'], partitionBy('hash', 1)")),
        Example(flow(SOURCE, "orders filter(true()) ~> target", "target sink() ~> target", datasets={"orders": "In"})),
        Example(_writing("preCommands: [], quoteChar: '', folderPath: ''")),
        Example(flow(SOURCE, "orders sink(store: 'cache', format: 'inline') ~> seen", datasets=_BOTH)),
        Example(flow("source(store: 'synapse', format: 'table', tableName: 'orders') ~> orders")),
        Example(flow("source(store: 'restservice', entity: '') ~> orders", datasets=_BOTH)),
    )

    def check_data_flow(self, flow: DataFlow) -> Findings:
        script = script_of(flow)
        for statement in script.statements("source", "sink"):
            label, step = f"{statement.operation.title()} '{statement.name}'", steps_of(flow).get(statement.name)
            # A transformation of the same name is another rule's finding, and has no store to lack.
            if step and step.role == f"{statement.operation}s" and not _has_store(statement, step.node):
                message = f"{label} has no dataset or linked service."
                help = f"Choose one in the {statement.operation}'s settings, or remove the {statement.operation}."
                yield self.finding(step.node["name"].location, message, help=help, subject=statement.name)
            if _lacks_single_partition(statement, script):
                message = f"{label} writes a single file, but is not set to a single partition."
                help = "Choose 'Single partition' on its Optimize tab: partitionBy('hash', 1)."
                yield self.finding(script.at(statement.span), message, help=help, subject=f"{statement.name} partition")
            for option in statement.options:
                # In a REST source, the entity is a relative URL.
                is_url = option.name == "entity" and statement.setting("store") == "restservice"
                if option.name in _REQUIRED and not is_url and _is_empty(option.children[0]):
                    yield self.finding(
                        script.at(option.name_span),
                        f"{label} has an empty {_REQUIRED[option.name]}.",
                        help="Fill it in, or choose an option that needs none.",
                        subject=f"{statement.name} {option.name}",
                    )


def _has_store(statement: tree.Statement, entry: Node) -> bool:
    is_named = any(entry[key].value for key in _STORES) or is_misspelt(entry, *_STORES)
    return is_named or statement.setting("store") in ("cache", "synapse")


def _lacks_single_partition(sink: tree.Statement, script: FlowScript) -> bool:
    names = sink.option("partitionFileNames")
    if not (isinstance(names, tree.Bracketed) and names.name == "[" and len(names.children) == 1) or _is_empty(names):
        return False
    return not any(it.clause("partitionBy") for it in (sink, *script.streams.upstream(sink)))


def _is_empty(value: tree.Element) -> bool:
    """Tell whether a value is a blank string, or brackets that hold one."""
    if isinstance(value, tree.String):
        return value.value is not None and not value.value.strip()
    return isinstance(value, tree.Bracketed) and any(map(_is_empty, value.children))
