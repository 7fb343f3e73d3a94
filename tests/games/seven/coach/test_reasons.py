"""A reason must be short, tell moves apart, and stay true on deals that it was not made from."""

import pickle
from functools import cache
from itertools import permutations

import pytest

import prophecies
from benchmarks.reasons import Witness, choices, is_kept_card, measure
from prophecies.core.languages import speaking
from prophecies.games.seven.coach import kit
from prophecies.games.seven.coach.advice import advise
from prophecies.games.seven.coach.continuation import continuation, replayed
from prophecies.games.seven.coach.events import Claim, Fact, Turn
from prophecies.games.seven.coach.facts import reason as plain_facts
from prophecies.games.seven.coach.reasons import Reasons
from prophecies.games.seven.coach.simulation import Simulation
from prophecies.games.seven.coach.turns import Turns
from prophecies.games.seven.engine.cards import Card
from prophecies.records.stored_words import stored_words, words_data
from tests import made_up
from tests.games.seven.coach.positions import NAMES, last_cube, view_after
from tests.made import FIXTURES

STRONG = {"North": "R11 R10 G11 G2 B10 B5 B1 Y3 Y6 Y8"}


@cache
def positions():
    return [Reasons(view, NAMES, advise(view)) for view in choices(range(2, 4))]


def strong(future="R G B R B G B Y Y Y", hands=STRONG):
    return prophecies.setup(hands=hands, future=future, lead="South", seed=1)


def test_every_fact_holds_in_fresh_playouts():
    found = measure(range(2), deals=6)
    assert {"sure", "usual", "often", "more", "kept card"} <= found.keys()
    shaky = {"a figure is within 10 points", "a cause is found", "the better move is better again"}
    for name, (held, made) in found.items():
        assert held >= (0.7 if name in shaky else 0.95) * made, name


def test_the_witness_catches_a_false_fact():
    view, high = view_after(last_cube()), Card.parse("B9")
    facts = [Fact(high, Turn(0, [6], place=place), Claim.USUAL, 1) for place in (1, 2)]
    assert [holds for _, holds in Witness(view, 1, 1).holds(facts)] == [True, False]


def test_the_counts_are_those_of_the_readable_rules():
    for view in (each.view for each in positions()[::3]):
        move, now = prophecies.imagine(view, seed=0).moves(0)[-1], len(view.tricks)
        outs = Simulation(view, 1, chains=4).by_policy(5, [move])[..., 0]
        turns, rounds = Turns(view, [outs]), [replayed(view, out) for out in outs.ravel()]
        asked = [Turn(0, range(now, 10), card, earns=True) for card in view.hand]
        asked += [Turn(0, [trick], None, 2, False) for trick in range(now, 10)]
        asked += [Turn(0, [trick], suit=view.hand[0].suit) for trick in range(now, 10)]
        asked += [] if view.bidding else [Turn(1, [now], earns=True)]
        for turn in asked:
            assert turns.share(turn) == sum(map(turn.happened, rounds)) / len(rounds)


def test_any_pair_of_moves_gets_at_most_40_words_and_one_pair_of_figures():
    for reasons in positions():
        options = reasons.advice.options
        pairs = (
            reasons.why(a, b, with_verdict=True).words
            for a in options[:10]
            for b in options[::-3]
            if a != b
        )
        for words in map(str, (*pairs, *(words for _, words in reasons.each))):
            assert 0 < len(words.split()) <= 40 and words.count("%") <= 2, words


def all_said(view, advice):
    reasons, options = Reasons(view, NAMES, advice), advice.options[:6]
    said = [reasons.why(a, b, with_verdict=True).words for a, b in permutations(options, 2)]
    said += [words for _, words in reasons.each]
    return said + [plain_facts(view, option.move, NAMES) for option in options]


def test_reasons_are_the_same_in_any_language_and_wholly_translated_once_stored():
    for each in positions():
        english = all_said(each.view, each.advice)
        with made_up.offered(), speaking(made_up.CODE):
            assert all_said(each.view, each.advice) == english
            for words in english:
                read = str(stored_words(words_data(words)))
                assert read == str(words) and not made_up.plain_words(read, NAMES)


def test_a_reason_against_a_move_does_not_name_the_best():
    for reasons in positions():
        for option, words in reasons.each:
            assert not option.mistake or f"{reasons.advice.best.move.words} " not in f"{words} "


def test_a_kept_card_is_played_where_the_reason_says():
    view = prophecies.load(FIXTURES / "records/kept-card.json").view()
    reasons, witness = Reasons(view, NAMES, advice := advise(view)), Witness(view, 9, 4)
    told = [reasons.why(advice.best, other) for other in advice.options[1:]]
    kept = [fact for reason in told for fact in reason.facts if is_kept_card(fact)]
    assert all(witness.share(fact) > 0.5 for fact in kept)
    assert ((5,), Card.parse("G2")) not in [fact.event[1:3] for fact in kept]


def test_a_sure_cube_is_said():
    view = view_after(last_cube())
    hint = Reasons(view, NAMES, advice := advise(view)).alone(advice.best)
    assert [(str(f.move), f.event.place, f.event.earns, f.claim) for f in hint.facts] == [
        ("B3", 2, True, Claim.SURE),
        ("B9", 1, False, Claim.SURE),
    ]


