"""Taint sources: what an activity's result holds, by its role in the catalogue, and what a trigger hands over."""

from collections.abc import Callable, Sequence

from adflint.analysis.calls.graph import child_of
from adflint.analysis.calls.returns import return_values
from adflint.analysis.secrets import replies
from adflint.analysis.values.fixpoint import Solver
from adflint.analysis.values.forms import UNTAINTED, Form, Hole, ValueSet, opaque
from adflint.analysis.values.operations import array_of, derived_from, member, object_of
from adflint.analysis.values.taint import UNESCAPED, Hop, Source, Taint, Trust, extended
from adflint.analysis.values.widening import join
from adflint.catalog.activities import ActivityRole
from adflint.catalog.connectors import ConnectorKind
from adflint.findings import Location
from adflint.model import Activity, Declaration, Node, Pipeline, once

_PATH_OF_SOURCE = ("wildcardFolderPath", "wildcardFileName", "prefix", "fileListPath")
_ADDED_BY_SERVICE = ("effectiveintegrationruntime", "billingreference", "durationinqueue", "executionduration")
_ABOUT_A_SECRET = (
    *("id", "attributes", "contenttype", "tags", "adfwebactivityresponseheaders", "token_type", "tokentype", "scope"),
    *("expires_in", "ext_expires_in", "expires_on", "not_before", "resource", "instance_url", "issued_at"),
)
# Where APIs say how to get the next page or a job's status. The reply's headers hold `Location`.
_LINKS = (
    *("nextlink", "@odata.nextlink", "@odata.deltalink", "next", "next_page", "nextpage", "paging", "links", "_links"),
    *("statusquerygeturi", "terminateposturi", "adfwebactivityresponseheaders"),
)
_NO_SLASH = UNESCAPED.replaced("/", "")


def member_of(solver: Solver, activity: Activity, name: str) -> ValueSet:
    """Return one member of `activity('x')`, which costs less than the whole."""
    if activity.is_inactive:
        return UNTAINTED
    if name.lower() == "output":
        return solver.ask(_rows if activity.spec.rows else _OUTPUTS.get(activity.spec.role, _other), activity)
    return _error(activity) if name.lower() == "error" else UNTAINTED


def tainted(source: Source, origin: Activity | Declaration) -> ValueSet:
    return opaque(Hole(Taint(source, origin.name, origin.location)))


@once
def _error(activity: Activity) -> ValueSet:
    return object_of(dict.fromkeys(("message", "details"), tainted(Source.ERROR_MESSAGE, activity)))


def _other(solver: Solver, activity: Activity) -> ValueSet:
    """Counts and ids; what a notebook returns is not followed. Only the texts of errors come from outside."""
    error = _error(activity)
    errors = {"errors": array_of(error)}
    if activity.spec.role is ActivityRole.COPY:
        return object_of({**errors, "executionDetails": array_of(object_of(errors, rare=True))}, rare=True)
    message = member(error, "message")
    result = {"result": object_of({"error": message}, rare=True)}
    status = object_of({"output": object_of(result, rare=True)}, rare=True)
    return object_of({**errors, "error": error, "runError": message, **result, "status": status}, rare=True)


def _as_read_by(solver: Solver, activity: Activity, settings: list[Node]) -> list[Form]:
    """Return the forms of some settings of the dataset that an activity reads, with that activity's arguments."""
    reference = activity.source_reference
    return [form for node in settings for form in solver.evaluate(node, (reference,) if reference else ()).forms]


def _contents(solver: Solver, activity: Activity) -> ValueSet:
    """Return the rows or the column names that an activity reads. Whoever names a file chooses what is in it."""
    dataset = activity.source_dataset
    if dataset and dataset.connector.kind is ConnectorKind.WEB:
        return tainted(Source.REPLY, activity)
    store = activity.settings["source"]["storeSettings"]
    paths = _as_read_by(solver, activity, dataset.path_settings if dataset else [])
    paths += [form for name in _PATH_OF_SOURCE for form in solver.evaluate(store[name]).forms]
    naming = next((hole for path in paths for hole in path.holes if hole.trust is Trust.OUTSIDE), None)
    if naming is None:
        return tainted(Source.ROWS, activity)
    step = Hop(f"It names the file that {activity.label} reads.", activity.location)
    origin = Taint(Source.OUTSIDE_ROWS, activity.name, naming.origin.location)
    return opaque(Hole(origin, trail=extended(naming.trail, step)))


def _lookup(solver: Solver, activity: Activity) -> ValueSet:
    row = object_of({}, _contents(solver, activity))
    return object_of({"firstRow": row, "value": array_of(row)})


def _rows(solver: Solver, activity: Activity) -> ValueSet:
    paths = {tuple(None if step == "*" else step.lower() for step in path.split(".")) for path in activity.spec.rows}
    return _with_taint_at(paths, tainted(Source.ROWS, activity), UNTAINTED)


def _metadata(solver: Solver, activity: Activity) -> ValueSet:
    name = opaque(Hole(Taint(Source.LISTED_NAME, activity.name, activity.location), _NO_SLASH))
    fields = {(field.text or "").lower() for field in activity.settings["fieldList"]}
    members = {"childItems": array_of(object_of({"name": name}))}
    if "itemname" in fields:
        dataset = activity.source_dataset
        own_name = _as_read_by(solver, activity, (dataset.file_settings or dataset.path_settings) if dataset else [])
        step = Hop(f"It comes back as the itemName of '{activity.name}'.", activity.location)
        members["itemName"] = derived_from(own_name, context_unknown=False).through(step)
    if "structure" in fields:
        members["structure"] = array_of(object_of({"name": _contents(solver, activity)}))
    if "childitems" not in fields and activity.type == "GetMetadata" and "" not in fields:
        del members["childItems"]
    return object_of(members)


