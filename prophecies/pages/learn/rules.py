"""The rules on one page."""

from typing import NamedTuple

from prophecies.core.messages import Message, Words
from prophecies.drawing.html import Content, h
from prophecies.kit import AnyKit
from prophecies.pages.choosers import game_tabs
from prophecies.pages.documents import printable, rules_summary
from prophecies.pages.framework.controls import button
from prophecies.pages.framework.page import Download, Frame, Page


class RulesPage(Page):
    section = "rules"

    def __init__(self, kit: AnyKit) -> None:
        self.kit = kit

    def frame(self) -> Frame:
        offer = h("div.pp-row", BlankSheet(self.kit, Message("A copy to print")).draw())
        return Frame(
            h("div.pp-sheet", game_tabs(self.kit, "rules"), rules_summary(self.kit), offer)
        )


class BlankSheet(NamedTuple):
    kit: AnyKit
    label: Words

    def draw(self) -> Content:
        return button(self.label, self.blank)

    def blank(self) -> Download:
        return Download("score-sheet.html", printable(self.kit).encode())
