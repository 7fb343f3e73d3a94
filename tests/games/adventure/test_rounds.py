"""The draft, set-up, Chance cards, moving, using a space, and the limits."""

from collections import Counter
from random import Random

import pytest

from prophecies.core.errors import NotationError
from prophecies.core.rules import Audience, Waiting
from prophecies.games.adventure.engine import ring
from prophecies.games.adventure.engine.moves import parse
from prophecies.games.adventure.engine.rules import Adventure
from prophecies.games.adventure.engine.state import Pile
from tests.games.adventure.table import BOX, at, due, edited, game, hero, offered, played, refused

THREE = Adventure(BOX, 3)
DEAL = "deal ranger druid scout mystic paladin seeress"
PASSES = (
    *("0 pass druid", "1 pass scout", "2 pass seeress"),
    *("0 pass ranger", "1 pass mystic", "2 pass scout"),
    *("0 pass scout", "1 pass ranger", "2 pass paladin"),
)


def test_the_draft_passes_left_twice_and_then_discards():
    dealt = played(THREE.start(), DEAL)
    assert THREE.turn(dealt) == Waiting((0, 1, 2))
    assert THREE.view(dealt, 1).hands == {1: ("scout", "mystic")}
    assert THREE.view(dealt, Audience.PUBLIC).hands == {}
    refused(dealt, "0 pass scout", "not one of them")
    assert played(dealt, *PASSES[:3]).draft.hands[1] == ("mystic", "druid")
    done = played(dealt, *PASSES)
    assert done.draft.hands == (("seeress",), ("druid",), ("mystic",))
    refused(done, "reveal ranger druid mystic", "not the characters")


def test_set_up():
    state = played(THREE.start(), DEAL, *PASSES, "reveal seeress druid mystic")
    assert [h[1:8] for h in state.world.heroes] == [(n, 3, 6, 3, 6, 3, 3) for n in (10, 2, 14)]
    state = played(state, "chance charity", "chance mountains")
    state = played(state, "draw ash-wolf", "draw cutpurse", "draw hot-spring")
    assert hero(state).gold == 3
    assert [state.world.spots[n].cards for n in (3, 9, 17)] == [
        ("ash-wolf",),
        ("cutpurse",),
        ("hot-spring",),
    ]
    assert state.world.piles["chance"].discards == ("mountains",)
    assert "charity" in state.world.piles["chance"].unseen
    refused(state, "draw blink", "not among the cards")
    abilities = ("tracking", "haggling", "blink", "blessing", "remounts")
    state = played(state, *(f"draw {card}" for card in abilities))
    assert [state.world.spots[n].cards[0] for n in ring.PLANES] == list(abilities)
    assert (state.world.round, due(state)) == (1, ("chance", 0))


def test_the_chance_deck_grows_for_four_players():
    few, many = Counter(ring.chance_deck(3)), Counter(ring.chance_deck(4))
    assert (few.total(), few["forest"], few["mountains"], few["plains"]) == (20, 2, 1, 2)
    assert many - few == Counter(["mountains", "plains", "open-training", "peaceful-times"])


def test_a_terrain_gets_face_down_cards_but_never_a_third():
    lying = {1: ("ash-wolf",), 5: ("cutpurse", "poacher")}
    world = played(at("round", lying=lying), "chance forest").world
    assert [len(spot.hidden) for spot in world.spots] == [n in (1, 11, 13) for n in range(20)]


def test_the_last_cards_go_clockwise_from_the_player_and_then_the_discards_are_shuffled():
    start = edited(at("round", hero={"space": 10}), shuffles=(("ash-wolf", "cutpurse"),))
    world = played(start, "chance forest").world
    assert [n for n, spot in enumerate(world.spots) if spot.hidden] == [11, 13]
    piles = {**start.world.piles, "adventure": Pile((), discards=("poacher",))}
    state = played(edited(start, piles=piles), "chance forest", "0 walk 11")
    assert state.world.spots[1].hidden == (1,)
    refused(state, "draw poacher", "not among the cards")  # it was discarded after this was dealt
    assert played(state, "draw cutpurse").world.spots[11].cards == ("cutpurse",)


def test_an_empty_deck_is_rebuilt_after_the_cards_put_under_it():
    pile = Pile(("a",), ("b", "c"), ("d", "e"))
    for card, drawable in zip("abcd", ("a", "b", "c", "de"), strict=True):
        assert pile.drawable == tuple(drawable)
        pile = pile.less(card)
    assert pile == Pile(("e",))


