"""A ready matrix of distances: square, a triangle, a list of pairs, or RuG/L04's file."""

from collections.abc import Iterable, Sequence
from itertools import chain, islice

import numpy as np

from isogloss import limits
from isogloss.arrays import Floats
from isogloss.errors import InputError, listed
from isogloss.files import Source
from isogloss.phonetics.wordlists.names import told_apart
from isogloss.phonetics.wordlists.readers.cells import Cells, numbers_in
from isogloss.phonetics.wordlists.readers.metadata import answers_in, content
from isogloss.schemas.phonetics.wordlists import Roles, WordListOptions
from isogloss.tables import Columns, Labels, Table, fold, read_lines
from isogloss.tables.cells import unguard

_Row = tuple[int, list[str]]
_Found = tuple[list[str], Floats, str]
"""The sites, their distances with NaN wherever none is given, and where their names were."""

_CELLS_AT_ONCE = 1_000_000


def read_matrix(source: Source, table: Table, options: WordListOptions) -> Cells | None:
    """The matrix in an open file. With no `kind` chosen, this is None unless it plainly is one."""
    preview, reader = table.preview(), _Reader(table, options)
    if preview.file_format == "csv" and _starts_with_count(source, options):
        found = reader.l04(read_lines(source, options.encoding))
    elif _has_names_twice(table.columns, preview.rows):
        found = reader.labelled()
    elif options.kind:
        found = reader.other(list(table.raw()))
    else:
        return None
    sites, values, where = found
    cells = Cells(
        source.name, "matrix", "matrix", Roles(sites=where, words="none", metadata=[]), []
    )
    cells.sites, cells.repeated_sites = told_apart(list(map(unguard, sites)))
    cells.matrix, cells.table = _symmetric(values, cells.sites, source.name), preview
    if len(pairs := np.argwhere(np.triu(np.isnan(cells.matrix)))):
        first, second = (cells.sites[site] for site in pairs[0])
        cells.notes.append(
            f"Pairs of sites with no distance: {len(pairs):,}, such as {first!r} and {second!r}."
        )
    return cells


def _bare(lines: Iterable[str]) -> Iterable[_Row]:
    numbered = ((number, line.strip()) for number, line in enumerate(lines, 1))
    return ((number, [line]) for number, line in numbered if line and line[0] != "#")


def _starts_with_count(source: Source, options: WordListOptions) -> bool:
    """L04's file starts with the number of sites, and then has a name on each line."""
    lines = [row[0] for _, row in islice(_bare(read_lines(source, options.encoding)), 3)]
    return len(lines) == 3 and lines[0].isdecimal() and "\t" not in "".join(lines)


def _has_names_twice(header: Sequence[str], rows: Sequence[Sequence[str]]) -> bool:
    across = {fold(name.replace(".", " ")) for name in header[1:]}
    twice = sum(fold(row[0].replace(".", " ")) in across for row in rows)
    if all(row[0].isdecimal() for row in rows):  # sites and items may both be numbered
        twice *= all(row[k] in ("", "0", "0.0") for k, row in enumerate(rows, 1) if k < len(row))
    cells = [cell for row in rows for cell in row[1:]]
    return 2 * twice >= len(rows) > 0 and content(answers_in(cells)) == "numbers"


