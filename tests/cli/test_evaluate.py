import json

import pytest
from click.testing import CliRunner

from adflint.api.examples import global_parameters, pipeline, wait
from adflint.cli.evaluate import command
from adflint.cli.named_values import named_values
from adflint.testing import content_of

SECRET = "quince-Lantern-4417"


def run(*arguments, input=None):
    return CliRunner().invoke(command, arguments, input=input, catch_exceptions=False)


def value(*arguments):
    result = run(*arguments)
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


@pytest.fixture
def file(tmp_path):
    parameters = {
        "table": {"type": "string", "defaultValue": "orders"},
        "days": {"type": "int", "defaultValue": "2"},
        "region": "string",
        "dbPassword": {"type": "string", "defaultValue": SECRET},
        "opaque": {"type": "securestring", "defaultValue": SECRET},
    }
    variables = {"parts": {"type": "Array", "defaultValue": [1, 2]}, "count": "String"}
    files = (
        pipeline(wait("Wait"), parameters=parameters, variables=variables),
        global_parameters(stage="raw", login={"user": "loader", "password": SECRET}),
    )
    for each in files:
        (tmp_path / each.path).parent.mkdir()
        (tmp_path / each.path).write_bytes(content_of(each))
    return str(tmp_path / files[0].path)


def test_a_default_with_a_configured_placeholder_is_no_value(file, tmp_path):
    (tmp_path / "adflint.toml").write_text('placeholders = ["^ord"]')
    result = run("@pipeline().parameters.table", "--in", file)
    assert (result.exit_code, "has no constant default" in result.output) == (1, True)


def test_prints_json_unless_raw():
    assert run("@{add(1, 2)}").stdout == '"3"\n'
    assert run("--raw", "@{add(1, 2)}").stdout == "3\n"


@pytest.mark.parametrize("options", [[], ["--raw"]])
def test_a_value_commands_no_terminal_or_log(options):
    printed = run("@decodeUriComponent('%1B[2J%0A%23%23vso[task.complete]')", *options).stdout
    assert "task.complete" in printed
    assert "\x1b" not in printed
    assert "##vso" not in printed


def test_the_clock_sets_now_and_the_trigger_time():
    string = "@{utcNow('HH')} @{addDays(pipeline().TriggerTime, -1, 'yyyy/MM/dd')}"
    assert value(string, "--now", "2024-03-01T08:00:00+02:00") == "06 2024/02/29"


def test_options_give_text_or_json(tmp_path):
    (tmp_path / "output.json").write_text('{"firstRow": {"n": 5}}', encoding="utf-16")
    string = (
        "@createArray(pipeline().parameters.ID, dataset().n, variables('v'), item().k,"
        " activity('Count').output.firstRow.n, activity('Load').status, triggerBody().fileName)"
    )
    options = ["-p", "id=007", "-p", "n:=7", "-v", "v=a=b", "--item", '{"k": true}']
    options += ["--activity-output", f"count=@{tmp_path / 'output.json'}", "--activity-error", "Load={}"]
    options += ["--trigger", '{"outputs": {"body": {"fileName": "a.csv"}}}']
    assert value(string, *options) == ["007", 7, "a=b", True, 5, "Failed", "a.csv"]


def test_a_file_gives_defaults_and_types(file):
    string = "@{pipeline().globalParameters.stage}/@{pipeline().parameters.table}@{variables('parts')}"
    assert value(string, "--in", file) == "raw/orders[1,2]"
    assert value("@add(pipeline().parameters.days, 1)", "--in", file) == 3
    assert value("@add(pipeline().parameters.days, 1)", "--in", file, "-p", "DAYS=9") == 10


@pytest.mark.parametrize(
    ("string", "option"),
    [
        ("@pipeline().parameters.region", "--parameter region="),
        ("@pipeline()?.parameters?.region", "--parameter region="),
        ("@pipeline().RunId", "--system RunId="),
        ("@variables('count')", "--variable count="),
        ("@activity('Wait').output.value", "--activity-output Wait="),
        ("@activity('Wait').error.message", "--activity-error Wait="),
        ("@item()", "--item"),
        ("@triggerBody().fileName", "--trigger"),
    ],
)
def test_names_the_option_for_a_missing_value(file, string, option):
    result = run(string, "--in", file)
    assert (result.exit_code, result.stdout) == (1, "")
    assert option in result.stderr


@pytest.mark.parametrize(
    "string",
    [
        "@base64(pipeline().parameters.dbPassword)",
        "@pipeline().parameters.opaque",
        "@pipeline().parameters[concat('op', 'aque')]",
        "@pipeline().globalParameters.login.password",
        "@string(pipeline().globalParameters)",
    ],
)
def test_reads_no_secret_from_the_file(file, string):
    result = run(string, "--in", file, "-p", "region=eu")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "may be a secret" in result.stderr
    assert SECRET not in result.stderr


def test_a_failure_points_at_the_failing_call():
    assert run("@trim(substring('ab', 1, 5))").stderr.splitlines()[1:3] == [
        "  @trim(substring('ab', 1, 5))",
        "        ^^^^^^^^^^^^^^^^^^^^^",
    ]


def test_lines_answers_every_line():
    result = run("--lines", input=b'\xef\xbb\xbf"@add(1, 2)"\r\n"@@x"\n"@div(1, 0)"\n\n12\n\xff\n')
    answers = [json.loads(line) for line in result.stdout.splitlines()]
    assert answers[:2] == [{"value": 3}, {"value": "@x"}]
    assert [list(answer) for answer in answers[2:]] == [["error"]] * 4


@pytest.mark.parametrize(
    "arguments", [[], ["@1", "--lines"], ["@1", "-p", "name"], ["@1", "--item", "{k}"], ["@1", "--now", "soon"]]
)
def test_bad_usage(arguments):
    assert run(*arguments).exit_code == 2


@pytest.mark.parametrize(
    ("option", "assignment", "hint"),
    [
        ("-p", "tabel=x", "Did you mean 'table'?"),
        ("-v", "prats:=[]", "Did you mean 'parts'?"),
        ("-g", "stgae=prod", "Did you mean 'stage'?"),
        ("-g", "zzz=1", "The choices are: stage, login."),
        ("--library-variable", "lake=x", "There are none."),
        ("--activity-output", "Wiat={}", "Did you mean 'Wait'?"),
        ("--activity-error", "Wiat={}", "Did you mean 'Wait'?"),
        ("--system", "RunIt=1", "Did you mean 'RunId'?"),
    ],
)
def test_a_name_that_the_file_lacks_is_refused(file, option, assignment, hint):
    result = run("@1", "--in", file, option, assignment)
    assert (result.exit_code, hint in result.stderr) == (2, True)


def test_a_misspelt_name_in_the_expression_gets_the_nearest(file):
    result = run("@pipeline().parameters.tabel", "--in", file)
    assert (result.exit_code, "Did you mean 'table'?" in result.stderr) == (1, True)


@pytest.mark.parametrize(
    ("type", "expected"), [*((it, "12") for it in ("string", "securestring", "guid", "datetime", "")), ("int", 12)]
)
def test_a_value_is_text_unless_another_type_is_declared(type, expected):
    assert named_values(["a=12"], "--parameter", lambda _: type) == {"a": expected}
