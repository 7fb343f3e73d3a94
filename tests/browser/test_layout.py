"""Layout is a law: no text overlaps, is clipped or is under 11 px, and each task is in view.

What is translated is drawn in a made-up language too, which is longer, and has no plain word.

Most scenes are drawn with no kernel. One visit to Voilà and one to JupyterLab show that those
hosts' own styles change nothing. A failure names the scene, the window and the element.
"""

from functools import partial
from unittest.mock import patch
from urllib.parse import parse_qsl

import pytest

from prophecies import catalog
from prophecies.api.game import Game
from prophecies.core.languages import ENGLISH, speaking
from prophecies.pages.framework.session import Session
from tests import made_up
from tests.browser import scenes
from tests.browser.layout import (
    LAPTOP,
    PHONE,
    SMALL_PHONE,
    TABLE,
    TASK,
    Screen,
    barriers,
    faults,
    faults_in_cells,
    plain_words,
    sweep,
    with_whole_names,
)
from tests.browser.notebooks import run_in_lab, write
from tests.driver import Driver
from tests.harness import Server

GROUPS = {
    **{f"{kind} tutorial": partial(scenes.tutorial, kind) for kind in catalog.GAMES},
    "seven play": scenes.seven_play,
    "seven replay": scenes.seven_replay,
    "seven study": scenes.seven_study,
    "biblical": partial(scenes.prophecy, "biblical"),
    "adventure": partial(scenes.prophecy, "adventure"),
    "widgets": scenes.widgets,
    "class": scenes.classroom,
    "club": scenes.club,
    "homework": scenes.homework,
}
# For each law, a style that breaks it in a game's first trick.
BREACHES = [
    ("blank", ".pp { display: none !important }"),
    ("small type", ".sv-about { font-size: 10px !important }"),
    ("small type", ".sv-seats { transform: scale(.7) }"),
    ("small type", ".pp-chart text { transform: scale(.8); transform-box: fill-box }"),
    ("overlap", ".sv-about > span { margin-top: -1em }"),
    ("overlap", ".sv-you { top: 0 !important; padding: 1em !important }"),
    ("overlap", ".pp .sv-hand .sv-card { background-position: 0 0 !important }"),
    ("clipped", ".sv-about { height: 2em; overflow: hidden }"),
    ("clipped", ".sv-prophecy > div { flex-wrap: nowrap !important }"),
    ("cut short", ".sv-about bdi { max-width: 1em }"),
    ("cut short", ".sv-seats { display: block !important } .sv-about bdi { max-width: 4em }"),
    ("off the page", ".pp-log { margin-left: -4em }"),
    ("out of view", ".sv-dock { margin-top: 100vh }"),
    ("under a bar", ".pp-last { position: fixed; inset: 50% 0 0; z-index: 9 }"),
    ("broken word", ".sv-corner b { width: 2em }"),
    ("crushed", "[data-act=take_back] { flex: none !important; width: 0 }"),
    ("crushed", ".pp-advice select { flex: none !important; width: 2.2em }"),
    ("cut off", ".sv-dock { height: 4em !important; min-height: 0 !important; overflow: auto }"),
    (
        "scrolled away",
        ".sv-dock { height: 1em !important; min-height: 0 !important; overflow: auto }",
    ),
    ("covered", ".sv-seats { position: relative; top: 7em; z-index: 9; background: #000 }"),
    ("under a notice", ".pp-notices { margin: 0 !important }"),
]
PLAIN = """<select aria-label="Label"><option>Option</select><details>Folded</details>
<bdi>Isolated</bdi><style>q::after { content: "Styled" }</style><p>South wins</p>
<p>South</p><p lang="en">English</p><p translate="no">Brand</p>"""
# With the mouse, it would go on hovering over later scenes.
PRESS = "(el) => { el.scrollIntoView({ block: 'center' }); el.click() }"
PAGES = [
    "replay?sample=joint-finish&step=7",
    "replay?sample=biblical-close-race&step=60",
    "replay?sample=adventure-first-artifact&step=60",
    "learn?step=3",
    "learn?puzzle=1",
    "learn?kind=biblical&step=6",
    "learn?kind=adventure&step=4",
]
# Windows in which, beside the file browser, a cell is 320, 844, 930 and 1920 px wide.
LAB_SIZES = [(756, 768), (1280, 800), (1366, 768), (2356, 1200)]
WIDGETS = f"""from ipywidgets import HBox, VBox

import prophecies
from prophecies.widgets import BidControl, Board, CardChooser, GameChart, Question, Stepper, pages

game = prophecies.new_game({scenes.LONG[:4]}, seed=7)
controls = VBox([Board(game, player=0), BidControl(game, 0), CardChooser(game, 0)])
question = Question("How many cubes has a bid?", accept=7)
stepper = Stepper(prophecies.sample("joint-finish"), step=37)
VBox([HBox([controls, GameChart(game)]), question, stepper])"""


