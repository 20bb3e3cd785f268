"""Studies through the command, the client and HTTP, and their reports."""

import csv

import pytest

from isogloss.change import study_change
from isogloss.errors import InputError, NotFoundError
from isogloss.reports.change import change_report
from isogloss.schemas.changes.requests import ChangeReportOptions


def rows(path):
    with path.open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


@pytest.fixture(scope="module")
def stored(client, files):
    return client.changes.create(files[0], sites=files[1], contrast=["south"], name="coast").wait()


def test_the_command_gives_the_librarys_result_and_tidy_tables(cli, files, tmp_path):
    forms, sites = files
    found = cli("change", forms, "--coordinates", sites, "--tables", tmp_path / "out", "--json")
    expected = study_change(forms, sites=sites).summary.model_dump(mode="json")
    assert {key: found[key] for key in expected} == expected
    tidy = rows(tmp_path / "out/observations.csv")
    kept = [float(row["convergence"]) for row in tidy if row["kept"] == "true"]
    assert (len(tidy), sum(kept) / len(kept)) == (240, pytest.approx(found["convergence"]))
    sizes = [len(rows(tmp_path / f"out/by-{name}.csv")) for name in ("site", "word", "group")]
    assert sizes == [24, 40, 6]
    assert len(rows(tmp_path / "out/mismatches.csv")) == found["dropped"]


def test_the_command_takes_a_file_as_the_standard_and_learns_costs(cli, files, tmp_path):
    header, standard, *others = files[0].read_text().splitlines()
    (tmp_path / "both.tsv").write_text("\n".join([header, *others]))
    (tmp_path / "radio.tsv").write_text(f"{header}\n{standard.replace('standard', 'Radio')}")
    said = cli(
        "change", tmp_path / "both.tsv", "--standard", tmp_path / "radio.tsv", "--costs", "pmi"
    )
    assert "towards the standard" in said
    assert "s(word,direction)" in said


def test_the_command_does_not_overwrite_an_input(cli, files):
    said = cli("change", files[0], "--sites", files[1], "--output", files[1], status=2)
    assert "would be overwritten" in said


def test_stored_word_lists_and_costs_can_be_used(cli, client, files, stored):
    client.wordlists.create(files[0], coordinates=files[1], name="forms").wait()
    client.cost_tables.learn(wordlist="forms", name="learned").wait()
    found = cli("change", "forms", "--costs", "learned", "--no-models", "--json")
    assert (found["pairs"], found["costs"], found["models"]) == (stored.pairs, "pmi", [])
    assert 0 < found["convergence"] < stored.convergence
    assert found["sites"][0]["latitude"] == stored.sites[0].latitude
    with pytest.raises(NotFoundError):
        client.changes.create(wordlists=["absent"])


def test_a_study_survives_export_and_import(client, stored, tmp_path):
    copy = client.changes.import_(client.changes.export("coast", tmp_path / "a.zip"), name="copy")
    assert copy.models == stored.models
    assert len(rows(client.changes.download("copy", tmp_path / "tidy.csv"))) == 240


def test_over_http(http, remote, files):
    forms, sites = (remote.uploads.create(file).id for file in files)
    assert http.post("/v1/changes", json={}).status_code == 422
    answer = http.post("/v1/changes", json={"uploads": [forms], "sites": sites, "name": "by-http"})
    assert answer.status_code == 202
    assert http.get(answer.headers["Location"], params={"wait": 30}).json()["state"] == "succeeded"
    assert http.get("/v1/changes/by-http").json()["convergence"] > 0.05
    table = http.get("/v1/changes/by-http/tables/by-group", params={"format": "tsv"})
    assert table.text.startswith("filtered\tgroup\tsites")


def test_the_report(client, stored, tmp_path):
    page = client.changes.report("coast", tmp_path / "report.html").read_text()
    assert "Sites in south converge more" in page
    assert page.count("<svg") >= 5
    assert "What adds most to convergence" in page


def test_the_report_shows_what_its_reader_chooses(study, files):
    found = study(files[0], sites=files[1], contrast=["south"])
    report = change_report(found, ChangeReportOptions(site="site3", filtered=False))
    names = [figure.name for figure in report.figures()]
    assert names == ["surfaces", "sites", "contrast-1", "groups", "neighbours"]
    assert report.headlines["Pairs of forms"] == "240"
    (section,) = (s for s in report.sections if s and s.title.startswith("Alignments"))
    assert len(section.blocks) == 20
    with pytest.raises(InputError, match="'nowhere'"):
        change_report(found, ChangeReportOptions(site="nowhere"))


@pytest.mark.parametrize(
    ("standard", "options"),
    [("", {}), ("std,kat\n", {}), ("std,kat\n", {"exclude": ["cat"]})],
)
def test_the_least_study_has_a_report_in_which_names_stay_text(study, standard, options):
    found = study(f"site,cat\n{standard}old_<b>$x$,kɛt\nnew_<b>$x$,kat\n", **options)
    page = change_report(found).html()
    assert "&lt;b&gt;$x$" in page
    assert "<b>$x$" not in page
