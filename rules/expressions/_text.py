"""Finding what looks like an expression in text that the service does not evaluate."""

import re
from collections.abc import Iterator

from adflint.analysis.dataflows.arguments import flow_arguments
from adflint.analysis.values.queries import written_template
from adflint.api import Call, Node, Resource, once
from adflint.catalog.activities import ActivityRole
from adflint.expressions.calls import calls_reading
from adflint.expressions.errors import ExpressionSyntaxError
from adflint.expressions.functions import FUNCTIONS
from adflint.expressions.parser import MAX_LENGTH, parse
from adflint.expressions.tree import Interpolation, Term, Text
from adflint.findings import Span

READ_OF_RUN = r"(?:pipeline|dataset|item)\(\)\.\w|variables\('|activity\('"
_STRING_OR_BRACKET = r"'[^']*'|[()\[\]]"
# In `@item().name.csv`, the last name is meant as text.
_DOTTED_NAMES = r"(?:\??\.(?!(?i:csv|json|parquet|txt|xml|xlsx|zip|gz|avro)\b)[^\W\d]\w*)*"


@once
def unevaluated(resource: Resource) -> tuple[tuple[Node, Span], ...]:
    """Return the stretches of text that hold a parenthesis, in the places where an expression could stand."""
    activities = resource.as_pipeline.active_activities if resource.as_pipeline else ()
    whole = resource.own_plain_texts + [node for activity in activities for node in activity.plain_texts]
    found = [(node, (0, len(node.string))) for node in whole if not node.string.startswith("@@")]
    for expression in resource.active_expressions:
        if type(expression.term) is Interpolation:
            parts = expression.term.parts
            found += [(expression.node, part.span) for part in parts if isinstance(part, Text) and "(" in part.value]
    return tuple(found)


def as_expression(code: str) -> Term | None:
    """Return the tree of code that would be an expression after an `@`, and calls only documented functions."""
    name = re.match(r"\w+(?=\s*\()", code)
    if name is None or not _is_documented(name[0].lower()):
        return None
    try:
        term = parse(f"@{code}")
    except ExpressionSyntaxError:
        return None
    return term if all(_is_documented(part.function) for part in term.walk() if isinstance(part, Call)) else None


def looks_like_code(text: str) -> bool:
    """Tell whether text starts as an expression whose `@` is missing or astray, which is a mistake of its own."""
    return re.match(r"\s*(@|\w+\()", text) is not None or _starts_in_bare_braces(text)


def _starts_in_bare_braces(text: str) -> bool:
    return text.lstrip().startswith("{") and any(in_bare_braces(text, (0, len(text))))


def in_bare_braces(text: str, span: Span) -> Iterator[tuple[int, int, int]]:
    """Yield what `code_after` does for each expression of the pipeline in braces that have no `@` before them."""
    for brace, start, end in code_after(r"(?<![@${])\$?\{ *", text, span) if "{" in text else ():
        term = as_expression(text[start:end])
        if term and is_of_pipelines(term) and text.startswith("}", end):
            yield brace, start, end


def _is_faulty_code(code: str) -> bool:
    """Tell whether text starts with a call and reads the run or the clock, though it would not parse after an `@`."""
    names = [name.lower() for name in re.findall(r"(?<![\w@])(\w+)\(", code)]
    if not re.match(r"\w+\(", code) or not _is_documented(names[0]) or re.search(r"@\w+\(", code):
        return False
    return any(name in FUNCTIONS and FUNCTIONS[name].reads in ("scope", "clock") for name in names)


def lacks_at_sign(node: Node) -> bool:
    """Tell whether all of a plain text is meant as an expression of the pipeline."""
    code = node.string.strip()
    if not re.match(r"\w+\s*\(", code):
        return False
    term, activity = as_expression(code), node.resource.activity_at(node.pointer)
    if activity and activity.spec.role is ActivityRole.DATA_FLOW:
        # Its arguments are wrapped too, but are in its own language, which has its own way to read the clock.
        is_flow_code = any(it.tree and it.node.pointer == node.pointer for it in flow_arguments(activity))
        return term is not None and (calls_reading("scope", term.walk()) if is_flow_code else is_of_pipelines(term))
    is_wrapped = node.parent.content.pointer == node.pointer
    return (is_wrapped or is_of_pipelines(term)) if term else (is_wrapped and _is_faulty_code(code))


def reads_run_as_text(node: Node) -> bool:
    """Tell whether a setting holds a reading of the run that is not evaluated, which is a mistake of its own."""
    return lacks_at_sign(node) or re.search(READ_OF_RUN, written_template(node).literal) is not None


def is_code_left_as_text(node: Node) -> bool:
    """Tell whether a constant is surely an expression that is not evaluated. `count(*)` only looks like one."""
    text = node.text
    if text is None:
        return False
    return reads_run_as_text(node.content) or _starts_in_bare_braces(text) or bool(re.match(r"\s+@\w+\(", text))


def is_of_pipelines(term: Term) -> bool:
    """Tell whether it reads the run or the clock, which no SQL or data flow code does by these names."""
    return calls_reading("scope", term.walk()) or calls_reading("clock", term.walk())


def _is_documented(function: str) -> bool:
    return function in FUNCTIONS and FUNCTIONS[function].documented


def code_after(marker: str, text: str, span: Span) -> Iterator[tuple[int, int, int]]:
    """Yield the start of each match of `marker` that a well-formed call follows, and that call's start and end."""
    position = span[0]
    for found in re.compile(rf"{marker}(?=(\w+)\()").finditer(text, *span):
        if found.start() >= position and _is_documented(found[1].lower()):
            end = found.end() + _length_of_call(text[found.end() : min(span[1], found.end() + MAX_LENGTH)])
            if as_expression(text[found.end() : end]):
                position = end
                yield found.start(), found.end(), end


def _length_of_call(text: str) -> int:
    """Return the length of the call that the text starts with, with its accessors."""
    depth = 0
    for token in re.finditer(_STRING_OR_BRACKET, text):
        depth += (token[0] in "([") - (token[0] in ")]")
        if depth == 0:
            names = re.compile(_DOTTED_NAMES).match(text, token.end())
            end = names.end() if names else token.end()
            if not text.startswith(("[", "?["), end):
                return end
    return 0
