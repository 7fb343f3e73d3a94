"""One kind of question serves tutorials, puzzles, quizzes, polls and handouts.

A question holds no learner's state. Taps build up `Work`, which leads to an answer in the
question's own notation, and `check` judges any answer.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import TYPE_CHECKING, Any, Generic, NamedTuple

from prophecies.core.errors import PropheciesError
from prophecies.core.languages import cache_by_language
from prophecies.core.messages import Message, Words, any_of, in_english, paragraph, strung
from prophecies.core.rules import AnyRules, M, Seat, V, Waiting
from prophecies.core.words import counted
from prophecies.drawing.html import Content, Html, h
from prophecies.kit.board import Names, Picks, Scene
from prophecies.records.record import Record

if TYPE_CHECKING:
    from prophecies.kit import AnyKit

GO_ON = "go on"  # the pick that a page makes by itself, for a bot or for chance
_ANSWERS_NAMED = 6
_EITHER_LIST = Message.within("two right answers that have commas in them", "{first}; or {second}")


class Verdict(NamedTuple):
    """True if the answer is right. `feedback` says why, or why not."""

    passed: bool
    remark: Words

    @property
    def feedback(self) -> str:
        return str(self.remark)

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return f"{'Right' if self.passed else 'Not yet'}. {self.remark}"

    def _repr_html_(self) -> str:
        colour, word = ("#2e9e5b", "✓ Right. ") if self.passed else ("#d98a1f", "Not yet. ")
        style = f"border-left:4px solid {colour};padding:.4em .8em"
        return h("div", h("b", word), self.remark, style=style)


@dataclass(frozen=True)
class Situation:
    """The moment that a question is about, and the seat from which it is seen."""

    kit: "AnyKit"
    rules: AnyRules
    states: Sequence[Any]  # the last is the moment itself
    seat: Seat
    names: Names
    record: Record | None = None  # None where no play leads here

    @property
    def state(self) -> Any:
        return self.states[-1]

    @property
    def view(self) -> Any:
        return self.rules.view(self.state, self.seat)

    @property
    def awaited(self) -> tuple[Seat, ...]:
        turn = self.rules.turn(self.state)
        return turn.seats if isinstance(turn, Waiting) else ()


class Mode(Enum):
    PRACTICE = auto()  # each answer is judged at once
    SEALED = auto()  # answers are taken, and nothing tells whether they are right
    SHUT = auto()  # only to look at


class Work(NamedTuple):
    """What a learner has done towards an answer."""

    parts: tuple[str, ...] = ()  # taps or moves that stand
    picks: Picks = ()  # towards the next move


class Taken(NamedTuple):
    work: Work
    answer: str | None = None  # once the work amounts to one


class Slide(NamedTuple):
    """A question as it is drawn. Its buttons send picks."""

    figure: Content = None
    controls: Content = None  # a few buttons, which stay within a thumb's reach
    remark: Words = ""
    goes_on: bool = False  # after a pause, the page picks GO_ON
    takes_text: bool = False  # the answer is typed, and sent as a pick


@dataclass(frozen=True, kw_only=True, repr=False)
class Question:
    id: str = ""  # within its lesson; it outlasts new words, another language and another order
    text: Words
    situation: Situation | None = None
    hint: Words = ""
    explanation: Words = ""  # of the right answer
    feedback: Mapping[str, Words] = field(default_factory=dict)  # by answer
    otherwise: Words = ""  # for any other wrong answer
    stored: Mapping[str, Any] = field(default_factory=dict, compare=False)  # as its notebook has it

    def __repr__(self) -> str:
        return f"<Question: {self.text}>"

    def check(self, answer: object) -> Verdict:
        """Judge an answer, and change nothing."""
        own: Words = ""
        try:
            notation = self.read(answer)
            own = self._feedback_on(notation)
            fault = self._fault(notation)
        except PropheciesError as refusal:
            return Verdict(False, paragraph(refusal.words, own))
        if fault:
            return Verdict(False, own or self.otherwise or fault)
        if why := paragraph(own, self.explanation):
            return Verdict(True, Message("Yes! {why}", why=why))
        return Verdict(True, Message("Yes: {answer}.", answer=self.say(notation)))

    def _feedback_on(self, notation: str) -> Words:
        return self.feedback.get(notation, "")

    def _fault(self, notation: str) -> Words:
        """Say what is wrong with an answer, if anything. Raise IllegalMove if a rule forbids it."""
        raise NotImplementedError

    def read(self, answer: object) -> str:
        """Spell an answer in the one way that `solutions` do, or raise NotationError."""
        raise NotImplementedError

    def read_stored(self, answer: str) -> str:
        """Read an answer that a lesson or a class has kept, of which nobody can be asked again."""
        return self.read(answer)

    @property
    def solutions(self) -> Sequence[str]:
        raise NotImplementedError

    @property
    def solution(self) -> Words:
        """The right answers in words."""
        words = list(map(self.say, self.solutions[: _ANSWERS_NAMED + 1]))
        are_lists = any(", " in in_english(each) for each in words)
        if len(words) > _ANSWERS_NAMED:
            some = words[0] if are_lists else any_of(words[:3])
            return Message("Any of {total}, such as {some}", total=len(self.solutions), some=some)
        return strung(_EITHER_LIST, words) if are_lists else any_of(words)

    @property
    def why_right(self) -> Words:
        return self.explanation or self._feedback_on(self.solutions[0])

    @property
    def choices(self) -> Sequence[str]:
        """The answers that a picture or a handout must list, as nobody can click there."""
        return ()

    @property
    def is_exercise(self) -> bool:
        """An exercise corrects each move as it is made, so it has no answer to keep secret."""
        return False

    def say(self, notation: str) -> Words:
        """Put an answer into words. Its notation is the same in every language."""
        return notation

    def value(self, notation: str) -> object:
        """Return an answer as a notebook's author would write it."""
        return notation

    def take(self, work: Work, picked: str, mode: Mode) -> Taken:
        """Add a pick, or raise IllegalMove to explain why not."""
        raise NotImplementedError

    def draw(self, work: Work, mode: Mode, settled: str | None = None) -> Slide:
        """Draw the work so far, or the right answer that has `settled` the question."""
        raise NotImplementedError

    def picture(self) -> str:
        """Draw the position as SVG. A question with none gives nothing."""
        at = self.situation
        return at.kit.board.picture(at.view, Scene(at.names, asked=True)) if at else ""


