"""The nearest city to a point, among GeoNames' cities of 15,000 people or more."""

from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.spatial import cKDTree

from isogloss.earth import EARTH_RADIUS_KM
from isogloss.tables import open_table


class Cities:
    """The cities, numbered from the largest."""

    def __init__(self) -> None:
        with open_table(Path(__file__).with_name("cities.csv.gz"), nfc=False) as table:
            listed = table.read("name", "country", "lat", "lon")
        self.countries = listed["country"]
        self.names = listed["name"]
        """Each is unique: the largest London is `London`, and the next `London (CA)`."""
        self._codes = np.unique(self.countries, return_inverse=True)[1]
        self._tree = _tree(listed.numbers("lat"), listed.numbers("lon"))

    def nearest(
        self, lat: NDArray[np.float64], lon: NDArray[np.float64], radius_km: float
    ) -> tuple[NDArray[np.int64], NDArray[np.bool_]]:
        """Each point's city, or -1, and whether a foreign city is also within the radius."""
        points, chord = _tree(lat, lon), 2 * np.sin(radius_km / EARTH_RADIUS_KM / 2)
        distances, nearest = self._tree.query(points.data, distance_upper_bound=chord)
        nearest[np.isinf(distances)] = -1
        pairs = points.sparse_distance_matrix(self._tree, chord, output_type="ndarray")
        foreign = self._codes[pairs["j"]] != self._codes[nearest][pairs["i"]]
        return nearest, np.bincount(pairs["i"][foreign], minlength=len(lat)) > 0


@cache
def cities() -> Cities:
    """The cities, which are loaded once."""
    return Cities()


def _tree(lat: NDArray[np.float64], lon: NDArray[np.float64]) -> cKDTree:
    """Points on the unit sphere, where the date line and the poles need no care."""
    lat, lon = np.radians(lat), np.radians(lon)
    return cKDTree(np.c_[np.cos(lat) * np.cos(lon), np.cos(lat) * np.sin(lon), np.sin(lat)])
