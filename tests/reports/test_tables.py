"""Each row of the tables of the report formats."""

import json
import re

import pytest

from adflint.api import Edit, Fix, Rule, Severity
from adflint.api.examples import activity, pipeline, wait
from adflint.engine.check import Checker
from adflint.reports import FORMATS, render, simulation_text
from adflint.reports.view import View
from adflint.simulation.runner import run_pipeline
from adflint.simulation.scenario import Scenario
from adflint.testing import factory_of


@pytest.fixture
def reported(project):
    """Return a function that writes a report of one finding."""
    project.write(pipeline(wait("Pause")))

    def written(format, severity=Severity.ERROR, family="ours", **fix):
        def check_pipeline(self, it):
            yield self.finding(it.location, "Wrong.", fix=Fix("Mend", (Edit(it.location, '"x"'),), **fix))

        members = {"name": "one", "severity": severity, "family": family, "check_pipeline": check_pipeline}
        report = Checker(select=["one"], extra_rules=[type("One", (Rule,), members)]).check(["."])
        return render(report, format, View(colour=True, fail_on=severity))

    return written


def test_the_formats():
    assert " ".join(sorted(FORMATS)) == "azure concise github gitlab html json junit markdown sarif text"


@pytest.mark.parametrize(
    ("format", "marks"),
    [
        ("text", ["\x1b[31m\x1b[1merror[", "\x1b[33m\x1b[1mwarning[", "\x1b[36m\x1b[1madvice["]),
        ("github", ["::error ", "::warning ", "::notice "]),
        ("gitlab", ['"critical"', '"major"', '"info"']),
        ("sarif", ['"level": "error"', '"level": "warning"', '"level": "note"']),
        ("markdown", ["### Errors", "### Warnings", "### Advice"]),
        ("html", ["all errors (", "all errors and warnings (", "all severities ("]),
    ],
)
def test_each_severity_in_each_format(reported, format, marks):
    for severity, mark in zip(Severity, marks, strict=True):
        assert mark in reported(format, severity)


@pytest.mark.parametrize(("family", "scores"), [("injection", "852"), ("secrets", "852"), ("ours", "")])
def test_sarif_scores_the_rules_on_security(reported, family, scores):
    rules = (json.loads(reported("sarif", it, family))["runs"][0]["tool"]["driver"]["rules"][0] for it in Severity)
    assert "".join(it["properties"].get("security-severity", "")[:1] for it in rules) == scores


@pytest.mark.parametrize(("fix", "command"), [({"safe": True}, "--fix"), ({"certain": True}, "--fix --unsafe")])
def test_the_page_names_the_command_that_fixes(reported, fix, command):
    assert f'"command": "adflint check {command}"' in reported("html", **fix)


def test_the_page_holds_every_script_and_style(reported, repository):
    page = reported("html")
    parts = [it for it in (repository / "adflint/reports/html").iterdir() if it.suffix in (".js", ".css")]
    assert parts
    assert [it.name for it in parts if it.read_text("utf-8") not in page] == []


def test_each_status_of_a_step_has_its_mark():
    stop = activity("Stop", "Fail", message="No.", errorCode="1")
    maybe = activity("Maybe", "IfCondition", expression="@equals(guid(), 'a')", ifTrueActivities=[stop])
    load = pipeline(wait("Pause"), wait("Never", after={"Pause": "Failed"}), maybe)
    text = simulation_text.render(run_pipeline(factory_of(load).pipelines.get("Load"), Scenario()))
    marks = {name: mark for mark, name in re.findall(r"(\S) (\w+)  ", text)}
    assert [marks[it] for it in ("Pause", "Never", "Maybe", "Stop")] == ["✓", "-", "?", "✗"]
