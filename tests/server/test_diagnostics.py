import json
import shutil

import pytest
from lsprotocol import types as lsp

from adflint.api.examples import File, activity, dataset, evaluating, fabric, linked_service, pipeline, reference, wait

STORE = linked_service("Store", "AzureSqlDatabase", server="sql.example.com", database="sales")
LOOKUP = activity(
    "Read", "Lookup", dataset=reference("Dataset", "Orders", table="orders"), source={"type": "AzureSqlSource"}
)
READER = pipeline(LOOKUP)


def reading(name):
    stop = activity("Stop", "Fail", message=f"@pipeline().parameters.{name}", errorCode="1")
    return pipeline(stop, parameters={"table": "string"})


def orders(parameter="table"):
    return dataset("Orders", "AzureSqlTable", parameters={parameter: "string"}, table=f"@dataset().{parameter}")


def test_diagnostics_come_on_open_and_change_and_go_on_close(editor, project):
    project.write(reading("table"))
    (found,) = [it for it in editor.type(reading("tabel")) if it.code == "undefined-parameter"]
    assert (found.severity, found.source) == (lsp.DiagnosticSeverity.Error, "adflint")
    assert found.message == "Pipeline 'Load' has no parameter 'tabel'. Did you mean 'table'?"
    assert editor.text_at(found.range) == "tabel"
    editor.type(reading("table"))
    assert editor.faults(READER) == []
    editor.type(reading("tabel"))
    editor.close(READER)
    editor.until(lambda: not editor.faults(READER))


def test_the_findings_are_those_of_the_command(editor, project):
    faulty = pipeline(LOOKUP, evaluating("@concat(variables('x'), nosuch())"), parameters={"idle": "string"})
    project.write(STORE, orders("other"), faulty)
    expected = [it["rule"] for it in project.report(faulty.path)["findings"]]
    assert len(expected) > 2
    assert [it.code for it in editor.type(faulty)] == expected


def test_related_locations_lead_into_closed_files(editor, project):
    project.write(STORE, orders("name"), READER)
    notes = [note.location for it in editor.type(READER) for note in it.related_information or ()]
    assert (editor.uri(orders().path), "name") in [(it.uri, editor.text_at(it.range, it.uri)) for it in notes]


def test_open_files_follow_another_buffer_until_it_is_closed(editor, project):
    project.write(STORE, orders(), READER)
    editor.type(READER)
    assert editor.faults(READER) == []
    editor.type(orders("name"))
    editor.until(lambda: editor.faults(READER))
    editor.close(orders())
    editor.until(lambda: not editor.faults(READER))


def test_open_files_follow_the_disk_without_any_event(editor, project):
    project.write(STORE, orders(), READER)
    editor.type(READER)
    project.write(orders("name"))
    editor.until(lambda: editor.faults(READER))
    shutil.rmtree(project.root / "dataset")
    editor.until(lambda: editor.faults(READER) == ["missing-resource"])
    project.write(orders())
    editor.until(lambda: not editor.faults(READER))


@pytest.mark.parametrize("is_saved", [True, False])
def test_a_caller_follows_its_child(editor, project, is_saved):
    caller = pipeline(activity("Run", "ExecutePipeline", pipeline=reference("Pipeline", "Child")))
    child = pipeline(wait("Pause"), name="Child")
    project.write(caller)
    editor.type(caller)
    assert editor.faults(caller) == ["missing-resource"]
    project.write(child) if is_saved else editor.type(child)
    editor.type(caller)
    assert editor.faults(caller) == []
    (project.root / child.path).unlink() if is_saved else editor.close(child)
    editor.type(caller)
    assert editor.faults(caller) == ["missing-resource"]


def test_a_new_buffer_may_be_the_first_of_its_kind(editor, project):
    project.write(STORE, READER)
    editor.type(READER)
    assert editor.faults(READER) == ["missing-resource"]
    editor.type(orders())
    editor.until(lambda: not editor.faults(READER))


@pytest.mark.parametrize("text", ["", '{"name": "New", "properties": {"activities": [{"na', "[" * 5000])
def test_half_typed_json_has_one_finding(editor, project, text):
    project.write(reading("table"))
    assert len(editor.type(File("pipeline/New.json", text))) == 1


@pytest.mark.parametrize(
    "file",
    [
        File("package.json", {"name": "site"}),
        File("tsconfig.json", '{\n// comment\n"strict": true,}'),
        File("web/tsconfig.json", '{\n// comment\n"strict": true,}'),
        File("ml/dataset/train.json", [{"text": "hello"}]),
        File("sport/week.json", {"activities": [{"name": "run", "type": "outdoor"}]}),
        File("sport/schema.json", {"type": "object", "properties": {"activities": {"type": "array"}}}),
    ],
    ids=lambda it: it.path,
)
def test_ordinary_json_is_left_alone(editor, project, file):
    project.write(reading("table"))
    assert editor.type(file) == []


def test_a_lone_pipeline_is_checked_even_while_broken(editor):
    lone = File("notes/Load.json", reading("tabel").content)
    editor.type(lone)
    assert editor.faults(lone) == ["undefined-parameter"]
    editor.type(File(lone.path, json.dumps(lone.content)[:-5]))
    assert editor.faults(lone) == ["invalid-json"]


def template(file):
    resource = {"type": "Microsoft.DataFactory/factories/pipelines", **file.content, "name": "Factory/Load"}
    return [File("arm/template.json", {"contentVersion": "1.0.0.0", "resources": [resource]})]


