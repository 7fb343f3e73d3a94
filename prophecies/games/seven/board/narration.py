"""The game in words: what to do now, what just happened, and why each point was scored."""

from collections.abc import Sequence

from prophecies.core.messages import Message, ordinal
from prophecies.core.rules import Seat
from prophecies.core.words import counted, listed
from prophecies.drawing.html import Html, h, table
from prophecies.drawing.theme import player
from prophecies.games.seven.engine.cards import CUBES, TRICKS
from prophecies.games.seven.engine.house import TARGET
from prophecies.games.seven.engine.state import Round
from prophecies.games.seven.engine.tricks import ranked
from prophecies.games.seven.engine.view import View
from prophecies.kit.board import Moment, Names, Recap, Scene, Stride

STRIDES = (
    # Translators: under an arrow on a small button.
    Stride(Message.within("a step", "card"), Message("Next card"), Message("Previous card")),
    Stride(Message.within("a step", "trick"), Message("Next trick"), Message("Previous trick")),
    Stride(Message.within("a step", "round"), Message("Next round"), Message("Previous round")),
)
_ROUNDS_EXPLAINED = 4


def moment_key(number: int, tricks: int) -> int:
    """Number the position after some tricks of a round."""
    return number * 100 + tricks


def moment(view: View) -> Moment:
    now = view.round
    done = len(now.tricks)
    key = moment_key(now.number, done)
    if not view.rounds:
        return Moment("Before the deal", key, 2)
    name = f"Round {now.number}"
    if view.bidding:
        just_dealt = len(view.awaited) == view.players
        return Moment(name, key - 1, 2 if just_dealt else 0, "bids")
    if now.points:
        return Moment(name, key, 2, "result")
    if now.table:
        return Moment(name, key, 0, f"trick {done + 1}")
    return Moment(name, key, 1, f"after trick {done}" if done else "bids shown")


def prompt(view: View, scene: Scene) -> str:
    now, names = view.round, scene.names
    if not view.rounds:
        return "The cards are about to be dealt."
    if now.points:
        return verdict(view, names) if view.winners else f"Round {now.number} is over."
    if scene.active and view.bidding:
        return f"Foretell your places with {CUBES} cubes."
    if view.bidding:
        return f"Waiting for {listed(names[seat] for seat in view.awaited)} to bid."
    if not view.awaited or not now.suit:
        return "Nobody noted how the round goes on."
    if not scene.active:
        mover = names[view.awaited[0]]
        turn = f"{mover} to play." if now.table else f"{mover} to lead."
        return f"{turn} The Future card is {now.suit.word}."
    turn = "Your turn" if now.table else "You lead"
    if any(card.suit is now.suit for card in view.hand):
        return f"{turn}: play a {now.suit.word} card."
    return f"{turn}: you have no {now.suit.word}, so play any card."


def seat_status(view: View, seat: Seat) -> str:
    if view.bidding:
        return "bidding…" if seat in view.awaited else "bid sealed"
    if not view.round.cubes:
        return ""
    left = sum(view.round.cubes[seat])
    return f"{counted(left, 'cube')} left" if left else "fulfilled!"


def news(before: View, after: View, names: Names) -> list[str]:
    """Say what one event showed this viewer."""
    now, was = after.round, before.round
    if now.number > was.number:
        starts = "" if now.starter is None else f" {names[now.starter]} starts."
        return [f"Round {now.number} is dealt.{starts}"]
    if before.bidding and not after.bidding:
        bids = (f"{name} {bid.words}" for name, bid in zip(names, now.bids, strict=True))
        return [f"The bids are shown: {'; '.join(bids)}."]
    if before.bidding and before.awaited != after.awaited:
        return [f"{names[seat]} seals a bid." for seat in {*before.awaited} - {*after.awaited}]
    if len(now.tricks) > len(was.tricks):
        seat, card = now.tricks[-1][-1]
        return [f"{names[seat]} plays {card.words}.", trick_result(now, names)]
    played = [f"{names[seat]} plays {card.words}." for seat, card in now.table[len(was.table) :]]
    return played or ["The cards that nobody noted are guessed."]


def trick_result(now: Round, names: Names) -> str:
    trick = len(now.tricks) - 1
    order = [play.seat for play in ranked(now.tricks[trick], now.future[trick])]
    places = ", ".join(f"{names[seat]} {ordinal(place)}" for place, seat in enumerate(order, 1))
    placed = [names[seat] for seat in order if now.moved_cube(trick, seat)]
    cubes = "everyone" if len(placed) == len(names) else listed(placed) or "nobody"
    return f"Trick {trick + 1}: {places}. A cube for {cubes}."


