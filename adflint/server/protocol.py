"""The messages that the server answers."""

from collections.abc import Callable

from lsprotocol import types as lsp

from adflint.engine.check import Checker
from adflint.server.completion import completions
from adflint.server.coordinates import Coordinates, OpenFile, path_of
from adflint.server.cursor import Cursor, cursor_at
from adflint.server.definition import definition
from adflint.server.diagnostics import quick_fixes
from adflint.server.hover import hover, rendered
from adflint.server.publisher import Publisher


class Server(Publisher):
    """Answers the editor's requests, from the files and factories that the publisher keeps."""

    def __init__(self, new_checker: Callable[[], Checker], config: str | None = None) -> None:
        super().__init__(new_checker, config)
        self._answer(lsp.TEXT_DOCUMENT_DID_OPEN, self._take)
        self._answer(lsp.TEXT_DOCUMENT_DID_CHANGE, self._take)
        self._answer(lsp.TEXT_DOCUMENT_DID_CLOSE, self._drop)
        self._answer(lsp.TEXT_DOCUMENT_DID_SAVE, lambda _: self.publish_soon())
        self._answer(lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES, lambda _: self.publish_soon())
        self._answer(lsp.SHUTDOWN, lambda _: self.stop())
        self._answer(lsp.TEXT_DOCUMENT_HOVER, self._hover)
        self._answer(lsp.TEXT_DOCUMENT_DEFINITION, self._definition)
        self._answer(lsp.TEXT_DOCUMENT_COMPLETION, self._completion, lsp.CompletionOptions(list("@{.('")))
        self._answer(lsp.TEXT_DOCUMENT_CODE_ACTION, self._fixes, lsp.CodeActionOptions([lsp.CodeActionKind.QuickFix]))

    def _answer(self, method: str, handler: Callable[..., object], options: object = None) -> None:
        # pygls writes attributes on a handler, which a bound method does not allow.
        self.feature(method, options)(lambda params: handler(params))

    def _take(self, params: lsp.DidOpenTextDocumentParams | lsp.DidChangeTextDocumentParams) -> None:
        document = params.text_document
        if path := path_of(document.uri):
            text = self.workspace.get_text_document(document.uri).source
            self.files[path] = OpenFile(document.uri, document.version, text, self.encoding)
            self.factories.buffers[path] = self.files[path].content
            self.publish_soon()

    def _drop(self, params: lsp.DidCloseTextDocumentParams) -> None:
        if (path := path_of(params.text_document.uri)) in self.files:
            self.close(path)
            self.publish_soon()

    def _cursor(self, params: lsp.HoverParams | lsp.DefinitionParams) -> Cursor | None:
        if (path := path_of(params.text_document.uri)) not in self.files:
            return None
        lines = self.files[path].lines
        return cursor_at(self.factories, path, lines.text, lines.offset(params.position))

    def _hover(self, params: lsp.HoverParams) -> lsp.Hover | None:
        if not (cursor := self._cursor(params)) or not (found := hover(cursor)):
            return None
        abilities = self.client_capabilities.text_document
        formats = abilities.hover.content_format if abilities and abilities.hover else None
        kind = lsp.MarkupKind.Markdown if lsp.MarkupKind.Markdown in (formats or ()) else lsp.MarkupKind.PlainText
        text = rendered(found[0], markdown=kind is lsp.MarkupKind.Markdown)
        return lsp.Hover(lsp.MarkupContent(kind, text), self.files[cursor.location.path].lines.range(found[1]))

    def _definition(self, params: lsp.DefinitionParams) -> lsp.Location | None:
        if not (cursor := self._cursor(params)) or not (found := definition(cursor)):
            return None
        return Coordinates(cursor.factory, self.files, self.encoding).location(found.path, cursor.span_of(found))

    def _completion(self, params: lsp.CompletionParams) -> lsp.CompletionList:
        items = []
        if (path := path_of(params.text_document.uri)) in self.files:
            lines = self.files[path].lines
            items = completions(self.factories, path, lines, lines.offset(params.position))
        return lsp.CompletionList(is_incomplete=False, items=items)

    def _fixes(self, params: lsp.CodeActionParams) -> list[lsp.CodeAction]:
        self.publish()  # An edit must fit the text as it is now.
        if not (results := self.results.get(path_of(params.text_document.uri) or "")):
            return []
        return quick_fixes(results, params, Coordinates(results[0].factory, self.files, self.encoding))
