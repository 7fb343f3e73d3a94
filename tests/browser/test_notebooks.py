"""The widgets in JupyterLab, in stock Voilà and in ours; and a lesson from writing to marks."""

import io
import json
import re
import socket
import sys

import nbformat
import openpyxl
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell
from playwright.sync_api import expect

import prophecies
from tests.browser.notebooks import install_template, run_in_lab, write
from tests.harness import Server, until

DASHBOARD = (
    """import altair as alt
from ipywidgets import HBox, Layout, VBox

import prophecies
from prophecies.widgets import BidControl, Board, CardChooser, GameChart

prophecies.offline_charts()
game = prophecies.new_game(4, bots={1: "easy", 2: "easy", 3: "easy"}, seed=7)
hand, chart = CardChooser(game, 0), GameChart(game, layout=Layout(height="180px"))
HBox([VBox([Board(game, player=0), BidControl(game, 0), hand]), chart])""",
    "VBox([hand, Board(game, player=0, layout=Layout(width='333px'))])",
    """cards = prophecies.sample("joint-finish").to_frame()
bars = alt.Chart(cards, width="container").mark_bar()
bars.encode(x="place:O", y="count()", tooltip="count()")""",
)
DOT = '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40"/>'
TYPESET = [
    new_markdown_cell(
        r"$\newcommand{\ways}{3*4}$ $\ways*5$ It costs $5 or $10. ![A dot](attachment:a 手.svg)",
        attachments={"a 手.svg": {"image/svg+xml": DOT}},
    ),
    r"__import__('IPython').display.Math(r'\ways')",
]
FOR_THE_TEACHER = """from ipywidgets import Label, VBox, interactive
from prophecies.widgets import Question

print("Amber")
both, inner = Label("For everyone"), interactive(lambda: display(Label("Amber")))
VBox([both, inner, Question("Amber?", accept=1)])"""
LESSON = (
    "# A first lead",
    """import prophecies
from ipywidgets import VBox
from prophecies.widgets import Board, Question, Tally

hands, bids = {"North": "R11 R10 R2 G2 B10 B5 B1 Y3 Y6 Y8"}, ["2 2 2 1"] * 4
game = prophecies.setup(hands=hands, future="R", lead=0, bids=bids, seed=1)
Question("Which card is sure to come 1st?", game, accept=["R11", "R10"])""",
    "## Odds",
    'VBox([Board(game, player=0), Question("One in four?", accept=0.25)])',
    "Tally()",
)


# As in a browser that is too busy to start a widget within anywidget's 2 seconds.
TOO_LATE = """const timeout = AbortSignal.timeout.bind(AbortSignal);
AbortSignal.timeout = (ms) => {
  const late = new AbortController();
  queueMicrotask(() => late.abort());
  return ms === 2000 ? late.signal : timeout(ms);
};"""


IS_IN_THE_PAGES_COLOURS = """(chart) => chart.style.backgroundColor === "transparent"
  && getComputedStyle(chart.querySelector("text")).fill === getComputedStyle(chart).color"""


def step_through_the_replay_notebook(you):
    parts = you.page.locator(".widget-hbox:has(.pp-stepper)")
    dots = parts.locator(".mark-symbol.role-mark path")
    expect(dots).to_have_count(28)
    parts.get_by_role("button", name="Next trick").click()
    expect(dots).to_have_count(32)
    expect(parts.locator(".pp-prompt")).to_contain_text("result")
    expect(parts.locator(".pp-comment:visible")).to_have_count(1)
    parts.get_by_role("button", name="Previous card").click()
    expect(parts.locator(".pp-prompt")).to_contain_text("trick 8")
    window = you.page.locator(".jp-WindowedPanel-outer").bounding_box()
    assert parts.bounding_box()["height"] <= window["height"]


def play_a_trick(you):
    page = you.page
    for place in "1122334":
        page.get_by_role("button", name=re.compile(f"Put a cube on {place}")).click()
    page.get_by_role("button", name="Seal bid").click()
    # Once in each cell: the boards leave it to the chooser, which is shown twice.
    card = page.get_by_role("button", name=re.compile("^Yellow 1$"))
    expect(card).to_have_count(2)
    expect(page.locator("[data-hand]:visible")).to_have_count(2)
    page.wait_for_selector(".legal")
    card.first.click()
    expect(card).to_have_count(0)
    expect(page.locator(".pp-chart .mark-symbol.role-mark path")).to_have_count(8)
    chart = page.locator(".pp-widget:has(.pp-chart)")
    room, drawn = chart.bounding_box(), chart.locator("svg").bounding_box()
    assert drawn["y"] + drawn["height"] <= room["y"] + room["height"] == room["y"] + 180
    assert page.locator(".pp-widget").last.bounding_box()["width"] == 333
    own = page.locator(".vega-embed svg.marks").last
    own.locator(".mark-rect.role-mark path").first.hover()
    assert own.bounding_box()["width"] > 700
    assert page.locator(".vega-embed:has(details)").last.bounding_box()["width"] > 700
    assert own.evaluate(IS_IN_THE_PAGES_COLOURS)
    expect(page.locator("#vg-tooltip-element")).to_have_text(re.compile(r"^\d+$"))


