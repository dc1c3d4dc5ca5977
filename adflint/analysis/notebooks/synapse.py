"""The parameters and the exit value of a Synapse notebook, whose arguments arrive as variables."""

import ast
import builtins
import re
import warnings
from collections.abc import Iterator

from adflint.analysis.notebooks.cells import Cell
from adflint.analysis.notebooks.interface import Interface

_ASSIGNMENT = r"(?m)^(?:va[lr] +)?([^\W\d]\w*) *(?::[^=\n]+)?(?:=(?!=)|<-)(.*)"
_REFLECTION = r"\b(?:globals|locals|vars|eval|exec|get_ipython)\s*\("
_EXIT = r"(?i)\bnotebook\s*\.\s*exit\b|\b(?:mssparkutils|notebookutils)[\w.]*\s+import\b.*(?:\bexit\b|\*)"
_SESSION_NAMES = {
    *("spark", "sc", "sqlContext", "sqlCtx", "mssparkutils", "notebookutils", "TokenLibrary", "token_library"),
    *("display", "displayHTML", "getArgument", "In", "Out"),
}


def synapse_interface(cells: list[Cell]) -> Interface:
    """Return a notebook's interface. `cells` must be all of its code, with no `%run` of another."""
    marked = [index for index, cell in enumerate(cells) if cell.holds_parameters]
    offered = {match[1] for index in marked for match in re.finditer(_ASSIGNMENT, cells[index].bare)}
    code = "\n".join(cell.code for cell in cells if not cell.holds_parameters)
    reflects = re.search(_REFLECTION, code)
    return Interface(
        offered=offered,
        needed=set() if reflects else _unbound(cells),
        read=None if reflects else set(re.findall(r"\w+", code)),
        may_exit=any(re.search(_EXIT, cell.bare) for cell in cells),
        overwritten=set() if reflects else _set_before_read(cells[marked[0] + 1 :] if marked else cells),
    )


def _set_before_read(cells: list[Cell]) -> set[str]:
    """The names whose first mention gives them a literal value."""
    seen: set[str] = set()
    overwritten = set()
    for cell in cells:
        depth = start = 0
        for line in cell.code.split("\n") if not cell.holds_parameters else ():
            bare = cell.bare[start : start + len(line)]
            # What looks like an assignment is none in SQL, in a string or among the arguments of a call.
            is_statement = cell.language != "sql" and depth == 0 and bare[:1] != " "
            match = re.match(_ASSIGNMENT, line) if is_statement else None
            depth += bare.count("(") - bare.count(")")
            start += len(line) + 1
            if (
                match
                and match[1] not in seen
                and re.fullmatch(r"""'[^']*'|"[^"]*"|[\d.]+|None|True|False""", match[2].strip())
            ):
                overwritten.add(match[1])
            seen.update(re.findall(r"\w+", line))
    return overwritten


def _unbound(cells: list[Cell]) -> set[str]:
    """The names that Python code reads in every run and that nothing but an argument could define."""
    code = "\n".join(re.sub(r"(?m)^[%!].*", "", cell.code) for cell in cells if cell.language == "python")
    try:
        with warnings.catch_warnings(action="ignore"):
            module = ast.parse(code)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return set()
    # Magics such as `%store -r name` and `%%capture name` define variables.
    magics = " ".join(line for cell in cells for line in re.findall(r"(?m)^%.*", cell.code))
    bound = {*_SESSION_NAMES, *dir(builtins), *_bindings(module), *re.findall(r"\w+", magics)}
    if "*" in bound:
        return set()
    return _values_always_read(module) - bound


def _values_always_read(module: ast.Module) -> set[str]:
    """The names that are read as text or numbers before any exit. One that is used as code lacks an import instead."""
    read, code = set(), set()
    for statement in module.body:
        nodes = list(ast.walk(statement))
        if isinstance(statement, ast.Assign | ast.AnnAssign | ast.Expr) and statement.value:
            read |= {node.id for node in ast.walk(statement.value) if isinstance(node, ast.Name)}
        called = [node.func for node in nodes if isinstance(node, ast.Call)]
        dotted = [node.value for node in nodes if isinstance(node, ast.Attribute) and not hasattr(str, node.attr)]
        code |= {node.id for node in called + dotted if isinstance(node, ast.Name)}
        if any(isinstance(node, ast.Attribute) and node.attr == "exit" for node in called):
            break
    return read - code


def _bindings(module: ast.Module) -> Iterator[str]:
    annotated = {node.target for node in module.body if isinstance(node, ast.AnnAssign) and node.value is None}
    for node in ast.walk(module):
        if isinstance(node, ast.Name):
            if not isinstance(node.ctx, ast.Load) and node not in annotated:
                yield node.id
        elif isinstance(node, ast.alias):
            yield node.asname or node.name.partition(".")[0]
        elif isinstance(name := getattr(node, "name", None) or getattr(node, "arg", None), str):
            yield name
