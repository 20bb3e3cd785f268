"""Maps of the distances: areas, MDS colours, neighbours, beams, and the view from one site."""

from typing import Any, Literal

import numpy as np

from isogloss.arrays import Floats, Integers
from isogloss.cartography import colours
from isogloss.errors import InputError
from isogloss.explorer import painting
from isogloss.explorer.answers import word_named
from isogloss.explorer.structure import Structure
from isogloss.phonetics.atlas import grouping
from isogloss.phonetics.atlas.matrix import Atlas
from isogloss.schemas.maps import Badge, LegendKey, Stroke
from isogloss.schemas.phonetics.exploring import AreaOptions, ViewOptions

_LEFT_OUT = "Left out"
_BEAMS_PER_SITE, _MOST_BEAMS = 10, 8000
_GRADES = {0.5: 0.5, 0.75: 1.3, 0.9: 2.4, 0.97: 4}
"""The quantile at which each class of edge starts, and its width."""


def table(atlas: Atlas, **columns: Any) -> dict[str, Any]:
    return painting.by_site(atlas.sites, atlas.wordlist.points, **columns)


def area_names(structure: Structure, options: AreaOptions) -> list[str]:
    """Each area by its number, its most typical site and its size."""
    sizes, names = np.bincount(structure.groups(options) + 1)[1:], structure.atlas.sites
    return [
        f"{k + 1}. {'Too few words' if centre is None else names[centre]} ({sizes[k]:,})"
        for k, centre in enumerate(structure.centres(options))
    ]


def _by_area(groups: Integers, fills: list[str]) -> dict[str, Any]:
    return {
        "colours": [[*fills, colours.NO_VALUE][group] for group in groups.tolist()],
        "texts": [f"Area {group + 1}" if group >= 0 else _LEFT_OUT for group in groups.tolist()],
    }


def pale_areas(structure: Structure, options: ViewOptions) -> dict[str, Any]:
    """The areas as a tint, for lines to lie on."""
    groups = structure.groups(options)
    return _by_area(groups, [colours.paler(colours.fill(k), 0.6) for k in range(groups.max() + 1)])


def areas(structure: Structure, options: ViewOptions) -> dict[str, Any]:
    groups, ground = structure.groups(options), structure.ground
    names, sides = area_names(structure, options), groups[ground.pairs]
    if options.area and options.area > len(names):
        raise InputError("unknown_area", f"There are {len(names)} areas. Lower `area`.")
    fills = [
        colours.fill(k) if options.area in (None, k + 1) else colours.paler(colours.fill(k), 0.75)
        for k in range(len(names))
    ]
    keys = [LegendKey(label=name, colour=fill) for name, fill in zip(names, fills, strict=True)]
    border = ground.edges(sides[:, 0] != sides[:, 1])
    fields = {
        "title": f"{len(names)} dialect area{'s' * (len(names) > 1)}",
        "caption": "The legend gives each area's most typical site, and its number of sites. "
        "Clustering draws sharp borders even through a continuum, so compare the fuzzy areas and "
        "the MDS colours.",
        **_by_area(groups, fills),
        **painting.lacking((groups < 0).tolist(), _LEFT_OUT, keys),
        "strokes": [Stroke(kind="border", label=None, colour=colours.INK, width=1, lines=border)],
        **table(structure.atlas, cluster=[group + 1 or None for group in groups.tolist()]),
    }
    if ground.basis != "world":
        return fields | {"badges": _numbers(structure, groups)}
    # An area of the world is scattered, so every disc needs a cue besides its colour.
    cues = [k % painting.NOTHING for k in range(len(names))] + [painting.NOTHING]
    marked = [key.model_copy(update={"symbol": cue}) for key, cue in zip(keys, cues, strict=False)]
    return fields | {
        **painting.lacking((groups < 0).tolist(), _LEFT_OUT, marked),
        "symbols": painting.SYMBOLS,
        "marks": [[cues[group]] for group in groups.tolist()],
    }


def _numbers(structure: Structure, groups: Integers) -> list[Badge]:
    """Each area's number, at the site that lies deepest within it."""
    from scipy.spatial import KDTree

    ground, badges = structure.ground, []
    own = groups[ground.placed]
    for group in np.unique(own[own >= 0]).tolist():
        points = ground.points[own == group]
        depth = -np.hypot(*(points - np.median(points, axis=0)).T) / 2
        if (own != group).any():
            depth += KDTree(ground.points[own != group]).query(points)[0] / 2
        site = ground.placed[own == group][depth.argmax()]
        badges.append(Badge(site=site, text=str(group + 1), kind="area"))
    return badges


def _by_layout(atlas: Atlas, points: Floats, prefix: str) -> dict[str, Any]:
    missing = np.isnan(points[:, 0]).tolist()
    return {
        "colours": colours.of_layout(points),
        "texts": [
            _LEFT_OUT if lacks else ", ".join(painting.written(v, ".2g") for v in point)
            for point, lacks in zip(points.tolist(), missing, strict=True)
        ],
        **painting.lacking(missing, _LEFT_OUT),
        **table(atlas, **{f"{prefix}_{k}": own for k, own in enumerate(points.T, 1)}),
    }


def mds(structure: Structure, options: ViewOptions) -> dict[str, Any]:
    return {
        "title": "MDS colours",
        "caption": "Three MDS dimensions as red, green and blue: the more alike two sites are, the "
        "more alike their colours. A gradual shift is a continuum, and a jump is a border. The "
        "differences between neighbours show the jumps without colour.",
        **_by_layout(structure.atlas, structure.mds, "mds"),
    }


