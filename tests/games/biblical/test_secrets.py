"""Concealed games, filled-in cards, and the numbers that a learning agent is given."""

from random import Random

import pytest

from prophecies.core.events import states_along
from prophecies.core.rules import Audience, Over
from prophecies.games.biblical.engine.moves import GIVE_NOTHING
from prophecies.games.biblical.kit import KIT
from prophecies.tables.table import Table
from tests.games.biblical.positions import NAMES, bot_game, course
from tests.games.biblical.test_decks import SMALL, read

GAMES = [(2, 1), (2, 6), (3, 2), (4, 3)]


@pytest.mark.parametrize(("players", "seed"), GAMES)
def test_a_concealed_game_gives_its_viewer_the_same_views_and_hints(players, seed):
    rules, record, states = course(players, seed, 6)
    for viewer in (0, 1, Audience.PUBLIC):
        concealed = states_along(rules, KIT.engine.conceal(rules, record.events, viewer))
        for seen, truly in zip(concealed, states, strict=True):
            assert rules.view(seen, viewer) == rules.view(truly, viewer)
            others = [hand for seat, hand in enumerate(seen.hands) if seat != viewer]
            assert not any(card for hand in others for card in hand)


@pytest.mark.parametrize(("players", "seed"), GAMES)
def test_a_guess_fits_what_really_followed_and_can_be_played_out(players, seed):
    rules, record, _ = course(players, seed)
    events = KIT.engine.conceal(rules, record.events, 0)
    states = states_along(rules, events)
    choices = [n for n, s in enumerate(states) if s.table.turn and s.table.awaited is not None]
    for step in choices[::9]:
        filled = state = rules.apply(
            states[step], None, rules.fill_gaps(states[step:], Random(step))
        )
        assert rules.fill_gaps([filled], Random(0)) is None
        assert KIT.engine.is_filled_in(rules.view(filled, 0))
        for event in events[step:]:
            if not state.table.pile:
                break
            state = rules.apply(state, event.seat, rules.parse(event.move))
    table = Table(
        rules, record.with_line((), events[: choices[5]]), KIT.seated_bots(record), Random(0)
    )
    table.submit(None, rules.fill_gaps(states[choices[5] :], Random(0)))
    table.run(KIT.engine.max_steps)
    assert table.finished


def test_a_guess_gives_nobody_a_card_they_have_just_denied_holding():
    rules, record, _ = course(2, 1)
    states = states_along(rules, KIT.engine.conceal(rules, record.events, Audience.PUBLIC))
    denials = [
        after
        for after in states
        if after.table.log and after.table.pending == GIVE_NOTHING and after.table.awaited is None
    ]
    assert denials
    for state in denials:
        request, answer = state.table.log[-2:]
        hand = rules.apply(state, None, rules.fill_gaps([state], Random(0))).hands[answer.seat]
        assert not set(hand) & set(rules.deck.passages[request.move.prophet])


@pytest.mark.parametrize(("players", "own"), [(2, False), (3, False), (4, False), (2, True)])
def test_the_encoding_covers_every_move_and_view_of_the_records_deck(players, own):
    table = bot_game(["random"] * players, 0, 3, read(SMALL) if own else None)
    rules, encoding = table.rules, KIT.bots.encoding(table.record)
    actions = set(encoding.actions)
    assert len(actions) == len(encoding.actions)
    assert all(str(rules.parse(action)) == action for action in actions)
    seen = []
    for step, state in enumerate(states_along(rules, table.record.events)):
        seat = state.table.awaited or 0
        view = table.look(seat, step)
        numbers = encoding.observe(view)
        assert len(numbers) == encoding.size and 0 <= min(numbers) <= max(numbers) <= 1
        assert {str(move) for move in rules.moves(view)} <= actions
        assert [hint.move for hint in KIT.bots.hints(view, NAMES)] or not rules.moves(view)
        assert not seen or numbers != seen[-1]
        seen.append(numbers)
    assert isinstance(rules.turn(state), Over)
