"""When each site's name can be shown, so that none collide at any zoom."""

from collections.abc import Sequence

import numpy as np

from isogloss.arrays import Floats

LONGEST = 24
"""The characters of a name that a map shows."""
_LETTER, _LINE = 6.3, 13.0
"""The room that a letter and a line of a name take, in pixels, in type of 11."""


def name_scales(points: Floats, names: Sequence[str]) -> Floats:
    """The pixels to a unit of the map from which each name is clear of all others that show.

    A name is centred over its point. Sites are taken farthest first, so names spread evenly, and
    the more sites there are, the more air each name keeps around it.
    """
    air = float(np.interp(len(points), [40, 400], [1, 26]))
    widths = _LETTER * np.minimum(list(map(len, names)), LONGEST) + 2 * air
    (x, y), scales = points.T, np.full(len(points), np.inf)
    nearest = np.hypot(x - x.mean(), y - y.mean()) + 1e9
    with np.errstate(divide="ignore"):
        for _ in points:
            site = int(nearest.argmax())
            across, down = np.abs(x - x[site]), np.abs(y - y[site])
            clear = np.minimum((widths + widths[site]) / 2 / across, (_LINE + air) / down)
            scales[site] = min(clear.max(where=clear > scales, initial=0), 1e6)
            nearest = np.minimum(nearest, across**2 + down**2)
            nearest[site] = -1
    return scales
