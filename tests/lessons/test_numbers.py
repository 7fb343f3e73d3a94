"""Numbers are read and marked exactly. Law 8: what is shown as the right answer is accepted."""

import re
from decimal import Decimal
from fractions import Fraction
from math import comb

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import prophecies
from prophecies import catalog, lab
from prophecies.core.errors import NotationError
from prophecies.core.languages import speaking
from prophecies.core.terms import codes
from prophecies.lessons import stored
from prophecies.lessons.asking import question_data
from prophecies.lessons.library import bundled_lessons, tutorial_of
from prophecies.pages.learn.attempt import Attempt
from prophecies.questions.numbers import readings
from prophecies.widgets import Question
from tests.driver import Driver

seeded = settings(max_examples=150, derandomize=True, database=None, deadline=None)
numbers = st.one_of(
    st.floats(allow_nan=False, allow_infinity=False),
    st.floats(-1e6, 1e6, width=32).map(np.float32),
    st.integers(-(10**40), 10**40),
    st.integers(-9999, 999_999).map(lambda thousandths: thousandths / 1000),
    st.fractions(-(10**9), 10**9, max_denominator=10**15),
    st.fractions(0, 1, max_denominator=10**5).map(float),
    st.decimals(-1000, 1000, places=20),
)


def asking(accept, **more):
    return stored.question_from(question_data("?", None, 0, accept=accept, **more))


@seeded
@given(numbers, st.sampled_from([None, 1e-30, 1e-7, 0.005, 1 / 3, 1.125, 2000]))
def test_the_number_that_is_shown_is_accepted(number, within):
    question = asking(number, within=within)
    attempt = Attempt(question)
    attempt.pick(str(question.solution).partition(", give")[0])
    assert attempt.solved and not attempt.missed
    assert question.check(number) and question.check(str(question.say(attempt.answer)))
    assert within or bool(question.check("0")) == (number == 0)


@seeded
@given(st.integers(1, 10**12), st.integers(1, 10**12))
def test_a_quotient_accepts_its_fraction(top, bottom):
    assert asking(top / bottom).check(f"{top:,}/{bottom:,}")
    assert asking(Fraction(top, bottom)).check(top / bottom)
    assert not asking(Fraction(top, bottom)).check(f"{top + 1}/{bottom}")


@seeded
@given(st.text("0123456789.,' /%e-+½²２٣in", max_size=14) | st.text(max_size=120))
def test_any_text_is_judged_or_asked_for_again(text):
    attempt = Attempt(asking(2.5))
    attempt.pick(text)
    assert attempt.solved + attempt.missed == (attempt.answer is not None)


def test_every_answer_in_our_lessons_is_accepted_as_it_is_shown():
    lessons = [*map(tutorial_of, catalog.GAMES), *map(prophecies.load_lesson, bundled_lessons())]
    questions = [question for lesson in lessons for question in lesson.questions]
    assert len(questions) > 50
    for question in questions:
        shown = [str(question.say(right)) for right in question.solutions[:6]]
        if len(shown) == 1 and not str(question.solution).startswith("Any move"):
            shown.append(str(question.solution).partition(", give")[0])
        assert all(map(question.check, shown)), (question, shown)


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("２５％", ["1/4"]),
        ("−2", ["-2"]),
        ("165/13,244", ["15/1204"]),
        ("1 in 1,000", ["1/1000"]),
        ("1 IN 2,5", ["2/5"]),
        ("0.125", ["1/8"]),
        ("33.333 %", ["33333/100000"]),
        ("1\u202f250", ["1250"]),
        ("1.250,5", ["2501/2"]),
        ("1,000,000.", ["1000000"]),
        ("½", ["1/2"]),
        ("1.250", ["5/4", "1250"]),
        ("-1,250", ["-5/4", "-1250"]),
        ("1 in 1.000", ["1", "1/1000"]),
    ],
)
def test_a_number_is_read_as_people_write_it(text, meant):
    assert list(map(str, readings(text))) == meant


