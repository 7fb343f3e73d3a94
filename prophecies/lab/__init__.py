"""Simulation, pupils' bots and tournaments. These names are public: see docs/lab.md."""

from prophecies.lab.experiments.estimates import estimate, estimate_chart, share_chart
from prophecies.lab.experiments.exercises import check
from prophecies.lab.experiments.simulation import deal, deals, play_game, simulate
from prophecies.lab.tournaments.leaderboard import Leaderboard
from prophecies.lab.tournaments.running import tournament
from prophecies.pupil_bots.entrants import built_in_bots, make_bot
from prophecies.pupil_bots.seated import FileBot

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
