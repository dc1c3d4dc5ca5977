"""Secrets within a longer text: a connection string, a URL, a request body, a header, a script, a command."""

import re
from collections.abc import Iterator

from adflint.analysis.secrets.commands import secrets_in_command
from adflint.analysis.secrets.scripts import secrets_in_lists, secrets_in_pairs
from adflint.analysis.secrets.urls import passwords_in_urls
from adflint.analysis.secrets.vocabulary import (
    CREDENTIALS,
    KEY,
    PASSWORD,
    SECRET,
    Evidence,
    Match,
    evidence_in_secret_field,
    evidence_under_name,
    looks_generated,
    looks_like_name,
    looks_random,
    secret_kind_of,
)

_NAME_ENDINGS = "password|passwd|pwd|pass|passphrase|key|token|secret|credentials?|authorization|sig|signature|code|pfx"
_NAME_END = f"(?=[{''.join(it[0] for it in _NAME_ENDINGS.split('|'))}])(?:{_NAME_ENDINGS})s?"
"""To look at the first letter beforehand makes the search several times faster."""
# JSON within a string may have a quote too many, or lack its colon.
_ASSIGNMENT = rf"""(?i){_NAME_END}(?:\\*["']){{0,2}}(?P<operator>[ \t]*[=:][ \t]*|(?<=")[ \t]+(?=\\*"))"""
_OPENING_QUOTE = r"""N?(''(?=[^',)\s;])|\\*["'])|(\{)"""
_URL_PARAMETERS = {"sig": "a signature", "signature": "a signature", "code": "a function key", "key": "a key"}
_SHORTEST_IN_URL = 16
_SHORTEST_POSSIBLE_IN_URL = 6
_CALL_OR_INDEX = r"""[A-Za-z_][\w.]*(\((["')]|\s*$|[\w.]+[,)(\[=]\s*(\s|$|["')]))|\[(["']|\w+\]))"""
_OPERAND = r"[A-Za-z_][\w.]*\s*([,)]|\s[-+*%]\s|\s(if|or|and)\s)"
_JOINED = r"'*\s*(\+|\|\||&\s|%\s|,)\s*[@$]?[A-Za-z_][\w.]*\s*([+|&()\[,;]|$)|\s*\)|\.format\("
"""What follows a quote that closes a string, as in `"Pwd=" + pwd + ";"`."""

# Each has a cheap hint in lower case, and a pattern whose group is the secret.
_SHAPES = (
    ("bearer ", r"(?i)\bbearer +([\w.~+/=-]{12,})", "a token"),
    ("basic ", r"\bBasic +([A-Za-z0-9+/]{8,}=*)(?![\w-])", "credentials"),
    ("private key-----", r"PRIVATE KEY-----((?:\\[nr]|[\sA-Za-z0-9+/=]){16,})", "a private key"),
    ("webhook", r"\.office(?:365)?\.com/webhook(?:b2)?/([\w@/-]{36,})", "a webhook's key"),
    ("hooks.slack", r"hooks\.slack\.com/services/\w+/\w+/(\w{16,})", "a webhook's key"),
    ("dapi", r"\b(dapi[0-9a-f]{32}(?:-\d)?)\b", "a token"),
    ("eyj", r"\b(eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]{8,})", "a token"),
    ("ghp_", r"\b(ghp_\w{36})\b", "a token"),
    ("github_pat_", r"\b(github_pat_\w{40,})", "a token"),
    ("q~", r"(?<![\w~.-])([\w~.-]{3}\dQ~[\w~.-]{31,34})(?![\w~.-])", "a secret"),
    ("identified by", r"""(?i)identified by +\\?["']*([^\s"'\\;]{4,})""", "a password"),
    ("<password>", r"(?i)<password>([^<]{1,200})</", "a password"),
)  # fmt: skip
_SHORTEST_SHAPE = 18
_SHORTEST_UNNAMED = 32
_UNNAMED = rf"""["'={{]([A-Za-z0-9+/]{{{_SHORTEST_UNNAMED},}}+=*+)(?![^"'&}};\s\\])"""
_WORDS = r"(?:[A-Z][a-z]{2,}+|[Tt]oken)(?:[A-Z][a-z]++|[_-][A-Za-z]++|_?\d{1,4}$)*+\.?"
_HINTS = ("pass", "pwd", "key", "token", "secret", "credential", "authorization", "sig", "code", "pfx")


