"""Reports and their figures through the command line, the client and HTTP."""

from pathlib import Path

import pytest

from isogloss.errors import InputError, NotFoundError
from isogloss.tables import open_table

EXAMPLES = Path(__file__).parents[2] / "examples"
ATLAS = "distance-matrix/valley"


@pytest.fixture(scope="module", autouse=True)
def atlas(client):
    words, places = EXAMPLES / "valley.tsv", EXAMPLES / "valley.kml"
    return client.distance_matrices.create(words, coordinates=places, name="valley").wait()


def test_a_report_is_named_for_its_result_and_says_where_it_came_from(
    cli, atlas, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    assert cli("report", ATLAS, "--json") == {"files": ["valley.html"]}
    html = Path("valley.html").read_text("utf-8")
    assert atlas.id in html
    assert atlas.wordlist_digest in html


def test_every_figure_is_saved_with_its_numbers(cli, client, tmp_path):
    cli("report", ATLAS, "--figures", tmp_path / "new")
    names = [figure.name for figure in client.distance_matrices.figures("valley")]
    assert "cluster-map" in names
    expected = {f"{name}.{ending}" for name in names for ending in ("svg", "csv")}
    assert {file.name for file in (tmp_path / "new").iterdir()} == expected


def test_a_figure_follows_the_options_of_its_report(cli, tmp_path):
    for clusters in (2, 3):
        options = "--figure", "cluster-map", "--set", f"clusters={clusters}"
        cli("report", ATLAS, *options, "-o", tmp_path / "map.xlsx")
        with open_table(tmp_path / "map.xlsx") as table:
            assert len(set(table.read("cluster")["cluster"])) == clusters


@pytest.mark.parametrize(
    ("words", "file", "error", "message"),
    [
        ([ATLAS, "--figure", "nothing"], "x.svg", NotFoundError, "It has: cluster-map"),
        ([ATLAS, "--figure", "cluster-map"], "x.gif", InputError, "does not name a format"),
        ([ATLAS, "--set", "colour=red"], "x.html", InputError, "colour"),
        ([ATLAS, "--set", "reference=x"], "x.html", InputError, "reference"),
        (["distance-matrix/other"], "x.html", NotFoundError, "no distance matrix 'other'"),
        (["wordlist/valley"], "x.html", NotFoundError, "no reports of wordlists"),
    ],
)
def test_a_slip_is_named_and_writes_nothing(cli, tmp_path, words, file, error, message):
    with pytest.raises(error, match=message):
        cli("report", *words, "-o", tmp_path / file)
    assert list(tmp_path.iterdir()) == []


def test_a_report_is_not_written_under_a_pictures_name(cli, tmp_path):
    assert "name a --figure" in cli("report", ATLAS, "-o", tmp_path / "x.pdf", status=2)
