"""A question's revealed answers: bars, beside cards or cubes and the coach's values."""

from collections import Counter
from typing import Any, NamedTuple

from prophecies.classroom.model.room import Room
from prophecies.classroom.model.store import Answer
from prophecies.core.words import counted
from prophecies.drawing.html import Content, Html, flags, h
from prophecies.drawing.layout import chart_box, panel
from prophecies.kit.question import Question
from prophecies.pages.learn.attempt import solution_words
from prophecies.questions.moves import MoveQuestion
from prophecies.questions.taps import TapQuestion

_ANSWERS_SHOWN = 6
_UNCHOSEN_SHOWN = 2  # of the right answers that nobody gave, and of the coach's best
_PIECES_SHOWN = 4


class _Bar(NamedTuple):
    answer: Answer
    pupils: int


def _pieces(question: Question, notation: str) -> list[Html]:
    """Draw an answer as the game's own pieces, if it consists of some."""
    if not isinstance(question, (MoveQuestion, TapQuestion)):
        return []
    parts = notation.split() if isinstance(question, TapQuestion) else [notation]
    drawn = list(filter(None, map(question.situation.kit.board.piece, parts)))
    return drawn if len(drawn) == len(parts) <= _PIECES_SHOWN else []


def shown(question: Question, notation: str, words: str) -> Content:
    """Show an answer as pieces, with its words for a screen reader, or else as the words."""
    pieces = _pieces(question, notation)
    return h("span.pp-pieces", pieces, h("span.pp-unseen", words)) if pieces else words


def solution(question: Question) -> Content:
    words, rights = solution_words(question), question.solutions
    said = f"The answer: {question.solution}."
    if len(rights) > _PIECES_SHOWN or not all(_pieces(question, right) for right in rights):
        return words
    pieces = (h("span.pp-pieces", _pieces(question, right)) for right in rights)
    lead = "The answer: " if len(rights) == 1 else "Any of these: "
    drawn = h("span", lead, pieces, aria_hidden="true")
    return [drawn, h("span.pp-unseen", said), words.removeprefix(said)]


def _bars(room: Room, question: Question) -> list[_Bar]:
    """Count the answers: the most common ones, and the right ones even if nobody gave them."""
    votes = Counter(answer._replace(mark=bool(answer.mark)) for answer in room.answers.values())
    bars = dict(votes.most_common(_ANSWERS_SHOWN))
    rights = [] if question.is_exercise else room.accepted or []
    given = {answer.words for answer in bars}
    unchosen = [right for right in rights if question.say(right) not in given][:_UNCHOSEN_SHOWN]
    for notation in [*unchosen, *list(room.activity.values or ())[:_UNCHOSEN_SHOWN]]:
        answer = Answer(notation, question.say(notation), notation in rights)
        if all(answer.words != other.words for other in bars):
            bars[answer] = votes[answer]
    named = {*(answer.words for answer in bars), *map(question.say, rights)}
    bars |= {Answer("", choice, False): 0 for choice in question.choices if choice not in named}
    for is_right in (True, False):
        if rest := sum(n for key, n in votes.items() if key not in bars and key.mark is is_right):
            bars[Answer("", f"Other {'right' if is_right else 'wrong'} answers", is_right)] = rest
    return [_Bar(*bar) for bar in bars.items()]


def _label(room: Room, question: Question, bar: _Bar) -> Html:
    values, (notation, words, is_right) = room.activity.values or {}, bar.answer
    value = values.get(notation)
    star = " ★" if notation == next(iter(values), None) else ""
    return h(
        f"li{flags(right=is_right)}",
        h("div", shown(question, notation, words)),
        h("span.pp-unseen", bar.pupils),
        value is not None and h("b", f"{value:.2f}{star}"),
    )


def _key(room: Room, question: Question) -> Content:
    """Explain the coach's values for a replay's question, and tell what was really played."""
    activity, coach = room.activity, room.kit.coach
    if activity.values is None:
        return None
    real = [e.move for e in room.line.events[activity.step :] if e.seat == activity.asked][:1]
    unit = coach.unit if coach and any(activity.values.values()) else ""
    played = (
        h("p", "In the game: ", shown(question, move, f"{question.say(move)}.")) for move in real
    )
    key = f"★ is the coach's choice for winning the game. The numbers are {unit}."
    return [unit and h("p.pp-soft", key), played]


def revealed(room: Room, question: Question) -> tuple[Content, dict[str, Any]]:
    """Return the panel, and its chart's data."""
    right = sum(bool(answer.mark) for answer in room.answers.values())
    count, bars = counted(len(room.answers), "answer"), _bars(room, question)
    rows = [
        {"answer": f"✓ {words}" if is_right else words, "pupils": n, "right": is_right, "order": at}
        for at, ((_, words, is_right), n) in enumerate(bars)
    ]
    box, spec = chart_box("answers", "The class's answers", ".short"), "answers"
    if any(_pieces(question, bar.answer.notation) for bar in bars):
        labels = h("ul", (_label(room, question, bar) for bar in bars))
        box, spec = h("div.pp-answers", labels, box), "answer_bars"
    title = f"{right} right, of {count}" if room.accepted else count
    chart = {"answers": {"spec": spec, "data": {"rows": rows}}}
    return panel(title, box, _key(room, question), look=".pp-results"), chart