def fuzzy(structure: Structure, options: ViewOptions) -> dict[str, Any]:
    points, trees = structure.fuzzy(options.seed), grouping.noisy_trees(len(structure.kept))
    steps = np.linalg.norm(np.diff(points[structure.ground.pairs], axis=1)[:, 0], axis=1)
    firm = structure.ground.edges(steps > 0.3 * np.ptp(points[structure.kept], axis=0).max())
    line = Stroke(kind="border", label="A large step", colour=colours.INK, width=1, lines=firm)
    return {
        "title": "Fuzzy areas",
        "caption": f"The sites were clustered {2 * trees} times, with noise in their distances. "
        "Sites that always fall together share a colour, and one that changes sides has a blend.",
        "strokes": [line] if firm else [],
        **_by_layout(structure.atlas, points, "fuzzy"),
    }


def graded_edges(
    structure: Structure,
    values: Floats,
    kind: Literal["bundle", "difference"],
    form: str,
    unit: str = "",
) -> list[Stroke]:
    """The edges with the higher half of the values, in classes of width."""
    if not len(known := values[values > 0]):
        return []
    starts = np.quantile(known, list(_GRADES), method="higher").tolist()
    shades = colours.shaded(np.linspace(0, 1, len(starts)), ("#7b8794", "#10161c"))
    classes = zip(starts, [*starts[1:], np.inf], _GRADES.values(), shades, strict=True)
    return [
        Stroke(
            kind=kind,
            label=f"From {painting.written(low, form)}{unit}",
            colour=shade,
            width=width,
            lines=structure.ground.edges((values >= low) & (values < high)),
        )
        for low, high, width, shade in classes
        if low < high
    ]


def neighbours(structure: Structure, options: ViewOptions) -> dict[str, Any]:
    atlas, pairs = structure.atlas, structure.ground.pairs
    apart = atlas.distances[pairs[:, 0], pairs[:, 1]]
    known = np.isfinite(apart) & ~atlas.wordlist.sparse[pairs].any(axis=1)
    return {
        **pale_areas(structure, options),
        "title": "Differences between neighbours",
        "caption": "The wider a line, the greater the distance between the sites on its two sides. "
        "The weaker half of the lines is left out, and the tints are the areas.",
        "strokes": graded_edges(structure, np.where(known, apart, np.nan), "difference", ".3g"),
        **painting.by_pair(atlas.sites, pairs[known], distance=apart[known]),
    }


def _most_alike(structure: Structure) -> tuple[Integers, Floats, int]:
    """Places in the ground's points, their distances, and the number of pairs that have one."""
    square = grouping.among(structure.atlas, structure.ground.placed)
    above = ~np.tri(len(square), dtype=bool) & np.isfinite(square)
    known = square[above]
    count = min(len(known), _BEAMS_PER_SITE * len(square), max(len(known) // 4, 10), _MOST_BEAMS)
    limit = np.partition(known, count - 1)[count - 1] if count else 0
    pairs = np.argwhere(above & (square <= limit))
    pairs = pairs[np.argsort(square[tuple(pairs.T)], stable=True)[:count]]
    return pairs, square[tuple(pairs.T)], len(known)


def beams(structure: Structure, options: ViewOptions) -> dict[str, Any]:
    ground, names = structure.ground, structure.atlas.sites
    pairs, lengths, known = structure.remember("beams", lambda: _most_alike(structure))
    ends = ground.on_map(ground.points).round(2)[pairs].reshape(-1, 4)
    width = float(np.clip(30 / max(len(pairs), 1) ** 0.5, 0.5, 2))
    shades = colours.shaded(np.linspace(0, 1, 5), ("#08306b", "#4292c6", "#c6dbef"))
    classes = np.array_split(np.arange(len(pairs)), len(shades))
    strokes = [
        Stroke(
            kind="beam",
            label=f"Up to {lengths[own[-1]]:.3g}",
            colour=shade,
            width=width,
            lines=ends[own].tolist(),
        )
        for own, shade in zip(classes, shades, strict=True)
        if len(own)
    ]
    return {
        "title": "Beams",
        "caption": f"Lines join the {len(pairs):,} most similar pairs of sites, of {known:,}. The "
        "darker a line, the smaller the distance.",
        "colours": [colours.NO_VALUE] * len(names),
        "texts": [""] * len(names),
        "strokes": strokes[::-1],
        **painting.by_pair(names, ground.placed[pairs], distance=lengths),
    }


def site(structure: Structure, options: ViewOptions) -> dict[str, Any]:
    atlas = structure.atlas
    own = atlas.site(options.site) if options.site else grouping.centre(atlas, structure.kept)
    name, apart, within = atlas.sites[own], atlas.distances[own], ""
    if options.word:
        word, apart = word_named(atlas, options.word), np.full(len(apart), np.nan)
        found, within = atlas.comparison.compare(word), f" in “{atlas.wordlist.words[word.number]}”"
        for cell in found.cells[found.sites == own]:
            apart[found.sites] = found.distances[cell, found.cells]
            apart[own] = 0
    span, ramp = painting.extent(np.delete(apart, own)), colours.AMOUNTS[::-1]
    return {
        "title": f"Distance from {name}{within}",
        "caption": f"The darker a site, the more it is like {name}.",
        **painting.by_amount(apart, "Distance", ".3g", ramp, span, "No word in common"),
        "badges": painting.named(structure.ground, own),
        **table(atlas, distance=apart),
    }
