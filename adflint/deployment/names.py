"""The words that name environments, and how to find them in the name of a file or a resource."""

import re
from functools import lru_cache

# Any name that is in neither set, such as `dev`, `uat` or a team's own, means an environment wherever it stands.
AMBIGUOUS = frozenset({"test", "qa", "prod", "prd"})
ORDINARY = frozenset({"development", "production", "sandbox", "sit", "staging", "stage", "stg", "int", "live"})
# These name a layer of a lake far more often than an environment.
LAYERS = frozenset({"staging", "stage", "stg"})
_LOOKALIKE_ENDINGS = (
    *("latest", "contest", "fastest", "greatest", "attest", "protest", "shortest", "smartest", "hottest", "pytest"),
    *("stddev", "stdev", "deposit", "transit", "visit", "print", "point", "maint", "msit"),
)
# What may follow the environment at the end of a resource's name: a region, or the kind of resource.
_SUFFIXES = (
    "(?:east|west|central|north|south){1,2}(?:us|europe|asia|india)|uk(?:south|west)|australiaeast"
    "|weu|neu|euw|eun|eus|wus|cus|uks|ukw|aue|sea|we|ne|adls|dls|kv|sql|storage"
)
# In the name of a deployment's file or stage, these are environments too.
_STAGES = ("qas", "acc", "acceptance", "stg", "ppe", "ppd", "pprd", "nonprd")
REACH = 300
_SYNONYMS = {"development": "dev", "tst": "test", "prd": "prod", "production": "prod"}


def environments_in(text: str, environments: tuple[str, ...]) -> set[str]:
    """Return the environments that a name or a value to compare with holds, in whatever place, in lower case."""
    text = re.sub(r"(?<=[a-z])(?<![Pp]re)(?<![Nn]on)(?=[A-Z])", "-", text[:REACH])  # SalesDevAdf, but PreProd.
    mentions = (EnvironmentWord(text[: it.start()], it[0], "") for it in candidates(environments).finditer(text))
    return {it.name for it in mentions if it.is_word or it.is_tail}


def canonical(name: str) -> str:
    """Return one spelling for all names of an environment."""
    return _SYNONYMS.get(name.lower(), name.lower())


@lru_cache(maxsize=8)
def any_name(environments: tuple[str, ...]) -> re.Pattern[str]:
    """Return a pattern for text in lower case. It is much quicker than `candidates`, and rules out most text."""
    names = sorted((name.lower() for name in environments if name), key=len, reverse=True)
    return re.compile("|".join(map(re.escape, names)) or "(?!)")


@lru_cache(maxsize=8)
def candidates(environments: tuple[str, ...]) -> re.Pattern[str]:
    names = any_name(environments).pattern
    return re.compile(rf"(?:{names})(?=\d{{0,4}}(?:{_SUFFIXES})?\d{{0,4}}(?![a-z0-9]))", re.IGNORECASE)


class EnvironmentWord:
    """A name with the text around it."""

    def __init__(self, before: str, written: str, after: str) -> None:
        self.before = before
        self.written = written
        self.name = written.lower()
        self.after = after.lstrip("0123456789")

    @property
    def is_word(self) -> bool:
        return not self.before[-1:].isalnum() and not self.after[:1].isalnum()

    @property
    def is_first(self) -> bool:
        """Whether it starts a name, or a segment of a path."""
        return self.is_word and self.before[-1:] not in ("-", "_", ".")

    @property
    def is_last(self) -> bool:
        return self.is_word and self.after[:1] not in ("-", "_", ".")

    @property
    def is_tail(self) -> bool:
        """Whether it ends a name that has no separators, as in `stsalesdev01`."""
        is_lookalike = (self.before.lower() + self.name).endswith(_LOOKALIKE_ENDINGS)
        return self.before[-1:].isalnum() and self.name not in LAYERS and not is_lookalike

    @property
    def is_plain(self) -> bool:
        return self.name not in AMBIGUOUS and self.name not in ORDINARY


def environment_in_name(name: str, environments: tuple[str, ...]) -> str:
    """Return the one environment that a file, stage or target is named for, or ""."""
    words, folded = (*environments, *_STAGES), name.lower()
    if not any(word in folded for word in words):  # Most checks are spared compiling the patterns.
        return ""
    found = {canonical(it) for it in environments_in(name, words)}
    return found.pop() if len(found) == 1 else ""


def is_production(environment: str) -> bool:
    """Tell whether an environment's name, such as `prod-eu` or `live`, says that it is production."""
    words = environments_in(environment, ("prod", "prd", "production", "live", "preprod", "nonprod"))
    is_qualified = re.search(r"(?i)(?:pre|non)[\W_]*pro?d", environment)
    return bool(words) and not is_qualified