def secrets_in_text(text: str) -> list[Match]:
    """Return the secrets that the text itself shows to be such, in order and without overlap."""
    assigns = "=" in text or ":" in text or '" "' in text
    if not assigns and len(text) < _SHORTEST_SHAPE and "-" not in text:
        return []
    lowered = text.lower()
    found = [*_assigned(text), *secrets_in_lists(text)] if assigns and any(map(lowered.__contains__, _HINTS)) else []
    found += secrets_in_pairs(text) if " as string" in text or "->" in text or "," in text else ()
    found += passwords_in_urls(text) if assigns else ()
    found += secrets_in_command(text) if " " in text else ()
    for hint, pattern, kind in _SHAPES:
        if hint not in lowered:
            continue
        for match in re.finditer(pattern, text):
            is_plausible = kind in ("a password", "a private key") or looks_generated(match[1])
            # "Basic" and "Bearer" are also words in names, such as "Get Bearer Token_copy1".
            if hint in ("bearer ", "basic ") and re.fullmatch(_WORDS, match[1]):
                continue
            if is_plausible and (evidence := evidence_in_secret_field(match[1])):
                found.append((match.span(1), kind, evidence))
    if len(text) >= _SHORTEST_UNNAMED and (runs := re.search(_UNNAMED, f'"{text}')):
        found += list(_unnamed(text, runs.start(), found))
    return found and without_overlap(found)


def _unnamed(text: str, start: int, named: list[Match]) -> Iterator[Match]:
    """Yield what looks like a key and is a whole value, though no name says so. It may as well be an id or a hash."""
    spans = [span for span, _, _ in named]
    for run in re.compile(_UNNAMED).finditer(f'"{text}', start):
        first, last = run.start(1) - 1, run.end(1) - 1
        is_key = looks_random(run[1]) or (re.fullmatch("[0-9a-fA-F]+", run[1]) and looks_generated(run[1]))
        if is_key and not any(first < end and begin < last for begin, end in spans):
            yield (first, last), SECRET.phrase, Evidence.POSSIBLE


def without_overlap(matches: list[Match]) -> list[Match]:
    merged: list[Match] = []
    for match in sorted(matches, key=lambda match: match[0]):
        if merged and match[0][0] < merged[-1][0][1]:
            span = (merged[-1][0][0], max(merged[-1][0][1], match[0][1]))
            _, kind, evidence = max(merged.pop(), match, key=lambda it: it[2].value)
            match = (span, kind, evidence)
        merged.append(match)
    return merged


def after_scheme(value: str) -> int:
    """Return where the secret starts in the value of an Authorization header."""
    scheme = re.match(r"(?i)(bearer|basic|token|sharedkey|apikey|sso-key|splunk|ssws)\b *", value)
    return scheme.end() if scheme else 0


def _assigned(text: str) -> Iterator[Match]:
    """Yield the values of `Password=…`, `"client_secret": "…"` and the like."""
    done = 0
    for match in re.finditer(_ASSIGNMENT, text):
        if match.start() < done:
            continue
        lead = text[max(match.start() - 60, 0) : match.start()]
        before = re.sub(r"[\w-]*\Z", "", lead, count=1)
        name = lead[len(before) :] + text[match.start() : match.start("operator")].rstrip("\\\"'")
        if before.endswith(("?", "&", "&amp;", "\\u0026")) or name.lower() == "sig":
            found = _in_query(text, name, match.end())
        else:
            found = _in_statement(text, name, before, match)
        if found:
            done = found[0][1]
            yield found


def _in_query(text: str, name: str, start: int) -> Match | None:
    value = _up_to(r"""[&\s"'<\\]|@\{""", text, start)
    span = (start, start + len(value))
    if expected := secret_kind_of(name):
        evidence = evidence_under_name(expected, value)
        return (span, expected.phrase, evidence) if evidence else None
    kind = _URL_PARAMETERS.get(name.lower().removeprefix("x-amz-"))
    is_plausible = (
        len(value) >= 8 if kind == "a signature" else len(value) >= _SHORTEST_IN_URL and looks_generated(value)
    )
    if not (evidence := evidence_in_secret_field(value)):
        return None
    if kind and is_plausible:
        return span, kind, evidence
    # Some services issue short keys, but `key=order12` may as well pick a record.
    may_be_key = len(value) >= _SHORTEST_POSSIBLE_IN_URL and (re.search(r"\d", value) or not looks_like_name(value))
    return (
        (span, kind or KEY.phrase, Evidence.POSSIBLE) if may_be_key and (kind or name[-3:].lower() == "key") else None
    )


