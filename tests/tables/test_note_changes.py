from functools import cache
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from prophecies import catalog
from prophecies.core.events import Notes
from prophecies.core.rules import random_bot
from prophecies.files import formats
from prophecies.files.saved_game import with_changes
from prophecies.records import storage
from prophecies.records.record import Player, bare
from prophecies.tables.note_changes import changes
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
    moved = with_changes(new, changes(old, mine))
    assert bare(moved.events) == new.events and comments(moved) == comments(mine)
    assert formats.read(storage.dumps(moved)).require_no_slips("moved") == moved
    assert with_changes(old, changes(new, moved)) == mine


@settings(max_examples=30)
@given(games, steps, steps, steps)
def test_two_peoples_edits_are_both_kept(game, before, first, second):
    base = noted(played(game), before, "Old")
    mine, theirs = noted(base, first, "Mine"), noted(base, second, "Theirs")
    assert with_changes(base, changes(base, mine)) == mine
    wanted = [f"Old {n}" for n in before - first - second]
    wanted += [*(f"Mine {n}" for n in first), *(f"Theirs {n}" for n in second)]
    assert comments(with_changes(theirs, changes(base, mine))) == sorted(wanted)
