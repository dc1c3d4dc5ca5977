"""Shows the values of two states of a file, with the secrets of either state masked in both."""

from collections.abc import Callable, Sequence

from adflint.analysis.secrets.written import secrets_at
from adflint.engine.masking import merged_spans
from adflint.expressions.gaps import MASK
from adflint.model import Node
from adflint.source.document import Json

Hide = Callable[[str], str]
"""Masks the secrets of both states in any text."""
SECRET_CHANGED = "a masked secret changed"
# Only the factory that made it can open this, and nobody can review it.
_SEALED = "encryptedcredential"


def shown_value(node: Node, hide: Hide) -> Json:
    """Return a value without members. A secret is hidden where it stands however short, and elsewhere as usual."""
    if is_wholly_secret(node):
        return MASK
    if not isinstance(text := node.value, str):
        return text if hide(str(text)) == str(text) else MASK
    for start, end in reversed(merged_spans([secret.span for secret in secrets_at(node)])):
        text = text[:start] + MASK + text[end:]
    return hide(str(text))


def is_wholly_secret(node: Node) -> bool:
    """Where a layout has rewritten the value, a secret's range no longer fits it, so all of it counts."""
    text = str(node.value)
    is_whole = any(it.value == text or text[slice(*it.span)] != it.value for it in secrets_at(node))
    return is_whole or (node.key.lower() == _SEALED and bool(node.text))


def secret_note(old: Sequence[Node], new: Sequence[Node], before: Json, after: Json) -> str:
    """Say so if what is shown of some values, which differ, hides a difference between them."""
    was, now = ({secret.value for node in nodes for secret in secrets_at(node)} for nodes in (old, new))
    looks_the_same = repr(before) == repr(after) and MASK in repr(after)
    return SECRET_CHANGED if looks_the_same or (was and now and was != now) else ""
