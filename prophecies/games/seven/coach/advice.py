"""Hints and odds, from nothing but a view."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from math import fsum
from random import Random

import numpy as np

from prophecies.core.errors import PropheciesError
from prophecies.core.messages import Message
from prophecies.games.seven.coach.correction import (
    corrected_odds,
    corrected_points,
    corrected_wins,
    odds_terms,
)
from prophecies.games.seven.coach.estimates import (
    MISTAKE,
    Advice,
    Chances,
    Estimate,
    Odds,
    Outlook,
)
from prophecies.games.seven.coach.facts import equivalent
from prophecies.games.seven.coach.kernel.arrays import Doubles
from prophecies.games.seven.coach.kernel.tally import (
    FULFILLED,
    PLACES,
    POINTS,
    SHORT,
    SUMS,
    WINS,
    tally,
)
from prophecies.games.seven.coach.race import Gaps, Runner, gaps_between, race
from prophecies.games.seven.coach.seats import GOOD, Kinds, advised_kinds, kinds_of
from prophecies.games.seven.coach.simulation import CHAINS, Kept, Simulation
from prophecies.games.seven.coach.turns import Turns
from prophecies.games.seven.coach.winning import wins_between_rounds, wins_by_ending
from prophecies.games.seven.engine.cards import TRICKS, Card
from prophecies.games.seven.engine.moves import BIDS
from prophecies.games.seven.engine.rules import SevenProphecies
from prophecies.games.seven.engine.scoring import POINTS_BY_TRICK
from prophecies.games.seven.engine.view import View

BID_STAGES = ((len(BIDS[4]), 2), (40, 6), (20, 16), (12, 48), (7, 140))
CARD_STAGES = ((TRICKS, 12), (TRICKS, 40), (3, 90))
CHANCE_DEALS = 40  # for each chain

# A move that is surely this far behind is no close call.
_CLEAR_POINTS = 0.25
_CLEAR_WINS = 0.05


def advise(view: View, seed: int = 0, kept: Kept | None = None) -> Advice:
    """Rank the bids or cards of a seat that is to move by its chance of winning the game."""
    if view.seat is None or view.seat not in view.awaited or not (view.bidding or view.legal):
        raise PropheciesError(Message("There is no bid or card to choose here."))
    if unknown := view.hands[view.seat].count(None):
        raise PropheciesError(
            Message.counted(
                "The coach needs the whole hand: it lacks {count} card.",
                "The coach needs the whole hand: it lacks {count} cards.",
                unknown,
            )
        )
    runners = race(
        Simulation(view, seed, kept=kept),
        BIDS[view.players] if view.bidding else view.legal,
        BID_STAGES if view.bidding else CARD_STAGES,
        _is_clear,
        doubt=MISTAKE,
    )
    kinds = advised_kinds(view)
    groups = [list(group) for _, group in groupby(runners, lambda runner: len(runner.stages))]
    best = max(
        groups[0], key=lambda each: _figures(view, kinds, each, each.stages[-1].mean(axis=1))
    )
    options = [option for group in groups for option in _rated(view, kinds, best, group)]
    options.sort(key=lambda option: (option.move != best.move, option.win_cost, option.cost))
    cards = () if view.bidding else runners
    return Advice(tuple(options), {card.move: Turns(view, card.playouts) for card in cards})


def _is_clear(worth: Gaps, wins: Gaps, points: Gaps) -> Doubles:
    is_far = np.logical_or(points.surely_above(_CLEAR_POINTS), wins.surely_above(_CLEAR_WINS))
    return np.asarray(np.logical_and(worth.surely_above(0), is_far))


def _figures(view: View, kinds: Kinds, runner: Runner, means: Doubles) -> tuple[float, float]:
    """Return the seat's chance of winning and its points, as they are shown."""
    own, wins = round(min(max(float(means[WINS]), 0), 1), 3), runner.means[WINS].tolist()
    rivals = [wins[seat] + 1e-9 for seat in range(view.players) if seat != view.seat]
    shares = [own, *(round((1 - own) * share / fsum(rivals), 3) for share in rivals)]
    seated = (GOOD, *(kind for seat, kind in enumerate(kinds) if seat != view.seat))
    return corrected_wins(shares, seated, view.bidding)[0], round(max(float(means[POINTS]), 0), 2)


