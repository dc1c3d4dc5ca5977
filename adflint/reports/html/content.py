"""The data behind the page. Findings refer to resources and activities by number."""

from collections.abc import Callable
from functools import cache

from adflint.api import Activity, Factory, Pipeline, Severity
from adflint.engine.masking import masker_for
from adflint.engine.results import Note, Report, Result
from adflint.engine.sources import Place
from adflint.findings import FixGrade
from adflint.reports.html.diagram import Data, diagram_of
from adflint.reports.rule_page import reason_of, summary_of
from adflint.reports.safety import inert
from adflint.reports.view import View, counted, stale_entry

_MOST_IN_FULL = 10
"""Further related places get neither a source line nor a diagram, which keeps the page small."""
_FIXING = {FixGrade.SAFE: "adflint check --fix", FixGrade.UNSAFE: "adflint check --fix --unsafe"}
_FAILING = {
    Severity.ERROR: "all errors",
    Severity.WARNING: "all errors and warnings",
    Severity.ADVICE: "all severities",
}


def verdict_of(report: Report, view: View) -> str:
    """Say which findings fail the build."""
    failing = sum(map(view.fails, report.results))
    if view.fail_on is None or not failing:
        return f"No finding fails the build (--fail-on {view.fail_on or 'never'})."
    subject = counted(failing, "finding fails", "findings fail")
    return f"{subject} the build: {_FAILING[view.fail_on]} (--fail-on {view.fail_on})."


def content_of(report: Report, view: View) -> Data:
    resources = _Resources(report, view)
    findings = [_finding(result, resources, view) for result in _in_reading_order(report.results)]
    rules = {name: report.rules[name] for name in sorted({result.rule for result in report.results})}
    notices = [f"Rule {rule} crashed, so findings may be missing." for rule in report.crashes]
    notices += [f"Stale baseline entry: {stale_entry(stale)}" for stale in report.stale]
    return {
        "factories": [inert(factory.name) for factory in report.factories],
        "notices": [inert(notice) for notice in notices],
        "rules": {name: {"summary": summary_of(rule), "reason": reason_of(rule)} for name, rule in rules.items()},
        "resources": resources.described,
        "findings": findings,
    }


def _in_reading_order(results: list[Result]) -> list[Result]:
    """Keep each resource's findings together, with the gravest resources and findings first."""
    groups: dict[object, list[Result]] = {}
    for result in sorted(results, key=lambda result: list(Severity).index(result.severity)):
        groups.setdefault(result.resource or result.place.path, []).append(result)
    return [result for group in groups.values() for result in group]


def _fix(result: Result) -> Data | None:
    """Describe the finding's fix, if a command applies it."""
    if not result.fix or result.fix.grade not in _FIXING or result.factory.is_generated:
        return None
    return {"title": inert(result.fix.title), "command": _FIXING[result.fix.grade]}


def _finding(result: Result, resources: "_Resources", view: View) -> Data:
    def in_full(note: Note) -> Data:
        return {"message": inert(note.message), **resources.place(result, note.place)}

    def in_brief(note: Note) -> tuple[int, int, str]:
        return resources.number_at(result.factory, note.place), note.place.start.line, inert(note.message)

    places = [result.place, *(note.place for note in result.repeats)]
    steps = {id(note) for note in result.flow}
    related = [note for note in result.related if id(note) not in steps]
    return {
        "id": result.fingerprint,
        "rule": result.rule,
        "severity": result.severity,
        "fails": view.fails(result),
        "message": inert(result.message),
        "help": result.help and inert(result.help),
        "fix": _fix(result),
        "flow": [in_full(note) for note in result.flow],
        "related": [in_full(note) for note in related[:_MOST_IN_FULL]],
        "further": [in_brief(note) for note in related[_MOST_IN_FULL:]],
        "places": len(places),
        "resources": sorted({resources.number_at(result.factory, place) for place in places}),
        **resources.place(result, result.place),
    }


class _Resources:
    """Describes each resource when a finding first mentions it. A file that holds none stands in for one."""

    def __init__(self, report: Report, view: View) -> None:
        self._report = report
        self._view = view
        self.described: list[Data] = []
        self._numbers: dict[object, int] = {}
        self._activity_numbers: dict[Activity | None, int] = {}

    def place(self, result: Result, place: Place) -> Data:
        """Describe a place with its source line, and see to it that its pipeline can be drawn."""
        number, resource = self.number_at(result.factory, place), result.factory.resource_at(place.location)
        if isinstance(resource, Pipeline) and resource.activities and "diagram" not in self.described[number]:
            shown = _shown_in(result.factory, place.path)
            self._activity_numbers.update((activity, index) for index, activity in enumerate(resource.activities))
            activities = [[shown(it.name), shown(it.type), it.is_inactive] for it in resource.activities]
            self.described[number] |= {"activities": activities, "diagram": diagram_of(resource, shown)}
        return {
            "resource": number,
            "activity": self._activity_numbers.get(resource.activity_at(place.location.pointer)) if resource else None,
            "line": place.start.line,
            "column": place.start.column,
            "snippet": [inert(part.replace("\t", " ")) for part in self._report.snippet(result, place)],
        }

    def number_at(self, factory: Factory, place: Place) -> int:
        resource = factory.resource_at(place.location)
        number = self._numbers.setdefault(resource or place.path, len(self.described))
        if number == len(self.described):
            file = inert(self._view.path(place.path))
            kind = resource.kind.capitalized if resource else "File"
            name = _shown_in(factory, place.path)(resource.name) if resource else file.rpartition("/")[2]
            self.described.append({"kind": kind, "name": name, "factory": inert(factory.name), "path": file})
        return number


def _shown_in(factory: Factory, path: str) -> Callable[[str], str]:
    """Return a function that makes a name from a file fit to print."""
    mask = masker_for(factory, [path]).message
    return cache(lambda text: inert(mask(text)))
