"""The CSV file of azure.datafactory.tools, as rows whose cells know where they stand."""

import csv
import re
from collections.abc import Iterator, Sequence
from io import StringIO
from itertools import accumulate
from typing import NamedTuple

from adflint.findings import Span
from adflint.source.diagnosis import diagnose_any_text
from adflint.source.document import FileProblem
from adflint.source.text_document import TextDocument, TextValue

COLUMNS = ("type", "name", "path", "value")
RESOURCE_TYPES = (
    *("pipeline", "dataset", "dataflow", "linkedService", "trigger", "integrationRuntime", "credential", "factory"),
    *("managedVirtualNetwork", "managedPrivateEndpoint", "notebook", "sparkJobDefinition", "sqlscript", "kqlscript"),
    *("sparkConfiguration", "bigDataPool"),
)
_SEPARATORS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars"}
_ROW_START = rf"(?i)\"?(?:{'|'.join(RESOURCE_TYPES)})\"?[,;\t]"
_HEADER = "Make 'type,name,path,value' the first line."


class CsvCell(NamedTuple):
    text: str
    span: Span


class ConfigCsv(TextDocument):
    """Rows are read even from a file that the tool would refuse, so that its secrets and names are still known."""

    rows: Sequence[dict[str, CsvCell]] = ()

    def _parse(self, *, strict: bool) -> FileProblem | None:
        text = self.text
        lines = list(StringIO(text, newline=""))
        self._starts = list(accumulate(map(len, lines), initial=0))
        if fault := diagnose_any_text(text):
            self.faults.append(fault)
        header = next((n for n, line in enumerate(lines) if {*COLUMNS} <= set(re.findall(r"\w+", line.lower()))), None)
        sample = lines[header] if header is not None else text
        separator = max(_SEPARATORS, key=sample.count)
        records = list(self._records(lines, header or 0, separator))
        order = tuple(cell.text.lower() for cell in _filled(records[0])) if header is not None and records else COLUMNS
        if not fault:
            self._check_header(lines, header, separator, order)
        order = order if {*COLUMNS} <= {*order} else COLUMNS
        above = self._records(lines[:header], 0, separator) if header else ()
        rows = (*(it for it in above if len(_filled(it)) >= len(COLUMNS) - 1), *records[header is not None :])
        self.rows = [self._row(cells, order, text) for cells in rows if not cells[0].text.startswith("#")]
        return None

    @property
    def is_malformed(self) -> bool:
        is_short = (not row["value"].text and not row["path"].text.startswith("-") for row in self.rows)
        return super().is_malformed or any(is_short)

    def _check_header(self, lines: list[str], header: int | None, separator: str, order: tuple[str, ...]) -> None:
        first = next((n for n, line in enumerate(lines) if line.strip()), 0)
        span = (self._starts[first], self._starts[first] + min(len(lines[first].rstrip()), len(",".join(COLUMNS))))
        if header is not None and separator != ",":
            message = f"The columns are separated by {_SEPARATORS[separator]}, and the tool reads only commas."
            self.faults.append(FileProblem(message, "Save the file as comma-separated CSV.", span))
        elif header is not None and header != first:
            self.faults.append(FileProblem("The file has a line above its header.", _HEADER, span))
        elif header is None or order != COLUMNS:
            self.faults.append(FileProblem("The header is not 'type,name,path,value'.", _HEADER, span))

    def _records(self, lines: list[str], number: int, separator: str) -> Iterator[list[CsvCell]]:
        while number < len(lines):
            if not lines[number].strip() or lines[number].lstrip().startswith("#"):
                number += 1
                continue
            reader = csv.reader(_until_next_row(lines, number), delimiter=separator, skipinitialspace=True)
            try:
                values = next(reader)
            except csv.Error:  # A cell of more than 128 kB.
                values = lines[number].split(separator, len(COLUMNS) - 1)
            taken = max(reader.line_num, 1)
            if values[-1].endswith("\0"):
                values, taken = [*values[:-1], values[-1].splitlines()[0]], 1
                span = (self._starts[number], self._starts[number] + len(values[0]))
                help = 'Close it. Within quotes, write "" for a quote.'
                self.faults.append(FileProblem("A double quote in this row is never closed.", help, span))
            yield _placed(values, "".join(lines[number : number + taken]), self._starts[number])
            number += taken

    def _row(self, cells: list[CsvCell], order: tuple[str, ...], text: str) -> dict[str, CsvCell]:
        end = cells[-1].span[1]
        row = dict.fromkeys(COLUMNS, CsvCell("", (end, end))) | dict(zip(order, cells, strict=False))
        value = row["value"]
        if len(_filled(cells)) > len(order):
            help = "Put a value that holds a comma in double quotes."
            self.faults.append(FileProblem("The row has more columns than the header.", help, cells[0].span))
            if order[-1] == "value":
                value = CsvCell(text[value.span[0] : end], (value.span[0], end))
        self.values.append(TextValue(row["path"].text, value.text, value.span))
        return row


def _until_next_row(lines: list[str], first: int) -> Iterator[str]:
    """Yield the lines that a row may span, and then a mark that only an unclosed quote takes in."""
    yield lines[first]
    for number in range(first + 1, len(lines)):
        if re.match(_ROW_START, lines[number]):
            break
        yield lines[number]
    yield "\n\0"


def _placed(values: list[str], record: str, offset: int) -> list[CsvCell]:
    """The csv module tells no columns, so each value is looked up after the one before it."""
    cells, at = [], 0
    for value in (value.strip() for value in values):
        forms = [(start, form) for form in (value.replace('"', '""'), value) if (start := record.find(form, at)) >= 0]
        start, form = min(forms, key=lambda it: it[0], default=(at, record[at:].rstrip()))
        cells.append(CsvCell(value, (offset + start, offset + start + len(form))))
        at = start + len(form) if forms else at
    return cells


def _filled(cells: list[CsvCell]) -> list[CsvCell]:
    """Leave out the empty cells with which a spreadsheet pads a row."""
    return cells[: max((number + 1 for number, cell in enumerate(cells) if cell.text), default=0)]
