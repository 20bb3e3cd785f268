"""Where a study's change is greatest, and in which group, in plain words."""

import numpy as np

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
    from scipy.interpolate import RegularGridInterpolator

    sites = [site for site in found.sites if site.longitude is not None and site.triples]
    north, east = np.array([(site.latitude, site.longitude) for site in sites]).T
    middle = np.mean(surface.longitudes)
    east = (east - middle + 180) % 360 - 180 + middle
    grid = surface.latitudes, surface.longitudes
    fitted = RegularGridInterpolator(grid, surface.fit, bounds_error=False, fill_value=None)
    order, quarter = np.argsort(fitted((north, east))), max(1, len(sites) // 4)
    points = east * np.cos(np.radians(north.mean())) + 1j * north
    points = (points - points.mean()) / (points.std() or 1)

    def part(chosen: list[int]) -> str:
        """It has a direction only if its sites lie together, and well off the middle."""
        around = "around " + " and ".join(sites[k].site for k in chosen[:2])
        centre = points[chosen].mean()
        if abs(centre) < max(0.5, points[chosen].std()):
            return around
        return f"in the {_COMPASS[round(np.angle(centre) / (np.pi / 4)) % 8]}, {around}"

    most, least = part(order[::-1][:quarter].tolist()), part(order[:quarter].tolist())
    return f"{surface.direction.title()} is greatest {most}, and least {least}."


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
