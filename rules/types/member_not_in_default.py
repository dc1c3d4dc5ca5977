from adflint.analysis.calls.graph import calls_to, may_get_from_unresolved_call
from adflint.analysis.types.stray_members import asks_for
from adflint.api import Call, Example, Findings, Pipeline, ReadKind, Related, Rule, Severity
from adflint.api.examples import File, activity, evaluating, pipeline, wrapped
from adflint.expressions.tree import Access, Term
from adflint.model import Declaration, Expression, read_at
from adflint.model.node import member
from adflint.source.document import Json
from adflint.spelling import member_key

from .._examples import calling

_SAMPLE = "Nothing here starts the pipeline, so the default may be only a sample."


def _looping(expression: str, *callers: File, at: str | tuple[()] = ()) -> Example:
    loop = activity(
        "Each", "ForEach", items=wrapped("@pipeline().parameters.jobs"), activities=[evaluating(expression)]
    )
    jobs = {"type": "array", "defaultValue": [{"source": {"table": "orders"}}, {"source": {}, "filter": "1 = 1"}]}
    return Example(pipeline(loop, parameters={"jobs": jobs}), *callers, at=at)


class MemberNotInDefault(Rule):
    """A member is read that a parameter's default lacks, and nothing passes another value.

    The default is an object, or a list of objects of which none has the member. So the expression fails in every run
    that is not given another value by hand or from outside the factory. For an object in a pipeline that nothing
    starts, this is advice.
    """

    name = "member-not-in-default"
    severity = Severity.WARNING
    cross_file = True
    bad = lambda: (_looping("@item().table", at="table"), _looping("@item().source.tabel", at="tabel"))
    good = lambda: (
        _looping("@item().source.table"),
        _looping("@item()?.table"),
        _looping("@item().table", pipeline(calling("Load", jobs=[{"table": "orders"}]), name="Main")),
    )

    def check_pipeline(self, pipeline: Pipeline) -> Findings:
        fixed = {it.name.lower(): it for it in pipeline.parameters if _has_members(it) and _keeps_default(it, pipeline)}
        for expression in pipeline.active_expressions if fixed else ():
            if expression.activity:
                yield from self._check(expression, fixed)

    def _check(self, expression: Expression, fixed: dict[str, Declaration]) -> Findings:
        for access in expression.term.walk() if expression.term else ():
            if not isinstance(access, Access) or access.optional or not (name := access.member):
                continue
            parameter, owners = _known(expression, access.target, fixed)
            if parameter and owners and all(_lacks(it, name) for it in owners) and not _is_guarded(expression, name):
                yield self.misspelling(
                    expression.at(access.name_span),
                    f"The default of '{parameter.name}' has no member '{name}' here, and no caller replaces it.",
                    name,
                    [key for owner in owners for key in owner],
                    otherwise="Read a member that it has, or add this one to the default.",
                    related=[Related("This is the default.", parameter.default.location)],
                    cause=f"{expression.resource.label}/{parameter.name}/{name.lower()}",
                    advice_because=_SAMPLE if _may_be_sample(parameter) else None,
                )


def _is_guarded(expression: Expression, name: str) -> bool:
    around = expression.activity.containers() if expression.activity else ()
    conditions = (it.settings[it.spec.condition].expression for it in around if it.spec.condition)
    return any(asks_for(it, name) for it in (expression, *conditions) if it)


def _may_be_sample(parameter: Declaration) -> bool:
    """A list says what a pipeline works through, while an object is often pasted from a run for debugging."""
    return isinstance(parameter.default.value, dict) and not calls_to(parameter.node.resource)


def _has_members(parameter: Declaration) -> bool:
    value = parameter.default.value
    return bool(value) and isinstance(value, (dict, list)) and parameter.default.content.value is value


def _keeps_default(parameter: Declaration, pipeline: Pipeline) -> bool:
    if not pipeline.factory.knows_users_of(pipeline) or may_get_from_unresolved_call(pipeline, parameter.name):
        return False
    return all(it.has_known_arguments and parameter.name not in it.arguments for it in calls_to(pipeline))


def _lacks(owner: Json, name: str) -> bool:
    """An empty object only holds the place of a value that is given later."""
    return isinstance(owner, dict) and bool(owner) and member_key(owner, name) is None


def _known(expression: Expression, term: Term, fixed: dict[str, Declaration]) -> tuple[Declaration | None, list[Json]]:
    """Return the parameter that a term is a part of, and all that the term can be."""
    if (read := read_at(term)) and read.kind is ReadKind.PARAMETER:
        parameter = fixed.get((read.name or "").lower())
        return parameter, [parameter.default.value] if parameter else []
    if isinstance(term, Access) and (name := term.member):
        parameter, owners = _known(expression, term.target, fixed)
        return parameter, [value for owner in owners if (value := member(owner, name))]
    source = expression.item_source if isinstance(term, Call) and term.function == "item" else None
    items = source.settings["items"].expression if source else None
    if not (items and items.term) or items is expression:
        return None, []
    parameter, lists = _known(items, items.term, fixed)
    return parameter, [item for each in lists if isinstance(each, list) for item in each]