class _Reader:
    def __init__(self, table: Table, options: WordListOptions) -> None:
        self._table, self._options = table, options

    def l04(self, lines: Iterable[str]) -> _Found:
        """A count, the names, and the lower triangle row by row."""
        rows = iter(_bare(lines))
        count = int(next(rows)[1][0][:18])
        self._check_size(count)
        sites = [row[0] for _, row in islice(rows, count)]
        numbers = self._numbers((n, row[0].split()) for n, row in rows)
        if len(sites) != count or len(numbers) != count * (count - 1) // 2:
            raise InputError(
                "not_a_matrix",
                f"{self._table.name} starts as RuG/L04's file of {count:,} sites, which has "
                f"{count * (count - 1) // 2:,} distances after the names. It has {len(numbers):,}.",
            )
        values = np.full((count, count), np.nan)
        values[np.tril_indices(count, -1)] = numbers
        return sites, values, "the names after the count"

    def labelled(self) -> _Found:
        """Names along both edges. A triangle may lack the first row and the last column."""
        across, down = self._table.columns[1:], list[str]()
        self._check_size(len(across))

        def rows() -> Iterable[_Row]:
            for number, row in self._table:
                down.append(row[0])
                self._check_size(len(down))
                yield number, row[1:]

        numbers = self._numbers(rows()).reshape(len(down), len(across))
        # R writes the header with a dot for each space.
        dotted = {fold(name.replace(" ", ".").replace("-", ".")): name for name in down}
        across, down = (told_apart(n)[0] for n in ([dotted.get(fold(a), a) for a in across], down))
        sites = Labels()
        columns, lines = sites.codes(across), sites.codes(down)
        lone = [name for k, name in enumerate(sites.names) if (k in columns) != (k in lines)]
        staggered = columns[1:] == lines[:-1] or lines[1:] == columns[:-1]
        if -1 in columns + lines or (lone and not staggered):
            raise InputError(
                "not_a_matrix",
                f"{listed(lone or [''])} heads a row or a column of {self._table.name}, and not "
                "both. Spell each site alike along both edges.",
            )
        values = np.full((len(sites),) * 2, np.nan)
        values[np.ix_(lines, columns)] = numbers
        return sites.names, values, "the first row and the first column"

    def other(self, rows: list[_Row]) -> _Found:
        """Names along one edge only, or a row for each pair."""
        rows = [(number, list(map(str.strip, row))) for number, row in rows]
        count, widths = len(rows), [len(row) for _, row in rows]
        named = [
            content(answers_in([r[k] for _, r in rows[1:] if r[k:]])) == "text" for k in (0, 1)
        ]
        if named[0] and named[1] and set(widths) <= {2, 3}:
            return self._pairs(rows[content({rows[0][1][-1]}) != "numbers" :])
        self._check_size(count - 1)
        if named[0]:
            sites, rows = [row[0] for _, row in rows], [(n, row[1:]) for n, row in rows]
        else:
            sites, rows = rows[0][1], rows[1:]
        sizes, count = np.array([len(row) for _, row in rows]), len(sites)
        shapes = np.arange(count), np.arange(count) + 1, np.full(count, count)
        if not any(np.array_equal(sizes, shape) for shape in shapes):
            raise InputError(
                "not_a_matrix",
                f"{self._table.name} is not a matrix of distances. That has the same sites in its "
                "first row and first column, or is a lower triangle with a name before each row.",
            )
        values = np.full((count, count), np.nan)
        values[np.arange(count) < sizes[:, None]] = self._numbers(rows)
        return sites, values, f"the first {'column' if named[0] else 'row'}"

    def _pairs(self, rows: list[_Row]) -> _Found:
        sites = Labels()
        places = np.reshape(sites.codes([name for _, row in rows for name in row[:2]]), (-1, 2))
        self._check_size(len(sites))
        numbers = self._numbers((number, row[2:] or [""]) for number, row in rows)
        values = np.full((len(sites),) * 2, np.nan)
        values[*places.T] = numbers
        if len(
            wrong := np.flatnonzero((abs(values[*places.T] - numbers) > 0) | (places < 0).any(1))
        ):
            where = f"Row {rows[wrong[0]][0]} of {self._table.name}"
            raise InputError(
                "not_a_matrix", f"{where} lacks a site, or another row contradicts it."
            )
        return sites.names, values, "the first two columns"

    def _numbers(self, rows: Iterable[_Row]) -> Floats:
        cells = chain.from_iterable(([(n, cell) for cell in row]) for n, row in rows)
        parts, table, options = [np.empty(0)], self._table, self._options
        while run := list(islice(cells, _CELLS_AT_ONCE)):
            numbers, texts = zip(*run, strict=True)
            columns = Columns(
                table.name, numbers, {"distance": [*texts]}, options.decimal, table.delimiter
            )
            parts.append(numbers_in(columns, "distance", options.missing))
            self._check_size(int((_CELLS_AT_ONCE * (len(parts) - 2)) ** 0.5))
        return np.concatenate(parts)

    def _check_size(self, sites: int) -> None:
        limits.check(sites, limits.SITES, f"sites in {self._table.name}", "Use fewer.")


def _symmetric(values: Floats, sites: list[str], file: str) -> Floats:
    """Fill each half from the other, and refuse what cannot be a distance."""
    values = np.where(np.isnan(values), values.T, values)
    slack = 1e-6 * np.abs(np.nan_to_num(values)).max(initial=0)
    faults = {
        "A distance is from 0 to 1e100": (values < -slack) | (values > 1e100),
        "A site is at 0 from itself, so these may be similarities": np.diag(
            np.diag(values) > slack
        ),
        "The other way round it is {:g}": np.abs(values - values.T) > slack,
    }
    for problem, wrong in faults.items():
        if wrong.any():
            first, second = np.argwhere(wrong)[0]
            raise InputError(
                "invalid_distance",
                f"In {file}, the distance from {sites[first]!r} to {sites[second]!r} is "
                f"{values[first, second]:g}. {problem.format(values[second, first])}.",
            )
    values = ((values + values.T) / 2).clip(0)
    np.fill_diagonal(values, 0)
    return values
