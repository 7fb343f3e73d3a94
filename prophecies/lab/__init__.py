"""Simulation, pupils' bots and tournaments. These names are public: see docs/lab.md."""

from prophecies.lab.entrants import built_in_bots, make_bot
from prophecies.lab.estimates import estimate, estimate_chart, share_chart
from prophecies.lab.exercises import check
from prophecies.lab.leaderboard import Leaderboard
from prophecies.lab.running import tournament
from prophecies.lab.seated import FileBot
from prophecies.lab.simulation import deal, deals, play_game, simulate

__all__ = [
    "FileBot",
    "Leaderboard",
    "built_in_bots",
    "check",
    "deal",
    "deals",
    "estimate",
    "estimate_chart",
    "make_bot",
    "play_game",
    "share_chart",
    "simulate",
    "tournament",
]
