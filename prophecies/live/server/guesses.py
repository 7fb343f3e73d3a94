"""Keeps guessing the code slow, without shutting out a class that shares one address.

Letting a right code pass at once would tell a guesser as much as having no limit. So once an
address has used up its wrong codes, all of its tries wait in line, and only wrong ones cost time.
"""

import asyncio
import time
from dataclasses import dataclass, field

FREE_TYPOS = 60
SECONDS_A_TYPO = 1.0
MAX_WAITING = 100  # from one address
_ADDRESSES_KEPT = 5_000


@dataclass
class _Line:
    forgiven_at: float = 0  # when the last typo will have been paid for
    waiting: int = 0
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)


class Guesses:
    def __init__(self) -> None:
        self._lines: dict[str, _Line] = {}

    async def wait_turn(self, address: str) -> bool:
        """Wait until the address may try a code, or return False if its line is too long."""
        if not (line := self._lines.get(address)):
            return True
        if line.waiting >= MAX_WAITING:
            return False
        line.waiting += 1
        async with line.turn:
            allowed_at = line.forgiven_at - (FREE_TYPOS - 1) * SECONDS_A_TYPO
            if (pause := allowed_at - time.monotonic()) > 0:
                await asyncio.sleep(pause)
        line.waiting -= 1
        return True

    def count_wrong(self, address: str) -> None:
        """Call it with no await since `wait_turn`, so that the next in line waits for this one."""
        line = self._lines.pop(address, None) or _Line()
        line.forgiven_at = max(line.forgiven_at, time.monotonic()) + SECONDS_A_TYPO
        self._lines[address] = line
        if len(self._lines) > _ADDRESSES_KEPT:
            del self._lines[next(iter(self._lines))]
