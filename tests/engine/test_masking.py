import json
import re

import pytest
from click.testing import CliRunner

from adflint.api import Edit, Finding, Fix, Related, Severity
from adflint.api.examples import activity, dataset, global_parameters, linked_service, pipeline, reference, trigger
from adflint.cli import main
from adflint.engine.masking import Masker, masked
from adflint.source.document import Document
from adflint.testing import factory_of

FORMATS = ("text", "concise", "json", "sarif", "github", "azure", "gitlab", "junit", "markdown", "html")
MARK = "MadeUp"
"""Every planted secret holds this, and nothing else in the files does."""
FILES = (
    linked_service("Store", "AzureSqlDatabase", connectionString="Server=shop;Password=MadeUp-sql-1", pasword=1),
    linked_service("Drop", "Sftp", host="dev.example.com", password={"type": "SecureString", "value": "@MadeUp(2"}),
    linked_service("Old", "Sftp", encryptedCredential="MadeUpOpaque3", skipHostKeyValidation=True),
    dataset("Api", "RestResource", service="Missing", relativeUrl="orders?code=MadeUp0MadeUp0MadeUp4"),
    global_parameters(apiKey="MadeUp-global-5"),
    trigger("Nightly", "ScheduleTrigger", arguments={"pin": "MadeUpPin", "unknown": 1}),
    pipeline(
        activity(
            "Call",
            "WebActivity",
            method="FETCH",
            url="https://dev.example.com/run?sig=MadeUp%2Bsig6&day=@{utcNow('YYYY')}&x=@{pipeline().parameters.x}",
            headers={"Authorization": "Bearer MadeUp-token-7", "x-api-key": "@MadeUpKey8()"},
            body='{"password": "MadeUp\u00e9\\"9", "pin": "@{pipeline().parameters.pin}", "a": "@{variables(\'no\')}"}',
        ),
        activity("Read", "Lookup", dataset=reference("Dataset", "Api", token="MadeUp-argument-10")),
        parameters={"x": "string", "pin": "securestring", "password": {"type": "int", "defaultValue": "MadeUp-11"}},
    ),
)
LAYOUTS = {
    "indented": lambda data: json.dumps(data, indent=2),
    "one line": json.dumps,
    "trailing comma": lambda data: json.dumps(data)[:-1] + ",}",
    "no first comma": lambda data: json.dumps(data).replace(",", "", 1),
}


def run(tmp_path, layout, *options):
    for file in FILES:
        path = tmp_path / file.path
        path.parent.mkdir(exist_ok=True)
        # Only the pipeline says that the trigger's argument is a secret, so those two are never broken together.
        is_trigger = file.path.startswith("trigger") and "comma" in layout
        path.write_text("{}" if is_trigger else LAYOUTS[layout](file.content))
    (tmp_path / "pipeline" / "Whole.json").write_text(json.dumps(pipeline(name="Whole").content))
    result = CliRunner().invoke(main, ["check", str(tmp_path), "--advice", *options])
    assert result.exit_code == 1, result.output
    return result.output


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("options", [(), ("--ignore", "secrets")], ids=["all rules", "no secret rules"])
def test_no_format_prints_a_secret(tmp_path, layout, format, options):
    output = run(tmp_path, layout, "--format", format, *options)
    assert "Load.json" in output
    assert re.findall(f".{{0,40}}{MARK}.{{0,20}}", output) == []


def test_a_diff_shows_no_secret(tmp_path):
    tables = [dataset(name, "AzureSqlTable", schema="sales", table=name) for name in ("A", "B", "C")]
    reads = [activity(name, "Lookup", dataset=reference("Dataset", name)) for name in ("A", "B", "C")]
    secret = {"password": {"type": "string", "defaultValue": "MadeUp-1"}}
    for file in (*tables, FILES[0], pipeline(*reads, parameters=secret)):
        (tmp_path / file.path).parent.mkdir(exist_ok=True)
        (tmp_path / file.path).write_text(json.dumps(file.content))
    output = CliRunner().invoke(main, ["parameterize", str(tmp_path)]).output
    assert '"defaultValue": "********"' in output
    assert MARK not in output


