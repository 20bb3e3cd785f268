"""Exploring through HTTP, the client and the command."""

import csv
import json
import wave
from pathlib import Path

import numpy as np
import pytest
import shapely

from isogloss.errors import InputError
from tests.support.invented_atlas import write_recordings
from tests.support.invented_change import write_study

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture(scope="module")
def valley(client):
    files = {"coordinates": EXAMPLES / "valley.kml"}
    return client.distance_matrices.create(EXAMPLES / "valley.tsv", **files).wait().id


def test_a_word_and_a_pair(client, cli, valley):
    found = client.distance_matrices.word(valley, "to sing")
    assert (found.sites[0].site, found.sites[0].forms) == ("Highfold", ["zɪŋən"])
    assert cli("explore", valley, "--word", "to sing", "--json") == found.model_dump()
    pair = cli("explore", valley, "--site", "highfold", "--second", "Cragside")
    assert "z ɪ ŋ ə n" in pair
    assert "Highfold" in cli("explore", valley, "--clusters", 3)
    assert "Give --output" in cli("explore", valley, "--show", "fuzzy", status=2)


def test_a_view_is_saved_in_each_format(cli, valley, tmp_path):
    view = "--word", "house", "--form", "huːs", "--isogloss", "night=*x*"
    for name, start in {"a.svg": b"<svg", "a.pdf": b"%PDF", "a.png": b"\x89PNG"}.items():
        cli("explore", valley, *view, "--window", "400,300,1.5", "-o", tmp_path / name)
        assert (tmp_path / name).read_bytes().startswith(start)
    cli("explore", valley, *view, "-o", tmp_path / "a.csv")
    rows = list(csv.DictReader((tmp_path / "a.csv").read_text("utf-8-sig").splitlines()))
    assert (rows[0]["site"], rows[0]["forms"], float(rows[0]["share"])) == ("Highfold", "huːs", 1)
    cli("explore", valley, *view, "-o", tmp_path / "a.geojson")
    *cells, first, second = json.loads((tmp_path / "a.geojson").read_bytes())["features"]
    assert [line["properties"]["kind"] for line in (first, second)] == ["isogloss"] * 2
    for cell in cells:
        place = cell["properties"]["longitude"], cell["properties"]["latitude"]
        assert shapely.contains_xy(shapely.geometry.shape(cell["geometry"]), *place)
    cli("explore", valley, "--figure", "dendrogram", "-o", tmp_path / "tree.csv")
    assert "Highfold" in (tmp_path / "tree.csv").read_text("utf-8")
    cli("matrix", valley, "--noisy", "-o", tmp_path / "noisy.csv")
    noisy = np.loadtxt(tmp_path / "noisy.csv", delimiter=",", skiprows=1, usecols=range(1, 13))
    assert 0 < noisy[0, 1] < noisy[0, 11] == noisy[1, 11]


def test_an_outline_goes_with_a_table_of_coordinates(client, cli, tmp_path):
    (tmp_path / "list.csv").write_text("site,a/b,c\nA,pa,ti\nB,ba,ti\nC,ba,di\n")
    (tmp_path / "places.csv").write_text("site,lon,lat\nA,-29.8,45.3\nB,-29,45.2\n")
    places = "--coordinates", tmp_path / "places.csv", "--outline", EXAMPLES / "valley.kml"
    cli("distances", tmp_path / "list.csv", *places, "--name", "outlined")
    found = client.distance_matrices.overview("outlined")
    assert (found.geometry.basis, found.notes[0]) == ("outline", "Not on the map: 'C'.")
    assert client.distance_matrices.word("outlined", "a/b").forms[0].form == "ba"


def test_recordings(client, cli, valley, tmp_path):
    matrices = client.distance_matrices
    matrix = matrices.create(write_recordings(tmp_path / "sound")).wait().id
    cli("explore", matrix, "--site", "Low", "--word", "rise", "-o", tmp_path / "a.wav")
    with wave.open(str(tmp_path / "a.wav")) as sound:
        assert sound.getnframes() / sound.getframerate() == pytest.approx(0.4, abs=0.05)
    assert matrices.map(matrix, word="rise").title == "Recordings of “rise”"
    with pytest.raises(InputError, match="no recordings"):
        matrices.recording(valley, tmp_path / "b.wav", "Highfold", "house")


def test_a_study_of_change(client, cli, tmp_path):
    forms, sites = write_study(tmp_path)
    study = client.changes.create(forms, sites=sites, models=False).wait().id
    assert client.changes.overview(study).measures[0] == "balance"
    assert {
        form["site"] for form in cli("explore-change", study, "--site", "Site1", "--json")["forms"]
    } == {"Site1"}
    assert "Convergence" in cli("explore-change", study, "--word", "word2")
    cli("explore-change", study, "--show", "convergence", "-o", tmp_path / "map.svg")
    assert f"Site1: {client.changes.map(study, show='convergence').texts[1]}" in (
        tmp_path / "map.svg"
    ).read_text("utf-8")


def test_a_report_can_have_a_word_an_isogloss_and_a_pair(client, valley, tmp_path):
    asked = {"word": "house", "pattern": "*u:*", "reference_site": "Highfold", "bootstrap": 0}
    page = client.distance_matrices.report(
        valley, tmp_path / "a.html", second_site="Cragside", **asked
    ).read_text("utf-8")
    assert page.index("figure-word-map") < page.index("figure-share-map") < page.index("z ɪ ŋ ə n")
