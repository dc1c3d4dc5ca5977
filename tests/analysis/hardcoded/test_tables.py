"""Each row of the tables on hardcoded values, against lists that are kept apart from those tables."""

import pytest
from adflint_rules.hardcoded.hardcoded_environment import HardcodedEnvironment
from adflint_rules.hardcoded.hardcoded_id import HardcodedId

from adflint.analysis.hardcoded.environments import names_a_system
from adflint.analysis.hardcoded.faults import Fault, hardcoded_in, has_hardcoded
from adflint.analysis.hardcoded.promotion import environment_parameters
from adflint.analysis.hardcoded.roles import role_by_name, role_by_shape
from adflint.api.examples import (
    SYNAPSE,
    Example,
    File,
    activity,
    dataset,
    fabric,
    global_parameters,
    linked_service,
    pipeline,
    resource,
    trigger,
)
from adflint.catalog.places import Role
from adflint.testing import factory_of, findings_of

DEV = "https://app-dev.example.org"
ID, ITEM = "7d1c52aa-3b0e-4f6d-9a41-5c8e2b7f0d13", "e4b9a6c0-81f2-4c37-b5d8-0a6f3e9c2d74"
IN_DEV = resource("factory", "adf-finance-dev")


def each(name, words):
    return pytest.mark.parametrize(name, words.split())


def passing(**arguments):
    return pipeline(activity("It", "DatabricksNotebook", baseParameters=arguments))


def faults(*files):
    (load,) = factory_of(*files).pipelines
    return [it.fault for fault in Fault for _, found in hardcoded_in(load, fault) for it in found]


def only(rule, *files):
    [(finding, _)] = findings_of(rule, Example(*files))
    return finding


@each(
    "key",
    """activities ifTrueActivities ifFalseActivities defaultActivities cases type name referenceName variableName
    description annotations encryptedCredential translator structure fieldList formatSettings method externalReferences
    driverSize executorSize configurationType computeType traceLevel logLevel timeout queryTimeout partitionOption
    writeBehavior tableOption copyBehavior isolationLevel""",
)
def test_what_is_not_searched(key):
    assert faults(passing(other=DEV)) == [Fault.ENVIRONMENT]
    assert faults(passing(**{key: DEV})) == []


@pytest.mark.parametrize(
    "file",
    [
        passing(url=DEV),
        dataset("It", "RestResource", relativeUrl=DEV),
        linked_service("It", "SnowflakeV2", warehouse="DEV_LOAD"),
        trigger("It", "BlobEventsTrigger", blobPathBeginsWith="/in/blobs/dev/"),
        resource("dataflow", "It", type="MappingDataFlow", typeProperties={"other": DEV}),
    ],
    ids=lambda it: it.path,
)
def test_the_kinds_that_are_searched(file):
    factory = factory_of(pipeline(name="Other"), resource("integrationRuntime", "Ir", typeProperties={"a": DEV}), file)
    assert [it.path.endswith(file.path) for it in factory.resources if has_hardcoded(it)] == [True]


@each("name", "server database")
def test_an_argument_that_names_a_system_is_worth_sharing(name):
    twins = [pipeline(activity("It", "DatabricksNotebook", baseParameters={name: "finance"}), name=it) for it in "AB"]
    assert all(hardcoded_in(it, Fault.REPEATED) for it in factory_of(*twins).pipelines)


@pytest.mark.parametrize(
    "code", ["concat('test', item())", "coalesce(item(), 'test')", "string('test')", "trim('test')", "toLower('test')"]
)
def test_text_keeps_the_role_of_its_setting_through_some_functions(code):
    assert faults(passing(environment=f"@{code}")) == [Fault.ENVIRONMENT]
    assert faults(passing(environment="@base64('test')")) == []


@each("key", "notebookPath pythonFile jar whl egg")
def test_the_settings_that_name_code(key):
    assert faults(passing(**{key: "/Users/someone@example.org/load"})) == [Fault.PERSONAL_FOLDER]


@each("key", "message errorCode subject title")
def test_prose_may_name_an_environment(key):
    assert faults(passing(other="finance_dev")) == [Fault.ENVIRONMENT]
    assert faults(passing(**{key: "finance_dev"})) == []


