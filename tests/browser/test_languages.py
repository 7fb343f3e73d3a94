"""The language menu and input methods, in a browser."""

from playwright.sync_api import expect

from prophecies.drawing.theme import page_script
from tests.browser.layout import SMALL_PHONE, barriers
from tests.classroom.phone import ClassServer


def choose(you, code):
    you.page.locator(".pp-languages > summary").click()
    you.page.locator(f".pp-languages a[lang={code}]").click()
    speaks(you, code)


def speaks(you, code):
    expect(you.page.locator("html")).to_have_attribute("lang", code)


def test_an_address_makes_a_choice_that_is_remembered_until_the_next(server, visit):
    you = visit(f"{server.url}?lang=ja")
    speaks(you, "ja")
    assert '<html lang="ja">' in you.page.goto(f"{server.url}play?new=1").text()
    assert you.page.locator(".pp").get_attribute("lang") == "ja"
    assert you.page.locator(".pp-page").get_attribute("data-serial") == "0"  # the first frame
    choose(you, "de")
    for address in ("", "nowhere", "sheet", "rules"):
        you.page.goto(server.url + address)
        speaks(you, "de")
    choose(you, "es")
    you.page.goto(f"{server.url}rules?kind=biblical")
    speaks(you, "en")
    assert you.page.locator(".pp-languages").get_attribute("lang") == "es"


def test_the_menu_fits_a_small_phone_and_a_choice_keeps_what_was_typed(host, visit):
    you = visit(f"{host.url}play?new=1", *SMALL_PHONE)
    name = you.page.locator("input[type=text]").first
    name.fill("Top")
    who = you.page.locator("[data-field=who2]")
    who.select_option("medium")
    choose(you, "ja")
    assert who.input_value() == "medium"
    assert name.input_value() == "Top" and not you.count(".pp-languages[open]")
    you.page.locator(".pp-languages > summary").click()
    assert barriers(you.page) == []
    box = you.page.locator(".pp-languages > div").bounding_box()
    assert 0 <= box["x"] < box["x"] + box["width"] <= SMALL_PHONE[0]
    you.page.keyboard.press("Escape")
    assert not you.count(".pp-languages[open]")
    you.page.reload()
    speaks(you, "ja")


def test_composed_text_outlasts_a_redraw_and_its_enter_submits_nothing(host, visit):
    you = visit(f"{host.url}play?new=1")
    name, keys = you.page.locator("input[type=text]").first, you.context.new_cdp_session(you.page)
    name.fill("")
    keys.send("Input.imeSetComposition", {"text": "ほし", "selectionStart": 2, "selectionEnd": 2})
    with you.answered():
        you.page.evaluate("dispatchEvent(new CustomEvent('prophecies-language', {detail: 'ja'}))")
    enter = {"type": "rawKeyDown", "key": "Enter", "windowsVirtualKeyCode": 229}
    keys.send("Input.dispatchKeyEvent", enter)
    keys.send("Input.insertText", {"text": "星"})
    keys.send("Input.dispatchKeyEvent", enter)  # as Safari does, once the composition has ended
    with you.answered():
        you.page.evaluate("dispatchEvent(new CustomEvent('prophecies-language', {detail: 'de'}))")
    assert name.input_value() == "星"
    you.key("Enter")
    you.sees("星", "[data-board]")


def test_a_field_that_is_being_composed_in_stays_when_its_place_and_value_change(visit):
    you = visit("about:blank")
    you.page.add_script_tag(content=page_script())
    field = '<input type="text" data-field="name" value="{}">'.format

    def paint(html):
        you.page.evaluate("(html) => paint(document.body, html)", html)

    paint(f"<div>{field('')}</div>")
    you.page.focus("input")
    keys = you.context.new_cdp_session(you.page)
    keys.send("Input.imeSetComposition", {"text": "きた", "selectionStart": 2, "selectionEnd": 2})
    paint(f"<p>News</p><div><b>More</b>{field('East')}</div>")
    assert you.page.inner_text("body").split() == ["News", "More"]
    paint(f"<div>{field('South')}</div>")
    keys.send("Input.insertText", {"text": "北"})
    assert (you.page.input_value("input"), you.page.inner_text("body")) == ("北", "")


def test_the_menu_stays_open_on_a_waiting_page_which_goes_on_by_itself(visit, tmp_path):
    with ClassServer(tmp_path) as server:
        teacher = visit(server.url)
        old, new = (visit(f"{server.root}?code={server.code}", *SMALL_PHONE) for _ in range(2))
        for phone, shown in ((old, ".pp-page"), (new, "[name=returning]")):
            phone.page.fill("[name=name]", "North")
            phone.page.keyboard.press("Enter")
            phone.page.wait_for_selector(shown)
        new.page.click("[name=returning]")
        new.page.wait_for_selector("[data-waits]")
        new.page.click(".pp-languages > summary")
        new.page.wait_for_event("requestfinished")
        choice = new.page.locator(".pp-languages[open] a[lang=ja]")
        choice.click()
        speaks(new, "ja")
        teacher.press("[data-act=let_in]")
        new.sees("North", ".pp-page")
