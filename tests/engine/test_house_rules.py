import pytest

from adflint.api.examples import File, activity, linked_service, pipeline
from adflint.engine.configuration.house_names import misspelt_property, misspelt_type
from adflint.engine.configuration.house_rules import house_rule


@pytest.fixture
def project(project):
    pause = activity("Pause", "Wait", waitTimeInSeconds=90, extra={"description": "Rest"})
    web = activity(
        "Call", "WebActivity", method="@pipeline().parameters.verb", extra={"policy": {"timeout": "1.00:00:00"}}
    )
    project.write(
        pipeline(pause, web, name="Load", parameters={"verb": "string"}, annotations=["owner:sales", "daily"]),
        File(
            "pipeline/pl_empty.json",
            {"properties": {"activities": [], "description": " ", "folder": {"name": "Sales"}}},
        ),
        linked_service("Files", "FtpServer", host="#{host}#"),
    )
    return project


@pytest.mark.parametrize(
    ("demand", "names"),
    [
        ("for = 'pipeline'\npattern = '^pl_'", ["Load"]),
        ("for = ['parameter', 'linked-service']\npattern = '^p_'", ["Files", "verb"]),
        ("for = 'pipeline'\nproperty = 'description'\nrequired = true", ["Load", "pl_empty"]),
        ("for = 'activity'\nproperty = 'description'\nrequired = true", ["Call"]),
        ("for = 'pipeline'\nproperty = 'folder.name'\nrequired = true\nallowed = ['sales*']", ["Load"]),
        ("for = 'pipeline'\nproperty = 'annotations'\ncontains = '^owner:'", ["pl_empty"]),
        ("for = 'pipeline'\nproperty = 'annotations'\nforbidden = ['daily']", ["Load"]),
        ("for = 'pipeline'\nproperty = 'folder'\nforbidden = true", ["pl_empty"]),
        ("for = 'activity'\nproperty = 'type'\nforbidden = ['web*']", ["Call"]),
        ("for = 'activity'\ntypes = ['Wait']\nforbidden = true", ["Pause"]),
        ("for = 'linked-service'\nproperty = 'type'\nallowed = ['Sftp']", ["Files"]),
        ("for = 'activity'\nproperty = 'typeProperties.waitTimeInSeconds'\nmaximum = 89", ["Pause"]),
        ("for = 'activity'\nproperty = 'typeProperties.waitTimeInSeconds'\nminimum = 90\nmaximum = 90", []),
        ("for = 'activity'\nproperty = 'policy.timeout'\nmaximum = '0.12:00:00'", ["Call"]),
        ("for = 'activity'\nproperty = 'policy.timeout'\nmaximum = '0.00:90:00'", ["Call"]),
        ("for = 'activity'\ntypes = ['Wait']\nproperty = 'policy.retry'\nrequired = true\nminimum = 1", ["Pause"]),
        ("for = 'activity'\nproperty = 'typeProperties.method'\nallowed = ['GET']", []),
        ("for = 'linked-service'\nproperty = 'typeProperties.host'\npattern = 'example'", []),
    ],
)
def test_demands(project, demand, names):
    project.configure(f"[[rules]]\nname = 'ours'\nmessage = '{{name}}'\n{demand}")
    assert [finding["message"] for finding in project.findings("--select", "house", rule="ours")] == names


def test_a_house_rule_is_a_rule_like_any_other(project):
    project.configure("[[rules]]\nname = 'ours'\nfor = 'pipeline'\npattern = '^pl_'\nseverity = 'error'")
    [finding] = project.findings(rule="ours")
    assert (finding["severity"], finding["message"]) == ("error", "The 'name' of pipeline 'Load' must match ^pl_.")
    assert "must match ^pl_" in project.run("explain", "ours").stdout
    project.write(pipeline(name="Load", description="adflint: ignore[ours] known by this name"))
    assert project.report("--select", "ours,suppressions")["findings"] == []


@pytest.mark.parametrize(
    ("table", "meant"),
    [
        ("for = 'activity'\ntypes = ['Copy', 'Lookups']", "Lookup"),
        ("for = 'activity'\ntypes = ['Web']", "WebActivity"),
        ("for = 'parameter'\ntypes = ['strng']", "String"),
        ("for = 'linked-service'\nproperty = 'type'\nforbidden = ['FtpSever']", "FtpServer"),
        ("for = 'activity'\nproperty = 'policy.retries'", "policy.retry"),
        ("for = 'activity'\nproperty = 'polcy.retry'", "policy.retry"),
        ("for = 'activity'\ntypes = ['Copy']\nproperty = 'retry'", "policy.retry"),
        ("for = 'activity'\nproperty = 'typeProperties.source.queryTimout'", "typeProperties.source.queryTimeout"),
        ("for = 'pipeline'\nproperty = 'activities.*.descripton'", "activities.*.description"),
        ("for = 'trigger'\nproperty = 'properties.anotations'", "annotations"),
        ("for = 'variable'\nproperty = 'defaultValeu'", "defaultValue"),
    ],
)
def test_a_misspelt_name_is_refused(project, table, meant):
    project.configure(f"[[rules]]\nname = 'ours'\nrequired = true\n{table}")
    done = project.run("check")
    assert done.exit_code == 2
    assert f"Did you mean '{meant}'?" in done.stderr


@pytest.mark.parametrize(
    "table",
    [
        "for = 'activity'\ntypes = ['copy', 'Databricks*', 'QuantumSort']",
        "for = 'activity'\nproperty = 'typeProperties.notebookId'",
        "for = 'activity'\ntypes = ['Teams']\nproperty = 'typeProperties.inputs'",
        "for = 'pipeline'\nproperty = 'parameters.anyName.type'",
        "for = 'integration-runtime'\ntypes = ['SelfHosted']\nproperty = 'typeProperties.linkedInfo'",
    ],
)
def test_a_name_that_the_schemas_lack_is_accepted(project, table):
    project.configure(f"[[rules]]\nname = 'ours'\nrequired = true\n{table}")
    assert project.run("check").exit_code in (0, 1)


@pytest.mark.parametrize("timeout", ["1.00:00:00", "1:00:00:00", "100:00:00"])
def test_a_bound_holds_for_each_spelling_of_a_time_span(project, timeout):
    project.write(pipeline(activity("Call", "WebActivity", extra={"policy": {"timeout": timeout}})))
    project.configure("[[rules]]\nname = 'ours'\nfor = 'activity'\nproperty = 'policy.timeout'\nmaximum = '12:00:00'")
    assert len(project.findings("--select", "house", rule="ours")) == 1


@pytest.mark.parametrize("kind", ["parameter", "variable", "global-parameter"])
def test_the_types_and_keys_of_a_declaration(kind):
    for type in ("String", "SecureString", "Int", "Float", "Bool", "Array", "Object"):
        assert misspelt_type([kind], f"{type[:-1]}_{type[-1]}") == type
    key = "value" if kind == "global-parameter" else "defaultValue"
    assert misspelt_property([kind], ["*"], key + "e") == key


@pytest.mark.parametrize(
    ("demand", "words"),
    [
        *(({"required": True}, "be set"), ({"forbidden": ["a"]}, "not be a"), ({"allowed": ["a", "b"]}, "be a or b")),
        *(({"pattern": "a"}, "match a"), ({"contains": "a"}, "have an entry that matches a")),
        *(({"minimum": 1}, "be at least 1"), ({"maximum": 1}, "be at most 1")),
    ],
)
def test_each_demand_has_its_words(demand, words):
    assert f" must {words}." in house_rule({"name": "ours", "for": "pipeline", **demand}, "").__doc__
