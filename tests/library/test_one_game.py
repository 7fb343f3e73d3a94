"""A game keeps one identity and its notes, however it is continued, corrected or reopened."""

import os
from dataclasses import replace
from datetime import datetime
from itertools import islice

import pytest

import prophecies
from prophecies import RecordError, catalog
from prophecies.api.game import record_of
from prophecies.core.events import Notes
from prophecies.files import formats, saving
from prophecies.library import saved as saved_module
from prophecies.pages.replay.tiles import AT_A_TIME
from prophecies.records import disk, storage
from prophecies.records.notes import is_earlier
from prophecies.records.record import bare
from tests.answers import taps
from tests.driver import Driver
from tests.library.common import (
    bot_line,
    comment,
    comments,
    own_move,
    play_on,
    shown,
    tiles,
    upload,
    whole_game,
)
from tests.made import FOUR, SHEETS, bot_game, cut
from tests.shelf import saved_games, stored

TO_FIRST_CARD = 1 + 10 + 12
BID = [*["cube:1"] * 7, "seal"]


def tapped_in():
    picks = taps(FOUR)
    entry = Driver("replay?enter=1").click("start").pick(*islice(picks, TO_FIRST_CARD + 12))
    return entry, picks, f"replay?game={entry.page.saved.key}"


def test_a_comment_stays_when_more_is_tapped_in():
    entry, picks, address = tapped_in()
    comment(comment(Driver(address), "On the deal", 1), "A soft lead", 6)
    entry.pick(*islice(picks, 60))
    assert "On the deal" in Driver(address + "&step=1").text
    page = Driver(address + "&step=6")
    assert "A soft lead" in page.text and "as it was" not in page.text and tiles() == 1


def test_a_note_follows_its_card_through_a_correction_or_stays_in_view():
    entry, _, address = tapped_in()
    comment(comment(Driver(address), "A soft lead", 6), "North ducks", 11)
    entry.pick("cell:card:1:2", "put:B4")
    page = Driver(address + "&step=11")
    assert page.page.study.line.notes(11).comment == "North ducks"
    assert "1 note on the game as it was" in page.text
    assert "South: Blue 8 A soft lead" in page.text
    assert "1 note on changed moves" in Driver("replay").text
    comment(page, "Written meanwhile", 2)
    assert "South plays Blue 8" in page.click("show_earlier", "0 0 6").reloaded().text
    entry.click("undo")
    page = Driver(address + "&step=6")
    assert page.page.study.line.notes(6).comment == "A soft lead" and "as it was" not in page.text

    entry.pick("cell:card:1:2", "put:B4")
    page = Driver(address + "&step=6").click("move_here", "0 0 6").reloaded()
    assert page.page.study.line.notes(6).comment == "A soft lead"
    assert not page.page.study.record.has_side_lines


def test_a_house_rule_that_would_end_the_game_before_a_note_is_refused():
    page = comment(comment(upload(FOUR), "Early", 6), "Late", 100)
    entry = page.reloaded().click("mend")
    assert entry.act("house_rule", "rounds:1").notice
    assert page.reloaded().page.study.record == page.page.study.record
    comment(page, "")
    assert not entry.act("house_rule", "rounds:1").notice
    record = page.reloaded().page.study.record
    assert (record.options, list(comments(record))) == ({"rounds": 1}, ["Early"])


def test_a_sheets_own_comment_can_be_changed_and_deleted():
    noted = formats.read(FOUR.encode()).record.annotated((), 9, lambda _: Notes("From paper"))
    page = upload(saving.written(noted, ".csv"))
    assert "From paper" in page.act("seek", 9).text
    assert comment(page, "Retyped").reloaded().page.study.line.notes(9).comment == "Retyped"
    page.reloaded().click("mend").act("house_rule", "target:10")
    assert list(comments(page.reloaded().page.study.record)) == ["Retyped"]
    comment(page, "").reloaded().click("mend").act("house_rule", "target:7")
    assert list(comments(upload(saving.written(noted, ".csv")).page.study.record)) == []


