import re

from prophecies.live.model import roster
from tests.classroom.test_pages import Class, pupils

CHOSEN = {"target": 10, "rounds": 1, "open_hands": 1}


def test_house_rules_hold_at_every_table_and_outlast_a_restart(home, teacher_page):
    server = Class(home, pupils(4))
    fields = {f"option:{name}": str(value) for name, value in CHOSEN.items()}
    teacher_page().click("tab", "tables").click("seat", **fields)
    server.settle()

    server = Class(home, ["Late"])
    roster.admit(server.room, 5)
    assert [table.record.options for table in server.settle()] == [CHOSEN, CHOSEN]
    phone = server.phone(1)
    assert "House rules: 10 points to win, one round, open hands." in phone.text
    assert phone.sent.count("Hand of ") == 3
    form = teacher_page().click("tab", "tables").frame["html"]
    house = re.search("<fieldset.*</fieldset>", form)[0]
    assert re.findall(r'value="(\w+)" selected', house) == ["10", "1", "1"]
    server.play_out()
    assert [len(table.game.look(0).rounds) for table in server.settle()] == [1, 1]
