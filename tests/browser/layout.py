"""The laws of layout, measured in a browser, and a way to show a page there with no kernel.

screen = Screen(visit("about:blank").page)
screen.show(Driver("/learn?kind=biblical&step=6"))
assert sweep(screen.page) == []
"""

from pathlib import Path

from axe_playwright_python.base import AXE_SCRIPT

from prophecies.drawing.chart_cache import chart_assets
from prophecies.drawing.theme import DARK_CHARTS, page_css, page_script, web_files
from tests import made_up

# Windows, less the browser's own bars. Those with no name are a tablet, both ways.
SMALL_PHONE, PHONE, LAPTOP, PROJECTOR = (320, 640), (390, 720), (1366, 650), (1920, 1000)
SIZES = (SMALL_PHONE, PHONE, (768, 950), (1024, 700), LAPTOP, PROJECTOR)
# What a person is asked to press now.
TASK = """:is(
    [data-board] [data-act=pick], .pp-verdict [data-act=pick], [data-focus],
    .pp-verdict .main, .pp-transport .main
):enabled"""
TABLE = ".sv-table, .bb-table, .av-map"

_MEASURE = Path(__file__).with_suffix(".js").read_text("utf-8")
_TEXTS = Path(__file__).with_name("texts.js").read_text("utf-8")
_FAULTS = """async ([task, part]) => {
  if (!window.measure) return null;
  const scope = part ?? document;
  const isDrawn = (el) => {
    const drawn = el.querySelector("svg")?.getBoundingClientRect().width / el.currentCSSZoom;
    return !el.clientWidth || (drawn <= el.clientWidth && drawn > el.clientWidth - 24);
  };
  const end = Date.now() + 60000;
  while (![...scope.querySelectorAll("[data-chart]")].every(isDrawn)) {
    if (Date.now() > end) return ["blank: a chart is not drawn"];
    await new Promise((resolve) => setTimeout(resolve, 10));
  }
  // A wall is fitted as the next frame is drawn, and once more if that has changed its size.
  for (let frames = scope.querySelector("[data-fit]") ? 3 : 0; frames; frames--) {
    await new Promise(requestAnimationFrame);
  }
  return measure(task, scope);
}"""
_CUT_NAMES = """() => [...document.querySelectorAll(".pp :is(bdi, h1, li, text)")]
  .filter((el) => el.ownerSVGElement
    ? el.textContent.endsWith("…") : el.scrollWidth > el.clientWidth + 1)
  .map((el) => `cut: ${el.textContent}`)"""
# A cell out of sight is not laid out, so those above can still grow.
_IS_AT_THE_TOP = """(output) => {
  const before = output.getBoundingClientRect().top;
  output.scrollIntoView({ behavior: "instant" });
  const isDrawn = output.checkVisibility({ contentVisibilityAuto: true });
  return isDrawn && Math.abs(output.getBoundingClientRect().top - before) < 1;
}"""
# What `use` shows cannot be measured, so each is replaced by a copy of its shape.
_SHOW_PICTURE = """(svg) => {
  window.hide?.();
  window.hide = null;
  document.body.innerHTML = `<div class="pp">${svg}</div>`;
  for (let use; (use = document.querySelector("use:not(defs *)")); ) {
    const copy = document.querySelector(use.href.baseVal).cloneNode(true);
    const shift = `translate(${use.x.baseVal.value} ${use.y.baseVal.value})`;
    copy.removeAttribute("id");
    copy.setAttribute("transform", (use.getAttribute("transform") ?? "") + shift);
    use.replaceWith(copy);
  }
}"""
_SHOW = """([frame, css, charts]) => {
  window.hide?.();
  if (css) document.querySelector("style").textContent = css;
  if (charts) chartSpecs.set(frame.chart_module, charts);
  const model = { get: () => frame, on() {}, off() {}, send() {} };
  window.hide = render({ model, link: { state: () => "up", watch() {} }, el: document.body });
  scrollTo(0, 0);
}"""


def faults(page, task=TASK, scope=None):
    """Return the laws that the page, or one element of it, breaks as it stands."""
    while (found := page.evaluate(_FAULTS, [task, scope])) is None:
        page.evaluate(f"void (window.measure = {_MEASURE})")  # once, so that it is optimised
    return found


def faults_in_cells(page, task):
    """Scroll each output of a notebook to the top, and return the laws that it breaks there."""
    found = []
    for number, output in enumerate(page.query_selector_all(".jp-OutputArea:has(.pp)"), 1):
        page.wait_for_function(_IS_AT_THE_TOP, arg=output)
        found += [f"output {number}: {fault}" for fault in faults(page, task, output)]
    return found


def with_whole_names(page, task):
    return faults(page, task) + page.evaluate(_CUT_NAMES)


def sweep(page, sizes=SIZES, task=TASK, check=faults):
    """Return the laws that the page breaks in any of these windows."""
    found = []
    now = tuple(page.viewport_size.values())
    for width, height in sorted(sizes, key=lambda size: size != now):  # a resize draws each chart
        if (width, height) != now:
            page.set_viewport_size({"width": width, "height": height})
        found += [f"{width}x{height} {fault}" for fault in check(page, task)]
    return found


def plain_words(page, own, *more_texts):
    """Return each text of a page in the made-up language that has missed the catalogue."""
    texts = [*page.evaluate(_TEXTS, made_up.CODE), *more_texts]
    return [f"plain: {text.strip()}" for text in made_up.plain_texts(texts, own)]


def barriers(page):
    """Return what axe finds against WCAG 2.1, levels A and AA."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    options = {
        "runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"],
        "resultTypes": ["violations"],
    }
    found = page.evaluate(
        "async (options) => (await axe.run('.pp', options)).violations",
        options,
    )
    return [
        f"{rule['id']}: {node['html'][:120]} {node['failureSummary']}"
        for rule in found
        for node in rule["nodes"]
    ]


class Screen:
    """Shows a driver's frame with the product's own script and styles. Nothing ticks."""

    def __init__(self, page):
        self.page, self._css, self._charts = page, "", set()
        page.set_content(
            '<!doctype html><html lang="en" data-prophecies><title>…</title><style></style>'
            '<body style="margin: 0; background: #14112b">'
        )
        page.add_script_tag(content=page_script())

    def show(self, driver, frame=None):
        frame, charts = (frame or driver.frame) | {"tick": None, "address": ""}, None
        if frame["chart_module"] and frame["chart_module"] not in self._charts:
            self._charts.add(frame["chart_module"])
            specs, runtime = chart_assets(frame["chart_module"])
            charts = {"specs": specs, "theme": DARK_CHARTS}
            if not self.page.evaluate("'vegaEmbed' in window"):
                self.page.add_script_tag(content=runtime, type="module")
                self.page.wait_for_function("window.vegaEmbed !== undefined")
        css = page_css() + web_files("widgets.css") + driver.screen._session.component.css()
        self.page.evaluate(_SHOW, [frame, css != self._css and css, charts])
        self._css = css

    def show_picture(self, svg):
        self.page.evaluate(_SHOW_PICTURE, svg)

    def follow(self, driver, frame=None):
        """Paint the page's answer to a press over what is on show."""
        self.page.locator(".pp-page").evaluate(
            "(el, html) => paint(el, html)", (frame or driver.frame)["html"]
        )
