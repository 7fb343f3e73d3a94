"""A game keeps one identity and its notes, however it is continued, corrected or reopened."""

import re
import shutil
from dataclasses import replace
from hashlib import sha256
from itertools import islice

import pytest

import prophecies
from prophecies import catalog
from prophecies.core.events import Notes
from prophecies.files import formats, gists
from prophecies.files.saved_game import SavedGame, shareable
from prophecies.pages.replay.tiles import AT_A_TIME
from prophecies.records import disk, storage
from prophecies.records.record import bare
from prophecies.tables import library
from prophecies.tables.library import PLAYED, Saved
from tests.answers import taps
from tests.driver import Driver
from tests.made import FIXTURES, FOUR, SHEETS, bot_game, cut

TO_FIRST_CARD = 1 + 10 + 12
BID = [*["cube:1"] * 7, "seal"]


def comment(page, text, step=None):
    page = page if step is None else page.act("seek", step)
    return page.click("edit").click("comment", comment=text)


def upload(content, name="club night.csv"):
    return Driver("replay").upload(
        "upload", {name: content.encode() if isinstance(content, str) else content}
    )


def tiles(kind="seven"):
    return Driver(f"replay?kind={kind}").frame["html"].count("pp-tile own")


def stored(record, kind=PLAYED):
    saved = Saved.new(kind)
    saved.write(storage.dumps(record))
    return saved


def whole_game(kind):
    """Return a finished game in which North was a person."""
    if kind == "seven":
        record = bot_game()
    else:
        file = {
            "biblical": "biblical/deck-version-1.json",
            "adventure": "adventure/finished-v1.json",
        }
        record = formats.read_file(FIXTURES / file[kind]).record
    players = [replace(p, bot="random" if seat else "") for seat, p in enumerate(record.players)]
    return replace(record.with_notes([Notes()] * len(record.all_notes)), players=tuple(players))


def own_move(record, after):
    return next(n for n, event in enumerate(record.events, 1) if n > after and event.seat == 0)


def tapped_in():
    picks = taps(FOUR)
    entry = Driver("replay?enter=1").click("start").pick(*islice(picks, TO_FIRST_CARD + 12))
    return entry, picks, f"replay?game={entry.page.saved.name}"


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


def test_notes_stay_in_view_when_a_corrected_house_rule_ends_the_game_sooner():
    page = comment(comment(upload(FOUR), "Early", 6), "Late", 100)
    page.click("what_if").click("toggle_bots").click("done")
    address = f"replay?game={page.page.study.source['game']}"
    entry = page.click("mend").act("house_rule", "rounds:1")
    shorter = Driver(address + "&step=999")
    assert "After the end of the game. Late" in shorter.text and "Side line: " in shorter.text
    assert "Early" in shorter.act("seek", 6).text
    entry.click("undo")
    assert Driver(address).page.study.line.notes(100).comment == "Late"


def test_a_sheets_own_comment_can_be_changed_and_deleted():
    noted = formats.read(FOUR.encode()).record.annotated((), 9, lambda _: Notes("From paper"))
    page = upload(formats.written(noted, ".csv"))
    assert "From paper" in page.act("seek", 9).text
    assert comment(page, "Retyped").reloaded().page.study.line.notes(9).comment == "Retyped"
    assert comment(page, "").reloaded().page.study.line.notes(9).comment == ""


@pytest.mark.parametrize("kind", catalog.GAMES)
def test_notes_on_a_game_under_way_hold_no_secret_and_outlast_its_end(kind):
    whole = whole_game(kind)
    dealt = next(n for n, event in enumerate(whole.events, 1) if event.seat is None)
    step = own_move(whole, dealt + 4)
    part = cut(whole, step)
    saved = stored(part)
    address = f"replay?game={saved.name}"
    page = Driver(address)
    last = page.page.study.line.last
    comment(page, "Was that wise?", last).act("seek", last - 1).click("what_if")
    page.click("toggle_bots").click("done")
    assert saved.path.read_bytes() == storage.dumps(part)
    notes = formats.read_file(SavedGame(saved.name).notes.path).record
    assert [e.move for e in notes.events] == [e.move for e in shareable(part).events]
    assert notes.has_side_lines and bare(notes.events) != bare(part.events)
    download = Driver(f"play?game={saved.name}").click("download").downloads[0][1]
    assert formats.read(download).record == page.page.study.record

    saved.write(storage.dumps(whole))
    page = comment(Driver(address), "Afterwards", len(whole.events))
    record = formats.read_file(saved.path).require_no_slips("finished")
    assert [event.move for event in record.events] == [event.move for event in whole.events]
    assert record.events[step - 1].notes.comment == "Was that wise?" and record.has_side_lines
    assert list(library.folder().iterdir()) == [saved.path] and tiles(kind) == 1


