"""Where a study's change is greatest, and in which group, in plain words."""

import cmath
import math
from statistics import fmean

from isogloss.schemas.changes.studies import ChangeAnalysis, Surface

_COMPASS = (
    "east",
    "north-east",
    "north",
    "north-west",
    "west",
    "south-west",
    "south",
    "south-east",
)


def places(found: ChangeAnalysis, surface: Surface) -> str:
    """A sentence on the quarters of the sites at which a fitted surface is highest and lowest."""
    sites = [site for site in found.sites if site.longitude is not None and site.triples]
    middle = fmean(surface.longitudes)
    east = {s.site: ((s.longitude or 0) - middle + 180) % 360 - 180 + middle for s in sites}
    north = {site.site: site.latitude or 0 for site in sites}

    def fitted(site: str) -> float:
        row = _nearest(surface.latitudes, north[site])
        return surface.fit[row][_nearest(surface.longitudes, east[site])]

    narrowing = math.cos(math.radians(fmean(north.values())))
    points = {site: complex(east[site] * narrowing, north[site]) for site in east}
    centre, spread = _cloud(list(points.values()))

    def part(chosen: list[str]) -> str:
        """It has a direction only if its sites lie together, and well off the middle."""
        around, (own, scatter) = " and ".join(chosen[:2]), _cloud([points[s] for s in chosen])
        if abs(own - centre) < max(spread / 2, scatter):
            return f"around {around}"
        return (
            f"in the {_COMPASS[round(cmath.phase(own - centre) / (math.pi / 4))]}, around {around}"
        )

    order, quarter = sorted(points, key=fitted), max(1, len(points) // 4)
    most, least = part(order[::-1][:quarter]), part(order[:quarter])
    return f"{surface.direction.title()} is greatest {most}, and least {least}."


def _nearest(values: list[float], to: float) -> int:
    return min(range(len(values)), key=lambda k: abs(values[k] - to))


def _cloud(points: list[complex]) -> tuple[complex, float]:
    """The middle of some points, and their root mean square distance from it."""
    middle = sum(points) / len(points)
    return middle, math.sqrt(fmean(abs(point - middle) ** 2 for point in points))


def groups(found: ChangeAnalysis) -> str:
    """A clause on the groups that lean farthest each way, with their means."""
    own = sorted(
        (group for group in found.groups if group.triples),
        key=lambda group: (group.divergence or 0) - (group.convergence or 0),
    )
    first, last = (
        f"{group.group} ({group.convergence:.1%} towards the standard, {group.divergence:.1%} away)"
        for group in (own[0], own[-1])
    )
    return f"the balance lies most towards the standard in {first}, and least in {last}"
