"""The tutorial. Every position is reached by legal play from one deal."""

from prophecies.drawing.html import h
from prophecies.games.biblical.decks.reading import built_in
from prophecies.games.biblical.engine.cards import USUAL_TARGET
from prophecies.games.biblical.engine.content import deck_of
from prophecies.games.biblical.engine.rules import Prophecy
from prophecies.games.biblical.engine.view import State
from prophecies.kit import AnyKit
from prophecies.kit.question import Lesson, Situation, Step
from prophecies.questions.moves import Script

_OPENING = (
    *("pick Isaiah", "pick Micah", "pick Moses", "pick David"),
    "deal Isaiah 7:14 | Micah 5:2 | Psalm 22:18 | Acts 13:33 | Encourage | Guardian Angel"
    " | Zechariah 9:9 | Matthew 2:5-6 | Psalm 2:7 | Discourage | Weaken | Guardian Angel"
    " | Exodus 12:46 | Attack",
    "draw John 19:36",
)

# By id: the moves that lead up to a step, its script, and its words. One game runs through all.
_STEPS: dict[str, tuple[tuple[str, ...], tuple[str, ...], tuple[str, str, str], str, str]] = {
    "pick": (
        (),
        ("pick", "pick"),
        (
            "Pick your Prophets",
            "You are North. You collect pairs of passages: a prophecy and its fulfilment. Each "
            "pair belongs to a Prophet, and you can use only the Prophets in front of you.",
            "Pick any two Prophets.",
        ),
        "Tap a Prophet.",
        "East picks two next, and everyone is dealt 7 cards. For the next steps, say that "
        "you chose Isaiah and Micah.",
    ),
    "attach": (
        _OPENING,
        ("attach Isaiah 7:14",),
        (
            "Attach a card",
            "A turn is one draw and then one action. A Prophecy or Fulfillment card can be "
            "attached only to its own Prophet, and he must be in front of you.",
            "Tap Isaiah 7:14 in your hand, read it, and attach it.",
        ),
        "That is allowed, but start with the green card, Isaiah 7:14.",
        "It waits there for its partner: the Fulfillment card with the same topic.",
    ),
    "fulfil": (
        ("draw Hosea 6:6", "attach Psalm 2:7", "draw Matthew 1:22-23"),
        ("attach Matthew 1:22-23",),
        (
            "Fulfil a prophecy",
            "Each prophecy is paired with a New Testament passage that Christian tradition reads "
            "as its fulfilment. Attach both, in either order, and the pair is yours.",
            "Find the partner of “Born of a virgin”, and attach it.",
        ),
        "Look for the card in your hand whose topic is “Born of a virgin”.",
        "A lamp is lit, and you take another turn. The first to light all four lamps wins.",
    ),
    "place": (
        ("draw Zechariah",),
        ("place Zechariah",),
        (
            "Put down a Prophet",
            "The Prophets that nobody picked are in the deck. Zechariah 9:9 has been of no use to "
            "you so far, but you have just drawn Zechariah himself.",
            "Put Zechariah down in front of you.",
        ),
        "Tap the Prophet card, Zechariah.",
        "Now three Prophets' cards can make pairs for you.",
    ),
    "ask": (
        (
            *("draw Luke 1:17", "play Guardian Angel on Moses"),
            *("draw Strengthen", "attach Micah 5:2", "draw Daniel 7:13", "attach Exodus 12:46"),
            "draw Defend",
        ),
        ("ask seat 1 for Micah", "give Matthew 2:5-6"),
        (
            "Ask for a card",
            "Your action can be to ask a player for a card of one of your Prophets. If they hold "
            "any they must hand one over, and it is attached at once.",
            "Micah 5:2 needs its partner. Ask East for a card of Micah.",
        ),
        "Use the button “Ask for Micah”.",
        "A pair made by asking earns another turn too.",
    ),
    "give": (
        ("draw Malachi 4:2", "attach Zechariah 9:9", "draw Hosea 2:23", "ask seat 0 for David"),
        ("give Psalm 22:18",),
        (
            "Being asked",
            "East asks for a card of David, and you hold two. The choice is yours, so look at "
            "what is already attached to him.",
            "Hand over the card that does not give East a pair.",
        ),
        "Acts 13:33 is the partner of “Declared God's Son”, which East has attached.",
        "East gets a card, but no pair.",
    ),
    "demon": (
        ("draw Wanderlust",),
        ("play Wanderlust on David", "allow"),
        (
            "Play a demon",
            "Four demons trouble a Prophet until a warrior angel undoes them. Wanderlust brings "
            "him to you, cards and all, until his owner plays Guide. Moses has a guardian angel.",
            "Play Wanderlust on the Prophet it can reach.",
        ),
        "Tap the dark red card, Wanderlust.",
        "East did not block, so David is yours to use, and you hold a partner for him.",
    ),
    "block": (
        ("draw Daniel 12:2", "play Discourage on Isaiah"),
        ("block with Encourage",),
        (
            "Block a demon",
            "Discourage would stop you asking for Isaiah's cards. You may answer at once with the "
            "matching warrior angel. You are always asked, so the pause gives nothing away.",
            "Block Discourage.",
        ),
        "You may allow it, but blocking now is free, and undoing it later costs a turn.",
        "Both cards are discarded. A guardian angel could not have been played as an answer.",
    ),
    "undo": (
        (
            *("draw Matthew 21:4-5", "attach Acts 13:33", "draw Romans 9:25", "pass"),
            *("draw Luke 1:33", "play Weaken on Zechariah", "allow", "draw Jeremiah 7:11"),
        ),
        ("play Strengthen on Zechariah",),
        (
            "Undo a demon",
            "You have three pairs, and hold the card for a fourth. But Weaken has turned "
            "Zechariah face down, so nothing can be attached to him or asked for.",
            "Turn Zechariah face up.",
        ),
        "The warrior angel that matches Weaken is Strengthen.",
        "Undoing a demon takes your action for the turn.",
    ),
    "guard": (
        ("draw Mark 14:62", "pass", "draw Luke 1:32"),
        ("play Guardian Angel on Zechariah",),
        (
            "Guard a Prophet",
            "A guardian angel stays with a Prophet and keeps every later demon away. It does not "
            "undo one that is already there.",
            "Give Zechariah a guardian angel.",
        ),
        "For this step, tap Guardian Angel and then Zechariah.",
        "No demon can be played on Zechariah again.",
    ),
    "win": (
        (
            *("draw Hosea 11:1", "play Attack on Isaiah", "allow"),
            *("draw Isaiah 40:3", "attach Isaiah 40:3", "draw Hebrews 8:8", "pass"),
            *("draw Matthew 3:3", "attach Matthew 3:3", "draw Hosea 6:2", "pass"),
            "draw Double Measure",
        ),
        ("play Double Measure", "draw Malachi 3:1", "play Defend on Isaiah"),
        (
            "Double Measure, and the win",
            "Attack holds Isaiah's cards captive: they make no pair until Defend frees them. "
            "Double Measure gives you two turns in a row.",
            "Play Double Measure, and then free Isaiah's cards.",
        ),
        "For this step, play Double Measure first and Defend next.",
        "The freed pair is fulfilled at once. That is four, and you win.",
    ),
}


def played(rules: Prophecy, state: State, *moves: str) -> State:
    for move in moves:
        state = rules.apply(state, state.table.awaited, rules.parse(move))
    return state


def tutorial(kit: AnyKit) -> Lesson:
    rules = Prophecy(deck_of(built_in()), players=2, target=USUAL_TARGET)
    state, steps = rules.start(), []
    for key, (lead_up, lines, (title, text, task), nudge, praise) in _STEPS.items():
        state = played(rules, state, *lead_up)
        at = Situation(kit, rules, [state], 0, ("North", "East"))
        script = Script(
            id=key, text=task, situation=at, lines=lines, nudge=nudge, explanation=praise
        )
        steps.append(Step(title, h("p", text), script, game=kit.id))
        if lead_up:  # the first step's picks are free, so the second begins the game again
            state = played(rules, state, *lines)
    return Lesson(kit.title, steps)
