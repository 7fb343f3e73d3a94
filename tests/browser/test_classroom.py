from playwright.sync_api import expect

from tests.browser.fingers import twice
from tests.classroom.phone import ClassServer
from tests.harness import until


def covers_nothing(visitor, message):
    box, bar = (visitor.page.locator(part).bounding_box() for part in (message, ".pp-bar"))
    return box["y"] + box["height"] <= bar["y"] + 1


def test_a_pupil_joins_plays_and_reconnects_by_itself_after_the_server_is_killed(visit, tmp_path):
    with ClassServer(tmp_path, "--bot-pause", "0.1") as first:
        teacher = visit(first.url)
        teacher.sees("0 pupils here")
        teacher.press("[data-arg=tables]")
        teacher.button("Seat everyone and deal")
        assert covers_nothing(teacher, ".pp-notice")
        wall = teacher.another_tab(first.root + "projector")
        wall.sees(first.code)
        assert first.key not in teacher.page.url + wall.page.url + wall.page.content()

        pupil = visit(f"{first.root}?code={first.code}", 360, 740)
        pupil.page.get_by_label("Your nickname").fill("<b>Centre</b>")
        pupil.page.get_by_role("button", name="Join").tap()
        pupil.sees("You are in!")
        wall.sees("<b>Centre</b>")

        teacher.press("[data-arg=lesson]")
        teacher.button("Lead the tutorial")
        pupil.pick("choice:4")
        wall.sees("1 of 1 have answered")
        teacher.page.get_by_label("Step", exact=True).focus()
        for clicked, key, step in ((teacher, "PageDown", 3), (wall, "PageUp", 1)):
            for _ in range(2):  # quickly, as no other control may be pressed
                clicked.page.keyboard.press(key)
            pupil.sees(f"Step {step} of")

        teacher.press("[data-arg=tables]")
        teacher.button("Seat everyone and deal")
        pupil.pick(*["cube:2"] * 7)
        pupil.page.reload()
        pupil.pick("seal")
        pupil.press(".legal")
        pupil.page.wait_for_selector(".legal")
        teacher.button("Project table 1")
        expect(wall.page.locator(".pp-chart svg")).to_have_count(1)
        assert wall.count(".sv-dock .sv-card") == 0 and pupil.fits()
        first.stop(kill=True)
    for visitor in (pupil, teacher):
        visitor.sees("Connection lost", ".pp-offline")
    assert covers_nothing(teacher, ".pp-offline")
    pupil.page.locator(".legal").first.tap()
    pupil.sees("There is no connection. That was not done", ".pp-notice")
    assert pupil.count(".sv-hand [data-fly]") == 9
    with ClassServer(tmp_path, "--bot-pause", "0.1", port=first.port):
        expect(pupil.page.locator(".pp-offline")).to_be_hidden()
        expect(pupil.page.locator(".sv-hand .sv-card")).to_have_count(9)
        pupil.press(".legal")
        pupil.page.wait_for_selector(".legal")  # the table now stands still
        played = pupil.count(".sv-slot .sv-card")
        assert played >= 8
        expect(wall.page.locator(".sv-slot .sv-card")).to_have_count(played)
        expect(teacher.page.locator(".pp-offline")).to_be_hidden()
        teacher.sees("<b>Centre</b>")
        teacher.press("[data-act=tab][data-arg=results]")
        twice(teacher, "role=button[name='Delete the class']", "mouse", 500)
        assert teacher.count("[data-act=confirm][data-arg=erase]") == 0
        pupil.sees("<b>Centre</b>")


def test_three_friends_play_a_round_at_a_club_night(visit, tmp_path):
    with ClassServer(tmp_path, "--bot-pause", "0", command="club") as server:
        host = visit(server.url)
        host.sees(server.code)
        phones = [visit(f"{server.root}?code={server.code}", 390, 800) for _ in range(3)]
        for phone, name in zip(phones, ("North", "East", "South"), strict=True):
            phone.page.get_by_label("Your nickname").fill(name)
            phone.page.get_by_role("button", name="Join", exact=True).tap()
            phone.sees("Open a table")
        north, *others = phones
        for action, choice in (("open_table", "seven"), ("seats", 3), ("rule", "rounds 1")):
            north.press(f"[data-act={action}][data-arg='{choice}']")
        for phone in others:
            phone.button("Sit down")
        north.button("Deal")
        for phone in phones:
            phone.pick(*["cube:2"] * 7, "seal")
        for _ in range(30):
            due = until(lambda: [p for p in phones if p.count(".legal") or p.count(".sv-final")])
            if due[0].count(".sv-final"):
                break
            due[0].press(".legal")
        expect(north.page.locator(".pp-chart svg")).to_have_count(1)
        host.sees("Won by")
        expect(host.page.locator(".pp-standings li")).to_have_count(3)
        north.page.locator(".pp-chart").scroll_into_view_if_needed()
        expect(north.page.locator("[data-act=rematch]")).to_be_in_viewport()
        for phone in phones:
            phone.button("Rematch")
        expect(north.page.locator(".sv-hand .sv-card")).to_have_count(10)
        assert all(phone.fits() for phone in phones) and server.kernels() == []
        assert len(list((tmp_path / "games").glob("played-*.json"))) == 1
