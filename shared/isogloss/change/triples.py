"""Aligning an older, a newer and a standard form (Buurke et al. 2021, section 3.2)."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import ArrayLike, NDArray

from isogloss import limits
from isogloss.arrays import Codes, Integers
from isogloss.change.lattice import BARRED, SCALE, align_each
from isogloss.change.pairs import distances
from isogloss.phonetics import UNIT, Costs, CostTable, Segmented, priced, segment
from isogloss.phonetics.alignment.aligning import check_sounds
from isogloss.phonetics.sounds.spellings import tied_alike
from isogloss.progress import Progress, silent
from isogloss.schemas.phonetics.alignments import AlignOptions
from isogloss.schemas.phonetics.triples import Direction, TripleAlignment, TripleColumn

_CELLS_AT_ONCE = 20_000_000


@dataclass(frozen=True)
class Triples:
    """Three-way alignments end to end."""

    codes: Codes
    """A row of the older, the newer and the standard code for each column."""
    length: Integers
    values: Integers
    """The cost of each two codes, in millionths."""

    def proportions(self) -> NDArray[np.float64]:
        """A row of convergence, divergence and neutral change for each alignment."""
        older, newer, standard = self.codes.T
        away = self.values[newer, standard] - self.values[older, standard]
        amounts = [(-away).clip(0), away.clip(0), self.values[older, newer] * (away == 0)]
        starts = np.cumsum(self.length) - self.length
        sums = np.column_stack([np.add.reduceat(amount, starts) for amount in amounts])
        return np.asarray(sums / (UNIT * self.length[:, None]))

    def columns(self, texts: list[str], wanted: Iterable[int]) -> list[list[TripleColumn]]:
        """The columns of some alignments, where `texts` spells the codes."""

        @cache
        def column(older: int, newer: int, standard: int) -> TripleColumn:
            between, before, after = self.values[[older, older, newer], [newer, standard, standard]]
            direction: Direction = "neutral" if older != newer else "stable"
            if before != after:
                direction = "divergent" if after > before else "convergent"
            return TripleColumn(
                older=texts[older] if older else None,
                newer=texts[newer] if newer else None,
                standard=texts[standard] if standard else None,
                cost=(between + before + after) / UNIT,
                direction=direction,
                amount=(abs(after - before) or between) / UNIT,
            )

        ends = np.cumsum(self.length)
        spans = (self.codes[ends[index] - self.length[index] : ends[index]] for index in wanted)
        return [[column(*codes) for codes in span.tolist()] for span in spans]


def trace(
    forms: Segmented, costs: Costs, triples: Integers, progress: Progress = silent
) -> Triples:
    """Align each row of an older, a newer and a standard form.

    Where alignments still tie, the search prefers one by position. It is always given the two
    recordings in alphabetical order, so that their order in time plays no part.
    """
    rank = forms.ranks
    ordered = np.unique(rank, return_index=True)[1][rank[triples]]  # one form for each spelling
    swapped = rank[ordered[:, 0]] > rank[ordered[:, 1]]
    ordered[swapped, :2] = ordered[swapped, 1::-1]
    steps = np.where(costs.allowed, costs.values * SCALE, BARRED)
    work = np.cumsum(np.prod(forms.lengths[ordered] + 1, axis=1)) // _CELLS_AT_ONCE
    parts = np.split(ordered, np.flatnonzero(np.diff(work)) + 1)
    codes, lengths = [], []
    for done, part in enumerate(parts):
        progress(done / len(parts), "aligning")
        room = np.empty((forms.lengths[part].sum(), 3), np.int32)
        lengths.append(np.empty(len(part), np.int64))
        align_each(forms.codes, forms.offsets, costs.values, steps, part, room, lengths[-1])
        codes.append(room[: lengths[-1].sum()].copy())
    found = Triples(np.concatenate(codes), np.concatenate(lengths), costs.values)
    back = np.repeat(swapped, found.length)
    found.codes[back, :2] = found.codes[back, 1::-1]
    return found


def align_triples(
    forms: Segmented, costs: Costs, older: ArrayLike, newer: ArrayLike, standard: ArrayLike
) -> list[TripleAlignment]:
    """The alignment of forms `older[k]`, `newer[k]` and `standard[k]`, for each k."""
    check_sounds(forms)
    triples = np.column_stack([older, newer, standard]).astype(np.int64)
    cells = int(np.prod(forms.lengths[triples], axis=1).sum())
    what = "combinations of segments to align three ways"
    limits.check(cells, limits.TRIPLE_CELLS, what, "Send fewer or shorter forms at a time.")
    found = trace(forms, costs, triples)
    before, after = (distances(forms, costs, triples[:, side], triples[:, 2]) for side in (0, 1))
    columns = found.columns([each.text for each in forms.segments], range(len(triples)))
    return [
        TripleAlignment(
            cost=(cost := round(sum(column.cost for column in own), 6)),
            length=len(own),
            distance=cost / len(own),
            convergence=convergence,
            divergence=divergence,
            neutral=neutral,
            two_way=two_way,
            columns=own,
        )
        for own, (convergence, divergence, neutral), two_way in zip(
            columns, found.proportions().tolist(), (after - before).tolist(), strict=True
        )
    ]


def align_three(
    older: str,
    newer: str,
    standard: str,
    options: AlignOptions | None = None,
    table: CostTable | None = None,
) -> TripleAlignment:
    """Align three IPA forms, with unit costs unless there is a `table`.

    Example:
        >>> found = align_three("strodə", "strɔɐt", "strat")
        >>> found.length, found.convergence == 2 / 7, found.divergence == 1 / 7
        (7, True, True)
    """
    forms = segment(tied_alike([older, newer, standard]), options)
    return align_triples(*priced(forms, options, table), [0], [1], [2])[0]
