"""Walk a file beside its schema.

Factories repeat themselves: thousands of objects share a few hundred sets of keys, and most settings a few values.
So each is judged once for its place in the schema, and the walk does little more than look verdicts up.
"""

from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from typing import Any

from adflint.analysis.schema.index import Shape, root_shape
from adflint.analysis.schema.judge import judge, judge_expression, judge_keys
from adflint.analysis.schema.problems import Mismatch, SchemaProblem
from adflint.model.node import member
from adflint.source.document import value_at

_REMEMBERED = 8192

_Visitor = Callable[[Any, Shape], list[SchemaProblem]]
"""Returns the problems at and below a value, with pointers from there. The list may be shared."""
_Visitors = dict[type, _Visitor | None]


def validate(kind: str, document: Any) -> list[SchemaProblem]:
    """Return the problems of the JSON of one resource, such as a `pipeline` or a `linked service`."""
    root = root_shape(kind)
    if root is None:
        return []
    visit = _visitors(root).get(type(document), _judge_scalar)
    return [_with_value(problem, document) for problem in visit(document, root)] if visit else []


@cache
def _visitors(shape: Shape) -> _Visitors:
    return _visitors_by_type(shape.always_valid, shape.takes_any_text)


@cache
def _visitors_by_type(always_valid: frozenset[type], takes_any_text: bool) -> _Visitors:
    """None stands for a type that needs no look. One that is left out is judged as a scalar."""
    visitors: _Visitors = {
        dict: _visit_object,
        list: _visit_list,
        str: _visit_text if takes_any_text else _judge_scalar,
    }
    return visitors | dict.fromkeys(always_valid)


def _visit_text(text: str, shape: Shape) -> list[SchemaProblem]:
    """Names seldom repeat, so their verdicts are not worth keeping."""
    return [] if text.strip() else _judge_scalar("", shape)


def _visit_list(items: list[Any], shape: Shape) -> list[SchemaProblem]:
    problems = _judge_list(bool(items), shape)
    if items and shape.type == "array" and (item := shape.element) and (found := _visit_all(enumerate(items), item)):
        return problems + found
    return problems


def _visit_object(node: dict[str, Any], shape: Shape) -> list[SchemaProblem]:
    tag = node.get("type")
    if tag == "Expression" and not shape.is_expression:
        return _judge_wrapper(node, shape)
    if shape.type != "object":
        return _judge_stand_in(str(member(node, "type")), shape)
    if shape.has_variants:
        if shape.may_be_inactive and node.get("state") == "Inactive":
            return []  # It may be incomplete, and is not worth importing jsonschema for.
        shape = shape.variant(node)
    if None in node.values():
        node = {key: value for key, value in node.items() if value is not None}
    if not shape.keys:
        return _visit_all(node.items(), shape.element) if shape.element else []
    problems, members = _plan(tuple(node), shape)
    for key, inner, visitors in members:
        if (visit := visitors.get(type(value := node[key]), _judge_scalar)) and (found := visit(value, inner)):
            problems = problems + _below(key, found)
    return problems


def _visit_all(entries: Iterable[tuple[str | int, Any]], shape: Shape) -> list[SchemaProblem]:
    problems, visitors = [], _visitors(shape)
    for step, value in entries:
        if (visit := visitors.get(type(value), _judge_scalar)) and (found := visit(value, shape)):
            problems += _below(step, found)
    return problems


def _judge_wrapper(wrapper: dict[str, Any], shape: Shape) -> list[SchemaProblem]:
    text = wrapper.get("value")
    if len(wrapper) == 1 or (isinstance(text, str) and not text.strip()):
        return [problem for problem in _judge_scalar("", shape) if problem.kind is Mismatch.BLANK]
    return judge_expression(shape)


@lru_cache(_REMEMBERED)
def _plan(keys: tuple[str, ...], shape: Shape) -> tuple[list[SchemaProblem], list[tuple[str, Shape, _Visitors]]]:
    """Return what is wrong with an object of these keys, and the members to look into."""
    members = [
        (key, inner, _visitors(inner)) for key in keys if (inner := shape.member(key)) and not inner.takes_anything
    ]
    return judge_keys(keys, shape), members


_judge_scalar: _Visitor = lru_cache(_REMEMBERED, typed=True)(judge)


@lru_cache(_REMEMBERED)
def _judge_list(has_items: bool, shape: Shape) -> list[SchemaProblem]:
    return judge([None] * has_items, shape)


@lru_cache(_REMEMBERED)
def _judge_stand_in(tag: str, shape: Shape) -> list[SchemaProblem]:
    """Judge an object in the place of something else, which only its `type` can excuse."""
    return judge({"type": tag}, shape)


def _below(step: str | int, problems: list[SchemaProblem]) -> list[SchemaProblem]:
    return [problem._replace(pointer=(step, *problem.pointer)) for problem in problems]


def _with_value(problem: SchemaProblem, document: Any) -> SchemaProblem:
    # What stands under a misspelt key is beside the point, and must not excuse it.
    pointer = problem.pointer[:-1] if problem.kind is Mismatch.MISSPELT_KEY else problem.pointer
    return problem._replace(value=value_at(document, pointer))
