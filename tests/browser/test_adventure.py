"""The adventure game in a real browser."""

import json

from playwright.sync_api import expect

import prophecies
from prophecies.games.adventure.engine.actions import destination
from prophecies.games.adventure.kit import KIT
from tests.browser.layout import Screen
from tests.driver import Driver


def weaken_the_guardians(path):
    """A record carries its cards, so this makes a game of minutes into one of a few rounds."""
    record = json.loads(path.read_text("utf-8"))
    for kind in ("lesser", "greater"):
        record["content"][kind] = {name: {"strength": 1} for name in record["content"][kind]}
    path.write_text(json.dumps(record), "utf-8")


def click_the_hint(you, game):
    view = game.view(0)
    move = KIT.bots.hints(view, game.players)[0].move
    if not you.count(f'[data-arg="{move}"]'):
        you.pick(f"space:{destination(view.world.heroes[0], move)}")
        if not you.count("[data-arg=back]"):
            return
    you.pick(move if you.count(f'[data-arg="{move}"]') else "back")


def test_a_short_game_is_played_by_clicking_and_then_replayed(host, visit, home):
    host.hurries = True
    you = visit(host.url)
    you.page.get_by_label(f"Play: {KIT.title}", exact=True).click()
    you.button("2 players")
    you.page.get_by_label("Artifacts to win").select_option("1")
    you.page.get_by_label("Who plays seat 2").select_option("random")
    you.button("Start")
    you.choose("Bots' pace", "Fast")
    you.sees("Keep one character")
    (saved,) = (home / "games").glob("*.json")
    you.page.wait_for_function("location.search.includes('pace=fast')")
    address = you.page.url
    you.page.goto("about:blank")
    weaken_the_guardians(saved)
    you.page.goto(address)
    while you.page.wait_for_selector("[data-act=pick], [data-act=resume], .pp-recap"):
        game = prophecies.load(saved)
        if game.finished:
            break
        if you.count("[data-act=resume]"):
            you.button("Go on")
        elif len(game.moves(0)) > 1 and you.count("[data-act=pick]"):
            click_the_hint(you, game)
    verdict = f"{game.players[game.winners[0]]} wins"
    you.sees(verdict, ".pp-recap")
    expect(you.page.locator("[data-chart=growth] .mark-line path")).to_have_count(2)
    you.button("Replay it")
    you.sees("Draft 1 of 3")
    you.key("PageDown")
    expect(you.page.locator(".av-die")).to_have_count(2)
    you.key("End")
    you.sees(verdict, ".pp-recap")


def test_the_tutorial_is_tapped_on_a_phone(host, visit):
    you = visit(host.url + "learn?kind=adventure&step=4", 360, 740)
    you.pick("space:3")
    you.sees("win 72.2% (26 in 36)")
    assert you.fits()
    you.pick("fight ash-wolf strength")
    you.sees("9 beats 8", ".pp-verdict")


def test_a_replay_on_a_phone_tells_each_step_in_view_and_unfolds_the_sheets(visit):
    page = visit("about:blank", 390, 720).page
    Screen(page).show(Driver("replay?sample=adventure-final-battle").act("seek", 500))
    news, bar = (page.locator(part).bounding_box() for part in (".pp-news", ".pp-transport"))
    assert news["y"] + news["height"] < bar["y"]
    expect(page.locator(".av-sheet:visible")).to_have_count(0)
    page.get_by_label("Show the sheets and the cards").check()
    expect(page.locator(".av-sheet:visible")).to_have_count(3)


def test_a_whole_game_as_one_web_page(visit, tmp_path):
    game = prophecies.sample("adventure-final-battle")
    game.save(tmp_path / "game.html")
    assert "application/gzip" in (tmp_path / "game.html").read_text("utf-8")
    you = visit((tmp_path / "game.html").as_uri())
    you.sees("Draft 1 of 3", "#page")
    you.page.keyboard.press("PageDown")
    expect(you.page.locator("#page .av-die")).to_have_count(2)
    you.page.keyboard.press("End")
    you.sees(f"{game.players[game.winners[0]]} wins", "#page .pp-recap")
    expect(you.page.locator("#page [data-chart=artifacts] .mark-line path")).to_have_count(3)
