from contextlib import closing

from playwright.sync_api import expect

from tests.classroom.phone import ClassServer
from tests.classroom.relay import Relay
from tests.harness import until


def test_a_pupil_plays_on_slow_wifi_and_comes_back_after_an_outage(visit, tmp_path):
    with (
        ClassServer(tmp_path, "--bot-pause", "0") as server,
        closing(Relay(server.port, rate=30_000, delay=0.3)) as wifi,
    ):
        pupil = visit(f"{wifi.root}?code={server.code}", 390, 800)
        pupil.page.get_by_label("Your nickname").fill("North")
        pupil.page.get_by_role("button", name="Join").tap()
        pupil.sees("You are in!")
        server.teacher().click("tab", "tables").click("seat", size="3")
        pupil.pick(*["cube:2"] * 7, "seal")
        pupil.press(".legal")
        chart, banner = pupil.page.locator(".pp-chart svg"), pupil.page.locator(".pp-offline")
        expect(chart).to_have_count(1, timeout=120_000)
        assert wifi.asked("/class/socket") == 1 and wifi.received < 400_000

        # A browser delays websockets after failed handshakes, so none may be tried in vain.
        wifi.set_down(True)
        pupil.sees("Connection lost", ".pp-offline")
        until(lambda: wifi.asked("/alive") >= 2)
        wifi.set_down(False)
        expect(banner).to_be_hidden()
        assert wifi.asked("/class/socket") == 2
        pupil.press(".legal")

        pupil.page.reload()
        expect(chart).to_have_count(1)
        assert wifi.asked("/charts/vega.js") == 1
