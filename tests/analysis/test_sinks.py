"""The sinks are listed here a second time, so that a row that leaves the catalogue, or joins it untested, fails."""

import pytest

from adflint.analysis.injection.exposures import exposures_of
from adflint.analysis.sinks import queries_of, sinks_of
from adflint.api.examples import activity, dataset, linked_service, pipeline, reference, resource, trigger
from adflint.catalog import languages
from adflint.catalog.activities import ACTIVITIES
from adflint.catalog.connectors import CONNECTORS, SINKS_OF_COPY_SINK, SINKS_OF_DATASET, SINKS_OF_SOURCE
from adflint.sql.lexer import HOLE
from adflint.testing import factory_of

X = "pipeline().parameters.x"
LIBRARIES = "libraries.*.* libraries.*.pypi.* libraries.*.maven.*"
HDINSIGHT = "HDInsightHive HDInsightPig HDInsightMapReduce HDInsightStreaming HDInsightSpark AzureHDInsight"


def rows(*groups):
    return [(type, path, name) for types, paths, name in groups for type in types.split() for path in paths.split()]


OF_ACTIVITIES = rows(
    ("Script", "scripts.*.text", "ANY_SQL"),
    ("SqlServerStoredProcedure SqlPoolStoredProcedure", "storedProcedureName", "PROCEDURE"),
    ("AzureDataExplorerCommand KustoQueryLanguage", "command", "KQL"),
    ("WebActivity WebHook", "url", "URL"),
    ("WebActivity WebHook", "relativeUrl", "RELATIVE_URL"),
    ("WebActivity WebHook AzureFunctionActivity", "body", "JSON_BODY"),
    ("AzureFunctionActivity", "functionName", "RELATIVE_URL"),
    ("DatabricksNotebook", f"notebookPath {LIBRARIES}", "CODE_PATH"),
    ("DatabricksSparkPython", f"pythonFile {LIBRARIES}", "CODE_PATH"),
    ("DatabricksSparkJar", f"mainClassName {LIBRARIES}", "CODE_PATH"),
    ("DatabricksSparkPython DatabricksSparkJar", "parameters parameters.*", "ARGUMENT"),
    ("SynapseNotebook", "notebook.referenceName", "CODE_PATH"),
    ("TridentNotebook", "notebookId", "CODE_PATH"),
    ("SparkJob", "args.*", "ARGUMENT"),
    ("SparkJob", "sparkJob.referenceName file className", "CODE_PATH"),
    ("SparkJobDefinition", "commandLineArguments", "COMMAND"),
    ("SparkJobDefinition", "executableFile", "CODE_PATH"),
    ("Custom", "command", "COMMAND"),
    ("DataLakeAnalyticsU-SQL", "scriptPath", "CODE_PATH"),
    ("ExecuteSSISPackage", "packageLocation.packagePath", "CODE_PATH"),
    (HDINSIGHT, "arguments.* mapper reducer combiner", "COMMAND"),
    (HDINSIGHT, "scriptPath jarFilePath entryFilePath rootPath className", "CODE_PATH"),
)
OF_SOURCES = rows(
    ("AzureSqlSource", "sqlReaderQuery", "T_SQL"),
    ("AzureSqlSource", "sqlReaderStoredProcedureName", "PROCEDURE"),
    ("OracleSource", "oracleReaderQuery", "ORACLE_SQL"),
    ("MySqlSource", "query", "MYSQL_SQL"),
    ("SnowflakeV2Source", "query", "SNOWFLAKE_SQL"),
    ("SalesforceV2Source", "SOQLQuery", "SOQL"),
    ("AzureTableSource", "azureTableSourceQuery", "FILTER"),
    ("MongoDbV2Source", "filter", "JSON_FILTER"),
    ("SapOdpSource", "selection", "JSON_FILTER"),
    ("SapTableSource", "rfcTableOptions", "FILTER"),
    ("Office365Source", "userScopeFilterUri", "FILTER"),
    ("RestSource", "requestBody", "JSON_BODY"),
    ("JsonSource", "storeSettings.requestBody", "JSON_BODY"),
)
OF_COPY_SINKS = rows(
    ("SqlSink", "preCopyScript sqlWriterCleanupScript", "T_SQL"),
    ("SqlSink", "sqlWriterStoredProcedureName", "PROCEDURE"),
)
OF_DATASETS = rows(
    ("HttpFile", "relativeUrl", "RELATIVE_URL"),
    ("Json", "location.relativeUrl", "RELATIVE_URL"),
    ("HttpFile", "requestBody", "JSON_BODY"),
)
OF_SERVICES = rows(
    ("RestService HttpServer OData Web", "url", "URL"),
    ("AzureFunction", "functionAppUrl", "URL"),
    ("SharePointOnlineList", "siteUrl", "URL"),
)


