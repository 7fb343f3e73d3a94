"""The coach takes each seat to be who the record says sits there."""

import pickle
from collections import Counter
from dataclasses import replace
from random import Random
from statistics import mean

import pytest

import prophecies
from prophecies import catalog
from prophecies.api.game import record_of
from prophecies.core.rules import Audience
from prophecies.files import links
from prophecies.games.seven.bots.easy import easy, easy_bid, likely_place
from prophecies.games.seven.coach import memory
from prophecies.games.seven.coach.advice import advise, chances
from prophecies.games.seven.coach.bots import medium
from prophecies.games.seven.coach.packing import pack_bid, pack_card
from prophecies.games.seven.coach.seats import advised_kinds, kinds_of
from prophecies.games.seven.coach.simulation import Simulation
from prophecies.games.seven.engine.cards import deck
from prophecies.games.seven.engine.moves import BIDS
from prophecies.games.seven.kit import KIT
from prophecies.lessons.stored import moves_only
from prophecies.records.record import Player
from tests.games.seven.coach.positions import play_round, view_after, with_deal

both_tables = pytest.mark.parametrize("players", [3, 4])


def test_every_view_names_the_built_in_bots_and_no_others():
    record = record_of(prophecies.new_game(4, seed=1))
    for bot in KIT.bots.by_name:
        players = tuple(map(Player, "NESW", ("", bot, "easy.py", "expert")))
        rules = catalog.rules_for(replace(record, players=players))
        for viewer in (0, Audience.PUBLIC):
            view = pickle.loads(pickle.dumps(rules.view(rules.start(), viewer)))
            assert view.bots == ("", bot, "", "expert")
            assert kinds_of(view) == ("good", bot.replace("expert", "good"), "good", "good")


def test_the_seat_that_is_advised_goes_on_well_even_if_it_is_a_bots():
    view = prophecies.sample("joint-finish").position(1, "East").view
    assert kinds_of(view) == ("easy",) * 4
    assert advised_kinds(view) == ("easy", "good", "easy", "easy")


def test_a_link_and_a_lesson_keep_who_sits_where():
    record = record_of(prophecies.new_game(3, bots={1: "easy", 2: "random"}, seed=1))
    for kept in (links.seen_by(record, 0, 1), moves_only(record)):
        rules = catalog.rules_for(kept)
        assert rules.view(rules.start(), 0).bots == ("", "easy", "random")


def simulated(kind, events, deals):
    """Yield each decision's view, with the moves that a kind of player makes there in playouts."""
    for step in range(1, len(events)):
        view = view_after(events[:step])
        outs = Simulation(view, step, 1, kinds=(kind,) * view.players).by_policy(deals).ravel()
        if view.bidding:
            yield view, (outs["cubes"] >> 16 * view.seat & 0xFFFF).tolist()
        elif len(view.legal) > 1:
            yield view, outs["cards"][:, len(view.tricks), view.seat].tolist()


@both_tables
def test_the_simulated_easy_makes_just_the_moves_that_easy_can(players):
    for seed in range(12):
        for view, made in simulated("easy", play_round(players, seed, easy), 100):
            if view.bidding:
                assert set(made) == {pack_bid(easy_bid(view))}
                continue
            cubes = view.round.cubes[view.seat]
            wanted = {pack_card(card): cubes[likely_place(view, card) - 1] for card in view.legal}
            assert set(made) == {card for card, n in wanted.items() if n == max(wanted.values())}


@both_tables
def test_the_simulated_random_makes_every_move_about_as_often(players):
    for view, made in simulated("random", play_round(players, 0)[:12], 3000):
        moves = map(pack_bid, BIDS[players]) if view.bidding else map(pack_card, view.legal)
        even = dict.fromkeys(legal := list(moves), share := len(made) / len(legal))
        assert Counter(made) == pytest.approx(even, abs=4.5 * share**0.5)


@both_tables
def test_the_simulated_medium_is_more_like_medium_than_a_good_player_is(players):
    rounds, alike = [play_round(players, seed, medium) for seed in range(8)], {}
    for kind in ("medium", "good"):
        alike[kind] = mean(
            made.count((pack_bid if view.bidding else pack_card)(real)) / len(made)
            for events in rounds
            for view, made in simulated(kind, events, 8)
            for real in [medium(view, BIDS[players], Random(0))]
        )
    assert alike["medium"] > max(alike["good"] + 0.03, 0.55)


def test_the_hands_that_are_imagined_for_easy_explain_its_bid():
    events = play_round(4, 1, easy)[:5]
    view = replace(view_after(events, 0), bots=("", "easy", "easy", "easy"))
    fits = []
    for out in Simulation(view, 0).by_policy(1).ravel():
        hands = [[c for c in deck(4) if int(held) >> pack_card(c) & 1] for held in out["hands"]]
        dealt = with_deal(events[:1], hands=tuple(tuple(sorted(hand)) for hand in hands))
        fits += [easy_bid(view_after(dealt, seat)) == view.bids[seat] for seat in (1, 2, 3)]
    assert mean(fits) > 0.75


def test_one_position_has_better_odds_against_weaker_bots_and_no_answer_is_reused():
    dealt = view_after(play_round(3, 2)[:1], 0)
    views = [replace(dealt, bots=("", bot, bot)) for bot in ("expert", "medium", "easy", "random")]
    hinted = [memory.advise(view).best for view in views]
    assert hinted[2] == advise(views[2]).best
    assert memory.advise(dealt).best is hinted[0]
    judged = [memory.chances(view) for view in views]
    assert judged[2] == chances(views[2])
    for wins in ([best.win for best in hinted], [found.wins[0] for found in judged]):
        assert wins == sorted(set(wins)) and wins[-1] > wins[0] + 0.3
