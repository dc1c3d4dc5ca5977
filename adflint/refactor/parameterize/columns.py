"""Generalizes clones: finds the few columns of values that tell them apart, and writes each setting in their terms."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import dropwhile

from adflint.analysis.clones.clone_key import MAPPING
from adflint.analysis.clones.variation import MovableValue, Variation
from adflint.catalog.connectors import QUERY_KEYS
from adflint.catalog.places import DATASET_PLACES
from adflint.expressions.strings import quote
from adflint.expressions.tree import Text
from adflint.findings import Edit, Location
from adflint.refactor.parameterize.names import Namer, absent_from, camel_case, own_part, words_in
from adflint.refactor.parameterize.rewrite import UnmergeableError
from adflint.refactor.parameterize.workbench import expression
from adflint.source.document import Json

_NAME = re.compile(r"\w[\w ./-]{0,100}")
_WORDS = r"(\w+|\W)"
_WORDS_OR_LITERALS = rf"""(')([^']*)(')|(")([^"]*)(")|(\[)([^\]]*)(\])|{_WORDS}"""
"""What stands between a pair of quotes or brackets is one token."""
_BEFORE_TABLE = re.compile(r"(?i)\b(?:from|join|into|table|update)\s+[\w.\[\]\"`]*$")
_BEFORE_VALUE = re.compile(r"(\w+)[\]\"`]?\s*(?:[=<>:]+|(?i:like|in))\s*\(?N?['\"]?$")
_ROLES = {"inputs": "source", "source": "source", "outputs": "sink", "sink": "sink"}
_SUBJECT = r"(?i)table|file|object|entity"
_NO_SUBJECT = r"(?i)query|script|sql|expression|url|pipeline|value|body|message|mapping|size|timeout|id$"
_LONGEST_NOUN = 16
_MOST_NEW_COLUMNS = 3
_SHORTEST_REUSED = 3
_LONGEST_TEMPLATE = 7_000
"""An expression may have 8,192 characters, and its holes take room."""


@dataclass(eq=False)
class ValueColumn:
    """One value for each member. `candidates` are the names that would suit it, best first."""

    values: list[Json]
    candidates: list[str]
    name: str = ""

    @property
    def noun(self) -> str:
        """What each value is, such as `table`."""
        return re.sub(r"(?<=.)Name$", "", self.candidates[0])


_Template = list[str | ValueColumn]


class Generalization:
    """Takes the variation of each member. Its edits are to the first member."""

    def __init__(self, members: Sequence[Variation], names: Sequence[str]) -> None:
        if any(it.form != members[0].form for it in members):
            raise UnmergeableError("its datasets do not become one")
        self.columns: list[ValueColumn] = []
        self._templates: list[tuple[MovableValue, _Template]] = []
        corresponding = zip(*(it.constants for it in members), strict=True)
        differing = [it for it in corresponding if any(other.value != it[0].value for other in it)]
        # Short values first, since a long one is often made of them: a table's name, then the query that holds it.
        for constants in sorted(differing, key=lambda it: (_is_label(it[0]), max(len(str(each.value)) for each in it))):
            self._templates.append((constants[0], self._template(constants[0], [it.value for it in constants])))
        self.columns.sort(key=lambda it: _rank(it, names))

    @property
    def subject(self) -> str:
        """What each member is for, in words such as `table`, or "" if no column tells."""
        nouns = (
            it.noun for it in self.columns if len(it.noun) <= _LONGEST_NOUN and not re.search(_NO_SUBJECT, it.noun)
        )
        # Not the prefixes of a house style, as in `p_ds_file`.
        return " ".join(dropwhile(lambda it: len(it) <= 2, words_in(next(nouns, "")))).lower()

    def add(self, name: str, values: list[Json]) -> ValueColumn:
        """Return a column with these values, which has the first claim to its name."""
        column = self._column(values, [name])
        column.candidates = [name]
        return column

    def choose_names(self, namer: Namer, taken: Iterable[str]) -> None:
        used = list(taken)
        firsts = [it.candidates[0] for it in self.columns]
        for column in sorted(self.columns, key=lambda it: len(it.candidates) > 1):
            # Two that would share a name both say whose they are.
            is_shared = firsts.count(column.candidates[0]) > 1 and len(column.candidates) > 1
            rivals = [it for other in self.columns if other is not column for it in other.candidates]
            own = [it for it in column.candidates if it not in rivals] if is_shared else []
            column.name = namer.pick(own or column.candidates, absent_from(used), is_identifier=True)
            used.append(column.name)

    def edits(self, code_for: Callable[[ValueColumn], str]) -> Iterator[Edit]:
        """`code_for` gives the expression that reads a column."""
        for constant, template in self._templates:
            node, term = constant.node, constant.term
            text = "".join(it if isinstance(it, str) else f"@{{{code_for(it)}}}" for it in template)
            codes = [quote(it) if isinstance(it, str) else code_for(it) for it in template]
            if term:
                code = codes[0] if len(codes) == 1 else f"concat({', '.join(codes)})"
                yield Edit(
                    Location(node.resource.path, node.pointer, term.span), text if isinstance(term, Text) else code
                )
            else:
                text = f"@{codes[0]}" if len(codes) == 1 else text
                yield Edit.replace(node.location, text if _is_wrapped(constant) else expression(text))

    def _template(self, first: MovableValue, values: list[Json]) -> _Template:
        if known := self.column_of(values):
            return [known]
        is_text = all(isinstance(it, str) and "@" not in it and len(it) < _LONGEST_TEMPLATE for it in values)
        if is_text and (template := self._from_known_columns(values) or self._from_code(first, values)):
            return template
        return [self._column(values, _candidates(first))]

    def column_of(self, values: list[Json]) -> ValueColumn | None:
        return next((it for it in self.columns if repr(it.values) == repr(values)), None)

    def _column(self, values: list[Json], candidates: list[str]) -> ValueColumn:
        if not (column := self.column_of(values)):
            self.columns.append(column := ValueColumn(values, candidates))
        return column

    def _from_known_columns(self, texts: list[str]) -> _Template | None:
        """Return the template if the texts are the same but for the values of columns, as `stg_Orders.csv` may be."""
        usable = [it for it in self.columns if all(isinstance(value, str) for value in it.values)]
        rows: list[_Template] = [[text] for text in texts]
        for column in sorted(usable, key=lambda it: -len(it.values[0])):
            split = [_split(row, column, value) for row, value in zip(rows, column.values, strict=True)]
            counts = {row.count(column) for row in split}
            if len(counts) == 1 and max(map(len, column.values)) >= _SHORTEST_REUSED:
                rows = split
        return rows[0] if all(row == rows[0] for row in rows) else None

    def _from_code(self, first: MovableValue, texts: list[str]) -> _Template | None:
        """Return the template if the texts are code that differs in a few names. The code then stays in one place."""
        if not all(re.search(r"\S\s+\S+\s+\S|://", text) for text in texts):
            return None
        return self._from_tokens(first, texts, _WORDS) or self._from_tokens(first, texts, _WORDS_OR_LITERALS)

    def _from_tokens(self, first: MovableValue, texts: list[str], pattern: str) -> _Template | None:
        rows = [[token for match in re.finditer(pattern, text) for token in match.groups() if token] for text in texts]
        if len(set(map(len, rows))) > 1:
            return None
        tokens = [list(it) for it in zip(*rows, strict=True)]
        differing = [it for it in tokens if len(set(it)) > 1]
        new = {tuple(it) for it in differing if not self._from_known_columns(it)}
        if len(new) > _MOST_NEW_COLUMNS or not all(_NAME.fullmatch(word) for it in differing for word in it):
            return None
        template: _Template = []
        before = ""
        for words in tokens:
            parts: _Template | None = [words[0]] if len(set(words)) == 1 else self._from_known_columns(words)
            for part in parts or [self._column(words, _candidates(first, before[-200:]))]:
                if isinstance(part, str) and template and isinstance(template[-1], str):
                    template[-1] += part
                else:
                    template.append(part)
            before += words[0]
        return template


def _split(template: _Template, column: ValueColumn, value: str) -> _Template:
    """Put a column in place of each whole-word occurrence of its value. `_` ends a word."""
    result: _Template = []
    for part in template:
        if isinstance(part, ValueColumn):
            result.append(part)
            continue
        first, *rest = re.split(rf"(?<![^\W_]){re.escape(value)}(?![^\W_])", part)
        result += [first, *(it for text in rest for it in (column, text))]
    return [it for it in result if it != ""]


def _is_wrapped(constant: MovableValue) -> bool:
    activity = constant.node.resource.activity_at(constant.node.pointer)
    return activity is not None and len(constant.node.pointer) > len(activity.node.pointer) + len(constant.path)


def _is_label(constant: MovableValue) -> bool:
    return constant.path[0] == "userproperties"


def _rank(column: ValueColumn, names: Sequence[str]) -> tuple[bool, bool, bool]:
    """First comes what says most about a member: a table or a file, or what its name repeats. A mapping comes last."""
    is_in_name = all(str(value).lower() in name.lower() for value, name in zip(column.values, names, strict=True))
    return isinstance(column.values[0], dict), not re.search(_SUBJECT, column.noun), not is_in_name


def _candidates(constant: MovableValue, before: str = "") -> list[str]:
    """`before` is the text before the value, if that is only a part of the setting."""
    if constant.path == MAPPING:
        return ["mapping"]
    node = constant.node
    activity = node.resource.activity_at(node.pointer)
    assert activity is not None
    holder = activity.node
    name = ""
    for step in node.pointer[len(holder.pointer) :]:
        # Items such as user properties and additional columns carry their names within.
        name = holder[step]["name"].string or name if isinstance(step, int) else name if step == "value" else step
        holder = holder[step]
    if activity.variable_written:
        name = activity.settings.string_at("variableName")
    name = "query" if name in QUERY_KEYS else DATASET_PLACES.get(name.lower(), (name,))[0]
    name = "script" if name == "text" else name
    if constant.term and not before:
        before = node.string[: constant.term.start]
        before = before if isinstance(constant.term, Text) else ""
    if _BEFORE_TABLE.search(before):
        name = "tableName"
    elif match := _BEFORE_VALUE.search(before):
        name = match[1]
    name = camel_case(name) or "value"
    role = next((_ROLES[step] for step in constant.path if step in _ROLES and activity.sink_reference), "")
    owners = (role, " ".join(words_in(own_part(activity.name, f"{name} {activity.pipeline.name}"))[-3:]))
    return [name, *(camel_case(owner, name) for owner in owners if owner and not name.startswith(owner))]
