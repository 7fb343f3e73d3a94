"""The words that a score sheet is written with. Those for its suits are the engine's."""

from prophecies.core.terms import Term
from prophecies.records.grid import NOTE

# The first spelling is a column's full name. The others count only where that is missing, since
# a player may be called RD.
HEADINGS = {
    "round": Term.within(
        "typed: the round's column", "round|rd|rnd|round no|round nr|round number"
    ),
    "trick": Term.within(
        "typed: the trick's column", "trick|tr|trk|trick no|trick nr|trick number"
    ),
    "future": Term.within("typed: the Future's column", "future|fut|future card|future suit"),
    "lead": Term.within("typed: the leader's column", "lead|leader|led|led by"),
    "note": NOTE,
}
NUMBERED = {
    "round": Term.within("typed: a round", "round {number}|rd {number}|rnd {number}"),
    "trick": Term.within("typed: a trick", "trick {number}|tr {number}|trk {number}"),
}
BID = Term.within("typed: the row of bids", "bid|bids")
UNPLAYED = Term.within("typed: the row of cards left in hand", "unplayed")
SCORE = Term.within("typed: a row of points", "score|scores|total|totals|points|sum")

HOUSE_RULES = Term.within("typed: the row of house rules", "house rules|house rule")
RULES = {
    "target": Term.within(
        "typed: the points that end a game", "target {number}|{number} points|{number} point"
    ),
    "rounds": Term.within(
        "typed: the most rounds in a game",
        "rounds {number}|round {number}|{number} rounds|{number} round",
    ),
    "open_hands": Term.within("typed: the house rule of open hands", "open hands|open hand"),
}
YES = Term.within("typed: a house rule holds", "yes|true")
NO = Term.within("typed: a house rule does not hold", "no|false")
