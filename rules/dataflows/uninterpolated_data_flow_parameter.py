from adflint.analysis.dataflows.script import FlowScript, script_of
from adflint.api import DataFlow, Example, Findings, Rule, Severity
from adflint.dataflows import tree
from adflint.spelling import nearest

from ._examples import flow

_NAMING_COLUMNS = {"keys", "rowUrlColumn", "rowFolderUrlColumn"}
_DECLARED = "parameters{ table as string }"


class UninterpolatedDataFlowParameter(Rule):
    """A data flow parameter stands inside a string with single quotes.

    Only a string between double quotes fills in `{$name}`. Between single quotes the text stays as it is written,
    and so does a `$name` that was typed into a setting of a source or sink and not into its expression builder.
    """

    name = "uninterpolated-data-flow-parameter"
    severity = Severity.WARNING
    bad = lambda: (
        Example(flow(_DECLARED, "source(query: 'select * from {$table}') ~> orders"), at="{$table}"),
        Example(flow(_DECLARED, "source(tableName: '$table') ~> orders"), at="$table", says="($table)"),
        Example(flow(_DECLARED, "source(tableName: '$tables') ~> orders"), at="$tables", says="($table)"),
        Example(flow(_DECLARED, "source(wildcardPaths: ['in/$table/*']) ~> orders"), at="$table", says="{$table}"),
    )
    good = lambda: (
        Example(flow(_DECLARED, "source(tableName: ($table), container: '$web') ~> orders")),
        Example(flow(_DECLARED, "source() ~> a", "a sink(keys: ['$table']) ~> b")),
        Example(flow(_DECLARED, 'source(query: ("select * from {$table}")) ~> orders')),
        Example(flow(_DECLARED, "source(query: (\"select '{$table}' as origin\")) ~> orders")),
        Example(flow(_DECLARED, "source(query: (replace('select * from {$table}', '{$table}', $table))) ~> orders")),
    )

    def check_data_flow(self, flow: DataFlow) -> Findings:
        script = script_of(flow)
        if not script.parameters:
            return
        yield from self._check_settings(script)
        # Text that is handed to a function may be a template, or code for expr().
        handed_on = {child for call in script.all(tree.FunctionCall) if call.key != "concat" for child in call.children}
        for string in script.all(tree.String):
            is_plain = script.text[string.start] == "'" and string not in handed_on
            for use in script.matches(r"\{\$(\w+)\}", string) if is_plain else ():
                if use[1] in script.parameters:
                    message = f"'{use[0]}' is not filled in, as its string has single quotes."
                    help = "Open the setting in the expression builder, and put the string in double quotes."
                    yield self.finding(script.at(use.span()), message, help=help, subject=use[1])

    def _check_settings(self, script: FlowScript) -> Findings:
        options = (it for statement in script.statements("source", "sink") for it in statement.options)
        for item in (item for option in options if option.name not in _NAMING_COLUMNS for item in option.items):
            if not isinstance(item, tree.String) or script.text[item.start] != "'":
                continue
            for use in script.matches(r"(?<![\w{$])\$(\w+)", item):
                is_whole = use[0] == item.value
                declared = script.parameters.get(use[1])
                meant = declared.name if declared else nearest(use[1], script.parameters.names) if is_whole else None
                if meant:
                    cure = f"write (${meant})" if is_whole else f"write {{${meant}}} in a string with double quotes"
                    message = f"'{use[0]}' is plain text here, and is not filled in."
                    help = f"Open the setting in the expression builder, and {cure}."
                    yield self.finding(script.at(use.span()), message, help=help, subject=use[1])
