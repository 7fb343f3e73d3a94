"""Reading a review, as `review.py` writes it. docs/coach.md describes each field."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from voluptuous import All, Invalid, Optional, Schema
from voluptuous import Any as Either

from prophecies.core.errors import NotationError
from prophecies.core.messages import Message, Words
from prophecies.drawing.html import Content, Html, h, table
from prophecies.drawing.theme import player
from prophecies.games.seven.board.narration import moment_key
from prophecies.games.seven.board.progress import spans
from prophecies.games.seven.coach.drawing import small_move
from prophecies.games.seven.coach.seats import GOOD, kinds_of
from prophecies.games.seven.coach.story import Story
from prophecies.games.seven.engine.cards import TRICKS, Card
from prophecies.games.seven.engine.house import ROUNDS
from prophecies.games.seven.engine.moves import Bid, parse_move
from prophecies.games.seven.engine.scoring import POINTS_BY_TRICK
from prophecies.games.seven.engine.view import View
from prophecies.kit.board import Names
from prophecies.kit.coach import Report, ReviewChart, ReviewedMove, Shares
from prophecies.kit.parts import Chart, Rows
from prophecies.kit.rated_form import POINTS, SHARE, from_columns
from prophecies.records.shapes import between, by_key, shape, shaped, sized, version_of, whole
from prophecies.records.stored_words import stored_words

VERSION = 1
REVISION = 2  # it only adds fields, so programs that read version 1 read it too

_WHERE = "The saved review"
_CAUSES = ("deal", "bid", "play", "luck")
_CAUSES_HEAD = (
    Message.within("what a hand was worth", "Deal"),
    Message.within("what the bid cost, over a narrow column", "Bid"),
    Message.within("what the cards played cost, over a narrow column", "Play"),
    Message("Luck"),
    Message("Points"),
)
_CAUSES_KEY = Message(
    "In points: deal is what the hand was worth, bid and play are what the choices cost, "
    "and luck is the rest."
)


def _move(text: object) -> str:
    try:
        if isinstance(text, str) and isinstance(move := parse_move(text), Bid | Card):
            return str(move)
    except NotationError:
        pass
    raise Invalid("must be a bid or a card")


def _all_rated(decision: dict[str, Any]) -> dict[str, Any]:
    moves = decision["values"].keys()
    if not {decision["played"], decision["best"], *decision["answers"]} <= moves:
        raise Invalid("must have the move played, the best move and every answer", ["values"])
    if "wins" in decision and decision["wins"].keys() != moves:
        raise Invalid('must have the moves of "values"', ["wins"])
    return decision


@cache
def _shape(players: int) -> Schema:
    """A review with no revision went by points, and lacks what is optional here."""
    number, trick = between(whole, 1, ROUNDS[-1]), between(whole, 1, TRICKS)
    decision = {
        "step": whole,
        "round": number,
        "trick": Either(trick, "bid"),
        "played": _move,
        "best": _move,
        "cost": POINTS,
        "margin": POINTS,
        "mistake": bool,
        "answers": [_move],
        "values": Schema({_move: POINTS}),
        Optional("win_cost"): SHARE,
        Optional("wins"): Schema({_move: SHARE}),
        Optional("reason", default=""): str,
    }
    chances = {
        "odds": sized([sized([SHARE], len(POINTS_BY_TRICK))], players),
        "points": sized([POINTS], players),
        Optional("wins"): sized([SHARE], players),
    }
    lost = shape({str(points): Either(trick, None) for points in POINTS_BY_TRICK.values()})
    split = shape({**dict.fromkeys(_CAUSES, POINTS), "points": between(whole, 0, 100)})
    played = {
        "number": number,
        "chances": [chances],
        "lost": sized([lost], players),
        "split": Either(split, None),
    }
    return shape(
        {
            Optional("revision"): whole,
            "seed": whole,
            "seat": between(whole, 0, players - 1),
            "decisions": [All(shape(decision), _all_rated)],
            "rounds": [played],
            "missing": [str],
            Optional("words"): {"reasons": by_key(stored_words), "missing": [stored_words]},
        }
    )


def _reviewed(decision: dict[str, Any], words: dict[str, Words]) -> ReviewedMove:
    best, trick, wins = decision["best"], decision["trick"], decision.get("wins", {})
    when = (
        Message("Round {round}, bid") if trick == "bid" else Message("Round {round}, trick {trick}")
    )
    reasons = {best: words.get(str(decision["step"]), decision["reason"])}
    moves = from_columns(best, decision["answers"], decision["values"], wins, reasons)
    (played,) = (each for each in moves if each.move == decision["played"])
    label = when.filled(round=decision["round"], trick=trick)
    return ReviewedMove(decision["step"], label, played, moves)


def report(stored: object, names: Names) -> Report[View]:
    """Raise a RecordError that names any field that is wrong."""
    version_of(stored, _WHERE, VERSION)
    read = shaped(stored, _shape(len(names)), _WHERE)
    seat, rounds = read["seat"], read["rounds"]
    words = read.get("words", {"reasons": {}, "missing": read["missing"]})
    parts: dict[Words, dict[str, float]] = {
        Message("Round {round}", round=played["number"]): {
            name: split[name] for name in (*_CAUSES, "points")
        }
        for played in rounds
        if (split := played["split"])
    }
    deal, bid, play, luck = (sum(part[cause] for part in parts.values()) for cause in _CAUSES)
    shares = Shares(round(deal, 2), round(bid + play, 2), round(luck, 2))
    moves = [_reviewed(decision, words["reasons"]) for decision in read["decisions"]]
    charts = _charts(rounds, names, seat)
    turn, missing = Story(rounds).turning_point(names), words["missing"]
    return Report(
        seat, moves, parts, _CAUSES_HEAD, _CAUSES_KEY, shares, missing, charts, small_move, turn
    )


def _charts(rounds: Sequence[dict[str, Any]], names: Names, own: int) -> list[ReviewChart[View]]:
    if not any(played["chances"] for played in rounds):
        return []
    by_number = {played["number"]: played for played in rounds}

    def chances(view: View, names: Names) -> dict[str, Rows]:
        now = by_number.get(view.round.number) if view.bids else None
        rows = [
            {
                "trick": trick,
                "seat": seat,
                "player": name,
                "chance": moment["odds"][seat][-1],
                "jump": moment_key(view.round.number, trick),
            }
            for trick, moment in enumerate(now["chances"][: len(view.tricks) + 1] if now else ())
            for seat, name in enumerate(names)
        ]
        return {"rows": rows, "spans": spans(view)}

    def points_lost(view: View) -> Html:
        done, now = len(view.tricks), by_number.get(view.round.number)
        worth = list(map(str, POINTS_BY_TRICK.values()))
        lost = (
            [player(seat, names), *(n if n and n <= done else "–" for n in map(tricks.get, worth))]
            for seat, tricks in enumerate(now["lost"] if now else ())
        )
        # Translators: points, over a narrow column.
        heads = (Message("{points} pt", points=points) for points in worth)
        # Translators: heads a table of the trick in which each score went out of reach.
        return table([Message("Lost in trick"), *heads], lost)

    def as_a_bot(view: View) -> Content:
        note = Message(
            "This chart takes {name} to play on as the bot that it is. "
            "A move's own chance assumes good play afterwards.",
            name=names[own],
        )
        return kinds_of(view)[own] != GOOD and h("p.pp-soft.pp-small", note)

    title = Message("Chance to fulfil the prophecy, as {name} could judge it", name=names[own])
    charts, story = [ReviewChart(Chart("chances", title, chances), points_lost)], Story(rounds)
    if story.moments:
        title = Message("Chance to win the game, as {name} could judge it", name=names[own])
        charts.append(ReviewChart(Chart("winning", title, story.data), as_a_bot, True))
    return charts
