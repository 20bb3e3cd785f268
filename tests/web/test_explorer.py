"""The atlas explorer, as a person uses it."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.invented_atlas import write_recordings
from tests.support.invented_change import write_study
from tests.web.steps import field, fits, press, saved

EXAMPLES = Path(__file__).parents[2] / "examples"
MARKUP = "<img src=x onerror=alert(1)>"
LISTEN = """() => {
  AudioBufferSourceNode.prototype.start = function () {
    document.title = this.buffer.duration.toFixed(1);
  };
}"""

pytestmark = pytest.mark.system


@pytest.fixture(scope="module")
def explore(server):
    return lambda kind, stored: f"{server.url}/#/explore/{kind}/{stored.id}"


@pytest.fixture(scope="module")
def valley(remote, explore):
    job = remote.distance_matrices.create(
        EXAMPLES / "valley.tsv", coordinates=EXAMPLES / "valley.kml"
    )
    return explore("distance-matrices", job.wait())


def titled(page, text):
    expect(page.locator(".stage h2")).to_have_text(text)


def cell(page, site):
    return page.locator(f".cells [data-site='{site}']")


def type_in(page, label, text):
    field(page, label).fill(text)
    page.keyboard.press("Enter")


def test_areas_sites_and_pairs_show_in_every_view(visit, valley):
    page = visit(valley)
    titled(page, "3 dialect areas")
    field(page, "Areas").fill("4")
    titled(page, "4 dialect areas")
    expect(page.locator(".tree .area-block")).to_have_count(4)
    field(page, "Linkage").select_option("complete")
    page.locator(".tree [data-area='2'] .foot").click(position={"x": 3, "y": 3})
    expect(page.locator(".panel h2")).to_contain_text("2. ")
    expect(page.locator(".panel")).to_contain_text("100%")

    cell(page, 0).click()
    titled(page, "Distance from Highfold")
    expect(page.locator(".plot text")).to_have_text("Highfold")
    page.locator(".plot .dots circle").nth(9).click(force=True)
    expect(page.locator(".panel h2")).to_have_text("Highfold and Saltby")
    costs = [float(text) for text in page.locator(".compared .hint").all_inner_texts()]
    assert costs == sorted(costs, reverse=True)
    assert len(costs) == page.locator(".compared .aligned").count() == 12

    shared = visit(page.url)
    expect(shared.locator(".panel h2")).to_have_text("Highfold and Saltby")
    expect(field(shared, "Linkage")).to_have_value("complete")
    page.go_back()
    expect(page.locator(".panel h2")).to_have_text("Highfold")


def test_isoglosses_are_drawn_kept_and_saved(visit, valley):
    page = visit(valley)
    type_in(page, "Word", "HOU")
    titled(page, "Forms of “house”")
    page.get_by_role("checkbox", name="huːs").check()
    titled(page, "“house”: huːs")
    expect(page.locator(".ground .isogloss")).to_have_count(1)
    press(page, "Keep this isogloss on the map")
    type_in(page, "Word", "milk")
    titled(page, "Forms of “milk”")
    page.get_by_role("button", name="ɛ in column 2").first.click()
    titled(page, "“milk”: [ɛ] in column 2")
    type_in(page, "Pattern", "*lk")
    titled(page, "“milk”: *lk")
    expect(page.locator(".keys")).to_contain_text("house: huːs")
    stage = page.locator(".stage")
    features = json.loads(saved(page, stage, "GeoJSON"))["features"]
    assert [each["properties"]["kind"] for each in features] == ["cell"] * 12 + ["isogloss"] * 2
    assert saved(page, stage, "PDF").startswith(b"%PDF")
    for label, title in {"bundles": "Bundles of isoglosses", "fuzzy": "Fuzzy areas"}.items():
        field(page, "Map").select_option(label)
        titled(page, title)


def test_the_keyboard_reaches_sites_and_zooms(visit, valley):
    page = visit(valley)
    titled(page, "3 dialect areas")
    page.get_by_role("application").focus()
    page.keyboard.press("ArrowLeft")
    first = page.inner_text(".tip strong")
    page.keyboard.press("Enter")
    titled(page, f"Distance from {first}")
    for key in ("+", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".panel h2")).to_have_text(f"{first} and {page.inner_text('.tip strong')}")
    expect(page).to_have_url(re.compile("window=.*1.8"))
    page.keyboard.press("Escape")
    titled(page, "3 dialect areas")


def test_fingers_choose_and_pinch_on_a_phone(visit, valley):
    page = visit(valley, width=320)
    titled(page, "3 dialect areas")
    page.locator(".canvas").scroll_into_view_if_needed()
    box, screen = cell(page, 4).bounding_box(), page.context.new_cdp_session(page)
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def touch(kind, *offsets):
        points = [{"x": x + offset, "y": y, "id": k} for k, offset in enumerate(offsets)]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    touch("touchStart", 0)
    touch("touchEnd")
    titled(page, "Distance from Midbridge")
    touch("touchStart", -20, 20)
    for spread in (30, 45, 60):
        touch("touchMove", -spread, spread)
    touch("touchEnd")
    expect(page).to_have_url(re.compile(r"site=Midbridge&window="))
    assert fits(page)


def test_names_stay_text_and_a_wrong_address_says_why(visit, remote, explore, tmp_path):
    (tmp_path / "list.tsv").write_text(f"site\ta/b?\tc\n{MARKUP}\tpa\tti\nB\tba\tti\nC\tba\tdi\n")
    address = explore(
        "distance-matrices", remote.distance_matrices.create(tmp_path / "list.tsv").wait()
    )
    page = visit(address + "?site=Nowhere", refusals=[422])
    expect(page.locator(".stage .problem")).to_contain_text("There is no site 'Nowhere'")
    type_in(page, "Find a site", "onerror")
    titled(page, f"Distance from {MARKUP}")
    expect(page.locator(".stage")).to_contain_text("placed by MDS")
    type_in(page, "Word", "a/b")
    expect(page.locator(".panel")).to_contain_text(f"{MARKUP}: pa")
    assert page.locator("main img").count() == 0


def test_recordings_are_played(visit, remote, explore, tmp_path):
    matrix = remote.distance_matrices.create(write_recordings(tmp_path / "sound")).wait()
    page = visit(explore("distance-matrices", matrix) + "?word=rise")
    page.evaluate(LISTEN)
    page.get_by_role("button", name=re.compile("^Play .*Low")).click()
    expect(page).to_have_title("0.4")


def test_a_study_of_change_shows_the_alignments_of_a_site_or_a_word(
    visit, remote, explore, tmp_path
):
    forms, sites = write_study(tmp_path, words=8)
    study = remote.changes.create(forms, sites=sites, models=False, filter=False).wait()
    page = visit(explore("changes", study))
    titled(page, "Divergence less convergence")
    type_in(page, "Find a site", "Site2")
    expect(page.locator(".compared .aligned")).to_have_count(8)
    press(page, "word3")
    titled(page, "Divergence less convergence in “word3”")
    expect(page.locator(".compared .aligned")).to_have_count(12)
