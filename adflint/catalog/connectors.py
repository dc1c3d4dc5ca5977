"""One entry for each connector and file format. `connector_of` finds it from the name of any of its types."""

from collections.abc import Mapping
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from adflint.catalog.activities import SHOWN_OF_STORE, Shown, Sinks
from adflint.catalog.languages import (
    ANY_SQL,
    BACKSLASH_SQL,
    BIGQUERY_SQL,
    DB2_SQL,
    FETCH_XML,
    FILTER,
    HANA_SQL,
    JSON_BODY,
    JSON_FILTER,
    KQL,
    MDX,
    MYSQL_SQL,
    ORACLE_SQL,
    OTHER_SQL,
    POSTGRES_SQL,
    PROCEDURE,
    REDSHIFT_SQL,
    RELATIVE_URL,
    SNOWFLAKE_SQL,
    SOQL,
    SPARK_SQL,
    STANDARD_SQL,
    T_SQL,
    TERADATA_SQL,
    Language,
)
from adflint.catalog.places import Role, dataset_places


class ConnectorKind(Enum):
    DATABASE = auto()
    """It speaks SQL, and the select list names the columns of a result."""
    APPLICATION = auto()
    """Any other store of rows or documents."""
    WEB = auto()
    """What it reads is another service's reply."""
    FILES = auto()
    FORMAT = auto()
    """A format of files. Its datasets have a `location`, whose type says where they lie."""
    SERVICE = auto()
    """It computes or keeps secrets, and has no datasets."""


DATABASE, APPLICATION, WEB, FILES, FORMAT, SERVICE = ConnectorKind


class Retired(Enum):
    CONNECTOR = auto()
    FIRST_VERSION = auto()
    """A linked service that names no `version` has the first."""
    FIRST_DRIVER = auto()


class Connector(NamedTuple):
    name: str
    """The type of its linked services. Its sources, sinks, locations and store settings add an ending to this."""
    dataset: str = ""
    """The type of its datasets."""
    kind: ConnectorKind = APPLICATION
    language: Language = STANDARD_SQL
    query_key: str = "query"
    stems: tuple[str, ...] = ()
    """Other beginnings that its types have in place of `name`."""
    like: str = ""
    """The connector whose types the service accepts in place of this one's."""
    began_as: str = ""
    """The connector with whose location and store settings it was first documented."""
    is_loose: bool = False
    """Whether its types serve several connectors, or too little is known to say what they go with."""
    is_read_only: bool = False
    is_blob_store: bool = False
    """Studio itself writes the settings of one such store on a dataset of another."""
    can_stage: bool = False
    """Whether a Copy can stage data there, and a Delete keep its log."""
    has_columns: bool = True
    lacks_metadata: tuple[str, ...] = ()
    """The fields that Get Metadata cannot give of its files."""
    url_key: str = ""
    """The setting of its linked services that requests go to."""
    partitions: Mapping[str, tuple[str, ...]] = {}
    """Each `partitionOption`, with the hooks that a query then needs."""
    retired: Retired | None = None
    successor: str = ""

    @property
    def family(self) -> str | None:
        """The name shared by the connectors whose types go together, or None if any type may."""
        return None if self.is_loose else self.like or self.name

    @property
    def needs_result_set(self) -> bool:
        """Whether a Lookup is known to fail without rows. Some drivers, such as Snowflake's, answer every statement."""
        return self.family in ("SqlServer", "Oracle")


