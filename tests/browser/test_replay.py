import shutil
from dataclasses import replace
from itertools import islice

from playwright.sync_api import expect

import prophecies
from prophecies.core.events import Notes
from prophecies.files import formats, saving
from tests.answers import taps
from tests.made import AWKWARD_NAMES, EXPECTED, SHEETS, bot_game


def click_trick(you, trick):
    band = you.page.locator("[data-chart=progress] .mark-rect path").nth(trick)
    band.click(position={"x": 4, "y": 30}, force=True)


def test_a_sample_is_stepped_by_button_key_slider_chart_and_autoplay(host, visit):
    you = visit(host.url + "replay")
    you.page.get_by_text("The later nine").click()
    you.button("Next trick")
    you.sees("South's hand is weak")
    you.key("ArrowRight", "Shift+ArrowRight")
    you.sees("after trick 1", ".pp-prompt")
    expect(you.page.locator(".pp-chart svg")).to_have_count(3)
    expect(you.page.locator("[data-chart=progress] .role-mark.mark-symbol path")).to_have_count(8)
    click_trick(you, 6)
    you.sees("Which card would you lead?")
    expect(you.page.locator("[data-chart=progress] .role-mark.mark-symbol path")).to_have_count(28)
    you.choose("Watch", "As a spectator")
    assert you.count(".sv-dock .sv-card") == 0
    you.page.get_by_role("slider").fill("6")
    you.sees("Round 1 · trick 1", ".pp-prompt")
    you.button("Autoplay")
    you.sees("after trick 1", ".pp-prompt")
    you.page.go_back()
    you.sees("Replay a game")


def test_a_sheet_is_uploaded_studied_and_shared(server, visit, tmp_path):
    you = visit(server.url + "replay")
    you.upload("upload", {"name": "big.csv", "mimeType": "text/csv", "buffer": b" " * 12_000_000})
    you.sees("big.csv: The file is larger than the limit")
    you.upload("upload", SHEETS / "broken/missed-follow.csv")
    you.sees("2 slips found")
    you.button("Other games")
    you.upload("upload", SHEETS / "clean/own-hand-only.csv")
    you.button("Next trick")
    you.key("c")  # with the focus on another button
    you.page.keyboard.type("A bold bid, what now?")
    you.button("Save comment")
    you.button("What if…")
    you.sees("guessed deal")
    you.pick("B4")
    you.button("Bots play on")
    you.page.wait_for_selector(".sv-slot .sv-card")
    you.button("Done")
    you.button("Back to the game")
    you.button("Guess the move")
    you.press("[data-act=begin][data-arg='0']")
    you.pick("B5")
    you.sees("You chose Blue 5, and North chose Blue 2")
    you.button("Done")
    record = formats.read_file(you.download("Record", tmp_path)).require_no_slips("download")
    assert record.events[4].notes.comment == "A bold bid, what now?"
    assert record.events[4].notes.lines[0][1].move == "B4"
    assert record.events[7].notes.annotations == {"guess": "B5"}

    friend = visit(you.download("Share with comments", tmp_path).as_uri(), 360, 740)
    friend.sees("as North saw it")
    friend.page.get_by_label("Next trick").tap()
    friend.sees("A bold bid", "#page")
    expect(friend.page.locator("#page .pp-comment")).to_be_in_viewport(ratio=1)
    assert friend.count("#page .sv-dock .sv-card") == 10 and friend.fits()


def test_a_game_is_tapped_in_on_a_phone(host, visit, tmp_path):
    name = "clean/joint-finish.csv"
    picks = taps((SHEETS / name).read_text())
    you = visit(host.url + "replay", 360, 740)
    you.button("Tap a game in")
    you.button("Begin")
    you.pick(*islice(picks, 30))
    assert you.fits()
    you.press(".sv-deck button")
    you.button("Undo")
    you.page.reload()
    you.pick(*picks)
    you.sees("East wins with 7 points")
    assert prophecies.load(you.download("Download CSV", tmp_path)).result() == EXPECTED[name]


def test_a_season_is_loaded_from_a_folder(host, visit, tmp_path):
    folder = tmp_path / "season"
    folder.mkdir()
    for name in ("clean/four-players.csv", "messy/excel-unicode.txt", "broken/card-twice.csv"):
        shutil.copy(SHEETS / name, folder)
    you = visit(host.url + "replay")
    you.upload("season", folder)
    you.sees("A season of 2 games")
    you.sees("card-twice.csv: row 3")
    for chart in ("standings", "bid_accuracy"):
        you.sees("東京", f"[data-chart={chart}]")


def test_the_blank_sheet_and_the_rules_print_on_a_page_each(host, visit, tmp_path):
    you = visit(host.url + "replay")
    paper = visit(you.download("Blank score sheet", tmp_path).as_uri())
    paper.sees("Our own rulings")
    for size in ("A4", "Letter"):
        assert paper.page.pdf(format=size).count(b"/Type /Page\n") == 2


def test_an_export_steps_charts_and_prints_with_names_as_text(visit, tmp_path):
    attack = "</script><script>throw 1</script><img src=x onerror='throw 2'>"
    record = replace(bot_game(names=tuple(AWKWARD_NAMES)), title=attack)
    path = tmp_path / "game.html"
    path.write_bytes(saving.written(record.annotated((), 5, lambda _: Notes(attack)), ".html"))
    you = visit(path.as_uri())
    (next_note := you.page.get_by_role("button", name="Next note")).click()
    you.sees(attack, "#page .pp-comment")
    expect(next_note).to_be_disabled()
    you.sees("=1+1", "#page [data-chart=progress]")
    click_trick(you, 3)
    you.sees("after trick 3", ".pp-prompt")
    assert you.count("img") == 0
    you.page.emulate_media(media="print")
    expect(you.page.locator(".pp-paper .pp-chart svg").last).to_be_visible()
    expect(you.page.locator(".pp-transport")).to_be_hidden()
