"""Keeps the lists of loops in a dataset: the activities that read one, and the rows for the user to load."""

import json
from collections.abc import Callable, Iterator

from adflint import UsageError
from adflint.analysis.calls.invocation import parameters_of
from adflint.analysis.schema.index import shape_at
from adflint.catalog.connectors import DATABASE
from adflint.expressions.strings import quote
from adflint.model import Dataset
from adflint.refactor.parameterize.proof import Readers
from adflint.refactor.parameterize.rewrite import UnmergeableError
from adflint.refactor.parameterize.workbench import expression, new_activity
from adflint.source.document import Json
from adflint.sql.dialects import T_SQL

_MOST_ROWS, _MOST_BYTES = 5000, 4_000_000
_DECODERS = {dict: "json", int: "int", float: "float"}


class ListStore:
    """The rows of all lists. Each row names its list in the column `key`."""

    key = "list"

    def __init__(self, dataset: Dataset) -> None:
        """Raises UsageError for a dataset that a Lookup cannot read the lists from."""
        self.dataset = dataset
        self.rows: list[dict[str, Json]] = []
        self.readers: Readers = {}
        self.is_table = dataset.connector.kind is DATABASE
        self._holds_json = dataset.type == "Json"
        settings = dataset.settings
        has_header = dataset.type == "DelimitedText" and settings["firstRowAsHeader"].boolean
        if not (self.is_table or self._holds_json or has_header or dataset.type == "Parquet"):
            problem = "is neither a database table nor a file of JSON, Parquet, or text with a header"
        elif required := [it.name for it in parameters_of(dataset).values() if it.is_required]:
            problem = f"needs a value for '{required[0]}'"
        elif not (settings["table"] or settings["tableName"] or dataset.file_settings):
            problem = "names no table or file"
        else:
            return
        raise UsageError(f"{dataset.label} {problem}, so a Lookup cannot read the lists from it.")

    def add(
        self, pipeline: str, loop: str, rows: list[dict[str, Json]], after: Json, pick: Callable[[str], str]
    ) -> tuple[list[Json], str]:
        """Add a loop's list. Return the activities that fetch it, and the expression for its rows.

        `pick` makes a name from a pattern. The last activity fails the run if the rows are not loaded, or may be cut
        off: the loop would then quietly do too little. Fields are replaced, not changed, so that a copy keeps its own.
        """
        name = f"{pipeline}/{loop}"
        added = [{self.key: name} | {key: self._encoded(it) for key, it in row.items()} for row in rows]
        all_rows = self.rows + added
        if len(all_rows) >= _MOST_ROWS or len(json.dumps(all_rows)) > _MOST_BYTES:
            raise UnmergeableError("a Lookup reads no more than 5,000 rows or 4 MB")
        self.rows = all_rows
        lookup, chosen, check, stop = map(pick, ("Read {} list", "Pick {} rows", "Check {} list", "No {} list"))
        replies = {lookup: {"output": {"count": len(added), "value": added}}, chosen: None, check: None}
        self.readers = self.readers | {f"{pipeline}/{reader}": reply for reader, reply in replies.items()}

        read, items = f"activity({quote(lookup)}).output", f"activity({quote(chosen)}).output.value"
        reference = {"referenceName": self.dataset.name, "type": "DatasetReference"}
        condition = expression(f"@equals(item()?.{self.key}, {quote(name)})")
        message = f"{self.dataset.name} has no rows for this loop, or more rows than a Lookup reads."
        failure = new_activity(stop, "Fail", [], message=message, errorCode="ListNotLoaded")
        is_faulty = expression(f"@or(empty({items}), greaterOrEquals({read}.count, {_MOST_ROWS}))")
        activities = [
            new_activity(lookup, "Lookup", after, source=self._source(), dataset=reference, firstRowOnly=False),
            new_activity(chosen, "Filter", lookup, items=expression(f"@{read}.value"), condition=condition),
            new_activity(check, "IfCondition", chosen, expression=is_faulty, ifTrueActivities=[failure]),
        ]
        return activities, f"@{items}"

    def _encoded(self, value: Json) -> Json:
        return value if self._holds_json or isinstance(value, str) else json.dumps(value, ensure_ascii=False)

    def decoding(self, code: str, example: Json) -> str:
        """Return the expression that gives a value from its column. Only a JSON file holds more than text."""
        decoder = None if self._holds_json else _DECODERS.get(type(example))
        return f"{decoder}({code})" if decoder else code

    @property
    def columns(self) -> list[str]:
        spellings = {key.lower(): key for row in reversed(self.rows) for key in row}
        return list(dict.fromkeys(spellings[key.lower()] for row in self.rows for key in row))

    def _source(self) -> Json:
        """Return the `source` of a Lookup that reads the whole dataset."""
        dataset = self.dataset
        if not self.is_table:
            store = {"type": dataset.store_type.removesuffix("Location") + "ReadSettings"}
            parsing = {} if dataset.type == "Parquet" else {"formatSettings": {"type": f"{dataset.type}ReadSettings"}}
            return {"type": f"{dataset.type}Source", "storeSettings": store, **parsing}
        sources = [{"type": f"{stem}Source"} for stem in (*dataset.connector.stems, dataset.connector.name)]
        return next(filter(_is_known_source, reversed(sources)), sources[-1])

    def file(self) -> tuple[str, bytes]:
        """Return the ending and the content of the file that holds the rows."""
        if self.is_table:
            return ".sql", "".join(self._statements()).encode(errors="replace")
        return ".json", (json.dumps(self.rows, indent=4, ensure_ascii=False) + "\n").encode(errors="backslashreplace")

    def _statements(self) -> Iterator[str]:
        syntax, settings = self.dataset.connector.language.syntax, self.dataset.settings
        is_t_sql = syntax is T_SQL

        def name(text: str) -> str:
            if is_t_sql:
                return f"[{text.replace(']', ']]')}]"
            mark = "`" if syntax.backslashes and "Snowflake" not in self.dataset.type else '"'
            return mark + text.replace(mark, mark * 2) + mark

        def literal(text: str) -> str:
            return "N" * is_t_sql + quote(text.replace("\\", "\\\\") if syntax.backslashes else text)

        parts = (settings[key] for key in ("database", "dataset", "schema", "table", "tableName") if settings[key])
        texts = [part.text or "TABLE_NAME" for part in parts]
        is_qualified = not settings["table"]  # The older `tableName` holds the schema too.
        table = ".".join(
            name(it.strip('[]"`')) for text in texts for it in (text.split(".") if is_qualified else [text])
        )
        yield f"-- The table needs these columns, all of text: {', '.join(self.columns)}.\n"
        for row in self.rows:
            columns, values = ", ".join(map(name, row)), ", ".join(map(literal, row.values()))
            yield f"INSERT INTO {table} ({columns}) VALUES ({values});\n"


def _is_known_source(source: Json) -> bool:
    document = {"properties": {"activities": [{"type": "Lookup", "typeProperties": {"source": source}}]}}
    shape = shape_at("pipeline", document, ("properties", "activities", 0, "typeProperties", "source"))
    return shape is not None and shape.variant(source) is not shape
