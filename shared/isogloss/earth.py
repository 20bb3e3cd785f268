"""The size of the Earth, taken as a sphere."""

EARTH_RADIUS_KM = 6371.0088
