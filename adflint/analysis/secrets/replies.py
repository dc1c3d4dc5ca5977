"""Which Web activities fetch a secret. URLs come from the value analysis, in lower case and with holes."""

import re

from adflint.analysis.secrets.vocabulary import secret_kind_of
from adflint.expressions.accessors import accessors_after
from adflint.expressions.tree import Term
from adflint.model import Activity, Expression, Pipeline, ReadKind, once
from adflint.sql.lexer import HOLE

_VAULT_HOST = r"vault\.(azure|usgovcloudapi|microsoftazure)\."
_TOKEN_URL = (
    r"/oauth2?/(v[\d.]+/)?(access_?)?token\b|/tokens/oauth|/token/?(\?|$)|/token/create|/listsecrets\b"
    r"|/(list|regenerate)(auth|admin)?keys?\b|/list(account|service)sas\b|/listcallbackurl\b|/listconnectionstrings\b"
)
_IDENTIFIER = (
    r"((client|app|application|tenant|subscription|object|workspace|pool|cluster)-?id|tenant|subscription"
    r"|resource-?group|base-?url|(rg|server|database|account|host|group|workspace|pool|analytics|factory|container)-?name"
    # Microsoft documents these two as no secrets.
    r"|instrumentation-?key|app(lication)?-?insights-?(i?key|conn(ection)?-?str(ing)?))[/?]"
    r"|secrets/(?![\w-]*(pass|pwd|secret|token|key))[\w-]*(user(-?name)?|uid|(?<!session)-id)[/?]"
)
_NAMES_IDENTIFIER = r"(?i)(user|client|tenant|subscription)[ _-]?(name|id)|(user|base[ _-]?url|group[ _-]?name)$"
_NAMES_SECRET = r"(?i)pass|pwd|secret|token|key(?![ _-]?vault)|cred"
_BEFORE_ENTRY_NAME = r"(?i)/secrets/('\s*,\s*|@\{\s*)(\w+\(\s*)*$"
_NAMES_ENTRY = r"(?i)a?kv|key_?vault"
_OTHER_VAULT_OBJECTS = r"/(keys|certificates|deleted\w+)\b|/secrets/?(\?|$)|/versions\b"

MemberPath = tuple[str | None, ...]
"""The way from a reply to a member, in lower case. None stands for an item of a list."""


def vault_entries(request: Activity, urls: list[str], audiences: list[str]) -> list[str]:
    """Return those of a request's URLs that fetch an entry of a Key Vault."""
    if (request.settings["method"].text or "").upper() == "DELETE":
        return []
    is_for_vault = any(re.search(_VAULT_HOST, text) for text in audiences)
    return [url for url in urls if _is_of_secret(url, is_for_vault)]


def fetches_token(request: Activity, urls: list[str]) -> bool:
    asks_for_token = _sends_grant(request) or any(re.search(_TOKEN_URL, url) for url in urls)
    return asks_for_token or bool(members_read_as_secrets(request))


def _sends_grant(activity: Activity) -> bool:
    """A copy of a token request often keeps its body, though it is now a GET or already has its token."""
    settings = activity.settings
    has_token = re.search(r"(?i)bearer|access_?token", str(settings["headers"]["Authorization"].value))
    is_get = (settings["method"].text or "").upper() == "GET"
    return "grant_type" in str(settings["body"].value) and not is_get and not has_token


def _is_of_secret(url: str, is_for_vault: bool) -> bool:
    has_secret_path = "/secrets/" in url.replace(HOLE, "/") and "api-version" in url
    is_host_unknown = re.match(f"(https://)?{HOLE}", url)
    is_vault = re.search(_VAULT_HOST, url) or (is_host_unknown and (is_for_vault or has_secret_path))
    return bool(is_vault) and not re.search(_OTHER_VAULT_OBJECTS, url)


def is_identifier(url: str, activity: Activity) -> bool:
    """Where the entry's name is computed or says nothing, the activity's own name says what it fetches."""
    entry = url.partition("?")[0].rpartition("secrets/")[2]
    is_named_so = re.search(_NAMES_IDENTIFIER, activity.name) and not re.search(_NAMES_SECRET, activity.name + entry)
    return bool(is_named_so or re.search(_IDENTIFIER, url))


@once
def _read_for_secrets(pipeline: Pipeline) -> set[tuple[str, MemberPath]]:
    """Return the members of outputs that are read as `….access_token` or the like, each after its activity's name."""
    found: set[tuple[str, MemberPath]] = set()
    entry_names: set[tuple[str, MemberPath]] = set()
    for expression in pipeline.expressions:
        for read in expression.reads:
            if read.kind is not ReadKind.ACTIVITY or not read.name or "output" not in expression.text.lower():
                continue
            path: MemberPath = ()
            for access in accessors_after(read.term, expression.term)[1:]:
                member = (access.member or "").lower()
                path += (member or None,)
                if (kind := secret_kind_of(access.member or "")) and kind.is_strong:
                    is_entry_name = _names_vault_entry(expression, access) or re.match(_NAMES_ENTRY, member)
                    (entry_names if is_entry_name else found).add((read.name.lower(), path))
    return found - entry_names


def _names_vault_entry(expression: Expression, term: Term) -> bool:
    is_argument = any("secretname" in str(step).lower() for step in expression.node.pointer[-2:])
    return is_argument or re.search(_BEFORE_ENTRY_NAME, expression.text[: term.start]) is not None


def members_read_as_secrets(activity: Activity) -> set[MemberPath]:
    return {path for name, path in _read_for_secrets(activity.pipeline) if name == activity.name.lower()}
