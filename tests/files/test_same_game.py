"""Which records are of one game."""

from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st

from prophecies.files.same_game import Likeness, Play
from prophecies.files.saved_game import shareable
from prophecies.records.record import Player
from tests.made import bot_game, cut, records


@settings(max_examples=25, deadline=None, derandomize=True)
@given(records, st.integers(1, 150))
def test_a_game_holds_what_a_player_saw_of_it_at_any_step_and_no_other_game_does(record, steps):
    def dated(game):
        return replace(game, players=(Player("North"), *game.players[1:]), date="2026-01-01")

    whole, other = dated(record), dated(bot_game(len(record.players), seed=999))
    seen = Play.of(shareable(cut(whole, steps)))
    assert Play.of(whole).holds(seen) and seen.likeness(Play.of(whole)) is Likeness.SAME
    assert seen.likeness(Play.of(other)) is None
