"""Creatures, characters, death, the Planes and victory."""

from itertools import product

import pytest

from prophecies.core.rules import Over
from prophecies.games.adventure.engine.odds import odds, totals
from prophecies.games.adventure.engine.rules import Adventure
from tests.games.adventure.table import BOX, at, due, edited, facing, hero, offered, played, refused

MIGHTY = {"strength": 8, "health": 8, "items": ("thunder-maul",), "abilities": ("master-of-arms",)}
LESSER = ("0 plane fortress", "draw comet-hound", "0 fight comet-hound strength")
GREATER = ("dice 6 1", "draw mending-ring", "draw anvil-titan", "0 fight anvil-titan strength")


def numbers(state):
    return totals(state.world, state.world.battle)


def together(space=7, players=2, hero=(), rival=(), **more):
    own, other = {"space": space, **dict(hero)}, {"space": space, **dict(rival)}
    return at("use", players, hero=own, rival=other, **more)


def test_cards_are_turned_up_on_arrival_and_creatures_come_first():
    start = played(at("round", lying={1: ("hot-spring",)}), "chance forest", "0 walk 1")
    refused(played(start, "draw ash-wolf"), "0 take hot-spring", "fought before anything else")


@pytest.mark.parametrize(
    ("dice", "health", "experience", "stays"),
    [("3 3", 5, 6, False), ("3 4", 5, 3, True), ("3 5", 4, 3, True)],
)
def test_a_win_a_draw_and_a_loss(dice, health, experience, stays):
    state = played(facing("ash-wolf", "lost-child"), "0 fight ash-wolf strength", f"dice {dice}")
    assert (hero(state).health, hero(state).experience) == (health, experience)
    assert ("ash-wolf" in state.world.spots[3].cards) == stays
    assert due(state) == (("chance", 1) if stays else ("use", 0))


def test_a_die_has_six_faces():
    refused(played(facing("ash-wolf"), "0 fight ash-wolf strength"), "dice 7 1", "1 to 6")


def test_which_battles_a_creature_allows_and_what_wills_costs():
    assert offered(facing("ash-wolf")) == ["fight ash-wolf strength"]
    assert numbers(played(facing("candle-ghost"), "0 fight candle-ghost wills")) == (2, 2)
    assert numbers(played(facing("cutpurse"), "0 fight cutpurse wills")) == (0, 2)
    assert numbers(played(facing("thistle-imp"), "0 fight thistle-imp wills")) == (2, 2)
    assert numbers(played(facing("cutpurse", health=3), "0 fight cutpurse strength")) == (3, 2)
    refused(facing("cutpurse", magic=1), "0 fight cutpurse wills", "costs 2 magic")


def test_two_creatures_are_fought_in_the_order_chosen():
    state = played(facing("ash-wolf", "cutpurse"), "0 fight cutpurse strength")
    assert offered(played(state, "dice 6 1")) == ["fight ash-wolf strength"]
    lost = played(state, "dice 1 6")
    assert (due(lost), hero(lost).gold) == (("chance", 1), 1)


def test_three_lives_must_be_taken_running():
    state = played(facing("fen-hydra"), "0 fight fen-hydra strength", "dice 6 1", "dice 6 1")
    assert due(state) == ("dice", 0)
    assert played(state, "dice 6 1").world.spots[3].cards == ()
    again = played(state, "dice 1 2", "chance charity", "1 stay", "chance good-times", "0 stay")
    assert due(played(again, "0 fight fen-hydra strength", "dice 6 1")) == ("dice", 0)


@pytest.mark.parametrize(
    ("items", "bonus"),
    [
        (("militia-sword", "winters-edge"), 2),
        (("winters-edge", "oak-shield", "drakescale-shield"), 4),
        (("thunder-maul", "militia-sword", "oak-shield"), 4),
        (("felling-axe", "winters-edge", "oak-shield"), 3),
        (("kettle-helm", "antlered-helm", "ox-girdle"), 2),
    ],
)
def test_two_hands_and_one_head(items, bonus):
    assert (
        numbers(played(facing("ash-wolf", items=items), "0 fight ash-wolf strength"))[0]
        == 5 + bonus
    )


