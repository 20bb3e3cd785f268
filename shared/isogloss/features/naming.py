"""Readable names for hashed columns."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable

import numpy as np

from isogloss.features.base import FeatureSet
from isogloss.features.texts import Texts, pack, pieces, unpack

_VOTES = 16
"""A column is named once it has been seen this often."""


def commonest_strings(
    features: FeatureSet,
    columns: Iterable[int],
    texts: Iterable[Texts],
    spell: Callable[[int, str], str],
) -> dict[int, str]:
    """Name each column after the commonest of the first strings that fall into it.

    `spell` makes a name of a column and a stretch of text. Columns never seen are left out.
    """
    wanted = np.zeros(features.width, np.bool_)
    wanted[np.fromiter(columns, np.int64)] = True
    seen: defaultdict[int, list[str]] = defaultdict(list)
    for piece in (piece for batch in texts for piece in pieces(batch, 1 << 15)):
        text = "\n".join(unpack(piece))
        found = features.occurrences(pack([text]))
        hits = np.flatnonzero(wanted.take(found.columns))
        for column, start, end in zip(*(array[hits].tolist() for array in found[1:]), strict=True):
            seen[column].append(text[start:end])
            if len(seen[column]) == _VOTES:
                wanted[column] = False
        if not wanted.any():
            break
    return {
        column: Counter(spell(column, string) for string in strings[:_VOTES]).most_common(1)[0][0]
        for column, strings in seen.items()
    }
