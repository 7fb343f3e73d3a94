"""A game's history, copies, comments and own bots, in every game."""

import copy
import pickle
from random import Random
from xml.etree import ElementTree

import numpy as np
import pytest

import prophecies
from prophecies import PropheciesError, catalog, lab
from prophecies.api.game import record_of, runner_of
from prophecies.widgets import Board

every_game = pytest.mark.parametrize("kind", catalog.GAMES)
COPIERS = [prophecies.Game.copy, copy.copy, copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))]
# Its cards depend on what it remembers, and on its dice.
REMEMBERS = """
import random
def bid(view):
    global offset
    offset = random.randrange(100)
    return (3, 2, 2)
def play(view):
    return view.legal[(offset + random.randrange(2)) % len(view.legal)]
"""


def against_bots(kind):
    return prophecies.new_game(3, game=kind, bots={1: "random", 2: "random"}, seed=4)


def go_on(game, moves):
    rng = Random(1)
    for _ in range(moves):
        if not game.finished:
            game.play(rng.choice(game.moves()))
    return game


@every_game
def test_the_history_is_the_records_events(kind):
    game = go_on(against_bots(kind), 5)
    game.history.clear()
    events = [(event.seat, event.move) for event in record_of(game).events]
    assert [(seat, str(move)) for seat, move in game.history] == events
    assert {seat for seat, _ in game.history} == {None, 0, 1, 2}


@every_game
@pytest.mark.parametrize("copier", COPIERS)
def test_a_copy_is_independent_and_goes_on_alike(kind, copier):
    game = go_on(against_bots(kind), 3)
    game.comment("Mine")
    twin, before = copier(game), record_of(game)
    assert record_of(twin) == before
    twin.comment("Changed")
    go_on(twin, 14).undo()
    assert record_of(game) == before
    go_on(game, 14).undo()
    assert game.history == twin.history


def test_seasons_and_leaderboards_pickle_too(tmp_path):
    prophecies.sample("joint-finish").save(tmp_path / "a.json")
    board = lab.tournament(["random"] * 3, 3, jobs=1, progress=False)
    for thing in (prophecies.load_season(tmp_path), board):
        assert pickle.loads(pickle.dumps(thing)).to_frame().equals(thing.to_frame())


@every_game
def test_undo_returns_to_before_the_move_which_then_gets_the_same_replies(kind):
    game, stages = against_bots(kind), []
    for _ in range(12):
        stages.append(game.history)
        go_on(game, 1)
    end = game.history
    for stage in reversed(stages):
        game.undo()
        assert game.history == stage
    with pytest.raises(PropheciesError, match="no move to take back"):
        game.undo()
    for _ in stages:
        go_on(game, 1)
    assert game.history == end


@every_game
def test_a_loaded_game_and_its_copies_give_the_same_replies_after_an_undo(kind, tmp_path):
    go_on(against_bots(kind), 12).save(tmp_path / "a.json")
    game = prophecies.load(tmp_path / "a.json")
    end = game.history
    for _ in range(12):
        game.undo()
    go_on(game.copy(), 1)
    for twin in [*(copier(game) for copier in COPIERS), game]:
        assert go_on(twin, 12).history == end


@every_game
def test_after_an_undo_another_move_is_dealt_as_its_seed_would_have(kind):
    tried, straight = go_on(against_bots(kind), 12), against_bots(kind)
    for _ in range(12):
        tried.undo()
    for game in (tried, straight):
        for _ in range(12):
            game.play(game.moves()[-1])
    assert tried.history == straight.history


@every_game
def test_watchers_follow_a_game_and_not_its_copies(kind):
    game, told = against_bots(kind), []
    board = Board(game, player=0)
    go_on(game, 2)
    runner_of(game).watchers.append(lambda: told.append(game.steps))
    for copier in COPIERS:
        go_on(copier(game), 1)
    assert not told
    game.comment("Look")
    game.undo()
    assert told[0] > told[1] == game.steps and game.moves()
    board.close()


