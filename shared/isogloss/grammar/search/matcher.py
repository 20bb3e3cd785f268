"""Finding every construction at every word.

The constructions form a trie, laid out as a double array: the child of a node by a filler is the
cell at `base + filler`, if that cell names the node as its parent. A block of words is walked one
slot at a time, with no branch that depends on the text.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from isogloss.compiled import inline, kernel
from isogloss.grammar.search.candidates import LONGEST, Slots, runs
from isogloss.grammar.slots.lexicon import Fillers

Numbers = NDArray[np.uint32]

_PARENT, _NODE, _BASE, _ENDING = range(4)
"""The fields of a cell. A leaf has base 0, and a node where nothing ends has ending 0."""
_BLOCK = 64
_PATHS = _BLOCK * 3**LONGEST + 1
_ROOT = 1


@kernel
def _place(edges: NDArray[np.int64], fillers: NDArray[np.int64], width: int) -> NDArray[np.int64]:
    """Give nodes bases at which no edges share a cell. Node i has `edges[i]:edges[i + 1]`."""
    bases, taken = np.zeros(len(edges) - 1, np.int64), np.zeros(2 * width + 2, np.bool_)
    resume = np.ones(width + 1, np.int64)  # nodes of one size go on from where the last one fitted
    for node in range(len(bases)):
        own = fillers[edges[node] : edges[node + 1]]
        if not len(own):
            continue
        base, at = resume[len(own)], 0
        while at < len(own):
            if base + width >= len(taken):
                taken = np.concatenate((taken, np.zeros_like(taken)))
            base, at = (base + 1, 0) if taken[base + own[at]] else (base, at + 1)
        for filler in own:
            taken[base + filler] = True
        bases[node] = resume[len(own)] = base
    return bases


@inline
def _walk(
    fillers: Numbers, first: int, last: int, cells: Numbers, paths: Numbers, found: Numbers
) -> int:
    """Put the start and the construction of each match that starts in a block into `found`."""
    alive, count = np.uint64(last - first), np.uint64(0)
    for path in range(last - first):
        paths[0, path, 0], paths[0, path, 1], paths[0, path, 2] = first + path, _ROOT, 1
    for step in range(LONGEST):
        now, then, kept = step & 1, ~step & 1, np.uint64(0)
        for path in range(np.int64(alive)):
            start, node, base = paths[now, path, 0], paths[now, path, 1], paths[now, path, 2]
            for kind in range(3):
                cell = np.uint64(base) + fillers[start + np.uint64(step), kind]
                fits, onward, ending = (
                    cells[cell, _PARENT] == node,
                    cells[cell, _BASE],
                    cells[cell, _ENDING],
                )
                paths[then, kept, 0], paths[then, kept, 1] = start, cells[cell, _NODE]
                paths[then, kept, 2] = onward
                kept += np.uint64(fits & (onward != 0))
                found[count, 0], found[count, 1] = start, ending - 1
                count += np.uint64(fits & (ending != 0))
        alive = kept
    return int(np.int64(count))


@kernel
def _find(fillers: Numbers, cells: Numbers) -> Numbers:
    paths, total = np.empty((2, _PATHS, 3), np.uint32), 0
    found = np.empty((2 * _PATHS + 8 * len(fillers), 2), np.uint32)
    for first in range(0, len(fillers), _BLOCK):
        if total + 2 * _PATHS > len(found):
            found = np.concatenate((found, np.empty_like(found)))
        total += _walk(
            fillers, first, min(first + _BLOCK, len(fillers)), cells, paths, found[total:]
        )
    return found[:total]


@kernel
def _count(
    fillers: Numbers, bounds: NDArray[np.int64], cells: Numbers, width: int
) -> tuple[NDArray[np.int64], Numbers, Numbers]:
    paths, found = np.empty((2, _PATHS, 3), np.uint32), np.empty((2 * _PATHS, 2), np.uint32)
    columns = np.empty(width + 1 + 6 * len(fillers), np.uint32)
    counts, tally = np.empty_like(columns), np.zeros(width, np.uint32)
    offsets, total = np.zeros(len(bounds), np.int64), np.uint64(0)
    for row in range(len(bounds) - 1):
        if offsets[row] + width >= len(columns):
            columns, counts = np.concatenate((columns, columns)), np.concatenate((counts, counts))
        for first in range(bounds[row], bounds[row + 1], _BLOCK):
            last = min(first + _BLOCK, bounds[row + 1])
            for match in range(_walk(fillers, first, last, cells, paths, found)):
                column = columns[total] = found[match, 1]
                total += np.uint64(tally[column] == 0)
                tally[column] += 1
        offsets[row + 1] = total
        for entry in range(offsets[row], offsets[row + 1]):
            counts[entry], tally[columns[entry]] = tally[columns[entry]], 0
    return offsets, columns[: offsets[-1]], counts[: offsets[-1]]


class Matcher:
    """Matches distinct constructions in text whose every sentence ends with a row of zeros."""

    def __init__(self, slots: Slots) -> None:
        self.lengths = np.count_nonzero(slots, axis=1)
        used = np.union1d(slots, [0])
        self._numbers = np.zeros(used[-1] + 2, np.uint32)  # the last stands for all above it
        self._numbers[used] = np.arange(len(used))
        nodes, known, keys = np.full(len(slots), _ROOT), _ROOT + 1, []
        for step in range(LONGEST):
            going = self.lengths > step
            edges = nodes[going] * len(used) + self._numbers[slots[going, step]]
            distinct, children = np.unique(edges, return_inverse=True)
            nodes[going], known = known + children, known + len(distinct)
            keys.append(distinct)
        parents, fillers = np.divmod(np.concatenate(keys), len(used))
        fillers = np.ascontiguousarray(fillers)
        bases = _place(parents.searchsorted(np.arange(known + 1)), fillers, len(used))
        endings, children = np.zeros(known, np.int64), np.arange(_ROOT + 1, known)
        endings[nodes] = np.arange(len(slots)) + 1
        self._cells = np.zeros((bases.max() + len(used) + 1, 4), np.uint32)
        fields = parents, children, bases[children], endings[children]
        self._cells[bases[parents] + fillers] = np.stack(fields, axis=1)

    def count(
        self, fillers: Fillers, bounds: NDArray[np.int64]
    ) -> tuple[NDArray[np.int64], Numbers, Numbers]:
        """The offsets, columns and counts of a sparse row for each text between `bounds`."""
        numbers = self._numbers.take(fillers, mode="clip")
        return _count(numbers, bounds, self._cells, len(self.lengths))

    def find(self, fillers: Fillers) -> tuple[Numbers, Numbers]:
        """The first word and the construction of every match, in no set order."""
        found = _find(self._numbers.take(fillers, mode="clip"), self._cells)
        return found[:, 0], found[:, 1]

    def scan(self, fillers: Fillers) -> Iterator[tuple[Numbers, Numbers]]:
        """As `find`, for a long text, a stretch at a time."""
        for run in runs(fillers):
            starts, constructions = self.find(fillers[run])
            yield starts + np.uint32(run.start), constructions
