"""The site in Chromium. Python takes seconds to start there, so each test goes a long way."""

import shutil
from dataclasses import replace
from itertools import islice

from playwright.sync_api import expect

import prophecies
from prophecies import bundled, catalog, cli
from prophecies.core.languages import speaking
from prophecies.files import links
from prophecies.lessons.library import tutorial_of
from prophecies.records import storage
from prophecies.site import shell
from tests.answers import taps
from tests.harness import until
from tests.made import SHEETS, bot_game
from tests.site.hosting import static_host

CLAIMED = "navigator.serviceWorker.controller"
UPDATE = """async () => {
  const service = await navigator.serviceWorker.ready;
  await service.update();
  const next = service.installing;
  while (!["activated", "redundant"].includes(next.state)) await new Promise((go) => (next.onstatechange = go));
  return next.state;
}"""  # noqa: E501
LANGUAGES_KEPT = """async () => {
  const kept = await (await caches.open((await caches.keys())[0])).keys();
  return kept.filter(({ url }) => url.includes("language-")).length;
}"""
FULL = """const put = IDBObjectStore.prototype.put;
IDBObjectStore.prototype.put = function (file) {
  const request = put.call(this, file);
  if (!window.hasRoom) request.onsuccess = () => this.transaction.abort();
  return request;
};"""


def go(you, address):
    with you.answered():
        you.page.evaluate("address => (location.hash = address)", f"#/{address}")
    assert you.page.inner_text(".pp-notices") == "" and you.fits(), address


def moves(you):
    return you.page.inner_text("[data-board]")


def test_a_phone_learns_plays_and_replays_and_goes_on_with_no_network(built, visit, tmp_path):
    with static_host(built.folder.parents[1]) as host:
        you = visit(f"{host.url}class%207/games/", 390, 800)
        assert you.count("#front h1") and not you.count("text=Club night")
        you.page.get_by_role("link", name="a worksheet").tap()
        you.button("Skip")
        you.page.wait_for_function(CLAIMED)
    # From here on the host is gone.
    for kind in catalog.GAMES:
        for section in ("learn", "rules", "replay"):
            go(you, f"{section}?kind={kind}")
        go(you, f"play?kind={kind}&new=1")
        you.press("[data-act=start]")
        you.page.wait_for_selector("[data-act=pick]")
    go(you, "learn?puzzle=1")

    go(you, "replay?kind=seven")
    you.upload("upload", next(SHEETS.rglob("*.ods")))
    you.sees("ODS files cannot be read here")
    you.upload("upload", bundled.SAMPLE_GAMES / "score-sheet.csv")
    you.page.wait_for_selector(".pp-chart svg")
    assert not you.count("[data-act=ask_this]")
    expected = prophecies.load(bundled.SAMPLE_GAMES / "score-sheet.csv").result()
    workbook = you.download("XLSX", tmp_path)
    assert prophecies.load(workbook).result() == expected
    assert "vegaEmbed" in you.download("Share as one web page", tmp_path).read_text("utf-8")
    go(you, "replay")
    you.upload("upload", workbook)
    you.sees("You have this game already")
    go(you, "replay")
    (record := tmp_path / "game.json").write_bytes(storage.dumps(replace(bot_game(), title="Ours")))
    you.upload("upload", record)
    assert you.download("Record", tmp_path).read_bytes() == record.read_bytes()

    go(you, "replay?enter=1")
    you.button("Begin")
    you.pick(*islice(taps((SHEETS / "clean/joint-finish.csv").read_text()), 3))
    entered = you.page.inner_text("#screen main")
    you.page.reload()
    expect(you.page.locator("#screen main")).to_have_text(entered, use_inner_text=True)
    go(you, "learn?lesson=worksheet")
    you.sees("Step 2 of")
    you.page.locator(".pp-brand").tap()
    expect(you.page.locator("#front h1")).to_be_visible()
    assert not you.page.inner_text("#news")


def test_a_language_is_fetched_when_it_is_chosen_and_then_needs_no_network(built, visit):
    def choose(code):
        you.page.locator(".pp-languages > summary").click()
        you.page.locator(f".pp-languages a[lang={code}]").click()

    def is_at_step_2(code):
        expect(you.page.locator("html")).to_have_attribute("lang", code)
        you.sees(tutorial_of("seven", code).steps[1].title, "#screen main")

    def fetched():
        return {path.split("language-")[1][:2] for path, _ in host.sent if "language-" in path}

    with static_host(built.folder) as host:
        you = visit(f"{host.url}#/learn?lang=ja&step=2")
        is_at_step_2("ja")
        you.page.wait_for_function(CLAIMED)
        assert fetched() == {"ja"} and "lang=" not in you.page.url
        choose("de")
        is_at_step_2("de")
        until(lambda: you.page.evaluate(LANGUAGES_KEPT) == 2)
        assert fetched() == {"ja", "de"}
    choose("es")
    expect(you.page.locator("#unspoken")).to_be_visible()
    you.page.reload()
    is_at_step_2("de")
    you.page.locator(".pp-brand").click()
    choose("ja")
    you.page.go_back()
    is_at_step_2("ja")
    assert not you.page.inner_text("#news")


