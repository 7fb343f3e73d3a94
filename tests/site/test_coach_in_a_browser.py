from playwright.sync_api import expect

from prophecies.api import reviews
from prophecies.files import links
from prophecies.kit.stamps import REVIEWS
from tests.made import bot_game, cut, read
from tests.site.test_in_a_browser import go

REFUSED = """Object.defineProperty(navigator, "serviceWorker", {
  get() { throw new DOMException("Storage is blocked.", "SecurityError"); },
});"""


def test_one_file_gives_hints_and_the_installed_coachs_review(built, visit, tmp_path):
    you = visit(f"{built.file.as_uri()}#/play?new=1", 390, 800)
    you.press("[data-act=start]")
    expect(you.page.get_by_text("bid sealed")).to_have_count(3)
    assert len(you.page.workers) == 1  # easy bots need no thinker
    you.choose("Coach", "Odds and hints")
    you.button("Hint")
    expect(you.page.locator(".sv-reading .sv-card")).to_have_count(10)
    you.button("another")
    you.button("Watch both")
    expect(you.page.locator(".sv-goes-on")).to_have_count(2)
    assert len(you.page.workers) == 2

    record = cut(bot_game(3), 12)
    go(you, f"replay?link={links.packed(record)}")
    you.button("Review North")
    you.sees("mistake", "#screen")
    saved = read(you.download("Record", tmp_path).read_bytes()).record
    assert saved.notes.annotations[REVIEWS] == {"0": reviews.review(record, 0)}


def test_taps_go_on_while_the_coach_loads_and_a_bot_waits_for_the_network(site, visit):
    you, held = visit("about:blank"), []
    you.context.add_init_script(REFUSED)
    you.context.route("**/numpy.zip-*", lambda route: held.append(route))
    you.page.goto(f"{site}#/play?new=1")
    you.page.get_by_label("Who plays seat 2").select_option("expert")
    assert held == []
    with you.page.expect_request("**/numpy.zip-*"):
        you.press("[data-act=start]")
    you.pick(*["cube:1"] * 7, "seal")
    held.pop().abort()
    you.context.unroute("**/numpy.zip-*")
    you.sees("could not be loaded", "#screen")
    you.page.wait_for_selector(".legal")
    assert "at random" not in you.page.inner_text("#screen")
