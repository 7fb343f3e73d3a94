from collections import Counter
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from prophecies.core.errors import IllegalMove, PropheciesError
from prophecies.core.rules import Over, Waiting
from prophecies.games.biblical.engine.cards import (
    ANGEL_FOR,
    DOUBLE,
    GUARDIAN,
    PLAYER_COUNTS,
    TARGETS,
)
from prophecies.games.biblical.engine.moves import PASS
from prophecies.games.biblical.engine.rules import Prophecy
from prophecies.games.biblical.kit import KIT
from tests.games.biblical.positions import DECK, NAMES, Position, bot_game, course, played

VIRGIN = "Isaiah 7:14", "Matthew 1:22-23"


def test_prophets_are_picked_two_at_a_time_and_the_rest_go_into_the_deck():
    rules = Prophecy(DECK, 3, 4)
    state = played(rules, rules.start(), *(f"pick {name}" for name in DECK.prophets[:6]))
    assert [prophet.owner for prophet in state.table.prophets] == [0, 0, 1, 1, 2, 2]
    assert set(state.unseen) & set(DECK.prophets) == set(DECK.prophets[6:])
    dealt = rules.apply(state, None, rules.draw(state, Random(0)))
    assert list(map(len, dealt.hands)) == [7, 7, 7]


@pytest.mark.parametrize("cards", [VIRGIN, VIRGIN[::-1]])
def test_a_pair_in_either_order_is_set_aside_and_earns_a_turn(cards):
    game = Position(", ".join(cards)).play(f"attach {cards[0]}")
    assert game.table.seat == 1
    game.play("pass", f"attach {cards[1]}")
    assert (game.table.scores, game.table.seat) == ([1, 0], 0)
    assert game.table.placed("Isaiah").attached == ()


def test_reaching_the_target_wins_at_once():
    game = Position(", ".join(VIRGIN), target=1)
    game.play("attach Isaiah 7:14", "pass", "attach Matthew 1:22-23")
    assert game.rules.turn(game.state) == Over((0,))


def test_the_asked_player_must_give_and_chooses_which():
    game = Position("Isaiah 7:14", "Matthew 1:22-23, Isaiah 40:3, Micah 5:2")
    game.play("attach Isaiah 7:14", "pass", "ask seat 1 for Isaiah")
    assert game.moves() == ["give Matthew 1:22-23", "give Isaiah 40:3"]
    game.play("give Isaiah 40:3")
    assert (game.table.placed("Isaiah").attached[-1], game.table.seat) == ("Isaiah 40:3", 1)
    game.play("pass", "ask seat 1 for Isaiah", "give Matthew 1:22-23")
    assert (game.table.scores, game.table.seat) == ([1, 0], 0)


@pytest.mark.parametrize(("demon", "angel"), ANGEL_FOR.items())
def test_a_demon_is_blocked_out_of_turn_or_undone_later(demon, angel):
    blocked = Position(demon, angel).play(f"play {demon} on Moses", f"block with {angel}")
    assert (blocked.table.discards, blocked.table.seat) == ((demon, angel), 1)
    undone = Position(demon, angel).play(f"play {demon} on Moses", "allow")
    assert undone.table.placed("Moses").demons == (demon,)
    undone.play(f"play {angel} on Moses")
    assert undone.table.placed("Moses") == blocked.table.placed("Moses")
    assert undone.table.seat == 0


def test_the_pause_for_an_answer_is_the_same_with_and_without_the_angel():
    able, unable = (Position("Weaken", east) for east in ("Strengthen", "Defend"))
    for game in (able, unable):
        game.play("play Weaken on Moses")
        assert game.rules.turn(game.state) == Waiting((1,))
        assert KIT.engine.automatic(game.view(1), game.rules.moves(game.view(1))) is None
    assert able.view(0) == unable.view(0)
    assert unable.moves() == ["allow"]


