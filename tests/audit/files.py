"""Tables on disk."""

from pathlib import Path

import numpy as np

from isogloss.tables import write_table

OUTPUTS = Path(__file__).parents[2] / "examples" / "filter_outputs.csv"


def written(path, table):
    columns = (each.tolist() if isinstance(each, np.ndarray) else each for each in table.values())
    write_table(path, list(table), zip(*columns, strict=True))
    return path