@pytest.fixture(scope="module")
def screen(browser):
    page = browser.new_page(reduced_motion="reduce")
    yield Screen(page)
    page.close()


@pytest.fixture(scope="module")
def other_screen(browser):
    """The made-up language has a window of its own, since a scene may go on from the last."""
    page = browser.new_page(reduced_motion="reduce")
    with made_up.offered_whole():
        yield Screen(page)
    page.close()


@pytest.fixture
def made_up_frame(monkeypatch):
    """Draw a driver's frame again. A frame uses its notice up, so each is kept for this."""
    draw, notices = Session.frame, {}

    def keeping(session):
        notices[session] = session.component.notice
        return draw(session)

    def again(driver):
        session = driver.screen._session
        session.component.notice = notices[session]
        with patch.object(session, "language", made_up.CODE):
            return draw(session)

    monkeypatch.setattr(Session, "frame", keeping)
    return again


def broken_in(screen, scene, sizes, frame=None):
    if scene.pressed:
        screen.page.locator(scene.pressed).last.evaluate(PRESS)
    (screen.follow if scene.is_answer else screen.show)(scene.page, frame)
    return sweep(screen.page, sizes, scene.task, with_whole_names if scene.whole_names else faults)


def plain_in(page, frame=None):
    unseen = [frame[key] for key in ("title", "spoken", "notice")] if frame else []
    return plain_words(page, (*scenes.OWN_WORDS, made_up.CODE), *unseen)


def assert_lawful(found):
    assert not found, "\n".join(found)


@pytest.mark.parametrize("group", GROUPS)
def test_every_scene_keeps_the_laws(screen, other_screen, made_up_frame, group):
    found = []
    for scene in GROUPS[group]():
        broken = broken_in(screen, scene, scene.sizes)
        broken += barriers(screen.page) if scene.scan else []
        kit = scene.page.screen._session.component.kit
        if not kit or kit.is_translated:
            frame = made_up_frame(scene.page)
            sizes = {min(scene.sizes), max(scene.sizes)}
            longer = broken_in(other_screen, scene, sizes, frame)
            broken += [f"made up, {fault}" for fault in longer + plain_in(other_screen.page, frame)]
        found += [f"{scene.name}: {fault}" for fault in broken]
    assert_lawful(found)


def test_still_pictures_keep_the_laws_at_their_own_size(screen, other_screen):
    found = []
    for name, widgets in scenes.pictures():
        screen.show_picture(scenes.picture(widgets, ENGLISH))
        broken = sweep(screen.page, [LAPTOP], "")
        if widgets[0]._session.component.kit.is_translated:
            other_screen.show_picture(scenes.picture(widgets, made_up.CODE))
            longer = sweep(other_screen.page, [LAPTOP], "") + plain_in(other_screen.page)
            broken += [f"made up, {fault}" for fault in longer]
        found += [f"{name}: {fault}" for fault in broken]
    assert_lawful(found)


def test_documents_keep_the_laws_in_the_made_up_language(visit):
    page, found = visit("about:blank").page, []
    with made_up.offered_whole(), speaking(made_up.CODE):
        documents = list(scenes.documents())
    for name, html in documents:
        page.set_content(html)
        found += [f"{name}: {fault}" for fault in sweep(page, scenes.FEW, "") + plain_in(page)]
    assert_lawful(found)


@pytest.mark.parametrize(
    ("kind", "code"), [*((kind, ENGLISH) for kind in catalog.GAMES), ("seven", made_up.CODE)]
)
def test_an_exported_game_keeps_the_laws(visit, tmp_path, kind, code):
    record = scenes.cut(scenes.long_named(scenes.sample(kind)), 60)
    with made_up.offered(), speaking(code):
        Game(record).save(tmp_path / "game.html")
    page = visit((tmp_path / "game.html").as_uri()).page
    page.keyboard.press("End")
    assert_lawful(sweep(page, [SMALL_PHONE, LAPTOP], f"{TASK}, {TABLE}"))
    assert_lawful(plain_in(page) if code == made_up.CODE else [])


