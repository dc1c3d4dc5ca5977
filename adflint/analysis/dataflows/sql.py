"""The SQL that a data flow sends, with an activity's arguments in the place of its parameters."""

from collections.abc import Callable, Iterator

from adflint.analysis.dataflows.arguments import flow_arguments
from adflint.analysis.dataflows.script import FlowScript, script_of, steps_of
from adflint.analysis.values.forms import UNTAINTED, Form, Hole, ValueSet, constant, fragment
from adflint.analysis.values.operations import as_texts, concatenated, text_from
from adflint.analysis.values.queries import value_of
from adflint.analysis.values.taint import Hop
from adflint.analysis.values.transfers import result_of
from adflint.analysis.values.widening import join
from adflint.catalog.languages import ANY_SQL, Language
from adflint.dataflows.tree import Bracketed, Characters, Element, FunctionCall, Operation, ParameterUse, String
from adflint.findings import Location
from adflint.model import Activity, DataFlow

_SQL_OPTIONS = {"query", "preSQLs", "postSQLs"}
_PIECE = r"(?s)\\.|[^\\'\n]+|."
_KEEPS_TEXT = {"toString", "trim", "ltrim", "rtrim", "upper", "lower"}


def flow_statements(flow: DataFlow, caller: Activity | None = None) -> Iterator[tuple[Language, Location, ValueSet]]:
    """Yield each source's `query` and each item of a sink's `preSQLs` and `postSQLs`, with what its text can be."""
    script = script_of(flow)
    given = {it.name.lower(): it for it in (flow_arguments(caller) if caller else ())}

    def parameter(use: ParameterUse) -> ValueSet:
        argument = given.get(use.name.lower())
        if not (argument and argument.declaration.type == "string" and argument.node.expression):
            return UNTAINTED
        value = join(map(_unquoted, as_texts(value_of(argument.node)).forms)).changed(_unescaped)
        passing = Hop(f"It is passed as '{argument.name}' to data flow '{flow.name}'.", argument.node.location)
        return value.through(passing).through(Hop("It reaches SQL here.", script.at(use.span)))

    for statement in script.tree.statements:
        for sql in (sql for option in statement.options if option.name in _SQL_OPTIONS for sql in option.items):
            step = steps_of(flow).get(statement.name)
            store = (step.dataset or step.linked_service) if step else None
            yield store.connector.language if store else ANY_SQL, script.at(sql.span), _text(sql, script, parameter)


def _text(element: Element, script: FlowScript, parameter: Callable[[ParameterUse], ValueSet]) -> ValueSet:
    if isinstance(element, Characters):
        return constant(_placed(element, script))
    if isinstance(element, ParameterUse):
        return parameter(element)
    function = element.name if isinstance(element, FunctionCall) else ""
    if function not in ("iif", "replace", "concatWS") and not _joins_children(element):
        return UNTAINTED
    values = []
    for child in element.children:
        values.append(_text(child, script, parameter))
    if function == "iif":
        return join(values[1:])
    if function == "replace":
        return result_of("replace", *[*values, constant("")][:3])
    if function == "concatWS":
        values = [it for value in values[1:] for it in (values[0], value)][1:]
    return concatenated(values)


def _placed(characters: Characters, script: FlowScript) -> str:
    """Return a run of a string, as text that knows where each piece between its escapes and quotes is written."""
    pieces, done = [], 0
    for match in script.matches(_PIECE, characters):
        length = 1 if match[0][0] == "\\" else len(match[0])
        line, start = script.line_at(match.start())
        piece, start = characters.value[done : done + length], start + len(match[0]) - length
        # A line break is not written as itself, and so has no place.
        pieces.append(fragment(piece, line, start) if line.string.startswith(piece, start) else piece)
        done += length
    return fragment(characters.value, pieces) if done == len(characters.value) else characters.value


def _joins_children(element: Element) -> bool:
    if isinstance(element, FunctionCall):
        return element.name == "concat" or (element.name in _KEEPS_TEXT and len(element.children) == 1)
    if isinstance(element, Operation):
        return set(element.operators) == {"+"}
    return isinstance(element, String) or (isinstance(element, Bracketed) and element.name == "(")


def _unquoted(form: Form) -> ValueSet:
    """An argument is data flow source, so the quotes around it are no part of the parameter's text."""
    parts = list(form.parts)
    first, last = parts[0], parts[-1]
    if isinstance(first, str) and isinstance(last, str) and first.strip()[:1] == last.strip()[-1:] in ("'", '"'):
        parts[0] = first.lstrip()[1:]
        parts[-1] = str(parts[-1]).rstrip()[:-1]
        parts = [part.replace("\\'", "'").replace('\\"', '"') if isinstance(part, str) else part for part in parts]
    return text_from(parts)


def _unescaped(hole: Hole) -> Hole:
    """Backslashes that got a quote through the data flow's own parser are used up by it."""
    left = hole.escapes._replace(backslashed=frozenset(), doubled=hole.escapes.doubled - {"\\"})
    return hole._replace(escapes=left) if hole.escapes.backslashed else hole
