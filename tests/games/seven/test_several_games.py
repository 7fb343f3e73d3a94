"""Files that hold several games."""

import json

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl.chart import BarChart, Reference

import prophecies
from prophecies.api.game import Game
from prophecies.cli import main
from prophecies.files import formats, saving
from prophecies.records.workbook import write_workbook
from tests.made import EXPECTED, FOUR, SHEETS, bot_game, cut, read

HEADER, BODY = FOUR.split("\n", 1)
TWO = SHEETS / "season/two-games.csv"
WHOLE = EXPECTED["clean/four-players.csv"]


def readings(text):
    return [found.read() for found in formats.games_in(text.encode())]


games = st.builds(cut, st.builds(bot_game, st.just(4), st.integers(0, 9)), st.integers(13, 250))


@settings(max_examples=15)
@given(st.lists(st.tuples(games, st.sampled_from(["", "\n", "Next\n"]), st.booleans()), max_size=3))
def test_games_in_one_table_read_as_they_do_apart(more):
    text = FOUR
    for record, between, with_header in more:
        sheet = saving.written(record, ".csv").decode()
        text += between + (sheet if with_header else sheet.split("\n", 1)[1])
    found = formats.games_in(text.encode())
    expected = [read(FOUR).record, *(record for record, _, _ in more)]
    assert [game.read().require_no_slips("").events for game in found] == [
        record.events for record in expected
    ]
    assert [read(game.read_as_written().written.text) for game in found] == [
        game.read() for game in found
    ]


def test_sums_and_remarks_stay_above_and_a_title_goes_below():
    first, second = readings(f"{FOUR}total,,,,4,4,9,11\nWell played\n\nTable 2\n{FOUR}")
    assert first.record.events[-1].notes.comment == "Well played" and len(first.warnings) == 1
    assert (second.record.title, second.warnings) == ("Table 2", ())


def test_a_row_of_names_alone_names_the_next_game():
    body = BODY.replace("North", "Up").replace("South", "Down")
    first, second = readings(f"{FOUR},,,,Up,East,Down,West\n{body}")
    assert (first.slips, second.slips) == ((), ())
    assert second.record.names == ("Up", "East", "Down", "West")


@pytest.mark.parametrize(
    ("old", "new", "slips"),
    [
        ("2,bid", f"{HEADER}\n2,bid", False),
        ("1,2,G", f"{HEADER}\n1,2,G", False),
        ("2,bid", "1,bid", True),
        ("2,1,R", "1,1,R", True),
        ("1,1,B", "1,bid,,,1 1 2 3,1 2 1 3,2 3 2 0,3 2 1 1\n1,1,B", True),
        ("\n3,", "\n1,", True),
    ],
)
def test_a_repeated_header_or_a_mistyped_round_begins_no_game(old, new, slips):
    (reading,) = readings(FOUR.replace(old, new))
    assert bool(reading.slips) == slips


def test_replay_reaches_every_game_on_one_line_and_a_bad_one_spoils_no_other(tmp_path, capsys):
    (tmp_path / "a.csv").write_text(FOUR + FOUR.replace("G8,G10", "G8,Z10") + FOUR)
    book = SHEETS / "season/two-worksheets.xlsx"
    assert main(["replay", "--json", str(book), str(tmp_path / "a.csv")]) == 1
    good, mixed = map(json.loads, capsys.readouterr().out.splitlines())
    assert len(good.pop("more_games")) == 1 and good == WHOLE
    assert mixed["totals"] == WHOLE["totals"] and mixed["more_games"][1] == WHOLE
    assert mixed["error"].startswith("a.csv (game 2): row 55 (round 1, trick 4), East")
    assert main(["replay", str(book)]) == 0
    assert '(game 2), worksheet "Second"' in capsys.readouterr().out


def test_a_slip_on_a_later_worksheet_is_told_and_fails_the_command(tmp_path, capsys):
    texts = {"Final": FOUR, "Draft": FOUR.replace("G8,G10", "G8,Z10")}
    sheets = {name: [row.split(",") for row in text.splitlines()] for name, text in texts.items()}
    (tmp_path / "a.xlsx").write_bytes(write_workbook(sheets))
    assert main(["replay", "--json", str(tmp_path / "a.xlsx")]) == 1
    printed = capsys.readouterr()
    line = json.loads(printed.out)
    assert "Z10" in line.pop("error")
    assert "Z10" in line.pop("more_games")[0]["error"] and line == WHOLE and "Z10" in printed.err


def test_one_game_is_chosen_by_number_and_the_others_are_named(tmp_path, capsys):
    with pytest.raises(prophecies.RecordError, match=r"game 2 \(from row 40\): North, .* West"):
        prophecies.load(TWO)
    with pytest.raises(prophecies.RecordError, match="holds 2 games"):
        prophecies.loads(TWO.read_text())
    assert main(["review", str(TWO), "--player", "North"]) == 1
    assert len(prophecies.load(TWO, number=2).players) == 4
    with pytest.raises(prophecies.RecordError, match="holds 2 games"):
        prophecies.load(TWO, number=3)
    out = tmp_path / "a.json"
    assert main(["convert", str(TWO), str(out)]) == 1 and "--number" in capsys.readouterr().err
    assert main(["convert", str(TWO), str(out), "--number", "2"]) == 0
    assert len(Game(formats.read_file(out).record).players) == 4


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("n.csv", TWO.read_bytes()),
        ("n.csv", TWO.read_text().replace("North", "Zürich").encode("cp1252")),
        ("n.tsv", (FOUR * 50).encode()),  # too many rows to be read
        ("n.xlsx", (SHEETS / "season/two-worksheets.xlsx").read_bytes()),
        ("n.xlsx", write_workbook({"Members": [["North"]], "Game": [HEADER.split(",")]})),
    ],
    ids=["csv", "cp1252", "past a limit", "xlsx", "another worksheet"],
)
def test_a_file_with_several_games_is_never_saved_over(name, content, tmp_path):
    (path := tmp_path / name).write_bytes(content)
    with pytest.raises(prophecies.RecordError, match="unchanged"):
        prophecies.load(TWO, number=1).save(path)
    assert main(["convert", str(path), str(path), "--number", "1"]) == 1
    assert path.read_bytes() == content


@pytest.mark.parametrize("create", ["create_sheet", "create_chartsheet"])
def test_a_worksheet_with_only_a_chart_is_never_saved_over(create, tmp_path):
    game, path = prophecies.loads(FOUR), tmp_path / "n.xlsx"
    game.save(path)
    game.save(path)
    book, chart = openpyxl.load_workbook(path), BarChart()
    chart.add_data(Reference(book.active, min_col=1, min_row=2, max_row=9))
    getattr(book, create)("Chart").add_chart(chart)
    book.save(path)
    content = path.read_bytes()
    with pytest.raises(prophecies.RecordError, match="unchanged"):
        game.save(path)
    assert path.read_bytes() == content


@pytest.mark.parametrize("content", [FOUR, "", "A shopping list"])
def test_any_other_file_is_saved_over(content, tmp_path):
    (path := tmp_path / "n.csv").write_text(content)
    prophecies.load(TWO, number=1).save(path)
    assert len(prophecies.load(path).players) == 3
