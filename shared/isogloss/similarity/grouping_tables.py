"""Groupings as a table: places down the first column, and a column of groups for each."""

from isogloss import limits
from isogloss.errors import InputError
from isogloss.files import FileLike
from isogloss.schemas.models.classification import Groups
from isogloss.schemas.models.groupings import MOST_GROUPINGS
from isogloss.tables import open_table
from isogloss.tables.labels import Labels


def read_groupings(file: FileLike) -> dict[str, Groups]:
    """Each grouping under its column's name. An empty cell puts the place in no group."""
    with open_table(file) as table:
        rows = [cells for _, cells in table if cells[0]]
        names = table.columns[1:]
    filled = [at for at in range(1, len(names) + 1) if any(row[at] for row in rows)]
    if not filled:
        raise InputError(
            "no_groupings",
            f"{table.name} holds no grouping. Put places in its first column, and their groups in "
            "a further column for each grouping, under a header.",
        )
    limits.check(len(filled), MOST_GROUPINGS, f"groupings in {table.name}", "Split the table.")
    groupings: dict[str, Groups] = {}
    for at in filled:
        name, labels = names[at - 1] or f"column {at + 1}", Labels()
        if name in groupings:
            raise InputError(
                "repeated_column", f"{table.name} has two columns named {name!r}. Rename one."
            )
        codes = labels.codes([row[at] for row in rows])
        groupings[name] = {
            group: [row[0] for row, code in zip(rows, codes, strict=True) if code == number]
            for number, group in enumerate(labels.names)
        }
    return groupings
