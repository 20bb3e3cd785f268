"""The page's tasks, as a person does them."""

import json
import random
import re

import pytest
from playwright.sync_api import expect

from tests.support import invented
from tests.web.steps import (
    EXAMPLES,
    choose,
    ending,
    field,
    finding,
    fits,
    follow,
    open_report,
    press,
    saved,
    start,
    write,
)

MARKUP = "<img src=x onerror=alert(1)>"


@pytest.fixture(scope="module")
def model(remote, invented_corpus):
    return remote.models.train(invented_corpus, name="web model").wait()


def test_a_text_gets_its_probabilities_and_evidence_by_keyboard(visit, server, remote, model):
    text = f"😀😀 {MARKUP} {invented.text('Moor')}"
    page = visit(f"{server.url}/#/identify/web%20model")
    field(page, "Text").fill(text)
    page.keyboard.press("Control+Enter")

    expect(page.locator(".verdict")).to_contain_text("Moor")
    (prediction,) = remote.models.predict(model.id, [text], explain=True)
    shares = page.locator(".shares progress").evaluate_all("bars => bars.map(bar => bar.value)")
    assert shares == pytest.approx(sorted(prediction.probabilities.values(), reverse=True))
    assert page.locator(".evidence").text_content() == text
    assert prediction.spans[0].text in page.locator(".evidence mark.for").all_text_contents()
    assert page.locator("main img").count() == 0

    field(page, "Text").fill("12 345 …")
    page.keyboard.press("Control+Enter")
    expect(page.get_by_label("Answer")).to_contain_text("There are no words")


def test_an_arabic_example_runs_right_to_left(visit, server):
    page = visit(server.url)
    press(page, "Arabic")
    expect(page.get_by_label("Answer")).to_contain_text("words of Arabic")
    for passage in (field(page, "Text"), page.locator(".evidence")):
        expect(passage).to_have_css("direction", "rtl")


def test_a_corpus_from_a_spreadsheet_becomes_a_model_with_a_report(visit, server, remote, tmp_path):
    labels = {"Hill": "Côte", "Lake": MARKUP}
    rows = [[labels[v], invented.text(v, 120, seed)] for v in labels for seed in range(40)]
    file = write(tmp_path / "saved.csv", [["Région", "Phrase"], *rows], "windows-1252", ";")
    page = visit(f"{server.url}/#/analyse", refusals=[422])
    page.get_by_role("link", name="Train a model").click()
    start(page, "Train", "web spreadsheet")
    expect(page.get_by_role("alert")).to_contain_text("Choose a file")

    choose(page, "Texts", file)
    expect(page.get_by_role("alert").first).to_contain_text("“Encoding”")
    field(page, "Encoding").fill("windows-1252")
    page.keyboard.press("Enter")
    expect(page.locator(".preview th")).to_have_text(["Région", "Phrase"])
    field(page, "Text").select_option("Phrase")
    press(page, "Train")
    expect(page.get_by_role("alert")).to_contain_text("Choose the column that holds the “Variety”")
    expect(field(page, "Variety")).to_be_focused()
    field(page, "Variety").select_option("Région")
    expect(page.get_by_role("row", name="Côte 40 4,800")).to_be_visible()
    press(page, "Train")
    assert open_report(page)
    assert set(remote.models.get("web spreadsheet").varieties) == set(labels.values())
    expect(page.locator("main")).to_contain_text(MARKUP)
    assert page.locator("main img").count() == 0
    assert saved(page, page.locator("figure").first, "PDF").startswith(b"%PDF")


def test_a_file_can_be_removed_and_a_folder_names_the_varieties(visit, server, remote, tmp_path):
    for variety in ("Hill", "Lake"):
        (tmp_path / "texts" / variety).mkdir(parents=True)
        for seed in range(6):
            (tmp_path / "texts" / variety / f"{seed}.txt").write_text(
                invented.text(variety, 300, seed)
            )
    page = visit(f"{server.url}/#/analyse/model")
    choose(page, "Texts", write(tmp_path / "mistaken.csv", [["text"], ["private"]]))
    with page.expect_response(lambda response: response.request.method == "DELETE"):
        press(page, "Remove")
    assert "mistaken.csv" not in [upload.filename for upload in remote.uploads.list()]

    with page.expect_file_chooser() as chooser:
        press(page, "Choose a folder")
    chooser.value.set_files(tmp_path / "texts")
    expect(page.get_by_role("status")).to_contain_text("12 files")
    start(page, "Train", "web folder")
    assert "Done" in ending(page)
    assert remote.models.get("web folder").varieties == ["Hill", "Lake"]


