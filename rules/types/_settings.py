"""What the rules of this family share."""

from adflint.analysis.types.arguments import doubt_about_type
from adflint.api import Node

from ..expressions._text import looks_like_code


def is_judged_elsewhere(node: Node) -> bool:
    """Tell whether a setting is blank, or code that lacks its `@`. Other rules name those causes."""
    text = node.text
    return text is not None and (not text.strip() or looks_like_code(text))


def doubt_about(node: Node) -> str | None:
    """Return a sentence if the setting is a parameter that may not be of its declared type."""
    return doubt_about_type(node.expression, node.expression.term) if node.expression else None
