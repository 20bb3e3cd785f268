"""The page on a server that needs keys."""

import pytest
from playwright.sync_api import expect

from isogloss import Client
from tests.support.servers import Servers
from tests.web.steps import choose, enter, field, follow, open_report, press, saved, start

ADMIN = "an-invented-key-for-these-tests"


@pytest.fixture(scope="module")
def guarded(tmp_path_factory):
    with Servers(tmp_path_factory.mktemp("guarded"), admin_key=ADMIN) as servers:
        yield servers.serve()


def test_one_key_serves_from_the_upload_to_the_report(visit, guarded, invented_corpus):
    page = visit(f"{guarded.url}/#/analyse/model")
    urls = []
    page.on("request", lambda request: urls.append(request.url))
    enter(page, ADMIN)
    choose(page, "Texts", invented_corpus)
    start(page, "Train", "guarded")
    assert open_report(page)
    assert b"Moor" in saved(page, page.locator("figure").first, "CSV")
    assert not [url for url in urls if ADMIN in url]
    assert page.evaluate("() => localStorage.length") == 0


def test_a_wrong_key_is_asked_for_again_and_a_key_can_be_forgotten(visit, guarded):
    page = visit(f"{guarded.url}/#/jobs", refusals=[401])
    enter(page, "wrong")
    expect(page.get_by_role("dialog")).to_contain_text("unknown, or was revoked")
    assert page.evaluate("() => sessionStorage.length") == 0
    enter(page, ADMIN)
    expect(page.locator("h1")).to_have_text("Jobs")
    press(page, "Key")
    field(page, "Remember it on this computer").check()
    press(page, "Use this key")
    expect(page.locator("dialog")).to_have_count(0)
    assert page.evaluate("() => Object.values(localStorage)") == [ADMIN]

    press(page, "Key")
    press(page, "Forget the key")
    expect(page.get_by_text("Forget the key")).to_have_count(0)
    press(page, "Cancel")
    expect(page.get_by_role("alert")).to_contain_text("needs a key")


def test_a_key_that_only_predicts_can_predict_and_is_told_what_it_lacks(visit, guarded):
    with Client(guarded.url, ADMIN) as admin:
        key = admin.keys.create("reader", scopes=["predict"]).key
    page = visit(guarded.url, refusals=[403])
    enter(page, key)
    field(page, "Text").fill("Apanhei o autocarro para a praia, e a equipa ficou em casa.")
    press(page, "Identify")
    expect(page.locator(".verdict")).to_contain_text("Portugal")
    expect(field(page, "Model")).to_contain_text("German")
    follow(page, "Jobs")
    expect(page.get_by_role("alert")).to_contain_text("scope “Read”")