def test_a_damaged_item_gives_nothing():
    start = facing("clay-colossus", items=("oak-shield", "militia-sword"))
    state = played(start, "0 fight clay-colossus strength", "dice 1 6", "0 damage oak-shield")
    state = played(state, "chance good-times", "1 stay", "chance kindly-wind", "0 stay")
    assert numbers(played(state, "0 fight clay-colossus strength"))[0] == 4 + 1


@pytest.mark.parametrize(("lead", "lives"), [*product(range(-7, 8), [1, 2]), (2, 3)])
def test_the_odds_are_those_of_counting_every_roll(lead, lives):
    counts = [0, 0, 0]
    for dice in product(range(1, 7), repeat=2 * lives):
        margins = [own + lead - other for own, other in zip(dice[::2], dice[1::2], strict=True)]
        stop = next((margin for margin in margins if margin <= 0), 1)
        counts[0 if stop > 0 else 1 if stop == 0 else 2] += 1
    assert odds(lead, lives) == (*counts, 36**lives)


def test_the_defender_may_turn_strength_into_wills_but_cannot_refuse_wills():
    state = played(together(), "0 attack 1 strength")
    assert (due(state), offered(state)) == (("defend", 1), ["accept", "resist"])
    assert numbers(played(state, "1 accept")) == (5, 3)
    assert numbers(played(state, "1 resist")) == (2, 4)
    wills = played(together(), "0 attack 1 wills")
    assert (due(wills), numbers(wills)) == (("dice", 0), (0, 6))
    assert due(played(together(rival={"magic": 1}), "0 attack 1 strength")) == ("dice", 0)


def test_the_attacker_declares_first():
    start = together(hero={"items": ("pepper-brandy",)}, rival={"abilities": ("ember-dart",)})
    state = played(start, "0 attack 1 strength", "1 accept")
    refused(state, "1 use ember-dart", "not your turn")
    assert numbers(played(state, "0 use pepper-brandy", "1 use ember-dart")) == (7, 4)


def test_the_loser_chooses_a_draw_does_nothing_and_the_attacker_still_uses_the_space():
    start = together(hero={"items": ("hazel-wand",)}, lying={7: ("lost-child",)})
    state = played(start, "0 attack 1 strength", "1 accept")
    assert played(state, "dice 1 3").world.heroes == start.world.heroes
    lost = played(state, "dice 1 6")
    assert hero(played(lost, "0 suffer")).health == 4
    given = played(lost, "0 give hazel-wand")
    assert (hero(given).health, hero(given, 1).items) == (5, ("hazel-wand",))
    assert offered(given) == ["take lost-child", "done"]  # and no second attack


def test_no_attack_after_using_the_space():
    state = played(together(lying={7: ("lost-child", "hot-spring")}), "0 take lost-child")
    refused(state, "0 attack 1 strength", "before you use the space")


@pytest.mark.parametrize(("space", "lodged"), [(14, False), (2, False), (8, True)])
def test_safe_places_do_not_shelter_an_artifact(space, lodged):
    assert not offered(together(space, rival={"lodged": lodged}), "attack")
    assert offered(together(space, rival={"lodged": lodged, "artifacts": ("star-loom",)}), "attack")


def test_lodging_lasts_until_the_next_turn():
    state = played(at("use", hero={"space": 8}), "0 lodge", "chance good-times", "1 stay")
    assert hero(state).lodged
    assert not hero(played(state, "chance kindly-wind")).lodged


def test_killed_by_a_creature():
    own = {"items": ("hazel-wand",), "abilities": ("blink",), "artifacts": ("star-loom",)}
    state = played(
        facing("ash-wolf", health=1, gold=9, **own), "0 fight ash-wolf strength", "dice 1 6"
    )
    refused(state, "character mystic", "not among the cards")
    state = played(state, "character paladin")
    assert hero(state)[:11] == ("paladin", 18, 4, 4, 3, 4, 3, 1, (), (), ())
    assert state.world.piles["common"].discards == ("hazel-wand",)
    state = played(state, "chance good-times", "1 stay", "chance kindly-wind", "0 horse 0")
    assert state.world.spots[3].artifacts == ("star-loom",)
    state = played(state, "chance charity", "1 stay", "chance magical-breeze", "0 horse 2")
    state = played(state, *["0 done"] * bool(offered(state)), "chance refreshing-wind", "1 stay")
    state = played(state, "chance economic-crisis", "0 walk 3", "0 fight ash-wolf strength")
    assert hero(played(state, "dice 6 1", "0 take star-loom")).artifacts == ("star-loom",)