@pytest.mark.parametrize("kind", catalog.GAMES)
def test_notes_on_a_game_under_way_hold_no_secret_and_outlast_its_end(kind):
    whole = whole_game(kind)
    dealt = next(n for n, event in enumerate(whole.events, 1) if event.seat is None)
    step = own_move(whole, dealt + 4)
    part = cut(whole, step)
    saved = stored(part)
    address = f"replay?game={saved.key}"
    page = Driver(address)
    last = page.page.study.line.last
    bot_line(comment(page, "Was that wise?", last).act("seek", last - 1))
    seen = page.reloaded().page.study.record
    assert bare(saved.stored().record.events) == part.events != bare(seen.events)
    assert bare(seen.events) == shown(part).events and seen.has_side_lines
    download = Driver(f"play?game={saved.key}").click("download").downloads[0][1]
    assert formats.read(download).record == page.page.study.record

    play_on(saved, whole)
    page = comment(Driver(address), "Afterwards", len(whole.events))
    record = formats.read_file(saved.path).require_no_slips("finished")
    assert [event.move for event in record.events] == [event.move for event in whole.events]
    assert record.events[step - 1].notes.comment == "Was that wise?" and record.has_side_lines
    assert list(saved.path.parent.iterdir()) == [saved.path] and tiles(kind) == 1


@pytest.mark.parametrize("kind", catalog.GAMES)
def test_a_note_on_a_move_taken_back_stays_in_view(kind):
    whole = whole_game(kind)
    saved = stored(cut(whole, own_move(whole, 8)))
    play = Driver(f"play?game={saved.key}")
    comment(Driver(f"replay?game={saved.key}"), "A slip of the finger", 999)
    assert play.click("take_back").notice == ""
    page = Driver(f"replay?game={saved.key}")
    assert "1 note on the game as it was" in page.text and "A slip of the finger" in page.text


def test_a_notebooks_game_is_one_tile_and_keeps_a_note_that_is_taken_back():
    game = prophecies.new_game(3, bots={1: "easy", 2: "easy"}, seed=1)
    play, replay = Driver(prophecies.play(game)), Driver(prophecies.replay(game))
    comment(replay, "First look", 1)
    play.pick(*BID)
    bot_line(comment(replay, "Too bold", game.steps).act("seek", 1))
    play.click("take_back")
    assert "Too bold" in replay.text and "as it was" in replay.text
    assert (
        tiles() == 1 and prophecies.load(play.page.saved.path).position(1).comment == "First look"
    )
    seen = Driver(f"replay?game={play.page.saved.key}").page.study.record
    tried = [[not is_earlier(line) for _, line in r.side_lines()] for r in (seen, record_of(game))]
    assert not any(tried[0]) and any(tried[1])  # it was tried with all hands open


def test_a_what_if_goes_on_where_it_was_when_a_cell_moves_the_replay():
    game = prophecies.load(SHEETS / "clean/four-players.csv")
    widget, moves = prophecies.replay(game, step=5), game.history
    page = Driver(widget).click("what_if").pick("B4")
    widget.step = 2
    page.pick("B9")
    (line,) = page.page.study.record.events[4].notes.lines
    assert [event.move for event in line] == ["B4", "B9"] and game.history == moves


def test_a_file_shown_in_a_notebook_is_kept_once_from_its_first_note():
    first, second = (Driver(prophecies.replay(SHEETS / "clean/four-players.csv")) for _ in "12")
    assert tiles() == 0
    comment(first, "One", 3), comment(second, "Two", 4)
    assert tiles() == 1 and "One" in second.reloaded().act("seek", 3).text


def test_a_comment_typed_while_the_game_ends_in_another_tab_is_kept():
    whole = whole_game("seven")
    saved = stored(cut(whole, 9))
    page = Driver(f"replay?game={saved.key}&step=7").click("edit")
    play_on(saved, whole)
    page.click("comment", comment="Meanwhile")
    game = prophecies.load(saved.path)
    assert game.finished and game.position(7).comment == "Meanwhile"


def test_notes_on_a_sample_do_not_put_it_in_the_standings():
    upload(FOUR)
    page = Driver("replay?sample=joint-finish&step=5").click("guess").click("begin", 0)
    page.pick(page.page.study.view.legal[0])
    comment(Driver(prophecies.replay(prophecies.sample("nobody-scores"))), "In a notebook")
    assert "A season of 1 game " in Driver("replay").click("own_season").text


def test_find_looks_in_titles_players_and_comments():
    for seed in range(1, 12):
        stored(bot_game(seed=seed))
    page = comment(upload(FOUR), 'A "soft" lead', 3)
    for words, count in {"seat": 0, "trick": 0, '"SOFT"': 1, "club n": 1, "west": 9}.items():
        found = Driver("replay").click("find", sought=words)
        assert len(found.offered("delete")) == count
    comment(page, "A hard lead")
    counts = [len(found.click("find", sought=w).offered("delete")) for w in ("hard", "soft")]
    assert counts == [1, 0]


