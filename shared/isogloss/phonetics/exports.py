"""An atlas in the formats that other programs read."""

import math
from pathlib import Path
from typing import Any

import numpy as np

from isogloss.phonetics.atlas import Atlas
from isogloss.schemas.atlases import Analysis
from isogloss.tables import suffix, write_table


def write_matrix(atlas: Atlas, path: str | Path, *, words: bool = False) -> None:
    """Write the distances, or the number of `words` behind each, in the format of the name.

    That is a square table, or for `.l04` the lower triangle that RuG/L04 and Gabmap read. A pair
    with no distance is an empty cell, or `NA`.
    """
    values = atlas.shared_words if words else atlas.distances.round(9)
    if suffix(Path(path).name) != ".l04":
        rows = ([site, *row.tolist()] for site, row in zip(atlas.sites, values, strict=True))
        write_table(path, ["site", *atlas.sites], rows)
        return
    with Path(path).open("w", encoding="utf-8", newline="\n") as file:
        file.write(f"# Created by: isogloss\n{len(values)}\n")
        # A line that starts with # is a comment there.
        file.writelines(
            " ".join(site.split()).replace("#", "＃", site[0] == "#") + "\n" for site in atlas.sites
        )
        for place, row in enumerate(values):
            file.writelines("NA\n" if math.isnan(v) else f"{v:.9g}\n" for v in row[:place].tolist())


def geojson(atlas: Atlas, analysis: Analysis) -> dict[str, Any]:
    """A point for each site, with no geometry if it has no coordinates, and then the outline."""
    features = []
    for site in analysis.sites:
        facts = site.model_dump(include={"site", "cluster", "reference_distance"})
        facts |= {f"mds_{k}": value for k, value in enumerate(site.mds or (), 1)}
        point = None
        if site.longitude is not None:
            longitude = site.longitude - 360 * round(site.longitude / 360)
            point = {"type": "Point", "coordinates": [longitude, site.latitude]}
        features.append({"type": "Feature", "geometry": point, "properties": facts})
    if outline := atlas.wordlist.geography.outline:
        polygons = [[_wound(ring, outer=not k) for k, ring in enumerate(p)] for p in outline]
        shape = {"type": "MultiPolygon", "coordinates": polygons}
        features.append({"type": "Feature", "geometry": shape, "properties": {"outline": True}})
    return {"type": "FeatureCollection", "features": features}


def _wound(ring: list[tuple[float, float]], *, outer: bool) -> list[tuple[float, float]]:
    """Closed, and anticlockwise unless it is a hole, as RFC 7946 asks."""
    closed = ring if ring[0] == ring[-1] else [*ring, ring[0]]
    x, y = np.array(closed).T
    return closed if (x[:-1] @ y[1:] > y[:-1] @ x[1:]) == outer else closed[::-1]
