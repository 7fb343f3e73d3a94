"""The table as SVG."""

from prophecies.drawing import svg
from prophecies.games.seven.board.narration import moment, prompt
from prophecies.games.seven.engine.view import View
from prophecies.kit.board import Scene


def table(view: View, scene: Scene) -> str:
    return svg.note(moment(view).label, [prompt(view, scene)])


hand = cubes = table