@dataclass(frozen=True)
class Figure:
    """An image of a lesson."""

    drawn: Html
    on_paper: Html
    record = None  # it does not say whose cards it shows


class BoardFigure:
    """A board of a lesson. It holds our words, so it is drawn once for each language."""

    def __init__(
        self, draw: Callable[[], Html], draw_on_paper: Callable[[], Html], record: Record | None
    ) -> None:
        self._draw, self._draw_on_paper = cache_by_language(draw), cache_by_language(draw_on_paper)
        self.record = record

    @property
    def drawn(self) -> Html:
        return self._draw()

    @property
    def on_paper(self) -> Html:
        return self._draw_on_paper()


@dataclass(frozen=True)
class Step:
    """What the screens show at one time."""

    title: Words
    body: Html | Message
    question: Question | None = None
    figures: tuple[Figure | BoardFigure, ...] = ()
    game: str = ""  # whose styles the figures need
    notes: Html = field(default_factory=Html)  # for the teacher alone
    is_headed: bool = True  # or it goes on from the step before
    own_cell: "Step | None" = None  # the question, with only what its own cell shows

    @property
    def records(self) -> list[Record]:
        """The games whose cards it shows."""
        at = self.question and self.question.situation
        found = [*(figure.record for figure in self.figures), at and at.record]
        return [record for record in found if record]


@dataclass(frozen=True, repr=False)
class Lesson:
    """A saved notebook, ready to be taught.

    `title` is its first heading. Each of `questions` has `text` and `check(answer)`. `left_out`
    has a sentence for each output that a class cannot show.
    """

    title: str
    steps: Sequence[Step]
    losses: Sequence[Words] = ()
    language: str | None = None  # known only of our own lessons

    @property
    def left_out(self) -> list[str]:
        return list(map(str, self.losses))

    @property
    def questions(self) -> list[Question]:
        return [step.question for step in self.steps if step.question]

    def __repr__(self) -> str:
        size = f"{counted(len(self.steps), 'step')}, {counted(len(self.questions), 'question')}"
        return f"<Lesson: {self.title}; {size}>"


@dataclass(frozen=True)
class TutorialKit(Generic[V, M]):
    lesson: str  # a bundled notebook's name
    quiz: Callable[[V], Lesson | None] = lambda view: None  # on a game that has ended
    # Questions that the rules judge, by name. Each takes the words and the situation.
    judged: Mapping[str, Callable[[str, Situation], Question]] = field(default_factory=dict)
    # Those about what has happened. The seat that moves next would tell who came 1st.
    looking_back: Collection[str] = ()
    reason: Callable[[V, M, Names], Words] = lambda view, move, names: ""  # facts about a move