def test_the_list_is_as_it_was_left_after_a_reload():
    for number in range(12):
        stored(replace(cut(bot_game(), 5), title=f"Evening {number}."))
    page = Driver("replay").click("show_more")
    assert "10 to 12 of 12" in page.reloaded().text and "10 to 12" in Driver("replay?older=9").text
    (name,) = page.click("find", sought="evening 7").reloaded().offered("delete")
    page.click("delete", name)
    assert Driver("replay").click("show_deleted", True).reloaded().offered("restore") == [name]


@pytest.mark.parametrize("kind", [*catalog.GAMES, "sheet", "sample"])
def test_the_only_comment_stays_deleted_when_another_tab_writes(kind):
    if kind in catalog.GAMES:
        first = Driver(f"replay?game={stored(cut(whole_game(kind), 12)).key}")
    else:
        first = upload(FOUR) if kind == "sheet" else Driver("replay?sample=joint-finish")
    second = comment(first, "Second thoughts", 5).reloaded()
    comment(first, "")
    comment(comment(second, "Elsewhere", 7), "Again", 8)
    line = first.reloaded().page.study.line
    assert [line.notes(step).comment for step in (5, 7, 8)] == ["", "Elsewhere", "Again"]


@pytest.mark.parametrize("kind", catalog.GAMES)
def test_a_deleted_side_line_comes_back_with_its_comments(kind):
    whole = whole_game(kind)
    page = upload(storage.dumps(whole)).act("seek", own_move(whole, 5) - 1)
    comment(bot_line(page), "Worth a try")
    before = page.page.study.record
    assert not page.click("delete_line").reloaded().page.study.record.has_side_lines
    assert page.act("seek", 1).click("restore_line").reloaded().page.study.record == before
    assert not page.offered("restore_line")


def test_new_game_offers_each_unfinished_game_and_the_bar_keeps_the_kind():
    names = [stored(cut(whole_game(kind), 3)).key for kind in ("adventure", "biblical")]
    stored(whole_game("seven"))
    page = Driver("replay").click("go", "play")
    offers = {address for address in page.offered("go") if "game=" in address}
    assert "New game" in page.text and offers == {f"play?game={name}" for name in names}
    assert 'href="/rules?kind=adventure"' in page.click("go", f"play?game={names[0]}").frame["html"]


def test_an_upload_is_titled_by_its_file_and_can_be_renamed_anywhere():
    page = upload(FOUR, "Club night #3 & tea.csv")
    name = page.page.study.source["game"]
    assert f"replay?game={name}" in Driver("replay").offered("go")
    assert "Club night #3 & tea Rename" in Driver(f"replay?game={name}").text
    page.click("rename").click("save_title", title="<Final>")
    shelf = Driver("replay")
    assert (
        "<Final> Rename N North 4 E East 4 S South 8 W West 11 Won by West From a file"
        in shelf.text
    )
    assert (
        "Semi"
        in shelf.click("rename", *shelf.offered("rename")).click("save_title", title="Semi").text
    )
    assert "Semi" in page.reloaded().text and tiles() == 1


@pytest.mark.parametrize("ending", [".csv", ".xlsx"])
def test_a_sheet_with_slips_is_kept_and_downloaded_whole(ending):
    content = (SHEETS / "broken/not-a-card.csv").read_bytes()
    page = comment(upload(content), "Before the slip", 3).reloaded()
    download = page.click("download", ending).downloads[0][1]
    cells = [[row.cells for row in formats.sheet_in(data)[2].rows] for data in (download, content)]
    width = len(cells[1][0])
    notes = [(n, cell) for n, row in enumerate(cells[0]) for cell in row[width:] if cell]
    assert notes == [(0, "Before the slip")]
    assert [row[:width] for row in cells[0]] == cells[1] and "1 slip" in Driver("replay").text
    page.click("mend").pick("put:G9")
    mended = Driver(f"replay?game={saved_games()[0].key}&step=3")
    assert "slip found" not in mended.text and "Before the slip" in mended.text and tiles() == 1


def test_a_season_outlasts_a_reload_with_its_spelling_and_what_it_left_out(monkeypatch):
    files = {"a.csv": FOUR.replace("North", "東京").encode("cp932"), "b.png": b""}
    page = Driver("replay").upload("season", files)
    assert "Which spelling" in page.reloaded().text
    assert page.click("encoding", "cp932").reloaded().text == page.text and "b.png" in page.text
    assert saved_games() == [] and "A season of 1 game " in page.text
    upload(FOUR)
    assert "Champion W West" in Driver("replay").click("own_season").reloaded().text
    monkeypatch.setattr("prophecies.pages.replay.season_files.KEPT", 0)
    Driver("replay").upload("season", {"c.csv": FOUR.encode()})
    assert "files again" in page.reloaded().notice