def test_killed_by_a_character_who_takes_everything():
    own = {"items": ("hazel-wand",), "abilities": ("blink",), "artifacts": ("star-loom",)}
    state = played(together(rival={"health": 1, "magic": 0, **own}), "0 attack 1 strength")
    state = played(state, "dice 3 3", "1 suffer", "character druid")
    assert hero(state)[6:11] == (6, 6, *own.values())
    assert hero(state, 1)[:6] == ("druid", 2, 3, 6, 2, 6)


def test_a_plane_is_attacked_from_beside_its_guild():
    assert [n for n in range(20) if "plane fortress" in offered(at(hero={"space": n}))] == [17, 19]


def test_the_lesser_guardian_gives_a_rare_item_and_stays_gone():
    state = played(
        at(hero={"space": 17, **MIGHTY}), *LESSER, *GREATER, "dice 1 2", "0 damage mending-ring"
    )
    assert (hero(state).space, hero(state).health, hero(state).artifacts) == (17, 7, ())
    state = played(state, "chance good-times", "1 stay", "chance kindly-wind", "0 plane fortress")
    assert offered(state) == ["fight anvil-titan strength", "fight anvil-titan wills"]
    state = played(state, "0 fight anvil-titan strength", "dice 6 1", "draw star-loom")
    assert hero(state).artifacts == ("star-loom",)
    state = played(state, "chance charity", "1 stay", "chance magical-breeze")
    refused(state, "0 plane fortress", "still guarded")


@pytest.mark.parametrize("target", [1, 2, 3, 4])
def test_the_artifacts_that_win(target):
    held = ("moon-sextant", "rain-chalice", "horizon-key")[: target - 1]
    start = at(target=target, hero={"space": 17, "artifacts": held, **MIGHTY})
    state = played(start, *LESSER, *GREATER, "dice 6 1", "draw star-loom")
    assert Adventure(BOX, 2, target).turn(state) == Over((0,))
    refused(state, "0 stay", "game is over")


def test_the_final_battle():
    own = {"space": 17, "artifacts": ("moon-sextant",), **MIGHTY, "magic": 0}
    rival = {"artifacts": ("rain-chalice", "horizon-key", "dawn-shard"), "health": 1}
    state = played(
        at(players=3, hero=own, rival=rival), *LESSER, *GREATER, "dice 6 1", "draw star-loom"
    )
    assert [(h.space, h.health, h.magic) for h in state.world.heroes[:2]] == [
        (17, 8, 2),
        (17, 3, 6),
    ]
    assert offered(state) == ["attack 1 strength", "attack 1 wills"]
    state = played(state, "0 attack 1 strength", "1 accept", "dice 1 1")
    refused(state, "1 suffer", "hands over an Artifact")
    state = played(state, "1 give dawn-shard")
    assert due(state) == ("duel", 1)  # with no Chance card
    drawn = played(state, "1 attack 0 wills", "dice 1 2")
    assert due(drawn) == ("duel", 0)  # seat 2 is out
    assert played(state, "1 attack 0 wills", "dice 1 6", "1 give horizon-key").world.winner == 0


def test_a_contender_with_no_artifact_drops_out():
    own = {"space": 18, "artifacts": ("dawn-shard", "star-loom"), **MIGHTY}
    start = at("duel", 3, hero=own, rival={"space": 18, "artifacts": ("horizon-key",)})
    start = edited(start, lambda world: world.change(2, artifacts=("moon-sextant", "rain-chalice")))
    state = played(start, "0 attack 1 strength", "1 accept", "dice 1 1", "1 give horizon-key")
    assert (due(state), offered(state)) == (("duel", 2), ["attack 0 strength", "attack 0 wills"])
