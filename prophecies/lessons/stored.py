"""What a widget leaves in a notebook's outputs, and reading it back. See docs/lessons.md."""

import json
import sys
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeAlias

from voluptuous import All, Coerce, In, Length, Optional, Range, Schema

from prophecies import catalog
from prophecies.core.errors import PropheciesError, RecordError, quoted
from prophecies.core.events import Notes, states_along
from prophecies.core.messages import Message, paragraph
from prophecies.core.rules import Audience
from prophecies.core.words import listed
from prophecies.drawing.html import Html
from prophecies.kit.board import Scene
from prophecies.kit.question import BoardFigure, Figure, Question, Situation
from prophecies.kit.rated import RatedMove
from prophecies.kit.rated_form import RATINGS
from prophecies.lessons.markup import image
from prophecies.questions.moves import MoveQuestion, Script
from prophecies.questions.plain import ChoiceQuestion, NumberQuestion
from prophecies.records import storage
from prophecies.records.limits import MAX_ANSWERS, MAX_CHOICES, MAX_COMMENT
from prophecies.records.record import Player, Record, bare
from prophecies.records.shapes import by_key, number, shape, shaped, version_of, whole

MIME = "application/vnd.prophecies.lesson+json"
OUTLINE = "application/vnd.prophecies.outline+json"  # in its place on a served page; never saved
WIDGET = "application/vnd.jupyter.widget-view+json"  # Jupyter's own, for any widget
VERSION = 2  # version 1 has no `rated`: it kept the coach's word as `accept` and `feedback`
MOVE, CHOICE, NUMBER, SCRIPT = "move", "choice", "number", "script"

Part: TypeAlias = dict[str, Any]
"""One thing on show. Its "kind" is "question", "board", "picture", "live" or "nothing"."""


def _at_most(fields: object, limit: int, what: str = "entries") -> All:
    return All(shape(fields), Length(max=limit, msg=f"must have at most {limit:,} {what}"))


_TEXT = _at_most(str, MAX_COMMENT, "characters")
_LEEWAY = All(number, Range(0, sys.float_info.max, msg="must be 0 or more"), Coerce(float))
_KINDS = ("question", "board", "picture", "live", "nothing")
_KIND = In(_KINDS, msg=f"must be {listed(_KINDS, 'or')}")
_PARTS = shape({"parts": All([shape({"kind": _KIND})], Length(1, msg="must have an entry"))})
_SITUATION = shape({"record": dict, Optional("player", default=0): whole})
_PICTURE = shape({"svg": str, Optional("about", default=""): str})
_LIVE = shape({"name": str})
_QUESTION = shape(
    {
        "text": _TEXT,
        "ask": str,
        Optional("choices", default=list): _at_most([_TEXT], MAX_CHOICES),
        Optional("labels", default=list): _at_most([_TEXT], MAX_CHOICES),
        Optional("accept", default=list): _at_most([_TEXT], MAX_ANSWERS),
        Optional("script", default=list): _at_most([_TEXT], MAX_ANSWERS),
        Optional("rated", default=list): _at_most(RATINGS, MAX_ANSWERS),
        Optional("within", default=0): _LEEWAY,
        Optional("feedback", default=dict): _at_most(by_key(_TEXT), MAX_ANSWERS),
        Optional("otherwise", default=""): _TEXT,
        Optional("hint", default=""): _TEXT,
        Optional("explanation", default=""): _TEXT,
    }
)


def _read(data: object, schema: Schema, where: str = "The output") -> Any:
    try:
        return shaped(data, schema, where)
    except RecordError as error:
        cure = Message("Run the cell again, mended if need be, and save.")
        raise RecordError(paragraph(error.words, cure)) from None


def packed(parts: Sequence[Part]) -> dict[str, Any]:
    return {"version": VERSION, "parts": list(parts)}


def unpacked(data: object) -> list[Part]:
    version_of(data, "The output", VERSION)
    return list(_read(data, _PARTS)["parts"])


def moves_only(record: Record, steps: int | None = None) -> Record:
    """Keep the moves alone, since a comment might tell the answer. A coach also needs the bots."""
    events, kit = bare(record.events[:steps]), catalog.kit_for(record.game)
    bots = kit.bots.by_name if kit.coach else {}
    players = tuple(Player(p.name, p.bot if p.bot in bots else "") for p in record.players)
    return replace(record, players=players, events=events, title="", date="", id="", notes=Notes())


def model_ids(outputs: Iterable[Mapping[str, Any]]) -> list[str]:
    """List the widgets that some outputs display."""
    bundles = (output.get("data", {}) for output in outputs)
    return [bundle[WIDGET]["model_id"] for bundle in bundles if WIDGET in bundle]


