import csv
import re

import pytest

from isogloss.errors import InputError
from isogloss.reports.varieties import model_report
from isogloss.similarity import Evidence, compare
from isogloss.similarity.weights import WeightMeasures
from tests.support import invented

WORDS = {"features": "unigrams", "cost": 1}


@pytest.fixture(scope="module", autouse=True)
def stored(client, planted_file):
    client.models.train(planted_file, name="m", **WORDS).wait()
    client.models.train(planted_file, name="short", sample_words=50, **WORDS).wait()
    client.unmaskings.create("m", rounds=4, name="m").wait()


def figures(collection, name, **options):
    return [figure.name for figure in collection.figures(name, **options)]


def test_a_model_report_gathers_what_was_measured_of_that_model(cli, client, tmp_path):
    cli("report", "m", "--set", "other=short", "--output", tmp_path / "m.html")
    page = (tmp_path / "m.html").read_text()
    expected = "scores lengths confusions calibration resemblance cosine dendrogram mds-plot"
    expected += " uniqueness registers unmasking"
    assert figures(client.models, "m", other="short") == expected.split()
    assert "tend to confuse the same pairs" in page
    assert re.search("others, “.?Isle.?” is the least like them", page)
    assert "unmasking" not in figures(client.models, "short")
    with pytest.raises(InputError, match="not of this model"):
        client.models.figures("short", unmasking="m")


def test_a_figures_numbers_are_the_results(client, tmp_path):
    def numbers(collection, name, figure):
        with collection.figure(name, figure, tmp_path / "n.csv").open(encoding="utf-8-sig") as file:
            return list(csv.DictReader(file))

    curve = [float(row["weighted F1"]) for row in numbers(client.unmaskings, "m", "unmasking")]
    assert curve == [step.weighted_f1 for step in client.unmaskings.get("m").rounds]
    found = client.similarities.create("m", name="m", resamples=5).wait()
    for row in numbers(client.similarities, "m", "resemblance"):
        expected = found.resemblance[found.varieties.index(row["variety"])][0]
        assert row["Isle"] == "" if row["variety"] == "Isle" else float(row["Isle"]) == expected
    first = numbers(client.models, "m", "uniqueness")[0]
    assert float(first["distinctness to"]) == found.uniqueness[0].distinctness_interval.high


def test_each_kind_has_a_report(client, planted_file, tmp_path):
    client.evaluations.create("m", name="m").wait()
    groups = {"N": ["North1", "North2"], "S": ["South1", "South2"]}
    groupings = {"by <family>": groups, "one": {"all": [*groups["N"], *groups["S"]]}}
    client.comparisons.groupings(groupings, planted_file, name="m", cost=1).wait()
    for kind, phrase in [
        ("evaluations", "gives the right answer"),
        ("unmaskings", "weighted F1 goes from"),
        ("comparisons", "by &lt;family&gt;"),
    ]:
        assert phrase in client.results(kind).report("m", tmp_path / "r.html").read_text()


def test_two_varieties_get_no_ranking(client, tmp_path):
    rows = [f"{invented.text(v, 120, n)},{v},en" for v in ("Hill", "Lake") for n in range(12)]
    (tmp_path / "two.csv").write_text("\n".join(["text,variety,language", *rows]))
    client.models.train(tmp_path / "two.csv", name="two", **WORDS).wait()
    assert not {"cosine", "uniqueness", "dendrogram"} & set(figures(client.models, "two"))
    client.similarities.create("two", "m", name="two").wait()
    page = client.similarities.report("two", tmp_path / "r.html").read_text()
    assert "nothing to rank" in page


def test_a_model_with_no_scores_and_no_corpus_has_a_report(client):
    card = client.models.get("m").model_copy(update={"evaluation": None})
    evidence = Evidence(card, WeightMeasures.of(client.models.weights("m")[1]), None, None)
    report = model_report(card, compare(evidence))
    assert "too little text" in report.finding
    assert [figure.name for figure in report.figures()] == ["cosine", "uniqueness"]
