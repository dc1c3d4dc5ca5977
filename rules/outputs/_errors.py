"""Help for an expression that looks for an activity's error where there is none."""

import re

from adflint.analysis.order.reachability import follows_failure, possible_statuses
from adflint.analysis.order.statuses import FAILED, accepted
from adflint.analysis.sinks import sinks_of
from adflint.analysis.types.origins import Part
from adflint.analysis.types.stray_members import StrayMember
from adflint.api import Activity, Edit, Fix
from adflint.catalog.languages import Threat
from adflint.expressions.accessors import accessors_after
from adflint.expressions.strings import quote
from adflint.expressions.tree import Access

_ERROR_NAME = r"(?i)(run_?)?(errors?|exception|failure)_?(message|msg|details?|code|description|text)?"


def error_remedy(stray: StrayMember, source: Activity) -> tuple[str, Fix | None] | None:
    """Return the help and the fix for a stray member that stands for the message or the code of an error."""
    reader = stray.expression.activity
    is_handler = reader is not None and follows_failure(reader)
    if not (re.fullmatch(_ERROR_NAME, stray.name) or (is_handler and stray.name.lower() == "message")):
        return None
    if stray.part in (Part.ROW, Part.ENTRY):
        failed = _failed_before(reader) if reader else None
    else:
        # After a success, a column or a return value may well have such a name.
        is_meant = stray.part is Part.RESULT or (stray.part is Part.OUTPUT and (is_handler or source.type != "Lookup"))
        failed = source if is_meant and (is_handler or source.type != "Copy") else None
    if failed is None:
        return None
    if reader and is_handler and FAILED not in possible_statuses(failed, reader):
        failed = _failed_before(reader) or failed  # What has succeeded has no error.
    chain = [stray.access, *accessors_after(stray.access, stray.expression.term)][-1]
    last = (chain.member or "").lower()
    code = f"activity({quote(failed.name)}).error.{'errorCode' if last.endswith('code') else 'message'}"
    help = f"For the error, write {code}{'' if is_handler else ' on its Failed path'}."
    if code.endswith("message") and (way := _way_past_quotes(stray, chain)):
        return f"{help} A message can hold quotes, so {way}.", None
    fix = Fix("Read the activity's error", (Edit(stray.expression.at(chain.span), code),))
    return help, fix


def _way_past_quotes(stray: StrayMember, chain: Access) -> str | None:
    """Return how to keep a message from breaking the text that the expression builds, if it is JSON or SQL."""
    expression = stray.expression
    if expression.activity is None or chain is expression.term:
        return None
    threats = {it.language.threat for it in sinks_of(expression.activity) if it.location == expression.location}
    if Threat.JSON in threats:
        return "write the body as a JSON object with that expression as a member, not as text"
    return "pass it as a parameter of the statement, not within its text" if Threat.SQL in threats else None


def _failed_before(reader: Activity) -> Activity | None:
    return next((edge.target for edge in reader.dependencies if accepted(edge) == {FAILED}), None)
