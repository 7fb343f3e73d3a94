"""Ordinary ipywidgets that follow a game. These names are public: see docs/widgets.md.

>>> from ipywidgets import VBox
>>> game = prophecies.new_game(4, bots={1: "easy", 2: "easy", 3: "easy"})
>>> table = VBox([Board(game, player=0), BidControl(game, 0), CardChooser(game, 0)])
"""

from prophecies.widgets.on_game import (
    BidControl,
    Board,
    CardChooser,
    CoachPanel,
    GameChart,
    Stepper,
)
from prophecies.widgets.question import Question, Tally

__all__ = [
    "BidControl",
    "Board",
    "CardChooser",
    "CoachPanel",
    "GameChart",
    "Question",
    "Stepper",
    "Tally",
]
