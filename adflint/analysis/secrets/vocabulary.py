"""Which names suggest a secret, and which values under such a name are one."""

import re
from enum import Enum
from functools import cache, lru_cache
from typing import NamedTuple

from adflint.findings import Span
from adflint.spelling import words_of


class Evidence(Enum):
    """Rules report only what is certain. Masking hides what is possible too."""

    POSSIBLE = 1
    CERTAIN = 2


Match = tuple[Span, str, Evidence]
"""A range of a text, what it holds, and how sure that is."""


class SecretKind(NamedTuple):
    """What a name says of its value. `phrase` fits into a sentence. A weak name also has harmless uses."""

    phrase: str
    is_strong: bool = True


PASSWORD, KEY, TOKEN = SecretKind("a password"), SecretKind("a key"), SecretKind("a token")
CREDENTIALS, SECRET = SecretKind("credentials"), SecretKind("a secret")

_KEY_QUALIFIERS = "api|account|access|secret|functions?|subscription|shared|private|principal|consumer|client|sas|auth"
_WEAK_KEY_QUALIFIERS = "storage|master|app|host|encryption|signing|licen[cs]e|blob|lake|adls|service|spn?"
_TOKEN_QUALIFIERS = "access|refresh|api|user|security|session|developer|auth|bearer|sas|private|databricks"
_NOT_TOKENS = "continuation|delta|page|next|skip|sync|change|cancellation|replace(ment)?|date|path"

# By how a name ends, in lower case and without punctuation. The first match counts.
_KIND_BY_ENDING: tuple[tuple[str, SecretKind | None], ...] = (
    ("^(is|has|use|require[sd]?|reset|change)(password|token|secret|apikey)|encryptedcredential", None),
    ("password|passwd|pwd|passphrase|^(db|sql|s?ftp|user|admin)?pass", PASSWORD),
    (f"({_KEY_QUALIFIERS})key|keycontent|keyfilecontent|embeddedcert|pfx", KEY),
    (f"({_WEAK_KEY_QUALIFIERS})key", KEY._replace(is_strong=False)),
    (f"({_NOT_TOKENS})token", None),
    (f"({_TOKEN_QUALIFIERS})token", TOKEN),
    ("token|^(ado|devops|github|databricks)?pat|sas|sharedaccesssignature", TOKEN._replace(is_strong=False)),
    ("(client|consumer|token|app|api|principal)secret|principalcredential|secretvalue", SECRET),
    ("secret|credentials?", SECRET._replace(is_strong=False)),
    ("authorization|credstring", CREDENTIALS),
)
_ANY_SECRET_WORD = "pass|pwd|key|token|secret|cred|auth|pfx|cert|pat$|sas$|signature"
_HINT_OF_SECRET = f"(?i)passw|pwd|secret|token|credential|auth|signature|({_KEY_QUALIFIERS})[-_]?key"
_OFTEN_TYPED = (
    "password passphrase accountkey accesskey functionkey serviceprincipalkey secretaccesskey privatekey clientsecret "
    "sastoken accesstoken refreshtoken securitytoken authorization"
)
_LONGEST_PROPERTY = 20

_PLACEHOLDER = r"""(?ix)
    [\W_]* | (.)\1* | [x0\W_]+ | <[\w\ .-]+> | \[\w+\(.*\] | \{[\w\ .:-]*\} | %\w*% | %(\(\w+\))?s | __[\w.-]+__
  | .*( \#\{.*\} | \$\{.*\} | \$\(.*\) | \{\{.*\}\} | @\w*\{.*\} | @Microsoft\.KeyVault ).* | @\w*\{.*
  | [=|-]:[\w\ .-]*(:(secure)?(string|int|bool|object|array))?  # A code of the parameter definition.
  | n/?a | none | null | nil | empty | blank | todo | tbd | tbc | unused | not[\W_]?(set|used|needed|required)
  | true | false | yes | no | default | string | secure[\W_]?string | removed | hidden | masked | sanitized | value
  | pass(word)? | pwd | secret | token | (api)?[\W_]?key | example | sample | undefined | unknown | required | optional
"""
# Most likely a note to the reader or a script's variable, yet somebody's password could be just that.
_LIKELY_PLACEHOLDER = r"""(?ix)
    .*(\*{3}|x{5}|\.{3}|<[\w\ .-]+>).* | <.*> | \[.*\] | \$[a-z_:]+\d? | \#.*\# | dummy.*
  | (your|enter|insert|put|add)[a-z\W_]*(password|pwd|key|token|secret|here)
  | .*(placeholder|redacted|change[\W_]?(me|it)|replace[\W_]?(me|this|with)|to[\W_]?be[\W_]?[a-z]+ed|overrid).*
"""
_SECRET_WORD = "password|passwd|pwd|pass|secret|key|token|pat|sas|cred(ential)?s?|conn(ection)?-?(str(ing)?)?"
_NAME_OF_SECRET = (
    rf"(?i)[a-z_. -]*({_SECRET_WORD})[a-z_. -]*|[\w-]+[_-]({_SECRET_WORD})(-(dev|test|qa|uat|prod|prd))?"
    r"|(a?kv|connectionstring|secret)-[\w-]+|https://[\w.-]+/secrets/.*"
)
_VAULT_ENTRY = r"[a-z]+\d{0,2}(-[a-z]{2,}\d{0,2})+"
_BOOKMARK = r"[A-Za-z]?[\d_:.TZ+-]+"
"""A time or a counter that marks a place in a change feed."""