@pytest.mark.parametrize("kind", catalog.GAMES)
def test_a_note_on_a_move_taken_back_stays_in_view(kind):
    whole = whole_game(kind)
    saved = stored(cut(whole, own_move(whole, 8)))
    play = Driver(f"play?game={saved.name}")
    comment(Driver(f"replay?game={saved.name}"), "A slip of the finger", 999)
    assert play.click("take_back").notice == ""
    page = Driver(f"replay?game={saved.name}")
    assert "1 note on the game as it was" in page.text and "A slip of the finger" in page.text


def test_a_notebooks_game_is_one_tile_and_keeps_a_note_that_is_taken_back():
    game = prophecies.new_game(3, bots={1: "easy", 2: "easy"}, seed=1)
    play, replay = Driver(prophecies.play(game)), Driver(prophecies.replay(game))
    comment(replay, "First look", 1)
    play.pick(*BID)
    comment(replay, "Too bold", game.steps).act("seek", 1).click("what_if").click("toggle_bots")
    replay.click("done")
    play.click("take_back")
    assert "Too bold" in replay.text and "as it was" in replay.text
    assert (
        tiles() == 1 and prophecies.load(play.page.saved.path).position(1).comment == "First look"
    )
    shown = Driver(f"replay?game={play.page.saved.name}").page.study.record
    assert not shown.has_side_lines  # they were tried with all hands open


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
    page = Driver(f"replay?game={saved.name}&step=7").click("edit")
    saved.write(storage.dumps(whole))
    page.click("comment", comment="Meanwhile")
    game = prophecies.load(saved.path)
    assert game.finished and game.position(7).comment == "Meanwhile"


def test_notes_on_a_sample_do_not_put_it_in_the_standings():
    upload(FOUR)
    page = Driver("replay?sample=joint-finish&step=5").click("guess").click("begin", 0)
    page.pick(page.page.study.view.legal[0])
    comment(Driver(prophecies.replay(prophecies.sample("nobody-scores"))), "In a notebook")
    assert "A season of 1 game " in Driver("replay").click("own_season").text


@pytest.mark.parametrize("kind", [*catalog.GAMES, "sheet", "sample"])
def test_a_backup_restores_a_comment_to_the_same_game(kind):
    if kind == "sample":
        page = Driver("replay?sample=joint-finish")
    else:
        page = upload(FOUR if kind == "sheet" else storage.dumps(whole_game(kind)))
    backup = comment(page, "Worth keeping", 3).click("download", ".json").downloads[0][1]
    names = library.saved_names()
    comment(page, "")
    again = upload(backup)
    assert again.page.study.record == formats.read(backup).record
    assert "Worth keeping" in page.reloaded().text and library.saved_names() == names
    assert "already" in upload(backup).notice and library.saved_names() == names


@pytest.mark.parametrize("kind", catalog.GAMES)
@pytest.mark.parametrize("steps", [5, 45])
def test_a_backup_of_a_game_under_way_restores_a_comment_after_play_goes_on(kind, steps):
    whole = replace(whole_game(kind), date="2026-01-01")
    saved = stored(cut(whole, min(steps, len(whole.events) - 3)))
    page = comment(Driver(f"replay?game={saved.name}"), "Worth keeping", 3)
    backup = page.click("download", ".json").downloads[0][1]
    comment(comment(page, ""), "Written since", 2)
    saved.write(storage.dumps(whole))
    again = upload(backup)
    assert "restored" in again.notice and library.saved_names() == [saved.name]
    record = again.page.study.record
    assert [notes.comment for notes in record.all_notes[2:4]] == ["Written since", "Worth keeping"]
    assert len(record.events) == len(whole.events)


