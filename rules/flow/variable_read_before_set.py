from adflint.analysis.inert import source_settings_filled_by, why_inert
from adflint.analysis.order.ancestry import is_order_known, may_overlap, runs_before
from adflint.analysis.order.intent import is_parked
from adflint.analysis.order.reachability import can_run
from adflint.analysis.order.variables import (
    has_unknown_writer,
    may_be_set_for,
    variables_read_in,
)
from adflint.api import Activity, Call, Example, Expression, Findings, Pipeline, Read, ReadKind, Related, Rule, Severity
from adflint.api.examples import activity, dataset, evaluating, pipeline, reference, wait
from adflint.expressions.tree import Literal
from adflint.model import Declaration

from .._examples import calling, looking_up

_DAY = {"day": "String"}
_READ = "@variables('day')"
_SET = activity("Set", "SetVariable", variableName="day", value="@utcNow('yyyy-MM-dd')")
_QUERY = activity(
    "Count", "Lookup", source={"sqlReaderQuery": "SELECT 1"}, dataset=reference("Dataset", "Table", name=_READ)
)


class VariableReadBeforeSet(Rule):
    """A variable with no default is read before anything sets it.

    The reader gets an empty value, or races with the activity that sets it, and the run carries on: an empty folder
    name or filter then picks the wrong data. Make the reader depend on the setter, or declare a default.

    A variable that is tested for being blank is an optional setting, and is not reported. Where the empty value makes
    no difference, or may well be meant, as a plain `false` or a blank file name may be, the finding is advice. So
    is a race in which the reader first waits for other work, which the setter does not.
    """

    name = "variable-read-before-set"
    severity = Severity.WARNING
    reads = (ReadKind.VARIABLE,)
    once_per_subject = True
    bad = lambda: (
        Example(pipeline(_SET, evaluating(_READ), variables=_DAY), at="day", says="does not wait"),
        Example(
            pipeline(
                evaluating(_READ, name="Use"), {**_SET, **activity("Set", "SetVariable", after="Use")}, variables=_DAY
            ),
            at="day",
        ),
        Example(pipeline(evaluating(_READ), variables=_DAY), at="day", says="nothing sets"),
        Example(
            pipeline(looking_up("In", name=_READ), variables=_DAY),
            dataset("In", "Json", parameters={"name": "string"}, location={"fileName": "@dataset().name"}),
            at="day",
            says="whole folder",
            as_advice=True,
        ),
        Example(
            pipeline(activity("Job", "DatabricksSparkJar", parameters=[_READ, "full"]), variables=_DAY),
            at="day",
            as_advice=True,
        ),
        Example(
            pipeline(wait("A"), wait("B", "A"), _SET, evaluating(_READ, after={"B": "Skipped"}), variables=_DAY),
            at="day",
            as_advice=True,
        ),
        Example(
            pipeline(
                evaluating("@concat(variables('zone'), variables('day'))"),
                variables={**_DAY, "zone": {"type": "String", "defaultValue": "raw"}},
            ),
            at="day",
            says="settings",
            as_advice=True,
        ),
        Example(
            pipeline(_SET, activity("Ask", "WebActivity"), evaluating(_READ, after="Ask"), variables=_DAY),
            at="day",
            says="no time",
            as_advice=True,
        ),
        Example(pipeline(evaluating(_READ), variables={"day": "Array"}), at="day", as_advice=True),
        Example(pipeline(evaluating(_READ), variables={"day": "Integer"}), at="day", as_advice=True),
        Example(
            pipeline(activity("Ask", "WebActivity", method="GET", body=_READ), variables=_DAY), at="day", as_advice=True
        ),
        Example(
            pipeline(_QUERY, variables=_DAY),
            dataset("Table", "AzureSqlTable", parameters={"name": "string"}, table="@dataset().name"),
            at="day",
            says="overrides",
            as_advice=True,
        ),
    )
    good = lambda: (
        Example(pipeline(_SET, evaluating(_READ, after="Set"), variables=_DAY)),
        Example(pipeline(evaluating("@if(empty(variables('day')), utcNow(), variables('day'))"), variables=_DAY)),
        Example(pipeline(calling("Log", day=_READ), variables=_DAY)),
        Example(pipeline(evaluating(_READ), variables={"day": {"type": "String", "defaultValue": ""}})),
        Example(pipeline(activity("Poll", "Until", activities=[evaluating(_READ), _SET]), variables=_DAY)),
        Example(pipeline(activity("Poll", "Until", expression=_READ, activities=[_SET]), variables=_DAY)),
    )

    def check_read(self, expression: Expression, read: Read) -> Findings:
        reader = expression.activity
        declared = reader.pipeline.variables.get(read.name) if reader else None
        if not reader or not declared or declared.default or declared.node.hides_members:
            return
        if may_be_set_for(declared.name, reader) or not is_order_known(reader) or not can_run(reader):
            return
        # A variable that reads itself has its own finding, and so has an Until that nothing ends.
        if reader.type == "Until" or reader.variable_written == declared.name.lower():
            return
        if has_unknown_writer(reader.pipeline):
            return
        writers = reader.pipeline.writers(declared.name, with_inactive=True)
        if not writers and reader.call and read.term is expression.term:
            return  # Passed on whole to a child pipeline, a variable that is never set serves as a blank argument.
        racing = next((writer for writer in writers if not writer.is_inactive and may_overlap(writer, reader)), None)
        if not racing and _is_tested_for_blank(expression, declared.name):
            return
        doubt = why_inert(expression.node) or (None if racing else _why_blank_is_meant(declared, reader, expression))
        if racing and not doubt and _has_head_start(racing, reader):
            doubt = "The setter takes no time, while the reader first waits for other work."
        if writers and is_parked(reader):
            doubt = "The reader follows only Skipped arrows, so it takes no part in a normal run."
        message, help = _explain(declared.name, reader, writers, racing)
        yield self.finding(
            expression.at(read.span),
            message,
            help=help,
            subject=declared.name,
            related=[Related("It is set here.", writer.location) for writer in writers[:3]],
            advice_because=doubt,
        )