@lru_cache(maxsize=512)
def secret_kind_of(name: str) -> SecretKind | None:
    """Tell what a property, parameter or header holds by its name. `passwordSecretName` holds no secret."""
    # Deployment files name a value by its path, such as `typeProperties.password.value`.
    is_path = "." in name or "_properties_" in name
    folded = (re.sub(r"(?i)[._](?:default)?value$", "", name) if is_path else name)[-60:].lower()
    if not re.search(_ANY_SECRET_WORD, folded):
        return None
    folded = re.sub(r"[^a-z]", "", folded)
    if expected := _kind_by_ending(folded):
        return expected
    # Several passwords are as secret as one, but may be just their names. Plain `tokens` and `secrets` say too little.
    one = _kind_by_ending(singular) if (singular := re.sub("(s?list|s)$", "", folded)) != folded else None
    return one._replace(is_strong=False) if one and one.is_strong else None


def _kind_by_ending(folded: str) -> SecretKind | None:
    return next((expected for ending, expected in _KIND_BY_ENDING if re.search(f"(?:{ending})$", folded)), None)


def is_misspelt_secret(name: str) -> bool:
    """Tell whether a key is one slip from a secret property. That is the very line which another rule will show."""
    return len(name) <= _LONGEST_PROPERTY and not _near_properties().isdisjoint(_with_one_letter_less(name.lower()))


@cache
def _near_properties() -> frozenset[str]:
    return frozenset(near for name in _OFTEN_TYPED.split() for near in _with_one_letter_less(name))


def _with_one_letter_less(word: str) -> list[str]:
    return [word, *(word[:at] + word[at + 1 :] for at in range(len(word)))]


def is_placeholder(value: str) -> bool:
    """Tell whether a value is empty, a mask, or a placeholder for deployment or for the reader to fill in."""
    return re.fullmatch(_PLACEHOLDER, value.strip()[:200]) is not None


def evidence_in_secret_field(value: str) -> Evidence | None:
    """Judge a value that stands where nothing but a secret belongs."""
    if is_placeholder(value):
        return None
    return Evidence.POSSIBLE if re.fullmatch(_LIKELY_PLACEHOLDER, value.strip()[:200]) else Evidence.CERTAIN


def looks_generated(value: str) -> bool:
    """Tell whether a value is more like a key than like a word, a path or a sentence."""
    if len(value) < 8 or re.search(r"\s|://|^[/\\]|\(", value):
        return False
    has_digits_and_letters = re.search(r"\d", value) and re.search("[A-Za-z]", value)
    return bool(has_digits_and_letters) or len(re.findall("[a-z][A-Z]", value)) * 5 >= len(value) >= 20


def looks_random(value: str) -> bool:
    """Tell whether a word can hardly be anything but a key, with no name to say so."""
    runs = re.findall("[A-Za-z0-9]{16,}", value)
    return any(len(re.findall(r"\d+", run)) >= 3 and not run.islower() and not run.isupper() for run in runs)


def looks_like_name(value: str) -> bool:
    """Tell whether a value is made of words, as `shop01-db-login` and `ShopLogin2` are."""
    words = words_of(value)
    is_joined = re.fullmatch(r"[A-Za-z]+\d{0,4}([-_.]([A-Za-z]+\d{0,4}|\d{1,4}))*", value)
    return bool(is_joined) and len(words) > 1 and sum(map(len, words)) >= 3 * len(words)


def evidence_under_name(expected: SecretKind, value: str) -> Evidence | None:
    """Judge a value that stands under a name of the author's choosing, where it may be the name of a secret."""
    if (evidence := evidence_in_secret_field(value)) is not Evidence.CERTAIN:
        return evidence
    if re.fullmatch(_NAME_OF_SECRET, value[:200]):
        return Evidence.POSSIBLE
    if not expected.is_strong and (looks_like_name(value) or re.fullmatch(_BOOKMARK, value)):
        return Evidence.POSSIBLE
    if expected is SECRET and re.fullmatch(_VAULT_ENTRY, value):
        return Evidence.POSSIBLE
    if expected is PASSWORD:
        is_plausible = len(value) >= 4 and value.count(" ") < 5
    else:
        is_plausible = looks_generated(value) or (expected.is_strong and len(value) >= 12 and value.isascii())
        is_plausible = is_plausible and not re.search(r"\s|://", value)
    return Evidence.CERTAIN if is_plausible else Evidence.POSSIBLE


@lru_cache(maxsize=512)
def may_be_secret(name: str, text: str) -> bool:
    """Tell whether a value is better not shown or copied. This errs far on the side of caution."""
    return bool(
        re.search(_HINT_OF_SECRET, name)
        or re.search(r"(?i)(?:sig|code|key|token|secret|password|pwd)\W{0,2}[=:]|://[^/@\s]{0,99}:[^/@\s]+@", text)
        or re.search(r"(?i)webhook|hooks\.", text)
        or any(re.search(r"\d", run) and re.search("[A-Za-z]", run) for run in re.findall(r"[A-Za-z0-9+]{24,}", text))
    )