_GONE, _V1, _DRIVER = Retired
_TABLE_PARTS = "PhysicalPartitionsOfTable"
RANGE_HOOKS = ("?AdfRangePartitionColumnName", "?AdfRangePartitionLowbound", "?AdfRangePartitionUpbound")
_BY_RANGE = {"DynamicRange": RANGE_HOOKS}
_OF_SQL_SERVER = {_TABLE_PARTS: (), "DynamicRange": ("?AdfDynamicRangePartitionCondition",)}
_OF_ORACLE = {_TABLE_PARTS: ("?AdfTabularPartitionName",), **_BY_RANGE}
_OF_POSTGRES = {_TABLE_PARTS: (), **_BY_RANGE}
_OF_TERADATA = {"Hash": ("?AdfHashPartitionCondition",), **_BY_RANGE}
_OF_HANA = {_TABLE_PARTS: (), "SapHanaDynamicRange": ("?AdfHanaDynamicRangePartitionCondition",)}
_NO_HASH = ("contentMD5",)
_NO_CREATION = ("created",)


def _files(name: str, dataset: str = "", lacks: tuple[str, ...] = _NO_CREATION + _NO_HASH) -> Connector:
    return Connector(name, dataset, FILES, lacks_metadata=lacks)


def _sql_server(name: str, dataset: str, *stems: str) -> Connector:
    return Connector(name, dataset, DATABASE, T_SQL, "sqlReaderQuery", stems, "SqlServer", partitions=_OF_SQL_SERVER)


def _oracle(name: str, dataset: str) -> Connector:
    key = "oracleReaderQuery"
    return Connector(
        name, dataset, DATABASE, ORACLE_SQL, query_key=key, like="Oracle", partitions=_OF_ORACLE, retired=_V1
    )


def _replaced(name: str, dataset: str, kind: ConnectorKind, language: Language, like: str = "") -> Connector:
    return Connector(name, dataset, kind, language, like=like, retired=_GONE, successor=f"{name}V2")


