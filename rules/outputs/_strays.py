"""Sorts the stray members of a pipeline by mistake, so that each is reported by exactly one rule."""

from adflint.analysis.order.intent import (
    LOOKS_DELIBERATE,
    SWITCHED_OFF,
    USE_FAIL_ACTIVITY,
    fails_on_purpose,
    is_switched_off,
)
from adflint.analysis.types.origins import Part
from adflint.analysis.types.stray_members import StrayMember, stray_members
from adflint.api import Activity, Finding, Findings, Resource, Rule
from adflint.catalog.activities import ActivityRole
from adflint.catalog.outputs import COPY, METADATA_FIELDS

from ._errors import error_remedy

_BY_PART = {
    Part.RESULT: "unknown-activity-member",
    Part.ERROR: "unknown-activity-member",
    Part.ROW: "unselected-column",
    Part.RETURN_VALUE: "missing-return-value",
}


def help_for_copy_member(name: str) -> str | None:
    """Return the help for a member of a Copy's output, which a handler that was made for a Copy still reads."""
    if name.lower() in map(str.lower, COPY):
        return "Only the output of a Copy has it. Read that Copy, or this activity's own .status, .duration or .error."
    return None


def _rule_for(stray: StrayMember, source: Activity) -> str:
    if stray.part is not Part.OUTPUT:
        return _BY_PART.get(stray.part, "unknown-output-member")
    name = stray.name.lower()
    if source.type == "Lookup" and name in ("firstrow", "value", "count"):
        return "wrong-lookup-shape"
    if source.type == "GetMetadata" and name in map(str.lower, METADATA_FIELDS):
        return "unrequested-metadata"
    if source.spec.role is ActivityRole.STORED_PROCEDURE:
        return "stored-procedure-result"
    return "misplaced-notebook-result" if source.spec.exit_value else "unknown-output-member"


class StrayRule(Rule):
    """Reports the stray members that show one mistake."""

    once_per_subject = True
    only_if = stray_members

    def check_resource(self, resource: Resource) -> Findings:
        for stray in stray_members(resource):
            source = stray.activity
            if source is None or _rule_for(stray, source) != self.name:
                continue
            # No test for `firstRow` can succeed on a Lookup of all rows, so a guard does not excuse that.
            if (self.name == "wrong-lookup-shape" or not stray.is_guarded) and (found := self.report(stray, source)):
                yield self._refined(found, stray, source)._replace(subject=f"{source.name}.{stray.name}".lower())

    def _refined(self, found: Finding, stray: StrayMember, source: Activity) -> Finding:
        """Replace the rule's own help where the place of the read shows better what is meant."""
        reader = stray.expression.activity
        if reader and is_switched_off(reader):
            return self.finding(found.location, found.message, help=found.help, advice_because=SWITCHED_OFF)
        if remedy := error_remedy(stray, source):
            return self.finding(found.location, found.message, help=remedy[0], related=found.related, fix=remedy[1])
        if reader and not found.fix and fails_on_purpose(reader):
            return self.finding(found.location, found.message, help=USE_FAIL_ACTIVITY, advice_because=LOOKS_DELIBERATE)
        return found

    def report(self, stray: StrayMember, source: Activity) -> Finding | None:
        raise NotImplementedError
