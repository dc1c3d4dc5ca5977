from adflint.analysis.dataflows.script import script_of
from adflint.api import DataFlow, Dataset, Example, Findings, Related, Rule, Severity
from adflint.api.examples import dataset
from adflint.dataflows import tree

from ._examples import SOURCE, flow

_OPTIONS = {"insertIf": "insertable", "updateIf": "updateable", "upsertIf": "upsertable", "deleteIf": "deletable"}
_FORMATS_WITHOUT_POLICIES = {"delimited", "json", "parquet", "avro", "orc", "cdm", "inline"}
_GROUPING = ("aggregate", "pivot")
_IGNORED = "A file or cache sink takes no notice of row policies."
_MARK = "orders alterRow(upsertIf(true())) ~> marked"


class RowPolicyNotAllowed(Rule):
    """An Alter Row marks rows for an action that no sink after it allows.

    A policy takes effect only where the sink enables it, and by default a sink allows only inserts. A file or
    cache sink has no such settings and takes no notice of policies, so an Alter Row before one is advice. So is
    one whose rows are all grouped before they are written, since the rows that it marked are then gone.
    """

    name = "row-policy-not-allowed"
    severity = Severity.WARNING
    bad = lambda: (
        Example(flow(SOURCE, _MARK, "marked sink(insertable: true, upsertable: false) ~> target"), at="upsertIf"),
        Example(
            flow(SOURCE, "orders alterRow(insertIf(id > 0)) ~> a", "a sort() ~> b", "b sink(insertable: false) ~> c"),
            at="insertIf",
        ),
        Example(flow(SOURCE, _MARK, "marked sink(format: 'delta') ~> target"), at="upsertIf", says="key columns"),
        Example(
            flow(SOURCE, _MARK, "marked sink() ~> target", datasets={"target": "Totals"}),
            dataset("Totals", "Parquet", location={"folderPath": "totals"}),
            at="upsertIf",
            says="Filter",
            as_advice=True,
        ),
        Example(flow(SOURCE, _MARK, "marked sink(format: 'parquet') ~> target"), at="upsertIf", as_advice=True),
        Example(
            flow(SOURCE, _MARK, "marked aggregate(total = sum(amount)) ~> a", "a sink() ~> totals"),
            at="upsertIf",
            says="Filter",
            as_advice=True,
        ),
        Example(
            flow(SOURCE, _MARK, "marked aggregate(n = count()) ~> a", "a sink() ~> totals", "marked sink() ~> rows"),
            at="upsertIf",
            says="sink 'rows'",
        ),
    )
    good = lambda: (
        Example(flow(SOURCE, _MARK, "marked sink(upsertable: true, keys: ['id']) ~> target")),
        Example(flow(SOURCE, _MARK, "marked sink(upsertable: true) ~> target", "marked sink() ~> log")),
        Example(flow(SOURCE, "orders alterRow(insertIf(id > 0)) ~> marked", "marked sink() ~> target")),
        Example(flow(SOURCE, _MARK, "marked output() ~> result")),
    )

    def check_data_flow(self, flow: DataFlow) -> Findings:
        script = script_of(flow)
        for marker in script.statements("alterRow") if script.streams.sound else ():
            sinks = sorted(script.streams.ends[marker], key=lambda sink: sink.start)
            for policy, option in _OPTIONS.items():
                clause = marker.clause(policy)
                if clause and sinks and all(_forbids(sink, option) for sink in sinks):
                    action = policy.removesuffix("If")
                    reached = [sink for sink in sinks if marker in script.streams.upstream(sink, unless=_GROUPING)]
                    able = [sink for sink in reached if _takes_policies(sink, script.dataset_of(sink))]
                    doubt = _IGNORED if reached else "The rows are grouped before they reach a sink."
                    named = (able or reached or sinks)[0].name
                    keys = "" if action == "insert" else " and choose its key columns"
                    allow = f"If the sink is to {action} rows, allow that ({option}: true){keys}."
                    yield self.finding(
                        script.at(clause.name_span),
                        f"'{marker.name}' marks rows for {action}, which sink '{named}' does not allow.",
                        help=f"{allow if able else 'Remove the policy.'} To leave rows out, use a Filter.",
                        subject=f"{marker.name} {policy}",
                        related=[Related("The sink.", script.at(sink.span)) for sink in sinks],
                        cause=f"{flow.name} {marker.name}",
                        advice_because=None if able else doubt,
                    )


def _takes_policies(sink: tree.Statement, store: Dataset | None) -> bool:
    is_file = store is not None and any(store.settings[key] for key in ("location", "folderPath", "fileName"))
    return not is_file and sink.setting("format") not in _FORMATS_WITHOUT_POLICIES


def _forbids(end: tree.Statement, option: str) -> bool:
    is_default_insert = option == "insertable" and end.option(option) is None
    return end.operation == "sink" and end.flag(option) is False and not is_default_insert
