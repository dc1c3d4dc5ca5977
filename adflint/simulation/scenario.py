"""What a simulation is given, checked against the pipeline."""

import json
from collections.abc import Mapping
from datetime import date
from types import MappingProxyType
from typing import Any, NamedTuple

from adflint import UsageError
from adflint.analysis.calls.graph import reached_from
from adflint.analysis.order.statuses import FAILED, SUCCEEDED
from adflint.analysis.secret_logs import secret_fetched_by
from adflint.catalog.activities import ActivityRole
from adflint.expressions.errors import EvaluationError
from adflint.expressions.gaps import concealed
from adflint.expressions.timestamps import Moment, parse_timestamp
from adflint.expressions.values import UNKNOWN, Budget, Value
from adflint.model import Activity, Pipeline
from adflint.simulation.concealment import Concealer
from adflint.simulation.runs import require_name

_NOTHING: Mapping[str, Any] = MappingProxyType({})
_LARGEST = 100_000_000
_FIELDS = {key: key for key in ("parameters", "system", "trigger", "now", "activities")}
_FIELDS["globalParameters"] = "global_parameters"
_PHRASES = {"now": "text", "trigger": "a name or an object"}


class Scenario(NamedTuple):
    """`trigger` is a trigger's name, or an object with that `name` and other members of `trigger()`."""

    parameters: Mapping[str, Any] = _NOTHING
    global_parameters: Mapping[str, Any] = _NOTHING
    trigger: str | Mapping[str, Any] | None = None
    now: str | None = None
    activities: Mapping[str, Any] = _NOTHING
    system: Mapping[str, Any] = _NOTHING
    environment: str | None = None


def scenario_from(*layers: object) -> Scenario:
    """Return the scenario that some JSON objects describe. A later one wins, value by value."""
    fields: dict[str, Any] = {}
    for data in layers:
        if not isinstance(data, dict):
            raise UsageError(f"A scenario must be a JSON object with any of: {', '.join(_FIELDS)}.")
        try:
            Budget(_LARGEST).admit(data)
        except EvaluationError as error:
            raise UsageError(f"A given value cannot be used. {error.message}") from None
        for written, value in data.items():
            key = require_name("The scenario's member", written, [*_FIELDS, "$schema"])
            if value is None or key not in _FIELDS:
                continue
            value = {"name": value} if key == "trigger" and isinstance(value, str) else value
            if not isinstance(value, str if key == "now" else dict):
                raise UsageError(f"The scenario's '{key}' must be {_PHRASES.get(key, 'an object')}.")
            fields[_FIELDS[key]] = value if key == "now" else fields.get(_FIELDS[key], {}) | value
    return Scenario(**fields)


def scenario_from_python(data: Mapping[str, object]) -> Scenario:
    """As `scenario_from`, for values that may also be tuples, other mappings and dates."""

    def as_json(value: object) -> object:
        if isinstance(value, (date, Mapping)):
            return value.isoformat() if isinstance(value, date) else dict(value)
        raise UsageError(f"A value of type {type(value).__name__} cannot be given to a pipeline, as it is not JSON.")

    return scenario_from(json.loads(json.dumps(data, default=as_json)))


def clock_at(now: str | None) -> Moment | None:
    try:
        return None if now is None else Moment(parse_timestamp(now).ticks, "Z")
    except EvaluationError as error:
        cause = f"{error.message} {error.help or ''}".strip()
        raise UsageError(f"The time given as 'now' cannot be read. {cause}") from None


def pipelines_from(pipeline: Pipeline) -> list[Pipeline]:
    """Return a pipeline, and all that it can run."""
    return [pipeline, *filter(None, (it.as_pipeline for it in reached_from(pipeline)))]


def as_declared(value: Value, type: str) -> Value:
    """Return text as the number, bool, array or object that it spells, if that is the declared type."""
    wanted = {"int": (int,), "float": (int, float), "bool": (bool,), "array": (list,), "object": (dict, list)}.get(type)
    if wanted is None or value.__class__ is not str:
        return value
    try:
        parsed = Budget(_LARGEST).admit(json.loads(value.lower() if type == "bool" else value))
    except (ValueError, RecursionError, EvaluationError):
        return value
    return parsed if parsed.__class__ in wanted else value


class Reply(NamedTuple):
    """How one run of an activity ends. An `output` that is not given is `UNKNOWN`."""

    status: str
    output: Value
    error: dict[str, Value]


class Replies:
    """Hands out the scenario's replies to the activities that the pipeline can reach."""

    def __init__(self, pipeline: Pipeline, entries: Mapping[str, Any], concealer: Concealer) -> None:
        self._by_name: dict[str, list[Activity]] = {}
        activities = [activity for each in pipelines_from(pipeline) for activity in each.activities]
        self.names = [it.name for it in activities] + [qualified_name(it) for it in activities]
        for name, activity in zip(self.names, activities * 2, strict=True):
            self._by_name.setdefault(name.lower(), []).append(activity)
        self._pending: dict[Activity, list[Reply]] = {}
        self.handed_out = 0
        """How many replies have been used up. The last of a list never is."""
        for name, entry in entries.items():
            replies = [_reply(name, each) for each in (entry if isinstance(entry, list) else [entry])]
            if not replies:
                raise UsageError(f"The list of replies for activity '{name}' is empty.")
            for activity in self._meant_by(name):
                self._pending[activity] = [_without_secrets(activity, it, concealer) for it in reversed(replies)]

    def _meant_by(self, name: str) -> list[Activity]:
        qualified = "/" in name
        if name.lower() not in self._by_name:
            require_name("Activity", name, (it for it in self.names if ("/" in it) == qualified))
        found = self._by_name[name.lower()]
        if len(choices := list(dict.fromkeys(map(qualified_name, found)))) > 1:
            raise UsageError(f"Several pipelines have an activity '{name}'. Write one of: {', '.join(choices)}.")
        return found

    def name_for(self, activity: Activity) -> str:
        """Return the shortest name by which a scenario can mean an activity."""
        return activity.name if len(self._by_name.get(activity.name.lower(), ())) < 2 else qualified_name(activity)

    def next_for(self, activity: Activity) -> Reply | None:
        pending = self._pending.get(activity)
        if pending is None or len(pending) == 1:
            return pending[0] if pending else None
        self.handed_out += 1
        return pending.pop()


def qualified_name(activity: Activity) -> str:
    return f"{activity.pipeline.name}/{activity.name}"


def _reply(name: str, entry: object) -> Reply:
    if not isinstance(entry, dict):
        raise UsageError(f"The reply of activity '{name}' must be an object with any of: output, status, error.")
    noun = f"In the reply of activity '{name}', the"
    given = {require_name(f"{noun} member", key, ("output", "status", "error")): it for key, it in entry.items()}
    error = given.get("error")
    written = str(given.get("status", FAILED if error else SUCCEEDED))
    status = require_name(f"{noun} status", written, (SUCCEEDED, FAILED))
    if error and status != FAILED:
        raise UsageError(f"{noun} status must be Failed, since it has an error.")
    error = error if isinstance(error, dict) else {"message": error} if error else {}
    return Reply(status, given.get("output", UNKNOWN), error)


def _without_secrets(activity: Activity, reply: Reply, concealer: Concealer) -> Reply:
    output = reply.output
    if output is not UNKNOWN:
        is_fetched = activity.spec.role is ActivityRole.WEB and secret_fetched_by(activity)
        is_secret = is_fetched or activity.policy["secureOutput"].boolean
        output = concealed(output) if is_secret else concealer.given("output", output)
    return Reply(reply.status, output, concealer.given("error", reply.error))
