import json
from dataclasses import replace
from pathlib import Path

import pytest

import prophecies
from benchmarks.biblical import cut_deck, longest_run
from prophecies.api.game import record_of
from prophecies.core.errors import RecordError
from prophecies.files import formats, links
from prophecies.games.biblical.decks import reading, stored
from prophecies.games.biblical.engine.content import deck_of
from prophecies.games.biblical.kit import KIT
from prophecies.lessons.reading import read_lesson
from prophecies.live.model import roster
from prophecies.records import storage
from prophecies.records.grid import guarded, write_csv
from prophecies.records.workbook import write_workbook
from prophecies.widgets import Question
from tests.classroom.test_pages import Class
from tests.games.biblical.positions import DECK, bot_game
from tests.lessons.made import notebook

FIXTURES = Path(__file__).parents[2] / "fixtures" / "biblical"
SMALL = (FIXTURES / "own-pairs.csv").read_text("utf-8")


def read(data):
    data = data.encode() if isinstance(data, str) else data
    return KIT.engine.own_content.read(formats.read_grid(data, KIT.engine.own_content.is_header))


def test_the_built_in_deck_has_five_pairs_with_verses_for_each_of_nine_prophets():
    assert [len(cards) for cards in DECK.passages.values()] == [10] * 9
    assert all(pair.prophecy_text and pair.fulfillment_text for pair in DECK.pairs)
    assert DECK.pair_of["Psalm 22:18"].prophecy_text == (
        "They part my garments among them, and cast lots upon my vesture."
    )


def test_the_example_sheet_reads_back_as_the_built_in_deck():
    rows = KIT.engine.own_content.example()
    assert read(write_workbook({"Cards": rows})) == KIT.engine.content()
    assert read(write_csv([map(guarded, row) for row in rows], ";")) == KIT.engine.content()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_ordinary_spellings_give_the_same_deck(encoding):
    lines = ["sep=;", "Advent, year 5", "", "Fulfilment; ;THEME;Prophecy Reference;Notes;Prophet"]
    last = ""
    for row in SMALL.splitlines()[1:]:
        prophet, topic, prophecy, fulfillment = row.split(",")
        named = "" if prophet == last else prophet
        lines += [f" {fulfillment.replace(' ', '  ')};;{topic} ;{prophecy};café;{named}", ";;;"]
        last = prophet
    assert read("\r\n".join(lines).encode(encoding)) == read(SMALL)


def test_a_blank_verse_is_filled_in_only_where_the_built_in_deck_has_it():
    deck = deck_of(read(SMALL))
    assert deck.pair_of["Isaiah 7:14"].prophecy_text.startswith("Therefore the Lord himself")
    assert deck.pair_of["Joel 2:28"].prophecy_text == ""
    assert deck.cards.count("Attack") == 1


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("Joel,,Joel 1:1,Acts 1:1", "row 10: The topic is missing"),
        ("Joel,Signs,Joel 1:1", "row 10: The fulfillment is missing"),
        ("Joel,Signs,joel 2:28,Acts 1:1", r'row 10: "joel 2:28" is already .* \(row 6\)'),
        ("Joel,Signs,Amos,Acts 1:1", "already the name of a Prophet"),
        ("Joel,Signs,02:30:00,Acts 1:1", "row 10: .* has no name in it"),
        ("Joel,Signs,Joel 1|2,Acts 1:1", "row 10: .* cannot hold"),
        ("Guide,Signs,Joel 1:1,Acts 1:1", "row 10: .* the game uses that word"),
        (f"Joel,{'x' * 81},Joel 1:1,Acts 1:1", "limit of 80 characters"),
        ("Joel,Signs,Joel 1:1,Acts 1:1\n" * 200, "limit of 200 pairs"),
        ("Joel,,Joel 1:1,Acts 1:1\nJoel,Signs,,Acts 1:2", "row 10: .*\nrow 11: "),
    ],
    ids=range(10),
)
def test_a_slip_is_named_with_its_row(row, message):
    with pytest.raises(RecordError, match=message):
        read(SMALL + row)


def test_a_deck_too_small_for_the_table_is_refused():
    with pytest.raises(RecordError, match="This one has 1"):
        read("\n".join(SMALL.splitlines()[:3]))
    with pytest.raises(RecordError, match="3 players need a deck with 6 Prophets"):
        bot_game(["random"] * 3, 0, content=read(SMALL))


@pytest.mark.parametrize("seed", range(6))
def test_a_small_deck_ends_even_when_the_target_is_out_of_reach(seed):
    assert bot_game(["expert", "random"], seed, 6, read(SMALL)).finished


