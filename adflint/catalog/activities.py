"""One entry for each type of activity. `activity.spec` is the entry of an activity's type."""

from collections.abc import Mapping
from enum import Enum, auto
from types import MappingProxyType
from typing import NamedTuple

from adflint.catalog import outputs
from adflint.catalog.languages import (
    ARGUMENT,
    CODE_PATH,
    COMMAND,
    JSON_BODY,
    KQL,
    PROCEDURE,
    RELATIVE_URL,
    URL,
    Language,
)
from adflint.expressions.types import ANY, ARRAY, BOOL, INT, OBJECT, STRING

Sinks = Mapping[str, Language | None]
"""The settings that the service runs or follows, by their paths. None stands for the language of the connector."""
Shown = Mapping[str, str]
"""The settings that tell a reader what is done, by their paths, each with a label. Arguments have none."""


class ActivityRole(Enum):
    """What an activity is for. The analyses treat the types of one role alike."""

    LOOP = auto()
    BRANCH = auto()
    FILTER = auto()
    WAIT = auto()
    FAIL = auto()
    VARIABLE = auto()
    PIPELINE_CALL = auto()
    COPY = auto()
    LOOKUP = auto()
    METADATA = auto()
    DELETE = auto()
    STORED_PROCEDURE = auto()
    WEB = auto()
    """Its output is whatever another service answers: untrusted, and perhaps a secret."""
    NOTEBOOK = auto()
    DATA_FLOW = auto()
    JOB = auto()
    """Any other work that is done elsewhere."""


_R = ActivityRole
_BOOKKEEPING = (_R.VARIABLE, _R.WAIT, _R.FILTER, _R.FAIL)


class ActivitySpec(NamedTuple):
    """Settings are paths below `typeProperties`, and members are paths below `output`. `*` is any item or member."""

    role: ActivityRole = _R.JOB
    output: outputs.Members | None = None
    """None where nothing is known. Some roles have more members, which follow from an activity's settings."""
    rows: tuple[str, ...] = ()
    """The members that hold data from a database, which is untrusted."""
    only_on_success: tuple[str, ...] = ()
    """The members that a failed run never has."""
    sometimes_on_failure: tuple[str, ...] = ()
    sinks: Sinks = MappingProxyType({})
    connector: str = ""
    """The connector that its linked service must be of."""
    condition: str = ""
    """The setting that must be a bool."""
    iterates: bool = False
    """Whether it goes through `items`, and gives each as `item()`."""
    contents: tuple[str, ...] = ()
    """The lists of activities or cases of which it needs one to be filled."""
    timeout_in: str = "policy"
    """The member of the activity that holds its `timeout`, if it has one."""
    returns_at: tuple[str, ...] = ()
    """The members that hold the return values of a child pipeline."""
    waits_by_default: bool = True
    """Whether it waits for a child pipeline where `waitOnCompletion` is absent."""
    arguments: str = ""
    """The setting that holds the arguments of a notebook or job."""
    exit_value: str = ""
    """The member that holds what a notebook passes to `exit_call`."""
    exit_call: str = ""
    labels: Shown = MappingProxyType({})

    @property
    def shown(self) -> Shown:
        """What to show of a step: the settings with `labels`, or else what it runs, and then its arguments."""
        run = {it: "runs" for it in self.sinks if not (self.arguments and it.startswith((self.arguments, "libraries")))}
        return {**(self.labels or run), **({self.arguments: ""} if self.arguments else {})}

    @property
    def is_loop(self) -> bool:
        return self.role is _R.LOOP

    @property
    def is_branch(self) -> bool:
        return self.role is _R.BRANCH

    @property
    def is_container(self) -> bool:
        return self.is_loop or self.is_branch

    @property
    def is_bookkeeping(self) -> bool:
        """Whether it touches nothing outside the run, and holds no activities that could."""
        return self.role in _BOOKKEEPING

    @property
    def writes_variable(self) -> bool:
        return self.role is _R.VARIABLE

    @property
    def calls_pipeline(self) -> bool:
        return self.role is _R.PIPELINE_CALL


