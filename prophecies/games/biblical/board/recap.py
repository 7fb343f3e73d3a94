"""The pauses that teach: each pair as it is fulfilled, and all of them when the game ends."""

from prophecies.drawing.html import Content, Html, h, joined
from prophecies.drawing.theme import player
from prophecies.games.biblical.board import art
from prophecies.games.biblical.board.narration import outcome
from prophecies.games.biblical.engine.tableau import Fulfilled, Phase
from prophecies.games.biblical.engine.view import View
from prophecies.kit.board import Names, Recap


def recap(view: View, names: Names) -> Recap | None:
    table = view.table
    if table.phase is Phase.OVER:
        return Recap(outcome(table, names), _pairs_met(view, names), "")
    if not (made := table.just_fulfilled):
        return None
    topics = " and ".join(f"“{done.pair.topic}”" for done in made)
    spreads = joined(art.spread(view.deck, done.pair) for done in made)
    return Recap(f"{names[made[0].seat]} fulfils {topics}", spreads, "Go on")


def _pairs_met(view: View, names: Names) -> Html:
    def entry(done: Fulfilled) -> Content:
        pair = done.pair
        summary = h(
            f"summary{art.look(view.deck, pair.prophet)}",
            art.medal(),
            h("b", pair.topic),
            h("span", f"{pair.prophecy} → {pair.fulfillment}"),
            player(done.seat, names),
        )
        return h("details", summary, art.spread(view.deck, pair), open=done.turn == view.table.turn)

    met = view.table.fulfilled
    about = "The pairs that were met, latest first. Open one to read both passages."
    return h(
        "div.bb-met",
        h("p.pp-soft.pp-small", about if met else "No prophecy was fulfilled."),
        map(entry, reversed(met)),
    )
