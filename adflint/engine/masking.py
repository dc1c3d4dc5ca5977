"""Keeps secrets out of all that adflint prints, whichever rule or command wrote the text."""

import json
import re
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import chain

from adflint.analysis.secrets.raw import searched_part, secret_spans_beside_values, secret_spans_in_raw
from adflint.analysis.secrets.text import secrets_in_text
from adflint.analysis.secrets.vocabulary import Evidence, is_placeholder
from adflint.analysis.secrets.written import secret_arguments, secrets_in, secrets_in_broken
from adflint.api import Factory, Finding, Kind, Location, Related, once
from adflint.expressions.gaps import MASK
from adflint.findings import Span
from adflint.model import once_per_key
from adflint.source.document import Document, once_per_document
from adflint.source.positions import Positions
from adflint.source.text_document import TextDocument
from adflint.sql.dialects import T_SQL
from adflint.sql.lexer import TokenKind, tokenize

_SHORTEST = 4
"""A shorter value is hidden where it is written, but would match by chance anywhere else."""
_FRAGMENT = 8
"""So many characters in a row give away a part of a secret, as when a message shortens what it quotes."""
_PROBE = 4
"""Every fragment holds one of the short runs that start at each fifth place of a text, so those are tried first."""
_LONG_WORD = rf"\S{{{_FRAGMENT},}}"
_STARS = bytes(byte if byte in b"\r\n" else ord("*") for byte in range(256))


class Masker:
    """Hides some secrets wherever they turn up, and also those of a `wider` masker.

    `names` gives the names of things. A name is shown though it holds a part of a secret, or what only may be one.
    """

    def __init__(
        self,
        documents: Iterable[Document],
        also: Iterable[str] = (),
        wider: "Masker | None" = None,
        names: Callable[[], Iterable[str]] = tuple,
    ) -> None:
        known = [entry for document in documents for entry in _values_in(document)]
        known += [(form, Evidence.CERTAIN) for value in also for form in _spellings(value)]
        self._wider = wider
        self._names = names
        self._possible = {value for value, evidence in known if evidence is Evidence.POSSIBLE}
        self._certain = {value for value, evidence in known if evidence is Evidence.CERTAIN}
        self._fragments = _runs_in(self._certain, _FRAGMENT)
        self._probes = set(map(tuple, _runs_in(self._certain, _PROBE)))
        self.spans = lru_cache(maxsize=512)(self._find)
        """Gives the ranges of a text that `message` hides."""

    def with_files(self, documents: Iterable[Document]) -> "Masker":
        """Return a masker that also hides what is, or only may be, a secret in some files."""
        return Masker(documents, wider=self, names=self._names)

    def text(self, document: Document) -> str:
        """Return a document's text with a `*` for each character of a secret, so that lines and columns stay.

        The document may be a new version of one of the masker's own, as in a diff.
        """
        text = document.text
        offset, part = searched_part(document)
        certain = self._certain | self._wider._certain if self._wider else self._certain
        spans = [(offset + start, offset + end) for start, end in _occurrences(certain, part)]
        spans += [*_spans_in(document), (0, offset), (offset + len(part), len(text))]
        pieces, done = [], 0
        for start, end in merged_spans(spans):
            pieces += [text[done:start], text[start:end].encode("ascii", "replace").translate(_STARS).decode()]
            done = end
        return "".join([*pieces, text[done:]])

    def message(self, text: str) -> str:
        """Return any text with `***` for each secret, and for each telling part of one."""
        for start, end in reversed(self.spans(text)):
            text = text[:start] + MASK + text[end:]
        return text

    def _find(self, text: str) -> list[Span]:
        known = self._wider.spans(text) if self._wider else _evident_in(text)
        doubtful = [*_occurrences(self._possible, text), *self._fragments_in(text)]
        spans = [*known, *_occurrences(self._certain, text), *(it for it in doubtful if not self._is_in_name(text, it))]
        return spans and merged_spans(spans)

    def _is_in_name(self, text: str, span: Span) -> bool:
        start, end = span
        names = (name for name in self._names() if text[start:end] in name)
        return any(name in text[max(end - len(name), 0) : start + len(name)] for name in names)

    def _fragments_in(self, text: str) -> list[Span]:
        # The run of `_PROBE` characters at each fifth place, as a tuple.
        probes = zip(text[::5], text[1::5], text[2::5], text[3::5], strict=False) if self._probes else ()
        if self._probes.isdisjoint(probes):
            return []
        words = re.finditer(_LONG_WORD, text)
        starts = (at for word in words for at in range(word.start(), word.end() - _FRAGMENT + 1))
        runs = merged_spans([(at, at + _FRAGMENT) for at in starts if text[at : at + _FRAGMENT] in self._fragments])
        # To hide the word "password" in a sentence, as a part of "password123", would be to tell it.
        return [(start, end) for start, end in runs if not _is_prose(text, start, end)]


