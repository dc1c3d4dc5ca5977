from adflint.analysis.procedures import procedure_calls
from adflint.api import Activity, Example, Findings, Related, Rule, Severity
from adflint.api.examples import File, activity, pipeline
from adflint.catalog.activities import ActivityRole, types_with

_SCRIPT = "CREATE PROCEDURE etl.LogRun @RunId varchar(36), @Note nvarchar(200) = NULL AS SELECT 1"


def _calling(*names: str, procedure: str = "[etl].[LogRun]", at: str | tuple[()] = (), says: str = "") -> Example:
    arguments = {name: {"value": "1", "type": "String"} for name in names}
    call = activity(
        "Log", "SqlServerStoredProcedure", storedProcedureName=procedure, storedProcedureParameters=arguments
    )
    return Example(pipeline(call), File("database/LogRun.sql", _SCRIPT), at=at, says=says)


class ProcedureArgumentMismatch(Rule):
    """A stored procedure is passed a parameter that it lacks, or is not passed one that has no default.

    SQL Server refuses the call. The parameters are read from `CREATE PROCEDURE` and `ALTER PROCEDURE` in the `.sql`
    files of the repository, for Stored Procedure, Lookup and Copy activities. A call is reported only if it fits none
    of the procedure's definitions, and never if the repository has none. If the database is ahead of the repository,
    update the script.
    """

    name = "procedure-argument-mismatch"
    severity = Severity.WARNING
    cross_file = True
    activity_types = types_with(ActivityRole.STORED_PROCEDURE, ActivityRole.LOOKUP, ActivityRole.COPY)
    bad = lambda: (
        _calling("RunId", "Notes", at="Notes", says="Did you mean 'Note'?"),
        _calling("Note", at="[etl].[LogRun]", says="'RunId'"),
    )
    good = lambda: (_calling("RunId", "Note"), _calling("runid"), _calling("Note", procedure="audit.LogRun"))

    def check_activity(self, activity: Activity) -> Findings:
        for call in procedure_calls(activity):
            procedure = call.callee
            key = ".".join(procedure.name)
            for argument in call.undeclared:
                yield self.misspelling(
                    argument.node.key_location,
                    f"Procedure '{call.name}' has no parameter '{argument.name}'.",
                    argument.name,
                    call.omitted,
                    otherwise="Rename or remove it, or add it to the procedure.",
                    related=[Related("The procedure is defined here.", procedure.location)],
                    cause=f"{key}/has no/{call.fold(argument.name)}",
                )
            if missing := call.missing:
                names = ", ".join(f"'{it.name}'" for it in missing)
                noun, pronoun = ("parameters", "them") if missing[1:] else ("parameter", "it")
                finding = self.finding(
                    call.location,
                    f"Procedure '{call.name}' gets no value for its {noun} {names}.",
                    help=f"Pass {pronoun} in storedProcedureParameters, or declare a default in the procedure.",
                    related=[Related(f"'{it.name}' is declared without a default.", it.location) for it in missing],
                    cause=f"{key}/lacks/{names}",
                )
                # They are reported as one, but a further parameter is new to the gate.
                yield from (finding._replace(subject=f"{key} {it.name}") for it in missing)
