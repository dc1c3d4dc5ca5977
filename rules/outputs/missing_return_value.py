from adflint.analysis.calls.graph import child_of
from adflint.analysis.types.stray_members import StrayMember
from adflint.api import Activity, Finding, Related, Severity
from adflint.api.examples import pipeline, wait

from ._examples import calling, child_returning, reading
from ._strays import StrayRule

_READ = "@activity('Run').output.pipelineReturnValue.batchId"


class MissingReturnValue(StrayRule):
    """A return value is read that the child pipeline never sets.

    Studio does not check the keys, and the run fails on reaching the expression. A child returns values with a Set
    Variable activity of the type "Pipeline return value".
    """

    name = "missing-return-value"
    severity = Severity.ERROR
    bad = lambda: (
        reading(calling(), _READ, child_returning("batch_id"), at="batchId", says="Did you mean 'batch_id'?"),
        reading(calling(), _READ, pipeline(wait("Work"), name="Child"), at="batchId"),
    )
    good = lambda: (
        reading(calling(), _READ, child_returning("batchId")),
        reading(calling(), _READ),
        reading(calling(), _READ, child_returning("@toLower('x')")),
        reading(calling(waits=False), _READ, child_returning("other")),
    )

    def report(self, stray: StrayMember, source: Activity) -> Finding | None:
        child = child_of(source)
        if child is None:
            return None
        help = "Set it there with a Set Variable activity of the type 'Pipeline return value'."
        if setter := next((it for it in child.activities if it.is_inactive and _returns(it, stray.name)), None):
            help = f"Only its inactive activity '{setter.name}' sets it. Activate that, or stop reading the value."
        return self.misspelling(
            stray.location,
            f"{child.label} returns no value '{stray.name}'.",
            stray.name,
            stray.owner.names,
            otherwise=help,
            related=[Related("This is the child pipeline.", child.location)],
            cause=f"{child.label}/{stray.name.lower()}",
        )


def _returns(activity: Activity, key: str) -> bool:
    entries = activity.settings["value"] if activity.sets_return_value else ()
    return any(entry["key"].string.lower() == key.lower() for entry in entries)
