"""A question's revealed answers: bars, beside cards or cubes and the coach's word on them."""

from collections import Counter
from fractions import Fraction
from string import ascii_uppercase
from typing import Any, NamedTuple

from prophecies.core.messages import Message, Words, figure
from prophecies.drawing.html import Content, Html, flags, h, marked_up
from prophecies.drawing.layout import chart_box, panel
from prophecies.drawing.markdown import phrase
from prophecies.drawing.svg import width_of
from prophecies.kit.question import Question
from prophecies.kit.rated import rating_of
from prophecies.live.model.room import Room
from prophecies.live.model.store import Answer
from prophecies.pages.learn.attempt import solution_words
from prophecies.questions.moves import MoveQuestion
from prophecies.questions.numbers import exact
from prophecies.questions.plain import NumberQuestion
from prophecies.questions.taps import TapQuestion

PASSED = Answer("passed", "Passed ✓", True)  # as it is stored and exported
PASSED_WORD = Message.within("a pupil has done an exercise", "Passed")
_PASSED = Message.unlisted("{word} ✓", word=PASSED_WORD)
_ANSWERS_SHOWN = 6
_UNCHOSEN_SHOWN = 2  # of the right answers that nobody gave, and of the coach's best
_PIECES_SHOWN = 4
_WIDEST_LABEL = 12  # ems; the chart would cut a wider one


class _Bar(NamedTuple):
    notation: str
    words: Words
    right: bool
    pupils: int


def _pieces(question: Question, notation: str) -> list[Html]:
    """Draw an answer as the game's own pieces, if it consists of some."""
    if not isinstance(question, (MoveQuestion, TapQuestion)):
        return []
    parts = notation.split() if isinstance(question, TapQuestion) else [notation]
    drawn = list(filter(None, map(question.situation.kit.board.piece, parts)))
    return drawn if len(drawn) == len(parts) <= _PIECES_SHOWN else []


def shown(question: Question, notation: str, words: Words) -> Content:
    """Show an answer as pieces, with its words for a screen reader, or else as the words."""
    pieces = _pieces(question, notation)
    return h("span.pp-pieces", pieces, h("span.pp-unseen", words)) if pieces else phrase(words)


def solution(question: Question) -> Content:
    rights = question.solutions
    if len(rights) > _PIECES_SHOWN or not all(_pieces(question, right) for right in rights):
        return phrase(solution_words(question))
    pieces = [h("span.pp-pieces", _pieces(question, right)) for right in rights]
    told = Message("Any of these: {answers}") if rights[1:] else Message("The answer: {answers}")
    return [
        h("span", marked_up(told.filled(answers=pieces)), aria_hidden="true"),
        h("span.pp-unseen", Message("The answer: {right}.", right=question.solution)),
        " ",
        phrase(question.why_right),
    ]


def _spelled_alike(answers: list[Answer]) -> list[Answer]:
    """Spell equal numbers as most of those pupils did, so that 25% and 1/4 share a bar."""
    usual: dict[Fraction, Answer] = {}
    for answer, _ in Counter(answers).most_common():
        usual.setdefault(exact(answer.notation), answer)
    return [usual[exact(answer.notation)] for answer in answers]


def _bars(room: Room, question: Question) -> list[_Bar]:
    """Count the answers: the most common ones, and the right ones even if nobody gave them."""
    answers = list(room.answers.values())
    if isinstance(question, NumberQuestion):
        answers = _spelled_alike(answers)
    votes = Counter(answer.notation for answer in answers)
    given = {answer.notation: answer for answer in answers}
    rights = [] if question.is_exercise else room.accepted or []
    unchosen = [right for right in rights if right not in given]
    if isinstance(question, NumberQuestion):  # a number that is near enough stands for it
        rights = unchosen = [] if any(a.mark for a in answers) else list(question.solutions)
    named = [
        *(notation for notation, _ in votes.most_common(_ANSWERS_SHOWN)),
        *unchosen[:_UNCHOSEN_SHOWN],
        *(each.move for each in room.rated[:_UNCHOSEN_SHOWN]),
        *(choice for choice in question.choices if choice not in rights),
    ]
    bars = []
    for notation in dict.fromkeys(named):
        own = given.get(notation) or Answer(notation, "", notation in rights)
        bars.append(_Bar(notation, words_for(question, own), bool(own.mark), votes[notation]))
    for is_right, words in (
        (True, Message("Other right answers")),
        (False, Message("Other wrong answers")),
    ):
        others = (a for a in given.values() if a.notation not in named and bool(a.mark) is is_right)
        if rest := sum(votes[answer.notation] for answer in others):
            bars.append(_Bar("", words, is_right, rest))
    return bars


