"""Mine puzzles from bot play, and write them into the package. docs/coach.md gives the method."""

import argparse
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from random import Random

from prophecies.core.events import Event, states_along
from prophecies.core.rules import AnyBot
from prophecies.games.seven import coach
from prophecies.games.seven.bots.easy import easy
from prophecies.games.seven.coach.advice import advise
from prophecies.games.seven.coach.bots import expert, medium
from prophecies.games.seven.coach.estimates import MISTAKE, Advice
from prophecies.games.seven.coach.reasons import Reasons
from prophecies.games.seven.coach.simulation import Simulation
from prophecies.games.seven.engine.cards import PLAYER_COUNTS
from prophecies.games.seven.engine.moves import Deal, Move, sorted_hand
from prophecies.games.seven.engine.rules import SevenProphecies
from prophecies.games.seven.engine.view import View
from prophecies.kit.rated import RatedMove
from prophecies.lessons.puzzle_form import Posed, puzzle_in, with_puzzle
from prophecies.records.record import DEFAULT_NAMES, Player, Record
from prophecies.records.storage import dumps, loads

FOLDER = Path(coach.__file__).with_name("puzzles")
GRADES = ("easy", "medium", "hard")
CARDS_A_GRADE = 5  # for each number of players
BIDS = 3  # likewise, of any grade
CARD_GAP = 0.035  # in the chance of winning
BID_GAP = 0.025
BID_GLANCE = 0.35  # in points
MOST_ANSWERS = 2

Events = Sequence[tuple[int | None, Move]]


def is_clear(view: View, advice: Advice) -> bool:
    """Say whether a few answers stand well above all the other moves."""
    wrong = [option for option in advice.options if option.mistake]
    gap = BID_GAP if view.bidding else CARD_GAP
    return (
        len(advice.near_best) <= min(MOST_ANSWERS, len(wrong))
        and all(option.win_cost < MISTAKE for option in advice.options if not option.mistake)
        and all(option.win_cost >= gap for option in wrong)
    )


def grade_of(view: View, advice: Advice) -> str:
    """Grade by the weaker bots: easy if both solve it, medium if one does, hard if neither."""
    moves = SevenProphecies(view.players).moves(view)

    def solves(bot: AnyBot) -> bool:
        answers = (bot(view, moves, Random(seed)) for seed in range(5))
        return sum(1 for answer in answers if answer in advice.near_best) >= 4

    return GRADES[sum(1 for bot in (easy, medium) if not solves(bot))]


def record_of(events: Events, view: View, advice: Advice, grade: str) -> Record:
    """Write the round so far, with every card that the solver cannot see as unknown."""
    (_, deal), *moves = events
    assert isinstance(deal, Deal)
    seen = {*view.hand, *(move for _, move in moves)}
    hands = tuple(sorted_hand(c if c in seen else None for c in hand) for hand in deal.hands)
    names = DEFAULT_NAMES[: view.players]
    assert view.seat is not None
    rated = [RatedMove(str(o.move), "", not o.mistake, o.value, o.win) for o in advice.options]
    rated[0] = rated[0]._replace(reason=Reasons(view, names, advice).alone(advice.best).words)
    line = [(None, replace(deal, hands=hands)), *moves]
    made = tuple(Event(seat, str(move)) for seat, move in line)
    record = Record("seven", tuple(map(Player, names)), made)
    return with_puzzle(record, Posed(view.seat, grade, rated))


def card_positions(players: int, rng: Random) -> Iterator[tuple[Events, View]]:
    """Yield the choices of one round of expert play from trick 3 on, in a random order."""
    rules, found = SevenProphecies(players), []
    events: Events = [(None, rules.draw(rules.start(), rng))]
    state = rules.apply(rules.start(), *events[0])
    while not state.between_rounds:
        view = rules.view(state, state.awaited[0])
        if len(view.legal) > 1 and len(view.tricks) >= 2:
            found.append((events, view))
        events = [*events, (view.seat, expert(view, rules.moves(view), rng))]
        state = rules.apply(state, *events[-1])
    yield from rng.sample(found, len(found))


def solved(view: View) -> Advice | None:
    """Return the advice if it is clear, and a second seed finds the same answers."""
    if not is_clear(view, first := advise(view, 1)):
        return None
    second = advise(view, 0)
    return second if is_clear(view, second) and {*first.near_best} == {*second.near_best} else None


def mine_cards(players: int, rng: Random, wanted: Counter[str]) -> Iterator[Record]:
    while wanted.total():
        for events, view in card_positions(players, rng):
            if (advice := solved(view)) and wanted[grade := grade_of(view, advice)]:
                wanted[grade] -= 1
                yield record_of(events, view, advice, grade)
                break  # one puzzle to a deal


def renewed(path: Path, rng: Random) -> Record:
    """Rate a puzzle again. If it is no longer clear, mine another of its kind."""
    record = loads(path.read_text("utf-8"))
    rules, old = SevenProphecies(len(record.players)), puzzle_in(record)
    view = rules.view(states_along(rules, record.events)[-1], old.seat)
    if advice := solved(view):
        events = [(event.seat, rules.parse(event.move)) for event in record.events]
        return record_of(events, view, advice, old.grade)
    print(f"Replacing {path.name}.")
    if view.bidding:
        return next(mine_bids(view.players, rng))
    return next(mine_cards(view.players, rng, Counter([old.grade])))


def mine_bids(players: int, rng: Random) -> Iterator[Record]:
    rules = SevenProphecies(players)
    while True:
        deal = rules.draw(rules.start(), rng)
        view = rules.view(rules.apply(rules.start(), None, deal), 0)
        # Few hands have one clear bid, so a glance at the likeliest ones comes first.
        simulation = Simulation(view, 2, chains=1)
        outs = simulation.by_policy(192, simulation.likely_bids()[: MOST_ANSWERS + 2])
        values = sorted(outs["points"][..., 0].mean(axis=(0, 1)), reverse=True)
        if values[0] - values[MOST_ANSWERS] > BID_GLANCE and (advice := solved(view)):
            yield record_of([(None, deal)], view, advice, grade_of(view, advice))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", type=Path, default=FOLDER)
    parser.add_argument("--keep", action="store_true", help="the positions that are still clear")
    given = parser.parse_args()
    rng, records = Random(given.seed), list[Record]()
    if given.keep:
        for path in sorted(given.out.glob("*.json")):
            path.write_bytes(dumps(renewed(path, rng)))
        return
    for players in PLAYER_COUNTS:
        records += mine_cards(players, rng, Counter(dict.fromkeys(GRADES, CARDS_A_GRADE)))
        records += islice(mine_bids(players, rng), BIDS)
    rng.shuffle(records)
    records.sort(key=lambda record: GRADES.index(puzzle_in(record).grade))
    given.out.mkdir(exist_ok=True)
    for number, record in enumerate(records, 1):
        (given.out / f"{number:02}.json").write_bytes(dumps(record))
    print(f"Wrote {len(records)} puzzles to {given.out}.")


if __name__ == "__main__":
    main()
