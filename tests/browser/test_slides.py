"""`serve --slides`, and what every served lesson does at a reload or a lost kernel."""

from playwright.sync_api import expect

from tests.browser.notebooks import write
from tests.harness import Server

LECTURE = (
    "# First\nThe table.",
    """import prophecies
from ipywidgets import IntSlider, VBox
from prophecies.widgets import Board, Question, Stepper

game = prophecies.sample("joint-finish")
Board(game, step=12)""",
    "## Second\nHalf is $\\frac12$.\n## Third",
    "### Teacher notes\nAmber",
    'VBox([Question("How many?", accept=7), Question("Which?", choices=["a", "b"], accept="a")])',
    "## Last\nTwo controls.",
    "VBox([IntSlider(5), Stepper(game, step=3)])",
)


def test_a_lecture_is_clicked_through_reloaded_and_loses_its_kernel(visit, tmp_path):
    book = str(write(tmp_path / "lecture.ipynb", *LECTURE))
    with Server("serve", book, "--slides", "--port", "0", "--no-browser", home=tmp_path) as server:
        you = visit(server.url)
        page, slide = you.page, you.page.locator(".slide:not([inert])")

        def keys(*pressed, to):
            for key in pressed:
                page.keyboard.press(key)
            expect(page.locator("#slide-count")).to_have_text(f"{to} / 5")

        board = slide.locator(".pp")
        for width, height in (1280, 720), (2560, 1440):
            page.set_viewport_size({"width": width, "height": height})
            page.wait_for_function(
                """() => {
                const box = document.querySelector(".slide .sv")?.getBoundingClientRect();
                return box && box.height > 0.7 * innerHeight && box.bottom < innerHeight; }"""
            )
        page.set_viewport_size({"width": 1280, "height": 720})
        board.click(position={"x": 5, "y": 5})
        keys("PageUp", "ArrowRight", to=2)
        expect(slide.locator("mfrac")).to_be_visible()
        keys("Space", to=3)
        slide.get_by_label("Your answer").click()
        keys("7", "Space", "ArrowLeft", "ArrowRight", "Enter", to=3)
        expect(slide.locator(".pp-solved")).to_be_visible()
        keys("PageDown", to=4)
        expect(slide.locator("h2")).to_contain_text("Third")
        slide.get_by_role("button", name="a", exact=True).focus()
        keys("Space", to=4)
        expect(slide.locator(".pp-solved")).to_be_visible()
        keys("PageDown", "PageDown", to=5)
        slide.locator(".noUi-handle").focus()
        keys("ArrowLeft", to=5)
        keys("PageUp", "PageDown", to=5)
        expect(slide.locator(".widget-readout")).to_have_text("4")
        slide.get_by_role("button", name="Next card").click()
        expect(slide.get_by_label("Step")).to_have_value("4")
        keys("PageUp", "ArrowLeft", to=3)
        assert "Amber" not in page.content()

        server.kernels()[0].kill()
        expect(page.locator("#kernel-lost")).to_be_visible()
        for uncovered in slide.locator("h2"), page.locator("#slide-next"):
            uncovered.click(trial=True)
        with page.expect_navigation():
            page.locator("#kernel-lost button").click()
        expect(page.locator(".pp-solved")).to_have_count(2)
        keys(to=3)
        expect(page.locator("[data-change=seek]")).to_have_value("4")
        expect(page.locator("#kernel-lost")).to_be_hidden()
        you.leave()