def _in_statement(text: str, name: str, before: str, assignment: re.Match[str]) -> Match | None:
    expected = secret_kind_of(name)
    if expected is None:
        return None
    start, operator = assignment.end(), assignment["operator"]
    is_setting = "=" in operator and (not before or before.rstrip(" ").endswith(";") or before.endswith('"'))
    is_header = ":" in operator and (not before or before.endswith(("\n", "\\n", '"', "'")))
    quote = re.compile(_OPENING_QUOTE).match(text, start)
    if quote and quote[2] and not is_setting:
        return None
    if quote:
        start = quote.end()
        value = _quoted("}" if quote[2] else quote[1], text, start)
    elif is_setting:
        # A password may hold quotes and ampersands, so they end it only in a quoted text and in a form's body.
        ends = [r"[;\n]", *([r'(?<!\\)"(?!\w)'] if text.rfind('"', 0, start) >= 0 else ())]
        ends += () if before.rstrip(" ").endswith(";") else [r"&\w+="]
        value = _up_to("|".join(ends), text, start).rstrip()
    else:
        value = _up_to(r"""[\n"',}]|\\[nr]""" if is_header else r"""[\s;&"',)]""", text, start)
    skipped = after_scheme(value) if expected is CREDENTIALS else 0
    start, value = start + skipped, value[skipped:]
    if re.fullmatch(r"@[A-Za-z_]\w*", value) and not quote and not is_setting:
        return None  # A variable of SQL.
    evidence = evidence_under_name(expected, value)
    if evidence and is_setting and expected is PASSWORD and operator == "=":
        evidence = evidence_in_secret_field(value)
    elif not quote and not is_setting and not (looks_generated(value) and (is_header or operator == "=")):
        # In code, a bare word after the name is a column or a variable.
        evidence = Evidence.POSSIBLE if evidence and (is_header or operator == "=") else None
    if evidence and (operator.isspace() or _is_code(text, start, value, before, assignment, quote)):
        evidence = Evidence.POSSIBLE
    return ((start, start + len(value)), expected.phrase, evidence) if evidence else None


def _is_code(
    text: str, start: int, value: str, before: str, assignment: re.Match[str], quote: re.Match[str] | None
) -> bool:
    """Tell whether what is assigned fetches or joins a secret, or names the variable that holds it."""
    if quote and quote[2]:  # ODBC's braces, or a field of a format string.
        return bool(re.match(_CALL_OR_INDEX, value) or re.fullmatch(r"[A-Za-z_.]+\d?", value))
    if quote:
        is_field = re.fullmatch(r"\{[A-Za-z_][\w.]*[(\[].*", value)
        return bool(is_field) or (bool(re.match(_JOINED, value)) and not looks_random(value))
    if before.rstrip(" ").endswith(";") and assignment["operator"] == "=":
        return False
    rest = text[start : start + 200]
    if re.match(_CALL_OR_INDEX, rest):
        return True
    if looks_random(value):
        return False
    is_key_quoted = text[assignment.start("operator") - 1] in "\"'"
    is_spaced = assignment["operator"].strip() == "=" != assignment["operator"]
    is_variable = re.fullmatch(r"[A-Za-z_][\w.]*", value) and (
        (is_spaced and ";" not in text) or (text.endswith("\n") and "_" in value and looks_like_name(value))
    )
    return is_key_quoted or bool(is_variable or re.match(_OPERAND, rest))


def _quoted(closer: str, text: str, start: int) -> str:
    """Return the text up to a closing quote that is neither doubled nor behind a backslash."""
    mark = re.escape(closer)
    found = re.compile(rf"(?:{mark}{mark}|(?<=\\){mark}|(?!{mark})[^\n])*+").match(text, start)
    return found[0] if found else ""


def _up_to(end: str, text: str, start: int) -> str:
    found = re.compile(end).search(text, start)
    return text[start : found.start() if found else len(text)]
