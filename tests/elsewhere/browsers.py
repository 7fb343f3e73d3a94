"""A game in Firefox and in WebKit, Safari's engine, through WebDriver."""

import os
import socket
import subprocess
from contextlib import contextmanager

import pytest
from selenium import webdriver
from selenium.webdriver.common.proxy import Proxy

from tests.classroom.phone import ClassServer
from tests.harness import Server, program, until
from tests.site.conftest import built, site  # noqa: F401

BID = [*(f"cube:{place}" for place in "1122333"), "seal"]
WATCH = """window.faults = [];
addEventListener("error", (event) => faults.push(event.message));
addEventListener("unhandledrejection", (event) => faults.push(String(event.reason)));"""
SETTLED = """const ends = (each) => each.effect.getTiming().iterations < Infinity;
const ending = document.getAnimations().filter(ends).map((each) => each.finished);
Promise.allSettled(ending).then(() => requestAnimationFrame(arguments[0]));"""
FAULTS = """const asked = performance.getEntriesByType("resource").map((entry) => entry.name);
return [...faults, ...asked.filter((url) => /^http/.test(url) && !url.startsWith(origin))];"""


@contextmanager
def firefox(proxy):
    options = webdriver.FirefoxOptions()
    options.binary_location, options.proxy = program("firefox-esr", "firefox"), proxy
    options.add_argument("--headless")
    options.set_preference("network.dns.disabled", True)
    options.set_preference("network.proxy.failover_direct", False)
    options.set_preference("network.proxy.allow_bypass", False)
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as driver:
        yield driver


@contextmanager
def webkit(proxy):
    options = webdriver.WebKitGTKOptions()
    options.proxy = proxy
    with subprocess.Popen([program("Xvfb"), "-displayfd", "1"], stdout=subprocess.PIPE) as screen:
        try:
            shown = {**os.environ, "DISPLAY": f":{int(screen.stdout.readline())}"}
            service = webdriver.WebKitGTKService(program("WebKitWebDriver"), env=shown)
            with webdriver.WebKitGTK(options, service) as driver:
                yield driver
        finally:
            screen.terminate()


class Player:
    def __init__(self, driver):
        self.driver = driver

    def open(self, url, width):
        self.driver.set_window_size(width, 900)
        self.driver.get(url)
        self.driver.execute_script(WATCH)

    def all(self, selector):
        return self.driver.find_elements("css selector", selector)

    def one(self, selector):
        return until(lambda: self.all(selector), 120)[0]

    def press(self, selector):
        serial = self.one(".pp-page[data-serial]").get_attribute("data-serial")
        target = self.one(selector)
        self.driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", target)
        webdriver.ActionChains(self.driver).pause(0.8).perform()  # or it is a second press
        target.click()
        self.one(f'.pp-page:not([data-serial="{serial}"])')

    def play_a_round(self):
        for pick in BID:
            self.press(f'[data-act=pick][data-arg="{pick}"]')
        while self.one(".legal, .pp-recap") and not self.all(".pp-recap"):
            self.press(".legal")
        self.one(".pp-chart svg .mark-line path")

    def check(self, picture):
        self.driver.execute_async_script(SETTLED)
        self.driver.save_screenshot(picture)
        assert self.driver.execute_script("return document.body.scrollWidth <= innerWidth")
        assert self.driver.execute_script(FAULTS) == []


@pytest.fixture(params=[firefox, webkit])
def you(request):
    with socket.socket() as dead_end:  # the proxy for every other host: it never listens
        dead_end.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{dead_end.getsockname()[1]}"
        proxy = Proxy({"httpProxy": address, "sslProxy": address, "noProxy": ["127.0.0.1"]})
        with request.param(proxy) as driver:
            yield Player(driver)


def test_a_round_is_played_on_the_dashboard_and_outlasts_a_reload(you, home, tmp_path):
    with Server("serve", "--port", "0", "--no-browser", home=home) as server:
        you.open(server.at("play"), 1280)
        you.press("[data-act=start]")
        you.play_a_round()
        you.check(tmp_path / "play.png")
        verdict = you.one(".pp-recap").text
        you.driver.refresh()
        assert you.one(".pp-recap").text == verdict


@pytest.mark.parametrize("form", ["folder", "file"])
def test_a_site_plays_a_round_with_the_coach_and_keeps_it(you, form, built, site, tmp_path):  # noqa: F811
    address = site if form == "folder" else built.file.as_uri()
    you.open(f"{address}#/play?new=1", 1280)
    you.press("[data-act=start]")
    you.press("[data-change=set_coach] [value=hints]")
    you.press("[data-act=hint]")
    you.one(".pp-hints")
    you.play_a_round()
    you.check(tmp_path / "site.png")
    verdict = you.one(".pp-recap").text
    you.driver.refresh()
    assert you.one(".pp-recap").text == verdict
    you.press("[data-act=copy_link]")
    you.driver.get(you.one("[data-copy]").get_attribute("value"))
    you.one(".pp-transport")
    assert you.one("#news").text == ""


def test_a_friend_joins_a_club_night_and_plays_a_game_of_one_round(you, home, tmp_path):
    with ClassServer(home, "--bot-pause", "0", command="club") as server:
        you.open(f"{server.root}?code={server.code}", 500)
        you.one("[name=name]").send_keys("North", webdriver.Keys.ENTER)
        you.one(".pp-page[data-serial]")
        you.driver.execute_script(WATCH)
        for action, choice in (("open_table", "seven"), ("rule", "rounds 1")):
            you.press(f"[data-act={action}][data-arg='{choice}']")
        you.press("[data-act=deal]")
        you.play_a_round()
        you.one(".sv-final")
        you.check(tmp_path / "club.png")
