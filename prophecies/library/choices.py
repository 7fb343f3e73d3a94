"""What a person chose on a page and expects to find again, such as the coach and the pace."""

from prophecies.library.home import Home, SmallFile
from prophecies.records.shapes import by_key, shape

VERSION = 1
_SHAPE = shape({"choices": by_key(str)})


class Choices:
    def __init__(self, home: Home) -> None:
        self._file = SmallFile(home, "choices.json", VERSION, _SHAPE)

    def recalled(self) -> dict[str, str]:
        return dict(self._file.read().get("choices", {}))

    def remember(self, name: str, value: str) -> None:
        self._file.change(lambda old: {"choices": {**old.get("choices", {}), name: value}})