def words_for(question: Question, answer: Answer) -> Words:
    return _PASSED if answer == PASSED else question.say(answer.notation)


def _worth(room: Room, notation: str) -> Content:
    """Give the chance of winning. A poll that was stored without it has only points."""
    rating = rating_of(room.rated, notation)
    if rating is None or rating.points is None:
        return ""
    star = " ★" if rating is room.rated[0] else ""
    return [figure(rating.points, ".2f") if rating.win is None else figure(rating.win, ".0%"), star]


def _label(room: Room, question: Question, bar: _Bar) -> Html:
    notation, words, is_right, _ = bar
    worth = _worth(room, notation)
    return h(
        f"li{flags(right=is_right)}",
        h("div", shown(question, notation, words)),
        h("span.pp-unseen", bar.pupils),
        worth and h("b", worth),
    )


def reason_for(room: Room, notation: str) -> Words:
    """Say what the coach, or a game's hints, have for or against a poll's answer."""
    rating = rating_of(room.rated, notation)
    return rating.reason if rating else ""


def _naming(sentence: Message, question: Question, move: str) -> Html:
    return marked_up(sentence.filled(move=shown(question, move, question.say(move))))


def reasons(room: Room, question: Question) -> Content:
    """Explain a poll's best move, and the wrong answer that most pupils gave."""
    best = [each.move for each in room.rated[:1]]
    wrong = Counter(answer.notation for answer in room.answers.values() if answer.mark is False)
    moves = {
        Message("Best: {move}"): best,
        Message("Mistake: {move}"): [move for move, _ in wrong.most_common(1)],
    }
    told = [
        h("div", h("h3", _naming(title, question, move)), h("p", reason))
        for title in moves
        for move in moves[title]
        if (reason := reason_for(room, move))
    ]
    return bool(told) and h("div.pp-panel.pp-reasons", told)


def _key(room: Room, question: Question) -> Content:
    """Explain the coach's numbers for a replay's question, and tell what was really played."""
    activity, coach = room.activity, room.kit.coach
    if activity.rated is None:
        return None
    real = [e.move for e in room.line.events[activity.step :] if e.seat == activity.asked][:1]
    played = (h("p", _naming(Message("In the game: {move}"), question, move)) for move in real)
    key = None
    if any(each.win is not None for each in room.rated):
        key = Message("★ is the coach's choice. The numbers are chances of winning the game.")
    elif coach and any(each.points for each in room.rated):
        key = Message("★ is the coach's choice. The numbers are expected points in this round.")
    return [key and h("p.pp-soft", key), played]


def revealed(room: Room, question: Question) -> tuple[Content, dict[str, Any]]:
    """Return the panel, and its chart's data."""
    right = sum(bool(answer.mark) for answer in room.answers.values())
    count, bars = len(room.answers), _bars(room, question)
    box, spec = chart_box("answers", Message("The class's answers"), ".short"), "answers"
    names = [str(bar.words) for bar in bars]
    if any(_pieces(question, bar.notation) for bar in bars):
        labels = h("ul", (_label(room, question, bar) for bar in bars))
        box, spec = h("div.pp-answers", labels, box), "answer_bars"
    elif any(width_of(name, 1) > _WIDEST_LABEL or "<math" in phrase(name) for name in names):
        items = (h(f"li{flags(right=bar.right)}", phrase(bar.words)) for bar in bars)
        box, names = h("div", box, h("ol.pp-lettered", items)), list(ascii_uppercase)
    rows = [
        {"answer": f"✓ {name}" if is_right else name, "pupils": n, "right": is_right, "order": at}
        for at, (name, (_, _, is_right, n)) in enumerate(zip(names, bars, strict=False))
    ]
    title = Message.counted("{count} answer", "{count} answers", count)
    if room.accepted:
        title = Message.counted(
            "{right} right, of {count} answer",
            "{right} right, of {count} answers",
            count,
            right=right,
        )
    chart = {"answers": {"spec": spec, "data": {"rows": rows}}}
    return panel(title, box, _key(room, question), look=".pp-results"), chart
