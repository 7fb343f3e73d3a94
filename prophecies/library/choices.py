"""What a person chose on a page and expects to find again, such as the coach and the pace."""

from collections.abc import Mapping
from typing import Any

from prophecies.library.home import Home, SmallFile
from prophecies.records.shapes import by_key, shape

VERSION = 1
_SHAPE = shape({"choices": by_key(str)})  # a game's own choice is called "ID/NAME"
_MOST_OF_GAMES = 400


class Choices:
    def __init__(self, home: Home) -> None:
        self._file = SmallFile(home, "choices.json", VERSION, _SHAPE)

    def recalled(self) -> dict[str, str]:
        return dict(self._file.read().get("choices", {}))

    def remember(self, name: str, value: str) -> None:
        self._file.change(lambda old: {"choices": {**old.get("choices", {}), name: value}})

    def of_game(self, game_id: str, or_usual: bool) -> dict[str, str]:
        """Return a game's own choices. One that has none yet may begin with the usual ones."""
        every = self.recalled()
        keys = ((*key.rpartition("/"), value) for key, value in every.items())
        own = {name: value for game, mark, name, value in keys if mark and game == game_id}
        return own or (every if or_usual else {})

    def remember_game(self, game_id: str, own: Mapping[str, str], usual: Mapping[str, str]) -> None:
        def edit(old: dict[str, Any]) -> dict[str, Any]:
            every = {**old.get("choices", {}), **usual}
            every |= {f"{game_id}/{name}": value for name, value in own.items()}
            oldest = [key for key in every if "/" in key][:-_MOST_OF_GAMES]
            return {"choices": {key: value for key, value in every.items() if key not in oldest}}

        self._file.change(edit)
