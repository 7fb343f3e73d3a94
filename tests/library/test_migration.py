"""Both releases' games folders open whole, by their old addresses, and stay as they are."""

import errno
import json
import shutil
from hashlib import sha256

import pytest

from prophecies import RecordError, catalog
from prophecies.core.events import Notes
from prophecies.library import migration
from prophecies.records import storage
from tests.driver import Driver
from tests.library.common import comment, comments, play_on, shown, upload, whole_game
from tests.made import FIXTURES, cut
from tests.shelf import library, saved_games

SHOWN = json.loads((FIXTURES / "released-2/shown.json").read_text("utf-8"))
RELEASES = ["released-1", "notes-1", "released-2"]


def restored(home, release):
    """Date the files now. In a checkout that is a month old, the deleted games would be dropped."""
    return shutil.copytree(FIXTURES / release / "games", home / "games", copy_function=shutil.copy)


def files(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


@pytest.mark.parametrize("case", [case for case in SHOWN if case != "house rule"])
def test_an_old_address_shows_what_the_release_showed(case, home):
    restored(home, "released-2")
    then, page = SHOWN[case], Driver(SHOWN[case]["address"])
    study = page.page.study
    record = study.record
    assert (page.notice, study.line.notes(study.step).comment) == ("", then["here"])
    assert (len(record.events), len(study.slips)) == (then["steps"], then["slips"])
    assert (record.title, sorted(comments(record))) == (then["title"], then["comments"])
    assert len(list(record.side_lines())) == then["lines"]


def test_notes_beyond_a_corrected_house_rule_become_a_game_of_their_own(home):
    restored(home, "released-2")
    assert len(Driver(SHOWN["house rule"]["address"]).page.study.record.events) == 25
    assert ["Late"] in [list(comments(saved.read().record)) for saved in saved_games()]


def test_a_deleted_game_can_still_be_restored_with_its_notes(home):
    (name,) = (path.name for path in restored(home, "released-2").glob(".deleted/*"))
    shelf = Driver("replay").click("show_deleted", True)
    shelf.click("restore", *shelf.offered("restore"))
    assert list(comments(library().at(name).read().record)) == ["Keep me"]


@pytest.mark.parametrize("release", RELEASES)
def test_the_old_files_stay_as_they_are_and_are_brought_in_once(release, home):
    before = files(games := restored(home, release))
    count = len(saved_games())
    comment(Driver(f"replay?game={saved_games()[-1].key}"), "Afterwards", 1)
    saved_games()[0].delete()
    (games / ".migrated.json").write_text("{")
    assert len(saved_games()) == count - 1 and before.items() <= files(games).items()


@pytest.mark.parametrize("release", RELEASES[:2])
def test_a_run_that_is_killed_at_any_write_ends_as_a_whole_one(
    release, home, tmp_path, monkeypatch
):
    games, write = restored(home, release), migration.write_bytes
    library()
    wanted = files(games)
    for allowed in range(len(wanted) - len(files(FIXTURES / release / "games")) - 1):
        monkeypatch.setenv("PROPHECIES_HOME", str(other := tmp_path / str(allowed)))
        games, written = restored(other, release), []

        def dying(path, data, written=written, allowed=allowed):
            if len(written) == allowed:
                raise KeyboardInterrupt
            written.append(write(path, data))

        with monkeypatch.context() as patched, pytest.raises(KeyboardInterrupt):
            patched.setattr(migration, "write_bytes", dying)
            library()
        library()
        assert files(games) == wanted


@pytest.mark.parametrize("refusal", [RecordError("Read-only."), OSError(errno.EROFS, "Read-only")])
def test_a_read_only_folder_opens_whole_and_says_that_nothing_is_saved(refusal, home, monkeypatch):
    games, write = restored(home, "released-2"), migration.write_bytes

    def refusing(path, data):
        if home in path.parents:
            raise refusal
        write(path, data)

    monkeypatch.setattr(migration, "write_bytes", refusing)
    page = Driver(SHOWN["slip"]["address"])
    assert "Before the slip" in page.text and str(games) in page.notice
    assert str(games) in comment(page, "Long thought").notice and page.page.draft == "Long thought"


@pytest.mark.parametrize("damage", [(b"}\n ]", b""), (b'{"version": 1}', b'{"version": 2}')])
def test_notes_that_cannot_be_read_are_a_tile_and_spoil_no_game(damage, home):
    (path,) = restored(home, "notes-1").glob("entered*.notes")
    path.write_bytes(path.read_bytes().replace(*damage))
    assert Driver(f"replay?game={path.stem}").page.game.finished and len(saved_games()) == 2


@pytest.mark.parametrize("kind", catalog.GAMES)
def test_the_first_releases_copies_of_a_game_under_way_join_it(kind, home):
    def write(name, record):
        (home / "games").mkdir(parents=True, exist_ok=True)
        (home / "games" / name).write_bytes(storage.dumps(record))
        return name

    def copy(record, step, text):
        name = f"studied-{sha256(storage.dumps(record)).hexdigest()[:12]}.json"
        return write(name, record.annotated((), step, lambda _: Notes(text)))

    whole = whole_game(kind)
    names = [
        write("played-2026-12-25-0712-0c5aa3.json", cut(whole, 16)),
        copy(shown(cut(whole, 12)), 2, "Older"),
        copy(shown(cut(whole, 16)), 3, "Latest"),
    ]
    for _ in ("under way", "finished"):
        for name in names:
            record = Driver(f"replay?game={name}").page.study.record
            assert [notes.comment for notes in record.all_notes[2:4]] == ["Older", "Latest"]
        play_on(*saved_games(), whole)


def test_the_first_releases_folder_counts_each_game_once_and_its_notes_go_on(home):
    restored(home, "released-1")
    assert "25 December 2026, 07:12" in Driver("replay").text
    assert len(Driver("replay").click("own_season").page.season.games) == 4
    comment(Driver("replay?game=studied-3304db49230c.json"), "By the old address", 7)
    assert library().sample("joint-finish").read().record.all_notes[7].comment == (
        "By the old address"
    )


def test_version_1_of_the_notes_the_index_and_the_choices_opens(home):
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


def test_version_2_opens_as_it_is(home):
    before = files(games := restored(home, "games-2"))
    found = {saved.kind: saved.read() for saved in saved_games()}
    assert list(comments(found["played"].record)) == ["Was that wise?", "Worth a try"]
    assert list(comments(found["opened"].record)) == ["Before the slip"] and found["opened"].slips
    assert len(library().names("seven", deleted=True)) == 1 and files(games) == before
