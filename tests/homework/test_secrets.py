"""Lessons that differ only in what pupils must not know give the same homework."""

import json
import re
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

import prophecies
from prophecies import catalog
from prophecies.api.game import Game, record_of
from prophecies.core.errors import PropheciesError
from prophecies.core.events import Event, states_along
from prophecies.core.rules import Audience
from prophecies.games.adventure.engine.ring import CHARACTERS
from prophecies.games.seven.engine.cards import deck
from prophecies.kit.question import Mode, Work
from prophecies.lessons import stored
from prophecies.lessons.cells import bytes_at
from prophecies.lessons.library import bundled_lessons
from prophecies.site import built_lessons
from prophecies.site.homework import building, posing
from prophecies.widgets import Board, Question
from tests.homework.made import homework, quiz
from tests.lessons.made import cell, code, notebook, to_lead

JUDGED = catalog.kit_for("seven").tutorial.judged
MOVES = {"seven": [(4,), (120,)], "biblical": [(8, 40)], "adventure": [(6,), (6,), (8, 20)]}
CARDS = {
    "seven": lambda rules: map(str, deck(rules.players)),
    "biblical": lambda rules: set(rules.deck.cards),
    "adventure": lambda rules: CHARACTERS,
}


def position(kind, rng):
    """Stop a random game where somebody is to move. A draft is the adventure's only secret."""
    game = prophecies.new_game(rng.choice([3, 4]), game=kind, seed=rng.randrange(10**6))
    for _ in range(rng.randrange(*rng.choice(MOVES[kind]))):
        ahead, seat = game.copy(), rng.choice(game.awaited)
        ahead.play(rng.choice(game.moves(seat)), seat)
        game = ahead if ahead.awaited else game
    return game, rng.choice(game.awaited)


def swapped(events, one, other):
    words = re.compile(rf"(?<![\w:-])({re.escape(one)}|{re.escape(other)})(?![\w:-])")
    swap = {one: other, other: one}
    return [Event(e.seat, words.sub(lambda found: swap[found[0]], e.move)) for e in events]


def with_other_cards(game, seat, rng):
    """Swap cards as long as the seat can never tell. This uses none of the code that conceals."""
    record = record_of(game)
    rules, events = catalog.rules_for(record), record.events

    def seen(line):
        return [rules.view(state, seat) for state in states_along(rules, line)]

    views, deals = seen(events), [n for n, e in enumerate(events) if e.move.startswith("deal")]
    if record.game == "adventure" and not views[-1].drafting:
        return game
    cards = sorted(CARDS[record.game](rules))
    for _ in range(25):
        start = rng.choice(deals or [0])
        end = start + 1 if record.game == "seven" else len(events)
        changed = swapped(events[start:end], *rng.sample(cards, 2))
        with suppress(PropheciesError):
            if seen(twin := (*events[:start], *changed, *events[end:])) == views:
                events = twin
    return Game(replace(record, events=events))


def lesson_on(game, seat, rng):
    """All that `rng` decides here is secret."""

    def secret():
        return f"secret {rng.random()}"

    def ask(text, **more):
        told = {"explanation": secret(), "feedback": secret(), "hint": "Look.", **more}
        return Question(text, game, player=seat, **told)

    moves = list(map(str, game.moves(seat)))
    coached = cell(ask("By a coach?", accept=moves))
    (part,) = coached["outputs"][0]["data"][stored.MIME]["parts"]
    part["rated"] = [
        {"move": move, "right": True, "reason": secret()}
        for move in rng.sample(part.pop("accept"), 1)
    ]
    cells = [
        "# A lesson\nRead this.",
        Board(game, player=seat),
        ask("A move?", accept=rng.sample(moves, rng.randint(1, min(3, len(moves))))),
        f"The answer was {secret()}",
        Board(game),
        ask("Why?", accept=moves[0], feedback={rng.choice(moves): secret()}),
        coached,
        "## More\nLook again.",
        ask("A choice?", choices=["x", "y", "z"], accept=rng.sample("xyz", rng.randint(1, 2))),
        ask("A number?", accept=rng.random(), within=rng.choice([None, rng.random()])),
        Question("With no game?", accept=[rng.randrange(99) for _ in range(rng.randint(1, 3))]),
        ask("An exercise?", script=[rng.choice(moves)]),
    ]
    for kind in JUDGED if record_of(game).game == "seven" else ():
        try:
            cells.append(ask(f"Judged as {kind}?", ask=kind))
        except PropheciesError:  # there is no such question at this moment
            continue
    cells = [*map(cell, cells), cell(f"## The answers, such as {secret()}\n{secret()}")]
    teachers = [
        cell(f"For the teacher: {secret()}"),
        {**cell(f"# {secret()}"), "metadata": {"tags": ["teacher"]}},
        {**cell(Board(game)), "metadata": {"slideshow": {"slide_type": "notes"}}},
        {**cell(ask(secret(), accept=1)), "metadata": {"tags": ["teacher"]}},
        code(f"answer = {secret()!r}"),
    ]
    for extra in rng.sample(teachers, rng.randrange(len(teachers))):
        cells.insert(rng.randrange(len(cells) + 1), extra)
    for each in cells:
        each["id"] = rng.randbytes(4).hex()
        if each["cell_type"] == "code":
            each["execution_count"] = rng.randrange(1, 99)
    return notebook(*cells)


