import threading
import time
from concurrent.futures import wait
from contextlib import suppress

import psutil

from prophecies.games.seven.coach import advice
from prophecies.live.server.coach_queue import CoachQueue
from tests.classroom.phone import ClassServer, Phone
from tests.classroom.test_pages import Class, coach_here, pupils, reviewer_of
from tests.harness import until

ONE_ROUND = {"size": "3", "option:rounds": "1"}


def test_hints_go_first_and_in_the_order_asked():
    queue, gate, done = CoachQueue(coach_here(1)), threading.Event(), []
    queue.submit(gate.wait)
    last = queue.when_idle(lambda: done.append("review"))
    asked = [queue.submit(done.append, number) for number in range(4)]
    failed = queue.submit(int, "x")
    asked[1].cancel()
    gate.set()
    last.result(30)
    assert done == [0, 2, 3, "review"] and isinstance(failed.exception(), ValueError)


def test_a_hint_does_not_wait_for_spare_work_that_has_begun():
    queue, begun, gate, done = CoachQueue(coach_here()), threading.Event(), threading.Event(), []
    queue.when_idle(lambda: begun.set() or gate.wait())
    begun.wait(30)
    last = queue.when_idle(lambda: done.append("review"))
    queue.when_idle(lambda: done.append("next deal"), first=True)
    queue.submit(done.append, "hint").result(30)
    gate.set()
    last.result(30)
    assert done == ["hint", "next deal", "review"]


def test_those_who_share_a_view_are_answered_together():
    queue, gate, done = CoachQueue(coach_here(1)), threading.Event(), []
    queue.submit(gate.wait)
    jobs = [queue.submit(done.append, view) for view in "abcab"]
    gate.set()
    assert not wait(jobs, 30).not_done and "".join(done) == "aabbc"


def test_a_second_question_is_taken_at_once_unless_it_has_the_first_ones_view():
    queue, gate, done = CoachQueue(coach_here()), threading.Event(), []
    queue.submit(lambda view: gate.wait() and done.append("first"), "a")
    same, left = queue.submit(done.append, "a"), queue.submit(done.append, "a")
    left.cancel()
    queue.submit(done.append, "b").result(30)
    gate.set()
    same.result(30)
    assert done == ["b", "first", "a"]


def test_a_shared_view_is_thought_about_once_and_before_the_game_ends(
    home, teacher_page, monkeypatch
):
    asked, advise = [], advice.advise
    monkeypatch.setattr(advice, "advise", lambda *given: asked.append(given) or advise(*given))
    server, queue = Class(home, pupils(6)), CoachQueue(coach_here())
    reviewer = reviewer_of(server.room, queue)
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
    late = [view for view, *_ in asked[before:] if not view.bidding]  # bids are for the next game
    assert before > 6 and all(len(view.tricks) >= 6 for view in late)
    assert len(asked) - before - len(late) <= 4 + 3 + 3


def test_with_hints_on_each_deal_is_thought_about_before_it_comes(home, teacher_page, monkeypatch):
    asked = []
    monkeypatch.setattr(advice, "advise", lambda *given: asked.append(given))
    monkeypatch.setattr(advice, "chances", lambda *given: None)
    server, queue = Class(home, pupils(6)), CoachQueue(coach_here())
    reviewer, teacher = reviewer_of(server.room, queue), teacher_page().click("tab", "tables")

    def think():
        asked.clear()
        server.room.refresh()
        reviewer.step()
        queue.when_idle(int).result(240)
        return {view.hand: kept for view, _, kept in asked if view.bidding}

    assert len(think()) == 3 + 4
    teacher.click("toggle_hints").click("seat", size="3")
    table, _ = server.settle()
    first, foreseen = {table.game.look(seat).hand for seat in range(3)}, think()
    assert len(foreseen) == 3 and not first & foreseen.keys()
    assert all(list(view.hands) == [view.seat] for view, *_ in asked)
    server.play_out(until=lambda table: len(table.game.look(0).rounds) == 2)
    played_out = think()
    assert all(played_out[hand] is foreseen[hand] for hand in foreseen)
    seed = table.seed
    teacher.click("confirm", "seat").click("seat", size="3")
    assert seed not in {table.seed for table in server.settle()}


def test_a_failing_coach_stops_no_game_and_the_teacher_is_told(home, teacher_page, monkeypatch):
    def broken(*arguments):
        raise EOFError

    monkeypatch.setattr("prophecies.games.seven.coach.race.tally", broken)
    server = Class(home, pupils(1))
    teacher = teacher_page().click("tab", "tables").click("seat", bot="expert", **ONE_ROUND)
    reviewer = reviewer_of(teacher.page.room)
    server.play_out()
    until(lambda: reviewer.step() or "The coach has failed (EOFError)" in teacher.act("tick").text)
    assert all(table.game.finished for table in server.room.tables.values())
    reviewer_of(teacher.page.room)  # a restart; its first step would fail anew
    assert "has failed" not in teacher.act("tick").text


def test_a_phone_is_sent_its_hint_by_another_process_which_ends_with_the_server(home):
    with ClassServer(home) as server:
        phone, process = Phone.join(server, "North"), psutil.Process(server.process.pid)
        teacher = server.teacher().click("tab", "tables").click("seat", **ONE_ROUND)
        phone.wait(phone.due)
        (first,) = (child for child in process.children() if "coach" in child.cmdline()[-1])
        first.kill()  # as for want of memory
        teacher.click("toggle_hints")
        phone.wait(lambda: 'data-act="hint"' in phone.frame["html"], 240)
        assert not phone.frame["tick"] and not any('"tick": [' in raw for _, raw in phone.traffic)
        if hasattr(process, "memory_maps"):
            assert not any("numba" in each.path for each in process.memory_maps())
        children = process.children(recursive=True)
        server.process.kill()
        assert children and until(lambda: all(map(has_ended, children)))


def has_ended(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


def test_a_class_with_many_questions_holds_up_neither_the_hints_nor_the_reviews_of_another():
    coach, gate, done = coach_here(1), threading.Event(), []
    busy, quiet, over = (CoachQueue(coach) for _ in range(3))

    def think(what):
        time.sleep(0.005)
        if what == 13:  # a busy machine may be slow to wake the thread for spare work
            until(lambda: "review" in done)
        done.append(what)

    busy.submit(gate.wait)
    jobs = [busy.submit(think, number) for number in range(30)]
    jobs += [quiet.submit(think, "hint"), over.when_idle(lambda: think("review"))]
    gate.set()
    assert not wait(jobs, 30).not_done
    assert max(done.index("hint"), done.index("review")) < 15
