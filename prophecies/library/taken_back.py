"""What chance and the bots did after the moves that were taken back, by game.

It tells what is to come, so it lies in a file of its own, and never in a record.
"""

from collections.abc import Mapping
from typing import Any

from prophecies.library.home import Home, SmallFile
from prophecies.records.shapes import by_key, shape

VERSION = 1
_SHAPE = shape({"games": by_key(by_key(str))})
_LATEST_GAMES, _LATEST_MOVES = 30, 1_000


class TakenBack:
    def __init__(self, home: Home) -> None:
        self._file = SmallFile(home, "taken-back.json", VERSION, _SHAPE)

    def recalled(self, game_id: str) -> dict[str, str]:
        return dict(self._file.read().get("games", {}).get(game_id, {}))

    def remember(self, game_id: str, moves: Mapping[str, str]) -> None:
        def added(old: dict[str, Any]) -> dict[str, Any]:
            games = dict(old.get("games", {}))
            games[game_id] = _latest({**games.pop(game_id, {}), **moves}, _LATEST_MOVES)
            return {"games": _latest(games, _LATEST_GAMES)}

        self._file.change(added)


def _latest(items: dict[str, Any], most: int) -> dict[str, Any]:
    return dict(list(items.items())[-most:])
