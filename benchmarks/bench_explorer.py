"""How long a person waits for the explorer in Chromium: on GTRP, and on 5,000 invented sites.

An action is timed from its event until the page has drawn its answer. Each is done once, so its
time includes whatever the server works out on first use.
"""

import shutil
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Page, sync_playwright

from benchmarks.harness import DATA, ISOGLOSS, report
from deploy.processes import Processes, environment, free_port
from isogloss import Client
from tests.support.invented_atlas import write_atlas

GTRP = DATA / "phonetic" / "gtrp-613"
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--no-pings"]
TIMED = """async ([selector, value]) => {
  const frame = () => new Promise(requestAnimationFrame);
  const [element, start] = [document.querySelector(selector), performance.now()];
  if (value !== null) element.value = value;
  const event = value === null ? "click" : element.type === "range" ? "input" : "change";
  element.dispatchEvent(new MouseEvent(event, { bubbles: true }));
  do await frame(); while (document.querySelector("[aria-busy]"));
  await frame();
  if (document.querySelector(".problem")) throw new Error(document.body.innerText);
  return performance.now() - start;
}"""
CONTROL = ".controls .field:nth-child({}) :is(select, input)".format


def actions(word: str) -> dict[str, tuple[str, str | None]]:
    return {
        "more areas": (CONTROL(2), "9"),
        "another linkage": (CONTROL(3), "average"),
        "an area": (".panel .areas button", None),
        "a site": ("[data-site='10']", None),
        "a second site": ("[data-site='500']", None),
        "a word": (CONTROL(5), word),
        "an isogloss": (".panel .segment button", None),
        "zooming": (".zoom button", None),
        **{show: (CONTROL(1), show) for show in ("mds", "neighbours", "bundles", "beams", "fuzzy")},
    }


def opening(page: Page, address: str) -> float:
    page.goto("about:blank")
    start = time.perf_counter()
    page.goto(address)
    page.wait_for_selector(".map[data-show] .badge")
    page.wait_for_selector(".panel .areas")
    return time.perf_counter() - start


def main() -> None:
    with (
        TemporaryDirectory() as scratch,
        Processes(Path(scratch)) as processes,
        sync_playwright() as playwright,
    ):
        port, home = free_port(), Path(scratch, "home")
        server = processes.start(
            [ISOGLOSS, "serve", "--port", port], port, environment(home=home)
        ).ready()
        with Client(server.url) as client:
            create = client.distance_matrices.create
            create(GTRP / "Dutch613.txt", coordinates=GTRP / "Dutch613.kml", name="gtrp").wait()
            create(write_atlas(Path(scratch, "large.csv"), 5000, 60), name="large").wait()
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=OFFLINE)
        page = browser.new_page(viewport={"width": 1400, "height": 900})
        for label, name, word, most in (
            ("GTRP", "gtrp", "muizen", 200),
            ("5,000 sites", "large", "word7", 1000),
        ):
            address = f"{server.url}/#/explore/distance-matrices/{name}"
            goal = 2 if name == "gtrp" else None
            report(f"Explorer, {label}: first opening", opening(page, address), "s", at_most=goal)
            report(f"Explorer, {label}: opening again", opening(page, address), "s", at_most=goal)
            for action, step in actions(word).items():
                report(
                    f"Explorer, {label}: {action}", page.evaluate(TIMED, step), "ms", at_most=most
                )
