"""The phonetic service through the commands, the client and HTTP."""

import csv
import json

import pytest

from isogloss.errors import InputError, LimitError, NotFoundError
from isogloss.phonetics import learn_costs, measure, read_wordlist
from tests.support.chirps import record


def matrix_in(path):
    with path.open(encoding="utf-8") as file:
        header, *rows = csv.reader(file)
    assert header[1:] == [row[0] for row in rows]
    return [float(cell) for row in rows for cell in row[1:]]


@pytest.fixture(scope="module")
def stored(cli, valley):
    cli("wordlist", valley[0], "--coordinates", valley[1], "--name", "valley")
    cli("costs", "learn", "valley", "--name", "learned")
    cli("distances", "valley", "--name", "valley")


def test_align(cli):
    found = cli("align", "strodə", "strɔɐt", "--costs", "unit", "--json")
    assert (found["cost"], found["length"], found["distance"]) == (4, 7, 4 / 7)
    found = cli("align", "strod@", "strO6t", "strat", "--notation", "xsampa", "--json")
    assert (found["convergence"], found["divergence"]) == (2 / 7, 1 / 7)
    found = cli("align", "aksa", "aʃa", "--among", "akʃa", "--among", "axʃa", "--json")
    assert [column["second"] for column in found["columns"]] == ["a", None, "ʃ", "a"]
    printed = cli("align", "ta$", "da")
    assert "distance 0.667" in printed
    assert "Unknown symbols" in printed
    assert "Give two forms" in cli("align", "ta", status=2)


def test_align_a_file_of_pairs(cli, written):
    found = cli("align", "--input", written("a,b\nta,da\nki,ki\n"), "--json")
    assert [pair["distance"] for pair in found] == [0.5, 0]


def test_batches_mix_pairs_and_triples(client):
    inputs = [("ta", "da", "da"), ("ta", "tan")] * 600
    found = client.alignments.align_all(inputs).alignments
    assert [each.length for each in found] == [2, 3] * 600
    assert found[-2].convergence == 0.5
    with pytest.raises(LimitError):
        client.alignments.align("ta" * 5000, "ta")
    with pytest.raises(InputError, match="learned from a word list"):
        client.alignments.align("ta", "da", costs="pmi")


@pytest.mark.usefixtures("stored")
def test_every_way_to_give_costs_agrees(cli, client, valley, tmp_path):
    wordlist = read_wordlist(valley[0])
    expected = measure(wordlist, table=learn_costs(wordlist)).distances.ravel()
    cli("costs", "export", "learned", "-o", tmp_path / "costs.tsv")
    cli("costs", "import", tmp_path / "costs.tsv", "--name", "imported")
    aligned = set()
    for costs in ("pmi", "learned", "imported", tmp_path / "costs.tsv"):
        cli("distances", valley[0], "--costs", costs, "--output", tmp_path / "matrix.csv")
        assert matrix_in(tmp_path / "matrix.csv") == pytest.approx(expected, abs=1e-8)
        if costs != "pmi":
            aligned.add(cli("align", "fɪsk", "vɪs", "--costs", costs, "--json")["cost"])
    assert len(aligned) == 1
    assert len(list(client.cost_tables.list())) == 2


@pytest.mark.usefixtures("stored")
def test_a_stored_matrix(cli, client, tmp_path):
    values = client.distance_matrices.distances("valley")
    assert (values.words[0][3], values.words[3][10]) == (11, 10)
    cli("matrix", "valley", "--words", "-o", tmp_path / "words.csv")
    assert matrix_in(tmp_path / "words.csv") == [count for row in values.words for count in row]
    found = cli("clusters", "valley", "--clusters", 2, "--geojson", tmp_path / "g.json", "--json")
    features = json.loads((tmp_path / "g.json").read_text())["features"][:12]
    assert [f["properties"]["cluster"] for f in features] == [s["cluster"] for s in found["sites"]]
    assert "Most like Saltby: " in cli("clusters", "valley", "--reference-site", "saltby")
    client.distance_matrices.export("valley", tmp_path / "valley.zip")
    client.distance_matrices.import_(tmp_path / "valley.zip", name="copy")
    assert client.distance_matrices.distances("copy") == values
    short = client.wordlists.inventory("valley", length=False)
    assert [symbol.symbol for symbol in short.ignored] == ["ː"]


