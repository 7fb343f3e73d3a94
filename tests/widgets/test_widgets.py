"""The widgets from Python, and by the messages that a browser would send."""

import gc
import json
import re
import threading
import weakref
from types import SimpleNamespace
from xml.etree import ElementTree

import pytest
from IPython.core.formatters import DisplayFormatter
from ipywidgets import IntSlider, Label, Layout, VBox, Widget, dlink, interactive, jslink, link
from traitlets import TraitError

import prophecies
from prophecies import IllegalMove, PropheciesError, bundled, catalog
from prophecies.tables.runner import Pace
from prophecies.widgets import (
    BidControl,
    Board,
    CardChooser,
    CoachPanel,
    GameChart,
    Stepper,
    saving,
    threads,
)
from tests.driver import Driver
from tests.harness import until

ADVENTURE = next(name for name in prophecies.samples() if name.startswith("adventure"))
BID = (2, 2, 2, 1)
CUBES = [f"cube:{place}" for place in "1122334"]


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    monkeypatch.setattr(threads, "_PACE", Pace(0, 0, 0, 0))


def against_bots(seed=1):
    return prophecies.new_game(4, bots=dict.fromkeys((1, 2, 3), "easy"), seed=seed)


def after_the_bids():
    game = against_bots()
    game.play(BID)
    return game


def between_moves(game, condition):
    """Wait for this, but never look while the bots' thread is halfway through the widgets."""

    def look():
        with game._table.lock:
            return condition()

    return until(look)


def state(widget):
    return json.dumps(widget.get_state()) + repr(widget) + str(widget._repr_mimebundle_())


def test_a_game_by_widgets_is_the_same_as_by_calls():
    game, twin = against_bots(), against_bots()
    bid, hand, chart = BidControl(game, 0), CardChooser(game, "north"), GameChart(game)
    while (
        between_moves(game, lambda: game.finished or not (bid.disabled and hand.disabled))
        and not game.finished
    ):
        if not bid.disabled:
            assert (bid.value, hand.disabled, hand.options) == ((0, 0, 0, 0), True, ())
            twin.play(BID)
            bid.value = BID
            bid.submit()
        else:
            assert (bid.value, hand.value, list(hand.options)) == (BID, None, twin.moves())
            twin.play(card := hand.options[-1])
            hand.value = card
            hand.submit()
    assert game.result() == twin.result() and bid.disabled and hand.disabled
    rows = chart.frame["charts"]["progress"]["data"]["rows"]
    assert max(row["trick"] for row in rows) == len(game.view(0).tricks)


def test_the_value_changes_with_each_cube_and_sealing_submits():
    game = against_bots()
    bid, left, seen = BidControl(game, 0), Label(), []
    dlink((bid, "value"), (left, "value"), lambda cubes: f"{7 - sum(cubes)} left")
    bid.observe(lambda change: seen.append(change.new), "value")
    page = Driver(bid).pick("cube:2", "cube:4", "uncube:2", "undo")
    assert seen == [(0, 1, 0, 0), (0, 1, 0, 1), (0, 0, 0, 1), (0, 0, 0, 0)]
    assert "Place 6 more" in page.pick("cube:1", "seal").notice and left.value == "6 left"
    page.pick(*CUBES[1:], "seal")
    assert game.view(0).sealed[0] == bid.value == BID and bid.disabled


def test_with_auto_submit_off_a_click_only_chooses():
    game = against_bots()
    bid, hand = BidControl(game, 0, auto_submit=False), CardChooser(game, 0, auto_submit=False)
    assert "not played yet" in Driver(bid).pick(*CUBES, "seal").text and 0 in game.awaited
    bid.submit()
    card, steps = between_moves(game, lambda: hand.options)[0], game.steps
    assert 'aria-pressed="true"' in Driver(hand).pick(card).frame["html"]
    assert (hand.value, game.steps) == (card, steps)
    hand.submit()
    assert card not in game.view(0).hand and hand.value is None


