"""The abstract value of a setting, and of the parameters, variables and items that its expressions read."""

from collections.abc import Sequence

from adflint.analysis.calls.graph import may_get_from_unresolved_call
from adflint.analysis.calls.returns import return_values
from adflint.analysis.order.variables import has_unknown_writer
from adflint.analysis.order.visible_writes import Writes, visible_writes
from adflint.analysis.secrets.written import holds_secret
from adflint.analysis.values import sources
from adflint.analysis.values.fixpoint import Solver
from adflint.analysis.values.forms import UNTAINTED, Constant, Form, Site, ValueSet, constant, fragment, is_empty_text
from adflint.analysis.values.guards import Claim, Guard, about, guards_around, guards_of
from adflint.analysis.values.operations import array_of, concatenated, member, object_of
from adflint.analysis.values.taint import QUOTES, Hop, Source
from adflint.analysis.values.taint_prefilter import worth_following
from adflint.analysis.values.widening import incomplete, join
from adflint.expressions.calls import effect_of
from adflint.expressions.functions import FUNCTIONS
from adflint.expressions.signatures import Effect, Function
from adflint.expressions.tree import Access, Call, Literal, Term, Text
from adflint.model import (
    OWNER_OF_PARAMETER,
    Activity,
    Declaration,
    Expression,
    Node,
    Pipeline,
    Read,
    ReadKind,
    Reference,
    Resource,
    Trigger,
)
from adflint.model.resource import UNSET_VALUES
from adflint.source.document import Json

Via = tuple[Reference, ...]
"""The references by which an activity reaches a dataset or linked service, and whose arguments therefore count."""


def evaluate(solver: Solver, node: Node, via: Via = ()) -> ValueSet:
    content = node.content
    if expression := content.expression:
        value = term_value(solver, expression, expression.term, via) if expression.term else UNTAINTED
    elif isinstance(content.value, (dict, list)):
        value = _structure(solver, content, via)
    elif isinstance(content.value, str):
        value = UNTAINTED if (text := content.text) is None else constant(fragment(text, content))
    else:
        return constant(content.value)
    # What is incomplete is never given out as a constant.
    return incomplete(value) if holds_secret(content) else value


def _structure(solver: Solver, node: Node, via: Via) -> ValueSet:
    if node["type"].string.lower() == "securestring":
        return evaluate(solver, node["value"], via)
    is_array = isinstance(node.value, list)
    members = {}
    # A comprehension would cost another frame for each level: see `MAX_FRAMES`.
    for name, inner in enumerate(node) if is_array else node.members():
        members[str(name)] = evaluate(solver, inner, via)
    known = _each_constant(list(members.values()))
    if is_array:
        return array_of(join(members.values())) if known is None else constant(known)
    return object_of(members) if known is None else constant(dict(zip(members, known, strict=True)))


def _each_constant(values: list[ValueSet]) -> list[object] | None:
    found = [constants[0] for value in values if (constants := value.constants) and len(constants) == 1]
    return found if len(found) == len(values) else None


def term_value(solver: Solver, expression: Expression, term: Term, via: Via) -> ValueSet:
    guards = guards_around(expression.activity) if expression.activity and not solver.lists_choices else []
    return _Evaluation(solver, expression, via).value(term, guards)


