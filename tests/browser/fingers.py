"""Raw presses, stamped with their times so that a busy machine cannot stretch a gap."""

import time

from playwright.sync_api import expect

GAPS = (50, 300, 700)
_GUARD_SECONDS = 0.85
_KEYS = {"Enter": (13, "\r"), " ": (32, " "), "ArrowRight": (39, "")}


def _events(way, spot, is_held):
    if way == "mouse":
        click = {**spot, "button": "left", "clickCount": 1}
        return [("Mouse", {"type": kind, **click}) for kind in ("mousePressed", "mouseReleased")]
    if way == "touch":
        start = {"type": "touchStart", "touchPoints": [spot]}
        return [("Touch", start), ("Touch", {"type": "touchEnd", "touchPoints": []})]
    code, text = _KEYS.get(way) or (ord(way.upper()), way)
    key = {"key": way, "windowsVirtualKeyCode": code}
    down = ("Key", {"type": "keyDown", "text": text, "autoRepeat": is_held, **key})
    return [down, ("Key", {"type": "keyUp", **key})]


def presses(you, selector, way, gaps, counted, held=False, outwait=False):
    """Press by "mouse", "touch" or a key, and again after each gap. `counted` must reach Python.

    Then another key ends the guard against a second press, unless it is to run out by itself.
    """
    page, target = you.page, you.page.locator(selector).first
    target.focus()
    target.scroll_into_view_if_needed()
    box, shown = target.bounding_box(), page.locator(".pp-page").first
    serial = int(shown.get_attribute("data-serial"))
    browser, when = page.context.new_cdp_session(page), time.time()
    for number, gap in enumerate((0, *gaps)):
        when += gap / 1000
        if gap >= GAPS[1]:  # on an idle machine, the first press has had its answer by then
            expect(shown).not_to_have_attribute("data-serial", str(serial))
        time.sleep(max(0, when - time.time()))
        slip = 3 * (number % 2)  # no finger falls twice on one pixel
        spot = {"x": box["x"] + box["width"] / 2 + slip, "y": box["y"] + box["height"] / 2}
        events = _events(way, spot, held and number > 0)
        for device, event in events[:1] if held and number < len(gaps) else events:
            browser.send(f"Input.dispatch{device}Event", {**event, "timestamp": when})
    browser.detach()
    time.sleep(0.2)  # for the answer to a press that should not have counted
    if outwait:
        is_prolonged = page.locator(".pp-cover, .danger").count()  # by each press there
        since = when if is_prolonged else when - sum(gaps) / 1000
        time.sleep(max(0, since + _GUARD_SECONDS - time.time()))
    else:
        page.keyboard.press("Pause")
    expect(shown).to_have_attribute("data-serial", str(serial + counted))


def twice(you, selector, way, gap, outwait=False):
    presses(you, selector, way, [gap], counted=1, outwait=outwait)


def hold(you, selector, key, counted=1):
    presses(you, selector, key, [500, *[100] * 6], counted, held=True)
