"""The texts that are read as JSON, where they are written, and what the values spliced into them are known to be."""

import re
from collections.abc import Container, Iterator
from typing import NamedTuple

from adflint.analysis.sinks import own_sinks, settings_run_by
from adflint.analysis.types.scope import checked
from adflint.analysis.values.forms import Template
from adflint.analysis.values.operations import as_texts
from adflint.analysis.values.queries import plain_text_from, value_of_term, written_template, written_template_of_term
from adflint.analysis.values.taint import Source
from adflint.catalog.languages import JSON_BODY
from adflint.expressions.calls import function_of
from adflint.expressions.json_templates import first_fault
from adflint.expressions.tree import Call, Interpolation, Term
from adflint.expressions.types import BOOL, OBJECT
from adflint.model import OWNER_OF_PARAMETER, Expression, Node, ReadKind, Resource, once, read_at
from adflint.sql.lexer import HOLE, quoted_holes

_MAX_HOPS = 4
"""Through how many variables and parameters a text is followed to where it is read as JSON."""
_PROSE_SOURCES = (Source.EVENT_FILE, Source.EVENT_FOLDER, Source.LISTED_NAME)
_VALUE_END = r"\0*\s*(?:[,}]|\Z)"
_OPENING = r"""\s*(?:\{|\[\s*["'{\[\0])"""


class JsonText(NamedTuple):
    """`node` is the string that holds the text. It `is_body` of a request, or else the argument of `json()`."""

    node: Node
    template: Template
    is_body: bool

    @property
    def opens_as_json(self) -> bool:
        return re.match(_OPENING, self.template.text) is not None


def json_texts(resource: Resource) -> Iterator[JsonText]:
    """Yield a resource's bodies, its arguments of `json()`, and its variables and arguments that become either."""
    bodies = _bodies(resource)
    for node in bodies.values():
        yield JsonText(node, _template(node), is_body=True)
    for expression in resource.active_expressions:
        has_quotes = '"' in expression.text or "''" in expression.text
        if not has_quotes or expression.node.is_unknown or not expression.term:
            continue
        for call in expression.calls:
            # What is wrong with a constant is found by evaluating it.
            if call.function == "json" and len(call.arguments) == 1 and not _is_constant(call.arguments[0]):
                yield JsonText(expression.node, written_template_of_term(expression, call.arguments[0]), is_body=False)
        if expression.node.pointer not in bodies:
            built = JsonText(expression.node, _template(expression.node), is_body=True)
            if built.opens_as_json and (readers := set(_readers(expression, _MAX_HOPS))):
                yield built._replace(is_body="body" in readers)


def _is_constant(term: Term) -> bool:
    return not any(function and function.reads for function in map(function_of, term.walk()))


def _template(node: Node) -> Template:
    expression = None if node.is_unknown else node.expression
    if expression and expression.term:
        return written_template_of_term(expression, _unwrapped(expression.term))
    return written_template(node)


def _unwrapped(term: Term) -> Term:
    """Return the term whose text another merely hands on."""
    while len(term.children) == 1 and (
        isinstance(term, Interpolation) or (isinstance(term, Call) and term.function == "string")
    ):
        term = term.children[0]
    return term


@once
def _bodies(resource: Resource) -> dict[tuple[str | int, ...], Node]:
    """Return the bodies that are written as text and sent as JSON, by their pointers."""
    activities = resource.as_pipeline.active_activities if resource.as_pipeline else ()
    sinks = [*own_sinks(resource), *(sink for activity in activities for sink in settings_run_by(activity))]
    bodies = (it.node for it in sinks if it.language is JSON_BODY and it.node.content.string)
    return {node.content.pointer: node.content for node in bodies if _sends_json(node.parent)}


def _sends_json(request: Node) -> bool:
    if (request["method"] or request["requestMethod"]).text in ("GET", "get") or request["paginationRules"]["body"]:
        return False
    headers = request["headers"] or request["additionalHeaders"]
    content_type = str(headers["Content-Type"].content.value or "json") if headers.is_written_out else ""
    if isinstance(headers.content.value, str):
        stated = re.search(r"(?i)content-type\W+([^\n,]*)", headers.content.value)
        content_type = stated[1] if stated else "json"
    return re.search(r"(?i)(?<!nd)json(?!l)", content_type) is not None


