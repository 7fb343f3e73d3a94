"""docs/python.md, the record, the sheet, and the pages of the two other games."""

import hashlib
import json
import shutil

import altair
import ipywidgets
import pytest

import prophecies
from prophecies import Card, IllegalMove, NotationError, PropheciesError, RecordError, Suit
from tests.driver import Driver
from tests.released.common import (
    EXPECTED,
    FOUR,
    HIGHEST,
    NAMES,
    SHEETS,
    assert_has,
    japanese,
    read,
    record,
    write,
)

SHORT = {"seven": None, "biblical": {"target": 2}, "adventure": {"artifacts": 1}}


def spelled(cards):
    return " ".join(map(str, cards))


def drawn(chart):
    assert isinstance(chart, altair.TopLevelMixin)
    return chart.to_json()


@pytest.mark.parametrize(
    ("kind", "count", "bot", "steps", "winner", "digest"),
    [
        ("seven", 4, "random", 168, 1, "3c70f8bf6494"),
        ("seven", 3, "easy", 87, 1, "75f21a7804ba"),
        ("seven", 4, "easy", 156, 3, "381dd5e2e1e6"),
        ("biblical", 2, "random", 113, 0, "55c52b6bb8dc"),
        ("biblical", 3, "random", 103, 0, "9719afa3a03f"),
        ("adventure", 3, "random", 2416, 1, "b240eccb4220"),
    ],
)
def test_a_seed_gives_the_same_game(kind, count, bot, steps, winner, digest, tmp_path):
    bots = dict.fromkeys(range(count), bot)
    game = prophecies.new_game(count, bots=bots, seed=1, game=kind, options=SHORT[kind])
    assert (game.finished, game.steps, game.winners) == (True, steps, (winner,))
    assert_has(game.result(), {"game": kind, "players": NAMES[:count], "winners": [winner]})
    events = [[event["seat"], event["move"]] for event in record(game, tmp_path)["events"]]
    assert hashlib.sha256(json.dumps(events).encode()).hexdigest()[:12] == digest


def test_a_seeded_deal_its_moves_and_its_views():
    game = prophecies.new_game(players=["Up", "Down", "Left"], seed=1)
    assert isinstance(game, prophecies.Game)
    assert (game.players, game.awaited, game.steps) == (("Up", "Down", "Left"), (0, 1, 2), 1)
    assert (game.finished, game.winners, len(game.moves())) == (False, (), 36)
    assert spelled(game.view().hand) == "B4 B6 G3 G7 R1 R2 R4 Y3 Y7 Y9"
    assert spelled(game.view("down").hand) == "B2 B5 B7 G1 G4 R3 R5 Y1 Y2 Y6"
    assert (spelled(game.view().future), game.view().leader) == ("R B Y R G B G G R B", 1)
    game.play((3, 2, 2), "Left")
    game.play(move="3 2 2", player=1)
    assert (game.awaited, game.view(player=1).bids, game.moves(1)) == ((0,), (), [])
    game.play([3, 2, 2])
    for move in ("R3", Card.parse("R6"), "1 red", "B3"):
        game.play(move)
    view = game.view()
    assert (view.seat, view.players, view.leader, view.totals) == (0, 3, 2, (0, 0, 0))
    assert spelled(view.legal) == spelled(game.moves(player="Up")) == "B4 B6"
    assert (view.bids, view.round.cubes) == (((3, 2, 2),) * 3, ((3, 2, 1), (3, 1, 2), (2, 2, 2)))
    assert [[(seat, str(card)) for seat, card in t] for t in (*view.tricks, view.table)] == [
        [(1, "R3"), (2, "R6"), (0, "R1")],
        [(2, "B3")],
    ]


def test_bots_answer_a_person_and_four_is_the_default():
    assert prophecies.new_game().players == tuple(NAMES)
    game = prophecies.new_game(3, bots={"East": "easy", 2: "easy"}, seed=1)
    while not game.finished:
        assert game.awaited == (0,)
        game.play(game.moves()[0])
    assert (game.awaited, game.moves()) == ((), [])
    assert game.result()["winners"] == list(game.winners) != []


def test_errors(tmp_path):
    game = prophecies.new_game(3, seed=1)
    for error, words, call in (
        (IllegalMove, "7 cubes", lambda: game.play("2 2 2")),
        (NotationError, "X5", lambda: Card.parse("X5")),
        (RecordError, "absent", lambda: prophecies.load(tmp_path / "absent.json")),
    ):
        with pytest.raises(error, match=words):
            call()
        assert issubclass(error, PropheciesError)
    assert game.steps == 1