def test_a_dashboard_is_played_in_jupyterlab(visit, tmp_path):
    write(tmp_path / "mine.ipynb", *DASHBOARD)
    with Server("lab", str(tmp_path), "--port", "0", "--no-browser", home=tmp_path) as server:
        you = run_in_lab(visit, server, "mine", height=2400)
        play_a_trick(you)
        card = you.page.locator(".legal:visible").first
        name = card.get_attribute("data-arg")
        you.page.get_by_role("menuitem", name="Kernel", exact=True).click()
        you.page.locator(".lm-Menu [data-command='kernelmenu:restart']").click()
        with you.page.expect_response("**/restart*"):
            you.page.locator(".jp-Dialog .jp-mod-accept").click()
        first_cell = you.page.locator(".jp-OutputArea:has(.pp)").first
        expect(first_cell.locator(".pp-notice")).to_contain_text("restarted")  # with no tap
        card.click()
        expect(you.page.get_by_text("restarted. That was not done")).to_be_visible()
        expect(card).to_have_attribute("data-fly", name)
        you.leave()
        you = run_in_lab(visit, server, "replay", ".widget-hbox .pp-stepper", 1280, 800)
        step_through_the_replay_notebook(you)
        you.leave()


@pytest.mark.parametrize("stock", [False, True])
def test_a_dashboard_is_played_in_voila(visit, tmp_path, monkeypatch, stock):
    hidden = [
        new_markdown_cell("<!-- #region -->\n**Teacher’s note:** Amber"),
        new_markdown_cell("Amber", metadata={"slideshow": {"slide_type": "notes"}}),
        new_code_cell(FOR_THE_TEACHER, metadata={"tags": ["teacher"]}),
        new_code_cell("'Amber'", metadata={"jupyter": {"outputs_hidden": True}}),
    ]
    cells = (
        "# Mine <!-- Amber --><i hidden>Amber</i> `<!-- Jade -->`",
        *hidden,
        *TYPESET,
        *DASHBOARD,
        "both",
    )
    book = str(write(tmp_path / "mine.ipynb", *cells))
    install_template(tmp_path / "share")
    monkeypatch.setenv("JUPYTER_PATH", str(tmp_path / "share/share/jupyter"))
    command = [
        sys.executable,
        "-m",
        *(
            ["voila", "--Voila.ip=127.0.0.1", "--template=prophecies"]
            if stock
            else ["prophecies", "serve"]
        ),
    ]
    with socket.create_server(("127.0.0.1", 0)) as probe:  # stock Voilà cannot choose one itself
        port = str(probe.getsockname()[1])
    with Server(book, "--port", port, "--no-browser", home=tmp_path, command=command) as server:
        you = visit("about:blank")
        if not stock:
            you.page.add_init_script(TOO_LATE)
        sent = []
        you.page.on("websocket", lambda ws: ws.on("framereceived", lambda data: sent.append(data)))
        sent.append(you.page.goto(server.url).text())
        play_a_trick(you)
        expect(you.page.get_by_text("For everyone")).to_be_visible()
        expect(you.page.locator(".pp-formula")).to_have_text(["3*4*5", "3*4"])
        expect(you.page.get_by_text("It costs $5 or $10.")).to_be_visible()
        assert you.page.get_by_alt_text("A dot").evaluate("image => image.naturalWidth") == 40
        assert "Jade" in sent[0] and "For everyone" in str(sent[1:])
        assert [each[-300:] for each in str(sent).split("Amber")[:-1]] == []
        assert "import" not in you.page.locator("body").inner_text()
        you.leave()
        until(lambda: not server.kernels())
        if not stock:
            assert set(you.faults) == {"[anywidget] Failed to initialize model."}
            you.faults.clear()


