"""Several programs share one data folder, which is its owner's alone."""

import os
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import prophecies
from prophecies.library.home import LOCK, Home
from prophecies.records.locks import locked
from tests.driver import Driver
from tests.library.common import comments, upload, whole_game
from tests.made import FOUR, cut
from tests.shelf import stored

WRITER = """
import sys
from tests.driver import Driver
from tests.library.common import comment

page, first = Driver(sys.argv[1]), int(sys.argv[2])
print(flush=True)
input()
for step in range(first, 25, 2):
    assert comment(page, f"At {step}", step).notice == ""
"""


@pytest.mark.parametrize("kind", ["sheet", "under way"])
def test_two_processes_that_comment_at_one_instant_lose_nothing(kind):
    saved = (
        upload(FOUR).page.study.saved if kind == "sheet" else stored(cut(whole_game("seven"), 30))
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "cwd": Path(__file__).parents[2]}
    command = [sys.executable, "-c", WRITER, f"replay?game={saved.key}"]
    with (
        subprocess.Popen([*command, "1"], **pipes) as one,
        subprocess.Popen([*command, "2"], **pipes) as other,
    ):
        one.stdout.readline(), other.stdout.readline()
        for writer in (one, other):
            writer.stdin.write(b"\n")
            writer.stdin.flush()
    assert (one.returncode, other.returncode) == (0, 0)
    assert list(comments(saved.read().record)) == [f"At {step}" for step in range(1, 25)]


def test_the_folder_is_made_private_and_loses_only_the_parts_of_killed_saves(home):
    (home / "games").mkdir(parents=True)
    home.chmod(0o755)
    files = [home / name for name in (f".{'a' * 16}.part", f"games/.{'b' * 16}.part", "film.part")]
    for path in files:
        path.touch()
    with locked(home / LOCK), ThreadPoolExecutor(1) as other:  # a save is under way
        other.submit(Home).result()
    assert all(map(Path.exists, files))
    Home()
    assert [path.exists() for path in files] == [False, False, True]
    assert os.name == "nt" or stat.S_IMODE(home.stat().st_mode) == 0o700


def test_saving_clears_away_an_old_part_beside_the_file(tmp_path):
    old, young = (tmp_path / f".{digit * 16}.part" for digit in "ab")
    old.touch(), young.touch(), os.utime(old, (0, 0))
    prophecies.new_game(3).save(tmp_path / "a.json")
    assert (old.exists(), young.exists()) == (False, True)


@pytest.mark.parametrize("damage", [b"{", b"[]", b'{"version": 1, "choices": 3}', b"\xff"])
def test_damaged_choices_are_set_aside_with_a_notice_and_go_on_being_saved(damage, home):
    address = Driver("play?new=1").click("start").frame["address"]
    (home / "choices.json").write_bytes(damage)
    page = Driver(address)
    (aside,) = home.glob("choices-damaged-*.json")
    assert aside.read_bytes() == damage and aside.name in page.notice
    page.act("set_pace", "fast")
    assert "pace=fast" in Driver(address).frame["address"]
