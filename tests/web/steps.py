"""What a person does on the page."""

import csv
from pathlib import Path

from playwright.sync_api import expect

EXAMPLES = Path(__file__).parents[2] / "examples"


def write(path, rows, encoding="utf-8", delimiter=","):
    with path.open("w", newline="", encoding=encoding) as file:
        csv.writer(file, delimiter=delimiter).writerows(rows)
    return path


def studies(page):
    """The page's own list of the analyses that it can start."""
    return page.evaluate(
        """async () => {
          const { STUDIES } = await import(`${location.origin}/static/js/studies/index.js`);
          return JSON.parse(JSON.stringify(STUDIES));
        }"""
    )


def press(within, name):
    within.get_by_role("button", name=name, exact=True).click()


def follow(within, name):
    within.get_by_role("link", name=name, exact=True).click()


def field(within, label):
    return within.get_by_label(label, exact=True).and_(within.locator(":is(input,select,textarea)"))


def enter(page, key):
    field(page, "API key").fill(key)
    page.keyboard.press("Enter")


def choose(page, label, *files):
    group = page.get_by_role("group", name=label, exact=True)
    with page.expect_file_chooser() as chooser:
        group.get_by_role("button").first.click()
    chooser.value.set_files(files)


def start(page, verb, name):
    field(page, "Name").fill(name)
    press(page, verb)


def ending(page):
    """Wait for the job to end, and return what the page then says."""
    expect(
        page.locator(":is(.tag.succeeded, .tag.failed, .tag.cancelled, .problem)").first
    ).to_be_visible()
    expect(page.get_by_role("button", name="Cancel the job")).to_have_count(0)
    return page.inner_text("main")


def open_report(page):
    """Wait for the job, open its report and return the finding."""
    assert "Open the report" in ending(page)
    follow(page, "Open the report")
    return finding(page)


def finding(page):
    expect(page.locator(".finding, .problem")).to_be_visible()
    assert page.locator(".problem").all_inner_texts() == []
    return page.inner_text(".finding")


def saved(page, within, name):
    """Press a button, and return the bytes of the file that it saves."""
    with page.expect_download() as download:
        press(within, name)
    return download.value.path().read_bytes()


def fits(page):
    """Whether nothing makes the page scroll sideways."""
    return page.evaluate("() => document.documentElement.scrollWidth <= innerWidth")
