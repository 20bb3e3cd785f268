"""The distance between every two forms of one word, many pairs at a time.

Forms of like length lie side by side in lanes, so that one row of the table is a single loop that
the compiler vectorises. The forms that they are compared with come in sorted order, and share the
rows of their common prefixes.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from isogloss.arrays import Codes, Floats, Integers
from isogloss.compiled import inline, kernel
from isogloss.phonetics.alignment.aligning import DIVISORS
from isogloss.phonetics.alignment.costs import UNIT, Costs
from isogloss.phonetics.alignment.paths import align_pairs
from isogloss.phonetics.sounds.segments import Segmented
from isogloss.schemas.phonetics.alignments import Normalisation

_LANES = 32

Steps = NDArray[np.signedinteger[Any]]


class FormComparer:
    """Gives the distances that `align` would, without the columns."""

    def __init__(self, forms: Segmented, costs: Costs, normalise: Normalisation) -> None:
        self._forms, self._costs = forms, costs
        self._divisor = np.array(DIVISORS[normalise], dtype=np.float64)
        self._steps: dict[tuple[int, bool], Steps] = {}
        self._dearest_gap = int(costs.values[0].max())

    def distances(self, members: Integers) -> Floats:
        """The square matrix for these forms. It is quickest if they are sorted by their codes."""
        forms, costs = self._forms, self._costs
        if costs.guide:
            return self._guided(members, forms.lengths[members])
        longest = int(forms.lengths[members].max())
        bits = max(5, longest.bit_length())
        narrow = (2 * longest * self._dearest_gap + 1) << bits < 2**31
        if (bits, narrow) not in self._steps:
            steps = costs.steps(1 << bits)
            self._steps[bits, narrow] = steps.clip(1 - 2**31).astype(np.int32) if narrow else steps
        tables = costs.values[0], self._steps[bits, narrow]
        out = np.empty((len(members),) * 2)
        _compare(forms.codes, forms.offsets, members, *tables, bits, self._divisor, out)
        return out

    def _guided(self, members: Integers, lengths: Integers) -> Floats:
        """A guide needs each alignment itself."""
        out = np.zeros((len(members),) * 2)
        pairs = np.array(np.triu_indices(len(members), 1))
        for a, b in np.array_split(pairs, 1 + pairs.size * int(lengths.max()) // 10**7, axis=1):
            paths = align_pairs(self._forms, self._costs, members[a], members[b])
            sizes = np.maximum(lengths[a], lengths[b]), lengths[a] + lengths[b], np.ones(len(a))
            out[a, b] = out[b, a] = paths.cost / (UNIT * self._divisor @ [paths.length, *sizes])
        return out


@inline
def _next_row(old: Steps, new: Steps, steps: Steps, size: int) -> None:
    for k in range(size):
        new[k + _LANES] = min(new.dtype.type(old[k] + steps[k]), old[k + _LANES], new[k])


@kernel
def _compare(
    codes: Codes,
    offsets: Integers,
    members: Integers,
    gaps: Integers,
    steps: Steps,
    bits: int,
    divisor: Floats,
    out: Floats,
) -> None:
    count, starts = len(members), offsets[members]
    lengths = offsets[members + 1] - starts
    longest, rank, deletion = max(lengths), np.empty_like(starts), np.zeros_like(starts)
    by_length, placed = np.empty_like(starts), 0
    for length in range(longest + 1):
        for k in range(count):
            if lengths[k] == length:
                by_length[placed], rank[k], placed = k, placed, placed + 1
    slots = np.full(len(steps), -1, dtype=np.int64)
    used = np.empty(len(steps), dtype=np.int64)
    symbols = 0
    for k in range(count):
        for code in codes[starts[k] : starts[k] + lengths[k]]:
            deletion[k] += gaps[code]
            if slots[code] < 0:
                slots[code], used[symbols] = symbols, code
                symbols += 1
    profile = np.empty((symbols, longest * _LANES), dtype=steps.dtype)
    rows = np.zeros((longest + 1, (longest + 1) * _LANES), dtype=steps.dtype)
    sizes, totals, found = np.ones(_LANES), np.zeros(_LANES), np.empty(_LANES)
    mask, scale = (1 << bits) - 1, 1 / (1 << bits)  # unpack the pairs and the cost from a sum
    per_column, per_longer, per_segment, fixed = divisor[0], divisor[1], divisor[2], divisor[3]

    for end in range(count, 0, -_LANES):
        block = by_length[max(0, end - _LANES) : end]
        size = lengths[block[-1]] * _LANES
        profile[:, :size] = 1  # past a form's end, which carries its result to the last column
        for lane, b in enumerate(block):
            sizes[lane], totals[lane] = lengths[b], deletion[b]
            for j in range(lengths[b]):
                against = steps[codes[starts[b] + j]]
                for slot in range(symbols):
                    profile[slot, np.uint64(j * _LANES + lane)] = against[np.uint64(used[slot])]
        before = codes[:0]
        for a in range(count):
            if rank[a] >= end:
                continue
            form, shared = codes[starts[a] : starts[a] + lengths[a]], 0
            while shared < min(len(form), len(before)) and form[shared] == before[shared]:
                shared += 1
            for i in range(shared, len(form)):
                _next_row(rows[i], rows[i + 1], profile[slots[np.uint32(form[i])]], size)
            before, last = form, rows[len(form), size:]
            own, total = float(len(form)), float(deletion[a])
            for lane in range(len(block)):
                both = own + sizes[lane]
                columns = both - np.int32(last[lane] & mask)
                by = per_column * columns + per_longer * max(own, sizes[lane])
                by += per_segment * both + fixed
                found[lane] = (total + totals[lane] + np.floor(last[lane] * scale)) / (by * UNIT)
            for lane, b in enumerate(block):
                out[np.uint64(a), np.uint64(b)] = out[np.uint64(b), np.uint64(a)] = found[lane]