def delete_a_question_and_run_the_other(page):
    page.locator(".jp-CodeCell .jp-InputPrompt").nth(1).click()
    page.keyboard.type("dd")
    expect(page.locator(".pp-question")).to_have_count(1)
    page.locator(".pp-question .pp-prompt").click()
    page.keyboard.press("Shift+Enter")
    expect(page.get_by_text("You have solved 1 of 1 question")).to_be_visible()
    page.set_viewport_size({"width": 1280, "height": 800})
    page.get_by_text("Show the answer").click()
    expect(page.get_by_text("Try again")).to_be_visible()
    window = page.locator(".jp-WindowedPanel-outer").bounding_box()
    assert page.locator(".pp-question").bounding_box()["height"] < 0.75 * window["height"]
    page.set_viewport_size({"width": 1280, "height": 640})  # too low for it and the next cell
    page.get_by_text("Try again").click()
    prompt = page.locator(".jp-CodeCell .jp-InputPrompt").first
    runs = int(until(lambda: re.search(r"\d+", prompt.inner_text()))[0])
    page.keyboard.press("Shift+Enter")
    expect(prompt).to_have_text(f"[{runs + 1}]:")
    expect(page.locator(".pp-question")).to_be_in_viewport(ratio=0.99)


def test_a_lesson_is_written_saved_led_and_marked(visit, tmp_path):
    path = write(tmp_path / "lead.ipynb", *LESSON)
    with Server("lab", str(tmp_path), "--port", "0", "--no-browser", home=tmp_path) as server:
        author = run_in_lab(visit, server, "lead", ".pp-tally", height=2400)
        author.pick("R10")
        expect(author.page.get_by_text("You have solved 1 of 2 questions")).to_be_visible()
        author.page.keyboard.type("xdd")  # outside a widget, these would cut and delete cells
        author.page.keyboard.press("ControlOrMeta+s")
        until(lambda: path.read_text("utf-8").count("image/svg+xml") == 3)
        saved = path.read_bytes()
        delete_a_question_and_run_the_other(author.page)
        author.leave()
    path.write_bytes(saved)  # JupyterLab may have saved it again by itself
    assert "Red 11" in json.dumps(json.loads(path.read_bytes())["cells"][1]["outputs"])
    assert len(prophecies.load_lesson(path).questions) == 2

    with Server("classroom", str(path), "--port", "0", "--no-browser", home=tmp_path) as server:
        teacher, root = visit(server.url), server.url.partition("teach")[0]
        teacher.page.get_by_role("link", name="Open").click()
        code = teacher.page.locator(".pp-code").inner_text()
        north, east = phones = [visit(f"{root}?code={code}", 390, 720) for _ in range(2)]
        for phone, name in zip(phones, ("North", "East"), strict=True):
            phone.page.get_by_label("Nickname").fill(name)
            phone.page.keyboard.press("Enter")
            phone.sees("You are in!")
        wall = teacher.another_tab(root + "projector")
        teacher.press("[data-act=tab][data-arg=lesson]")
        large = nbformat.v4.new_notebook(cells=[new_markdown_cell("# Large\nAs with photos.")])
        large.metadata.padding = "x" * 12_000_000  # more than one message can carry
        file = {"name": "a.ipynb", "mimeType": "text/plain", "buffer": json.dumps(large).encode()}
        teacher.upload("add_lesson", file)
        expect(teacher.page.locator('role=region[name="Large"] >> [data-act=lead]')).to_be_visible()
        teacher.press('role=region[name="A first lead"] >> [data-act=lead]')
        north.pick("R11")
        east.pick("R2")
        wall.sees("2 of 2 have answered")
        teacher.button("Reveal the answers")
        east.sees("Red 2 is allowed, but it is not the answer")
        expect(wall.page.locator("[data-chart=answers] .mark-rect path")).to_have_count(3)
        teacher.button("Next")
        east.page.get_by_label("Your answer").fill("25%")
        east.button("Answer")
        east.sees("Your answer: 25%")
        assert east.fits()
        teacher.press("[data-act=tab][data-arg=results]")
        export = teacher.download("Results as a spreadsheet", tmp_path).read_bytes()
        for visitor in (teacher, *phones):
            visitor.leave()
    assert [row[4:7] for row in openpyxl.load_workbook(io.BytesIO(export))["Answers"].values] == [
        ("pupil", "answer", "mark"),
        ("North", "Red 11", 1),
        ("East", "Red 2", 0),
        ("North", None, None),
        ("East", "25%", 1),
    ]


def test_a_charts_picture_follows_a_dark_page_unless_it_has_a_background(browser):
    chart = prophecies.sample("joint-finish").chart()
    with browser.new_page() as page:
        for shown, scheme, colours in (
            (chart, "light", ["rgb(255, 255, 255)", "rgb(0, 0, 0)"]),
            (chart, "dark", ["rgb(17, 17, 17)", "rgb(238, 238, 238)"]),
            (chart.properties(background="yellow"), "dark", ["rgb(255, 255, 0)", "rgb(0, 0, 0)"]),
        ):
            page.emulate_media(color_scheme=scheme)
            page.set_content(shown._repr_mimebundle_()["image/svg+xml"])
            fill = "(part) => getComputedStyle(part).fill"
            assert [page.locator(tag).first.evaluate(fill) for tag in ("rect", "text")] == colours
