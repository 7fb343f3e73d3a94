"""Whatever a pupil's bot does, the game goes on, and the pupil is told where and why."""

from contextlib import closing
from random import Random

import psutil
import pytest

import prophecies
from prophecies import PropheciesError, lab
from prophecies.api.game import record_of
from prophecies.core.errors import IllegalMove
from prophecies.games.seven.bots.scripting import SCRIPTING
from prophecies.pupil_bots import process
from prophecies.pupil_bots.faults import STRIKES
from tests.lab.running import alive, until

PATIENT = 60  # seconds a move, so that a busy machine causes no fault


def to_play():
    """A game in which a card is due, and the seat holds cards that it may not play."""
    game = prophecies.new_game(4, seed=1)
    while game.view().bidding:
        game.play((2, 2, 2, 1))
    assert 1 < len(game.view().legal) < len(game.view().hand)
    return game


def against_random(path, games=4, **more):
    settings = {"jobs": 1, "seconds": PATIENT, "progress": False, **more}
    return lab.tournament([path, "random", "random", "random"], games, **settings)


@pytest.mark.parametrize(
    ("body", "words", "line"),
    [
        ("x = 1\nreturn x / 0", "raised ZeroDivisionError: division by zero", 3),
        ("return play(view)", "raised RecursionError", 2),
        ("return random.choice([])", "raised IndexError", 2),
        ("raise KeyboardInterrupt", "raised KeyboardInterrupt", 2),
        ("raise ValueError('\\ud800' + 'x' * 10**6)", "raised ValueError: ?xxx", 2),
        ("return input()", "raised EOFError", 2),
        ("sys.exit(3)", "called exit()", 2),
        ("x = 1\nos._exit(0)", "ended its own process", 3),
        ("import ctypes\nctypes.string_at(0)", "ended its own process", 3),
        ("x = []\nwhile True: x.append(bytes(10**8))", "used more than 1 GB", 3),
        ("if view:\n    return None\nreturn 1", "returned None from play()", 3),
        ("return next(c for c in view.hand if c not in view.legal)", "must play it", 2),
    ],
)
def test_a_fault_costs_one_random_move_and_names_the_line(bot, body, words, line):
    game = to_play()
    with closing(lab.FileBot(bot("pupil", body), seconds=PATIENT)) as pupil:
        for _ in range(2):
            assert pupil(game.view(), game.moves(), Random(0)) in game.moves()
    assert pupil.faults[0] == pupil.faults[1]
    assert words in pupil.faults[0]
    assert pupil.faults[0].endswith(f"Line {line}: {body.splitlines()[line - 2].strip()}")
    assert len(pupil.faults[0].encode()) < 600


@pytest.mark.parametrize("loop", ["while True: pass", "time.sleep(999)", "sum(range(10**15))"])
def test_a_bot_that_keeps_hanging_is_benched(bot, loop):
    board = against_random(bot("pupil", loop, after="del bid; bid = play"), seconds=0.25)
    pupil = board.result()["bots"][0]
    assert pupil["benched"]
    assert pupil["faults"] > 4 * 8
    assert sum(fault.count for fault in board.faults) == STRIKES
    assert f"pupil took more than 0.25 s. Line 2: {loop}" in [f.message for f in board.faults]


def test_a_bot_that_ignores_being_stopped_is_ended(bot):
    deaf = "import signal; signal.signal(signal.SIGTERM, signal.SIG_IGN)"
    game, before = to_play(), psutil.Process().children(recursive=True)
    with closing(lab.FileBot(bot("pupil", "time.sleep(999)", deaf), seconds=0.1)) as pupil:
        pupil.check()
        own = set(psutil.Process().children(recursive=True)) - set(before)
        assert pupil(game.view(), game.moves(), Random(0)) in game.moves()
        assert own
        until(lambda: not any(map(alive, own)))


def test_memory_is_watched_where_the_system_sets_no_limit(bot, monkeypatch):
    monkeypatch.setattr(process, "MEMORY", 2**28)
    # Shared memory is outside the system's limit, as all memory is on some systems.
    body = "import mmap; m = mmap.mmap(-1, 2**29)\nfor n in range(0, 2**29, 4096): m[n] = 1"
    game = to_play()
    with closing(lab.FileBot(bot("pupil", body + "\ntime.sleep(999)"), seconds=PATIENT)) as pupil:
        pupil(game.view(), game.moves(), Random(0))
    assert "of memory" in pupil.faults[0]


@pytest.mark.parametrize(
    ("after", "words"),
    [
        ("def broken(:", "raised SyntaxError"),
        ("import no_such_module", "raised ModuleNotFoundError"),
        ("os._exit(1)", "ended its own process"),
    ],
)
def test_a_bot_that_cannot_start_is_benched_at_once(bot, after, words):
    board = against_random(bot("pupil", after=after))
    [fault] = board.faults
    assert (fault.count, fault.line) == (1, 6)
    assert f"could not start: it {words}" in fault.message
    assert board.result()["bots"][0]["benched"]
    with pytest.raises(PropheciesError, match=words):
        lab.FileBot(bot("pupil", after=after)).check()


