"""Some of a table's columns, for a run of its rows."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from isogloss.errors import InputError
from isogloss.tables.cells import parse_number
from isogloss.tables.labels import Labels


@dataclass(frozen=True)
class Columns:
    """Cells by column, under the names that they were asked for by."""

    file: str
    rows: Sequence[int]
    """Each row's number in the file, from 1, as a spreadsheet shows it."""
    cells: dict[str, list[str]]
    decimal: str | None = None
    """The decimal mark that the user gave."""
    delimiter: str | None = None

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, name: str) -> list[str]:
        return self.cells[name]

    def labels(self, name: str) -> tuple[NDArray[np.int32], Labels]:
        """A column as label numbers, with -1 for an empty cell."""
        labels = Labels()
        return np.array(labels.codes(self[name]), dtype=np.int32), labels

    def numbers(self, name: str, *, strict: bool = True) -> NDArray[np.float64]:
        """A column as finite numbers, with NaN for an empty cell.

        Any other cell is an error that names its row or, if not `strict`, NaN too.
        """
        cells = self[name]
        if (plain := self._plain(cells)) is not None:
            return plain
        distinct = dict.fromkeys(cells)
        decimal = self.decimal or self._decimal(name, list(distinct))
        values = {cell: parse_number(cell, decimal) for cell in distinct}
        for cell, value in values.items():
            if value is None and cell and strict:
                hint = "Correct it, or leave the cell empty."
                if parse_number(cell) is not None:
                    hint = f"The decimal mark of this column is {decimal!r}."
                raise InputError("not_a_number", f"{self._at(name, cell)} is not a number. {hint}")
        return np.array([values[cell] for cell in cells], dtype=np.float64)

    def place(self, name: str, at: int) -> str:
        """A cell and where it stands, to begin a message with."""
        return f"{self[name][at][:40]!r} in column {name!r}, row {self.rows[at]} of {self.file},"

    def _plain(self, cells: list[str]) -> NDArray[np.float64] | None:
        """The quick way, for numbers that Python reads as they are or with a point for a comma."""
        text = "\n".join(cells)
        if any(mark in text for mark in "_nN") or (self.decimal == "," and "." in text):
            return None
        if "," in text:
            if "." in text or not (self.decimal == "," or (not self.decimal and "\n0," in text)):
                return None
            cells = [cell.replace(",", ".") for cell in cells]
        try:
            numbers = np.array([float(cell) if cell else np.nan for cell in cells])
        except ValueError:
            return None
        return None if np.isinf(numbers).any() else numbers

    def _decimal(self, name: str, cells: list[str]) -> str:
        """The mark shown by the first cell that can be read in one way only."""
        doubtful = None
        for cell in cells:
            point, comma = parse_number(cell, "."), parse_number(cell, ",")
            if (point is None) != (comma is None):
                return "." if comma is None else ","
            if point != comma and "," in cell:
                doubtful = doubtful or cell
        if doubtful and self.delimiter != ";":
            raise InputError(
                "ambiguous_number",
                f"{self._at(name, doubtful)} may have a decimal comma or a thousands mark. "
                "Set `decimal` to the decimal mark, ',' or '.'.",
            )
        return "," if doubtful else "."

    def _at(self, name: str, cell: str) -> str:
        return self.place(name, self[name].index(cell))