CONNECTORS = (
    # Databases
    _sql_server("SqlServer", "SqlServerTable", "Sql"),
    _sql_server("AzureSqlDatabase", "AzureSqlTable", "AzureSql"),
    _sql_server("AzureSqlMI", "AzureSqlMITable", "SqlMI"),
    _sql_server("AzureSqlDW", "AzureSqlDWTable", "SqlDW"),
    _sql_server("SqlPool", "SqlPoolTable"),
    _sql_server("AmazonRdsForSqlServer", "AmazonRdsForSqlServerTable"),
    _sql_server("Warehouse", "WarehouseTable"),
    _sql_server("DataWarehouse", "DataWarehouseTable"),
    _sql_server("FabricSqlDatabase", "FabricSqlDatabaseTable"),
    _oracle("Oracle", "OracleTable"),
    _oracle("AmazonRdsForOracle", "AmazonRdsForOracleTable"),
    Connector("MySql", "MySqlTable", DATABASE, MYSQL_SQL, retired=_DRIVER),
    Connector("AzureMySql", "AzureMySqlTable", DATABASE, MYSQL_SQL, like="MySql"),
    Connector("MariaDB", "MariaDBTable", DATABASE, MYSQL_SQL, like="MySql", retired=_DRIVER),
    Connector("AzureMariaDB", "AzureMariaDBTable", DATABASE, MYSQL_SQL, like="MySql", retired=_GONE),
    _replaced("PostgreSql", "PostgreSqlTable", DATABASE, POSTGRES_SQL)._replace(partitions=_OF_POSTGRES),
    Connector("PostgreSqlV2", "PostgreSqlV2Table", DATABASE, POSTGRES_SQL),
    Connector(
        "AzurePostgreSql", "AzurePostgreSqlTable", DATABASE, POSTGRES_SQL, like="PostgreSql", partitions=_OF_POSTGRES
    ),
    _replaced("Snowflake", "SnowflakeTable", DATABASE, SNOWFLAKE_SQL),
    Connector("SnowflakeV2", "SnowflakeV2Table", DATABASE, SNOWFLAKE_SQL),
    _replaced("GoogleBigQuery", "GoogleBigQueryObject", DATABASE, BIGQUERY_SQL),
    Connector("GoogleBigQueryV2", "GoogleBigQueryV2Object", DATABASE, BIGQUERY_SQL),
    Connector("AmazonRedshift", "AmazonRedshiftTable", DATABASE, REDSHIFT_SQL, retired=_V1),
    Connector("AzureDatabricksDeltaLake", "AzureDatabricksDeltaLakeDataset", DATABASE, SPARK_SQL),
    Connector("Db2", "Db2Table", DATABASE, DB2_SQL),
    Connector("Greenplum", "GreenplumTable", DATABASE, POSTGRES_SQL, retired=_V1),
    Connector("Netezza", "NetezzaTable", DATABASE, OTHER_SQL, partitions={"DataSlice": (), **_BY_RANGE}, retired=_V1),
    Connector("SapHana", "SapHanaTable", DATABASE, HANA_SQL, partitions=_OF_HANA),
    Connector("Teradata", "TeradataTable", DATABASE, TERADATA_SQL, partitions=_OF_TERADATA, retired=_V1),
    Connector("Vertica", "VerticaTable", DATABASE, OTHER_SQL, retired=_V1),
    # Other stores of rows and documents. Some speak SQL, but their drivers may name columns in their own way.
    Connector("Odbc", "OdbcTable", language=ANY_SQL),
    Connector("Relational", "RelationalTable", language=ANY_SQL, is_loose=True),
    Connector("Sybase", "SybaseTable", language=ANY_SQL),
    Connector("MicrosoftAccess", "MicrosoftAccessTable", language=ANY_SQL),
    Connector("Informix", "InformixTable", language=OTHER_SQL),
    Connector("Lakehouse", "LakehouseTable", language=T_SQL, query_key="sqlReaderQuery", is_blob_store=True),
    *(Connector(it, f"{it}Object", language=SPARK_SQL, retired=_V1) for it in ("Hive", "Impala", "Spark")),
    Connector("Cassandra", "CassandraTable", retired=_V1),
    Connector("AzureDataExplorer", "AzureDataExplorerTable", language=KQL),
    Connector("KustoDatabase", "KustoDatabaseTable", language=KQL, is_loose=True),
    Connector("CosmosDb", "CosmosDbSqlApiCollection", language=BACKSLASH_SQL, stems=("CosmosDbSqlApi",)),
    Connector("DocumentDbCollection", "DocumentDbCollection", language=BACKSLASH_SQL, like="CosmosDb"),
    *(Connector(it, f"{it}Collection") for it in ("MongoDb", "MongoDbV2", "MongoDbAtlas", "CosmosDbMongoDbApi")),
    Connector("AzureTableStorage", "AzureTable", APPLICATION, FILTER, "azureTableSourceQuery", like="AzureBlobStorage"),
    Connector("AzureSearch", "AzureSearchIndex", stems=("AzureSearchIndex",)),
    Connector("Dynamics", "DynamicsEntity", language=FETCH_XML),
    Connector("DynamicsCrm", "DynamicsCrmEntity", language=FETCH_XML, like="Dynamics"),
    Connector("CommonDataServiceForApps", "CommonDataServiceForAppsEntity", language=FETCH_XML, like="Dynamics"),
    *(Connector(it, f"{it}Resource", language=FILTER) for it in ("DynamicsAX", "SapEcc", "SapCloudForCustomer")),
    Connector("SharePointOnlineList", "SharePointOnlineListResource", language=FILTER, url_key="siteUrl"),
    _replaced("Salesforce", "SalesforceObject", APPLICATION, SOQL),
    _replaced("SalesforceServiceCloud", "SalesforceServiceCloudObject", APPLICATION, SOQL, like="Salesforce"),
    *(
        Connector(it, f"{it}Object", language=SOQL, query_key="SOQLQuery", like="SalesforceV2")
        for it in ("SalesforceV2", "SalesforceServiceCloudV2")
    ),
    Connector("SalesforceMarketingCloud", "SalesforceMarketingCloudObject", language=SOQL, retired=_GONE),
    _replaced("ServiceNow", "ServiceNowObject", APPLICATION, STANDARD_SQL),
    Connector("SapBW", "SapBwCube", language=MDX),
    *(Connector(it, f"{it}Resource") for it in ("SapOdp", "SapTable")),
    *(Connector(it, f"{it}Table") for it in ("SapOpenHub", "Office365")),
    *(Connector(it, f"{it}Object") for it in ("ServiceNowV2", "GoogleAdWords")),
    *(Connector(it, f"{it}Object", retired=_V1) for it in ("Hubspot", "Jira", "Presto", "QuickBooks")),
    *(Connector(it, f"{it}Object", retired=_V1) for it in ("Shopify", "Square", "Xero")),
    *(Connector(it, f"{it}Table", retired=_GONE) for it in ("Couchbase", "Drill")),
    *(Connector(it, f"{it}Object", retired=_GONE) for it in ("AmazonMWS", "Concur", "Eloqua", "HBase", "Magento")),
    *(Connector(it, f"{it}Object", retired=_GONE) for it in ("Marketo", "OracleServiceCloud", "Paypal", "Phoenix")),
    *(Connector(it, f"{it}Object", retired=_GONE) for it in ("Responsys", "Zoho")),
    *(Connector(it, is_loose=True) for it in ("AppFigures", "Asana", "AzureQueue", "Dataworld", "GoogleSheets")),
    *(Connector(it, is_loose=True) for it in ("Quickbase", "Smartsheet", "TeamDesk", "Twilio", "Zendesk")),
    Connector("CustomDataSource", "CustomDataset", is_loose=True),
    # The web
    Connector("RestService", "RestResource", WEB, stems=("Rest",), url_key="url"),
    Connector("OData", "ODataResource", WEB, FILTER, url_key="url"),
    Connector("Web", "WebTable", WEB, is_loose=True, url_key="url"),
    Connector("HttpServer", "HttpFile", WEB, stems=("Http",), is_read_only=True, url_key="url"),
    # Stores of files. Their own datasets are of the older model, in which the format is a setting.
    _files("AzureBlobStorage", "AzureBlob", _NO_CREATION)._replace(stems=("Blob",), is_blob_store=True, can_stage=True),
    Connector("AzureStorage", kind=FILES, like="AzureBlobStorage", is_blob_store=True, can_stage=True),
    _files("AzureBlobFS", "AzureBlobFSFile", _NO_CREATION)._replace(is_blob_store=True, can_stage=True),
    _files("AzureDataLakeStore", "AzureDataLakeStoreFile")._replace(
        can_stage=True, retired=_GONE, successor="AzureBlobFS"
    ),
    _files("AzureFileStorage", lacks=_NO_HASH)._replace(began_as="FileServer"),
    _files("FileServer", lacks=_NO_HASH),
    _files("Sftp"),
    Connector("FileSystem", "FileShare", FILES, is_loose=True),
    _files("FtpServer", lacks=("created", "lastModified", "contentMD5"))._replace(stems=("Ftp",), is_read_only=True),
    _files("AmazonS3", "AmazonS3Object")._replace(is_read_only=True),
    *(_files(it)._replace(is_read_only=True) for it in ("AmazonS3Compatible", "OracleCloudStorage", "Hdfs")),
    _files("GoogleCloudStorage")._replace(began_as="AmazonS3", is_read_only=True),
    # Formats
    *(Connector(it, it, FORMAT) for it in ("DelimitedText", "Parquet", "Avro", "Orc", "Iceberg")),
    *(Connector(it, it, FORMAT, has_columns=False) for it in ("Json", "Binary")),
    Connector("Xml", "Xml", FORMAT, is_read_only=True, has_columns=False),
    Connector("Excel", "Excel", FORMAT, is_read_only=True),
    # Services
    *(Connector(it, kind=SERVICE) for it in ("AzureKeyVault", "AzureBatch", "AzureDatabricks")),
    Connector("AzureFunction", kind=SERVICE, url_key="functionAppUrl"),
    *(Connector(it, kind=SERVICE, is_loose=True) for it in ("AzureML", "AzureMLService", "AzureDataLakeAnalytics")),
    *(Connector(it, kind=SERVICE, is_loose=True) for it in ("HDInsight", "HDInsightOnDemand")),
    *(Connector(it, kind=SERVICE, is_loose=True) for it in ("AzureSynapseArtifacts", "PowerBIWorkspace")),
)
OTHER_CONNECTOR = Connector("", language=ANY_SQL, is_loose=True)
"""The entry of a type that is not known."""