_WEB: Sinks = {"url": URL, "relativeUrl": RELATIVE_URL, "body": JSON_BODY}
SHOWN_OF_STORE: Shown = {
    "storeSettings.wildcardFolderPath": "folders",
    "storeSettings.wildcardFileName": "files",
    "storeSettings.prefix": "prefix",
    "storeSettings.fileListPath": "file list",
    "storeSettings.modifiedDatetimeStart": "since",
    "storeSettings.modifiedDatetimeEnd": "before",
}
_LIBRARIES: Sinks = dict.fromkeys(("libraries.*.*", "libraries.*.pypi.*", "libraries.*.maven.*"), CODE_PATH)
_PROGRAM: Sinks = {"parameters": ARGUMENT, "parameters.*": ARGUMENT, **_LIBRARIES}
_DATABRICKS_PROGRAM = ActivitySpec(output=outputs.DATABRICKS_RUN, connector="AzureDatabricks", arguments="parameters")
_REQUEST: Shown = {"method": "method", "url": "url", "relativeUrl": "url", "functionName": "function", "body": "body"}
_LOOP = ActivitySpec(_R.LOOP, contents=("activities",), timeout_in="")
_BRANCH = ActivitySpec(_R.BRANCH, contents=("ifTrueActivities", "ifFalseActivities"), timeout_in="")
_PROCEDURE = ActivitySpec(
    _R.STORED_PROCEDURE,
    {},
    sinks={"storedProcedureName": PROCEDURE},
    labels={"storedProcedureName": "procedure", "storedProcedureParameters": ""},
)
_PIPELINE_CALL = ActivitySpec(
    _R.PIPELINE_CALL,
    {},
    sometimes_on_failure=("pipelineReturnValue",),
    returns_at=("pipelineReturnValue",),
    labels={**dict.fromkeys(("pipeline.referenceName", "pipelineName", "pipelineId"), "runs"), "parameters": ""},
)
# HDInsight's arguments go onto the command line of `hive`, `hadoop` and the like.
_HDINSIGHT = ActivitySpec(
    sinks={
        "arguments.*": COMMAND,
        **dict.fromkeys(("scriptPath", "jarFilePath", "entryFilePath", "rootPath", "className"), CODE_PATH),
        **dict.fromkeys(("mapper", "reducer", "combiner"), COMMAND),
    }
)
OTHER_ACTIVITY = ActivitySpec()
"""The entry of a type of which nothing particular is known."""

