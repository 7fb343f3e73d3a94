"""From an author's arguments to a question as data. Their functions and the coach run here."""

from collections.abc import Callable, Collection, Iterable, Mapping
from decimal import Decimal
from numbers import Integral, Number, Real
from typing import Any

from prophecies.core.arrays import FrozenMoves
from prophecies.core.errors import PropheciesError, quoted
from prophecies.core.rules import Seat
from prophecies.core.words import spelled
from prophecies.kit.question import Situation
from prophecies.kit.rated_form import ratings_data
from prophecies.lessons import stored
from prophecies.lessons.stored import CHOICE, MOVE, NUMBER, SCRIPT, Part
from prophecies.questions.numbers import exact, stored_number
from prophecies.records.record import Record


def question_data(
    text: str,
    record: Record | None,
    seat: Seat,
    *,
    accept: object = None,
    choices: Iterable[object] | None = None,
    labels: Iterable[str] | None = None,
    within: float | None = None,
    ask: str | None = None,
    script: Iterable[object] | None = None,
    feedback: Mapping[Any, str] | str | None = None,
    hint: str = "",
    explanation: str = "",
) -> Part:
    if not isinstance(text, str) or not text.strip():
        raise PropheciesError(f"A question begins with its words, not with {quoted(text)}.")
    part: Part = {"kind": "question", "text": text, "hint": str(hint or "")}
    part |= {"explanation": str(explanation or ""), "feedback": {}}
    at = stored.situation_of(stored.moves_only(record), seat) if record else None
    accept = _unwrapped(accept)
    if script is not None:
        if any(given is not None for given in (accept, choices, within, ask)):
            raise PropheciesError("A `script` holds the right moves, so give no other answers.")
        part |= {"ask": SCRIPT, "script": list(map(spelled, _several(script)))}
    elif ask is not None:
        if any(given is not None for given in (accept, choices, within)):
            raise PropheciesError(f"The rules judge ask={ask!r}, so give no answers of your own.")
        part["ask"] = str(ask)
    elif choices is not None:
        part |= _choice(accept, choices)
    elif within is not None or _are_numbers(accept, at):
        part |= _number(accept, within or 0.0)
    elif at:
        part |= _move(accept, at)
    else:
        raise PropheciesError("A question needs a game, or `choices`, or a number to `accept`.")
    if labels is not None:
        if choices is None or isinstance(labels, str) or not isinstance(labels, Iterable):
            raise PropheciesError("Give `labels` as a list, with a text for each of the `choices`.")
        part["labels"] = list(map(str, labels))
    if isinstance(feedback, Mapping):
        part["feedback"] |= {spelled(answer): str(said) for answer, said in feedback.items()}
    elif isinstance(feedback, str):
        part["otherwise"] = feedback
    elif feedback is not None:
        raise PropheciesError("`feedback` is a dict from answers to sentences, or one sentence.")
    if at and at.record:
        part |= {"player": seat, "record": stored.record_data(at.record)}
    return {key: value for key, value in part.items() if value not in ("", {})}


def _unwrapped(accept: Any) -> object:
    """Take values out of NumPy or pandas. A float keeps its type, or 0.1 would be 0.10000000149."""
    if not hasattr(accept, "tolist"):
        return accept
    if not hasattr(accept, "__array__") or (array := accept.__array__()).dtype.kind != "f":
        return accept.tolist()
    return list(array) if array.ndim else array[()]


def _several(accept: object) -> list[Any]:
    """A card or a bid is a tuple too, but one answer."""
    is_one = isinstance(accept, str | tuple) and type(accept) not in (tuple, FrozenMoves)
    return list(accept) if isinstance(accept, Iterable) and not is_one else [accept]


def _is_one_move(accept: object, at: Situation) -> bool:
    """Tell a bid such as (2, 2, 2, 1) from a list of answers, even if it has a cube too many."""
    if type(accept) is tuple and len(accept) > 2 and _are_all(accept, Integral):
        return any(_are_all(move, Integral) for move in at.rules.moves(at.view))
    return type(accept) is list and spelled(accept) in map(str, at.rules.moves(at.view))


def _are_all(items: object, kind: type) -> bool:
    return isinstance(items, Iterable) and all(isinstance(item, kind) for item in items)


def _are_numbers(accept: object, at: Situation | None) -> bool:
    if not isinstance(accept, Number | Collection) or (at and _is_one_move(accept, at)):
        return False
    return bool(given := _several(accept)) and _are_all(given, Number)


def _passing(test: Callable[[Any], object], answers: Iterable[Any]) -> list[str]:
    return [spelled(answer) for answer in answers if test(answer)]


def _choice(accept: object, choices: Iterable[object]) -> Part:
    if accept is None or isinstance(choices, str) or not isinstance(choices, Iterable):
        raise PropheciesError("Give `choices` as a list, and the right ones in `accept`.")
    options = list(choices)
    words = list(map(spelled, options))
    is_one = isinstance(accept, tuple) and spelled(accept) in words
    given = [accept] if is_one else _several(accept)
    right = _passing(accept, options) if callable(accept) else list(map(spelled, given))
    return {"ask": CHOICE, "choices": words, "accept": right}


def _number(accept: object, within: object) -> Part:
    if accept is None or callable(accept) or not isinstance(within, Real | Decimal):
        raise PropheciesError("For a number, give it as `accept`, and the leeway as `within`.")
    rights, leeway = map(stored_number, _several(accept)), exact(stored_number(within))
    return {"ask": NUMBER, "accept": list(rights), "within": float(leeway)}


def _move(accept: object, at: Situation) -> Part:
    moves = at.rules.moves(at.view) if at.seat in at.awaited else ()
    if not moves:
        raise PropheciesError(
            f"{at.names[at.seat]} has no move to make here. Ask about another player or moment, "
            "or give `choices`."
        )
    if accept is None:
        return {"ask": MOVE, "rated": ratings_data(at.kit.bots.hints(at.view, at.names))}
    if callable(accept):
        return {"ask": MOVE, "accept": _passing(accept, moves)}
    given = [accept] if _is_one_move(accept, at) else _several(accept)
    return {"ask": MOVE, "accept": list(map(spelled, given))}
