"""Finds exposures: tainted values that reach a sink without the escape that their context needs."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from adflint.analysis.injection.deletes import deleted_folders
from adflint.analysis.injection.quote_context import HolePlace, Spot, spots_in
from adflint.analysis.setting_names import name_of_setting
from adflint.analysis.sinks import Sink, sinks_of
from adflint.analysis.values.forms import Constant, Template
from adflint.analysis.values.queries import path_of
from adflint.analysis.values.taint import Hop, Source, Trail, Trust
from adflint.catalog.activities import ActivityRole
from adflint.catalog.languages import PROCEDURE, RELATIVE_URL, Threat
from adflint.expressions.tree import Access
from adflint.findings import Location, Related
from adflint.model import Activity, Declaration, Node, Pipeline, once
from adflint.spelling import words_of

_AZURE_NAME = (
    r"(?i)(subscription|tenant|resource|resource_?group|account|container|vault|secret|topic|queue|factory|workspace"
    r"|job|pool|cluster|repo|table)_?(name|id)$|(resource_?group|api_?version)$"
)


class Exposure(NamedTuple):
    """One untrusted value, unescaped in a sink of an activity. Exposures that one change cures share a `cause`.

    `trust` is that of the least trusted value with this cause, and decides which rule reports them all.
    """

    activity: Activity
    sink: Sink
    spot: Spot
    cause: str
    trust: Trust

    @property
    def has_credentials(self) -> bool:
        """Whether the request proves who sends it."""
        node = self.sink.node
        return sends_credentials((node.resource.activity_at(node.pointer) or node.resource).settings)

    @property
    def parameter(self) -> Declaration | None:
        """The parameter that is the value's origin, if one is."""
        origin = self.spot.hole.origin
        resource = self.activity.factory.resource_at(origin.location) if origin.source is Source.PARAMETER else None
        return resource.parameters.get(origin.name) if resource else None

    @property
    def producer(self) -> Activity | None:
        """The activity whose output or error is the value's origin, if one is."""
        location = self.spot.hole.origin.location
        resource = self.activity.factory.resource_at(location)
        return resource.activity_at(location.pointer) if resource else None

    @property
    def words(self) -> list[str]:
        """The words of the value's name: that of its parameter, or else the last one that its term reads."""
        hole = self.spot.hole
        if hole.origin.source is Source.PARAMETER or hole.site is None:
            return words_of(hole.origin.name) if hole.origin.source is Source.PARAMETER else []
        expression, term = hole.site
        members = [(it.end, it.member) for it in term.walk() if isinstance(it, Access) and it.member]
        members += [(it.span[1], it.name) for it in expression.reads if it.name and term.start <= it.span[0] < term.end]
        return words_of(max(members)[1]) if members else []

    @property
    def threat(self) -> Threat:
        return self.spot.language.threat

    @property
    def is_by_design(self) -> bool:
        """Whether the value is a whole query, or the address that a reply gives for the next page or a job's status."""
        spot = self.spot
        if spot.place is HolePlace.HOST:
            return spot.is_alone and spot.hole.origin.source is Source.REPLY_LINK and not self.has_credentials
        if spot.language is RELATIVE_URL:  # To a REST source, that is the query.
            return spot.is_alone
        return spot.place is HolePlace.WHOLE and spot.language is not PROCEDURE and self.is_query

    @property
    def is_query(self) -> bool:
        return self.threat in (Threat.SQL, Threat.QUERY)

    @property
    def location(self) -> Location:
        """The place within the activity: the term that lacks the escape, or else where the value is handed on."""
        site = self.spot.site
        if site and site[0].activity is self.activity:
            return site[0].at(site[1].span)
        return _last_place_in(self.activity, self.spot.hole.trail, self.sink.location)

    @property
    def subject(self) -> str:
        """What tells exposures in one sink apart, and stays the same when a new caller brings another origin."""
        site = self.spot.hole.site
        reads = site[0].reads if site and site[0].activity is self.activity else ()
        return next((it.name or "" for it in reads if site and site[1].start <= it.span[0] < site[1].end), "")

    @property
    def path(self) -> list[Related]:
        hole, sink = self.spot.hole, self.sink.location
        if self.sink.statement:
            return path_of(hole)  # In a data flow, the trail ends at the parameter's use.
        # It ends at the term of the sink's own expression that brings the value in, or else at the whole sink.
        sites = (self.spot.site, hole.site, *(site for _, site in hole.wrappers))
        entrance = next((site[0].at(site[1].span) for site in sites if site and site[0].location == sink), sink)
        return path_of(hole, Hop(f"It reaches {self.spot.language.noun} here.", entrance))


