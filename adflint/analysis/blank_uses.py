"""Where a parameter that gets no value leaves a gap that cannot be meant: in an address, a path or a filter."""

from typing import NamedTuple

from adflint.analysis.calls.invocation import argument_at
from adflint.analysis.inert import why_inert
from adflint.analysis.sinks import sinks_of
from adflint.analysis.types.parameter_uses import Use, use_needing_value, uses_of
from adflint.analysis.values.forms import Template
from adflint.analysis.values.queries import written_template
from adflint.catalog.connectors import CONTAINER_PATHS
from adflint.catalog.languages import Language, Threat
from adflint.expressions.calls import inside
from adflint.expressions.functions import FUNCTIONS
from adflint.model import Dataset, Expression, Resource, once_per_key
from adflint.sql.lexer import HOLE
from adflint.sql.text import SqlText

_MAX_CALLS = 5
"""Through how many calls a value is followed."""
NEEDED = "a value that an expression needs"
_NEEDED_IN_DATASET = {
    **dict.fromkeys(CONTAINER_PATHS, "the container"),
    "location.folderPath": "the folder",
    "table": "the table's name",
    "tableName": "the table's name",
}
"""A blank file name is not among them: it stands for the whole folder."""


class BlankUse(NamedTuple):
    """`role` says what the value is there, as in "the whole of a URL"."""

    use: Use
    role: str


@once_per_key
def _use_left_blank(resource: Resource, parameter: str, calls: int) -> BlankUse | None:
    if needing := use_needing_value(resource, parameter):
        return BlankUse(needing, NEEDED)
    uses = uses_of(resource, parameter)
    found = next(filter(None, (_blank_use(use, calls) for use in uses)), None)
    return None if found is None or any(map(_is_tested, uses)) else found


def use_left_blank(resource: Resource, parameter: str) -> BlankUse | None:
    """Return a reading that fails without a value, or that makes no sense then while nothing tests for one."""
    return _use_left_blank(resource, parameter, _MAX_CALLS)


def _is_tested(use: Use) -> bool:
    expression, term = use.expression, use.read.term
    if use.read.optional or (expression.activity and expression.activity.settings["on"].expression is expression):
        return True
    around = (FUNCTIONS.get(it.function) for it in expression.calls if it.start <= term.start < it.end)
    return any(it is None or it.is_test or it.skips for it in around)


def _blank_use(use: Use, calls: int) -> BlankUse | None:
    expression = use.expression
    activity, resource = expression.activity, expression.resource
    sinks = [sink for sink in sinks_of(activity) if sink.node.expression is expression] if activity else []
    role = _role_in_dataset(resource, expression) if isinstance(resource, Dataset) else None
    if_whole = BlankUse(use, role) if role else _passed_on(expression, calls)
    if not (sinks or if_whole) or why_inert(expression.node):
        return None
    template = written_template(expression.node)
    if (offset := _offset_of(use, template)) is None:
        return None
    for sink in sinks:
        if role := _role_in(sink.language, template.text, offset):
            return BlankUse(use, role)
    return if_whole if template.text.strip() == HOLE else None


def _role_in_dataset(dataset: Dataset, expression: Expression) -> str | None:
    filled = {
        role: node.expression for path, role in _NEEDED_IN_DATASET.items() for node in dataset.settings.select(path)
    }
    if filled.get("the container"):
        filled.pop("the folder", None)  # Whoever chooses the container may well mean its root.
    return next((role for role, it in filled.items() if it is expression), None)


def _offset_of(use: Use, template: Template) -> int | None:
    """Return where the parameter itself stands in a text."""
    holes = template.placed_holes()
    return next((at for hole, at in holes if hole.site and inside(hole.site[1], "string") is use.read.term), None)


def _role_in(language: Language, text: str, offset: int) -> str | None:
    is_whole = text.strip() == HOLE
    if language.threat is Threat.URL:
        # At the end of an address, or alone after `name=`, a value is often optional.
        is_inner = text[offset + 1 : offset + 2] not in ("", "&", "?", HOLE)
        return "the whole URL" if is_whole else "a part of a URL" if is_inner else None
    if language.threat is Threat.CODE_PATH and is_whole:
        return language.noun
    if not language.is_sql or is_whole:
        return None
    return "what a query's filter compares with" if SqlText(text[:offset], language.syntax).ends_in_filter else None


def _passed_on(expression: Expression, calls: int) -> BlankUse | None:
    passed = argument_at(expression.activity or expression.resource, expression.node) if calls else None
    return _use_left_blank(callee, passed[1], calls - 1) if passed and (callee := passed[0].target) else None
