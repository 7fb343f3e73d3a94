"""The small file that a pupil hands in. It holds answers and no marks. See docs/homework.md."""

import json
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import NamedTuple

from voluptuous import All, Length, Match, Maybe, Optional

from prophecies.core.errors import RecordError, quoted
from prophecies.core.messages import Message, paragraph
from prophecies.records.limits import MAX_COMMENT, MAX_LESSON_PARTS, MAX_NAME
from prophecies.records.shapes import shape, shaped, version_of
from prophecies.records.storage import parse_json
from prophecies.records.text import decode

FORMAT, VERSION = "prophecies-hand-in", 1
MAX_BYTES = 1_000_000
OTHER_KIND = Message("It is not a hand-in. Ask for the file that the button Hand in downloads.")

_WHERE = Message("The hand-in")
_NAME = All(str, Length(max=MAX_NAME, msg=f"must have at most {MAX_NAME} characters"))
_ANSWER = All(str, Length(max=MAX_COMMENT))
_HAND_IN = shape(
    {
        "lesson": {"title": str, "questions": str, "text": str},
        "name": All(_NAME, Match(r"\s*\S", msg="must be a name")),
        Optional("id", default=""): _NAME,
        "time": str,
        "answers": All(
            list,
            Length(max=MAX_LESSON_PARTS, msg=f"must have at most {MAX_LESSON_PARTS} entries"),
            [Maybe(_ANSWER, msg="must be a short text or null")],
        ),
    }
)


class Stamp(NamedTuple):
    """Tells one homework from another, by what its pupils see."""

    title: str
    questions: str  # a digest of the title, the questions and their positions
    text: str  # and of the words round them


class HandIn(NamedTuple):
    lesson: Stamp
    name: str
    id: str
    time: datetime  # by the pupil's clock
    answers: Sequence[str | None]  # by question, in its notation


def dumps(given: HandIn) -> bytes:
    own = {"lesson": given.lesson._asdict(), "time": given.time.isoformat(timespec="milliseconds")}
    data = {"format": FORMAT, "version": VERSION, **given._asdict(), **own}
    return f"{json.dumps(data, indent=1)}\n".encode()  # ASCII, which no editor or mailer garbles


def loads(file: bytes) -> HandIn:
    if len(file) > MAX_BYTES:
        limit = Message("It passes the limit of {size} MB.", size=MAX_BYTES // 10**6)
        raise RecordError(paragraph(limit, OTHER_KIND))
    try:
        text = decode(file)
    except RecordError:
        raise RecordError(OTHER_KIND) from None
    data = parse_json(text) if text.lstrip().startswith("{") else {}
    if data.get("format") != FORMAT:
        raise RecordError(OTHER_KIND)
    version_of(data, _WHERE, VERSION)
    data = shaped(data, _HAND_IN, _WHERE)
    try:
        time = datetime.fromisoformat(data["time"])
        time = time.astimezone(UTC) if time.tzinfo else time.replace(tzinfo=UTC)
    except (ValueError, OverflowError):
        why = Message("The hand-in's time, {time}, cannot be read.", time=quoted(data["time"]))
        raise RecordError(why) from None
    stamp = Stamp(*(data["lesson"][key] for key in Stamp._fields))
    name, id = (" ".join(data[key].split()) for key in ("name", "id"))
    return HandIn(stamp, name, id, time, data["answers"])
