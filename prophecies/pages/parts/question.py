"""One question, with no lesson round it."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from prophecies.core.messages import Message, Words
from prophecies.core.words import spelled
from prophecies.drawing.html import h
from prophecies.drawing.markdown import phrase
from prophecies.kit.question import Question, Work
from prophecies.lessons.writing import question_picture, question_words
from prophecies.pages.framework.controls import Action
from prophecies.pages.framework.page import Component, Frame
from prophecies.pages.learn.attempt import Attempt


class QuestionPart(Component):
    def __init__(self, question: Question, choices: Iterable[object]) -> None:
        """`answer` gives one of `choices` back as it is, though the question has only its words."""
        self.kit = question.situation.kit if question.situation else None
        self._question, self._attempt = question, Attempt(question, self._clicked)
        self._choices = {spelled(choice): choice for choice in choices}
        self._answer: object = None
        self._done: list[Action] = []

    @property
    def solved(self) -> bool:
        return self._attempt.solved

    @property
    def answer(self) -> object:
        return self._answer

    @answer.setter
    def answer(self, answer: object) -> None:
        self._attempt.begin()
        if answer is not None:
            self._attempt.give(answer)
        self._answer = answer

    def _clicked(self) -> None:
        attempt = self._attempt
        if attempt.answer is not None:
            self._answer = self._choices.get(attempt.answer, self._question.value(attempt.answer))
        elif attempt.verdict is None and attempt.work == Work():
            self._answer = None  # "Try again"

    def handle(self, action: Action, handler: Callable[[Action], object]) -> object:
        self._done.append(action)
        return handler(action)

    def trail(self) -> list[Action]:
        return self._done

    def tick(self, number: int) -> None:
        self._attempt.tick(number)

    def frame(self) -> Frame:
        board, verdict, frame = self._attempt.parts()
        badge = (
            h("b.pp-solved", "✓ ", Message("Solved"))
            if self.solved
            else h("b", Message("Question"))
        )
        words = h("strong.pp-text", phrase(self._question.text), dir="auto")
        asked = h("div.pp-prompt", badge, words)
        below = h("div.pp-stack", board, data_board=True), h("div.pp-verdict", verdict)
        return replace(
            frame, body=h("div.pp-question", asked, below, data_game=self.kit and self.kit.id)
        )

    def about(self) -> Words:
        return question_words(self._question)

    def picture(self) -> str:
        return question_picture(self._question)
