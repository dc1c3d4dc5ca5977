"""Turns the secrets that enter a run into gaps, which no expression can bring back into view."""

from functools import cache
from itertools import islice

from adflint.analysis.secrets.members import may_name_secret, secrets_in_member
from adflint.analysis.secrets.vocabulary import Evidence
from adflint.analysis.secrets.written import by_pointer, secrets_at, secrets_in_data
from adflint.engine.masking import Masker, masker_for, merged_spans
from adflint.expressions.gaps import SecretGap, concealed, has_gaps, joined
from adflint.expressions.strings import plain_text
from adflint.expressions.tree import Literal, Text
from adflint.expressions.values import Value
from adflint.findings import Pointer, Span
from adflint.model import Factory, Node
from adflint.model.node import member

_MOST_REMEMBERED = 200
"""Each text that is shown is searched for each of these, and a loop could add thousands."""


class Concealer:
    def __init__(self, factory: Factory) -> None:
        self._masker = masker_for(factory, ())
        self._spans_in = cache(self._masker.spans)
        self._met: dict[str, None] = {}

    def written(self, node: Node, value: Value) -> Value:
        """Return a string, a number or the like that stands in a file."""
        own = [secret.span for secret in secrets_at(node)]
        if not isinstance(value, str):
            return concealed(value) if own else value
        text = plain_text(value)
        return SecretGap(text) if own and text != value else _with_gaps(text, [*own, *self._spans_in(text)])

    def in_expression(self, node: Node, term: Literal | Text) -> str:
        """Return a text that stands in the expression at `node`."""
        text = str(term.value)
        spans = list(self._spans_in(text))
        for secret in secrets_at(node):
            if secret.span[0] < term.end and term.start < secret.span[1]:
                at = text.find(secret.value)
                spans.append((0, len(text)) if at < 0 else (at, at + len(secret.value)))
        return _with_gaps(text, spans)

    def is_quotable(self, node: Node) -> bool:
        return not secrets_at(node) and not self._spans_in(node.string)

    def given(self, name: str, value: Value) -> Value:
        """Return a value from the scenario, in which names and forms may show a secret."""
        secrets = by_pointer(secrets_in_data({name: value}))

        def visit(part: Value, pointer: Pointer) -> Value:
            if isinstance(part, dict):
                return {key: visit(it, (*pointer, key)) for key, it in part.items()}
            if isinstance(part, list):
                return [visit(it, (*pointer, index)) for index, it in enumerate(part)]
            if not isinstance(part, str):
                return concealed(part) if pointer in secrets else part
            return _with_gaps(part, [*(it.span for it in secrets.get(pointer, ())), *self._spans_in(part)])

        return visit(value, (name,))

    def in_place(self, pointer: Pointer, name: str, value: Value, *, is_secure: bool = False) -> Value:
        """Return the value of a setting, whose name or type may say that it holds a secret."""
        if not (is_secure or may_name_secret(name)) or not isinstance(value, str) or has_gaps(value):
            return value
        matches = secrets_in_member(pointer, name, value, is_secure=is_secure)
        for (start, end), _, evidence in matches:
            if evidence is Evidence.CERTAIN:
                self._met[value[start:end]] = None
        return _with_gaps(value, [span for span, _, _ in matches])

    def secure(self, value: Value) -> Value:
        """Return the value of a SecureString parameter."""
        if str(member(value, "type")).lower() == "securestring":
            value = member(value, "value")
        if type(value) is str:
            self._met[value] = None
        return concealed(value)

    def masker(self) -> Masker:
        """Return a masker that also knows the values which proved to be secrets only after some steps had used them."""
        return Masker((), islice(self._met, _MOST_REMEMBERED), wider=self._masker) if self._met else self._masker


def _with_gaps(text: str, spans: list[Span]) -> str:
    if not spans:
        return str(text)
    parts, done = [], 0
    for start, end in merged_spans(spans):
        parts += [text[done:start], SecretGap(text[start:end])]
        done = end
    return parts[1] if len(parts) == 2 and not parts[0] and done >= len(text) else joined([*parts, text[done:]])
