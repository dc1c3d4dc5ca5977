from adflint.analysis.types.origins import Part
from adflint.analysis.types.scope import output_type
from adflint.analysis.types.stray_members import StrayMember
from adflint.api import Activity, Finding, Severity
from adflint.api.examples import activity
from adflint.spelling import nearest

from ._examples import lookup, reading
from ._strays import StrayRule

_COPY = activity("Load", "Copy")


class UnknownActivityMember(StrayRule):
    """A member is read from `activity()`, or from its `error`, that is not there.

    What an activity produced is under `output`, and why it failed under `error`. Beside them stand only facts about
    the run, such as `status` and `duration`. The expression fails when the run reaches it.
    """

    name = "unknown-activity-member"
    severity = Severity.WARNING
    bad = lambda: (
        reading(_COPY, "@activity('Load').rowsCopied", at="rowsCopied", says="output.rowsCopied"),
        reading(lookup(), "@activity('Stores').outputs.firstRow", at="outputs", says="Did you mean 'output'?"),
        reading(_COPY, "@activity('Load').message", at="message", says="error.message"),
        reading(_COPY, "@activity('Load').error.code", at="code", says="errorCode"),
    )
    good = lambda: (
        reading(_COPY, "@activity('Load').output.rowsCopied"),
        reading(_COPY, "@activity('Load').Error.Message"),
    )

    def report(self, stray: StrayMember, source: Activity) -> Finding:
        name = stray.name
        if stray.part is Part.ERROR:
            message = f"The error of '{source.name}' has no member '{name}'."
            help = f"An error has {', '.join(stray.owner.names)}."
            return self.misspelling(stray.location, message, name, stray.owner.names, otherwise=help)
        message = f"activity('{source.name}') has no member '{name}'."
        holders = {"output": output_type(source), "error": stray.owner.member("error")}
        holder = next(
            (key for key, type in holders.items() if type and name.lower() in map(str.lower, type.names)), None
        )
        if holder and not nearest(name, stray.owner.names, cutoff=0.9):
            return self.finding(stray.location, message, help=f"Write activity('{source.name}').{holder}.{name}.")
        help = "Its results are under .output, and its failure under .error."
        return self.misspelling(stray.location, message, name, stray.owner.names, otherwise=help)