def test_a_clicked_card_is_observed_and_a_second_click_does_nothing():
    game = after_the_bids()
    hand, seen = CardChooser(game, 0), []
    hand.observe(lambda change: seen.append(change.new), "value")
    page, card = Driver(hand), hand.options[0]
    token = page.frame["token"]
    page.pick(card)
    steps = between_moves(game, lambda: not hand.disabled and game.steps)
    page.act("pick", hand.options[0], token=token)
    assert (seen, game.steps) == ([card, None], steps)


@pytest.mark.parametrize(
    ("value", "words"),
    [
        ((8, 0, 0, 0), "exactly 7"),
        ((1, 1), "4 numbers"),
        ((-1, 0, 0, 0), "fewer than 0"),
        ((1.5, 0, 0, 0), "whole number"),
        (None, "whole number"),
        ("R7", "whole number"),
    ],
)
def test_a_forbidden_bid_changes_nothing(value, words):
    bid = BidControl(against_bots(), 0, value="1 0 0 0")
    with pytest.raises(IllegalMove, match=words):
        bid.value = value
    with pytest.raises(IllegalMove, match="has 1"):
        bid.submit()
    assert bid.value == (1, 0, 0, 0)


def test_a_forbidden_card_changes_nothing():
    game = against_bots()
    hand, bid = CardChooser(game, 0), BidControl(game, 0)
    with pytest.raises(IllegalMove, match="No card is due"):
        hand.value = game.view(0).hand[0]
    game.play(BID)
    barred = next(card for card in game.view(0).hand if card not in hand.options)
    with pytest.raises(IllegalMove, match="Choose a card"):
        hand.submit()
    hand.value = hand.options[0].words
    for value, words in ((barred, "must play"), (game.view(1).hand[0], "not in"), ("X", "not a")):
        with pytest.raises(IllegalMove, match=words):
            hand.value = value
    with pytest.raises(IllegalMove, match="No bid is due"):
        bid.value = (7, 0, 0, 0)
    assert (hand.value, bid.value) == (hand.options[0], BID)


def test_an_observer_finds_all_traits_current_and_may_move():
    game = against_bots()
    hand = CardChooser(game, 0)
    hand.observe(lambda change: change.new or game.play(hand.options[0]), "disabled")
    seen = []
    hand.observe(lambda change: seen.append((hand.disabled, bool(hand.options))), "options")
    game.play(BID)
    assert len(game.view(0).hand) < 10 and set(seen) <= {(True, False), (False, True)}
    assert seen


def test_with_no_player_controls_serve_each_person_in_turn_and_never_a_bot():
    game = prophecies.new_game(3, bots={0: "easy"}, seed=1)
    bid, hand = BidControl(game), CardChooser(game)
    for name in ("East", "South"):
        assert name in Driver(bid).text and bid.value == (0, 0, 0)
        bid.value = (3, 2, 2)
        bid.submit()
    assert hand.options == tuple(game.moves()) and "Hand of North" not in state(hand)


def test_traits_link_and_interact():
    game = prophecies.sample("joint-finish")
    slider, board, chart = IntSlider(9, max=game.steps), Board(game), GameChart(game)
    for widget in (board, chart):
        link((slider, "value"), (widget, "step"))
    assert "after trick 1" in Driver(board).text
    spans = chart.frame["charts"]["progress"]["data"]["spans"]
    Driver(chart).act("jump", spans[4]["jump"])
    assert slider.value == 21 and "after trick 4" in Driver(board).text
    board.player = "East"
    assert Driver(board).frame["html"].count("large") == 6
    board.game = against_bots()
    assert "bids" in Driver(board).text

    bid, sums = BidControl(against_bots(), 0, layout=Layout(width="300px")), []
    interactive(lambda cubes: sums.append(sum(cubes)), cubes=bid)
    bid.value = (1, 2, 0, 0)
    assert sums[-1] == 3 and bid.layout.width == "300px"


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda game: Board("game"), "not a game"),
        (lambda game: Board(game, player="Nobody"), "no player"),
        (lambda game: Board(game, playr=0), 'Board has no argument "playr"'),
        (lambda game: Board(game, step=99), "no step 99"),
        (lambda game: GameChart(game, "pie"), "no chart"),
        (lambda game: BidControl(prophecies.new_game(2, game="biblical")), "active=True"),
        (lambda game: prophecies.play("game"), "not a game"),
        (lambda game: prophecies.replay(game, step=99), "no step 99"),
    ],
)
def test_a_mistake_is_explained_and_leaves_nothing_following_the_game(make, words):
    game = against_bots()
    with pytest.raises(PropheciesError, match=words):
        make(game)
    assert not (game._runner and game._runner.watchers)