def _rated(view: View, kinds: Kinds, best: Runner, runners: Sequence[Runner]) -> Iterator[Estimate]:
    """Rate moves that lasted equally long. There can be eighty, so they are taken together."""
    assert view.seat is not None
    stages, last = len(runners[0].stages), best.stages[-1]
    own, beside = np.array([runner.stages[-1] for runner in runners]), best.stages[stages - 1]
    # A move that was dropped early had fewer deals. The best move shows how lucky those were, and
    # that luck is taken off as far as the two rise and fall together.
    swings = beside - beside.mean(axis=1, keepdims=True)
    slopes = (own * swings).sum(axis=2) / ((swings**2).sum(axis=1) + 1e-9)
    is_finalist = stages == len(best.stages)
    slopes = np.ones_like(slopes) if is_finalist else slopes.clip(0, 1)
    # By chain, the best move's results less these are the gap, and so give its margin too.
    levelled = own - slopes[..., None] * (beside - last)
    top_win, top_value = _figures(view, kinds, best, last.mean(axis=1))
    gaps = gaps_between(last, levelled)
    for runner, means, margin, is_behind in zip(
        runners, levelled.mean(axis=2), gaps.margin, gaps.surely_above(0), strict=True
    ):
        win, value = _figures(view, kinds, runner, means)
        win = min(win, top_win)
        is_close = win == top_win or not is_behind[WINS]
        alike = (
            isinstance(best.move, Card)
            and isinstance(runner.move, Card)
            and equivalent(view, best.move, runner.move)
        )
        shares = runner.means[:, : view.players].round(3).tolist()
        odds = _corrected(view, kinds, _sampled_odds(view, runner.means))
        places = tuple(map(tuple, shares[PLACES:]))
        yield Estimate(
            runner.move,
            value,
            cost=round(top_value - value, 2),
            margin=round(float(margin[POINTS]), 2),
            win=win,
            win_cost=round(top_win - win, 3),
            tie=alike or (is_finalist and is_close),
            odds=odds[view.seat],
            outlook=Outlook(
                odds,
                corrected_wins(shares[WINS], kinds, view.bidding),
                places,
                tuple(shares[SHORT]),
            ),
        )


def _sampled_odds(view: View, means: Doubles) -> list[list[float]]:
    return list(means[FULFILLED:SHORT, : view.players].cumsum(axis=0).T.round(3).tolist())


def _corrected(view: View, kinds: Kinds, sampled: list[list[float]]) -> tuple[Odds, ...]:
    terms = zip(sampled, odds_terms(kinds, view.bidding), strict=True)
    return tuple(tuple(corrected_odds(chance, *by) for chance in own) for own, by in terms)


def _chances(view: View, kinds: Kinds, means: Doubles) -> Chances:
    seats, sampled = means[:, : view.players], _sampled_odds(view, means)
    odds = _corrected(view, kinds, sampled)
    points = tuple(map(corrected_points, seats[POINTS].tolist(), sampled, odds))
    return Chances(odds, points, corrected_wins(seats[WINS].round(3).tolist(), kinds, view.bidding))


def chances(view: View, seed: int = 0) -> Chances:
    """Estimate every seat's odds, points and wins. Once the round is over, only wins are open."""
    kinds = kinds_of(view)
    if (points := view.round.points) is not None:
        odds = [
            [0.0 if any(cubes) or len(view.tricks) > trick else 1.0 for trick in POINTS_BY_TRICK]
            for cubes in view.round.cubes
        ]
        wins = corrected_wins(wins_between_rounds(view, kinds), kinds, None)
        return Chances(tuple(map(tuple, odds)), tuple(map(float, points)), wins)
    outs = Simulation(view, seed, kinds=kinds).by_policy(CHANCE_DEALS)
    sums = np.zeros((1, *SUMS))
    tally(outs, 0, wins_by_ending(view, kinds), sums, np.zeros((1, 2, CHAINS)))
    return _chances(view, kinds, sums[0] / outs.size)


def warm_up() -> None:
    """Compile the kernel, or load it from the cache, so that the first question need not wait."""
    rules = SevenProphecies(4)
    state = rules.apply(rules.start(), None, rules.draw(rules.start(), Random(0)))
    simulation = Simulation(rules.view(state, 0), 0, chains=2)
    race(simulation, simulation.likely_bids()[:1], [(1, 1)], _is_clear)
    simulation.at_random(1)
