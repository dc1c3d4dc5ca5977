import sys

import pytest

from adflint.api.examples import File
from adflint.engine.plugins import family_of, installed_rules

PLUGIN = """from adflint.api import *
from adflint.api.examples import pipeline
class Ours(Rule):
    name, severity = 'ours', Severity.ERROR
    bad = {}
    def check_pipeline(self, it):
        raise ValueError
"""


@pytest.mark.parametrize(
    ("rule", "fix"),
    [
        ("utc-time-without-z", "by `--fix`"),
        ("seven-day-timeout", "by `--fix --unsafe`"),
        ("undefined-parameter", "by editors"),
        ("unreachable-activity", "none"),
    ],
)
def test_it_says_what_applies_the_fix(project, rule, fix):
    assert f" Fix: {fix}.\n" in project.run("explain", rule).stdout


@pytest.mark.parametrize("examples", ["()", "(Example(pipeline(), at='Load'),)"])
def test_it_says_nothing_of_a_fix_that_no_example_can_show(project, examples):
    project.write(File("ours_explained.py", PLUGIN.format(examples)))
    page = project.run("explain", "ours", "--plugin", "ours_explained.py").stdout
    assert "Severity: error." in page
    assert "Fix:" not in page


@pytest.mark.parametrize("family", sorted(set(map(family_of, installed_rules()))))
def test_a_family_is_explained_with_its_rules(project, family):
    page = project.run("explain", family).stdout
    members = [rule for rule in installed_rules() if family_of(rule) == family]
    assert page.startswith(f"# {family}\n\nA family of {len(members)} rule")
    assert sys.modules[f"adflint_rules.{family}"].__doc__.splitlines()[0] in page
    assert [line.split()[:2] for line in page.splitlines() if line.startswith("  ")] == [
        [rule.name, rule.severity] for rule in members
    ]
    assert f"--select {family}" in page


def test_a_family_shows_its_rules_as_they_are_configured(project):
    rules = "[[rules]]\nname = 'ours'\nfor = 'pipeline'\npattern = '^pl_'\n"
    project.write(File("adflint.toml", f"ignore = ['ours']\n{rules}"))
    page = project.run("explain", "house").stdout
    assert "A family of 1 rule. Rules that a team writes" in page
    assert "  ours  off  " in page


def test_a_plugin_is_a_family(project):
    project.write(File("ours_explained.py", '"""What we ask of pipelines."""\n' + PLUGIN.format("()")))
    page = project.run("explain", "ours-explained", "--plugin", "ours_explained.py").stdout
    assert "A family of 1 rule. What we ask of pipelines." in page


def test_a_misspelt_family_is_offered(project):
    assert "Did you mean 'dataflows'?" in project.run("explain", "dataflow").stderr