def test_each_law_can_fail(screen):
    game = scenes.saved(scenes.cut(scenes.sample(), 13))
    page = Driver(f"play?game={game}").wait()
    screen.show(page.act("pick", "seal"))  # which is refused, with a notice
    assert_lawful(sweep(screen.page, [PHONE]))
    for law, css in BREACHES:
        style = screen.page.add_style_tag(content=css)
        found = faults(screen.page)
        style.evaluate("(style) => style.remove()")
        assert any(fault.startswith(law) for fault in found), (css, found)
    screen.page.evaluate("document.querySelector('.sv-track').ariaLabel = ''")
    assert [found.partition(":")[0] for found in barriers(screen.page)] == ["role-img-alt"]


def test_a_plain_word_is_found_wherever_it_stands(other_screen, made_up_frame):
    game, page = scenes.saved(scenes.cut(scenes.sample(), 13)), other_screen.page
    driver = Driver(f"play?game={game}").wait().act("pick", "R0")
    frame = made_up_frame(driver)
    assert frame["notice"] and frame["notice"] != driver.notice
    other_screen.show(driver, frame)
    assert_lawful(sweep(page, [LAPTOP]) + plain_in(page, frame))
    assert plain_in(page, frame | {"spoken": "Oh"}) == ["plain: Oh"]
    page.evaluate("document.querySelector('.pp-chart text').textContent = 'Chart'")
    page.locator("main").evaluate("(el, html) => el.insertAdjacentHTML('beforeend', html)", PLAIN)
    found = {fault.removeprefix("plain: ") for fault in plain_in(page)}
    assert found == {"Chart", "Label", "Option", "Folded", "Isolated", "Styled", "South wins"}


def test_a_result_beneath_a_bar_is_found(screen):
    screen.show(Driver(f"play?game={scenes.saved(scenes.sample())}"))
    style = screen.page.add_style_tag(content=".pp-last { position: fixed; inset: 0; z-index: 99 }")
    found = sweep(screen.page, [LAPTOP])
    style.evaluate("(style) => style.remove()")
    assert any(fault.partition(" ")[2].startswith("covered") and "h2" in fault for fault in found)


def test_a_gap_between_panels_and_a_long_review_are_faults(screen):
    screen.show(next(scenes.seven_study()).page)
    for law, css in (
        ("gap", ".pp-fold { max-width: 50% }"),
        ("gap", ".pp-story { min-height: 30em }"),
        ("too long", ".pp-story .pp-chart { min-height: 50em }"),
    ):
        style = screen.page.add_style_tag(content=css)
        found = sweep(screen.page, [LAPTOP])
        style.evaluate("(style) => style.remove()")
        assert any(law in fault for fault in found), (css, found)


def test_the_pages_keep_the_laws_in_voila(server, visit):
    you = visit(server.url + "sheet")
    found = sweep(you.page, [PHONE, LAPTOP])
    you.page.goto(server.url)
    found += sweep(you.page, [SMALL_PHONE, LAPTOP]) + barriers(you.page)
    you.page.set_viewport_size({"width": 320, "height": 640})
    you.page.goto(server.url + "learn?step=2")
    you.pick("seal")
    found += faults(you.page)
    you.press("role=link[name='Replay']")
    you.press("[data-arg*='sample=joint-finish']")
    assert_lawful(found + sweep(you.page, [SMALL_PHONE, LAPTOP]))


def cell_showing(address):
    section, _, query = address.partition("?")
    return f"pages.section({section!r}, {{}}, {dict(parse_qsl(query))})"


def test_pages_and_widgets_keep_the_laws_in_a_jupyterlab_cell(visit, tmp_path, home):
    games = [f"play?game={scenes.own_turn(kind)}" for kind in catalog.GAMES]
    in_a_box = "VBox([prophecies.replay('joint-finish', step=12)])"
    write(tmp_path / "all.ipynb", WIDGETS, *map(cell_showing, PAGES + games), in_a_box)
    with Server("lab", str(tmp_path), "--port", "0", "--no-browser", home=home) as server:
        you = run_in_lab(visit, server, "all", ".widget-vbox .watch .pp-transport", 1366, 768)
        you.page.wait_for_function("document.querySelectorAll('[data-serial]').length == 17")
        you.page.locator("[data-act=what_if]").last.click()
        you.page.wait_for_selector("[data-act=done]")
        assert you.page.locator(".jp-FileBrowser").is_visible()
        # A page shows its task with its table. A column of small widgets is as long as it is made.
        task = f":is({TASK}, {TABLE}):not(.part *)"
        found = sweep(you.page, LAB_SIZES, task, faults_in_cells)
        you.leave()
    assert_lawful(found)
