"""Finds a configuration file and reads its settings."""

import os
import re
from json import detect_encoding

from adflint import UsageError
from adflint.engine.configuration import TomlTable
from adflint.engine.own_files import CONFIGURATION, PYPROJECT, candidates, kept_inside
from adflint.source.paths import relative

FORMAT_VERSION = 1


def nearest_file(path: str) -> str | None:
    """Return the configuration file that governs a path."""
    for file in filter(os.path.isfile, candidates(path, CONFIGURATION, PYPROJECT)):
        if os.path.basename(file) == CONFIGURATION or _has_our_table(file):
            return kept_inside(file)
    return None


def _has_our_table(path: str) -> bool:
    if "adflint" not in (text := _text(path)):
        return False
    try:
        return _settings(path) is not None
    except UsageError:  # Somebody's broken file is no concern of ours if it only lists adflint as a dependency.
        return re.search(r"tool\W{1,5}adflint\b", text) is not None


def read(path: str) -> TomlTable:
    from adflint.engine.configuration.validation import fault_in

    shown = relative(path)
    if not os.path.isfile(path):
        raise UsageError(f"The configuration '{shown}' does not exist.")
    if (settings := _settings(path)) is None:
        raise UsageError(f"{shown} has no [tool.adflint] table.")
    if isinstance(version := settings.get("version"), int) and version > FORMAT_VERSION:
        raise UsageError(f"{shown} is in format version {version}, which needs a later release of adflint.")
    if fault := fault_in(settings):
        raise UsageError(f"{shown}: {fault}")
    return settings


def _settings(path: str) -> TomlTable | None:
    import tomllib

    try:
        document = tomllib.loads(_text(path))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise UsageError(f"{relative(path)} is not valid TOML: {error}.") from error
    tools = document.get("tool")
    ours = tools.get("adflint") if isinstance(tools, dict) else None
    name = os.path.basename(path)
    if ours is None:
        return None if name == PYPROJECT else document
    if not isinstance(ours, dict):
        raise UsageError(f"{relative(path)}: 'tool.adflint' must be a table.")
    if name == CONFIGURATION and len(document) > 1:
        raise UsageError(f"{relative(path)} has settings beside [tool.adflint]. Remove that heading.")
    return ours


def _text(path: str) -> str:
    try:
        with open(path, "rb") as file:
            content = file.read()
    except OSError as error:
        raise UsageError(f"{relative(path)} cannot be read: {error.strerror}.") from error
    # Notepad writes a byte order mark, and Windows PowerShell writes UTF-16.
    return content.decode(detect_encoding(content), errors="replace")
