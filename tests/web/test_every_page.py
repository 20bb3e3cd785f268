"""Every example, command and page, on one server. Each test builds on what the first stores."""

import os
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.servers import Servers
from tests.web.steps import ending, fits, press, studies

pytestmark = [pytest.mark.system, pytest.mark.timeout(900)]

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    with Servers(tmp_path_factory.mktemp("examples")) as servers:
        yield servers.serve().url


def test_every_example_runs_with_one_click(visit, url):
    page = visit(url)
    examples = [key for key, study in studies(page).items() if "example" in study]
    assert len(examples) > 15
    for key in reversed(examples):  # so that some must first run what they start from
        page.goto(f"{url}/#/analyse/{key}")
        press(page, "Run an invented example")
        assert f"stored as example-{key}" in ending(page)


def test_every_page_is_accessible_and_fits_a_phone(visit, url):
    if not AXE.exists():
        pytest.skip("axe-core is not installed; `make lint-web` installs it")
    page = visit(f"{url}/#/stored", width=320)
    page.locator(".list").first.wait_for()
    firsts = page.locator("section li:first-child a").evaluate_all("all => all.map(a => a.href)")
    pages = ["identify", "align", "analyse", "rewrite", "compare-audits", "jobs", "stored", "api"]
    pages += [f"analyse/{key}" for key in studies(page)]
    faults = []
    for address in [*(f"{url}/#/{name}" for name in pages), *firsts]:
        page.goto("about:blank")
        page.goto(address)
        expect(page.locator("h1")).to_be_visible()
        expect(page.locator(".waiting")).to_have_count(0)
        assert page.locator(".problem").all_inner_texts() == [], address
        if address.endswith("identify"):
            press(page, "Spanish")
            expect(page.locator(".verdict")).to_be_visible()
        faults += [(address, "it scrolls sideways")] * (not fits(page))
        page.evaluate(AXE.read_text("utf-8"))
        faults += [
            (address, fault["id"], fault["nodes"][0]["html"][:200])
            for fault in page.evaluate("async () => (await axe.run({ preload: false })).violations")
            if fault["impact"] in ("serious", "critical")
        ]
    assert faults == []


def test_the_commands_of_the_api_page_work_as_shown(visit, url, tmp_path):
    page = visit(f"{url}/#/api")
    page.locator(".route").first.wait_for(state="attached")
    page.locator("details").evaluate_all("all => all.forEach(details => details.open = true)")
    expect(page.locator(".route pre")).to_have_count(page.locator(".route").count())
    assert page.locator("pre[data-by-hand]").count() < 20
    commands = page.locator("pre:not([data-by-hand])").all_text_contents()
    # Results go last, and a model before its corpus.
    commands.sort(key=lambda command: ("-X DELETE" in command, "/corpora/" in command))
    (tmp_path / ".curlrc").write_text("fail-with-body\n")
    failures = []
    for command in commands:
        done = subprocess.run(
            ["bash", "-euo", "pipefail", "-c", command],
            cwd=tmp_path,
            env=os.environ | {"CURL_HOME": str(tmp_path)},
            capture_output=True,
            text=True,
        )
        if done.returncode or '"state":"failed"' in done.stdout.partition('"items"')[0]:
            failures.append((command, done.stdout[-300:], done.stderr))
    assert not failures, "\n\n".join("\n".join(failure) for failure in failures)