def test_a_guild_shows_two_abilities_and_the_older_goes_under_its_deck():
    start = at("round", lying={10: ("blink", "siphon")})
    state = played(start, "chance magic-tower")
    refused(state, "draw blink", "not among the cards")
    world = played(state, "draw ley-sense").world
    assert world.spots[10].cards == ("siphon", "ley-sense")
    assert world.piles["Magic Tower"].under == ("blink",)


def test_open_training_lets_the_player_choose_the_guild():
    state = played(at("round", 4), "chance open-training", "0 train fortress", "draw remounts")
    assert state.world.spots[18].cards == ("remounts",)


@pytest.mark.parametrize(
    ("card", "space", "old", "new"),
    [
        ("city-merchant", 15, "oak-shield", ("hazel-wand", "kettle-helm", "troll-broth")),
        ("tradesman", 8, "ox-girdle", ("mending-ring", "lions-milk")),
    ],
)
def test_goods_are_replaced(card, space, old, new):
    start = at("round", lying={space: (old,)})
    state = played(start, f"chance {card}", *(f"draw {item}" for item in new))
    assert (state.world.spots[space].cards, due(state)) == (new, ("move", 0))
    assert state.world.piles[BOX[old].deck].discards == (old,)


def test_peaceful_times_give_a_second_turn_with_no_discard_or_chance_card_between():
    state = played(at("round", hero={"gold": 20}), "chance peaceful-times", "0 walk 3")
    assert (due(state), hero(state).gold) == (("move", 0), 20)
    state = played(state, "0 walk 4")
    assert (due(state), hero(state).gold) == (("chance", 1), 15)


def test_a_dream_reveals_the_lesser_guardian_then_the_greater_and_never_the_artifact():
    state = at("round")
    piles = state.world.piles
    for wrong, right in (("anvil-titan", "comet-hound"), ("dawn-shard", "anvil-titan")):
        state = played(state, "chance prophetic-dream", "0 dream fortress")
        refused(state, f"draw {wrong}", "not among the cards")
        planes = played(state, f"draw {right}").world.planes
        state = edited(at("round"), planes=planes, piles=piles)
    refused(played(state, "chance prophetic-dream"), "0 dream fortress", "never an Artifact")


@pytest.mark.parametrize(
    ("card", "what", "own", "other"),
    [
        ("refreshing-wind", "health", 3, 2),
        ("magical-breeze", "magic", 2, 3),  # a Ranger has room for no more
        ("good-times", "gold", 7, 5),
        ("kindly-wind", "experience", 5, 4),
        ("economic-crisis", "gold", 2, 2),
    ],
)
def test_the_cards_that_touch_everyone(card, what, own, other):
    weak = {"health": 1, "magic": 1}
    state = played(at("round", hero=weak, rival=weak), f"chance {card}")
    assert [getattr(one, what) for one in state.world.heroes] == [own, other]


def test_charity_goes_to_whoever_has_least_and_ties_all_gain():
    start = at("round", hero={"health": 4, "magic": 0}, rival={"health": 1})
    heroes = played(start, "chance charity").world.heroes
    assert [(h.gold, h.health, h.magic) for h in heroes] == [(6, 4, 2), (6, 2, 6)]


def test_every_kind_of_move_and_its_cost():
    state = at(hero={"space": 15})
    costs = {way: 3 - hero(played(state, f"0 {way}")).gold for way in offered(state)}
    assert costs == {
        **{"stay": 0, "walk 14": 0, "walk 16": 0, "horse 13": 1, "horse 17": 1},
        **{"boat 12": 1, "boat 19": 1, "gate 0": 2, "gate 5": 2, "gate 9": 2},
        **{"work": -2, "plane monastery": 0},
    }
    assert offered(at(hero={"space": 19}), "walk", "boat") == [
        *("walk 18", "walk 0", "boat 15", "boat 3")
    ]
    refused(at(hero={"gold": 0}), "0 horse 4", "for 1 gold")
    refused(at(hero={"space": 5, "gold": 1}), "0 gate 9", "for 2 gold")
    refused(at(), "0 boat 8", "from a port")
    refused(at(), "1 stay", "not your turn")


@pytest.mark.parametrize(
    ("space", "after"), [(15, (5, 1, 5, 3)), (6, (5, 1, 6, 3)), (18, (4, 2, 3, 5))]
)
def test_work(space, after):
    assert hero(played(at(hero={"space": space}), "0 work"))[4:8] == after
    refused(at(hero={"space": space, "health": 1, "magic": 0}), "0 work", "Work takes")


