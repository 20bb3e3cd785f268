"""An atlas in the formats that other programs read."""

import csv
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import orjson
from numpy.typing import NDArray

from isogloss import limits
from isogloss.arrays import Codes, Floats
from isogloss.errors import InputError
from isogloss.outputs import replacing
from isogloss.phonetics.atlas.grouping import complete_sites, noisy_distances
from isogloss.phonetics.atlas.matrix import Atlas
from isogloss.schemas.phonetics.atlases import Analysis
from isogloss.tables import write_table
from isogloss.tables.cells import guard


def matrices(atlas: Atlas, word: str | None = None) -> tuple[Floats, Codes]:
    """The distances and the number of words behind each, over all words or for one."""
    if word is None:
        return atlas.distances, atlas.shared_words
    square = atlas.word_matrix(atlas.word(word))
    return square, np.isfinite(square).astype(np.int32)


def write_word_distances(atlas: Atlas, path: str | Path) -> None:
    """Write a long table, with a row for each word and each two sites that have it."""
    what = "distances of single words"
    limits.check(atlas.summary.comparisons, limits.WORD_DISTANCES, what, "Ask for one `word`.")

    def rows() -> Iterator[tuple[str, str, str, float]]:
        for found in atlas.word_distances():
            word, sites = atlas.wordlist.words[found.word.number], found.sites.tolist()
            first, second = np.triu_indices(len(sites), 1)
            values = found.distances[found.cells[first], found.cells[second]].round(9).tolist()
            for a, b, value in zip(first.tolist(), second.tolist(), values, strict=True):
                yield word, atlas.sites[sites[a]], atlas.sites[sites[b]], value

    write_table(path, ["word", "first", "second", "distance"], rows())


def write_matrix(
    atlas: Atlas,
    path: str | Path,
    *,
    words: bool = False,
    word: str | None = None,
    noisy: bool = False,
) -> None:
    """Write the distances, or the number of `words` behind each, in the format of the name.

    That is a square table, or for `.l04` the lower triangle that RuG/L04 and Gabmap read. A pair
    with no distance is an empty cell, or `NA`. With `word`, the distances are that word's alone.
    With `noisy`, they are the cophenetic ones that lie behind fuzzy areas.
    """
    distances, counts = matrices(atlas, word)
    if noisy and (words or word):
        raise InputError("invalid_request", "Noisy distances are of all words, and have no counts.")
    if noisy:
        kept, distances = complete_sites(atlas), np.full_like(distances, np.nan)
        distances[np.ix_(kept, kept)] = noisy_distances(atlas, kept)
    values = counts if words else distances.round(9)
    ending = Path(path).suffix.lower()
    if ending not in (".csv", ".tsv", ".l04"):
        rows = ([site, *row.tolist()] for site, row in zip(atlas.sites, values, strict=True))
        write_table(path, ["site", *atlas.sites], rows)
        return
    with replacing(Path(path)) as draft, draft.open("w", encoding="utf-8", newline="") as file:
        names = [" ".join(site.splitlines()) for site in atlas.sites]
        if ending == ".l04":  # where a line that starts with # is a comment
            file.write(f"# Created by: isogloss\n{len(names)}\n")
            file.writelines(re.sub("^#", "＃", name) + "\n" for name in names)
            file.writelines(_line(values[k, :k], "\n", "NA") for k in range(1, len(names)))
            return
        mark, names = "," if ending == ".csv" else "\t", list(map(guard, names))
        csv.writer(file, delimiter=mark, lineterminator="\n").writerow(["site", *names])
        start = csv.writer(file, delimiter=mark, lineterminator=mark)
        for name, row in zip(names, values, strict=True):
            start.writerow([name])
            file.write(_line(row, mark, ""))


def _line(numbers: NDArray[Any], between: str, missing: str) -> str:
    """orjson prints numbers over ten times as fast as `write_table` takes them, cell by cell."""
    listed = orjson.dumps(numbers, option=orjson.OPT_SERIALIZE_NUMPY)[1:-1].decode()
    return listed.replace(",", between).replace("null", missing) + "\n"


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
