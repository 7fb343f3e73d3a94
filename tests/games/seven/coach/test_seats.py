"""The coach takes each seat to be who the record says sits there."""

import pickle
from dataclasses import replace

import prophecies
from prophecies import catalog
from prophecies.api.game import record_of
from prophecies.core.rules import Audience
from prophecies.games.seven.coach.seats import advised_kinds, kinds_of
from prophecies.games.seven.kit import KIT
from prophecies.records.record import Player


def test_every_view_names_the_built_in_bots_and_no_others():
    record = record_of(prophecies.new_game(4, seed=1))
    for bot in KIT.bots.by_name:
        players = tuple(map(Player, "NESW", ("", bot, "easy.py", "expert")))
        rules = catalog.rules_for(replace(record, players=players))
        for viewer in (0, Audience.PUBLIC):
            view = pickle.loads(pickle.dumps(rules.view(rules.start(), viewer)))
            assert view.bots == ("", bot, "", "expert")
            assert kinds_of(view) == ("good", bot.replace("expert", "good"), "good", "good")


def test_the_seat_that_is_advised_goes_on_well_even_if_it_is_a_bots():
    view = prophecies.sample("joint-finish").position(1, "East").view
    assert kinds_of(view) == ("easy",) * 4
    assert advised_kinds(view) == ("easy", "good", "easy", "easy")
