"""`adflint explain`."""

import os
import sys

import click

from adflint.api import Rule
from adflint.cli.common import config_option, plugin_option
from adflint.cli.console import show_lines
from adflint.cli.rules import entries_of, listed
from adflint.engine.discovery import Discovery
from adflint.reports.rule_page import applied_by, fix_sentence, markdown
from adflint.reports.view import counted


def _fix_of(rule: type[Rule]) -> list[str]:
    """Only examples show whether a rule has a fix, so nothing is said of one without them, or that fails on them."""
    try:
        return [fix_sentence(applied_by(rule))] if rule.bad_examples() else []
    except Exception:
        return []


@click.command("explain")
@click.argument("name", metavar="RULE|FAMILY")
@config_option
@plugin_option
def command(name: str, config: str | None, extra_rules: list[type[Rule]]) -> None:
    """Say what a rule looks for and why, with examples, or what a family of rules covers."""
    configuration = Discovery(config, extra_rules).configuration(os.getcwd())
    rules, members = configuration.registry.rules, configuration.registry.named([name], "explain")
    if name in rules:
        show_lines(markdown(rules[name], *_fix_of(rules[name])).splitlines())
        return
    about = _about_family(name, [rules[it] for it in sorted(members)])
    table = listed((it for it in entries_of(configuration) if it["name"] in members), max(map(len, members)))
    use = f"'adflint explain RULE' says more of one. '--select {name}' runs them alone, and '--ignore {name}' none."
    show_lines([f"# {name}", "", f"A family of {counted(len(members), 'rule')}. {about}".strip(), "", *table, "", use])


def _about_family(name: str, rules: list[type[Rule]]) -> str:
    """Return the summary of the package that is named for a family, or else of the one module that holds it."""
    modules = {rule.__module__ for rule in rules}
    packages = [it.rpartition(".")[0] for it in modules if it.split(".")[-2:-1] == [name.replace("-", "_")]]
    homes = sorted(packages) or list(modules if len(modules) == 1 else ())
    return (sys.modules[homes[0]].__doc__ or "").strip().partition("\n")[0] if homes else ""
