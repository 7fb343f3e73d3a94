"""What a widget leaves in a notebook's outputs, and reading it back. See docs/lessons.md."""

import json
import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeAlias

from prophecies import catalog
from prophecies.core.errors import PropheciesError, RecordError, quoted
from prophecies.core.events import Notes, states_along
from prophecies.core.rules import Audience
from prophecies.core.words import listed
from prophecies.kit.board import Scene
from prophecies.kit.question import Figure, Question, Situation
from prophecies.lessons.markup import image
from prophecies.questions.moves import MoveQuestion
from prophecies.questions.plain import ChoiceQuestion, NumberQuestion
from prophecies.records import storage
from prophecies.records.limits import MAX_ANSWERS, MAX_CHOICES, MAX_COMMENT
from prophecies.records.record import Player, Record, bare

MIME = "application/vnd.prophecies.lesson+json"
VERSION = 1
MOVE, CHOICE, NUMBER = "move", "choice", "number"

Part: TypeAlias = dict[str, Any]
"""One thing on show. Its "kind" is "question", "board", "picture", "live" or "nothing"."""


def packed(parts: Sequence[Part]) -> dict[str, Any]:
    return {"version": VERSION, "parts": list(parts)}


def unpacked(data: object) -> list[Part]:
    version = _field(data, "version", int)
    if version > VERSION:
        raise RecordError(
            f"It has lesson version {version}, which is newer than this copy of prophecies reads "
            f"(up to version {VERSION}). Upgrade prophecies to open it."
        )
    parts: list[Part] = _field(data, "parts", list)
    if version < 1 or not parts:
        raise _damaged("version" if parts else "parts")
    for part in parts:
        if _field(part, "kind", str) not in ("question", "board", "picture", "live", "nothing"):
            raise _damaged("kind")
    return parts


def moves_only(record: Record, steps: int | None = None) -> Record:
    """Keep the moves alone, since a comment might tell the answer."""
    events = bare(record.events[:steps])
    players = tuple(map(Player, record.names))
    return replace(record, players=players, events=events, title="", date="", id="", notes=Notes())


def record_data(record: Record) -> object:
    return json.loads(storage.dumps(record))


def _damaged(key: str) -> RecordError:
    return RecordError(f'Its output is damaged at "{key}". Run the cell again, and save.')


def _field(data: object, key: str, kind: type, default: object = None) -> Any:
    value = data.get(key, default) if isinstance(data, dict) else None
    if kind is float and type(value) is int and abs(value) < 1e300:
        value = float(value)
    if type(value) is not kind:
        raise _damaged(key)
    return value


def _words(text: object, key: str) -> str:
    if not isinstance(text, str):
        raise _damaged(key)
    if len(text) > MAX_COMMENT:
        raise RecordError(f"The {key} is longer than the limit of {MAX_COMMENT:,} characters.")
    return text


def _texts(part: Part, key: str, limit: int) -> list[str]:
    texts = _field(part, key, list, [])
    if len(texts) > limit:
        raise RecordError(f"A question can have at most {limit} entries in `{key}`.")
    return [_words(text, key) for text in texts]


def moves_in(part: Part) -> int:
    """Count events and answers unread, so that a lesson past the limit is refused quickly."""
    events = part["record"].get("events") if isinstance(part.get("record"), dict) else None
    found = (events, part.get("accept"), part.get("feedback"))
    return sum(len(each) for each in found if isinstance(each, list | dict))


def situation_of(record: Record, seat: int) -> Situation:
    rules = catalog.rules_for(record)
    states = states_along(rules, record.events)
    return Situation(catalog.kit_for(record.game), rules, states, seat, record.names, record)


def _situation(part: Part) -> Situation:
    try:
        record = storage.loads(json.dumps(_field(part, "record", dict)))
        seat = _field(part, "player", int, 0)
        if seat not in range(len(record.players)):
            raise RecordError(f"There is no seat {seat}.")
        return situation_of(record, seat)
    except PropheciesError as error:
        raise RecordError(f"Its game cannot be read. {error} Run the cell again.") from None


def board_from(part: Part) -> tuple[str, Figure]:
    """Return the game's id, and its board."""
    at = _situation(part)
    view = at.view if "player" in part else at.rules.view(at.state, Audience.ALL)
    board, scene = at.kit.board, Scene(at.names)
    printed = image(
        "image/svg+xml", board.on_paper(board.picture(view, scene)), board.moment(view).label
    )
    return at.kit.id, Figure(board.draw(view, scene), printed, at.record)


def picture_from(part: Part) -> Figure:
    drawn = image("image/svg+xml", _field(part, "svg", str), _field(part, "about", str, ""))
    return Figure(drawn, drawn)


def name_of(part: Part) -> str:
    return quoted(_field(part, "name", str))


def question_from(part: Part) -> Question:
    text, kind = _words(part.get("text"), "text"), _field(part, "ask", str)
    at = _situation(part) if "record" in part else None
    question = _unworded(part, text, kind, at)
    feedback: Mapping[str, object] = _field(part, "feedback", dict, {})
    if len(feedback) > MAX_ANSWERS:
        raise RecordError(f"A question can have feedback on at most {MAX_ANSWERS} answers.")
    return replace(
        question,
        hint=_words(part.get("hint", ""), "hint") or question.hint,
        explanation=_words(part.get("explanation", ""), "explanation") or question.explanation,
        otherwise=_words(part.get("otherwise", ""), "feedback"),
        feedback={question.read(key): _words(said, "feedback") for key, said in feedback.items()},
    )


def _unworded(part: Part, text: str, kind: str, at: Situation | None) -> Question:
    question: MoveQuestion | ChoiceQuestion | NumberQuestion
    if kind == CHOICE:
        choices = _texts(part, "choices", MAX_CHOICES)
        if len(set(choices)) != len(choices) or len(choices) < 2:
            raise RecordError("A question needs two or more choices, and each only once.")
        question = ChoiceQuestion(text=text, situation=at, options=choices, accept=())
    elif kind == NUMBER:
        within = _field(part, "within", float, 0.0)
        if not 0 <= within < math.inf:
            raise RecordError(f"`within` must be 0 or more, not {within}.")
        question = NumberQuestion(text=text, situation=at, accept=(), within=within)
    elif at is None:
        raise RecordError(f"A question that asks for {quoted(kind)} needs a game.")
    elif kind == MOVE:
        question = MoveQuestion(text=text, situation=at, accept=())
    elif kind in (judged := at.kit.tutorial.judged):
        return judged[kind](text, at)
    else:
        known = listed(map(quoted, judged), "or") or "none"
        raise RecordError(f"{at.kit.title} cannot judge {quoted(kind)}. It can judge {known}.")
    accept = list(dict.fromkeys(map(question.read, _texts(part, "accept", MAX_ANSWERS))))
    if not accept:
        raise RecordError(
            "This question accepts no answer, so nobody could solve it. If `accept` compares a "
            "move with text, write str(move)."
        )
    if isinstance(question, MoveQuestion):
        for move in accept:
            question.after(move)  # or say which rule forbids it
    return replace(question, accept=accept)
