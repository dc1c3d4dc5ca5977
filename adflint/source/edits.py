"""Turns edits into replacements of text, in the file's own style and touching no other byte."""

import json
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property

from adflint.findings import Edit, EditKind, Location, Pointer, Span
from adflint.source.document import Document, Json, value_at
from adflint.source.positions import Member, Positions

_Replacement = tuple[Location, Span, str]


def edited(document: Document, edits: Iterable[Edit]) -> Document:
    edits, positions = list(edits), Positions(document)
    check_fit(document, edits)
    return Document(document.path, splice(positions, (it[1:] for it in replacements(positions, edits))))


def replacements(positions: Positions, edits: Iterable[Edit]) -> Iterator[_Replacement]:
    """Yield what is edited, the range of the text to replace, and the new text, for edits of one file.

    The edits must have passed `check_fit`. All locations are those before any edit.
    """
    by_container: dict[Pointer, list[Edit]] = {}
    style = None  # Finding it may read all of the text.
    for edit in edits:
        location = edit.location
        if edit.kind is EditKind.TEXT:
            in_string = location.span is not None or location.on_key
            yield location, positions.exact(location), escaped(edit.text) if in_string else edit.text
            continue
        style = style or _Style(positions.text)
        if edit.kind is EditKind.VALUE:
            member = positions.member(location.pointer)
            yield location, member.value, style.written(json.loads(edit.text), style.indent_of(member))
        else:
            container = location.pointer if edit.kind is EditKind.INSERT else location.pointer[:-1]
            by_container.setdefault(container, []).append(edit)
    for pointer, group in by_container.items():
        assert style is not None
        yield from _in_container(positions, style, pointer, group)


def check_fit(document: Document, edits: Collection[Edit]) -> None:
    """Raise LookupError unless the file has a place for each edit. No text is read."""
    removed = {edit.location.pointer for edit in edits if edit.kind is EditKind.REMOVE}
    if () in removed:
        raise LookupError("a whole document cannot be removed")
    inserted: set[Pointer] = set()
    for edit in edits:
        value = value_at(document.data, edit.location.pointer)
        if edit.kind is EditKind.TEXT:
            continue
        if document.problem or not document.is_json:
            raise LookupError("a file that is not JSON can only be edited as text")
        try:
            new: Json = None if edit.kind is EditKind.REMOVE else json.loads(edit.text)
        except ValueError:
            raise LookupError("what an edit puts in must be JSON") from None
        if edit.kind is not EditKind.INSERT:
            continue
        if not isinstance(value, dict | list) or type(new) is not type(value):
            raise LookupError("members go into an object, and items into an array")
        for key in new if isinstance(new, dict) else ():
            pointer = (*edit.location.pointer, key)
            if pointer in inserted or (key in value and pointer not in removed):
                raise LookupError("an inserted key is there already")
            inserted.add(pointer)


def escaped(text: str) -> str:
    """Return text as it is written within a JSON string."""
    return _dumped(text)[1:-1]


def splice(positions: Positions, replacements: Iterable[tuple[Span, str]]) -> bytes:
    """Return the file's new bytes after replacements that do not overlap."""
    pieces, done = [], 0
    for (start, end), text in sorted(replacements):
        if start < done:
            raise ValueError("edits overlap")
        pieces += [positions.text[done:start], text]
        done = end
    return positions.document.encode("".join([*pieces, positions.text[done:]]))


def _in_container(
    positions: Positions, style: "_Style", pointer: Pointer, edits: Sequence[Edit]
) -> Iterator[_Replacement]:
    """Make the insertions and removals of one object or array together, since they share its commas."""
    container, location = positions.member(pointer), Location(positions.document.path, pointer)
    children = sorted(positions.children(container).items(), key=lambda child: child[1].value)
    removed = {edit.location.pointer[-1]: edit.location for edit in edits if edit.kind is EditKind.REMOVE}
    kept = {step: child for step, child in children if step not in removed}
    insertions = [(edit.after, json.loads(edit.text)) for edit in edits if edit.kind is EditKind.INSERT]
    if not kept:
        items = [item for _, new in insertions for item in (new.items() if isinstance(new, dict) else new)]
        whole = dict(items) if positions.text[container.value[0]] == "{" else items
        yield location, container.value, style.written(whole, style.indent_of(container))
        return
    # What was to follow a removed child follows the last kept one before it.
    anchors: dict[str | int | None, Member] = {}
    anchor, is_leading = next(iter(kept.values())), True
    for index, (step, child) in enumerate(children):
        if step in kept:
            anchor, is_leading = child, False
        elif is_leading:
            yield removed[step], (_start(child), _start(children[index + 1][1])), ""
        else:
            yield removed[step], (children[index - 1][1].value[1], child.value[1]), ""
        anchors[step] = anchor
    added: dict[int, str] = {}
    for after, new in insertions:
        neighbour = anchors.get(after, anchor)
        added[neighbour.value[1]] = added.get(neighbour.value[1], "") + style.following(neighbour, new)
    yield from ((location, (offset, offset), text) for offset, text in added.items())


class _Style:
    """How a file is laid out: its line breaks, indentation, colons and escapes."""

    def __init__(self, text: str) -> None:
        self._text = text
        first_indent = re.search(r"(\r\n?|\n)([ \t]*)\"", text)
        self._newline, self._step = first_indent.groups() if first_indent else ("", "")
        colon = re.search(r"\"(\s*:[ \t]*)", text)
        self._colon = colon[1] if colon else ": "
        self._space = " " * self._colon.endswith(" ")

    @cached_property
    def _escapes(self) -> bool:
        return self._text.isascii() and re.search(r"\\u(?!00[0-7])", self._text) is not None

    def indent_of(self, member: Member) -> str | None:
        """Return the indentation of a member that starts its line, and None for any other."""
        end = start = _start(member)
        while start and self._text[start - 1] in " \t":
            start -= 1
        return self._text[start:end] if self._newline and self._text[start - 1 : start] in ("\r", "\n") else None

    def written(self, value: Json, indent: str | None) -> str:
        if indent is None:
            return _dumped(value, ensure_ascii=self._escapes, separators=("," + self._space, self._colon))
        text = _dumped(value, ensure_ascii=self._escapes, indent=self._step, separators=(",", self._colon))
        return text.replace("\n", self._newline + indent)

    def following(self, neighbour: Member, new: dict[str, Json] | list[Json]) -> str:
        """Return members or items as they are written after a neighbour."""
        indent = self.indent_of(neighbour)
        comma = "," + (self._space if indent is None else self._newline + indent)
        if isinstance(new, list):
            return "".join(comma + self.written(item, indent) for item in new)
        return "".join(comma + self.written(key, None) + self._colon + self.written(new[key], indent) for key in new)


def _dumped(value: Json, *, ensure_ascii: bool = False, **layout: Json) -> str:
    # Half of a surrogate pair can be written only as an escape.
    return json.dumps(value, ensure_ascii=ensure_ascii, **layout).encode(errors="backslashreplace").decode()


def _start(member: Member) -> int:
    return (member.key or member.value)[0]