@pytest.mark.parametrize("kind", catalog.GAMES)
def test_a_side_lines_address_opens_it_after_the_game_goes_on(kind):
    whole = whole_game(kind)
    saved = stored(cut(whole, own_move(whole, 8)))
    page = Driver(f"replay?game={saved.key}")
    page.act("seek", page.page.study.line.last - 1)
    address = comment(bot_line(page), "Worth a try").frame["address"]
    play_on(saved, whole)
    page = Driver(address)
    assert "Worth a try" in page.text and page.notice == ""
    page.click("delete_line")
    assert "no longer here" in Driver(address).notice


def test_a_side_lines_address_never_opens_its_neighbour():
    first = upload(FOUR).act("seek", 5)
    second = first.reloaded()
    gone = first.click("what_if").pick("B4").click("done").frame["address"]
    second.click("what_if").pick("B8").click("done")
    first.click("delete_line")
    assert "South plays Blue 8" in second.reloaded().text and second.reloaded().page.study.branches
    assert not Driver(gone).page.study.branches


@pytest.mark.parametrize("kind", catalog.GAMES)
def test_a_what_if_before_a_deal_or_a_throw_begins_at_the_next_choice(kind):
    whole = whole_game(kind)
    page = upload(storage.dumps(whole))
    chance = [n for n, event in enumerate(whole.events) if n and event.seat is None]
    for step in [*chance[:2], 1]:
        page.act("seek", step).click("what_if")
        begins = page.page.study.step
        assert page.offered() and whole.events[begins].seat is not None
        assert {event.seat for event in whole.events[step:begins]} <= {None}
        page.click("done")
    assert "No choice follows" in page.act("seek", len(whole.events)).click("what_if").notice


def test_deleting_is_undone_at_once_or_later_with_the_notes():
    page = comment(upload(FOUR), "Keep me", 3)
    name = page.page.study.saved.path.name
    shelf = Driver("replay").click("delete", name)
    assert saved_games() == [] and "Deleted games" in page.reloaded().notice
    shelf.click("restore", name)
    assert "Keep me" in page.reloaded().text
    shelf.click("delete", name)
    later = Driver("replay").click("show_deleted", True)
    assert "club night" in later.text
    later.click("restore", name)
    assert "Keep me" in page.reloaded().text
    Driver("replay").click("delete", name)
    assert "Keep me" in comment(page, "From an open tab", 4).reloaded().act("seek", 3).text


def test_a_samples_notes_are_deleted_and_brought_back():
    page = comment(Driver("replay?sample=joint-finish"), "Mine", 3)
    shelf = Driver("replay").click("delete", page.page.study.saved.path.name)
    assert "Mine" not in page.reloaded().text
    shelf.click("restore", page.page.study.saved.path.name)
    assert "Mine" in page.reloaded().text


@pytest.mark.parametrize("content", [FOUR, storage.dumps(bot_game())], ids=["sheet", "record"])
def test_two_tabs_lose_no_typed_text(content):
    first = comment(upload(content), "Old", 6)
    second = first.reloaded().click("edit")
    comment(comment(first, "From the first"), "Elsewhere", 7)
    assert "another tab" in second.click("comment", comment="From the second").notice
    line = second.reloaded().page.study.line
    assert (line.notes(6).comment, line.notes(7).comment) == (
        "From the first\nFrom the second",
        "Elsewhere",
    )


def test_two_tabs_try_and_comment_on_side_lines_at_one_step():
    first = upload(FOUR).act("seek", 5)
    second = first.reloaded().click("what_if")
    first.click("what_if").pick("B4")
    second.pick("B8", "B1")
    first.pick("B9").click("done")
    third = first.reloaded()
    comment(first, "One"), comment(third, "Two")
    lines = third.reloaded().page.study.record.events[4].notes.lines
    assert [[event.move for event in line] for line in lines] == [["B4", "B9"], ["B8", "B1"]]
    assert lines[0][1].notes.comment == "One\nTwo"


def test_a_comment_that_cannot_be_saved_stays_in_its_box(monkeypatch):
    def refuse(path, data):
        raise RecordError("The disk is full.")

    page = upload(FOUR)
    monkeypatch.setattr(saved_module, "write_bytes", refuse)
    assert comment(page, "Long thought").notice == "The disk is full."
    assert "Long thought</textarea>" in page.frame["html"]