def masker_for(factory: Factory, paths: Iterable[str]) -> Masker:
    """Return a masker for what is said about some files.

    It knows the evident secrets of the whole factory, and in these files also what only may be one.
    """
    return _masker_with(factory, frozenset(filter(_values_in, map(factory.files.document, paths))))


@once_per_key
def _masker_with(factory: Factory, documents: frozenset[Document]) -> Masker:
    return _masker_with(factory, frozenset()).with_files(documents) if documents else masker_across([factory])


def masked(finding: Finding, factory: Factory) -> Finding:
    """Return a finding that is safe to print. A fix whose text holds a secret is dropped."""
    edits = finding.fix.edits if finding.fix else ()
    paths = {finding.location.path}
    texts = [finding.message, finding.help or "", finding.subject]
    for note in finding.related:
        paths.add(note.location.path)
        texts.append(note.message)
    if finding.fix:
        paths.update(edit.location.path for edit in edits)
        texts += [finding.fix.title, *(edit.text for edit in edits)]
    masker = masker_for(factory, paths)
    words = _secret_words_at(factory.files.document(finding.location.path), finding.location)
    if not words and not any(map(masker.spans, texts)):
        return finding

    def hide(text: str) -> str:
        text = masker.message(text)
        for start, end in reversed(merged_spans(_occurrences(words, text, shortest=2))) if words else ():
            text = text if _is_prose(text, start, end) else text[:start] + MASK + text[end:]
        return text

    fix = finding.fix
    if fix and not words and all(hide(edit.text) == edit.text for edit in edits):
        fix = fix._replace(title=hide(fix.title))
    else:
        fix = None
    return finding._replace(
        message=hide(finding.message),
        help=finding.help and hide(finding.help),
        subject=hide(finding.subject),
        related=tuple(Related(hide(note.message), note.location) for note in finding.related),
        fix=fix,
    )


def masker_across(factories: Sequence[Factory]) -> Masker:
    """Return a masker of what can turn up anywhere: evident secrets, and the possible ones of three kinds of file."""
    kinds = (Kind.FACTORY, Kind.LINKED_SERVICE, Kind.TRIGGER)
    shared = {resource.document for factory in factories for kind in kinds for resource in factory.of_kind(kind)}
    evident = [secret for factory in factories for secret in evident_secrets(factory)]
    return Masker(shared, evident, names=lambda: chain.from_iterable(map(_names_in, factories)))


@once
def _names_in(factory: Factory) -> set[str]:
    names = {it.name for resource in factory.resources for it in (resource, *resource.parameters)}
    names.update(it.name for pipeline in factory.pipelines for it in (*pipeline.activities, *pipeline.variables))
    return names | {it.name for it in factory.global_parameters}


def evident_secrets(factory: Factory) -> list[str]:
    """Return the secrets of all files, with the arguments that only a SecureString parameter shows to be such."""
    written = (it for file in factory.documents.values() for it in secrets_in(file) or secrets_in_broken(file))
    evident = [secret.value for secret in written if secret.evidence is Evidence.CERTAIN]
    return evident + [secret.value for _, secret in secret_arguments(factory)]


