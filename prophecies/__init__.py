"""Learn, play and replay Seven Prophecies. These names are the public API: see docs/python.md."""

from prophecies.api.game import Game, load, loads, new_game, sample, samples
from prophecies.api.position import Position
from prophecies.api.season import Season, load_season
from prophecies.api.setting_up import imagine, setup
from prophecies.apps import load_lesson, offline_charts, play, replay, tutorial
from prophecies.core.errors import IllegalMove, NotationError, PropheciesError, RecordError
from prophecies.games.seven.engine.cards import Card, Suit
from prophecies.games.seven.engine.view import View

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
    "View",
    "imagine",
    "load",
    "load_lesson",
    "load_season",
    "loads",
    "new_game",
    "offline_charts",
    "play",
    "replay",
    "sample",
    "samples",
    "setup",
    "tutorial",
]