def test_slips_are_caught_before_any_work(cli, valley):
    with pytest.raises(InputError, match="There is no file"):
        cli("distances", "absent.tsv")
    with pytest.raises(NotFoundError, match="no cost table 'absent'"):
        cli("distances", valley[0], "--costs", "absent")
    with pytest.raises(InputError, match="does not name a format"):
        cli("distances", valley[0], "-o", "matrix.doc")
    assert "overwritten" in cli("distances", valley[0], "-o", valley[0], status=2)


@pytest.mark.usefixtures("stored")
def test_the_report(client, tmp_path):
    names = [figure.name for figure in client.distance_matrices.figures("valley")]
    assert {"cluster-map", "mds-map", "reference-map", "beam-map", "dendrogram"} < set(names)
    client.distance_matrices.report("valley", tmp_path / "report.html", reference_site="Saltby")
    page = (tmp_path / "report.html").read_text("utf-8")
    assert "cut into 3 clusters" in page
    assert "<title>Saltby: 0</title>" in page


@pytest.mark.parametrize("places", [None, "site,lat,lon\n<b>A</b>,50,5\nB,50,5\n"])
def test_the_report_of_the_least_atlas(client, written, tmp_path, places):
    file = written("\tw\n<b>A</b>\tta\nB\tta\nC\t\n")
    job = client.distance_matrices.create(file, coordinates=places and written(places, "p.csv"))
    page = client.distance_matrices.report(job.wait().id, tmp_path / "r.html").read_text("utf-8")
    assert "<b>A" not in page
    assert "Left out" in page
    assert ("Sites are laid out by MDS" in page) == (places is None)


def test_over_http(http, remote, valley):
    answer = http.post("/v1/alignments", json={"inputs": [["fir", "fiə"]]}).json()
    assert answer["alignments"][0]["distance"] == 1 / 3
    matrix = remote.distance_matrices.create(valley[0], l04=True).wait()
    assert (matrix.options.normalise, matrix.options.substitution) == ("sum", 2)
    table = http.get(f"/v1/distance-matrices/{matrix.id}/table", params={"format": "l04"})
    assert len(table.text.splitlines()) == 2 + 12 + 66


def test_multiple_alignment(cli):
    found = cli("align", "--multiple", "mɛlk", "mɛlək", "mɔukə", "mɛlk", "--json")
    assert ["".join(s or "-" for s in row) for row in found["rows"]][:2] == ["mɛl-k-", "mɛlək-"]
    assert "ə" in cli("align", "--multiple", "mɛlk", "mɛlək")


def test_answers_from_a_stored_list_and_word_by_word(cli, client, valley, tmp_path):
    answers, kind = valley[0].with_name("valley_answers.csv"), ("--kind", "categorical")
    assert "Kind: categorical" in cli("wordlist", answers, *kind, "--name", "answers")
    cli("distances", "answers", *kind, "--name", "answers")
    with pytest.raises(InputError, match="stored as 'categorical'"):
        cli("distances", "answers", "--kind", "numeric")
    one = client.distance_matrices.distances("answers", word="Bread Roll")
    assert one.distances[0] == [0, 0.5, 1, 1, 1]
    cli("matrix", "answers", "--by-word", "-o", tmp_path / "long.csv")
    rows = (tmp_path / "long.csv").read_text("utf-8").splitlines()
    assert (len(rows), rows[11]) == (47, "bread roll,Saltby,Gullhaven,0.5")


def test_a_matrix_gives_back_its_costs_and_is_read_back(cli, valley, tmp_path):
    first, costs, second = (tmp_path / name for name in ("a.csv", "costs.csv", "b.csv"))
    cli("distances", valley[0], "--costs", "pmi", "--name", "pmi-made", "-o", first)
    cli("matrix", "pmi-made", "--costs", "-o", costs)
    cli("distances", valley[0], "--costs", costs, "-o", second)
    assert matrix_in(second) == pytest.approx(matrix_in(first))
    assert cli("distances", first, "--name", "ready", "--json")["data_kind"] == "matrix"
    assert len(cli("clusters", "ready", "--clusters", "3", "--json")["clusters"]) == 3


def test_a_folder_of_recordings(cli, tmp_path):
    folder = record(tmp_path / "tapes", "{site}/{word}.wav", {"Oak": 1, "Elm": 2})
    found = cli("distances", folder, "--kind", "sound", "--json")
    assert (found["sites"], found["words"]) == (["Elm", "Oak"], 3)
    assert found["mean_distance"] == measure(read_wordlist(folder)).summary.mean_distance
