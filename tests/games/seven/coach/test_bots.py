from random import Random

import pytest

from prophecies.core.rules import random_bot
from prophecies.games.seven.coach.bots import expert, medium
from prophecies.games.seven.engine.cards import Card
from tests.games.seven.coach.positions import last_cube, play_round, states_of, view_after


@pytest.mark.parametrize("bot", [medium, expert])
def test_a_bot_takes_five_sure_points(bot):
    view = view_after(last_cube())
    assert bot(view, view.legal, Random(0)) == Card.parse("B3")


@pytest.mark.parametrize("players", [3, 4])
@pytest.mark.parametrize(("bot", "rounds"), [(medium, 40), (expert, 8)])
def test_a_bot_plays_legally_and_outscores_random_players(bot, rounds, players):
    def table(view, moves, rng):
        return (bot if view.seat == 0 else random_bot)(view, moves, rng)

    ends = [states_of(play_round(players, seed, table))[-1] for seed in range(rounds)]
    own, *others = map(sum, zip(*(end.rounds[-1].points for end in ends), strict=True))
    assert own - sum(others) / len(others) > rounds


@pytest.mark.parametrize("bot", [medium, expert])
def test_one_seed_gives_one_game(bot):
    assert play_round(3, 5, bot) == play_round(3, 5, bot)
