"""Each row of the tables on deployment, against lists that are kept apart from them."""

import json

import pytest
from adflint_rules.deployment._examples import URL_KEY, definition, parameter_file, release, stage_config

from adflint.analysis.hardcoded.environments import find_environment
from adflint.api.examples import Example, File, dataset, fabric, linked_service, pipeline, resource, trigger
from adflint.catalog.places import Role
from adflint.deployment.definition import template_parameters
from adflint.deployment.environments import environments_of, malformed_parts, override_sets
from adflint.deployment.names import canonical, environment_in_name, environments_in
from adflint.engine.plugins import installed_rules
from adflint.testing import factory_of, findings_of

RULES = {rule.name: rule for rule in installed_rules()}
LAKE = linked_service("Lake", "AzureBlobFS", url="u")
LIBRARY = [
    *fabric(pipeline()),
    File("V.VariableLibrary/variables.json", {"variables": [{"name": "Load", "value": "Load"}]}),
]


def each(name, words):
    return pytest.mark.parametrize(name, words.split())


def found(rule, *files):
    return [finding for finding, _ in findings_of(RULES[rule], Example(*files))]


def exposed(*files):
    return {it.name for it in template_parameters(factory_of(pipeline(), *files))}


def overrides(*files):
    return [override for it in override_sets(factory_of(*files)) for override in it.overrides]


def nested(path, value):
    key, _, rest = path.partition(".")
    return {key: nested(rest, value) if rest else value}


@each(
    "setting",
    """url baseUrl serviceEndpoint functionAppUrl environmentUrl dataLakeStoreUri batchUri server host
    hostKeyFingerprint systemNumber accountName poolName database databaseName userName userId clusterUserName
    clusterSshUserName accessKeyId clientId servicePrincipalId tenant aadResourceId subscriptionId hostSubscriptionId
    resourceGroupName clusterResourceGroup endpoint existingClusterId sasToken""",
)
def test_the_default_exposes_a_setting_of_a_linked_service(setting):
    service = linked_service("S", "Any", **{setting: "x", "other": "y"})
    assert exposed(service) == {f"S_properties_typeProperties_{setting}"}


@each(
    "path",
    """linkedInfo.resourceId linkedInfo.key.value ssisProperties.catalogInfo.catalogServerEndpoint
    ssisProperties.catalogInfo.catalogAdminUserName ssisProperties.catalogInfo.catalogAdminPassword.value
    ssisProperties.customSetupScriptProperties.sasToken.value""",
)
def test_the_default_exposes_a_setting_of_a_runtime(path):
    runtime = resource("integrationRuntime", "R", type="Managed", typeProperties=nested(path, "x"))
    assert exposed(runtime) == {f"R_properties_typeProperties_{path.replace('.', '_')}"}


@pytest.mark.parametrize(
    ("file", "name"),
    [
        (dataset("D", "AzureBlob", folderPath="f"), "D_properties_typeProperties_folderPath"),
        (trigger("T", "BlobEventsTrigger", scope="s"), "T_properties_typeProperties_scope"),
        (linked_service("S", "Any", sasUri="u"), "S_sasUri"),
    ],
)
def test_what_else_the_default_exposes(file, name):
    assert exposed(file) == {name}


def exposing(directive, value="x", section="triggers"):
    return trigger("T", "ScheduleTrigger", a=value), definition(section, {"typeProperties": {"a": directive}})


@pytest.mark.parametrize(
    "directive",
    [*"=-|", *(f"=::{it}" for it in ("string", "securestring", "int", "bool", "object", "secureobject", "array"))],
)
def test_a_valid_directive(directive):
    assert not found("invalid-parameter-definition", *exposing(directive))


@pytest.mark.parametrize(
    ("directive", "value", "says"),
    [
        *(("=::number", "x", "'int'"), ("=::integer", "x", "'int'"), ("=::boolean", "x", "'bool'")),
        *(("=::list", "x", "'array'"), ("=:a", 1, "'=:a:int'"), ("=:a", True, "'=:a:bool'")),
    ],
)
def test_the_type_that_a_directive_needs(directive, value, says):
    [finding] = found("invalid-parameter-definition", *exposing(directive, value))
    assert says in finding.help


