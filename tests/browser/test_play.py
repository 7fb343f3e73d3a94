from playwright.sync_api import expect

import prophecies
from tests.harness import Server, until

BID = ["cube:1", "cube:1", "cube:2", "cube:2", "cube:3", "cube:3", "cube:3", "seal"]


def board(you):
    return you.page.locator("[data-board]").aria_snapshot()


def test_a_whole_game_is_played_by_clicking_and_then_replayed(host, visit, tmp_path):
    host.hurries = True
    you = visit(host.url + "play?new=1")
    you.page.get_by_label("Name of player 1").fill("<i>Centre</i>")
    you.button("Start")
    you.choose("Bots' pace", "Fast")
    told_why = False
    while you.page.wait_for_selector(".legal, .sv-drop, .pp-recap") and not you.count(".sv-final"):
        if you.count(".sv-drop"):
            you.pick(*BID)
        elif you.count(".pp-recap"):
            you.sees("cube", ".pp-recap")
            you.button("Next round")
        elif you.count(".barred") and not told_why:
            you.press(".barred")
            you.sees("must play it", ".pp-notice")
            told_why = True
        else:
            you.press(".legal")
    assert told_why
    expect(you.page.locator("[data-chart=progress] .mark-line path")).to_have_count(4)
    game = prophecies.load(you.download("Download", tmp_path))
    assert game.finished and game.players[0] == "<i>Centre</i>"
    verdict = you.page.locator(".pp-recap h2").inner_text()
    you.button("Replay it")
    you.sees("Round 1 · bids")
    you.key("End")
    you.page.reload()
    you.sees(verdict, ".pp-recap")


def test_keyboard_play_survives_a_reload_and_a_killed_server_and_leaves_no_kernel(visit, tmp_path):
    with Server("serve", "--port", "0", "--no-browser", home=tmp_path) as first:
        you = visit(first.url + "play")
        you.page.get_by_label("Name of player 1").focus()
        you.key("Enter", *"11223344", "Backspace", "4", "s")
        for _ in range(2):
            expect(you.page.locator(".legal:focus")).to_have_count(1)
            you.key("Enter")
        you.page.wait_for_selector(".legal")
        before, (kernel,) = board(you), first.kernels()
        you.page.reload()
        you.page.wait_for_selector(".legal")
        assert board(you) == before
        until(lambda: kernel not in first.kernels())  # sooner than culling would
        first.stop(kill=True)
        you.sees("The server cannot be reached", ".pp-notice")
        you.page.locator(".legal").first.click()
        you.sees("That was not done", ".pp-notice")
        assert board(you) == before and you.count(".legal[data-fly]") == you.count(".legal")
    with Server("serve", "--port", first.port, "--no-browser", home=tmp_path) as second:
        with you.page.expect_navigation():
            you.page.get_by_role("button", name="Reload").click()
        you.page.wait_for_selector(".legal")
        assert board(you) == before
        you.button("Take back")
        expect(you.page.locator(".sv-hand .sv-card")).to_have_count(9)
        you.page.close(run_before_unload=True)
        until(lambda: not second.kernels())
        assert len(second.log.read_text().splitlines()) == 1  # the old tab left no trace


def test_three_people_share_a_phone(host, visit):
    you = visit(host.url + "play?new=1", 360, 740)
    you.button("3 players")
    for seat in (2, 3):
        you.page.get_by_label(f"Who plays seat {seat}").select_option("person")
    you.button("Start")
    for name in ("North", "East", "South"):
        assert you.count(".sv-card") == 0 == you.count(".sv-prophecy .pp-cube")
        you.button(f"I am {name}: show my hand")
        assert you.count(".sv-hand .sv-card") == 10 and you.fits()
        you.pick(*BID)
    # Of the 21 cubes, the 9 on one place are shown as a cube and a number for each player.
    assert you.count(".sv-prophecy > div > .pp-cube") == 12
    assert you.page.locator(".sv-prophecy .many span").all_text_contents() == ["N3", "E3", "S3"]
