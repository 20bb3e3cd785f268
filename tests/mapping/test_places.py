"""Where texts are from. The texts and addresses are invented."""

import csv
import gzip
from importlib.resources import files

import numpy as np
import pytest

from isogloss.earth import EARTH_RADIUS_KM
from isogloss.errors import InputError
from isogloss.mapping.places.cities import cities
from isogloss.mapping.places.countries import country_code
from isogloss.mapping.places.placing import Placer
from isogloss.schemas.text.mapping import MapOptions, PostOptions

TEXT = "We walked along the river in the morning and had our lunch by the bridge"


def posts(*places):
    return [{"text": f"{TEXT} {i}", **place} for i, place in enumerate(places)]


@pytest.mark.parametrize(
    ("url", "country", "site"),
    [
        ("https://news.example.co.uk/a.fr", "GB", "example.co.uk"),
        ("HTTP://me:pw@WWW.Example.CO.UK.:8080/", "GB", "example.co.uk"),
        ("<http://example。co｡uk>", "GB", "example.co.uk"),
        ("www.example.co.uk?to=a@b.de", "GB", "example.co.uk"),
        ("example.com.na:443/x", "NA", "example.com.na"),
        ("http://ПРИМЕР.РФ/", "RU", "пример.рф"),
        ("http://xn--e1afmkfd.XN--P1AI/", "RU", "пример.рф"),
        ("http://пример.%D1%80%D1%84", "RU", "пример.рф"),
        ("http://ｅｘａｍｐｌｅ．ｄｅ", "DE", "example.de"),
        ("//example.co", "CO", "example.co"),
    ],
)
def test_a_host_is_the_same_however_it_is_written(url, country, site):
    place, found = Placer(MapOptions()).place(url)
    assert (place.country, place.reason, found) == (country, None, site)


@pytest.mark.parametrize(
    ("reason", "hosts"),
    [
        ("generic_domain", "a.com a.eu a.uk.com 192.0.2.1 a.xn--"),
        ("excluded_domain", "a.ai a.fm a.io a.ly a.ag a.tv a.pw a.so a.tl"),
        ("no_place", "localhost [::1] de"),
    ],
)
def test_some_hosts_place_nothing(reason, hosts):
    placer = Placer(MapOptions())
    assert {placer.place(f"http://{host}/")[0].reason for host in hosts.split()} == {reason}


def test_the_exclusions_can_be_changed(mapped):
    rows = posts({"url": "a.ly"}, {"url": "a.co"}, {"url": "a.tv"})
    found = mapped(rows, keep_domains=[".LY"], exclude_domains=["co"])
    assert [row.country for row in found.summary.countries] == ["LY"]
    assert [row.country for row in found.summary.dropped] == ["CO", "TV"]
    with pytest.raises(InputError, match="'com'"):
        mapped(rows, keep_domains=["com"])


def test_coordinates_give_a_city_and_a_border_flag(mapped):
    points = [(-22.56, 17.08), (47.558, 7.573), (42.98, -81.23), (0, 0), (91, 0), ("north", 3)]
    found = mapped(posts(*({"lat": lat, "lon": lon} for lat, lon in points), {}))
    assert [(row["variety"], row["city"], row["near_border"]) for row in found.rows] == [
        ("NA", "Windhoek", False),
        ("CH", "Basel", True),
        ("CA", "London (CA)", False),
    ]
    assert found.reasons == {"far_from_city": 1, "bad_coordinates": 2, "no_place": 1}
    assert {city.city for city in found.summary.cities} == {"Windhoek", "Basel", "London (CA)"}


def test_the_nearest_city_agrees_with_the_haversine_formula():
    with gzip.open(files("isogloss.mapping.places") / "cities.csv.gz", "rt", encoding="utf-8") as f:
        listed = list(csv.DictReader(f))
    north, east = np.radians([[float(city["lat"]), float(city["lon"])] for city in listed]).T
    codes, rng = np.array([city["country"] for city in listed]), np.random.default_rng(0)
    lat, lon = rng.uniform(35, 60, 100), rng.uniform(-10, 30, 100)
    nearest, flags = cities().nearest(lat, lon, 50)
    for a, b, city, flag in zip(np.radians(lat), np.radians(lon), nearest, flags, strict=True):
        h = np.sin((north - a) / 2) ** 2 + np.cos(a) * np.cos(north) * np.sin((east - b) / 2) ** 2
        km = 2 * EARTH_RADIUS_KM * np.arcsin(np.sqrt(h))
        assert (city >= 0, flag) == (km.min() <= 50, len(set(codes[km <= 50])) > 1)
        assert city < 0 or cities().names[city].startswith(listed[km.argmin()]["name"])


def test_a_country_is_a_code_or_a_name(mapped):
    names = ["NA", "namibia", "NAM", "UK", "U.S.A.", "Netherlands", "Atlantis"]
    found = mapped(posts(*({"country": name} for name in names)))
    assert [row["variety"] for row in found.rows] == ["NA", "NA", "NA", "GB", "US", "NL"]
    assert found.reasons == {"unknown_country": 1}
    assert found.summary.files[0].unknown_countries == {"Atlantis": 1}
    assert "'Atlantis'" in found.summary.warnings[0]


@pytest.mark.parametrize(
    ("code", "names"),
    [
        ("GB", "England; scotland; Wales; Northern Ireland; U.K.; Reino Unido; 🇬🇧"),
        ("AE", "UAE; U.A.E.; the United Arab Emirates"),
        ("BR", "Brasil; Brésil"),
        ("ES", "España; Espana"),
        ("CI", "Côte d'Ivoire; Cote d’Ivoire; Ivory Coast"),
        ("LC", "St. Lucia; St Lucia"),
        ("KR", "Korea (the Republic of); 대한민국"),
        ("ST", "ST; São Tomé & Príncipe"),
        ("EG", "مصر"),
        (None, "Korea; America; Congo; Europe; London; N/A; -; Virgin Islands"),
    ],
)
def test_a_country_is_known_as_people_write_it_unless_that_is_ambiguous(code, names):
    assert {country_code(name) for name in names.split("; ")} == {code}


def test_the_best_evidence_places_a_text_and_its_author_is_its_group(mapped):
    london, url = {"lat": 51.5085, "lon": -0.1257}, "https://www.example.de/1"
    rows = posts(
        {"url": url},
        {"url": url, **london},
        {"url": url, **london, "country": "IE", "author": "ann"},
        {"url": "https://example.com/", "country": "IE"},
    )
    assert [(r["variety"], r["city"], r["group"], r["register"]) for r in mapped(rows).rows] == [
        ("DE", None, "example.de", "web"),
        ("GB", "London", None, "posts"),
        ("IE", None, "ann", "posts"),
        ("IE", None, "example.com", "web"),
    ]
    assert mapped(rows, only_countries=["Ireland"]).reasons == {"other_country": 2}


def test_posts_saved_by_a_spreadsheet(mapped, tmp_path):
    path = tmp_path / "posts.csv"
    path.write_text(f"Posts\r\n\r\nBody;Latitude;Longitude\r\n{TEXT};51,508;-0,126\r\n", "utf-16")
    assert mapped(path, reading=PostOptions(text="body")).rows[0]["city"] == "London"
    with pytest.raises(InputError, match="`text`"):
        mapped(path)
    with pytest.raises(InputError, match="where its texts are from"):
        mapped(posts({"town": "Leeds"}))
