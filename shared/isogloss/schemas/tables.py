"""How a table is to be read, and how it was."""

from typing import Literal

from pydantic import Field

from isogloss.schemas.base import Options, Schema
from isogloss.schemas.refusals import shaped

FileFormat = Literal["csv", "jsonl", "xlsx"]
SheetFormat = Literal["csv", "tsv", "xlsx"]
RowFormat = Literal[SheetFormat, "jsonl"]


class TableOptions(Options):
    """How to read a file whose layout or encoding is ambiguous."""

    encoding: str | None = None
    """The encoding of a file with no byte-order mark, such as windows-1252. UTF-8 by default."""
    delimiter: str | None = Field(
        default=None,
        pattern=shaped(r'^([^"\r\n]|tab|\\t)$', "tab, or one character that is not a quote"),
    )
    """The character between cells, or `tab`. By default it is found from the first rows."""
    sheet: str | None = None
    """The name of the sheet to read, or its number from 1."""
    header: int | None = Field(default=None, ge=0, le=10_000)
    """The number of the row that names the columns, or 0 if none does."""
    column_names: list[str] | None = None
    """Names for the columns of a file that has no header, in order."""
    decimal: Literal[".", ","] | None = None
    """The decimal mark, for numbers such as 1,234 that can be read in two ways."""
    file_format: FileFormat | None = None
    """The format, with `csv` for any delimiter. By default it follows from the file's start."""


class TablePreview(Schema):
    """How a file's columns were read."""

    file: str
    file_format: FileFormat
    encoding: str | None = None
    delimiter: str | None = None
    sheet: str | None = None
    header: int | None = None
    """The number of the row that names the columns, if one does."""
    columns: list[str]
    rows: list[list[str]]
    """The first few rows, with long cells cut short."""


class MergedLabel(Schema):
    """Spellings that differ only in case or spaces, and were read as one label."""

    label: str
    """The commonest spelling, which results use."""
    spellings: list[str]


class ColumnProfile(Schema):
    """What a column holds."""

    column: str
    filled: int
    """How many of its cells are not empty."""
    values: dict[str, int] | None
    """How many rows have each value, commonest first. Null if the values are many or long."""


class TableProfile(Schema):
    """What a table's columns hold."""

    rows: int
    """How many rows were counted."""
    whole: bool
    """Whether those are all. Of a large table, only the start is counted."""
    columns: list[ColumnProfile]
