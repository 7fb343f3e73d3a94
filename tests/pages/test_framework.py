"""Controls carry their handlers, and a page answers only what it drew."""

import pytest

from prophecies import catalog
from prophecies.drawing.html import h, signal_button
from prophecies.pages.framework.component import button, select
from prophecies.pages.framework.page import Frame, Page
from tests.driver import Driver


class Counter:
    count = 0

    def add(self, more):
        self.count += more

    def set_to(self, text):
        self.count = int(text)

    def draw(self):
        return [
            button("+2", self.add, 2, disabled=self.count >= 4),
            select("Count", {"0": "None", "1": "One"}, "0", self.set_to),
        ]


class Holder(Page):
    section, kit = "play", catalog.kit_for("seven")

    def __init__(self, draw):
        self.draw = draw

    def frame(self):
        return Frame(h("div", h("p", self.draw())))


def test_a_component_answers_only_the_controls_that_it_offers():
    counter = Counter()
    page = Driver(Holder(counter.draw))
    page.act("add", 7).act("set_to", 9).act("draw").act("__init__")
    assert counter.count == 0
    page.act("add", 2).act("add", 2).act("add", 2)
    assert counter.count == 4  # the third press met a disabled button
    page.act("set_to", 1)
    assert counter.count == 1


@pytest.mark.parametrize(
    "draw",
    [lambda: signal_button("Next", "onward"), lambda: [Counter().draw(), Counter().draw()]],
    ids=["no handler", "two handlers"],
)
def test_a_control_that_is_not_wired_to_one_handler_fails_any_test_of_its_page(draw):
    with pytest.raises(AssertionError):
        Driver(Holder(draw))