def test_a_bid_is_explained_by_its_sure_cards_and_by_a_suit_that_it_lacks():
    view = strong("R Y G Y R Y G B B B", {"North": "R11 R10 R3 G11 G2 G4 B10 B5 B1 B2"}).view()
    facts = Reasons(view, NAMES, advice := advise(view)).alone(advice.best).facts
    assert {str(f.event.card) for f in facts if f.claim is Claim.SURE} == {"R11", "R10", "G11"}
    assert sorted(f.event.tricks for f in facts if not f.event.card) == [(1,), (3,), (5,)]


@pytest.mark.parametrize(
    ("future", "hand"),
    [
        ("G R Y G R R B Y B G", "B3 B4 B7 G7 G9 R1 R3 Y3 Y5 Y8"),  # no card is good for a 1st
        ("G R Y G Y B B G R R", "B3 G2 G4 G6 R6 R11 Y8 Y9 Y10 Y11"),  # too many are
    ],
)
def test_each_cube_gets_one_card_and_a_higher_card_never_a_worse_place(future, hand):
    view = strong(future, {"North": hand}).view()
    reading = Reasons(view, NAMES, advice := advise(view)).about
    assert tuple(len(reading.on(place)) for place in reading.places) == advice.best.move
    assert sorted(fact.event.place for fact in reading.reason().facts) == sorted(
        each.place for each in reading.cards if each.place
    )
    for high, low in permutations(reading.cards, 2):
        if low.place and high.card.suit is low.card.suit and high.card > low.card:
            assert (high.place or 2) <= low.place


def test_asking_about_a_close_card_begins_with_that_card():
    pairs = [
        (reasons, option)
        for reasons in positions()
        for option in reasons.advice.options[1:]
        if not reasons.view.bidding and reasons.is_close(reasons.advice.best, option)
    ]
    assert pairs
    for reasons, option in pairs:
        assert str(reasons.why(option, reasons.advice.best, with_verdict=True).words).startswith(
            option.move.words
        )


def test_the_hand_chart_has_every_card_and_the_cubes_of_the_best_bid():
    game = strong()
    _, cards, _, cubes = (layer.data.values for layer in game.chart("hand").layer)
    assert sorted(row["card"] for row in cards) == sorted(STRONG["North"].split())
    assert {(row["card"], row["place"]) for row in cards if row["sure"]} == {
        (card, "1st") for card in ("R11", "R10", "G11")
    }
    assert {row["card"] for row in cards if row["place"] == "Spare"} == {"Y3", "Y6", "Y8"}
    assert sum(row["place"] == "1st" for row in cubes) == game.hint().move[0][0]
    game.play("3 1 1 2")
    assert game.chart("hand", step=1).layer[1].data.values == cards
    assert game.chart("hand").layer[1].data.values != cards  # East's
    with pytest.raises(prophecies.IllegalMove, match="after step 0"):
        game.chart("hand", step=0)


def test_explain_takes_any_two_legal_moves_and_says_what_is_wrong_with_others():
    game = strong()
    best = game.hint().move[0]
    assert game.explain((0, 2, 2, 3)) == game.explain("0 2 2 3", instead_of=best)
    assert "worse" in game.explain("0 2 2 3") and "better" in game.explain(best, "0 2 2 3")
    assert game.explain("0 2 2 3", player="East") != game.explain("0 2 2 3")
    with pytest.raises(prophecies.IllegalMove, match="exactly 7 cubes"):
        game.explain(best, "1 1 1 1")
    with pytest.raises(prophecies.PropheciesError, match="the same"):
        game.explain(best, best)
    game.play(best)
    with pytest.raises(prophecies.IllegalMove, match="not North's move"):
        game.explain(best, player="North")


@pytest.mark.parametrize("kind", ["biblical", "adventure"])
def test_a_game_with_no_coach_explains_by_its_hints(kind):
    game = prophecies.new_game(2, game=kind, seed=1)
    first, second, *_ = game.hint().move
    assert game.explain(first) == game.explain(first, second) != game.explain(second, first)


def test_a_continuation_is_one_deal_on_which_the_better_move_does_better():
    clear = [each for each in positions() if each.foil(each.advice.best)]
    assert len(clear) >= 4
    for reasons in clear:
        view, best = reasons.view, reasons.advice.best
        moves, done = (best.move, reasons.advice.options[-1].move), len(view.tricks)
        found = continuation(view, moves, (), is_close=False)
        for move, ended in zip(moves, found.rounds, strict=True):
            assert ended.points and ended.tricks[:done] == view.tricks
            assert move in (ended.bids[0], dict(ended.tricks[done])[0])
        one, other = found.rounds
        assert one.bids[1:] == other.bids[1:] and len({*one.played(1), *other.played(1)}) <= 10
        assert one.points[0] > other.points[0] or sum(one.points) < sum(other.points)


def test_an_answer_can_be_read_by_a_python_that_has_no_numpy():
    for view in (strong().view(), view_after(last_cube())):
        hints = kit.hints(view, names := NAMES[: view.players])
        compared = kit.compare(view, names, str(hints[0].move), None)
        sent = pickle.dumps((hints, compared))
        assert b"numpy" not in sent and b"coach.continuation" not in sent
        assert pickle.loads(sent) == (hints, compared)


def test_a_comparison_draws_both_moves_and_refuses_one_that_is_not_legal():
    view = view_after(last_cube())
    watch = kit.compare(view, NAMES[:3], "B3", None).watch.drawn()
    assert watch.count("<table") == 2 and "+5" in watch and Card.parse("B9").words in watch
    with pytest.raises(kit.PropheciesError, match="only compare moves that are legal"):
        kit.compare(view, NAMES[:3], "B3", "R9")