def test_only_an_answer_of_nothing_is_given_automatically():
    for east, automatic in (("Isaiah 7:14", "None"), ("Defend", "give nothing")):
        game = Position("", east).play("ask seat 1 for Isaiah")
        assert str(KIT.engine.automatic(game.view(1), game.rules.moves(game.view(1)))) == automatic


def test_captive_cards_make_no_pair_until_defend_frees_them():
    game = Position("Isaiah 7:14, Matthew 1:22-23, Defend", "Attack")
    game.play("attach Isaiah 7:14", "play Attack on Isaiah", "allow", "attach Matthew 1:22-23")
    assert game.table.scores == [0, 0]
    game.play("pass", "play Defend on Isaiah")
    assert (game.table.scores, game.table.seat) == ([1, 0], 0)


def test_a_wanderer_serves_the_attacker_until_he_is_called_home():
    game = Position("Isaiah 7:14, Guide", "Wanderlust, Matthew 1:22-23, Isaiah 40:3")
    game.play("attach Isaiah 7:14", "play Wanderlust on Isaiah", "allow", "pass")
    game.play("attach Matthew 1:22-23", "attach Isaiah 40:3", "play Guide on Isaiah")
    assert game.table.scores == [0, 1]
    assert game.table.placed("Isaiah")[2:4] == (0, ("Isaiah 40:3",))


def test_double_measure_gives_two_turns_and_a_pair_adds_to_them():
    game = Position("Double Measure, Isaiah 7:14, Matthew 1:22-23")
    game.play("play Double Measure", "attach Isaiah 7:14", "attach Matthew 1:22-23", "pass", "pass")
    assert [step.seat for step in game.table.log if step.turn] == [0, 0, 0, 0, 1]


@pytest.mark.parametrize(("verb", "discards"), [("play", ()), ("discard", (DOUBLE,))])
def test_only_a_double_measure_that_is_played_leaves_the_game(verb, discards):
    assert Position(DOUBLE).play(f"{verb} {DOUBLE}").table.discards == discards


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        (["attach Psalm 2:7"], "David is not in front of you"),
        (["attach Micah 5:2"], "not in your hand"),
        (["ask seat 1 for Moses"], "Moses is not in front of you"),
        (["ask seat 0 for Isaiah"], "one of the other players"),
        (["ask seat 2 for Isaiah"], "one of the other players"),
        (["discard Psalm 2:7"], "while its Prophet, David, is on the table"),
        (["play Attack on Isaiah"], "another player's Prophet"),
        (["play Attack on Hosea"], "who is on the table"),
        (["play Defend on Isaiah"], "Attack, which is not on Isaiah"),
        (["play Guardian Angel on Moses"], "your own Prophet"),
        (["play Guardian Angel on Isaiah", "play Weaken on Isaiah"], "has a guardian angel"),
        (["pass", "play Weaken on Isaiah", "block with Guardian Angel"], "never be played as an"),
        (["pass", "play Weaken on Isaiah", "block with Defend"], "Only Strengthen blocks"),
        (["pass", "play Weaken on Isaiah", "allow", "attach Isaiah 7:14"], "is weakened"),
        (["pass", "play Weaken on Isaiah", "allow", "ask seat 1 for Isaiah"], "is weakened"),
        (["pass", "play Discourage on Isaiah", "allow", "ask seat 1 for Isaiah"], "discouraged"),
        (["pass", "ask seat 0 for David", "give nothing"], "must hand one over"),
        (["pass", "ask seat 0 for David", "give Isaiah 7:14"], "for a card of David"),
        (["draw Isaiah 7:14"], "not in the draw pile"),
        (["draw nothing"], "needs 1 card"),
    ],
)
def test_a_refusal_gives_the_rule(moves, reason):
    game = Position("Isaiah 7:14, Psalm 2:7, Attack, Defend, Guardian Angel", "Weaken, Discourage")
    game.play(*moves[:-1])
    with pytest.raises(IllegalMove, match=reason):
        game.play(moves[-1])