def test_what_a_careless_rule_quotes_is_masked():
    factory = factory_of(*FILES)
    here = factory.pipelines.get("Load").location
    quoted = " ".join(json.dumps(resource.node.value) + str(resource.node.value) for resource in factory.resources)
    quoted = quoted.replace("MadeUpPin", "")
    fix = Fix("Copy it", (Edit(here, quoted),))
    safe = masked(
        Finding("careless", Severity.ERROR, here, quoted, quoted, quoted, (Related(quoted, here),), fix), factory
    )
    assert re.findall(f".{{0,40}}{MARK}.{{0,20}}", repr(safe)) == []
    assert "Server=shop;Password=***" in safe.message
    assert safe.fix is None


def test_a_shortened_secret_is_masked_but_not_a_word_that_it_happens_to_hold():
    masker = Masker([Document("a.json", b'{"password": "password-made-up-1"}')])
    assert masker.message("It holds a password in plain text.") == "It holds a password in plain text."
    assert masker.message("'password-ma…' is no number.") == "'***…' is no number."


@pytest.mark.parametrize(
    "text",
    [
        '{"password": "Made"Up", "port": 22}',
        "{'password': 'MadeUp', 'port': 22}",
        '{password: MadeUp,\n"port": 22}',
        '{"password" "MadeUp", "port": 22}',
        '{"password": "ChangeMe-MadeUp", "port": 22}',
        '{"port": 22, "password": "MadeUp',
        '{"a": {"value": "MadeUp", "type": "SecureString"},\n"port": 22,}',
        '{"password": "MadeUp", "password": "", "port": 22}',
        '{"password": "\\u004dadeUp", "port": 22}',
        '{"port": 22,\n<<<<<<< ours\n"a": "Pwd=MadeUp;"\n=======\n"a": "Pwd=MadeUp2;"\n>>>>>>> theirs\n}',
    ],
)
def test_masked_text_keeps_its_columns(text):
    document = Document("a.json", text.encode())
    shown = Masker([document]).text(document)
    assert "ade" not in shown
    assert "Up" not in shown
    assert shown.index("22") == text.index("22")
    assert list(map(len, shown.split("\n"))) == list(map(len, text.split("\n")))


def shown_of(data):
    document = Document("a.json", (data if isinstance(data, str) else json.dumps(data)).encode("utf-16"))
    return Masker([document]).text(document)


@pytest.mark.parametrize(
    "settings",
    [
        {"url": "@concat('https://example.com/?sig=', 'MadeUp0MadeUp0MadeUp0' 'x')"},
        {"url": "@concat('https://example.com/?code=MadeUp0MadeUp0MadeUp0&a=', pipeline().RunId"},
        {"headers": {"Authorization": "@concat('Bearer ', 'MadeUp0MadeUp0'"}},
        {"headers": {"Authorization": "@concat('Basic ', base64('user:MadeUp'))"}},
        {"headers": {"Authorization": "@concat('Basic ', base64('user:MadeUp'),)"}},
        {"headers": {"x-api-key": "@concat('MadeUp0MadeUp0)"}},
        {"headers": {"x-api-key": "MadeUp0MadeUp0@{pipeline().RunId}"}},
        {"password": {"type": "SecureString", "value": "a@{MadeUp"}},
        {"password": {"type": "SecureString", "value": "a=b;MadeUp"}},
        {"password": {"type": "SecureString", "valeu": "MadeUp"}},
        {"password": "@MadeUp('x"},
        {"password": "@trim('MadeUp')"},
        {"passwrod": "MadeUp", "acountKey": "MadeUp"},
        {"hook": {"type": "SecureString", "value": "https://example.com/MadeUp"}},
        {"authHeaders": {"X-Partner": "MadeUp"}},
        {"connectionString": 'Server=a;Password=a"MadeUp;Port=1'},
        {"connectionString": "Server=a;Password=a&b=MadeUp;Port=1"},
        {"connectionString": "Server=a;Pwd='a''MadeUp';Port=1"},
        {"connectionString": "Server=a;Pwd={a}}MadeUp};Port=1"},
        {"connectionString": "Server=a;Pwd=\U0001f600\u00e9\\MadeUp;Port=1"},
    ],
)
def test_awkward_secrets_are_masked_whole(settings):
    shown = shown_of({"typeProperties": {**settings, "port": 22}})
    assert "Made" not in shown
    assert "Up" not in shown
    assert '"port": 22' in shown


