"""From one type to another."""

import re

from ..errors import EvaluationError, UnknownValue
from ..signatures import Effect, declare, function
from ..values import CONTENT, Value, as_bytes, as_text, kind_of, wrap_bytes

_NUMBER = r"[+-]?(?:[0-9][0-9,]*(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][+-]?[0-9]+)?"

declare(
    "string(value: any) -> string",
    summary="The value as text. Arrays and objects give JSON.",
    takes_collection=True,
    effect=Effect.TO_TEXT,
    run=as_text,
)
declare(
    "array(value: any) -> array",
    summary="An array that holds the value, or the value itself if it is an array.",
    effect=Effect.TO_ARRAY,
    run=lambda value: value if isinstance(value, list) else [value],
)


@function(
    "float(value: string|number|bool) -> float",
    undocumented=["float(value: string|number|bool, locale: any) -> float"],
    summary="The value as a floating-point number.",
    parses=True,
)
def _float(value: Value, *locale: Value) -> float:
    if not isinstance(value, str):
        return float(value)
    if locale or value.strip().lstrip("+-").lower() in ("nan", "infinity"):
        raise UnknownValue("adflint reads only finite numbers, and in no locale but the invariant one.")
    if not re.fullmatch(_NUMBER, value.strip()):
        raise EvaluationError("This text is not a number.", "Write it as '12' or '1.5'.", argument=0)
    return float(value.replace(",", "").strip())


@function(
    "int(value: string|number|bool) -> int", summary="The value as an integer. It fails rather than round.", parses=True
)
def _int(value: Value) -> int:
    # The service converts by way of a double, and so loses digits above 2**53.
    number = _float(value)
    if not -(2**63) <= number < 2**63:
        raise EvaluationError("This number does not fit in a 64-bit integer.", "Use float().", argument=0)
    if not number.is_integer():
        help = "To drop the fraction, write int(first(split(string(x), '.')))."
        raise EvaluationError("int() does not round, and this number has a fraction.", help, argument=0)
    return int(number)


@function(
    "bool(value: string|number|bool) -> bool",
    summary="The text 'true' or 'false', or a number, as a bool.",
    parses=True,
)
def _bool(value: Value) -> bool:
    if not isinstance(value, str):
        return bool(value)
    if value.strip().lower() not in ("true", "false"):
        help = "For other text, compare it: equals(text, 'yes')."
        raise EvaluationError("bool() reads no text but 'true' and 'false'.", help, argument=0)
    return value.strip().lower() == "true"


@function(
    "json(value: string|xml|binary|null) -> any",
    summary="The value that JSON text, or XML, stands for.",
    effect=Effect.PARSE_JSON,
    parses=True,
)
def _json(value: Value) -> Value:
    if value is None:
        raise UnknownValue("json(null) fails in Microsoft's evaluator, though its reference promises an empty object.")
    if kind_of(value) == "xml":
        from ..xml_documents import to_object

        return to_object(as_text(value))
    from ..lenient_json import read_json

    return read_json(as_text(value))


@function(
    "xml(value: string|object) -> xml", summary="XML text, or an object with one root member, as XML.", parses=True
)
def _xml(value: Value) -> Value:
    from ..xml_documents import XML_CONTENT, from_object, from_text

    if kind_of(value) in ("binary", "xml"):
        return wrap_bytes(as_bytes(value), XML_CONTENT)
    return from_text(value) if isinstance(value, str) else from_object(value)


def _xpath_cost(document: Value, path: str) -> int:
    """Each step that can leave its subtree may visit the whole document for every node that came before it."""
    nodes = 1 + len(re.findall("<[^/]|=", as_text(document)))
    bare = re.sub(r"""'[^']*'|"[^"]*\"""", "''", path)
    wide_steps = len(re.findall(r"//|::|\.\.|(?:[\[(,=<>|+-]|\s)/", bare))
    return len(document[CONTENT]) * min(nodes, 256) // 20 + int(nodes ** min(wide_steps, 30)) * len(path) // 200


@function(
    "xpath(document: xml, path: string) -> any",
    summary="What an XPath 1.0 expression selects: an array of nodes, or a string, number or bool.",
    carries=[0],
    cost=_xpath_cost,
)
def _xpath(document: Value, path: str) -> Value:
    from ..xml_documents import select

    return select(as_text(document), path)
