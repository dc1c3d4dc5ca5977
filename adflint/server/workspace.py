"""The files that are open in the editor, and the projects that they belong to."""

from collections.abc import Callable

from adflint.engine.check import Checker
from adflint.layouts.deployment_files import CHECKED_ENDINGS
from adflint.model import Factory
from adflint.server.project import Project
from adflint.server.watching import Buffers


class Workspace:
    """`buffers` holds the content of each open file. Change it freely: projects notice when they are next asked."""

    def __init__(self, new_checker: Callable[[], Checker], config: str | None = None) -> None:
        self.buffers: Buffers = {}
        self._new_checker = new_checker
        self._config = config
        self._projects: list[Project] = []

    def open_files(self) -> dict[Project, list[str]]:
        """Return each project as it is now, with its open files. One without any is let go."""
        self._follow_changes()
        found: dict[Project, list[str]] = {}
        for path in self.buffers:
            if project := self._project_of(path):
                found.setdefault(project, []).append(path)
        self._projects = [project for project in self._projects if project in found]
        return found

    def factory_of(self, path: str, supposed: bytes | None = None) -> Factory | None:
        """Return an open file's factory. Until it is next asked for, it is as if the file held what is `supposed`."""
        actual = self.buffers[path]
        self.buffers[path] = actual if supposed is None else supposed
        try:
            self._follow_changes()
            project = self._project_of(path)
        finally:
            self.buffers[path] = actual
        return project.factory if project else None

    def _follow_changes(self) -> None:
        # Should one raise, none is kept that is half up to date.
        projects, self._projects = self._projects, []
        self._projects = [project for project in projects if project.follow_changes()]

    def _project_of(self, path: str) -> Project | None:
        if not path.lower().endswith(CHECKED_ENDINGS):
            return None
        project = next((project for project in self._projects if project.holds(path)), None)
        if project is None:
            project = Project(path, self.buffers, self._new_checker, self._config)
            self._projects.append(project)
        return project
