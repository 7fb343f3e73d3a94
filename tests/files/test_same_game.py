"""Which records are of one game."""

from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st

from prophecies.files.same_game import Play
from prophecies.library.hidden import parted
from prophecies.records.record import Player
from tests.made import bot_game, cut, records


@settings(max_examples=25, deadline=None, derandomize=True)
@given(records, st.integers(1, 150))
def test_a_game_holds_what_a_player_saw_of_it_at_any_step_and_no_other_game_does(record, steps):
    def seated(game):
        return replace(game, players=(Player("North"), *game.players[1:]))

    whole, other = seated(record), Play.of(seated(bot_game(len(record.players), seed=999)))
    seen = Play.of(parted(cut(whole, steps)).shown)
    assert Play.of(whole).holds(seen) and seen.leads_to(Play.of(whole))
    assert not seen.leads_to(other) and not seen._replace(id="read-1").resembles(other)
