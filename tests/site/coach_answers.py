"""Questions for the coach. numba answers them here, and kernel.wasm in Pyodide."""

from hashlib import sha256
from random import Random

from prophecies.core.rules import Audience
from prophecies.games.seven.bots.easy import easy
from prophecies.games.seven.coach import bots
from prophecies.games.seven.coach.advice import advise, chances
from prophecies.games.seven.coach.kit import COACH, hints
from prophecies.games.seven.coach.simulation import Simulation
from prophecies.games.seven.engine.house import HouseRules
from prophecies.games.seven.engine.moves import Bid
from prophecies.games.seven.engine.rules import SevenProphecies
from tests.games.seven.coach.positions import NAMES, play_round, seen_by, view_after, with_deal

# The players, the house rules, and the steps of a game at which to ask.
TABLES = [
    (4, HouseRules(), (1, 6, 23)),
    (3, HouseRules(), (2, 11)),
    (4, HouseRules(open_hands=True), (2, 12)),
    (3, HouseRules(target=20, rounds=6), (42,)),
    (4, HouseRules(target=3, rounds=1), (17,)),
]
# Here some chances add up to a half, which `sum` rounds differently from Python 3.12 on.
ON_A_HALF = (
    "deal lead 0; future B G Y R R Y G Y G R; hands B4 B8 G5 G9 G11 R3 R8 Y4 Y8 Y9"
    " / B2 B3 B11 G4 G7 G8 R2 R10 R11 Y5 / B7 B9 G1 G3 R1 R4 R6 R9 Y2 Y6"
    " / B1 B5 B6 B10 G2 G6 R5 R7 Y1 Y10"
)


def state_after(rules, steps):
    """Play so many steps, and on until there is a choice."""
    state, rng = rules.start(), Random(steps)
    while True:
        steps -= 1
        if state.between_rounds:
            state = rules.apply(state, None, rules.draw(state, rng))
            continue
        view = rules.view(state, state.awaited[0])
        if steps < 0 and len(rules.moves(view)) > 1:
            return state
        state = rules.apply(state, view.seat, easy(view, rules.moves(view), rng))


def playouts(view):
    """Every card of every playout, so that a difference too small for a hint still shows."""
    simulation = Simulation(view, 5)
    both = (simulation.at_random(200), simulation.by_policy(4))
    return [sha256(outs.tobytes()).hexdigest() for outs in both]


def answers():
    found = {}
    for players, house, steps in TABLES:
        rules = SevenProphecies(players, house)
        for step in steps:
            state = state_after(rules, step)
            view = rules.view(state, state.awaited[0])
            moves, where = rules.moves(view), f"{players} players, {house}, step {step}"
            found[f"hint: {where}"] = advise(view, step)
            found[f"odds: {where}"] = chances(rules.view(state, Audience.PUBLIC), step)
            found[f"playouts: {where}"] = playouts(view)
            for bot in (bots.medium, bots.expert):
                found[f"{bot.__name__}: {where}"] = bot(view, moves, Random(step))
    for bots_there in (("", "random", "easy", "medium"), ("", "medium", "easy")):
        rules = SevenProphecies(len(bots_there), bots=bots_there)
        for step in (1, 17):
            state = state_after(rules, step)
            view, where = rules.view(state, state.awaited[0]), f"{bots_there}, step {step}"
            found[f"hint: {where}"] = advise(view, step)
            found[f"odds: {where}"] = chances(view, step)
            found[f"playouts: {where}"] = playouts(view)
    events = play_round(4, 2, easy)
    unnoted = with_deal(
        events[:1], future=(*events[0][1].future[:7], None, None, None), starter=None
    )
    found["playouts: a sheet with gaps"] = playouts(view_after(unnoted, 0))
    found["review"] = COACH.review(*seen_by(events, 0), 0, NAMES)
    view = view_after(events[:5])
    compared = COACH.compare(view, NAMES, str(view.legal[0]), str(view.legal[1]))
    found["comparison"] = compared._replace(watch=compared.watch.drawn())
    deal = SevenProphecies(4).parse(ON_A_HALF)
    bids = [(seat, Bid((2, 2, 2, 1))) for seat in (1, 2, 3)]
    found["reasons"] = [
        str(hint.reason) for hint in hints(view_after([(None, deal), *bids]), NAMES)
    ]
    return {question: repr(answer) for question, answer in found.items()}