@pytest.mark.parametrize(
    ("space", "move", "after", "again"),
    [
        (14, "heal 1", (2, 0, 3), False),
        (2, "heal 2", (3, 0, 1), True),
        (0, "recharge 3", (1, 3, 3), False),
        (10, "recharge 3", (1, 3, 1), True),
        (8, "lodge", (2, 1, 2), False),
    ],
)
def test_a_spaces_own_offer(space, move, after, again):
    worn = {"space": space, "health": 1, "willpower": 9, "magic": 0}
    state = played(at("use", hero=worn, rival={"space": 1}), f"0 {move}")
    assert hero(state)[4:7] == after
    assert bool(offered(state, move.split()[0])) == again


def test_buying_selling_and_repair():
    own = {"space": 15, "items": ("oak-shield", "hazel-wand"), "damaged": ("hazel-wand",)}
    state = at("use", hero={**own, "artifacts": ("dawn-shard",)}, lying={15: ("kettle-helm",)})
    refused(state, "0 buy kettle-helm", "costs 5 gold")
    refused(state, "0 sell dawn-shard", "never sold")
    after = hero(played(state, "0 sell oak-shield", "0 buy kettle-helm", "0 repair hazel-wand"))
    assert (after.gold, after.items, after.damaged) == (0, ("hazel-wand", "kettle-helm"), ())
    refused(at("use", hero={**own, "space": 2}), "0 sell oak-shield", "City and the Village")
    assert offered(at("use", hero={**own, "space": 1}), "repair") == []


@pytest.mark.parametrize(("space", "card", "gold"), [(2, "tracking", 3), (10, "blink", 0)])
def test_a_non_member_pays_as_much_again_in_gold(space, card, gold):
    after = hero(
        played(at("use", hero={"space": space}, lying={space: (card,)}), f"0 learn {card}")
    )
    assert (after.abilities, after.experience, after.gold) == ((card,), 0, gold)


def test_opportunities_are_taken_in_any_order_or_left():
    state = at("use", hero={"space": 3}, lying={3: ("retired-wrestler", "spilled-saddlebag")})
    assert offered(state) == ["take spilled-saddlebag", "done"]
    assert len(played(state, "0 done").world.spots[3].cards) == 2
    after = hero(played(state, "0 take spilled-saddlebag", "0 take retired-wrestler"))
    assert (after.strength, after.health, after.gold) == (6, 6, 2)


def test_strength_grows_to_8_and_willpower_to_10():
    own = {"space": 3, "strength": 8, "willpower": 10, "experience": 7}
    state = played(at("use", hero=own, lying={3: ("well-of-years",)}), "0 take well-of-years")
    assert hero(state)[2:4] == (8, 10)


def test_the_limits_at_the_end_of_a_round():
    items, abilities = BOX.deck("common")[:8], BOX.deck("Fortress")[:8]
    own = {"items": items, "abilities": abilities, "gold": 19, "experience": 16}
    state = played(at(hero={**own, "artifacts": ("dawn-shard",)}), "0 walk 3")
    assert len(offered(state, "discard")) == 16
    state = played(state, f"0 discard {items[2]}")
    refused(state, f"0 discard {items[3]}", "more than 7")
    state = played(state, f"0 discard {abilities[0]}")
    assert (hero(state)[6:8], due(state)) == ((15, 15), ("chance", 1))


@pytest.mark.parametrize("text", ["", "fly 3", "walk", "walk 3 4", "dice 1", "deal " + "x " * 500])
def test_text_that_is_no_move_is_refused(text):
    with pytest.raises(NotationError, match="is not a move"):
        parse(text)


@pytest.mark.parametrize("seed", range(3))
def test_random_play_keeps_every_card_and_every_limit(seed):
    rules, rng = Adventure(BOX, 5), Random(seed)
    states = [rules.start()]
    for _ in range(2500):
        turn = rules.turn(state := states[-1])
        seat = turn.seats[0] if isinstance(turn, Waiting) else None
        moves = [rules.draw(state, rng)] if seat is None else rules.view(state, seat).moves
        states.append(rules.apply(state, seat, rng.choice(moves)))
    for world, _ in states[::10] + game("expert", "expert", "expert", seed=seed)[2][::10]:
        piles = [pile for deck, pile in world.piles.items() if deck != "chance"]
        places = [part for pile in piles for part in pile] + list(world.shuffles)
        places += [spot.cards + spot.artifacts for spot in world.spots]
        places += [one.items + one.abilities + one.artifacts for one in world.heroes]
        places += [plane.cards[:2] for plane in world.planes]
        assert sorted(card for place in places for card in place) == sorted(BOX)
        for one in world.heroes:
            assert 0 <= one.health <= one.strength <= 8
            assert 0 <= one.magic <= one.willpower <= 10
            assert min(one.gold, one.experience) >= 0
