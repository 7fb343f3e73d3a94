from playwright.sync_api import expect

from tests.made import FOUR


def test_odds_hints_and_a_retry_in_play(server, visit):
    you = visit(server.url + "play?new=1")
    you.page.get_by_label("Who plays seat 2").select_option("expert")
    you.button("Start")
    you.choose("Coach", "Also stop blunders")
    you.pick("cube:4")  # the page answers while the coach is still loading
    you.page.wait_for_selector(".sv-odds", timeout=120_000)
    you.button("Hint")
    assert you.count(".pp-hints li") == 3
    before = you.page.locator(".sv-odds").inner_text()
    you.pick(*["cube:4"] * 6)
    assert you.page.locator(".sv-odds").inner_text() != before
    you.pick("seal")
    you.button("Play it anyway")
    you.page.wait_for_selector(".legal")


def test_a_review_is_charted_retried_and_exported(server, visit, tmp_path):
    you = visit(server.url + "replay")
    first_round = FOUR.partition("2,bid")[0].encode()
    you.upload("upload", {"name": "round.csv", "mimeType": "text/csv", "buffer": first_round})
    you.key("End")
    you.button("Review West")
    expect(you.page.locator("[data-chart=review3] .mark-line path")).to_have_count(
        4, timeout=120_000
    )
    expect(you.page.locator("[data-chart=review3-1] .mark-line path")).to_have_count(4)
    friend = visit(you.download("Share as one web page", tmp_path).as_uri(), 360, 740)
    friend.page.locator("#page .pp-review [data-act=seek]").first.tap()
    friend.sees("is a mistake", "#page")
    expect(friend.page.locator("#page [data-chart=review3] svg")).to_have_count(1)
    assert friend.fits()
    you.button("Learn from your mistakes")
    you.button("Show the answer")
    you.button("Watch how it goes on")
    you.page.wait_for_selector(".sv-goes-on")
