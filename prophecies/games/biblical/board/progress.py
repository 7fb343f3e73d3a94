"""A view as tidy rows, for DataFrames, charts and `replay --json`."""

from prophecies.games.biblical.board.narration import turns_done
from prophecies.games.biblical.engine.moves import Verb
from prophecies.games.biblical.engine.view import View
from prophecies.kit.board import Names
from prophecies.kit.parts import Rows

COLUMNS = ("turn", "seat", "player", "action", "card", "prophet", "topic", "fulfilled")
_FEWEST_TURNS_SHOWN = 10


def result(view: View) -> dict[str, object]:
    pairs = [
        {"turn": turn, "seat": seat, "prophecy": pair.prophecy, "fulfillment": pair.fulfillment}
        for turn, seat, pair in view.table.fulfilled
    ]
    return {"totals": view.table.scores, "target": view.table.target, "pairs": pairs}


def move_rows(view: View, names: Names) -> Rows:
    """One row for each move by a player, with the pairs they had when that turn ended."""
    rows = []
    for turn, seat, move in view.table.log:
        pair = view.deck.pair_of.get(move.card)
        about = (pair.prophet, pair.topic) if pair else (move.prophet, "")
        cells = (turn, seat, names[seat], str(move.verb), move.card, *about)
        made = sum(done.seat == seat and done.turn <= turn for done in view.table.fulfilled)
        rows.append(dict(zip(COLUMNS, (*cells, made), strict=True)))
    return rows


def _race(view: View, names: Names, gains: list[tuple[int, int]], goal: int) -> dict[str, Rows]:
    """Count each seat's gains up. A row stands at the start, at each gain, and at the present."""
    now = turns_done(view.table)
    rows = []
    for seat, name in enumerate(names):
        turns = [turn for turn, who in gains if who == seat]
        rows += [
            {
                "turn": turn,
                "seat": seat,
                "player": name,
                "count": sum(gained <= turn for gained in turns),
                "goal": goal,
                "jump": turn,
            }
            for turn in sorted({0, *turns, now})
        ]
    return {
        "rows": rows,
        "span": [{"now": now, "last": max(now, _FEWEST_TURNS_SHOWN), "goal": goal}],
    }


def progress(view: View, names: Names) -> dict[str, Rows]:
    gains = [(done.turn, done.seat) for done in view.table.fulfilled]
    return _race(view, names, gains, view.table.target)


def attached(view: View, names: Names) -> dict[str, Rows]:
    """A card that is handed over counts for the player who asked, in the step before."""
    log = view.table.log
    gains = [
        (turn, seat if move.verb is Verb.ATTACH else log[index - 1].seat)
        for index, (turn, seat, move) in enumerate(log)
        if move.card and move.verb in (Verb.ATTACH, Verb.GIVE)
    ]
    return _race(view, names, gains, 2 * view.table.target)
