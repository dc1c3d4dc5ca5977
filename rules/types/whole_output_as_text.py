import re
from functools import lru_cache

from adflint.analysis.calls.invocation import argument_at
from adflint.analysis.inert import why_inert
from adflint.analysis.sinks import sinks_of
from adflint.analysis.types.origins import Origin, Part
from adflint.analysis.types.parameter_uses import fills_path
from adflint.analysis.types.scope import checked
from adflint.analysis.values.queries import written_template
from adflint.api import Activity, Call, Example, Expression, Findings, Pipeline, Rule, Severity
from adflint.api.examples import activity, pipeline
from adflint.catalog.languages import Threat
from adflint.expressions.types import OBJECT
from adflint.sql.text import SqlText

_ENDS_AT_OBJECT = r"(?:\.output|\.firstrow|item\(\)|\])\s*[,)}]"


def _querying(query: str, at: str | tuple[()] = ()) -> Example:
    mark = activity(
        "Mark", "Lookup", source={"type": "AzureSqlSource", "sqlReaderQuery": "SELECT MAX(Id) AS Id FROM t"}
    )
    load = activity("Load", "Copy", after="Mark", source={"type": "AzureSqlSource", "sqlReaderQuery": query})
    return Example(pipeline(mark, load), at=at)


class WholeOutputAsText(Rule):
    """A whole output, row or file entry is spliced into a path, a URL or a query's filter.

    It is written out there as JSON, with its braces and the names of its members, where one value was meant.
    """

    name = "whole-output-as-text"
    severity = Severity.WARNING
    bad = lambda: (
        _querying("SELECT * FROM t WHERE Id > @{activity('Mark').output.firstRow}", "activity('Mark').output.firstRow"),
    )
    good = lambda: (
        _querying("SELECT * FROM t WHERE Id > @{activity('Mark').output.firstRow.Id}"),
        _querying("SELECT Note = '@{activity('Mark').output.firstRow}'"),
    )

    def check_pipeline(self, pipeline: Pipeline) -> Findings:
        for expression in pipeline.active_expressions:
            if _may_splice_object(expression.text) and expression.activity:
                yield from self._check(expression, expression.activity)

    def _check(self, expression: Expression, activity: Activity) -> Findings:
        template = written_template(expression.node)
        for hole, at in template.placed_holes():
            if not hole.site or hole.site[1] is expression.term:
                continue
            term = hole.site[1]
            is_converted = isinstance(term, Call) and term.function == "string" and term.children
            given = checked(expression).type_of(term.children[0] if is_converted else term)
            if given.kinds == OBJECT.kinds and (place := _place(expression, activity, template.text[:at])):
                is_whole = isinstance(given.origin, Origin) and given.origin.part is Part.OUTPUT
                example = f", such as .{given.names[0]}" if given.names and not is_whole else ""
                yield self.finding(
                    expression.at(term.span),
                    f"This gives an object, which is written into {place} as JSON.",
                    help=f"Pick the member that holds the value{example}.",
                    advice_because=why_inert(expression.node),
                )


@lru_cache(maxsize=4096)
def _may_splice_object(text: str) -> bool:
    return re.search(_ENDS_AT_OBJECT, text.lower()) is not None


def _place(expression: Expression, activity: Activity, before: str) -> str | None:
    for sink in sinks_of(activity):
        if sink.node.expression is expression:
            if sink.language.threat is Threat.URL and "?" not in before:
                return "a URL"
            is_query = sink.language.threat in (Threat.SQL, Threat.QUERY)
            if is_query and SqlText(before, sink.language.syntax).ends_in_filter:
                return "a query's filter"
    passed = argument_at(activity, expression.node)
    return "a path" if passed and fills_path(*passed) else None
