"""The catalogue's tables of settings and its constraints, against lists that are kept apart from them."""

import re

import pytest

from adflint.catalog import connectors, places
from adflint.catalog.activities import ACTIVITIES
from adflint.catalog.constraints import CONSTRAINTS

IN_STORE = "wildcardFolderPath wildcardFileName prefix fileListPath modifiedDatetimeStart modifiedDatetimeEnd"
QUERIES = "sqlReaderQuery oracleReaderQuery query azureTableSourceQuery SOQLQuery sqlReaderStoredProcedureName"


def keys(paths):
    return sorted(re.split(r"[.>/]", path)[-1].partition("|")[0] for path in paths)


@pytest.mark.parametrize(
    ("table", "listed"),
    [
        (connectors.CONTAINER_PATHS, "container fileSystem bucketName"),
        (connectors.FOLDER_PATHS + connectors.FILE_PATHS, "folderPath folderPath fileName fileName"),
        (connectors.SCHEMA_PATHS, "schema database keyspace dataset"),
        (
            connectors.TABLE_PATHS,
            "table tablename sheetname collection collectionname entityname objectapiname objectname listname "
            "indexname path",
        ),
        (
            connectors.SERVER_PATHS,
            "server host url serviceEndpoint endpoint accountEndpoint serviceUri siteUrl domain functionAppUrl baseUrl "
            "dataLakeStoreUri environmentUrl accountIdentifier connection",
        ),
        (connectors.DATABASE_PATHS, "database artifactId"),
        (
            connectors.SHOWN_OF_SOURCE,
            f"{QUERIES} storedProcedureParameters filter selection rfcTableOptions requestBody requestBody {IN_STORE}",
        ),
        (
            connectors.SHOWN_OF_SINK,
            "preCopyScript sqlWriterCleanupScript sqlWriterStoredProcedureName storedProcedureParameters",
        ),
        (
            connectors.RANGE_HOOKS,
            "?AdfRangePartitionColumnName ?AdfRangePartitionLowbound ?AdfRangePartitionUpbound",
        ),
        (ACTIVITIES["WebActivity"].labels, "method url relativeUrl functionName body"),
        (ACTIVITIES["Delete"].labels, IN_STORE),
        (
            places.DATASET_PLACES,
            "container filesystem bucketname folderpath prefix filename key relativeurl path database dataset keyspace "
            "schema table tablename sheetname collection collectionname entityname objectapiname objectname listname "
            "indexname",
        ),
        (places.ACTIVITY_PLACES, "wildcardfolderpath folderpath prefix partitionrootpath filelistpath"),
    ],
    ids=lambda it: it.split()[0] if isinstance(it, str) else "",
)
def test_the_settings_in_a_table(table, listed):
    assert keys(table) == sorted(listed.split())


@pytest.mark.parametrize(
    "ending", ["", "Source", "Sink", "Location", "ReadSettings", "ReadSetting", "WriteSettings", "WriteSetting"]
)
def test_each_ending_of_a_type_leads_to_its_connector(ending):
    assert connectors.connector_of(f"Sftp{ending}").name == "Sftp"


