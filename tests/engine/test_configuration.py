import json
import re

import pytest
from jsonschema import Draft7Validator

from adflint.api.examples import File, activity, pipeline, reference
from adflint.engine.configuration import Configuration
from adflint.engine.configuration.validation import fault_in

OFF = 'ignore = ["undefined-variable"]'


@pytest.fixture
def project(project):
    project.write_reads(A="x", under="adf")
    return project


@pytest.mark.parametrize(
    ("file", "is_applied"),
    [
        (File("adflint.toml", OFF), True),
        (File("adf/adflint.toml", OFF), True),
        (File("adflint.toml", OFF.encode("utf-16")), True),
        (File("adflint.toml", OFF.encode("utf-8-sig")), True),
        (File("pyproject.toml", f"[tool.adflint]\n{OFF}"), True),
        (File("pyproject.toml", f"{OFF}\n[project]\ndependencies = ['adflint']"), False),
        (File("pyproject.toml", "[broken"), False),
        (File("../adflint.toml", OFF), False),
    ],
)
def test_the_nearest_file_in_the_repository_governs(project, file, is_applied):
    project.commit()
    project.write(file)
    for path in (".", "adf", "adf/pipeline/Load.json"):
        assert (project.findings(path) == []) == is_applied


@pytest.mark.parametrize(
    ("text", "options", "runs"),
    [
        ('select = ["references"]', [], True),
        ('select = ["suppressions"]', [], False),
        ('select = ["undefined-variable"]\nignore = ["references"]', [], True),
        ('select = ["references"]\n' + OFF, [], False),
        (OFF, ["--select", "references"], True),
        ('select = ["undefined-variable"]', ["--ignore", "references"], False),
        ('exclude = ["adf/pipeline/L*"]', [], False),
        ('exclude = ["adf/dataset"]', [], True),
        ("per-path-ignores = {'adf\\pipeline' = ['references']}", [], False),
        ("per-path-ignores = {'Load.json' = ['suppressions']}", [], True),
    ],
)
def test_choosing_rules_and_files(project, text, options, runs):
    project.write_reads("Other", under="adf")  # So that something is left to check.
    project.configure(text)
    assert bool(project.findings(*options)) == runs


def test_a_rule_s_severity_outranks_its_family_s(project):
    project.configure('select = ["references"]\n[severity]\nundefined-variable = "advice"\nreferences = "error"')
    assert [finding["severity"] for finding in project.findings()] == ["advice"]
    assert project.run("check").exit_code == 0


def test_an_excluded_factory_is_skipped_but_excluding_all_never_passes(project):
    project.configure('exclude = ["adf/"]')
    assert project.run("check").exit_code == 2
    project.write_reads(A="y", under="other")
    assert project.report()["summary"]["factories"] == 1


@pytest.mark.parametrize("text", ['deployed-elsewhere.pipelines = ["%%shared*"]', "placeholders = ['%%\\w+%%']"])
@pytest.mark.parametrize("under", [".", "adf"])
def test_conventions_reach_the_model(project, text, under):
    call = activity("Call", "ExecutePipeline", pipeline=reference("Pipeline", "%%Shared%%"))
    project.write(pipeline(call), under="adf")
    assert len(project.findings(rule="missing-resource")) == 1
    project.configure(text, under)
    assert project.findings(rule="missing-resource") == []


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("selcet = []", "no setting 'selcet'. Did you mean 'select'?"),
        ("deployed-elsewhere.linked_services = []", "Did you mean 'linked-services'?"),
        ('ignore = ["undefined-varaible"]', "Did you mean 'undefined-variable'?"),
        ('per-path-ignores.x = ["refrences"]', "Did you mean 'references'?"),
        ('severity.references = "warn"', "Did you mean 'warning'?"),
        ('select = "references"', "'select' must be a list"),
        ("options.undefined-variable.most = 1", "has no option 'most'"),
        ("placeholders = ['(']", "'placeholders[1]' is not a usable regular expression"),
        ("placeholders = ['x*']", "matches empty text"),
        ("plugins = ['evil.py']", "no setting 'plugins'"),
        ("version = 2", "later release"),
        ("select = [", "not valid TOML"),
        ("rules = [{name = 'a', for = 'pipeline'}]", "needs one of: required"),
        ("rules = [{name = 'a', for = 'pipelines', required = true}]", "Did you mean 'pipeline'?"),
        ("rules = [{name = 'a', for = 'pipeline', patern = 'x'}]", "Did you mean 'pattern'?"),
        ("rules = [{name = 'a', for = 'pipeline', regex = 'x'}]", "The choices are: name, for, "),
        ("rules = [{name = 'undefined-variable', for = 'pipeline', pattern = 'x'}]", "Two rules are named"),
    ],
)
def test_a_mistake_stops_the_check_and_is_named(project, text, says):
    project.configure(text)
    done = project.run("check")
    assert (done.exit_code, done.stdout) == (2, "")
    assert says in done.stderr


