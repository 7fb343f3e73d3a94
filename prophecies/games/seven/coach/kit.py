"""The coach, as the shared pages ask for it. numba is loaded only when a question is put."""

from collections.abc import Mapping, Sequence
from operator import ge
from pathlib import Path
from random import Random

from prophecies.core.errors import RecordError
from prophecies.core.rules import Bot
from prophecies.drawing.html import Html, h, joined, table
from prophecies.drawing.theme import player
from prophecies.games.seven.board.controls import cubes_in
from prophecies.games.seven.board.narration import moment_key
from prophecies.games.seven.board.progress import spans
from prophecies.games.seven.coach.facts import caveats, reason
from prophecies.games.seven.coach.report import Review
from prophecies.games.seven.engine.house import RULEBOOK
from prophecies.games.seven.engine.moves import Bid, PlayerMove
from prophecies.games.seven.engine.scoring import POINTS_BY_TRICK
from prophecies.games.seven.engine.view import View
from prophecies.kit.board import Names, Picks
from prophecies.kit.coach import CoachKit, Report, ReviewedMove, Shares
from prophecies.kit.parts import Chart, Hint, Rows


def thinking_bot(name: str) -> Bot[View, PlayerMove]:
    def bot(view: View, moves: Sequence[PlayerMove], rng: Random) -> PlayerMove:
        from prophecies.games.seven.coach import bots

        return {"medium": bots.medium, "expert": bots.expert}[name](view, moves, rng)

    return bot


def hints(view: View, names: Names) -> list[Hint[PlayerMove]]:
    from prophecies.games.seven.coach.advice import advise

    return [
        Hint(
            o.move, reason(view, o.move, names), o.value, o.margin, not o.mistake, o.blunder, o.odds
        )
        for o in advise(view).options
    ]


def odds(view: View, ranked: Sequence[Hint[PlayerMove]], picks: Picks) -> Html:
    """Show the odds of the best move, among the bids that the placed cubes can still become."""
    if view.bidding:
        placed = cubes_in(picks, view.players)
        ranked = [o for o in ranked if isinstance(o.move, Bid) and all(map(ge, o.move, placed))]
    bars = (
        h(
            "div",
            h("b", f"{share:.0%}"),
            h("span", h("i", style=f"width:{share:.0%}")),
            h("small", f"by trick {trick}"),
        )
        for trick, share in zip(POINTS_BY_TRICK, ranked[0].odds, strict=True)
    )
    open_choice = ", if you go on in the best way" if len(ranked) > 1 else ""
    notes = caveats(view)
    if view.house._replace(open_hands=False) != RULEBOOK:
        notes.append("Hints go by this round's points, not by the race to win the game.")
    return joined(
        h("p.pp-soft.pp-small", f"Your odds of fulfilling it against experts{open_choice}:"),
        h("div.sv-odds", bars),
        (h("p.pp-soft.pp-small", note) for note in notes),
    )


def hint_rows(view: View, names: Names, seed: int) -> Rows:
    from prophecies.games.seven.coach.advice import advise

    return [
        {
            "move": o.move if isinstance(o.move, Bid) else str(o.move),  # pandas shows (R, 7)
            "points": o.value,
            "margin": o.margin,
            **_by_trick(o.odds),
            "reason": reason(view, o.move, names),
        }
        for o in advise(view, seed).options
    ]


def odds_rows(view: View, names: Names, seed: int) -> Rows:
    from prophecies.games.seven.coach.advice import chances

    found = chances(view, seed)
    return [
        {"player": name, **_by_trick(shares), "points": points}
        for name, shares, points in zip(names, found.odds, found.points, strict=True)
    ]


def _by_trick(shares: Sequence[float]) -> dict[str, float]:
    return {f"by_{trick}": share for trick, share in zip(POINTS_BY_TRICK, shares, strict=True)}


def review(views: Sequence[View], moves: Mapping[int, PlayerMove], seed: int) -> dict[str, object]:
    from prophecies.games.seven.coach import review as reviewer

    return reviewer.review(views, moves, seed).to_json()


def report(stored: object, names: Names) -> Report[View]:
    read = Review.from_json(stored)
    if any(len(played.lost) != len(names) for played in read.rounds):
        raise RecordError("The saved review is of a game with another number of players.")

    by_number = {played.number: played for played in read.rounds}

    def chances(view: View, names: Names) -> dict[str, Rows]:
        done, now = len(view.tricks), by_number.get(view.round.number)
        rows = [
            {
                "trick": trick,
                "seat": seat,
                "player": name,
                "chance": moment.odds[seat][-1],
                "jump": moment_key(now.number, trick),
            }
            for trick, moment in enumerate(now.chances[: done + 1] if now and view.bids else ())
            for seat, name in enumerate(names)
            if now
        ]
        return {"rows": rows, "spans": spans(view)}

    def points_lost(view: View) -> Html:
        done, now = len(view.tricks), by_number.get(view.round.number)
        lost = (
            [player(seat, names), *(n if n and n <= done else "–" for n in tricks.values())]
            for seat, tricks in enumerate(now.lost if now else ())
        )
        header = ["Lost in trick", *(f"{points} pt" for points in POINTS_BY_TRICK.values())]
        return table(header, lost)

    moves = [
        ReviewedMove(
            d.step,
            f"Round {d.round}, {'bid' if d.trick == 'bid' else f'trick {d.trick}'}",
            *(d.played, d.best, d.cost, d.margin, d.mistake, d.answers, d.values),
        )
        for d in read.decisions
    ]
    parts = {f"Round {played.number}": vars(played.split) for played in read.rounds if played.split}
    key = (
        "Deal is what the hand was worth. Bid and play are what the choices cost. Luck is the rest."
    )
    deal, bid, play, luck = (
        sum(r[part] for r in parts.values()) for part in ("deal", "bid", "play", "luck")
    )
    shares = Shares(round(deal, 2), round(bid + play, 2), round(luck, 2))
    chart = Chart("chances", f"Chances, as {names[read.seat]} could judge them", chances)
    return Report(read.seat, moves, parts, key, shares, read.missing, chart, points_lost)


COACH = CoachKit(
    "expected points",
    odds,
    review,
    report,
    Path(__file__).with_name("puzzles"),
    hint_rows,
    odds_rows,
)
