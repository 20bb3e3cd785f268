"""The colours of maps: light enough to write on, and apart for colour-blind readers."""

from functools import cache

import numpy as np

from isogloss.arrays import Floats

INK, NO_VALUE, OTHER = "#1f2933", "#ffffff", "#d5d8dc"

# Most of the first twelve are from Paul Tol's light and muted schemes.
_FILLS = (
    *("#77aadd", "#ee8866", "#eedd88", "#44bb99", "#ffaabb", "#b5a3dc", "#aaaa00", "#aa4499"),
    *("#99ddff", "#bbcc33", "#cc6677", "#117733", "#c9a27e", "#3377aa", "#6655aa", "#bbeecc"),
    *("#dd9922", "#885544", "#88999f", "#ffddcc"),
)
LINES = ("#c8102e", "#003f88", "#006b3c", "#6a1b9a", "#b35900", INK)
"""For isoglosses that are drawn together."""

# Three of Cynthia Brewer's schemes.
AMOUNTS = ("#ffffd9", "#edf8b1", "#c7e9b4", "#7fcdbb", "#41b6c4", "#1d91c0", "#225ea8", "#253494")
SHARES = ("#fee6ce", "#fdd0a2", "#fdae6b", "#fd8d3c")
SIGNED = ("#2166ac", "#67a9cf", "#d1e5f0", "#f7f7f7", "#fddbc7", "#ef8a62", "#b2182b")


def fill(index: int) -> str:
    """The colour of a category. They repeat after 20."""
    return _FILLS[index % len(_FILLS)]


@cache
def line(index: int) -> str:
    """A category's colour, dark enough for a thin line or a small point."""
    return shaded(np.array([0.18]), (fill(index), "#000000"))[0]


def paler(colour: str, by: float = 0.55) -> str:
    return shaded(np.array([by]), (colour, "#ffffff"))[0]


def shaded(positions: Floats, ramp: tuple[str, ...]) -> list[str]:
    """The colour at each position along a ramp, from 0 to 1."""
    stops = np.array([list(bytes.fromhex(colour[1:])) for colour in ramp]) / 255
    steps = np.linspace(0, 1, len(ramp))
    return _written(np.column_stack([np.interp(positions, steps, own) for own in stops.T]))


def of_layout(points: Floats) -> list[str]:
    """Three dimensions as red, green and blue, on one scale, so that a weak one looks weak."""
    low, high = np.nanpercentile(points, [1, 99], axis=0)
    return _written(0.66 + 0.64 * (points - (low + high) / 2) / ((high - low).max() or 1))


def _written(channels: Floats) -> list[str]:
    """A row with NaN has no value."""
    levels = np.rint(np.nan_to_num(channels, nan=1).clip(0, 1) * 255).astype(np.uint8)
    return [f"#{row.tobytes().hex()}" for row in levels]
