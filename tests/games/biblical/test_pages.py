"""The shared pages, driven through the buttons that this game puts on them."""

import pytest

import prophecies
from prophecies.files import saving
from prophecies.games.biblical.engine.moves import Verb
from prophecies.games.biblical.kit import KIT
from prophecies.kit.board import Scene
from prophecies.lessons.library import tutorial_of
from tests.driver import Driver
from tests.games.biblical.positions import NAMES, bot_game, course
from tests.games.biblical.test_decks import SMALL
from tests.shelf import stored


def picks_for(view, move):
    if move.verb is Verb.ASK and view.table.players > 2:
        return [f"ask:{move.prophet}", str(move)]
    return [f"card:{move.card}", str(move)] if move.card else [str(move)]


def play_on(page, stop=lambda table: table.finished):
    """Follow the hints by clicking."""
    table = page.wait().page.table
    while not stop(table):
        if page.offered("resume"):
            page.click("resume", table.steps)
        else:
            view = table.look(0)
            page.pick(*picks_for(view, KIT.bots.hints(view, NAMES)[0].move))
        page.wait()
    return page


@pytest.mark.parametrize("players", [2, 3])
def test_every_legal_move_is_offered_and_every_card_can_be_opened(players):
    rules, _, states = course(players, 2)
    for state in states[::5]:
        if (seat := state.table.awaited) is None:
            continue
        view = rules.view(state, seat)
        for move in rules.moves(view):
            picks = ()
            for pick in picks_for(view, move):
                if picks or move.verb is not Verb.DISCARD:
                    assert f'data-arg="{pick}"' in KIT.board.draw(view, Scene(NAMES, True, picks))
                picks, chosen = KIT.board.choose(view, picks, pick)
            assert chosen == move
        for card in view.hand:
            assert "bb-lectern open" in KIT.board.draw(view, Scene(NAMES, True, (f"card:{card}",)))


def test_the_tutorial_is_passed_by_doing_and_shows_all_seven_actions():
    page = Driver("learn?kind=biblical").pick("pick Hosea", "pick Daniel")
    done = set()
    for number, script in enumerate(tutorial_of(KIT.id).questions[1:], 2):
        page.click("step", number)
        rules, view = script.situation.rules, script.situation.view
        wrong = next(m for m in rules.moves(view) if str(m) != script.lines[0])
        assert script.check(wrong).feedback == script.otherwise != ""
        for index, line in enumerate(script.lines):
            if len(page.wait().page.attempt.work.parts) == index:
                page.pick(*picks_for(view, rules.parse(line)))
                done.add(" ".join(line.split()[: 2 if line.startswith("play") else 1]))
        assert script.explanation in page.wait().text
    assert done >= {"place", "attach", "ask", "play Wanderlust", "play Strengthen", "play Double"}
    assert "North wins" in page.text
    assert "You passed 11 of 11" in page.click("step", 12).text


@pytest.mark.slow
def test_a_teachers_own_words_stay_text_through_a_whole_game():
    own = SMALL.replace("Joel", "<img src=x>").replace("Darkness at noon", "<img src=y>")
    page = Driver("play?new=1&kind=biblical").upload(
        "use_cards", {"bad.csv": (own + "a,,b,c").encode()}
    )
    assert "bad.csv: row 10: The topic is missing" in page.text
    page.upload("use_cards", {"own.csv": own.encode()}).click("start", **{"option:target": "2"})
    assert "<img src=x>" in page.text

    def over(table):
        assert "<img" not in page.frame["html"]
        return table.finished

    record = play_on(page, over).page.table.record
    assert len(record.content["pairs"]) == 8
    exported = saving.written(record, ".html")
    assert b"<img src=x" not in exported and b"<img src=y" not in exported


def test_a_game_under_way_is_replayed_without_its_secrets_and_can_be_varied():
    page = Driver("play?new=1&kind=biblical").click("start", **{"option:target": "6"})
    table = play_on(page, lambda table: table.look(0).table.turn > 5).page.table
    hidden = [card for card in table.look(1).hand if card in table.rules.deck.pair_of]
    page.click("replay").act("seek", table.steps)
    assert "unknown cards" in page.text and not any(f">{card}<" in page.sent for card in hidden)
    page.act("seek", 6).click("what_if").pick("pass")
    assert "guessed deal" in page.text
    assert "In a side line" in page.click("done").text


@pytest.mark.parametrize("target", [1, 4])
def test_the_quiz_asks_about_the_pairs_met_and_counts_first_tries(target):
    table = bot_game(["expert"] * 2, 1, target)
    assert KIT.tutorial.quiz(table.look(0, -2)) is None
    view = table.look(0)
    quiz, met = KIT.tutorial.quiz(view), [done.pair for done in view.table.fulfilled]
    assert all(pair.fulfillment in KIT.board.recap(view, NAMES).body for pair in met)
    saved = stored(table.record)
    page, first = Driver(f"play?game={saved.key}").click("quiz"), quiz.questions[0]
    wrong = next(n for n, choice in enumerate(first.choices, 1) if not first.check(choice))
    assert f"Not that one. {first.choices[wrong - 1]} is about" in page.pick(f"choice:{wrong}").text
    for number, question in enumerate(quiz.questions, 1):
        (pair,) = (pair for pair in met if question.text.endswith(f" {pair.prophecy}?"))
        assert len(question.choices) >= 4
        page.pick(f"choice:{question.choices.index(pair.fulfillment) + 1}")
        page = page.click("step", number + 1).reloaded()
    assert f"passed {number} of {number} question" in page.text
    assert f"{number - 1} at the first try" in page.text


def test_the_charts_and_the_frame_follow_the_score():
    game = prophecies.sample("biblical-close-race")
    assert game.result()["totals"] == [3, 4]
    rows = game.chart().layer[-1].data.values
    assert [row["count"] for row in rows if row["player"] == "East"] == [0, 1, 2, 3, 4]
    frame = game.to_frame()
    assert frame.groupby("seat").fulfilled.max().tolist() == [3, 4]
    laid = frame[frame.action.isin(["attach", "give"]) & (frame.card != "")]
    rows = game.chart("attached").layer[-1].data.values
    assert sum({row["seat"]: row["count"] for row in rows}.values()) == len(laid)


def test_the_rules_page_marks_what_is_published_and_what_is_ours():
    text = Driver("rules?kind=biblical").text
    assert text.index("The published rules") < text.index("Our own cards") < text.index("Our own r")
