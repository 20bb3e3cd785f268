"""The two searches for constructions: by association (CxG-2) and by frequency (CxG-1)."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from isogloss.compiled import kernel
from isogloss.grammar.lookup import MULTIPLIER, Keys, Lookup, frequent
from isogloss.grammar.search.association import UNSEEN, Association
from isogloss.grammar.slots.lexicon import Fillers
from isogloss.progress import Progress, part, silent

SHORTEST, LONGEST = 3, 6
FEWEST_SIGHTINGS = 3

Slots = NDArray[np.int32]
"""Shape (constructions, LONGEST): the fillers of each, and then zeros."""

Shapes = NDArray[np.int16]
"""For each word, the kinds of slot of the candidate that starts there: a digit from 1 to 3 for
each, in base 4, with the first slot lowest. 0 is no candidate."""

_HALF = np.uint64(32)
_RUN = 1 << 16
_ABSORBED = 0.9
"""A sequence is dropped if one longer sequence accounts for this share of its sightings."""


def runs(fillers: Fillers, size: int = _RUN) -> Iterator[slice]:
    """Stretches of whole sentences, of about `size` words."""
    ends = np.flatnonzero(fillers[:, 0] == 0) + 1
    cuts = np.unique(
        [0, *ends[ends.searchsorted(np.arange(size, len(fillers), size))], len(fillers)]
    )
    return map(slice, cuts[:-1].tolist(), cuts[1:].tolist())


@kernel
def _best_paths(transitions: NDArray[np.float32], threshold: float) -> Shapes:
    """From each word, the path with the highest sum whose every step is above the threshold."""
    shapes = np.zeros(len(transitions), np.int16)
    sums, paths = np.zeros((LONGEST, 3), np.float32), np.zeros((LONGEST, 3), np.int64)
    for kind in range(3):
        paths[0, kind] = kind + 1
    for start in range(len(transitions)):
        best = 0.0
        for step in range(1, LONGEST):
            alive = False
            for kind in range(3):
                top, path = -np.inf, 0
                for before in range(3):
                    score = transitions[start + step - 1, before, kind]
                    if score > threshold and sums[step - 1, before] + score > top:
                        top, path = sums[step - 1, before] + score, paths[step - 1, before]
                sums[step, kind], paths[step, kind] = top, path | (kind + 1) << 2 * step
                alive |= path > 0
                if step + 1 >= SHORTEST and top > best:
                    best, shapes[start] = top, paths[step, kind]
            if not alive:
                break
    return shapes


@kernel
def _best_kinds(transitions: NDArray[np.float32]) -> NDArray[np.int8]:
    """One kind of slot for each word: fix the best transition that fits the choices so far.

    Fixing a word changes only its neighbours' options, so a transition that beats those on either
    side can be fixed at once. That gives what a search of the whole sentence would, in linear time.
    """
    size = len(transitions)
    kinds, at = np.full(size + 1, -1, np.int8), 0
    while at < size:
        top, pair, rising = UNSEEN, -1, False
        for gap in range(at, min(at + 2, size)):
            if kinds[gap] >= 0 and kinds[gap + 1] >= 0:
                continue
            for one in range(3):
                for other in range(3):
                    fits = kinds[gap] in (-1, one) and kinds[gap + 1] in (-1, other)
                    if fits and transitions[gap, one, other] > top:
                        top, pair, rising = transitions[gap, one, other], 3 * one + other, gap > at
        if pair < 0 or rising:
            at += 1
        else:
            kinds[at], kinds[at + 1] = divmod(pair, 3)
            at = max(at - 2, 0)
    return np.maximum(kinds[:size], 0).astype(np.int8)


@kernel
def _fingerprints(fillers: Fillers, shapes: Shapes) -> Keys:
    keys = np.zeros(len(shapes), np.uint64)
    for start in range(len(shapes)):
        shape, at, key = np.int64(shapes[start]), start, np.uint64(0)
        while shape:
            filler = fillers[at, (shape & 3) - 1]
            if filler == 0:
                key = np.uint64(0)
                break
            key = (key ^ key >> _HALF ^ np.uint64(filler)) * MULTIPLIER
            shape, at = shape >> 2, at + 1
        keys[start] = key
    return keys


def _count(fillers: Fillers, shapes: Shapes, most: int) -> tuple[Slots, NDArray[np.int64]]:
    """The commonest candidates, and how often each was seen."""
    keys = _fingerprints(fillers, shapes)
    distinct, counts = frequent(keys, FEWEST_SIGHTINGS)
    distinct, counts = distinct[:most], counts[:most]
    places = np.zeros(len(distinct) + 1, np.int32)
    places[Lookup(distinct).find(keys)] = np.arange(len(keys), dtype=np.int32)
    steps, starts = np.arange(LONGEST), places[:-1, None]
    kinds = (shapes[starts] >> 2 * steps & 3) - 1
    return fillers[np.minimum(starts + steps, len(fillers) - 1), kinds] * (kinds >= 0), counts


def _commonest(fillers: Fillers, shapes: Shapes, most: int, progress: Progress) -> Slots:
    """Count the openings of each path, and keep the commonest that no longer one absorbs."""
    sightings: dict[tuple[int, ...], int] = {}
    for length in range(SHORTEST, LONGEST + 1):
        progress((length - SHORTEST) / (LONGEST + 1 - SHORTEST), "Counting candidates")
        openings = (shapes & 4**length - 1) * (shapes >= 4 ** (length - 1))
        slots, counts = _count(fillers, openings, 2 * most)
        sightings |= zip(map(tuple, slots[:, :length].tolist()), counts.tolist(), strict=True)
    absorbed = {
        inner
        for sequence, count in sightings.items()
        for inner in (sequence[1:], sequence[:-1])
        if count >= _ABSORBED * sightings.get(inner, np.inf)
    }
    kept = sorted((s for s in sightings if s not in absorbed), key=lambda s: -sightings[s])[:most]
    padded = [sequence + (0,) * (LONGEST - len(sequence)) for sequence in kept]
    return np.array(padded, np.int32).reshape(-1, LONGEST)


def by_association(
    fillers: Fillers,
    association: Association,
    thresholds: list[float],
    most: int,
    progress: Progress = silent,
) -> list[Slots]:
    """CxG-2: for each threshold, the commonest openings of the best path from each word."""
    shapes = np.empty((len(thresholds), len(fillers)), np.int16)
    for run in runs(fillers):
        progress(0.5 * run.start / len(fillers), "Searching for constructions")
        transitions = association.transitions(fillers[run])
        shapes[:, run] = [_best_paths(transitions, threshold) for threshold in thresholds]
    edges = np.linspace(0.5, 1, len(shapes) + 1).tolist()
    return [
        _commonest(fillers, row, most, part(progress, *edges[at : at + 2]))
        for at, row in enumerate(shapes)
    ]


def by_frequency(
    fillers: Fillers, association: Association, most: int, progress: Progress = silent
) -> Slots:
    """CxG-1: give each word one kind of slot, and keep the commonest sequences of those."""
    digits, shapes = np.ones(len(fillers) + LONGEST, np.int16), np.zeros(len(fillers), np.int16)
    for run in runs(fillers):
        progress(0.5 * run.start / len(fillers), "Choosing slots")
        digits[run] += _best_kinds(association.transitions(fillers[run]))
    for step in range(LONGEST):
        shapes |= digits[step : step + len(fillers)] << 2 * step
    return _commonest(fillers, shapes, most, part(progress, 0.5, 1))
