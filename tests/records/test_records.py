"""The record format, its limits, and writing to disk."""

import io
import json
import os
import zipfile
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import prophecies
from prophecies import PropheciesError, RecordError, bundled
from prophecies.api.game import Game, record_of
from prophecies.core.events import Event, Notes
from prophecies.files import formats
from prophecies.records import limits, storage
from prophecies.records.disk import write_bytes
from tests.made import FIXTURES, FOUR, bot_game, read, stopped_anywhere

VERSION_1 = FIXTURES / "records" / "version-1.json"


def edited(**changes):
    return json.dumps(json.loads(VERSION_1.read_text("utf-8")) | changes)


def test_version_1_opens_whole_and_is_written_back_with_an_id_that_lasts():
    record = formats.read_file(VERSION_1).require_no_slips("fixture")
    line = f' "id": "{record.id}",\n'.encode()
    assert storage.dumps(record).replace(line, b"") == VERSION_1.read_bytes()
    assert read(storage.dumps(record)).record.id == formats.read_file(VERSION_1).record.id != ""
    assert Game(record).result()["totals"] == [4, 4, 8, 11]
    (line,) = record.events[4].notes.lines
    assert [event.move[:5] for event in line] == ["guess", "B4"]
    assert record.events[5].notes == Notes(
        'Ünïcode, "quoted"\nand on two lines', annotations={"guess": "B4"}, extra={"x-clock": 3}
    )


@given(stopped_anywhere)
def test_any_record_survives_its_file(record):
    assert read(storage.dumps(record)).require_no_slips("record") == record


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_record_saved_again_by_windows_opens(encoding):
    text = VERSION_1.read_text("utf-8").replace("\n", "\r\n")
    assert read(text.encode(encoding)) == formats.read_file(VERSION_1)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (edited(version=2, events="anything"), "version 2, which is newer.*Upgrade"),
        (edited(revision=2), "revision 2 of the rules"),
        (edited(game="chess"), 'no game "chess"'),
        (edited(options={"jokers": 3}), 'no option "jokers"'),
        (edited(options={"rounds": 0}), "rounds can be a whole number from 1"),
        (edited(players=[{"name": "North"}], events=[]), "3 or 4 players, not 1"),
        (edited(events=[{"seat": 9, "move": "R1"}]), "event 1: there is no seat"),
        (edited(events=[{"seat": True, "move": "R1"}]), "whole number"),
        (edited(title="\ud800"), "surrogate"),
        (edited()[:-9], r"line 1, column \d+: The JSON is damaged"),
        ('{"format": 1, "format": 2}', "stands twice"),
        ("[1, 2]", "not a game record"),
        ("[" * 100_000, "nested deeper"),
        (edited(annotations=json.loads('{"a":' * 101 + "1" + "}" * 101)), "nested deeper"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_record_says_what_is_wrong(text, words):
    with pytest.raises(RecordError, match=words):
        read(text)


json_values = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 5) | st.text(max_size=4),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(st.sampled_from(["move", "seat", "name", "lines"]), inner)
    ),
    max_leaves=5,
)


@given(json_values, st.integers(0, 2**32).map(Random))
def test_a_wrong_value_anywhere_only_gives_our_own_error(value, rng):
    for _ in range(8):
        data = json.loads(edited())
        holder = rng.choice(
            [data, data["players"][0], data["events"][4], data["events"][4]["lines"][0][0]]
        )
        holder[rng.choice([*holder, "comment", "lines", "annotations", "content"])] = value
        try:
            record = read(json.dumps(data)).record
        except PropheciesError as error:
            assert str(error)
        else:
            assert Game(record).result()["game"] == "seven"


def test_an_illegal_event_is_named_and_the_game_before_it_is_kept():
    record = bot_game()
    wrong = record.with_line((), (*record.events[:7], Event(0, "2 2 2 1"), *record.events[8:]))
    reading = read(storage.dumps(wrong))
    assert str(reading.slips[0]).startswith('event 8, North: "2 2 2 1"')
    assert reading.record.events == record.events[:7]


def test_side_lines_nest_and_are_removed():
    record = bot_game()
    events = record.events
    outer, inner = ((3, 0),), ((3, 0), (4, 0))
    a, b, c = Event(2, "7 0 0 0"), Event(3, "0 7 0 0"), Event(3, "0 0 7 0")
    nested = record.with_line(outer, (*events[:3], a, b)).with_line(inner, (*events[:3], a, c))
    assert [event.move for event in nested.line(inner)[3:]] == [a.move, c.move]
    assert read(storage.dumps(nested)).require_no_slips("record") == nested
    assert nested.with_line(outer, ()) == record


def zipped(parts):
    with zipfile.ZipFile(out := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts:
            archive.writestr(name, content)
    return out.getvalue()


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: b" " * (limits.MAX_BYTES + 1), "limit of 5 MB"),
        (lambda: zipped([("big.xml", b" " * (limits.MAX_UNPACKED_BYTES + 1))]), "unpacks to more"),
        (lambda: zipped((str(n), b"") for n in range(1001)), "1,000 parts"),
        (lambda: zipped([("sheet.xml", b"<c/>" * 250_001)]), "250,000 XML tags"),
        (lambda: FOUR + "1,1\n" * limits.MAX_ROWS, "2,000 filled rows"),
        (lambda: FOUR + "x," * 200, "100 columns"),
        (lambda: FOUR + "x" * 200_000, "cell is longer"),
        (lambda: FOUR.replace("North", "N" * 101), "longer than 100"),
    ],
)
def test_input_past_a_limit_is_refused(make, words):
    with pytest.raises(RecordError, match=words):
        read(make())


def test_a_failed_write_leaves_the_old_file_and_no_litter(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    path = tmp_path / "game.json"
    path.write_text("old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(RecordError, match=r"game\.json cannot be written: No space"):
        write_bytes(path, b"new")
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("game.json", "old")]


@pytest.mark.parametrize("name", bundled.sample_paths())
def test_each_sample_is_a_whole_annotated_game_by_bots(name):
    game = prophecies.sample(name)
    record = record_of(game)
    assert game.finished and record.title and not record.people
    assert "bots played" in record.notes.comment.lower()
    assert sum(bool(event.notes.comment) for event in record.events) >= 6


def test_the_samples_show_what_they_are_named_for():
    def first(name):
        return prophecies.sample(name).position().view.rounds[0]

    assert first("seventh-trick-finish").points == (0, 5, 0, 1)
    assert first("joint-finish").points == (3, 0, 3, 1)
    assert first("nobody-scores").points == (0, 0, 0)
    assert first("tenth-trick").points == (0, 0, 1)
    assert [str(card) for _, card in first("off-suit-tie").tricks[6]] == ["R9", "Y1", "Y8", "B9"]
    assert all(card.suit != "B" for _, card in first("nobody-follows").tricks[6])
