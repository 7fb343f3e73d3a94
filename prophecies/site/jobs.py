"""The executor of the site's pages. No tap waits for the coach, which has a Python of its own.

Every job goes to the thinker: a second Python, which alone has NumPy and the coach's kernel.
web/thinker.js starts it, keeps its queue, and carries the pickles between the two.
"""

import pickle
import traceback
from collections.abc import Callable, Generator
from concurrent.futures import Executor, Future
from itertools import count
from typing import Any, ParamSpec, TypeVar

from prophecies.core.errors import PropheciesError
from prophecies.core.messages import Message
from prophecies.tables.jobs import InSteps

P = ParamSpec("P")
T = TypeVar("T")

_numbers = count()
_awaited: dict[int, Future[Any]] = {}  # in the page's Python
_begun: dict[int, Generator[None, None, Any]] = {}  # in the thinker


class Workers(Executor):
    def submit(self, work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        """The job can be cancelled until its answer is here."""
        import page

        def ended(future: Future[Any]) -> None:
            del _awaited[number]
            if future.cancelled():
                page.tell("dropped", number)

        job = pickle.dumps((work, args, kwargs))
        _awaited[number := next(_numbers)] = Future()
        _awaited[number].add_done_callback(ended)
        page.tell("asked", [number, job])
        return _awaited[number]


def answered(number: int, outcome: bytes) -> None:
    if future := _awaited.get(number):
        answer, error = pickle.loads(outcome)
        if error:
            future.set_exception(error)
        else:
            future.set_result(answer)


def failed(number: int) -> None:
    if future := _awaited.get(number):
        words = Message("The coach could not be loaded. Check the network, and try again.")
        future.set_exception(PropheciesError(words))


def step(number: int, job: bytes) -> bytes | None:
    """In the thinker: take a job one step on, and return its outcome if it has ended."""
    steps = _begun.pop(number, None) or _steps(job)
    try:
        next(steps)
    except StopIteration as end:
        return pickle.dumps((end.value, None))
    except Exception as error:
        error.add_note(traceback.format_exc())  # for the log, since a pickle holds no traceback
        return pickle.dumps((None, error))
    _begun[number] = steps
    return None


def _steps(job: bytes) -> Generator[None, None, Any]:
    work, args, kwargs = pickle.loads(job)
    if isinstance(work, InSteps):
        return (yield from work.steps(*args, **kwargs))
    return work(*args, **kwargs)


def forget(number: int) -> None:
    _begun.pop(number, None)