def _readers(expression: Expression, hops: int) -> Iterator[str]:
    """Yield "body" or "json" for each place that reads an expression's whole value as JSON."""
    for resource, kinds, name in _receivers(expression) if hops else ():
        for reader in resource.expressions:
            for read in reader.reads:
                if read.kind in kinds and (read.name or "").lower() == name.lower() and reader.term:
                    if any(call.function == "json" and call.arguments == (read.term,) for call in reader.calls):
                        yield "json"
                    elif _unwrapped(reader.term) is read.term:
                        is_body = reader.node.pointer in _bodies(resource)
                        yield from ["body"] if is_body else set(_readers(reader, hops - 1))


def _receivers(expression: Expression) -> Iterator[tuple[Resource, Container[ReadKind], str]]:
    """Yield the variable or parameter that gets an expression's value: its owner, the kinds of read, and its name."""
    activity = expression.activity
    if activity is None:
        return
    if activity.type == "SetVariable" and activity.settings["value"].expression is expression:
        yield activity.pipeline, (ReadKind.VARIABLE,), activity.variable_written
    for reference in activity.references:
        for argument in reference.arguments if reference.arguments_node.contains(expression.node) else ():
            if argument.node.expression is expression and reference.target:
                yield reference.target, OWNER_OF_PARAMETER, argument.name


class Misquoted(NamedTuple):
    """A spliced term that breaks the JSON with each value that it is known to have. `what` describes those."""

    expression: Expression
    term: Term
    is_quoted: bool
    what: str


def misquoted_holes(template: Template) -> Iterator[Misquoted]:
    """Yield the texts that stand for a value without quotes, and the pieces of JSON that stand within quotes."""
    text = template.text
    quoted = dict(quoted_holes(text, JSON_BODY.syntax))
    for hole, at in template.placed_holes():
        if not hole.site:
            continue
        if token := quoted.get(at):
            frames = [f'{{"a":{token.closer}%s{token.closer}}}', f"[{token.closer}%s{token.closer}]"]
        elif text[max(at - 80, 0) : at].rstrip().endswith(":") and re.compile(_VALUE_END).match(text, at + 1):
            frames = ['{"a":%s}']
        else:
            continue
        what, samples = _samples(*hole.site, is_quoted=token is not None)
        if samples and all(_breaks(frame % sample) for sample in samples for frame in frames):
            yield Misquoted(*hole.site, token is not None, what)


def _breaks(text: str) -> bool:
    fault = first_fault(text, HOLE)
    return fault is not None and not fault.is_forgiven


def _samples(expression: Expression, term: Term, *, is_quoted: bool) -> tuple[str, list[str]]:
    """Return texts that a term gives, and a phrase for them. What is empty or not known is left out."""
    inner = _unwrapped(term)
    kinds = checked(expression).type_of(inner).kinds
    if kinds == BOOL.kinds:
        return "True or False", ["True"]
    if kinds == OBJECT.kinds and not read_at(inner):
        return "an object", ['{"a":"b"}']
    if not is_quoted and plain_text_from(inner):
        return "text", ["text"]
    templates = as_texts(value_of_term(expression, inner)).templates
    texts = [
        "text" if it.lone_hole and it.lone_hole.is_intact and it.lone_hole.origin.source in _PROSE_SOURCES else it.text
        for it in templates
    ]
    if is_quoted:
        return "text with quotes of its own", [text for text in texts if text.strip(HOLE)]
    # Letters that touch a hole may be a part of true, null or 1e9, which the reader allows for.
    known = (text for text in texts if text.strip(f"{HOLE} ") and not text.startswith(HOLE))
    return "text", [text.replace(HOLE, "0") if re.match(r"\s*[^\W\d]", text) else text for text in known]