class _Evaluation:
    def __init__(self, solver: Solver, expression: Expression, via: Via) -> None:
        self.solver, self.expression, self.via = solver, expression, via
        self.reads = {read.term: read for read in expression.reads}

    def value(self, term: Term, guards: Sequence[Guard]) -> ValueSet:
        if isinstance(term, (Literal, Text)):
            return constant(literal_value(self.expression, term))
        claims = about(term, guards) if guards else ()
        for guard in claims:
            if guard.claim is not Claim.IS_NOT_EMPTY:
                allowed = self.solver.ask(term_value, guard.expression, guard.other, self.via)
                allowed = member(allowed, None) if guard.claim is Claim.IS_AMONG else allowed
                return allowed if guard.is_exact else incomplete(allowed)
        value = self._unguarded(term, guards)
        return _not_empty(value) if claims else value

    def _unguarded(self, term: Term, guards: Sequence[Guard]) -> ValueSet:
        if read := self.reads.get(term):
            return self._read(read)
        if isinstance(term, Access):
            return self._access(term, guards)
        if (pieces := pieces_of(term)) is not None:
            return concatenated([_placed(self.value(piece, guards), (self.expression, piece)) for piece in pieces])
        if not isinstance(term, Call) or not (function := FUNCTIONS.get(term.function)):
            return UNTAINTED
        if function.name == "if" and len(term.arguments) == 3:
            return self._choice(term, guards)
        if function.reads == "scope":
            return self._from_scope(term, function)
        result = self._result(term, function, guards)
        return _TRUE_OR_FALSE if self.solver.lists_choices and function.is_test and not result.constants else result

    def _result(self, call: Call, function: Function, guards: Sequence[Guard]) -> ValueSet:
        arguments, carries_text = [], function.carried(call.arguments)
        for argument in call.arguments:
            arguments.append(self.value(argument, guards))
            if not carries_text and not arguments[-1].constants:
                return UNTAINTED  # The other arguments cannot matter.
        return self.solver.result_of(call.function, *arguments)

    def _access(self, term: Access, guards: Sequence[Guard]) -> ValueSet:
        name, read, pipeline = term.member, self.reads.get(term.target), self.expression.pipeline
        if name is None:
            keys = self.value(term.key, guards).constants or [None]
            target = self.value(term.target, guards)
            return join([member(target, key) for key in keys])
        if read and read.kind is ReadKind.ACTIVITY and pipeline and (activity := pipeline.activities.get(read.name)):
            return sources.member_of(self.solver, activity, name)
        return member(self.value(term.target, guards), name)

    def _choice(self, call: Call, guards: Sequence[Guard]) -> ValueSet:
        condition, *branches = call.arguments
        lists_choices = self.solver.lists_choices
        outcomes = (None if lists_choices else self.value(condition, guards).constants) or [True, False]
        values = []  # No comprehension, as in `_structure`.
        for branch, holds in zip(branches, (True, False), strict=True):
            if holds in outcomes or not all(isinstance(outcome, bool) for outcome in outcomes):
                claims = () if lists_choices else guards_of(self.expression, condition, holds=holds)
                values.append(self.value(branch, [*guards, *claims]))
        return join(values)

    def _from_scope(self, call: Call, function: Function) -> ValueSet:
        resource = self.expression.resource
        if call.function == "item" and (source := self.expression.item_source):
            return self.solver.ask(_item, source)
        if "event_path" not in function.traits or (isinstance(resource, Trigger) and resource.spec.is_timed):
            return UNTAINTED
        return sources.event_at(function.traits["event_path"], self.expression.at(call.span))

    def _read(self, read: Read) -> ValueSet:
        expression, name = self.expression, (read.name or "").lower()
        resource, pipeline = expression.resource, expression.pipeline
        if pipeline is None and OWNER_OF_PARAMETER.get(read.kind) is resource.kind:
            found = resource.parameters.get(name)
            return self.solver.ask(_bound_parameter, resource, found, self.via) if found else UNTAINTED
        if read.kind is ReadKind.GLOBAL_PARAMETER:
            found = resource.factory.global_parameters.get(name)
            return self.solver.ask(_global_parameter, found) if found else UNTAINTED
        if pipeline is None or (self.solver.lists_choices and read.kind is not ReadKind.VARIABLE):
            return UNTAINTED
        if read.kind is ReadKind.PARAMETER:
            if read.name is None:
                whole = object_of({it.name: self.solver.ask(_parameter, pipeline, it) for it in pipeline.parameters})
                return whole if isinstance(read.term, Access) and read.term.member else member(whole, None)
            found = pipeline.parameters.get(name)
            return self.solver.ask(_parameter, pipeline, found) if found else UNTAINTED
        if read.kind is ReadKind.VARIABLE:
            return _variable(self.solver, pipeline, name, None if self.solver.lists_choices else expression.activity)
        if read.kind is ReadKind.ACTIVITY and (activity := pipeline.activities.get(name)):
            return object_of({it: sources.member_of(self.solver, activity, it) for it in ("output", "error")})
        is_event = read.kind is ReadKind.SYSTEM_VARIABLE and name == "triggerevent"
        return sources.event_at((), expression.at(read.term.span)) if is_event else UNTAINTED


