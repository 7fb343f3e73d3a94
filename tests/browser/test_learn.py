from tests.answers import TUTORIAL


def test_a_newcomer_on_a_phone_goes_from_the_front_page_through_the_tutorial(server, visit):
    you = visit(server.url, 360, 740)
    assert you.fits()
    you.page.locator(".pp-door", has_text="Learn").tap()
    you.pick("choice:2")
    you.sees("under the number 5", ".pp-verdict")
    for picks in TUTORIAL:
        you.pick(*picks.split())
        assert you.fits()
        you.button("Next")
    you.pick(*["cube:1", "cube:1", "cube:2", "cube:2", "cube:3", "cube:3", "cube:4", "seal"])
    while you.page.wait_for_selector(".legal, .pp-recap") and not you.count(".pp-recap"):
        you.press(".legal")
    you.button("Next")
    you.sees("You passed 17 of 17 steps")
    you.button("Play a game")
    you.sees("New game")
