"""The page behind the proxy, with each service in a process of its own."""

import pytest
from playwright.sync_api import expect

from deploy.stack import PROGRAMS, Stack
from tests.support.servers import free_port, program
from tests.web.steps import choose, enter, follow, open_report, press, start

pytestmark = pytest.mark.system


def test_the_page_reaches_every_service_at_one_address(visit, tmp_path, invented_corpus):
    for name in PROGRAMS:
        program(name)
    with Stack(tmp_path) as stack:
        stack.launch(free_port())
        page = visit(f"{stack.proxy_url}/#/api")
        enter(page, stack.key)
        services = ["Featurizer", "Classifier", "Similarity", "Phonetic", "Auditor"]
        expect(page.locator("h2")).to_have_text(["Quick start", *services, "Every service"])

        follow(page, "Align")
        press(page, "Two forms")
        expect(page.locator(".verdict")).to_contain_text("Distance")
        follow(page, "Analyse")
        page.get_by_role("link", name="Train a model").click()
        choose(page, "Texts", invented_corpus)
        start(page, "Train", "deployed")
        assert open_report(page)
        page.close()
