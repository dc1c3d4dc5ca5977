"""A YAML file as a graph of nodes that know where they stand. No object is built, and no alias is expanded."""

import re
from collections.abc import Iterator

import yaml
from yaml import MappingNode, ScalarNode, SequenceNode

from adflint.findings import Span
from adflint.source.diagnosis import diagnose_any_text
from adflint.source.document import FileProblem
from adflint.source.text_document import TextDocument

YamlNode = yaml.Node
Way = tuple[tuple[str, YamlNode], ...]
"""The mappings around a node, outermost first, each after the key that is taken in it."""
MAX_YAML_BYTES = 1024 * 1024
_MOST_MERGES = 20


class YamlDocument(TextDocument):
    def _parse(self, *, strict: bool) -> FileProblem | None:
        self.roots: list[YamlNode] = []
        if len(self.raw) > MAX_YAML_BYTES:
            return FileProblem("The file is larger than adflint's limit of 1 MB for YAML.", "Split it.", is_unread=True)
        text = self.text
        # YAML allows a tab between two tokens, which PyYAML refuses.
        spaced = re.sub(r"(?m)\S.*|^[ \t]+\r?$", lambda line: line[0].replace("\t", " "), text)
        try:
            self.roots = list(yaml.compose_all(spaced, yaml.SafeLoader))
        except RecursionError:
            return FileProblem("The YAML is nested too deeply.", "Flatten the file.", is_unread=True)
        except yaml.YAMLError as error:
            return diagnose_any_text(text) or _syntax_problem(error, text)
        self._take_values()
        return None

    def _take_values(self) -> None:
        """Fill `values` from `roots`."""
        raise NotImplementedError

    def mappings(self) -> Iterator[tuple[MappingNode, Way]]:
        """Yield each mapping once, with the way to it."""
        seen: set[int] = set()
        pending: list[tuple[YamlNode, Way]] = [(it, ()) for it in reversed(self.roots)]
        while pending:
            node, way = pending.pop()
            if id(node) in seen or isinstance(node, ScalarNode):
                continue
            seen.add(id(node))
            if isinstance(node, MappingNode):
                yield node, way
                pending += [(value, (*way, (text_of(key), node))) for key, value in reversed(node.value)]
            else:
                pending += [(item, way) for item in reversed(node.value)]

    def span_of(self, node: YamlNode) -> Span:
        """Return a scalar's text without its quotes, and the first character of anything else."""
        start, end = node.start_mark.index, node.end_mark.index
        if not isinstance(node, ScalarNode):
            return start, start + 1
        return (start + 1, end - 1) if node.style in ("'", '"') else (start, end)


def pairs_of(node: YamlNode | None) -> list[tuple[YamlNode, YamlNode]]:
    """Return a mapping's keys and values, with those that `<<` merges in first."""
    pairs: list[tuple[YamlNode, YamlNode]] = []
    pending = [node]
    for _ in range(_MOST_MERGES):
        if pending and isinstance(mapping := pending.pop(), MappingNode):
            pairs[:0] = [(key, value) for key, value in mapping.value if text_of(key) != "<<"]
            pending += [it for key, value in mapping.value if text_of(key) == "<<" for it in items_of(value)]
    return pairs


def members_of(node: YamlNode | None) -> dict[str, YamlNode]:
    """Return a mapping's values by their keys in lower case."""
    return {text_of(key).lower(): value for key, value in pairs_of(node)}


def items_of(node: YamlNode | None) -> list[YamlNode]:
    """Return the items of a list. Anything else is a list of one."""
    return list(node.value) if isinstance(node, SequenceNode) else [node] if node else []


def text_of(node: YamlNode | None) -> str:
    return node.value if isinstance(node, ScalarNode) else ""


def _syntax_problem(error: yaml.YAMLError, text: str) -> FileProblem:
    mark = getattr(error, "problem_mark", None)
    at = max(min(mark.index if mark else getattr(error, "position", 0), len(text.rstrip()) - 1), 0)
    if text.startswith("\t", at):
        return FileProblem("The YAML is indented with a tab.", "Indent with spaces.", (at, at + 1))
    # What PyYAML quotes from the file may be a part of a secret.
    quoting = r",? (?:but )?(?:found|got) |(?<=alias) |(?<=anchor) |(?<=handle) "
    cause = re.split(quoting, getattr(error, "problem", ""))[0]
    message = f"The file is not valid YAML: {cause or 'it holds a control character'}."
    return FileProblem(message, "Check the indentation and the quotes here and on the line before.", (at, at + 1))