def sends_credentials(settings: Node) -> bool:
    kind = (settings["authentication"]["type"] or settings["authenticationType"]).string.lower()
    headers = (*settings["headers"].members(), *settings["authHeaders"].members())
    return kind not in ("", "anonymous", "none") or any(name.lower() == "authorization" for name, _ in headers)


def _last_place_in(activity: Activity, trail: Trail, sink: Location) -> Location:
    prefix, path = activity.node.pointer, activity.pipeline.path
    places = (sink, *(step.location for step in reversed(trail)))
    return next((it for it in places if it.path == path and it.pointer[: len(prefix)] == prefix), activity.location)


@once
def exposures_in(pipeline: Pipeline) -> Sequence[Exposure]:
    return tuple(found for it in pipeline.active_activities for found in exposures_of(it))


def exposures_of(activity: Activity) -> list[Exposure]:
    sinks = [it for it in sinks_of(activity) if it.statement or it.node.expression] if activity.expressions else []
    if activity.spec.role is ActivityRole.DELETE and not empty_folders_of(activity):
        sinks += deleted_folders(activity)
    return [exposure for sink in sinks for exposure in _in_sink(activity, sink)]


def _in_sink(activity: Activity, sink: Sink) -> Iterator[Exposure]:
    """Yield one exposure for each term, as one escape mends it. Of its sources, the least trusted is reported."""
    # The team's data matters only in SQL.
    least = Trust.TEAM if sink.language.threat is Threat.SQL else Trust.CALLER
    templates = (form for form in sink.value.forms if isinstance(form, Template))
    spots = (spot for template in templates for spot in spots_in(template, sink.language, least))
    values: dict[object, Spot] = {}
    for spot in sorted((spot for spot in spots if not spot.is_safe and not _is_a_setting(spot)), key=_precedence):
        # Without a site, a value within a longer text got there in a function, and only its origin tells it apart.
        values.setdefault(spot.site or (None if spot.is_alone else spot.hole.origin), spot)
    causes: dict[object, tuple[str, Trust]] = {}
    for spot in values.values():
        handover, kind = _cure(activity, spot, sink.location)
        written = spot.site[0].location if spot.site else handover or sink.location
        first = (f"{name_of_setting(written, activity.factory)} {kind}", spot.hole.trust)
        yield Exposure(activity, sink, spot, *causes.setdefault((handover, kind), first))


def _is_a_setting(spot: Spot) -> bool:
    """Tell whether a parameter names an Azure resource after a URL's host, where encoding would change nothing."""
    origin = spot.hole.origin
    is_after_host = spot.place in (HolePlace.PATH, HolePlace.QUERY_STRING)
    return is_after_host and origin.source is Source.PARAMETER and bool(re.search(_AZURE_NAME, origin.name))


def _cure(activity: Activity, spot: Spot, sink: Location) -> tuple[Location | None, str]:
    """Return a key shared by the spots that one change mends: where the text enters the activity, and a kind."""
    hole = spot.hole
    if spot.language.threat is Threat.JSON:
        return None, ""  # The body becomes an object.
    if hole.site is None or hole.site[0].activity is not activity:
        # What is built elsewhere is reported where the activity takes it over.
        return _last_place_in(activity, hole.trail, sink), hole.trust.name
    if hole.trust is Trust.OUTSIDE:
        is_upload = hole.origin.source in (Source.EVENT_FILE, Source.EVENT_FOLDER)
        return None, Source.EVENT_FILE.phrase if is_upload else hole.origin.phrase
    return None, hole.trust.name + (" host" if spot.place is HolePlace.HOST else "")


def _precedence(spot: Spot) -> tuple[int, int, str]:
    """Sort the least trusted first, and break ties without regard to the order of activities and callers."""
    return -spot.hole.trust, spot.hole.site[1].start if spot.hole.site else 0, spot.hole.origin.phrase


@once
def empty_folders_of(delete: Activity) -> list[tuple[Location, list[Related]]]:
    """Return where an empty default can become a Delete's whole folder, with the path that it takes."""
    found = []
    for sink in deleted_folders(delete):
        for form in sink.value.forms:
            # An empty folder that the activity itself writes, or leaves to its dataset, is visible, and taken as meant.
            if isinstance(form, Constant) and form.value == "" and len(form.trail) > len(sink.via):
                steps = (*form.trail, Hop("It is the folder to delete.", sink.location))
                location = _last_place_in(delete, form.trail, sink.location)
                found.append((location, [Related(step.message, step.location) for step in steps]))
    return found
