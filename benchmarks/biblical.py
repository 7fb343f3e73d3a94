"""Is Prophecy a good game? Length, balance, the use of each card, and the expert's strength.

python -m benchmarks.biblical [--games N] [--only balance|strength|endings|decks]
"""

import argparse
from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from random import Random
from statistics import mean, quantiles

from prophecies.core.rules import AnyBot, random_bot
from prophecies.games.biblical.bots.expert import expert
from prophecies.games.biblical.decks.reading import built_in, mix, suggested
from prophecies.games.biblical.engine.cards import (
    PICKS,
    PLAYER_COUNTS,
    SPECIALS,
    TARGETS,
    USUAL_TARGET,
    Deck,
)
from prophecies.games.biblical.engine.content import content_of, deck_of
from prophecies.games.biblical.engine.moves import Verb
from prophecies.games.biblical.engine.rules import Prophecy
from prophecies.games.biblical.engine.tableau import Phase, Tableau

DECK = deck_of(built_in())
CUT_OFF = 20_000
DECK_SIZES = (*range(4, 17), 20, 30, 45)


def play(bots: Sequence[AnyBot], target: int, seed: int, deck: Deck = DECK) -> Tableau:
    rules, rng = Prophecy(deck, len(bots), target), Random(f"{len(bots)} {target} {seed}")
    state = rules.start()
    for _ in range(CUT_OFF):
        if state.table.phase is Phase.OVER:
            break
        seat = state.table.awaited
        if seat is None:
            move = rules.draw(state, rng)
        else:
            view = rules.view(state, seat)
            move = bots[seat](view, rules.moves(view), rng)
        state = rules.apply(state, seat, move)
    return state.table


def share(table: Tableau, seat: int) -> float:
    return 1 / len(table.winners) if seat in table.winners else 0


def balance(games: int) -> None:
    for players in PLAYER_COUNTS:
        tables = [play([expert] * players, USUAL_TARGET, seed) for seed in range(games)]
        turns = [table.turn / players for table in tables]
        low, *_, high = tenths = quantiles(turns, n=10)
        seats = ", ".join(f"{mean(share(t, s) for t in tables):.1%}" for s in range(players))
        picked = [
            mean(
                share(table, prophet.owner)
                for table in tables
                for prophet in table.prophets[: PICKS * players]
                if prophet.name == name
            )
            for name in DECK.prophets
        ]
        used = Counter(
            use
            for table in tables
            for use in {
                move.card if move.verb in (Verb.PLAY, Verb.BLOCK) else str(move.verb)
                for _, _, move in table.log
            }
        )
        uses = (*SPECIALS, Verb.PLACE, Verb.ATTACH, Verb.ASK, Verb.DISCARD)
        print(f"{players} experts, target {USUAL_TARGET}")
        print(f"  turns each: mean {mean(turns):.1f}, median {tenths[4]:.1f}, ", end="")
        print(f"10th to 90th percentile {low:.1f} to {high:.1f}")
        print(f"  wins by seat: {seats}")
        print(f"  wins by Prophet picked: {min(picked):.1%} to {max(picked):.1%}")
        print("  games that use:", ", ".join(f"{use} {used[use] / games:.0%}" for use in uses))


def strength(games: int) -> None:
    for players in (2, 4):
        wins = 0.0
        for seed in range(games):
            bots: list[AnyBot] = [random_bot] * players
            bots[seed % players] = expert
            wins += share(play(bots, USUAL_TARGET, seed), seed % players)
        print(f"expert against {players - 1} random: {wins / games:.1%}")


def endings(games: int) -> None:
    """One game in ten is between random bots, and the rest between experts."""
    for players in PLAYER_COUNTS:
        for target in TARGETS:
            tables = (
                play([expert if seed % 10 else random_bot] * players, target, seed)
                for seed in range(games)
            )
            ends = [(table.phase, max(table.scores), table.turn) for table in tables]
            ended = sum(1 for phase, _, _ in ends if phase is Phase.OVER)
            stalled = sum(1 for _, best, _ in ends if best < target)
            longest = max(turns for _, _, turns in ends)
            print(
                f"{players} players, target {target}: {ended} of {games} ended, "
                f"{stalled} short of the target; longest {longest} turns",
                flush=True,
            )


def cut_deck(pairs: int, prophets: int) -> dict[str, object]:
    """Share the first built-in pairs evenly among some Prophets, as a teacher's own deck."""
    own = [p._replace(prophet=DECK.prophets[n % prophets]) for n, p in enumerate(DECK.pairs)]
    return content_of(own[:pairs], mix(pairs))


def longest_run(table: Tableau) -> int:
    """Count the most moves that one seat made in a row."""
    return max(len(list(run)) for _, run in groupby(step.seat for step in table.log))


def decks(games: int) -> None:
    """Play a fifth as many games for each line, with the fewest Prophets and the most by turns."""
    for players in PLAYER_COUNTS:
        for pairs in (size for size in DECK_SIZES if size >= PICKS * players):
            contents = [cut_deck(pairs, n) for n in (PICKS * players, len(DECK.prophets))]
            both, target = list(map(deck_of, contents)), suggested(contents[0], players)["target"]
            if not all(deck.is_enough_for(players) for deck in both):
                continue
            seeds = range(games // 5)
            tables = [play([expert] * players, USUAL_TARGET, n, both[n % 2]) for n in seeds]
            best = [max(table.scores) for table in tables]
            print(
                f"{players} players, {pairs} pairs: target {target} is reached in "
                f"{mean(score >= target for score in best):.1%}, and {USUAL_TARGET} in "
                f"{mean(score >= USUAL_TARGET for score in best):.1%}; "
                f"at most {max(map(longest_run, tables))} moves in a row",
                flush=True,
            )


def main() -> None:
    parts = {part.__name__: part for part in (balance, strength, endings, decks)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1_000)
    parser.add_argument("--only", choices=parts)
    arguments = parser.parse_args()
    for name, part in parts.items():
        if arguments.only in (None, name):
            part(arguments.games)


if __name__ == "__main__":
    main()
