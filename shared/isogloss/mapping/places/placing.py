"""Where a text is from: by its stated country, its coordinates or its domain, in that order."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from isogloss.mapping.places.countries import country_code, require_country
from isogloss.mapping.places.domains import country_domains, excluded_domains, host_of, site_of
from isogloss.schemas.text.mapping import MapOptions, Reason


class Place(NamedTuple):
    """A text's country or, with a `reason`, why it is dropped."""

    country: str = ""
    reason: Reason | None = None
    city: int = -1
    near_border: bool = False


NOWHERE = Place(reason="no_place")


class Placer:
    """Places texts under one set of options, and refuses options that name nothing."""

    def __init__(self, options: MapOptions) -> None:
        excluded = excluded_domains(options)
        self._only = set(map(require_country, options.only_countries))
        self._radius = options.radius_km
        self._domains = {
            domain: Place(country, "excluded_domain" if domain in excluded else None)
            for domain, country in country_domains().items()
        }

    def place(self, url: str, country: str = "", point: Place = NOWHERE) -> tuple[Place, str]:
        """A text's place by the best evidence that gives one, and its site, if that is a group.

        The address of a post with coordinates is that of its platform, which is no one's voice.
        """
        host = host_of(url) if url and point.reason else ""
        place = self._domains.get(host.rpartition(".")[2], _GENERIC) if "." in host else NOWHERE
        if country or point is not NOWHERE:
            named = _named(country)
            evidence = [point if named.country == point.country != "" else named, point, place]
            # If nothing places it, the first evidence that there was gives the reason.
            place = min(evidence, key=lambda found: (found.reason is not None, found is NOWHERE))
        if self._only and not place.reason and place.country not in self._only:
            place = Place(place.country, "other_country")
        return place, _site(host) if host and not place.reason else ""

    def points(
        self, lat: NDArray[np.float64], lon: NDArray[np.float64], given: list[bool]
    ) -> list[Place]:
        """The places of coordinates. `given` tells a cell that is no number from an empty one."""
        places = [Place(reason="bad_coordinates") if cells else NOWHERE for cells in given]
        valid = np.flatnonzero((np.abs(lat) <= 90) & (np.abs(lon) <= 180))
        if len(valid):
            from isogloss.mapping.places.cities import cities

            nearest, flags = cities().nearest(lat[valid], lon[valid], self._radius)
            for row, city, flag in zip(valid.tolist(), nearest.tolist(), flags, strict=True):
                places[row] = (
                    _FAR if city < 0 else Place(cities().countries[city], None, city, flag)
                )
        return places


_GENERIC, _FAR = Place(reason="generic_domain"), Place(reason="far_from_city")
_site = lru_cache(1 << 16)(site_of)


@lru_cache(1 << 12)
def _named(name: str) -> Place:
    if not name:
        return NOWHERE
    return Place(code) if (code := country_code(name)) else Place(reason="unknown_country")
