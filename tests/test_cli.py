import json
import socket

import pytest

from prophecies.cli import main
from prophecies.core.events import Notes
from prophecies.records import storage
from prophecies.server.lab import copy_notebooks
from tests.made import AWKWARD_NAMES, EXPECTED, FIXTURES, FOUR, SHEETS, bot_game

GOOD, BAD = "clean/three-players.csv", "broken/card-twice.csv"


def run(capsys, *arguments):
    status = main(list(map(str, arguments)))
    return status, *capsys.readouterr()


def test_one_bad_file_stops_nothing_and_no_line_holds_a_path(capsys, tmp_path):
    paths = [SHEETS / BAD, tmp_path / "absent.csv", tmp_path, SHEETS / GOOD]
    status, out, _ = run(capsys, "replay", *paths, "--json")
    lines = list(map(json.loads, out.splitlines()))
    assert status == 1
    assert [list(line) for line in lines[:3]] == [["error"]] * 3
    assert lines[3] == EXPECTED[GOOD]
    assert "card-twice.csv: row 3" in out and "/" not in out


def test_the_account_tells_tricks_points_and_comments(capsys):
    status, out, _ = run(
        capsys, "replay", FIXTURES / "records/version-1.json", SHEETS / "clean/stops-mid-trick.csv"
    )
    assert status == 0
    for line in (
        "Trick 1, B: 1st West B9 (cube), 2nd South B8 (cube), 3rd North B2 (cube)",
        "North +3, total 3. Placed the last cube in trick 8.",
        "> and on two lines",
        "West wins with 11 points.",
        "Unfinished. Round 1, trick 4: East to play.",
    ):
        assert line in out


def test_names_and_comments_cannot_command_the_terminal(capsys, tmp_path):
    record = bot_game(names=tuple(AWKWARD_NAMES)).annotated((), 5, lambda _: Notes("\x1b]0;x\x07"))
    (tmp_path / "a.json").write_bytes(storage.dumps(record))
    (tmp_path / "b.csv").write_text(FOUR.replace("G9", "\x1b[2J"))
    _, out, err = run(capsys, "replay", tmp_path / "a.json", tmp_path / "b.csv")
    assert "\x1b" not in out + err
    assert "\\x1b[31m" in out and "\\x1b[2J" in err


def test_convert_goes_through_every_format(capsys, tmp_path):
    source = SHEETS / GOOD
    for name in ("a.json", "b.XLSX", "c.tsv", "d.csv"):
        assert run(capsys, "convert", source, tmp_path / name) == (0, "", "")
        source = tmp_path / name
    assert json.loads(run(capsys, "replay", source, "--json")[1]) == EXPECTED[GOOD]


@pytest.mark.parametrize(
    ("source", "target", "more", "words"),
    [
        (BAD, "out.json", [], "appears twice"),
        (GOOD, "out.pdf", [], "names no format"),
        (GOOD, "absent/out.json", [], "folder does not exist"),
        (GOOD, "out.html", ["--player", "West"], 'no player "West"'),
        (GOOD, "out.json", ["--player", "North"], "Only an .html"),
        (GOOD, "out.json", ["--encoding", "klingon"], "no text encoding"),
    ],
)
def test_a_refused_conversion_writes_nothing(capsys, tmp_path, source, target, more, words):
    status, _, err = run(capsys, "convert", SHEETS / source, tmp_path / target, *more)
    assert (status, words in err, list(tmp_path.iterdir())) == (1, True, [])


def test_dropping_side_lines_is_said(capsys, tmp_path):
    _, _, err = run(capsys, "convert", FIXTURES / "records/version-1.json", tmp_path / "a.csv")
    assert "main line only" in err


def test_a_port_in_use_is_said(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        status, _, err = run(capsys, "serve", "--port", taken.getsockname()[1], "--no-browser")
    assert status == 1 and "in use" in err


def test_slides_need_a_notebook(capsys):
    status, _, err = run(capsys, "serve", "--slides", "--no-browser")
    assert status == 1 and "--slides" in err


def test_notebooks_are_copied_but_never_overwritten(tmp_path):
    (tmp_path / "play.ipynb").write_text("mine")
    assert {"replay.ipynb", "tutorial.ipynb"} <= set(copy_notebooks(tmp_path))
    assert (tmp_path / "play.ipynb").read_text() == "mine"
