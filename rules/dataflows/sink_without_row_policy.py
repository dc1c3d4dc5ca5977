import re

from adflint.analysis.dataflows.script import script_of
from adflint.api import DataFlow, Example, Findings, Rule, Severity
from adflint.dataflows import tree

from ._examples import SOURCE, flow

_METHODS = {"updateable": "update", "deletable": "delete"}
_UPDATES = "sink(updateable: true, keys: ['id']) ~> target"


class SinkWithoutRowPolicy(Rule):
    """A sink allows updates or deletes, but nothing before it marks rows for them.

    Rows are inserts until an Alter Row marks them otherwise, and Studio refuses such a sink without one. A source
    that captures changes marks its own rows, and a sink that only upserts needs no marks.
    """

    name = "sink-without-row-policy"
    severity = Severity.WARNING
    bad = lambda: (Example(flow(SOURCE, f"orders {_UPDATES}"), at="target", says="updateIf"),)
    good = lambda: (
        Example(flow(SOURCE, "orders alterRow(updateIf(true())) ~> marked", f"marked {_UPDATES}")),
        Example(flow("source(enableNativeCdc: true) ~> orders", f"orders {_UPDATES}")),
        Example(flow("input(output(id as integer)) ~> orders", f"orders {_UPDATES}")),
        Example(flow(SOURCE, "orders sink(upsertable: true, keys: ['id']) ~> target")),
    )

    def check_data_flow(self, flow: DataFlow) -> Findings:
        script = script_of(flow)
        for sink in script.statements("sink") if script.streams.sound else ():
            method = next((word for option, word in _METHODS.items() if sink.flag(option)), None)
            if method and not any(map(_may_mark_rows, script.streams.upstream(sink))):
                message = f"Sink '{sink.name}' allows {method}s, but no Alter Row comes before it."
                help = f"Add one with a condition such as {method}If(true()), or do not allow {method}s."
                yield self.finding(script.at(sink.span), message, help=help, subject=sink.name)


def _may_mark_rows(statement: tree.Statement) -> bool:
    settings = (it.name for it in statement.options)
    captures_changes = any(re.search("(?i)cdc|change|^sap", it) for it in (*settings, statement.setting("store") or ""))
    return captures_changes or statement.operation in ("alterRow", "compose", "input")