# Where the connectors that have such a setting keep it.
QUERY_KEYS = tuple(dict.fromkeys(it.query_key for it in CONNECTORS))
CONTAINER_PATHS = ("location.container", "location.fileSystem", "location.bucketName")
FOLDER_PATHS = ("location.folderPath", "folderPath")
FILE_PATHS = ("location.fileName", "fileName")
SINKS_OF_SOURCE: Sinks = {
    **dict.fromkeys(QUERY_KEYS),
    "sqlReaderStoredProcedureName": PROCEDURE,
    **dict.fromkeys(("filter", "selection"), JSON_FILTER),
    **dict.fromkeys(("rfcTableOptions", "userScopeFilterUri"), FILTER),
    **dict.fromkeys(("requestBody", "storeSettings.requestBody"), JSON_BODY),
}
SINKS_OF_COPY_SINK: Sinks = {
    **dict.fromkeys(("preCopyScript", "sqlWriterCleanupScript")),
    "sqlWriterStoredProcedureName": PROCEDURE,
}
SINKS_OF_DATASET: Sinks = {"relativeUrl": RELATIVE_URL, "location.relativeUrl": RELATIVE_URL, "requestBody": JSON_BODY}
SCHEMA_PATHS = dataset_places(Role.SCHEMA, Role.DATABASE)
TABLE_PATHS = (*dataset_places(Role.TABLE), "path")
SERVER_PATHS = (
    *("server", "host", "url", "serviceEndpoint", "endpoint", "accountEndpoint", "serviceUri", "siteUrl", "domain"),
    *("functionAppUrl", "baseUrl", "dataLakeStoreUri", "environmentUrl", "accountIdentifier", "connection"),
)
DATABASE_PATHS = ("database", "artifactId")
INSTEAD_OF_TABLE: Shown = {**dict.fromkeys(QUERY_KEYS, "query"), "sqlReaderStoredProcedureName": "procedure"}
"""The settings of a source that make its dataset's table irrelevant."""
SHOWN_OF_SOURCE: Shown = {
    **INSTEAD_OF_TABLE,
    "storedProcedureParameters": "",
    **dict.fromkeys(("filter", "selection", "rfcTableOptions"), "filter"),
    **dict.fromkeys(("requestBody", "storeSettings.requestBody"), "body"),
    **SHOWN_OF_STORE,
}
SHOWN_OF_SINK: Shown = {
    **dict.fromkeys(("preCopyScript", "sqlWriterCleanupScript"), "first"),
    "sqlWriterStoredProcedureName": "procedure",
    "storedProcedureParameters": "",
}

_BY_NAME = {name.lower(): it for it in CONNECTORS for name in (it.name, it.dataset, *it.stems) if name}
_ENDINGS = ("", "source", "sink", "location", "readsettings", "readsetting", "writesettings", "writesetting")


@lru_cache(1024)
def connector_of(type: str) -> Connector:
    """Return the entry for a type of linked service, dataset, location, source, sink or store settings."""
    stems = (type.lower().removesuffix(ending) for ending in _ENDINGS)
    return next(filter(None, map(_BY_NAME.get, stems)), OTHER_CONNECTOR)
