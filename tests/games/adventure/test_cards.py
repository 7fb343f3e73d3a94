"""Every card is played, and what happens is held against its printed text."""

import json
import re
from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from prophecies import catalog
from prophecies.core.errors import RecordError
from prophecies.games.adventure.decks import checked
from prophecies.games.adventure.engine import ring
from prophecies.games.adventure.engine.actions import trade
from prophecies.games.adventure.engine.content import built_in, read_box
from prophecies.games.adventure.engine.odds import totals
from prophecies.games.adventure.engine.wording import text
from tests.games.adventure.table import BOX, at, edited, facing, game, hero, offered, played

# Room to gain anything, and enough to pay for anything.
ROOMY = {"strength": 7, "health": 3, "willpower": 9, "magic": 5, "gold": 7, "experience": 7}
FOES = {
    **{"beast": "loom-spider", "outlaw": "deserter", "undead": "tomb-sentry"},
    **{"spirit": "angry-oak", "giant": "ogre-calf", "creature": "ogre-calf"},
}
SPACE_OF = {"": 3, "Forest": 1, "Mountains": 3, "Plains": 4}


def printed(words):
    found = re.findall(
        r"(\d+) (gold|experience|health|magic|strength|willpower|common|rare)", words
    )
    return Counter({what: int(n) for n, what in found})


def promised(cost="", gain=""):
    change = printed(gain)
    change.update(health=change["strength"], magic=change["willpower"])
    change.subtract(printed(cost))
    return {what: n for what, n in change.items() if n}


def changed(before, after):
    change = Counter(
        {what: getattr(hero(after), what) - getattr(hero(before), what) for what in ROOMY}
    )
    change.update(task.what for task in after.world.agenda if task.kind == "loot")
    return {what: n for what, n in change.items() if n}


def holding(card, **more):
    held = {"ability": "abilities", "artifact": "artifacts"}.get(card.kind, "items")
    return {**ROOMY, held: (card.id,), **more}


def test_there_are_enough_cards():
    decks = Counter(card.deck for card in BOX.values())
    assert decks["adventure"] >= 50
    assert decks["common"] >= 25
    assert decks["rare"] >= 20
    assert [decks[guild] for guild in ring.GUILDS] == [10] * 5
    assert [decks[deck] for deck in ("lesser", "greater", "artifact")] == [5] * 3


def kinds(*wanted):
    return pytest.mark.parametrize(
        "card", [c for c in BOX.values() if c.kind in wanted], ids=lambda c: c.id
    )


def effects(*wanted):
    pairs = [(c, e) for c in BOX.values() for e in c.effects if e.do in wanted]
    return pytest.mark.parametrize(("card", "effect"), pairs, ids=lambda x: getattr(x, "id", ""))


@kinds("creature", "lesser", "greater")
def test_a_foe_rewards_and_punishes_as_printed(card):
    kind = "strength" if card.strength else "wills"
    reward, _, penalty = text(card).replace("a rare item", "1 rare").partition("Extra penalty")
    start = at(
        hero={**ROOMY, "space": 3, "items": ("hazel-wand",)},
        lying={3: (card.id,)} if card.kind == "creature" else {},
    )
    if card.kind == "creature":
        start = played(start, "0 stay")
    else:
        planes = (
            start.world.planes[0]._replace(
                cards=("comet-hound",) * (card.kind == "greater") + (card.id,),
                beaten=int(card.kind == "greater"),
            ),
            *start.world.planes[1:],
        )
        start = played(edited(start, planes=planes), "0 plane forest-camp")
    met = played(start, f"0 fight {card.id} {kind}")
    for number, words in ((1, promised(gain=reward)), (30, promised(cost=penalty))):
        # Only the foe's number is replaced, so that the dice can decide either way.
        foe = replace(card, strength=number, willpower=number)
        state = edited(met, box=type(BOX)(BOX | {card.id: foe}))
        state = played(state, *(["dice 6 1"] * card.lives if number == 1 else ["dice 1 6"]))
        if number > 1:
            words["health"] = words.get("health", 0) - 1
            assert bool(offered(state, "damage")) == ("damaged item" in penalty)
        assert changed(start, state) == words


@kinds("opportunity")
def test_an_opportunity_does_as_printed(card):
    start = at("use", hero={**ROOMY, "space": 3}, lying={3: (card.id,)})
    cost, _, gain = text(card).lower().rpartition("gain")
    assert changed(start, played(start, f"0 take {card.id}")) == promised(cost, gain)


