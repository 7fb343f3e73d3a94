"""Whether the outputs are those of the code, as far as the code tells. It is never run."""

import ast
import math
import operator
import re
import warnings
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from prophecies.core.errors import RecordError, quoted
from prophecies.core.messages import Message, paragraph
from prophecies.core.words import spelled
from prophecies.kit.question import Question
from prophecies.lessons import stored
from prophecies.lessons.cells import RUN_ALL, Cell
from prophecies.questions.plain import NumberQuestion

_CODE = re.compile(r"^(?!import |from |[\s#)]).", re.MULTILINE)  # an import shows nothing
_SHOWING = re.compile(r"^(Question|Board|GameChart|VBox|HBox)\(", re.MULTILINE)
_MAGIC = re.compile(r"^[%!].*", re.MULTILINE)
_COMPARED = {"hint": str, "explanation": str, "ask": str, "choices": list, "labels": list}
_SUMS = {ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul}
_SUMS |= {ast.Div: operator.truediv}


class _Call(NamedTuple):
    """A `Question(...)` whose words are written out."""

    text: str
    arguments: dict[str, Any]  # those that are written out too
    is_shown: bool  # by this cell


class Code:
    """One notebook's code. `spend` is told what it costs to parse."""

    def __init__(self, cells: Sequence[Cell], spend: Callable[[int], None]) -> None:
        self._spend = spend
        # Colab and nbstripout save cells with no count although they have been run.
        self._drops_counts = any(c["outputs"] and c.get("execution_count") is None for c in cells)
        self._saved: dict[int, list[tuple[stored.Part, Question]]] = defaultdict(list)  # by cell
        self._written: list[tuple[int, str]] = []

    def note(self, number: int, part: stored.Part, question: Question) -> None:
        self._saved[number].append((part, question))

    def check(self, number: int, cell: Cell, may_be_stale: bool) -> None:
        """Refuse a cell that should be run. Its questions must have been noted."""
        source = cell["source"]
        if not cell["outputs"] and "skip-execution" not in cell["metadata"].get("tags", ()):
            has_run = cell.get("execution_count") is not None or self._drops_counts
            if not has_run and _CODE.search(source):
                raise RecordError(paragraph(Message("It has not been run."), RUN_ALL))
            if _SHOWING.search(source):
                fault = Message("Its output is missing. It must end in what it shows.")
                raise RecordError(paragraph(fault, RUN_ALL))
        if "Question(" not in source:
            return
        self._spend(len(source) // 4 + 20 * source.count("Question("))
        calls, saved = _calls_in(source), self._saved[number]
        self._written += [(number, call.text) for call in calls]
        # Words that no call has are the old words of a call that has no output.
        reworded = {question.text for _, question in saved} - {call.text for call in calls}
        for call in () if may_be_stale else calls:
            own = [(part, question) for part, question in saved if question.text == call.text]
            if (
                call.is_shown
                and (own or reworded)
                and not any(_agrees(call, *each) for each in own)
            ):
                fault = Message(
                    "Its output is out of date: the question {text} has been edited "
                    "since it was run.",
                    text=quoted(call.text),
                )
                raise RecordError(paragraph(fault, RUN_ALL))

    def unshown(self) -> list[tuple[int, str]]:
        """List the questions that are in the code and in no output, by their cells."""
        shown = {question.text for saved in self._saved.values() for _, question in saved}
        return [(number, text) for number, text in self._written if text not in shown]


def _calls_in(source: str) -> list[_Call]:
    try:
        with warnings.catch_warnings(action="ignore"):  # such as for "\\{" in a formula
            tree = ast.parse(_MAGIC.sub("", source))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return []
    statements = [each for each in tree.body if isinstance(each, ast.Expr)]
    showing = [s for s in statements if s is tree.body[-1] or _name(s.value) == "display"]
    shown = {node for statement in showing for node in ast.walk(statement)}
    names = {node.id for node in shown if isinstance(node, ast.Name)}
    latest = {
        target.id: each.value
        for each in tree.body
        if isinstance(each, ast.Assign) and isinstance(target := each.targets[0], ast.Name)
    }
    shown |= {value for name, value in latest.items() if name in names}
    calls = []
    for node in ast.walk(tree):
        if isinstance(node, ast.Call) and _name(node) == "Question":
            given = _written_out(node)
            if isinstance(text := given.pop("text", None), str):
                calls.append(_Call(text, given, node in shown))
    return calls


def _name(node: ast.AST) -> str:
    called = node.func if isinstance(node, ast.Call) else None
    return str(getattr(called, "id", "") or getattr(called, "attr", ""))


def _written_out(call: ast.Call) -> dict[str, Any]:
    nodes = {each.arg: each.value for each in call.keywords}
    nodes.update(zip(["text"], call.args, strict=False))
    # An argument that has been deleted has its default, unless a **dict may hold it.
    defaults = {"hint": "", "explanation": "", "feedback": {}}
    found = {name: value for name, value in defaults.items() if not {name, None} & set(nodes)}
    for name, node in nodes.items():
        with suppress(ValueError, TypeError, ArithmeticError, RecursionError):
            found[str(name)] = _value(node)
    return {name: value for name, value in found.items() if value is not None}


def _value(node: ast.expr) -> Any:
    """Read a literal, or a sum such as 1/3."""
    if isinstance(node, ast.BinOp) and type(node.op) in _SUMS:
        return _SUMS[type(node.op)](*(+_value(side) for side in (node.left, node.right)))
    return ast.literal_eval(node)


def _agrees(call: _Call, part: stored.Part, question: Question) -> bool:
    """Whether running this call could have given this output."""
    given = dict(call.arguments)
    for name in ("choices", "labels"):
        if isinstance(given.get(name), list | tuple):
            given[name] = list(map(spelled, given[name]))
    same = [
        given[name] == part.get(name, "")
        for name, kind in _COMPARED.items()
        if isinstance(given.get(name), kind)
    ]
    if isinstance(feedback := given.get("feedback"), str):
        same.append(feedback == question.otherwise)
    elif isinstance(feedback, dict) and "accept" in given:  # or version 1 has the coach's too
        same.append(set(map(str, feedback.values())) == set(part.get("feedback", {}).values()))
    if isinstance(given.get("within"), int | float):
        same.append(given["within"] == part.get("within", 0))
    if "accept" in given:
        same.append(_accepts_just(question, given["accept"]))
    return all(same)


def _accepts_just(question: Question, accept: Any) -> bool:
    several = list(accept) if isinstance(accept, list | tuple | set) else [accept]
    if isinstance(question, NumberQuestion) and all(
        isinstance(each, float) or type(each) is int for each in several
    ):
        rights: list[Any] = list(map(question.value, question.accept))
        pairs = zip(sorted(set(several)), sorted(set(rights)), strict=False)
        with suppress(OverflowError):
            return len(set(several)) == len(set(rights)) and all(math.isclose(*p) for p in pairs)
    return any(  # a bid is a tuple too, but one answer
        all(map(question.check, answers))
        and len(set(map(question.read, answers))) == len(set(question.solutions))
        for answers in ([accept], several)
    )
