"""The game in words: what to do now, what just happened, and why each point was scored."""

from collections.abc import Sequence

from prophecies.core.messages import Message, Words, all_of, ordinal, paragraph, series, strung
from prophecies.core.rules import Seat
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
_BID = Message.within("a player's bid", "{name} {bid}")
_BIDS = Message.within("two players' bids", "{first}; {second}")
# By whether the trick has been led, and whether the hand can follow.
_OWN_TURN = {
    (True, True): Message("Your turn: play a {suit} card."),
    (True, False): Message("Your turn: you have no {suit}, so play any card."),
    (False, True): Message("You lead: play a {suit} card."),
    (False, False): Message("You lead: you have no {suit}, so play any card."),
}


def moment_key(number: int, tricks: int) -> int:
    """Number the position after some tricks of a round."""
    return number * 100 + tricks


def _round(number: int) -> Message:
    return Message("Round {number}", number=number)


def moment(view: View) -> Moment:
    now = view.round
    done = len(now.tricks)
    key = moment_key(now.number, done)
    if not view.rounds:
        return Moment(Message("Before the deal"), key, 2)
    name = _round(now.number)
    if view.bidding:
        stride = 2 if len(view.awaited) == view.players else 0
        return Moment(name, key - 1, stride, Message.within("a moment of a round", "bids"))
    if now.points:
        return Moment(name, key, 2, Message.within("a moment of a round", "result"))
    if now.table:
        return Moment(name, key, 0, Message("trick {number}", number=done + 1))
    if done:
        return Moment(name, key, 1, Message("after trick {number}", number=done))
    return Moment(name, key, 1, Message.within("a moment of a round", "bids shown"))


def prompt(view: View, scene: Scene) -> Words:
    now, names = view.round, scene.names
    if not view.rounds:
        return Message("The cards are about to be dealt.")
    if now.points:
        over = Message("Round {number} is over.", number=now.number)
        return verdict(view, names) if view.winners else over
    if scene.active and view.bidding:
        return Message("Foretell your places with {cubes} cubes.", cubes=CUBES)
    if view.bidding:
        return Message.counted(
            "Waiting for {names} to bid.",
            "Waiting for {names} to bid.",
            count=len(view.awaited),
            names=all_of(names[seat] for seat in view.awaited),
        )
    if not view.awaited or not now.suit:
        return Message("Nobody noted how the round goes on.")
    if not scene.active:
        turn = (
            Message("{name} to play. The Future card is {suit}.")
            if now.table
            else Message("{name} to lead. The Future card is {suit}.")
        )
        return turn.filled(name=names[view.awaited[0]], suit=now.suit.said)
    can_follow = any(card.suit is now.suit for card in view.hand)
    return _OWN_TURN[bool(now.table), can_follow].filled(suit=now.suit.said)


def seat_status(view: View, seat: Seat) -> Words:
    if view.bidding:
        # Translators: beneath a name, with room for about 15 letters.
        return Message("bidding…") if seat in view.awaited else Message("bid sealed")
    if not view.round.cubes:
        return ""
    if left := sum(view.round.cubes[seat]):
        # Translators: beneath a name, with room for about 15 letters.
        return Message.counted("{count} cube left", "{count} cubes left", count=left)
    return Message.within("a prophecy", "fulfilled!")


def points_said(points: int) -> Message:
    return Message.counted("{count} point", "{count} points", count=points)


def news(before: View, after: View, names: Names) -> list[Words]:
    """Say what one event showed this viewer."""
    now, was = after.round, before.round
    if now.number > was.number:
        dealt = Message("Round {number} is dealt.", number=now.number)
        if now.starter is None:
            return [dealt]
        return [paragraph(dealt, Message("{name} starts.", name=names[now.starter]))]
    if before.bidding and not after.bidding:
        bids = [_BID.filled(name=n, bid=bid.said) for n, bid in zip(names, now.bids, strict=True)]
        # Translators: a bid ends in a place, so leave the full stop out if places end in one.
        return [Message("The bids are shown: {bids}.", bids=strung(_BIDS, bids))]
    if before.bidding and before.awaited != after.awaited:
        sealed = {*before.awaited} - {*after.awaited}
        return [Message("{name} seals a bid.", name=names[seat]) for seat in sealed]
    is_won = len(now.tricks) > len(was.tricks)
    played: list[Words] = [
        Message("{name} plays {card}.", name=names[seat], card=card.said)
        for seat, card in (now.tricks[-1][-1:] if is_won else now.table[len(was.table) :])
    ]
    if is_won:
        return [*played, trick_result(now, names)]
    return played or [Message("The cards that nobody noted are guessed.")]


