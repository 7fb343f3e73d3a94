from playwright.sync_api import expect

import prophecies
from tests.browser.layout import Screen, faults
from tests.driver import Driver
from tests.games.biblical.test_decks import FIXTURES

MOVE = ".bb-actions .main"
NEXT = ".pp-recap, button.bb-card.legal:visible, .bb-actions button:not(:text-is('I have none'))"


def test_a_whole_game_is_played_by_tapping_then_quizzed_and_replayed(host, visit, tmp_path):
    host.hurries = True
    you = visit(host.url + "play?new=1&kind=biblical", 320, 640)
    doubtful = (FIXTURES / "own-pairs.csv").read_text("utf-8").replace("Isaiah,", "Исаия,")
    file = {"name": "a.csv", "mimeType": "text/csv", "buffer": doubtful.encode("cp1251")}
    for _ in range(2):
        you.page.evaluate("scrollTo(0, 0)")
        you.upload("use_cards", file)
        assert faults(you.page, "[data-act=encoding]") == []
    you.page.evaluate("scrollTo(0, 0)")
    start, question = (you.page.locator(s).bounding_box() for s in (".pp-start", ".pp-alert"))
    assert start["y"] >= question["y"] + question["height"]
    you.page.locator(".pp-start").dispatch_event("click")  # with no scrolling of Playwright's own
    you.page.wait_for_selector(".pp-notice")
    assert faults(you.page, "[data-act=encoding]") == []
    you.upload("use_cards", FIXTURES / "own-pairs.csv")  # a small deck makes a short game
    you.page.get_by_label("Prophecies to win").select_option("2")
    you.button("Start")
    you.choose("Bots' pace", "Fast")
    pairs_shown = 0
    while you.page.wait_for_selector(NEXT) and not you.count(".bb-met"):
        assert you.fits()
        if you.count(".pp-recap"):
            pairs_shown += you.count(".pp-recap .bb-spread")
            you.button("Go on")
        else:
            choices = (MOVE, ".bb-card.legal", ".bb-actions button")
            you.press(next(filter(you.count, choices)))
    game = prophecies.load(you.download("Download", tmp_path))
    pairs_shown += you.count(".bb-met [open] .bb-spread")
    assert game.finished and pairs_shown == sum(game.result()["totals"])
    verdict = you.page.locator(".pp-recap h2").inner_text()
    you.button("Take the quiz")
    while you.count(".pp-choice"):
        for number in range(1, you.count(".pp-choice") + 1):
            if you.count(".pp-choice:enabled"):
                you.pick(f"choice:{number}")
        you.button("Next")
    you.sees("Well done")
    you.button("Done")
    you.button("Replay it")
    you.key("End")
    you.sees(verdict, ".pp-recap")
    expect(you.page.locator("[data-chart=progress] .mark-line path")).to_have_count(2)


def test_a_lesson_is_passed_with_the_keyboard(host, visit):
    you = visit(host.url + "learn?kind=biblical&step=2")
    you.page.locator(".bb-card.legal").first.focus()
    you.key("Enter")
    you.sees("a virgin shall conceive", ".bb-shown")
    you.page.locator(MOVE).focus()
    you.key("Enter")
    you.sees("It waits there", ".pp-verdict")


def test_topics_are_shown_whole(visit):
    page = visit("about:blank").page
    Screen(page).show(Driver("replay?sample=biblical-wandering-daniel").act("seek", 100))
    for width in (320, 1280):
        page.set_viewport_size({"width": width, "height": 720})
        topics = page.locator(".bb-attached .bb-chip > span:visible")
        hidden = topics.evaluate_all("all => all.map(el => el.scrollWidth - el.clientWidth)")
        assert set(hidden) == {0}


def test_letters_that_stand_for_cards_have_a_key(visit):
    page = visit("about:blank").page
    Screen(page).show(Driver("replay?sample=biblical-wandering-daniel").act("seek", 100))
    expect(page.locator(".bb-key")).to_be_hidden()
    page.set_viewport_size({"width": 320, "height": 640})
    expect(page.locator(".bb-key > :visible")).to_have_text(
        ["Pprophecy", "Ffulfillment", "Tap to read"]
    )


def test_an_exported_game_steps_and_its_verses_can_be_read_with_no_server(visit, tmp_path):
    prophecies.sample("biblical-wandering-daniel").save(tmp_path / "game.html")
    you = visit((tmp_path / "game.html").as_uri())
    you.sees("Bots played this game", "#page")
    you.page.keyboard.press("End")
    you.sees("North wins", "#page .pp-recap")
    you.page.locator("#page .bb-lamp.lit").first.focus()
    expect(you.page.locator(".bb-peek:visible")).to_contain_text("there shall be no end")
    expect(you.page.locator("#page [data-chart=progress] .mark-line path")).to_have_count(3)
