"""Checks the types in what a rule yields, so that a faulty plugin is named and the other rules finish."""

from itertools import repeat

from adflint.api import Edit, Finding, Fix, Location, Related, Rule, Severity

_STEP_TYPES = frozenset({str, int})


def validated(finding: object, rule: Rule) -> Finding:
    """Return the finding, or raise TypeError."""
    if not isinstance(finding, Finding) or finding.rule != rule.name or not isinstance(finding.severity, Severity):
        raise TypeError("a rule must yield what self.finding(...) returns")
    if not _is_location(finding.location):
        raise TypeError("a finding needs a location from the model, such as node.location")
    if not _are_text(finding.message, finding.subject, finding.help or "", finding.cause, finding.secret):
        raise TypeError("a finding's message, help, subject and cause must be text")
    if not _are_placed(finding.related, Related) or not _are_text(*(note.message for note in finding.related)):
        raise TypeError("'related' must hold Related(message, location)")
    if (fix := finding.fix) is not None and not (
        isinstance(fix, Fix) and _are_placed(fix.edits, Edit) and _are_text(fix.title, *(it.text for it in fix.edits))
    ):
        raise TypeError("'fix' must be Fix(title, (Edit(location, text), ...))")
    if fix and not all(isinstance(edit.after, str | int | None) for edit in fix.edits):
        raise TypeError("an edit's 'after' must be a key or an index")
    return finding


def _are_text(*values: object) -> bool:
    return all(map(isinstance, values, repeat(str)))


def _are_placed(items: object, sort: type[Related | Edit]) -> bool:
    return isinstance(items, tuple) and all(isinstance(item, sort) and _is_location(item.location) for item in items)


def _is_location(location: object) -> bool:
    if not isinstance(location, Location) or not isinstance(location.path, str):
        return False
    pointer, span = location.pointer, location.span
    is_span = span is None or (isinstance(span, tuple) and list(map(type, span)) == [int, int])
    return is_span and isinstance(pointer, tuple) and _STEP_TYPES.issuperset(map(type, pointer))
