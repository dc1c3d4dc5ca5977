"""`adflint simulate`: what a pipeline will do, offline."""

import sys
from typing import Any

import click

from adflint.cli.console import show, stdout_encoding, wants_colour
from adflint.cli.named_values import json_option, named_option, named_values, types_in
from adflint.reports import simulation_json, simulation_text
from adflint.simulation.pipelines import find_pipeline
from adflint.simulation.runner import run_pipeline
from adflint.simulation.scenario import scenario_from


@click.command("simulate", short_help="Show what a pipeline will do, without Azure.")
@click.argument("name", metavar="PIPELINE")
@named_option("--parameter", "-p", help="A parameter of PIPELINE.")
@named_option("--global-parameter", "-g", help="A global parameter, or a Fabric library variable.")
@named_option("--system", help="A system variable, such as DataFactory or RunId.")
@click.option("--env", metavar="NAME", help="Use the values that this environment's deployment files set.")
@click.option("--trigger", metavar="NAME", help="Take the arguments of this trigger.")
@click.option("--now", metavar="TIMESTAMP", help="The time of utcNow() and the trigger. By default it is unknown.")
@click.option("--scenario", "file", metavar="FILE", help="JSON with parameters and the replies of activities.")
@click.option("--in", "within", default=".", metavar="PATH", help="The folder or template to look for PIPELINE in.")
@click.option("--format", "format_", type=click.Choice(["text", "json"]), default="text", help="By default, text.")
@click.option("--all", "in_full", is_flag=True, help="Show every iteration, and long values whole.")
@click.option("--color", type=click.Choice(["auto", "always", "never"]), default="auto", help="When to use colour.")
def command(name: str, file: str | None, within: str, format_: str, in_full: bool, color: str, **given: Any) -> None:
    """Run PIPELINE, a file or a name, on paper: show each step with its query, path or address, and how the run ends.

    What is not known stands between angle marks. NAME=VALUE gives text, unless another type is declared, and
    NAME:=JSON gives any type. The exit code is 1 if the run fails.
    """
    pipeline = find_pipeline(name, within)
    written = {} if file is None else json_option(f"@{file}", "--scenario")
    shared = pipeline.factory.global_parameters
    options = {
        "parameters": named_values(given["parameter"], "--parameter", types_in(pipeline.parameters)),
        "globalParameters": named_values(given["global_parameter"], "--global-parameter", types_in(shared)),
        "system": named_values(given["system"], "--system", lambda _: "string"),
        "trigger": given["trigger"],
        "now": given["now"],
    }
    run = run_pipeline(pipeline, scenario_from(written, options)._replace(environment=given["env"]))
    if format_ == "json":
        show(simulation_json.render(run))
    else:
        show(simulation_text.render(run, in_full=in_full, colour=wants_colour(color), encoding=stdout_encoding()))
    sys.exit(int(run.failed))
