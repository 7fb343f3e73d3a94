"""A file of a game that is here stays one game. Between two versions, a person chooses."""

from dataclasses import replace
from itertools import islice

import pytest

import prophecies
from prophecies import catalog
from prophecies.api.game import record_of
from prophecies.core.events import Event, Notes
from prophecies.files import formats, saving
from prophecies.library import hidden
from prophecies.records import storage
from tests.answers import taps
from tests.driver import Driver
from tests.library.common import comment, comments, play_on, tiles, upload, whole_game
from tests.made import FOUR, SHEETS, bot_game, cut
from tests.shelf import library, saved_games, stored

MISCOPIED = (SHEETS / "mend/total-disagrees.csv").read_text()
FIRST_ROUND = "".join(FOUR.splitlines(keepends=True)[:13])


def notes_in(page):
    return sorted(comments(page.reloaded().page.study.record))


def own_season():
    return Driver("replay").click("own_season").page.season


@pytest.mark.parametrize("kind", [*catalog.GAMES, "sheet", "sample"])
def test_a_backup_restores_a_comment_to_the_same_game(kind):
    if kind == "sample":
        page = Driver("replay?sample=joint-finish")
    else:
        page = upload(FOUR if kind == "sheet" else storage.dumps(whole_game(kind)))
    backup = comment(page, "Worth keeping", 3).click("download", ".json").downloads[0][1]
    comment(page, "")
    for _ in range(2):
        assert upload(backup).page.study.record == formats.read(backup).record
    assert "Worth keeping" in notes_in(page) and len(saved_games()) == (kind != "sample")


@pytest.mark.parametrize("kind", catalog.GAMES)
@pytest.mark.parametrize("steps", [5, 45])
def test_a_backup_of_a_game_under_way_restores_a_comment_after_play_goes_on(kind, steps):
    whole = whole_game(kind)
    saved = stored(cut(whole, min(steps, len(whole.events) - 3)))
    page = comment(Driver(f"replay?game={saved.key}"), "Worth keeping", 3)
    backup = page.click("download", ".json").downloads[0][1]
    comment(comment(page, ""), "Written since", 2)
    play_on(saved, whole)
    record = upload(backup).page.study.record
    assert [notes.comment for notes in record.all_notes[2:4]] == ["Written since", "Worth keeping"]
    assert len(record.events) == len(whole.events) and len(saved_games()) == 1


@pytest.mark.parametrize("kind", [*catalog.GAMES, "sheet", "sheet, then record"])
def test_a_file_with_the_rest_of_a_game_carries_it_on(kind):
    part, whole = FIRST_ROUND, FOUR.encode()
    if kind in catalog.GAMES:
        record = replace(whole_game(kind), id="")
        part, whole = storage.dumps(cut(record, len(record.events) - 4)), storage.dumps(record)
    elif kind != "sheet":
        whole = storage.dumps(formats.read(whole).record)
    first = comment(upload(part), "Early", 7).click("rename").click("save_title", title="Final")
    upload(whole), upload(part)
    study = first.reloaded().page.study
    assert study.game.finished and study.line.notes(7).comment == "Early" and study.title == "Final"
    assert study.record.id == first.page.study.record.id and len(saved_games()) == 1


def test_a_longer_file_overwrites_no_card_that_it_lacks_and_no_blank_sheet():
    blank = Driver("replay?enter=1").click("start").page.saved
    before = blank.contents(), (mine := upload(FIRST_ROUND).page.study.saved).contents()
    no_hands = "".join(line for line in FOUR.splitlines(keepends=True) if "unplayed" not in line)
    assert upload(no_hands).offered("keep") == ["mine", "file", "both"]
    assert (blank.contents(), mine.contents()) == before and tiles() == 2


def test_a_game_is_known_however_it_was_written_but_not_under_another_name():
    Driver("replay?enter=1").click("start").pick(*islice(taps(FOUR), 55))
    assert upload(FOUR).page.game.finished
    assert upload(FOUR.upper()).page.game.players[0] == "North" and tiles() == 1
    assert upload(FOUR.replace("North", "Centre")).page.game.players[0] == "Centre"
    assert tiles() == len(own_season().games) == 2


@pytest.mark.parametrize(
    ("choice", "totals", "games"),
    [("mine", [4, 4, 8, 11], 1), ("file", None, 1), ("both", None, 2)],
)
def test_a_person_chooses_between_two_versions_and_no_note_is_lost(choice, totals, games):
    mine = comment(upload(FOUR), "Mine", 3)
    theirs = formats.read(MISCOPIED.encode()).record.annotated((), 4, lambda _: Notes("Theirs"))
    page = upload(storage.dumps(theirs), "other.json")
    assert "Round 2 · trick 6" in page.text and tiles() == 1 and notes_in(mine) == ["Mine"]
    kept = page.click("keep", choice)
    wanted = totals or prophecies.loads(storage.dumps(theirs).decode()).result()["totals"]
    assert kept.page.game.result()["totals"] == wanted
    assert notes_in(kept) == (["Theirs"] if choice == "both" else ["Mine", "Theirs"])
    assert tiles() == len(own_season().games) == games
    assert len(library().names("seven", deleted=True)) == (choice == "file")