def trick_result(now: Round, names: Names) -> Words:
    trick = len(now.tricks) - 1
    order = [play.seat for play in ranked(now.tricks[trick], now.future[trick])]
    places = series(
        Message.within(
            "a player's place in a trick", "{name} {place}", name=names[s], place=ordinal(n)
        )
        for n, s in enumerate(order, 1)
    )
    placed = [names[seat] for seat in order if now.moved_cube(trick, seat)]
    if len(placed) == len(names):
        cubes = Message("A cube for everyone.")
    elif placed:
        cubes = Message.counted(
            "A cube for {names}.", "A cube for {names}.", count=len(placed), names=all_of(placed)
        )
    else:
        cubes = Message("A cube for nobody.")
    # Translators: this ends in a place, so leave the full stop out if places end in one.
    return paragraph(Message("Trick {number}: {places}.", number=trick + 1, places=places), cubes)


def why_points(now: Round, seat: Seat) -> Words:
    """Give the rule behind a seat's points in a round that has ended."""
    assert now.points
    left, tricks = sum(now.cubes[seat]), len(now.tricks)
    if not left:
        return Message("Placed the last cube in trick {number}.", number=tricks)
    if now.points[seat] and sum(sum(own) == left for own in now.cubes) > 1:
        return Message.counted(
            "Second place: {count} cube left, tied for the fewest.",
            "Second place: {count} cubes left, tied for the fewest.",
            count=left,
        )
    if now.points[seat]:
        return Message.counted(
            "Second place: {count} cube left, the fewest.",
            "Second place: {count} cubes left, the fewest.",
            count=left,
        )
    cubes = Message.counted("{count} cube left.", "{count} cubes left.", count=left)
    if not any(now.points):
        return paragraph(cubes, Message("Nobody finished, so nobody scores."))
    if tricks == TRICKS:
        rule = Message("A round of {tricks} tricks has no second place.", tricks=TRICKS)
        return paragraph(cubes, rule)
    return Message.counted(
        "{count} cube left, which is not the fewest.",
        "{count} cubes left, which is not the fewest.",
        count=left,
    )


def verdict(view: View, names: Names) -> Message:
    who, points = all_of(names[seat] for seat in view.winners), max(view.totals)
    if len(view.winners) > 1:
        return Message.counted(
            "{names} share the win with {count} point.",
            "{names} share the win with {count} points.",
            count=points,
            names=who,
        )
    return Message.counted(
        "{name} wins with {count} point.", "{name} wins with {count} points.", points, name=who
    )


def house_rules(view: View) -> Words:
    """Name the rules that differ from the rulebook, if any do."""
    house, rules = view.house, []
    if house.target != TARGET:
        rules.append(Message.counted("{count} point to win", "{count} points to win", house.target))
    if house.rounds:
        rules.append(Message.counted("one round", "at most {count} rounds", house.rounds))
    if house.open_hands:
        rules.append(Message("open hands"))
    return Message("House rules: {rules}.", rules=series(rules)) if rules else ""


def why_over(view: View) -> Message:
    house = view.house
    if max(view.totals) >= house.target:
        return Message.counted(
            "The game ends after a round in which someone reaches {count} point.",
            "The game ends after a round in which someone reaches {count} points.",
            count=house.target,
        )
    if house.rounds:
        return Message.counted(
            "By a house rule the game ends after {count} round.",
            "By a house rule the game ends after {count} rounds.",
            count=house.rounds,
        )
    return Message(
        "With {players} players the game ends after {players} rounds.", players=view.players
    )


def recap(view: View, names: Names) -> Recap | None:
    now = view.round
    if not now.points:
        return None
    seats = sorted(range(view.players), key=lambda seat: -view.totals[seat])
    shown = view.rounds if view.winners else (now,)
    # There is no room to explain every round of a long game, so the early ones give just points.
    early = shown[:-2] if len(shown) > _ROUNDS_EXPLAINED else ()
    shown = shown[len(early) :]
    first = [Message("Rounds 1 to {last}", last=len(early))] if early else []
    body = table(
        [Message("Player"), Message("Total"), *first, *(_round(played.number) for played in shown)],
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
        Message("Round {round} ends after trick {trick}", round=now.number, trick=len(now.tricks)),
        h("div.sv-points", body),
        Message("Next round"),
    )


def _in_brief(rounds: Sequence[Round], seat: Seat, label: Words) -> Html:
    points = " ".join(f"+{played.points[seat]}" for played in rounds if played.points)
    return h("span", points, data_rounds=label)


def _scored(played: Round, seat: Seat, shown: Sequence[Round]) -> list[str]:
    assert played.points
    points = played.points[seat]
    return [
        h(
            f"b.sv-gain{'' if points else '.none'}",
            f"+{points}",
            data_round=len(shown) > 1 and _round(played.number),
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
        agreed = [str(house_rules(after))] if now.number == 1 and house_rules(after) else []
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
