from adflint.analysis.types.origins import Part
from adflint.analysis.types.outputs import gives_first_row_only
from adflint.analysis.types.stray_members import StrayMember
from adflint.api import Activity, Example, Finding, Severity
from adflint.api.examples import activity, evaluating, pipeline, reference, resource
from adflint.catalog.activities import ACTIVITIES, ActivityRole
from adflint.expressions.types import Type
from adflint.spelling import nearest

from ._examples import calling, lookup, looping, metadata, reading
from ._strays import StrayRule, help_for_copy_member

_COPY = activity("Load", "Copy")
_NOTEBOOK = activity("Score", "SynapseNotebook")
_RUN_FLOW = activity("Clean", "ExecuteDataFlow", dataflow=reference("DataFlow", "Flow"))
_FLOW = resource("dataflow", "Flow", type="MappingDataFlow", typeProperties={"sinks": [{"name": "orders"}]})

# The types whose outputs no connector adds to, and where in them the reader will find what is meant.
_WAYS_IN = {
    "GetMetadata": "Its output holds the fields in its field list, such as childItems or exists.",
    "Filter": "The items that passed are at output.value, and their number at output.filteredItemsCount.",
    "ExecutePipeline": "If the child returns it, it is at output.pipelineReturnValue.{name}.",
    "Script": "Rows are at output.resultSets[0].rows, and parameters at output.outputParameters.",
    "ExecuteDataFlow": "Row counts are at output.runStatus.metrics, under the name of each sink.",
    "SetVariable": "Read the variable with variables().",
}
_OF_OTHER_TYPES = {
    "firstrow": "Lookup",
    "value": "Lookup",
    "count": "Lookup",
    "childitems": "Get Metadata",
    **{name.lower(): type for type in ("Script", "DatabricksNotebook") for name in ACTIVITIES[type].output or ()},
    "rowscopied": "Copy",
    "rowsread": "Copy",
    "copyduration": "Copy",
    "rowswritten": "Data Flow",
    "pipelinereturnvalue": "Execute Pipeline",
}


