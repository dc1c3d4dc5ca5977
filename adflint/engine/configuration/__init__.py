"""A team's settings, from `adflint.toml` or `[tool.adflint]`. They are data, and never name code to run."""

import os
import re
import warnings
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from adflint import UsageError
from adflint.api import Kind, Rule, Severity
from adflint.engine.plugins import made
from adflint.engine.registry import RuleRegistry
from adflint.model import Conventions
from adflint.model.conventions import DEFAULT_ENVIRONMENTS, DEFAULT_PLACEHOLDERS
from adflint.source.paths import is_within, relative
from adflint.spelling import nearest

TomlTable = Mapping[str, Any]

_DEPLOYED_KINDS = {
    f"{kind.lower().replace(' ', '-')}s": kind for kind in (*Kind, "global parameter") if kind is not Kind.FACTORY
}

_CHARACTER_CLASSES = {
    "alnum": "a-zA-Z0-9",
    "alpha": "a-zA-Z",
    "blank": " \t",
    "digit": "0-9",
    "lower": "a-z",
    "space": " \t",
    "upper": "A-Z",
    "xdigit": "0-9a-fA-F",
}


class Configuration:
    """`settings` have passed the schema. Paths in them start from the folder of the file at `path`."""

    def __init__(self, path: str | None, settings: TomlTable, rules: Sequence[type[Rule]]) -> None:
        self.path = path
        self._settings = settings
        self._folder = os.path.dirname(path) if path else os.getcwd()
        self._where = relative(path) if path else ""
        self.registry = RuleRegistry((*rules, *self._house_rules()))
        self.baseline = self._absolute(settings["baseline"]) if "baseline" in settings else None
        self.conventions = Conventions(
            placeholders=(*DEFAULT_PLACEHOLDERS, *settings.get("placeholders", ())),
            deployed_elsewhere={_DEPLOYED_KINDS[key]: it for key, it in settings.get("deployed-elsewhere", {}).items()},
            environments=[name.lower() for name in settings.get("environments", DEFAULT_ENVIRONMENTS)],
            notebook_folders=[self._absolute(folder) for folder in settings.get("notebook-folders", ())],
            deployment_files={
                self._absolute(file): environment
                for environment, files in settings.get("deployment-files", {}).items()
                for file in files
            },
        )
        self.is_excluded = self._matcher(settings.get("exclude", ()))
        self.severities = {
            rule: Severity(severity)
            for rule, severity in self.registry.by_rule(settings.get("severity", {}), self._where).items()
        }
        self._selected = self.registry.selected(settings.get("select", ()), settings.get("ignore", ()), self._where)
        self._options = {name: self._checked_options(name, it) for name, it in settings.get("options", {}).items()}
        self._path_ignores = [
            (self._matcher([pattern]), self.registry.named(names, self._where))
            for pattern, names in settings.get("per-path-ignores", {}).items()
        ]

    def rules(self, select: Sequence[str] = (), ignore: Sequence[str] = ()) -> list[Rule]:
        """Return the rules to run. A `select` replaces the file's choice, and an `ignore` narrows it."""
        if select:
            names = self.registry.selected(select, ignore, "--select or --ignore")
        else:
            names = self._selected - self.registry.named(ignore, "--ignore")
        return [made(rule, self._options.get(name, {})) for name, rule in self.registry.rules.items() if name in names]

    def is_ignored(self, rule: str, path: str) -> bool:
        return any(rule in rules and matches(path) for matches, rules in self._path_ignores)

    def _house_rules(self) -> list[type[Rule]]:
        if "rules" not in self._settings:
            return []
        from adflint.engine.configuration.house_rules import house_rule

        return [house_rule(table, self._where) for table in self._settings["rules"]]

    def _checked_options(self, name: str, given: TomlTable) -> TomlTable:
        defaults = self.registry.rule(name, self._where).options
        spelt = {key.replace("_", "-"): key for key in defaults}
        options = {}
        for written, value in given.items():
            if (key := spelt.get(written.replace("_", "-"))) is None:
                guess = nearest(written, spelt, cutoff=0.5)
                hint = f"Did you mean '{guess}'?" if guess else f"'adflint explain {name}' lists its options."
                raise UsageError(f"{self._where}: rule '{name}' has no option '{written}'. {hint}")
            if defaults[key] is not None and _sort_of(value) != _sort_of(defaults[key]):
                raise UsageError(f"{self._where}: option '{written}' of '{name}' must be {_sort_of(defaults[key])}.")
            options[key] = value
        return options

    def _absolute(self, path: str) -> str:
        return os.path.normpath(os.path.join(self._folder, path))

    def _matcher(self, patterns: Sequence[str]) -> Callable[[str], bool]:
        """Return a test of absolute paths against patterns such as those of a `.gitignore`."""
        if not patterns:
            return lambda _: False
        from pathspec import GitIgnoreSpec

        try:
            with warnings.catch_warnings(action="ignore", category=FutureWarning):  # `re` warns of `[[` and `[&&`.
                spec = GitIgnoreSpec.from_lines(map(_plain_pattern, patterns))
        except (ValueError, re.error) as error:
            cause = getattr(error, "msg", error)  # The position in an `re.error` is not one in the user's pattern.
            raise UsageError(f"{self._where}: a path pattern in {list(patterns)} is not valid: {cause}.") from error

        def matches(path: str) -> bool:
            # A file named with --config may lie anywhere; then its patterns start from the working directory.
            start = self._folder if is_within(path, self._folder) else os.getcwd()
            is_folder = os.path.isdir(path) or not (os.path.lexists(path) or path.lower().endswith(".json"))
            return path != start and spec.match_file(relative(path, start) + ("/" if is_folder else ""))

        return matches


def _plain_pattern(pattern: str) -> str:
    """Write a pattern as pathspec understands it, which knows none of git's classes of characters."""
    for name, characters in _CHARACTER_CLASSES.items():
        pattern = pattern.replace(f"[:{name}:]", characters)
    return pattern.replace("\\", "/").removeprefix("./")


def _sort_of(value: object) -> str:
    sorts = ((bool, "true or false"), (int | float, "a number"), (str, "a string"), (Mapping, "a table"))
    if isinstance(value, list | tuple | set | frozenset):
        return "a list"
    return next((words for kind, words in sorts if isinstance(value, kind)), "another type of value")
