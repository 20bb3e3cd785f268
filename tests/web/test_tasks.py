"""Every task can be started in the page, is checked first, and leads on to the next."""

import csv
import io
import json
import re

import pytest
from playwright.sync_api import expect

from isogloss import Client
from tests.audit.fake_system import FakeSystem, tei, texts
from tests.support import invented
from tests.support.servers import Servers
from tests.web.steps import (
    EXAMPLES,
    choose,
    ending,
    field,
    follow,
    open_report,
    press,
    saved,
    start,
    studies,
    write,
)

PNG = b"\x89PNG\r\n\x1a\n" + bytes(range(256))


def test_the_page_can_start_every_kind_of_job(visit, server, http):
    paths = http.get("/openapi.json").json()["paths"]
    jobs = {path for path, at in paths.items() if "202" in at.get("post", {}).get("responses", {})}
    assert {study["route"] for study in studies(visit(server.url)).values()} == jobs


def test_a_file_is_classified_and_its_answers_are_saved(visit, server, tmp_path):
    rows = [["nº", "frase"], ["é1", "A equipa apanhou o comboio."], ["é2", "Cadê meu celular?"]]
    page = visit(f"{server.url}/#/analyse/predictions")
    choose(page, "Texts", write(tmp_path / "frases.csv", rows))
    field(page, "Text").select_option("frase")
    field(page, "Model").select_option("pt")
    page.get_by_role("checkbox", name="nº").check()
    start(page, "Classify", "Anna's answers (2)")
    assert "Anna's answers (2) · frases.csv" in ending(page)

    with page.expect_download() as download:
        press(page.get_by_label("Answers", exact=True), "CSV")
    assert download.value.suggested_filename == "Anna's answers (2) answers.csv"
    content = download.value.path().read_bytes()
    assert content.startswith(b"\xef\xbb\xbf")
    found = csv.DictReader(io.StringIO(content.decode("utf-8-sig")))
    assert [(row["nº"], row["variety"]) for row in found] == [("é1", "PT"), ("é2", "BR")]


@pytest.mark.system
def test_a_result_is_run_again_with_one_setting_changed_and_compared(visit, server, remote):
    page = visit(f"{server.url}/#/analyse/audit")
    choose(page, "Outputs", EXAMPLES / "filter_outputs.csv")
    start(page, "Audit", "web before")
    expect(page.get_by_role("alert")).to_contain_text("Give the “Threshold”")
    field(page, "Threshold").fill("0.5")
    press(page, "Audit")
    open_report(page)
    expect(page.locator("h1")).to_contain_text("web before")

    press(page, "Run again")
    expect(page.get_by_role("status")).to_contain_text("filter_outputs.csv")
    expect(field(page, "Threshold")).to_have_value("0.5")
    field(page, "Score").select_option("new_score")
    start(page, "Audit", "web after")
    ending(page)
    assert remote.audits.origin("web after").request["score"] == "new_score"

    follow(page, "Compare with another audit")
    field(page, "Earlier audit").select_option("web before")
    press(page, "Compare")
    expected = remote.audits.compare("web before", "web after")
    expect(page.get_by_label("Gaps").locator("tbody tr")).to_have_count(len(expected.changes))


@pytest.mark.system
def test_a_model_is_imported_and_leads_on_to_its_unmasking(
    visit, server, remote, invented_corpus, tmp_path
):
    model = remote.models.train(invented_corpus, name="web moved", features="unigrams").wait()
    page = visit(f"{server.url}/#/stored")
    with page.expect_file_chooser() as chooser:
        press(page, "Import an exported result")
    chooser.value.set_files(remote.models.export(model.id, tmp_path / "model.zip"))
    expect(page.locator("h1")).to_have_text("web moved")
    assert remote.models.get("web moved").id != model.id

    page.goto(f"{server.url}/#/stored/models/{model.id}")
    expect(page.get_by_role("link", name="Unmask a model")).to_have_attribute(
        "href", re.compile(model.id)
    )
    follow(page, "Unmask a model")
    field(page, "Rounds").fill("2")
    start(page, "Unmask", "web unmasked")
    assert "Open the report" in ending(page)
    assert remote.unmaskings.get("web unmasked").model == model.id  # and not the newer version


