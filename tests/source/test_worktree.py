import pytest

from adflint.source.worktree import run_git


@pytest.mark.parametrize(
    ("variable", "question"),
    [
        ("GIT_DIR", ["--git-dir"]),
        ("GIT_WORK_TREE", ["--show-toplevel"]),
        ("GIT_INDEX_FILE", ["--git-path", "index"]),
    ],
)
def test_the_variables_of_a_hook_do_not_reach_git(tmp_path, monkeypatch, variable, question):
    run_git(str(tmp_path), "init")
    answer = run_git(str(tmp_path), "rev-parse", *question).stdout
    monkeypatch.setenv(variable, str(tmp_path / "elsewhere"))
    assert answer
    assert run_git(str(tmp_path), "rev-parse", *question).stdout == answer