@each("key", "resource message notebookPath referer origin")
def test_an_address_that_is_no_place(key):
    assert faults(passing(other="https://erp.example.org")) == [Fault.PLACE]
    assert faults(passing(**{key: "https://erp.example.org"})) == []


@each("key", "artifactId notebookId pipelineId dataflowId sparkJobDefinitionId datasetId itemId copyJobId")
def test_the_ids_of_items_in_fabric(key):
    assert faults(*fabric(passing(workspaceId="@item()", other=ITEM))) == []
    assert faults(*fabric(passing(workspaceId="@item()", **{key: ITEM}))) == [Fault.ID]


@each("word", "global gbl glb gpm param name code current deployment adf factory")
def test_a_word_that_leaves_a_parameter_the_factorys_own_environment(word):
    factory = factory_of(pipeline(), global_parameters(**{f"{word}_env": "dev", "source_env": "uat"}))
    assert [it.name for it in environment_parameters(factory)] == [f"{word}_env"]


WORDS = {
    Role.URL: "url uri endpoint",
    Role.CONTAINER: "container fileSystem bucket share",
    Role.FOLDER: "folder directory dir path prefix root location beginsWith",
    Role.FILE: "file filename",
    Role.TABLE: "table tablename collection entity",
    Role.SCHEMA: "schema",
    Role.DATABASE: "database db dbname catalog warehouse lakehouse",
    Role.RESOURCE: """account storage lake vault keyvault server host domain workspace resourceGroup rg subscription
        factory cluster pool namespace queue topic scope""",
    Role.ENVIRONMENT: "env environment",
}


@pytest.mark.parametrize(("word", "role"), [(word, role) for role, words in WORDS.items() for word in words.split()])
def test_the_role_that_a_word_gives(word, role):
    assert role_by_name(f"source_{word}") is role


@each(
    "domain",
    """windows.net azure.net azure.com azurewebsites.net azuresynapse.net azure-api.net azuredatalakestore.net
    azurecr.io azurecontainerapps.io azconfig.io dynamics.com""",
)
def test_a_name_under_a_domain_of_azure_is_a_system(domain):
    assert names_a_system(f"test.{domain}", (0, 4))
    assert not names_a_system("test.example.org", (0, 4))


@each(
    "host",
    """management.azure.com management.core.windows.net portal.azure.com adf.azure.com vault.azure.net
    storage.azure.com database.windows.net servicebus.azure.net login.microsoftonline.com login.windows.net
    graph.microsoft.com dev.azuresynapse.net api.powerbi.com app.powerbi.com analysis.windows.net
    api.fabric.microsoft.com web.azuresynapse.net schema.org www.w3.org adaptivecards.io""",
)
def test_a_host_that_everybody_shares_is_no_place(host):
    assert role_by_shape(f"https://{host}/a") is None
    assert role_by_shape(f"https://finance.{host}/a") is Role.URL


@each("name", "environment server database")
def test_a_system_named_test_is_no_scratch_folder(name):
    definition = File("arm-template-parameters-definition.json", {})
    assert only(HardcodedEnvironment, passing(**{name: "finance_test"}), definition).severity == "warning"
    assert only(HardcodedEnvironment, passing(container="finance_test"), definition).severity == "advice"


@pytest.mark.parametrize(
    "file",
    [linked_service("It", "SnowflakeV2", warehouse="DEV_LOAD"), trigger("It", "BlobEventsTrigger", folder="dev/in")],
    ids=lambda it: it.path,
)
def test_what_is_left_to_the_parameter_definition(file):
    assert "parameters-definition.json" in only(HardcodedEnvironment, file, pipeline(), IN_DEV).help


@pytest.mark.parametrize(
    ("files", "read"),
    [
        ([passing(url=f"/subscriptions/{ID}")], "globalParameters.subscriptionId"),
        ([passing(url="/resourceGroups/finance/"), SYNAPSE], "parameters.resourceGroup"),
        (fabric(passing(groupId=ID)), "libraryVariables.workspaceId"),
    ],
)
def test_where_each_product_keeps_an_id(files, read):
    assert f"pipeline().{read}" in only(HardcodedId, *files).help
