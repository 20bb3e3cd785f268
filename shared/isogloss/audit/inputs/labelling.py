"""Reads true varieties, or ratings of replies, back from a sample that was labelled."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from isogloss.audit.inputs.classes import yes_or_no
from isogloss.audit.inputs.varieties import code_varieties, pooled, refuse_strays
from isogloss.audit.rows import Rows
from isogloss.errors import InputError
from isogloss.files import FileLike
from isogloss.schemas.base import narrowed
from isogloss.schemas.tables import TableOptions
from isogloss.tables import Columns, open_table


def read_sample(
    rows: Rows, file: FileLike, options: TableOptions, groups: dict[str, list[str]]
) -> Rows:
    """The rows with these labels added. A new label replaces an earlier one."""
    name = "variety" if rows.rating is None else "fault"
    with open_table(file, narrowed(options, TableOptions), expect=["row", name]) as table:
        number, label = table.require("row"), table.require(name)
        sample = table.read(number, label)
    if rows.rating is not None:
        ratings = yes_or_no(sample, label)
        return replace(rows, rating=_placed(rows, rows.rating, sample, ratings))
    cells = pooled(sample[label], groups)
    refuse_strays(sample, label, cells, rows.varieties)
    varieties, codes = code_varieties(cells, rows.varieties, [], [])
    return replace(rows, varieties=varieties, variety=_placed(rows, rows.variety, sample, codes))


def _placed(rows: Rows, known: NDArray[Any], sample: Columns, codes: NDArray[Any]) -> NDArray[Any]:
    """What is `known` of each row, with the `codes` of a sample's labels in their places."""
    number, label = sample.cells
    given = np.flatnonzero(codes >= 0)
    if not len(given):
        raise InputError(
            "no_labels", f"The column {label!r} of {sample.file} is empty. Fill it in."
        )
    numbers, codes = sample.numbers(number)[given], codes[given]
    places = np.minimum(rows.numbers.searchsorted(numbers), len(rows) - 1)
    found = known.copy()
    found[places] = codes
    for wrong, problem in (
        (rows.numbers[places] != numbers, "is not a row of the audit"),
        (found[places] != codes, "is there twice, with different labels"),
    ):
        if wrong.any():
            at = int(given[wrong.argmax()])
            raise InputError("bad_cell", f"{sample.place(number, at)} {problem}.")
    return found
