"""Finding the row that names the columns, under any title."""

from collections.abc import Sequence

from isogloss.tables.labels import column_key

HEAD_ROWS = 60
"""How many rows that are not empty decide a file's layout."""
MOST_HEAD_ROWS = 20_000
"""How far to look for them."""

Row = list[str]


def is_enough(rows: int, size: int) -> bool:
    """Whether so many rows that are not empty, of so many characters, can decide a layout."""
    return rows >= HEAD_ROWS or (rows > 5 and size > 1 << 20) or (rows > 1 and size > 1 << 23)


def filled(row: Row) -> int:
    """How many cells are not empty."""
    return sum(map(bool, map(str.strip, row)))


def extent(row: Row) -> int:
    """How many cells there are up to the last that is not empty."""
    return next((i for i in range(len(row), 0, -1) if row[i - 1].strip()), 0)


def matches(row: Row, expect: frozenset[str]) -> int:
    """How many of the expected column names a row has."""
    return len(expect & {column_key(cell) for cell in row if 0 < len(cell) < 200}) if expect else 0


def find_header(rows: Sequence[Row], expect: frozenset[str]) -> int | None:
    """The index of the header among a file's first rows, or None if they are all empty.

    A title is a row that is both shorter and much emptier than the table under it. The names that
    the caller expects settle the rest, such as a title with a comma in it.
    """
    used = [i for i, row in enumerate(rows) if any(map(str.strip, row))]
    if not used:
        return None
    if expect and matches(rows[used[0]], expect) >= min(2, len(expect)):
        return used[0]
    extents = {i: extent(rows[i]) for i in used}
    counts = {i: filled(rows[i]) for i in used}
    usual = len(used) * 3 // 4
    width, count = sorted(extents.values())[usual], sorted(counts.values())[usual]
    first = next(i for i in used if extents[i] >= width or counts[i] > max(1, count // 2))

    found = {i: matches(rows[i], expect) for i in used[:20]}
    best = max(found, key=found.__getitem__)
    if found[best] > found.get(first, 0):
        # One name alone may be a cell of data, unless the row also looks like the start of a table.
        above = [i for i in used if i < best]
        if found[best] > 1 or best - 1 not in used or all(counts[i] < counts[best] for i in above):
            return best
    return first