@each(
    "section",
    """factories workspaces pipelines datasets dataflows linkedServices triggers credentials integrationRuntimes
    globalparameters managedVirtualNetworks managedPrivateEndpoints notebooks sqlscripts kqlscripts
    sparkJobDefinitions sparkConfigurations bigDataPools sqlPools""",
)
def test_the_sections_of_a_definition(section):
    assert not found("invalid-parameter-definition", *exposing("=", section=section))
    [finding] = found("invalid-parameter-definition", *exposing("=", section=section[:-1]))
    assert finding.help == f"End it in '{section}'."


@pytest.mark.parametrize("file", [parameter_file("prod"), release("-factoryName x")])
def test_what_shows_that_a_factory_is_deployed_as_a_template(file):
    many = trigger("T", "ScheduleTrigger", arguments={f"a{number}": "x" for number in range(256)})
    assert found("too-many-template-parameters", pipeline(), many, file)


@each("word", "test qa prod prd development production sandbox sit staging stage stg int live")
def test_an_ordinary_word_names_no_environment_in_any_folder(word):
    assert find_environment(f"raw/{word}_files/a", Role.FOLDER, (word,)) is None
    assert find_environment("raw/uat_files/a", Role.FOLDER, ("uat",))


@each("word", "staging stage stg")
def test_a_layer_at_the_end_of_a_name_is_no_environment(word):
    assert (environments_in(f"sales{word}", (word,)), environments_in(f"sales-{word}", (word,))) == (set(), {word})


@each(
    "word",
    """latest contest fastest greatest attest protest shortest smartest hottest pytest stddev stdev deposit transit
    visit print point maint msit""",
)
def test_a_word_that_merely_ends_like_an_environment(word):
    names = ("test", "dev", "sit", "int")
    assert (environments_in(word, names), environments_in("salestest", names)) == (set(), {"test"})


@each("stage", "qas acc acceptance stg ppe ppd pprd nonprd")
def test_a_stage_names_a_file(stage):
    assert environment_in_name(f"parameters-{stage}", ("dev",)) == stage


def test_the_spellings_of_one_environment():
    assert list(map(canonical, ("Development", "TST", "prd", "production"))) == ["dev", "test", "prod", "prod"]


@each(
    "type",
    """pipeline dataset dataflow linkedService trigger integrationRuntime credential factory managedVirtualNetwork
    managedPrivateEndpoint notebook sparkJobDefinition sqlscript kqlscript sparkConfiguration bigDataPool""",
)
def test_a_type_of_resource_in_a_row(type):
    assert not malformed_parts(factory_of(LAKE, stage_config("prod", f"{type},Lake,typeProperties.url,x")))


@pytest.mark.parametrize(("separator", "name"), [(";", "semicolons"), ("\t", "tabs"), ("|", "bars")])
def test_another_separator(separator, name):
    content = "type,name,path,value\nlinkedService,Lake,typeProperties.url,x\n".replace(",", separator)
    [part] = malformed_parts(factory_of(LAKE, File("deployment/config-prod.csv", content)))
    assert f"separated by {name}" in part.message


@pytest.mark.parametrize(("action", "path", "expected"), [("add", "new", "x"), ("remove", "url", None)])
def test_the_actions_of_a_configuration_in_json(action, path, expected):
    change = {"name": f"typeProperties.{path}", "value": "x", "action": action}
    factory = factory_of(LAKE, File("deployment/config-prod.json", {"Lake": [change]}))
    deployed = environments_of(factory)["prod"].value_of(factory.linked_services.get("Lake").settings)
    assert deployed.get(path) == expected


def step(**inputs):
    return File("azure-pipelines.yml", json.dumps({"steps": [{"task": "Deploy", "inputs": inputs}]}))


@each("name", "overrideParameters OverrideArmParameters additionalParameters parameters")
def test_an_input_that_holds_overrides(name):
    assert [it.key for it in overrides(LAKE, step(**{name: f"-{URL_KEY} x"}))] == [URL_KEY]


