"""The game in words."""

from prophecies.core.messages import Message
from prophecies.core.words import counted, listed
from prophecies.games.biblical.engine import legal
from prophecies.games.biblical.engine.cards import (
    ANGEL_FOR,
    ATTACK,
    DISCOURAGE,
    DOUBLE,
    GUARDIAN,
    PICKS,
    WANDERLUST,
    WEAKEN,
)
from prophecies.games.biblical.engine.effects import IDLE_TURNS
from prophecies.games.biblical.engine.moves import GIVE_NOTHING, Move, Verb
from prophecies.games.biblical.engine.tableau import Phase, Tableau
from prophecies.games.biblical.engine.view import View
from prophecies.kit.board import Moment, Names, Scene

STRIDES = ("step", "turn", "pair")
CONDITIONS = {ATTACK: "Attacked", DISCOURAGE: "Discouraged", WEAKEN: "Weakened"}
_MOVES = {  # the button, and what is told afterwards
    Verb.PICK: ("Pick", "{player} picks {prophet}."),
    Verb.PLACE: ("Put {card} down", "{player} puts down {card}."),
    Verb.ATTACH: ("Attach to {prophet}", "{player} attaches {card} to {prophet}."),
    Verb.ASK: ("Ask {asked}", "{player} asks {asked} for a card of {prophet}."),
    Verb.GIVE: ("Hand it over", "{player} hands over {card}."),
    Verb.PLAY: ("Play on {prophet}", "{player} plays {card} on {prophet}."),
    Verb.BLOCK: ("Block with {card}", "{player} blocks with {card}."),
    Verb.ALLOW: ("Let it happen", ""),  # `_ALLOWED` tells it
    Verb.DISCARD: ("Discard", "{player} discards {card}."),
    Verb.PASS: ("Pass", "{player} passes."),
}
_ALLOWED = {
    ATTACK: "{prophet} is attacked.",
    DISCOURAGE: "{prophet} is discouraged.",
    WEAKEN: "{prophet} is weakened.",
    WANDERLUST: "{prophet} wanders to {player}.",
}


def turns_done(table: Tableau) -> int:
    return table.turn - 1 if table.phase in (Phase.ACT, Phase.GIVE, Phase.BLOCK) else table.turn


def moment(view: View) -> Moment:
    table = view.table
    if table.phase in (Phase.PICK, Phase.DEAL):
        return Moment("Prophets", 0, 0)
    label = f"Turn {table.turn}" if table.turn else "The deal"
    landmark = table.phase is Phase.OVER or bool(table.just_fulfilled) or not table.turn
    return Moment(
        label, turns_done(table), 2 if landmark else 1 if table.phase is Phase.DRAW else 0
    )


def outcome(table: Tableau, names: Names) -> str:
    winners = [names[seat] for seat in table.winners]
    return f"{winners[0]} wins" if len(winners) == 1 else f"{listed(winners)} share the win"


def ending(table: Tableau, names: Names) -> str:
    best = max(table.scores)
    one, many = (
        "{outcome}, with 1 prophecy fulfilled.",
        "{outcome}, with {count} prophecies fulfilled.",
    )
    result = Message.counted(one, many, best, outcome=outcome(table, names))
    stalled = f"No card has been laid in {IDLE_TURNS * table.players} turns, so the game ends."
    return f"{stalled} {result}" if best < table.target else str(result)


