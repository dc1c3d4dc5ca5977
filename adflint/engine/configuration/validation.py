"""Validates settings against `schemas/configuration.json`, and explains what is wrong."""

import json
import re
from importlib.resources import files
from typing import Any

from jsonschema import Draft7Validator, FormatChecker, ValidationError

from adflint.engine.configuration import TomlTable
from adflint.spelling import nearest

_TYPES = {
    "array": "a list",
    "boolean": "true or false",
    "number": "a number",
    "object": "a table",
    "string": "a string",
}
_FORMATS = FormatChecker([])


@_FORMATS.checks("regex", raises=(re.error, OverflowError, RecursionError))
def _is_regex(pattern: object) -> bool:
    return not isinstance(pattern, str) or bool(re.compile(pattern))


@_FORMATS.checks("placeholder", raises=(re.error, OverflowError, RecursionError))
def _is_placeholder(pattern: object) -> bool:
    if not isinstance(pattern, str):
        return True
    # The patterns are joined into one, in which flags may only stand in a group, and groups are shared.
    if re.compile(pattern).groupindex or re.search(r"(?<!\\)(\\\\)*\\[1-9]", pattern):
        raise re.error("it names or refers to a group, which a placeholder cannot")
    if re.search(f"(?:{pattern})", ""):
        raise re.error("it matches empty text, which would make every value a placeholder")
    return True


def fault_in(settings: TomlTable) -> str | None:
    schema = json.loads(files("adflint_schemas").joinpath("configuration.json").read_bytes())
    errors = Draft7Validator(schema, format_checker=_FORMATS).iter_errors(settings)
    # A misspelt key is also a missing one, and the spelling is the cause.
    first = min(errors, key=lambda error: error.validator != "additionalProperties", default=None)
    return _worded(first) if first else None


def _worded(error: ValidationError) -> str:
    key = "".join(f"[{step + 1}]" if isinstance(step, int) else f".{step}" for step in error.absolute_path)[1:]
    expected: Any = error.validator_value
    schema: Any = error.schema
    value: Any = error.instance
    match error.validator:
        case "additionalProperties":
            unknown = next(name for name in value if name not in schema["properties"])
            hint = _hint(unknown, list(schema["properties"]))
            return f"there is no setting '{f'{key}.{unknown}'.lstrip('.')}'. {hint}"
        case "enum":
            return f"'{key}' cannot be '{value}'. {_hint(str(value), list(map(str, expected)))}"
        case "type":
            names = [expected] if isinstance(expected, str) else expected
            return f"'{key}' must be {' or '.join(_TYPES[name] for name in names)}."
        case "required":
            return f"'{key}' needs a '{next(name for name in expected if name not in value)}'."
        case "anyOf":
            return f"'{key}' needs one of: {', '.join(option['required'][0] for option in expected)}."
        case "format":
            return f"'{key}' is not a usable regular expression: {error.cause}."
        case _:
            return f"'{key}' is not valid. {schema.get('description', error.message)}"


def _hint(name: str, choices: list[str]) -> str:
    """The choices are few, so a list of all helps more than a far-fetched guess."""
    guess = nearest(name, choices, cutoff=0.6)
    return f"Did you mean '{guess}'?" if guess else f"The choices are: {', '.join(choices)}."
