"""A word list: the forms that each site has for each word."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import numpy as np

from isogloss.arrays import Codes, Flags, Floats
from isogloss.errors import InputError
from isogloss.phonetics.acoustics.sound import Sound
from isogloss.phonetics.sounds.segments import Segmented, segment
from isogloss.phonetics.sounds.spellings import has_tie, tied_alike
from isogloss.phonetics.wordlists.geography import Geography, Line, Points
from isogloss.saving import load_parts, save_parts
from isogloss.schemas.base import Schema
from isogloss.schemas.phonetics.alignments import Inventory, SegmentOptions
from isogloss.schemas.phonetics.wordlists import DataKind, WordListSummary

_SPARSE = 0.2
"""A site is sparse with less than this share of the median site's words."""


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
    """The different forms in IPA or, for other kinds, the answers, numbers or names of files."""
    entries: Codes
    """Rows of a site, a word and a form, by word and then by site. Variants keep their order."""
    geography: Geography
    speakers: Codes | None = None
    """Who each entry is from, in a table of numbers that says so."""
    matrix: Floats | None = None
    """The distances of a ready matrix, which has no words."""
    sound: Sound | None = None
    _last_cut: dict[str, Segmented] = field(default_factory=dict, repr=False)

    @property
    def kind(self) -> DataKind:
        return self.summary.data_kind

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

    @cached_property
    def sparse(self) -> Flags:
        """Which sites have so few words that their distances mean little."""
        counts = np.array([place.words for place in self.summary.sites])
        return counts < _SPARSE * float(np.median(counts))

    def require_transcriptions(self, purpose: str) -> None:
        if self.kind != "transcriptions":
            message = f"{purpose} takes transcriptions, and {self.summary.file} is {self.kind!r}."
            raise InputError("wrong_kind", message)

    def cell(self, site: int, word: int) -> list[str]:
        """The forms that a site has for a word."""
        return [self.forms[form] for form in self.form_numbers(site, word)]

    def form_numbers(self, site: int, word: int) -> list[int]:
        """The same, as places in `forms`."""
        key = word * len(self.sites) + site
        start, end = np.searchsorted(self._keys, [key, key + 1])
        return list(self.entries[start:end, 2].tolist())

    @cached_property
    def numbers(self) -> Floats:
        """The number in each entry of a numeric list."""
        return np.array(self.forms, np.float64)[self.entries[:, 2]]

    @cached_property
    def values(self) -> Floats:
        """The mean of a numeric list's numbers for each site and word, or NaN."""
        return self.means(self.numbers)

    def means(self, numbers: Floats) -> Floats:
        """`values`, with other `numbers` for the entries."""
        size = len(self.sites) * len(self.words)
        with np.errstate(invalid="ignore"):
            means = np.bincount(self._keys, numbers, size) / np.bincount(self._keys, None, size)
        return means.reshape(len(self.words), -1).T

    @cached_property
    def _keys(self) -> np.typing.NDArray[np.int64]:
        return self.entries[:, 1].astype(np.int64) * len(self.sites) + self.entries[:, 0]

    def segment(self, options: SegmentOptions | None = None) -> Segmented:
        """Its `forms` as segments."""
        options = options or SegmentOptions()
        key = options.model_dump_json(include=set(SegmentOptions.model_fields))
        if (found := self._last_cut.get(key)) is None:
            self._last_cut.clear()
            found = self._last_cut[key] = self.segment_some(None, options)
        return found

    def segment_some(self, numbers: Sequence[int] | None, options: SegmentOptions) -> Segmented:
        """Some of its `forms` as segments, or with None all of them."""
        shown, written = (
            forms if numbers is None else [forms[k] for k in numbers]
            for forms in (self.forms, self.forms if options.characters else self._tied)
        )
        found = segment(written, options, segmented=self.segmented, rules=self.summary.sound_rules)
        return replace(found, forms=shown)

    @cached_property
    def _tied(self) -> list[str]:
        """The forms, with each affricate spelt in one way among those of a word."""
        if self.summary.sound_rules < 2 or not has_tie("".join(self.forms)):
            return self.forms
        forms, starts = list(self.forms), np.flatnonzero(np.diff(self.entries[:, 1])) + 1
        for given in np.split(self.entries[:, 2], starts):
            own = np.unique(given).tolist()
            for k, form in zip(own, tied_alike([forms[k] for k in own]), strict=True):
                forms[k] = form
        return forms

    def inventory(self, options: SegmentOptions | None = None) -> Inventory:
        """Its symbols, with their counts and classes. Only transcriptions have any."""
        if self.kind != "transcriptions":
            return Inventory(segments=[], ignored=[])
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
        extras: dict[str, Any] = {"speakers": self.speakers, "matrix": self.matrix}
        extras |= vars(self.sound) if self.sound else {}
        arrays = {name: array for name, array in extras.items() if array is not None}
        save_parts(folder, "wordlist", stored, entries=self.entries, points=where.points, **arrays)

    @classmethod
    def load(cls, folder: Path) -> Self:
        stored, arrays = load_parts(folder, "wordlist", _Stored)
        entries = arrays["entries"].astype(np.int32).reshape(-1, 3)
        sizes = len(stored.summary.sites), len(stored.summary.words), len(stored.forms)
        speakers, matrix, sound = arrays.get("speakers"), arrays.get("matrix"), None
        if stored.summary.data_kind == "sound":
            sound = Sound(arrays["samples"], arrays["offsets"], int(arrays["rate"]))
        if (
            ((entries < 0) | (entries >= sizes)).any()
            or (speakers is not None and speakers.shape != (len(entries),))
            or (stored.summary.data_kind == "matrix" and arrays["matrix"].shape != sizes[:1] * 2)
            or (sound and len(sound.offsets) != len(stored.forms) + 1)
        ):
            raise InputError("damaged_file", "The stored word list does not fit its summary.")
        where = Geography(stored.places, arrays["points"], stored.outline, stored.borders)
        return cls(stored.summary, stored.forms, entries, where, speakers, matrix, sound)
