"""Draws a rewired pipeline as a Mermaid flowchart."""

import re
from collections.abc import Iterator

from adflint.diff.differences import Verb, Wiring, WiringEdge, WiringNode

# Mermaid's own limits, past which it draws an error.
_MOST_EDGES, _MOST_CHARACTERS = 500, 50_000
_STYLES = {
    Verb.ADDED: "stroke:#1a7f37,stroke-width:3px",
    Verb.REMOVED: "stroke:#cf222e,stroke-width:2px,stroke-dasharray:5 5",
    Verb.RENAMED: "stroke:#bf8700,stroke-width:2px",
    Verb.CHANGED: "stroke:#bf8700,stroke-width:3px",
}
_ARROWS = {Verb.ADDED: "==>", Verb.REMOVED: "-.->"}
# Mermaid takes "direction LR" for a statement even within quotes.
_NOT_PLAIN = re.compile(r"[^\w ]|_|(?<=direction) ")


def flowchart(wiring: Wiring) -> list[str]:
    """Return the lines of the chart, or none if it is too large to be drawn."""
    inner: dict[WiringNode | None, list[WiringNode]] = {}
    for node in wiring.nodes:
        inner.setdefault(node.parent, []).append(node)

    def nodes_in(parent: WiringNode | None, indent: str) -> Iterator[str]:
        for node in inner.get(parent, ()):
            label = (_plain(node.label).strip() or "?") + (f" ({node.verb})" if node.verb else "")
            yield f'{indent}{"subgraph " if node in inner else ""}n{node.number}["{label}"]'
            if node in inner:
                yield f"{indent}  direction LR"
                yield from nodes_in(node, indent + "  ")
                yield f"{indent}end"

    lines = ["flowchart LR", *nodes_in(None, "  "), *map(_edge, wiring.edges)]
    lines += [f"  style n{it.number} {_STYLES[it.verb]}" for it in wiring.nodes if it.verb]
    lines += [f"  linkStyle {index} {_STYLES[it.verb]}" for index, it in enumerate(wiring.edges) if it.verb]
    return lines if len(wiring.edges) < _MOST_EDGES and len("\n".join(lines)) < _MOST_CHARACTERS else []


def _edge(edge: WiringEdge) -> str:
    label = "" if edge.conditions in ("Succeeded", "") else f'|"{_plain(edge.conditions)}"|'
    return f"  n{edge.source.number} {_ARROWS[edge.verb] if edge.verb else '-->'}{label} n{edge.target.number}"


def _plain(text: str) -> str:
    """Write all but letters, digits and spaces as Mermaid's numeric entities, which nothing takes for syntax."""
    return _NOT_PLAIN.sub(lambda found: f"#{ord(found[0])};" if found[0].isprintable() else " ", text)
