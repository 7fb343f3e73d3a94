import threading
from concurrent.futures import wait
from dataclasses import replace

from prophecies.games.seven.coach import advice
from prophecies.server.classroom.coaching import CoachQueue, Reviewer
from tests.classroom.phone import ClassServer, Phone
from tests.classroom.test_pages import Class, pupils
from tests.harness import until

ONE_ROUND = {"size": "3", "option:rounds": "1"}


def test_hints_go_first_and_in_the_order_asked():
    queue, gate, done = CoachQueue(), threading.Event(), []
    queue.submit(gate.wait)
    last = queue.when_idle(lambda: done.append("review"))
    asked = [queue.submit(done.append, number) for number in range(4)]
    failed = queue.submit(int, "x")
    asked[1].cancel()
    gate.set()
    last.result(30)
    assert done == [0, 2, 3, "review"] and isinstance(failed.exception(), ValueError)


def test_those_who_share_a_view_are_answered_together():
    queue, gate, done = CoachQueue(), threading.Event(), []
    queue.submit(gate.wait)
    jobs = [queue.submit(done.append, view) for view in "abcab"]
    gate.set()
    assert not wait(jobs, 30).not_done and "".join(done) == "aabbc"


def test_a_shared_view_is_thought_about_once_and_before_the_game_ends(
    home, teacher_page, monkeypatch
):
    asked, advise = [], advice.advise
    monkeypatch.setattr(advice, "advise", lambda *given: asked.append(given) or advise(*given))
    server, queue = Class(home, pupils(6)), CoachQueue()
    reviewer = Reviewer(server.room, queue)
    teacher_page().click("tab", "tables").click("seat", **ONE_ROUND)

    def think():
        reviewer.step()
        queue.when_idle(int).result(240)

    assert len(server.settle()) == 2
    think()
    assert [view.seat for view, *_ in asked] == [0, 1, 2]
    server.play_out(until=lambda table: len(table.game.look(0).tricks) == 6)
    think()
    server.play_out()
    before = len(asked)
    think()
    reviewer.step()
    assert all(len(server.room.store.reviews(table)) == 3 for table in server.room.tables)
    assert before > 6 and all(len(view.tricks) >= 6 for view, *_ in asked[before:])


def test_a_failing_coach_stops_no_game_and_the_teacher_is_told(home, teacher_page, monkeypatch):
    def broken(*arguments):
        raise EOFError

    monkeypatch.setattr("prophecies.games.seven.coach.race.tally", broken)
    server = Class(home, pupils(1))
    reviewer = Reviewer(server.room, CoachQueue())
    teacher = teacher_page().click("tab", "tables").click("seat", bot="expert", **ONE_ROUND)
    server.play_out()
    until(lambda: reviewer.step() or "The coach has failed (EOFError)" in teacher.act("tick").text)
    assert all(table.game.finished for table in server.room.tables.values())
    Reviewer(server.room, CoachQueue()).step()  # a restart
    assert "has failed" not in teacher.act("tick").text


def test_a_phone_is_sent_its_hint_without_asking_again(home, teacher_page):
    with ClassServer(home) as server:
        phone = Phone.join(server, "North")
        room = teacher_page().click("tab", "tables").click("seat", **ONE_ROUND).page.room
        phone.wait(phone.due)
        room.change(replace(room.settings, hints=True))
        phone.wait(lambda: 'data-act="hint"' in phone.frame["html"], 240)
        assert not phone.frame["tick"] and not any('"tick": [' in raw for _, raw in phone.traffic)