@pytest.mark.slow
def test_a_widget_for_one_player_holds_no_other_hand():
    game = against_bots()
    widgets = [Board(game, player=0, active=True), BidControl(game, 0), CardChooser(game, 0)]
    widgets += [CardChooser(game), GameChart(game), prophecies.play(game)]
    widgets += [Stepper(game, player=0, step=step) for step in (1, -1)]
    for _ in range(4):
        hidden = [card for seat in (1, 2, 3) for card in game.view(seat).hand]
        pattern = "|".join(rf'"{card}"|{card.words}\b' for card in hidden)
        assert not [w for w in widgets if re.search(pattern, state(w).replace("\\", ""))]
        assert re.search(pattern, state(Board(game)))  # so the search can find them
        game.play(game.moves()[0])


@pytest.mark.parametrize(
    "kind", [Board, BidControl, CardChooser, GameChart, Stepper, prophecies.play, prophecies.replay]
)
def test_a_closed_widget_lets_go_of_its_game(kind):
    game = against_bots()
    widget, gone = kind(game), [weakref.ref(game), weakref.ref(game._table)]
    widget.close()
    game.play(BID)
    del game
    until(lambda: gc.collect() >= 0 and not any(ref() for ref in gone))
    assert widget.game is None and "closed" in repr(widget)


def test_a_slow_bot_blocks_neither_a_click_nor_submit():
    game, go = prophecies.new_game(3, seed=1), threading.Event()
    game._table.bots = {2: lambda view, moves, rng: go.wait(60) and moves[0]}
    first, second, board = BidControl(game, 0), BidControl(game, 1), Board(game, player=0)
    first.value = (3, 2, 2)
    first.submit()
    Driver(second).pick(*["cube:1"] * 7, "seal")
    assert game.awaited == (2,) and "Waiting for South" in Driver(board).text
    go.set()
    until(lambda: "Waiting" not in Driver(board).text)
    assert game.view(0).bids[:2] == ((3, 2, 2), (7, 0, 0))


@pytest.mark.parametrize("kind", list(catalog.GAMES)[1:])
def test_an_active_board_and_the_coach_serve_any_game(kind):
    game = prophecies.new_game(2, game=kind, bots={1: "random"}, seed=2)
    board, coach = Driver(Board(game, player=0, active=True)), Driver(CoachPanel(game, 0))
    chart = GameChart(game)
    assert chart.frame["charts"]
    for _ in range(3):
        between_moves(game, lambda: coach.offered("hint"))
        assert "pp-hints" in coach.click("hint").frame["html"]
        made = game._table.moves_made(0)
        board.act("pick", game.moves(0)[0])
        assert game._table.moves_made(0) > made
    until(lambda: board.offered())
    assert not Driver(Board(game, player=0)).offered()


def test_with_no_kernel_each_shows_words_and_a_picture():
    game = prophecies.new_game(["<b>", "East", "South"], seed=1)
    for widget in (
        Board(game),
        BidControl(game),
        CardChooser(game),
        GameChart(game),
        Stepper(game, step=1),
        prophecies.play(game),
        prophecies.replay(game),
        prophecies.tutorial(),
    ):
        data, _ = widget._repr_mimebundle_()
        assert ElementTree.fromstring(data["image/svg+xml"]).tag.endswith("svg")
        assert " at 0x" not in data["text/plain"] and "Run this cell" in data["text/plain"]


