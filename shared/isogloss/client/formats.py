"""The format in which to ask for a table."""

from pathlib import Path
from typing import get_args

from isogloss.files import named_format
from isogloss.schemas.tables import SheetFormat


def format_of(target: str | Path, *others: str) -> str:
    """The format that a file's name asks for, of the usual tables and the `others`."""
    if Path(target).suffix.lower() == ".txt":
        return "tsv"
    return named_format(target, (*get_args(SheetFormat), *others))