def test_cards_and_suits():
    card = Card.parse("7 red")
    assert (str(card), card.number, str(card.suit), card.suit) == ("R7", 7, "R", "R")
    assert isinstance(card.suit, Suit) and sorted(Suit) == list("BGRY")
    assert {Card.parse(text) for text in ("R7", "7R", "r 7", "Red 7")} == {card}
    assert "Red 7" in card._repr_html_()


def test_positions():
    game = prophecies.load(FOUR)
    assert isinstance(game.position(), prophecies.Position)
    assert game.position().view.totals == (4, 4, 8, 11)
    assert sorted(game.position(1).view.hands) == [0, 1, 2, 3]
    view = game.position(9, "East").view
    assert view == game.position(step=9, player=1).view
    assert (list(view.hands), set(view.round.voids(1))) == ([1], {"B"})
    assert "Blue 11" in game.position(1)._repr_html_() and "West" in game._repr_html_()
    assert "Bots played" in prophecies.sample("joint-finish").position(0).comment
    unknown = prophecies.load(SHEETS / "clean/own-hand-only.csv").position(1).view
    assert None in unknown.hands[1] and None not in unknown.hands[0]


def test_the_samples():
    winners = {
        "adventure-final-battle": (1,),
        "adventure-first-artifact": (1,),
        "biblical-close-race": (1,),
        "biblical-wandering-daniel": (0,),
        "joint-finish": (0,),
        "nobody-follows": (0,),
        "nobody-scores": (0,),
        "off-suit-tie": (2,),
        "seventh-trick-finish": (1,),
        "tenth-trick": (0, 1),
    }
    assert set(winners) <= set(prophecies.samples())
    assert {name: prophecies.sample(name=name).winners for name in winners} == winners


def test_the_frame():
    frame = prophecies.load(FOUR).to_frame()
    assert (len(frame), frame.groupby("seat").points.sum().tolist()) == (124, [4, 4, 8, 11])
    where = {"round": 1, "trick": 1, "future": "B", "turn": 1, "seat": 2, "player": "South"}
    what = {"card": "B8", "suit": "B", "number": 8, "place": 2, "cube": True, "fulfilled": 1}
    assert_has(frame.iloc[0].to_dict(), where | what | {"points": 0})
    cubes = prophecies.sample("joint-finish").to_frame().groupby("player").cube.sum()
    assert cubes.to_dict() == {"East": 10, "North": 14, "South": 12, "West": 11}


@pytest.mark.parametrize(
    ("sample", "names"),
    [
        ("joint-finish", ["progress", "bids", "scores"]),
        ("biblical-close-race", ["progress", "attached"]),
        ("adventure-first-artifact", ["artifacts", "growth", "cubes"]),
    ],
)
def test_charts(sample, names):
    game = prophecies.sample(sample)
    charts = [drawn(game.chart(name)) for name in names]
    assert len(set(charts)) == len(names) and all("North" in chart for chart in charts)
    assert drawn(game.chart()) in charts
    assert drawn(game.chart(names[0], 20)) == drawn(game.chart(name=names[0], step=20)) != charts[0]


@pytest.mark.parametrize("ending", ["json", "csv", "tsv", "xlsx"])
def test_saving_and_loading(ending, tmp_path):
    prophecies.load(str(FOUR)).save(str(tmp_path / f"a.{ending}"))
    again = prophecies.load(path=tmp_path / f"a.{ending}")
    assert_has(again.result(), EXPECTED["clean/four-players.csv"])


def test_a_web_page_for_all_or_for_one(tmp_path):
    game, path = prophecies.new_game(3, seed=1), tmp_path / "a.html"
    game.save(path)
    whole = path.read_text("utf-8")
    game.save(path, "North")
    own = path.read_text("utf-8")
    game.save(path=path, player=0)
    assert own == path.read_text("utf-8") != whole and "<html" in own


def test_the_record(tmp_path):
    saved = record(prophecies.new_game(3, bots={1: "easy"}, seed=1), tmp_path)
    players = [{"name": "North"}, {"name": "East", "bot": "easy"}, {"name": "South"}]
    assert_has(saved, {"format": "prophecies-record", "game": "seven", "players": players})
    deal = saved["events"][0]
    assert deal["move"].startswith("deal lead 1; future R B Y R G B G G R B; hands B4 B6 ")
    bid = {"seat": 1, "move": "3 2 2", "comment": "Safe", "lines": [[{"seat": 0, "move": "7 0 0"}]]}
    mine = {"format": "prophecies-record", "version": 1, "game": "seven", "revision": 1}
    mine |= {"options": {}, "players": players, "events": [deal, bid]}
    kept = {"title": "Mine", "date": "2020-01-02", "annotations": {"a": 1}, "unknown": [2]}
    game = prophecies.load(write(tmp_path / "mine.json", json.dumps(mine | kept)))
    assert (game.awaited, game.position(2).comment) == ((0, 2), "Safe")
    assert_has(record(game, tmp_path), kept | {"events": [deal, bid]})
    with pytest.raises(RecordError, match=r"[Uu]pgrade"):
        prophecies.load(write(tmp_path / "new.json", json.dumps(mine | {"version": 999})))