def test_two_forms_get_a_distance_and_three_a_direction(visit, server):
    page = visit(f"{server.url}/#/align")
    field(page, "First or older form").fill("tak")
    field(page, "Second or newer form").fill("t")
    page.get_by_text("IPA symbols").click()
    for symbol in ("ɛ", "◌̃", "ʔ"):
        press(page, symbol)
    page.keyboard.press("Enter")
    expect(page.locator(".verdict")).to_have_text("Distance 0.667")
    second = page.locator(".alignment tr").nth(1).locator("td")
    assert second.all_inner_texts() == ["t", "ɛ̃", "ʔ"]

    field(page, "Standard form, if any").fill("taʔa")
    press(page, "Align")
    expect(page.locator(".verdict")).to_have_text("Changed, but no nearer or farther")
    assert page.locator(".ipa.divergent").all_inner_texts() == ["a", "ɛ̃", "a"]
    assert page.locator(".ipa.convergent").all_inner_texts() == ["k", "ʔ", "ʔ"]


def test_a_word_list_is_checked_and_becomes_an_atlas(visit, server, remote):
    before = len(list(remote.wordlists.list()))
    page = visit(f"{server.url}/#/analyse/atlas")
    choose(page, "Word list", EXAMPLES / "valley.tsv")
    choose(page, "Coordinates", EXAMPLES / "valley.kml")
    expect(page.locator("main ul")).to_contain_text("coordinates for 12 sites")
    checked = page.inner_text("main ul")
    assert len(list(remote.wordlists.list())) == before

    start(page, "Make the atlas", "web atlas")
    first = open_report(page)
    assert f"coordinates for {len(remote.distance_matrices.get('web atlas').sites)} " in checked
    press(page, "Options")
    field(page, "Clusters").fill("2")
    with page.expect_event("load"):
        press(page, "Draw again")
    assert finding(page) != first
    follow(page, "Tables and next steps")
    assert saved(page, page.get_by_label("Distances", exact=True), "XLSX").startswith(b"PK")


def test_two_word_lists_in_their_order_become_a_study_of_change(visit, server, remote, tmp_path):
    header, *lines = (EXAMPLES / "coast_recordings.tsv").read_text("utf-8").splitlines(True)
    page = visit(f"{server.url}/#/analyse/change")
    page.get_by_text("More files").click()
    parts = {"Standard forms": "standard", "Newer word list": "2010_", "Recordings": "1985_"}
    for label, start_of_name in parts.items():
        rows = [re.sub(r"^\d+_", "", line) for line in lines if line.startswith(start_of_name)]
        (tmp_path / f"{label}.tsv").write_text("".join([header, *rows]), "utf-8")
        choose(page, label, tmp_path / f"{label}.tsv")
    choose(page, "Sites", EXAMPLES / "coast_sites.csv")
    start(page, "Compare", "web change")

    assert "standard" in open_report(page)
    follow(page, "Tables and next steps")
    assert saved(page, page.get_by_label("Every word at every site"), "XLSX").startswith(b"PK")
    whole = remote.changes.create(
        EXAMPLES / "coast_recordings.tsv", older="1985", newer="2010", models=False
    ).wait()
    found = remote.changes.get("web change")
    assert found.convergence == pytest.approx(whole.convergence)


def test_a_running_job_is_listed_and_cancelled(visit, server, remote, tmp_path):
    file = invented.write_corpus(tmp_path / "long.csv", documents=600)
    remote.corpora.create(file, name="web long").wait()
    page = visit(f"{server.url}/#/analyse/model")
    field(page, "Or choose something stored").select_option("web long")
    page.get_by_text("More settings").click()
    field(page, "Folds").fill("100")
    start(page, "Train", "web cancelled")
    expect(page.locator(".tag")).to_have_text("Running")
    job = page.url.rpartition("/")[2]

    follow(page, "Jobs")
    page.locator(f"a[href$='{job}']").click()
    press(page, "Cancel the job")
    assert "Cancelled" in ending(page)
    assert remote.operations.get(job).state == "cancelled"


