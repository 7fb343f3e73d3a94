"""A second press does nothing new, while quick presses that are meant all count."""

from playwright.sync_api import expect

from tests.browser.fingers import GAPS, hold, presses, twice

SKIP = "[data-key=n]"


def test_no_step_of_a_lesson_is_skipped_unseen_but_a_replay_is_stepped_quickly(host, visit):
    you = visit(host.url + "learn?step=1", 390, 844)
    you.sees("Step 1 of")
    ways = [(way, gap) for way in ("mouse", "touch", "Enter") for gap in GAPS]
    for way, gap in [*ways, (" ", 300), ("n", 700)]:
        twice(you, SKIP, way, gap, outwait=True)
    hold(you, SKIP, "n")
    hold(you, SKIP, "Enter")
    you.sees("Step 14 of")
    for step in (13, 12):  # automation waits for a covered control, and so loses no click
        you.page.get_by_role("button", name="Back", exact=True).click()
        you.sees(f"Step {step} of")

    you.press("[data-arg=replay]")
    you.press("[data-arg*=joint-finish]")
    onward = "[data-key=ArrowRight]"
    for way in ("mouse", "touch", "Enter", "ArrowRight"):
        presses(you, onward, way, [50, 150], counted=3)
    hold(you, onward, "ArrowRight", counted=8)
    twice(you, "[data-act=autoplay]", "mouse", 300)
    you.sees("Pause")

    you.page.goto(host.url + "learn?kind=adventure&step=9")
    twice(you, "[data-arg='sell hazel-wand']", "touch", 300)
    twice(you, "[data-arg='buy oak-shield']", "touch", 700)


def test_no_cover_is_lifted_and_no_card_played_while_cube_taps_count(host, visit):
    you = visit(host.url + "play?new=1", 390, 844)
    you.button("3 players")
    for seat in (2, 3):
        you.page.get_by_label(f"Who plays seat {seat}").select_option("person")
    you.button("Start")
    cover = "[data-act=uncover]"

    def pass_the_device():
        if you.count("[data-act=cover]"):  # whoever bid or played last may also lead
            you.button("Cover my hand")

    for way, gap in zip(("mouse", "touch", "Enter"), GAPS, strict=True):
        twice(you, cover, way, gap)
        presses(you, "[data-arg='cube:1']", way, [50] * 7, counted=8)
        presses(you, "[data-arg='uncube:1']", way, [50], counted=2)
        presses(you, "[data-arg='cube:2']", way, [300], counted=2)
        twice(you, "[data-arg=seal]", way, gap, outwait=True)
        pass_the_device()
    for way, gap in [("touch", 700), ("Enter", 300), ("mouse", 500)]:
        twice(you, cover, way, gap)
        expect(you.page.locator(".sv-hand .sv-card")).to_have_count(10)
        presses(you, ".legal", way, [gap, 450, 450] if way == "Enter" else [gap], 1, outwait=True)
        pass_the_device()
    hold(you, cover, "Enter")
    hold(you, ".legal", "Enter")
    assert (you.count(".sv-hand"), you.count(".sv-slot .sv-card")) == (0, 3)  # one trick