def test_a_season(tmp_path):
    shutil.copy(FOUR, tmp_path / "a.csv")
    shutil.copy(SHEETS / "broken/card-twice.csv", tmp_path)
    prophecies.load(FOUR).save(tmp_path / "copy.json")
    with pytest.warns(UserWarning, match="card-twice"):
        season = prophecies.load_season(tmp_path)
    assert isinstance(season, prophecies.Season) and season.games["a.csv"].winners == (3,)
    assert sorted(season.problems) == ["card-twice.csv", "copy.json"]
    assert season.to_frame().game.tolist() == ["a.csv"] * 124
    best = {"player": "West", "games": 1, "wins": 1, "points": 11, "rounds": 4}
    assert_has(season.standings().iloc[0].to_dict(), best | {"points_per_round": 2.75})
    first = {"player": "East", "place": "1st", "bid": 10, "placed": 9, "accuracy": 0.9}
    assert_has(season.bid_accuracy().iloc[0].to_dict(), first)
    assert drawn(season.chart()) == drawn(season.chart("standings"))
    assert "accuracy" in drawn(season.chart(name="bid_accuracy"))


def test_an_encoding_and_a_season_of_another_game(tmp_path):
    path = japanese(tmp_path / "club" / "spring" / "a.csv")
    assert prophecies.load(path, encoding="cp932").players[0] == "東京"
    season = prophecies.load_season(folder=tmp_path / "club", encoding="cp932")
    assert [game.players[0] for game in season.games.values()] == ["東京"]
    (tmp_path / "other").mkdir()
    prophecies.sample("biblical-close-race").save(tmp_path / "other" / "b.json")
    assert list(prophecies.load_season(tmp_path / "other", game="biblical").games) == ["b.json"]


def test_the_biblical_game(tmp_path):
    game = prophecies.new_game(2, game="biblical", options={"target": 3}, bots={1: "expert"})
    assert spelled(game.moves()[:3]) == "pick Moses pick David pick Isaiah"
    game.play("pick Isaiah")
    saved = record(game, tmp_path)
    assert_has(saved, {"options": {"target": 3}, "content": {"version": 1}})
    assert saved["events"][0]["move"] == "pick Isaiah" and saved["content"]["mix"]["Guide"] > 0
    keys = "prophet topic prophecy prophecy_text fulfillment fulfillment_text"
    assert all(pair[key] for pair in saved["content"]["pairs"] for key in keys.split())
    sample = prophecies.sample("biblical-close-race")
    result = sample.result()
    assert (result["totals"], result["target"], len(result["pairs"])) == ([3, 4], 4, 7)
    assert_has(result["pairs"][0], {"turn": 17, "seat": 0, "prophecy": "Hosea 6:2"})
    assert len(sample.to_frame()) == 82


def test_the_adventure_game(tmp_path):
    game = prophecies.new_game(3, game="adventure", bots={1: "expert", 2: "expert"}, seed=1)
    assert sorted(map(str, game.moves())) == ["pass mystic", "pass ranger"]
    game.play("pass ranger")
    assert_has(record(game, tmp_path), {"options": {"artifacts": 4}, "content": {"version": 1}})
    assert len(prophecies.sample("adventure-final-battle").to_frame()) == 123


def test_the_pages_are_widgets(tmp_path):
    bot = write(tmp_path / "highest.py", HIGHEST)
    for widget, words in (
        (prophecies.tutorial(), "The future is face up"),
        (prophecies.play(), "New game"),
        (prophecies.play(bots=[bot]), "highest.py"),
        (prophecies.replay(), "Samples"),
        (prophecies.replay("joint-finish"), "Two finish together"),
        (prophecies.replay(FOUR), "Blue 11"),
        (prophecies.replay(str(FOUR)), "Blue 11"),
        (prophecies.replay(game=prophecies.new_game(["Up", "Down", "Centre"])), "Centre"),
    ):
        assert isinstance(widget, ipywidgets.DOMWidget)
        assert words in str(widget.get_state())


def test_games_are_kept_where_the_environment_says(home):
    Driver("play?new=1").click("start")
    (path,) = (home / "games").iterdir()
    assert [player["name"] for player in read(path)["players"]] == NAMES