def test_the_suggested_target_is_mostly_reached_and_every_seat_keeps_getting_turns():
    tables = []
    for players, pairs in [(2, 4), (2, 8), (3, 8), (3, 12), (4, 10), (4, 14)]:
        content = cut_deck(pairs, 2 * players)
        target = reading.suggested(content, players)["target"]
        tables += (
            bot_game(["expert"] * players, n, target, content).state.table for n in range(10)
        )
    assert sum(max(table.scores) >= table.target for table in tables) >= 0.85 * len(tables)
    assert max(map(longest_run, tables)) < 10


@pytest.mark.parametrize(
    ("revision", "totals", "turns"), [(1, [2, 2, 0], 43), (2, [3, 4, 2], 24)], ids=["1", "2"]
)
def test_a_record_replays_and_goes_on_under_its_own_revision(revision, totals, turns):
    """In the first, one seat draws the same Double Measure until the game is called off."""
    game = prophecies.load(FIXTURES / f"revision-{revision}.json")
    assert (game.result()["totals"], game.view(0).table.turn) == (totals, turns)
    record = record_of(game)
    link = links.unpacked(links.packed(links.seen_by(record, 0, game.steps)))
    assert prophecies.loads(link.decode()).result() == game.result()
    played = next(n for n, e in enumerate(record.events, 1) if e.move == "play Double Measure")
    under_way = prophecies.Game(replace(record, events=record.events[:played]))
    assert ("Double Measure" in under_way.view(0).table.discards) == (revision == 1)


def test_a_lesson_and_a_class_keep_the_first_revision(home):
    record = record_of(prophecies.load(FIXTURES / "revision-1.json"))
    game = prophecies.Game(replace(record, events=record.events[:-1]))  # deep in the loop
    (asked,) = read_lesson(notebook(Question("Play.", game, accept=game.moves()[0]))).questions
    roster.deal_position(Class(home, ["North"]).room, asked.situation, alone=True)
    (table,) = Class(home, []).room.tables.values()
    assert (table.record.revision, table.game.history) == (1, game.history)


def test_a_record_opens_after_the_built_in_deck_changes(monkeypatch):
    monkeypatch.setattr(reading, "_built_in", tuple)
    result = prophecies.load(FIXTURES / "deck-version-1.json").result()
    assert result == json.loads((FIXTURES / "deck-version-1.result.json").read_text())


def test_the_built_in_deck_passes_the_check_that_a_new_game_skips():
    assert stored.check(reading.built_in()) is None


def with_content(place, value):
    holder = record = json.loads((FIXTURES / "deck-version-1.json").read_text("utf-8"))
    *way, last = "content", *place
    for key in way:
        holder = holder[key]
    holder[last] = value
    return json.dumps(record).encode()


NO_TEXT, NO_NUMBER = [None, True, 3, [], {}], [None, True, "1", 1.5, [], {}]
DAMAGE = [
    ((), [{}], 'The deck has no "version"'),
    ((), [True, 3, "deck", [1]], '"content" must be an object'),
    (("version",), NO_NUMBER, '"version" must be a whole number'),
    (("version",), [0], '"version" must be 1 or more'),
    (("version",), [2], "Upgrade prophecies"),
    (("mix",), [None, 3, "x", []], '"mix" must be an object'),
    (("mix", "Attack"), NO_NUMBER, '"Attack" must be a whole number'),
    (("mix", "Attack"), [-1, 41], '"Attack" must be from 0 to 40'),
    (("mix", "Joker"), [1], '"mix" cannot have "Joker"'),
    (("pairs",), [None, 3, "x", {}], '"pairs" must be a list'),
    (("pairs",), [[]], "4 to 20 Prophets"),
    (("pairs", 0), [None, 3, "x", []], '"pairs", item 1 must be an object'),
    (("pairs", 0), [{}], '"pairs", item 1 has no '),
    (("pairs", 0, "prophet"), NO_TEXT, 'item 1, "prophet" must be text'),
    (("pairs", 1, "prophecy"), [" "], "pair 2: The prophecy is missing"),
    (("pairs", 1, "prophecy"), ["Isaiah 7:14"], "pair 2: .* is already the name"),
]


@pytest.mark.parametrize(("place", "values", "message"), DAMAGE)
def test_a_damaged_deck_in_a_record_is_refused_with_its_place(place, values, message):
    for value in values:
        with pytest.raises(RecordError, match=message):
            formats.read(with_content(place, value))


@pytest.mark.parametrize(
    ("place", "value"), [(("mix", "Attack"), 1.0), (("pairs", 0, "art"), "x"), (("later",), [])]
)
def test_a_harmless_change_to_a_deck_is_read_and_kept(place, value):
    data = with_content(place, value)
    kept = formats.read(data).require_no_slips("game")
    assert json.loads(storage.dumps(kept))["content"] == json.loads(data)["content"]
    assert deck_of(kept.content).cards.count("Attack") == 1
