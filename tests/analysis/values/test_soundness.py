"""What the evaluator computes lies within the abstract value.

The analysis takes a hole to stand between the literal parts, and does not follow a `trim()` or a match of `replace()`
across its edge. So the parameter is never blank, and what is replaced is one character.
"""

import re

from hypothesis import example, given, settings
from hypothesis import strategies as st

from adflint.analysis.values.forms import Constant, Template
from adflint.analysis.values.queries import choices_of, value_of
from adflint.api.examples import evaluating, pipeline
from adflint.expressions.errors import EvaluationError
from adflint.expressions.evaluator import evaluate
from adflint.expressions.strings import quote
from adflint.expressions.values import as_text
from adflint.testing import factory_of

X = "pipeline().parameters.x"
LITERALS = st.text("aB',; ", max_size=4).map(quote)
CHARACTERS = st.sampled_from("aB',").map(quote)


def call(pattern, *arguments):
    return st.tuples(*arguments).map(lambda values: pattern.format(*values))


def longer(texts):
    arrays = st.one_of(
        call("createArray({}, {})", texts, texts),
        call("split({}, {})", texts, CHARACTERS),
        call("union(createArray({}), array({}))", texts, texts),
        call("take(createArray({}, {}), 1)", texts, texts),
    )
    conditions = st.one_of(
        call("equals({}, {})", texts, LITERALS),
        call("not(empty({}))", texts),
        call("contains(createArray({}, {}), {})", LITERALS, LITERALS, texts),
    )
    return st.one_of(
        call("concat({}, {})", texts, texts),
        call("{}({})", st.sampled_from(["toLower", "toUpper", "trim", "string", "base64", "uriComponent"]), texts),
        call("base64ToString(base64({}))", texts),
        call("replace({}, {}, {})", texts, CHARACTERS, texts),
        call("take({}, 2)", texts),
        call("if({}, {}, {})", conditions, texts, texts),
        call("coalesce({}, {})", texts, texts),
        call("{}({})", st.sampled_from(["first", "last", "string"]), arrays),
        call("join({}, {})", arrays, CHARACTERS),
    )


class Run:
    def __init__(self, x):
        self.x = x

    def look_up(self, function, arguments, accesses):
        return {"parameters": {"x": self.x}}, 0


def is_within(result, form):
    if isinstance(form, Constant):
        return form.value == result
    if isinstance(form, Template):
        pattern = "".join(re.escape(part) if isinstance(part, str) else ".*" for part in form.parts)
        return re.fullmatch(pattern, as_text(result), re.DOTALL) is not None
    assert form.is_array
    return isinstance(result, list) and all(any(is_within(item, it) for it in form.rest.forms) for item in result)


@settings(max_examples=300, deadline=None, derandomize=True)
@given(st.recursive(LITERALS | st.just(X), longer, max_leaves=8), st.text("xY", min_size=1, max_size=3))
@example(f"trim(concat(' a', {X}, 'B '))", "x")
def test_a_concrete_result_lies_within_the_abstract_value(code, x):
    model = factory_of(pipeline(evaluating(f"@{code}"), parameters={"x": "string"})).pipelines.get("Load")
    (expression,) = model.activities.get("Use").expressions
    try:
        result = evaluate(expression.term, Run(x))
    except EvaluationError:
        return
    value, choices = value_of(expression.node), choices_of(expression.node)
    assert not value.is_complete or any(is_within(result, form) for form in value.forms)
    assert choices is None or result in choices
    # The only way for an x or a y to get into the result is the parameter, unless an encoding writes one.
    if re.search("[xyXY]", as_text(result)) and "base64" not in code:
        assert value.holes()
