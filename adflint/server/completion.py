"""What can be written at the cursor, inside an expression."""

import re
from collections.abc import Iterator

from lsprotocol.types import CompletionItem, TextEdit
from lsprotocol.types import CompletionItemKind as Sort

from adflint.analysis.order.ancestry import has_run_for
from adflint.analysis.types.declared import declared_type
from adflint.analysis.types.scope import HOME_OF_FUNCTION, checked
from adflint.expressions.functions import FUNCTIONS
from adflint.expressions.printer import accessor_of
from adflint.expressions.strings import quote
from adflint.model import Expression, Kind, Node
from adflint.reports.safety import inert
from adflint.server.completion_context import TAKING_A_NAME, CompletionContext, context_after
from adflint.server.coordinates import Lines
from adflint.server.cursor import Cursor, cursor_at
from adflint.server.workspace import Workspace
from adflint.source.edits import escaped

_REST_OF_QUOTED_NAME = re.compile(r"(?:[^',()\]}]|'')*(?='(?!'))")
_COLLECTIONS = {
    Kind.PIPELINE: ("pipeline().parameters", "pipeline().globalParameters", "pipeline().libraryVariables"),
    Kind.DATASET: ("dataset()",),
    Kind.LINKED_SERVICE: ("linkedService()",),
}


def completions(workspace: Workspace, path: str, lines: Lines, offset: int) -> list[CompletionItem]:
    cursor = cursor_at(workspace, path, lines.text, offset)
    if cursor is None or (context := context_after(cursor.string[: cursor.index])) is None:
        return []
    if (expression := cursor.expression) is None:
        # A lone `@` is no expression yet. Whether it can become one here shows once a call stands after it.
        further = cursor_at(workspace, path, f"{lines.text[:offset]}f(){lines.text[offset:]}", offset, is_supposed=True)
        if further is None or (expression := further.expression) is None:
            return []
    find = _names if context.owner in TAKING_A_NAME else _members
    found = find(expression, context.owner) if context.owner else _values(expression)
    items = {it.label: it for it in found if it.label and it.label.isprintable()}
    for name, item in items.items():
        start, end, text = _edit(cursor, context, name)
        item.text_edit = TextEdit(lines.range(cursor.span_in_string((start, end))), escaped(text))
        # Editors match this against what the edit replaces.
        item.filter_text = escaped(cursor.string[start : context.start] + name)
    return list(items.values())


def _edit(cursor: Cursor, context: CompletionContext, name: str) -> tuple[int, int, str]:
    """Return the range of the string to replace, and the text that writes a name there."""
    string, index = cursor.string, cursor.index
    if context.opener == "." and accessor_of(name) != f".{name}":
        return string.rindex(".", 0, context.start), index, accessor_of(name)
    if context.opener not in ("'", "("):
        return context.start, index, name
    if context.opener == "'" and (rest := _REST_OF_QUOTED_NAME.match(string, index)):
        return context.start, rest.end(), quote(name)[1:-1]
    closer = ")" if context.owner in TAKING_A_NAME else "]"
    text = quote(name).removeprefix(context.opener)
    return context.start, index, text if string.startswith(closer, index) else text + closer


def _values(expression: Expression) -> Iterator[CompletionItem]:
    kind = expression.resource.kind
    for collection in _COLLECTIONS.get(kind, ()):
        for it in _members(expression, collection):
            yield CompletionItem(collection + accessor_of(it.label), kind=Sort.Variable, detail=it.detail)
    for function, accessor in (("variables", ""), ("activity", ".output")):
        for it in _names(expression, function):
            yield CompletionItem(f"{function}({quote(it.label)}){accessor}", kind=it.kind, detail=it.detail)
    for key, known in FUNCTIONS.items():
        is_at_home = HOME_OF_FUNCTION.get(key, kind) is kind and (key != "item" or expression.item_source)
        if known.documented and is_at_home:
            yield CompletionItem(known.name, kind=Sort.Function, detail=known.signature, documentation=known.summary)
    yield from (CompletionItem(word, kind=Sort.Keyword) for word in ("true", "false", "null"))


def _names(expression: Expression, function: str) -> Iterator[CompletionItem]:
    if (pipeline := expression.pipeline) and function == "variables":
        yield from (
            CompletionItem(it.name, kind=Sort.Variable, detail=declared_type(it).name) for it in pipeline.variables
        )
    elif pipeline:
        earlier = (it for it in pipeline.active_activities if has_run_for(it, expression))
        yield from (CompletionItem(it.name, kind=Sort.Reference, detail=inert(it.type) or None) for it in earlier)


def _members(expression: Expression, owner: str) -> Iterator[CompletionItem]:
    in_its_place = Expression(Node(expression.resource, expression.node.pointer, f"@{owner}"), expression.activity)
    type = checked(in_its_place).type
    return (CompletionItem(name, kind=Sort.Field, detail=(type.member(name) or type).name) for name in type.names)
