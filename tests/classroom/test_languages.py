from tests.classroom.phone import ClassServer, Phone, cookie_of, request


def speaks(screen, code):
    screen.wait(lambda: screen.frame["language"] == code, 10)


def test_each_phone_has_its_own_language_and_the_wall_the_teachers(home):
    with ClassServer(home) as server:
        german = {"Accept-Language": "zz, de-AT;q=0.8"}
        assert '<html lang="de">' in request(server.port, "/", **german).text
        chosen = cookie_of(request(server.port, "/?lang=ja", **german))
        refused = request(server.port, "/", {"code": "WRONG", "name": "N"}, chosen, **german)
        assert refused.status == 403 and '<html lang="ja">' in refused.text

        wall, teacher = server.teacher(page="projector"), server.teacher()
        north, east, south = (Phone.join(server, name) for name in ("North", "East", "South"))
        north = Phone(server.port, "North", f"{north.cookie}; {chosen}")
        east.act("speak", "es")
        teacher.act("speak", "de")
        speaks(wall, "de")
        teacher.click("tab", "tables").click("seat")
        for phone, code, first in ((north, "ja", "1位"), (east, "es", "1.º"), (south, "en", "1st")):
            phone.sees(first)
            assert phone.frame["language"] == code
        assert wall.again().frame["language"] == "de"
        Phone(server.port, "teach", f"{teacher.cookie}; {chosen}", teacher.path)
        speaks(wall, "ja")
