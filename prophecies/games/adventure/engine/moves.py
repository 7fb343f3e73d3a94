"""Moves and their notation: a verb, and the words that it needs."""

from typing import NamedTuple

from prophecies.core.errors import NotationError, quoted

MAX_LENGTH = 1_000
# Each verb with an example, which also gives its number of words.
_EXAMPLES = (
    *("pass ranger", "chance forest", "draw ash-wolf", "dice 3 5", "character druid"),
    *("stay", "walk 3", "horse 4", "boat 8", "gate 15", "travel blink 7"),
    *("work", "practise stillness", "plane fortress", "dream fortress", "train fortress"),
    *("fight ash-wolf strength", "attack 1 wills", "accept", "resist", "use nettle-tonic"),
    *("roll", "suffer", "give oak-shield", "damage oak-shield", "discard oak-shield"),
    *("take hot-spring", "buy oak-shield", "sell oak-shield", "repair oak-shield"),
    *("learn blink", "heal 1", "recharge 2", "lodge", "done"),
)
_FORMS = {example.split()[0]: example for example in _EXAMPLES}
_LISTS = ("deal", "guess", "reveal", "position")  # these go through the seats in order


class Move(NamedTuple):
    verb: str
    words: tuple[str, ...] = ()

    def __str__(self) -> str:
        return " ".join((self.verb, *self.words))

    @property
    def what(self) -> str:
        return self.words[0]


STAY, WORK, DONE, ROLL = map(Move, ("stay", "work", "done", "roll"))
ACCEPT, RESIST, SUFFER, LODGE = map(Move, ("accept", "resist", "suffer", "lodge"))


def parse(text: str) -> Move:
    verb, *words = text[:MAX_LENGTH].casefold().split() or [""]
    if len(text) > MAX_LENGTH or (verb not in _FORMS and verb not in _LISTS):
        raise NotationError(f'{quoted(text)} is not a move. Moves look like "walk 3" or "done".')
    if verb in _FORMS and len(words) != _FORMS[verb].count(" "):
        raise NotationError(f'{quoted(text)} is not a move. Write it like "{_FORMS[verb]}".')
    return Move(verb, tuple(words))
