from adflint.analysis.types.stray_members import StrayMember
from adflint.api import Activity, Finding, Related, Severity

from ._examples import lookup, reading
from ._strays import StrayRule


class WrongLookupShape(StrayRule):
    """`firstRow` is read from a Lookup of all rows, or `value` or `count` from one of the first row only.

    "First row only" decides which members the output has, and it is on unless the file turns it off. The expression
    fails when the run reaches it.
    """

    name = "wrong-lookup-shape"
    severity = Severity.ERROR
    bad = lambda: (
        reading(lookup(), "@activity('Stores').output.value", at="value", says="firstRowOnly"),
        reading(lookup(firstRowOnly=True), "@activity('Stores').output['Count']", at="Count"),
        reading(lookup(firstRowOnly=False), "@activity('Stores').output.firstRow.Name", at="firstRow", says="value[0]"),
    )
    good = lambda: (
        reading(lookup(firstRowOnly=False), "@activity('Stores').output.value"),
        reading(lookup(), "@activity('stores').Output.firstrow.Name"),
        reading(lookup(firstRowOnly="@equals(1, 1)"), "@activity('Stores').output.value"),
        reading(lookup() | {"state": "Inactive"}, "@activity('Stores').output.value"),
    )

    def report(self, stray: StrayMember, source: Activity) -> Finding:
        setting = source.settings["firstRowOnly"]
        if stray.name.lower() == "firstrow":
            gives, help = "all rows", "Read output.value[0], or set firstRowOnly to true."
        else:
            gives, help = "the first row only", "Set firstRowOnly to false, or read output.firstRow."
        cause = "Here firstRowOnly is set." if setting else "Here firstRowOnly is not set, so it is true."
        related = Related(cause, setting.location if setting else source.location)
        message = f"Lookup '{source.name}' gives {gives}, so its output has no '{stray.name}'."
        return self.finding(
            stray.location, message, help=help, related=[related], cause=f"{source.pipeline.name}/{source.name}"
        )
