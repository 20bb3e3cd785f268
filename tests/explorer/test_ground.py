"""The geometry of maps."""

import json
from itertools import combinations

import numpy as np
import pytest
import shapely

from isogloss.cartography.ground import ground_of
from isogloss.cartography.labels import name_scales
from isogloss.cartography.projections import Azimuthal, EqualEarth
from isogloss.errors import InputError
from isogloss.phonetics.wordlists.outlines import read_outline

SQUARE = [[(0, 0), (4, 0), (4, 4), (0, 4)], [(1, 1), (2, 1), (2, 2), (1, 2)]]


def ground(places, **others):
    return ground_of([f"Site {k}" for k in range(len(places))], np.array(places, float), **others)


def owner(found, place):
    """The site whose cell holds a place, if any does."""
    inside = shapely.contains_xy(found.cells.shapes, *found.projection.project([place])[0])
    return int(inside.argmax()) if inside.any() else None


def test_each_point_of_the_land_is_in_the_cell_of_its_nearest_site():
    rng = np.random.default_rng(0)
    found = ground(rng.uniform([8, 50], [11, 52], (40, 2)))
    for place in rng.uniform([8.3, 50.2], [10.7, 51.8], (100, 2)):
        away = np.hypot(*(found.points - found.projection.project([place])).T)
        assert owner(found, place) == away.argmin()
    for (a, b), edge in zip(found.pairs, found.cells.edges, strict=True):
        middle = shapely.get_coordinates(edge.centroid)
        assert np.hypot(*(found.points[a] - middle).T) == pytest.approx(
            np.hypot(*(found.points[b] - middle).T)
        )


def test_cells_keep_off_the_sea_and_out_of_countries_with_no_site():
    found = ground([(4.7, 52.4), (5.1, 52.1), (6.6, 53.2), (6.8, 52.2), (5.8, 53.1), (4.1, 52.6)])
    assert found.basis == "land"
    assert owner(found, (4.75, 52.6)) == 0
    assert owner(found, (4.4, 52.6)) is None  # the North Sea
    assert owner(found, (5.35, 52.85)) is None  # the IJsselmeer
    assert owner(found, (7.3, 52.2)) is None  # Germany
    assert owner(found, (4.1, 52.6)) == 5  # a site offshore stays visible


def test_an_outline_replaces_the_base_map_and_a_site_just_outside_keeps_its_cell():
    found = ground([(3, 3), (3, 2), (0.5, 3), (4.02, 0.5), (6, 2)], outline=[SQUARE])
    assert found.basis == "outline"
    places = (3.6, 0.5), (4.15, 0.5), (1.5, 1.5), (6, 2)
    assert [owner(found, place) for place in places] == [3, None, None, 4]


@pytest.mark.parametrize(
    "places",
    [
        [(5, 52)] * 3,
        [(5, 51), (5, 52), (5, 53)],
        [(-30, 45), (-30.2, 45.1)],
        [(179.9, -16.8), (-179.9, -16.8), (178.5, -18)],
        [(20, 79), (-40, 82), (100, 80)],
        [(0, 51), (0, 51), (151, -34), (-74, 41)],
    ],
    ids=["together", "in a line", "at sea", "date line", "arctic", "world"],
)
def test_awkward_sites_each_get_a_cell_of_their_own_within_the_frame(places):
    found = ground(places)
    assert (shapely.area(found.cells.shapes) > 0).all()
    for first, second in combinations(found.cells.shapes, 2):
        assert (first & second).area < 1e-6 * first.area
    drawn = found.geometry
    assert all(0 < spot.x < drawn.width and 0 < spot.y < drawn.height for spot in drawn.spots)


def test_the_projection_keeps_distances_across_the_date_line():
    found = ground([(179.5, 0), (-179.5, 0)])
    assert found.points[1] - found.points[0] == pytest.approx([111.2, 0], abs=0.1)


@pytest.mark.parametrize("projection", [Azimuthal(0.3, 0.9), EqualEarth()])
def test_projections_can_be_undone(projection):
    places = np.random.default_rng(1).uniform([-30, 10], [70, 75], (50, 2))
    np.testing.assert_allclose(projection.unproject(projection.project(places)), places, atol=1e-3)


@pytest.mark.parametrize("scale", [0.3, 1, 4, 30])
def test_names_never_collide(scale):
    rng = np.random.default_rng(2)
    points, names = rng.uniform(0, 1000, (120, 2)), ["n" * n for n in rng.integers(3, 20, 120)]
    shown = np.flatnonzero(name_scales(points, names) <= scale)
    assert len(shown) > (100 if scale == 30 else 8)
    for a, b in combinations(shown, 2):
        across, down = np.abs(points[a] - points[b]) * scale
        assert across >= 3 * (len(names[a]) + len(names[b])) or down >= 12


@pytest.mark.parametrize(
    ("geometry", "refusal"),
    [
        ({"type": "MultiPolygon", "coordinates": [[[*ring, ring[0]] for ring in SQUARE]]}, None),
        ({"type": "Point", "coordinates": [1, 2]}, "has no polygon"),
        ({"type": "Polygon", "coordinates": [[[0, 0], [9e4, 0], [0, 4e5], [0, 0]]]}, "degrees"),
        ({"type": "Polygon"}, "not KML or GeoJSON"),
    ],
)
def test_an_outline_in_geojson(tmp_path, geometry, refusal):
    features = [{"type": "Feature", "properties": {}, "geometry": geometry}]
    file = tmp_path / "coast.geojson"
    file.write_text(json.dumps({"type": "FeatureCollection", "features": features}), "utf-8-sig")
    if refusal:
        with pytest.raises(InputError, match=refusal):
            read_outline(file)
    else:
        assert [ring[:-1] for ring in read_outline(file)[0][0]] == SQUARE


def test_the_pacific_stays_sea():
    found = ground([(178, -18), (-172, -14), (-157, 21), (175, -37)])
    land = shapely.contains_xy(
        found.land[:, None], *found.projection.project([(-140, 0), (135, -25)]).T
    )
    assert land.any(axis=0).tolist() == [False, True]


def test_a_site_on_a_border_keeps_its_country_if_no_other_site_is_in_the_next():
    found = ground([(7.59, 47.55), (11.4, 47.26), (14.5, 46.05), (15.4, 47.07)])
    assert owner(found, (7.7, 47.3)) == 0
