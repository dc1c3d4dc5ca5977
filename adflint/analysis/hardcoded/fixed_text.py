"""The fixed text of an activity or resource: its plain strings, and the literals within its expressions."""

import re
from collections.abc import Callable
from functools import lru_cache

from adflint.analysis.hardcoded.roles import role_by_name
from adflint.catalog.activities import ActivityRole
from adflint.catalog.places import ACTIVITY_PLACES, DATASET_PLACES, Role
from adflint.deployment.names import any_name
from adflint.expressions.functions import FUNCTIONS
from adflint.expressions.signatures import KEEPING_TEXT, Effect
from adflint.expressions.tree import Access, Call, Interpolation, Literal, Term, Text
from adflint.findings import Location, Pointer, Span
from adflint.model import Activity, Declaration, Factory, Kind, Node, Pipeline, Resource, once
from adflint.model.node import wrapped_key
from adflint.source.document import Json

Owner = Activity | Resource
NAMING_ROLES = (Role.RESOURCE, Role.DATABASE)

# A path, an e-mail address, a date or a GUID has one of these.
_SIGNS = r"/|\\|@[\w-]+\.|20\d\d|-\w{4}-"
# Members that hold other activities, names of things in the factory, column lists, prose, or a keyword or duration.
_SKIPPED = frozenset(
    {
        *("activities", "iftrueactivities", "iffalseactivities", "defaultactivities", "cases"),
        *("type", "name", "referencename", "variablename", "description", "annotations", "encryptedcredential"),
        *("translator", "structure", "fieldlist", "formatsettings", "method", "externalreferences"),
        *("driversize", "executorsize", "configurationtype", "computetype", "tracelevel", "loglevel", "timeout"),
        *("querytimeout", "partitionoption", "writebehavior", "tableoption", "copybehavior", "isolationlevel"),
    }
)
_JOINING = (Effect.CONCATENATE, Effect.CHOOSE, *KEEPING_TEXT)


class FixedText:
    """A piece of fixed text as it is written. It starts at `offset` in the string `node`."""

    __slots__ = ("conditions", "declaration", "is_dataset_argument", "name", "node", "offset", "role", "text")

    def __init__(self, node: Node, name: str, text: str, offset: int = 0) -> None:
        self.node = node
        self.name = name
        """The setting, parameter or variable that the text goes into."""
        self.text = text
        self.offset = offset
        self.role = role_by_name(name)
        self.conditions: tuple[Term, ...] = ()
        """The conditions of the `if()` calls that choose it."""
        self.is_dataset_argument = False
        self.declaration: Declaration | None = None
        """The parameter or variable of which it is the default."""

    @property
    def is_whole(self) -> bool:
        """Whether this is the whole value, and not a literal within an expression."""
        return len(self.text) == len(self.node.value)

    @property
    def is_quoted(self) -> bool:
        """Whether this is a string literal in an expression, and not text beside an interpolation."""
        return self.offset > 0 and self.node.value[self.offset - 1] == "'"

    @property
    def is_unknown(self) -> bool:
        """Whether deployment fills in the text, or a part of it."""
        return self.node.resource.conventions.is_unknown(self.text)

    def at(self, span: Span | None = None) -> Location:
        """Return the location of the text, or of a range of it."""
        if span is None and self.is_whole:
            return self.node.location
        start, end = span or (0, len(self.text))
        return self.node.at((self.offset + start, self.offset + end))


def fixed_texts_of(owner: Owner) -> list[FixedText]:
    """Return the constants in the settings, arguments and defaults of an activity or resource that may be faulty.

    Those of inner activities are left out. So are plain words, which are most of all.
    """
    settings, collector = owner.settings, _Collector(owner)
    found = collector.found
    variable = settings.string_at("variableName") if isinstance(owner, Activity) and owner.spec.writes_variable else ""
    collector.add(settings.value, settings.pointer, variable)
    for reference in () if isinstance(owner, Pipeline) else owner.references:
        arguments = reference.arguments_node
        if arguments.value and not settings.contains(arguments):
            collector.add(arguments.value, arguments.pointer, "")
        for constant in found if reference.kind is Kind.DATASET else ():
            constant.is_dataset_argument |= arguments.contains(constant.node)
    if isinstance(owner, Activity):
        for constant in found if found and owner.spec.role is ActivityRole.DATA_FLOW else ():
            constant.is_dataset_argument |= "datasetParameters" in constant.node.pointer
        return found
    for declaration in (*owner.parameters, *(owner.as_pipeline.variables if owner.as_pipeline else ())):
        earlier = len(found)
        collector.add(declaration.default.value, declaration.default.pointer, declaration.name)
        for constant in found[earlier:]:
            constant.declaration = declaration
    return found


