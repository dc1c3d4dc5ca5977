"""What stands under the cursor, in the terms of the model."""

from adflint.findings import Location, Span
from adflint.model import Expression, Factory
from adflint.model.conventions import Rewritten
from adflint.server.json_recovery import RecoveredJson
from adflint.server.workspace import Workspace
from adflint.source.document import value_at
from adflint.source.positions import Positions


class Cursor:
    """An offset in an open file. `string` is the decoded string that it stands in, if any, at `index`."""

    def __init__(self, factory: Factory, path: str, offset: int, recovered: RecoveredJson | None) -> None:
        self.factory = factory
        self._recovered = recovered
        self._positions = Positions(factory.documents[path])
        offset = recovered.offset_of(offset) if recovered else offset
        self.location = self._positions.locate(offset)
        self.resource = factory.resource_at(self.location)
        self.activity = self.resource.activity_at(self.location.pointer) if self.resource else None
        self.string, self.index = "", 0
        if self.location.span:
            self.string = value_at(self._positions.document.data, self.location.pointer)
            self.index = self.location.span[0]

    @property
    def expression(self) -> Expression | None:
        return self.resource.expression_at(self.location.pointer) if self.resource and self.string else None

    def index_in(self, expression: Expression) -> int | None:
        """Return the cursor's offset in an expression's text, which a template may have spelt differently."""
        shift = expression.text.shift if isinstance(expression.text, Rewritten) else 0
        return None if shift is None else self.index - shift

    def span_of(self, location: Location) -> Span:
        """Return the offsets of a location in its file as the editor has it."""
        if location.path != self.location.path:
            return Positions(self.factory.files.document(location.path)).marked(location)
        return self._as_typed(self._positions.marked(location))

    def span_in_string(self, span: Span) -> Span:
        return self._as_typed(self._positions.exact(self.location._replace(span=span)))

    def _as_typed(self, span: Span) -> Span:
        start = self._recovered.original_offset(span[0]) if self._recovered else span[0]
        return start, start + span[1] - span[0]


def cursor_at(workspace: Workspace, path: str, text: str, offset: int, *, is_supposed: bool = False) -> Cursor | None:
    """Return the cursor in an open file that holds `text`, or is supposed to, even if that is not yet JSON."""
    factory, recovered = workspace.factory_of(path, text.encode() if is_supposed else None), None
    if factory is None or not factory.documents[path].is_json:
        return None
    if factory.documents[path].problem:
        recovered = RecoveredJson(text, offset)
        factory = workspace.factory_of(path, recovered.content)
    return Cursor(factory, path, offset, recovered) if factory and not factory.documents[path].problem else None