def battle(own, kind, against, space):
    own = {**own, "space": space}
    if against == "character":
        return played(at("use", hero=own, rival={"space": space, "magic": 0}), f"0 attack 1 {kind}")
    if against == "guardian":
        events = ("0 plane forest-camp", "draw mirror-twin", f"0 fight mirror-twin {kind}")
        return played(at(hero=own), *events)
    foe = FOES[against or "creature"]
    return played(at("fight", hero=own, lying={space: (foe,)}), f"0 fight {foe} {kind}")


def adds(sentence, name):
    found = re.search(rf"\+(\d+) in (?:Strength and )?{name}", sentence)
    return int(found[1]) if found else 0


@effects("bonus")
def test_a_bonus_counts_where_its_text_says_and_nowhere_else(card, effect):
    for against, on in ((effect.against, effect.on), ("character", "Plains"), ("spirit", "Forest")):

        def applies(sentence, against=against, on=on):
            foe, land = (
                re.search(r"against (?:the )?(\w+)", sentence),
                re.search(r"on (\w+)", sentence),
            )
            named = foe and foe[1].lower().removesuffix("s")
            fits = not foe or named == against or (named == "creature" and against in FOES)
            return fits and (not land or land[1] == (on or "Mountains"))

        sentences = [s for s in text(card).split(". ") if applies(s)]
        foe = against or "spirit"
        for kind in ("strength", "wills"):
            bare, armed = (
                battle(own, kind, foe, SPACE_OF[on]).world for own in (ROOMY, holding(card))
            )
            gained = totals(armed, armed.battle)[0] - totals(bare, bare.battle)[0]
            assert gained == sum(adds(sentence, kind.title()) for sentence in sentences)


@effects("boost")
def test_a_boost_is_paid_for_and_declared_once(card, effect):
    kind = "strength" if effect.strength else "wills"
    start = battle(holding(card), kind, "spirit", 3)
    state = played(start, f"0 use {card.id}")
    assert changed(start, state) == promised(cost=text(card))
    left = hero(state).health if effect.strength else hero(state).magic
    assert totals(state.world, state.world.battle)[0] == left + adds(text(card), kind.title())
    assert (card.id in hero(state).items + hero(state).abilities) != ("Used up" in text(card))
    assert not offered(state)


@effects("action", "work")
def test_an_action_does_as_printed_and_only_once(card, effect):
    instead = text(card).startswith("Instead of moving")
    start = at("move" if instead else "use", hero=holding(card, space=3))
    state = played(start, f"0 {'practise' if instead else 'use'} {card.id}")
    cost, _, gain = text(card).rpartition("gain")
    assert changed(start, state) == promised(cost, gain)
    assert (card.id in hero(state).items + hero(state).abilities) != ("Used up" in text(card))
    assert not offered(state)


@effects("travel")
def test_travel_reaches_what_its_text_names(card, effect):
    start = at(hero=holding(card, space=7))
    if far := re.search(r"up to (\d+)", text(card)):
        ends = {n for n in range(20) if 0 < abs(n - 7) <= int(far[1])}
    else:
        goal = re.search(r"to (?:any|the) (\w+)", text(card))[1]
        groups = {
            "guild": {2, 6, 10, 14, 18},
            "port": {3, 8, 12, 15, 19},
            "space": {*range(20)} - {7},
        }
        ends = groups.get(goal) or {n for n in range(20) if ring.SPACES[n] == goal}
    assert {int(move.split()[-1]) for move in offered(start, "travel")} == ends
    state = played(start, f"0 travel {card.id} {min(ends)}")
    assert (hero(state).space, changed(start, state)) == (min(ends), promised(cost=text(card)))


@effects("income")
def test_income_comes_as_the_round_begins(card, effect):
    for space in (SPACE_OF[effect.on], 7):
        start, state = (at(task, hero=holding(card, space=space)) for task in ("move", "round"))
        paid = " on " not in text(card) or ring.SPACES[space] in text(card)
        assert changed(start, state) == promised(gain=text(card) * paid)


@effects("bounty")
def test_a_bounty_adds_to_the_reward(card, effect):
    bare, armed = (
        played(battle(own, "strength", "giant", 3), "dice 6 1") for own in (ROOMY, holding(card))
    )
    assert changed(bare, armed) == promised(gain=text(card))


@effects("ward")
def test_a_ward_leaves_only_the_wound(card, effect):
    start = facing("robber-countess", **holding(card))
    assert changed(start, played(start, "0 fight robber-countess strength", "dice 1 6")) == {
        "health": -1
    }


