"""The syntax of the REST connector's pagination rules, which differs between a Copy and a data flow."""

import re
from typing import NamedTuple

from adflint.sql.lexer import HOLE

_KEY = r"absoluteurl(\..+)?|(queryparameters|headers?)(\..+|\['.+'\])|endcondition:.+|maxrequestnumber|supportrfc5988"
_NUMBER = rf"\s*[-\d{HOLE}]+\s*"


class PaginationFault(NamedTuple):
    what: str
    help: str
    is_in_key: bool = False


def _starts(pattern: str, text: str) -> bool:
    return bool(re.match(pattern, text, re.IGNORECASE))


def fault_in(key: str, value: str, *, in_flow: bool) -> PaginationFault | None:
    """Return what is wrong with one rule. The value has `HOLE` for what is computed."""
    if not _starts(rf"({_KEY})$", key):
        help = "Write AbsoluteUrl, QueryParameters.name, Headers.name, EndCondition:path or MaxRequestNumber."
        is_expression = "@{" in key or key.startswith("@")
        return None if is_expression else PaginationFault("is not one that the connector knows", help, is_in_key=True)
    is_computed = value.startswith(HOLE)
    if _starts("endcondition:", key):
        if fault := _foreign_path(key.partition(":")[2], in_flow):
            return fault._replace(is_in_key=True)
        if not is_computed and not _starts(r"(empty|nonexist|exist)$|const:", value):
            return PaginationFault("has no condition that ends paging", "Write Empty, NonExist, Exist or Const:value.")
    elif _starts("maxrequestnumber", key):
        if not _starts(rf"({_NUMBER})?$", value):
            return PaginationFault("is no number", "Write the largest number of requests.")
    elif not is_computed and not _starts("supportrfc5988", key):
        return _fault_in_next(value, in_flow)
    return None


def is_open_range(value: str) -> bool:
    return _starts(r"range:[^:]*::", value)


def _fault_in_next(value: str, in_flow: bool) -> PaginationFault | None:
    """Judge what says where the next request's URL, parameter or header comes from."""
    if _starts("range:", value):
        if in_flow:
            return PaginationFault("is a range, which a data flow lacks", "Fetch the pages with a Copy.")
        if not _starts(rf"range:{_NUMBER}(:({_NUMBER})?){{1,2}}$", value) or _starts(r"range:.*:.*:\s*0+$", value):
            return PaginationFault("is no valid range", "Write RANGE:start:end:step, with a step other than 0.")
        return None
    if in_flow or _starts(r"\$|body[.\[]|headers?[.\[]", value):
        return _foreign_path(value, in_flow)
    help = "Write a JSON path such as $.next, a header such as Headers.Link, or RANGE:start:end:step."
    return PaginationFault("reads nothing from the reply", help)


def _foreign_path(path: str, in_flow: bool) -> PaginationFault | None:
    if in_flow and _starts(r"\$|.*\['", path):
        return PaginationFault(
            "has a path in the syntax of a Copy", "Write it like body.next or body.{@odata.nextLink}."
        )
    if not in_flow and _starts(r"body[.\[]", path):
        return PaginationFault(
            "has a path in the syntax of a data flow", "Write it like $.next or $['@odata.nextLink']."
        )
    return None
