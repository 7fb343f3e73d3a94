"""One moment of a game, to show or to save as a picture."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic

from prophecies.core.errors import RecordError, quoted
from prophecies.core.messages import Words
from prophecies.core.wishes import speaking_in_notebook
from prophecies.drawing.html import Content, h
from prophecies.drawing.theme import standalone
from prophecies.kit import AnyKit
from prophecies.kit.board import Scene
from prophecies.records.disk import write_bytes

if TYPE_CHECKING:
    from typing_extensions import TypeVar

    V = TypeVar("V", default=Any)  # so that a plain `Position` is of any game
else:
    from prophecies.core.rules import V


class Position(Generic[V]):
    """One moment of a game, as one viewer sees it. It draws itself in a notebook.

    >>> position = prophecies.setup(future="G", lead="East", cards="G9").position(player="North")
    >>> position.view.table
    (Play(seat=1, card=G9),)
    """

    def __init__(self, kit: AnyKit, names: Sequence[str], view: V, comment: str = "") -> None:
        self._kit, self._scene = kit, Scene(names)
        self.view = view
        self.comment = comment

    def __repr__(self) -> str:
        board = self._kit.board
        return f"<{board.moment(self.view).label}: {board.prompt(self.view, self._scene)}>"

    def _drawn(self) -> Content:
        kit = self._kit
        return [
            h(
                "p",
                h("b", kit.board.moment(self.view).label),
                " ",
                kit.board.prompt(self.view, self._scene),
            ),
            kit.board.draw(self.view, self._scene),
            self.comment and h("p.pp-text", self.comment),
        ]

    def _headed(self, title: Words, about: str) -> str:
        """Draw it as the whole game, with the score where a round has ended."""
        with speaking_in_notebook(self._kit.is_translated):
            recap = self._kit.board.recap(self.view, self._scene.names)
            return standalone(
                self._kit.board.css(),
                h("h2", title),
                about and h("p.pp-text", about),
                self._drawn(),
                recap and h("div.pp-recap", recap.body),
            )

    def _repr_html_(self) -> str:
        with speaking_in_notebook(self._kit.is_translated):
            return standalone(self._kit.board.css(), self._drawn())

    def _repr_svg_(self) -> str:
        with speaking_in_notebook(self._kit.is_translated):
            return self._kit.board.picture(self.view, self._scene)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write a picture of the table, as .svg or .png.

        >>> prophecies.sample("joint-finish").position(12, "North").save("trick.svg")
        """
        path = checked_path(path)
        if (ending := path.suffix.lower()) == ".svg":
            write_bytes(path, self._repr_svg_().encode())
        elif ending == ".png":
            import vl_convert

            write_bytes(path, vl_convert.svg_to_png(self._repr_svg_(), scale=2))
        else:
            raise RecordError(f"{path.name}: A picture's name ends in .svg or .png.")


def checked_path(path: object) -> Path:
    if not isinstance(path, str | os.PathLike):
        raise RecordError(f"{quoted(path)} is not a file's name.")
    return Path(path)