@pytest.mark.parametrize("kind", [*catalog.GAMES, "sheet", "sheet, then record"])
def test_a_file_with_the_rest_of_a_game_carries_it_on(kind):
    part, whole = "".join(FOUR.splitlines(keepends=True)[:13]), FOUR.encode()
    if kind in catalog.GAMES:
        record = replace(whole_game(kind), date="2026-01-01")
        part, whole = storage.dumps(cut(record, len(record.events) - 4)), storage.dumps(record)
    elif kind != "sheet":
        whole = storage.dumps(formats.read(whole).record)
    first = comment(upload(part), "Early", 7).click("rename").click("save_title", title="Final")
    assert "adds the rest" in upload(whole).notice and "already" in upload(part).notice
    study = first.reloaded().page.study
    assert study.game.finished and study.line.notes(7).comment == "Early" and study.title == "Final"
    assert len(library.saved_names()) == 1


def test_a_longer_file_overwrites_no_card_that_it_lacks_and_no_blank_sheet():
    Driver("replay?enter=1").click("start")
    upload("".join(FOUR.splitlines(keepends=True)[:13]), "with hands.csv")
    no_hands = "".join(line for line in FOUR.splitlines(keepends=True) if "unplayed" not in line)
    assert "also have this game as “with hands”" in upload(no_hands).notice and tiles() == 3


def test_a_mended_game_stays_one_when_its_file_comes_again():
    content = (SHEETS / "mend/total-disagrees.csv").read_text()
    entry = upload(content).click("mend")
    entry.pick(next(pick for pick in entry.offered() if pick.startswith("swap:2:6")))
    assert "changed it since" in upload(content).notice and tiles() == 1
    assert "looks like the same game as “club night”" in upload(content.upper(), "other.csv").notice
    season = Driver("replay").click("own_season").text
    assert "A season of 1 game " in season and "Champion W West" in season
    assert "other: This looks like the same game as club night" in season
    assert "entered-" not in season


def test_a_game_is_known_however_it_was_written():
    Driver("replay?enter=1").click("start").pick(*islice(taps(FOUR), TO_FIRST_CARD + 32))
    assert "adds the rest" in upload(FOUR).notice
    assert "already" in upload(FOUR.upper()).notice and tiles() == 1
    assert "count once" in upload(FOUR.replace("North", "Nroth")).notice
    assert tiles() == 2 and "A season of 1 game " in Driver("replay").click("own_season").text
    assert "under other names" in upload(FOUR.replace("th", "thwest")).notice


def test_an_upload_is_told_only_its_own_warnings():
    assert "Worth checking" in upload((SHEETS / "messy/extra-column.csv").read_bytes()).text
    assert "Worth checking" not in upload(FOUR).text and tiles() == 1


def test_an_upload_and_a_search_open_no_other_game(monkeypatch):
    for seed in range(1, 7):
        stored(bot_game(seed=seed))
        Saved.new(library.ENTERED, ".csv").write(formats.written(bot_game(seed=seed), ".csv"))
    page = comment(upload(FOUR), 'A "soft" lead', 3)
    for words, count in {"seat": 0, "trick": 0, '"SOFT"': 1, "club n": 1, "west": 9}.items():
        found = Driver("replay").click("find", sought=words)
        assert found.frame["html"].count("pp-tile own") == count
    opened = set()
    monkeypatch.setattr(gists, "read_bytes", lambda p: opened.add(p.name) or disk.read_bytes(p))
    assert "No game mentions that" in found.click("find", sought="hard").text and not opened
    comment(page, "A hard lead")
    assert "club night" in found.click("find", sought="hard").text
    assert "No game mentions that" in found.click("find", sought="soft").text
    opened.clear()
    assert "already" in upload(FOUR.upper()).notice and opened == {page.page.study.saved.name}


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
        first = Driver(f"replay?game={stored(cut(whole_game(kind), 12)).name}")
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
    comment(page.click("what_if").click("toggle_bots").click("done"), "Worth a try")
    before = page.page.study.record
    assert not page.click("delete_line").reloaded().page.study.record.has_side_lines
    assert page.act("seek", 1).click("restore_line").reloaded().page.study.record == before
    assert not page.offered("restore_line")


