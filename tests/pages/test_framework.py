"""Controls carry their handlers, and a page answers only what it drew."""

import pytest

from prophecies.drawing.html import signal_button
from prophecies.pages.framework.controls import button, select
from prophecies.pages.framework.page import Component
from prophecies.pages.framework.session import Session
from tests.driver import Driver


class Counter(Component):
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


class Holder(Component):
    def __init__(self, draw):
        self.draw = draw


def test_a_component_answers_only_the_controls_that_it_offers():
    counter = Counter()
    page = Driver(counter)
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


def test_a_session_holds_a_bare_component_with_no_bar_and_no_address():
    session = Session(counter := Counter())
    token = session.frame()["token"]
    for name, arg in (("add", "2"), ("go", "play")):
        session.act({"name": name, "arg": arg, "token": token})
    frame = session.frame()
    assert (counter.count, session.component) == (2, counter)
    assert (frame["part"], frame["address"], frame["notice"]) == (True, "", "")
    assert "<header" not in frame["html"]


def test_a_notice_of_the_data_folder_is_in_the_next_frame_and_no_later_one():
    page = Driver("rules")
    page.screen._context.home.tell("Trouble")
    assert [page.act("tick").notice for _ in range(2)] == ["Trouble", ""]
