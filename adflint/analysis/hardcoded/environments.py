"""Finds an environment's name in fixed text.

Most of these names are ordinary words too (a staging table, test data, the Production schema), so the more
ordinary the word, the more its place must say.
"""

import re
from functools import lru_cache

from adflint.analysis.hardcoded.roles import AZURE_DOMAINS, role_by_name
from adflint.catalog.places import Role
from adflint.deployment.names import AMBIGUOUS, LAYERS, ORDINARY, REACH, EnvironmentWord, any_name, candidates
from adflint.findings import Span

_FALSE_FRIENDS = (
    r"(?i)(?<![\w-])dev\.(?:azure\.com|azuresynapse\.|to\b|mysql\.com|botframework\.com|virtualearth\.net)"
    r"|prod\d?(?:-\d+)?\.[\w.]{1,40}\.logic\.azure|(?<![\w.}/-])/dev/(?:null|std|shm|u?random)|std[-_ ]dev"
)
_STORAGE_DOMAIN = ".core.windows.net"


@lru_cache(maxsize=512)
def find_environment(text: str, role: Role, environments: tuple[str, ...]) -> Span | None:
    """Return where `text`, which plays `role`, first names an environment."""
    if not (any_name(environments).search(text.lower()) and candidates(environments).search(text)):
        return None
    text = re.sub(_FALSE_FRIENDS, lambda match: "x" * len(match[0]), text)
    for match in candidates(environments).finditer(text):
        before, after = text[max(match.start() - REACH, 0) : match.start()], text[match.end() :][:REACH]
        if _is_environment(EnvironmentWord(before, match[0], after), role):
            return match.span()
    return None


def names_a_system(text: str, span: Span) -> bool:
    """Tell whether a range of the text is in the name of a host or an Azure resource, or is what `env` is set to."""
    before, after = text[: span[0]][-REACH:], text[span[1] :][:REACH]
    host_rest = re.split(r"[^\w.-]", after, maxsplit=1)[0].lower()
    lead = r"(?i)(?:(?:://|^\\\\)[\w.@-]*|/(?:resourceGroups|providers/[\w.]+/\w+)/[^/]*|env(?:ironment)?\W{1,6})$"
    return host_rest.endswith(AZURE_DOMAINS) or re.search(lead, before) is not None


def _is_environment(mention: EnvironmentWord, role: Role) -> bool:
    # The run of text without spaces or quotes that the name stands in.
    head = re.split(r"[\s\"'<>,;()]", mention.before)[-1]
    tail = re.split(r"[\s\"'<>,;()]", mention.after, maxsplit=1)[0]
    if "?" in head:
        setting = re.search(r"[?&](\w+)=$", head)
        return setting is not None and role_by_name(setting[1]) is Role.ENVIRONMENT and mention.is_word
    verdict = _in_address(mention, head, tail)
    if verdict is not None:
        return verdict
    lead = mention.before[: len(mention.before) - len(head)]
    if re.search(r"(?i)\b(?:from|join|into|update|table|exec|execute|merge|use)\s+[\"']*$", lead[-40:]):
        is_database = "." not in head and (tail.count(".") >= 2 or lead.rstrip().lower().endswith("use"))
        return is_database and _in_name(mention, Role.DATABASE)
    is_path = re.search(r"[/\\]", head + tail) is not None
    if setting := re.search(r"(\w+)[\"']*\s*[:=]\s*[\"']+$", lead[-80:]):
        role = role_by_name(setting[1])
        if role is Role.OTHER and not is_path:
            return False
    elif (lead + mention.after[len(tail) :]).strip("\"'") and (role is Role.OTHER or not (head or tail)):
        # Among other words, only a path or a compound name such as `finance_dev` is no part of a sentence.
        return False
    return _in_name(mention, Role.FOLDER if role is Role.OTHER and is_path else role)


def _in_address(mention: EnvironmentWord, head: str, tail: str) -> bool | None:
    """Judge a name within a host or the path after one. Return None if there is no host."""
    address = re.search(r"(?:://|^\\\\)([^/\\]*)([/\\])?", head)
    if re.search(r"(?i)/(?:resourceGroups|providers/[\w.]+/\w+)/[^/]*$", head):
        return _in_name(mention, Role.RESOURCE)
    if address and address[2]:
        is_web = "http" in head[: address.start()].lower() and not address[1].lower().endswith(AZURE_DOMAINS)
        if is_web:
            return mention.is_first and mention.is_last and mention.name not in ORDINARY
        return _in_name(mention, Role.FOLDER)
    rest = re.split(r"[/\\:?]", tail, maxsplit=1)[0].lower()
    if "@" in rest:
        return _in_name(mention, Role.CONTAINER) if address and ":" not in address[1] else False
    if rest.endswith(AZURE_DOMAINS):
        return mention.is_tail or (mention.is_word and not (mention.name in LAYERS and _STORAGE_DOMAIN in rest))
    if address:
        is_top_level_domain = head.endswith(".") and not rest
        return mention.is_word and not is_top_level_domain and tail[len(rest) :].partition("/")[0].count("@") == 0
    return False if "@" in head and "." in head + tail else None


def _in_name(mention: EnvironmentWord, role: Role) -> bool:
    name, is_alone = mention.name, mention.is_first and mention.is_last
    if role is Role.ENVIRONMENT:
        return mention.is_word
    if role in (Role.RESOURCE, Role.DATABASE, Role.CONTAINER):
        if mention.is_word:
            is_adjective = name in ("test", *ORDINARY) and mention.is_first and not mention.is_last
            return name not in LAYERS and not is_adjective
        return mention.is_tail and (role is Role.RESOURCE or (mention.written.istitle() and name not in ORDINARY))
    if role in (Role.FOLDER, Role.URL):
        if mention.is_plain:
            return mention.is_word
        return name in AMBIGUOUS and (is_alone if name in ("test", "qa") else mention.is_last)
    if role is Role.OTHER and is_alone:
        return mention.is_plain or name in ("prod", "prd")
    return mention.is_plain and mention.is_word
