import json
import os
import shutil
import subprocess
import sys

import pytest

from adflint.api.examples import File, activity, dataset, pipeline, reference

FORMATS = ("text", "concise", "json", "sarif", "github", "azure", "gitlab", "junit", "markdown", "html")
RULE = """from adflint.api import *
class Ours(Rule):
    name, severity = 'ours', Severity.ERROR
    {}
    def check_activity(self, it):
        {}
"""


@pytest.fixture
def project(project):
    project.write(pipeline(activity("Pause", "Wait", waitTimeInSeconds=900)))
    return project


def test_the_example_plugin_installs_runs_and_passes_its_tests(project, repository, adflint_command, tmp_path):
    source = shutil.copytree(repository / "examples/plugin", tmp_path / "plugin")
    subprocess.run(
        [sys.executable, "-m", "pip", "install", "--quiet", "--target", tmp_path / "site", source], check=True
    )
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
    command = [adflint_command, "check", "--select", "team-rules", "--format", "json"]
    done = subprocess.run(command, env=environment, capture_output=True)
    assert [finding["rule"] for finding in json.loads(done.stdout)["findings"]] == ["long-wait"]
    subprocess.run([sys.executable, "-m", "pytest", "--quiet", "tests"], cwd=source, env=environment, check=True)


def test_a_plugin_file_has_options_and_a_page(project, repository):
    plugin = ("--plugin", str(repository / "examples/plugin/team_rules/long_wait.py"))
    assert len(project.findings(*plugin, rule="long-wait")) == 1
    assert "most-seconds = 600" in project.run("explain", "long-wait", *plugin).stdout
    project.configure("options.long-wait.most-seconds = 900")
    assert project.findings(*plugin, rule="long-wait") == []
    project.configure("options.long-wait.most-seconds = 'many'")
    assert "must be a number" in project.run("check", *plugin).stderr


def test_the_manual_shows_the_example_rule_as_it_is(repository):
    rule = (repository / "examples/plugin/team_rules/long_wait.py").read_text("utf-8")
    assert rule in (repository / "docs/writing-rules.md").read_text("utf-8")


@pytest.mark.parametrize(
    ("source", "says"),
    [
        (None, "is not a Python file"),
        ("def (", "SyntaxError"),
        ("raise SystemExit(0)", "cannot be loaded"),
        (RULE.format("name = 'My Rule'", "pass"), "needs a name"),
        (RULE.format("name = 'references'", "pass"), "name of a family"),
        (RULE.format("activity_types = 'Wait'", "pass"), "'activity_types' as a tuple"),
        (RULE.format("def __init__(self, more): pass", "pass"), "cannot be made"),
        (RULE.format("", "pass").replace("check_activity", "check_activty"), "one of these methods"),
        ("x = 1", "defines no rule"),
        ("from adflint.api import Rule\nclass A(Rule):\n    name = 'a'", "needs a severity"),
    ],
)
def test_a_faulty_plugin_stops_the_check(project, source, says):
    if source:
        project.write(File("ours.py", source))
    done = project.run("check", "--plugin", "ours.py")
    assert done.exit_code == 2
    assert says in done.stderr


@pytest.mark.parametrize(
    "body",
    [
        "raise SystemExit(0)",
        "yield 'Wrong.'",
        "return self.finding(it.location, 'Wrong.')",
        "yield self.finding(it, 'Wrong.')",
        "yield self.finding(it.location._replace(span=7), 'Wrong.')",
        "yield self.finding(it.location, None)",
        "yield self.finding(it.location, 'Wrong.', related=[it.location])",
        "yield self.finding(it.location, 'Wrong.', fix='this')",
        "yield Finding('undefined-variable', Severity.ERROR, it.location, 'Wrong.')",
    ],
)
def test_a_rule_that_yields_rubbish_is_named_and_the_others_finish(project, body):
    project.write_reads(A="x")
    project.write(File("ours.py", RULE.format("", body)))
    done = project.run("check", "--plugin", "ours.py", "--format", "json", "--select", "ours,undefined-variable")
    assert done.exit_code == 2
    assert "rule 'ours' crashed" in done.stderr
    assert [it["message"] for it in json.loads(done.stdout)["findings"]] == ["Pipeline 'Load' has no variable 'x'."]


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize(
    "edit",
    [
        "Edit(it.location._replace(pointer=('absent',)), '1')",
        "Edit.insert(it.location, {'name': 'Twice'})",
        "Edit.insert(it.location, {'state': 'Active'}, after=[])",
        "Edit.insert(it.node['name'].location, ['a'])._replace(text='\"a\"')",
        "Edit.replace(it.location, 1)._replace(text='{')",
        "Edit.replace(Location(it.location.path + '.absent'), 1)",
        "Edit.replace(Location(it.factory.root + '/ours.py'), 1)",
    ],
)
def test_a_rule_whose_fix_does_not_fit_the_file_is_named(project, edit, format):
    body = f"yield self.finding(it.location, 'Ours.', fix=Fix('Mend', ({edit},)))"
    project.write(File("ours.py", RULE.format("", body)))
    done = project.run("check", "--plugin", "ours.py", "--select", "ours", "--format", format)
    assert done.exit_code == 2
    assert "'ours'" in done.stderr


def test_what_a_plugin_prints_stays_out_of_the_report(project):
    project.write(File("ours.py", RULE.format("print('loading')", "print('running')")))
    done = project.run("check", "--plugin", "ours.py", "--format", "json")
    assert json.loads(done.stdout)["version"] == 1
    assert done.stderr.split() == ["loading", "running"]


@pytest.mark.parametrize("option", ["--fix", "--diff"])
def test_fixing_keeps_a_plugin_out_of_the_output_and_names_its_crash(project, option):
    project.write(File("ours.py", RULE.format("", "print('running'); raise ValueError")))
    done = project.run("check", "--plugin", "ours.py", option)
    assert done.exit_code == 2
    assert "rule 'ours' crashed" in done.stderr
    assert "running" not in done.stdout


def test_a_crash_does_not_print_a_secret_argument(project):
    look = activity("Look", "GetMetadata", dataset=reference("Dataset", "Orders", pin="Zq81kkfW02x"))
    project.write(pipeline(look), dataset("Orders", "AzureSqlTable", parameters={"pin": "SecureString"}))
    project.write(File("ours.py", RULE.format("", "raise ValueError(it.settings.value)")))
    done = project.run("check", "--plugin", "ours.py")
    assert "'pin': '***'" in done.stderr


def test_a_question_that_exits_does_not_turn_the_gate_green(project):
    source = """import sys
from adflint.api import *
class Ours(Rule):
    name, severity = 'ours', Severity.ERROR
    only_if = lambda resource: sys.exit(0)
    def check_pipeline(self, it):
        yield self.finding(it.location, 'It is wrong.')
"""
    project.write(File("ours.py", source))
    assert project.run("check", "--plugin", "ours.py", "--select", "ours").exit_code == 1