@pytest.mark.parametrize("kind", catalog.GAMES)
def test_the_homework_is_the_same_whatever_the_secrets_are(kind):
    met = Counter()

    @settings(max_examples=10 if kind == "seven" else 5, phases=[Phase.generate])
    @given(st.integers(0, 10**6))
    def check(seed):
        game, seat = position(kind, rng := Random(seed))
        twin = with_other_cards(game, seat, rng)
        one, other = (homework(lesson_on(each, seat, rng)) for each in (game, twin))
        files = building.contents(one)
        assert files == building.contents(other)
        assert b"secret 0." not in files["lesson"]
        assert sum("is left out" in str(line) for line in one.left_out) == 1 + (
            "Judged as round?" in str(one.left_out)
        )
        met["twins"] += record_of(game).events != record_of(twin).events
        # What is left is still the same question, and takes the right answer.
        shown = built_lessons.loads(files["lesson"], stored.unkeyed_from)
        for posed, own in zip(shown.questions, one.questions.values(), strict=True):
            met[own.stored["ask"]] += 1
            assert own.check(posed.read(own.solutions[0]))
            if kind != "seven" or not game.view(seat).bidding:  # who has sealed a bid is not kept
                assert posed.draw(Work(), Mode.SEALED) == own.draw(Work(), Mode.SEALED)

    check()
    judged = set(JUDGED) - {"round"} if kind == "seven" else ()
    assert set(met) == {"twins", "move", "choice", "number", *judged} and met["twins"] >= 3


def test_a_question_that_looks_back_holds_nothing_of_the_next_deal():
    game = prophecies.new_game(4, seed=1)
    while len(game.view(0).rounds) < 2:
        game.play(game.moves(game.awaited[0])[0], game.awaited[0])
    (question,) = homework(notebook(Question("Score it.", game, ask="points"))).shown.questions
    view = question.situation.rules.view(question.situation.state, Audience.ALL)
    assert len(view.rounds) == 1 and not any(view.hands[1])


def test_the_order_of_bids_and_the_cards_of_earlier_rounds_are_not_in_it():
    game = prophecies.new_game(4, seed=1)
    while len(game.view(0).rounds) < 2 or game.view(0).bidding:
        game.play(game.moves(game.awaited[-1])[0], game.awaited[-1])
    twins = game, prophecies.imagine(game.view(0), seed=1)
    made = [homework(notebook(Question("How many?", each, player=0, accept=1))) for each in twins]
    assert building.contents(made[0]) == building.contents(made[1])


def test_a_macro_in_a_teachers_cell_changes_nothing_for_pupils():
    blank, rest = r"$\newcommand{\sum}{?}$", (r"$3 + 4 = \sum$", Question("Well?", accept=7))
    note = r"For the teacher: $\renewcommand{\sum}{7}$"
    one, other = (homework(notebook(blank, *notes, *rest)) for notes in ([], [note]))
    assert building.contents(one) == building.contents(other)


def test_what_the_pupils_see_does_change_it():
    assert building.contents(homework(quiz())) != building.contents(homework(quiz(intro="Hurry.")))


def test_the_notebooks_name_is_not_in_it(tmp_path):
    made = []
    for name in ("answers-are-7.ipynb", "b.ipynb"):
        (tmp_path / name).write_bytes(notebook(Question("How many?", accept=7)))
        made.append(building.contents(posing.posed(building.lesson_to_set(tmp_path / name))))
    assert made[0] == made[1]


def test_an_exercise_and_held_back_text_are_named_to_the_teacher():
    made = homework(notebook("# A", Question("Go!", to_lead(), script=["R11"]), "## B\nIt is 7."))
    exercise, text = map(str, made.left_out)
    assert '1, "Go!"' in exercise and '"B"' in text
    with pytest.raises(PropheciesError, match="Go!"):
        posing.with_questions(made)


def test_a_position_that_rests_on_a_guess_is_named_to_the_teacher():
    record = record_of(position("biblical", Random(5))[0])
    rules = catalog.rules_for(record)
    blind = catalog.kit_for("biblical").engine.conceal(rules, record.events, Audience.PUBLIC)
    guess = rules.fill_gaps(states_along(rules, blind)[-1:], Random(0))
    game = Game(replace(record, events=(*blind, Event(None, str(guess)))))
    made = homework(notebook(Question("Well?", game, accept=lambda move: True)))
    assert not made.questions and '"Well?"' in str(made.left_out[0])


@pytest.mark.parametrize("path", bundled_lessons(), ids=lambda path: path.stem)
def test_our_lessons_hold_only_what_is_listed(path):
    steps = json.loads(building.contents(homework(bytes_at(path)))["lesson"])["steps"]
    keys = {key for step in steps if step["question"] for key in step["question"][1]}
    assert {"text", "ask"} <= keys <= {"text", "ask", "choices", "hint", "player", "record"}
