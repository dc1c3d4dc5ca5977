"""A static linter and validator for Azure Data Factory, Synapse and Fabric pipelines."""

from __future__ import annotations

TYPE_CHECKING = False  # Importing adflint must cost nothing, and `typing` is not free.
if TYPE_CHECKING:
    from collections.abc import Iterable, Mapping, Sequence
    from datetime import date
    from os import PathLike
    from typing import Any

    from adflint.api import Rule
    from adflint.engine.results import Report
    from adflint.simulation.runs import PipelineRun

__version__ = "0.2.1"
__all__ = ["UsageError", "check", "simulate"]


class UsageError(Exception):
    """The request cannot be carried out. The message says why, in the user's terms."""


def check(
    paths: str | PathLike[str] | Iterable[str | PathLike[str]] = ".",
    *,
    select: Sequence[str] = (),
    ignore: Sequence[str] = (),
    config: str | PathLike[str] | None = None,
    baseline: str | PathLike[str] | None = None,
    since: str | None = None,
    rules: Sequence[type[Rule]] = (),
) -> Report:
    """Check the factories at `paths` as `adflint check` does, with `rules` beside the installed ones.

    Raises UsageError for a wrong path, rule or configuration. A rule that raises is listed in the report's `crashes`.
    """
    from os import PathLike, fspath

    from adflint.engine.check import Checker

    checker = Checker(
        select=select,
        ignore=ignore,
        config=fspath(config) if config else None,
        baseline=fspath(baseline) if baseline else None,
        since=since,
        extra_rules=rules,
    )
    return checker.check([fspath(paths)] if isinstance(paths, str | PathLike) else [fspath(path) for path in paths])


def simulate(
    pipeline: str | PathLike[str],
    *,
    parameters: Mapping[str, Any] | None = None,
    global_parameters: Mapping[str, Any] | None = None,
    system: Mapping[str, Any] | None = None,
    activities: Mapping[str, Any] | None = None,
    trigger: str | Mapping[str, Any] | None = None,
    now: str | date | None = None,
    env: str | None = None,
    within: str | PathLike[str] = ".",
) -> PipelineRun:
    """Run a pipeline on paper as `adflint simulate` does. It is a file, or a name to look for in `within`.

    Raises UsageError for a pipeline, parameter, activity, trigger or environment that does not exist.
    """
    from os import fspath

    from adflint.simulation.pipelines import find_pipeline
    from adflint.simulation.runner import run_pipeline
    from adflint.simulation.scenario import scenario_from_python

    given = {"parameters": parameters, "globalParameters": global_parameters, "activities": activities}
    scenario = scenario_from_python(given | {"system": system, "trigger": trigger, "now": now})._replace(
        environment=env
    )
    return run_pipeline(find_pipeline(fspath(pipeline), fspath(within)), scenario)
