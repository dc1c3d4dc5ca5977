from adflint.analysis.types.stray_members import StrayMember
from adflint.api import Activity, Finding, Related, Severity
from adflint.catalog.outputs import METADATA_FIELDS

from ._examples import metadata, reading
from ._strays import StrayRule


class UnrequestedMetadata(StrayRule):
    """A field is read from a Get Metadata activity whose field list does not ask for it.

    The output holds only the fields in the list, so the expression fails when the run reaches it.
    """

    name = "unrequested-metadata"
    severity = Severity.ERROR
    bad = lambda: (reading(metadata("exists"), "@activity('Probe').output.childItems", at="childItems"),)
    good = lambda: (
        reading(metadata("exists", "childItems"), "@activity('Probe').output.childItems"),
        reading(metadata("@toLower('size')"), "@activity('Probe').output.size"),
        reading(metadata("childItem"), "@activity('Probe').output.childItems"),
    )

    def report(self, stray: StrayMember, source: Activity) -> Finding | None:
        if not stray.owner.is_closed:
            return None
        field = next(name for name in METADATA_FIELDS if name.lower() == stray.name.lower())
        return self.finding(
            stray.location,
            f"Get Metadata '{source.name}' does not ask for '{field}', so its output lacks it.",
            help=f"Add '{field}' to its field list.",
            related=[Related("This is the field list.", source.settings["fieldList"].key_location)],
        )
