"""Secrets in a string that may be an expression, of the service or of ARM, and may be a broken one."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate

from adflint.analysis.secrets.text import after_scheme, secrets_in_text, without_overlap
from adflint.analysis.secrets.vocabulary import (
    CREDENTIALS,
    SECRET,
    Evidence,
    Match,
    SecretKind,
    evidence_under_name,
    is_placeholder,
    looks_generated,
    looks_random,
)
from adflint.expressions.arm import is_arm_call, parse_arm
from adflint.expressions.calls import effect_of
from adflint.expressions.functions import FUNCTIONS
from adflint.expressions.parser import ExpressionSyntaxError, parse
from adflint.expressions.signatures import KEEPING_TEXT, Effect
from adflint.expressions.strings import is_expression
from adflint.expressions.tree import Access, Call, Literal, Term, Text
from adflint.findings import Span
from adflint.sql.lexer import HOLE

_CALL_OR_TEXT = r"(?i)\(\s*'|\b(pipeline|item|dataset|linkedService|trigger\w*|guid|utcNow|variables|activity)\s*[(.]"
_ARM_LOOKUPS = ("resourceid", "reference", "listkeys")
_NAMES_IN_CODE = r"(?i)\b(variables|activity)\('[^']*'\)(\??\.\w+)*|\b\w+\(\)(\??\.\w+)+"
_SHORTEST_PIECE = 4
_SHORTEST_KEY = 12
_WRAPPING = (*KEEPING_TEXT, Effect.ENCODE_BASE64, Effect.ENCODE_URI)
_SPEAKS_OF_SECRET = (
    r"(?i)passw|pwd|secret(?!s/)|(api|account|access)[_-]?key|token\W{0,8}=|sig=|bearer |basic |\s-p\b"
    r"|://(?=.{0,200}?['\"]@\w)"
)
_NEAR = 100
_ENDS_IN_NAME = r"""(?i)(password|pwd|secret)[\\"' ]*[=:"][\\"'=: ]*$"""
_SECRET_NAMES = "pass(?:word|wd|phrase)? pwd key token secret credentials? authorization sig(?:nature)? code"
# Every alternative starts with a fixed character, which makes the search several times faster.
_ANNOUNCES = "|".join(rf"{name}\W{{0,8}}[=:]" for name in _SECRET_NAMES.split()) + (
    r"|bearer (?<!\wbearer )|basic (?<!\wbasic )|://.{0,600}@(?!\{)|sqlplus|identified by"
    r"|-(?<![^\s'\"]-)(?:-?[a-z][\w-]*[\s'\"=]|p)|/(?<![^\s'\"]/)\w+:"
)
"""What may stand before a secret, in lower case. Most expressions have none of it, and need not be parsed."""
_SIGNS = re.compile(
    r"""=|:|/|-|~|" "|bearer |basic | by| as string|\.option\(|\.set\(|\.config\(|qlplus|dapi|yj|ghp_|_pat_"""
    r"""|"[a-z0-9+]{32}|'[a-z0-9+]{32}|\{[a-z0-9+]{32}"""
)
"""Every string in which `secrets_in_text` finds a secret, or which `_ANNOUNCES` matches, holds one of these.

They are matched against the string in lower case, with a quote in front so that a key at its very start counts.
Five strings in six have none. Words are cut to start with a rare letter, since the search stops at each first letter.
"""
_QUOTE = "\\\\?['\"`\u2018\u2019\u201c\u201d]"
_SEAM = rf"{_QUOTE}\s*[,+&;.]*\s*{_QUOTE}|{_QUOTE}\s*[,+]\s*|,\s*{_QUOTE}"
"""Where two literals of a broken expression meet. A quote or the comma may be missing, or of the wrong kind."""


def is_code(string: str) -> bool:
    """Tell an expression, even a broken one, from a password that starts with `@`."""
    if not is_expression(string):
        return is_arm_call(string)
    return "@{" in string or re.search(_CALL_OR_TEXT, string) is not None


@lru_cache(maxsize=1024)
def secrets_in_string(string: str) -> tuple[Match, ...]:
    """Return the secrets that the string itself shows to be such."""
    return _searched(string) if _SIGNS.search(f'"{string.casefold()}') else ()


def _searched(string: str) -> tuple[Match, ...]:
    found = secrets_in_text(string)
    if not (is_expression(string) or is_arm_call(string)):
        return tuple(without_overlap(found + _in_lookalike(string)) if "concat(" in string else found)
    if not (found or re.search(_ANNOUNCES, string.casefold())):
        return ()
    if term := _parsed(string):
        return tuple(without_overlap(list(_in_expression(string, term))))
    return tuple(without_overlap([*_in_broken(string, found), *possible_keys_in(string)]))


def secrets_in_computed(string: str, expected: SecretKind) -> tuple[Match, ...]:
    """Return the written parts of an expression whose value is a secret, as in `@concat('Basic ', base64('a:b'))`."""
    term = _parsed(string)
    found = list(secrets_in_string(string))
    for start, end in _reaching_result(term) if term else _outside_names(string):
        start += after_scheme(string[start:end])
        piece = string[start:end]
        if len(piece) < _SHORTEST_PIECE or is_placeholder(piece):
            continue
        is_login = expected is CREDENTIALS and re.fullmatch(r"[\w.@-]+:[^\s/]{4,}", piece)
        is_whole_literal = term and string[start - 1 : start] in ("'", " ") and string[end : end + 1] == "'"
        # A short piece may be a part of a secret's name, and a date is no key.
        is_key = len(piece) >= _SHORTEST_KEY and looks_generated(piece) and not re.match(r"\d{4}-\d\d-", piece)
        if is_whole_literal and (is_login or is_key) and (evidence := evidence_under_name(expected, piece)):
            found.append(((start, end), expected.phrase, evidence))
        elif looks_generated(piece) or (expected.is_strong and "://" not in piece and "=" not in piece.rstrip("=")):
            found.append(((start, end), expected.phrase, Evidence.POSSIBLE))
    return tuple(without_overlap(found))


def _parsed(string: str) -> Term | None:
    if is_arm_call(string):
        return parse_arm(string)
    try:
        return parse(string) if is_expression(string) else None
    except ExpressionSyntaxError:
        return None


def _in_lookalike(string: str) -> list[Match]:
    """Search what would be an expression but for a missing `@`, or a space before it."""
    is_meant_as_code = re.match(r"\s*@*\{?\w+\(", string) and re.search(_ANNOUNCES, string.casefold())
    return [*_in_broken(string, []), *possible_keys_in(string)] if is_meant_as_code else []


def _in_broken(string: str, found: list[Match]) -> Iterator[Match]:
    """Search a broken expression as it stands, and with its literals joined. What follows `key=` may be code."""
    pieces: list[Span | None] = []
    done = 0
    for gap in re.finditer(rf"(?P<code>@\{{[^{{}}]*\}}|{_NAMES_IN_CODE.removeprefix('(?i)')})|{_SEAM}", string):
        pieces += [(done, gap.start()), None] if gap["code"] else [(done, gap.start())]
        done = gap.end()
    joined = list(_in_joined(string, [*pieces, (done, len(string))]))
    for (start, end), kind, evidence in joined:
        literal = re.sub(rf"{_QUOTE}?[\s)}}]*$", "", string[start:end])
        is_call = re.match(r"\w*\(", literal) or re.search(rf"{_QUOTE}|[,(]", literal)
        yield (start, start + len(literal)), kind, Evidence.POSSIBLE if is_call else evidence
    for (start, end), kind, evidence in found:
        if not any(start < span[1] and span[0] < end for span, _, _ in joined):
            yield (start, end), kind, Evidence.POSSIBLE if re.search(r"[(,]", string[start:end]) else evidence


def possible_keys_in(broken: str) -> Iterator[Match]:
    """Yield each word that may be a key, since a typo can part a secret from its name in any way."""
    signs = [sign.start() for sign in re.finditer(_SPEAKS_OF_SECRET, broken)]
    for word in re.finditer(r"[\w~+!#$%^*-]{8,}", _without_names(broken)):
        is_near_sign = bisect_left(signs, word.start() - _NEAR) < bisect_left(signs, word.start())
        if looks_random(word[0]) or (
            is_near_sign and looks_generated(word[0]) and not broken.startswith("(", word.end())
        ):
            yield word.span(), SECRET.phrase, Evidence.POSSIBLE


def _in_expression(string: str, root: Term) -> Iterator[Match]:
    """Search each literal alone, so that the quotes and commas between them are no values, and then those joined."""
    for term in root.walk():
        if span := _text_span(term):
            for (start, end), kind, evidence in secrets_in_text(string[span[0] : span[1]]):
                yield (span[0] + start, span[0] + end), kind, evidence
        elif _joins(term):
            yield from _in_joined(string, list(_pieces(term)))


def _joins(term: Term) -> bool:
    return term.function == "concat" if isinstance(term, Call) else any(type(it) is Text for it in term.children)


def _pieces(term: Term) -> Iterator[Span | None]:
    """Yield the literals that a term joins, and None for each computed part."""
    pending = [term]
    while pending:
        term = pending.pop()
        if _joins(term):
            pending += reversed(term.children)
        elif effect_of(term) in _WRAPPING and term.children:
            pending.append(term.children[0])
        else:
            yield _text_span(term)


def _in_joined(string: str, pieces: list[Span | None]) -> Iterator[Match]:
    """Yield the secrets that start in one piece, though what announces them may stand in others."""
    texts = [string[piece[0] : piece[1]] if piece else HOLE for piece in pieces]
    joined = "".join(texts)
    starts = list(accumulate(map(len, texts), initial=0))
    for lead, text, piece in zip(texts, texts[1:], pieces[1:], strict=False):
        # The JSON or SQL that is built here may itself have a typo between a name and its value.
        if piece and looks_generated(text) and re.search(_ENDS_IN_NAME, lead[-20:]):
            yield piece, SECRET.phrase, Evidence.POSSIBLE
    for (start, end), kind, evidence in secrets_in_text(joined):
        written = joined[start:end].partition(HOLE)[0]
        if is_placeholder(written):
            continue
        if start + len(written) < end:
            end, evidence = start + len(written), Evidence.POSSIBLE
        for index in range(bisect_right(starts, start) - 1, bisect_left(starts, end)):
            if piece := pieces[index]:
                shift = piece[0] - starts[index]
                yield (max(start + shift, piece[0]), min(end + shift, piece[1])), kind, evidence
                evidence = Evidence.POSSIBLE


def _text_span(term: Term) -> Span | None:
    if isinstance(term, Literal) and isinstance(term.value, str):
        return term.start + 1, term.end - 1
    return term.span if isinstance(term, Text) else None


def _reaching_result(root: Term) -> Iterator[Span]:
    """Yield the literal texts that can end up in the value, but for the format of a date or a number."""
    pending = [root]
    while pending:
        term = pending.pop()
        if span := _text_span(term):
            yield span
        elif isinstance(term, Call) and (function := FUNCTIONS.get(term.function)):
            pending += () if "format" in function.positions else function.carried(term.arguments)
        elif isinstance(term, Call) and term.function not in _ARM_LOOKUPS:
            pending += term.arguments if term.function == "format" else term.arguments[:1]
        elif not isinstance(term, (Access, Call)):
            pending += term.children


def _without_names(broken: str) -> str:
    return re.sub(_NAMES_IN_CODE, lambda name: " " * len(name[0]), broken)


def _outside_names(broken: str) -> Iterator[Span]:
    """Yield the words of a broken expression that are neither functions nor what it reads."""
    blanked = _without_names(broken)
    for word in re.finditer(r"[^\s,()']+", blanked):
        if not (blanked.startswith("(", word.end()) and word[0].lstrip("@{").lower() in FUNCTIONS):
            yield word.span()
