"""Each row of the tables that notebooks are read with, against lists that are kept apart from them."""

import pytest

from adflint.analysis.notebooks.cells import LANGUAGES, source_cells
from adflint.analysis.notebooks.databricks import databricks_interface
from adflint.analysis.notebooks.synapse import synapse_interface


def cells(text):
    return source_cells(text, "python")


def test_the_language_of_each_extension():
    assert LANGUAGES == {".py": "python", ".scala": "scala", ".sql": "sql", ".r": "r"}


@pytest.mark.parametrize(
    ("magic", "language"),
    [("pyspark", "python"), ("spark", "scala"), ("sparkr", "r"), ("sparksql", "sql"), ("spark-sql", "sql")],
)
def test_a_magic_names_the_language_of_its_cell(magic, language):
    assert [it.language for it in source_cells(f"%%{magic}\nx", "csharp")] == [language]


@pytest.mark.parametrize("magic", ["md", "md-sandbox", "markdown", "html", "skip", "writefile"])
def test_a_cell_that_does_not_run_is_left_out(magic):
    assert cells(f"%{magic}\nx") == []


@pytest.mark.parametrize(("language", "mark"), [("scala", "//"), ("csharp", "//"), ("sql", "--"), ("python", "#")])
def test_comments_are_blanked(language, mark):
    assert [it.code.strip() for it in source_cells(f"x {mark} y", language)] == ["x"]


@pytest.mark.parametrize("method", ["text", "dropdown", "combobox", "multiselect"])
def test_each_way_to_declare_a_widget(method):
    assert databricks_interface(cells(f"dbutils.widgets.{method}('day', '')")).offered == {"day"}


@pytest.mark.parametrize("call", ["dbutils.widgets.get", "dbutils.widgets.getArgument", "getArgument"])
def test_each_way_to_read_a_widget(call):
    assert databricks_interface(cells(f"{call}('day')")).needed == {"day"}


def test_what_a_session_defines_is_no_parameter():
    names = (
        "spark, sc, sqlContext, sqlCtx, mssparkutils, notebookutils, TokenLibrary, token_library, display, "
        "displayHTML, getArgument, In, Out"
    )
    assert synapse_interface(cells(f"print({names}, day)")).needed == {"day"}