def test_a_game_in_which_everyone_passes_ends_in_a_shared_win():
    game, rng = Position(), Random(0)
    rules, state = game.rules, game.state
    while not isinstance(rules.turn(state), Over):
        before, seat = state, state.table.awaited
        state = rules.apply(state, seat, rules.draw(state, rng) if seat is None else PASS)
    assert rules.turn(state) == Over((0, 1)) and not state.table.drew
    told = KIT.board.news(rules.view(before, 0), rules.view(state, 0), NAMES)
    assert "No card has been laid in 20 turns" in told[-1]


@pytest.mark.parametrize("players", PLAYER_COUNTS)
@pytest.mark.parametrize("target", TARGETS)
def test_games_end_at_every_target_and_no_card_is_lost(players, target):
    rules, _, states = course(players, target, target)
    assert isinstance(rules.turn(states[-1]), Over)
    for table, hands, unseen, _ in states[::7]:
        cards = [*unseen, *table.discards, *(card for hand in hands for card in hand)]
        cards += (DOUBLE for step in table.log if str(step.move) == f"play {DOUBLE}")
        for prophet in table.prophets:
            cards += prophet.name, *prophet.attached, *[GUARDIAN] * prophet.guarded
        for done in table.fulfilled:
            cards += done.pair.prophecy, done.pair.fulfillment
        assert Counter(cards) == Counter(DECK.cards)
        assert table.pile == len(unseen)
        assert list(map(len, table.backs)) == list(map(len, hands))


def test_an_empty_pile_is_rebuilt_from_the_discards():
    game = Position("Defend").play("discard Defend")
    game.state = game.state._replace(unseen=(), table=game.table._replace(pile=0))
    assert str(game.rules.draw(game.state, Random(0))) == "draw Defend"
    assert game.play("draw Defend").table.discards == ()


WORDS = [
    *DECK.prophets[:3],
    *VIRGIN,
    "Attack",
    "Guide",
    "Double Measure",
    "on",
    "|",
    "?",
    "nothing",
]
VERBS = (
    "pick,place,attach,ask seat 1 for,ask seat 9 for,give,play,block with,discard,draw,deal,guess"
)


@given(st.sampled_from(VERBS.split(",")), st.lists(st.sampled_from(WORDS) | st.text(), max_size=3))
def test_any_move_is_played_or_refused_with_a_message(verb, words):
    rules, _, states = course(2, 1)
    for state in states[:40]:
        for seat in (None, state.table.awaited):
            try:
                after = rules.apply(state, seat, rules.parse(" ".join([verb, *words])))
            except PropheciesError as refusal:
                assert str(refusal).endswith((".", '"'))
            else:
                assert after != state


@pytest.mark.parametrize(("players", "least"), [(2, 0.75), (4, 0.5)])
def test_the_expert_beats_random_players(players, least):
    wins = 0
    for seed in range(20):
        bots = ["expert" if seat == seed % players else "random" for seat in range(players)]
        wins += bot_game(bots, seed).winners == (seed % players,)
    assert wins / 20 >= least


def test_hints_rank_every_move_with_a_reason_that_can_be_checked():
    game = Position("Isaiah 7:14", "Matthew 1:22-23, Isaiah 40:3")
    game.play("attach Isaiah 7:14", "pass", "draw Guide")
    hints = KIT.bots.hints(game.view(0), NAMES)
    assert sorted(str(hint.move) for hint in hints) == sorted(game.moves())
    assert str(hints[0].move) == "ask seat 1 for Isaiah"
    assert hints[0].reason.startswith("9 cards of Isaiah unseen, and 8 of East's cards")
    safe, careless = KIT.bots.hints(game.play("ask seat 1 for Isaiah").view(1), NAMES)
    assert (str(safe.move), safe.blunder, careless.blunder) == ("give Isaiah 40:3", False, True)
    assert "Isaiah 7:14 is attached" in careless.reason
