"""The table's and the rules' short cuts give what the long way gives."""

from dataclasses import FrozenInstanceError, replace
from random import Random

import pytest

import prophecies
from prophecies import catalog
from prophecies.api.game import record_of
from prophecies.core.events import states_along
from prophecies.core.rules import Audience, random_bot
from prophecies.tables.table import Table


@pytest.mark.parametrize("seed", range(5))
def test_the_past_is_right_whenever_it_is_asked_for(seed):
    blank, rng = record_of(prophecies.new_game(4)).with_line((), ()), Random(seed)
    rules = catalog.rules_for(blank)
    table = Table(rules, blank, dict.fromkeys(range(4), random_bot), rng)
    while table.advance():
        if rng.random() < 0.05:
            table.rewind(max(table.steps - rng.randint(1, 4), 0))
        if rng.random() < 0.1:
            states, step = states_along(rules, table.record.events), rng.randint(0, table.steps)
            assert table.look(Audience.ALL, step) == rules.view(states[step], Audience.ALL)
            assert table.look(0) == rules.view(states[-1], 0)
    assert table.finished
    assert table.awaited == ()


def test_a_view_that_was_made_quickly_is_whole_and_frozen():
    game = prophecies.new_game(4, bots=dict.fromkeys(range(1, 4), "random"), seed=0)
    game.play(game.moves()[0])
    for value in (game.view(), game.view().round):
        assert vars(value) == vars(replace(value))
        with pytest.raises(FrozenInstanceError):
            value.players = 5