def test_new_game_offers_each_unfinished_game_and_the_bar_keeps_the_kind():
    names = [stored(cut(whole_game(kind), 3)).name for kind in ("adventure", "biblical")]
    stored(whole_game("seven"))
    page = Driver("replay").click("go", "play")
    offers = {address for address in page.offered("go") if "game=" in address}
    assert "New game" in page.text and offers == {f"play?game={name}" for name in names}
    assert 'href="/rules?kind=adventure"' in page.click("go", f"play?game={names[0]}").frame["html"]


@pytest.mark.parametrize("damage", [b"{", b"[]", b'{"version": 1, "gists": {"a": 1}}'])
def test_a_damaged_index_is_made_again(damage):
    upload(FOUR), upload(FOUR)
    whole = (index := library.folder() / ".index.json").read_bytes()
    index.write_bytes(damage)
    assert "already" in upload(FOUR.upper()).notice and index.read_bytes() == whole


def test_a_file_whose_notes_clash_is_shown_and_overwrites_nothing():
    mine = comment(upload(FOUR), "Mine", 3)
    theirs = formats.read(FOUR.encode()).record.annotated((), 3, lambda _: Notes("Theirs"))
    page = upload(storage.dumps(theirs), "from east.json")
    assert page.page.study.record == theirs and "Both are kept" in page.notice
    assert "Mine" in mine.reloaded().text and "Mine" in upload(FOUR).act("seek", 3).text
    assert tiles() == 2 and "A season of 1 game " in Driver("replay").click("own_season").text


def test_an_upload_is_titled_by_its_file_and_can_be_renamed_anywhere():
    page = upload(FOUR, "Club night #3 & tea.csv")
    name = page.page.study.source["game"]
    assert f"replay?game={name}" in Driver("replay").offered("go")
    assert "Club night 3 tea Rename" in Driver(f"replay?game={name}").text
    page.click("rename").click("save_title", title="<Final>")
    shelf = Driver("replay")
    assert (
        "<Final> Rename N North 4 E East 4 S South 8 W West 11 Won by West From Club" in shelf.text
    )
    assert "Semi" in shelf.click("rename", name).click("save_title", title="Semi").text
    assert "Semi" in page.reloaded().text and tiles() == 1


@pytest.mark.parametrize("ending", [".csv", ".xlsx"])
def test_a_sheet_with_slips_is_kept_and_downloaded_whole(ending):
    content = (SHEETS / "broken/not-a-card.csv").read_bytes()
    page = comment(upload(content), "Before the slip", 3).reloaded()
    download = page.click("download", ending).downloads[0][1]
    cells = [[row.cells for row in formats.sheet_in(data)[2].rows] for data in (download, content)]
    assert cells[0] == cells[1] and "1 slip" in Driver("replay").text
    page.click("mend").pick("put:G9")
    mended = Driver(f"replay?game={library.saved_names()[0]}&step=3")
    assert "slip found" not in mended.text and "Before the slip" in mended.text and tiles() == 1


@pytest.mark.parametrize("kind", ["sheet", "record"])
def test_one_download_holds_both_the_slips_and_the_notes(kind, monkeypatch, tmp_path):
    content = FOUR.replace("G8,G10", "G8,Z10").encode()
    if kind == "record":
        content = storage.dumps(formats.read(FOUR.encode()).record).replace(b'"G10"', b'"Z10"', 1)
        assert upload(content).click("download", ".json").downloads[0][1] == content
    page = comment(upload(content), "Odd", 5).click("what_if").pick("B8").click("done")
    study = page.click("rename").click("save_title", title="Final").page.study
    backup = page.click("download", ".json").downloads[0][1]
    assert formats.read(backup).slips == study.slips != ()
    comment(page.click("main_line"), "", 5)
    assert "restored" in upload(backup).notice and tiles() == 1
    assert page.reloaded().page.study.record == study.record.annotated(
        (), 5, lambda notes: replace(notes, comment="Odd")
    )
    monkeypatch.setenv("PROPHECIES_HOME", str(tmp_path / "another computer"))
    again = upload(backup).reloaded()
    assert again.page.study.saved.written() == content and "1 slip found" in again.text
    assert again.click("download", ".json").downloads[0][1] == backup
    put_right = formats.read(backup.replace(b"Z10", b"G10")).require_no_slips("by hand")
    assert len(put_right.events) > 100 and put_right.all_notes[5].comment == "Odd"


