"""Reads true varieties back from a sample that was sent out to be labelled."""

from dataclasses import replace

import numpy as np

from isogloss.audit.inputs.varieties import code_varieties, pooled, refuse_strays
from isogloss.audit.rows import Rows
from isogloss.errors import InputError
from isogloss.files import FileLike
from isogloss.schemas.base import narrowed
from isogloss.schemas.tables import TableOptions
from isogloss.tables import open_table


def read_sample(
    rows: Rows, file: FileLike, options: TableOptions, groups: dict[str, list[str]]
) -> Rows:
    """The rows with these labels added. A new label replaces an earlier one."""
    with open_table(file, narrowed(options, TableOptions), expect=["row", "variety"]) as table:
        number, label = table.require("row"), table.require("variety")
        sample = table.read(number, label)
    cells = pooled(sample[label], groups)
    refuse_strays(sample, label, cells, rows.varieties)
    varieties, codes = code_varieties(cells, rows.varieties, [], [])
    given = np.flatnonzero(codes >= 0)
    if not len(given):
        raise InputError(
            "no_labels", f"The column {label!r} of {sample.file} is empty. Fill it in."
        )
    numbers, codes = sample.numbers(number)[given], codes[given]
    places = np.minimum(rows.numbers.searchsorted(numbers), len(rows) - 1)
    variety = rows.variety.copy()
    variety[places] = codes
    for wrong, problem in (
        (rows.numbers[places] != numbers, "is not a row of the audit"),
        (variety[places] != codes, "is there twice, with different varieties"),
    ):
        if wrong.any():
            at = int(given[wrong.argmax()])
            raise InputError("bad_cell", f"{sample.place(number, at)} {problem}.")
    return replace(rows, varieties=varieties, variety=variety)