@effects("discount")
def test_a_discount_lowers_its_price(card, effect):
    def price(own):
        if effect.what == "wills":
            return 5 - hero(battle(own, "wills", "giant", 3)).magic
        space, verb = {"buy": (15, "buy"), "fee": (10, "learn")}.get(effect.what, (15, effect.what))
        lying = (
            {15: ("felling-axe",), 10: ("mind-bridge",)}
            if verb != effect.what or verb == "buy"
            else {}
        )
        state = at("use" if lying else "move", hero={**own, "space": space}, lying=lying)
        move = next(move for move in state.world.options if move.verb == verb)
        return trade(state.world, hero(state), move)[0].get("gold", 0)

    coin = "magic" if effect.what == "wills" else "gold"
    assert f"{price(ROOMY) - price(holding(card))} {coin} less" in text(card)


@pytest.mark.parametrize(
    ("kind", "fields", "message"),
    [
        ("creature", {"breed": "beast"}, 'needs "strength", "willpower" or both'),
        ("creature", {"breed": "cat", "strength": 1}, '"breed" can be beast, '),
        ("creature", {"breed": "beast", "strength": True}, '"strength" must be a whole number'),
        (
            "creature",
            {"breed": "beast", "strength": 1, "lives": 9},
            '"lives" must be from 1 to 3',
        ),
        ("creature", {"breed": "beast", "strenght": 1}, 'cannot have "strenght"'),
        ("opportunity", {"gain": {"luck": 1}}, 'cannot have "luck"'),
        ("artifact", {"effects": [{"do": "fly"}]}, '"do" can be bonus, '),
        ("artifact", {"effects": [{"do": "travel"}]}, 'needs "reach" or "to"'),
        ("rare", {"price": 1, "slot": "potion", "effects": [{"do": "ward"}]}, "is used up"),
        ("artifact", {"effects": [{"do": "travel", "reach": 1, "to": "port"}]}, "not both"),
        ("artifact", {"effects": [{"do": "bonus", "on": "Forest"}]}, 'needs "strength" or "wills"'),
        ("artifact", {"effects": [{"do": "ward", "on": "Forest"}]}, 'item 1 cannot have "on"'),
        ("artifact", {"effects": [{"do": "income"}]}, 'item 1 has no "gain"'),
        ("artifact", {"effects": []}, "1 to 4 effects"),
        ("opportunity", {"gain": {}}, '"gain" must be filled in'),
        ("ability", {"price": 1}, 'has no "effects" or "guild"'),
    ],
)
def test_a_faulty_card_is_named_with_its_fault(kind, fields, message):
    content = built_in()
    content[kind]["Odd One"] = fields
    with pytest.raises(RecordError, match=f'The card "Odd One".*{message}'):
        checked(content)


def test_the_built_in_cards_pass_the_check_that_a_new_game_skips():
    assert json.dumps(checked(json.loads(STORED)), sort_keys=True) == json.dumps(
        built_in(), sort_keys=True
    )


def test_faulty_content_is_refused():
    content, record = built_in(), game("expert", "expert")[0]
    many = {f"Card {n}": {"gain": {"gold": 1}} for n in range(1001)}
    for faulty, message in (
        ({}, 'has no "version"'),
        (content | {"version": 2}, "Upgrade prophecies"),
        (content | {"artifact": {}}, 'needs 5 "artifact"'),
        (content | {"opportunity": {"ash wolf": {"gain": {"gold": 1}}}}, "Two cards"),
        (content | {"opportunity": many}, "limit of 1,000"),
    ):
        with pytest.raises(RecordError, match=message):
            catalog.rules_for(replace(record, content=faulty))


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: (
        st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["do", "gold"]), inner)
    ),
    max_leaves=4,
)
STORED = json.dumps(built_in())


@given(st.data(), JSON)
def test_any_value_anywhere_is_read_or_refused_with_a_message(data, value):
    parent = content = json.loads(STORED)
    while True:
        key = data.draw(
            st.sampled_from(list(parent) if isinstance(parent, dict) else range(len(parent)))
        )
        if not isinstance(parent[key], dict | list) or not data.draw(st.integers(0, 4)):
            break
        parent = parent[key]
    parent[key] = value
    try:
        outcome = "".join(map(text, read_box(checked(content)).values()))
    except RecordError as error:
        outcome = str(error)
    assert outcome.endswith(".")
