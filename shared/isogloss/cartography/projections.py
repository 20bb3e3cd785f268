"""Equal-area projections, from degrees of longitude and latitude to kilometres and back."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import ArrayLike

from isogloss.arrays import Floats
from isogloss.earth import EARTH_RADIUS_KM

_WIDEST_KM = 4500
"""With a site farther than this from the middle of them all, the map is one of the world."""
_HEIGHT = np.polynomial.Polynomial([0, 1.340264, 0, -0.081106, 0, 0, 0, 0.000893, 0, 0.003796])


class Projection(Protocol):
    def project(self, places: ArrayLike) -> Floats: ...

    def unproject(self, points: Floats) -> Floats: ...

    def degrees_around(self, frame: Floats) -> Floats:
        """The west, south, east and north of a box of degrees that holds a projected frame."""


def _radians(places: ArrayLike) -> Floats:
    return np.reshape(np.radians(places), (-1, 2)).T


@dataclass(frozen=True)
class Azimuthal:
    """Lambert's azimuthal projection about a point, so that no meridian is an edge."""

    east: float
    north: float
    """Both in radians."""

    def project(self, places: ArrayLike) -> Floats:
        east, north = _radians(places)
        level = np.cos(north) * np.cos(east - self.east)
        facing = np.sin(self.north) * np.sin(north) + np.cos(self.north) * level
        scale = EARTH_RADIUS_KM * np.sqrt(2 / np.maximum(1 + facing, 1e-9))
        up = np.cos(self.north) * np.sin(north) - np.sin(self.north) * level
        return np.column_stack([scale * np.cos(north) * np.sin(east - self.east), scale * up])

    def unproject(self, points: Floats) -> Floats:
        x, y = points.T / EARTH_RADIUS_KM
        reach = np.minimum(x**2 + y**2, 4)
        facing, scale = 1 - reach / 2, np.sqrt(1 - reach / 4)
        north = facing * np.sin(self.north) + y * scale * np.cos(self.north)
        level = facing * np.cos(self.north) - y * scale * np.sin(self.north)
        east = self.east + np.arctan2(x * scale, level)
        return np.column_stack([np.degrees(east), np.degrees(np.arcsin(north.clip(-1, 1)))])

    def degrees_around(self, frame: Floats) -> Floats:
        grid = np.meshgrid(*np.linspace(frame[:2], frame[2:], 41).T)
        places = self.unproject(np.stack(grid, axis=-1).reshape(-1, 2))
        low, high = places.min(axis=0), places.max(axis=0)
        return np.concatenate([low - (high - low) / 20, high + (high - low) / 20])


class EqualEarth:
    """Equal Earth (Šavrič, Patterson and Jenny, 2018), for the whole world."""

    def project(self, places: ArrayLike) -> Floats:
        east, north = _radians(places)
        east = np.where(np.abs(east) > np.pi + 1e-9, east - 2 * np.pi * np.sign(east), east)
        theta = np.arcsin(np.sqrt(3) / 2 * np.sin(north))
        x = 2 / np.sqrt(3) * east * np.cos(theta) / _HEIGHT.deriv()(theta)
        return np.column_stack([EARTH_RADIUS_KM * x, EARTH_RADIUS_KM * _HEIGHT(theta)])

    def unproject(self, points: Floats) -> Floats:
        x, y = points.T / EARTH_RADIUS_KM
        angles = np.linspace(-np.pi / 3, np.pi / 3, 2001)
        theta = np.interp(y, _HEIGHT(angles), angles)
        east = np.sqrt(3) / 2 * x * _HEIGHT.deriv()(theta) / np.cos(theta)
        north = np.arcsin((2 / np.sqrt(3) * np.sin(theta)).clip(-1, 1))
        return np.column_stack([np.degrees(east), np.degrees(north)])

    def degrees_around(self, frame: Floats) -> Floats:
        return np.array([-180.0, -90, 180, 90])


def projection_for(places: Floats) -> Projection:
    """The projection that suits some sites."""
    east, north = _radians(places)
    local = Azimuthal(float(np.angle(np.exp(1j * east).sum())), float(north.mean()))
    return local if np.hypot(*local.project(places).T).max() < _WIDEST_KM else EqualEarth()
