"""`adflint eval`: the value of an expression, offline."""

import json
import sys
from typing import Any

import click

from adflint.cli.console import complain, show, stdout_encoding
from adflint.cli.evaluation_inputs import Inputs
from adflint.cli.named_values import named_option
from adflint.expressions.errors import EvaluationError, ExpressionSyntaxError
from adflint.expressions.evaluator import evaluate
from adflint.expressions.parser import parse
from adflint.expressions.strings import is_expression, plain_text
from adflint.expressions.values import Value, as_text
from adflint.reports.safety import inert_json, inert_lines

_CONTEXT = 50
"""The characters shown on either side of a failure."""


@click.command("eval", short_help="Evaluate an expression offline.")
@click.argument("expression", required=False)
@click.option("--lines", is_flag=True, help="Answer each line of stdin, a JSON string, with a line of JSON.")
@click.option("--raw", is_flag=True, help="Print a string without JSON's quotes and escapes.")
@click.option(
    "--in",
    "file",
    type=click.Path(exists=True, dir_okay=False),
    help="Take defaults from this pipeline, dataset or linked service, and global parameters from its factory.",
)
@click.option("--env", metavar="NAME", help="Use the values that the deployment files give this environment.")
@named_option("--parameter", "-p", help="A parameter of the pipeline, dataset or linked service.")
@named_option("--variable", "-v", help="A variable.")
@named_option("--global-parameter", "-g", help="A global parameter.")
@named_option("--library-variable", help="A Fabric library variable.")
@named_option("--system", help="A system variable, such as RunId or TriggerTime.")
@named_option("--activity-output", value="JSON", help="The output of an activity.")
@named_option("--activity-error", value="JSON", help="The error of an activity that failed.")
@click.option("--item", metavar="JSON", help="What item() gives.")
@click.option("--trigger", metavar="JSON", help="What trigger() gives. triggerBody() is its outputs.body.")
@click.option("--now", metavar="TIMESTAMP", help="The time of utcNow() and the trigger. By default, the present.")
def command(expression: str | None, lines: bool, raw: bool, **options: Any) -> None:
    """Print the value of EXPRESSION as JSON, such as "@addDays(utcNow(), -1, 'yyyy/MM/dd')".

    NAME=VALUE gives text, unless the file of --in declares another type. NAME:=JSON gives any type.
    Wherever JSON is taken, @FILE reads it from a file.
    """
    if lines == (expression is not None):
        raise click.UsageError("Give either an EXPRESSION or --lines.")
    inputs = Inputs(options)
    if expression is None:
        for line in sys.stdin.buffer:
            show(inert_json(_answer(line, inputs)))
        return
    try:
        value = _value_of(expression, inputs)
        text = f"{inert_lines(as_text(value), stdout_encoding())}\n" if raw else inert_json(value, indent=2)
    except (ExpressionSyntaxError, EvaluationError) as error:
        for explanation in _explain(expression, error):
            complain(explanation)
        sys.exit(1)
    show(text)
    if not is_expression(expression) and "(" in expression:
        complain("This is plain text. An expression starts with '@', or stands in '@{...}'.")


def _value_of(string: str, inputs: Inputs) -> Value:
    return evaluate(parse(string), inputs) if is_expression(string) else plain_text(string)


def _answer(line: bytes, inputs: Inputs) -> dict[str, Value]:
    try:
        string = json.loads(line)
    except (ValueError, RecursionError):
        string = None
    if not isinstance(string, str):
        return {"error": "This line is not a JSON string."}
    try:
        return {"value": _value_of(string, inputs)}
    except (ExpressionSyntaxError, EvaluationError) as error:
        return {"error": f"{error.message} {error.help or ''}".rstrip()}


def _explain(expression: str, error: ExpressionSyntaxError | EvaluationError) -> list[str]:
    start, end = error.span or (0, len(expression))
    end = min(end, start + 2 * _CONTEXT)
    first = max(start - _CONTEXT, 0)
    shown = "".join(character if character.isprintable() else " " for character in expression[first : end + _CONTEXT])
    lines = [f"error: {error.message}", f"  {shown}", f"  {' ' * (start - first)}{'^' * (end - start)}"]
    return [*lines, f"help: {error.help}"] if error.help else lines
