"""A view as tidy rows, for DataFrames, charts and `replay --json`."""

from collections.abc import Sequence
from typing import Any

from prophecies.core.messages import in_english, ordinal
from prophecies.games.seven.board.narration import moment_key
from prophecies.games.seven.engine.cards import TRICKS
from prophecies.games.seven.engine.scoring import POINTS_BY_TRICK
from prophecies.games.seven.engine.state import Round, totals_of
from prophecies.games.seven.engine.view import View
from prophecies.kit.board import Names
from prophecies.kit.parts import Rows
from prophecies.records.record import name_key

COLUMNS = (
    *("round", "trick", "future", "turn", "seat", "player", "card", "suit", "number"),
    *("place", "cube", "fulfilled", "points"),
)


def result(view: View) -> dict[str, object]:
    rounds = [
        {"places": [list(got) for got in now.places], "points": now.points and list(now.points)}
        for now in view.rounds
    ]
    return {"totals": list(view.totals), "rounds": rounds}


def _fulfilled(now: Round, seat: int, tricks: int) -> int:
    got = [places[seat] for places in now.places[:tricks]]
    return sum(map(min, now.bids[seat], map(got.count, (1, 2, 3, 4)))) if got else 0


def card_rows(view: View, names: Names) -> Rows:
    """One row for each card of each finished trick. A round's points stand on its last trick."""
    return [
        dict(
            zip(
                COLUMNS,
                (
                    *(now.number, trick + 1, str(now.future[trick]), turn, seat, names[seat]),
                    *(str(card), str(card.suit), card.number, now.places[trick][seat]),
                    *(now.moved_cube(trick, seat), _fulfilled(now, seat, trick + 1)),
                    now.points[seat] if now.points and trick + 1 == len(now.tricks) else 0,
                ),
                strict=True,
            )
        )
        for now in view.rounds
        for trick, plays in enumerate(now.tricks)
        for turn, (seat, card) in enumerate(plays, 1)
    ]


def progress(view: View, names: Names) -> dict[str, Rows]:
    now = view.round
    rows = [
        {
            "trick": trick,
            "seat": seat,
            "player": name,
            "cubes": _fulfilled(now, seat, trick),
            "jump": moment_key(now.number, trick),
        }
        for trick in range(len(now.tricks) + 1)
        for seat, name in enumerate(names)
    ]
    return {"rows": rows, "spans": spans(view)}


def spans(view: View) -> Rows:
    """One band to click for each trick."""
    return [
        {"at": n, "jump": moment_key(view.round.number, n), "current": n == len(view.tricks)}
        for n in range(TRICKS + 1)
    ]


def _outcomes(now: Round, seat: int) -> list[tuple[str, int, int]]:
    """For each place: its name, the cubes bid on it, and how often it was got."""
    return [
        (in_english(ordinal(place)), bid, sum(got[seat] == place for got in now.places))
        for place, bid in enumerate(now.bids[seat] if now.bids else (0,) * 4, 1)
    ]


def bids(view: View, names: Names) -> dict[str, Rows]:
    rows = [
        {"seat": seat, "player": name, "place": place, "bid": bid, "got": got}
        for seat, name in enumerate(names)
        for place, bid, got in _outcomes(view.round, seat)[: view.players]
    ]
    return {"rows": rows}


def scores(view: View, names: Names) -> dict[str, Rows]:
    ended = [now for now in view.rounds if now.points]
    rows = [
        {
            "round": number,
            "seat": seat,
            "player": names[seat],
            "total": total,
            "jump": moment_key(number, TRICKS),
        }
        for number in range(len(ended) + 1)
        for seat, total in enumerate(totals_of(ended[:number], view.players))
    ]
    most = view.house.most_rounds(view.players)
    in_reach = view.house.target <= most * max(POINTS_BY_TRICK.values())
    target = view.house.target if in_reach else None
    bands = [
        {"at": n, "jump": moment_key(n, TRICKS), "current": n == len(ended), "target": target}
        for n in range(min(most, max(view.players, len(view.rounds))) + 1)
    ]
    return {"rows": rows, "spans": bands}


def standings(games: Sequence[tuple[Names, View]]) -> Rows:
    """Count finished games only. A shared win is split."""
    found: dict[str, dict[str, Any]] = {}
    for names, view in games:
        for seat, name in enumerate(names if view.winners else ()):
            blank = {"player": name, "games": 0, "wins": 0.0, "points": 0, "rounds": 0}
            row = found.setdefault(name_key(name), blank)
            row["games"] += 1
            row["wins"] += 1 / len(view.winners) if seat in view.winners else 0
            row["points"] += view.totals[seat]
            row["rounds"] += len(view.rounds)
    for row in found.values():
        row["wins"] = round(row["wins"], 9)  # so that three thirds tie with one
        row["points_per_round"] = row["points"] / row["rounds"]
    return sorted(found.values(), key=lambda row: (-row["wins"], -row["points"], row["player"]))


def bid_accuracy(games: Sequence[tuple[Names, View]]) -> Rows:
    """By player and place, the share of the cubes bid that were placed, in rounds that ended."""
    spelled: dict[str, str] = {}
    found: dict[tuple[str, str], dict[str, Any]] = {}
    for names, view in games:
        for now in (now for now in view.rounds if now.points):
            for seat, name in enumerate(names):
                name = spelled.setdefault(name_key(name), name)
                for place, bid, got in _outcomes(now, seat):
                    blank = {"player": name, "place": place, "bid": 0, "placed": 0}
                    row = found.setdefault((name, place), blank)
                    row["bid"] += bid
                    row["placed"] += min(bid, got)
    for row in found.values():
        row["accuracy"] = row["placed"] / row["bid"] if row["bid"] else None
    return [found[key] for key in sorted(found)]
