"""Positions made to order: from given moves, from some given cards, or from one seat's view."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from random import Random
from typing import Any, TypeAlias

from prophecies import catalog
from prophecies.api.dealing import Bots, undealt_game
from prophecies.api.game import Game, seat_of, seeded
from prophecies.core.errors import PropheciesError, quoted
from prophecies.core.rules import Seat
from prophecies.games.seven.engine.imagining import imagined
from prophecies.games.seven.engine.moves import Bid, Deal, PlayerMove
from prophecies.games.seven.engine.setup import arrange
from prophecies.games.seven.engine.view import View
from prophecies.games.seven.engine.wishes import Wish as Wish
from prophecies.games.seven.engine.wishes import read_wish as read_wish
from prophecies.tables.table import Table

GAME = "seven"

Several: TypeAlias = str | Iterable[object]
"""Cards, suits or cubes: as one text, or one by one."""
ByPlayer: TypeAlias = Mapping[Any, Several | None] | Sequence[Several | None]


def setup(
    players: int | Sequence[str] = 4,
    *,
    hands: ByPlayer | None = None,
    future: Several | None = None,
    lead: Seat | str | None = None,
    bids: ByPlayer | None = None,
    cards: Several | None = None,
    moves: Iterable[object] = (),
    game: str = GAME,
    bots: Bots | None = None,
    options: Mapping[str, int] | None = None,
    seed: int | None = None,
) -> Game[View, PlayerMove]:
    """Make a game from what you give. The rest is dealt at random to fit.

    `hands` and `bids` go by player. `cards` are those played so far, in playing order. The other
    two games take only `moves`: every event from the start, chance's too.

    >>> game = prophecies.setup(hands={"West": "R11 R2"}, future="R G", lead="East", cards="R9 R4")
    >>> game.awaited, prophecies.Card.parse("R11") in game.moves()
    ((3,), True)
    >>> prophecies.setup(2, game="biblical", moves=["pick Moses", "pick David"]).awaited
    (1,)
    """
    made = undealt_game(kit := catalog.kit_for(game), players, bots, seed, options)
    table, names = made._table, made.players
    wished = {"hands": hands, "future": future, "lead": lead, "bids": bids, "cards": cards}
    if game == GAME:
        begin(table, read_wish(names, partial(seat_of, names), **wished), seeded(seed))
    elif given := [name for name, value in wished.items() if value is not None]:
        raise PropheciesError(f"{kit.title} is set up by `moves`, and takes no `{given[0]}`.")
    if isinstance(moves, str) or not isinstance(moves, Iterable):
        raise PropheciesError(f"Give `moves` as a list, not as {quoted(moves)}.")
    for number, move in enumerate(moves, 1):
        try:
            table.submit((*table.awaited, None)[0], made._read(move))
        except PropheciesError as rule:
            raise type(rule)(f"Move {number}, {quoted(move)}: {rule}") from None
    made._catch_up()
    return made


def begin(table: Table, wish: Wish, rng: Random) -> None:
    """Make the wished moves at an empty table. A missing bid is asked of a bot."""
    rules, bots = table.rules, catalog.kit_for(GAME).bots

    def bid_for(seat: Seat, deal: Deal) -> Bid:
        view = rules.view(rules.apply(table.state, None, deal), seat)
        bot = table.bots.get(seat, bots.by_name[bots.default])
        bid: Bid = bot(view, rules.moves(view), table.bot_rng)
        return bid

    for seat, move in arrange(wish, rng, bid_for):
        table.submit(seat, move)


def imagine(view: View, *, seed: int | None = None) -> Game[View, PlayerMove]:
    """Return a game with no bots at a view's moment. The unseen is drawn evenly from all that fits.

    >>> view = prophecies.setup(future="R", lead="East", cards="R9 G4").view("West")
    >>> world = prophecies.imagine(view, seed=1)
    >>> world.view("West") == view, any(card.suit == "R" for card in world.view("South").hand)
    (True, False)
    """
    if not isinstance(view, View):
        raise PropheciesError(
            f"imagine takes a view of Seven Prophecies, such as game.view(), not {quoted(view)}."
        )
    rng = seeded(seed)
    options = {name: int(value) for name, value in view.house._asdict().items() if value}
    game = undealt_game(catalog.kit_for(GAME), view.players, None, rng.getrandbits(64), options)
    moves, state = imagined(view, rng)
    game._table.skip_to(state, moves)
    return game