def why_points(now: Round, seat: Seat) -> str:
    """Give the rule behind a seat's points in a round that has ended."""
    assert now.points
    left, tricks = sum(now.cubes[seat]), len(now.tricks)
    if not left:
        return f"Placed the last cube in trick {tricks}."
    cubes = f"{counted(left, 'cube')} left"
    if now.points[seat]:
        if sum(sum(own) == left for own in now.cubes) > 1:
            return f"Second place: {cubes}, tied for the fewest."
        return f"Second place: {cubes}, the fewest."
    if not any(now.points):
        return f"{cubes}. Nobody finished, so nobody scores."
    if tricks == TRICKS:
        return f"{cubes}. A round of {TRICKS} tricks has no second place."
    return f"{cubes}, which is not the fewest."


def verdict(view: View, names: Names) -> str:
    who, points = listed(names[seat] for seat in view.winners), counted(max(view.totals), "point")
    if len(view.winners) > 1:
        return f"{who} share the win with {points}."
    return f"{who} wins with {points}."


def house_rules(view: View) -> str:
    """Name the rules that differ from the rulebook, if any do."""
    house = view.house
    rules = [f"{counted(house.target, 'point')} to win"] if house.target != TARGET else []
    if house.rounds:
        rules.append("one round" if house.rounds == 1 else f"at most {house.rounds} rounds")
    if house.open_hands:
        rules.append("open hands")
    return f"House rules: {', '.join(rules)}." if rules else ""


def why_over(view: View) -> str:
    house = view.house
    if max(view.totals) >= house.target:
        reached = counted(house.target, "point")
        return f"The game ends after a round in which someone reaches {reached}."
    if house.rounds:
        return f"By a house rule the game ends after {counted(house.rounds, 'round')}."
    return f"With {view.players} players the game ends after {view.players} rounds."


def recap(view: View, names: Names) -> Recap | None:
    now = view.round
    if not now.points:
        return None
    seats = sorted(range(view.players), key=lambda seat: -view.totals[seat])
    shown = view.rounds if view.winners else (now,)
    # There is no room to explain every round of a long game, so the early ones give just points.
    early = shown[:-2] if len(shown) > _ROUNDS_EXPLAINED else ()
    shown = shown[len(early) :]
    first = [f"Rounds 1 to {len(early)}"] if early else []
    body = table(
        ["Player", "Total", *first, *(f"Round {played.number}" for played in shown)],
        (
            [
                player(seat, names),
                h("b", view.totals[seat]),
                *(_in_brief(early, seat, label) for label in first),
                *(_scored(played, seat, shown) for played in shown),
            ]
            for seat in seats
        ),
    )
    if view.winners:
        return Recap(
            verdict(view, names),
            h("div.sv-final", body, h("p.pp-soft.pp-small", why_over(view))),
            "",
        )
    return Recap(
        f"Round {now.number} ends after trick {len(now.tricks)}",
        h("div.sv-points", body),
        "Next round",
    )


def _in_brief(rounds: Sequence[Round], seat: Seat, label: str) -> Html:
    points = " ".join(f"+{played.points[seat]}" for played in rounds if played.points)
    return h("span", points, data_rounds=label)


def _scored(played: Round, seat: Seat, shown: Sequence[Round]) -> list[str]:
    assert played.points
    points = played.points[seat]
    return [
        h(
            f"b.sv-gain{'' if points else '.none'}",
            f"+{points}",
            data_round=len(shown) > 1 and played.number,
        ),
        " ",  # or a screen reader says "+02 cubes left"
        h("span", why_points(played, seat)),
    ]


def account(before: View, after: View, names: Names) -> list[str]:
    """Tell one event for a terminal, with a line for each trick rather than each card."""
    now, was = after.round, before.round
    if now.number > was.number:
        future = " ".join(suit or "?" for suit in now.future)
        hands = (" ".join(str(card or "?") for card in hand) for hand in after.hands.values())
        dealt = [f"  {name} holds {hand}" for name, hand in zip(names, hands, strict=True)]
        agreed = [house_rules(after)] if now.number == 1 and house_rules(after) else []
        return [*agreed, "", f"Round {now.number}. Future: {future}", *dealt]
    if before.bidding and not after.bidding:
        bids = (f"{name} {bid.words}" for name, bid in zip(names, now.bids, strict=True))
        return [f"  Bids: {'; '.join(bids)}"]
    if len(now.tricks) == len(was.tricks):
        return []
    trick = len(was.tricks)
    cards = ", ".join(
        f"{ordinal(place)} {names[seat]} {card}{' (cube)' if now.moved_cube(trick, seat) else ''}"
        for place, (seat, card) in enumerate(ranked(now.tricks[trick], was.suit), 1)
    )
    lines = [f"  Trick {trick + 1}, {was.suit}: {cards}"]
    for seat, points in enumerate(now.points or ()):
        total = after.totals[seat]
        lines.append(f"  {names[seat]} +{points}, total {total}. {why_points(now, seat)}")
    return lines + (["", f"{verdict(after, names)} {why_over(after)}"] if after.winners else [])
