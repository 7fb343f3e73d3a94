"""The law that the words for an event describe that event, and proof that it can fail.

What must be said is worked out from the event as the record has it. Narration sees only views.
"""

import re
from functools import cache
from random import Random

import pytest

import prophecies
from prophecies import catalog
from prophecies.api.game import record_of
from prophecies.core.events import Event, states_along
from prophecies.core.messages import ordinal
from prophecies.core.rules import Audience, Over
from prophecies.games.adventure.engine import ring
from prophecies.games.seven.engine.cards import Card
from prophecies.kit.board import Scene
from tests.driver import Driver
from tests.games.test_laws import every_game

NAMES = ["North", "East", "South", "West", "Centre"]
SEEDS = {"seven": 8, "biblical": 3, "adventure": 1}


def seven_words(event, before, after, viewer):
    now, words = after.rounds[-1], event.move.split()
    if words[0] == "deal":
        return [f"^Round {len(after.rounds)} is dealt. {NAMES[int(words[2][0])]} starts.$"]
    who = NAMES[event.seat]
    if words[0].isdecimal():
        last = len(before.awaited) == 1
        bid = ", ".join(f"{n}×{ordinal(at)}" for at, n in enumerate(words, 1) if n != "0")
        return [f"^The bids are shown: .*{who} {bid}[;.]" if last else f"^{who} seals a bid.$"]
    played = f"^{who} plays {Card.parse(event.move).words}\\."
    if now.table:
        return [f"{played}$"]
    places = (f"{NAMES[seat]} {ordinal(place)}" for seat, place in enumerate(now.places[-1]))
    return [f"{played} Trick {len(now.tricks)}: ", *places]


def biblical_words(event, before, after, viewer):
    verb, _, rest = event.move.partition(" ")
    if verb == "deal":
        return [f"^Everyone is dealt {len(rest.split('|')) // len(after.hands)} cards.$"]
    if verb == "draw":
        seat = before.table.seat
        card = re.escape(rest) if viewer in (seat, Audience.ALL) else "a card"
        drawn = f"{NAMES[seat]} draws {card}.$"
        return [f"^There is no card for {NAMES[seat]}" if rest == "nothing" else drawn]
    if verb == "allow":
        request = before.table.pending
        effect = {"Wanderlust": f"wanders to {NAMES[before.table.seat]}"}.get(request.card)
        return [f"^{request.prophet} {effect or 'is ' + request.card.lower()}"]
    rest = re.sub(r"seat (\d) for", lambda seat: f"{NAMES[int(seat[1])]} for a card of", rest)
    deed = {"place": "puts down", "attach": "attaches", "give": "hands over", "pass": "passes"}
    said = f"{deed.get(verb, verb + 's')} {rest}".strip()
    said = "has no card of" if event.move == "give nothing" else said
    return [f"^{NAMES[event.seat]} {re.escape(said)}"]


DEEDS = {
    **{"horse": "rides", "boat": "sails", "gate": "takes the gate", "lodge": "takes lodging"},
    **{"travel": "uses", "practise": "uses", "plane": "attacks", "train": "chooses"},
    **{"fight": "meets", "resist": "turns it", "suffer": "loses 1 health", "give": "hands"},
    "damage": "has",
}


def adventure_words(event, before, after, viewer):
    (verb, *words), world = event.move.split(), before.world
    match verb:
        case "deal":
            return ["^Everyone is dealt two characters.$"]
        case "pass":
            return ["^Everyone (passes|has kept)" if all_chose(before) else "^$"]
        case "reveal":
            return [f"{NAMES[n]} is the {ring.CHARACTERS[c].name}" for n, c in enumerate(words)]
        case "character":
            return [f"^{NAMES[world.agenda[0].seat]} .* {ring.CHARACTERS[words[0]].name}"]
        case "chance":
            return [f"^[^.]*{re.escape(ring.CHANCE[words[0]].name)}"]
        case "draw":
            return [f"^[^.]*{re.escape(world.box[words[0]].name)}"]
        case "dice":
            return [rf"^{NAMES[world.battle.seat]} .*\+{words[0]} against \d+\+{words[1]}"]
        case "done" | "accept" | "roll":  # these show only in what follows from them
            return [r"^(\w+ (returns [^.]*: the limit|gains [^.]* from [^.]*)\. ?)*$"]
    named = [world.box[word].name for word in words[:1] if word in world.box]
    if verb in ("walk", "horse", "boat", "gate", "travel"):
        named.append(ring.place(int(words[-1])))
    elif verb in ("plane", "dream", "train"):
        named.append(ring.GUILDS[ring.GUILD_WORDS.index(words[0])])
    elif verb == "attack":
        named.append(NAMES[int(words[0])])
    deed = f"^{NAMES[event.seat]} {DEEDS.get(verb, verb + 's')}"
    return ["[^.]*".join([deed, *map(re.escape, named)])]


