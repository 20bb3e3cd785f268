"""The one shape that every layout of a word list is brought to."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

import numpy as np

from isogloss.arrays import Codes, Floats
from isogloss.errors import InputError
from isogloss.phonetics.acoustics.sound import Sound
from isogloss.phonetics.wordlists.geography import Geography
from isogloss.phonetics.wordlists.names import DASHES, GAPS
from isogloss.schemas.phonetics.wordlists import DataKind, Roles, WordListLayout
from isogloss.schemas.tables import MergedLabel, TablePreview
from isogloss.tables import Columns


@dataclass
class Cells:
    """Cell k holds `texts[k]`, the forms of word `word_codes[k]` at site `site_codes[k]`."""

    file: str
    kind: DataKind
    layout: Literal[WordListLayout, "cldf", "matrix", "files"]
    roles: Roles
    sites: list[str]
    words: list[str] = field(default_factory=list)
    site_codes: Codes = field(default_factory=lambda: np.empty(0, np.int32))
    word_codes: Codes = field(default_factory=lambda: np.empty(0, np.int32))
    texts: list[str] = field(default_factory=list)
    table: TablePreview | None = None
    segmented: bool = False
    speaker_codes: Codes | None = None
    matrix: Floats | None = None
    sound: Sound | None = None
    """A recording for each cell."""
    geography: Geography | None = None
    repeated_sites: list[str] = field(default_factory=list)
    repeated_words: list[str] = field(default_factory=list)
    merged: list[MergedLabel] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def numbers_in(columns: Columns, name: str, missing: Sequence[str]) -> Floats:
    """A column as numbers, with NaN for each sign of a gap."""
    gaps = {*GAPS, *DASHES, *missing, "nan", "."}
    cells = {name: ["" if cell in gaps else cell for cell in columns[name]]}
    return replace(columns, cells=cells).numbers(name)


def number_texts(columns: Columns, name: str, missing: Sequence[str]) -> list[str]:
    """The same, as the forms of a numeric word list."""
    numbers = numbers_in(columns, name, missing)
    if (np.abs(numbers) > 1e100).any():
        place = columns.place(name, int(np.nanargmax(np.abs(numbers))))
        raise InputError("not_a_number", f"{place} is too large to average.")
    return [repr(number).removesuffix(".0").removeprefix("nan") for number in numbers.tolist()]
