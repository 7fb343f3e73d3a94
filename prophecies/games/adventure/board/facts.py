"""What has happened, in words: a sentence for each kind of the engine's facts."""

from prophecies.core.messages import Message
from prophecies.core.words import listed
from prophecies.games.adventure.engine import ring
from prophecies.games.adventure.engine.cards import Box
from prophecies.games.adventure.engine.state import Battle, Fact
from prophecies.games.adventure.engine.wording import battle_name, goods, numbers
from prophecies.kit.board import Names

_SENTENCES = {
    "character": "{player} is the {character}.",
    "no-omen": "{chance} is no terrain, so another Chance card is turned up.",
    "omen": "The first Adventure cards lie on the {chance} spaces.",
    "chance": "{player} draws {chance}. {effect}",
    "show": "The {space} offers {cards}.",
    "creature": "At {place}: {cards} ({numbers}).",
    "opportunity": "At {place}: {cards} (an opportunity).",
    "loot": "{player} finds {cards}.",
    "income": "{player} gains {gained} from {cards}.",
    "gain": "{player} gains {gained}.",
    "loss": "{player} loses {paid}.",
    "limit": "{player} returns {paid}: the limit.",
    "train": "{player} chooses the {space}.",
    "dream": "{player} dreams of {plane}.",
    "plane": "{player} attacks {plane}.",
    "lesser": "The Lesser Guardian of {plane} is {cards} ({numbers}).",
    "greater": "The Greater Guardian of {plane} is {cards} ({numbers}).",
    "artifact": "{player} wins the Artifact {cards}.",
    "fight": "{player} meets {foe} in a Battle of {battle}.",
    "attack": "{player} attacks {foe} in a Battle of {battle}.",
    "resist": "{player} turns it into a Battle of {battle}.",
    "boost": "{player} uses {cards}: +{boost}.",
    "life": "{player} takes a life from {foe}, {own} against {other}.",
    "won": "{player} beats {foe}, {own} against {other}.",
    "lost": "{player} loses to {foe}, {own} against {other}.",
    "drawn": "{player} draws with {foe}, {own} against {other}.",
    "damage": "{player} has {cards} damaged.",
    "give": "{player} hands {cards} to {rival}.",
    "out": "{player} has no Artifact left, and drops out.",
    "death": "{player} dies: the {character} is no more.",
    "dropped": "Left at {place} for anyone to take: {cards}.",
    "spoils": "{player} takes everything.",
    "new-character": "{player} starts again as the {character}.",
    "final": "All five Artifacts are held. The final battle begins at {place}.",
}
_IF_PAID = {
    "fight": "{player} meets {foe} in a Battle of {battle}, for {paid}.",
    "attack": "{player} attacks {foe} in a Battle of {battle}, for {paid}.",
    "resist": "{player} turns it into a Battle of {battle}, for {paid}.",
    "boost": "{player} uses {cards}: +{boost}, for {paid}.",
}
# Moves that can both cost and give something. Each is the main clause of one of the trades.
_DEEDS = {
    "stay": "{player} stays at {place}",
    "work": "{player} works at {place}",
    "walk": "{player} walks to {place}",
    "horse": "{player} rides to {place}",
    "boat": "{player} sails to {place}",
    "gate": "{player} takes the gate to {place}",
    "travel": "{player} uses {cards} to reach {place}",
    "practise": "{player} uses {cards}",
    "use": "{player} uses {cards}",
    "take": "{player} takes {cards}",
    "buy": "{player} buys {cards}",
    "learn": "{player} learns {cards}",
    "sell": "{player} sells {cards}",
    "discard": "{player} discards {cards}",
    "repair": "{player} repairs {cards}",
    "heal": "{player} heals",
    "recharge": "{player} recharges",
    "lodge": "{player} takes lodging",
}
_TRADES = {  # by whether anything was paid, and whether anything was gained
    (False, False): "{deed}.",
    (True, False): "{deed} for {paid}.",
    (False, True): "{deed}, gaining {gained}.",
    (True, True): "{deed} for {paid}, gaining {gained}.",
}


def told(fact: Fact, box: Box, names: Names) -> Message:
    kind, values = fact.kind, _values(fact, box, names)
    if kind == "victory":
        one = "{player} holds 1 Artifact and wins the game."
        many = "{player} holds {count} Artifacts and wins the game."
        return Message.counted(one, many, len(fact.cards), **values)
    if kind in _DEEDS:
        trade = _TRADES[bool(fact.paid), bool(fact.gained)]
        return Message(trade, deed=Message(_DEEDS[kind], **values), **values)
    return Message((_IF_PAID if fact.paid and fact.battle else _SENTENCES)[kind], **values)


def sides(battle: Battle, box: Box, names: Names) -> tuple[str, str]:
    """Name the attacker and the foe."""
    return names[battle.seat], box[battle.creature].name if battle.creature else names[battle.rival]


def _values(fact: Fact, box: Box, names: Names) -> dict[str, object]:
    values: dict[str, object] = {"paid": goods(dict(fact.paid))}
    values["gained"] = goods(dict(fact.gained))
    cards = [box[card] for card in fact.cards]
    if fact.seat is not None:
        values["player"] = names[fact.seat]
    if fact.rival is not None:
        values["rival"] = names[fact.rival]
    if cards:
        values |= {"cards": listed(card.name for card in cards), "numbers": numbers(cards[0])}
    if fact.character:
        values["character"] = ring.CHARACTERS[fact.character].name
    if fact.chance:
        values["chance"], values["effect"] = ring.CHANCE[fact.chance][:2]
    if fact.space is not None:
        values |= {"space": ring.SPACES[fact.space], "place": ring.place(fact.space)}
    if fact.plane is not None:
        values["plane"] = ring.plane_name(fact.plane)
    if battle := fact.battle:
        values |= {"foe": sides(battle, box, names)[1], "battle": battle_name(battle.kind)}
        values["boost"] = sum(card.active.adds(battle.kind) for card in cards)
    if fact.clash:
        values["own"], values["other"] = map("{}+{}".format, fact.clash.totals, fact.clash.dice)
    return values