@each("name", "csmFile csmFileLink template templateFile armTemplateFile")
def test_an_input_that_names_the_template(name):
    assert overrides(LAKE, step(**{name: "ARMTemplateForFactory.json"}, overrideParameters="-factoryName x"))


@each("name", "dataFactoryName TargetWorkspaceName -factoryName -workspaceName")
def test_what_names_the_target_of_a_step(name):
    inputs = {"parameters": f"-{URL_KEY} x"}
    inputs |= {"parameters": f"-{URL_KEY} x {name} sales-uat"} if name[0] == "-" else {name: "sales-uat"}
    assert list(environments_of(factory_of(LAKE, step(**inputs)))) == ["uat"]


@pytest.mark.parametrize(("type", "kind"), [("DataPipeline", "pipeline"), ("VariableLibrary", "variable library")])
def test_the_item_types_of_fabric_cicd(type, kind):
    entry = f"find_replace: [{{find_value: Load, item_type: {type}, replace_value: {{PROD: p}}}}]"
    [override] = overrides(*fabric(pipeline({"name": "Load"})), LIBRARY[-1], File("parameter.yml", entry))
    assert {it.node.resource.kind for it in override.targets} == {kind}


@each("folder", "managedVirtualNetwork sqlscript kqlscript sparkConfiguration bigDataPool")
def test_a_key_may_be_for_what_is_no_part_of_the_model(folder):
    given = parameter_file("prod", **{URL_KEY: "x", "Other_properties_a": "x"})
    assert found("override-without-target", LAKE, given)
    assert not found("override-without-target", LAKE, given, File(f"{folder}/Other.json", {"name": "Other"}))


def test_a_setting_that_only_some_releases_of_studio_expose():
    service = linked_service("S", "Any", serviceUri="u", domain="d")
    given = parameter_file("prod", S_properties_typeProperties_serviceUri="x", S_properties_typeProperties_domain="x")
    assert [it.subject for it in found("override-not-exposed", service, given)] == [
        "S_properties_typeProperties_domain"
    ]


@each("template", "ARMTemplateForFactory TemplateForWorkspace arm_template ArmTemplate_master")
def test_the_parameters_beside_an_exported_template_are_those_of_git(template):
    given = File("deploy/prod/ARMTemplateParametersForFactory.json", {"parameters": {URL_KEY: {"value": "x"}}})
    assert overrides(LAKE, given)
    assert not overrides(LAKE, given, File(f"deploy/prod/{template}.json", {}))


def test_a_parameter_file_may_end_in_jsonc():
    assert overrides(LAKE, File("deploy/prod.jsonc", {"parameters": {URL_KEY: {"value": "x"}}}))


GLOBAL = {"type": "string", "value": "x"}
VALUE_SET = "V.VariableLibrary/valueSets/prod.json"


@pytest.mark.parametrize(
    ("files", "says", "is_open"),
    [
        ([LAKE, File("adf-parameters.prod.json", {"parameters": []})], "no object of parameters", True),
        ([LAKE, File("prod.json", {"parameters": {URL_KEY: {"value": "x"}, "a": {}}})], "'a' has neither", False),
        ([LAKE, File("globalParameters/prod.json", [])], "does not hold an object", True),
        ([LAKE, File("globalParameters/prod.json", {"a": GLOBAL, "b": {"type": "int"}})], "'b' has no value", False),
        ([*LIBRARY, File(VALUE_SET, [])], "no list of overrides", True),
        ([*LIBRARY, File(VALUE_SET, {"variableOverrides": {}})], "no list of overrides", True),
        ([*LIBRARY, File(VALUE_SET, {"variableOverrides": [{"name": "Load"}]})], "lacks its name or its", False),
    ],
)
def test_a_malformed_file_of_plain_json(files, says, is_open):
    factory = factory_of(*files)
    [part], [given] = malformed_parts(factory), override_sets(factory)
    assert says in part.message
    assert (given.environment, given.is_open) == ("prod", is_open)
