"""Why a move is not among the legal ones, in words that teach the rule."""

from prophecies.core.errors import quoted
from prophecies.games.adventure.engine.moves import Move
from prophecies.games.adventure.engine.powers import powers, price
from prophecies.games.adventure.engine.state import World
from prophecies.games.adventure.engine.wording import goods

# For each decision: its verbs, and what to say to any other.
_DUE = {
    "move": (
        "stay walk horse boat gate travel work practise plane",
        "A turn begins with a move, or with something done instead of moving.",
    ),
    "fight": ("fight", "Every creature here must be fought before anything else."),
    "duel": ("attack", "In the final battle you must attack in every turn."),
    "defend": ("accept resist", "You are attacked: accept Strength, or pay for Wills."),
    "declare": ("use roll", "A battle is on: declare what you use, and then roll."),
    "forfeit": ("suffer give", "The loser of the battle must first pay for it."),
    "damage": ("damage", "First choose the item that is damaged."),
    "use": (
        "attack take buy sell learn repair heal recharge lodge use done",
        "You have moved already. Use this space, or end the turn.",
    ),
    "limits": ("discard", "First discard down to 7 items and 7 abilities."),
    "dream": ("dream", "First choose the Guardian that the dream reveals."),
    "train": ("train", "First choose the guild that shows a new ability."),
}
_RULES = {
    "walk": "You can walk one space either way.",
    "horse": "A horse goes exactly two spaces either way, for 1 gold.",
    "boat": "A boat goes from a port to the next port either way, for 1 gold.",
    "gate": "A gate leads from a gate to any other gate, for 2 gold.",
    "travel": "You have no card that you can pay for and that takes you there.",
    "work": "Work takes 1 magic in the City or Thieves' Guild, or 1 spare health in the Fortress.",
    "practise": "You have no such card that you can pay for and use instead of moving.",
    "plane": "A Plane that is still guarded is attacked from either side of its guild.",
    "fight": "Fight a creature that is here, by a number that it has. "
    "If it has both, Wills costs 2 magic.",
    "attack": "You can attack one character on your space, before you use the space. Wills costs "
    "2 magic. The Monastery, the Forest Camp and lodging shelter anyone with no Artifact.",
    "use": "To be used, a card must be yours, undamaged, unused, affordable and of use now.",
    "suffer": "In the final battle the loser hands over an Artifact.",
    "give": "Give an item of your own. In the final battle it must be an Artifact.",
    "damage": "Choose one of your own items that is not yet damaged.",
    "sell": "Your items can be sold in the City and the Village. Artifacts are never sold.",
    "repair": "A damaged item is repaired in a guild, the City or the Village, for 1 gold.",
    "heal": "The Monastery heals 1 wound once a turn, and the Forest Camp any for 1 gold each.",
    "recharge": "Spent magic returns in the Magic Wilderness, 3 once a turn, "
    "and in the Magic Tower, 2 for 1 gold.",
    "lodge": "The Village offers lodging once a turn, for 1 gold.",
    "discard": "Discard an item if you have more than 7, or an ability if you have more than 7.",
    "dream": "A dream reveals a Guardian that is still face down, and never an Artifact.",
    "train": "Name one of the five guilds.",
}


def why_not(world: World, move: Move) -> str:
    task = world.agenda[0]
    verbs, reminder = _DUE[task.kind]
    if move.verb not in verbs.split():
        return reminder
    if move.verb in _RULES:
        return _RULES[move.verb]
    hero = world.heroes[task.seat]
    if move.what not in world.spots[hero.space].cards:
        return f"{quoted(move.what)} is not on offer here."
    card = world.box[move.what]
    if move.verb != ("learn" if card.guild else "buy" if card.slot else "take"):
        return "Abilities are learnt, items are bought, and opportunities are taken."
    cost = price(powers(world.box, hero), hero, card)
    why = f"{card.name} costs {goods(cost)}, which you cannot spare."
    if card.guild and "gold" in cost:
        why += " Outside your own guilds, learning costs gold as well."
    return why