def _secret_words_at(document: Document, location: Location) -> set[str]:
    """Return the words of the secret that a finding lies in: a password that starts with `@` is read as code."""
    words: set[str] = set()
    for secret in secrets_in(document):
        start, end = location.span or secret.span
        if secret.pointer == location.pointer and start < secret.span[1] and secret.span[0] < end:
            words.update(re.findall(r"\w+", secret.value))
    return words


@once_per_document
def _values_in(document: Document) -> tuple[tuple[str, Evidence], ...]:
    found = [(form, secret.evidence) for secret in secrets_in(document) for form in _spellings(secret.value)]
    if spans := _raw_spans(document):
        text = document.text
        values = dict.fromkeys(text[start:end] for start, end in spans)
        found += [(value, Evidence.POSSIBLE) for value in values if not is_placeholder(value)]
    return tuple(dict.fromkeys(found))


@once_per_document
def _raw_spans(document: Document) -> tuple[Span, ...]:
    """Return what the text shows and the parsed data may not."""
    if not (document.problem or document.has_repeated_keys):
        return ()
    offset, text = searched_part(document)
    return tuple((offset + start, offset + end) for start, end in secret_spans_in_raw(text))


def _spellings(value: str) -> set[str]:
    """Return a secret as it is meant, and as JSON and Python write it."""
    return {value, json.dumps(value)[1:-1], json.dumps(value, ensure_ascii=False)[1:-1], repr(value)[1:-1]}


def _spans_in(document: Document) -> list[Span]:
    spans = list(_raw_spans(document))
    if document.path.lower().endswith(".sql"):  # A procedure's header is shown, and any default may be a secret.
        offset, text = searched_part(document)
        strings = (token for token in tokenize(text, T_SQL) if token.kind is TokenKind.STRING)
        spans += ((offset + token.start + 1, offset + token.end - 1) for token in strings if token.text[2:])
    if isinstance(document, TextDocument):
        spans += secret_spans_beside_values(document)
    if secrets := secrets_in(document):
        positions = Positions(document)
        spans += (positions.exact(Location(document.path, it.pointer, it.span)) for it in secrets)
    return spans


def _evident_in(text: str) -> tuple[Span, ...]:
    """Return what the text itself shows to be a secret. Help on expressions is full of `key=', …`, which is none."""
    found = secrets_in_text(text) if "=" in text or ":" in text or "Bearer " in text else ()
    return tuple(
        (start, end)
        for (start, end), _, evidence in found
        if evidence is Evidence.CERTAIN and not re.search(r"[(,…]|\s", text[start:end])
    )


def _runs_in(values: Iterable[str], length: int) -> set[str]:
    return {value[at : at + length] for value in values for at in range(len(value) - length + 1)}


def _occurrences(values: Iterable[str], text: str, shortest: int = _SHORTEST) -> list[Span]:
    spans: list[Span] = []
    for value in values:
        if len(value) >= shortest and value in text:
            pattern = re.escape(value) if len(value) >= _FRAGMENT else rf"(?<![^\W_]){re.escape(value)}(?![^\W_])"
            spans += (match.span() for match in re.finditer(pattern, text))
    return spans


def _is_prose(text: str, start: int, end: int) -> bool:
    """Tell whether a range is a plain word of a sentence, and not something that the sentence quotes."""
    word = text[start:end].strip()
    return (
        word.isalpha()
        and word[1:].islower()
        and text[start - 1 : start] in ("", " ")
        and text[end : end + 1] in " .,:;"
    )


def merged_spans(spans: list[Span]) -> list[Span]:
    merged: list[Span] = []
    for start, end in sorted(spans):
        if merged and start <= merged[-1][1]:
            start, end = merged[-1][0], max(end, merged.pop()[1])
        merged.append((start, end))
    return merged
