"""Passwords on command lines. A short option means a password only after the tool that reads it so."""

import re
from collections.abc import Iterator

from adflint.analysis.secrets.vocabulary import (
    KEY,
    PASSWORD,
    Evidence,
    Match,
    SecretKind,
    evidence_in_secret_field,
    evidence_under_name,
    secret_kind_of,
)

_LOGIN = r"""[\\"']*[^\s:"']*:"""
# By tool: what stands directly before the secret.
_OPTIONS: tuple[tuple[str, str, SecretKind], ...] = (
    ("sqlcmd|bcp|osql|isql|tsql|mssql-cli|ldapsearch", r"[-/]P\s*", PASSWORD),
    (r"mysql\w*|mariadb[\w-]*|7z[ar]?|rar|unrar", r"-p(?=\S)", PASSWORD),
    (r"sshpass|mongo(?:sh|dump|restore|import|export)?|beeline|hdbsql|cqlsh", r"-p\s*", PASSWORD),
    (r"(?:az|docker|podman|helm|oc|cf)(?: \w+)? login|az (?:sql|mysql|postgres)", r"-p\s+", PASSWORD),
    ("curl", rf"(?:-[a-zA-Z]*u|-U|--(?:proxy-)?user)[\s=]*{_LOGIN}", PASSWORD),
    ("smbclient|lftp", r"""-[uU]\s*[\\"']*[^\s%,"']+[%,]""", PASSWORD),
    ("sqlplus|sqlldr|expdp|impdp|rman", r"""(?:userid=)?[\\"']*\w+/""", PASSWORD),
    ("p(?:link|scp|sftp)|putty", r"-pw\s+", PASSWORD),
    ("redis-cli", r"-a\s+", PASSWORD),
    ("zip|unzip", r"-P\s*", PASSWORD),
    ("openssl", r"(?:-k\s+|-pass(?:in|out)?\s+pass:)", PASSWORD),
    ("sqlpackage", r"(?i:/[st]p:)", PASSWORD),
    ("net use", r"(?:(?i:/u(?:ser)?:)\S+\s+|\\\\\S+\s+(?=[^\s/]\S*\s+(?i:/u)))(?![/*])", PASSWORD),
    ("convertto-securestring", r"(?i:(?<=securestring\s)|-String\s+)(?=[\\\"'])", PASSWORD),
    ("azcopy", r"(?i:/(?:source|dest)key:)", KEY),
)  # fmt: skip
_TOOL = "|".join(f"({tools})" for tools, _, _ in _OPTIONS)
# Every alternative of these two starts with a fixed character, which makes the search several times faster.
_HINT = r"""-(?<=\A-)|-(?<=[\s"']-)-?[A-Za-z]|/(?<=[\s"']/)-?[A-Za-z]|sqlplus|sqlldr|xpdp|mpdp|rman[ ]"""
_NAMED_OPTION = r"""-(?<![^\s"']-)-?([A-Za-z][\w-]{2,40})(?:[ \t]+|[=:])|/(?<![^\s"']/)([A-Za-z]{3,40}):"""
_ASKS_INSTEAD = ("--no-", "--ask-", "--prompt-", "--skip-", "--with-", "--use-")
_ARGUMENT = r"""(?P<quote>\\*"|''(?=[^'\s])|')(?P<quoted>.*?)(?:(?P=quote)(?!\w)|$)|(?P<bare>(?:[^\s"']|["'](?=\w))+)"""
_NEXT_COMMAND = r"(?<![\\^`\r])\r?\n|\s(?:&&?|\|\|?)\s"
_LONGEST_COMMAND = 4000


def secrets_in_command(text: str) -> Iterator[Match]:
    if ("-" in text or "/" in text) and re.search(_HINT, text):
        yield from _after_tools(text)
        yield from _after_named_options(text)


def _after_tools(text: str) -> Iterator[Match]:
    for tool in re.finditer(rf"""(?i)(?<![\w-])(?:{_TOOL})(?:\.exe)?[\\"']*(?=\s)""", text):
        _, option, expected = _OPTIONS[(tool.lastindex or 1) - 1]
        limit = tool.end() + _LONGEST_COMMAND
        end = re.compile(_NEXT_COMMAND).search(text, tool.end(), limit)
        if found := re.compile(rf"(?<=\s){option}").search(text, tool.end(), end.start() if end else limit):
            start, value = _argument(text, found.end())
            if found[0].endswith("/"):
                value = value.rpartition("@")[0] or value  # Oracle's `user/password@database`.
            if evidence := evidence_in_secret_field(value):
                yield (start, start + len(value)), expected.phrase, _unless_variable(value, evidence)


def _after_named_options(text: str) -> Iterator[Match]:
    """Yield the values of `--password x`, `-ClientSecret x`, `/TargetPassword:x` and the like."""
    for option in re.finditer(_NAMED_OPTION, text):
        if (expected := secret_kind_of(option[1] or option[2])) and not option[0].startswith(_ASKS_INSTEAD):
            start, value = _argument(text, option.end())
            if evidence := evidence_under_name(expected, value):
                # "--password reset by the nightly job" is a comment of SQL.
                is_prose = value.isalpha() and value[1:].islower() and text[start - 1].isspace()
                evidence = Evidence.POSSIBLE if is_prose else _unless_variable(value, evidence)
                yield (start, start + len(value)), expected.phrase, evidence


def _argument(text: str, start: int) -> tuple[int, str]:
    """Return where an argument starts within its quotes, and its text. The next option is no argument."""
    found = re.compile(_ARGUMENT, re.MULTILINE).match(text, start)
    if found is None or re.fullmatch(r"--?[A-Za-z][a-z-]*", found["bare"] or ""):
        return start, ""
    if found["bare"]:
        return start, found["bare"].rstrip("\\")
    return found.start("quoted"), found["quoted"]


def _unless_variable(value: str, evidence: Evidence) -> Evidence:
    is_variable = re.fullmatch(r"\$(\d|[A-Za-z_][\w:.]*)|%~?\d|![\w]+!|\(.*|\$\(.*|`.*|\s*[+,].*", value)
    return Evidence.POSSIBLE if is_variable else evidence
