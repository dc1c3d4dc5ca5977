from adflint.analysis.calls.invocation import is_always_passed
from adflint.analysis.types.parameter_uses import is_read
from adflint.api import Example, Findings, Pipeline, Rule, Severity
from adflint.api.examples import File, evaluating, pipeline, trigger, wait

from ._text import code_after


def _with_default(default: str, *others: File, at: str | tuple[()] = ()) -> Example:
    declared = {"day": {"type": "string", "defaultValue": default}}
    return Example(pipeline(evaluating("@pipeline().parameters.day"), parameters=declared), *others, at=at)


class ExpressionAsDefault(Rule):
    """A pipeline parameter's default is an expression.

    Users report that the pipeline then gets the code as text. Let the trigger or the caller pass the value, or leave
    the default empty and compute the fallback where it is used: `if(empty(pipeline().parameters.day), utcNow(), …)`.
    A default that every trigger and caller replaces, or that nothing reads, is not reported.
    """

    name = "expression-as-default"
    severity = Severity.WARNING
    bad = lambda: (
        _with_default("@utcNow()", at="@utcNow()"),
        _with_default("@trigger().startTime", trigger("Nightly", "ScheduleTrigger"), at="@trigger().startTime"),
    )
    good = lambda: (
        _with_default(""),
        _with_default("@oncall"),
        Example(pipeline(wait("Wait"), parameters={"day": {"type": "string", "defaultValue": "@utcNow()"}})),
        _with_default("@utcNow()", trigger("Nightly", "ScheduleTrigger", arguments={"day": "@trigger().startTime"})),
    )

    def check_pipeline(self, pipeline: Pipeline) -> Findings:
        for parameter in pipeline.parameters:
            default = parameter.default.content
            text = default.string
            if "@" in text and any(code_after(r"(?:^@\s*|(?<!@)@\{\s*)", text, (0, len(text)))):
                if is_always_passed(pipeline, parameter.name) or not is_read(pipeline, parameter.name):
                    continue
                message = f"The default of parameter '{parameter.name}' is an expression, which may stay text."
                help = "Pass the value from the trigger or the caller, or compute it in a variable."
                yield self.finding(default.at((0, len(text))), message, help=help, subject=parameter.name)