def record_data(record: Record) -> object:
    return json.loads(storage.dumps(record))


def moves_in(part: Part) -> int:
    """Count events and answers unread, so that a lesson past the limit is refused quickly."""
    events = part["record"].get("events") if isinstance(part.get("record"), dict) else None
    found = (events, *map(part.get, ("accept", "rated", "feedback", "script")))
    return sum(len(each) for each in found if isinstance(each, list | dict))


def situation_of(record: Record, seat: int) -> Situation:
    rules = catalog.rules_for(record)
    states = states_along(rules, record.events)
    return Situation(catalog.kit_for(record.game), rules, states, seat, record.names, record)


def _situation(part: Part) -> Situation:
    given = _read(part, _SITUATION)
    try:
        record, seat = storage.loads(json.dumps(given["record"])), given["player"]
        if seat not in range(len(record.players)):
            raise RecordError(f"There is no seat {seat}.")
        return situation_of(record, seat)
    except PropheciesError as error:
        raise RecordError(
            Message("Its game cannot be read. {why} Run the cell again.", why=error.words)
        ) from None


def board_from(part: Part) -> tuple[str, BoardFigure]:
    """Return the game's id, and its board."""
    at = _situation(part)
    view = at.view if "player" in part else at.rules.view(at.state, Audience.ALL)
    board, scene = at.kit.board, Scene(at.names)

    def printed() -> Html:
        picture = board.on_paper(board.picture(view, scene))
        return image("image/svg+xml", picture, board.moment(view).label)

    return at.kit.id, BoardFigure(lambda: board.draw(view, scene), printed, at.record)


def picture_from(part: Part) -> Figure:
    part = _read(part, _PICTURE)
    drawn = image("image/svg+xml", part["svg"], part["about"])
    return Figure(drawn, drawn)


def name_of(part: Part) -> str:
    return str(_read(part, _LIVE)["name"])


def question_from(part: Part) -> Question:
    part = _read(part, _QUESTION, "The question")
    question = _unworded(part, _situation(part) if "record" in part else None)
    has_number = part["ask"] == NUMBER and part["accept"]  # writing them all out can wait
    if not (has_number or question.is_exercise or question.solutions):
        raise RecordError(
            "This question accepts no answer, so nobody could solve it. If `accept` compares a "
            "move with text, write str(move)."
        )
    return replace(
        question,
        hint=part["hint"] or question.hint,
        explanation=part["explanation"] or question.explanation,
        otherwise=part["otherwise"],
        feedback={question.read_stored(key): said for key, said in part["feedback"].items()},
    )


def unkeyed_from(part: Part) -> Question:
    """Build a question that was stored without its answers. It can be answered, but not judged."""
    part = _read(part, _QUESTION, "The question")
    question = _unworded(part, _situation(part) if "record" in part else None)
    return replace(question, hint=part["hint"] or question.hint)


def _unworded(part: Part, at: Situation | None) -> Question:
    text, kind, choices = part["text"], part["ask"], part["choices"]

    def accepted(question: Question) -> list[str]:
        return list(dict.fromkeys(map(question.read_stored, part["accept"])))

    if kind == CHOICE:
        if len(set(choices)) != len(choices) or len(choices) < 2:
            raise RecordError("A question needs two or more choices, and each only once.")
        if (labels := part["labels"]) and not len(set(labels)) == len(labels) == len(choices):
            raise RecordError("Give each choice a label of its own, or give no `labels`.")
        shown = dict(zip(choices, labels, strict=False))
        choice = ChoiceQuestion(text=text, situation=at, options=choices, labels=shown, accept=())
        return replace(choice, accept=accepted(choice))
    if kind == NUMBER:
        typed = NumberQuestion(text=text, situation=at, accept=(), within=part["within"])
        return replace(typed, accept=accepted(typed))
    if at is None:
        raise RecordError(f"A question that asks for {quoted(kind)} needs a game.")
    if kind == MOVE:
        move = MoveQuestion(text=text, situation=at, rated=())
        rated = [each._replace(move=move.read(each.move)) for each in part["rated"]]
        move = replace(move, rated=rated or list(map(RatedMove, accepted(move))))
        for right in move.solutions:
            move.after(right)  # or say which rule forbids it
        return move
    if kind == SCRIPT:
        script = Script(text=text, situation=at, lines=part["script"])
        if not script.solution:
            raise RecordError(f"The script has no move for {at.names[at.seat]}.")
        return script
    if kind in (judged := at.kit.tutorial.judged):
        return judged[kind](text, at)
    known = listed(map(quoted, judged), "or") or "none"
    raise RecordError(f"{at.kit.title} cannot judge {quoted(kind)}. It can judge {known}.")
