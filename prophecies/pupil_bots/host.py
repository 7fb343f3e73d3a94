"""The program in which a pupil's bot runs. `process.py` starts it, and is its other half.

It loads the bot once and forks for each game, so that every game meets the bot as it was just
loaded. Requests are pickles on standard input. Replies are lines of JSON on what was standard
output, where a dying process also leaves its traceback.
"""

import faulthandler
import json
import os
import pickle
import reprlib
import signal
import sys
import traceback
import types
from collections.abc import Container
from contextlib import suppress
from pathlib import Path
from typing import Any, BinaryIO, NoReturn

from prophecies import catalog
from prophecies.core.errors import PropheciesError
from prophecies.pupil_bots import confinement

_LONGEST_REASON = 300
_exit = os._exit


class _Host:
    def __init__(self) -> None:
        self.requests, self.replies = os.dup(0), os.dup(1)
        self.printed = confinement.silence()
        with self._reader() as reader:
            self.setup: dict[str, Any] = pickle.load(reader)
        self.files: Container[str] = self.setup["files"]
        scripting = catalog.kit_for(self.setup["game"]).bots.scripting
        assert scripting
        self.scripting = scripting
        self.seed_everything = confinement.make_seeds_repeat()
        self.frame: types.FrameType | None = None

    def _reader(self) -> BinaryIO:
        return os.fdopen(self.requests, "rb", closefd=False)

    def reply(self, **fields: object) -> None:
        os.write(self.replies, f"\n{json.dumps(fields)}\n".encode())

    def report_line_on_exit(self) -> None:
        """Whatever ends this process, say on which line it stood."""

        def exit_loudly(status: int) -> NoReturn:
            faulthandler.dump_traceback(self.replies, all_threads=False)
            _exit(status)

        os._exit = exit_loudly
        faulthandler.enable(self.replies, all_threads=False)
        if sys.platform != "win32":
            faulthandler.register(signal.SIGTERM, self.replies, all_threads=False, chain=True)

    def load(self) -> dict[str, Any]:
        code, path = self.setup["code"], self.setup["path"]
        sys.path += self.setup["sys_path"]  # last, so that a classmate's random.py hides nothing
        self.seed_everything(self.setup["seed"])
        if not path:
            functions: dict[str, Any] = pickle.loads(code)
            return functions
        with suppress(OSError):  # a Dask worker need not have the folder
            os.chdir(Path(path).parent)
        module = sys.modules["pupils_bot"] = types.ModuleType("pupils_bot")
        module.__file__, sys.argv = path, [path]
        exec(compile(code, path, "exec"), vars(module))
        return vars(module)

    def fault(self, error: BaseException) -> dict[str, Any]:
        frames = traceback.walk_tb(error.__traceback__)
        places = [(frame.f_code.co_filename, line or 0) for frame, line in frames]
        try:
            words = error.msg if isinstance(error, SyntaxError) else str(error)
        except Exception:
            words = ""
        if "must be 1-dimensional" in words:  # numpy takes each card of a list for a row of two
            words += ". To choose among cards, use random.choice"
        name = type(error).__name__
        kind, reason = "error", f"raised {name}: {words}" if words else f"raised {name}"
        if isinstance(error, SyntaxError):
            places.append((error.filename or "", error.lineno or 0))
        elif isinstance(error, SystemExit):
            kind, reason = "exit", "called exit()"
        elif isinstance(error, MemoryError):
            kind, reason = "memory", ""
        own = [place for place in places if place[0] in self.files]
        return {"fault": kind, "reason": reason[:_LONGEST_REASON], "at": own[-1:]}

    def _note_frame(self, frame: types.FrameType, event: str, arg: object) -> None:
        """Keep the bot's frame, which afterwards knows the line of its `return`."""
        sys.setprofile(None)
        self.frame = frame

    def answer(self, functions: dict[str, Any], view: Any) -> dict[str, Any]:
        name = self.scripting.function_for(view)
        function = functions.get(name)
        if not callable(function):
            return {"fault": "missing", "reason": f"has no function {name}(view)"}
        self.frame = None
        try:
            sys.setprofile(self._note_frame)
            answer = function(view)
            try:
                return {"move": str(self.scripting.read(view, answer))}
            except PropheciesError as refusal:
                reason = f"returned {reprlib.repr(answer)} from {name}(). {refusal}"
        except BaseException as error:
            return self.fault(error)
        frame = self.frame
        at: object = [(frame.f_code.co_filename, frame.f_lineno or 0)] if frame else []
        return {"fault": "illegal", "reason": reason[:_LONGEST_REASON], "at": at}

    def play_game(self, functions: dict[str, Any]) -> NoReturn:
        try:
            self.reply(ready=os.getpid())
            # One unpickler remembers the game's earlier views, so that only news is sent.
            unpickler = pickle.Unpickler(self._reader())
            while request := unpickler.load():
                view, seed = request
                self.seed_everything(seed)
                self.reply(**self.answer(functions, view), printed=self.printed.take())
        finally:
            _exit(0)


def main() -> None:
    host = _Host()
    confinement.limit_memory(host.setup["memory"])
    confinement.end_with_parent(host.setup["parent"])
    host.report_line_on_exit()
    try:
        functions = host.load()
    except BaseException as error:
        host.reply(**host.fault(error))
        _exit(0)
    host.printed.take()
    if not host.setup["forks"]:
        host.play_game(functions)
    with suppress(OSError):  # nobody is listening any more
        while True:
            if not (child := os.fork()):
                host.play_game(functions)
            os.waitpid(child, 0)
            host.reply(ended="game")
    _exit(0)


if __name__ == "__main__":
    main()
