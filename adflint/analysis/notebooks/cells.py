"""Splits the source of a notebook into cells of code, each in its own language."""

import re
from typing import NamedTuple

from adflint.model.node import member

LANGUAGES = {".py": "python", ".scala": "scala", ".sql": "sql", ".r": "r"}
"""The language of a Databricks source file, by its extension."""

_ALIASES = {"pyspark": "python", "spark": "scala", "sparkr": "r", "sparksql": "sql", "spark-sql": "sql"}
_NOT_RUN = {"md", "md-sandbox", "markdown", "html", "skip", "writefile"}
_COMMENTS = {"scala": r"//[^\n]*|/\*.*?\*/", "csharp": r"//[^\n]*|/\*.*?\*/", "sql": r"--[^\n]*|/\*.*?\*/"}
_STRING = r'''""".*?"""|\'\'\'.*?\'\'\'|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*\''''


class Cell(NamedTuple):
    """One cell that runs."""

    language: str
    code: str
    """The text with its comments blanked."""
    bare: str
    """The same length of text with plain strings blanked too. Interpolated strings hold code, so they stay."""
    holds_parameters: bool = False


def source_cells(text: str, language: str) -> list[Cell]:
    """Read Databricks' source format, in which the cells of other languages are commented out as `MAGIC`."""
    text = re.sub(r"(?m)^(#|//|--) (Databricks notebook source|DBTITLE .*)$", "", text.replace("\r\n", "\n"))
    chunks = re.split(r"(?m)^(?:#|//|--) COMMAND -+[ \t]*$", text)
    cells = (_cell(re.sub(r"(?m)^(#|//|--) MAGIC ?", "", chunk), language) for chunk in chunks)
    return [cell for cell in cells if cell]


def jupyter_cells(notebook: object) -> list[Cell]:
    """Read the JSON of an .ipynb file, or the `properties` of a Synapse notebook."""
    metadata = member(notebook, "metadata")
    language = (
        member(member(metadata, "application/vnd.databricks.v1+notebook"), "language")
        or member(member(metadata, "language_info"), "name")
        or "python"
    )
    listed = member(notebook, "cells")
    cells = []
    for entry in listed if isinstance(listed, list) else ():
        source, tags = member(entry, "source"), member(member(entry, "metadata"), "tags")
        text = "".join(map(str, source)) if isinstance(source, list) else source
        if member(entry, "cell_type") == "code" and isinstance(text, str):
            cell = _cell(text.replace("\r\n", "\n"), str(language).lower())
            if cell:
                cells.append(cell._replace(holds_parameters=isinstance(tags, list) and "parameters" in tags))
    return cells


def runs_another(cells: list[Cell]) -> bool:
    """Tell whether `%run` brings in another notebook's code, which may then do anything."""
    return any(cell.language == "run" or re.search(r"(?m)^[ \t]*%run\b", cell.code) for cell in cells)


def imported_modules(cells: list[Cell]) -> set[str]:
    """The first part of the name of every Python module that is imported."""
    return {name for cell in cells for name in re.findall(r"(?m)^[ \t]*(?:from|import)[ \t]+\.*(\w+)", cell.bare)}


def _cell(text: str, language: str) -> Cell | None:
    magic = re.match(r"\s*%%?([\w-]+)", text)
    if magic and magic[1] in _NOT_RUN:
        return None
    if magic and (magic[1] in _ALIASES or magic[1] in {*LANGUAGES.values(), "csharp", "run", "sh", "configure"}):
        language, text = magic[1], text[magic.end() :]
    language = _ALIASES.get(language, language)
    string = _STRING.replace(r"\n]", "]") if language == "sql" else _STRING  # Those of SQL may span lines.
    tokens = re.compile(rf"(?s)(?P<string>(?P<prefix>\b[fFs]r?)?(?:{string}))|{_COMMENTS.get(language, r'#.*?(?m:$)')}")
    code = tokens.sub(lambda token: token[0] if token["string"] else " " * len(token[0]), text)
    bare = tokens.sub(lambda token: token[0] if token["prefix"] else " " * len(token[0]), text)
    return Cell(language, code, bare) if code.strip() or language == "run" else None