def test_an_old_backup_never_displaces_the_corrected_game():
    page = upload(MISCOPIED)
    backup = page.click("download", ".json").downloads[0][1]
    entry = page.click("mend")
    entry.pick(next(pick for pick in entry.offered() if pick.startswith("swap:2:6")))
    for old in (backup, MISCOPIED):
        assert upload(old).offered("keep")
        assert list(own_season().standings().points) == [11, 8, 4, 4]
    assert entry.page.saved.stored().record.id == formats.read(backup).record.id


def test_a_second_press_answers_no_second_question():
    other = saving.written(bot_game(seed=1), ".csv").decode()
    slip = other.replace("\n3,1,", "\n3,1,Q", 1)
    upload(FOUR), upload(other)
    page = upload(MISCOPIED + slip)
    token = page.frame["token"]
    page.click("keep", "both").act("keep", "both", token=token)
    assert tiles() == 3 and page.offered("keep")


def test_games_that_were_dealt_apart_are_not_taken_for_versions():
    one = prophecies.new_game(3, bots={1: "easy", 2: "easy"}, seed=1)
    while one.steps < 25:
        one.play(one.moves()[0])
    while len(one.moves()) < 2:
        one.play(one.moves()[0])
    other = one.copy()
    one.play(one.moves()[0]), other.play(other.moves()[1])
    pages = [upload(storage.dumps(record_of(game))) for game in (one, other)]
    assert [page.offered("keep") for page in pages] == [[], []] and tiles() == 2


def test_a_files_notes_join_the_games_and_a_downloaded_sheet_doubles_none():
    mine = comment(comment(upload(FOUR), "Mine", 6), "In the same trick", 7)
    theirs = formats.read(FOUR.encode()).record.annotated((), 6, lambda _: Notes("Theirs"))
    upload(storage.dumps(theirs), "from east.json")
    upload(mine.reloaded().click("download", ".csv").downloads[0][1])
    assert notes_in(mine) == ["In the same trick", "Mine\nTheirs"] and tiles() == 1


def test_opening_the_file_of_a_deleted_game_restores_it_with_its_notes():
    name = comment(upload(FOUR), "Mine", 3).page.study.saved.path.name
    Driver("replay").click("delete", name)
    assert notes_in(upload(FOUR)) == ["Mine"]
    assert (library().names("seven"), library().names("seven", deleted=True)) == ([name], [])


@pytest.mark.parametrize("game_id", ["../../out", "C:\\x", "東京", "A" * 300, "sample-none"])
def test_any_id_is_kept_and_names_no_path(game_id, home):
    page = upload(storage.dumps(replace(bot_game(), id=game_id)))
    assert page.reloaded().page.study.record.id == game_id
    assert page.page.study.saved.path.parent == home / "games"


def test_an_upload_is_told_only_its_own_warnings():
    assert upload((SHEETS / "messy/extra-column.csv").read_bytes()).page.study.warnings
    assert upload(FOUR).page.game.finished and tiles() == 1


@pytest.mark.parametrize("kind", ["sheet", "record"])
def test_one_download_holds_both_the_slips_and_the_notes(kind, monkeypatch, tmp_path):
    content = FOUR.replace("G8,G10", "G8,Z10").encode()
    if kind == "record":
        content = storage.dumps(formats.read(FOUR.encode()).record).replace(b'"G10"', b'"Z10"', 1)
    page = comment(upload(content), "Odd", 5).click("what_if").pick("B8").click("done")
    study = page.click("rename").click("save_title", title="Final").page.study
    backup = page.click("download", ".json").downloads[0][1]
    assert formats.read(backup).slips == study.slips != ()
    comment(page.click("main_line"), "", 5)
    assert notes_in(upload(backup)) == ["Odd"] and tiles() == 1
    monkeypatch.setenv("PROPHECIES_HOME", str(tmp_path / "another computer"))
    again = upload(backup).reloaded()
    assert again.page.study.written.text.encode() == content
    assert again.click("download", ".json").downloads[0][1] == backup
    put_right = formats.read(backup.replace(b"Z10", b"G10")).require_no_slips("by hand")
    assert len(put_right.events) > 100 and put_right.all_notes[5].comment == "Odd"


def test_every_game_of_a_file_is_kept_once():
    games = [saving.written(bot_game(seed=seed), ".csv") for seed in (1, 2)]
    upload(games[0])
    for _ in range(2):
        assert upload(b"".join(games), "evening.csv").frame["html"].count("pp-tile own") == 2
    assert {game.read().record.title for game in saved_games()} == {
        "club night",
        "evening - game 2",
    }


def test_an_encoding_is_chosen_before_the_game_is_kept():
    page = upload(FOUR.replace("North", "Třebíč").encode("cp1250"))
    assert "cp1252" in page.offered("encoding") and saved_games() == []
    assert page.click("encoding", "cp1250").reloaded().page.study.record.names[0] == "Třebíč"


