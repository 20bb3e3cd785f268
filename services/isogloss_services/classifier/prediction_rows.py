"""The stored predictions of a file, as a table for spreadsheets."""

from collections.abc import Iterator
from pathlib import Path

import orjson

from isogloss import tables
from isogloss.schemas.models.requests import FilePredictions
from isogloss.store.catalog import read_result

ROWS = "predictions.jsonl"
"""A line for each text: its `Prediction`, its `row` in the file, and any `kept` cells."""

_PLAIN = ["variety", "probability", "reason", "language", "unfamiliar", "words"]


def write_flat(folder: Path, target: Path) -> None:
    """Write a row for each text, with a column for each variety's probability."""
    result = read_result(folder, FilePredictions)
    own = [*_PLAIN, "candidates", "fits", "region", *(f"p({label})" for label in result.varieties)]
    kept = [f"input {name}" if name in ("row", *own) else name for name in result.kept]

    def rows() -> Iterator[list[object]]:
        with (folder / ROWS).open("rb") as file:
            for record in map(orjson.loads, file):
                yield [
                    record["row"],
                    *record.get("kept", {}).values(),
                    *(record[field] for field in _PLAIN),
                    "; ".join(record["candidates"]),
                    "; ".join(record["varieties"] or ()),
                    (record.get("region") or {}).get("name"),
                    *map(record["probabilities"].get, result.varieties),
                ]

    tables.write_table(target, ["row", *kept, *own], rows())
