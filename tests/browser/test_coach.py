import pytest
from playwright.sync_api import expect

from tests.browser.layout import LAPTOP, PHONE, SMALL_PHONE, TASK, Screen, sweep
from tests.driver import Driver
from tests.made import FOUR
from tests.pages.test_coach import picks_for, playing

SHORT_PHONE = (360, 640)
PHONES = (SMALL_PHONE, SHORT_PHONE, PHONE)
CARD_TURN = 22  # with a long prompt, and a long reason against the worst card
# The laws ask only for the middle of a control.
CUT_OFF = """(task) => [...document.querySelectorAll(task)].filter((el) => {
  const { x, width, bottom } = el.getBoundingClientRect();
  const top = document.elementFromPoint(x + width / 2, bottom - 1);
  return !top || top.closest(".pp-verdict") !== el.closest(".pp-verdict");
}).map((el) => el.textContent)"""


@pytest.fixture
def screen(browser):
    page = browser.new_page(reduced_motion="reduce")
    yield Screen(page)
    page.close()


def broken(screen, page, task, sizes=(*PHONES, LAPTOP)):
    screen.show(page)
    assert all(screen.page.locator(part).count() for part in task.split(", "))
    found = []
    for size in sizes:
        found += sweep(screen.page, [size], f"{TASK}, {task}")
        found += [f"{size} cut off: {each}" for each in screen.page.evaluate(CUT_OFF, task)]
    return found


@pytest.mark.parametrize("steps", [1, CARD_TURN])
def test_a_phone_shows_the_odds_and_a_blunder_beside_the_hand(screen, steps):
    page = playing(steps, "teaching")
    assert broken(screen, page, ".sv-odds small, [data-act=hint], [data-act=take_back]") == []
    worst = page.page.seat.adviser.hints(page.page.table.decision(0))[-1]
    page.pick(*picks_for(str(worst.move))).wait()
    assert broken(screen, page, ".sv-hand .sv-card, .pp-verdict p, [data-act=insist]") == []
    assert screen.page.locator(".lifted").count() == (steps == CARD_TURN)


@pytest.mark.parametrize(("number", "answer"), [(1, "B11"), (11, "2 3 1 1")])
def test_a_solved_puzzle_and_how_it_goes_on_need_no_scrolling(screen, number, answer):
    page = Driver(f"learn?puzzle={number}").pick(*picks_for(answer))
    assert broken(screen, page, "[data-act=watch], .sv-prophecy:has(i)", [SHORT_PHONE]) == []
    assert sweep(screen.page, [PHONE, LAPTOP], "[data-act=watch], .sv-prophecy, .sv-hand") == []
    assert broken(screen, page.click("watch").wait(), "[data-act=watch], .sv-goes-on th") == []


def test_odds_hints_and_a_retry_in_play(server, visit):
    you = visit(server.url + "play?new=1")
    you.page.get_by_label("Who plays seat 2").select_option("expert")
    you.button("Start")
    you.choose("Coach", "Also stop blunders")
    you.pick("cube:4")  # the page answers while the coach is still loading
    you.page.wait_for_selector(".sv-odds", timeout=120_000)
    you.button("Hint")
    expect(you.page.locator(".sv-reading .sv-card")).to_have_count(10)
    before = you.page.locator(".sv-odds").text_content()
    you.pick(*["cube:4"] * 6)
    expect(you.page.locator(".sv-odds")).not_to_have_text(before)
    you.pick("seal")
    you.button("Play it anyway")
    you.page.wait_for_selector(".legal")


def test_a_review_is_charted_retried_and_exported(host, visit, tmp_path):
    you = visit(host.url + "replay")
    first_round = FOUR.partition("2,bid")[0].encode()
    you.upload("upload", {"name": "round.csv", "mimeType": "text/csv", "buffer": first_round})
    you.key("End")
    you.button("Review West")
    expect(you.page.locator("[data-chart=review3-1] .mark-line path")).to_have_count(
        4, timeout=120_000
    )
    you.page.locator("[data-id=review3] > summary").click()
    you.key("ArrowLeft")  # what was unfolded stays so
    expect(you.page.locator("[data-chart=review3] .mark-line path")).to_have_count(4)
    friend = visit(you.download("Share as one web page", tmp_path).as_uri(), 360, 740)
    friend.page.locator("#page .pp-moments [data-act=seek]").first.tap()
    friend.sees("is a mistake", "#page")
    expect(friend.page.locator("#page .pp-prompt")).to_be_in_viewport()
    friend.page.reload()
    friend.sees("is a mistake", "#page")
    expect(friend.page.locator("#page [data-chart=review3-1] svg")).to_have_count(1)
    assert friend.fits()
    you.button("Learn from your mistakes")
    you.button("Show the answer")
    you.button("Watch how it goes on")
    you.page.wait_for_selector(".sv-goes-on")
