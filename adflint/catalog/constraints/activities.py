"""Constraints on activities other than Copy, on triggers, and on the ends of data flows."""

from adflint.catalog.connectors import APPLICATION, CONNECTORS, DATABASE, FORMAT, WEB
from adflint.catalog.constraints.datasets import CODEC_KEYS
from adflint.catalog.constraints.form import (
    FLOW_ENDS,
    INCOMPLETE,
    SET,
    UNSET,
    UNSUPPORTED,
    Constraint,
    Product,
    one_of,
    types_of,
)

_REQUESTS = ("WebActivity", "WebHook")
_ON_ONE_STORE = ("Lookup", "GetMetadata", "Delete")
_CONNECTION = "/externalReferences|linkedService|connectionSettings|linkedServiceName"
_WITH_SCRIPTS = ("SqlServer", "Oracle", "Snowflake", "SnowflakeV2", "PostgreSql", "PostgreSqlV2", "Lakehouse")
_NO_FILES = [it for it in CONNECTORS if it.kind in (DATABASE, APPLICATION, WEB) and it.dataset and not it.is_loose]
_WEB_LOCATION = one_of("HttpServerLocation")
_FILE_FORMAT = one_of(*types_of(lambda it: it.kind is FORMAT))


def _signing_in(ways: tuple[str, ...], key: str, what: str) -> Constraint:
    breach = {"authentication.type": one_of(*ways), f"authentication.{key}": UNSET}
    return Constraint(INCOMPLETE, _REQUESTS, breach, f"signs in without {what}", f"Add {key} to its authentication.")


def _in_fabric(types: tuple[str, ...], what: str, *paths: str, within: str = "") -> Constraint:
    """`within` is a setting that the schemas already require."""
    breach = ({within: SET} if within else {}) | dict.fromkeys(paths, UNSET)
    help = f"Open the activity in Fabric, and choose its {what}."
    return Constraint(INCOMPLETE, types, breach, f"has no {what}", help, product=Product.FABRIC)