def test_an_audit_table_gets_its_verdict(visit, server, remote, tmp_path):
    rng = random.Random(0)
    chances = {"Hill": 0.05, "Moor": 0.5}
    rows = [
        [variety, row % 2, 0.9 if row % 2 or rng.random() < chance else 0.1]
        for variety, chance in chances.items()
        for row in range(400)
    ]
    page = visit(f"{server.url}/#/analyse/audit")
    choose(page, "Outputs", write(tmp_path / "filter.csv", [["dialect", "toxic", "Score"], *rows]))
    expect(field(page, "Score")).to_have_value("Score")
    field(page, "Variety").select_option("dialect")
    field(page, "Label").select_option("toxic")
    field(page, "Threshold").fill("0.5")
    expect(page.locator(".counts").first).to_have_text("Hill (400) · Moor (400)")
    field(page, "Reference").select_option("Hill")
    start(page, "Audit", "web audit")

    assert "Moor" in open_report(page)
    verdicts = {gap.metric: gap.verdict for gap in remote.audits.get("web audit").gaps}
    assert verdicts["false_positive_rate"] == "gap"


def test_located_posts_become_a_language_map(visit, server):
    page = visit(f"{server.url}/#/analyse/map")
    choose(page, "Posts or pages", EXAMPLES / "located_posts.csv")
    start(page, "Map", "web map")
    assert "countries" in open_report(page)


def test_a_service_that_is_down_is_named_and_the_others_go_on(visit, server, model):
    page = visit(f"{server.url}/#/analyse", refusals=[502])
    page.route("**/openapi/auditor.json", lambda route: route.fulfill(status=502, body="Gone"))
    follow(page, "Stored")
    expect(page.locator(".caution")).to_contain_text("auditor service does not answer")
    expect(page.get_by_label("Models")).to_contain_text("web model")


def test_what_is_stored_is_browsed_exported_and_deleted(visit, server, remote, invented_corpus):
    corpus = remote.corpora.create(invented_corpus, name="web doomed").wait()
    page = visit(f"{server.url}/#/stored")
    row = page.get_by_label("Corpora").get_by_role("listitem").filter(has_text="web doomed")
    follow(row, "web doomed")
    page.get_by_text("As JSON").click()
    assert json.loads(page.inner_text("pre"))["digest"] == corpus.digest
    assert saved(page, page, "ZIP").startswith(b"PK")
    page.go_back()

    press(row, "Delete")
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert remote.corpora.get(corpus.id) == corpus
    press(row, "Delete")
    press(page.get_by_role("dialog"), "Delete")
    expect(page.get_by_role("status")).to_contain_text("Deleted “web doomed”")
    expect(row).to_have_count(0)
    assert corpus.id not in [found.id for found in remote.corpora.list()]


def test_the_reference_explains_every_route_of_every_service(visit, server, http):
    paths = http.get("/openapi.json").json()["paths"]
    routes = [(method.upper(), path) for path, methods in paths.items() for method in methods]
    page = visit(f"{server.url}/#/api", width=320)
    expect(page.locator(".route")).to_have_count(len(routes))
    assert page.locator(".route:visible").count() == 0
    page.locator("details").evaluate_all("all => all.forEach(details => details.open = true)")
    expect(page.locator(".route pre")).to_have_count(len(routes))
    shown = (page.locator(f".route > summary {part}") for part in (".method", "code"))
    assert set(zip(*(part.all_inner_texts() for part in shown), strict=True)) == set(routes)
    assert fits(page)

    field(page, "Find a route").fill("post name}/predict")
    expect(page.locator(".route:visible")).to_contain_text(["The texts."])
    field(page, "Find a route").fill("no such words")
    expect(page.get_by_role("status")).to_have_text("No route has those words.")


def test_a_saved_report_opens_offline_and_saves_its_figures(visit, server, model, tmp_path):
    online = visit(f"{server.url}/static/report.html?kind=models&id={model.id}")
    said = finding(online)
    (tmp_path / "report.html").write_bytes(saved(online, online, "Save the report"))

    page = visit((tmp_path / "report.html").as_uri(), width=320)
    assert finding(page) == said
    assert fits(page)
    figure = page.locator("figure").first
    assert saved(page, figure, "SVG").startswith(b"<svg")
    assert saved(page, figure, "PNG").startswith(b"\x89PNG")


def test_the_page_is_served_under_a_strict_policy(http):
    home = http.get("/")
    policy = home.headers["content-security-policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy
    assert http.get("/", headers={"If-None-Match": home.headers["etag"]}).status_code == 304
    assert http.get("/static/%2E%2E/routes.py").status_code == 404
