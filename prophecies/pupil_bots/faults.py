"""What went wrong in a pupil's bot, in plain words."""

from typing import NamedTuple

STRIKES = 3  # hangs and memory overruns, which cost everyone time, before a bot is benched
_STRIKES_FOR = {"hang": 1, "memory": 1, "start": STRIKES}


class Fault(NamedTuple):
    kind: str  # error, exit, illegal, missing, hang, memory or start
    reason: str  # follows the bot's name: "raised ZeroDivisionError: division by zero"
    line: int = 0  # of the pupil's code; 0 if no line is to blame
    code: str = ""

    @property
    def strikes(self) -> int:
        return _STRIKES_FOR.get(self.kind, 0)

    def told(self, name: str) -> str:
        code = f": {self.code}" if self.code else ""
        where = f" Line {self.line}{code}" if self.line else ""
        return f"{name} {self.reason.removesuffix('.')}.{where}"


class BotFault(Exception):
    def __init__(self, fault: Fault) -> None:
        super().__init__(fault.reason)
        self.fault = fault