def literal_value(expression: Expression, term: Literal | Text) -> Json:
    """Return a literal's value. Text knows its place, unless the term is made up, as a guard's may be."""
    if isinstance(term.value, str) and term.end:
        return fragment(term.value, expression.node, term.start + isinstance(term, Literal))
    return term.value


def pieces_of(term: Term) -> Sequence[Term] | None:
    """Return the terms whose texts a term puts in a row, if that is what it does."""
    if not isinstance(term, Call) or (effect := effect_of(term)) is Effect.CONCATENATE:
        return term.children
    if effect is Effect.JOIN and len(term.arguments) == 2:
        items, separator = term.arguments
        if effect_of(items) is Effect.CREATE_ARRAY:
            return [piece for item in items.children for piece in (separator, item)][1:]
    return None


def _not_empty(value: ValueSet) -> ValueSet:
    filled = ValueSet([form for form in value.forms if not is_empty_text(form)], value.is_complete)
    return filled.changed(lambda hole: hole._replace(may_be_empty=False))


def _placed(value: ValueSet, site: Site) -> ValueSet:
    """Note a term on each hole that it makes a part of a text for the first time, or whose text it escapes.

    On the other holes, note it as a wrapper.
    """
    if not value.leaves_trail:
        return value
    is_escape = effect_of(site[1]) is Effect.REPLACE and _doubles(*site[1].children[1:])
    forms = [
        _wrapped(form, site) if len(form.parts) > 1 and not is_escape else form.changed(lambda hole: hole.placed(site))
        for form in value.forms
    ]
    return ValueSet(forms, value.is_complete)


def _wrapped(form: Form, site: Site) -> Form:
    quotes: set[str] = set()
    for part in form.parts:
        if isinstance(part, str):
            quotes.update([quote for quote in QUOTES if quote in part])
        else:
            quotes |= part.escapes.doubled | part.escapes.backslashed
    wrapper = (frozenset(quotes), site)
    return form.changed(lambda hole: hole.wrapped(wrapper))


def _doubles(*old_and_new: Term) -> bool:
    texts = [term.value for term in old_and_new if isinstance(term, Literal) and isinstance(term.value, str)]
    return len(texts) == 2 and texts[1] == texts[0] * 2


_TRUE_OR_FALSE = join([constant(True), constant(False)])
_TYPES_WITHOUT_TEXT = {"int": (int,), "float": (int, float), "bool": (bool,)}


def _parameter(solver: Solver, pipeline: Pipeline, declared: Declaration) -> ValueSet:
    """Return what any run of a pipeline can get for a parameter."""
    calls, has_computed = worth_following(pipeline, declared.name)
    values = list(filter(None, [_passed(solver, call, declared, ()) for call in calls]))
    is_given = has_computed or bool(values)
    if len(values) < len(calls) or not is_given:
        values.append(_default(solver, declared))
    if has_computed:
        values.append(UNTAINTED)
    may_be_given = may_get_from_unresolved_call(pipeline, declared.name)
    if not is_given:
        is_text = not may_be_given and declared.type in ("string", "securestring")
        values.append(sources.tainted(Source.PARAMETER, declared) if is_text else UNTAINTED)
    if declared.type == "securestring":
        values.append(sources.tainted(Source.SECURE_PARAMETER, declared))
    value = _as_declared(join(values), declared)
    return value if pipeline.factory.knows_users_of(pipeline) and not may_be_given else incomplete(value)