def _reply(solver: Solver, activity: Activity) -> ValueSet:
    source = _secret_in_reply(solver, activity)
    if source is None:
        links = dict.fromkeys(_LINKS, tainted(Source.REPLY_LINK, activity))
        fixed = dict.fromkeys(("runid", *_ADDED_BY_SERVICE), UNTAINTED)
        return object_of(links | fixed, tainted(Source.REPLY, activity), rare=True)
    if members := source is Source.TOKEN and replies.members_read_as_secrets(activity):
        return _with_taint_at(members, tainted(source, activity), tainted(Source.ROWS, activity))
    fixed = dict.fromkeys(_ABOUT_A_SECRET + _ADDED_BY_SERVICE, UNTAINTED)
    return object_of(fixed, tainted(source, activity), rare=True)


def _secret_in_reply(solver: Solver, activity: Activity) -> Source | None:
    """Return the kind of secret in a reply. What a vault keeps that is no secret counts as the team's data."""
    address = solver.evaluate(activity.settings["url"])
    audience = solver.evaluate(activity.settings["authentication"]["resource"])
    urls = [it.text.lower() for it in address.templates]
    # An address that is itself a secret, or a link from a reply, leads elsewhere: the audience is a leftover.
    leads_elsewhere = any(it.is_secret or it.origin.source is Source.REPLY_LINK for it in address.holes())
    audiences = [] if leads_elsewhere else [it.text.lower() for it in audience.templates]
    if entries := replies.vault_entries(activity, urls, audiences):
        return Source.ROWS if all(replies.is_identifier(it, activity) for it in entries) else Source.VAULT_SECRET
    return Source.TOKEN if replies.fetches_token(activity, urls) else None


def _with_taint_at(paths: set[replies.MemberPath], taint: ValueSet, rest: ValueSet) -> ValueSet:
    """Return a structure in which only some members are tainted, and not their siblings."""
    if () in paths:
        return taint
    below = {
        step: _with_taint_at({path[1:] for path in paths if path[0] == step}, taint, rest)
        for step in sorted({path[0] for path in paths}, key=str)
    }
    members = {step: value for step, value in below.items() if step is not None}
    return object_of(members, below.get(None, rest)) if members else array_of(below[None])


def _filter(solver: Solver, activity: Activity) -> ValueSet:
    items = activity.settings["items"]
    kept = member(solver.evaluate(items), None).through(Hop(f"It passes {activity.label}.", items.content.location))
    return object_of({"value": array_of(kept)})


def _value_set(solver: Solver, activity: Activity) -> ValueSet:
    node = activity.settings["value"]
    step = Hop(f"It is set by '{activity.name}'.", node.content.location)
    return object_of({"value": solver.evaluate(node).through(step)})


def _child_run(solver: Solver, activity: Activity) -> ValueSet:
    child = child_of(activity)
    returned = (return_values(child) if child else None) or {}
    values = object_of({key: _for_call(solver, solver.ask(_returned, child, key), activity) for key in returned})
    return object_of({"pipelineReturnValue": values, "properties": object_of({"returnValue": values})})


def _returned(solver: Solver, child: Pipeline, key: str) -> ValueSet:
    def given(entry: Node) -> ValueSet:
        node = entry["content"] if entry["content"].exists else entry
        return solver.evaluate(node).through(Hop(f"It is returned as '{key}'.", node.content.location))

    return join(map(given, (return_values(child) or {})[key]))


def _for_call(solver: Solver, value: ValueSet, call: Activity) -> ValueSet:
    """Leave out what other callers passed in: a child is summarised once, but returns to each caller its own."""

    def is_foreign(form: Form) -> bool:
        for hole in form.holes:
            entries = [step.call for step in hole.trail if step.call and child_of(step.call) is child_of(call)]
            if entries and entries[-1] is not call:
                return True
        return False

    own = [form for form in value.forms if not is_foreign(form)]
    if len(own) == len(value.forms):
        return value
    # Where two calls pass the same value, the summary has it once, with the trail of either.
    passed = solver.evaluate(call.call.arguments_node).holes() if call.call else []
    missing = {hole.origin for hole in passed} - {hole.origin for form in own for hole in form.holes}
    own += [form for form in value.forms if any(hole.origin in missing for hole in form.holes)]
    return ValueSet(own or UNTAINTED.forms, False)


_OUTPUTS: dict[ActivityRole, Callable[[Solver, Activity], ValueSet]] = {
    ActivityRole.WEB: _reply,
    ActivityRole.PIPELINE_CALL: _child_run,
    ActivityRole.METADATA: _metadata,
    ActivityRole.VARIABLE: _value_set,
    ActivityRole.LOOKUP: _lookup,
    ActivityRole.FILTER: _filter,
    ActivityRole.FAIL: lambda solver, activity: object_of({"message": solver.evaluate(activity.settings["message"])}),
}


# The trigger's own filter, or Event Grid, decides these.
_FIXED_MEMBERS = dict.fromkeys(
    ("eventtype", "eventtime", "topic", "metadataversion", "source", "type", "time"), UNTAINTED
)


def event_at(path: Sequence[str], location: Location) -> ValueSet:
    """Return a value that has the trigger's event at a path. In Fabric, the event is `pipeline().TriggerEvent`."""
    data, file, folder = (
        opaque(Hole(Taint(source, "", location)))
        for source in (Source.EVENT_DATA, Source.EVENT_FILE, Source.EVENT_FOLDER)
    )
    members = {"fileName": file, "folderPath": folder, "event": object_of(_FIXED_MEMBERS, data, rare=True)}
    value = object_of(members | _FIXED_MEMBERS, data, rare=True)
    for name in reversed(path):
        value = object_of({name: value})
    return value