@pytest.mark.parametrize(
    ("code", "text", "kept"),
    [
        ("de", "0,25", "0.25"),
        ("de", "1.000", "1000"),
        ("de", "1,125", "1.1250"),
        ("de", "0.125", "0.125"),
        ("de", "25 %", "25%"),
        ("de", "1.000 Prozent", "1000%"),
        ("de", "1 von 1.000", "1/1000"),
        ("ja", "１，０００", "1000"),
        ("ja", "1.125", "1.1250"),
        ("ja", "ー０。５", "-0.5"),
        ("ja", "４分の１", "1/4"),
        ("ja", "25パーセント", "25%"),
        ("es", "1 de cada 4", "1/4"),
        ("es", "33,333 %", "33.3330%"),
        ("es", "1.000", None),
        ("en", "1,000", None),
    ],
)
def test_a_number_is_read_by_the_viewers_language_and_kept_free_of_it(code, text, kept):
    attempt = Attempt(asking(7))
    with speaking(code):
        attempt.pick(text)
    assert attempt.answer == kept


@seeded
@given(numbers, st.sampled_from(["{}", "{}%", "{}/1000"]))
def test_a_kept_number_means_the_same_in_every_language_and_can_be_typed_back(number, form):
    question = asking(number)
    shown = question.solutions[0]
    kept = question.read_stored(shown if "/" in shown else form.format(shown[:90]))
    for code in codes():
        with speaking(code):
            assert question.read(kept) == kept
            assert readings(question.read(str(question.say(kept)))) == readings(kept)


@pytest.mark.parametrize("text", ["", "2²", "1½", "1 2", "1,2,3", "1/0", "1e999", "9" * 5000])
def test_what_is_no_number_is_never_read_as_another(text):
    with pytest.raises(NotationError):
        readings(text)


@pytest.mark.parametrize(
    ("accept", "shown", "wrong"),
    [
        (1 / 3, "1/3", ["0.3333", "0.333333333333"]),
        (0.1 + 0.2, "0.3", ["0.3000000001"]),
        (1 - 0.999999, "0.000001", ["0"]),
        (0.1, "0.1", ["0.10000000000000001"]),
        (1.125, "1.1250", ["1125"]),
        (12345.678, "12345.678", ["12345.68"]),
        (1 / comb(52, 13), "1/635013559600", ["0", "1e-12"]),
        (10**18 + 1, "1000000000000000001", ["1e18"]),
        (2.0**50, "1125899906842624", [2**50 + 1]),
        (Decimal("-0.50"), "-0.5", ["0.5"]),
        (np.float32(0.1), "0.1", ["0.100000001"]),
        (np.float32(1 / 3), "1/3", ["0.3333"]),
        (np.array([0.1], "float32"), "0.1", []),
        (pd.Series([0.1], dtype="float32"), "0.1", []),
    ],
)
def test_a_number_is_shown_briefly_and_compared_exactly(accept, shown, wrong):
    question = asking(accept)
    assert str(question.solution) == shown and question.check(shown)
    assert not any(map(question.check, wrong))


def test_a_number_too_long_to_write_out_is_shown_as_its_author_gave_it():
    assert str(asking("1e-300/3", within=0).solution) == "1e-300/3"


def test_the_edge_of_the_leeway_counts():
    question = asking(0.1 + 0.2, within=np.float32(0.1), feedback={0.19: "Low."})
    assert str(question.solution) == "0.3, give or take 0.1"
    assert question.check("0.4") and not question.check("0.40000001")
    assert "Low." in question.check("0.18").feedback and "Low." not in question.check(0.2).feedback


@pytest.mark.parametrize("accept", [1.25, 1250, 7])
def test_two_readings_are_asked_about_whatever_the_answer(accept):
    widget = Question("?", accept=accept)
    page = Driver(widget).click("typed", answer="1.250")
    assert "1.25 or 1250" in page.text and widget.answer is None
    page.click("typed", answer=str(accept))
    assert widget.solved and "1.25 or 1250" not in page.text


@pytest.mark.parametrize(("name", "right"), [("no elevens", 0.34), ("two voids", 0.45)])
def test_the_lab_accepts_the_numbers_that_it_shows(name, right):
    shown = re.findall(r"\d+/\d+|[\d.]+%", lab.check(name, right).feedback)
    assert shown and all(lab.check(name, text) for text in shown)
    assert not any(lab.check(name, answer) for answer in (True, float("nan"), None, "1.250"))