def test_every_game_of_a_file_is_kept_and_one_that_is_here_is_named():
    games = [formats.written(bot_game(seed=seed), ".csv") for seed in (1, 2)]
    upload(games[0])
    page = upload(b"".join(games), "evening.csv")
    assert "holds 2 games" in page.notice and "evening - game 2" in page.text
    assert page.notice.endswith("Game 1 is “club night”. You have this game already.")
    upload(b"".join(games), "evening.csv")
    assert tiles() == 2


def test_a_season_outlasts_a_reload_with_its_spelling_and_what_it_left_out(monkeypatch):
    files = {"a.csv": FOUR.replace("North", "東京").encode("cp932"), "b.png": b""}
    page = Driver("replay").upload("season", files)
    assert "Which spelling" in page.reloaded().text
    assert page.click("encoding", "cp932").reloaded().text == page.text and "b.png" in page.text
    assert library.saved_names() == [] and "A season of 1 game " in page.text
    upload(FOUR)
    assert "Champion W West" in Driver("replay").click("own_season").reloaded().text
    monkeypatch.setattr("prophecies.pages.replay.season_files.KEPT", 0)
    Driver("replay").upload("season", {"c.csv": FOUR.encode()})
    assert "files again" in page.reloaded().notice


@pytest.mark.parametrize("kind", catalog.GAMES)
def test_a_side_lines_address_opens_it_after_the_game_goes_on(kind):
    whole = whole_game(kind)
    saved = stored(cut(whole, own_move(whole, 8)))
    page = Driver(f"replay?game={saved.name}")
    page.act("seek", page.page.study.line.last - 1).click("what_if").click("toggle_bots")
    address = comment(page.click("done"), "Worth a try").frame["address"]
    saved.write(storage.dumps(whole))
    for old in (address, re.sub(r"&of=\w+", "", address)):  # the first release's had no mark
        page = Driver(old)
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


def test_a_spelling_in_doubt_is_settled_before_the_game_is_kept():
    page = upload(FOUR.replace("North", "Bohuè").encode("cp1252"))
    assert "cp1252" in page.offered("encoding") and library.saved_names() == []
    assert page.click("encoding", "cp1250").page.study.record.names[0] == "Bohuč"


def test_deleting_is_undone_at_once_or_later_with_the_notes():
    page = comment(upload(FOUR), "Keep me", 3)
    (name,) = library.saved_names()
    shelf = Driver("replay").click("delete", name)
    assert library.saved_names() == [] and "Deleted games" in page.reloaded().notice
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
    shelf = Driver("replay").click("delete", "sample-joint-finish.json")
    assert "Mine" not in page.reloaded().text
    shelf.click("restore", "sample-joint-finish.json")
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
        raise library.RecordError("The disk is full.")

    page = upload(FOUR)
    monkeypatch.setattr(library, "write_bytes", refuse)
    assert comment(page, "Long thought").notice == "The disk is full."
    assert "Long thought</textarea>" in page.frame["html"]


@pytest.mark.parametrize("damage", [(b"}\n ]", b""), (b'{"version": 1}', b'{"version": 2}')])
def test_notes_that_cannot_be_read_are_named_and_left_alone(damage):
    page = comment(upload(FOUR), "Precious", 3)
    path = page.page.study.saved.notes.path
    path.write_bytes(damaged := path.read_bytes().replace(*damage))
    assert "notes cannot be read" in comment(page.reloaded(), "New").notice
    assert path.read_bytes() == damaged


