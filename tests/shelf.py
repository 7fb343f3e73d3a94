"""The saved games of the test's own data folder."""

from dataclasses import replace

from prophecies import catalog
from prophecies.library import migration
from prophecies.library.home import Home
from prophecies.library.saved import PLAYED
from prophecies.records.reading import Reading


def library():
    return migration.opened(Home())


def stored(record, kind=PLAYED):
    """Save a record as a game of its own, whichever game it was cut from."""
    return library().add(kind, Reading(replace(record, id="")))


def saved_games():
    return [saved for game in catalog.GAMES for saved in library().games(game)]
