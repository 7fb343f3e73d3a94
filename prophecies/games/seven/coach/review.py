"""Going over one seat's game. It is given only that seat's views, so hindsight cannot creep in."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import Any, TypeAlias

from prophecies.core.errors import PropheciesError
from prophecies.core.messages import Message, in_english, paragraph
from prophecies.core.rules import Seat
from prophecies.games.seven.coach.facts import points_lost
from prophecies.games.seven.coach.memory import advise, chances, reasons
from prophecies.games.seven.coach.report import REVISION, VERSION
from prophecies.games.seven.coach.seats import has_odds
from prophecies.games.seven.coach.threads import SPARED
from prophecies.games.seven.engine.moves import PlayerMove
from prophecies.games.seven.engine.view import View
from prophecies.records.stored_words import words_data

Data: TypeAlias = dict[str, Any]  # as JSON holds it; docs/coach.md describes each field

_LACKING = Message.counted(
    "Round {round} needs this player's whole hand, but {count} of its 10 cards was not noted. "
    'On a score sheet, the cards left in hand go in the "unplayed" row.',
    "Round {round} needs this player's whole hand, but {count} of its 10 cards were not noted. "
    'On a score sheet, the cards left in hand go in the "unplayed" row.',
)


def review(
    views: Sequence[View], moves: Mapping[int, PlayerMove], seed: int, names: Sequence[str]
) -> Data:
    """Judge a seat's moves. `views[step]` is what it saw before it made `moves[step]`."""
    seat = views[0].seat if views else None
    if seat is None or any(view.seat != seat for view in views):
        raise PropheciesError("A review needs one player's views of the game.")
    decisions, rounds, missing = list[Data](), list[Data](), list[Message]()
    dealt = (step for step, view in enumerate(views) if view.rounds)
    for number, group in groupby(dealt, key=lambda step: views[step].round.number):
        steps = list(group)
        if unknown := views[steps[0]].hands[seat].count(None):
            missing.append(_LACKING.filled(round=number, count=unknown))
        elif any(step in moves for step in steps):
            made = [
                _decision(step, views[step], moves[step], seed, names)
                for step in steps
                if step in moves and _has_choice(views[step])
            ]
            decisions += made
            rounds.append(_round([views[step] for step in steps], seat, made, seed))
        else:
            missing.append(Message("Round {round} stops before this player's bid.", round=number))
    if not rounds:
        why = missing or [Message("No cards have been dealt.")]
        raise PropheciesError(paragraph(Message("There is nothing to review."), *why))
    return {
        "version": VERSION,
        "revision": REVISION,
        "seat": seat,
        "seed": seed,
        # Programs read the English, and pages say `words` in their viewer's language.
        "decisions": [{**each, "reason": in_english(each["reason"])} for each in decisions],
        "rounds": rounds,
        "missing": list(map(in_english, missing)),
        "words": {
            "reasons": {str(d["step"]): words_data(d["reason"]) for d in decisions if d["reason"]},
            "missing": list(map(words_data, missing)),
        },
    }


def think_ahead(view: View, spared: int) -> None:
    """Work out what a review will need of this view, so that it is remembered by then."""
    if not view.rounds or None in view.own_cards:
        return
    before = SPARED.set(spared)
    try:
        if _has_choice(view):
            advise(view)
        if _is_charted(view):
            chances(view)
    finally:
        SPARED.reset(before)


def _has_choice(view: View) -> bool:
    return view.seat in view.awaited and (view.bidding or len(view.legal) > 1)


def _is_charted(view: View) -> bool:
    return bool(view.bids) and not view.table and has_odds(view)


def _decision(step: int, view: View, move: PlayerMove, seed: int, names: Sequence[str]) -> Data:
    advice = advise(view, seed)
    played = advice.option(move)
    why = reasons(view, names, seed).why(advice.best, played).words if played.mistake else ""
    wins = {str(option.move): option.win for option in advice.options}
    return {
        "step": step,
        "round": view.round.number,
        "trick": "bid" if view.bidding else len(view.tricks) + 1,
        "played": str(move),
        "best": str(advice.best.move),
        "cost": played.cost,
        "margin": played.margin,
        "mistake": played.mistake,
        "answers": list(map(str, advice.near_best)),
        "values": {str(option.move): option.value for option in advice.options},
        **({"win_cost": played.win_cost, "wins": wins} if has_odds(view) else {}),
        "reason": why,
    }


def _round(views: Sequence[View], seat: Seat, made: Sequence[Data], seed: int) -> Data:
    between_tricks = {len(view.tricks): view for view in views if _is_charted(view)}
    last, moments = views[-1].round, (chances(view, seed) for view in between_tricks.values())
    lost = (points_lost(last, player) for player in range(views[-1].players))
    return {
        "number": last.number,
        "chances": [
            {"odds": list(map(list, each.odds)), "points": [*each.points], "wins": [*each.wins]}
            for each in moments
        ],
        "lost": [{str(points): trick for points, trick in own.items()} for own in lost],
        "split": None if last.points is None else _split(made, last.points[seat]),
    }


def _split(made: Sequence[Data], points: int) -> Data:
    """Say where a round's points came from. The parts add up exactly, in whole hundredths."""
    # Points that a move gains at the game's expense are no credit to it, and so count as luck.
    bid, *cards = (-round(100 * max(decision["cost"], 0)) for decision in made)
    parts = {
        "deal": round(100 * made[0]["values"][made[0]["best"]]),
        "bid": bid,
        "play": sum(cards),
    }
    parts["luck"] = 100 * points - sum(parts.values())
    return {**{name: part / 100 for name, part in parts.items()}, "points": points}
