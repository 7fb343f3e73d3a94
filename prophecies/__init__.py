"""Learn, play and replay Seven Prophecies. These names are the public API: see docs/python.md."""

from importlib import import_module
from typing import TYPE_CHECKING

from prophecies.api.dealing import new_game
from prophecies.api.game import Game
from prophecies.core.errors import IllegalMove, NotationError, PropheciesError, RecordError

if TYPE_CHECKING:
    from prophecies.api.loading import load, loads, sample, samples
    from prophecies.api.position import Position
    from prophecies.api.season import Season, load_season
    from prophecies.api.setting_up import imagine, setup
    from prophecies.apps import load_lesson, offline_charts, play, replay, tutorial
    from prophecies.games.seven.engine.cards import Card, Suit
    from prophecies.games.seven.engine.view import View
else:
    # Playing a game needs none of these, so each is imported when it is first used.
    _LATER = {
        "api.loading": ("load", "loads", "sample", "samples"),
        "api.position": ("Position",),
        "api.season": ("Season", "load_season"),
        "api.setting_up": ("imagine", "setup"),
        "apps": ("load_lesson", "offline_charts", "play", "replay", "tutorial"),
        "games.seven.engine.cards": ("Card", "Suit"),
        "games.seven.engine.view": ("View",),
    }

    def __getattr__(name: str) -> object:
        for module, names in _LATER.items():
            if name in names:
                found = globals()[name] = getattr(import_module(f"{__name__}.{module}"), name)
                return found
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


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
