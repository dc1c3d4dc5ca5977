"""A broken expression still shows which name it is meant to read, whatever letters and signs are in it."""

import pytest

from adflint.api.examples import evaluating, pipeline


@pytest.mark.parametrize(
    ("name", "code"),
    [("day", "@variables(\u2018day\u2019)"), ("Änderung", "@concat(variables('Änderung'),")],
)
def test_a_variable(project, name, code):
    project.write(pipeline(evaluating(code), variables={name: "String", "spare": "String"}))
    assert [it["pointer"] for it in project.findings(rule="unused-variable")] == ["/properties/variables/spare"]


@pytest.mark.parametrize(("name", "written"), [("grün", "GRÜN"), ("day", "day\xa0")])
def test_a_parameter(project, name, written):
    read = evaluating(f"@concat(pipeline().parameters.{written},")
    project.write(pipeline(read, parameters={name: "string", "spare": "string"}))
    assert [it["pointer"] for it in project.findings(rule="unused-parameter")] == ["/properties/parameters/spare"]
