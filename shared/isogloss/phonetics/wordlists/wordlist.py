"""A word list: the forms that each site has for each word."""

from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Self

import numpy as np

from isogloss.arrays import Codes
from isogloss.errors import InputError
from isogloss.phonetics.sounds.segments import Segmented, segment
from isogloss.phonetics.wordlists.geography import Geography, Line, Points
from isogloss.saving import load_parts, save_parts
from isogloss.schemas.base import Schema
from isogloss.schemas.phonetics.alignments import Inventory, SegmentOptions
from isogloss.schemas.phonetics.wordlists import WordListSummary


class _Stored(Schema):
    summary: WordListSummary
    forms: list[str]
    places: list[str]
    outline: list[list[Line]]
    borders: list[Line]


@dataclass(frozen=True)
class WordList:
    summary: WordListSummary
    forms: list[str]
    """The different forms, in IPA."""
    entries: Codes
    """Rows of a site, a word and a form, by word and then by site. Variants keep their order."""
    geography: Geography
    _last_cut: dict[str, Segmented] = field(default_factory=dict, repr=False)

    @cached_property
    def sites(self) -> list[str]:
        return [place.site for place in self.summary.sites]

    @property
    def words(self) -> list[str]:
        return self.summary.words

    @property
    def segmented(self) -> bool:
        """Whether spaces divide the segments of its forms."""
        return self.summary.segmented

    @cached_property
    def points(self) -> Points:
        """The longitude and latitude of each site, or NaN."""
        places = [(place.longitude, place.latitude) for place in self.summary.sites]
        return np.array(places, dtype=np.float64)

    def cell(self, site: int, word: int) -> list[str]:
        """The forms that a site has for a word."""
        key = word * len(self.sites) + site
        start, end = np.searchsorted(self._keys, [key, key + 1])
        return [self.forms[form] for form in self.entries[start:end, 2]]

    @cached_property
    def _keys(self) -> np.typing.NDArray[np.int64]:
        return self.entries[:, 1].astype(np.int64) * len(self.sites) + self.entries[:, 0]

    def segment(self, options: SegmentOptions | None = None) -> Segmented:
        """Its `forms` as segments."""
        options = options or SegmentOptions()
        key = options.model_dump_json(include=set(SegmentOptions.model_fields))
        if (found := self._last_cut.get(key)) is None:
            self._last_cut.clear()
            found = self._last_cut[key] = segment(self.forms, options, segmented=self.segmented)
        return found

    def inventory(self, options: SegmentOptions | None = None) -> Inventory:
        """Its symbols, with their counts and classes."""
        counts = np.bincount(self.entries[:, 2], minlength=len(self.forms))
        return self.segment(options).inventory(counts)

    def save(self, folder: Path) -> None:
        where = self.geography
        stored = _Stored(
            summary=self.summary,
            forms=self.forms,
            places=where.names,
            outline=where.outline,
            borders=where.borders,
        )
        save_parts(folder, "wordlist", stored, entries=self.entries, points=where.points)

    @classmethod
    def load(cls, folder: Path) -> Self:
        stored, arrays = load_parts(folder, "wordlist", _Stored)
        entries = arrays["entries"].astype(np.int32).reshape(-1, 3)
        sizes = len(stored.summary.sites), len(stored.summary.words), len(stored.forms)
        if ((entries < 0) | (entries >= sizes)).any():
            raise InputError("damaged_file", "The stored word list does not fit its summary.")
        where = Geography(stored.places, arrays["points"], stored.outline, stored.borders)
        return cls(stored.summary, stored.forms, entries, where)