@every_game
def test_comments_are_stored(kind, tmp_path):
    game = go_on(against_bots(kind), 2)
    step = game.steps
    for text, at in [("Start", 0), ("Old", -1), ("<b>New", step), ("Before", -2)]:
        game.comment(text, at)
    go_on(game, 1).save(tmp_path / "a.json")
    loaded = prophecies.load(tmp_path / "a.json")
    comments = [loaded.position(at).comment for at in (0, step - 1, step, -1)]
    assert comments == ["Start", "Before", "<b>New", ""]
    for arguments in [(7,), ("\ud800",), ("x" * 10_001,), ("x", 10**6), ("x", "last")]:
        with pytest.raises(PropheciesError):
            game.comment(*arguments)


@pytest.mark.parametrize("kind", ["biblical", "adventure"])
def test_hints_can_be_played(kind):
    game = against_bots(kind)
    for _ in range(10):
        hints = game.hint()
        assert list(hints) == ["move", "reason"]
        assert sorted(hints.move) == sorted(map(str, game.moves()))
        assert hints.move[0] in game.moves()
        game.play(hints.move[0])
    for question in (game.odds, lambda: game.review(0), lambda: game.hint(1)):
        with pytest.raises(PropheciesError):
            question()


@every_game
def test_a_position_saves_its_picture(kind, tmp_path):
    position = pickle.loads(pickle.dumps(against_bots(kind).position(player=0)))
    position.save(tmp_path / "a.svg")
    position.save(tmp_path / "a.PNG")
    assert ElementTree.parse(tmp_path / "a.svg").getroot().tag.endswith("svg")
    assert (tmp_path / "a.PNG").read_bytes().startswith(b"\x89PNG")
    with pytest.raises(PropheciesError, match=r"a\.gif.*\.svg or \.png"):
        position.save(tmp_path / "a.gif")


@every_game
def test_numpy_chooses_among_moves(kind):
    game, rng = against_bots(kind), np.random.default_rng(1)
    for _ in range(10):
        move = rng.choice(game.moves())
        assert move in game.moves()
        game.play(move)


def test_numpy_chooses_a_legal_card_and_still_reads_hands_and_bids_as_tables():
    view = prophecies.setup(lead=0, bids=["2 2 2 1"] * 4, seed=1).view()
    assert np.random.choice(view.legal) in view.legal == tuple(view.legal)
    assert np.array(view.hand).shape == (10, 2)
    assert np.array(view.bids).sum(axis=0).tolist() == [8, 8, 8, 4]


@pytest.mark.filterwarnings("error")
def test_own_bots_take_seats_and_are_copied_with_their_memory(tmp_path):
    (path := tmp_path / "easy.py").write_text(REMEMBERS)
    mine = lab.make_bot("mine", bid=lambda view: (1, 1, 5), play=lambda view: view.legal[0])
    game = go_on(prophecies.new_game(3, bots={"East": path, "South": mine}, seed=1), 3)
    assert game.view().bids[1:] == ((3, 2, 2), (1, 1, 5))
    assert [player.bot for player in record_of(game).players] == ["", "easy.py", "mine (notebook)"]
    path.unlink()
    twins = [game.copy(), pickle.loads(pickle.dumps(game))]
    assert [go_on(twin, 50).history for twin in twins] == [go_on(game, 50).history] * 2
    for _ in range(3):  # the processes ended with the game
        game.undo()
    assert go_on(game, 50).finished


def test_loading_runs_no_bot_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "east.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')\n{REMEMBERS}")
    prophecies.setup(3, bots={1: lab.FileBot("east.py")}).save("a.json")
    (tmp_path / "ran").unlink()
    assert go_on(prophecies.load("a.json"), 200).finished and not (tmp_path / "ran").exists()


def test_an_own_bots_faults_are_told(tmp_path):
    (path := tmp_path / "east.py").write_text("def bid(view):\n    return 1 / 0\n")
    with pytest.warns(UserWarning, match="east raised ZeroDivisionError.*Line 2"):
        assert prophecies.new_game(3, bots={1: str(path)}).awaited == (0, 2)
    path.write_text("def bid(:")
    for bot, words in [
        (path, "SyntaxError"),
        (tmp_path, "folder"),
        (len, "make_bot"),
        ("x", "easy"),
    ]:
        with pytest.raises(PropheciesError, match=words):
            prophecies.new_game(3, bots={1: bot})