def setting(path, language, term=X):
    """Return settings that have a term at a path, where the language needs an escape."""
    value = f'{{"a": "@{{{term}}}"}}' if language == "JSON_BODY" else f"@{term}"
    for step in reversed(path.replace("libraries.*.*", "libraries.*.jar").split(".")):
        value = [value] if step == "*" else {step: value}
    return value


def built(sink, *others):
    event = trigger("OnUpload", "BlobEventsTrigger", arguments={"x": "@triggerBody().fileName"})
    files = [pipeline(sink, parameters={"x": "string"}), event, *others]
    return next(iter(factory_of(*files).pipelines)).activities.get("Sink")


def assert_exposed(language, *parts):
    assert {it.sink.language for it in exposures_of(built(*parts))} == {getattr(languages, language)}


def test_the_lists_are_the_catalogues():
    assert {row[:2] for row in OF_ACTIVITIES} == {(type, path) for type, it in ACTIVITIES.items() for path in it.sinks}
    assert {row[1] for row in OF_SOURCES} == set(SINKS_OF_SOURCE)
    assert {row[1] for row in OF_COPY_SINKS} == set(SINKS_OF_COPY_SINK)
    assert {row[1] for row in OF_DATASETS} == set(SINKS_OF_DATASET)
    assert {row[:2] for row in OF_SERVICES} == {(it.name, it.url_key) for it in CONNECTORS if it.url_key}


@pytest.mark.parametrize(("type", "path", "language"), OF_ACTIVITIES)
def test_sink_of_an_activity(type, path, language):
    assert_exposed(language, activity("Sink", type) | {"typeProperties": setting(path, language)})


@pytest.mark.parametrize(("type", "path", "language"), OF_SOURCES + OF_COPY_SINKS)
def test_sink_of_a_copy(type, path, language):
    side = "sink" if type.endswith("Sink") else "source"
    assert_exposed(language, activity("Sink", "Copy", **{side: {"type": type, **setting(path, language)}}))


@pytest.mark.parametrize(("type", "path", "language"), OF_DATASETS)
def test_sink_of_a_dataset(type, path, language):
    target = dataset("Api", type, parameters={"x": "string"}, **setting(path, language, "dataset().x"))
    assert_exposed(language, activity("Sink", "Lookup", dataset=reference("Dataset", "Api", x=f"@{X}")), target)
    inline = {"type": type, "typeProperties": setting(path, language)}
    assert_exposed(language, activity("Sink", "Lookup", datasetSettings=inline))


@pytest.mark.parametrize(("type", "path", "language"), OF_SERVICES)
def test_sink_of_a_linked_service(type, path, language):
    target = linked_service("Api", type, parameters={"x": "string"}, **setting(path, language, "linkedService().x"))
    call = activity("Sink", "WebActivity") | {"linkedServiceName": reference("LinkedService", "Api", x=f"@{X}")}
    assert_exposed(language, call, target)


def texts(*parts):
    return [it.text.replace(HOLE, "§") for sink in sinks_of(built(*parts)) for it in sink.value.templates]


def test_sql_without_expressions_is_a_sink_too():
    assert texts(activity("Sink", "Script", scripts=[{"text": "SELECT 1"}, {"text": f"EXEC @{{{X}}}"}])) == [
        "SELECT 1",
        "EXEC §",
    ]


def test_tells_sql_from_other_languages():
    copy = activity("Sink", "Copy", source={"type": "ODataSource", "query": "a"}, sink={"preCopyScript": "b"})
    assert [sink.language.is_sql for sink in sinks_of(built(copy))] == [False, True]


def test_a_query_has_each_text_that_it_can_be_in_its_dialect():
    query = f"@if(empty({X}), 'SELECT `a b`', 'SELECT c')"
    lookup = built(activity("Sink", "Lookup", source={"type": "MySqlSource", "query": query}))
    assert [it.words for it in queries_of(lookup)] == [["select", "`a b`"], ["select", "c"]]


@pytest.mark.parametrize(
    ("option", "statements"),
    [
        ("""query: ("select '{$a}'")""", ["select 'A'"]),
        ("query: (concat('x ', upper($a)) + toString(toInteger($a)))", ["x A§"]),
        ("query: (replace('from # !', '#', $a) + replace('ab', 'b'))", ["from A !a"]),
        ("preSQLs: ['one', (iif($b, $a, concatWS(' ', 'x', $b)))]", ["one", "A", "x §"]),
        ("postSQLs: [(trim(ltrim(rtrim(lower(toString('x'))))))]", ["x"]),
        ("query: " + "(" * 198 + "'x'" + " + 'x')" * 198, ["x" * 199]),
    ],
)
def test_a_data_flows_sql_gets_the_arguments(option, statements):
    script = f"parameters{{ a as string, b as string }}\nsource({option}) ~> s"
    flow = resource("dataflow", "Flow", type="MappingDataFlow", typeProperties={"script": script})
    found = texts(activity("Sink", "ExecuteDataFlow", dataflow=reference("DataFlow", "Flow", a="'@{'A'}'")), flow)
    assert found == statements
