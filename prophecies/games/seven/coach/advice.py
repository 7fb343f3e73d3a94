"""Hints and odds, from nothing but a view."""

from prophecies.core.errors import PropheciesError
from prophecies.core.words import counted
from prophecies.games.seven.coach.estimates import Advice, Chances, RatedMove
from prophecies.games.seven.coach.facts import equivalent
from prophecies.games.seven.coach.race import Runner, margin_between, odds_in, race
from prophecies.games.seven.coach.simulation import DEALS_A_CHAIN, Simulation
from prophecies.games.seven.engine.cards import TRICKS, Card
from prophecies.games.seven.engine.moves import BIDS
from prophecies.games.seven.engine.scoring import POINTS_BY_TRICK
from prophecies.games.seven.engine.view import View

BID_STAGES = ((len(BIDS[4]), 16), (24, 40), (8, 128))
CARD_STAGES = ((TRICKS, 48), (3, 128))
CHANCE_CHAINS = 64


def advise(view: View, seed: int = 0) -> Advice:
    """Rank the bids or cards of a seat that is to move by the points that it can expect."""
    if view.seat is None or view.seat not in view.awaited or not (view.bidding or view.legal):
        raise PropheciesError("There is no bid or card to choose here.")
    if unknown := view.hands[view.seat].count(None):
        raise PropheciesError(
            f"The coach needs the whole hand: it lacks {counted(unknown, 'card')}."
        )
    runners = race(
        Simulation(view, seed),
        BIDS[view.players] if view.bidding else view.legal,
        BID_STAGES if view.bidding else CARD_STAGES,
        lambda outs: outs["points"][..., view.seat].astype(float),
    )
    options = [_rated(view, runners[0], runner) for runner in runners]
    options.sort(key=lambda option: option.cost)
    return Advice(tuple(options), len(runners[0].worth) * DEALS_A_CHAIN)


def _rated(view: View, best: Runner, runner: Runner) -> RatedMove:
    top = round(float(best.worth.mean()), 2)
    # A move that was dropped early had other deals, on which it may look better than the best.
    value = min(round(float(runner.worth.mean()), 2), top)
    cost, margin = round(top - value, 2), round(margin_between(best, runner), 2)
    alike = (
        isinstance(best.move, Card)
        and isinstance(runner.move, Card)
        and equivalent(view, best.move, runner.move)
    )
    odds = tuple(runner.odds.mean(axis=0).round(3).tolist())
    return RatedMove(runner.move, value, cost, margin, alike or cost <= margin, odds)


def chances(view: View, seed: int = 0) -> Chances:
    """Estimate every seat's odds and points for this round. Once it is over they are certain."""
    if (points := view.round.points) is not None:
        odds = [
            [0.0 if any(cubes) or len(view.tricks) > trick else 1.0 for trick in POINTS_BY_TRICK]
            for cubes in view.round.cubes
        ]
        return Chances(tuple(map(tuple, odds)), tuple(map(float, points)))
    outs = Simulation(view, seed).by_policy(range(CHANCE_CHAINS))[:, :, 0]
    odds = odds_in(outs["fulfilled"]).mean(axis=0)[: view.players].round(3).tolist()
    expected = outs["points"].mean(axis=(0, 1))[: view.players].round(2).tolist()
    return Chances(tuple(map(tuple, odds)), tuple(expected))