class _Collector:
    __slots__ = ("_has_sign", "_resource", "found")

    def __init__(self, owner: Owner) -> None:
        self._resource = owner.settings.resource
        self._has_sign = _sign_test(owner.factory)
        self.found: list[FixedText] = []

    def add(self, value: Json, pointer: Pointer, name: str) -> None:
        if isinstance(value, dict):
            self._add_members(value, pointer, name)
        elif isinstance(value, str):
            self._add_string(value, pointer, name)
        elif isinstance(value, list):
            for index, item in enumerate(value):
                self.add(item, (*pointer, index), name)

    def _add_members(self, members: dict[str, Json], pointer: Pointer, name: str) -> None:
        for key, value in members.items():
            if key in _SKIPPED or not value or value is True or (folded := key.lower()) in _SKIPPED:
                continue
            if folded == "value" or (folded == "content" and wrapped_key(members)):
                own_name = members.get("name") or members.get("key")
                key_name = own_name if isinstance(own_name, str) else name
            else:
                key_name = key
            # Most objects only wrap a value, as `{"type": "Expression", "value": …}` does.
            text = value.get("value") if type(value) is dict and len(value) == 2 and "type" in value else value
            if isinstance(text, str) and not (self._has_sign(text) or _names_a_place(key_name)):
                continue
            if type(value) is dict:
                self._add_members(value, (*pointer, key), key_name)
            elif folded != "schema" or isinstance(value, str):  # As a list, it holds columns.
                self.add(value, (*pointer, key), key_name)

    def _add_string(self, text: str, pointer: Pointer, name: str) -> None:
        if len(text) < 2 or (text[0] == "@" and text[1].isalpha() and "'" not in text):
            return  # An expression without a quote has no fixed text.
        expression = self._resource.expression_at(pointer) if "@" in text else None
        if expression is None:
            if self._has_sign(text) or _names_a_place(name):
                self.found.append(FixedText(Node(self._resource, pointer, text), name, text))
        elif term := expression.term:
            for (start, end), is_joined, conditions in _literals(term):
                if self._has_sign(literal := text[start:end]):
                    constant = FixedText(expression.node, name, literal, start)
                    constant.conditions = conditions
                    if not is_joined:
                        constant.role = Role.OTHER
                    self.found.append(constant)


@once
def _sign_test(factory: Factory) -> Callable[[str], bool]:
    """Return a test for text that can be faulty under any name, and for the expressions that hold such text."""
    find_sign = re.compile(f"{_SIGNS}|{any_name(factory.conventions.environments).pattern}").search
    global_values = globals_by_value(factory)

    @lru_cache(maxsize=1024)
    def has_sign(text: str) -> bool:
        is_global = any(map(text.__contains__, global_values)) if "@" in text else text in global_values
        return is_global or find_sign(text.lower()) is not None

    return has_sign


@lru_cache(maxsize=4096)
def _names_a_place(name: str) -> bool:
    """Tell whether any whole value can be faulty under this name."""
    return name.lower() in DATASET_PLACES or name.lower() in ACTIVITY_PLACES or role_by_name(name) in NAMING_ROLES


@once
def globals_by_value(factory: Factory) -> dict[str, Declaration]:
    declarations = reversed(list(factory.global_parameters))
    return {value: it for it in declarations if (value := it.default.string.rstrip("/"))}


@lru_cache(maxsize=512)
def _literals(root: Term) -> tuple[tuple[Span, bool, tuple[Term, ...]], ...]:
    """Return the literals that may reach the result: each one's place, whether it gets there as it is, and when."""
    found = []
    pending: list[tuple[Term, bool, tuple[Term, ...]]] = [(root, True, ())]
    while pending:
        term, is_joined, conditions = pending.pop()
        if isinstance(term, Text):
            found.append((term.span, is_joined, conditions))
        elif isinstance(term, Literal) and isinstance(term.value, str):
            found.append(((term.start + 1, term.end - 1), is_joined, conditions))
        elif isinstance(term, Interpolation):
            pending += [(part, is_joined, conditions) for part in reversed(term.parts)]
        elif isinstance(term, Access) and not isinstance(term.key, Literal):
            pending.append((term.target, False, (*conditions, term.key)))
        elif isinstance(term, Call) and (function := FUNCTIONS.get(term.function)):
            inner = (*conditions, *term.arguments[:1]) if term.function == "if" else conditions
            is_joined = is_joined and function.effect in _JOINING
            pending += [(argument, is_joined, inner) for argument in reversed(function.carried(term.arguments))]
    return tuple(it for it in found if it[0][1] - it[0][0] > 1)
