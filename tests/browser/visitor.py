"""A person at a browser."""

from contextlib import contextmanager, suppress
from copy import copy
from pathlib import Path

from playwright.sync_api import Error, expect

from tests.harness import let_in

expect.set_options(timeout=60_000)
LOCAL = ("http://127.0.0.1:", "blob:", "data:", "file:")
_SERIALS = """[...document.querySelectorAll(".pp-page[data-serial]")]
  .map((page) => page.dataset.serial).join()"""
# Any other key ends the guard against a second press, which is quicker than waiting.
_READY = f"""() => {{
  document.activeElement?.dispatchEvent(
    new KeyboardEvent("keydown", {{ key: "Pause", bubbles: true }}));
  return (window.answeredBefore = {_SERIALS});
}}"""
_ANSWERED = f'() => !["", window.answeredBefore].includes({_SERIALS})'


class Visitor:
    def __init__(self, browser, url, width, height):
        self.touch = width < 500
        self.context = browser.new_context(
            viewport={"width": width, "height": height},
            has_touch=self.touch,
            reduced_motion="reduce",
        )
        let_in(self.context)
        self.faults = []
        self.context.on("request", lambda r: r.url.startswith(LOCAL) or self.faults.append(r.url))
        self.page = self.context.new_page()
        self.page.set_default_timeout(60_000)
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.goto(url)

    def another_tab(self, url):
        """Open a page that shares this visitor's cookies."""
        other = copy(self)
        other.page = self.context.new_page()
        other.page.on("pageerror", lambda error: self.faults.append(str(error)))
        other.page.goto(url)
        return other

    def leave(self):
        with suppress(Error):  # the test may have closed it
            self.page.goto("about:blank")  # as a person leaves, so that the kernel is shut down
        self.context.close()

    @contextmanager
    def answered(self):
        """Wait for the page to answer whatever is done in the block."""
        self.page.wait_for_function(_READY, polling=20)
        yield
        self.page.wait_for_function(_ANSWERED, polling=10)

    def press(self, selector):
        with self.answered():
            target = self.page.locator(selector).first
            target.tap() if self.touch else target.click()

    def button(self, name):
        self.press(f'role=button[name="{name}"]')

    def pick(self, *picks):
        for pick in picks:
            self.press(f'[data-act=pick][data-arg="{pick}"]')

    def key(self, *keys):
        for key in keys:
            with self.answered():
                self.page.keyboard.press(key)

    def choose(self, label, option):
        with self.answered():
            self.page.locator(f'select[aria-label="{label}"]').select_option(label=option)

    def upload(self, action, files):
        with self.answered():
            self.page.locator(f"[data-upload={action}]").first.set_input_files(files)

    def download(self, name, folder):
        with self.page.expect_download() as started:
            self.button(name)
        path = Path(folder) / started.value.suggested_filename
        started.value.save_as(path)
        return path

    def sees(self, text, within=".pp"):
        expect(self.page.locator(within).first).to_contain_text(text)

    def count(self, selector):
        return self.page.locator(selector).count()

    def fits(self):
        return self.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