def test_a_broken_expression_under_a_secret_name_keeps_its_code():
    text = "@concat('Bearer ', activity('Get key').output.value, pipeline().parameters.suffix"
    assert text in shown_of({"Authorization": text})


def test_a_password_that_is_a_number_is_masked():
    assert shown_of({"password": 918273, "port": 2222}) == '{"password": ******, "port": 2222}'


@pytest.mark.parametrize(
    "first",
    [r"Server=a;Password=x\"MadeUp;", r"https:\/\/u:MadeUp@example.com", r"?a=1\u0026code=MadeUp0MadeUp0MadeUp0"],
)
def test_the_escaped_first_value_of_a_repeated_key_is_masked(first):
    assert MARK not in shown_of(f'{{"a": "{first}", "a": ""}}')


def test_what_a_template_puts_into_a_secret_is_masked():
    secure = {"type": "SecureString"}
    settings = {
        "password": secure | {"value": "[parameters('a')]"},
        "passPhrase": secure | {"value": "[variables('b')]"},
    }
    parameters = {
        "a": {"type": "string", "defaultValue": "MadeUp-1"},
        "c": {"type": "secureString", "defaultValue": "MadeUp-3"},
        "d": {"type": "secureObject", "defaultValue": {"e": "MadeUp-4"}},
        "host": {"type": "string", "defaultValue": "example.com"},
    }
    shown = shown_of(
        {"parameters": parameters, "variables": {"b": "MadeUp-2"}, "resources": [{"typeProperties": settings}]}
    )
    assert MARK not in shown
    assert "example.com" in shown


CRASHING_RULE = '''
from adflint.api import Rule, Severity

class Crashing(Rule):
    """Quotes a whole pipeline as it crashes."""

    name = "crashing"
    severity = Severity.WARNING

    def check_activity(self, activity):
        raise ValueError(activity.pipeline.node.value)
'''


@pytest.mark.parametrize("command", [["parameterize"], ["check", "--plugin", "crashing.py"]], ids=["diff", "crash"])
def test_an_argument_for_a_secure_parameter_is_masked_outside_findings(tmp_path, monkeypatch, command):
    tables = [dataset(name, "AzureSqlTable", schema="sales", table=name) for name in ("A", "B", "C")]
    reads = [activity(name, "Lookup", dataset=reference("Dataset", name)) for name in ("A", "B", "C")]
    call = activity("Call", "ExecutePipeline", pipeline=reference("Pipeline", "Child"), parameters={"pin": "MadeUpPin"})
    for file in (*tables, FILES[0], pipeline(*reads, call), pipeline(name="Child", parameters={"pin": "securestring"})):
        (tmp_path / file.path).parent.mkdir(exist_ok=True)
        (tmp_path / file.path).write_text(json.dumps(file.content))
    (tmp_path / "crashing.py").write_text(CRASHING_RULE)
    monkeypatch.chdir(tmp_path)
    output = CliRunner().invoke(main, command).output
    assert re.search(r"""pin["']: ["']\*+["']""", output)
    assert MARK not in output


@pytest.mark.parametrize("offset", range(10))
def test_the_shortest_telling_part_of_a_secret_is_masked_at_any_place(offset):
    masker = Masker([Document("a.json", b'{"password": "made-up-1234-5678"}')])
    assert masker.message(f"{'.' * offset}-up-1234") == f"{'.' * offset}***"


@pytest.mark.parametrize("lead", range(6))
@pytest.mark.parametrize("start", range(5))
def test_a_fragment_of_a_secret_is_masked_wherever_it_stands(lead, start):
    secret = "Zq7Wv3Kp9Xr2"
    assert Masker((), [secret]).message("." * lead + secret[start : start + 8]) == "." * lead + "***"
