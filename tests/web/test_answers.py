"""What Identify and Align show."""

from playwright.sync_api import expect

from tests.web.steps import field, follow, press


def identify(page, text):
    field(page, "Text").fill(text)
    page.keyboard.press("Control+Enter")
    return page.get_by_label("Answer")


def test_a_text_gets_a_country_a_region_or_not_sure(visit, server):
    page = visit(server.url)
    answer = identify(page, "A equipa apanhou o comboio de manhã.")
    expect(page.locator(".verdict")).to_contain_text("Portugal")
    expect(answer.locator(".telling")).to_contain_text("comboio “train”")

    identify(page, "Che boludo, ¿querés venir al laburo en bondi?")
    expect(page.locator(".verdict")).to_contain_text("River Plate")

    identify(page, "The meeting starts at nine and ends before lunch.")
    expect(page.locator(".verdict")).to_have_text("Not sure")
    expect(answer.locator(".shares:visible, .caution")).to_have_count(0)

    identify(page, "La casa è grande e bella, e il giardino è pieno di fiori.")
    expect(page.locator(".verdict")).to_have_text("No answer")
    expect(answer.locator(".shares, .caution")).to_have_count(0)

    field(page, "Text").fill("@handle أنا مش عارف أعمل إيه دلوقتي")
    expect(answer).to_have_count(0)
    expect(field(page, "Text")).to_have_css("direction", "rtl")
    follow(page, "Jobs")
    page.go_back()
    expect(field(page, "Text")).to_have_value("@handle أنا مش عارف أعمل إيه دلوقتي")


def test_the_answer_is_that_of_the_last_text(visit, server):
    page, held = visit(server.url), []
    page.route("**/predict", lambda route: held.append(route), times=1)
    with page.expect_request("**/predict"):
        press(page, "Portuguese")
    press(page, "German")
    expect(page.get_by_label("Answer")).to_contain_text("words of German")
    with page.expect_response("**/predict"):
        held[0].continue_()
    page.evaluate("() => new Promise((done) => setTimeout(done, 100))")
    expect(page.get_by_label("Answer")).to_contain_text("words of German")


def test_a_deleted_model_is_not_replaced_by_another(visit, server):
    page = visit(f"{server.url}/#/identify/{'0' * 24}", refusals=[404])
    expect(page.get_by_role("alert")).to_contain_text("was deleted")
    expect(field(page, "Model")).to_have_value("")


def test_the_keypad_is_reached_by_keyboard_and_settings_are_explained(visit, server):
    page = visit(f"{server.url}/#/align")
    labels = ["First or older form", "Second or newer form", "Standard form, if any"]
    for label in reversed(labels):
        field(page, label).fill("ta")
    page.get_by_text("IPA symbols").click()
    field(page, labels[0]).click()
    while page.evaluate("() => !document.activeElement.closest('.keypad')"):
        page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    assert [field(page, label).input_value() for label in labels] == ["taɨ", "ta", "ta"]

    field(page, labels[2]).fill("")
    page.get_by_text("Settings", exact=True).click()
    field(page, "Normalise").select_option("sum")
    field(page, "Substitution").fill("3")
    page.get_by_text("Settings", exact=True).click()
    press(page, "Align")
    expect(field(page, "Substitution")).to_be_focused()
    field(page, "Substitution").fill("1")
    press(page, "Align")
    expect(page.get_by_label("Alignment")).to_contain_text("cost 1, divided by 5")
