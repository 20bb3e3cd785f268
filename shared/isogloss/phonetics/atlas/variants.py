"""The distance between two cells that each hold several forms."""

import math

import numpy as np

from isogloss import limits
from isogloss.arrays import Floats, Integers
from isogloss.compiled import kernel
from isogloss.schemas.phonetics.atlases import VariantRule

_MOST_PAIRS = limits.CELL_FORMS


def cell_distances(forms: Floats, members: Integers, starts: Integers, rule: VariantRule) -> Floats:
    """The square matrix for cells, of which the ith holds `members[starts[i]:starts[i + 1]]`."""
    if rule == "paired":
        out = np.zeros((len(starts) - 1,) * 2)
        _paired(forms, members, starts, out)
        return out
    combine, sizes = np.minimum if rule == "closest" else np.add, np.diff(starts)
    rows = combine.reduceat(forms[members], starts[:-1], axis=0)
    out = combine.reduceat(rows[:, members], starts[:-1], axis=1)
    return out if rule == "closest" else out / np.outer(sizes, sizes)


@kernel
def _paired(forms: Floats, members: Integers, starts: Integers, out: Floats) -> None:
    """RuG/L04's rule: repeat both lists to one length, and swap partners while that helps."""
    left, right = np.empty(_MOST_PAIRS, dtype=np.uint64), np.empty(_MOST_PAIRS, dtype=np.uint64)
    for i in range(len(out)):
        a = members[starts[i] : starts[i + 1]]
        for j in range(i):
            b = members[starts[j] : starts[j + 1]]
            if len(a) == len(b) == 1:
                out[i, j] = out[j, i] = forms[a[0], b[0]]
                continue
            pairs = min(len(a) * len(b) // math.gcd(len(a), len(b)), _MOST_PAIRS)
            for k in range(pairs):
                left[k] = a[k] if k < len(a) else left[k - len(a)]
                right[k] = b[k] if k < len(b) else right[k - len(b)]
            swapped = len(a) > 1 and len(b) > 1
            while swapped:
                swapped = False
                for p in range(pairs):
                    for q in range(p + 1, pairs):
                        now = forms[left[p], right[p]] + forms[left[q], right[q]]
                        if forms[left[p], right[q]] + forms[left[q], right[p]] < now:
                            right[p], right[q], swapped = right[q], right[p], True
            total = 0.0
            for k in range(pairs):
                total += forms[left[k], right[k]]
            out[i, j] = out[j, i] = total / pairs
