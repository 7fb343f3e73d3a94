import pytest

from prophecies.core.errors import IllegalMove
from prophecies.games.seven.engine.moves import BIDS
from prophecies.games.seven.tutorial.lessons import lessons
from tests.answers import TUTORIAL
from tests.driver import Driver


def accepted(step):
    """Return the first picks that a step takes. Every other one must be explained."""
    right = set()
    for pick in Driver(f"learn?step={step}").offered():
        page = Driver(f"learn?step={step}").pick(pick)
        if 'class="wrong"' in page.frame["html"]:
            assert len(page.page.current.mistake) > 30
        else:
            right.add(pick)
    return right


@pytest.mark.parametrize(
    ("step", "right"),
    [
        (1, "future:5"),
        (3, "R2 R8 R11"),
        (4, "G1 G5 G8 G10"),
        (5, "G9"),
        (6, "B7 B9"),
        (7, "seat:2"),
        (8, "R8 G1 G8 G10 B3 B9"),
        (9, "Y6"),
        (10, "seat:1 seat:3"),
        (11, "3"),
        (12, "1"),
        (13, "seat:2"),
        (14, "seat:0"),
        (15, "B9"),
    ],
)
def test_every_right_answer_is_accepted_and_every_wrong_one_explained(step, right):
    assert accepted(step) == set(right.split())


def test_every_bid_with_room_for_the_sure_cards_is_accepted():
    lesson = lessons()[15]
    for bid in BIDS[4]:
        picks = tuple(f"cube:{place}" for place, n in enumerate(bid, 1) for _ in range(n))
        if bid[0] >= 3 and bid[0] + bid[1] >= 4:
            assert lesson.show(lesson.answer(picks, "seal")).passed
        else:
            with pytest.raises(IllegalMove, match="must come 1st"):
                lesson.answer(picks, "seal")


def test_the_tie_is_explained_and_progress_survives_a_reload():
    page = Driver("learn?step=9").pick("Y6", "Y3", "G8")
    assert "the later card is higher" in page.text
    page = page.pick("B8", "G8").click("step", 10).reloaded()
    assert (page.page.number, page.page.passed) == (10, {9})


def test_the_answers_cover_every_step_before_the_guided_round():
    for lesson, answer in zip(lessons()[:-1], TUTORIAL, strict=True):
        picks = ()
        for pick in answer.split():
            assert not lesson.show(picks).passed
            picks = lesson.answer(picks, pick)
        assert lesson.show(picks).passed
