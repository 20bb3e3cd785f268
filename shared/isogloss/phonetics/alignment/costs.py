"""What aligning each pair of segments costs, and which pairs may align."""

import unicodedata
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

import numpy as np
from numpy.typing import NDArray

from isogloss import limits
from isogloss.arrays import Flags, Floats, Integers
from isogloss.errors import listed
from isogloss.phonetics.alignment.cost_tables import CostTable, phonetic_costs, spelt
from isogloss.phonetics.alignment.guide import LEAST, Guide
from isogloss.phonetics.sounds import symbols
from isogloss.phonetics.sounds.alphabet import Segment
from isogloss.phonetics.sounds.articulation import chart_distances
from isogloss.phonetics.sounds.segments import Segmented
from isogloss.schemas.phonetics.alignments import AlignOptions

UNIT = 1_000_000
"""Costs are whole millionths, so that alignments that tie are equal and not nearly so."""


@dataclass(frozen=True)
class Costs:
    """Two symmetric matrices over segment codes, where 0 is the gap."""

    values: Integers
    allowed: Flags
    notes: list[str] = field(default_factory=list)
    finer: Callable[[], Floats] | None = None
    """Gives other costs, which choose among alignments of the same cost and length."""
    guide: Guide | None = None
    """Chooses the alignments of two forms, which may then cost a little more than the least."""

    def steps(self, scale: int) -> Integers:
        """What pairing two segments adds to the cost of deleting one and inserting the other.

        It is multiplied by `scale`, and 1 is added. While `scale` exceeds the number of pairs, the
        least sum is then the cheapest alignment and, of those, the one with fewest pairs, which is
        the longest. A positive step is never taken.
        """
        gaps = self.values[0]
        change = np.minimum(self.values - gaps - gaps[:, None], 0)
        steps: Integers = np.where(self.allowed, change, 0) * scale + 1
        return steps

    def path_steps(self) -> Integers:
        """`steps` for forms of any length, with the `finer` costs in their lowest bits."""
        steps = self.steps(limits.FORM_SEGMENTS + 1)
        if self.finer is None:
            return steps
        finer = np.rint(1000 * self.finer()).astype(np.int64)
        steps <<= 24
        steps += finer - finer[0] - finer[:, :1]
        return steps


def sensible_pairs(segments: Sequence[Segment]) -> Flags:
    """Which segments may align: those of one kind, schwa with sonorants, i with j and u with w."""
    kinds = np.array([segment.kind for segment in segments])
    bases = np.array([segment.base for segment in segments])
    sounds = np.isin(kinds, ["vowel", "consonant"])
    allowed: Flags = kinds == kinds[:, None]
    allowed |= np.outer(bases == symbols.SCHWA, np.isin(bases, list(symbols.SCHWA_PARTNERS)))
    allowed |= np.outer(kinds == "unknown", sounds)
    glides = np.array([segment.glide for segment in segments])
    allowed |= (glides == glides[:, None]) & (glides != "")
    allowed[0] = True
    return allowed | allowed.T


def priced(
    forms: Segmented, options: AlignOptions | None = None, table: CostTable | None = None
) -> tuple[Segmented, Costs]:
    """Some forms with their costs, and with a guide to their alignments if the table has one."""
    costs = cost_matrix(forms.segments, options, table)
    if table and table.guide is not None:
        costs = replace(costs, guide=Guide.of(forms, table.guide))
    return forms, costs


def cost_matrix(
    segments: Sequence[Segment], options: AlignOptions | None = None, table: CostTable | None = None
) -> Costs:
    """The costs for `Segmented.segments`: from a `table`, or else unit costs."""
    options = options or AlignOptions()
    shape = (len(segments),) * 2
    allowed = sensible_pairs(segments) if options.method == "sensitive" else np.ones(shape, bool)
    notes, finer = list[str](), None
    if table is None:
        values = np.full(shape, options.substitution, dtype=np.float64)
        values[0] = values[:, 0] = 1
        finer = partial(corrected_chart, segments, phonetic_costs())
    elif table.guide is not None:
        values = corrected_chart(segments, table)
    else:
        values, notes = _looked_up(segments, table)
        allowed &= np.isfinite(values)
        values = np.nan_to_num(values, nan=np.nanmax(table.values))
    if options.diacritic_cost is not None or options.length_cost is not None:
        values = _discounted(values, segments, options)
    np.fill_diagonal(values, 0)
    return Costs(np.rint(values * UNIT).astype(np.int64), allowed, notes, finer)


def corrected_chart(segments: Sequence[Segment], table: CostTable) -> Floats:
    """Distances in the IPA chart, moved as far as the table moves those of the first letters."""
    rows = {letter: row for row, letter in enumerate(table.summary.segments, 1)}
    known = [k for k, segment in enumerate(segments) if not k or segment.base[0] in rows]
    places = [rows.get(segments[k].base[:1], 0) for k in known]
    values, block = chart_distances(segments), np.ix_(known, known)
    plain = values[block]
    if any(len(segments[k].base) > 1 for k in known):
        plain = chart_distances([replace(segments[k], base=segments[k].base[:1]) for k in known])
    change = table.values[places][:, places] - plain
    values[block] += np.where(np.isnan(change) | _alike(places), 0, change)
    values = values.clip(LEAST)
    np.fill_diagonal(values, 0)
    return values


def _discounted(values: Floats, segments: Sequence[Segment], options: AlignOptions) -> Floats:
    """Price the segments that have the same letters by the marks that they differ in."""
    written = [unicodedata.normalize("NFD", segment.text) for segment in segments]
    total = np.zeros_like(values)
    for cost, length in ((options.diacritic_cost, False), (options.length_cost, True)):
        marks = ["".join(s for s in text if (s in symbols.LENGTH) == length) for text in written]
        total += ~_alike(marks) * (values if cost is None else cost)
    return np.where(_alike([s.base for s in segments]), np.minimum(total, values), values)


def _alike(keys: Sequence[Hashable]) -> Flags:
    numbers: dict[Hashable, int] = {}
    codes = np.array([numbers.setdefault(key, len(numbers)) for key in keys])
    alike: Flags = codes == codes[:, None]
    return alike


def _looked_up(
    segments: Sequence[Segment], table: CostTable
) -> tuple[NDArray[np.float64], list[str]]:
    """A segment that the table lacks stands in for its base sound, or else costs the most."""
    rows = {text: row for row, text in enumerate(table.summary.segments, 1)}
    if any(s.text not in rows for s in segments[1:]):
        rows = dict(zip(spelt(list(rows)), rows.values(), strict=True)) | rows
    nearest = [
        next((rows[text] for text in (s.text, s.base, s.base[:1]) if text in rows), -1)
        for s in segments[1:]
    ]
    places = np.array([0, *nearest])
    values = table.values[np.ix_(places, places)]
    positive = table.values[table.values > 0]
    values[places == places[:, None]] = positive.min() if len(positive) else 0
    values[places < 0] = values[:, places < 0] = table.values[0].max()

    lacking = [(s.text, row) for s, row in zip(segments[1:], nearest, strict=True)]
    groups = {
        "take the costs of their base sounds": [
            t for t, row in lacking if row > 0 and t not in rows
        ],
        "cost as much as its dearest gap": [text for text, row in lacking if row < 0],
    }
    notes = [
        f"Segments that the cost table lacks {fate}: {listed(texts)}."
        for fate, texts in groups.items()
        if texts
    ]
    return values, notes
