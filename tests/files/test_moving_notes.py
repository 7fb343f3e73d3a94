from dataclasses import replace
from functools import cache
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from prophecies import catalog
from prophecies.core.events import Notes
from prophecies.core.rules import random_bot
from prophecies.files import formats
from prophecies.files.moving_notes import with_notes_of
from prophecies.library import hidden
from prophecies.records import storage
from prophecies.records.record import Player, bare
from prophecies.tables.table import Table
from tests.made import cut


@cache
def played(game, fork=0, seed=0):
    """Return 40 events of one game, which from `fork` on go another way."""
    new = catalog.new_record(catalog.kit_for(game), list(map(Player, "ABC")), {})
    record = cut(played(game), fork) if fork else new
    bots = dict.fromkeys(range(3), random_bot)
    table = Table(catalog.rules_for(record), record, bots, Random(seed))
    table.run(40)
    return table.record


def noted(record, steps, word):
    for step in steps:
        step = min(step, len(record.events))
        record = record.annotated((), step, lambda _, step=step: Notes(f"{word} {step}"))
    return record


def comments(record):
    lines = [record.events, *(line for _, line in record.side_lines())]
    texts = [record.notes.comment, *(event.notes.comment for line in lines for event in line)]
    return sorted("\n".join(filter(None, texts)).splitlines())


games, steps = st.sampled_from(list(catalog.GAMES)), st.sets(st.integers(0, 40), max_size=5)


@settings(max_examples=40)
@given(games, steps, st.integers(1, 39), st.integers(1, 40))
def test_no_comment_is_lost_or_doubled_and_all_return_with_their_moves(game, at, fork, length):
    old, new = played(game), cut(played(game, fork, 1), length)
    mine = noted(old, at, "Note")
    moved = with_notes_of(new, mine)
    assert bare(moved.events) == new.events and comments(moved) == comments(mine)
    assert formats.read(storage.dumps(moved)).require_no_slips("moved") == moved
    assert with_notes_of(old, moved) == mine


@settings(max_examples=30)
@given(games, steps, steps, steps)
def test_the_notes_of_two_files_are_all_kept_once(game, before, first, second):
    base = noted(played(game), before, "Old")
    mine, theirs = noted(base, first - before, "Mine"), noted(base, second - before, "Theirs")
    joined = with_notes_of(base, mine, theirs)
    assert comments(joined) == sorted({*comments(mine), *comments(theirs)})
    assert with_notes_of(base, joined, theirs, mine) == joined


@settings(max_examples=40)
@given(games, steps, steps, st.integers(1, 39), st.integers(1, 40))
def test_a_game_under_way_shows_no_hidden_card_and_loses_no_note(game, at, later, fork, length):
    def seated(record):
        return replace(record, players=(Player("A"), Player("B", "random"), Player("C", "random")))

    moves = seated(cut(played(game, fork, 1), length))
    whole = with_notes_of(moves, noted(played(game), at, "Note"))
    parts = hidden.parted(whole)
    conceal, rules = catalog.kit_for(game).engine.conceal, catalog.rules_for(whole)
    assert bare(parts.shown.events) == conceal(rules, moves.events, 0)
    formats.read(storage.dumps(parts.shown)).require_no_slips("shown")
    edited = with_notes_of(
        parts.shown, parts.shown, noted(hidden.parted(moves).shown, later, "New")
    )
    again = hidden.rejoined(whole, parts._replace(shown=edited))
    assert formats.read(storage.dumps(again)).require_no_slips("saved") == again
    assert bare(again.events) == moves.events
    assert set(comments(again)) == {*comments(whole), *comments(edited)}
    assert comments(hidden.parted(again).shown) == comments(edited)
