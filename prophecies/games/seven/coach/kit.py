"""The coach, as the shared pages ask for it. numba is loaded only when a question is put."""

from collections.abc import Sequence
from dataclasses import replace
from math import nan
from operator import ge
from pathlib import Path

from prophecies.core.errors import PropheciesError
from prophecies.core.messages import SENTENCE_GAP, Message, Words, figure, in_english
from prophecies.drawing.html import Html, h, joined, marked_up
from prophecies.games.seven.board.controls import cubes_in
from prophecies.games.seven.coach import memory
from prophecies.games.seven.coach.compiling import COMPILING
from prophecies.games.seven.coach.drawing import continuations, hand_picture, odds_bars, small_move
from prophecies.games.seven.coach.estimates import Estimate
from prophecies.games.seven.coach.hand import Reading, chart_rows
from prophecies.games.seven.coach.reasons import Reasons
from prophecies.games.seven.coach.report import report
from prophecies.games.seven.coach.review import review, think_ahead
from prophecies.games.seven.coach.seats import GOOD, has_odds, kinds_of
from prophecies.games.seven.engine.cards import Card
from prophecies.games.seven.engine.moves import Bid, PlayerMove, parse_move
from prophecies.games.seven.engine.scoring import POINTS_BY_TRICK
from prophecies.games.seven.engine.view import View
from prophecies.kit.board import Names, Picks
from prophecies.kit.coach import CoachKit, Comparison
from prophecies.kit.parts import Chart, Rows
from prophecies.kit.rated import Picture, RatedMove

_NO_ODDS = Message("With open hands, the coach gives hints but no odds.")


def hints(view: View, names: Names) -> list[RatedMove[PlayerMove]]:
    reasons = memory.reasons(view, names)
    best, *others = (
        RatedMove[PlayerMove](o.move, reason, not o.mistake, o.value, o.win, o.blunder, o.odds)
        for o, reason in reasons.each
    )
    moves = [best._replace(picture=_picture(reasons)), *others]
    return moves if has_odds(view) else [each._replace(win=None, odds=()) for each in moves]


def _picture(reasons: Reasons) -> Picture | None:
    about = reasons.about
    return Picture(hand_picture, (about.cards, about.cubes)) if isinstance(about, Reading) else None


def _option(reasons: Reasons, move: str) -> Estimate:
    for option in reasons.advice.options:
        if str(option.move) == move:
            return option
    raise PropheciesError(Message("The coach can only compare moves that are legal here."))


def explain(view: View, names: Names, move: str, other: str | None, seed: int) -> Words:
    reasons = memory.reasons(view, names, seed)
    option = _option(reasons, move)
    others = [each for each in reasons.advice.options if each is not option]
    if not others:
        return reasons.alone(option).words
    rival = _option(reasons, other) if other else others[0]
    return reasons.why(option, rival, with_verdict=True).words


def compare(view: View, names: Names, move: str, other: str | None) -> Comparison:
    from prophecies.games.seven.coach.continuation import continuation

    reasons = memory.reasons(view, names)
    first = _option(reasons, move)
    if other:
        why = reasons.why(first, second := _option(reasons, other), with_verdict=True)
    else:
        others = (each for each in reasons.advice.options if each is not first)
        why, second = reasons.alone(first), reasons.foil(first) or next(others, first)
    better, worse = reasons.ranked(first, second)
    moves = [better.move, worse.move]
    found = continuation(view, moves, why.facts, reasons.is_close(better, worse))
    watch = Picture(continuations, (view, names, moves, found))
    return Comparison(why.words, reasons.alone(second).words, watch, _picture(reasons))


def _hand(view: View, names: Names) -> dict[str, Rows]:
    return chart_rows(Reading(view, memory.advise(view), 0))


def warm_up() -> None:
    from prophecies.games.seven.coach import advice

    advice.warm_up()


def _said(notation: str) -> Words:
    move = parse_move(notation)
    return move.said if isinstance(move, Bid | Card) else notation


def odds(view: View, ranked: Sequence[RatedMove[PlayerMove]], picks: Picks) -> Html:
    """Show the odds of the best move, among the bids that the placed cubes can still become."""
    if not has_odds(view):
        return h("p.pp-soft.pp-small", _NO_ODDS)
    if view.bidding:
        placed = cubes_in(picks, view.players)
        ranked = [o for o in ranked if isinstance(o.move, Bid) and all(map(ge, o.move, placed))]
    first = ranked[0]
    about = Message("Your odds of placing all seven cubes:")
    if len(ranked) > 1 and view.bidding:
        about = Message(
            "Your odds of placing all seven cubes, with the best bid that your cubes allow:"
        )
    elif len(ranked) > 1:
        about = Message("Your odds of placing all seven cubes, with your best card:")
    chance = h("b", figure(first.win or 0, ".0%"))
    game = Message("Your chance of winning the game: {chance}.", chance=chance)
    return joined(
        h("p.pp-soft.pp-small", about),
        odds_bars(first.odds),
        h("p.pp-soft.pp-small", marked_up(game), SENTENCE_GAP, _assumed(view)),
    )


def _assumed(view: View) -> Message:
    bots = [bot for seat, bot in enumerate(view.bots) if seat != view.seat]
    if not any(bots):
        return Message("The coach takes everyone to be a good player.")
    if all(bots):
        return Message("The coach knows these bots, and takes you to be a good player.")
    return Message("The coach knows its own bots, and takes everyone else to be a good player.")


def hint_rows(view: View, names: Names, seed: int) -> Rows:
    return [
        {
            "move": o.move if isinstance(o.move, Bid) else str(o.move),  # pandas shows (R, 7)
            "points": o.value,
            "margin": o.margin,
            **_by_trick(o.odds if has_odds(view) else [nan] * len(o.odds)),
            "win": o.win if has_odds(view) else nan,
            "reason": in_english(reason),
        }
        for o, reason in memory.reasons(view, names, seed).each
    ]


def odds_rows(view: View, names: Names, seed: int) -> Rows:
    if not has_odds(view):
        raise PropheciesError(_NO_ODDS)
    if view.bidding and (seat := view.seat) is not None and seat in view.awaited:
        view = _with_best_bid(view, seat, seed)
    found = memory.chances(view, seed)
    return [
        {"player": name, **_by_trick(shares), "points": points, "win": win}
        for name, shares, points, win in zip(
            names, found.odds, found.points, found.wins, strict=True
        )
    ]


def _with_best_bid(view: View, seat: int, seed: int) -> View:
    """Left to itself the policy would bid for a good player, and it bids worse than the hint."""
    if kinds_of(view)[seat] != GOOD or None in view.hands[seat]:
        return view
    bid = memory.advise(view, seed).best.move
    assert isinstance(bid, Bid)
    return replace(view, sealed={seat: bid})


def _by_trick(shares: Sequence[float]) -> dict[str, float]:
    return {f"by_{trick}": share for trick, share in zip(POINTS_BY_TRICK, shares, strict=True)}


COACH = CoachKit(
    unit=Message("expected points in this round"),
    odds=odds,
    draw_move=small_move,
    say_move=_said,
    explain=explain,
    compare=compare,
    seat_chart=Chart("hand", Message("The best card for each cube"), _hand),
    review=review,
    think_ahead=think_ahead,
    report=report,
    puzzles=Path(__file__).with_name("puzzles"),
    hint_rows=hint_rows,
    odds_rows=odds_rows,
    warm_up=warm_up,
    is_compiling=lambda: bool(COMPILING),
)