def test_the_plain_page_is_in_the_language_asked_for_or_chosen_or_the_browsers(site, browser):
    with browser.new_context(locale="es-MX") as context:
        context.add_init_script("delete window.DecompressionStream")
        page = context.new_page()
        for query, code in (("?lang=xx", "es"), ("?lang=ja", "ja"), ("", "ja")):
            page.goto(site + query)
            with speaking(code):
                expect(page.locator("#unfit")).to_have_text(str(shell._LINES["unfit"]))
            assert page.get_attribute("html", "lang") == code
            assert page.get_attribute("#front .pp-languages", "lang") == code


def test_two_tabs_lose_nothing_and_an_update_is_taken_whole_or_not_at_all(built, visit, tmp_path):
    folder, newer = shutil.copytree(built.folder, tmp_path / "site"), tmp_path / "newer"
    with static_host(folder) as host:
        one = visit(f"{host.url}#/replay?sample=joint-finish&step=9")
        two = one.another_tab(one.page.url)
        for tab, words in ((one, "From one."), (two, "From two, with $x^2$.")):
            tab.button("Comment")
            tab.page.fill("textarea", words)
        # Both save in the same instant.
        press = "document.querySelector('[data-act=comment]').click()"
        two.page.evaluate(f"() => {{ new BroadcastChannel('go').onmessage = () => {press} }}")
        with one.answered(), two.answered():
            one.page.evaluate(f"() => {{ new BroadcastChannel('go').postMessage(0); {press} }}")

        go(one, "play?new=1")
        one.press("[data-act=start]")
        one.choose("Bots' pace", "Fast")
        expect(one.page.get_by_text("bid sealed")).to_have_count(3)
        go(two, one.page.url.partition("#/")[2])
        for tab, place in ((one, 0), (two, 1)):
            for _ in range(7):
                tab.press(f".sv-drop >> nth={place}")
        one.page.reload()  # which keeps the cubes
        expect(one.page.locator(".pp-page")).to_have_attribute("data-serial", "1", timeout=60_000)
        one.pick("seal")
        two.pick("seal")
        two.sees("changed in another tab")

        one.page.wait_for_function(CLAIMED)
        assert cli.main(["site", str(newer)]) == 0  # this one has no lesson
        for name in ("index.html", "service.js"):
            shutil.copy(newer / name, folder)
        assert one.page.evaluate(UPDATE) == "redundant"
        kept = "fetch('./').then((answer) => answer.text())"
        assert one.page.evaluate(kept) == (built.folder / "index.html").read_text("utf-8")
        late = one.context.new_page()  # its Python never starts
        late.add_init_script("window.Worker = class { postMessage() {} }")
        late.goto(host.url)
        shutil.copytree(newer, folder, dirs_exist_ok=True)
        assert one.page.evaluate(UPDATE) == "activated"
        expect(late.locator("#newer")).to_be_visible()
        late.close()
        expect(two.page.locator("#newer")).to_be_visible()
    two.page.close()
    one.page.wait_for_selector(".legal")
    card = one.page.get_attribute(".legal", "data-arg")
    one.page.evaluate("() => { document.querySelector('.legal').click(); location.reload(); }")
    one.page.wait_for_selector("#front")
    assert not one.count("text=a worksheet")
    game = prophecies.load(one.download("Download", tmp_path))
    view = game.view(0)
    assert tuple(view.bids[0]) == (7, 0, 0, 0)
    assert list(map(str, view.round.played(0))) in ([], [card])  # all of that move, or none
    go(one, "replay?sample=joint-finish&step=9")
    one.sees("From one.")
    one.sees("From two")
    assert one.count(".pp-comment math")


def test_one_file_opens_a_link_from_a_disk_and_says_when_nothing_is_kept(built, visit):
    you = visit("about:blank")
    you.context.add_init_script(FULL)
    you.page.goto(f"{built.file.as_uri()}#/replay?link={links.packed(bot_game())}&step=12&as=1")
    expect(you.page.locator("#unkept")).to_be_visible()
    you.button("Copy a link")
    board, link = moves(you), you.page.get_by_label("Link").input_value()
    you.sees("The link is")
    go(you, link.removeprefix(f"{built.file.as_uri()}#/"))
    assert moves(you) == board
    you.button("Comment")
    you.page.fill("textarea", "Kept late.")
    you.button("Save comment")
    expect(you.page.locator("#unkept")).to_be_visible()
    you.page.evaluate("window.hasRoom = true")
    you.key("ArrowLeft")
    expect(you.page.locator("#unkept")).to_be_hidden()
    you.page.reload()
    you.key("ArrowRight")
    you.sees("Kept late.")


def test_a_browser_that_cannot_start_says_why(site, browser):
    def said(prepare=lambda page: None, **settings):
        with browser.new_context(**settings) as context:
            prepare(page := context.new_page())
            page.goto(site)
            line = page.wait_for_selector("#news p:visible").get_attribute("id")
            assert page.is_visible("#front h1") and not page.is_visible("#starting")
            return line

    assert said(java_script_enabled=False) == "unfit"
    assert said(lambda page: page.add_init_script("delete window.DecompressionStream")) == "unfit"
    assert said(lambda page: page.route("**/*.wasm-*", lambda route: route.abort())) == "unloaded"