NOT_DIRECTLY = "additionalColumns prefix modifiedDatetimeStart enablePartitionDiscovery"
ON_ONE_STORE = "datasetSettings externalReferences"
PICKING_FILES = "wildcardFileName prefix wildcardFileName"
OF_READERS = (
    "sqlReaderStoredProcedureName table entityName objectApiName listName requestMethod requestMethod Accept "
    + PICKING_FILES
)
OF_DYNAMICS = "userName servicePrincipalId serviceUri hostName organizationName"
OF_REQUESTS = "resource username username userTenant credential"
OF_FLOW_ENDS = "compressionCodec type encodingName type"
# The setting that each constraint on a type ends in.
CONSTRAINED = {
    "Copy": " ".join(
        (
            "datasetSettings datasetSettings externalReferences externalReferences",
            *["type type connectionString connectionString"] * 2,
            f"additionalColumns {NOT_DIRECTLY} type type additionalColumns",
            *[f"type type {NOT_DIRECTLY} wildcardFolderPath"] * 3,
            "allowPolyBase rejectSampleValue serviceEndpoint enableSkipIncompatibleRow validateDataConsistency type",
            "table sqlWriterTableType tableOption entityName objectApiName externalIdFieldName mappings writeBehavior",
            "requestMethod httpCompressionType modifiedDatetimeStart fileExtension deleteFilesAfterCompletion",
            *["compressionCodec type rowDelimiter"] * 2,
            f"maxRowsPerFile {OF_READERS}",
        )
    ),
    "Lookup": f"{ON_ONE_STORE} {OF_READERS}",
    "GetMetadata": f"{ON_ONE_STORE} type type type",
    "Delete": f"{ON_ONE_STORE} type type wildcardFileName {PICKING_FILES}",
    "Script": "type logLocationSettings externalReferences",
    "SqlServerStoredProcedure": "externalReferences",
    "WebActivity": OF_REQUESTS,
    "WebHook": OF_REQUESTS,
    "TridentNotebook": "notebookId",
    "InvokePipeline": "pipelineId",
    "RefreshDataflow": "dataflowId",
    "SparkJobDefinition": "sparkJobDefinitionId",
    "ScheduleTrigger": "startTime",
    "DataFlowSource": OF_FLOW_ENDS,
    "DataFlowSink": OF_FLOW_ENDS,
    "DelimitedText": "columnDelimiter rowDelimiter quoteChar escapeChar escapeChar compressionCodec encodingName",
    "Json": "encodingName type",
    "Parquet": "compressionCodec",
    "Excel": "type sheetName relativeUrl",
    "RestService": "userName servicePrincipalId tenant aadResourceId clientId tokenEndpoint",
    "OData": "userName servicePrincipalId tenant aadResourceId",
    "HttpServer": "userName",
    "FtpServer": "userName",
    "Sftp": "userName hostKeyFingerprint host",
    "Dynamics": OF_DYNAMICS,
    "AzureSqlDatabase": "servicePrincipalId tenant credential tenant",
    "AzurePostgreSql": "servicePrincipalId tenant",
    "AmazonS3": "accessKeyId",
    "CosmosDb": "tenant database",
    "AzureBatch": "serviceEndpoint",
}


@pytest.mark.parametrize("type", CONSTRAINED)
def test_the_constraints_on_a_type(type):
    assert keys(list(it.breach)[-1] for it in CONSTRAINTS if type in it.types) == sorted(CONSTRAINED[type].split())


def test_every_constraint_is_listed():
    assert all(CONSTRAINED.keys() & it.types for it in CONSTRAINTS)


@pytest.mark.parametrize(
    ("message", "path", "meeting", "not_meeting"),
    [
        (
            "has no query, and its dataset names no table",
            "input>type",
            "SqlServerTable OracleTable PostgreSqlTable PostgreSqlV2Table MySqlTable SnowflakeTable SnowflakeV2Table "
            "OdbcTable",
            "Db2Table",
        ),
        (
            "runs on",
            "service>type",
            "MySql",
            "SqlServer Oracle Snowflake SnowflakeV2 PostgreSql PostgreSqlV2 Lakehouse",
        ),
        ("writes its log", "logSettings.logLocationSettings", "Sftp", "AzureBlobStorage AzureBlobFS AzureStorage"),
        ("copies between Delta Lake", "output>type", "Json", "AzureBlob AzureBlobFSFile AzureDataLakeStoreFile"),
        ("has the compression", "compressionCodec", "rar", "gzip bzip2 deflate ZipDeflate TarGzip Tar snappy lz4 none"),
        (
            "has no userName",
            "authenticationType",
            "Basic Windows Digest Office365 Ifd SshPublicKey MultiFactor",
            "None",
        ),
    ],
)
def test_the_words_of_a_condition(message, path, meeting, not_meeting):
    breach = next(it.breach for it in CONSTRAINTS if it.message.startswith(message))
    accepts = next(condition.accepts for key, condition in breach.items() if key.startswith(path))
    assert [word for word in f"{meeting} {not_meeting}".split() if accepts(word)] == meeting.split()


def test_what_may_lie_in_an_encrypted_credential():
    excused = {list(it.breach)[-1] for it in CONSTRAINTS if "connectionString|encryptedCredential" in it.breach}
    assert excused == {"userName", "servicePrincipalId", "clientId", "accessKeyId", "database"}
