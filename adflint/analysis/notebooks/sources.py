"""Finds the source of the notebook that an activity runs."""

import os
from itertools import takewhile

from adflint.analysis.calls.invocation import FormalParameter, Invocation
from adflint.analysis.notebooks.cells import (
    LANGUAGES,
    Cell,
    imported_modules,
    jupyter_cells,
    runs_another,
    source_cells,
)
from adflint.analysis.notebooks.databricks import databricks_interface
from adflint.analysis.notebooks.interface import Interface
from adflint.analysis.values.queries import written_template
from adflint.catalog.activities import ActivityRole, types_with
from adflint.model import Activity, Argument, Factory, Node, Notebook, once, once_per_key
from adflint.sql.lexer import HOLE

NOTEBOOK_ACTIVITIES = types_with(ActivityRole.NOTEBOOK)
_JUPYTER = ".ipynb"


class NotebookCall(Invocation[str]):
    """An activity's call of a notebook, whose name is the `callee`. Its widgets and parameters are case-sensitive."""

    fold = staticmethod(str)

    def __init__(self, name: str, interface: Interface, named_at: Node, arguments: Node) -> None:
        names = sorted({*interface.offered, *interface.needed})
        parameters = {it: FormalParameter(it, named_at.location, it in interface.needed) for it in names}
        super().__init__(name, parameters, arguments, named_at.location)
        self.name, self.interface = name, interface

    @property
    def undeclared(self) -> list[Argument]:
        """Code may read a name that it does not declare."""
        return [it for it in super().undeclared if not self.may_read(it)]

    def may_read(self, argument: Argument) -> bool:
        return self.interface.read is None or argument.name in self.interface.read


@once
def notebook_call(activity: Activity) -> NotebookCall | None:
    """Return None unless the repository holds all of the notebook's code."""
    settings, spec = activity.settings, activity.spec
    if spec.role is not ActivityRole.NOTEBOOK:
        return None
    if reference := activity.pipeline.reference_at(settings["notebook"]):
        if isinstance(notebook := reference.target, Notebook) and (found := _synapse(notebook)):
            return NotebookCall(notebook.name, found, reference.name_node.content, settings[spec.arguments])
    elif ending := _path_ending(activity):
        repository = _repository(activity.factory)
        if (path := repository.find(ending)) and (found := repository.interface(path)):
            return NotebookCall(
                repository.name(path), found, settings["notebookPath"].content, settings[spec.arguments]
            )
    return None


@once
def _synapse(notebook: Notebook) -> Interface | None:
    from adflint.analysis.notebooks.synapse import synapse_interface  # It needs `ast`, which is slow to import.

    cells = jupyter_cells(notebook.properties.value)
    return synapse_interface(cells) if cells and not runs_another(cells) else None


def _path_ending(activity: Activity) -> tuple[str, ...]:
    """The whole names that end the notebook's path, last first."""
    _, hole, tail = written_template(activity.settings["notebookPath"]).text.rpartition(HOLE)
    stem, extension = os.path.splitext(tail)
    names = (stem if extension in (*LANGUAGES, _JUPYTER) else tail).split("/")[1 if hole else 0 :]
    return tuple(filter(None, reversed(names)))


def _shared(first: tuple[str, ...], second: tuple[str, ...]) -> int:
    return sum(takewhile(bool, map(str.__eq__, first, second)))


def _names(path: str) -> tuple[str, ...]:
    return tuple(os.path.splitext(path)[0].split(os.sep))[::-1]


class _Repository:
    """The files around a factory that may be Databricks notebooks, or modules that those import."""

    def __init__(self, factory: Factory) -> None:
        self.factory = factory
        self._tree = factory.files.repository_of(factory.root)
        self._folders = [os.path.normpath(os.path.join(self._tree, it)) for it in factory.conventions.notebook_folders]
        self._by_stem: dict[str, list[str]] = {}
        self._modules: set[str] = set()
        for root in self._folders or [self._tree]:
            for folder, listing in factory.files.walk(root):
                for path in listing.files:
                    stem, extension = os.path.splitext(os.path.basename(path))
                    if extension in LANGUAGES or extension == _JUPYTER:
                        self._by_stem.setdefault(stem, []).append(path)
                    if extension == ".py":
                        self._modules.update((stem, os.path.basename(folder)))
        self._endings: dict[str, set[tuple[str, ...]]] = {}
        for pipeline in factory.pipelines:
            for ending in filter(None, map(_path_ending, pipeline.activities)):
                self._endings.setdefault(ending[0], set()).add(ending)

    def name(self, path: str) -> str:
        return os.path.relpath(path, self._tree).replace(os.sep, "/")

    def find(self, ending: tuple[str, ...]) -> str | None:
        """Return the one file that shares most of a path's ending, or of several the one nearest to the factory."""
        home = tuple(self.factory.root.split(os.sep))
        ranked = sorted(
            ((_shared(ending, _names(path)), _shared(home, tuple(path.split(os.sep)))), path)
            for path in set(self._by_stem.get(ending[0], ()))
        )
        if not ranked or (len(ranked) > 1 and ranked[-2][0] == ranked[-1][0]):
            return None
        (length, _), path = ranked[-1]
        fits_another = any(_shared(other, _names(path)) > length for other in self._endings.get(ending[0], ()))
        return None if fits_another else path

    @once_per_key
    def interface(self, path: str) -> Interface | None:
        cells = self._cells(path)
        found = databricks_interface(cells) if cells and not runs_another(cells) else None
        if found and imported_modules(cells) & self._modules:
            return found._replace(read=None, may_exit=True)  # A module of the repository can get at dbutils by itself.
        return found

    def _cells(self, path: str) -> list[Cell]:
        files, extension = self.factory.files, os.path.splitext(path)[1]
        if extension == _JUPYTER:
            return jupyter_cells(files.document(path).data)
        content = files.read(path)
        text = content.decode("utf-8-sig", "replace") if isinstance(content, bytes) else ""
        is_notebook = self._folders or "Databricks notebook source" in text[:40]
        return source_cells(text, LANGUAGES[extension]) if is_notebook else []


_repository = once(_Repository)
