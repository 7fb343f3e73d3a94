"""Whether the coach's reasons are true, on playouts that they were not made from.

North plays one round at each table, and follows the hint two times in three. At each choice we take
the hint, the reason against one mistake, and `explain` for that mistake. Each fact in them is
looked up in fresh playouts, which are first put through the readable rules.
"""

import argparse
import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from random import Random
from statistics import mean

import prophecies
from prophecies.games.seven.coach.advice import advise
from prophecies.games.seven.coach.continuation import continuation, replayed
from prophecies.games.seven.coach.events import Claim, Fact, Finish, Reason, Turn
from prophecies.games.seven.coach.reasons import Reasons
from prophecies.games.seven.coach.simulation import Simulation
from prophecies.games.seven.engine.cards import CUBES, Card
from prophecies.games.seven.engine.moves import Bid
from prophecies.games.seven.engine.state import Round
from prophecies.games.seven.engine.view import View
from prophecies.records.record import DEFAULT_NAMES

RIVALS = ("easy", "medium", "easy", "expert", "random")
LEAST = {Claim.SURE: 1, Claim.ALMOST: 0.9, Claim.USUAL: 0.5, Claim.OFTEN: 0.25, Claim.MAYBE: 0.1}


def choices(seeds: range) -> Iterator[View]:
    for seed in seeds:
        players, rng = 3 + seed % 2, Random(seed)
        bots = dict.fromkeys(range(1, players), RIVALS[seed % len(RIVALS)])
        game = prophecies.new_game(players, bots=bots, seed=seed)
        while not game.finished and (view := game.view()).round.number == 1:
            if len(moves := game.moves()) > 1:
                yield view
            is_wilful = not view.bidding and rng.random() < 1 / 3
            game.play(rng.choice(moves) if is_wilful else advise(view).best.move)


class Witness:
    """Fresh playouts of one position."""

    def __init__(self, view: View, seed: int, deals: int) -> None:
        @cache
        def rounds(move: Bid | Card) -> list[Round]:
            outs = Simulation(view, seed).by_policy(deals, [move])
            return [replayed(view, out) for out in outs.ravel()]

        self.view, self.rounds = view, rounds

    def share(self, fact: Fact, **changes: None) -> float:
        event = fact.event._replace(**changes) if changes else fact.event  # type: ignore[arg-type]
        return mean(map(event.happened, self.rounds(fact.move)))

    def holds(self, facts: Sequence[Fact]) -> Iterator[tuple[Fact, bool]]:
        for fact, following in zip(facts, (*facts[1:], None), strict=False):
            if fact.claim is Claim.MORE:
                assert following and following.claim is Claim.LESS
                yield fact, self.share(fact) > self.share(following)
            elif fact.claim is Claim.SURE and self.view.bidding:  # whenever it follows suit
                yield fact, self.share(fact) == self.share(fact, place=None) > 0
            elif fact.claim is not Claim.LESS:
                yield fact, self.share(fact) >= LEAST[fact.claim]


def is_kept_card(fact: Fact) -> bool:
    event = fact.event
    return fact.claim is Claim.USUAL and isinstance(event, Turn) and event.card is not None


def checks(view: View, seed: int, deals: int) -> Iterator[tuple[str, bool]]:
    """Yield each thing that is checked at this choice, and whether it holds."""
    advice, witness = advise(view), Witness(view, seed, deals)
    reasons, best = Reasons(view, DEFAULT_NAMES, advice), advice.best
    told: list[Reason] = [hint := reasons.alone(best)]
    if mistakes := [option for option in advice.options if option.mistake][:20]:
        worse = Random(seed).choice(mistakes)
        told += [con := reasons.alone(worse), pro := reasons.why(worse, best, with_verdict=True)]
        yield (
            "the reason against hides the answer",
            not re.search(rf"{best.move.words}\b", str(con.words)),
        )
        again = advise(view, seed)
        yield (
            "the better move is better again",
            again.option(best.move).win > again.option(worse.move).win,
        )
        causes = (fact for fact in reasons.why(best, worse).facts if isinstance(fact.event, Finish))
        yield "a cause is found", next(causes, None) is None and "No one" not in str(pro.words)
        shown = continuation(view, [best.move, worse.move], pro.facts, False)
        yield "Watch both has the better move do better", not shown.is_close
        for fact in filter(is_kept_card, pro.facts):
            yield (
                "Watch both uses the kept card so",
                fact.event.happened(shown.rounds[fact.move != best.move]),
            )
    if view.bidding:
        said = re.sub(r"\w+ \d+ is spare", "", str(hint.words))
        named = sum(bool(re.search(rf"{card.words}\b", said)) for card in view.hand)
        voids = sum(fact.claim is Claim.USUAL for fact in hint.facts)
        yield "a bid's hint accounts for every cube", named + voids == CUBES
    else:
        cube = Fact(best.move, Turn(0, [len(view.tricks)], earns=True), Claim.SURE, 1)
        if witness.share(cube) == 1:
            yield (
                "a cube that never fails is said",
                hint.facts[0].claim in (Claim.SURE, Claim.ALMOST),
            )
    verdicts: dict[Fact, bool] = {}  # a fact that two reasons share counts once
    for reason in told:
        words = str(reason.words)
        yield "at most 40 words and two figures", len(words.split()) <= 40 and words.count("%") <= 2
        verdicts |= witness.holds(reason.facts)
        for fact in reason.facts:
            if fact.claim in (Claim.MORE, Claim.LESS) and f"{fact.share:.0%}" in words:
                yield "a figure is within 10 points", abs(witness.share(fact) - fact.share) <= 0.1
    for fact, holds in verdicts.items():
        yield "kept card" if is_kept_card(fact) else fact.claim.name.lower(), holds


def measure(seeds: range, deals: int) -> dict[str, tuple[int, int]]:
    """For each check, give how often it held and how often it was made."""
    held, made = Counter[str](), Counter[str]()
    for number, view in enumerate(choices(seeds)):
        for name, holds in (("positions", True), *checks(view, seeds.start + number + 1, deals)):
            made[name] += 1
            held[name] += bool(holds)
    return {name: (held[name], made[name]) for name in sorted(made)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=60)
    parser.add_argument("--seed", type=int, default=5000)
    parser.add_argument("--deals", type=int, default=12, help="for each of 32 chains")
    parser.add_argument("--json", action="store_true")
    given = parser.parse_args()
    found = measure(range(given.seed, given.seed + given.rounds), given.deals)
    lines = (f"{name}: {held} of {made}" for name, (held, made) in found.items())
    print(json.dumps(found) if given.json else "\n".join(lines))


if __name__ == "__main__":
    main()
