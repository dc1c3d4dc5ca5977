import gc

import pytest
from adflint_rules.dataflows._examples import run, taking

from adflint.api.examples import File, activity, evaluating, pipeline, wait
from adflint.engine.check import Checker
from adflint.server.workspace import Workspace
from adflint.source.document import Document
from adflint.testing import content_of


@pytest.fixture
def workspace(project):
    project.write(pipeline(wait("Pause")), pipeline(wait("Pause"), name="Other"))
    return Workspace(Checker)


def edit(workspace, project, number, *steps):
    """Type a new version of one pipeline, and return the report."""
    file = pipeline(evaluating(f"@variables('v{number}')"), *steps)
    workspace.buffers[str(project.root / file.path)] = content_of(file)
    ((open_project, paths),) = workspace.open_files().items()
    return open_project.report(paths)


def test_what_has_not_changed_is_reused(workspace, project):
    first = edit(workspace, project, 1)
    other = first.factories[0].pipelines.get("Other")
    assert edit(workspace, project, 1) is first
    project.write(File("pipeline/.Load.json.swp", "x"))
    second = edit(workspace, project, 2)
    assert any("v2" in result.message for result in second.results)
    assert second.factories[0].pipelines.get("Other") is other


@pytest.mark.parametrize(
    "code",
    [
        "@activity('Find').output?.firstRow",
        "@coalesce(activity('Find').output.firstRow, null)",
        "@addDays(formatDateTime(utcNow(), 'dd/MM/yyyy'), activity('Find').output.firstRow.days)",
    ],
)
def test_earlier_versions_of_a_file_are_let_go(workspace, project, code):
    find = activity("Find", "Lookup", source={"type": "AzureSqlSource", "sqlReaderQuery": "SELECT days FROM Plan"})
    for number in range(10):
        edit(workspace, project, number, find, evaluating(code, "Read", after="Find"))
    gc.collect()
    assert sum(type(it) is Document and it.path in workspace.buffers for it in gc.get_objects()) == 1


def test_the_syntax_error_of_a_data_flow_argument_keeps_no_earlier_version(workspace, project):
    project.write(taking("since as string"))
    for number in range(10):
        edit(workspace, project, number, run(since=f"{number} 1"))
    gc.collect()
    assert sum(type(it) is Document and it.path in workspace.buffers for it in gc.get_objects()) == 1


@pytest.mark.parametrize(("name", "is_kept"), [(".platform", False), (".gitignore", False), ("notes.txt", True)])
def test_a_new_file_that_can_shape_a_factory_has_it_loaded_anew(workspace, project, name, is_kept):
    first = edit(workspace, project, 1).factories[0]
    project.write(File(f"pipeline/{name}", "x"))
    assert (edit(workspace, project, 1).factories[0] is first) is is_kept
