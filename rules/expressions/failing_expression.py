from adflint.analysis.order.intent import runs_conditionally
from adflint.api import Call, Example, Expression, Findings, Severity
from adflint.api.examples import activity, evaluating, pipeline, wait
from adflint.expressions.calls import calls_reading, may_skip, writes_date
from adflint.expressions.checker import Problem, check
from adflint.expressions.errors import ProblemKind
from adflint.expressions.tree import Literal, Term

from ._dates import sample_results
from ._faults import ProblemRule, showing


class FailingExpression(ProblemRule):
    """An expression fails in every run that reaches it, because of its constants.

    adflint evaluates whatever depends on no parameter, activity, clock or chance. A parameter's default is no constant,
    since a caller can replace it. To fail a run on purpose, use a Fail activity, which can say why.
    A failure that looks deliberate, such as `div(1, 0)` in a branch, is advice.
    """

    name = "failing-expression"
    severity = Severity.ERROR
    problem = ProblemKind.VALUE
    functions = ("int", "float")
    bad = lambda: (
        showing("@substring('2025', 2, 4)", at="substring('2025', 2, 4)"),
        showing("@json('{mode: full}')", at="'{mode: full}'", says="not JSON"),
        showing("@div(pipeline().parameters.rows, 0)", at="0", rows="int"),
        showing("@int(utcNow('yyyy-MM-dd'))", at="utcNow('yyyy-MM-dd')", says="digits"),
        showing("@int(startOfDay(utcNow()))", at="startOfDay(utcNow())"),
        showing("@div(1, 0)", at="0"),
        Example(
            pipeline(activity("If", "IfCondition", ifTrueActivities=[evaluating("@string(div(1, 0))")])),
            at="0",
            says="Fail activity",
            as_advice=True,
        ),
        Example(
            pipeline(evaluating("@if(empty(pipeline().GroupId), int('No group is set'), 1)")),
            at="'No group is set'",
            as_advice=True,
        ),
        Example(
            pipeline(wait("Load"), activity("End", "Wait", after={"Load": "Failed"}, waitTimeInSeconds="@int('x')")),
            at="'x'",
            says="Fail activity",
            as_advice=True,
        ),
    )
    good = lambda: (
        showing("@substring('2025', 2, 2)"),
        showing("@int('#{batchSize}#')"),
        showing("@int(utcNow('yyyyMMdd'))"),
        showing("@float(utcNow('ss.fff'))"),
    )

    def help_if_deliberate(self, expression: Expression, problem: Problem) -> str | None:
        if help := super().help_if_deliberate(expression, problem):
            return help
        call = problem.term
        if not isinstance(call, Call) or not all(isinstance(argument, Literal) for argument in call.arguments):
            return None
        is_division = call.function in ("div", "mod")
        is_message = call.function in ("int", "float", "bool") and _is_message(call.arguments[0])
        is_assertion = (is_division or is_message) and _is_behind_test(expression, call)
        if is_assertion or (is_division and expression.activity and runs_conditionally(expression.activity)):
            return "Fail the run with a Fail activity, which can say why; an If Condition around it can hold the test."
        return None

    def check_call(self, expression: Expression, call: Call) -> Findings:
        inner = call.arguments[0] if len(call.arguments) == 1 else None
        samples = sample_results(expression, inner) if isinstance(inner, Call) and writes_date(inner) else ()
        if inner and samples and all(check(Call("float", (Literal(text, 0, 0),), 0, 0)).problems for text in samples):
            message = f"{call.name}() cannot read this date as a number."
            help = "Give the date a format of digits alone, such as 'yyyyMMdd', or use ticks()."
            yield self.finding(expression.at(inner.span), message, help=help, subject=call.function)


def _is_behind_test(expression: Expression, call: Call) -> bool:
    """Tell whether the call is in a branch of an if() whose condition reads the run."""
    choices = (it for it in expression.calls if it.function == "if" and may_skip(call, [it]))
    return any(calls_reading("scope", it.arguments[0].walk()) for it in choices)


def _is_message(term: Term) -> bool:
    return isinstance(term, Literal) and isinstance(term.value, str) and term.value[:1].isalpha()
