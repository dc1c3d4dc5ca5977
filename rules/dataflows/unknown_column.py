from adflint.analysis.dataflows.columns import KEYWORDS, StreamColumns
from adflint.analysis.dataflows.script import FlowScript, script_of
from adflint.api import DataFlow, Example, Findings, Rule, Severity, once
from adflint.dataflows import tree
from adflint.dataflows.functions import DataType
from adflint.dataflows.types import comparisons
from adflint.spelling import nearest

from ._examples import SOURCE, flow

_ADD_IT = "Add it to the projection, or read it with byName() and convert it, as in toString(byName('name'))."
_QUOTE_IT = "Put single quotes around text, and a $ before the name of a parameter."
_REFUNDS = "source(output(id as integer)) ~> refunds"
_DRIFTING = "source(output(id as integer), allowSchemaDrift: true) ~> orders"


class UnknownColumn(Rule):
    """A data flow expression names a column that its stream does not have.

    The run fails, saying that the column is unavailable. An expression can name only the columns of the source's
    projection and those added since. Schema drift does not change that: a drifted column passes through, but is read
    only with `byName('name')` or a pattern. Nothing is reported after a source without a projection, a column
    pattern, a pivot or a flowlet.

    Text without quotes is read as a column too, also in a setting such as a source's folder, where there are none.
    A name that both sides of a join or lookup have must say which is meant, as in `orders@id`.
    """

    name = "unknown-column"
    severity = Severity.WARNING
    once_per_subject = True
    bad = lambda: (
        Example(flow(SOURCE, "orders filter(amuont > 0) ~> paid"), at="amuont", says="'amount'"),
        Example(flow(SOURCE, "orders select(mapColumn(id)) ~> ids", "ids sort(asc(amount)) ~> sorted"), at="amount"),
        Example(flow(_DRIFTING, "orders filter(tax > 0) ~> taxed"), at="tax", says="byName"),
        Example(
            flow("source(output({unit price} as double)) ~> orders", "orders filter(unit_price > 0) ~> priced"),
            at="unit_price",
            says="'{unit price}'",
        ),
        Example(flow("source(output(state as string)) ~> a", "a filter(state == paid) ~> b"), at="paid", says="'paid'"),
        Example(flow("source(folderPath: (monthly/2025)) ~> orders"), at="monthly", says="quotes"),
        Example(flow("parameters{ region as string (north) }", SOURCE), at="north", says="quotes"),
        Example(flow("source(output({} as string)) ~> a", "a filter(id > 0) ~> b"), at="id", says="Import"),
        Example(flow(SOURCE, _REFUNDS, "orders, refunds join(orders@id == id) ~> pairs"), at="id", says="orders@id"),
        Example(flow(SOURCE, "orders filter(sales@id > 0) ~> some"), at="sales@id", says="stream"),
        Example(flow(SOURCE, "orders sink(keys: ['id'], mapColumn(code = id)) ~> target"), at="'id'", says="mapping"),
    )
    good = lambda: (
        Example(flow(SOURCE, _REFUNDS, "orders, refunds join(orders@id == refunds@id) ~> a", "a sort(amount) ~> b")),
        Example(flow(SOURCE, _REFUNDS, "orders, refunds join(true()) ~> a", "a sink(mapColumn(id)) ~> b")),
        Example(flow(SOURCE, _REFUNDS, "orders, refunds union(byName: true) ~> a", "a filter(id > 0) ~> b")),
        Example(flow(SOURCE, "orders sink(keys: ['id'], mapColumn(amount, each(match(true())))) ~> target")),
        Example(flow("parameters{ key as string (toString(id)), full as boolean (true) }", SOURCE)),
        Example(flow("source(folderPath: ('monthly/2025'), container: (__container__)) ~> orders")),
        Example(flow("source(output(code as string), systemColumns: true) ~> a", "a filter(_ts > 0 && id != '') ~> b")),
        Example(flow(SOURCE, "orders filter(amount > 0) ~> paid")),
        Example(flow("source(allowSchemaDrift: true) ~> orders", "orders filter(total > 0) ~> paid")),
        Example(flow(SOURCE, "orders derive(each(match(name != ''), $$ + '2' = $$)) ~> a", "a filter(id2 > 0) ~> b")),
        Example(flow(SOURCE, "orders derive(x = @(y = ID), z = byName('tax'), n = null) ~> wide")),
        Example(flow(_DRIFTING, "orders filter(toDouble(byName('tax')) > 0) ~> taxed")),
        Example(flow(SOURCE, "orders derive(part = id % 4, partitionBy('key', 0, part)) ~> parted")),
        Example(flow(SOURCE, "orders, orders join(true(), scoreColumn: 'score') ~> a", "a filter(score > 9) ~> b")),
        Example(flow("source(output(id as long), rowUrlColumn: $name) ~> a", "a filter(file != '') ~> b")),
    )

    def check_data_flow(self, flow: DataFlow) -> Findings:
        script = script_of(flow)
        for statement, column, columns in script.columns.unresolved():
            if column.key in columns:
                message = f"Two columns '{column.name}' reach '{statement.name}', one from each side of a join."
                origin = script.statement_of(columns[column.key].definition) or statement
                help = f"Name the stream that it comes from, as in {origin.name}@{script.source(column)}."
                yield self.finding(script.at(column.span), message, help=help, subject=column.name)
                continue
            guess = nearest(column.name, (it.definition.name for it in columns.values()))
            if guess and not guess.isidentifier():
                guess = f"{{{guess}}}"
            yield self.finding(
                script.at(column.span),
                f"No column '{column.name}' reaches '{statement.name}'.",
                help=f"Did you mean '{guess}'?" if guess else _cure(column, columns, flow),
                subject=column.name,
                # Names that resemble no column mostly come of one projection that is out of date.
                cause="" if guess else flow.name,
            )
        # The columns that come out of a flowlet may bear the names of its own streams.
        for column in script.all(tree.Column) if script.streams.sound and not script.statements("compose") else ():
            if column.stream and column.stream.lower() not in script.streams.by_name:
                message = f"'{column.name}' is read from stream '{column.stream}', which {flow.label} does not have."
                help = "Name the stream that the column comes from, or leave the stream out."
                yield self.finding(script.at(column.span), message, help=help, subject=column.stream)
        for statement in script.statements("source", "sink"):
            yield from self._check_settings(statement, script)
        yield from self._check_defaults(script)

    def _check_defaults(self, script: FlowScript) -> Findings:
        """A default may be an expression on columns, so only a word that no transformation names is reported."""
        for parameter in script.tree.parameters:
            word = _first_word(parameter.children[0], script) if parameter.children else None
            if word and not any(it.key == word.key and script.statement_of(it) for it in script.all(tree.Column)):
                message = f"The default of '{parameter.name}' reads '{word.name}' as a column, which no stream has."
                yield self.finding(script.at(word.span), message, help=_QUOTE_IT, subject=word.name)

    def _check_settings(self, statement: tree.Statement, script: FlowScript) -> Findings:
        for option in statement.options:
            # Only in brackets is a setting an expression.
            if isinstance(option.children[0], tree.Bracketed) and (word := _first_word(option, script)):
                message = f"'{word.name}' is read as a column, but the setting '{option.name}' can read none."
                yield self.finding(script.at(word.span), message, help=_QUOTE_IT, subject=word.name)
        keys, mapping = statement.option("keys"), statement.clause("mapColumn")
        mapped = {column.key for column in script.columns.written(statement)} if keys and mapping else set()
        for key in keys.children if keys and mapping and len(mapped) == len(mapping.children) > 0 else ():
            name = key.value if isinstance(key, tree.String) else None
            if name and name.lower() not in mapped:
                message = f"Sink '{statement.name}' has the key '{name}', but maps no column of that name."
                help = "Add the column to the sink's mapping, or choose a key that is in it."
                yield self.finding(script.at(key.span), message, help=help, subject=name)


def _first_word(element: tree.Element, script: FlowScript) -> tree.Column | None:
    word = next((it for it in element.all(tree.Column) if it.key not in KEYWORDS), None)
    return None if word and script.flow.conventions.is_unknown(script.source(element)) else word


def _cure(column: tree.Column, columns: StreamColumns, flow: DataFlow) -> str:
    if "" in columns:
        return "Import the source's projection again: it has a column without a name."
    if column in _compared_with_text(flow):
        return f"If it is text, write '{column.name}'. If not: {_ADD_IT}"
    return _ADD_IT


@once
def _compared_with_text(flow: DataFlow) -> set[tree.Element]:
    script = script_of(flow)
    found = (comparison for operation in script.all(tree.Operation) for comparison in comparisons(operation))
    return {right for left, _, right in found if script.type_of(left) is DataType.STRING}
