from adflint.analysis.blank_uses import NEEDED, use_left_blank
from adflint.analysis.calls.invocation import Invocation
from adflint.api import Example, Findings, Related, Resource, Severity
from adflint.api.examples import activity, evaluating, trigger, wait, wrapped

from ._base import CallRule
from ._examples import caller, child

_LOOP = activity("Each", "ForEach", items=wrapped("@pipeline().parameters.tables"), activities=[wait("Work")])
_TABLES = {"tables": "array"}


def _omitting(expression: str, at: str | tuple[()] = ()) -> Example:
    return Example(caller(), child({"day": "string"}, evaluating(expression)), at=at)


def _filtering(query: str, at: str | tuple[()] = ()) -> Example:
    lookup = activity("Read", "Lookup", source={"type": "AzureSqlSource", "sqlReaderQuery": query})
    return Example(caller(), child({"day": "string"}, lookup), at=at)


class MissingPipelineArgument(CallRule):
    """A pipeline is started without a value for a parameter that it cannot run without.

    A trigger or an Execute Pipeline activity may leave out a parameter that has no default, and many do. This is
    reported only where the pipeline then must fail: it loops over the value, reads a member of it, or takes it for a
    number, a boolean or a date, and no condition stands in the way. It is also reported where the value is a URL or a
    part of one, a dataset's container, folder or table, or what a query's filter compares with, in this pipeline or
    in one that it calls, and nothing tests the parameter for a value.
    """

    name = "missing-pipeline-argument"
    severity = Severity.WARNING
    bad = lambda: (
        Example(caller(), child(_TABLES, _LOOP), at="Child"),
        Example(trigger("Nightly", "ScheduleTrigger", starts="Child"), child(_TABLES, _LOOP), at="Child"),
        _omitting("@addDays(pipeline().parameters.day, 1)", at="Child"),
        _omitting("@int(pipeline().parameters.day)", at="Child"),
        _filtering("SELECT * FROM t WHERE Day = '@{pipeline().parameters.day}'", at="Child"),
    )
    good = lambda: (
        _filtering("SELECT * FROM t WHERE Day = '@{coalesce(pipeline().parameters.day, utcNow())}'"),
        _filtering("SELECT * FROM t @{pipeline().parameters.day}"),
        Example(caller(tables="@createArray('orders')"), child(_TABLES, _LOOP)),
        Example(caller(), child({"tables": {"type": "array", "defaultValue": []}}, _LOOP)),
        Example(caller(), child(_TABLES, wait("Try"), _LOOP | wait("Each", after={"Try": "Failed"}) | _LOOP)),
        _omitting("@concat('Day: ', pipeline().parameters.day)"),
        _omitting("@if(empty(pipeline().parameters.day), utcNow(), addDays(pipeline().parameters.day, 1))"),
    )

    def check_names(self, call: Invocation[Resource]) -> Findings:
        started = call.callee.as_pipeline
        if started is None:
            return
        for parameter in call.missing:
            name = parameter.name
            blank = use_left_blank(started, name)
            if blank is None:
                continue
            use, outcome, note = blank.use, f"which is {blank.role}", "This is left blank."
            if blank.role == NEEDED and use.expression.resource is started:
                outcome, note = "and fails without one", "This needs a value."
            yield self.finding(
                call.location,
                f"{started.label} gets no value for parameter '{name}', {outcome}.",
                help="Pass it here, or declare a default.",
                subject=name,
                cause=f"{started.label}/{name}",
                related=[
                    Related("It is declared without a default.", parameter.location),
                    Related(note, use.expression.at(use.read.term.span)),
                ],
            )