class UnknownOutputMember(StrayRule):
    """A member is read that the output of this type of activity does not have.

    The expression fails when the run reaches it. Connectors add members to some outputs, such as a Copy's; there only
    a near miss of a known member, or a member of another type of activity, is reported.
    """

    name = "unknown-output-member"
    severity = Severity.WARNING
    bad = lambda: (
        reading(lookup(), "@activity('Stores').output.Region", at="Region", says="output.firstRow.Region"),
        reading(_COPY, "@activity('Load').output.rowCopied", at="rowCopied", says="Did you mean 'rowsCopied'?"),
        reading(_COPY, "@activity('Load').output.firstRow", at="firstRow", says="Lookup"),
        reading(calling(), "@activity('Run').output.rows", at="rows", says="pipelineReturnValue.rows"),
        reading(calling(), "@activity('Run').output.executionDetails", at="executionDetails", says="in the child"),
        reading(activity("Ask", "Script"), "@activity('Ask').output.firstRow", at="firstRow", says="resultSets"),
        reading(metadata("childItems"), "@activity('Probe').output.value", at="value"),
        reading(_RUN_FLOW, "@activity('Clean').output.runStatus.metrics.sink1.rowsWritten", _FLOW, at="sink1"),
        looping(metadata("childItems"), "@activity('Probe').output.childItems", "@item().itemName", at="itemName"),
        reading(activity("Ask", "Script"), "@activity('Ask').output.resultSets[0].row[0]", at="row", says="'rows'"),
        Example(
            pipeline(
                lookup(),
                _COPY | {"dependsOn": [{"activity": "Stores", "dependencyConditions": ["Succeeded"]}]},
                evaluating("@activity('Stores').output.errors", after={"Load": "Failed"}),
            ),
            at="errors",
            says="activity('Load').error.message",
        ),
        reading(_NOTEBOOK, "@activity('Score').output.status.exitValue", at="exitValue", says="Output.result.exit"),
    )
    good = lambda: (
        reading(lookup(), "@activity('Stores').output.firstRow.Region"),
        reading(lookup(), "@activity('Stores').output.executionDuration"),
        reading(_COPY, "@activity('Load').output.sapOpenHubMaxRequestId"),
        reading(_RUN_FLOW, "@activity('Clean').output.runStatus.metrics.orders.rowsWritten", _FLOW),
        reading(_RUN_FLOW, "@activity('Clean').output.reportLineageToPurview.status", _FLOW),
        reading(_NOTEBOOK, "@activity('Score').output.status.Output.result.sessionId"),
        reading(activity("Ask", "WebActivity"), "@activity('Ask').output.firstRow"),
    )

    def report(self, stray: StrayMember, source: Activity) -> Finding | None:
        name = stray.name
        if stray.part is Part.ENTRY:
            message = f"The child items of '{source.name}' have no '{name}'."
            help = "They have a name and a type. Other facts need a Get Metadata activity on each file."
            return self.misspelling(stray.location, message, name, stray.owner.names, otherwise=help)
        if stray.part is Part.SINKS:
            message = f"The data flow that '{source.name}' runs has no sink '{name}'."
            help = f"Its sinks are {', '.join(stray.owner.names)}."
            return self.misspelling(stray.location, message, name, stray.owner.names, otherwise=help)
        if stray.part is Part.DETAIL:
            return self._report_detail(stray, source)
        message = f"The output of {source.label} has no '{name}'."
        if guess := nearest(name, stray.owner.names, cutoff=0.87):
            return self.misspelling(stray.location, message, name, [guess], otherwise="")
        way_in = _way_in(source, name)
        is_unlisted = source.type == "ExecuteDataFlow" and not _is_known_elsewhere(name)
        doubt = "Not all that a data flow run reports is documented." if is_unlisted else None
        return self.finding(stray.location, message, help=way_in, advice_because=doubt) if way_in else None

    def _report_detail(self, stray: StrayMember, source: Activity) -> Finding | None:
        message = f"This part of the output of '{source.name}' has no '{stray.name}'."
        if path := _path_to(stray.name, stray.owner):
            return self.finding(stray.location, message, help=f"It lies deeper: write {path}.")
        guess = nearest(stray.name, stray.owner.names, cutoff=0.85)
        return self.misspelling(stray.location, message, stray.name, [guess], otherwise="") if guess else None


def _path_to(name: str, owner: Type) -> str | None:
    """Return the way to a member of this name, through the known members of an object."""
    for key in owner.names:
        if key.lower() == name.lower():
            return key
        if (member := owner.member(key)) and (rest := _path_to(name, member)):
            return f"{key}.{rest}"
    return None


def _is_known_elsewhere(name: str) -> bool:
    deeper = ("metrics", "sources", "sinkprocessingtime")
    return name.lower() in (*_OF_OTHER_TYPES, *deeper) or help_for_copy_member(name) is not None


def _way_in(source: Activity, name: str) -> str | None:
    has_figures_deeper = source.spec.role in (ActivityRole.PIPELINE_CALL, ActivityRole.DATA_FLOW)
    if source.type in _WAYS_IN and not has_figures_deeper and (help := help_for_copy_member(name)):
        return help
    if source.spec.role is ActivityRole.PIPELINE_CALL and help_for_copy_member(name):
        return "Only the output of a Copy has it. Read it in the child, or read this activity's own .status or .error."
    if source.type == "Lookup":
        row = "value[0]" if gives_first_row_only(source) is False else "firstRow"
        return f"If it is a column, write output.{row}.{name}."
    if source.type in _WAYS_IN:
        return _WAYS_IN[source.type].format(name=name)
    other = _OF_OTHER_TYPES.get(name.lower())
    return other and f"It is in the output of {other} activities. Is this the activity that is meant?"