@pytest.mark.parametrize("layout", [fabric, template])
def test_other_layouts(editor, project, layout):
    project.write(*layout(reading("table")))
    for name, expected in (("tabel", ["undefined-parameter"]), ("table", [])):
        editor.type(file := layout(reading(name))[0])
        assert editor.faults(file) == expected
    assert editor.text_at(editor.definition(layout(reading("ta‸ble"))[0]).range) == "table"
    assert "table" in editor.complete(layout(reading("‸"))[0])


def test_configuration_and_baseline_are_followed(editor, project):
    project.write(faulty := reading("tabel"))
    editor.type(faulty)
    project.configure('ignore = ["undefined-parameter"]')
    editor.type(faulty)
    assert editor.faults(faulty) == []
    project.configure("")
    editor.type(faulty)
    assert editor.faults(faulty) == ["undefined-parameter"]
    project.run("baseline")
    assert editor.type(faulty) == []


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        (File("adflint.toml", "ignore = ["), "not valid TOML"),
        (File("adflint.toml", 'ignore = ["no-such-rule"]'), "no-such-rule"),
        (File("adflint-baseline.json", "[]"), "baseline"),
    ],
)
def test_bad_settings_are_shown_once_and_can_be_mended(editor, project, settings, cause):
    project.write(faulty := reading("tabel"), settings)
    (shown,) = editor.type(faulty)
    assert cause in shown.message
    assert "string" in editor.hover(reading("ta‸ble")).contents.value
    assert editor.type(File("package.json", {})) == []
    assert len(editor.messages) == 1
    assert cause in editor.messages.pop()
    (project.root / settings.path).unlink()
    editor.type(faulty)
    assert editor.faults(faulty) == ["undefined-parameter"]


def test_a_secret_is_reported_and_never_shown(editor, project):
    secret = "Zq8!vT3xLm92pWk"
    leaky = linked_service("Store", "AzureSqlDatabase", connectionString=f"Server=db;User ID=etl;Password={secret};")
    project.write(leaky)
    assert secret not in repr(editor.type(leaky))
    assert "committed-secret" in editor.faults(leaky)


def test_a_quick_fix_mends_every_place(editor, project):
    def twice(name):
        uses = (evaluating(f"@pipeline().parameters.{name}"), evaluating("@pipeline().parameters.tabel", "Again"))
        return pipeline(*uses, parameters={"table": "string"}, description="‸" * ("‸" not in name))

    project.write(reading("table"))
    assert editor.fixes(twice("tabel")) == []
    assert editor.fixes(twice("ta‸bel"), only=["refactor"]) == []
    (action,) = editor.fixes(twice("ta‸bel"))
    assert (action.title, action.kind, action.is_preferred) == ("Change to 'table'", "quickfix", False)
    uri = editor.uri(READER.path)
    assert editor.after(*action.edit.changes[uri]) == editor.texts[uri].replace("tabel", "table")


def test_a_rule_that_prints_and_crashes_silences_no_other(start_editor, project):
    plugin = """
from adflint.api import Rule, Severity

class Clumsy(Rule):
    '''Fails.'''
    name, severity = "clumsy", Severity.ERROR
    def check_pipeline(self, pipeline):
        print("Content-Length: 3\\r\\n\\r\\n", flush=True)
        raise ValueError
"""
    project.write(faulty := reading("tabel"), File("clumsy.py", plugin))
    editor = start_editor("--plugin", "clumsy.py")
    editor.type(faulty)
    editor.type(faulty)
    assert editor.faults(faulty) == ["undefined-parameter"]
    assert ["'clumsy' crashed" in message for message in editor.messages] == [True]


def test_every_place_of_one_cause_is_marked(editor, project):
    faulty = pipeline(evaluating("@variables('x')", "A"), evaluating("@variables('x')", "B"))
    project.write(faulty)
    marked = [it.range for it in editor.type(faulty) if it.code == "undefined-variable"]
    assert [editor.text_at(it) for it in marked] == ["x", "x"]
    assert marked[0] != marked[1]


def test_a_quick_fix_can_insert_and_remove(start_editor, project):
    (project.root / "tidy.py").write_text("""
from adflint.api import Edit, Fix, Rule, Severity

class Tidy(Rule):
    '''Replaces a member.'''
    name, severity = "tidy", Severity.ERROR
    def check_pipeline(self, pipeline):
        old = pipeline.properties["description"].location
        edits = Edit.remove(old), Edit.insert(pipeline.node.location, {"id": 1}, after="name")
        yield self.finding(old, "Tidy this.", fix=Fix("Tidy", edits))
""")
    project.write(READER)
    editor = start_editor("--plugin", "tidy.py")
    (action,) = editor.fixes(pipeline(description="o‸ld"))
    mended = editor.after(*action.edit.changes[editor.uri(READER.path)])
    assert mended == json.dumps({"name": "Load", "id": 1} | pipeline().content, indent=1)


def test_each_severity(editor, project):
    project.write(reading("table"))
    expected = {"error": "Error", "warning": "Warning", "advice": "Information"}
    for severity, name in expected.items():
        project.configure(f"[severity]\nundefined-parameter = '{severity}'")
        (found,) = [it for it in editor.type(reading(severity)) if it.code == "undefined-parameter"]
        assert found.severity == lsp.DiagnosticSeverity[name]