def test_a_what_if_on_another_seats_turn_shows_to_its_maker_only():
    page = upload(FOUR).act("seek", 6).act("watch_as", "0").click("what_if").wait().click("done")
    assert "In a side line" in page.reloaded().text
    assert "Side line, West" in page.click("main_line").text
    assert "Side line" not in page.act("watch_as", "1").text


def test_a_one_seat_page_can_leave_the_notes_out(monkeypatch):
    monkeypatch.setattr("prophecies.files.export.chart_assets", lambda module: ({}, ""))
    page = comment(
        upload(SHEETS.joinpath("clean/stops-mid-trick.csv").read_bytes()), "East holds", 3
    )
    assert not page.offered("share_without_notes")
    page.act("watch_as", "0").click("download", ".html").click("share_without_notes")
    assert [b"East holds" in content for _, content in page.downloads] == [True, False]
    assert b"as North saw it" in page.downloads[1][1]


def test_a_click_in_the_list_reads_only_the_games_that_come_into_view(monkeypatch):
    for number in range(40):
        stored(replace(cut(bot_game(), 5), title=f"Evening {number}."))
    page, reads = Driver("replay"), []
    monkeypatch.setattr(library, "read_bytes", lambda p: reads.append(p) or disk.read_bytes(p))
    monkeypatch.setattr(library, "_latest_first", None)
    page.click("rename", page.offered("rename")[0]).click("keep_title")
    assert reads == []
    assert "10 to 18 of 40" in page.click("show_more").text and len(reads) == AT_A_TIME


def released_copy(record, text):
    """Write a copy for notes as the first release did."""
    name = f"studied-{sha256(storage.dumps(record)).hexdigest()[:12]}.json"
    Saved(name).write(storage.dumps(record.annotated((), 3, lambda _: Notes(text))))
    return name


@pytest.mark.parametrize("kind", catalog.GAMES)
def test_the_releases_copies_of_a_game_under_way_open_and_make_one_tile(kind):
    whole = whole_game(kind)
    part = cut(whole, 16)
    saved = stored(part)
    older = released_copy(shareable(cut(whole, 12)), "Older")
    latest = released_copy(shareable(part), "Latest")
    Driver(f"play?game={saved.name}")
    saved.write(storage.dumps(whole))
    assert "Older" in Driver(f"replay?game={older}&step=3").text
    for name in (latest, saved.name):
        assert "Latest" in Driver(f"replay?game={name}&step=3").text
    shelf = Driver(f"replay?kind={kind}")
    assert tiles(kind) == 1 and f"replay?game={older}" in shelf.offered("go")
    assert "2 comments" in shelf.text and "“Older”" in shelf.text and "“Latest”" in shelf.text
    assert "Latest" in shelf.click("go", f"replay?game={latest}").text


def test_the_releases_folder_counts_each_game_once_and_its_notes_go_on(home):
    shutil.copytree(FIXTURES / "released-1/games", home / "games")
    assert "A season of 4 games" in Driver("replay").click("own_season").text
    comment(Driver("replay?game=studied-3304db49230c.json"), "By the old address", 7)
    page = Driver("replay?sample=joint-finish&step=7")
    assert "By the old address" in page.text and "Why not" not in page.text


def test_version_1_of_the_notes_and_the_index_opens(home):
    shutil.copytree(FIXTURES / "notes-1", home, dirs_exist_ok=True)
    page = Driver("replay?game=studied-f23c837b7bf5.json&step=7")
    assert page.page.study.title == "Club night" and "Kept through a correction." in page.text
    assert "1 note on the game as it was" in page.text and "Noted at the club." in page.text
    sample = Driver("replay?sample=joint-finish&step=1").page.study.record
    assert sample.notes.comment == "In my own words."
    assert "coach=hints" in Driver("play?new=1").click("start").frame["address"]


def test_version_1_of_a_record_with_slips_and_of_a_kept_season_opens(home):
    page = upload((FIXTURES / "records/as-written-1.json").read_bytes()).act("seek", 5)
    assert "1 slip found" in page.text and "Z10" in page.text and "A soft lead." in page.text
    (home / "games/.seasons").mkdir()
    shutil.copy(FIXTURES / "season-1.json", home / "games/.seasons/0a.json")
    assert "Champion W West" in Driver("replay?season=0a").text