CONSTRAINTS = (
    # Requests
    _signing_in(("MSI", "UserAssignedManagedIdentity", "ServicePrincipal"), "resource", "naming what the token is for"),
    _signing_in(("Basic",), "username", "a user name"),
    *(
        Constraint(
            INCOMPLETE,
            _REQUESTS,
            {
                "authentication.type": one_of("ServicePrincipal"),
                "authentication.credential": UNSET,
                f"authentication.{key}|{other_key}": UNSET,
            },
            f"signs in as a service principal without {what}",
            f"Add {key} to its authentication, or name a credential there.",
            "This rests on what Studio writes, not on the documentation.",
        )
        for key, other_key, what in (("username", "servicePrincipalId", "its id"), ("userTenant", "tenant", "a tenant"))
    ),
    _signing_in(("UserAssignedManagedIdentity",), "credential", "naming the identity"),
    # Stores
    Constraint(
        UNSUPPORTED,
        ("Delete",),
        {"input>type": one_of(*(it.dataset for it in _NO_FILES))},
        "has a dataset of the type {value}, but can delete only from a store of files",
        "Delete rows with a Script or a pre-copy script.",
        product=Product.BOTH,
    ),
    Constraint(
        UNSUPPORTED,
        ("Delete", "GetMetadata"),
        {"input>location.type": _WEB_LOCATION},
        "has a dataset on HTTP, which it cannot work on",
        "Send the request from a Web activity.",
    ),
    Constraint(
        INCOMPLETE,
        ("Delete",),
        {
            "storeSettings.modifiedDatetimeStart|modifiedDatetimeEnd": SET,
            "input>type": _FILE_FORMAT,
            "input>location.fileName": UNSET,
            "storeSettings.wildcardFileName|prefix|fileListPath": UNSET,
        },
        "filters by the time of modification, which it can do only together with a file name or pattern",
        'Add "wildcardFileName": "*" to storeSettings.',
    ),
    Constraint(
        UNSUPPORTED,
        ("GetMetadata",),
        {"input>type": one_of(*(it.dataset for it in _NO_FILES if it.kind is WEB))},
        "has a dataset of the type {value}, of which there is no metadata",
        "Send the request from a Web activity.",
    ),
    Constraint(
        UNSUPPORTED,
        ("GetMetadata",),
        {"input>type": one_of(*(it.dataset for it in _NO_FILES if it.kind is not WEB and it.family != "SqlServer"))},
        "has a dataset of the type {value}, but is documented only for files and SQL Server's family",
        "Query the store's own catalogue with a Lookup.",
        "Some other connectors may answer all the same.",
    ),
    # Scripts
    Constraint(
        UNSUPPORTED,
        ("Script",),
        {
            "service>type": one_of(
                *(it.name for it in _NO_FILES if it.kind is not WEB and it.family not in _WITH_SCRIPTS)
            )
        },
        "runs on {value}, but can run only on SQL Server's family, Oracle, Snowflake and PostgreSQL",
        "Run the statement as the query of a Lookup, or as a pre-copy script.",
    ),
    Constraint(
        INCOMPLETE,
        ("Script",),
        {"logSettings.logDestination": one_of("ExternalStore"), "logSettings.logLocationSettings": UNSET},
        "logs to an external store, but names none",
        "Add logLocationSettings, or set logDestination to ActivityOutput.",
        product=Product.BOTH,
    ),
    # Fabric, whose pipelines have no specification
    _in_fabric(("TridentNotebook",), "notebook", "notebookId"),
    _in_fabric(("InvokePipeline",), "pipeline", "pipelineId|pipelineName|pipeline"),
    _in_fabric(("RefreshDataflow",), "dataflow", "dataflowId"),
    _in_fabric(("SparkJobDefinition",), "job definition", "sparkJobDefinitionId"),
    _in_fabric(_ON_ONE_STORE, "data store", "source.datasetSettings", "datasetSettings|dataset"),
    _in_fabric(("Copy",), "source store", "/inputs", "source.datasetSettings", within="source.type"),
    _in_fabric(("Copy",), "destination store", "/outputs", "sink.datasetSettings", within="sink.type"),
    _in_fabric(("Script", "SqlServerStoredProcedure"), "connection", _CONNECTION),
    _in_fabric(("Copy", *_ON_ONE_STORE), "connection to read from", f"input>{_CONNECTION}", within="input>type"),
    _in_fabric(("Copy",), "connection to write to", f"output>{_CONNECTION}", within="output>type"),
    # Triggers
    Constraint(
        INCOMPLETE,
        ("ScheduleTrigger",),
        {"recurrence.frequency": SET, "recurrence.startTime": UNSET},
        "has no time at which its schedule starts",
        "Add startTime to its recurrence.",
    ),
    # Data flows
    *(
        Constraint(
            UNSUPPORTED,
            FLOW_ENDS,
            {"dataset>type": one_of(*formats), f"dataset>{codec}": one_of("ZipDeflate", "TarGzip", "Tar")},
            "uses a file that is packed with {value}, which a data flow cannot handle",
            "Pack or unpack the file with a Copy.",
        )
        for formats, codec in CODEC_KEYS
    ),
    Constraint(
        UNSUPPORTED,
        FLOW_ENDS,
        {"dataset>type": one_of("DelimitedText"), "dataset>encodingName": one_of("UTF-7")},
        "uses text in UTF-7, which a data flow cannot handle",
        "Convert the file to UTF-8 with a Copy.",
    ),
    Constraint(
        UNSUPPORTED,
        FLOW_ENDS,
        {"dataset>type": one_of("DocumentDbCollection")},
        "has the older type of Cosmos DB dataset, which only a Copy or a Lookup can use",
        "Change the dataset's type to CosmosDbSqlApiCollection.",
    ),
)