def test_a_boxs_picture_shows_each_hand_once():
    game = after_the_bids()
    chooser, card = CardChooser(game, 0), game.view(0).hand[0].words

    def hands(*widgets):
        return saving.bundle(VBox(widgets))["image/svg+xml"].count(f"{card},")

    assert hands(Board(game, player=0)) == hands(Board(game, player=0), VBox([chooser])) == 1
    assert hands(Board(game, player=0, step=1), chooser) == 2
    assert hands(Board(game, player=0), CardChooser(game, 1)) == 1


def test_scripts_and_styles_are_sent_once_and_outlive_close_all():
    first, second = Board(against_bots()), CardChooser(against_bots())
    assert first._styles == second._styles and len(json.dumps(second.get_state())) < 5_000
    Widget.close_all()
    assert not set(Board(against_bots())._styles) & set(first._styles)


def test_a_game_goes_into_the_play_page_and_comes_back_out(home):
    game = against_bots()
    widget, board = prophecies.play(game), Board(game, player=0)
    page = Driver(widget)
    assert widget.game is game and not list(home.rglob("*.json"))
    page.pick(*CUBES, "seal").wait()
    assert game.view(0).bids[0] == BID and "bid sealed" not in Driver(board).text
    game.play(card := game.moves()[0])
    assert str(card) not in page.offered()
    (saved,) = (home / "games").iterdir()
    assert prophecies.load(saved).steps == game.steps

    games = []
    widget.observe(lambda change: games.append(change.new), "game")
    page.click("go", "play?new=1").click("start")
    assert games[0] is None and games[1].players[0] == "North" and games[1] is not game
    widget.game = game
    assert page.page.table is game._table


def test_a_replay_has_a_step_and_shares_its_comments_with_the_game():
    game = after_the_bids()
    widget = prophecies.replay(game, step=3, player="East")
    page = Driver(widget)
    assert (widget.game, widget.step, page.page.study.viewer) == (game, 3, 1)
    page.click("onward", 0).click("edit").click("comment", comment="Bold")
    assert widget.step == 4 and game.position(4).comment == "Bold"
    widget.step = -1
    game.play(game.moves()[0])
    assert widget.step == game.steps == page.page.study.step
    widget.game = prophecies.sample("joint-finish")
    assert "Two finish together" in page.text and widget.step == 1
    assert prophecies.replay().game is None and "Step 3 of" in Driver(prophecies.tutorial(3)).text


@pytest.mark.parametrize("name", ["joint-finish", "biblical-close-race", ADVENTURE])
@pytest.mark.parametrize("player", [None, 1])
def test_a_stepper_goes_and_tells_as_the_replay_page_does(name, player):
    game = prophecies.sample(name)
    stepper, board = Stepper(game, player=player), Board(game)
    link((stepper, "step"), (board, "step"))
    alone, page = Driver(stepper), Driver(prophecies.replay(game, player=player))
    assert board.step == 0 and alone.click("onward", 0).screen.step == page.screen.step == 1
    for name, arg in [("seek", 20), ("onward", 0), ("onward", 2), ("back", 1), ("seek", 99999)]:
        for each in (alone, page):
            each.act(name, arg)
        assert board.step == page.screen.step and alone.frame["spoken"] == page.frame["spoken"]
        words = re.search(
            '<div class="pp-told".*</div>(?=</div></main>)', alone.frame["html"], re.S
        )
        assert words[0] in page.frame["html"]
    assert alone.click("autoplay").screen.step == 0
    assert alone.act("tick", alone.frame["tick"][1]).screen.step == 1
    assert alone.click("back", 0).frame["tick"] is None and board.step == 0


def test_a_stepper_follows_moves_and_comments_and_keeps_a_seats_secrets():
    def told(bid, player):
        game = prophecies.new_game(3, seed=1)
        stepper = Stepper(game, player=player, step=-1)
        Driver(stepper).click("onward", 0)
        game.play(bid, "North")
        game.comment("Bold")
        assert stepper.step == -1 and "Bold" in Driver(stepper).text
        return stepper.frame["html"], stepper.frame["spoken"], stepper._for_saving()

    assert told("7 0 0", "East") == told("3 2 2", "East")
    game = prophecies.sample("biblical-close-race")  # North draws this card at step 6
    knows = ["Strengthen" in state(Stepper(game, player=p, step=6)) for p in (None, 0, 1)]
    assert knows == [True, True, False]