@pytest.mark.system
def test_a_job_that_must_fail_is_not_left_running(visit, server, remote, tmp_path):
    before = {operation.id for operation in remote.operations.list()}
    page = visit(f"{server.url}/#/analyse/model", refusals=[422])
    (tmp_path / "scan.csv").write_bytes(PNG)
    choose(page, "Texts", tmp_path / "scan.csv")
    expect(page.get_by_role("alert")).to_contain_text("scan.csv is an image")
    start(page, "Train", "web refused")
    expect(page.get_by_role("alert")).to_have_count(2)

    rows = [["text", "variety"], *([invented.text("Hill", 20, n), "Hill"] for n in range(3))]
    choose(page, "Texts", write(tmp_path / "one.csv", rows))
    expect(page.get_by_role("alert").first).to_contain_text("have only “Hill”")
    press(page, "Train")
    expect(page.get_by_role("alert").last).to_contain_text("have only “Hill”")
    assert {operation.id for operation in remote.operations.list()} <= before


@pytest.mark.system
def test_reading_options_and_checks_belong_to_their_file(visit, server, tmp_path):
    page = visit(f"{server.url}/#/analyse/atlas", refusals=[422])
    rows = [["site", "house", "water"], ["Côte", "hœs", "v3t"], ["Ash", "høs", "væt"]]
    choose(page, "Word list", write(tmp_path / "old.csv", rows, "windows-1252"))
    field(page, "Encoding").first.fill("windows-1252")
    page.keyboard.press("Enter")
    expect(page.get_by_label("Things to check")).to_contain_text("v3t")

    choose(page, "Word list", EXAMPLES / "valley.tsv")
    choose(page, "Coordinates", EXAMPLES / "valley.kml")
    expect(page.locator(".found")).to_contain_text("coordinates for 12 sites")
    expect(field(page, "Encoding").first).to_have_value("")
    press(page.get_by_role("group", name="Coordinates", exact=True), "Remove")
    expect(page.locator(".found")).to_contain_text("coordinates for 0 sites")


@pytest.mark.system
def test_recordings_are_chosen_from_the_file_and_a_form_is_kept(visit, server):
    page = visit(f"{server.url}/#/analyse/change")
    choose(page, "Recordings", EXAMPLES / "coast_recordings.tsv")
    expect(field(page, "Older").locator("option")).to_have_text(["automatic", "1985", "2010"])
    field(page, "Older").select_option("1985")
    follow(page, "Analyse")
    page.go_back()
    page.reload()
    expect(page.get_by_role("status").first).to_contain_text("coast_recordings.tsv")
    expect(field(page, "Older")).to_have_value("1985")


@pytest.mark.system
def test_a_live_system_is_audited(visit, tmp_path):
    system, table = FakeSystem(tei), texts(200)
    settings = {"filter": {"url": system.url, "preset": "tei", "rate": 10_000}}
    file = write(tmp_path / "posts.csv", [list(table), *zip(*table.values(), strict=True)])
    with Servers(tmp_path, systems=json.dumps(settings)) as servers:
        url = servers.serve().url
        page = visit(f"{url}/#/analyse/live-audit")
        choose(page, "Texts", file)
        expect(page.locator(".counts").first).to_contain_text("Hill (200)")
        field(page, "System").select_option("filter")
        field(page, "Positive").fill("toxic")
        field(page, "Reference").select_option("Hill")
        start(page, "Audit", "live")
        ending(page)
        answers = saved(page, page.get_by_label("The system’s answers"), "CSV")
        with Client(url) as client:
            assert client.audits.get("live").verdict == "gap"
        page.close()
    system.stop()
    assert len(answers.splitlines()) == 401


def test_text_and_a_file_are_rewritten(visit, server):
    page = visit(f"{server.url}/#/rewrite")
    press(page, "Rewrite")
    expect(page.get_by_label("Rewrites")).to_contain_text("She don't")
    choose(page, "Or rewrite a file", EXAMPLES / "reviews.csv")
    assert b"US-AAE" in saved(page, page, "Save as CSV")


def test_a_form_of_a_service_that_is_down_names_it(visit, server):
    page = visit(f"{server.url}/#/analyse", refusals=[502])
    page.route("**/openapi/auditor.json", lambda route: route.fulfill(status=502, body="Gone"))
    page.get_by_role("link", name="Audit a live system").click()
    expect(page.get_by_role("alert")).to_contain_text("The auditor service does not answer")
    follow(page, "Align")
    press(page, "Two forms")
    expect(page.locator(".verdict")).to_contain_text("Distance")


@pytest.mark.parametrize("filename", ["a.pdf", "a.csv"])
def test_a_pdf_is_called_what_it_is(http, filename):
    upload = http.post("/v1/uploads", params={"filename": filename}, content=b"%PDF-1.7\n%\xe2")
    answer = http.post(f"/v1/uploads/{upload.json()['id']}/profile", json={}).json()
    assert (answer["code"], "is a PDF" in answer["detail"]) == ("not_text", True)
