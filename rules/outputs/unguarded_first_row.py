from adflint.analysis.sinks import queries_of
from adflint.analysis.types.outputs import gives_first_row_only
from adflint.analysis.types.stray_members import asks_for
from adflint.api import Activity, Expression, Findings, Pipeline, ReadKind, Related, Rule, Severity
from adflint.expressions.accessors import accessors_after
from adflint.expressions.tree import Access

from ._examples import lookup, reading

_FILTERED = lookup("SELECT Region FROM dbo.Stores WHERE Name = 'Oslo'")


class UnguardedFirstRow(Rule):
    """`firstRow` is read from a Lookup whose query may match no row.

    With no rows the output has no `firstRow` at all, and the expression fails with a message that does not name the
    cause. If no row is a normal outcome, write `output?.firstRow?.Column` and give a fallback with `coalesce`.
    """

    name = "unguarded-first-row"
    severity = Severity.ADVICE
    once_per_subject = True
    bad = lambda: (reading(_FILTERED, "@activity('Stores').output.firstRow.Region", at="firstRow"),)
    good = lambda: (
        reading(_FILTERED, "@coalesce(activity('Stores').output?.firstRow?.Region, 'none')"),
        reading(
            _FILTERED, "@if(contains(activity('Stores').output, 'firstRow'), activity('Stores').output.firstRow, 0)"
        ),
        reading(
            lookup("SELECT MAX(Id) AS Id FROM dbo.Stores WHERE Open = 1"), "@activity('Stores').output.firstRow.Id"
        ),
        reading(lookup("SELECT Id FROM dbo.Stores -- WHERE Open = 1"), "@activity('Stores').output.firstRow.Id"),
        reading(lookup(), "@activity('Stores').output.firstRow.Region"),
    )

    def check_pipeline(self, pipeline: Pipeline) -> Findings:
        lookups = {it for it in pipeline.active_activities if it.type == "Lookup" and _may_find_nothing(it)}
        reads: list[tuple[Activity, Expression, Access]] = []
        for expression in pipeline.active_expressions if lookups else ():
            for read in expression.reads:
                source = pipeline.activities.get(read.name) if read.kind is ReadKind.ACTIVITY else None
                for access in accessors_after(read.term, expression.term) if source in lookups else ():
                    is_first_row = (access.member or "").lower() == "firstrow"
                    # One test anywhere shows that the author has thought of it, and may guard the other reads.
                    if (is_first_row and access.optional) or asks_for(expression, "firstRow"):
                        lookups.discard(source)
                    elif is_first_row and source:
                        reads.append((source, expression, access))
        for source, expression, access in reads:
            if source in lookups:
                yield self.finding(
                    expression.at(access.key.span),
                    f"If the query of Lookup '{source.name}' matches no row, reading firstRow fails.",
                    help="If that can happen, write output?.firstRow?.Column and give a fallback with coalesce().",
                    subject=source.name,
                    related=[Related("This is the query.", source.query.content.location)],
                )


def _may_find_nothing(lookup: Activity) -> bool:
    queries = queries_of(lookup) if gives_first_row_only(lookup) else ()
    return bool(queries) and all(query.may_match_no_row for query in queries)