def test_a_backup_takes_the_place_of_a_damaged_game():
    saved = stored(bot_game())
    backup = saved.contents()
    saved.path.write_bytes(backup[:200])
    assert upload(backup).reloaded().page.game.finished and tiles() == 1
    assert library().names("seven", deleted=True) == [saved.path.name]


def test_a_file_that_was_mended_elsewhere_mends_its_game_and_never_the_other_way():
    broken = (SHEETS / "broken/not-a-card.csv").read_bytes()
    page = comment(upload(broken), "Before the slip", 3)
    assert upload(FOUR).page.game.finished and notes_in(page) == ["Before the slip"]
    (aside,) = library().names("seven", deleted=True)
    assert library().named(aside).read().slips and tiles() == 1
    assert upload(broken).offered("keep") and page.reloaded().page.game.finished


def with_notes(texts):
    rows = FOUR.splitlines()
    return "\n".join(f"{row},{texts.get(n, '') if n else 'note'}" for n, row in enumerate(rows))


def test_equal_words_in_other_places_are_other_notes():
    page = comment(upload(with_notes({2: "Good"})), "Good", 30)
    page.reloaded().click("mend").act("house_rule", "target:10").click("undo")
    assert notes_in(page) == ["Good"] * 2
    upload(with_notes({2: "Good", 3: "Good", 4: "Other"}))
    assert notes_in(page) == [*["Good"] * 3, "Other"]


def test_a_sheet_whose_total_was_corrected_takes_the_place_of_the_wrong_one():
    page = upload(FOUR + "4,total,,,1,1,1,1\n")
    upload(FOUR + "4,total,,,4,4,8,11\n")
    assert page.page.study.warnings and not page.reloaded().page.study.warnings and tiles() == 1


@pytest.mark.parametrize("is_new_deal", [False, True])
def test_a_backup_from_before_a_take_back_only_adds_its_notes(is_new_deal):
    whole = whole_game("seven")
    second_deal = [n for n, event in enumerate(whole.events) if event.seat is None][1]
    saved = stored(cut(whole, length := second_deal + 1 if is_new_deal else 17))
    page = comment(Driver(f"replay?game={saved.key}"), "Worth keeping", 6)
    backup = page.click("download", ".json").downloads[0][1]
    comment(page, "")
    steps = Driver(f"play?game={saved.key}").click("take_back").page.table.steps
    assert notes_in(upload(backup)) == ["Worth keeping"]
    assert len(saved.stored().record.events) == steps < length


@pytest.mark.parametrize("kind", catalog.GAMES)
@pytest.mark.parametrize("undone", [1, 3])
def test_opening_a_notebooks_whole_record_shows_none_of_its_hidden_cards(kind, undone, tmp_path):
    game = prophecies.new_game(3, game=kind, bots={1: "random", 2: "random"}, seed=1)
    page = Driver(prophecies.play(game))
    for _ in range(3):
        game.play(game.moves()[0])
    game.comment("Taken back")
    for _ in range(undone):
        game.undo()
    game.save(path := tmp_path / "whole.json")
    saved = page.page.saved
    before = saved.contents(), saved.read().record
    Driver(prophecies.replay(path))
    assert upload(path.read_bytes()).page.study.record == before[1]
    assert saved.contents() == before[0] and before[1] != record_of(game)


def test_a_file_that_shows_another_hand_lends_the_game_no_side_line():
    game = prophecies.new_game(3, bots={1: "random", 2: "random"}, seed=1)
    page = Driver(prophecies.play(game))
    game.play(game.moves()[0])
    record, rules = record_of(game), catalog.rules_for(record_of(game))
    as_east = catalog.kit_for("seven").engine.conceal(rules, record.events[:1], 1)
    secret = Notes(lines=((Event(1, "7 0 0"),),))
    theirs = replace(record, events=(replace(as_east[0], notes=secret),))
    assert "?" in theirs.events[0].move
    assert not hidden.keeps_secrets(theirs, record)
    assert hidden.keeps_secrets(page.page.saved.read().record, record)
    upload(storage.dumps(theirs))
    assert page.page.saved.stored().record.has_side_lines
    assert not page.page.saved.read().record.has_side_lines


def test_a_deleted_game_is_also_known_by_its_moves():
    comment(upload(FIRST_ROUND), "Mine", 3).page.study.saved.delete()
    assert notes_in(upload(FOUR)) == ["Mine"] and not library().names("seven", deleted=True)


def test_replaying_a_file_changes_no_saved_game(tmp_path):
    (path := tmp_path / "a.json").write_bytes(
        storage.dumps(bot_game().annotated((), 3, lambda _: Notes("From the file")))
    )
    saved = comment(Driver(prophecies.replay(path)), "Edited", 3).page.study.saved
    Driver(prophecies.replay(path))
    assert list(comments(saved.read().record)) == ["Edited"]
