"""Splits a deployment task's overrides, which are one string, into names and values."""

import re

_TOKEN = r"\$\{\{.{0,300}?\}\}|\$\([^()]{0,300}\)"
# A word runs to the next space outside quotes, tokens and JSON.
_WORD = (
    rf"""(?s)(?:{_TOKEN}|"(?:[^"\\]|\\.)*+"|(?<![^\s=])'[^']*+'|(?<![^\s=])(?:\{{[^{{}}]*+\}}|\[[^\[\]]*+\])|\S)++"""
)
_OPTION = r"""["']?-["']?\w"""

OverrideText = tuple[list[tuple[str, str]], bool]
"""The names and values, and whether the string holds more than these, such as a variable with further ones."""


def split_overrides(text: str) -> OverrideText:
    """Read `-name value` pairs, `name=value` pairs or `name: value` lines, whichever the text starts with."""
    words = re.findall(_WORD, text)
    first = next((word for word in words if not re.fullmatch(_TOKEN, word)), "")
    if re.match(_OPTION, first):
        return _options(words)
    if re.match(r"\s*[^\n=:$]+:(?:\s|$)", text):
        lines = [it.partition(":") for it in map(str.strip, text.splitlines()) if it and not it.startswith("#")]
        pairs = [(name.strip(), _unquoted(value.strip())) for name, colon, value in lines if colon]
        return pairs, len(pairs) < len(lines)
    parts = [_unquoted(word).partition("=") for word in words]
    pairs = [(_unquoted(name), _unquoted(value)) for name, equals, value in parts if equals and "$" not in name]
    return pairs, any("$" in name for name, _, _ in parts)


def _options(words: list[str]) -> OverrideText:
    groups: list[list[str]] = [[]]
    for word in words:
        is_value = len(groups[-1]) == 1 and len(groups) > 1 and re.match(r"[\"']|-\d+$", word)
        if word.startswith("--"):
            continue
        if re.match(_OPTION, word) and not is_value:
            groups.append([re.sub(r"""^["']?-["']?|["']$""", "", word)])
        else:
            groups[-1].append(word)
    pairs, is_open = [], bool(groups[0])
    for name, *rest in groups[1:]:
        # A name may hold spaces, and then ends like every name in a word with an underscore.
        ends = [n + 1 for n, word in enumerate(rest[:-1]) if "_" in word and not re.search(r"[\"'$=/:]", word)]
        length = ends[-1] if ends else 0
        value = rest[length:]
        while len(value) > 1 and re.fullmatch(_TOKEN, value[-1]):
            value, is_open = value[:-1], True
        pairs.append((" ".join([name, *rest[:length]]), _unquoted(" ".join(value))))
    return pairs, is_open


def _unquoted(word: str) -> str:
    return word[1:-1] if len(word) > 1 and word[0] == word[-1] and word[0] in "\"'" else word