def _has_head_start(setter: Activity, reader: Activity) -> bool:
    """Tell whether the reader waits for all that the setter waits for, and then for work outside the pipeline."""
    activities = reader.pipeline.activities
    awaited = [edge.target for edge in setter.dependencies]
    if setter.block is not reader.block:
        return False
    return any(
        not (it.spec.is_bookkeeping or it.spec.is_container or it.is_inactive)
        and runs_before(it, reader)
        and not runs_before(it, setter)
        and all(earlier and runs_before(earlier, it) for earlier in awaited)
        for it in activities
    )


def _is_tested_for_blank(expression: Expression, name: str) -> bool:
    """Tell whether the expression, or the condition of a container around it, asks if the variable is blank."""
    containers = expression.activity.containers() if expression.activity else ()
    for each in (expression, *(it for container in containers for it in container.expressions)):
        terms = {
            it.term for it in each.reads if it.kind is ReadKind.VARIABLE and (it.name or "").lower() == name.lower()
        }
        if any(_tests_for_blank(call) and not terms.isdisjoint(call.arguments) for call in each.calls):
            return True
    return False


def _tests_for_blank(call: Call) -> bool:
    has_blank = any(isinstance(it, Literal) and it.value in ("", None) for it in call.arguments)
    return call.function in ("empty", "length", "coalesce") or (call.function == "equals" and has_blank)


def _why_blank_is_meant(variable: Declaration, reader: Activity, expression: Expression) -> str | None:
    if variable.type in ("bool", "int"):
        return f"It starts as {'false' if variable.type == 'bool' else '0'}, which may be what is meant."
    if reader.pipeline.writers(variable.name, with_inactive=True):
        return None
    if variable.type == "array":
        return "It stays an empty list, which may be what is meant."
    if len(expression.calls) == 1 and expression.term is expression.calls[0]:
        if reader.type != "Delete" and source_settings_filled_by(reader, expression.node) == {"filename"}:
            return "A blank file name takes the whole folder, which may be what is meant."
        if isinstance(expression.node.pointer[-1], int):
            return "In a list of arguments, a blank may just hold a place."
    if _keeps_settings_in_variables(reader.pipeline):
        return "This pipeline keeps its settings in variables, so this one may be left blank on purpose."
    return None


def _keeps_settings_in_variables(pipeline: Pipeline) -> bool:
    """Tell whether most of the variables that are read are constants."""
    read = [it for it in pipeline.variables if it.name.lower() in variables_read_in(pipeline)]
    constants = [it for it in read if not pipeline.writers(it.name, with_inactive=True)]
    return any(it.default for it in constants) and 2 * len(constants) > len(read)


def _explain(name: str, reader: Activity, writers: list[Activity], racing: Activity | None) -> tuple[str, str]:
    if not writers:
        return f"Variable '{name}' has no default and nothing sets it.", "Set it first, or give it a default."
    if racing:
        message = f"Activity '{reader.name}' reads variable '{name}' but does not wait for '{racing.name}' to set it."
        return message, f"Add a dependency, so that '{racing.name}' runs first."
    if all(writer.is_inactive for writer in writers):
        message = f"Variable '{name}' has no default, and only an inactive activity sets it."
        return message, f"Activate '{writers[0].name}', or give the variable a default."
    return f"Variable '{name}' has no default and is not yet set here.", "Set it earlier, or give it a default."
