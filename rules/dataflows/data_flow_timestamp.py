import re

from adflint.analysis.dataflows.arguments import HOLE_NAME, FlowArgument, flow_arguments
from adflint.api import Activity, Call, Example, Findings, Rule, Severity
from adflint.api.examples import pipeline
from adflint.dataflows import tree
from adflint.expressions.calls import argument_named, writes_date
from adflint.expressions.tree import Access, Term
from adflint.sql.lexer import HOLE

from ._examples import run, taking

_SINCE = taking("since as timestamp")


def _converted(time: str) -> str:
    """Return the data flow expression that reads a pipeline's timestamp to the millisecond."""
    return rf"toTimestamp(left('@{{{time}}}', 23), 'yyyy-MM-dd\'T\'HH:mm:ss.SSS')"


class DataFlowTimestamp(Rule):
    """A pipeline's timestamp is passed to a data flow in a form that it cannot read.

    Pipelines write times as text with seven fractional digits. Data flows need the text converted, and read three
    digits at most: with more, the conversion gives null or a wrong time.
    """

    name = "data-flow-timestamp"
    severity = Severity.WARNING
    activity_types = ("ExecuteDataFlow",)
    bad = lambda: (
        Example(_SINCE, pipeline(run(since="@pipeline().TriggerTime")), at="@pipeline().TriggerTime"),
        Example(_SINCE, pipeline(run(since="toTimestamp('@{utcNow()}')")), at="toTimestamp('@{utcNow()}')"),
        Example(
            taking("day as date"),
            pipeline(run(day="@addDays(utcNow(), -1)")),
            at="@addDays(utcNow(), -1)",
            says="toDate(left('@{addDays(utcNow(), -1)}', 10))",
        ),
        Example(
            _SINCE,
            pipeline(run(since="toTimestamp('2025-01-31 08:00:00.1234567')")),
            at="toTimestamp('2025-01-31 08:00:00.1234567')",
            says="three",
        ),
    )
    good = lambda: (
        Example(_SINCE, pipeline(run(since=_converted("pipeline().TriggerTime")))),
        Example(_SINCE, pipeline(run(since="toTimestamp('@{utcNow('yyyy-MM-dd HH:mm:ss.fff')}')"))),
        Example(taking("since as string"), pipeline(run(since="'@{utcNow()}'"))),
    )

    def check_activity(self, activity: Activity) -> Findings:
        for argument in flow_arguments(activity):
            if problem := timestamp_problem(argument):
                message = f"The time for '{argument.name}' {problem}."
                yield self.finding(argument.node.location, message, help=_cure(argument), subject=argument.name)


def _cure(argument: FlowArgument) -> str:
    holes, expression = argument.template.terms, argument.node.expression
    is_date = argument.declaration.type == "date"
    if expression and len(holes) == 1 and _is_precise_time(holes[0]):
        time = expression.text[holes[0].start : holes[0].end]
        return f"Write toDate(left('@{{{time}}}', 10))." if is_date else f"Write {_converted(time)}."
    if is_date:
        return "Convert the text with toDate(), in the form 'yyyy-MM-dd'."
    return "Convert the text with toTimestamp(), in the form 'yyyy-MM-dd HH:mm:ss.SSS'."


def timestamp_problem(argument: FlowArgument) -> str | None:
    template = argument.template
    is_precise = bool(template.terms) and all(map(_is_precise_time, template.terms))
    is_bare = (is_precise and template.text.strip("'") == HOLE) or re.match(r"\d{4}-\d\d-\d\d[T ]", template.text)
    if is_bare and argument.declaration.type in ("timestamp", "date"):
        return "is text that the data flow does not convert by itself"
    for call in (it for it in argument.calls if it.key == "totimestamp"):
        text, format, *_ = [it.value or "" if isinstance(it, tree.String) else "" for it in call.children] + ["", ""]
        if (text == HOLE_NAME and is_precise) or re.search(r":\d\d\.\d{4}", text) or "SSSS" in format:
            return "has more than the three fractional digits that a data flow can read"
    return None


def _is_precise_time(term: Term) -> bool:
    if isinstance(term, Call) and writes_date(term):
        # Without a format, a date function gives seven fractional digits.
        format = argument_named(term, "format")
        return not format or bool(re.search(r"^[oO]$|ffff", str(getattr(format, "value", ""))))
    return isinstance(term, Access) and (term.member or "").lower() == "triggertime"
