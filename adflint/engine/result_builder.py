"""Turns symbolic findings into results."""

from collections.abc import Callable, Mapping
from functools import cache
from itertools import count

from adflint.api import Factory, Location, Rule, Severity
from adflint.engine.grouping import grouped, joined_fix
from adflint.engine.identity import Instance, fingerprint
from adflint.engine.results import Note, Remedy, Report, Result
from adflint.engine.sources import Place, Sources
from adflint.engine.walk import Crash

_MOST_REPEATS_AT_EACH_PLACE = 20


def add_results(
    report: Report,
    factory: Factory,
    factory_path: str,
    instances: list[Instance],
    rules: Mapping[str, type[Rule]],
    severities: Mapping[str, Severity],
    *,
    at_each_place: bool = False,
) -> None:
    """Add one factory's results to a report. `factory_path` stands for the factory in fingerprints.

    With `at_each_place`, a finding is repeated at every place that has its cause, as an editor marks them.
    """
    sources = report.sources[factory] = Sources(factory)
    place_of = cache(sources.place)
    for group in grouped(instances, {name for name, rule in rules.items() if rule.once_per_subject}):
        finding = group[0].finding
        # Two checked paths, or two repositories, may give their factories the same path.
        digests = (fingerprint(factory, factory_path, group[0], attempt) for attempt in count())
        digest = next(it for it in digests if it not in report.fingerprints)
        report.fingerprints.add(digest)
        severity = severities.get(finding.rule, finding.severity)
        by_place: dict[Location, Instance] = {}
        for instance in group:
            by_place.setdefault(instance.finding.location, instance)
        distinct = list(by_place.values())
        try:
            fix, is_complete = joined_fix(group)
            remedy = fix and Remedy(fix, sources, is_complete=is_complete)
            for shown in distinct if at_each_place else distinct[:1]:
                others = distinct[: _MOST_REPEATS_AT_EACH_PLACE + 1] if at_each_place else distinct
                notes = tuple(Note(it.message, place_of(it.location)) for it in shown.finding.related)
                repeats = _repeats(shown, others, place_of)
                result = Result(
                    rule=finding.rule,
                    severity=severity,
                    message=shown.finding.message,
                    help=shown.finding.help,
                    factory=factory,
                    resource=shown.resource,
                    activity=shown.activity.name if shown.activity else None,
                    place=place_of(shown.finding.location),
                    related=(*notes, *repeats),
                    flow=notes if rules[finding.rule].traces_value else (),
                    repeats=repeats,
                    fix=remedy,
                    fingerprint=digest,
                )
                report.results.append(result)
        except LookupError as error:  # The rule named a place that the file does not have.
            report.crashes.setdefault(finding.rule, Crash(finding.rule, factory, finding.location.path, error))


def _repeats(shown: Instance, group: list[Instance], place_of: Callable[[Location], Place]) -> tuple[Note, ...]:
    """Return a note for each other place, those in the same file first."""
    notes = (Note(_also(it, shown), place_of(it.finding.location)) for it in group if it is not shown)
    here = shown.finding.location.path
    return tuple(sorted(notes, key=lambda note: (note.place.path != here, note.place.path, note.place.order)))


def _also(other: Instance, shown: Instance) -> str:
    """Say where another place is, as far as it differs from the one that is shown."""
    names = []
    if other.resource and (other.resource is not shown.resource or (shown.activity and not other.activity)):
        names.append(f"{other.resource.kind} '{other.resource.name}'")
    if other.activity and other.activity is not shown.activity:
        names.append(f"activity '{other.activity.name}'")
    return f"Also in {', '.join(names)}." if names else "Also here."