def prompt(view: View, scene: Scene) -> str:
    table, names = view.table, scene.names
    mover = names[table.seat]
    match table.phase:
        case Phase.OVER:
            return ending(table, names)
        case Phase.DEAL:
            return "The other Prophets are shuffled into the deck."
        case Phase.DRAW:
            movers = (step.seat for step in table.log if step.turn == table.turn)
            again = table.turn and table.seat == next(movers)
            return f"{mover} takes another turn." if again else f"{mover} draws next."
        case Phase.PICK:
            asked = ("Pick your first Prophet.", "Pick your second Prophet.")
            return (
                asked[len(table.prophets) % PICKS] if scene.active else f"{mover} picks a Prophet."
            )
        case Phase.ACT if scene.active:
            return f"You drew {view.drawn}. Play or ask." if view.drawn else "Play or ask."
        case Phase.ACT:
            return f"{mover} is choosing an action."
    request = table.pending
    assert table.awaited is not None
    if table.phase is Phase.BLOCK:
        demon = f"{mover} plays {request.card} on {request.prophet}."
        if not scene.active:
            return f"{demon} {names[table.awaited]} may answer."
        angel = ANGEL_FOR[request.card]
        return f"{demon} {'Block it?' if angel in view.hand else f'You hold no {angel}.'}"
    if not scene.active:
        return f"{mover} asks {names[table.awaited]} for a card of {request.prophet}."
    answer = "You hold none." if GIVE_NOTHING in legal.moves(view) else "Choose which to give."
    return f"{mover} asks you for a card of {request.prophet}. {answer}"


def say(view: View, move: Move, names: Names) -> str:
    """Name a move with no card or button beside it."""
    if move.verb == Verb.ASK:
        return f"Ask {names[move.asked]} for {move.prophet}"
    return str(move)[:1].upper() + str(move)[1:]


def move_label(view: View, move: Move, names: Names) -> str:
    """Name a move as its button does."""
    if move == GIVE_NOTHING:
        return "I have none"
    if move.verb is Verb.PLAY and move.card in (DOUBLE, GUARDIAN):
        return "Take two turns" if move.card == DOUBLE else f"Guard {move.prophet}"
    return str(Message(_MOVES[move.verb][0], **_values(view, move, names)))


def news(before: View, after: View, names: Names) -> list[str]:
    was, now = before.table, after.table
    if was.phase is Phase.DEAL and now.phase is Phase.DRAW:
        return [f"Everyone is dealt {counted(len(now.backs[0]), 'card')}."]
    if now.turn > was.turn:
        if not now.drew:
            return [f"There is no card for {names[now.seat]} to draw."]
        shuffled = [] if was.pile else ["The discards are shuffled into a new pile."]
        return [*shuffled, f"{names[now.seat]} draws {after.drawn or 'a card'}."]
    if len(now.log) == len(was.log):
        return ["The unknown cards are guessed."]
    return [
        _deed(after, len(now.log) - 1, names),
        *(
            f"{names[done.seat]} fulfils “{done.pair.topic}”: "
            f"{done.pair.prophecy} and {done.pair.fulfillment}."
            for done in now.fulfilled[len(was.fulfilled) :]
        ),
        *([ending(now, names)] if now.phase is Phase.OVER else []),
    ]


def last_turn(view: View, names: Names) -> str:
    """Tell the latest action and its answer, unless it is the one that awaits an answer."""
    log = view.table.log
    if view.table.phase in (Phase.GIVE, Phase.BLOCK) or not log[-1].turn:
        return ""
    steps = (n for n in (len(log) - 2, len(log) - 1) if log[n].turn == log[-1].turn)
    return " ".join(_deed(view, n, names) for n in steps)


def _deed(view: View, index: int, names: Names) -> str:
    (_, seat, move), (_, mover, request) = view.table.log[index], view.table.log[index - 1]
    if move.verb is Verb.ALLOW:
        return str(Message(_ALLOWED[request.card], prophet=request.prophet, player=names[mover]))
    if move == GIVE_NOTHING:
        return f"{names[seat]} has no card of {request.prophet}."
    if move == Move(Verb.PLAY, DOUBLE):
        return f"{names[seat]} plays {DOUBLE}."
    return str(Message(_MOVES[move.verb][1], player=names[seat], **_values(view, move, names)))


def _values(view: View, move: Move, names: Names) -> dict[str, str]:
    prophet = move.prophet or view.deck.prophet_of.get(move.card, "")
    return {"card": move.card, "prophet": prophet, "asked": names[move.asked]}


def account(before: View, after: View, names: Names) -> list[str]:
    heading = [f"Turn {after.table.turn}"] if after.table.turn > before.table.turn else []
    return [*heading, *(f"  {line}" for line in news(before, after, names))]
