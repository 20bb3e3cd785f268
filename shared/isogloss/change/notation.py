"""Finding the symbols that belong to one recording, and so may be notation and not change."""

import unicodedata
from collections import Counter
from collections.abc import Sequence

import numpy as np
from scipy.special import bdtr

from isogloss.arrays import Floats, Integers
from isogloss.change.pairs import distinct
from isogloss.phonetics import Costs, Segment, Segmented, align_pairs
from isogloss.schemas.changes.studies import OneSided

_RATIO = 5
"""A symbol is one-sided if one recording has it this many times as often as the other."""
_CHANCE, _CHANCE_IN_A_GROUP = 0.05, 0.002
_FEWEST_SWAPS = 3
"""Two symbols that replace each other without exception need no more than this."""
_MOST_PAIRS = 100_000


def one_sided(
    forms: Segmented, costs: Costs, pairs: Integers, groups: Sequence[str | None], site: Integers
) -> list[OneSided]:
    """Look through rows of an older and a newer form: at all sites, and then in each group.

    Row k is from the site `site[k]`, whose group is `groups[site[k]]`.
    """
    found = {each.symbol: each for each in _search(forms, costs, pairs, None)}
    for group in sorted(set(filter(None, groups))):
        rows = np.array([own == group for own in groups])[site]
        for each in _search(forms, costs, pairs[rows], group):
            found.setdefault(each.symbol, each)
    return sorted(found.values(), key=lambda each: -abs(each.newer - each.older))


def _search(forms: Segmented, costs: Costs, pairs: Integers, group: str | None) -> list[OneSided]:
    if not len(pairs):
        return []
    counts = [_symbol_counts(forms, side) for side in pairs.T]
    sides = {
        symbol: side
        for side in (0, 1)
        for symbol, count in counts[side].items()
        if count >= max(_RATIO * counts[1 - side][symbol], _FEWEST_SWAPS)
    }
    if not sides:
        return []
    met = _meetings(forms, costs, pairs)
    letters = np.array([each.base[:1] for each in forms.segments])
    partners = {}
    for symbol, side in sides.items():
        partners[symbol] = ""  # for a mark, or a letter that mostly faces a gap
        if (own := letters == symbol).any():
            names, places = np.unique(letters, return_inverse=True)
            facing = (met if side else met.T) @ own * ~own
            partners[symbol] = str(names[np.bincount(places, facing).argmax()])
    found = []
    for symbol, side in sides.items():
        most, least, partner = counts[side][symbol], counts[1 - side][symbol], partners[symbol]
        swapped = not (least or group) and partners.get(partner) == symbol
        if swapped or 2 * bdtr(least, most + least, 0.5) < (
            _CHANCE_IN_A_GROUP if group else _CHANCE
        ):
            found.append(
                OneSided(
                    symbol=symbol,
                    recording="newer" if side else "older",
                    group=group,
                    older=counts[0][symbol],
                    newer=counts[1][symbol],
                    counterpart=partner,
                )
            )
    return found


def _symbols(segment: Segment) -> list[str]:
    """Its letters and its marks."""
    letters = unicodedata.normalize("NFD", segment.base)
    marks = [s for s in unicodedata.normalize("NFD", segment.text) if s not in letters]
    return [*segment.base, *marks]


def _symbol_counts(forms: Segmented, used: Integers) -> Counter[str]:
    weights = np.bincount(used, minlength=len(forms)).repeat(forms.lengths)
    totals, counts = np.bincount(forms.codes, weights), Counter[str]()
    for code in np.flatnonzero(totals):
        for symbol in _symbols(forms.segments[code]):
            counts[symbol] += int(totals[code])
    return counts


def _meetings(forms: Segmented, costs: Costs, pairs: Integers) -> Floats:
    """How often each older segment, by row, is aligned with each newer one."""
    older, newer, which = distinct(*pairs[:: 1 + len(pairs) // _MOST_PAIRS].T)
    paths, met = align_pairs(forms, costs, older, newer), np.zeros(costs.values.shape)
    np.add.at(met, tuple(paths.codes.T), np.bincount(which).repeat(paths.length))
    return met
