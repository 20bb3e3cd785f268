"""Counts the values in a table's columns, so that a person can choose among them."""

from collections import Counter
from itertools import islice

from isogloss.schemas.tables import ColumnProfile, TableProfile
from isogloss.tables.table import Table

_MOST_CELLS = 1_000_000
_MOST_COLUMNS = 200
_MOST_VALUES = 200
_LONGEST_VALUE = 100


def profile(table: Table) -> TableProfile:
    """The values of each column that has few, such as labels."""
    columns, rows, counted = table.columns[:_MOST_COLUMNS], iter(table), 0
    filled, values = [0] * len(columns), {place: Counter[str]() for place in range(len(columns))}
    for _, cells in islice(rows, _MOST_CELLS // max(len(table.columns), 1)):
        counted += 1
        for place, cell in enumerate(cells[: len(columns)]):
            filled[place] += bool(cell)
            if cell and (seen := values.get(place)) is not None:
                seen[cell] += 1
                if len(seen) > _MOST_VALUES or len(cell) > _LONGEST_VALUE:
                    del values[place]
    return TableProfile(
        rows=counted,
        whole=next(rows, None) is None,
        columns=[
            ColumnProfile(
                column=column,
                filled=filled[place],
                values=dict(values[place].most_common()) if place in values else None,
            )
            for place, column in enumerate(columns)
        ],
    )
