from adflint.analysis.types.stray_members import StrayMember
from adflint.api import Activity, Finding, Severity
from adflint.api.examples import activity

from ._examples import lookup, reading
from ._strays import StrayRule, help_for_copy_member

_PROCEDURE = activity("Count", "SqlServerStoredProcedure", storedProcedureName="dbo.CountStores")


class StoredProcedureResult(StrayRule):
    """A result is read from a Stored Procedure activity, which returns none.

    Its output tells only how the activity ran. Result sets and output parameters are dropped. Call the procedure from
    a Lookup to get its rows, or from a Script activity to get its output parameters too.
    """

    name = "stored-procedure-result"
    severity = Severity.WARNING
    bad = lambda: (
        reading(_PROCEDURE, "@activity('Count').output.firstRow.Total", at="firstRow"),
        reading(_PROCEDURE, "@activity('Count').output.copyDuration", at="copyDuration", says="of a Copy"),
    )
    good = lambda: (
        reading(lookup("EXEC dbo.CountStores"), "@activity('Stores').output.firstRow.Total"),
        reading(_PROCEDURE, "@activity('Count').output.executionDuration"),
    )

    def report(self, stray: StrayMember, source: Activity) -> Finding:
        return self.finding(
            stray.location,
            f"Stored Procedure activity '{source.name}' returns no results, so its output has no '{stray.name}'.",
            help=help_for_copy_member(stray.name)
            or "To get rows or output parameters, call the procedure from a Lookup or a Script activity.",
        )
