"""What maps of every kind are painted with: colour scales, symbols, lines and their tables."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from isogloss.arrays import Floats, Integers
from isogloss.cartography import colours
from isogloss.cartography.ground import Ground
from isogloss.schemas.maps import Badge, ColourScale, LegendKey, MapSymbol, Stroke


def _ring(corners: int, turn: float, *radii: float) -> list[float]:
    angles = 2 * np.pi * (np.arange(corners) / corners + turn)
    return list((np.resize(radii, corners) * np.exp(1j * angles)).view(float).round(2).tolist())


_SHAPES = [_ring(12, 0, 0.9), _ring(3, -0.25, 1.25), _ring(4, 0.125, 1.15), _ring(4, 0, 1.2)]
SYMBOLS = [
    *(MapSymbol(outline=_SHAPES[k % 4], solid=(k + k // 4) % 2 == 0) for k in range(8)),
    MapSymbol(outline=_ring(8, 0.125, 1.5, 0.25), solid=True),
]
NOTHING = len(SYMBOLS) - 1
"""The symbol of a site with no value, which is a cross. Those before it are for categories."""


def written(value: float, form: str) -> str:
    return format(value or 0, form if value else form.lstrip("+")).replace("-", "−")


def lacking(missing: Sequence[bool], label: str, keys: Sequence[LegendKey] = ()) -> dict[str, Any]:
    """The fields that cross out the sites with no value, so that none passes for a zero."""
    if not any(missing):
        return {"keys": list(keys)}
    return {
        "keys": [*keys, LegendKey(label=label, colour=colours.NO_VALUE, symbol=NOTHING)],
        "marks": [[NOTHING] * lacks for lacks in missing],
        "symbols": SYMBOLS,
    }


def by_amount(
    values: Floats,
    label: str,
    form: str = ".3g",
    ramp: tuple[str, ...] = colours.AMOUNTS,
    span: tuple[float, float] | None = None,
    nothing: str = "No answer",
) -> dict[str, Any]:
    """The fields of a map whose sites are coloured by a number, which is NaN where unknown."""
    missing = np.isnan(values)
    low, high = span or extent(values)
    ticks = [(k / 4, written(low + (high - low) * k / 4, form)) for k in range(5)]
    return {
        "colours": colours.shaded((values - low) / (high - low), ramp),
        "texts": [nothing if v != v else written(v, form) for v in values.tolist()],
        "scale": ColourScale(label=label, colours=list(ramp), low=low, high=high, ticks=ticks),
        **lacking(missing.tolist(), nothing),
    }


def means(sites: ArrayLike, values: ArrayLike, count: int) -> Floats:
    """The mean of the values of each site, or NaN if it has none. That of flags is their share."""
    sites, values = np.asarray(sites), np.asarray(values, float)
    with np.errstate(invalid="ignore"):
        return np.bincount(sites, values, count) / np.bincount(sites, None, count)


def extent(values: Floats) -> tuple[float, float]:
    """From the least to the greatest of the known values, and never of no length."""
    known = values[np.isfinite(values)]
    low, high = (float(known.min()), float(known.max())) if len(known) else (0, 0)
    return (low, high) if high > low else (min(low, 0), max(high, 0) or 1)


def by_site(names: Sequence[str], places: Floats, **columns: Any) -> dict[str, Any]:
    """The fields of a table with a row for each site."""
    cells = [names, *places.T, *columns.values()]
    lists = [own.tolist() if isinstance(own, np.ndarray) else own for own in cells]
    rows = [[None if cell != cell else cell for cell in row] for row in zip(*lists, strict=True)]
    return {"columns": ["site", "longitude", "latitude", *columns], "rows": rows}


def by_pair(names: Sequence[str], pairs: Integers, **columns: Floats) -> dict[str, Any]:
    """The fields of a table with a row for each pair of sites."""
    rows = zip(pairs.tolist(), *(own.tolist() for own in columns.values()), strict=True)
    return {
        "columns": ["site", "other", *columns],
        "rows": [[names[a], names[b], *cells] for (a, b), *cells in rows],
    }


def isogloss(ground: Ground, shares: Floats, label: str, number: int | None = None) -> Stroke:
    """The edges at which the share is above half on just one side, and known on both.

    Those with a `number` are drawn together, and so differ in colour and dash.
    """
    sides = shares[ground.pairs]
    crossed = np.isfinite(sides).all(axis=1) & ((sides > 0.5).sum(axis=1) == 1)
    dashes = [[], [6, 3], [1, 3], [8, 3, 1, 3], [3, 3], [12, 4]]
    return Stroke(
        kind="isogloss",
        label=label,
        colour=colours.INK if number is None else colours.LINES[number],
        width=1.7 if number is None else 2.2,
        dashes=dashes[number or 0],
        lines=ground.edges(crossed),
    )


def named(ground: Ground, *sites: int | None) -> list[Badge]:
    return [
        Badge(site=site, text=ground.names[site], kind="site")
        for site in dict.fromkeys(sites)
        if site is not None and site in ground.placed
    ]


def caveat(ground: Ground) -> str:
    """What a caption must add about where the sites are drawn."""
    return {
        "layout": " With no coordinates, sites are placed by MDS: near ones are alike.",
        "world": " Crowded discs are moved apart. Sites this far apart have no borders to draw.",
    }.get(ground.basis, "")