def all_chose(before):
    return sum(not card for card in before.draft.passed) == 1


WORDS = {"seven": seven_words, "biblical": biblical_words, "adventure": adventure_words}


@cache
def steps(game, players):
    """Each event of some random games with the states around it, and guesses at hidden cards."""
    kit, found = catalog.kit_for(game), []
    bots = dict.fromkeys(range(players), kit.bots.default) | {0: "random"}
    for seed in range(SEEDS[game]):
        record = record_of(prophecies.new_game(players, bots=bots, seed=seed, game=game))
        rules = catalog.rules_for(record)
        states = states_along(rules, record.events)
        found += zip(record.events, states, states[1:], strict=False)
        for step in range(1, 25):
            hidden = states_along(rules, kit.engine.conceal(rules, record.events[:step], 0))[-1]
            if guess := rules.fill_gaps([hidden], Random(0)):
                found.append((Event(None, str(guess)), hidden, rules.apply(hidden, None, guess)))
    assert any(event.move.startswith("guess") for event, *_ in found)
    return rules, found


def words_describe_their_event(news, game, players):
    rules, found = steps(game, players)
    for event, before, after in found:
        for viewer in (0, *Audience):
            views = rules.view(before, viewer), rules.view(after, viewer)
            told = " ".join(map(str, news(*views, NAMES[:players])))
            is_guess = event.move.startswith("guess")
            for words in (
                ["^[^.]*guessed.$"] if is_guess else WORDS[game](event, before, after, viewer)
            ):
                assert re.search(words, told), f"{event.move!r} is misreported: {told!r}"


@every_game
def test_the_words_for_an_event_describe_that_event(game, players):
    words_describe_their_event(catalog.kit_for(game).board.news, game, players)


@every_game
def test_the_wrong_player_silence_and_a_false_guess_are_caught(game, players):
    news = catalog.kit_for(game).board.news
    for fault in (
        lambda before, after, names: news(before, after, [*names[1:], names[0]]),
        lambda before, after, names: news(before, after, names)[1:],
        lambda before, after, names: ["The unknown cards are guessed."],
    ):
        with pytest.raises(AssertionError, match="is misreported"):
            words_describe_their_event(fault, game, players)


@pytest.mark.parametrize("players", [3, 4])
def test_a_last_bid_by_the_leader_told_as_a_guess_is_caught(players):
    def faulty(before, after, names):
        if before.rounds and (before.awaited, before.table) == (after.awaited, after.table):
            return ["The cards that nobody noted are guessed."]
        return catalog.kit_for("seven").board.news(before, after, names)

    with pytest.raises(AssertionError, match=r"'\d \d \d.*' is misreported"):
        words_describe_their_event(faulty, "seven", players)


def test_the_bids_are_shown_when_the_last_to_bid_also_leads():
    text = Driver("replay?sample=nobody-scores&step=38").text
    assert "The bids are shown" in text and "guessed" not in text


def test_the_adventures_state_holds_facts_and_no_sentence():
    def texts(value):
        if isinstance(value, tuple | dict):
            return {text for part in value for text in texts(part)}
        return {value} if isinstance(value, str) else set()

    kept = {text for *_, after in steps("adventure", 3)[1] for text in texts(after.world.facts)}
    assert {"walk", "won", "gold"} < kept
    assert all(re.fullmatch("[a-z-]*", text) for text in kept)


@pytest.mark.parametrize("game", catalog.GAMES)
def test_a_player_called_you_is_treated_like_any_other(game):
    board, (rules, found) = catalog.kit_for(game).board, steps(game, 3)
    last = next(after for *_, after in found if isinstance(rules.turn(after), Over))
    seat = rules.turn(last).winners[0]

    def shown(name):
        view, scene = rules.view(last, seat), Scene([*NAMES[:seat], name, *NAMES[seat + 1 : 3]])
        return str(board.prompt(view, scene)) + board.draw(view, scene) + board.picture(view, scene)

    assert shown("You") == shown("Yon").replace("Yon", "You")
