"""When each site's name can be shown, so that none collide at any zoom."""

from collections.abc import Sequence

import numpy as np

from isogloss.arrays import Floats

LONGEST = 24
"""The characters of a name that a map shows."""
_LETTER, _LINE = 6.3, 13.0
"""The room that a letter and a line of a name take, in pixels, in type of 11."""


def name_scales(points: Floats, names: Sequence[str], radius: float = 0) -> Floats:
    """The pixels to a unit of the map from which each name is clear of all others that show.

    A name is centred over its point. Sites are taken farthest first, so names spread evenly, and
    the more sites there are, the more air each name keeps around it. Where sites are discs with a
    `radius`, names also keep clear of those.
    """
    air = float(np.interp(len(points), [80, 400], [1, 24]))
    widths = _LETTER * np.minimum(list(map(len, names)), LONGEST) + 2 * air
    (x, y), scales = points.T, np.full(len(points), np.inf)
    nearest = np.hypot(x - x.mean(), y - y.mean()) + 1e9
    with np.errstate(divide="ignore"):
        for _ in points:
            site = int(nearest.argmax())
            across, down = np.abs(x - x[site]), np.abs(y - y[site])
            clear = np.minimum((widths + widths[site]) / 2 / across, (_LINE + air) / down)
            least = _off_discs(across, y[site] - y, widths[site], radius) if radius else 0
            scales[site] = min(clear.max(where=clear > scales, initial=least), 1e6)
            nearest = np.minimum(nearest, across**2 + down**2)
            nearest[site] = -1
    return scales


def _off_discs(across: Floats, up: Floats, width: float, radius: float) -> float:
    """Once the discs are as wide as a name, a name may lie on one."""
    beside, over = (across - radius).clip(0), (up - 2 * radius).clip(0)
    clear = np.minimum(width / 2 / beside, _LINE / over).max(where=up > radius / 3, initial=0)
    return float(min(clear, 25 / radius))
