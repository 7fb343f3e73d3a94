"""Learn, play and replay Seven Prophecies. These names are the public API: see docs/python.md."""

from prophecies.apps import play, replay, tutorial
from prophecies.core.errors import IllegalMove, NotationError, PropheciesError, RecordError
from prophecies.game import Game, Position, load, new_game, sample, samples
from prophecies.games.seven.engine.cards import Card, Suit
from prophecies.season import Season, load_season

__all__ = [
    "Card",
    "Game",
    "IllegalMove",
    "NotationError",
    "Position",
    "PropheciesError",
    "RecordError",
    "Season",
    "Suit",
    "load",
    "load_season",
    "new_game",
    "play",
    "replay",
    "sample",
    "samples",
    "tutorial",
]