def test_a_what_if_on_another_seats_turn_shows_to_its_maker_only():
    page = upload(FOUR).act("seek", 6).act("watch_as", "0").click("what_if").wait().click("done")
    assert "In a side line" in page.reloaded().text
    assert "Side line, West" in page.click("main_line").text
    assert "Side line" not in page.act("watch_as", "1").text


def test_a_one_seat_page_has_comments_only_when_asked(monkeypatch):
    monkeypatch.setattr("prophecies.files.export.chart_assets", lambda module: ({}, ""))
    page = comment(
        upload(SHEETS.joinpath("clean/stops-mid-trick.csv").read_bytes()), "East holds", 3
    )
    assert page.offered("share") == ["False"]
    page.act("watch_as", "0").click("share", True).click("share", False)
    assert [b"East holds" in content for _, content in page.downloads] == [True, False]
    assert b"as North saw it" in page.downloads[1][1]


def test_a_click_in_the_list_reads_only_the_games_that_come_into_view(monkeypatch):
    for number in range(40):
        stored(replace(cut(bot_game(), 5), title=f"Evening {number}."))
    page, reads = Driver("replay"), []
    monkeypatch.setattr(saved_module, "read_bytes", lambda p: reads.append(p) or disk.read_bytes(p))
    monkeypatch.setattr("prophecies.library.games._files", None)
    page.click("rename", page.offered("rename")[0]).click("keep_title")
    assert reads == []
    assert "10 to 18 of 40" in page.click("show_more").text and len(set(reads)) == AT_A_TIME


@pytest.mark.parametrize(("kind", "step"), [("seven", 2), ("seven", 4), ("adventure", 3)])
def test_a_side_line_among_sealed_moves_stays_in_view_as_play_goes_on(kind, step):
    whole = whole_game(kind)
    saved = stored(cut(whole, 14))
    page = Driver(f"replay?game={saved.key}&step={step}").click("what_if").click("toggle_bots")
    while page.page.table.steps < step + 7:
        page.act("tick", page.frame["tick"][1])
    address = comment(page.click("done"), "Worth a try").frame["address"]
    for steps in (14, 22, len(whole.events)):
        play_on(saved, cut(whole, steps))
        study = Driver(address).page.study
        assert study.line.notes(study.step).comment == "Worth a try"


def notebook_and_tab():
    game = prophecies.new_game(3, bots={1: "easy", 2: "easy"}, seed=1)
    play = Driver(prophecies.play(game))
    game.play("3 2 2")
    return game, play, play.page.saved


def test_a_cell_comments_on_the_latest_notes_of_another_tab():
    game, _, saved = notebook_and_tab()
    game.comment("Old", 1), game.comment("Deleted", 2), game.comment("Edited", 3)
    comment(comment(Driver(f"replay?game={saved.key}"), "", 2), "In the tab", 3)
    game.comment("New", 1)
    assert list(comments(saved.read().record)) == ["New", "In the tab"]


def test_a_notebooks_game_goes_on_being_saved_when_a_tab_has_played_on_in_it():
    game, play, saved = notebook_and_tab()
    Driver(f"play?game={saved.key}").pick(game.moves()[0])
    theirs = saved.contents()
    while not game.finished:
        game.play(game.moves()[-1])
    assert play.page.saved.stored().record == record_of(game) and saved.contents() == theirs


def test_a_notebooks_replay_shows_its_notes_again_and_saves_a_cells():
    path = SHEETS / "clean/four-players.csv"
    comment(Driver(prophecies.replay(path)), "First", 3)
    assert list(comments(Driver(prophecies.replay(path)).page.study.record)) == ["First"]
    game = prophecies.load(path)
    comment(Driver(prophecies.replay(game)), "Second", 4)
    game.comment("Third", 5)
    (saved,) = saved_games()
    assert list(comments(saved.read().record)) == ["First", "Second", "Third"]


@pytest.mark.parametrize("address", ["play?new=1", "replay?enter=1"])
def test_a_game_with_no_title_goes_by_when_it_began_whatever_is_added(address):
    saved = Driver(address).click("start").page.saved
    began = datetime.strptime(saved.read().record.date, "%Y-%m-%d %H:%M")
    os.utime(saved.path, (0, 0))
    assert f"{began.day} {began:%B %Y, %H:%M}" in Driver("replay").text
