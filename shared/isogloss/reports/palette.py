"""Colours that colour-blind readers can tell apart.

No 19 colours can be told apart by everybody, so categories also differ in marker and dash, and a
figure with many of them names each one in place.
"""

from typing import Any

INK, MUTED, FAINT = "#1f2933", "#616e7c", "#d9dee4"
BLUE, ORANGE, GREEN, RED = "#0072b2", "#e69f00", "#009e73", "#d55e00"

TONES = {"plain": INK, "good": BLUE, "bad": RED, "doubt": ORANGE, "muted": MUTED}
"""The colours of `Mark` and `Note`, for figures that say the same."""

SEQUENTIAL, DIVERGING = "YlGnBu", "RdBu_r"
"""Names of colour maps, for amounts and for signed values."""

# The first seven are Okabe and Ito's. Each later one was the farthest from all before it, in
# CIELAB, under the worst of normal vision and simulated protanopia and deuteranopia.
_COLOURS = (
    *(BLUE, ORANGE, GREEN, "#cc79a7", "#56b4e9", RED, "#f0e442"),
    *("#770000", "#ccee99", "#661144", "#003388", "#0099ff", "#bb4433", "#55ddaa"),
    *("#bbaa55", "#ccddff", "#772233", "#445577", "#dddd66", "#0066cc"),
)
_MARKERS = "os^DvPX"
_DASHES = ("-", "--", ":", "-.")


def colour(index: int) -> str:
    """The colour of a category. They repeat after 20."""
    return _COLOURS[index % len(_COLOURS)]


def marker(index: int) -> str:
    return _MARKERS[index % len(_MARKERS)]


def line(index: int) -> dict[str, Any]:
    """A category's colour, marker and dash, as keywords of `plot`."""
    dash = _DASHES[index // len(_MARKERS) % len(_DASHES)]
    return {"color": colour(index), "marker": marker(index), "linestyle": dash}


def ink_on(background: Any) -> str:
    """The colour of text that can be read on a background."""
    from matplotlib.colors import to_rgb

    red, green, blue = (channel**2.2 for channel in to_rgb(background))
    return INK if 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.22 else "white"