ACTIVITIES: dict[str, ActivitySpec] = {
    # Control flow
    "ForEach": _LOOP._replace(iterates=True, labels={"items": "over"}),
    "Until": _LOOP._replace(condition="expression", timeout_in="typeProperties", labels={"expression": "until"}),
    "IfCondition": _BRANCH._replace(condition="expression", labels={"expression": "if"}),
    "Switch": _BRANCH._replace(contents=("cases",), labels={"on": "on"}),
    "Filter": ActivitySpec(
        _R.FILTER,
        {"value": ARRAY, "filteredItemsCount": INT, "itemsCount": INT},
        only_on_success=("value", "filteredItemsCount"),
        condition="condition",
        iterates=True,
        labels={"items": "over", "condition": "where"},
        timeout_in="",
    ),
    "Wait": ActivitySpec(_R.WAIT, timeout_in="", labels={"waitTimeInSeconds": "seconds"}),
    "Fail": ActivitySpec(_R.FAIL, {"message": STRING, "errorCode": ANY}, timeout_in="", labels={"errorCode": "code"}),
    "SetVariable": ActivitySpec(_R.VARIABLE, {"name": STRING, "value": ANY}, timeout_in=""),
    "AppendVariable": ActivitySpec(_R.VARIABLE, timeout_in=""),
    "ExecutePipeline": _PIPELINE_CALL._replace(output={"pipelineName": STRING, "pipelineRunId": STRING}, timeout_in=""),
    "InvokePipeline": _PIPELINE_CALL._replace(
        returns_at=("pipelineReturnValue", "properties.returnValue"), waits_by_default=False
    ),
    # Datasets
    "Copy": ActivitySpec(
        _R.COPY,
        outputs.COPY,
        # A Copy that fails half way has some of these, and one that fails at its start or times out has none.
        sometimes_on_failure=(
            *("rowsRead", "rowsCopied", "rowsSkipped"),
            *("filesRead", "filesWritten", "dataRead", "dataWritten"),
        ),
    ),
    "Lookup": ActivitySpec(_R.LOOKUP, {}, only_on_success=("firstRow", "value", "count")),
    "GetMetadata": ActivitySpec(
        _R.METADATA,
        outputs.METADATA_FIELDS,
        only_on_success=tuple(outputs.METADATA_FIELDS),
        labels={"fieldList": "fields"},
    ),
    "Validation": ActivitySpec(
        _R.METADATA, {"exists": BOOL, "size": INT, "childItems": ARRAY}, timeout_in="typeProperties"
    ),
    "Delete": ActivitySpec(_R.DELETE, outputs.DELETE, labels=SHOWN_OF_STORE),
    "ExecuteDataFlow": ActivitySpec(
        _R.DATA_FLOW, {}, labels={"dataflow.referenceName": "runs", "dataflow.parameters": ""}
    ),
    # Databases
    "Script": ActivitySpec(
        output=outputs.SCRIPT,
        rows=("resultSets.*.rows.*.*", "outputParameters.*", "outputLogs"),
        only_on_success=("resultSets",),
        sinks={"scripts.*.text": None},
        labels={"scripts.*.text": "sql", "scripts.*.parameters": ""},
    ),
    "SqlServerStoredProcedure": _PROCEDURE._replace(connector="SqlServer"),
    "SqlPoolStoredProcedure": _PROCEDURE,
    "AzureDataExplorerCommand": ActivitySpec(
        output={"count": INT, "value": ARRAY}, rows=("value",), sinks={"command": KQL}, connector="AzureDataExplorer"
    ),
    "KustoQueryLanguage": ActivitySpec(sinks={"command": KQL}),
    # Requests
    "WebActivity": ActivitySpec(
        _R.WEB, {"ADFWebActivityResponseHeaders": OBJECT, "Response": ANY}, sinks=_WEB, labels=_REQUEST
    ),
    "WebHook": ActivitySpec(_R.WEB, {}, sinks=_WEB, labels=_REQUEST),
    "AzureFunctionActivity": ActivitySpec(
        _R.WEB,
        {"Response": ANY},
        sinks={"functionName": RELATIVE_URL, "body": JSON_BODY},
        connector="AzureFunction",
        labels=_REQUEST,
    ),
    # Notebooks
    "DatabricksNotebook": ActivitySpec(
        _R.NOTEBOOK,
        {"runOutput": ANY, **outputs.DATABRICKS_RUN},
        only_on_success=("runOutput",),
        sinks={"notebookPath": CODE_PATH, **_LIBRARIES},
        connector="AzureDatabricks",
        arguments="baseParameters",
        exit_value="runOutput",
        exit_call="dbutils.notebook.exit",
    ),
    "SynapseNotebook": ActivitySpec(
        _R.NOTEBOOK,
        {"status": {"Output": {"result": outputs.NOTEBOOK_RESULT, "status": ANY}, "Status": ANY}},
        sinks={"notebook.referenceName": CODE_PATH},
        arguments="parameters",
        exit_value="status.Output.result.exitValue",
        exit_call="mssparkutils.notebook.exit",
    ),
    "TridentNotebook": ActivitySpec(
        _R.NOTEBOOK,
        {"result": outputs.NOTEBOOK_RESULT, "status": ANY, "message": ANY, "SparkMonitoringURL": STRING},
        sinks={"notebookId": CODE_PATH},
        arguments="parameters",
        exit_value="result.exitValue",
        exit_call="notebookutils.notebook.exit",
    ),
    # Programs
    "DatabricksSparkPython": _DATABRICKS_PROGRAM._replace(sinks={"pythonFile": CODE_PATH, **_PROGRAM}),
    "DatabricksSparkJar": _DATABRICKS_PROGRAM._replace(sinks={"mainClassName": CODE_PATH, **_PROGRAM}),
    "DatabricksJob": ActivitySpec(connector="AzureDatabricks", arguments="jobParameters"),
    "SparkJob": ActivitySpec(
        sinks={"args.*": ARGUMENT, **dict.fromkeys(("sparkJob.referenceName", "file", "className"), CODE_PATH)}
    ),
    "SparkJobDefinition": ActivitySpec(sinks={"commandLineArguments": COMMAND, "executableFile": CODE_PATH}),
    "Custom": ActivitySpec(sinks={"command": COMMAND}, connector="AzureBatch"),
    "DataLakeAnalyticsU-SQL": ActivitySpec(sinks={"scriptPath": CODE_PATH}),
    "ExecuteSSISPackage": ActivitySpec(sinks={"packageLocation.packagePath": CODE_PATH}),
    **dict.fromkeys(("HDInsightHive", "HDInsightPig", "HDInsightMapReduce"), _HDINSIGHT),
    **dict.fromkeys(("HDInsightStreaming", "HDInsightSpark", "AzureHDInsight"), _HDINSIGHT),
    **dict.fromkeys(("AzureMLBatchExecution", "AzureMLExecutePipeline", "AzureMLUpdateResource"), OTHER_ACTIVITY),
    **dict.fromkeys(("DataLakeAnalyticsScope", "ExecuteWranglingDataflow", "InvokeCopyJob"), OTHER_ACTIVITY),
    **dict.fromkeys(("RefreshDataflow", "PBISemanticModelRefresh"), OTHER_ACTIVITY),
    **dict.fromkeys(("Teams", "MicrosoftTeams", "Office365Email", "Office365Outlook"), OTHER_ACTIVITY),
}


def types_with(*roles: ActivityRole) -> tuple[str, ...]:
    """Return the types that have one of the roles, as a rule's `activity_types` wants them."""
    return tuple(name for name, spec in ACTIVITIES.items() if spec.role in roles)