@pytest.mark.parametrize("kind", [Board, GameChart, Stepper, prophecies.replay])
def test_a_step_from_the_browser_is_shown_or_refused(kind):
    game = prophecies.sample("joint-finish")
    widget, seen = kind(game, step=2), []
    jslink((IntSlider(), "value"), (widget, "step"))
    widget.observe(lambda change: seen.append(change.new), "step")
    widget.set_state({"step": 21})
    for shown in ("html", "charts"):
        assert widget.frame[shown] == kind(game, step=21).frame[shown]
    widget.set_state({"step": 9999})
    assert (widget.step, seen) == (21, [21]) and "9999" in widget.frame["notice"]


def test_a_closed_box_is_shown_as_text(monkeypatch, capsys):
    formatter, box = DisplayFormatter(), VBox([Board(against_bots())])
    monkeypatch.setattr(saving, "get_ipython", lambda: SimpleNamespace(display_formatter=formatter))
    saving.save_boxes_too()
    assert "image/svg+xml" in formatter.format(box)[0]
    box.close()
    assert list(formatter.format(box)[0]) == ["text/plain"] and not any(capsys.readouterr())


def frames_of(widget):
    sent = []
    widget.observe(lambda change: sent.append(change.new), "frame")
    return sent


def test_one_frame_answers_a_click():
    game = after_the_bids()
    for widget, act, arg in (
        (prophecies.play(game), "pick", game.moves()[0]),
        (prophecies.replay(game), "onward", 0),
        (BidControl(against_bots(), 0), "pick", "cube:1"),
    ):
        sent = frames_of(widget)
        Driver(widget).click(act, arg)
        assert len(sent) == 1


def test_a_page_that_opens_on_a_game_keeps_its_notice(monkeypatch):
    monkeypatch.setenv("QUERY_STRING", "sample=joint-finish&line=9.9")
    assert prophecies.replay().frame["notice"]


def test_an_observer_that_fails_is_told_of_on_the_page():
    def refuse(_):
        raise PropheciesError("Not that one")

    chart = GameChart(prophecies.sample("joint-finish"))
    chart.observe(refuse, "step")
    assert Driver(chart).act("jump", 0).notice == "Not that one"


def test_a_trait_refuses_the_wrong_kind_of_value_and_a_closed_widget_any():
    hand, seen = CardChooser(after_the_bids(), 0), []
    for name, value in (("auto_submit", "no"), ("disabled", True), ("options", ()), ("steps", 1)):
        with pytest.raises(TraitError):
            setattr(hand, name, value)
    hand.observe(seen.append, "game")
    hand.close()
    for use in (hand.submit, lambda: setattr(hand, "player", 1)):
        with pytest.raises(PropheciesError, match="closed"):
            use()
    assert (hand.auto_submit, hand.disabled, hand.player, seen) == (True, False, 0, [])


def test_every_move_can_be_observed():
    game, seen = prophecies.new_game(3, seed=1), []
    board = Board(game, player=0)
    board.observe(lambda change: seen.append(change.new), "steps")
    game.play("3 2 2")
    game.undo()
    assert seen == [2, 1]


@pytest.mark.parametrize("page", ["README.md", "docs/widgets.md", "docs/lessons.md"])
def test_the_manuals_examples_run(page):
    import altair

    text, names = (bundled.NOTEBOOKS.parent / page).read_text("utf-8"), {}
    with altair.renderers.enable():  # puts back the renderer, which `offline_charts` changes
        for example in re.findall(r"```python\n(.*?)```", text, re.DOTALL):
            exec(example, names)
    assert isinstance(names["game"], prophecies.Game)


def test_a_comment_is_read_aloud_without_its_markup():
    game = prophecies.new_game(3, seed=1)
    game.comment(r"**Half** is $\frac12$.")
    assert Stepper(game, step=game.steps).frame["spoken"].endswith("Half is 1/2.")
