"""Many forms as arrays of segment codes."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count, pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from isogloss import limits
from isogloss.arrays import Codes, Integers
from isogloss.phonetics.sounds.alphabet import GAP, Alphabet, Mark, Segment
from isogloss.schemas.phonetics.alignments import Inventory, SegmentOptions, Symbol


@dataclass(frozen=True)
class Segmented:
    """Forms end to end. A code is a place in `segments`, where 0 is the gap."""

    forms: Sequence[str]
    segments: list[Segment]
    codes: Codes
    offsets: Integers
    """Form i is `codes[offsets[i]:offsets[i + 1]]`. One such as `-` has no segments."""
    dropped: dict[Mark, Integers]
    """For each mark that was left out, the form that it was in, once for each time."""

    def __len__(self) -> int:
        return len(self.forms)

    def __getitem__(self, form: int) -> Codes:
        return self.codes[self.offsets[form] : self.offsets[form + 1]]

    @cached_property
    def lengths(self) -> Integers:
        return np.diff(self.offsets)

    @cached_property
    def ranks(self) -> Integers:
        """Each form's place in the order of its segments. Forms with the same ones share it."""
        data = self.codes.astype(">i4").tobytes()
        keys = [data[start:end] for start, end in pairwise((4 * self.offsets).tolist())]
        places = {key: place for place, key in enumerate(sorted(set(keys)))}
        return np.array([places[key] for key in keys], np.int64)

    def texts(self, form: int) -> list[str]:
        """The segments of one form."""
        return [self.segments[code].text for code in self[form]]

    def inventory(self, counts: NDArray[np.integer] | None = None) -> Inventory:
        """The symbols, where form i occurs `counts[i]` times."""
        weights = np.ones(len(self), dtype=np.int64) if counts is None else counts
        owners = np.repeat(np.arange(len(self)), self.lengths)
        totals = np.bincount(self.codes, weights[owners], len(self.segments))
        examples = np.zeros(len(self.segments), dtype=np.int64)
        examples[self.codes[::-1]] = owners[::-1]
        segments = [
            (segment.text, segment.kind, total, example)
            for segment, total, example in zip(self.segments, totals, examples, strict=True)
        ]
        ignored = [(*mark, weights[forms].sum(), forms[0]) for mark, forms in self.dropped.items()]
        return Inventory(segments=self._symbols(segments), ignored=self._symbols(ignored))

    def _symbols(self, rows: Sequence[tuple[str, Any, Any, Any]]) -> list[Symbol]:
        return [
            Symbol(symbol=text, kind=kind, count=int(total), example=self.forms[form])
            for text, kind, total, form in sorted(rows, key=lambda row: (-row[2], row[0]))
            if total
        ]


def segment(
    forms: Sequence[str],
    options: SegmentOptions | None = None,
    *,
    segmented: bool = False,
    rules: int = 2,
) -> Segmented:
    """Cut IPA forms into segments or, if they are `segmented` already, at their spaces.

    Example:
        >>> segment(["ⁿdaːt͡s"]).texts(0)
        ['ⁿd', 'aː', 't͡s']
    """
    longest = max(forms, key=len, default="")
    _check_length(longest, len(longest), limits.FORM_CHARACTERS, "characters")
    alphabet = Alphabet(options or SegmentOptions(), segmented=segmented, rules=rules)
    text = "\n".join([*map(str.strip, forms), ""])
    if text.count("\n") > len(forms):
        text = "".join([form.strip().replace("\n", " ") + "\n" for form in forms])
    tokens = alphabet.tokens(text)
    numbers = defaultdict(count(1).__next__, {"\n": 0})
    stream = np.fromiter(map(numbers.__getitem__, tokens), np.int32, len(tokens))
    limits.check(len(numbers), limits.SEGMENT_TYPES, "different segments", "Is this IPA?")
    owners = np.cumsum(stream == 0)

    readings = [(None, []), *map(alphabet.read, list(numbers)[1:])]
    found = sorted({s for s, _ in readings if s}, key=lambda s: (s.kind, s.base, s.text))
    code_of: dict[Segment | None, int] = {s: code for code, s in enumerate(found, 1)}
    codes = np.array([code_of.get(s, 0) for s, _ in readings], dtype=np.int32)[stream]
    lengths = np.bincount(owners[codes > 0], minlength=len(forms))
    if len(forms):
        worst = int(lengths.argmax())
        _check_length(forms[worst], int(lengths[worst]), limits.FORM_SEGMENTS, "segments")

    dropped = {
        mark: np.repeat(owners, np.array([marks.count(mark) for _, marks in readings])[stream])
        for mark in {mark for _, marks in readings for mark in marks}
    }
    offsets = np.concatenate([[0], np.cumsum(lengths)])
    return Segmented(forms, [GAP, *found], codes[codes > 0], offsets, dropped)


def _check_length(form: str, length: int, limit: int, unit: str) -> None:
    where = f"{unit} in the form that starts {form[:20]!r}"
    limits.check(length, limit, where, "A form is a word or a short phrase.")
