"""A reason must tell the two moves apart, and stay true on deals that it was not made from."""

import re
from dataclasses import replace
from functools import cache

import pytest

from prophecies.games.seven.bots.easy import easy
from prophecies.games.seven.coach import kit, reasons
from prophecies.games.seven.coach.advice import advise
from prophecies.games.seven.coach.continuation import typical_rounds
from prophecies.games.seven.coach.reasons import Contrast
from prophecies.games.seven.engine.cards import Card
from tests.games.seven.coach.positions import NAMES, last_cube, play_round, seen_by, view_after


def why(*arguments):
    return str(reasons.why(*arguments))


def why_not(*arguments):
    return str(reasons.why_not(*arguments))


@cache
def mistakes():
    """List views, each with the best move and a clear mistake."""
    found = []
    for seed in range(5):
        views, moves = seen_by(play_round(3 + seed % 2, seed, easy), 0)
        for view in (views[step] for step in moves if len(views[step].legal) != 1):
            best, *others = advise(view).options
            found += [(view, best, o) for o in others if o.mistake and o.win_cost >= 0.03][:2]
    assert len(found) >= 15 and {view.bidding for view, *_ in found} == {True, False}
    return found


def test_each_point_holds_for_its_move_and_not_for_the_other_under_a_new_seed():
    for view, best, worse in mistakes():
        again = advise(view, 99)
        for own, other in ((best, worse), (worse, best)):
            points = Contrast(view, NAMES, own, other, own is best).points()
            assert points
            for text, figure, *_ in points:
                assert figure(again.option(own.move)) > figure(again.option(other.move)), text


def test_no_sentence_for_the_better_move_would_be_said_for_the_other():
    for view, best, worse in mistakes():
        said, swapped = (
            {
                re.sub(f"{own.move.words}|{other.move.words}", "", str(point.said))
                for point in Contrast(view, NAMES, own, other, True).points()
            }
            for own, other in ((best, worse), (worse, best))
        )
        assert not said & swapped


def test_reasons_use_no_notation_and_one_against_a_move_keeps_the_answer_secret():
    for view, best, worse in mistakes():
        against = why_not(view, NAMES, worse, best)
        assert not re.search(r"\b[RYGB]\d|\d \d \d", against + why(view, NAMES, best, worse))
        assert view.bidding or not re.search(rf"{best.move.words}\b", against)
        assert not re.search(r"asks for (?!more|fewer)|best bid has", against)


def test_a_kept_card_is_named_only_if_it_can_be_played_in_that_trick():
    named = 0
    for view, best, worse in mistakes():
        for said in (why(view, NAMES, best, worse), why_not(view, NAMES, worse, best)):
            for words, trick in re.findall(r"ou (?:keep|spend) (\w+ \d+)\. In trick (\d+)", said):
                hand = [card for card in view.hand if card != best.move]
                for suit in view.future[len(view.tricks) + 1 : int(trick)]:
                    following = [card for card in hand if card.suit is suit]
                    following.sort(key=lambda card: card.words == words)  # it is kept longest
                    playable = following or hand
                    hand = [card for card in hand if card not in following[:1]]
                assert words in [card.words for card in playable], said
                named += 1
    assert named >= 4


def test_a_reason_gives_both_places_and_whom_the_move_lets_finish():
    view = view_after(last_cube())
    best, worse = advise(view).options
    assert why_not(view, NAMES, worse, best).startswith(
        "Blue 9 is sure to come 1st, where you have no cube; "
        "the best card is sure to come 2nd, which you need. "
    )
    said = why(view, NAMES, best, worse)
    assert "You are more likely to place every cube by trick 7 (100% against 0%)." in said


def test_a_reason_begins_by_saying_what_its_move_is_compared_with():
    for view, best, worse in mistakes():
        said, against = why(view, NAMES, best, worse), why_not(view, NAMES, worse, best)
        assert worse.move.words in said.partition(". ")[0]
        assert view.bidding or "the best card" in against.partition(". ")[0]
        assert not re.search(r"\b[Ii]t\b", against)


def test_a_continuation_is_a_whole_round_from_here_with_one_deal_for_both_moves():
    for view, best, worse in mistakes():
        moves, done = (best.move, worse.move), len(view.tricks)
        one, other = typical_rounds(view, moves)
        for move, ended in zip(moves, (one, other), strict=True):
            assert ended.points and ended.tricks[:done] == view.tricks
            assert move in (ended.bids[0], dict(ended.tricks[done])[0])
        assert one.bids[1:] == other.bids[1:]
        assert len({*one.played(1), *other.played(1)}) <= 10


def test_a_comparison_draws_both_moves_and_refuses_one_that_is_not_legal():
    view = view_after(last_cube())
    watch = kit.compare(view, NAMES[:3], "B3", None).watch
    assert watch.count("<table") == 2 and "+5" in watch and Card.parse("B9").words in watch
    with pytest.raises(kit.PropheciesError, match="only compare moves that are legal"):
        kit.compare(view, NAMES[:3], "B3", "R9")


def test_a_place_that_speaks_for_the_other_card_is_granted_last():
    view = view_after(last_cube())
    sure, missed = advise(view).options
    lesser, greater = replace(sure, win=0.2), replace(missed, win=0.6)
    for said in (why(view, NAMES, greater, lesser), why_not(view, NAMES, lesser, greater)):
        opening, _, granted = said.partition("That matters more than this trick, in which Blue ")
        assert "the game" in opening and "which you need" in granted