def _bound_parameter(solver: Solver, resource: Resource, declared: Declaration, via: Via) -> ValueSet:
    """Return a dataset's or linked service's parameter as one reference gives it, or else as any does."""
    references = via[-1:] or resource.factory.references_to(resource)
    given = [_passed(solver, it, declared, via[:-1]) or _default(solver, declared) for it in references]
    value = _as_declared(join(given) if given else UNTAINTED, declared)
    # Data flows take their datasets' arguments from the calling activity.
    is_in_flow = any(it.resource.kind == "data flow" for it in references)
    is_whole = via or (resource.factory.knows_users_of(resource) and not is_in_flow)
    return value if is_whole else incomplete(value)


def _passed(solver: Solver, reference: Reference, declared: Declaration, via: Via) -> ValueSet | None:
    """Return what a reference gives a parameter, if anything."""
    node = reference.arguments_node[declared.name] if reference.has_known_arguments else reference.arguments_node
    if not node:
        return None
    value = evaluate(solver, node, via)
    if not reference.has_known_arguments:
        value = member(value, declared.name)
    if not value.leaves_trail:
        return value
    callee = declared.node.resource
    message = f"It is passed as '{declared.name}' to {callee.kind} '{callee.name}'."
    if child := callee.as_pipeline:
        return value.through(Hop(message, node.content.location, reference.activity, bool(return_values(child))))
    return value.through(Hop(message, node.content.location))


def _default(solver: Solver, declared: Declaration) -> ValueSet:
    default = declared.default
    # Whether the service evaluates an expression in a parameter's default is not known.
    if not default or (default.string.startswith("@") and not default.expression):
        return UNTAINTED
    value = evaluate(solver, default)
    return value.through(Hop(f"'{declared.name}' has this default.", default.location))


def _as_declared(value: ValueSet, declared: Declaration) -> ValueSet:
    """The service converts a value to a declared number or bool, or fails: no text gets through."""
    types = _TYPES_WITHOUT_TEXT.get(declared.type)
    if types is None:
        return value
    kept = [ValueSet([it]) if isinstance(it, Constant) and type(it.value) in types else UNTAINTED for it in value.forms]
    return ValueSet(join(kept).forms, value.is_complete)


def _global_parameter(solver: Solver, declared: Declaration) -> ValueSet:
    """Deployment overrides the value. The one in git still shows its shape, such as where a URL's host ends."""
    return incomplete(evaluate(solver, declared.default)) if declared.default.value else UNTAINTED


def _variable(solver: Solver, pipeline: Pipeline, name: str, reader: Activity | None) -> ValueSet:
    declared = pipeline.variables.get(name)
    if declared is None or (solver.lists_choices and has_unknown_writer(pipeline)):
        return UNTAINTED
    return solver.ask(_written, pipeline, declared, visible_writes(reader, name) if reader else None)


def _written(solver: Solver, pipeline: Pipeline, declared: Declaration, writes: Writes | None) -> ValueSet:
    seen = (None, *pipeline.writers(declared.name)) if writes is None else writes
    values = [solver.ask(_stored, write, declared) if write else _initial(solver, declared) for write in seen]
    value = _as_declared(join(values), declared)
    # What the service makes of a number or a bool in a String variable is not known.
    is_converted = declared.type == "string" and not all(isinstance(it, str) for it in value.constants or ())
    return incomplete(value) if is_converted else value


def _stored(solver: Solver, write: Activity, declared: Declaration) -> ValueSet:
    node = write.settings["value"]
    value = evaluate(solver, node) if node else UNTAINTED
    value = value.through(Hop(f"It is stored in variable '{declared.name}'.", node.content.location))
    return array_of(value) if write.type == "AppendVariable" else value


def _initial(solver: Solver, declared: Declaration) -> ValueSet:
    default = declared.default
    if not default:
        return constant(UNSET_VALUES[declared.type]) if declared.type in UNSET_VALUES else UNTAINTED
    step = Hop(f"It is the default of variable '{declared.name}'.", default.content.location)
    return evaluate(solver, default).through(step) if default.expression else evaluate(solver, default)


def _item(solver: Solver, source: Activity) -> ValueSet:
    """Return `item()` within a ForEach or a Filter."""
    items = source.settings["items"]
    step = Hop(f"It is an item of {source.label}.", items.content.location)
    return member(evaluate(solver, items), None).through(step)