def test_a_bot_that_never_finishes_loading_is_benched(bot, monkeypatch):
    monkeypatch.setattr(process, "START_SECONDS", 0.5)
    [fault] = against_random(bot("pupil", after="time.sleep(999)"), seconds=0.1).faults
    assert "could not start: it took more than 0.5 s" in fault.message


def test_starting_up_is_not_counted_against_a_move(bot):
    game = to_play()
    with closing(lab.FileBot(bot("pupil", after="time.sleep(1.2)"), seconds=1)) as pupil:
        assert pupil(game.view(), game.moves(), Random(0)) == game.moves()[0]
    assert pupil.faults == []


def test_a_missing_function_is_named(bot):
    [fault] = against_random(bot("pupil", after="del bid")).faults
    assert fault.message == "pupil has no function bid(view)."


def test_the_position_of_a_fault_opens_in_replay(bot, tmp_path):
    board = against_random(bot("pupil", "return view.legal[len(view.tricks) // 3 * 99]"))
    board.save(tmp_path / "report")
    [path] = (tmp_path / "report").glob("fault-*.json")
    game = prophecies.load(path)
    assert [game.players[seat] for seat in game.awaited] == ["pupil"]
    assert len(game.view().tricks) == 3
    assert game.view() == board.faults[0].position.view
    assert "IndexError" in game.position().comment
    assert prophecies.replay(path)


def test_prints_become_comments_and_reach_no_stream(bot, capfd):
    body = "print('held', len(view.hand)); os.write(1, b'{}\\n'); os.write(2, b'x')\n"
    path = bot("pupil", body + "return view.legal[0]", after="print('x' * 10**6)")
    game = lab.play_game([path, "easy", "easy"], seed=1, seconds=PATIENT)
    assert game.finished
    assert "pupil printed: held 10" in [event.notes.comment for event in record_of(game).events]
    assert capfd.readouterr() == ("", "")


def test_a_bot_s_process_holds_no_other_hand(bot):
    body = """import gc
now = view.round
seen = {*view.hand, *(card for seat in range(view.players) for card in now.played(seat))}
from prophecies.games.seven.engine.cards import _NOTATION  # a deck for reading, dealt to nobody
held = [card for card in gc.get_objects() if type(card) is type(view.hand[0])]
held = {card for card in held if card is not _NOTATION[str(card)]}
assert now.number > 1 or len(view.tricks) > 1 or seen == held, held - seen
assert list(view.hands) == [view.seat]
return view.legal[0]"""
    assert against_random(bot("pupil", body), games=2).faults == []


@pytest.mark.parametrize("forks", [True, False])
def test_each_game_meets_the_bot_as_it_was_loaded(bot, monkeypatch, forks):
    monkeypatch.setattr(process, "FORKS", forks)
    body = "seats.add(view.seat)\nassert len(seats) == 1\nreturn view.legal[0]"
    assert against_random(bot("pupil", body, after="seats = set()"), games=3).faults == []


def test_a_bot_imports_its_neighbours_but_they_hide_no_library(bot):
    folder = bot("_helper", after="def first(cards): return cards[0]").parent
    (folder / "statistics.py").write_text("1 / 0")
    path = bot("pupil", "return first(view.legal)", "import statistics; from _helper import first")
    assert against_random(path, games=1).faults == []


def test_functions_play_as_a_file_does_and_faults_name_their_line(bot):
    def bid(view):
        return (2, 2, 2, 1)

    def play(view):
        return view.legal[0]

    def slip(view):
        return view.legal[99]

    of_file = against_random(bot("mine")).result()
    assert against_random(lab.make_bot("mine", bid=bid, play=play)).result() == of_file
    with pytest.warns(UserWarning, match=r"IndexError.*return view.legal\[99\]"):
        lab.play_game([lab.make_bot("mine", bid=bid, play=slip), "easy", "easy", "easy"], seed=0)


def test_answers_are_read_generously_but_never_guessed():
    import numpy

    view = prophecies.new_game(4, seed=1).view()
    for answer in [(2, 2, 2, 1), [2, 2, 2, 1], "2 2 2 1", numpy.array([2, 2, 2, 1])]:
        assert str(SCRIPTING.read(view, answer)) == "2 2 2 1"
    endless = iter(lambda: 1, 0)
    for answer in [
        None,
        7,
        "R7",
        (2, 2, 3),
        (8, -1, 0, 0),
        (2.5, 1.5, 2, 1),
        {0, 1, 2, 4},
        endless,
    ]:
        with pytest.raises(IllegalMove):
            SCRIPTING.read(view, answer)
    view = to_play().view()
    card = view.legal[0]
    for answer in [card, str(card), (str(card.suit), card.number)]:
        assert SCRIPTING.read(view, answer) is card
    for answer in [0, [card], (card, card), "R99", None]:
        with pytest.raises(PropheciesError):
            SCRIPTING.read(view, answer)
