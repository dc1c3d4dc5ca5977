import re

from adflint.analysis.inert import why_inert
from adflint.analysis.types.parameter_uses import fills_path
from adflint.api import Example, Expression, Findings, Reference, Resource, Rule, Severity
from adflint.api.examples import activity, dataset, pipeline, wrapped
from adflint.catalog.activities import ActivityRole
from adflint.expressions.tree import Interpolation, Text

from .._examples import looking_up
from ._faults import replacing

_FILES = dataset("Files", "Json", parameters={"folder": "string"}, location={"folderPath": "@dataset().folder"})
_QUOTED = r"'(?:[^'@]|@\{[^{}]*\})+'"
_OF_A_RUN = r"(?i)'\)\.(?!output\.(?:firstRow|value|resultSets))|pipeline\(\)\.(?!\w*(?:parameters|variables))"
"""Reads how a run went, and not its data."""
_OF_ONE_LINE = frozenset({"parameters", "storedProcedureParameters", "baseParameters", "location", "url"})


def _saving(value: str, at: str | tuple[()] = (), *, as_advice: bool = False) -> Example:
    arguments = {"Run": {"value": wrapped(value), "type": "String"}}
    return Example(
        pipeline(activity("Save", "SqlServerStoredProcedure", storedProcedureParameters=arguments)),
        at=at,
        as_advice=as_advice,
    )


class StrayCharacters(Rule):
    """Quotes around a path, or a line break after `@{…}`, become a part of the value.

    Outside an expression every character counts. So `'in/daily'` names a folder with quotes in its name, and a
    pasted line break after `@{…}` ends up in the argument, the path or the URL, where it no longer matches anything.
    In an error or a count that is passed to a procedure, it is advice.
    """

    name = "stray-characters"
    severity = Severity.WARNING
    bad = lambda: (
        Example(pipeline(looking_up("Files", folder=wrapped("'in/daily'"))), _FILES, at="'in/daily'"),
        _saving("@{pipeline().parameters.table}\n", at="\n"),
        _saving("@{activity('Load').error.message}\n", at="\n", as_advice=True),
    )
    good = lambda: (
        Example(pipeline(looking_up("Files", folder="in/daily")), _FILES),
        _saving("@{pipeline().RunId}"),
        _saving("@pipeline().RunId\n"),
        _saving("Run:\n@{pipeline().RunId}\n"),
    )

    def check_resource(self, resource: Resource) -> Findings:
        for expression in resource.active_expressions:
            term = expression.term
            if type(term) is Interpolation and len(term.parts) == 2 and isinstance(term.parts[1], Text):
                yield from self._check_tail(expression, term.parts[1])

    def _check_tail(self, expression: Expression, tail: Text) -> Findings:
        activity, pointer = expression.activity, expression.node.pointer
        if not tail.value.isspace() or "\n" not in tail.value or _OF_ONE_LINE.isdisjoint(pointer):
            return
        if isinstance(pointer[-1], int) or (activity and activity.spec.role is ActivityRole.DATA_FLOW):
            return  # These are parts of a command line, or code.
        is_logged = "storedProcedureParameters" in pointer and re.search(_OF_A_RUN, expression.text) is not None
        location = expression.at(tail.span)
        yield self.finding(
            location,
            "The line break after @{...} becomes a part of the value.",
            help="Remove it.",
            fix=replacing(location, "", "Remove the line break", certain=True),
            advice_because="In a log it does little harm." if is_logged else why_inert(expression.node),
            cause="logged" if is_logged else "",
        )

    def check_reference(self, reference: Reference) -> Findings:
        arguments = reference.arguments_node
        for name, value in arguments.value.items() if arguments.value and reference.has_known_arguments else ():
            text = value.get("value") if type(value) is dict else value
            if type(text) is str and text[:1] == "'" and re.fullmatch(_QUOTED, text) and fills_path(reference, name):
                node = arguments[name].content
                location = node.at((0, len(text)))
                yield self.finding(
                    location,
                    "These quotes become a part of the path, since they stand outside an expression.",
                    help="Remove the first and the last.",
                    subject=name,
                    fix=replacing(location, text[1:-1], "Remove the quotes", certain=True),
                    advice_because=why_inert(node),
                )
