"""Options of the form `NAME=VALUE`, which `eval` and `simulate` share."""

import json
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeVar

import click

from adflint.expressions.values import Value
from adflint.model import Declaration, Names
from adflint.spelling import member_key

TEXT_TYPES = ("string", "securestring", "guid", "datetime", "")
_Command = TypeVar("_Command", bound=Callable[..., Any])


def named_option(*names: str, help: str, value: str = "VALUE") -> Callable[[_Command], _Command]:
    return click.option(*names, multiple=True, metavar=f"NAME={value}", help=help)


def named_values(assignments: Sequence[str], option: str, type_of: Callable[[str], str]) -> dict[str, Value]:
    """Return the values of options such as `NAME=VALUE`, each of its declared type."""
    values: dict[str, Value] = {}
    for assignment in assignments:
        written, equals, text = assignment.partition("=")
        name = written.removesuffix(":")
        if not equals or not name:
            raise click.BadParameter("Write it as NAME=VALUE.", param_hint=option)
        is_json = type_of(name) not in TEXT_TYPES or name != written
        values[member_key(values, name) or name] = json_option(text, option) if is_json else text
    return values


def types_in(declarations: Names[Declaration]) -> Callable[[str], str]:
    return lambda name: declared.type if (declared := declarations.get(name)) else ""


def json_option(text: str, option: str) -> Value:
    try:
        return json.loads(Path(text[1:]).read_bytes() if text.startswith("@") else text)
    except OSError as error:
        raise click.BadParameter(f"'{text[1:]}' cannot be read: {error.strerror}.", param_hint=option) from None
    except (ValueError, RecursionError) as error:
        message = f"This is not JSON ({error}). Text needs double quotes; if the shell removes them, use @FILE."
        raise click.BadParameter(message, param_hint=option) from None
