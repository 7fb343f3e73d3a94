"""What is to be said, kept as data until the place where it is shown."""

from dataclasses import dataclass
from typing import TypeAlias

from prophecies.core.frozen import FrozenDict


@dataclass(frozen=True, init=False)
class Message:
    """A whole sentence and its values. Only `str` puts it into words.

    A reader can check a whole sentence, and a translator can turn it round. So a value is a name,
    a number, a piece of the game or another message, and never a fragment such as "is" or "are".
    """

    sentence: str
    values: FrozenDict[str, object]

    def __init__(self, sentence: str, /, **values: object) -> None:
        object.__setattr__(self, "sentence", sentence)
        object.__setattr__(self, "values", FrozenDict(values))

    @classmethod
    def counted(cls, one: str, many: str, /, count: int, **values: object) -> "Message":
        """Choose the sentence that suits `{count}`."""
        return cls(one if count == 1 else many, count=count, **values)

    def __hash__(self) -> int:
        return hash((self.sentence, *sorted(self.values.items())))

    def __str__(self) -> str:
        return self.sentence.format_map(self.values)


Words: TypeAlias = Message | str
"""Ours, or a person's own, or as they were stored."""


def paragraph(*sentences: Words) -> Words:
    """Set sentences one after another, and leave out the empty ones."""
    said = {f"s{n}": each for n, each in enumerate(sentences) if each}
    return Message(" ".join(f"{{{name}}}" for name in said), **said) if said else ""
