import re

from adflint.analysis.types.stray_members import StrayMember
from adflint.api import Activity, Example, Finding, Related, Severity
from adflint.api.examples import activity, dataset, pipeline, wrapped

from .._examples import looking_up
from ._examples import lookup, looping, reading
from ._strays import StrayRule


def _in_dataset(name: str, at: str | tuple[()] = ()) -> Example:
    items = wrapped("@activity('Stores').output.value")
    loop = activity("Each", "ForEach", after="Stores", items=items, activities=[looking_up("Files")])
    files = dataset("Files", "Json", location={"fileName": name})
    return Example(pipeline(lookup(firstRowOnly=False), loop), files, at=at)


class UnselectedColumn(StrayRule):
    """A column is read that the Lookup's query does not select.

    The expression fails when the run reaches it. The columns are known only where the query is one SELECT whose list
    is written out, without `*`. Columns read through a Filter or as a loop's `item()` are checked too,
    also where a dataset reads `item()` itself.
    """

    name = "unselected-column"
    severity = Severity.WARNING
    bad = lambda: (
        reading(lookup(), "@activity('Stores').output.firstRow.Regoin", at="Regoin", says="Did you mean 'Region'?"),
        reading(lookup("SELECT COUNT(*) FROM dbo.Stores"), "@activity('Stores').output.firstRow.count", at="count"),
        looping(lookup(firstRowOnly=False), "@activity('Stores').output.value", "@item().City", at="City"),
        reading(lookup("@trim(' SELECT Name FROM Stores ')"), "@activity('Stores').output.firstRow.City", at="City"),
        _in_dataset("@item().City", at="City"),
    )
    good = lambda: (
        _in_dataset("@item().Name"),
        reading(lookup(), "@activity('Stores').output.firstRow.Region"),
        reading(lookup("SELECT * FROM dbo.Stores"), "@activity('Stores').output.firstRow.City"),
        reading(lookup("SELECT COUNT(*) FROM dbo.Stores"), "@activity('Stores').output.firstRow.Prop_0"),
        reading(lookup(), "@activity('Stores').output.firstRow?.City"),
        looping(
            lookup(firstRowOnly=False), "@activity('Stores').output.value", "@if(contains(item(), 'a'), item().a, 0)"
        ),
    )

    def report(self, stray: StrayMember, source: Activity) -> Finding | None:
        if re.fullmatch(r"(?i)(prop_|column)\d+", stray.name):  # What drivers call a column that has no name.
            return None
        return self.misspelling(
            stray.location,
            f"The query of Lookup '{source.name}' selects no column '{stray.name}'.",
            stray.name,
            stray.owner.names,
            otherwise=f"Add it to the select list, or name a computed column with AS {stray.name}.",
            related=[Related("This is the query.", source.query.content.location)],
        )
