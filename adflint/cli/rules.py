"""`adflint rules`."""

import os
from collections.abc import Iterable
from itertools import groupby
from typing import Any

import click

from adflint.api import Rule
from adflint.cli.common import config_option, plugin_option
from adflint.cli.console import show, show_lines
from adflint.engine.configuration import Configuration
from adflint.engine.discovery import Discovery
from adflint.engine.plugins import family_of
from adflint.reports.rule_page import summary_of
from adflint.reports.safety import inert_json


@click.command("rules")
@click.option("--format", "format_name", type=click.Choice(["text", "json"]), default="text", help="The list's form.")
@config_option
@plugin_option
def command(format_name: str, config: str | None, extra_rules: list[type[Rule]]) -> None:
    """List the rules, as configured for the working directory."""
    configuration = Discovery(config, extra_rules).configuration(os.getcwd())
    if format_name == "json":
        show(inert_json(entries_of(configuration), indent=2))
        return
    lines = []
    for family, entries in groupby(entries_of(configuration), lambda it: it["family"]):
        lines += ["", family, *listed(entries, max(map(len, configuration.registry.rules)))]
    show_lines(lines[1:])


def entries_of(configuration: Configuration) -> list[dict[str, Any]]:
    enabled = {rule.name for rule in configuration.rules()}
    return [
        {
            "name": rule.name,
            "family": family_of(rule),
            "severity": configuration.severities.get(rule.name, rule.severity),
            "enabled": rule.name in enabled,
            "summary": summary_of(rule),
        }
        for rule in sorted(configuration.registry.rules.values(), key=family_of)
    ]


def listed(entries: Iterable[dict[str, Any]], width: int) -> list[str]:
    rows = ((it["name"], it["severity"] if it["enabled"] else "off", it["summary"]) for it in entries)
    return [f"  {name:{width}}  {severity:7}  {summary}" for name, severity, summary in rows]
