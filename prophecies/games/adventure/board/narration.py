"""The game in words: the prompt, the log, and the ending."""

from prophecies.core.messages import Message
from prophecies.core.rules import Seat
from prophecies.core.words import counted, listed
from prophecies.drawing.html import h, table
from prophecies.drawing.theme import player
from prophecies.games.adventure.board.facts import told
from prophecies.games.adventure.engine.draft import PASSES
from prophecies.games.adventure.engine.ring import CHARACTERS
from prophecies.games.adventure.engine.state import KEY_MOMENT, World
from prophecies.games.adventure.engine.view import View
from prophecies.kit.board import Moment, Names, Recap, Scene

STRIDES = ("step", "turn", "key")

# For each decision: what its player is asked, and what the others are told.
_ASKED = {
    "move": ("Move to a lit space, or act instead.", "{player} is to move."),
    "fight": ("You must fight. Choose your battle.", "{player} must fight."),
    "duel": ("Choose whom to attack, and how.", "{player} must attack."),
    "defend": (
        "You are attacked. Accept Strength, or turn it into Wills.",
        "{player} is attacked.",
    ),
    "declare": ("Declare what you use, and then roll.", "{player} declares what to use."),
    "forfeit": (
        "You lost the battle. Choose what it costs you.",
        "{player} pays for the lost battle.",
    ),
    "damage": ("Choose the item that is damaged.", "{player} has an item damaged."),
    "use": ("Use the space, and then end your turn.", "{player} uses the space."),
    "limits": ("Discard down to 7 items and 7 abilities.", "{player} must discard."),
    "dream": (
        "Choose a Plane, and its next Guardian is revealed.",
        "{player} dreams of a Guardian.",
    ),
    "train": ("Choose a guild to show one more ability.", "{player} chooses a guild."),
}
_DRAWN = {
    "chance": "{player} draws a Chance card.",
    "dice": "{player} rolls.",
    "loot": "{player} draws an item.",
    "character": "{player} draws a new character.",
}


def _dwells(world: World) -> bool:
    """Whether the table shows the battle or key moment just past, rather than what comes next."""
    return world.stride == KEY_MOMENT or bool(world.stride and world.clash)


def result(view: View) -> set[Seat]:
    """Return who has just rolled in a battle, or drawn what a battle brought."""
    facts = view.world.facts
    rivals = {f.clash.battle.rival for f in facts if f.clash and not f.clash.battle.creature}
    own = (f.seat for f in facts if f.clash or f.kind in ("loot", "artifact", "new-character"))
    return rivals | {seat for seat in own if seat is not None}


def highlighted(world: World, scene: Scene) -> Seat:
    """Return whose turn is on show. A battle that ends a turn still belongs to that turn."""
    if world.winner is not None:
        return world.winner
    return world.facts_in[1] if _dwells(world) and not scene.active else world.seat


def prompt(view: View, scene: Scene) -> str:
    world, names = view.world, scene.names
    if view.drafting:
        if scene.active and view.passes == PASSES - 1:
            return "Keep one character. The other is discarded."
        if scene.active:
            return "Keep one character. The other passes to the left."
        waiting = listed(names[seat] for seat in view.awaited)
        if waiting:
            return f"Waiting for {waiting} to choose."
        return "The characters are revealed." if view.passes else "The characters are dealt."
    if world.winner is not None:
        return f"{names[world.winner]} wins."
    if (_dwells(world) or (result(view) and not world.options)) and not scene.active:
        return str(told(world.facts[0], world.box, names))
    task = world.agenda[0]
    if world.options and scene.active:
        return "Choose how to get there." if scene.picks else _ASKED[task.kind][0]
    due = _ASKED[task.kind][1] if world.options else _DRAWN.get(task.kind, "A card is turned up.")
    return str(Message(due, player=names[task.seat]))


def news(before: View, after: View, names: Names) -> list[str]:
    if after.filled_in and not before.filled_in:
        return ["The unseen characters are guessed."]
    if not after.drafting:
        return [str(told(fact, after.world.box, names)) for fact in after.world.facts]
    if after.passes > before.passes:
        last = after.passes == PASSES
        return ["Everyone has kept a character." if last else "Everyone passes a character left."]
    return [] if before.awaited else ["Everyone is dealt two characters."]


def account(before: View, after: View, names: Names) -> list[str]:
    lines = [f"  {line}" for line in news(before, after, names)]
    if after.world.round > before.world.round:
        lines += ["", f"Round {after.world.round}"]
    return lines


def moment(view: View) -> Moment:
    world = view.world
    if view.drafting:
        return Moment(f"Draft {min(view.passes + 1, PASSES)} of {PASSES}", 0, 0)
    detail = "final battle" if world.final else ""
    number = world.facts_in[0] if _dwells(world) and not world.options else world.round
    return Moment(f"Round {number}" if number else "Set-up", number, world.stride, detail)


def recap(view: View, names: Names) -> Recap | None:
    world = view.world
    if world.winner is None:
        return None
    ranked = sorted(enumerate(world.heroes), key=lambda item: -len(item[1].artifacts))
    rows = (
        (player(seat, names), CHARACTERS[hero.character].name, len(hero.artifacts))
        for seat, hero in ranked
    )
    held = listed(world.box[card].name for card in world.heroes[world.winner].artifacts)
    rounds = counted(world.round, "round")
    how = f"After {rounds}, with {held}."
    if world.final:
        how = f"After {rounds} and a final battle, with {held}."
    body = h("div.av-ending", h("p", how), table(("Player", "Character", "Artifacts"), rows))
    return Recap(f"{names[world.winner]} wins", body, "")
