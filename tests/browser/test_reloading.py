"""A reload or Back loses nothing that was put in."""

from playwright.sync_api import expect

KEPT = "JSON.stringify(sessionStorage)"


def test_sealed_cubes_wait_behind_the_cover_and_leave_no_trace(host, visit):
    you = visit(host.url + "play?new=1", 390, 720)
    you.page.select_option("[data-field=who1]", "person")
    you.button("Start")
    you.button("I am North: show my hand")
    you.pick(*["cube:1"] * 6)
    you.page.reload()
    expect(you.page.locator(".pp-cover")).to_be_visible()
    assert not you.count("[data-act=pick]")
    you.button("I am North: show my hand")
    expect(you.page.locator(".pp-page")).to_have_attribute("data-serial", "2")
    you.pick("cube:2", "seal")
    you.sees("Pass the device to East")
    assert "cube" not in you.page.evaluate(KEPT)


def test_a_form_its_deck_and_a_comment_come_back(host, visit, tmp_path):
    you = visit(host.url + "play?new=1&kind=biblical")
    deck = you.download("Example to edit", tmp_path)
    you.upload("use_cards", deck)
    you.page.fill("[data-field=name0]", "North-East")
    you.page.select_option("[data-field=who1]", "person")

    def is_as_left():
        you.sees(deck.name)
        expect(you.page.locator("[data-field=name0]")).to_have_value("North-East")
        expect(you.page.locator("[data-field=who1]")).to_have_value("person")

    you.page.reload()
    is_as_left()
    you.button("Start")
    you.page.go_back()
    is_as_left()

    you.page.goto(host.url + "replay?sample=biblical-close-race&step=9")
    you.press("[data-act=edit]")
    you.page.fill("textarea", "Half a")
    for _ in range(2):
        you.page.reload()
        expect(you.page.locator("textarea")).to_have_value("Half a")
    you.button("Cancel")
    assert "Half a" not in you.page.evaluate(KEPT)
