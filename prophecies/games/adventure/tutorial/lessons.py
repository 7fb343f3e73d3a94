"""The tutorial: staged positions, played under the real rules with dice that are fixed."""

from functools import cache
from typing import Any

from prophecies.drawing.html import h
from prophecies.games.adventure.engine.content import built_in, read_box
from prophecies.games.adventure.engine.rules import Adventure
from prophecies.games.adventure.engine.state import State
from prophecies.games.adventure.tutorial.staging import played, staged
from prophecies.kit import AnyKit
from prophecies.kit.question import Lesson, Situation, Step
from prophecies.questions.moves import Script

NAMES = ("North", "East")


@cache
def _rules() -> Adventure:
    return Adventure(read_box(built_in()), len(NAMES))


def _at(task: str = "move", **more: Any) -> State:
    return staged(_rules(), task, **more)


def tutorial(kit: AnyKit) -> Lesson:
    def step(
        key: str,
        title: str,
        text: str,
        task: str,
        start: State,
        events: str,
        nudge: str,
        praise: str,
    ) -> Step:
        at, lines = Situation(kit, _rules(), [start], 0, NAMES), events.split("; ")
        script = Script(
            id=key, text=task, situation=at, lines=lines, nudge=nudge, explanation=praise
        )
        return Step(title, h("p", text), script, game=kit.id)

    veteran = {
        "strength": 8,
        "health": 8,
        "items": ("thunder-maul",),
        "abilities": ("master-of-arms",),
    }
    steps = (
        step(
            "draft",
            "Choose a character",
            "You travel a ring of 20 spaces, grow strong, and win Artifacts from the five Astral "
            "Planes. Red cubes are strength and blue cubes willpower. Characters are drafted: "
            "keep one and pass one, three times.",
            "Keep the character with more strength.",
            played(_rules().start(), "deal ranger druid mystic scout"),
            "pass druid",
            "The Druid has 3 red cubes, and the Ranger 5.",
            "You belong to two guilds, and start in the first with 3 gold and 3 experience.",
        ),
        step(
            "walk",
            "Chance, and a walk",
            "Each round begins with a Chance card. This one drops a face-down Adventure card on "
            "every Forest. Then you move. Staying, or walking one space, is free.",
            "Walk to the Forest next to you, and take what you find.",
            _at("round"),
            "chance forest; walk 1; draw spilled-saddlebag; take spilled-saddlebag",
            "Go to Forest 1, the green space beside your figure. Then take the saddlebag.",
            "That was an opportunity, which you may take or leave. Other cards are creatures.",
        ),
        step(
            "travel",
            "Horses, boats and gates",
            "A horse goes two spaces for 1 gold. A boat goes from a port to the next port for "
            "1 gold. A gate leads to any other gate for 2 gold. Lit spaces show their price.",
            "Get to the City in one move.",
            _at(hero={"space": 5}),
            "gate 15",
            "You stand at a gate, and the City, on the far side, has one too.",
            "Half the ring for 2 gold. Next turn you could work here instead of moving.",
        ),
        step(
            "strength",
            "A Battle of Strength",
            "Every creature on your space must be fought. Each side adds one die to its number, "
            "and the higher sum wins. Your number is your health, plus what your cards give.",
            "Walk to the Ash Wolf on Mountains 3, and fight it.",
            _at(hero={"items": ("militia-sword",)}, lying={3: ("ash-wolf",)}),
            "walk 3; fight ash-wolf strength; dice 3 4",
            "The wolf is on Mountains 3, one step away.",
            "9 beats 8, and you gain 3 experience. A loss would have cost 1 health, and a loss "
            "or a draw ends your turn.",
        ),
        step(
            "wills",
            "A Battle of Wills",
            "A creature with both numbers is fought by Strength, unless you first pay 2 magic for "
            "Wills. You then fight with the magic that is left. Each option shows its exact odds.",
            "Choose the battle with the better odds.",
            _at(
                "fight", characters=("druid", "scout"), hero={"space": 3}, lying={3: ("ogre-calf",)}
            ),
            "fight ogre-calf wills; dice 2 3",
            "Compare the green bars. Even after paying, you have 4 magic against 1.",
            "Spent magic and lost health weaken you until you regain them.",
        ),
        step(
            "lives",
            "Three lives",
            "Some creatures must be beaten three times running, so a small lead is not enough. "
            "Potions, scrolls and spells are declared before the roll, and last the whole battle.",
            "Fight the hydra, and drink your brandy first.",
            _at("fight", hero={"space": 3, "items": ("pepper-brandy",)}, lying={3: ("fen-hydra",)}),
            "fight fen-hydra strength; use pepper-brandy; dice 4 2; dice 3 5; dice 6 6",
            "Look at the odds: the brandy nearly triples them.",
            "The reward includes a new cube of strength. Strength grows to 8, and willpower to 10.",
        ),
        step(
            "heal",
            "Healing",
            "With no health left you die, lose all you have, and start again as a new character. "
            "The Monastery heals 1 free, and the Forest Camp any amount for 1 gold each. Magic "
            "returns in the Magic Wilderness and the Magic Tower.",
            "Go to the Forest Camp, and heal completely.",
            _at(hero={"space": 1, "health": 2}),
            "walk 2; heal 3",
            "The Camp is next to you, and you are 3 health short.",
            "Nobody can attack you here or in the Monastery, unless you hold an Artifact.",
        ),
        step(
            "train",
            "Training",
            "Guilds teach the abilities that they show, for experience. Outside your own two "
            "guilds you pay as much again in gold. You may keep 7 abilities and 7 items.",
            "Learn an ability in one of your own guilds.",
            _at(
                hero={"space": 16, "experience": 6},
                lying={18: ("sword-drill",), 14: ("open-palm",)},
            ),
            "horse 18; learn sword-drill",
            "A Ranger belongs to the Forest Camp and the Fortress. Ride there, and learn.",
            "Spend what you earn: above 15, gold and experience are lost at the end of your round.",
        ),
        step(
            "shop",
            "Shopping",
            "The City sells common items and the Village rare ones. Both buy at half price. Two "
            "hands hold a weapon and a shield, or a two-handed weapon; your best are used for you.",
            "Sell your wand, and buy the shield.",
            _at(
                "use",
                hero={"space": 15, "items": ("militia-sword", "hazel-wand")},
                lying={15: ("oak-shield", "nettle-tonic")},
            ),
            "sell hazel-wand; buy oak-shield",
            "The shield costs 5 gold. You have 3, and the wand fetches 2.",
            "Sword and shield together give +2 in Strength.",
        ),
        step(
            "attack",
            "Fighting a character",
            "With no creature left, you may attack one character on your space. A defender may "
            "pay 2 magic to turn Strength into Wills. The loser gives up 1 health or an item.",
            "East attacks you. Defend in the better way.",
            _at(
                "use",
                seat=1,
                characters=("mystic", "ranger"),
                hero={"space": 7},
                rival={"space": 7},
            ),
            "attack 0 strength; resist; dice 3 4; suffer",
            "In Strength you have 3 against 5. In Wills you would have 4 against 2.",
            "Whoever kills a character takes all that it had, Artifacts included.",
        ),
        step(
            "plane",
            "An Astral Plane",
            "From either side of a guild, you can attack its Plane instead of moving: "
            "first the Lesser Guardian, then at once the Greater. Come only when you are strong.",
            "Attack the Plane, and beat both Guardians by Strength.",
            _at(hero={"space": 9, **veteran}),
            "plane magic-tower; draw comet-hound; fight comet-hound strength; dice 4 3; "
            "draw ox-girdle; draw anvil-titan; fight anvil-titan strength; dice 5 2; "
            "draw dawn-shard",
            "Choose the glowing Plane beyond the Magic Tower, and then Strength each time.",
            "The Lesser Guardian gave a rare item, the Greater an Artifact. Four Artifacts win.",
        ),
        step(
            "duel",
            "The final battle",
            "If all five Artifacts are held and nobody has four, their holders meet, healed. Each "
            "must attack in every turn, and each battle's loser hands over one Artifact.",
            "You hold three. Win the fourth.",
            _at(
                "duel",
                hero={
                    "space": 9,
                    "artifacts": ("dawn-shard", "star-loom", "horizon-key"),
                    **veteran,
                },
                rival={**veteran, "items": (), "abilities": (), "space": 9, "magic": 1}
                | {"artifacts": ("moon-sextant", "rain-chalice")},
            ),
            "attack 1 strength; dice 2 5; give rain-chalice",
            "Your strength is far greater than your will.",
            "Four Artifacts: you win. For a short game, choose a lower number when you start one.",
        ),
    )
    return Lesson(kit.title, steps)
