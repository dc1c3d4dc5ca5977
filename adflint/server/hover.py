"""What is known of the part of an expression under the cursor."""

import json
import re
from collections.abc import Iterator
from typing import NamedTuple

from adflint.analysis.secrets.written import holds_secret
from adflint.analysis.types.scope import checked
from adflint.analysis.values.queries import value_of_term
from adflint.engine.masking import masker_for
from adflint.expressions.functions import FUNCTIONS
from adflint.expressions.tree import Call, Literal, Term, Text
from adflint.expressions.values import UNKNOWN
from adflint.findings import Span
from adflint.model import Activity, Declaration, Expression, read_at
from adflint.reports.markdown import fenced
from adflint.reports.safety import inert
from adflint.server.cursor import Cursor
from adflint.server.definition import declaration_read_by

_LONGEST_VALUE = 400
_MOST_VALUES = 6


class Section(NamedTuple):
    """`prose` is adflint's own. Text from a repository goes in `code` alone."""

    prose: str
    code: tuple[str, ...] = ()


def hover(cursor: Cursor) -> tuple[list[Section], Span] | None:
    """Return what to show, and the range of the file that it is about."""
    expression = cursor.expression
    if expression is None or (index := cursor.index_in(expression)) is None:
        return None
    if expression.term is None:
        calls = re.finditer(r"(?<![\w.])\w+(?=\s*\()", expression.text)
        name = next((call for call in calls if call.start() <= index <= call.end()), None)
        sections = list(_function(name[0])) if name else []
        return (sections, cursor.span_of(expression.at(name.span()))) if name and sections else None
    term = _term_at(expression.term, index)
    sections = [*_function(term.name)] if isinstance(term, Call) else []
    sections += [*_facts(expression, term, "Type"), *_declaration(expression, term)]
    if term is not expression.term:
        sections += _facts(expression, expression.term, "The whole expression")
    return sections, cursor.span_of(expression.at(term.span))


def rendered(sections: list[Section], *, markdown: bool) -> str:
    blocks = []
    for prose, code in sections:
        lines = fenced("text", code) if markdown and code else "\n".join(map(inert, code))
        prose = re.sub(r"[\\`*_\[\]<>&]", r"\\\g<0>", prose) if markdown else prose
        blocks.append("\n".join(filter(None, (prose, lines))))
    return "\n\n".join(blocks)


def _term_at(root: Term, index: int) -> Term:
    """Return the innermost term at an offset. For a literal, that is the term around it."""
    around = (it for it in root.walk() if it.start <= index < it.end and not isinstance(it, Literal | Text))
    return [root, *around][-1]


def _function(name: str) -> Iterator[Section]:
    if function := FUNCTIONS.get(name.lower()):
        signatures = [it.text for it in function.overloads if it.support == "documented"] or [function.signature]
        yield Section("", tuple(signatures))
        yield Section(function.summary + ("" if function.documented else " Data Factory does not document it."))


def _facts(expression: Expression, term: Term, title: str) -> Iterator[Section]:
    known = checked(expression)
    value = known.value_of(term)
    # What is computed from a secret gives it away, however it is spelt.
    is_secret = holds_secret(expression.node)
    if value is not UNKNOWN and not is_secret and (shown := _shown(expression, [value])):
        yield Section(f"{title}: {known.type_of(term).name}, with the value", shown)
        return
    yield Section(f"{title}: {known.type_of(term).name}")
    if value is UNKNOWN and not is_secret and (shown := _shown(expression, value_of_term(expression, term).constants)):
        yield Section("In the runs that the factory itself starts, it is", shown)


def _declaration(expression: Expression, term: Term) -> Iterator[Section]:
    declared = declaration_read_by(expression, read) if (read := read_at(term)) else None
    if isinstance(declared, Activity):
        yield Section("", (masker_for(expression.factory, [expression.resource.path]).message(declared.label),))
    elif isinstance(declared, Declaration) and declared.default:
        is_secret = declared.type == "securestring" or holds_secret(declared.node)
        if not is_secret and (shown := _shown(expression, [declared.default.value])):
            yield Section("Declared with the value", shown)


def _shown(expression: Expression, values: list[object] | None) -> tuple[str, ...]:
    """Return some values as JSON, or nothing if one of them holds a secret of any file."""
    if not values:
        return ()
    masker = masker_for(expression.factory, expression.factory.documents)
    texts = [json.dumps(value, ensure_ascii=False, default=str) for value in values[:_MOST_VALUES]]
    if any(masker.message(text) != text for text in texts):
        return ()
    lines = [text if len(text) <= _LONGEST_VALUE else f"{text[:_LONGEST_VALUE]}…" for text in texts]
    return (*lines, f"… and {len(values) - len(lines)} more") if len(values) > len(lines) else tuple(lines)
