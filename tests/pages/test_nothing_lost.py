"""Open hands, notes that are undone or left out, and a loaded game's own bots."""

import pytest

import prophecies
from prophecies import catalog, cli
from prophecies.api.game import record_of
from prophecies.core.rules import Audience
from prophecies.records import storage
from prophecies.records.notes import is_earlier
from tests.driver import Driver

BID = [*["cube:1"] * 7, "seal"]


def test_open_hands_show_no_sealed_bid_and_promise_no_cover():
    page = Driver("play?new=1").click("start", who1="person", **{"option:open_hands": "1"})
    table = page.page.table
    page.pick(*BID).pick(*BID).act("tick", page.frame["tick"][1])
    while len(table.awaited) == 2:
        page.act("tick", page.frame["tick"][1])
    assert len(table.look(Audience.ALL).sealed) == 3
    seen = table.look(page.page.viewer)
    assert (seen.sealed, len(seen.hands)) == ({}, 4)
    assert "covered" not in page.text
    page.click("replay")
    for viewer in ("0", "public"):
        assert "all hands, which are open" in page.act("watch_as", viewer).text


@pytest.mark.parametrize("kind", catalog.GAMES)
def test_undo_keeps_notes_on_the_game_as_it_was(kind):
    game = prophecies.new_game(3, game=kind, seed=1)
    for text in ("First", "Second"):
        game.play(game.moves()[0])
        game.comment(text)
    game.undo()
    game.undo()
    record = record_of(game)
    earlier = filter(is_earlier, record.all_notes[-1].lines)
    assert {event.notes.comment for line in earlier for event in line} >= {"First", "Second"}
    assert prophecies.loads(storage.dumps(record).decode()).steps == game.steps


def test_a_one_seat_export_has_comments_only_when_asked(tmp_path):
    game = prophecies.new_game(3, seed=1)
    game.comment("East is void")
    game.save(record := tmp_path / "game.json")
    game.save(tmp_path / "all.html")
    for name, notes in {"seat": None, "seat with": True, "seat without": False}.items():
        game.save(tmp_path / f"{name}.html", "North", notes=notes)
    for name, flags in {"to": [], "to with": ["--notes"], "to without": ["--no-notes"]}.items():
        files = str(record), str(tmp_path / f"{name}.html")
        assert cli.main(["convert", *files, "--player", "North", *flags]) == 0
    telling = {p.stem for p in tmp_path.glob("*.html") if b"East is void" in p.read_bytes()}
    assert telling == {"all", "seat with", "to with"}
    assert game.position().comment == "East is void"


def test_a_loaded_game_gets_its_bot_back(tmp_path):
    bot, path = tmp_path / "east.py", tmp_path / "game.json"
    bot.write_text("def bid(view): return (3, 2, 2)\ndef play(view): return view.legal[0]")
    prophecies.new_game(3, bots={"East": bot, "South": "easy"}, seed=1).save(path)
    alone = Driver(prophecies.play(prophecies.load(path))).pick(*BID).wait()
    if alone.page.table.awaited == (0,):
        alone.pick(alone.page.game.moves()[0]).wait()
    assert "waits for the bot" in alone.notice and "east.py" in alone.notice
    game = prophecies.load(path)
    page = Driver(prophecies.play(game, bots=[bot])).pick(*BID).wait()
    page.pick(game.moves()[0]).wait()
    assert game.awaited == (0,) and len(game.view("East").hand) < 10