def test_the_schema_is_valid_and_the_manual_s_examples_load(project, repository):
    Draft7Validator.check_schema(json.loads((repository / "schemas/configuration.json").read_bytes()))
    examples = re.findall(r"```toml\n(.*?)```", (repository / "docs/configuration.md").read_text("utf-8"), re.S)
    assert examples
    for example in examples:
        project.configure(example)
        assert project.run("rules").exit_code == 0, example


@pytest.mark.parametrize(
    ("name", "text", "says"),
    [
        ("adflint.toml", 'placeholders = ["a{99999999999999}"]', "not a usable regular expression"),
        ("adflint.toml", 'placeholders = ["(?P<a>x)", "(?P<a>y)"]', "refers to a group"),
        ("adflint.toml", r"placeholders = ['(%)\w+\1']", "refers to a group"),
        ("adflint.toml", 'exclude = ["[z-a]"]', "path pattern"),
        ("adflint.toml", 'ignore = ["upkeep"]\n[tool.adflint]', "beside [tool.adflint]"),
        ("pyproject.toml", "[tool]\nadflint = 3", "must be a table"),
        ("pyproject.toml", "[tool.adflint]\nignore = [", "not valid TOML"),
    ],
)
def test_settings_that_cannot_take_effect_are_refused(project, name, text, says):
    project.write(pipeline(), File(name, text))
    done = project.run("check")
    assert done.exit_code == 2
    assert says in done.stderr


def test_a_broken_pyproject_that_only_depends_on_adflint_is_passed_over(project):
    project.write_reads(A="x")
    project.write(File("pyproject.toml", '[project\ndependencies = ["adflint"]'))
    assert project.run("check").exit_code == 1


@pytest.mark.parametrize("setting", ['exclude = ["*[_-.]bak"]', 'per-path-ignores."*[_-.]bak" = ["clones"]'])
def test_a_pattern_with_a_backward_range_is_named(project, setting):
    project.configure(setting)
    result = project.run("check")
    assert result.exit_code == 2
    assert result.stderr.endswith("['*[_-.]bak'] is not valid: bad character range _-..\n")


@pytest.mark.parametrize(
    ("name", "inside", "outside"),
    [
        *(("alnum", "7", "_"), ("alpha", "Q", "7"), ("blank", " ", "a"), ("digit", "7", "a")),
        *(("lower", "q", "Q"), ("space", " ", "a"), ("upper", "Q", "q"), ("xdigit", "F", "g")),
    ],
)
def test_a_class_of_characters_in_a_path_pattern(project, name, inside, outside):
    configuration = Configuration(None, {"exclude": [f"a[[:{name}:]]z.json"]}, [])
    assert [configuration.is_excluded(str(project.root / f"a{it}z.json")) for it in (inside, outside)] == [True, False]


@pytest.mark.parametrize(
    ("settings", "phrase"),
    [
        ({"select": 1}, "a list"),
        ({"baseline": 1}, "a string"),
        ({"severity": 1}, "a table"),
        ({"rules": [{"name": "a", "for": "pipeline", "required": 1}]}, "true or false"),
        ({"rules": [{"name": "a", "for": "pipeline", "minimum": []}]}, "a number"),
    ],
)
def test_each_type_of_setting_has_its_words(settings, phrase):
    assert f"must be {phrase}" in fault_in(settings)


def test_the_schema_has_no_type_without_words(repository):
    schema = (repository / "schemas/configuration.json").read_text("utf-8")
    written = " ".join(re.findall(r'"type": ("\w+"|\[[^\]]*\])', schema))
    assert set(re.findall(r"\w+", written)) == {"array", "boolean", "number", "object", "string"}
